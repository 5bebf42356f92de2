//! `xdoku unique`

use anyhow::Result;
use xdoku::Verdict;
use xdoku::task;

use crate::args::{BatchArgs, one_of};
use crate::job;
use crate::status::Status;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  xdoku unique puzzles.txt
  xdoku unique draft.txt --witness --format grid
  xdoku unique sudoku.csv --only unique --format same -o clean.csv")]
pub struct Unique {
    /// Show two solutions where there are several; as a grid, mark where they differ and suggest a given
    #[arg(long, conflicts_with = "only")]
    witness: bool,
    /// Be a filter: write the puzzles with these verdicts, with their fields, and exit 0
    #[arg(long, value_name = "VERDICT", value_delimiter = ',')]
    #[arg(value_parser = one_of(Verdict::ALL.iter().filter(|&&v| v != Verdict::Solved).map(|&v| (v.name(), v))))]
    only: Vec<Verdict>,
    #[command(flatten)]
    batch: BatchArgs,
}

impl Unique {
    pub fn run(&self) -> Result<Status> {
        let solution = self.batch.write.has_solutions();
        if self.only.is_empty() {
            job::run(&task::Unique::default().with_solution(solution).with_witness(self.witness), &self.batch)
        } else {
            job::run(&task::Only::new(self.only.iter().copied()).with_solution(solution), &self.batch)
        }
    }
}
