//! How one input is read. It is settled once, by the input's first records and the options.

use std::sync::Arc;

use xdoku_sudoku::board::{Rules, Symbols};

use super::chunk::Supply;
use super::decoder::Decoder;
use super::options::InputFormat;
use super::rows::decode::RowDecoder;
use super::rows::roles::Address;
use crate::record::{FieldList, Records};

/// How one input is read: its layout, its size and symbols, and which field is which.
#[derive(Debug)]
pub struct Plan {
    format: InputFormat,
    pub(super) decoder: Arc<Decoder>,
    /// `None` for plain text.
    pub(super) rows: Option<Arc<RowDecoder>>,
    puzzle_name: Option<String>,
    answer_name: Option<String>,
    pub(super) header: Vec<u8>,
    pub(super) is_verbatim: bool,
    /// The line that gives the number of puzzles, and that number.
    pub(super) announced: Option<(u64, u64)>,
}

/// An input that is ready to be read.
pub struct Opened {
    pub plan: Plan,
    pub supply: Box<dyn Supply>,
    /// Its first records.
    pub sample: Records,
}

impl Plan {
    pub(super) fn of_text(format: InputFormat, decoder: &Arc<Decoder>) -> Self {
        Self {
            format,
            decoder: Arc::clone(decoder),
            rows: None,
            puzzle_name: None,
            answer_name: None,
            header: Vec::new(),
            is_verbatim: true,
            announced: None,
        }
    }

    pub(super) fn of_rows(format: InputFormat, rows: &Arc<RowDecoder>, is_verbatim: bool) -> Self {
        Self {
            rows: Some(Arc::clone(rows)),
            puzzle_name: Some(rows.roles.puzzle.name()).filter(|name| !name.is_empty()),
            answer_name: rows.roles.answer.as_ref().map(Address::name),
            is_verbatim,
            ..Self::of_text(format, &rows.decoder)
        }
    }

    /// Records of this input, of which there are none yet.
    pub(super) fn no_records(&self) -> Records {
        let mut records = Records::default();
        records.reset(self.columns());
        records
    }

    /// The family of its layout.
    pub fn format(&self) -> InputFormat {
        self.format
    }

    /// The rules of a record that states neither a size nor rules of its own.
    pub fn rules(&self) -> &Rules {
        &self.decoder.rulebook.usual
    }

    /// The symbols of a board that does not show its own.
    pub fn symbols(&self) -> &Symbols {
        &self.decoder.symbols
    }

    /// The name of the puzzle's field, if records have named fields. Steps into nested fields are joined by dots.
    pub fn puzzle_name(&self) -> Option<&str> {
        self.puzzle_name.as_deref()
    }

    /// The name of the field with the stored answer, if there is one.
    pub fn answer_name(&self) -> Option<&str> {
        self.answer_name.as_deref()
    }

    /// The names of all fields of the first records, if records have named fields.
    pub fn field_names(&self) -> impl Iterator<Item = &str> {
        let count = if self.rows.is_some() { self.columns().len() } else { 0 };
        (0..count).map(|column| self.columns().name(column)).filter(|name| !name.is_empty())
    }

    /// The names that the first records' fields may have, with their types if the container has types.
    pub fn columns(&self) -> &Arc<FieldList> {
        &self.decoder.columns
    }

    /// Whether every record has the fields of the first, and none of those gives rules or a map.
    pub fn is_uniform(&self) -> bool {
        self.rows.as_ref().is_some_and(|rows| rows.is_uniform())
    }

    /// Whether records can be copied byte for byte.
    pub fn is_verbatim(&self) -> bool {
        self.is_verbatim
    }

    /// A table's header line, with its end.
    pub fn header(&self) -> &[u8] {
        &self.header
    }
}
