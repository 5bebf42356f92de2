//! What a field holds, before it is known what size its input's boards have.

use xdoku_sudoku::board::Grid;
use xdoku_sudoku::notation::Form;
use xdoku_sudoku::notation::cells::{Held, Notation, Sizing, is_map};
use xdoku_sudoku::notation::marks::Mark;
use xdoku_sudoku::notation::text::damage::{could_hold_board, is_damaged};
use xdoku_sudoku::notation::text::field::{marks_in, puzzle_in};
use xdoku_sudoku::notation::text::list::board_in_list;

/// No board is shorter than this, nor is a puzzle that a spreadsheet took for a number.
const MIN_BOARD: usize = 16;
const MIN_REMAINS: usize = 5;

#[derive(Debug)]
pub enum Content {
    Missing,
    Board(Box<Held>),
    /// A puzzle with rules of its own. Unpacking it would take as long as solving it, so this is its text.
    Variant(String),
    /// A jigsaw's map.
    /// In a regular one, the regions are rectangles.
    Map {
        is_regular: bool,
    },
    /// A yes or a no for each cell.
    Mask,
    /// Enough to be a puzzle, but none that can be read.
    Unreadable,
    Other,
}

impl Content {
    pub fn of(text: &str, notation: Notation) -> Self {
        if text.trim().is_empty() {
            return Self::Missing;
        } else if Form::holding_puzzle(text).is_some() {
            return Self::Variant(text.into());
        } else if text.len() < MIN_BOARD {
            return if text.len() >= MIN_REMAINS && is_damaged(text, 9) {
                Self::Unreadable
            } else {
                Self::Other
            };
        }
        let sizing = if notation.sizing == Sizing::Fixed { Sizing::Fixed } else { Sizing::Any };
        let held = puzzle_in(text, Notation { sizing, from_zero: Some(true), ..notation });
        let is_sound = held.as_ref().is_ok_and(|held| !held.board.has_repeats());
        let marks = if is_sound { Vec::new() } else { marks_in(text) };
        match held {
            _ if is_mask(text, &marks) => Self::Mask,
            _ if is_map(&marks) => Self::Map { is_regular: are_rectangles(&marks) },
            Ok(held) => Self::Board(held.into()),
            Err(_) if could_hold_board(&text.replace("\\n", "\n"), notation.side) || is_damaged(text, 9) => {
                Self::Unreadable
            }
            Err(_) => Self::Other,
        }
    }

    /// Whether two fields of a record could be the same puzzle.
    pub fn agrees_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Board(one), Self::Board(other)) => one.board.cells == other.board.cells,
            (Self::Variant(one), Self::Variant(other)) if one == other => true,
            (Self::Variant(one), Self::Variant(other)) => {
                one.parse::<Grid>().is_ok_and(|one| other.parse() == Ok(one))
            }
            (Self::Board(held), Self::Variant(text)) | (Self::Variant(text), Self::Board(held)) => {
                text.parse::<Grid>().is_ok_and(|grid| grid.cells() == held.board.cells)
            }
            _ => true,
        }
    }

    pub fn has_more_than_cells(&self) -> bool {
        let has_more = |held: &Held| held.is_in_prose || held.map.is_some() || held.stated.is_some();
        matches!(self, Self::Variant(_)) || self.held().is_some_and(has_more)
    }

    pub fn held(&self) -> Option<&Held> {
        if let Self::Board(held) = self { Some(held) } else { None }
    }
}

fn is_mask(text: &str, marks: &[Mark]) -> bool {
    let ones = marks.iter().filter(|&&mark| mark == Mark::Number(1)).count();
    let is_bits = ones > marks.len().isqrt() && marks.iter().all(|mark| matches!(mark, Mark::Number(0 | 1)));
    let truths = ["true", "false", "True", "False"].iter().map(|word| text.matches(word).count());
    (marks.len() >= MIN_BOARD && is_bits) || (text.starts_with('[') && truths.sum::<usize>() >= MIN_BOARD)
}

/// Whether a text is meant as one board, readable or not.
pub fn is_board_like(text: &str) -> bool {
    if Form::holding_puzzle(text).is_some() {
        return true;
    }
    match board_in_list(text) {
        Some(Ok(listed)) => {
            // A list of ids goes far higher than any board of its length.
            let side = listed.marks.len().isqrt();
            let far =
                listed.marks.iter().filter(|mark| matches!(mark, Mark::Number(n) if *n as usize > side + 1));
            listed.marks.len() >= MIN_BOARD && 2 * far.count() < listed.marks.len()
        }
        Some(Err(_)) => text.len() >= 2 * MIN_BOARD,
        None if text.len() < MIN_REMAINS => false,
        None => {
            is_damaged(text, 9)
                || puzzle_in(text, Notation { from_zero: Some(true), ..Notation::OPEN }).is_ok()
        }
    }
}

/// Whether a map parts its board into equal rectangles, as the rows, the columns and the usual boxes do.
fn are_rectangles(map: &[Mark]) -> bool {
    let side = map.len().isqrt();
    let width = map[..side].iter().take_while(|&&label| label == map[0]).count();
    let height = side / width;
    let corner = |cell: usize| cell / side / height * height * side + cell % side / width * width;
    width * height == side && (0..map.len()).all(|cell| map[cell] == map[corner(cell)])
}
