//! `xdoku canonical`, and `--distinct`

use std::path::PathBuf;

use anyhow::Result;
use xdoku::task::{self, Distinct};

use crate::against::AgainstArgs;
use crate::args::BatchArgs;
use crate::job;

use crate::status::Status;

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
    #[command(flatten)]
    other: AgainstArgs,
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
        for other in batch.other_inputs(&self.against)? {
            self.other.show(&distinct, &other, batch)?;
        }
        distinct.exclude_seen();
        let status = job::run(&distinct, batch)?;
        distinct.check_related().map(|()| status).map_err(anyhow::Error::msg)
    }
}
