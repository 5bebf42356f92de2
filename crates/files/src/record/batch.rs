//! Records whose puzzles share their rules, and a view of one of them.

use std::ops::Range;
use std::sync::Arc;

use xdoku_sudoku::board::{Elimination, Grid, Grids, Rules, Symbols};
use xdoku_sudoku::notation::answer::NoAnswer;
use xdoku_sudoku::notation::fault::{Fault, Remedy};

use super::field::{Field, FieldList};
use super::verbatim::{ChunkBytes, Verbatim};

/// In place of an index, where a record has no such thing.
const NONE: u32 = u32::MAX;

/// What every record has.
#[derive(Clone, Copy, Debug)]
struct Slot {
    line: u64,
    /// Its place among the puzzles.
    puzzle: u32,
    /// Its place among the details.
    details: u32,
}

/// A field: its column, and its stretch of the batch's text.
#[derive(Clone, Copy, Debug)]
struct Span {
    column: u32,
    start: u32,
    end: u32,
    is_json: bool,
}

/// What a record may have beyond a puzzle.
#[derive(Debug)]
struct Details {
    /// Places among the spans.
    fields: Range<u32>,
    answer_field: Option<Span>,
    puzzle_field: Option<Span>,
    /// Where its digits start among the answers.
    answer: Result<u32, NoAnswer>,
    brought_map: bool,
    brought_rules: bool,
    trouble: Option<Box<Trouble>>,
}

static NO_DETAILS: Details = Details::starting_at(0);

impl Details {
    const fn starting_at(span: u32) -> Self {
        Self {
            fields: span..span,
            answer_field: None,
            puzzle_field: None,
            answer: Err(NoAnswer::Empty),
            brought_map: false,
            brought_rules: false,
            trouble: None,
        }
    }
}

#[derive(Debug)]
enum Trouble {
    Malformed { fault: Fault, text: String },
    Doubt(String),
    Refused { fault: Fault, puzzle: Grid<'static> },
}

/// Consecutive records whose puzzles share their rules and their symbols.
#[derive(Debug)]
pub struct Batch {
    puzzles: Grids,
    symbols: Symbols,
    columns: Arc<FieldList>,
    slots: Vec<Slot>,
    details: Vec<Details>,
    spans: Vec<Span>,
    /// The text of every field.
    text: String,
    /// The digits of every stored answer.
    answers: Vec<u8>,
    has_doubts: bool,
    /// The chunk's bytes, and the place in the chunk of the first record.
    bytes: Option<(Arc<ChunkBytes>, usize)>,
}

impl Batch {
    /// A batch with no records yet.
    pub fn new(rules: &Rules, symbols: &Symbols) -> Self {
        Self {
            puzzles: Grids::new(rules),
            symbols: symbols.clone(),
            columns: Arc::default(),
            slots: Vec::new(),
            details: Vec::new(),
            spans: Vec::new(),
            text: String::new(),
            answers: Vec::new(),
            has_doubts: false,
            bytes: None,
        }
    }

    /// The puzzles of the readable records.
    #[inline]
    pub fn puzzles(&self) -> &Grids {
        &self.puzzles
    }

    /// The symbols that they are written in.
    #[inline]
    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    /// The names of the fields. It is the input's own list, unless a record here has a name that the first lacked.
    #[inline]
    pub fn columns(&self) -> &Arc<FieldList> {
        &self.columns
    }

    /// The number of records, readable or not.
    #[inline]
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    /// The record at this position, from 0.
    #[inline]
    pub fn record(&self, position: usize) -> Record<'_> {
        Record { batch: self, slot: &self.slots[position], position }
    }

    /// Every record, in order.
    #[inline]
    pub fn records(&self) -> impl ExactSizeIterator<Item = Record<'_>> {
        self.slots.iter().enumerate().map(|(position, slot)| Record { batch: self, slot, position })
    }

    /// Whether any record may have a [doubt](Record::doubt).
    #[inline]
    pub fn has_doubts(&self) -> bool {
        self.has_doubts
    }

    /// Whether every record is a puzzle and nothing else.
    #[inline]
    pub fn is_bare(&self) -> bool {
        self.details.is_empty()
    }

    #[inline]
    fn field(&self, span: Span) -> Field<'_> {
        let text = &self.text[span.start as usize..span.end as usize];
        Field { list: &self.columns, column: span.column as usize, text, is_json: span.is_json }
    }
}

/// Filling a batch. A record is pushed, and then given its other parts.
impl Batch {
    /// Removes every record and keeps the memory.
    pub fn clear(&mut self) {
        self.puzzles.clear();
        self.slots.clear();
        self.details.clear();
        self.spans.clear();
        self.text.clear();
        self.answers.clear();
        self.has_doubts = false;
        self.bytes = None;
    }

    /// Makes an empty batch one for other puzzles.
    pub(super) fn reset(&mut self, rules: &Rules, symbols: &Symbols) {
        self.puzzles.reset(rules);
        self.symbols.clone_from(symbols);
    }

    pub(super) fn set_columns(&mut self, columns: &Arc<FieldList>) {
        self.columns = Arc::clone(columns);
    }

    /// Appends a record with these cells, which must fit the shape.
    #[inline]
    pub fn push_puzzle(&mut self, line: u64, cells: &[u8], eliminations: &[Elimination]) {
        self.slots.push(Slot { line, puzzle: self.puzzles.len() as u32, details: NONE });
        self.puzzles.push_cells(cells);
        eliminations.iter().for_each(|&elimination| self.puzzles.eliminate_in_last(elimination));
    }

    /// Appends a record for each board that `push` appends, on lines that follow each other. Returns their number.
    #[inline]
    pub fn push_puzzles(&mut self, first_line: u64, push: impl FnOnce(&mut Grids)) -> usize {
        let first = self.puzzles.len();
        push(&mut self.puzzles);
        let count = self.puzzles.len() - first;
        let slot = |i: usize| Slot { line: first_line + i as u64, puzzle: (first + i) as u32, details: NONE };
        self.slots.extend((0..count).map(slot));
        count
    }

    /// Appends a malformed record, with the text that could not be read.
    pub fn push_malformed(&mut self, line: u64, fault: Fault, text: &str) {
        self.slots.push(Slot { line, puzzle: NONE, details: NONE });
        self.last_details().trouble = Some(Box::new(Trouble::Malformed { fault, text: text.into() }));
    }

    /// The place of a name in [`Self::columns`], where it is added if it is new.
    pub(crate) fn column_named(&mut self, name: &str) -> usize {
        self.columns.find(name).unwrap_or_else(|| Arc::make_mut(&mut self.columns).push(name, None))
    }

    /// Gives the last record one more field.
    #[inline]
    pub(crate) fn add_field(&mut self, column: usize, text: &str, is_json: bool) {
        let span = self.span_of(column, text, is_json);
        self.last_details().fields.end += 1;
        self.spans.push(span);
    }

    /// Gives the last record its [`Record::answer_field`].
    #[inline]
    pub(crate) fn set_answer_field(&mut self, column: usize, text: &str, is_json: bool) {
        self.last_details().answer_field = Some(self.span_of(column, text, is_json));
    }

    /// Gives the last record its [`Record::puzzle_field`].
    pub(crate) fn set_puzzle_field(&mut self, column: usize, text: &str, is_json: bool) {
        self.last_details().puzzle_field = Some(self.span_of(column, text, is_json));
    }

    /// Gives the record at this position its [`Record::answer`], which has a digit for each cell.
    #[inline]
    pub fn set_answer(&mut self, position: usize, answer: Result<&[u8], NoAnswer>) {
        let start = self.answers.len() as u32;
        if let Ok(digits) = answer {
            assert_eq!(digits.len(), self.puzzles.rules().shape().area(), "an answer of another size");
            self.answers.extend_from_slice(digits);
        }
        self.details_at(position).answer = answer.map(|_| start);
    }

    /// Gives the last record, which must be readable, its [`Record::doubt`].
    pub(crate) fn set_doubt(&mut self, doubt: String) {
        self.has_doubts = true;
        self.last_details().trouble = Some(Box::new(Trouble::Doubt(doubt)));
    }

    pub(crate) fn set_brought_map(&mut self) {
        self.last_details().brought_map = true;
    }

    pub(crate) fn set_brought_rules(&mut self) {
        self.last_details().brought_rules = true;
    }

    /// Takes the puzzles at these places, which must rise, out of [`Self::puzzles`]. Their records are then refused.
    pub fn refuse(&mut self, refusals: Vec<(usize, Fault)>) {
        if refusals.is_empty() {
            return;
        }
        let kept = Grids::new(self.puzzles.rules());
        let all = std::mem::replace(&mut self.puzzles, kept);
        let mut refusals = refusals.into_iter().peekable();
        for position in 0..self.len() {
            let Ok(index) = self.record(position).index() else { continue };
            if let Some((_, fault)) = refusals.next_if(|&(refused, _)| refused == index) {
                let puzzle = all.get(index).into_owned();
                self.details_at(position).trouble = Some(Box::new(Trouble::Refused { fault, puzzle }));
                self.slots[position].puzzle = NONE;
            } else {
                self.slots[position].puzzle = self.puzzles.len() as u32;
                self.puzzles.push(&all.get(index));
            }
        }
    }

    pub(super) fn set_bytes(&mut self, bytes: &Arc<ChunkBytes>, first_place: usize) {
        self.bytes = Some((Arc::clone(bytes), first_place));
    }

    /// Drops all but the records at these positions.
    pub(super) fn keep_only(&mut self, positions: Range<usize>) {
        self.slots.truncate(positions.end);
        self.slots.drain(..positions.start);
        if let Some((_, first_place)) = &mut self.bytes {
            *first_place += positions.start;
        }
        let mut kept = Grids::new(self.puzzles.rules());
        for slot in self.slots.iter_mut().filter(|slot| slot.puzzle != NONE) {
            kept.push(&self.puzzles.get(slot.puzzle as usize));
            slot.puzzle = kept.len() as u32 - 1;
        }
        self.puzzles = kept;
    }

    #[inline]
    fn span_of(&mut self, column: usize, text: &str, is_json: bool) -> Span {
        let start = self.text.len() as u32;
        self.text.push_str(text);
        Span { column: column as u32, start, end: self.text.len() as u32, is_json }
    }

    #[inline]
    fn last_details(&mut self) -> &mut Details {
        self.details_at(self.slots.len() - 1)
    }

    #[inline]
    fn details_at(&mut self, position: usize) -> &mut Details {
        let slot = &mut self.slots[position];
        if slot.details == NONE {
            slot.details = self.details.len() as u32;
            self.details.push(Details::starting_at(self.spans.len() as u32));
        }
        &mut self.details[slot.details as usize]
    }
}

/// One record, readable or not.
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    batch: &'a Batch,
    slot: &'a Slot,
    position: usize,
}

impl<'a> Record<'a> {
    /// The batch that it is in.
    #[inline]
    pub fn batch(self) -> &'a Batch {
        self.batch
    }

    /// Its place among the records of its batch, from 0.
    #[inline]
    pub fn position(self) -> usize {
        self.position
    }

    /// The line where it starts or is at fault, from 1. Where there are no lines, its place among the records.
    #[inline]
    pub fn line(self) -> u64 {
        self.slot.line
    }

    /// Its place in [`Batch::puzzles`], or why it is malformed.
    #[inline]
    pub fn index(self) -> Result<usize, &'a str> {
        match self.slot.puzzle {
            NONE => Err(self.fault().unwrap_or_default()),
            index => Ok(index as usize),
        }
    }

    /// Its puzzle, or why it is malformed.
    #[inline]
    pub fn puzzle(self) -> Result<Grid<'a>, &'a str> {
        self.index().map(|index| self.batch.puzzles.get(index))
    }

    /// Why it is malformed or refused, if it is.
    pub fn fault(self) -> Option<&'a str> {
        self.full_fault().map(|fault| fault.cause.as_str())
    }

    /// What would help, if it is malformed or refused and anything is known to.
    pub fn remedy(self) -> Option<&'a Remedy> {
        self.full_fault()?.remedy.as_ref()
    }

    /// What could not be read, if it is malformed: its lines, or in a container its puzzle's field.
    pub fn text(self) -> Option<&'a str> {
        match self.details().trouble.as_deref()? {
            Trouble::Malformed { text, .. } => Some(text),
            Trouble::Doubt(_) | Trouble::Refused { .. } => None,
        }
    }

    /// Its puzzle as it was read, if it is [refused](Batch::refuse).
    pub fn refused_puzzle(self) -> Option<&'a Grid<'static>> {
        match self.details().trouble.as_deref()? {
            Trouble::Refused { puzzle, .. } => Some(puzzle),
            Trouble::Malformed { .. } | Trouble::Doubt(_) => None,
        }
    }

    /// What it has that may be a rule which is not in force, such as a drawing or a text of rules. A verdict on it is
    /// then to be trusted only on evidence.
    #[inline]
    pub fn doubt(self) -> Option<&'a str> {
        match self.details().trouble.as_deref()? {
            Trouble::Doubt(doubt) => Some(doubt),
            Trouble::Malformed { .. } | Trouble::Refused { .. } => None,
        }
    }

    /// The digits of the answer that is stored with it, or why there are none. An answer is read only if fields are
    /// kept, or if the record has a doubt.
    #[inline]
    pub fn answer(self) -> Result<&'a [u8], NoAnswer> {
        let start = self.details().answer? as usize;
        Ok(&self.batch.answers[start..][..self.batch.puzzles.rules().shape().area()])
    }

    /// Its fields, but for the puzzle's, the answer's and those that gave it its rules.
    #[inline]
    pub fn fields(self) -> impl ExactSizeIterator<Item = Field<'a>> + Clone {
        let Range { start, end } = self.details().fields;
        self.batch.spans[start as usize..end as usize].iter().map(move |&span| self.batch.field(span))
    }

    /// The one of its [fields](Self::fields) at this place.
    #[inline]
    pub fn field_at(self, place: usize) -> Field<'a> {
        self.batch.field(self.batch.spans[self.details().fields.start as usize + place])
    }

    /// Its stored answer under its own name, as it was written, readable or not.
    #[inline]
    pub fn answer_field(self) -> Option<Field<'a>> {
        self.details().answer_field.map(|span| self.batch.field(span))
    }

    /// Its puzzle's field as it was written, if that holds more than a board: a prompt, or what can't be read.
    #[inline]
    pub fn puzzle_field(self) -> Option<Field<'a>> {
        self.details().puzzle_field.map(|span| self.batch.field(span))
    }

    /// Its bytes as they stand in the input, if those are kept.
    pub fn verbatim(self) -> Verbatim<'a> {
        match &self.batch.bytes {
            Some((bytes, first_place)) => bytes.of_record(first_place + self.position),
            None => Verbatim::default(),
        }
    }

    /// The symbols that its puzzle is written in.
    #[inline]
    pub fn symbols(self) -> &'a Symbols {
        &self.batch.symbols
    }

    /// Whether a jigsaw's map came with the puzzle.
    #[inline]
    pub fn brought_map(self) -> bool {
        self.details().brought_map
    }

    /// Whether it came in a format of variants, and is more than a classic board.
    #[inline]
    pub fn brought_rules(self) -> bool {
        self.details().brought_rules
    }

    #[inline]
    fn details(self) -> &'a Details {
        self.batch.details.get(self.slot.details as usize).unwrap_or(&NO_DETAILS)
    }

    fn full_fault(self) -> Option<&'a Fault> {
        match self.details().trouble.as_deref()? {
            Trouble::Malformed { fault, .. } | Trouble::Refused { fault, .. } => Some(fault),
            Trouble::Doubt(_) => None,
        }
    }
}
