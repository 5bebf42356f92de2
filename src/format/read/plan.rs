//! How one input is read.

/// How one input is read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {}

impl Plan {
    /// The name of the puzzle's field, if records have named fields.
    pub fn puzzle_name(&self) -> Option<&str> {
        None
    }

    /// The name of the field with the stored answer, if there is one.
    pub fn answer_name(&self) -> Option<&str> {
        None
    }

    /// Whether records can be copied byte for byte.
    pub fn is_verbatim(&self) -> bool {
        false
    }

    /// A table's header line.
    pub fn header(&self) -> &[u8] {
        &[]
    }
}
