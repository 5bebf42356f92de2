//! One board from a string.

use std::str::FromStr;

use super::Form;
use super::cells::{Notation, Sizing, side_for};
use super::marks::{Mark, classic_digits, plain};
use crate::board::{BoardError, Grid, Rules, Shape};

impl FromStr for Grid<'static> {
    type Err = BoardError;

    /// Reads a board's cells, on one line or in rows, or a puzzle in one of the formats of variants.
    fn from_str(text: &str) -> Result<Self, BoardError> {
        if let Some(digits) = text.as_bytes().try_into().ok().and_then(classic_digits) {
            return Ok(Grid::trusted(&Rules::classic(), &digits).into_owned());
        }
        if let Some(form) = Form::holding_puzzle(text) {
            return form.read(text).map(|puzzle| puzzle.grid).map_err(BoardError::Text);
        }
        let marks = marks_of(&plain(text));
        let side = side_for(marks.len()).ok_or(BoardError::CellCount(marks.len(), Shape::CLASSIC.area()))?;
        let notation = Notation { side, sizing: Sizing::Fixed, symbols: None, from_zero: None };
        let board = notation.board(&marks).map_err(|fault| BoardError::Text(fault.cause))?;
        let mut grid = Grid::new(&Rules::new(Shape::with_side(side)?), &board.cells)?.into_owned();
        board.bans.iter().for_each(|ban| grid.eliminate(ban.cell.into(), ban.digit));
        Ok(grid)
    }
}

/// A cell for each word, if the words are numbers and make up a board. Otherwise a cell for each character.
fn marks_of(text: &str) -> Vec<Mark> {
    let is_rule = |line: &str| line.contains('+') && line.chars().all(|c| "+-=| ".contains(c));
    let is_separator = |c: char| c.is_whitespace() || "|,;/[]".contains(c);
    let lines = text.lines().filter(|line| !is_rule(line));
    let words: Vec<&str> =
        lines.flat_map(|line| line.split(is_separator)).filter(|word| !word.is_empty()).collect();
    if side_for(words.len()).is_some() && words.iter().all(|word| word.len() <= 2) {
        words.into_iter().map(Mark::of_word).collect()
    } else {
        words.into_iter().flat_map(str::chars).map(Mark::of_char).collect()
    }
}
