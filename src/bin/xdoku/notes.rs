//! All that a run gives beside its records: messages, progress, rejects, counts and the exit status.

use std::fmt::Display;
use std::io;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;
use xdoku::format::Reader;
use xdoku::pipeline::{Problem, Remark, Sink, Summaries, Summary};
use xdoku_files::Batch;

use crate::advice::describe;
use crate::commentary::Commentary;
use crate::report::{Report, grouped};
use crate::status::Status;
use crate::triage::Triage;

/// The share of an input that is done, if that is known.
type Progress = Box<dyn Fn(&Summary) -> Option<f64>>;

/// By itself it is the sink of a command that writes no records.
pub struct Notes<'a> {
    pub report: Report,
    pub status: Status,
    commentary: &'a dyn Commentary,
    triage: Triage,
    summaries: Summaries,
    input: String,
    progress: Progress,
}

impl<'a> Notes<'a> {
    pub fn new(report: Report, triage: Triage, commentary: &'a dyn Commentary) -> Self {
        Self {
            report,
            status: Status::default(),
            commentary,
            triage,
            summaries: Summaries::default(),
            input: String::new(),
            progress: Box::new(|_| None),
        }
    }

    /// Says which input comes next.
    pub fn begin(&mut self, input: &str) {
        self.input = input.into();
        self.summaries.begin_input(input);
    }

    /// Says how to tell the share of it that is done.
    pub fn follow(&mut self, progress: impl Fn(&Summary) -> Option<f64> + 'static) {
        self.progress = Box::new(progress);
    }

    /// The same for an input that has been opened, with anything that the command has to say about it.
    pub fn follow_reader(&mut self, reader: &Reader) {
        for warning in self.commentary.warnings(reader) {
            self.report.say(format_args!("{}: {warning}", self.input));
        }
        let position = reader.position();
        let stored = reader.stored_bytes();
        self.follow(move |_| stored.map(|stored| position.load(Relaxed) as f64 / stored as f64));
    }

    /// The counts of every input so far.
    pub fn summary(&self) -> &Summary {
        self.summaries.total()
    }

    /// Says why the input is not read to its end.
    pub fn fail(&mut self, error: &anyhow::Error) {
        self.report.say(error);
        self.summaries.fail(error.to_string());
        self.status = Status::Trouble;
    }

    /// Says what was lost of the record on this line.
    pub fn lose(&mut self, line: u64, message: impl Display) {
        self.report.say(format_args!("{}:{line}: {message}", self.input));
        self.status = Status::Trouble;
    }

    /// Takes what the pipeline says about some records.
    pub fn take(&mut self, remarks: &[Remark], summary: &Summary) -> io::Result<()> {
        for remark in remarks {
            self.triage.add_reject(&self.input, remark)?;
            self.status = self.status.max(status_of(remark.problem()));
            if remark.is_bad() && self.commentary.mentions(remark) {
                self.report.note(&self.input, remark.line(), || describe(remark.problem()));
            }
        }
        self.status = self.status.max(Status::of(summary.negative() == 0));
        self.summaries.add(summary);
        let total = self.summaries.total();
        self.report.progress((self.progress)(total), || format!("{} puzzles", grouped(total.total())));
        Ok(())
    }

    /// Ends the run with its counts.
    pub fn close(self) -> Result<Status> {
        self.triage.finish(&self.summaries)?;
        self.report.close_with(self.summaries.total());
        Ok(self.status)
    }
}

fn status_of(problem: &Problem) -> Status {
    match problem {
        Problem::Unwanted(_) => Status::Positive,
        Problem::Invalid(..) | Problem::Breach(_) | Problem::MiscodedAnswer(_) => Status::Negative,
        _ => Status::Trouble,
    }
}

impl Sink for Notes<'_> {
    type Encoder = ();
    type Page = ();
    type Error = io::Error;

    fn open(&mut self, _: &[Batch]) {}

    fn deliver(&mut self, (): &mut (), remarks: &[Remark], summary: &Summary) -> io::Result<()> {
        self.take(remarks, summary)
    }
}
