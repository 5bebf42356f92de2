//! The batch that a task is given.

use xdoku_files::record::{Batch, Subject};
use xdoku_sudoku::board::{BoardError, Grids, Symbols};
use xdoku_sudoku::solve::Strategy;

/// Consecutive records whose puzzles share their rules, read from a file or given as bare boards.
#[derive(Clone, Copy, Debug)]
pub struct Puzzles<'a>(&'a Batch);

impl<'a> From<&'a Batch> for Puzzles<'a> {
    fn from(batch: &'a Batch) -> Self {
        Self(batch)
    }
}

impl<'a> Puzzles<'a> {
    /// The puzzles of the records that are neither malformed nor refused.
    #[inline]
    pub fn grids(self) -> &'a Grids {
        self.0.puzzles()
    }

    /// Every record, in order.
    #[inline]
    pub fn subjects(self) -> impl Iterator<Item = Subject<'a>> {
        self.0.records().map(Subject::from)
    }

    /// Refuses a strategy that would have to leave these puzzles to another.
    pub(crate) fn check_strategy(self, strategy: Strategy) -> Result<(), BoardError> {
        if self.grids().is_empty() { Ok(()) } else { strategy.check(self.grids().rules()) }
    }

    /// The symbols that they are written in.
    pub(crate) fn symbols(self) -> &'a Symbols {
        self.0.symbols()
    }

    /// The number of records, readable or not.
    pub(crate) fn count(self) -> usize {
        self.0.len()
    }
}
