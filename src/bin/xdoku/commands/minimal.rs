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
#[command(after_help = "Examples:\n  xdoku minimize puzzles.txt\n  xdoku minimize solved.txt --seed 7")]
pub struct Minimize {
    /// Sets the order in which givens are tried
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    batch: BatchArgs,
}

impl Minimize {
    pub fn run(&self) -> Result<Status> {
        job::run(&task::Minimize::new(self.seed), &self.batch)
    }
}
