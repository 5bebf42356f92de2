//! What is known about every puzzle of one input, and the last step from a board to a record.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use xdoku_sudoku::board::{Rules, Shape, Symbols};
use xdoku_sudoku::notation::answer::NoAnswer;
use xdoku_sudoku::notation::cells::{Board, Held, Notation, Sizing};
use xdoku_sudoku::notation::marks::{classic_digits, digit_range};

use super::answer_text::read_answer;
use super::bytes::lines::text_of;
use super::error::{Fault, ReadError, ReadErrorKind, Remedy};
use super::options::ReadOptions;
use super::rulebook::Rulebook;
use crate::record::{Batch, FieldList, Records};

/// The size and the symbols that an input's first boards show.
#[derive(Clone, Debug)]
pub struct Shown {
    pub side: usize,
    /// The board, unless it is an ordinary one.
    pub shape: Option<Shape>,
    /// `None` unless all boards of that side which show their symbols agree on where they start.
    pub symbols: Option<Symbols>,
}

impl Shown {
    /// The side is that of the first board of 9×9 or more, else the largest: a line that is cut off may read as a
    /// small board, but not as a larger one.
    pub fn by<'a>(boards: impl Iterator<Item = &'a Board> + Clone, options: &ReadOptions) -> Self {
        // A rectangle, like a variant, has its size in its own text.
        let boards =
            boards.filter(|board| board.variant.is_none() && board.shape.is_none_or(Shape::is_overlapping));
        let sides = boards.clone().map(Board::side);
        let side = options.side().or(sides.clone().find(|&side| side >= 9)).or(sides.max()).unwrap_or(9);
        let shape =
            options.notation().shape.or_else(|| boards.clone().find(|board| board.side() == side)?.shape);
        let mut shown =
            boards.filter(|board| board.side() == side && board.shows_symbols).map(|board| &board.symbols);
        let symbols = shown.next().filter(|first| shown.all(|other| other.symbol(1) == first.symbol(1)));
        Self { side, shape, symbols: options.symbols.as_ref().or(symbols).cloned() }
    }
}

/// Where a record is.
#[derive(Clone, Debug)]
pub struct Position {
    pub line: u64,
    /// Its bytes in its chunk.
    pub span: Range<usize>,
}

#[derive(Debug)]
pub struct Decoder {
    pub rulebook: Rulebook,
    /// Those of a board that does not show its own.
    pub symbols: Symbols,
    pub columns: Arc<FieldList>,
    from_zero: Option<bool>,
    /// The first line with a carried field that is not UTF-8.
    first_undecoded: AtomicU64,
}

impl Decoder {
    pub fn new(options: &ReadOptions, shown: Shown, columns: FieldList) -> Result<Self, ReadError> {
        Ok(Self {
            rulebook: Rulebook::new(options, shown.side, shown.shape)?,
            from_zero: shown.symbols.as_ref().map(|symbols| symbols.symbol(1) == '0'),
            symbols: shown.symbols.unwrap_or_default(),
            columns: columns.into(),
            first_undecoded: u64::MAX.into(),
        })
    }

    #[inline]
    pub fn options(&self) -> &ReadOptions {
        &self.rulebook.options
    }

    pub fn notation(&self) -> Notation<'_> {
        let notation = self.rulebook.notation();
        let shape = notation.shape.filter(|_| notation.sizing != Sizing::Any);
        Notation { shape, from_zero: self.from_zero, ..notation }
    }

    /// Whether 81 digits and dots are a puzzle under the usual rules.
    pub fn takes_classic_digits(&self) -> bool {
        let shape = self.rulebook.usual.shape();
        shape.is_ordinary() && shape.side() == 9 && self.options().symbols.is_none()
    }

    /// Appends a record for such a puzzle.
    #[inline]
    pub fn push_digits<'a>(
        &self,
        at: Position,
        digits: &[u8; 81],
        records: &'a mut Records,
    ) -> &'a mut Batch {
        let batch = self.batch_at(at.span, &self.rulebook.usual, &self.symbols, records);
        batch.push_puzzle(at.line, digits, &[]);
        batch
    }

    /// Appends a record for any puzzle, with the answer and the doubt that are inside its own text.
    pub fn push_puzzle<'a>(
        &self,
        at: Position,
        held: &Held,
        rules: &Rules,
        doubt: Option<String>,
        records: &'a mut Records,
    ) -> &'a mut Batch {
        let board = &held.board;
        let batch = self.batch_at(at.span, rules, &board.symbols, records);
        batch.push_puzzle(at.line, &board.cells, &board.eliminations);
        if held.map.is_some() {
            batch.set_brought_map();
        }
        if board.variant.as_ref().is_some_and(|variant| !variant.grid.rules().is_classic()) {
            batch.set_brought_rules();
        }
        if let Some(solution) = board
            .variant
            .as_ref()
            .and_then(|variant| variant.solution.as_deref())
            .or(held.solution.as_deref())
        {
            batch.set_answer(batch.len() - 1, Ok(solution));
        }
        if let Some(doubt) = board.variant.as_ref().and_then(|variant| variant.warning.clone()).or(doubt) {
            batch.set_doubt(doubt);
        }
        batch
    }

    /// Appends a malformed record, whose text that is.
    pub fn push_malformed<'a>(
        &self,
        at: Position,
        fault: Fault,
        text: &[u8],
        records: &'a mut Records,
    ) -> &'a mut Batch {
        let batch = self.batch_at(at.span, &self.rulebook.usual, &self.symbols, records);
        batch.push_malformed(at.line, fault, text_of(text).trim_matches(['\r', '\n']));
        batch
    }

    /// Gives the last record the answer in this text, if an answer is wanted and the text is not empty.
    #[inline]
    pub fn set_answer(&self, text: &[u8], batch: &mut Batch) {
        let last = batch.len() - 1;
        let record = batch.record(last);
        if !self.options().keep_fields && record.doubt().is_none() {
            return;
        }
        let Ok(puzzle) = record.puzzle() else { return };
        let is_classic = puzzle.cells().len() == 81 && *batch.symbols() == Symbols::FROM_ONE;
        let digits = text.try_into().ok().filter(|_| is_classic).and_then(classic_digits);
        // An answer with no 9 may be a network's classes from 0.
        if let Some(digits) = digits.filter(|digits| digit_range(digits).1 == 9) {
            return batch.set_answer(last, Ok(&digits));
        }
        match read_answer(text, &puzzle, batch.symbols()) {
            Ok(digits) => batch.set_answer(last, Ok(&digits)),
            Err(NoAnswer::Empty) => {}
            Err(reason) => batch.set_answer(last, Err(reason)),
        }
    }

    /// The text of a field that is to be carried.
    #[inline]
    pub fn carried<'a>(&self, bytes: &'a [u8], line: u64) -> Cow<'a, str> {
        let text = text_of(bytes);
        if let Cow::Owned(_) = text {
            self.first_undecoded.fetch_min(line, Relaxed);
        }
        text
    }

    /// Checks that every field so far was carried as it was written.
    pub fn check_encoding(&self) -> Result<(), ReadError> {
        let line = self.first_undecoded.load(Relaxed);
        let cause = "a field is not UTF-8, so its bytes were written as escapes such as \\xe9";
        let error = ReadError::new(ReadErrorKind::Ambiguous, line, cause).with_remedy(Remedy::GiveEncoding);
        if line == u64::MAX { Ok(()) } else { Err(error) }
    }

    #[inline]
    fn batch_at<'a>(
        &self,
        span: Range<usize>,
        rules: &Rules,
        symbols: &Symbols,
        records: &'a mut Records,
    ) -> &'a mut Batch {
        if self.options().keep_verbatim {
            records.spans.push(span);
        }
        records.batch_for(rules, symbols)
    }
}
