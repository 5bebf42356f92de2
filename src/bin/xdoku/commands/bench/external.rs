//! `xdoku compare --external`: the check that `bench` starts with, on the whole input and with no timing.

use anyhow::Result;
use xdoku::bench::{Contender, Mode, Settings, check};
use xdoku_files::write::printable;

use super::load::for_each_set;
use crate::args::BatchArgs;
use crate::output::Output;
use crate::report::Report;
use crate::status::Status;

/// The cells of 100,000 9×9 puzzles, which is the most that the program gets in one run.
const CELLS_IN_A_RUN: usize = 8_100_000;

pub fn compare(command: &str, mode: Mode, batch: &BatchArgs) -> Result<Status> {
    let contender = Contender::external("external", command);
    let settings = Settings { mode, check: usize::MAX, timeout: batch.timeout, ..Settings::default() };
    let options = batch.read.options()?;
    let mut progress = Report::new(batch.write.quiet, false);
    let mut puzzles = 0;
    let mut checked = 0;
    let mut controls = 0;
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
                .map(|fault| format!("{}: {}\n{fault}", printable(&set.name), fault.summary(&set.lines)));
        })?;
    }
    progress.close(|_| None);
    let is_right = failure.is_none() && checked == puzzles;
    let text = failure.unwrap_or_else(|| match puzzles - checked {
        0 => format!("{checked} agree, and so do {controls} controls\n"),
        unchecked => format!(
            "{checked} agree, and {unchecked} are not checked, as xdoku ran out of time: raise --timeout\n"
        ),
    });
    Output::write_whole(None, text.as_bytes())?;
    Ok(Status::of(is_right))
}
