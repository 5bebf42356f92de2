//! `xdoku canonical`, and `--distinct`

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use xdoku::Verdict;
use xdoku::format::write::Subject;
use xdoku::pipeline::{Remark, RunError};
use xdoku::task::{self, Distinct, Form, Outcome};

use crate::args::BatchArgs;
use crate::console::describe;
use crate::input::Input;
use crate::{Status, job};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  xdoku canonical puzzles.txt
  xdoku canonical puzzles.txt --distinct -o clean.txt
  xdoku canonical test.csv --distinct --against train.csv --format same -o clean-test.csv")]
pub struct Canonical {
    #[command(flatten)]
    filter: DistinctArgs,
    #[command(flatten)]
    batch: BatchArgs,
}

#[derive(clap::Args)]
pub struct DistinctArgs {
    /// Be a filter: write the first puzzle of each class of isomorphs as it is, with its fields
    #[arg(long, conflicts_with = "shard")]
    pub distinct: bool,
    /// Also drop isomorphs of the puzzles in this file, and count them as leaked
    #[arg(long, value_name = "FILE", requires = "distinct")]
    against: Vec<PathBuf>,
}

impl Canonical {
    pub fn run(&self) -> Result<Status> {
        if self.filter.distinct {
            self.filter.run(&self.batch)
        } else {
            job::run(&task::Canonical, &self.batch)
        }
    }
}

impl DistinctArgs {
    pub fn run(&self, batch: &BatchArgs) -> Result<Status> {
        let mut distinct = Distinct::default();
        for path in &self.against {
            exclude(&Input::new(path), batch, &mut distinct)?;
        }
        job::run(&distinct, batch)
    }
}

fn exclude(input: &Input, batch: &BatchArgs, distinct: &mut Distinct) -> Result<()> {
    let mut reader = input.open(&batch.read.options()?).map_err(|error| input.locate(&error))?;
    // A record that has no form might be the leak, so it is an error.
    let keep = |subject: &Subject, form: Result<Form, Verdict>| match Remark::of(
        subject,
        &task::Canonical,
        form.flaw(),
    ) {
        Some(remark) => Err(anyhow!("{}:{}: {}", input.name, remark.line(), describe(remark.problem()))),
        None => Ok(form.ok()),
    };
    let exclude =
        |form: Result<Option<Form>>| form.map(|form| form.iter().for_each(|form| distinct.exclude(form)));
    match batch.search.pipeline()?.for_each(&mut reader, &task::Canonical, keep, exclude) {
        Ok(_) => Ok(()),
        Err(RunError::Source(error)) => Err(input.locate(&error)),
        Err(RunError::Sink(error)) => Err(error),
        Err(error) => Err(anyhow!("{}: {error}", input.name)),
    }
}
