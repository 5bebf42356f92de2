//! What a format can't do: errors end the output, and losses are reported beside it.

use std::io;

use super::format::Format;

/// A few losses are enough to act on, and the limit bounds memory.
const MAX_LOSSES: usize = 20;

/// Why output can't take the form that was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WriteError {
    /// The question's answers have no form in this format.
    #[error("these answers can't be written in the format {0}")]
    Format(Format),
    /// The input's records do not stand apart as bytes, as in a pickle.
    #[error("its records can't be copied byte for byte")]
    NotVerbatim,
    /// The input's records can't follow those of the first in one file.
    #[error(
        "its records can't be joined to those of the first input: they need the same header or bare layout"
    )]
    NotJoinable,
    /// A column was asked for that the table lacks.
    #[error("there is no column {name:?}: the columns are {}", known.join(", "))]
    NoColumn {
        /// The name that was given.
        name: String,
        /// Those that could be.
        known: Vec<String>,
    },
    /// A column was asked for twice.
    #[error("the column {0:?} is named twice")]
    RepeatedColumn(String),
    /// A puzzle has rules that the format can't hold, and the format has no way to refuse just that record.
    #[error("{place}: refused: the format {format} can't hold {rules}: use line, csv or jsonl")]
    Rules {
        /// Where the puzzle is, as `FILE:LINE`.
        place: String,
        /// The format.
        format: Format,
        /// What it lacks, such as "pencil marks".
        rules: String,
    },
    /// An export is one problem for another solver, and there is a second record.
    #[error("the format {0} holds one puzzle, and there are several: export each by itself")]
    Several(Format),
}

impl From<WriteError> for io::Error {
    fn from(error: WriteError) -> Self {
        Self::new(io::ErrorKind::InvalidInput, error)
    }
}

/// Something that the format could not hold. Each is reported once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Loss {
    /// A field that the header has no column for, and the line where it first appears.
    Field(String, u64),
    /// A part of the rules, such as "the variant", that the caller gave and must give again to read the output.
    Rules(&'static str),
    /// A stored answer that is no board, and so can't go into an array: why, and the line of the first.
    Answer(String, u64),
}

impl Loss {
    fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Field(one, _), Self::Field(other, _)) => one == other,
            (Self::Answer(..), Self::Answer(..)) => true,
            _ => self == other,
        }
    }

    pub(super) fn add_to(self, losses: &mut Vec<Self>) {
        if losses.len() < MAX_LOSSES && !losses.iter().any(|known| known.is_like(&self)) {
            losses.push(self);
        }
    }
}
