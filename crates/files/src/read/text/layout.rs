//! The records of a plain text.

use std::sync::Arc;

use xdoku_sudoku::notation::cells::{Notation, Sizing, could_be_map};
use xdoku_sudoku::notation::text::bare::Spelling;

use super::draft::{Draft, field_names};
use super::line::{Kind, heading_after, kind_of};
use super::quick::QuickLine;
use super::scanner::Scanner;
use super::style::Style;
use crate::read::bytes::lines::{lines_of, split_last_line, text_of};
use crate::read::decoder::{Decoder, Position, Shown};
use crate::read::error::ReadError;
use crate::read::lines::{Ending, Lines, Place};
use crate::read::names::Label;
use crate::read::options::{InputFormat, ReadOptions};
use crate::read::phrases::may_name_variant;
use crate::read::plan::Plan;
use crate::record::Records;

/// So many records show the symbols, and how answers follow puzzles.
const FIRST_RECORDS: usize = 32;

pub struct Text {
    style: Style,
    decoder: Arc<Decoder>,
    /// How a line that is nothing but a board is spelled, if such a line needs nothing else.
    spelling: Option<Spelling>,
    /// The first record is a puzzle on a line, and no later one could change how the text is read.
    pub is_settled: bool,
    /// Some of the first records are boards.
    pub has_boards: bool,
}

impl Text {
    /// The layout of an input that starts with these whole lines. `None` if no line has anything like a board.
    pub fn of(text: &[u8], is_complete: bool, options: &ReadOptions) -> Result<Option<Self>, ReadError> {
        let Some((mut style, Shown { side, shape, .. })) = Style::of(text, options)? else { return Ok(None) };
        let notation = Notation { side, shape, from_zero: Some(true), ..options.notation() };
        let first =
            first_records(text, is_complete, &Style { opens_with_answer: true, ..style.clone() }, notation);
        let boards = || first.iter().filter_map(|draft| Some(&draft.puzzle.as_ref().ok()?.board));
        if let Some(draft) = first.first() {
            style.opens_with_answer =
                matches!(draft.label, Label::Answer | Label::Answers | Label::PerhapsAnswer)
                    && draft.is_full();
        }
        // The first line may have lost its puzzle, and be just an answer.
        if let Some(draft) = first.iter().take(2).find(|draft| !draft.is_full() || draft.answer.is_some()) {
            style.is_paired = !style.is_grid
                && draft.answer.is_some()
                && count_of_lines(text, draft) == 1
                && draft.source.is_none();
        }
        if let [puzzle, full] = boards().take(2).collect::<Vec<_>>()[..] {
            style.answers_follow =
                style.is_grid && !puzzle.is_full() && puzzle.largest_digit() > 0 && full.completes(puzzle);
        }
        let shown = Shown::by(boards().filter(|board| board.side() == side), options);
        let shown = Shown { side, shape: shape.or(shown.shape), ..shown };
        let is_large = |draft: &Draft| {
            draft.puzzle.as_ref().is_ok_and(|held| {
                let is_whole = held.board.side() >= 9 || options.side().is_some() || held.stated.is_some();
                held.board.variant.is_some() || (is_whole && (side <= 9 || shown.symbols.is_some()))
            })
        };
        let may_lack_puzzle = |draft: &Draft| {
            draft.is_full() && text[draft.at.span.clone()].iter().any(|byte| b",;\t".contains(byte))
        };
        let is_settled =
            !style.is_grid && matches!(&first[..], [only] if is_large(only) && !may_lack_puzzle(only));
        let has_boards = boards().next().is_some();
        let decoder = Decoder::new(options, shown, field_names())?;
        let rules = &decoder.rulebook.usual;
        let has_blocks = rules.shape().block_rows() > 1 || rules.is_jigsaw();
        // Pencil marks for 4×4 are as long as an 8×8 board, and overlapping grids fill a square of 12 or 21.
        let is_unmistakable = !matches!(side, 8 | 12 | 21) || decoder.notation().sizing != Sizing::Any;
        let has_bare_lines = rules.shape().is_ordinary()
            && has_blocks
            && is_unmistakable
            && !style.is_grid
            && !style.is_paired;
        let spelling = has_bare_lines.then(|| Spelling::of(decoder.notation()));
        Ok(Some(Self { style, decoder: decoder.into(), spelling, is_settled, has_boards }))
    }

    pub fn plan(&self) -> Plan {
        let mut plan = Plan::of_text(
            if self.style.is_grid { InputFormat::Grid } else { InputFormat::Line },
            &self.decoder,
        );
        plan.announced = self.style.announced;
        plan
    }

    /// Takes lines by the two short ways, but for the last of them: an answer or a map may follow that one.
    fn take_plain_lines(&self, text: &[u8], scanner: &mut Scanner, records: &mut Records) {
        let release = |scanner: &mut Scanner, records: &mut Records| {
            scanner.release();
            scanner.done.drain(..).for_each(|draft| draft.push(text, &self.decoder, records));
            scanner.next.after_gap = false;
        };
        if let Some(spelling) =
            self.spelling.as_ref().filter(|spelling| spelling.starts_two_lines(&text[scanner.next.offset..]))
        {
            release(scanner, records);
            let at = &mut scanner.next;
            let batch = records.batch_for(&self.decoder.rulebook.usual, &spelling.symbols);
            let mut length = 0;
            let count = batch.push_puzzles(at.line, |puzzles| {
                length = spelling.push_all_but_last(&text[at.offset..], puzzles)
            });
            if self.decoder.options().keep_verbatim {
                records.spans.extend(
                    (0..count).map(|line| at.offset + line * length..at.offset + (line + 1) * length),
                );
            }
            at.offset += count * length;
            at.line += count as u64;
        }
        let mut line = self
            .decoder
            .takes_classic_digits()
            .then(|| QuickLine::of(&text[scanner.next.offset..]))
            .flatten();
        let mut is_first = true;
        while let Some(this) = line {
            let span = scanner.next.offset..scanner.next.offset + this.length;
            line = QuickLine::of(&text[span.end..]);
            // Bare lines are quicker the other way.
            if line.is_none() || (!is_first && this.length <= 83 && self.spelling.is_some()) {
                return;
            } else if std::mem::take(&mut is_first) {
                release(scanner, records);
            }
            scanner.next.offset = span.end;
            this.push(Position { line: scanner.next.line, span }, &self.decoder, records);
            scanner.next.line += 1;
        }
    }

    /// Whether a line is a record that belongs to no line before it.
    fn stands_alone(&self, line: &[u8]) -> bool {
        let Kind::Board(line) = kind_of(&text_of(line), self.decoder.notation(), false, false) else {
            return false;
        };
        let is_no_map = |cells: &[u8]| !could_be_map(cells, cells.len().isqrt(), &0);
        line.puzzle.is_ok_and(|held| is_no_map(&held.board.cells))
            && matches!(Label::of(&line.before), Label::None | Label::Puzzle)
    }
}

impl Lines for Text {
    fn cut(&self, text: &[u8], from: &Place, ending: Ending) -> Option<Place> {
        let (before, last) = split_last_line(text);
        let lines = match ending {
            _ if self.style.is_grid => return None,
            Ending::Nothing => text,
            Ending::More if self.stands_alone(last) && self.stands_alone(split_last_line(before).1) => before,
            _ => return None,
        };
        Some(self.end_of_stretch(lines, from))
    }

    fn end_of_stretch(&self, lines: &[u8], from: &Place) -> Place {
        let mut next = from.after(lines);
        if next.heading.is_some() || may_name_variant(lines) {
            next.heading = lines_of(lines).fold(next.heading, |heading, line| heading_after(line, heading));
        }
        next
    }

    fn parse(&self, text: &[u8], from: &Place, ending: Ending, records: &mut Records) -> Place {
        let options = self.decoder.options();
        let may_drop_answers = !options.keep_fields && !options.keep_verbatim;
        let mut scanner = Scanner::new(text, from, &self.style, self.decoder.notation(), may_drop_answers);
        while scanner.has_lines() {
            if !self.style.is_grid && scanner.is_between_records() && scanner.next.heading.is_none() {
                self.take_plain_lines(text, &mut scanner, records);
            }
            scanner.read_line();
            scanner.done.drain(..).for_each(|draft| draft.push(text, &self.decoder, records));
        }
        let next = scanner.finish(ending);
        scanner.done.drain(..).for_each(|draft| draft.push(text, &self.decoder, records));
        next
    }

    fn count(&self, _: &[u8], _: &Place) -> Option<usize> {
        None
    }
}

fn first_records(text: &[u8], is_complete: bool, style: &Style, notation: Notation) -> Vec<Draft> {
    let mut scanner = Scanner::new(text, &Place::START, style, notation, false);
    while scanner.has_lines() && scanner.done.len() < FIRST_RECORDS {
        scanner.read_line();
    }
    scanner.finish(if is_complete && !scanner.has_lines() { Ending::Nothing } else { Ending::Cut });
    scanner.done
}

fn count_of_lines(text: &[u8], draft: &Draft) -> usize {
    lines_of(&text[draft.at.span.clone()]).count()
}
