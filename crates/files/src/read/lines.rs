//! What plain text, tables and JSON Lines have in common: they are made of lines.

use std::sync::Arc;

use super::bytes::lines::count_lines;
use crate::record::Records;

/// A place between two lines, from which reading can start again.
#[derive(Clone, Debug)]
pub struct Place {
    pub offset: usize,
    /// The number of the line after it.
    pub line: u64,
    /// The line before it is blank, or there is none.
    pub after_gap: bool,
    /// The last record before it could still be given an answer.
    pub after_puzzle: bool,
    /// The last title before it that names a variant.
    pub heading: Option<Arc<str>>,
}

impl Place {
    pub const START: Self = Self { offset: 0, line: 1, after_gap: true, after_puzzle: false, heading: None };

    /// The place after these whole lines, the last of which is a record.
    pub fn after(&self, lines: &[u8]) -> Self {
        Self { offset: lines.len(), line: self.line + count_lines(lines), after_gap: false, ..self.clone() }
    }
}

/// What comes after a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Nothing,
    /// More text, which may add to the last record.
    More,
    /// A pause. A puzzle on a line is owed its answer.
    Pause,
    /// Text that will not be read. A record that it cuts through is dropped.
    Cut,
}

/// A layout that is made of lines. It is given whole ones.
pub trait Lines: Send + Sync {
    /// The end of the records in a text that need nothing after them, if that can be found without parsing.
    fn cut(&self, text: &[u8], from: &Place, ending: Ending) -> Option<Place>;

    /// The same for a text up to a place that [`Self::cut`] gave when it saw only the last few lines.
    fn end_of_stretch(&self, text: &[u8], from: &Place) -> Place {
        from.after(text)
    }

    /// Appends the records that no later line could change. Returns the place from which to go on.
    fn parse(&self, text: &[u8], from: &Place, ending: Ending, records: &mut Records) -> Place;

    /// The number of records in a text that [`Self::cut`] gave, if that is quicker to find than they are.
    fn count(&self, text: &[u8], from: &Place) -> Option<usize>;
}
