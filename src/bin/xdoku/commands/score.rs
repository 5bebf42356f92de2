//! `xdoku score`

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use xdoku::format::{Predictions, Reader};
use xdoku::pipeline::Paired;
use xdoku::task::{self, Scores, Task};

use crate::args::BatchArgs;
use crate::commentary::Commentary;
use crate::input::Input;
use crate::job;
use crate::report::say;
use crate::status::Status;
use crate::survey::count_records;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  xdoku score results.jsonl
  xdoku score results.csv --answer model_b -o graded.csv
  xdoku score test.csv --answers predictions.txt")]
pub struct Score {
    /// Take the answers from this file, by position; --answer then names its field
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
    #[command(flatten)]
    batch: BatchArgs,
}

impl Score {
    pub fn run(mut self) -> Result<Status> {
        let task = task::Score::default().with_columns(self.batch.write.has_solutions());
        let status = match self.answers.take() {
            Some(path) => self.run_paired(&task, &path)?,
            None => job::run_with(&task, &self.batch, &GradedField { quiet: self.batch.write.quiet })?,
        };
        if !self.batch.write.quiet {
            tell(&task.totals());
        }
        Ok(status)
    }

    fn run_paired(&mut self, task: &task::Score, path: &Path) -> Result<Status> {
        if path == "-" && (self.batch.inputs.is_empty() || self.batch.inputs.iter().any(|input| input == "-"))
        {
            bail!("the puzzles and the answers can't both be on standard input");
        }
        let file = Input::new(path);
        let options = self.batch.read.options()?;
        // A container, such as Parquet, has no text to unpack, and is passed on as it is stored.
        let bytes = file.read_whole().or_else(|error| std::fs::read(path).map_err(|_| error))?;
        let answers = Predictions::from_bytes(bytes, &options).map_err(|error| file.locate(&error))?;
        self.batch.read.answer = None;

        // With a wrong count any pair could be shifted, so it is checked before one is graded.
        let mut inputs = self.batch.all_inputs()?;
        let pipeline = self.batch.pipeline()?;
        let options = task.schema().read_options(Default::default(), self.batch.read.options()?);
        let counts = count_records(&mut inputs, &options)?;
        let total = counts.iter().sum();
        answers.check_count(total).map_err(|error| file.locate(&error))?;

        let first = self.batch.write.shard.unwrap_or_default().of(total).start;
        job::run_inputs(inputs, task.schema(), &self.batch, &pipeline, &(), &mut |reader, console| {
            let next = (first + console.notes.summary().total()) as usize;
            pipeline.run(&mut Paired::new(reader, &answers).starting_at(next), task, console).map(drop)
        })
    }
}

/// Says which field is graded, since the stored truth would score full marks.
struct GradedField {
    quiet: bool,
}

impl Commentary for GradedField {
    fn warnings(&self, reader: &Reader) -> Vec<String> {
        match reader.plan().answer_name() {
            Some(name) if !self.quiet => vec![format!("grading the field {name:?}")],
            None if reader.sample().iter().all(|record| record.answer().is_err()) => {
                vec![
                    "the first records have no answers: name a field with --answer, or a file with --answers"
                        .into(),
                ]
            }
            _ => Vec::new(),
        }
    }
}

fn tell(scores: &Scores) {
    let percent = |share: Option<f64>| match share {
        // Rounding must not hide the one wrong answer, or the one right one.
        Some(share) if 0.0 < share && share < 1.0 => format!("{:.2}%", (100.0 * share).clamp(0.01, 99.99)),
        Some(share) => format!("{:.2}%", 100.0 * share),
        None => "-".into(),
    };
    let all = scores.overall();
    if all.puzzles() == 0 {
        return;
    }
    say(format_args!("accuracy {}, cell accuracy {}", percent(all.exact()), percent(all.cells())));
    for (reason, count) in scores.reasons() {
        say(format_args!("{count} missing{}: {reason}", if count > 1 { ", such as" } else { "" }));
    }
    say("givens   puzzles  accuracy     cells");
    for (givens, some) in scores.by_givens() {
        say(format_args!(
            "{givens:6}{:10}{:>10}{:>10}",
            some.puzzles(),
            percent(some.exact()),
            percent(some.cells())
        ));
    }
}
