//! `xdoku rate` and `xdoku explain`

use anyhow::Result;
use xdoku::task;

use crate::args::{BandArgs, BatchArgs};
use crate::job;
use crate::status::Status;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  xdoku rate puzzles.txt
  xdoku rate sudoku.csv -o rated.csv
  xdoku rate sudoku.csv --rating 2.6..4.4 --format same -o hard.csv")]
pub struct Rate {
    #[command(flatten)]
    band: BandArgs,
    #[command(flatten)]
    batch: BatchArgs,
}

impl Rate {
    pub fn run(&self) -> Result<Status> {
        let task = task::Rate::default().with_solution(self.batch.write.has_solutions());
        job::run(&task.with_band(self.band.band()), &self.batch)
    }
}

#[derive(clap::Args)]
#[command(after_help = "\
In a grid, * marks the cells of the pattern, [5] is placed, and the digits after - are removed.

Examples:
  xdoku explain puzzle.txt
  xdoku explain half-solved.txt --next
  xdoku explain puzzles.txt -o steps.jsonl")]
pub struct Explain {
    /// Give only the first step, as a hint
    #[arg(long)]
    next: bool,
    #[command(flatten)]
    batch: BatchArgs,
}

impl Explain {
    pub fn run(&self) -> Result<Status> {
        job::run(&task::Explain::default().with_next_only(self.next), &self.batch)
    }
}
