//! `xdoku repair`

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;
use xdoku::Shape;
use xdoku::make::Symmetry;
use xdoku::task;

use crate::args::{BatchArgs, one_of};
use crate::job;
use crate::status::Status;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  xdoku repair draft.txt
  xdoku repair draft.txt --symmetry rotate180
  xdoku repair drafts.csv -o repaired.csv")]
pub struct Repair {
    /// The pattern that the givens of a repaired draft must have
    #[arg(long, default_value = "none", num_args = 0..=1, default_missing_value = "rotate180")]
    #[arg(value_parser = one_of(Symmetry::ALL.iter().map(|&symmetry| (symmetry.name(), symmetry))))]
    symmetry: Symmetry,
    #[command(flatten)]
    batch: BatchArgs,
}

impl Repair {
    pub fn run(&self) -> Result<Status> {
        job::run(&task::Repair::default().with_symmetry(self.symmetry), &self.batch)
    }
}

/// Spells out a bare `--symmetry` that an input follows, since that would be taken for its value.
pub fn spell_out_symmetry(arguments: &mut [OsString]) {
    let is_input = |word: &OsString| {
        let is_name = Symmetry::ALL.iter().any(|symmetry| word == symmetry.name());
        !is_name && (word == "-" || word.len() >= Shape::MIN_SIDE.pow(2) || Path::new(word).exists())
    };
    if arguments.get(1).is_some_and(|command| command == "repair") {
        for next in 3..arguments.len() {
            if arguments[next - 1] == "--symmetry" && is_input(&arguments[next]) {
                arguments[next - 1].push("=rotate180");
            }
        }
    }
}
