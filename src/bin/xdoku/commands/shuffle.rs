//! `xdoku shuffle`

use anyhow::Result;
use xdoku::task;

use crate::args::{BatchArgs, SeedArgs, positive};
use crate::job;
use crate::status::Status;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  xdoku shuffle puzzles.txt --seed 1
  xdoku shuffle train.csv -n 8 --seed 1 -o augmented.csv")]
pub struct Shuffle {
    /// How many isomorphs of each puzzle
    #[arg(short = 'n', long, value_name = "K", default_value_t = 1, value_parser = positive())]
    count: u64,
    #[command(flatten)]
    seed: SeedArgs,
    #[command(flatten)]
    batch: BatchArgs,
}

impl Shuffle {
    pub fn run(&self) -> Result<Status> {
        let seed = self.seed.choose(&self.batch.write)?;
        job::run(&task::Shuffle::new(seed).with_copies(self.count), &self.batch)
    }
}
