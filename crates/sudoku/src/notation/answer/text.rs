//! The steps from an answer's text to its digits.

use std::ops::Range;

use super::boards::last_board;
use super::coding::{BLANK, from_numbers, without_padding};
use super::reason::NoAnswer;
use super::runs::Alphabet;
use super::{cues, json, tags, thinking};
use crate::board::{Grid, Symbols};
use crate::notation::marks::plain;

/// The digits of the board that a text gives as its answer to the puzzle, with 0 for a blank. `symbols` are the puzzle's.
///
/// Thinking, such as `<think>…</think>`, is never read. Nor is a draft before an answer tag, a box or `Final answer:`.
/// The answer is the last board that is left: on one line, in rows or as a list, and in any coding that
/// [`from_numbers`] takes.
pub fn read(text: &str, puzzle: &Grid, symbols: &Symbols) -> Result<Vec<u8>, NoAnswer> {
    let alphabet = Alphabet { side: puzzle.shape().side(), symbols };
    if let Some(digits) = bare_digits(text, puzzle, symbols) {
        return Ok(digits);
    }
    let numbers = match bare_numbers(text) {
        Some(numbers)
            if without_padding(&numbers, puzzle).len() == puzzle.shape().area() || numbers.is_empty() =>
        {
            numbers
        }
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
    let spoken = thinking::without_thinking(&json::unwrap_objects(text))?;
    let spoken = plain(&spoken);
    match tags::last_answer(&spoken) {
        Some(tagged) => {
            or_else(boxed_or_final(&with_amendments(&spoken, tagged), puzzle, alphabet), NoAnswer::EmptyTag)
        }
        None => boxed_or_final(&spoken, puzzle, alphabet),
    }
}

/// What a tag or a box holds, and the text after it too if the model thinks again there.
fn with_amendments(text: &str, marked: Range<usize>) -> String {
    let after = &text[marked.end..];
    // The name in a tag, as in `</answer>`, is not a word of the model's.
    let mut prose = after.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, prose)| prose));
    let is_amended =
        prose.any(cues::has_doubts) || cues::final_answer(after).is_some() || tags::last_box(after).is_some();
    format!("{}\n{}", &text[marked], if is_amended { after } else { "" })
}

fn boxed_or_final(text: &str, puzzle: &Grid, alphabet: Alphabet) -> Result<Vec<i64>, NoAnswer> {
    let read = |text: &str| match cues::final_answer(text) {
        Some(answer) => or_else(last_board(answer, puzzle, alphabet), NoAnswer::Withdrawn),
        None => last_board(text, puzzle, alphabet),
    };
    let Some(boxed) = tags::last_box(text) else { return read(text) };
    if last_board(&text[boxed.clone()], puzzle, alphabet) != Err(NoAnswer::NoBoard) {
        return read(&with_amendments(text, boxed));
    }
    // A box with no board may mark a cell or a row of the answer. If the board was whole before it, that was a draft.
    let found = read(text);
    if found != read(&text[..boxed.start]) {
        return found;
    }
    or_else(read(&text[boxed.end..]), NoAnswer::Withdrawn)
}

/// Gives a more exact reason where nothing was like a board.
fn or_else(found: Result<Vec<i64>, NoAnswer>, reason: NoAnswer) -> Result<Vec<i64>, NoAnswer> {
    found.map_err(|own| if own == NoAnswer::NoBoard { reason } else { own })
}
