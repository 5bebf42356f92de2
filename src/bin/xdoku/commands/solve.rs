//! `xdoku solve`

use anyhow::Result;
use xdoku::task;

use crate::args::BatchArgs;
use crate::job;
use crate::status::Status;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  xdoku solve puzzles.txt
  xdoku solve board.txt --format grid
  xdoku solve sudoku.csv --check -o solved.csv.gz")]
pub struct Solve {
    /// Take the first solution found and prove nothing more; it may differ between runs
    #[arg(long)]
    any: bool,
    /// Pass each solution through the row, column and block checks, and against the givens
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    batch: BatchArgs,
}

impl Solve {
    pub fn run(&self) -> Result<Status> {
        job::run(&task::Solve::default().with_any(self.any).with_check(self.check), &self.batch)
    }
}
