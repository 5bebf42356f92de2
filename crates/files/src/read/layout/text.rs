//! Plain text: a puzzle on each line, or a row of one.

use std::ops::Range;

use crate::read::decode::board::{Draft, Notation};
use crate::read::decode::line::{boards_on, is_damaged, label_on};
use crate::read::decode::names::{Label, names_puzzle};
use crate::read::decode::rows::{is_comment, without_plus_signs};
use crate::read::decode::spelling::Spelling;
use crate::read::decode::text::{Ending, Place, Scanner, Sink, Style};
use crate::read::decoder::Decoder;
use crate::read::records::Records;
use crate::read::split::lines::{after_line_end, split_last_line, take_line, text_of};
use xdoku_sudoku::board::Grids;
use xdoku_sudoku::notation::find_on;
use xdoku_sudoku::notation::marks::{classic_digits, plain};

#[derive(Clone, Debug, Default)]
pub struct Text {
    pub style: Style,
    /// Where on a line the puzzle usually starts, if no label before it needs to be read.
    offset: Option<usize>,
    /// The line that gives the number of puzzles, and that number.
    pub announced: Option<(u64, u64)>,
}

struct Output<'a>(&'a Decoder, &'a mut Records);

impl Sink for Output<'_> {
    fn take(&mut self, draft: Draft, is_line: bool) {
        self.0.push(draft, !is_line, self.1);
    }
}

impl Text {
    pub fn of_grids(lines: &[String], side: usize) -> Self {
        Self { style: Style::of_grids(lines, side), ..Self::default() }
    }

    /// That of lines whose puzzles bring their own rules.
    pub fn of_variants() -> Self {
        Self { style: Style { has_puzzles: true, ..Style::default() }, ..Self::default() }
    }

    /// `None` if no line holds anything like a puzzle.
    pub fn of_lines(lines: &[String], notation: Notation) -> Option<Self> {
        let content = || (1..).zip(lines).filter(|(_, line)| !line.trim().is_empty() && !is_comment(line));
        let boards = |line| boards_on(&without_plus_signs(line), notation);
        let (first, line) = content().find(|(_, line)| {
            !boards(line).is_empty() || is_damaged(line, notation.side) || find_on(line).is_some()
        })?;
        let preamble = || content().take_while(|&(number, _)| number < first);
        let counts: Vec<usize> =
            content().map(|(_, line)| boards(line).len()).filter(|&count| count > 0).collect();
        let header = preamble().find(|(_, line)| is_column_name(line)).map(|(number, _)| number);
        let announced = preamble().next().and_then(|(number, line)| Some((number, count_in(line)?)));
        let style = Style {
            is_paired: 2 * counts.iter().filter(|&&count| count > 1).count() > counts.len(),
            is_titled: header.is_none() && preamble().any(|(_, line)| line.contains(char::is_alphabetic)),
            header: header.or(announced.map(|(line, _)| line)).unwrap_or(0),
            ..Style::default()
        };
        let on_first = boards(line);
        let offset = on_first
            .first()
            .filter(|_| label_on(line, &on_first) == Label::None)
            .map(|(place, _)| place.start);
        Some(Self { style, offset, announced })
    }

    /// Parses whole lines. Returns the place from which they must be given again, with those that follow.
    pub fn parse(
        &self,
        text: &[u8],
        from: Place,
        ending: Ending,
        decoder: &Decoder,
        records: &mut Records,
    ) -> Place {
        let holds_lines = decoder.options.keep_fields || decoder.options.keep_verbatim;
        let mut scanner =
            Scanner::new(&self.style, decoder.notation(), from, holds_lines, Output(decoder, records));
        let has_plain_lines = !self.style.is_grid && self.style.has_puzzles;
        let spelling = decoder.spelling().filter(|_| has_plain_lines && !self.style.is_paired);
        let mut trial = Grids::new(&decoder.rules);
        while scanner.next.offset < text.len() {
            let (Place { offset, line, .. }, is_past_header) =
                (scanner.next, scanner.next.line > self.style.header);
            if let Some(spelling) = spelling.as_ref().filter(|_| is_past_header)
                && is_bare_board(&text[offset..], spelling, &mut trial)
                && scanner.make_idle()
            {
                // An answer on the next line would be a part of the last record.
                let (count, offset) =
                    scanner.out.1.push_bare_lines(text, (offset, line), holds_lines, spelling, decoder);
                if count > 0 {
                    scanner.next = Place { offset, line: line + count, after_gap: false, after_puzzle: true };
                }
            }
            if has_plain_lines
                && is_past_header
                && decoder.takes_classic_digits()
                && self.quick_line(text, scanner.next.offset, decoder).is_some()
                && scanner.make_idle()
            {
                scanner.next = self.parse_quickly(text, scanner.next, holds_lines, decoder, scanner.out.1);
            }
            if scanner.next.offset < text.len() {
                scanner.read_line(text);
            }
        }
        scanner.finish(ending)
    }

    /// Takes lines for as long as each is a plain 9×9 puzzle.
    fn parse_quickly(
        &self,
        text: &[u8],
        mut next: Place,
        holds_lines: bool,
        decoder: &Decoder,
        records: &mut Records,
    ) -> Place {
        while let Some((digits, span)) = self.quick_line(text, next.offset, decoder) {
            // An answer on the next line would be a part of this record.
            if holds_lines && self.quick_line(text, span.end, decoder).is_none() {
                break;
            }
            let line = next.line;
            next = Place {
                offset: span.end,
                line: line + 1,
                after_gap: false,
                after_puzzle: !self.style.is_paired,
            };
            records.push_quick(&digits, line, span, decoder);
        }
        next
    }

    /// The puzzle on the line at `start`, if it is where it usually is and the rest of the line can't change that.
    #[inline(always)]
    fn quick_line(&self, text: &[u8], start: usize, decoder: &Decoder) -> Option<([u8; 81], Range<usize>)> {
        let mut rest = &text[start..];
        // A bare puzzle needs no search for the end of its line.
        if !self.style.is_paired
            && let Some((cells, after)) = rest.split_first_chunk()
            && let Some(after) = after_line_end(after)
            && let Some(digits) = classic_digits(cells)
        {
            // A full board may be the answer or the map of the line before.
            let is_whole = !decoder.options.keep_fields || digits.contains(&0);
            return is_whole.then_some((digits, start..text.len() - after.len()));
        } else if decoder.options.keep_fields {
            return None;
        }
        let (before, line) = take_line(&mut rest).split_at_checked(self.offset?)?;
        let (cells, after) = line.split_first_chunk()?;
        let parts =
            |byte: Option<&u8>| byte.is_none_or(|byte| matches!(byte, b' ' | b'\t' | b',' | b';' | b':'));
        let is_id = before.len() < 81
            && !before
                .iter()
                .any(|byte| matches!(byte, b'#' | b'%' | b'/' | b'`' | b'g'..=b'z' | b'G'..=b'Z'));
        let is_answer = || {
            let neighbours = after[1..].iter().zip(&after[2..]);
            after[1..].iter().fold(true, |full, byte| full & matches!(byte, b'1'..=b'9'))
                && neighbours.map(|(a, b)| u8::from(a == b)).sum::<u8>() <= 8
        };
        let fits = if self.style.is_paired { after.len() == 82 && is_answer() } else { after.len() < 81 };
        let digits = classic_digits(cells)?;
        (fits
            && is_id
            && before.first() != Some(&b':')
            && parts(before.last())
            && parts(after.first())
            && digits.contains(&0))
        .then_some((digits, start..text.len() - rest.len()))
    }

    /// The length of all but the last line, if that and the one before are records that need no other line.
    /// Such a stretch can be parsed apart from what follows.
    pub fn independent_length(&self, text: &[u8], notation: Notation) -> Option<usize> {
        let is_record = |line: &[u8]| {
            let line = plain(&text_of(line)).into_owned();
            if find_on(&line).is_some() {
                return !is_comment(&line);
            }
            let boards = boards_on(&line, notation);
            !is_comment(&line)
                && !boards.is_empty()
                && matches!(label_on(&line, &boards), Label::None | Label::Puzzle)
        };
        let (before, last) = split_last_line(text);
        (!self.style.is_grid && is_record(last) && is_record(split_last_line(before).1))
            .then_some(before.len())
    }
}

/// Whether the text starts with a line that is nothing but a board.
fn is_bare_board(text: &[u8], spelling: &Spelling, trial: &mut Grids) -> bool {
    trial.clear();
    spelling.ending_in(text).is_some_and(|ending| {
        spelling.push_lines(&text[..spelling.area() + ending.len()], ending, trial) == 1
    })
}

/// Whether a line heads a table of one column, where anything but a puzzle is damage.
fn is_column_name(line: &str) -> bool {
    names_puzzle(line) && line.trim().trim_matches('"').chars().all(|c| c.is_alphabetic() || c == '_')
}

/// The number on a line that holds nothing else.
fn count_in(line: &str) -> Option<u64> {
    Some(line.trim()).filter(|word| word.len() <= 12 && !word.starts_with('0'))?.parse().ok()
}
