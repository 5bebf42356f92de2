//! What a value holds, before it is known what size its boards have.

use super::field::{Held, marks_in, puzzle_in};
use super::line::is_damaged;
use super::nested;
use super::remains::could_hold_board;
use super::variant::{has_variant_member, holds_variant};
use crate::read::decode::board::{Board, Notation, is_map};
use crate::read::split::value::{Item, Value};
use xdoku_sudoku::notation::marks::Mark;

#[derive(Debug)]
pub enum Content {
    Missing,
    Board(Held),
    /// A jigsaw's map.
    Map,
    /// A yes or a no for each cell.
    Mask,
    Other,
}

impl Content {
    pub fn of(value: &Value, notation: Notation) -> Self {
        if value.is_missing() {
            return Self::Missing;
        } else if holds_variant(value) {
            // Unpacking it would take about as long as solving it, and a plan needs to know only that it is a puzzle.
            return Self::Board(Board::stand_in(notation.side).into());
        } else if value.as_text().is_some_and(|text| text.len() < 16) {
            return Self::Other;
        } else if is_mask(value, notation.side) {
            return Self::Mask;
        }
        match puzzle_in(value, notation) {
            _ if is_map(&marks_in(value)) => Self::Map,
            Ok(held) => Self::Board(held),
            Err(_) => Self::Other,
        }
    }

    pub fn is_full(&self) -> bool {
        matches!(self, Self::Board(held) if held.board.is_full())
    }

    /// Whether it is a board, and not a number that happens to read as a small one.
    pub fn is_convincing(&self) -> bool {
        matches!(self, Self::Board(held) if held.board.side() >= 9 || held.board.credit() == 3)
    }
}

fn is_mask(value: &Value, side: usize) -> bool {
    let marks = marks_in(value);
    let ones = marks.iter().filter(|&&mark| mark == Mark::Number(1)).count();
    let is_bits = ones > side && marks.iter().all(|mark| matches!(mark, Mark::Number(0 | 1)));
    let is_truths = || {
        let text = value.to_json().to_lowercase();
        text.matches("true").count() + text.matches("false").count() == marks.len()
    };
    marks.len() >= 16 && (is_bits || (marks[0] == Mark::Word && is_truths()))
}

/// Whether a value is meant as one board, readable or not.
pub fn is_board_like(value: &Value) -> bool {
    match value {
        _ if holds_variant(value) => true,
        Value::Text(text) | Value::Word(text) => {
            text.len() >= 16 && (is_damaged(text, 9) || puzzle_in(value, Notation::OPEN).is_ok())
        }
        Value::List(items) => nested::as_board(items).is_some_and(|listed| {
            listed.as_ref().map_or(items.len() > 2, |nested::Listed { marks, .. }| {
                // A list of ids goes far higher than any board of its length, and one of words holds no cells.
                let is_far = |mark: &&Mark| match mark {
                    Mark::Number(number) => *number as usize > marks.len().isqrt() + 1,
                    _ => **mark == Mark::Word,
                };
                marks.len() >= 16 && 2 * marks.iter().filter(is_far).count() < marks.len()
            })
        }),
        _ => false,
    }
}

/// Whether there is a board, or the remains of one, anywhere in a value.
pub fn holds_boards(value: &Value) -> bool {
    // The record may go on to say what its symbols are.
    let is_named =
        |item: &Item| item.key == "puzzle" && matches!(&item.value, Value::Text(text) if text.len() >= 16);
    has_variant_member(value)
        || is_board_like(value)
        || value.head().iter().any(|item| is_named(item) || holds_boards(&item.value))
}

/// Whether a value has enough in it to hold a puzzle of this side in some notation, known or not.
pub fn could_hold_puzzle(value: &Value, side: usize) -> bool {
    fn size(item: &Item) -> usize {
        1 + item.value.head().iter().map(size).sum::<usize>()
    }
    match value.as_text() {
        _ if holds_variant(value) => true,
        Some(text) => could_hold_board(&text.replace("\\n", "\n"), side) || is_damaged(&text, side),
        None => {
            value.head().iter().map(size).sum::<usize>() >= (side * side / 5).max(6) || holds_boards(value)
        }
    }
}
