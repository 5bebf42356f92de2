//! Filling the records of a chunk.

use std::ops::Range;

use xdoku_sudoku::board::Symbols;
use xdoku_sudoku::notation::answer::{self, NoAnswer};

use super::Predictions;
use super::decode::board::Draft;
use super::decode::spelling::Spelling;
use super::decoder::Decoder;
use super::error::Fault;
pub use crate::record::Records;
use xdoku_sudoku::board::Rules;

impl Records {
    /// Gives the records the answers from place `first` on.
    pub(super) fn set_answers(&mut self, answers: &Predictions, first: usize) {
        let mut places = first..;
        for batch in self.batches_mut() {
            for (position, place) in (0..batch.len()).zip(&mut places) {
                let Ok(puzzle) = batch.record(position).puzzle() else { continue };
                let answer = answers.answer(place, &puzzle, batch.symbols());
                batch.set_answer(position, answer.as_deref().map_err(|&reason| reason));
            }
        }
    }

    /// Appends a record that is nothing but a 9×9 puzzle.
    #[inline]
    pub(super) fn push_quick(&mut self, digits: &[u8; 81], line: u64, span: Range<usize>, decoder: &Decoder) {
        self.spans.extend(decoder.options.keep_verbatim.then_some(span));
        self.batch_for(&decoder.rules, &Symbols::FROM_ONE).push_puzzle(line, digits, &[]);
    }

    /// Appends a record for each line from `start` on, for as long as each is nothing but a board. The last of them is
    /// left if `holds_last`. Returns how many were taken, and where the rest begins.
    pub(super) fn push_bare_lines(
        &mut self,
        text: &[u8],
        (start, first_line): (usize, u64),
        holds_last: bool,
        spelling: &Spelling,
        decoder: &Decoder,
    ) -> (u64, usize) {
        let Some(ending) = spelling.ending_in(&text[start..]) else { return (0, start) };
        let length = spelling.area() + ending.len();
        let count = self.batch_for(&decoder.rules, &spelling.symbols).push_puzzles(first_line, |puzzles| {
            let first = puzzles.len();
            while spelling.push_lines(&text[start + (puzzles.len() - first) * length..], ending, puzzles) > 0
            {
            }
            puzzles.truncate(puzzles.len().saturating_sub(holds_last.into()).max(first));
        });
        if decoder.options.keep_verbatim {
            self.spans.extend((0..count).map(|i| start + i * length..start + (i + 1) * length));
        }
        (count as u64, start + count * length)
    }

    pub(super) fn push(&mut self, draft: Draft, rules: Result<Rules, Fault>, decoder: &Decoder) {
        let Draft { line, span, puzzle, answer, map, fields, puzzle_field, answer_field } = draft;
        self.spans.extend(decoder.options.keep_verbatim.then_some(span));
        let batch = match rules.and_then(|rules| Ok((rules, puzzle?))) {
            Ok((rules, board)) => {
                let batch = self.batch_for(&rules, &board.symbols);
                batch.push_puzzle(line, &board.cells, &board.bans);
                if map.is_some() {
                    batch.set_brought_map();
                }
                if !rules.is_classic() && board.variant.is_some() {
                    batch.set_brought_rules();
                }
                if let Some(doubt) = board.variant.and_then(|variant| variant.warning) {
                    batch.set_doubt(doubt);
                }
                let puzzle = batch.puzzles().get(batch.puzzles().len() - 1);
                let answer = match (&answer_field, answer.filter(|_| decoder.options.keep_fields)) {
                    (_, None) => None,
                    (Some(field), Some(_)) => Some(answer::read(field.text(), &puzzle, &board.symbols)),
                    (None, Some(digits)) if digits.len() == board.cells.len() => Some(Ok(digits)),
                    (None, Some(_)) => Some(Err(NoAnswer::NoBoard)),
                };
                if let Some(answer) = answer {
                    batch.set_answer(batch.len() - 1, answer.as_deref().map_err(|&reason| reason));
                }
                batch
            }
            Err(fault) => {
                let batch = self.batch_for(&decoder.rules, &Symbols::FROM_ONE);
                batch.push_malformed(line, fault, puzzle_field.as_ref().map_or("", |field| field.text()));
                batch
            }
        };
        if !decoder.options.keep_fields {
            return;
        }
        for field in fields {
            let column = batch.column_named(field.name());
            batch.add_field(column, field.text(), field.is_json());
        }
        if let Some(field) = answer_field {
            let column = batch.column_named(field.name());
            batch.set_answer_field(column, field.text(), field.is_json());
        }
        if let Some(field) = puzzle_field {
            let column = batch.column_named(field.name());
            batch.set_puzzle_field(column, field.text(), field.is_json());
        }
    }
}
