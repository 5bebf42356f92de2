//! The symmetries that the givens of a puzzle may have.

/// A pattern for the places of the givens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symmetry {
    /// Any places.
    #[default]
    None,
    /// The same after a half turn.
    Rotate180,
    /// The same after a quarter turn.
    Rotate90,
    /// Left mirrors right.
    Mirror,
    /// Top mirrors bottom.
    Flip,
    /// The same when transposed.
    Diagonal,
}

xdoku_base::parse_by_name!(Symmetry, "symmetry");

impl Symmetry {
    /// Every symmetry.
    pub const ALL: &[Self] =
        &[Self::None, Self::Rotate180, Self::Rotate90, Self::Mirror, Self::Flip, Self::Diagonal];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Rotate180 => "rotate180",
            Self::Rotate90 => "rotate90",
            Self::Mirror => "mirror",
            Self::Flip => "flip",
            Self::Diagonal => "diagonal",
        }
    }

    /// The sets of cells that are given or blank together.
    pub(super) fn orbits(self, side: usize) -> Vec<Vec<usize>> {
        let image = |cell: usize| {
            let row = cell / side;
            let column = cell % side;
            let last = side - 1;
            let (row, column) = match self {
                Self::None => (row, column),
                Self::Rotate180 => (last - row, last - column),
                Self::Rotate90 => (column, last - row),
                Self::Mirror => (row, last - column),
                Self::Flip => (last - row, column),
                Self::Diagonal => (column, row),
            };
            row * side + column
        };
        let orbit = |first| {
            std::iter::successors(Some(first), |&cell| Some(image(cell)).filter(|&next| next != first))
                .collect()
        };
        (0..side * side)
            .map(orbit)
            .filter(|orbit: &Vec<usize>| orbit.iter().all(|&cell| cell >= orbit[0]))
            .collect()
    }
}
