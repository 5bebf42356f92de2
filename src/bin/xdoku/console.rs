//! The command's sink: records go to the writer, and all else to standard error and the exit status.

use std::fmt::Display;
use std::io::{self, Write};

use xdoku::format::write::{Encoder, Finding, Format, Loss, Page, Subject, Writer};
use xdoku::pipeline::{Problem, Remark, Sink, Summary};

use crate::advice::advice;
use crate::commentary::Commentary;
use crate::output::Output;
use crate::report::{Report, grouped};
use crate::status::Status;

/// The share of an input that is done, if that is known.
type Progress = Box<dyn Fn(&Summary) -> Option<f64>>;

pub struct Console<'a> {
    pub writer: Writer<&'a mut Output>,
    pub report: Report,
    pub commentary: &'a dyn Commentary,
    /// Of every input so far.
    pub summary: Summary,
    pub status: Status,
    format: Format,
    input: String,
    progress: Progress,
    losses_told: usize,
}

/// A bad record's problem, with the flag that would help.
pub fn describe(problem: &Problem) -> String {
    match problem {
        Problem::Malformed(_, remedy) => format!("{problem}{}", advice(remedy.as_ref())),
        Problem::Invalid(_, Some(shape)) => format!("{problem}: try --box {shape}"),
        _ => problem.to_string(),
    }
}

impl<'a> Console<'a> {
    pub fn new(
        writer: Writer<&'a mut Output>,
        format: Format,
        report: Report,
        commentary: &'a dyn Commentary,
    ) -> Self {
        let (summary, status, input) = Default::default();
        Self {
            writer,
            report,
            commentary,
            summary,
            status,
            format,
            input,
            progress: Box::new(|_| None),
            losses_told: 0,
        }
    }

    /// Says which input the next records are from, and how to tell the share of it that is done.
    pub fn begin(&mut self, input: &str, progress: impl Fn(&Summary) -> Option<f64> + 'static) {
        (self.input, self.progress) = (input.into(), Box::new(progress));
    }

    pub fn trouble(&mut self, message: impl Display) {
        self.report.say(message);
        self.status = Status::Trouble;
    }

    fn take(&mut self, page: &mut Page, remarks: &[Remark], summary: &Summary) -> io::Result<()> {
        for remark in remarks {
            if !remark.is_bad() {
                self.report.warn(&self.input, remark);
                continue;
            }
            let is_answered = matches!(
                remark.problem(),
                Problem::Invalid(..) | Problem::Breach(_) | Problem::MiscodedAnswer(_)
            );
            self.status = self.status.max(if is_answered { Status::Negative } else { Status::Trouble });
            if self.commentary.mentions(remark) {
                self.report.note(&self.input, remark.line(), || describe(remark.problem()));
            }
        }
        self.writer.append(page)?;
        self.writer.get_mut().flush()?;
        while let Some(loss) = self.writer.losses().get(self.losses_told).cloned() {
            self.losses_told += 1;
            self.tell(loss);
        }
        self.status = self.status.max(Status::of(summary.negative() == 0));
        self.summary.merge(summary);
        let total = self.summary.total();
        self.report.progress((self.progress)(&self.summary), || format!("{} puzzles", grouped(total)));
        Ok(())
    }

    fn tell(&mut self, loss: Loss) {
        match loss {
            Loss::Field(name, line) => self.trouble(format!(
                "{}:{line}: the field {name:?} is left out, since it first appears after the header was written: \
                 read from a file, or use --format jsonl",
                self.input
            )),
            Loss::Answer(cause, line) => self.trouble(format!(
                "{}:{line}: zeros stand for this stored answer and any like it, since it {cause}",
                self.input
            )),
            Loss::Puzzle(rule, line) => {
                let place = if self.input.is_empty() { "xdoku".into() } else { format!("{}:{line}", self.input) };
                self.trouble(format!("{place}: the format {} does not hold the rule: {rule}; each such puzzle is refused", self.format))
            }
            Loss::Rules(part) => self.report.say(format_args!(
                "xdoku: the format {} does not hold the {part}: use csv or jsonl, or give the rules again when reading",
                self.format
            )),
        }
    }
}

impl Sink for Console<'_> {
    type Encoder = Encoder;
    type Page = Page;
    type Error = io::Error;

    fn open(&mut self, sample: &mut dyn Iterator<Item = Subject>) -> Encoder {
        self.writer.expect_like(sample);
        self.writer.encoder()
    }

    fn is_printed(&self) -> bool {
        self.format.is_printed()
    }

    #[inline(always)]
    fn encode(encoder: &Encoder, page: &mut Page, subject: &Subject, finding: &Finding) {
        encoder.encode(page, subject, finding);
    }

    fn encode_tail(encoder: &Encoder, page: &mut Page, tail: &[u8]) {
        encoder.encode_tail(page, tail);
    }

    fn deliver(&mut self, page: &mut Page, remarks: &[Remark], summary: &Summary) -> io::Result<()> {
        self.take(page, remarks, summary)
    }
}
