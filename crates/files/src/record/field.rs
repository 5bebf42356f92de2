//! What a record holds beside its puzzle.

use std::collections::HashMap;

use super::field_type::FieldType;

/// The names of an input's fields, and their types if it has types. Batches share one list.
#[derive(Clone, Debug, Default)]
pub struct FieldList {
    columns: Vec<(String, Option<FieldType>)>,
    /// The first place of each name. A table may have several columns of one name.
    places: HashMap<String, usize>,
}

impl FieldList {
    /// Appends a column, and returns its place.
    pub fn push(&mut self, name: &str, field_type: Option<FieldType>) -> usize {
        let place = self.columns.len();
        self.columns.push((name.into(), field_type));
        self.places.entry(name.into()).or_insert(place);
        place
    }

    /// The place of the first column with this name.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.places.get(name).copied()
    }

    /// The number of columns.
    pub fn len(&self) -> usize {
        self.columns.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.columns.is_empty()
    }

    /// The name of the column at this place.
    #[inline]
    pub fn name(&self, column: usize) -> &str {
        &self.columns[column].0
    }

    /// Its type in the container that it came from.
    pub fn field_type(&self, column: usize) -> Option<FieldType> {
        self.columns[column].1
    }
}

/// Something that a record holds beside its puzzle, such as an id or a rating.
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    pub(super) list: &'a FieldList,
    pub(super) column: usize,
    pub(super) text: &'a str,
    pub(super) is_json: bool,
}

impl<'a> Field<'a> {
    /// Its column or key. Text before and after a puzzle on a line is named `id` and `comment`.
    #[inline]
    pub fn name(self) -> &'a str {
        self.list.name(self.column)
    }

    /// The place of its name in the batch's [`FieldList`].
    #[inline]
    pub fn column(self) -> usize {
        self.column
    }

    /// Its type in the container that it came from.
    pub fn field_type(self) -> Option<FieldType> {
        self.list.field_type(self.column)
    }

    /// Its value.
    #[inline]
    pub fn text(self) -> &'a str {
        self.text
    }

    /// Whether the text is the JSON for a value that was not a string.
    #[inline]
    pub fn is_json(self) -> bool {
        self.is_json
    }

    /// Whether it is JSON's `null`.
    #[inline]
    pub fn is_null(self) -> bool {
        self.is_json && self.text == "null"
    }

    /// Whether the text can stand as it is in CSV or TSV, and between two quotes in JSON.
    #[inline]
    pub fn is_plain(self) -> bool {
        let is_special = |byte: u8| (byte < b' ') | (byte == b'"') | (byte == b',') | (byte == b'\\');
        // A fold vectorises, where a search that stops early would not.
        let has_special = self.text.bytes().fold(false, |any, byte| any | is_special(byte));
        !has_special && !needs_guard(self.text)
    }
}

/// Whether CSV must have an apostrophe before this text: a spreadsheet would run it as a formula, or it looks like a
/// formula that has its apostrophe already. Reading takes that apostrophe off again.
#[inline]
pub fn needs_guard(text: &str) -> bool {
    if text.as_bytes().first().is_none_or(u8::is_ascii_alphanumeric) {
        return false;
    }
    let text = text.trim_start_matches('\'');
    let is_formula = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    is_formula && !text.parse::<f64>().is_ok_and(f64::is_finite)
}

/// Fields are equal if their names and their values are.
impl PartialEq for Field<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name() && self.text == other.text && self.is_json == other.is_json
    }
}

impl Eq for Field<'_> {}
