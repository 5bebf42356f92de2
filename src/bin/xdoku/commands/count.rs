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
  xdoku count sparse.txt --limit 1000000")]
pub struct Count {
    /// Stop at this many
    #[arg(long, value_name = "N", value_parser = positive())]
    limit: Option<u64>,
    #[command(flatten)]
    batch: BatchArgs,
}

impl Count {
    pub fn run(&self) -> Result<Status> {
        job::run(&task::Count::default().with_limit(self.limit), &self.batch)
    }
}
