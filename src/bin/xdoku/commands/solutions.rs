//! `xdoku solutions`

use anyhow::Result;
use xdoku::task;

use crate::args::{BatchArgs, positive};
use crate::job;
use crate::status::Status;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  xdoku solutions draft.txt
  xdoku solutions draft.txt --limit 5 --format grid")]
pub struct Solutions {
    /// Stop at this many for each puzzle
    #[arg(long, value_name = "N", value_parser = positive())]
    limit: Option<u64>,
    #[command(flatten)]
    batch: BatchArgs,
}

impl Solutions {
    pub fn run(&self) -> Result<Status> {
        job::run(&task::Solutions::default().with_limit(self.limit), &self.batch)
    }
}
