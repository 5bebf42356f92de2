//! `xdoku audit`

use std::convert::Infallible;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Result, anyhow, bail};
use xdoku::format::write::{Format, Subject};
use xdoku::pipeline::{Remark, RunError, Sink, Summary};
use xdoku::task::{self, AuditReport, Issue, Task};

use crate::against::AgainstArgs;
use crate::args::BatchArgs;
use crate::console::describe;
use crate::extension::check_plain;
use crate::input::Input;
use crate::output::Output;
use crate::report::{Report, grouped};
use crate::status::Status;

/// The records that JSON names for each issue. A table has them all.
const JSON_ROWS: usize = 1000;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  xdoku audit sudoku.csv
  xdoku audit test.csv --against train.csv --report audit.html
  xdoku audit set.npz --column x_test --against set.npz --against-column x_train
  xdoku audit sudoku.csv -o bad-rows.csv")]
pub struct Audit {
    /// Count the puzzles that have an isomorph in this file as leaked
    #[arg(long, value_name = "FILE", conflicts_with = "shard")]
    against: Vec<PathBuf>,
    #[command(flatten)]
    other: AgainstArgs,
    /// Also write a page with charts
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    #[command(flatten)]
    batch: BatchArgs,
}

impl Audit {
    pub fn run(&self) -> Result<Status> {
        let (write, inputs) = (&self.batch.write, Input::all(&self.batch.inputs));
        let format = write.asked_format().unwrap_or(Format::Line);
        let others: Vec<Input> = self.against.iter().map(|path| Input::new(path)).collect();
        let is_input = |path: &&PathBuf| inputs.iter().chain(&others).any(|input| input.is(path));
        if write.shard.is_some() {
            bail!("an audit can't be sharded, since it compares every record with every other");
        } else if !matches!(
            format,
            Format::Line | Format::Json | Format::JsonLines | Format::Csv | Format::Tsv
        ) {
            bail!("this command does not write the format {format}: use line, json, csv or tsv, or --report");
        } else if let Some(path) = write.output.iter().chain(&self.report).find(is_input) {
            bail!("{}: the report would replace an input", path.display());
        } else if write.asked_format().is_none() {
            check_plain(write.output.as_deref())?;
        }
        let mut output = write.open()?;
        let page = self.report.as_deref().map(|path| Output::new(Some(path))).transpose()?;

        let mut audit = task::Audit::default();
        for other in &others {
            audit.begin_other(&other.name);
            self.other.show(&audit, other, &self.batch)?;
        }
        let mut notes = Notes::new(Report::new(write.quiet, false));
        self.read(&inputs, &mut audit, &mut notes)?;
        let found = audit.finish();
        notes.report.close_with(&notes.summary);

        match format {
            Format::Line => write!(output, "{found}")?,
            Format::Csv => write_rows(&found, b',', &mut output)?,
            Format::Tsv => write_rows(&found, b'\t', &mut output)?,
            _ => writeln!(output, "{}", found.to_json(JSON_ROWS))?,
        }
        output.finish()?;
        if let Some(mut page) = page {
            page.write_all(found.to_html().as_bytes())?;
            page.finish()?;
        }
        let is_readable = notes.summary.count("malformed") == 0;
        Ok(if is_readable { Status::of(found.is_clean()) } else { Status::Trouble })
    }

    /// A report on part of the data would mislead, so an input that can't be read to its end is an error.
    fn read(&self, inputs: &[Input], audit: &mut task::Audit, notes: &mut Notes) -> Result<()> {
        let pipeline = self.batch.pipeline()?;
        let options = audit.schema().read_options(Format::Line, self.batch.read.options()?);
        for input in inputs {
            let mut reader = input.open(&options).map_err(|error| input.locate(&error))?;
            let (position, stored) = (reader.position(), reader.stored_bytes());
            notes.input.clone_from(&input.name);
            notes.share =
                Box::new(move || stored.map(|stored| position.load(Relaxed) as f64 / stored as f64));
            audit.begin_input(&input.name);
            match pipeline.run(&mut reader, audit, notes) {
                Ok(_) => {}
                Err(RunError::Source(error)) => return Err(input.locate(&error)),
                Err(error) => return Err(anyhow!("{}: {error}", input.name)),
            }
        }
        Ok(())
    }
}

fn write_rows(found: &AuditReport, delimiter: u8, output: &mut Output) -> io::Result<()> {
    let mut table = csv::WriterBuilder::new().delimiter(delimiter).from_writer(output);
    // The error's kind tells a closed pipe from a failure.
    let mut write = |row: [&str; 5]| match table.write_record(row).map_err(csv::Error::into_kind) {
        Err(csv::ErrorKind::Io(error)) => Err(error),
        _ => Ok(()),
    };
    write(["finding", "file", "line", "other_file", "other_line"])?;
    for &issue in Issue::ALL {
        for mention in found.mentions(issue) {
            let place = mention.place();
            let (file, line) =
                mention.other().map(|other| (other.input(), other.line().to_string())).unwrap_or_default();
            write([issue.name(), place.input(), &place.line().to_string(), file, &line])?;
        }
    }
    table.flush()
}

/// A sink that writes no records: only messages about bad ones, and progress.
struct Notes {
    report: Report,
    summary: Summary,
    input: String,
    share: Box<dyn Fn() -> Option<f64>>,
}

impl Notes {
    fn new(report: Report) -> Self {
        Self { report, summary: Summary::default(), input: String::new(), share: Box::new(|| None) }
    }
}

impl Sink for Notes {
    type Encoder = ();
    type Page = ();
    type Error = Infallible;

    fn open(&mut self, _: &mut dyn Iterator<Item = Subject>) {}

    fn deliver(&mut self, (): &mut (), remarks: &[Remark], summary: &Summary) -> Result<(), Infallible> {
        for remark in remarks {
            match remark.is_bad() {
                true => self.report.note(&self.input, remark.line(), || describe(remark.problem())),
                false => self.report.warn(&self.input, remark),
            }
        }
        self.summary.merge(summary);
        self.report.progress((self.share)(), || format!("{} puzzles", grouped(self.summary.total())));
        Ok(())
    }
}
