//! `xdoku marks`

use anyhow::Result;
use xdoku::task::PencilMarks;

use crate::args::BatchArgs;
use crate::job;
use crate::status::Status;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  xdoku marks puzzles.txt
  xdoku marks draft.txt --true --format grid")]
pub struct Marks {
    /// Only the digits that a cell has in some solution
    #[arg(long = "true")]
    true_only: bool,
    #[command(flatten)]
    batch: BatchArgs,
}

impl Marks {
    pub fn run(&self) -> Result<Status> {
        job::run(&PencilMarks::default().with_true_only(self.true_only), &self.batch)
    }
}
