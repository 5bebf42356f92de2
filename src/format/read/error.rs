//! Why an input or a record can't be read, and what would help. Nothing here names a flag of the command.

/// A setting in [`ReadOptions`](super::ReadOptions) that would get past a fault.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Name the puzzle's field.
    NameColumn,
    /// Name the answer's field.
    NameAnswer,
    /// List the symbols, which are likely one of these.
    ListSymbols(Vec<String>),
    /// Give a jigsaw's map, or blocks that are whole rows of this length.
    GiveRegions(usize),
    /// Give the shape, since the cells could be a board with blocks of this height and width.
    GiveShape(usize, usize),
    /// Let each record have its own size.
    AnySize,
    /// Read it as an exact-cover problem.
    ReadAsCover,
    /// Name the sheet of a workbook, or the file in an archive.
    NameMember,
}

/// What sort of trouble ended the reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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

/// Why an input can't be read any further. A single bad record is not an error: see [`Record::puzzle`](super::Record::puzzle).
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

/// Why one record is malformed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Fault {
    pub cause: String,
    pub remedy: Option<Remedy>,
}

impl Fault {
    pub fn with_remedy(cause: impl Into<String>, remedy: Remedy) -> Self {
        Self { cause: cause.into(), remedy: Some(remedy) }
    }
}

impl<T: Into<String>> From<T> for Fault {
    fn from(cause: T) -> Self {
        Self { cause: cause.into(), remedy: None }
    }
}
