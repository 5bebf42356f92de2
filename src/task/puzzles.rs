//! The batch that a task is given.

use xdoku_files::Batch;
use xdoku_files::write::{Bare, Subject};
use xdoku_sudoku::board::{BoardError, Grids};
use xdoku_sudoku::solve::Strategy;

/// Consecutive records whose puzzles share their rules, read from a file or given as bare boards.
#[derive(Clone, Copy, Debug)]
pub struct Puzzles<'a>(Origin<'a>);

#[derive(Clone, Copy, Debug)]
enum Origin<'a> {
    Read(&'a Batch),
    Bare(&'a Bare),
}

impl<'a> From<&'a Batch> for Puzzles<'a> {
    fn from(batch: &'a Batch) -> Self {
        Self(Origin::Read(batch))
    }
}

impl<'a> Puzzles<'a> {
    pub(crate) fn bare(bare: &'a Bare) -> Self {
        Self(Origin::Bare(bare))
    }

    /// The puzzles of the readable records.
    #[inline]
    pub fn grids(self) -> &'a Grids {
        match self.0 {
            Origin::Read(batch) => batch.puzzles(),
            Origin::Bare(bare) => &bare.puzzles,
        }
    }

    /// Every record, in order.
    #[inline]
    pub fn subjects(self) -> impl Iterator<Item = Subject<'a>> {
        let (grids, count) = (self.grids(), self.count());
        let mut records = if let Origin::Read(batch) = self.0 { Some(batch.records()) } else { None };
        (0..count).map_while(
            #[inline(always)]
            move |position| match self.0 {
                Origin::Read(_) => Some(Subject::read(position, grids, records.as_mut()?.next()?)),
                Origin::Bare(bare) => Some(Subject::bare(position, bare)),
            },
        )
    }

    /// Whether any record may have a [warning](xdoku_files::Record::warning).
    pub(crate) fn may_have_warnings(self) -> bool {
        matches!(self.0, Origin::Read(batch) if batch.may_have_warnings)
    }

    /// Refuses a strategy that would have to leave these puzzles to another.
    pub(crate) fn check_strategy(self, strategy: Strategy) -> Result<(), BoardError> {
        if self.grids().is_empty() { Ok(()) } else { strategy.check(self.grids().rules()) }
    }

    /// The number of records, readable or not.
    pub(crate) fn count(self) -> usize {
        match self.0 {
            Origin::Read(batch) => batch.records().len(),
            Origin::Bare(bare) => bare.puzzles.len() + bare.faults.len(),
        }
    }
}
