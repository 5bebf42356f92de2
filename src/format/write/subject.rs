//! The record that a finding is about.

use crate::format::{Field, Record};
use crate::solve::Verdict;
use crate::sudoku::{Grid, Grids, Symbols};

/// One record, readable or not, whether it came from a file or is a bare board in memory.
#[derive(Clone, Copy, Debug)]
pub struct Subject<'a> {
    /// Its place among the records of its batch.
    pub(crate) position: usize,
    puzzles: &'a Grids,
    index: Result<usize, &'a str>,
    origin: Origin<'a>,
}

#[derive(Clone, Copy, Debug)]
enum Origin<'a> {
    Read(Record<'a>),
    Bare { number: u64, symbols: &'a Symbols, answer: Option<&'a [u8]> },
}

impl<'a> Subject<'a> {
    #[inline]
    pub(crate) fn read(position: usize, puzzles: &'a Grids, record: Record<'a>) -> Self {
        Self { position, puzzles, index: record.index(), origin: Origin::Read(record) }
    }

    #[inline]
    pub(crate) fn bare(
        position: usize,
        puzzles: &'a Grids,
        index: Result<usize, &'a str>,
        number: u64,
        symbols: &'a Symbols,
        answer: Option<&'a [u8]>,
    ) -> Self {
        Self { position, puzzles, index, origin: Origin::Bare { number, symbols, answer } }
    }

    /// The place of its puzzle among the boards of its batch. The error is [`Verdict::Malformed`].
    #[inline]
    pub fn index(&self) -> Result<usize, Verdict> {
        self.index.map_err(|_| Verdict::Malformed)
    }

    /// Its puzzle. The error is [`Verdict::Malformed`].
    #[inline]
    pub fn puzzle(&self) -> Result<Grid<'a>, Verdict> {
        self.index().map(|index| self.puzzles.get(index))
    }

    /// Why it is malformed, if it is.
    #[inline]
    pub fn fault(&self) -> Option<&'a str> {
        self.index.err()
    }

    /// Its line in a file, or else its place among the boards. Both count from 1.
    pub fn line(&self) -> u64 {
        match self.origin {
            Origin::Read(record) => record.line(),
            Origin::Bare { number, .. } => number,
        }
    }

    /// The symbols that it is written in.
    #[inline]
    pub fn symbols(&self) -> &'a Symbols {
        match self.origin {
            Origin::Read(record) => record.symbols(),
            Origin::Bare { symbols, .. } => symbols,
        }
    }

    /// The digits of the answer stored with it. They may be no board at all, if the answer is unreadable.
    pub fn answer(&self) -> Option<&'a [u8]> {
        match self.origin {
            Origin::Read(record) => record.solution(),
            Origin::Bare { answer, .. } => answer,
        }
    }

    /// The stored answer, if it is readable as a board of the puzzle's rules.
    pub fn answer_board(&self) -> Option<Grid<'a>> {
        self.index.ok().and_then(|_| Grid::new(self.puzzles.rules(), self.answer()?).ok())
    }

    /// The record as it was read, unless this is a bare board.
    #[inline]
    pub fn record(&self) -> Option<Record<'a>> {
        match self.origin {
            Origin::Read(record) => Some(record),
            Origin::Bare { .. } => None,
        }
    }

    pub(super) fn fields(&self) -> &'a [Field] {
        self.record().map_or(&[], Record::fields)
    }
}
