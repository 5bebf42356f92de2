//! A table's columns in their final order, with their names and what each holds.

use std::collections::{HashMap, HashSet};

use xdoku_sudoku::board::Layout;

use super::columns::{Carried, Columns, Key};
use super::error::WriteError;
use super::format::Format;
use super::schema::{ColumnKind, Role, Schema};
use crate::record::FieldType;

/// The columns that a table has only if they are asked for, or in the case of the first two, if a record needs them.
const ON_REQUEST: [(&str, Content); 6] = [
    ("regions", Content::Regions),
    ("rules", Content::Rules),
    ("file", Content::File),
    ("line", Content::Line),
    ("givens", Content::Givens),
    ("guesses", Content::Guesses),
];
/// Our columns that are about a puzzle's cells, and so would mislead beside a puzzle that is made from that one.
const ABOUT_CELLS: [&str; 10] = [
    "added",
    "clash",
    "conflict",
    "graded_answer",
    "marks",
    "other_solution",
    "redundant",
    "reference_answer",
    "steps",
    "stored_answer",
];
/// Prefixes alone would grow without end where many columns share a name.
const MAX_PREFIXES: usize = 3;

/// Where a column's values come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// The finding's puzzle, or else the record's.
    Puzzle,
    /// The record's puzzle, or what a malformed record has in its place.
    OldPuzzle,
    /// The finding's verdict.
    Verdict,
    /// The record's own verdict, or else the finding's.
    KeptVerdict,
    /// The finding's solution.
    Solution,
    /// The record's own `solution`, or else the finding's.
    KeptSolution,
    /// One of the question's own columns, by its place.
    Own(usize),
    /// One of the input's fields, by its place among those that are carried.
    Carried(usize),
    /// The jigsaw's map, if the puzzle has its own.
    Regions,
    /// The words for what the cells can't say.
    Rules,
    /// The name of the input.
    File,
    /// The record's line.
    Line,
    /// The number of filled cells in the puzzle.
    Givens,
    /// The finding's count of guesses.
    Guesses,
}

/// What is known of a column's values before the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stated {
    Ours(ColumnKind),
    /// A field, with its type if its container had types.
    Carried(Option<FieldType>),
}

#[derive(Clone, Debug)]
pub(super) struct Heading {
    pub name: String,
    pub content: Content,
    #[cfg_attr(not(any(feature = "numpy", feature = "parquet")), allow(dead_code))]
    pub stated: Stated,
    /// The name as it opens a member of a JSON object: `"name":`.
    pub json_key: String,
}

/// Where a row says what its puzzle's cells can't.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RulesPlace {
    Column,
    /// After the cells, as on a line, since there is no column for it.
    AfterCells,
    /// The caller knows the rules that it gave, so only a jigsaw's own map follows the cells.
    Known,
}

/// The columns of a table.
#[derive(Debug)]
pub struct Header {
    pub(super) schema: Schema,
    pub(super) headings: Vec<Heading>,
    /// The place of each of the input's fields among those that are carried.
    pub(super) carried: HashMap<Key, usize>,
    /// The names that a field can't have as it is.
    taken: HashSet<String>,
    pub(super) rules_place: RulesPlace,
    pub(super) usual_layout: Option<Layout>,
    /// The columns were named by the caller, who wants no others.
    pub(super) is_selected: bool,
    /// A row may have columns that the header lacks, as a JSON object may.
    pub(super) can_grow: bool,
    /// Boards are numbers, so their symbols do not matter.
    pub(super) is_of_arrays: bool,
}

impl Header {
    /// For a caller that takes each [`Content`] of a row by itself, and none of the input's fields.
    pub fn unnamed(schema: Schema) -> Self {
        Self {
            schema,
            headings: Vec::new(),
            carried: HashMap::new(),
            taken: HashSet::new(),
            rules_place: RulesPlace::Known,
            usual_layout: None,
            is_selected: true,
            can_grow: false,
            is_of_arrays: false,
        }
    }

    /// The columns in the order of the manual.
    pub(super) fn new(columns: &Columns, format: Format) -> Self {
        Self::reserving(&[], columns, format)
    }

    /// The same, where no field may have one of these names.
    fn reserving(reserved: &[&str], columns: &Columns, format: Format) -> Self {
        let schema = columns.schema();
        let is_of_arrays = matches!(format, Format::Npy | Format::Npz);
        let mut header = Self {
            is_selected: false,
            is_of_arrays,
            usual_layout: columns.usual_layout,
            ..Self::unnamed(schema)
        };
        let solution = if schema.keeps_solution() { Content::KeptSolution } else { Content::Solution };
        if format == Format::Npy {
            header.push_ours("", if schema.is_of_solutions() { solution } else { Content::Puzzle });
            return header;
        } else if format == Format::Npz {
            header.push_ours("puzzles", Content::Puzzle);
            header.push_ours("solutions", solution);
        } else {
            header.push_ours("puzzle", Content::Puzzle);
            header.push_ours(
                "verdict",
                if schema.has_verdict() { Content::Verdict } else { Content::KeptVerdict },
            );
            header.push_ours("solution", solution);
        }
        for (place, column) in schema.columns().iter().enumerate() {
            header.push_ours(column.name(), Content::Own(place));
        }
        if columns.has_regions {
            header.push_ours("regions", Content::Regions);
        }

        let has_old_puzzle = matches!(schema.role(), Role::Rewrite | Role::Transform) && !is_of_arrays;
        header.taken.extend(has_old_puzzle.then(|| "input_puzzle".into()));
        header.taken.extend(reserved.iter().chain(&["rules"]).map(|&name| name.into()));
        let carried =
            |is_displaced| columns.carried.iter().filter(move |column| column.is_displaced == is_displaced);
        carried(false).for_each(|column| header.push_carried(column));
        if !is_of_arrays {
            carried(true).for_each(|column| header.push_carried(column));
        }

        if has_old_puzzle {
            header.push_ours("input_puzzle", Content::OldPuzzle);
        }
        if columns.has_rules || (columns.has_symbols && !is_of_arrays) {
            header.push_ours("rules", Content::Rules);
        }
        header.place_rules(format);
        header
    }

    /// Only these of the columns, in this order.
    pub(super) fn selecting(
        names: &[impl AsRef<str>],
        columns: &Columns,
        format: Format,
    ) -> Result<Self, WriteError> {
        let mut header = Self::reserving(&ON_REQUEST.map(|(name, _)| name), columns, format);
        for (name, content) in ON_REQUEST {
            if !header.has(content) {
                header.push_ours(name, content);
            }
        }
        let all = std::mem::take(&mut header.headings);
        for name in names.iter().map(AsRef::as_ref) {
            let Some(heading) = all.iter().find(|heading| heading.name == name) else {
                let known = all.into_iter().map(|heading| heading.name).collect();
                return Err(WriteError::NoColumn { name: name.into(), known });
            };
            if header.has(heading.content) {
                return Err(WriteError::RepeatedColumn(name.into()));
            }
            header.headings.push(heading.clone());
        }
        header.is_selected = true;
        header.place_rules(format);
        Ok(header)
    }

    /// Whether a table with only these columns has nothing of the input's fields, so that they need not be read.
    pub fn needs_no_fields(names: &[impl AsRef<str>], schema: Schema) -> bool {
        let is_answer = |heading: &Heading| match heading.content {
            Content::Solution => schema.role() == Role::Answer,
            Content::Puzzle | Content::OldPuzzle | Content::KeptVerdict | Content::KeptSolution => false,
            _ => true,
        };
        let header = Self::selecting(names, &Columns::new(schema), Format::Csv);
        header.is_ok_and(|header| !names.is_empty() && header.headings.iter().all(is_answer))
    }

    pub(super) fn has(&self, content: Content) -> bool {
        self.headings.iter().any(|heading| heading.content == content)
    }

    /// The name for a field, which differs from ours and from those for which `is_used` holds.
    pub(super) fn free_name(
        &self,
        field: &str,
        is_displaced: bool,
        is_used: impl Fn(&str) -> bool,
    ) -> String {
        // An answer under its own name would pass for that of the new puzzle.
        let is_outdated = match self.schema.role() {
            Role::Transform => is_displaced || ABOUT_CELLS.contains(&field),
            Role::Rewrite => ABOUT_CELLS.contains(&field),
            _ => false,
        };
        let prefixed = (usize::from(is_outdated)..=MAX_PREFIXES).map(|count| "input_".repeat(count) + field);
        let numbered = (self.carried.len() + 1..).map(|number| format!("{field}_{number}"));
        prefixed.chain(numbered).find(|name| !self.taken.contains(name) && !is_used(name)).unwrap_or_default()
    }

    fn place_rules(&mut self, format: Format) {
        self.can_grow = !format.has_header() && !self.is_selected;
        let has_column = self.can_grow || self.has(Content::Rules);
        self.rules_place = if has_column { RulesPlace::Column } else { RulesPlace::AfterCells };
    }

    fn push_ours(&mut self, name: &str, content: Content) {
        let kind = match content {
            Content::Own(place) => self.schema.columns()[place].kind(),
            Content::Line | Content::Givens | Content::Guesses => ColumnKind::Number,
            Content::Puzzle | Content::OldPuzzle | Content::Solution | Content::KeptSolution => {
                ColumnKind::Board
            }
            _ => ColumnKind::Text,
        };
        self.push(name.into(), content, Stated::Ours(kind));
    }

    fn push_carried(&mut self, column: &Carried) {
        let name = self.free_name(&column.key.0, column.is_displaced, |_| false);
        let place = self.carried.len();
        self.carried.insert(column.key.clone(), place);
        self.push(name, Content::Carried(place), Stated::Carried(column.field_type));
    }

    fn push(&mut self, name: String, content: Content, stated: Stated) {
        let json_key = format!("{}:", serde_json::Value::from(name.as_str()));
        self.taken.insert(name.clone());
        self.headings.push(Heading { name, content, stated, json_key });
    }
}
