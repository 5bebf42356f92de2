//! Why an answer has no board.

use crate::board::Cell;

/// Why an answer can't be graded. `Display` says it in words that stand alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoAnswer {
    /// There is no text.
    #[error("the answer is empty")]
    Empty,
    /// There is a board, with no digit in it.
    #[error("the answer has only blanks")]
    Blank,
    /// Nothing follows the model's thinking.
    #[error("the answer has nothing but thinking")]
    OnlyThinking,
    /// The text ends before the thinking does, as at a limit on tokens.
    #[error("the answer is cut off in its thinking")]
    CutOff,
    /// There is an answer tag, with no board in it.
    #[error("the answer tag holds no board")]
    EmptyTag,
    /// The model's last word has no board, so any earlier one was only a draft.
    #[error("the final answer, box or correction holds no board")]
    Withdrawn,
    /// Nothing in the text looks like a board of the puzzle's size.
    #[error("the answer has no board of the puzzle's size")]
    NoBoard,
    /// The answer comes from another file, where it stands beside a different puzzle.
    #[error("the answer stands beside another puzzle in its own file: put both files in one order")]
    OtherPuzzle,
    /// A board has too few whole rows or too many.
    #[error("the answer has {found} whole rows, {expected} expected")]
    Rows {
        /// The rows that have the right number of cells.
        found: usize,
        /// The side of the puzzle.
        expected: usize,
    },
    /// A board has too few cells or too many.
    #[error("the answer has {found} cells, {expected} expected")]
    Cells {
        /// The cells of the answer.
        found: usize,
        /// The cells of the puzzle.
        expected: usize,
    },
    /// A cell holds a number that stands for no digit.
    #[error("the answer has {value} at {cell}")]
    Value {
        /// The number, as it is written.
        value: i64,
        /// Where it is.
        cell: Cell,
    },
}
