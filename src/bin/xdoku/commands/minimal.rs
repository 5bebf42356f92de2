//! `xdoku minimal` and `xdoku minimize`

use anyhow::Result;
use xdoku::task;

use crate::args::BatchArgs;
use crate::job;
use crate::status::Status;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  xdoku minimal puzzles.txt")]
pub struct Minimal {
    #[command(flatten)]
    batch: BatchArgs,
}

impl Minimal {
    pub fn run(&self) -> Result<Status> {
        job::run(&task::Minimal, &self.batch)
    }
}

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  xdoku minimize puzzles.txt\n  xdoku minimize solved.txt --seed 7\n  xdoku minimize thermo.txt --clues"
)]
pub struct Minimize {
    /// Sets the order in which givens are tried
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Once no given can go, remove the cages, lines and dots that the puzzle can do without
    #[arg(long)]
    clues: bool,
    #[command(flatten)]
    batch: BatchArgs,
}

impl Minimize {
    pub fn run(&self) -> Result<Status> {
        job::run(&task::Minimize::new(self.seed).with_clues(self.clues), &self.batch)
    }
}
