//! A record on its way from a layout to the decoder.

use std::ops::Range;

pub use xdoku_sudoku::notation::cells::{Board, Notation, PENCIL_MARKS, Sizing, is_map, side_for};
use xdoku_sudoku::notation::marks::Mark;

use crate::read::error::Fault;
use crate::read::field::Field;

/// The parts of a record, as a layout finds them.
#[derive(Debug)]
pub struct Draft {
    pub line: u64,
    /// Its bytes in the text that it came from.
    pub span: Range<usize>,
    pub puzzle: Result<Board, Fault>,
    /// The digits of its stored answer; none if that is unreadable.
    pub answer: Option<Vec<u8>>,
    pub map: Option<Vec<Mark>>,
    pub fields: Vec<Field>,
    pub puzzle_field: Option<Field>,
    pub answer_field: Option<Field>,
}

impl Draft {
    pub fn new(line: u64, puzzle: Result<Board, Fault>) -> Self {
        let fields = Vec::new();
        Self {
            line,
            span: 0..0,
            puzzle,
            answer: None,
            map: None,
            fields,
            puzzle_field: None,
            answer_field: None,
        }
    }

    /// Takes these cells as the stored answer, which is written in its puzzle's symbols.
    pub fn set_answer(&mut self, marks: &[Mark], as_written: Field) {
        let read = |puzzle| Notation::of(puzzle).board(marks).map(|board| board.cells).unwrap_or_default();
        (self.answer, self.answer_field) = (self.puzzle.as_ref().ok().map(read), Some(as_written));
    }
}
