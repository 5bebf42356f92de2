//! A field that holds a model's answer.

use xdoku_sudoku::board::{Grid, Symbols};
use xdoku_sudoku::notation::answer::{self, NoAnswer};

use super::bytes::lines::text_of;
use super::literal;

/// The digits of the answer. Messages as Python prints them become JSON first, so that their speakers are told apart.
pub fn read_answer(text: &[u8], puzzle: &Grid, symbols: &Symbols) -> Result<Vec<u8>, NoAnswer> {
    let opens_as_python = text.starts_with(b"[{'") || text.starts_with(b"{'");
    if !opens_as_python || literal::value_end(text, 0).ok() != Some(text.len()) {
        return answer::read(&text_of(text), puzzle, symbols);
    }
    let mut json = Vec::new();
    literal::write_json(text, &mut json);
    answer::read(&text_of(&json), puzzle, symbols)
}
