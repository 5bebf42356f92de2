//! The steps from an answer's text to its digits.

use super::boards::last_board;
use super::coding::{BLANK, from_numbers};
use super::reason::NoAnswer;
use super::runs::Alphabet;
use super::{json, tags};
use crate::board::{Grid, Symbols};
use crate::notation::marks::plain;

/// The digits of the board that a text gives as its answer to the puzzle, with 0 for a blank. `symbols` are the puzzle's.
///
/// Thinking, such as `<think>…</think>`, is never read. If the rest has an answer tag, only that is. The answer is the
/// last board there: on one line, in rows or as a list, and in any coding that [`from_numbers`] takes.
pub fn read(text: &str, puzzle: &Grid, symbols: &Symbols) -> Result<Vec<u8>, NoAnswer> {
    let alphabet = Alphabet { side: puzzle.shape().side(), symbols };
    if let Some(digits) = bare_digits(text, puzzle, symbols) {
        return Ok(digits);
    }
    let numbers = match bare_numbers(text) {
        Some(numbers) if numbers.len() == puzzle.shape().area() || numbers.is_empty() => numbers,
        _ => numbers_in_prose(text, puzzle, alphabet)?,
    };
    from_numbers(&numbers, puzzle)
}

/// The usual answer: a digit of the board for each cell, and nothing else.
fn bare_digits(text: &str, puzzle: &Grid, symbols: &Symbols) -> Option<Vec<u8>> {
    let shape = puzzle.shape();
    if text.len() != shape.area() || shape.side() > 9 || *symbols != Symbols::FROM_ONE {
        return None;
    }
    let digits: Vec<u8> = text.bytes().map(|byte| byte.wrapping_sub(b'0')).collect();
    let largest_from_zero = digits.iter().fold(0, |largest, digit| digit.wrapping_sub(1).max(largest));
    (usize::from(largest_from_zero) + 1 == shape.side()).then_some(digits)
}

/// A text that is only a list of whole numbers, in any form that a program prints them in.
fn bare_numbers(text: &str) -> Option<Vec<i64>> {
    let words = text.split(|character: char| character.is_whitespace() || "[](),;".contains(character));
    let number = |word: &str| match word.parse::<f64>().ok()? {
        number if number.is_nan() => Some(BLANK),
        number => (number.fract() == 0.0).then_some(number as i64),
    };
    words.filter(|word| !word.is_empty()).map(number).collect()
}

fn numbers_in_prose(text: &str, puzzle: &Grid, alphabet: Alphabet) -> Result<Vec<i64>, NoAnswer> {
    let spoken = tags::without_thinking(&json::unwrap_objects(text))?;
    let spoken = plain(&spoken);
    let tagged = tags::in_answer_tags(&spoken);
    if tagged.is_empty() {
        return boxed_or_last(&spoken, puzzle, alphabet);
    }
    // A tag with nothing like a board may only be a mention of the format.
    let mut boards = tagged.iter().rev().map(|tagged| boxed_or_last(tagged, puzzle, alphabet));
    boards.find(is_like_a_board).unwrap_or(Err(NoAnswer::EmptyTag))
}

fn boxed_or_last(text: &str, puzzle: &Grid, alphabet: Alphabet) -> Result<Vec<i64>, NoAnswer> {
    let mut boxed = tags::in_boxes(text).into_iter().rev().map(|boxed| last_board(boxed, puzzle, alphabet));
    boxed.find(is_like_a_board).unwrap_or_else(|| last_board(text, puzzle, alphabet))
}

fn is_like_a_board(found: &Result<Vec<i64>, NoAnswer>) -> bool {
    *found != Err(NoAnswer::NoBoard)
}
