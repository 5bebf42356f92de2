//! `xdoku audit`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use xdoku::format::write::Format;
use xdoku::pipeline::RunError;
use xdoku::task::{self, AuditReport, Issue, Task};
use xdoku_files::write::write_text_row;

use crate::against::AgainstArgs;
use crate::args::BatchArgs;
use crate::extension::check_plain;
use crate::input::Input;
use crate::notes::Notes;
use crate::output::Output;
use crate::report::Report;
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
        let write = &self.batch.write;
        let inputs = self.batch.all_inputs()?;
        let format = write.asked_format().unwrap_or(Format::Line);
        let others = self.batch.other_inputs(&self.against)?;
        let is_input = |path: &&PathBuf| inputs.iter().chain(&others).any(|input| input.is(path));
        if write.shard.is_some() {
            bail!("an audit can't be sharded, since it compares every record with every other");
        } else if !write.columns.is_empty() {
            bail!("an audit writes a report, which has no --columns");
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
        let triage = self.batch.triage.open(&inputs, write.output.as_deref())?;
        let mut notes = Notes::new(Report::new(write.quiet, false), triage, &());
        self.read(&inputs, &mut audit, &mut notes)?;
        let found = audit.finish();
        let status = notes.close()?;

        match format {
            Format::Line => write!(output, "{found}")?,
            Format::Csv | Format::Tsv => write_rows(&found, format, &mut output)?,
            _ => writeln!(output, "{}", found.to_json(JSON_ROWS))?,
        }
        output.finish()?;
        if let Some(mut page) = page {
            page.write_all(found.to_html().as_bytes())?;
            page.finish()?;
        }
        Ok(status.max(Status::of(found.is_clean())))
    }

    /// A report on part of the data would mislead, so an input that can't be read to its end is an error.
    fn read(&self, inputs: &[Input], audit: &mut task::Audit, notes: &mut Notes) -> Result<()> {
        let pipeline = self.batch.pipeline()?;
        let options = audit.schema().read_options(Format::Line, self.batch.read.options()?);
        for input in inputs {
            let mut reader = input.open(&options).map_err(|error| input.locate(&error))?;
            notes.begin(&input.name);
            notes.follow_reader(&reader);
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

fn write_rows(found: &AuditReport, format: Format, output: &mut Output) -> io::Result<()> {
    let mut line = Vec::new();
    let mut write = |row: [&str; 5]| {
        line.clear();
        write_text_row(&mut line, format.delimiter(), row);
        output.write_all(&line)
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
    Ok(())
}
