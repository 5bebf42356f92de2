//! `xdoku neighbours`

use std::path::PathBuf;

use anyhow::Result;
use xdoku::task::{self, Distinct};

use crate::against::AgainstArgs;
use crate::args::BatchArgs;
use crate::job;
use crate::report::say;
use crate::status::Status;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  xdoku neighbours puzzles.txt --remove 1 --add 1
  xdoku neighbours puzzles.txt --remove 2 --add 1 --minimal
  xdoku neighbours known.txt --remove 2 --add 2 --distinct --against known.txt -o new.txt")]
pub struct Neighbours {
    /// How many givens to remove
    #[arg(long, value_name = "N")]
    remove: usize,
    /// How many to add, in any cells that are then blank
    #[arg(long, value_name = "M")]
    add: usize,
    /// Only puzzles that need all their givens
    #[arg(long)]
    minimal: bool,
    /// Only the first of each class of isomorphs, in all the output
    #[arg(long, conflicts_with = "shard")]
    distinct: bool,
    /// Leave out the puzzles in this file, and their isomorphs
    #[arg(long, value_name = "FILE")]
    against: Vec<PathBuf>,
    #[command(flatten)]
    other: AgainstArgs,
    #[command(flatten)]
    batch: BatchArgs,
}

impl Neighbours {
    pub fn run(&self) -> Result<Status> {
        let mut task = task::Neighbours::new(self.remove, self.add)
            .with_minimal(self.minimal)
            .with_distinct(self.distinct);
        if !self.against.is_empty() {
            let known = Distinct::default();
            for other in self.batch.other_inputs(&self.against)? {
                self.other.show(&known, &other, &self.batch)?;
            }
            task = task.against(known);
        }
        let status = job::run(&task, &self.batch)?;
        if !self.batch.write.quiet {
            say(format_args!(
                "{} neighbour{} listed",
                task.listed(),
                if task.listed() == 1 { "" } else { "s" }
            ));
        }
        Ok(status)
    }
}
