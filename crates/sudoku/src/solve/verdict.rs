//! What became of a puzzle.

use std::fmt;

/// What became of one puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// Exactly one solution.
    Unique,
    /// Two or more.
    Multiple,
    /// At least one: the search was told to stop there.
    Solved,
    /// It breaks no rule, and has no solution.
    Unsolvable,
    /// Two givens clash, or the givens break a constraint.
    Invalid,
    /// The record was not readable as a puzzle.
    Malformed,
    /// The time for it ran out.
    Timeout,
    /// The record is readable, but is not answered: it may have rules that were not read, or the question is not
    /// defined for it.
    Refused,
}

xdoku_base::parse_by_name!(Verdict, "verdict");

impl Verdict {
    /// Every verdict, in the order of their discriminants.
    pub const ALL: &[Self] = &[
        Self::Unique,
        Self::Multiple,
        Self::Solved,
        Self::Unsolvable,
        Self::Invalid,
        Self::Malformed,
        Self::Timeout,
        Self::Refused,
    ];

    /// The word that the command prints.
    #[inline]
    pub fn name(self) -> &'static str {
        match self {
            Self::Unique => "unique",
            Self::Multiple => "multiple",
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Invalid => "invalid",
            Self::Malformed => "malformed",
            Self::Timeout => "timeout",
            Self::Refused => "refused",
        }
    }

    /// The verdict on a valid puzzle whose solutions were counted up to `limit`.
    #[doc(hidden)]
    #[inline]
    pub fn of_count(count: u64, limit: u64) -> Self {
        match count {
            0 => Self::Unsolvable,
            1 if limit == 1 => Self::Solved,
            1 => Self::Unique,
            _ => Self::Multiple,
        }
    }

    /// Whether the puzzle is known to have a solution.
    pub fn is_solvable(self) -> bool {
        matches!(self, Self::Unique | Self::Multiple | Self::Solved)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
