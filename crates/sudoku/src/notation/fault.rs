//! Why a text is no board, and what would help. Nothing here names a flag of the command.

/// A setting of the reader that would get past a fault.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    /// Give the side of the boards.
    GiveSize,
    /// Give the layout of the board, which is one of these.
    GiveLayout(Vec<String>),
    /// Name the text's encoding.
    GiveEncoding,
    /// Say whether lines of the Interactive Sudoku Solver's text are one puzzle or a puzzle each.
    ChooseIssOrLines,
    /// Read it as an exact-cover problem.
    ReadAsCover,
    /// Name the sheet of a workbook, or the file in an archive.
    NameMember,
    /// Ask for the verdict under the rules that were read.
    AsRead,
}

/// Why one record is malformed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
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
