//! The short way for a line that has 81 digits and dots, with at most an id, an answer and figures beside them.
//!
//! It takes only lines that could be read in no other way, and gives what the long way gives.

use xdoku_sudoku::notation::cells::could_be_map;
use xdoku_sudoku::notation::marks::{classic_digits, digit_range};

use super::draft::{COMMENT, ID, SOLUTION};
use crate::read::bytes::lines::{take_line, text_of};
use crate::read::decoder::{Decoder, Position};
use crate::record::Records;

/// A longer id is left to the long way.
const MAX_ID: usize = 48;

pub struct QuickLine<'a> {
    digits: [u8; 81],
    id: &'a [u8],
    answer: &'a [u8],
    comment: &'a [u8],
    /// With its line end.
    pub length: usize,
}

impl<'a> QuickLine<'a> {
    /// The first line of a text, if it is such a line.
    #[inline]
    pub fn of(text: &'a [u8]) -> Option<Self> {
        let mut rest = text;
        let line = take_line(&mut rest);
        let after_separators =
            line.iter().take(MAX_ID).enumerate().filter(|(_, byte)| is_separator(byte)).map(|(at, _)| at + 1);
        let mut starts = [0].into_iter().chain(after_separators);
        let (start, (digits, after)) = starts.find_map(|start| Some((start, board_at(&line[start..])?)))?;
        let answer = after
            .get(1..)
            .and_then(board_at)
            .filter(|(answer, _)| digit_range(answer).0 > 0 && !could_be_map(answer, 9, &0));
        let (answer, after) = answer.map_or((&[][..], after), |(_, rest)| (&after[1..82], rest));
        let is_puzzle = digit_range(&digits).0 == 0 && !could_be_map(&digits, 9, &0);
        let line = Self {
            digits,
            id: figures(&line[..start])?,
            answer,
            comment: figures(after)?,
            length: text.len() - rest.len(),
        };
        is_puzzle.then_some(line)
    }

    #[inline]
    pub fn push(&self, at: Position, decoder: &Decoder, records: &mut Records) {
        let batch = decoder.push_digits(at, &self.digits, records);
        if !decoder.options().keep_fields {
            return;
        }
        for (column, text) in
            [(ID, self.id), (COMMENT, self.comment)].into_iter().filter(|(_, text)| !text.is_empty())
        {
            batch.add_field(column, &text_of(text), false);
        }
        if !self.answer.is_empty() {
            decoder.set_answer(self.answer, batch);
            batch.set_answer_field(SOLUTION, &text_of(self.answer), false);
        }
    }
}

fn is_separator(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';')
}

/// The board that is the first word of a text, and the text after it.
#[inline]
fn board_at(text: &[u8]) -> Option<([u8; 81], &[u8])> {
    let (cells, after) =
        text.split_first_chunk().filter(|(_, after)| after.first().is_none_or(is_separator))?;
    Some((classic_digits(cells)?, after))
}

/// A short text without its separators, if it has only numbers, hexadecimal ids and ratings such as `ED=7.1/1.2/1.2`.
#[inline]
fn figures(text: &[u8]) -> Option<&[u8]> {
    let start = text.iter().position(|byte| !is_separator(byte)).unwrap_or(text.len());
    let end = text.iter().rposition(|byte| !is_separator(byte)).map_or(start, |last| last + 1);
    let text = &text[start..end];
    let is_figure = |byte: &u8| {
        byte.is_ascii_hexdigit() || is_separator(byte) || matches!(byte, b'.' | b'-' | b'=' | b'/')
    };
    (text.len() < MAX_ID && text.first().is_none_or(u8::is_ascii_hexdigit) && text.iter().all(is_figure))
        .then_some(text)
}
