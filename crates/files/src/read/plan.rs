//! How one input is read. It is chosen once, from the input's first bytes and the options alone.

pub(super) mod choose;
pub(super) mod evidence;
mod one_board;
mod roles;
pub(super) mod table;

use super::decode::text::{Ending, Place};
use super::decoder::Decoder;
use super::entry::{Address, Entry, Roles};
use super::layout::table::Table;
use super::layout::{json_lines, text::Text};
use super::split::lines::count_lines;
use super::{InputFormat, ReadError, ReadOptions, Records};
use crate::record::FieldList;
use choose::Reading;
use std::sync::Arc;
use xdoku_sudoku::board::{Rules, Symbols};

#[derive(Debug)]
pub(super) enum Layout {
    Text(Text),
    Table(Table, Roles),
    JsonLines(Roles),
    /// With whether its records can be copied.
    Document(InputFormat, Roles, bool),
}

impl Layout {
    fn roles(&self) -> Option<&Roles> {
        match self {
            Self::Text(_) => None,
            Self::Table(_, roles) | Self::JsonLines(roles) | Self::Document(_, roles, _) => Some(roles),
        }
    }
}

/// How one input is read: its layout, its size and symbols, and which field is which.
#[derive(Debug)]
pub struct Plan {
    pub(super) layout: Layout,
    pub(super) decoder: Decoder,
    symbols: Symbols,
    puzzle_name: Option<String>,
    answer_name: Option<String>,
    pub(super) columns: Arc<FieldList>,
    /// The text was taken out of an archive or a workbook.
    pub(super) is_unpacked: bool,
}

impl Plan {
    pub(super) fn new(reading: Reading, options: &ReadOptions) -> Result<Self, ReadError> {
        // A table of ours has only whole boards, of whatever sizes its input had.
        let is_ours = reading
            .layout
            .roles()
            .is_some_and(|roles| roles.names.iter().take(3).eq(["puzzle", "verdict", "solution"]));
        let options = &ReadOptions { any_size: options.any_size || is_ours, ..options.clone() };
        let shown = options.symbols.as_ref().or(reading.evidence.symbols(reading.side));
        let decoder = Decoder::new(options, reading.side, shown.map(|symbols| symbols.symbol(1) == '0'))?;
        let symbols = shown.cloned().unwrap_or_default();
        let mut plan = Self {
            layout: reading.layout,
            decoder,
            symbols,
            puzzle_name: None,
            answer_name: None,
            columns: Arc::default(),
            is_unpacked: false,
        };
        plan.puzzle_name = plan.roles().map(|roles| roles.puzzle.name()).filter(|name| !name.is_empty());
        plan.answer_name = plan.roles().and_then(|roles| roles.answer.as_ref()).map(Address::name);
        let mut columns = FieldList::default();
        plan.field_names().for_each(|name| _ = columns.push(name, None));
        plan.columns = columns.into();
        Ok(plan)
    }

    /// The family of its layout.
    pub fn format(&self) -> InputFormat {
        match &self.layout {
            Layout::Text(text) if text.style.is_grid => InputFormat::Grid,
            Layout::Text(_) => InputFormat::Line,
            Layout::Table(..) => InputFormat::Csv,
            Layout::JsonLines(_) => InputFormat::JsonLines,
            Layout::Document(format, ..) => *format,
        }
    }

    /// The rules of a record that states neither a size nor rules of its own.
    pub fn rules(&self) -> &Rules {
        &self.decoder.rules
    }

    /// The symbols of a board that does not show its own.
    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    /// The name of the puzzle's field, if records have named fields. Steps into nested fields are joined by dots.
    pub fn puzzle_name(&self) -> Option<&str> {
        self.puzzle_name.as_deref()
    }

    /// The name of the field with the stored answer, if there is one.
    pub fn answer_name(&self) -> Option<&str> {
        self.answer_name.as_deref()
    }

    /// The names of all fields of the first records.
    pub fn field_names(&self) -> impl Iterator<Item = &str> {
        self.roles()
            .into_iter()
            .flat_map(|roles| &roles.names)
            .map(String::as_str)
            .filter(|name| !name.is_empty())
    }

    /// The names of the first records' fields, with their types if the container has types.
    pub fn columns(&self) -> &Arc<FieldList> {
        &self.columns
    }

    /// Whether every record has the fields of the first, and none of those gives rules or a map.
    pub fn is_uniform(&self) -> bool {
        self.roles().is_some_and(|roles| roles.is_simple() && roles.puzzle.position.is_some())
    }

    /// Whether records can be copied byte for byte.
    pub fn is_verbatim(&self) -> bool {
        !self.is_unpacked && !matches!(self.layout, Layout::Document(_, _, false))
    }

    /// A table's header line, with its end.
    pub fn header(&self) -> &[u8] {
        if let Layout::Table(table, _) = &self.layout { &table.header_bytes } else { &[] }
    }

    fn roles(&self) -> Option<&Roles> {
        self.layout.roles()
    }

    /// Parses whole lines or rows. Returns the place from which they must be given again, with those that follow.
    pub(super) fn parse(&self, text: &[u8], from: Place, ending: Ending, records: &mut Records) -> Place {
        match &self.layout {
            Layout::Text(layout) => return layout.parse(text, from, ending, &self.decoder, records),
            Layout::Table(table, roles) => table.parse(text, from.line, roles, &self.decoder, records),
            Layout::JsonLines(roles) => json_lines::parse(text, from.line, roles, &self.decoder, records),
            Layout::Document(..) => {}
        }
        Place {
            offset: text.len(),
            line: if ending == Ending::Nothing { from.line } else { from.line + count_lines(text) },
            ..from
        }
    }

    /// Decodes a document's entries, whose bytes are counted from `base`.
    pub(super) fn decode(&self, entries: &[Entry], base: u64, records: &mut Records) {
        if let Some(roles) = self.roles() {
            entries.iter().for_each(|entry| self.decoder.push_entry(entry, base, roles, records));
        }
    }
}
