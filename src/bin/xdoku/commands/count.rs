//! `xdoku count`

use anyhow::Result;
use xdoku::task;

use crate::args::{BatchArgs, positive};
use crate::job;
use crate::status::Status;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  xdoku count draft.txt
  xdoku count sparse.txt --limit 1000000
  xdoku count sparse.txt --estimate")]
pub struct Count {
    /// Stop at this many
    #[arg(long, value_name = "N", value_parser = positive())]
    limit: Option<u64>,
    /// Print an estimate and its standard error, for boards with too many solutions to count
    #[arg(long, conflicts_with = "limit")]
    estimate: bool,
    /// Another seed gives an independent estimate
    #[arg(long, value_name = "S", default_value_t = 0, requires = "estimate")]
    seed: u64,
    #[command(flatten)]
    batch: BatchArgs,
}

impl Count {
    pub fn run(&self) -> Result<Status> {
        if self.estimate {
            job::run(&task::Estimate::new(self.seed), &self.batch)
        } else {
            job::run(&task::Count::default().with_limit(self.limit), &self.batch)
        }
    }
}
