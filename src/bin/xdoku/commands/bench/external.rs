//! `xdoku compare --external`: the check that `bench` starts with, on the whole input and with no timing.

use std::time::Duration;

use anyhow::Result;
use xdoku::bench::{Contender, Mode, Settings, check};
use xdoku::{Grids, Verdict};
use xdoku_files::write::printable;
use xdoku_sudoku::solve::{Engine, Goal};

use super::load::{Loaded, Stored, for_each_set};
use crate::args::BatchArgs;
use crate::output::Output;
use crate::report::Report;
use crate::status::Status;

/// The cells of 100,000 9×9 puzzles, which is the most that the program gets in one run.
const CELLS_IN_A_RUN: usize = 8_100_000;

pub fn compare(command: &str, mode: Mode, batch: &BatchArgs) -> Result<Status> {
    let contender = Contender::external("external", command);
    let settings = Settings { mode, check: usize::MAX, timeout: batch.timeout, ..Settings::default() };
    let mut options = batch.read.options()?;
    options.keep_fields = true;
    let mut progress = Report::new(batch.write.quiet, false);
    let mut puzzles = 0;
    let mut checked = 0;
    let mut controls = 0;
    let mut stored = 0;
    let mut failure = None;
    for input in batch.all_inputs()? {
        for_each_set(&input, &options, CELLS_IN_A_RUN, |set| {
            if failure.is_some() {
                return;
            }
            progress.progress(None, || format!("{checked} puzzles"));
            let result = check(&set.puzzles, &contender, &settings);
            puzzles += set.puzzles.len();
            checked += result.checked;
            controls += result.controls;
            failure = result
                .fault
                .map(|fault| format!("{}: {}\n{fault}", printable(&set.name), fault.summary(&set.lines)))
                .or_else(|| {
                    let line = first_wrong_answer(&set, batch.timeout)?;
                    Some(format!("{}:{line}: the stored answer is not a solution\n", printable(&set.name)))
                });
            stored += set.stored.iter().filter(|&&answer| answer != Stored::Nothing).count();
        })?;
    }
    progress.close(|_| None);
    let is_right = failure.is_none() && checked == puzzles;
    let answers = match stored {
        0 => String::new(),
        _ => format!("stored answers: {stored} checked, {} missing\n", puzzles - stored),
    };
    let text = failure.unwrap_or_else(|| match puzzles - checked {
        0 => format!("{answers}{checked} agree, and so do {controls} controls\n"),
        unchecked => format!(
            "{answers}{checked} agree, and {unchecked} are not checked, as xdoku ran out of time: raise --timeout\n"
        ),
    });
    Output::write_whole(None, text.as_bytes())?;
    Ok(Status::of(is_right))
}

/// The line of the first stored answer that is wrong. Blanks are right only where the puzzle has no solution.
fn first_wrong_answer(set: &Loaded, timeout: Option<Duration>) -> Option<u64> {
    let mut engine = Engine::default();
    let mut has_no_solution = |index| {
        let puzzle = Grids::from(&set.puzzles.get(index));
        let verdict = engine.run(&puzzle, Goal::SOLVE.with_timeout(timeout)).get(0).verdict();
        matches!(verdict, Verdict::Unsolvable | Verdict::Invalid)
    };
    let index = set.stored.iter().enumerate().position(|(index, answer)| match answer {
        Stored::Nothing | Stored::Solution => false,
        Stored::Blanks => !has_no_solution(index),
        Stored::Wrong => true,
    })?;
    Some(set.lines[index])
}
