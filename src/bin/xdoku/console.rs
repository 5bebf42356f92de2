//! The command's sink: records go to the writer, and all else to the notes.

use std::io::{self, Write};

use xdoku::format::write::{Finding, Loss, Subject, Writer};
use xdoku::pipeline::{Remark, Sink, Summary};
use xdoku_files::Batch;
use xdoku_files::write::{Encoder, Page};

use crate::notes::Notes;
use crate::output::Output;

pub struct Console<'o, 'c> {
    pub writer: Writer<&'o mut Output>,
    pub notes: Notes<'c>,
    losses_told: usize,
}

impl<'o, 'c> Console<'o, 'c> {
    pub fn new(writer: Writer<&'o mut Output>, notes: Notes<'c>) -> Self {
        Self { writer, notes, losses_told: 0 }
    }

    fn tell_losses(&mut self) {
        for loss in &self.writer.losses()[self.losses_told..] {
            match loss {
                Loss::Field(name, line) => self.notes.lose(
                    *line,
                    format_args!(
                        "the field {name:?} is left out, since it first appears after the header was written: \
                         read from a file, or use --format jsonl"
                    ),
                ),
                Loss::Answer(cause, line) => {
                    self.notes.lose(*line, format_args!("zeros stand for this stored answer and any like it: {cause}"));
                }
                Loss::Rules(part) => self.notes.report.say(format_args!(
                    "xdoku: the format {} does not hold {part}: use line, csv or jsonl, or give the rules again \
                     when reading",
                    self.writer.format()
                )),
            }
        }
        self.losses_told = self.writer.losses().len();
    }
}

impl Sink for Console<'_, '_> {
    type Encoder = Encoder;
    type Page = Page;
    type Error = io::Error;

    fn open(&mut self, sample: &[Batch]) -> Encoder {
        self.writer.open(sample)
    }

    fn writing(encoder: &Encoder) -> Option<&Encoder> {
        Some(encoder)
    }

    fn written(page: &mut Page) -> Option<&mut Page> {
        Some(page)
    }

    #[inline(always)]
    fn encode(
        encoder: &Encoder,
        page: &mut Page,
        subject: &Subject,
        finding: &Finding,
    ) -> Result<(), String> {
        encoder.encode(page, subject, finding)
    }

    fn encode_tail(encoder: &Encoder, page: &mut Page, tail: &[u8]) {
        encoder.encode_tail(page, tail);
    }

    fn deliver(&mut self, page: &mut Page, remarks: &[Remark], summary: &Summary) -> io::Result<()> {
        self.notes.take(remarks, summary)?;
        self.writer.append(page)?;
        self.tell_losses();
        self.writer.get_mut().flush()
    }
}
