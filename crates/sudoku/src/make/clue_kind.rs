//! The kinds of clue that new puzzles can have.

/// Clues that are drawn anew for each puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ClueKind {
    /// Cages with totals that cover the board, and no givens.
    Killer,
    /// Thermometers, which rise from their bulbs.
    Thermo,
    /// White dots between consecutive digits, and black dots between a digit and its double.
    Kropki,
    /// Arrows, whose shafts total their circles.
    Arrow,
}

xdoku_base::parse_by_name!(ClueKind, "kind of clue");

impl ClueKind {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::Killer, Self::Thermo, Self::Kropki, Self::Arrow];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Killer => "killer",
            Self::Thermo => "thermo",
            Self::Kropki => "kropki",
            Self::Arrow => "arrow",
        }
    }
}
