//! The record that a finding is about.

use xdoku_sudoku::board::{Grid, Symbols};
use xdoku_sudoku::notation::answer::NoAnswer;
use xdoku_sudoku::solve::Verdict;

use super::batch::Record;
use super::field::Field;

/// A record as a task sees it: one that is malformed or refused has a verdict in place of its puzzle.
#[derive(Clone, Copy, Debug)]
pub struct Subject<'a>(Record<'a>);

impl<'a> From<Record<'a>> for Subject<'a> {
    #[inline]
    fn from(record: Record<'a>) -> Self {
        Self(record)
    }
}

impl<'a> Subject<'a> {
    /// The record itself.
    #[inline]
    pub fn record(&self) -> Record<'a> {
        self.0
    }

    /// Its place among the records of its batch.
    #[inline]
    pub fn position(&self) -> usize {
        self.0.position()
    }

    /// The place of its puzzle among the boards of its batch. The error is [`Verdict::Malformed`] or [`Verdict::Refused`].
    #[inline]
    pub fn index(&self) -> Result<usize, Verdict> {
        self.0.index().map_err(|_| self.why_no_puzzle())
    }

    /// Its puzzle. The error is [`Verdict::Malformed`] or [`Verdict::Refused`].
    #[inline(always)]
    pub fn puzzle(&self) -> Result<Grid<'a>, Verdict> {
        self.0.puzzle().map_err(|_| self.why_no_puzzle())
    }

    /// Its puzzle even if it is refused, for writing it out again.
    #[inline(always)]
    pub fn as_read(&self) -> Option<Grid<'a>> {
        self.0.puzzle().ok().or_else(|| self.0.refused_puzzle().map(Grid::borrowed))
    }

    #[cold]
    fn why_no_puzzle(&self) -> Verdict {
        if self.0.refused_puzzle().is_some() { Verdict::Refused } else { Verdict::Malformed }
    }

    /// Why it is malformed or refused, if it is.
    pub fn fault(&self) -> Option<&'a str> {
        self.0.fault()
    }

    /// Its line in a file, or else its place among the boards. Both count from 1.
    pub fn line(&self) -> u64 {
        self.0.line()
    }

    /// The symbols that it is written in.
    #[inline]
    pub fn symbols(&self) -> &'a Symbols {
        self.0.symbols()
    }

    /// See [`Record::fields`].
    #[inline]
    pub fn fields(&self) -> impl ExactSizeIterator<Item = Field<'a>> + Clone + use<'a> {
        self.0.fields()
    }

    /// The digits of the answer that is stored with it, or why there are none.
    #[inline]
    pub fn answer(&self) -> Result<&'a [u8], NoAnswer> {
        self.0.answer()
    }

    /// Whether it has an answer, readable or not. A field that is empty holds none.
    #[inline]
    pub fn has_answer(&self) -> bool {
        self.answer() != Err(NoAnswer::Empty)
    }

    /// The digits of that answer, if it has one; no digits if it is unreadable.
    #[inline]
    pub fn stored_answer(&self) -> Option<&'a [u8]> {
        self.has_answer().then(|| self.answer().unwrap_or_default())
    }

    /// The stored answer, if it is readable as a board of the puzzle's rules.
    pub fn answer_board(&self) -> Option<Grid<'a>> {
        Grid::new(self.0.batch().puzzles().rules(), self.answer().ok()?).ok()
    }
}
