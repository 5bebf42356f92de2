//! What parsing gives: every record of a chunk in order, readable or not.

use std::ops::Range;
use std::sync::Arc;

use super::decode::board::Draft;
use super::decode::miscoded;
use super::decode::spelling::Spelling;
use super::decoder::Decoder;
use super::error::Fault;
use super::unpack::Encoding;
use super::{Field, Predictions, Remedy};
use xdoku_sudoku::board::{Grid, Grids, Rules, Symbols};

/// What most records do without.
#[derive(Debug, Default, PartialEq)]
struct Extras {
    fault: Option<Fault>,
    solution: Option<Vec<u8>>,
    /// Why the solution has no digits, if it is numbers of another kind.
    miscoding: Option<String>,
    fields: Vec<Field>,
    puzzle_field: Option<Field>,
    answer_field: Option<Field>,
    symbols: Symbols,
    brought_map: bool,
    brought_rules: bool,
    warning: Option<String>,
}

impl Extras {
    fn is_answer_unreadable(&self) -> bool {
        self.solution.as_ref().is_some_and(Vec::is_empty)
    }
}

static NO_EXTRAS: Extras = Extras {
    fault: None,
    solution: None,
    miscoding: None,
    fields: Vec::new(),
    puzzle_field: None,
    answer_field: None,
    symbols: Symbols::FROM_ONE,
    brought_map: false,
    brought_rules: false,
    warning: None,
};

#[derive(Debug)]
struct Slot {
    line: u64,
    /// Its place among the batch's puzzles, unless it has a fault.
    index: u32,
    /// Its place among the chunk's records, if their bytes are kept.
    place: u32,
    extras: Option<Box<Extras>>,
}

/// The bytes of a chunk.
#[derive(Debug, Default)]
struct Bytes {
    bytes: Vec<u8>,
    /// Where each record's lead, joint and text start, and then where the tail does.
    starts: Vec<usize>,
}

/// Consecutive records whose puzzles share their rules.
#[derive(Debug)]
pub struct Batch {
    puzzles: Grids,
    slots: Vec<Slot>,
    bytes: Option<Arc<Bytes>>,
    /// Pool a look at every record.
    pub may_have_warnings: bool,
}

impl Batch {
    /// The puzzles of the readable records.
    pub fn puzzles(&self) -> &Grids {
        &self.puzzles
    }

    /// Every record, in order.
    pub fn records(&self) -> impl ExactSizeIterator<Item = Record<'_>> {
        self.slots.iter().map(|slot| Record { slot, batch: self })
    }
}

/// One record of the input.
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    slot: &'a Slot,
    batch: &'a Batch,
}

impl<'a> Record<'a> {
    /// The line where it starts or is at fault, from 1. In a pickle, its place among the boards.
    pub fn line(self) -> u64 {
        self.slot.line
    }

    /// Its place in [`Batch::puzzles`], or why it is malformed.
    #[inline]
    pub fn index(self) -> Result<usize, &'a str> {
        self.extras().fault.as_ref().map_or(Ok(self.slot.index as usize), |fault| Err(&fault.cause))
    }

    /// Its puzzle, or why it is malformed.
    pub fn puzzle(self) -> Result<Grid<'a>, &'a str> {
        self.index().map(|index| self.batch.puzzles.get(index))
    }

    /// The solution stored with it, if any: the digits, or no digits if it is unreadable.
    #[inline]
    pub fn solution(self) -> Option<&'a [u8]> {
        self.extras().solution.as_deref()
    }

    pub(crate) fn miscoding(self) -> Option<&'a str> {
        self.extras().miscoding.as_deref()
    }

    /// Its other fields.
    #[inline]
    pub fn fields(self) -> &'a [Field] {
        &self.extras().fields
    }

    /// Its stored answer under its own name, as it was written, readable or not.
    #[inline]
    pub fn answer_field(self) -> Option<&'a Field> {
        self.extras().answer_field.as_ref()
    }

    /// Its puzzle's field as it was written, if that holds more than a board: a prompt, or what can't be read.
    pub fn puzzle_field(self) -> Option<&'a Field> {
        self.extras().puzzle_field.as_ref()
    }

    /// What would help, if it is malformed and anything is known to.
    pub fn remedy(self) -> Option<&'a Remedy> {
        self.extras().fault.as_ref()?.remedy.as_ref()
    }

    /// Its bytes as they stand in the input.
    pub fn verbatim(self) -> Verbatim<'a> {
        let Some(Bytes { bytes, starts }) = self.batch.bytes.as_deref() else { return Verbatim::default() };
        let part = |part: usize| {
            &bytes
                [starts[3 * self.slot.place as usize + part]..starts[3 * self.slot.place as usize + part + 1]]
        };
        Verbatim { lead: part(0), joint: part(1), text: part(2) }
    }

    /// The symbols that its puzzle is written in.
    #[inline]
    pub fn symbols(self) -> &'a Symbols {
        &self.extras().symbols
    }

    /// Whether a jigsaw's map came with the puzzle.
    pub fn brought_map(self) -> bool {
        self.extras().brought_map
    }

    /// Whether it came in a format of variants, and is more than a classic board.
    #[inline]
    pub fn brought_rules(self) -> bool {
        self.extras().brought_rules
    }

    /// What it holds that might be a rule and is not in force, such as a drawing.
    pub fn warning(self) -> Option<&'a str> {
        self.extras().warning.as_deref()
    }

    #[inline]
    fn extras(self) -> &'a Extras {
        self.slot.extras.as_deref().unwrap_or(&NO_EXTRAS)
    }
}

/// A record's bytes, and those between it and the record before.
#[derive(Clone, Copy, Debug, Default)]
pub struct Verbatim<'a> {
    lead: &'a [u8],
    joint: &'a [u8],
    text: &'a [u8],
}

impl<'a> Verbatim<'a> {
    /// What belongs to no record, such as a header, a comment or an opening bracket. A filter always keeps it.
    pub fn lead(self) -> &'a [u8] {
        self.lead
    }

    /// What only parts it from the record before, such as a comma in a JSON array.
    pub fn joint(self) -> &'a [u8] {
        self.joint
    }

    /// The record itself.
    pub fn text(self) -> &'a [u8] {
        self.text
    }
}

/// The records of one chunk. There is more than one batch only where puzzles have rules or sizes of their own.
#[derive(Debug, Default)]
pub struct Records {
    batches: Vec<Batch>,
    /// Where each record is in its text, until its bytes have been kept.
    spans: Vec<Range<usize>>,
    pub(super) tail: Vec<u8>,
}

impl Records {
    /// The batches, in order.
    pub fn batches(&self) -> &[Batch] {
        &self.batches
    }

    /// Every record, in order.
    pub fn iter(&self) -> impl Iterator<Item = Record<'_>> {
        self.batches.iter().flat_map(Batch::records)
    }

    /// The bytes after the last record, if they are kept verbatim. A chunk may hold nothing else.
    pub fn tail(&self) -> &[u8] {
        &self.tail
    }

    /// The number of records.
    pub fn len(&self) -> usize {
        self.batches.iter().map(|batch| batch.slots.len()).sum()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Drops all but the records at these places.
    pub(super) fn keep_only(&mut self, places: Range<u64>) {
        let mut place = 0..;
        for batch in &mut self.batches {
            batch.slots.retain(|_| place.next().is_some_and(|place| places.contains(&place)));
            let mut kept = Grids::new(batch.puzzles.rules());
            for slot in batch
                .slots
                .iter_mut()
                .filter(|slot| slot.extras.as_ref().is_none_or(|extras| extras.fault.is_none()))
            {
                kept.push(&batch.puzzles.get(slot.index as usize));
                slot.index = kept.len() as u32 - 1;
            }
            batch.puzzles = kept;
        }
    }

    /// Gives the records the answers from place `first` on.
    pub(super) fn set_answers(&mut self, answers: &Predictions, first: usize) {
        let mut places = first..;
        for Batch { puzzles, slots, .. } in &mut self.batches {
            for (slot, place) in slots.iter_mut().zip(&mut places) {
                let extras = slot.extras.get_or_insert_default();
                if extras.fault.is_none() {
                    let puzzle = puzzles.get(slot.index as usize);
                    extras.solution = Some(answers.digits(place, &puzzle, &extras.symbols));
                    let unread = answers.text(place).filter(|_| extras.is_answer_unreadable());
                    extras.miscoding = unread.and_then(|text| miscoded::in_numbers(text, &puzzle));
                }
            }
        }
    }

    pub(super) fn clear(&mut self) {
        self.batches.truncate(1);
        self.spans.clear();
        self.tail.clear();
        for batch in &mut self.batches {
            batch.puzzles.clear();
            batch.slots.clear();
            (batch.bytes, batch.may_have_warnings) = (None, false);
        }
    }

    #[inline]
    fn batch_for(&mut self, rules: &Rules) -> &mut Batch {
        match self.batches.last_mut() {
            Some(batch) if batch.puzzles.rules() == rules => {}
            Some(batch) if batch.puzzles.is_empty() => batch.puzzles.reset(rules),
            _ => self.batches.push(Batch {
                puzzles: Grids::new(rules),
                slots: Vec::new(),
                bytes: None,
                may_have_warnings: false,
            }),
        }
        let last = self.batches.len() - 1;
        &mut self.batches[last]
    }

    #[inline]
    fn place_of(&mut self, span: Range<usize>, decoder: &Decoder) -> u32 {
        let place = self.spans.len() as u32;
        if decoder.options.keep_verbatim {
            self.spans.push(span);
        }
        place
    }

    /// Appends a record that is nothing but a 9×9 puzzle.
    #[inline]
    pub(super) fn push_quick(&mut self, digits: &[u8; 81], line: u64, span: Range<usize>, decoder: &Decoder) {
        let place = self.place_of(span, decoder);
        let batch = self.batch_for(&decoder.rules);
        batch.slots.push(Slot { line, index: batch.puzzles.len() as u32, place, extras: None });
        batch.puzzles.push_cells(digits);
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
        let (length, first_place) = (spelling.area() + ending.len(), self.spans.len());
        let Batch { puzzles, slots, .. } = self.batch_for(&decoder.rules);
        let (first_index, mut count) = (puzzles.len(), 0);
        while let taken @ 1.. = spelling.push_lines(&text[start + count * length..], ending, puzzles) {
            count += taken;
        }
        count = count.saturating_sub(holds_last.into());
        puzzles.truncate(first_index + count);
        let slot = |i: usize| Slot {
            line: first_line + i as u64,
            index: (first_index + i) as u32,
            place: (first_place + i) as u32,
            extras: None,
        };
        if spelling.symbols == NO_EXTRAS.symbols {
            slots.extend((0..count).map(slot));
        } else {
            let extras = || Some(Box::new(Extras { symbols: spelling.symbols.clone(), ..Extras::default() }));
            slots.extend((0..count).map(|i| Slot { extras: extras(), ..slot(i) }));
        }
        if decoder.options.keep_verbatim {
            self.spans.extend((0..count).map(|i| start + i * length..start + (i + 1) * length));
        }
        (count as u64, start + count * length)
    }

    pub(super) fn push(&mut self, draft: Draft, rules: Result<Rules, Fault>, decoder: &Decoder) {
        let Draft { line, span, puzzle, answer, map, fields, puzzle_field, answer_field } = draft;
        let mut extras = match decoder.options.keep_fields {
            true => Extras { solution: answer, fields, puzzle_field, answer_field, ..Extras::default() },
            false => Extras::default(),
        };
        let place = self.place_of(span, decoder);
        let batch = self.batch_for(rules.as_ref().unwrap_or(&decoder.rules));
        let index = batch.puzzles.len() as u32;
        match rules.and(puzzle) {
            Ok(board) => {
                batch.puzzles.push_cells(&board.cells);
                board.bans.into_iter().for_each(|ban| batch.puzzles.eliminate_in_last(ban));
                (extras.symbols, extras.brought_map) = (board.symbols, map.is_some());
                if let Some(variant) = board.variant {
                    (extras.brought_rules, extras.warning) =
                        (!variant.grid.rules().is_classic(), variant.warning);
                    batch.may_have_warnings |= extras.warning.is_some();
                }
                if let Some(field) = extras.answer_field.as_ref().filter(|_| extras.is_answer_unreadable()) {
                    extras.miscoding = miscoded::in_numbers(field.text(), &batch.puzzles.get(index as usize));
                }
            }
            Err(fault) => extras.fault = Some(fault),
        }
        batch.slots.push(Slot {
            line,
            index,
            place,
            extras: (extras != NO_EXTRAS).then(|| Box::new(extras)),
        });
    }

    /// Keeps the text that the records came from, after a `preface` that belongs to none of them.
    pub(super) fn keep_bytes(
        &mut self,
        preface: &[u8],
        text: &[u8],
        encoding: Encoding,
        is_joint: fn(&[u8]) -> bool,
    ) {
        let (mut kept, mut at) = (Bytes { bytes: Vec::with_capacity(text.len()), starts: vec![0] }, 0);
        encoding.append(preface, &mut kept.bytes);
        for span in self.spans.drain(..) {
            let start = span.start.clamp(at, text.len());
            let (gap, end) = (&text[at..start], span.end.clamp(start, text.len()));
            let (lead, joint) = gap.split_at(if is_joint(gap) { 0 } else { gap.len() });
            for part in [lead, joint, &text[start..end]] {
                encoding.append(part, &mut kept.bytes);
                kept.starts.push(kept.bytes.len());
            }
            at = end;
        }
        self.tail = kept.bytes.split_off(kept.starts[kept.starts.len() - 1]);
        encoding.append(&text[at..], &mut self.tail);
        let kept = Arc::new(kept);
        self.batches.iter_mut().for_each(|batch| batch.bytes = Some(kept.clone()));
    }
}
