//! The commands, one to a module.

mod audit;
mod bench;
mod candidates;
mod canonical;
mod compare;
mod convert;
mod count;
mod cover;
mod generate;
mod inspect;
mod marks;
mod minimal;
mod neighbours;
mod rate;
mod repair;
mod score;
mod shuffle;
mod solutions;
mod solve;
mod unique;
mod validate;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::help::tailored;
use crate::output::Output;
use crate::status::Status;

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

// Building the flags of only the command that runs saves a third of the start-up.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Print each puzzle's solution, or its verdict if it has none
    ///
    /// Of several solutions it prints, up to 9x9, the smallest in reading order. Exits 1 if any puzzle has no solution or
    /// timed out.
    Solve(solve::Solve),
    /// Say whether each puzzle has exactly one solution
    ///
    /// Prints unique, multiple, unsolvable, invalid, malformed or timeout. Exits 1 if any is not unique.
    Unique(unique::Unique),
    /// Count each puzzle's solutions
    ///
    /// Prints the exact number, or >=N when the limit is reached. Exits 1 if any puzzle is invalid or timed out.
    Count(count::Count),
    /// Print every solution of each puzzle, smallest first
    ///
    /// Exits 1 if any puzzle has none, or timed out.
    Solutions(solutions::Solutions),
    /// Check that no digit repeats in a row, column or block
    ///
    /// Only filled cells are judged, so valid does not mean solvable. Exits 1 if any board is invalid.
    Validate(validate::Validate),
    /// Check a strategy against a reference, and against the stored solutions
    ///
    /// Prints each disagreement, then a table of counts and times. Exits 1 if there is any.
    Compare(compare::Compare),
    /// Rate each puzzle on Sudoku Explainer's scale
    ///
    /// Prints ER/EP/ED: the ratings of the hardest step, of the hardest up to the first digit placed, and of the first
    /// step. Tables add the grade and the hardest technique. Exits 1 if any puzzle is not unique. With --rating or
    /// --grade it is a filter, which writes the puzzles of that difficulty and exits 0.
    Rate(rate::Rate),
    /// Show the steps by which a person could solve each puzzle
    ///
    /// Prints a line for each step, and then the rating. Exits 1 if any puzzle is not unique.
    Explain(rate::Explain),
    /// Say whether each puzzle needs all its givens
    ///
    /// Prints minimal, or redundant and the givens that could each go alone. Exits 1 if any puzzle is not minimal.
    Minimal(minimal::Minimal),
    /// Remove givens from each puzzle until it is minimal
    ///
    /// The solution stays the same. Exits 1 if any puzzle is not unique.
    Minimize(minimal::Minimize),
    /// Print each puzzle's pencil marks
    ///
    /// They are the digits that the givens leave each cell, or with --true those that it has in some solution. Prints 729
    /// characters for a 9x9 puzzle, or a pencil-mark grid. Exits 1 if any puzzle has no solution, or timed out.
    Marks(marks::Marks),
    /// Make each draft unique with few more givens, or name those that conflict
    ///
    /// Prints the unique puzzle, or conflict and some givens that can't all hold. No given that is added or named is
    /// needless. Exits 1 if any draft has a conflict, or timed out.
    Repair(repair::Repair),
    /// Print the unique puzzles found by removing some givens and adding some
    ///
    /// This is the {-N+M} search. Each neighbour of a puzzle comes once, the nearest first. A removed cell may get any
    /// digit, so {-2+2} includes {-1+1}. Exits 0 unless a search timed out.
    #[command(alias = "neighbors")]
    Neighbours(neighbours::Neighbours),
    /// Print each puzzle's smallest isomorph, which all its disguises share
    ///
    /// For plain 4x4, 6x6, 8x8 and 9x9 puzzles. Exits 1 if any is invalid.
    Canonical(canonical::Canonical),
    /// Print random isomorphs of each puzzle, to augment a data set
    ///
    /// In a format with fields, the stored solution is transformed with its puzzle, and the other fields are carried.
    Shuffle(shuffle::Shuffle),
    /// Grade a model's answers
    ///
    /// Prints correct, partial (it has blanks and can still be completed), wrong or missing. The summary gives the
    /// accuracy. Exits 1 if any answer is not correct.
    Score(score::Score),
    /// Check a whole data set for bad puzzles, repeats, leaks and wrong answers
    ///
    /// Prints one report, as line or json; csv and tsv list every row that it finds. Exits 1 if any puzzle is not
    /// unique, repeats, leaks or has a wrong answer.
    Audit(audit::Audit),
    /// Write the puzzles themselves in another format
    Convert(convert::Convert),
    /// Show how an input is read: its layout, size and fields, and its first record
    Inspect(inspect::Inspect),
    /// Make new puzzles, each with one solution
    Generate(generate::Generate),
    /// Show one cell's row, column and block, and the digits that they leave it
    ///
    /// Exits 1 if the board is invalid.
    Candidates(candidates::Candidates),
    /// Solve an exact-cover problem, from Knuth's text, a matrix or a list of sets
    ///
    /// Solutions come in the same order for any number of threads. Exits 1 if there is none, or time ran out. The
    /// strategies are auto, dlx and sat.
    Cover(cover::Cover),
    /// Time strategies and other programs, and check their answers
    ///
    /// Exits 1 if a solver answers wrongly, crashes or hangs.
    Bench(bench::Bench),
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
    /// Parses the program's arguments, and exits if they are wrong.
    pub fn from_arguments() -> Self {
        let mut arguments: Vec<_> = std::env::args_os().collect();
        repair::spell_out_symmetry(&mut arguments);
        Self::try_parse_from(&arguments).unwrap_or_else(|error| {
            // Only help and errors pay for building every command.
            let shown = tailored(Self::command()).try_get_matches_from(&arguments).err();
            shown.unwrap_or(error).exit()
        })
    }

    pub fn run(self) -> Result<Status> {
        match self.command {
            Command::Solve(solve) => solve.run(),
            Command::Unique(unique) => unique.run(),
            Command::Count(count) => count.run(),
            Command::Solutions(solutions) => solutions.run(),
            Command::Validate(validate) => validate.run(),
            Command::Compare(compare) => compare.run(),
            Command::Rate(rate) => rate.run(),
            Command::Explain(explain) => explain.run(),
            Command::Minimal(minimal) => minimal.run(),
            Command::Minimize(minimize) => minimize.run(),
            Command::Marks(marks) => marks.run(),
            Command::Repair(repair) => repair.run(),
            Command::Neighbours(neighbours) => neighbours.run(),
            Command::Canonical(canonical) => canonical.run(),
            Command::Shuffle(shuffle) => shuffle.run(),
            Command::Score(score) => score.run(),
            Command::Audit(audit) => audit.run(),
            Command::Convert(convert) => convert.run(),
            Command::Inspect(inspect) => inspect.run(),
            Command::Generate(generate) => generate.run(),
            Command::Candidates(candidates) => candidates.run(),
            Command::Cover(cover) => cover.run(),
            Command::Bench(bench) => bench.run(),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut tailored(Self::command()), "xdoku", &mut script);
                Output::write_whole(None, &script).map(|()| Status::Positive)
            }
            Command::Man { command } => {
                Output::write_whole(None, &manual(command.as_deref())?).map(|()| Status::Positive)
            }
        }
    }
}

fn manual(name: Option<&str>) -> Result<Vec<u8>> {
    let root = tailored(Cli::command());
    let mut page = Vec::new();
    let command = match name {
        Some(name) => {
            root.find_subcommand(name).ok_or_else(|| anyhow::anyhow!("there is no command {name}"))?
        }
        None => &root,
    };
    clap_mangen::Man::new(command.clone()).render(&mut page)?;
    Ok(page)
}
