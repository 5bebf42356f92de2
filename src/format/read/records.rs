//! What parsing gives: every record of a chunk in order, readable or not.

use super::cells::{Board, Context, Mark};
use crate::sudoku::{Grid, Grids, Rules, Symbols};

/// Something that a record holds beside its puzzle, such as an id or a rating.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub(super) name: String,
    pub(super) text: String,
    pub(super) is_json: bool,
}

impl Field {
    pub(super) fn new(name: &str, text: &str) -> Self {
        Self { name: name.into(), text: text.into(), is_json: false }
    }

    /// Its column or key. Text before and after a puzzle on a line is named `id` and `comment`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its value.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether the text is the JSON for a value that was not a string.
    pub fn is_json(&self) -> bool {
        self.is_json
    }
}

/// The parts of a record, as a layout finds them.
pub(super) struct Draft {
    pub line: u64,
    pub puzzle: Result<Board, String>,
    pub solution: Option<Vec<Mark>>,
    pub map: Option<Vec<Mark>>,
    pub fields: Vec<Field>,
}

impl Draft {
    pub fn new(line: u64, puzzle: Result<Board, String>) -> Self {
        Self { line, puzzle, solution: None, map: None, fields: Vec::new() }
    }
}

/// What most records do without.
#[derive(Debug, Default, PartialEq)]
struct Extras {
    fault: Option<String>,
    solution: Option<Vec<u8>>,
    answer_field: Option<Field>,
    fields: Vec<Field>,
    symbols: Symbols,
    brought_map: bool,
}

static NO_EXTRAS: Extras = Extras {
    fault: None,
    solution: None,
    answer_field: None,
    fields: Vec::new(),
    symbols: Symbols::FROM_ONE,
    brought_map: false,
};

#[derive(Debug)]
struct Entry {
    line: u64,
    /// Its place among the batch's puzzles, unless it has a fault.
    index: usize,
    extras: Option<Box<Extras>>,
}

/// Consecutive records whose puzzles share their rules.
#[derive(Debug)]
pub struct Batch {
    puzzles: Grids,
    entries: Vec<Entry>,
}

impl Batch {
    /// The puzzles of the readable records.
    pub fn puzzles(&self) -> &Grids {
        &self.puzzles
    }

    /// Every record, in order.
    pub fn records(&self) -> impl ExactSizeIterator<Item = Record<'_>> {
        self.entries.iter().map(|entry| Record { entry, puzzles: &self.puzzles })
    }
}

/// One record of the input.
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    entry: &'a Entry,
    puzzles: &'a Grids,
}

impl<'a> Record<'a> {
    /// The line where it starts or is at fault, from 1. In a pickle, its place among the boards.
    pub fn line(self) -> u64 {
        self.entry.line
    }

    /// Its place in [`Batch::puzzles`], or why it is malformed.
    #[inline]
    pub fn index(self) -> Result<usize, &'a str> {
        self.extras().fault.as_deref().map_or(Ok(self.entry.index), Err)
    }

    /// Its puzzle, or why it is malformed.
    pub fn puzzle(self) -> Result<Grid<'a>, &'a str> {
        self.index().map(|index| self.puzzles.get(index))
    }

    /// The solution stored with it, if any: the digits, or no digits if it is unreadable.
    pub fn solution(self) -> Option<&'a [u8]> {
        self.extras().solution.as_deref()
    }

    /// Its other fields.
    pub fn fields(self) -> &'a [Field] {
        &self.extras().fields
    }

    /// Its stored answer under its own name, as it was written, readable or not.
    pub fn answer_field(self) -> Option<&'a Field> {
        self.extras().answer_field.as_ref()
    }

    /// Its puzzle's field as it was written, if that holds more than a board: a prompt, or what can't be read.
    pub fn puzzle_field(self) -> Option<&'a Field> {
        None
    }

    /// What would help, if it is malformed and anything is known to.
    pub fn remedy(self) -> Option<&'a super::Remedy> {
        None
    }

    /// Its bytes as they stand in the input.
    pub fn verbatim(self) -> Verbatim<'a> {
        Verbatim::default()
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

    #[inline]
    fn extras(self) -> &'a Extras {
        self.entry.extras.as_deref().unwrap_or(&NO_EXTRAS)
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

/// The records of one chunk. There is more than one batch only where puzzles bring their own maps.
#[derive(Debug, Default)]
pub struct Records {
    batches: Vec<Batch>,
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
        &[]
    }

    /// The number of records.
    pub fn len(&self) -> usize {
        self.batches.iter().map(|batch| batch.entries.len()).sum()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Drops all but the records at these places.
    pub(super) fn keep_only(&mut self, places: std::ops::Range<u64>) {
        let mut place = 0..;
        for batch in &mut self.batches {
            batch.entries.retain(|_| place.next().is_some_and(|place| places.contains(&place)));
            let mut kept = Grids::new(batch.puzzles.rules());
            for entry in batch
                .entries
                .iter_mut()
                .filter(|entry| entry.extras.as_ref().is_none_or(|extras| extras.fault.is_none()))
            {
                kept.push(&batch.puzzles.get(entry.index));
                entry.index = kept.len() - 1;
            }
            batch.puzzles = kept;
        }
    }

    pub(super) fn clear(&mut self) {
        self.batches.truncate(1);
        for batch in &mut self.batches {
            batch.puzzles.clear();
            batch.entries.clear();
        }
    }

    #[inline]
    fn batch_for(&mut self, rules: &Rules) -> &mut Batch {
        match self.batches.last_mut() {
            Some(batch) if batch.puzzles.rules() == rules => {}
            Some(batch) if batch.puzzles.is_empty() => batch.puzzles.reset(rules),
            _ => self.batches.push(Batch { puzzles: Grids::new(rules), entries: Vec::new() }),
        }
        let last = self.batches.len() - 1;
        &mut self.batches[last]
    }

    /// Appends a record that is nothing but a 9×9 puzzle.
    #[inline]
    pub(super) fn push_quick(&mut self, context: &Context, line: u64, digits: &[u8; 81]) {
        let batch = self.batch_for(&context.rules);
        batch.entries.push(Entry { line, index: batch.puzzles.len(), extras: None });
        batch.puzzles.push_cells(digits);
    }

    pub(super) fn push(&mut self, context: &Context, draft: Draft) {
        let side = context.side;
        let rules = match &draft.map {
            Some(map) => context.rules.with_regions(map).map_err(|error| error.to_string()),
            None if context.needs_map => {
                Err(format!("a side of {side} has no blocks: give --regions, or --box 1x{side}"))
            }
            None => Ok(context.rules.clone()),
        };
        let mut extras = Extras::default();
        if context.keep_fields {
            extras.fields = draft.fields;
            extras.solution = draft
                .solution
                .zip(draft.puzzle.as_ref().ok())
                .map(|(marks, board)| context.solution(&marks, board));
        }
        let batch = self.batch_for(rules.as_ref().unwrap_or(&context.rules));
        let index = batch.puzzles.len();
        match draft.puzzle.and_then(|board| rules.map(|_| board)) {
            Ok(board) => {
                batch.puzzles.push_cells(&board.cells);
                board.bans.into_iter().for_each(|ban| batch.puzzles.ban_in_last(ban));
                (extras.symbols, extras.brought_map) = (board.symbols, draft.map.is_some());
            }
            Err(cause) => extras.fault = Some(cause),
        }
        batch.entries.push(Entry {
            line: draft.line,
            index,
            extras: (extras != NO_EXTRAS).then(|| Box::new(extras)),
        });
    }
}
