//! Which of the input's fields are carried into a table, and under what names.

use std::collections::{HashMap, HashSet};

use super::{ColumnKind, Role, Schema, Subject};
use crate::Field;
use crate::record::{FieldType, Scalar};
use xdoku_sudoku::board::{Grid, Symbols};
use xdoku_sudoku::notation::rules_text::rules_text;

/// The columns that every table starts with.
pub(super) const COMMON: [&str; 3] = ["puzzle", "verdict", "solution"];
pub(super) const REGIONS: &str = "regions";
pub(super) const OLD_PUZZLE: &str = "input_puzzle";
pub(super) const RULES: &str = "rules";

/// The fields that some records carry. A header must name them before the first record is written.
#[derive(Clone, Debug)]
pub struct Columns {
    pub(super) schema: Schema,
    carried: Vec<Carried>,
    /// For each name in the input: its columns. A record may have several fields of one name.
    by_name: HashMap<String, Vec<usize>>,
    pub(super) has_regions: bool,
    pub(super) has_rules: bool,
}

#[derive(Clone, Debug)]
struct Carried {
    source: String,
    /// It is the input's own puzzle, answer or verdict. These go after its other fields.
    is_displaced: bool,
}

/// A record's fields, sorted by where they go.
pub(super) struct Fields<'a> {
    others: Vec<Field<'a>>,
    /// Those that stay in the column of their name.
    pub verdict: Option<Field<'a>>,
    pub solution: Option<Field<'a>>,
    displaced: [Option<Field<'a>>; 3],
    /// The place of the input's verdict among the others.
    verdict_place: Option<usize>,
}

impl<'a> Fields<'a> {
    pub fn of(subject: &Subject<'a>, schema: Schema) -> Self {
        let others: Vec<Field> = subject.fields().collect();
        let record = subject.record();
        let verdict_place = others.iter().position(|field| field.name() == "verdict");
        let (mut old_verdict, mut answer) = (verdict_place.map(|place| others[place]), record.answer_field());
        let verdict = old_verdict.take_if(|_| !schema.has_verdict());
        // An answer that is a JSON list is shown as a line, and so must be carried too.
        let is_list = |field: &Field| field.is_json() && subject.answer_board().is_some();
        let solution =
            answer.take_if(|field| schema.keeps_solution() && field.name() == "solution" && !is_list(field));
        let displaced = [answer, record.puzzle_field(), old_verdict];
        Self { others, verdict, solution, displaced, verdict_place }
    }

    /// Each field that needs a column of its own, and whether it is displaced.
    pub fn carried(&self) -> impl Iterator<Item = (Field<'a>, bool)> {
        let others =
            self.others.iter().copied().enumerate().filter(|&(place, _)| Some(place) != self.verdict_place);
        let displaced = self.displaced.into_iter().flatten();
        others.map(|(_, field)| (field, false)).chain(displaced.map(|field| (field, true)))
    }
}

/// Finds the columns of one record's fields, each in constant time.
pub(super) struct Finder {
    /// Records mostly have the same fields in the same order.
    expected: usize,
    is_taken: Vec<bool>,
}

impl Finder {
    pub fn new(columns: &Columns) -> Self {
        Self { expected: 0, is_taken: vec![false; columns.carried.len()] }
    }

    /// A column for this name that the record has not filled yet.
    pub fn take(&mut self, columns: &Columns, name: &str) -> Option<usize> {
        let is_free = |&column: &usize| self.is_taken.get(column) == Some(&false);
        let expected =
            Some(self.expected).filter(is_free).filter(|&next| columns.carried[next].source == name);
        let column = expected.or_else(|| {
            let same_name = columns.by_name.get(name)?;
            same_name.get(same_name.partition_point(|column| !is_free(column))).copied()
        })?;
        (self.is_taken[column], self.expected) = (true, column + 1);
        Some(column)
    }
}

impl Columns {
    /// No fields yet, for output of this kind.
    pub fn new(schema: Schema) -> Self {
        let (has_regions, has_rules) = (schema.has_new_maps, schema.has_new_maps);
        Self { schema, carried: Vec::new(), by_name: HashMap::new(), has_regions, has_rules }
    }

    pub fn schema(&self) -> Schema {
        self.schema
    }

    /// Adds the columns that a record needs.
    pub fn learn(&mut self, subject: &Subject) {
        self.has_regions |= subject.record().brought_map();
        self.has_rules = self.has_rules || !rules_of(subject, subject.puzzle().ok().as_ref()).is_empty();
        let fields = Fields::of(subject, self.schema);
        self.add(fields.carried().map(|(field, is_displaced)| (field.name(), is_displaced)));
    }

    /// Adds the columns that were learnt from later records.
    pub fn merge(&mut self, later: &Self) {
        self.has_regions |= later.has_regions;
        self.has_rules |= later.has_rules;
        self.add(later.carried.iter().map(|column| (column.source.as_str(), column.is_displaced)));
    }

    fn add<'a>(&mut self, fields: impl Iterator<Item = (&'a str, bool)>) {
        let mut finder = Finder::new(self);
        let new: Vec<_> = fields.filter(|(name, _)| finder.take(self, name).is_none()).collect();
        for (name, is_displaced) in new {
            self.by_name.entry(name.into()).or_default().push(self.carried.len());
            self.carried.push(Carried { source: name.into(), is_displaced });
        }
    }

    /// Puts the columns in their final order, and names them.
    pub(super) fn into_header(self) -> Header {
        let mut sorted: Vec<&Carried> = self.carried.iter().collect();
        sorted.sort_by_key(|column| column.is_displaced);
        let mut columns =
            Self { has_regions: self.has_regions, has_rules: self.has_rules, ..Self::new(self.schema) };
        columns.add(sorted.iter().map(|column| (column.source.as_str(), column.is_displaced)));

        let own = self.schema.columns().iter().map(|column| column.name());
        let optional =
            [self.has_regions.then_some(REGIONS), self.has_old_puzzle().then_some(OLD_PUZZLE), Some(RULES)];
        let mut taken: HashSet<String> =
            COMMON.into_iter().chain(own).chain(optional.into_iter().flatten()).map(String::from).collect();
        let name = |(place, column): (usize, &Carried)| {
            // Prefixes alone would grow without end where many columns share a name.
            // An answer under its own name would pass for that of the new puzzle.
            let is_outdated = column.is_displaced && self.schema.role() == Role::Transform;
            let prefixed = (usize::from(is_outdated)..4).map(|count| "input_".repeat(count) + &column.source);
            let numbered = (place + 1..).map(|number| format!("{}_{number}", column.source));
            prefixed.chain(numbered).find(|name| taken.insert(name.clone())).unwrap_or_default()
        };
        Header { carried: columns.carried.iter().enumerate().map(name).collect(), columns }
    }

    pub(super) fn has_old_puzzle(&self) -> bool {
        matches!(self.schema.role(), Role::Rewrite | Role::Transform)
    }
}

/// Columns with their names in the output, which differ from ours and from each other.
#[derive(Debug)]
pub(super) struct Header {
    pub columns: Columns,
    pub carried: Vec<String>,
}

impl Header {
    /// The type of each column up to the last that is carried, where that is known: ours, or the input's.
    pub fn types(&self, of_input: &[(String, FieldType)]) -> Vec<Option<FieldType>> {
        let own = self.columns.schema.columns().iter().map(|column| match column.kind() {
            ColumnKind::Number => Some(FieldType { scalar: Scalar::INTEGER, depth: 0 }),
            ColumnKind::Tenths => Some(FieldType { scalar: Scalar::Double, depth: 0 }),
            _ => None,
        });
        let carried = self.columns.carried.iter().map(|column| {
            of_input.iter().find(|(name, _)| *name == column.source).map(|&(_, field_type)| field_type)
        });
        let common = COMMON.map(|_| Some(FieldType::TEXT));
        common.into_iter().chain(own).chain(self.columns.has_regions.then_some(None)).chain(carried).collect()
    }

    /// Every column, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let columns = &self.columns;
        let own = columns.schema.columns().iter().map(|column| column.name());
        let first = COMMON.into_iter().chain(own).chain(columns.has_regions.then_some(REGIONS));
        let last = columns
            .has_old_puzzle()
            .then_some(OLD_PUZZLE)
            .into_iter()
            .chain(columns.has_rules.then_some(RULES));
        let (first, last) = (first.map(|name| -> &str { name }), last.map(|name| -> &str { name }));
        first.chain(self.carried.iter().map(String::as_str)).chain(last)
    }
}

/// The value of the `rules` field, which is empty for a plain board.
pub(super) fn rules_of(subject: &Subject, puzzle: Option<&Grid>) -> String {
    match puzzle {
        _ if subject.is_written_with_rules() => String::new(),
        Some(puzzle) if !puzzle.rules().is_classic() || *subject.symbols() != Symbols::FROM_ONE => {
            rules_text(puzzle.rules(), subject.symbols())
        }
        _ => String::new(),
    }
}
