//! The forms of an exact-cover problem.

/// How an exact-cover problem is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProblemFormat {
    /// The text of Knuth's DLX programs.
    Dlx,
    /// A row of 0 and 1 for each option: as text, CSV, JSON or a NumPy array.
    Matrix,
    /// The names of each option's items: as JSON lists, which may have names, or as a line of words.
    Sets,
    /// The set-partitioning and set-covering files of Beasley's OR-Library.
    OrLibrary,
}

xdoku_base::parse_by_name!(ProblemFormat, "problem format");

impl ProblemFormat {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Dlx, Self::Matrix, Self::Sets, Self::OrLibrary];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dlx => "dlx",
            Self::Matrix => "matrix",
            Self::Sets => "sets",
            Self::OrLibrary => "or-library",
        }
    }
}
