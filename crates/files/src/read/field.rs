//! What a record holds beside its puzzle.

use super::split::value::Value;

/// Something that a record holds beside its puzzle, such as an id or a rating.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    name: String,
    text: String,
    is_json: bool,
}

impl Field {
    pub(crate) fn new(name: &str, text: &str) -> Self {
        Self { name: name.into(), text: text.into(), is_json: false }
    }

    pub(super) fn of_value(name: &str, value: &Value) -> Self {
        match value {
            Value::Text(text) => Self::new(name, text),
            _ => Self { name: name.into(), text: value.to_json(), is_json: true },
        }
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
