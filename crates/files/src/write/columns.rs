//! What a table needs columns for, as far as the records seen so far show.

use std::collections::{HashMap, HashSet};

use xdoku_sudoku::board::{Layout, Shape, Symbols};
use xdoku_sudoku::notation::rules_text::rules_text;

use super::schema::Schema;
use super::spelling::is_iss_in_table;
use crate::record::{Batch, Field, FieldList, FieldType, Record};

/// The fields and rules that some records carry. A header must name them before the first record is written.
#[derive(Clone, Debug)]
pub struct Columns {
    schema: Schema,
    pub(super) carried: Vec<Carried>,
    keys: HashSet<Key>,
    pub(super) has_regions: bool,
    pub(super) has_rules: bool,
    /// Some board is in other symbols than ours, which the `rules` column then lists.
    pub(super) has_symbols: bool,
    /// The side that a reader of the output takes for granted: that of the first board.
    pub(super) usual_layout: Option<Layout>,
}

/// What makes a field the same one in every input: its name, and how many columns before it have that name too.
pub(super) type Key = (String, usize);

/// A field of the input that gets a column.
#[derive(Clone, Debug)]
pub(super) struct Carried {
    pub key: Key,
    /// It is the input's own puzzle, answer or verdict. These go after its other fields.
    pub is_displaced: bool,
    pub field_type: Option<FieldType>,
}

/// The key of each column.
pub(super) fn keys_of(list: &FieldList) -> Vec<Key> {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    let key = |column| {
        let count = counts.entry(list.name(column)).or_default();
        *count += 1;
        (list.name(column).into(), *count - 1)
    };
    (0..list.len()).map(key).collect()
}

/// Where a field is in its record.
#[derive(Clone, Copy, Debug)]
pub(super) enum Origin {
    /// At this place among [`Record::fields`].
    Other(usize),
    Answer,
    Puzzle,
    /// The same as `Other`, for the field named `verdict`.
    Verdict(usize),
}

impl Origin {
    #[inline]
    pub fn field(self, record: Record<'_>) -> Option<Field<'_>> {
        match self {
            Self::Other(place) | Self::Verdict(place) => Some(record.field_at(place)),
            Self::Answer => record.answer_field(),
            Self::Puzzle => record.puzzle_field(),
        }
    }

    pub fn is_displaced(self) -> bool {
        !matches!(self, Self::Other(_))
    }
}

/// Passes on each field of the record that needs a column of its own, in order. `verdict` is the place of that name
/// in the record's list of columns. Returns where the record's verdict is, if it has one.
#[inline]
pub(super) fn for_each_carried<'a>(
    record: Record<'a>,
    schema: Schema,
    verdict: Option<usize>,
    mut each: impl FnMut(Field<'a>, Origin),
) -> Option<Origin> {
    let mut old_verdict = None;
    for (place, field) in record.fields().enumerate() {
        if Some(field.column()) == verdict {
            old_verdict = Some((field, Origin::Verdict(place)));
        } else {
            each(field, Origin::Other(place));
        }
    }
    if let Some(answer) = record.answer_field()
        && !(schema.keeps_solution() && stays_in_solution(answer))
    {
        each(answer, Origin::Answer);
    }
    // What a malformed record has for a puzzle goes into the `puzzle` column itself.
    if let Some(puzzle) = record.puzzle_field()
        && record.text().is_none()
    {
        each(puzzle, Origin::Puzzle);
    }
    let (field, origin) = old_verdict?;
    if schema.has_verdict() {
        each(field, origin);
    }
    Some(origin)
}

/// Whether a stored answer that passes through is the `solution` column as it stands. A list is shown there as a line.
#[inline]
pub(super) fn stays_in_solution(answer: Field) -> bool {
    answer.name() == "solution" && !(answer.is_json() && answer.text().starts_with('['))
}

impl Columns {
    /// No fields yet, for output of this kind.
    pub fn new(schema: Schema) -> Self {
        Self {
            schema,
            carried: Vec::new(),
            keys: HashSet::new(),
            has_regions: schema.has_new_maps(),
            has_rules: schema.has_new_maps(),
            has_symbols: false,
            usual_layout: None,
        }
    }

    /// The kind of output that they are for.
    pub fn schema(&self) -> Schema {
        self.schema
    }

    /// Adds the columns that these records need.
    pub fn learn(&mut self, batch: &Batch) {
        self.learn_rules(batch);
        if batch.is_bare() {
            return;
        }
        let verdict = batch.columns().find("verdict");
        let mut unseen: Vec<Option<Key>> = keys_of(batch.columns()).into_iter().map(Some).collect();
        for record in batch.records() {
            self.has_regions |= record.brought_map();
            for_each_carried(record, self.schema, verdict, |field, origin| {
                if let Some(key) = unseen[field.column()].take() {
                    self.add(Carried {
                        key,
                        is_displaced: origin.is_displaced(),
                        field_type: field.field_type(),
                    });
                }
            });
        }
    }

    fn learn_rules(&mut self, batch: &Batch) {
        let rules = batch.puzzles().rules();
        let mut readable = batch.records().filter(|record| record.text().is_none()).peekable();
        let is_iss = |record: &Record| is_iss_in_table(&(*record).into(), rules);
        if readable.peek().is_some_and(is_iss) {
            self.usual_layout.get_or_insert(Shape::CLASSIC.layout());
        }
        if readable.any(|record| !is_iss(&record)) {
            let words = rules_text(rules, &Symbols::FROM_ONE);
            self.has_rules |= !words.is_empty();
            self.has_symbols |= words != rules_text(rules, batch.symbols());
            self.learn_layout(rules.shape().layout());
        }
    }

    fn learn_layout(&mut self, layout: Layout) {
        self.has_rules |= *self.usual_layout.get_or_insert(layout) != layout;
    }

    /// Adds the columns that were learnt from later records.
    pub fn merge(&mut self, later: &Self) {
        self.has_regions |= later.has_regions;
        self.has_rules |= later.has_rules;
        self.has_symbols |= later.has_symbols;
        if let Some(layout) = later.usual_layout {
            self.learn_layout(layout);
        }
        later.carried.iter().for_each(|column| self.add(column.clone()));
    }

    fn add(&mut self, column: Carried) {
        if self.keys.insert(column.key.clone()) {
            self.carried.push(column);
        }
    }
}
