//! The commands, one to a module.

mod candidates;
mod canonical;
mod compare;
mod convert;
mod count;
mod cover;
mod generate;
mod minimal;
mod solutions;
mod solve;
mod unique;
mod validate;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::output::Output;
use crate::{Status, job};

/// An exact-cover engine and batch Sudoku solver
///
/// The layout, encoding and compression of the input are recognised from its content. Results go to standard output,
/// one record for each puzzle, in order. The exit status is 0 if every answer is positive, 1 if some answer is
/// negative, and 2 for wrong usage, an unreadable file or a malformed record.
#[derive(Parser)]
#[command(
    name = "xdoku",
    version,
    after_help = "\
Examples:
  xdoku solve puzzles.txt
  xdoku unique sudoku.csv.gz -o verdicts.csv
  xdoku generate -n 10 --symmetry rotate180"
)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Solve),
    Unique(unique::Unique),
    Count(count::Count),
    Solutions(solutions::Solutions),
    Validate(validate::Validate),
    Compare(compare::Compare),
    Minimal(minimal::Minimal),
    Minimize(minimal::Minimize),
    Canonical(canonical::Canonical),
    Convert(convert::Convert),
    Generate(generate::Generate),
    Candidates(candidates::Candidates),
    Cover(cover::Cover),
    /// Print a completion script for a shell
    #[command(
        after_help = "Examples:\n  xdoku completions bash > ~/.local/share/bash-completion/completions/xdoku"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page, or that of one command
    #[command(after_help = "Examples:\n  xdoku man > xdoku.1\n  xdoku man solve | man -l -")]
    Man {
        /// The command
        command: Option<String>,
    },
}

impl Cli {
    pub fn run(self) -> Result<Status> {
        match self.command {
            Command::Solve(solve) => job::run(&solve, &solve.batch),
            Command::Unique(unique) => job::run(&unique, &unique.batch),
            Command::Count(count) => job::run(&count, &count.batch),
            Command::Solutions(solutions) => job::run(&solutions, &solutions.batch),
            Command::Validate(validate) => job::run(&validate, &validate.batch),
            Command::Compare(compare) => compare.run(),
            Command::Minimal(minimal) => job::run(&minimal, &minimal.batch),
            Command::Minimize(minimize) => job::run(&minimize, &minimize.batch),
            Command::Canonical(canonical) => canonical.run(),
            Command::Convert(convert) => convert.run(),
            Command::Generate(generate) => generate.run(),
            Command::Candidates(candidates) => candidates.run(),
            Command::Cover(cover) => cover.run(),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "xdoku", &mut script);
                Output::write_whole(None, &script).map(|()| Status::Positive)
            }
            Command::Man { command } => {
                Output::write_whole(None, &manual(command.as_deref())?).map(|()| Status::Positive)
            }
        }
    }
}

fn manual(name: Option<&str>) -> Result<Vec<u8>> {
    let (mut root, mut page) = (Cli::command(), Vec::new());
    root.build();
    let command = match name {
        Some(name) => {
            root.find_subcommand(name).ok_or_else(|| anyhow::anyhow!("there is no command {name}"))?
        }
        None => &root,
    };
    clap_mangen::Man::new(command.clone()).render(&mut page)?;
    Ok(page)
}
