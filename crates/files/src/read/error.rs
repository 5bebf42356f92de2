//! Why an input or a record can't be read, and what would help. Nothing here names a flag of the command.

pub use xdoku_sudoku::notation::fault::{Fault, Remedy};

/// What sort of trouble ended the reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReadErrorKind {
    /// The input can't be opened or read, or its compression is damaged.
    Io,
    /// It holds no puzzles in a known layout.
    NoPuzzles,
    /// It could be read in more than one way.
    Ambiguous,
    /// It breaks the grammar of its layout.
    Damaged,
    /// It is past a stated limit.
    TooLarge,
    /// The options don't fit it, or each other.
    Options,
}

/// Why an input can't be read any further. A single bad record is not an error: see [`Record::puzzle`](crate::Record::puzzle).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct ReadError {
    kind: ReadErrorKind,
    line: Option<u64>,
    cause: String,
    remedy: Option<Remedy>,
}

impl ReadError {
    pub(crate) fn new(kind: ReadErrorKind, line: impl Into<Option<u64>>, cause: impl ToString) -> Self {
        Self { kind, line: line.into(), cause: cause.to_string(), remedy: None }
    }

    pub(super) fn with_remedy(self, remedy: Remedy) -> Self {
        Self { remedy: Some(remedy), ..self }
    }

    /// Says which file of an archive, or which sheet, it is about.
    #[cfg(feature = "zip")]
    pub(super) fn within(self, noun: &str, name: &str) -> Self {
        Self { cause: format!("in the {noun} {name}: {}", self.cause), ..self }
    }

    /// What sort of trouble it is.
    pub fn kind(&self) -> ReadErrorKind {
        self.kind
    }

    /// The line at fault, from 1, if there is one.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// What would help, if anything is known to.
    pub fn remedy(&self) -> Option<&Remedy> {
        self.remedy.as_ref()
    }
}
