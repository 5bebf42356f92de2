//! `xdoku convert`

use anyhow::Result;
use xdoku::task;

use super::canonical::DistinctArgs;
use crate::args::BatchArgs;
use crate::job;
use crate::status::Status;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  xdoku convert boards.pickle
  xdoku convert sudoku.csv -o sudoku.jsonl.zst
  xdoku convert puzzles.txt --paper letter -o book.html
  xdoku convert board.txt --format cnf | cadical")]
pub struct Convert {
    #[command(flatten)]
    filter: DistinctArgs,
    #[command(flatten)]
    batch: BatchArgs,
}

impl Convert {
    pub fn run(&self) -> Result<Status> {
        if self.filter.distinct {
            self.filter.run(&self.batch)
        } else {
            job::run(&task::Convert, &self.batch)
        }
    }
}
