//! `xdoku validate`

use anyhow::Result;
use xdoku::pipeline::{Problem, Remark};
use xdoku::task;

use crate::args::BatchArgs;
use crate::commentary::Commentary;
use crate::job;
use crate::status::Status;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  xdoku validate board.txt
  xdoku validate sudoku.csv --column solution")]
pub struct Validate {
    #[command(flatten)]
    batch: BatchArgs,
}

impl Validate {
    pub fn run(&self) -> Result<Status> {
        job::run_with(&task::Validate, &self.batch, self)
    }
}

impl Commentary for Validate {
    /// The clash is in the output already. A message is for when there is more to say, or a reason to stop.
    fn mentions(&self, remark: &Remark) -> bool {
        self.batch.fail_fast || !matches!(remark.problem(), Problem::Invalid(_, None) | Problem::Breach(_))
    }
}
