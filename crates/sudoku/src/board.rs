//! The board and its rules. Nothing here searches.

mod constraint;
mod grid;
mod grids;
mod rules;
mod shape;
mod symbols;
mod validate;

pub use constraint::Breach;
pub use constraint::{Constraint, ConstraintKind, Relation};
pub use grid::Elimination;
pub use grid::Grid;
pub use grids::Grids;
pub use rules::RuleFamily;
pub use rules::{House, HouseKind, Rules, Variant};
pub use shape::{Cell, Shape};
pub use symbols::Symbols;
pub use validate::Clash;

/// Why a board, or its rules, can't be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    /// The side is outside the supported range.
    #[error("a side of {0} is outside the limits, {min} to {max}", min = Shape::MIN_SIDE, max = Shape::MAX_SIDE)]
    Side(usize),
    /// The number of cells (first) is not the board's (second).
    #[error("{0} cells, {1} expected")]
    CellCount(usize, usize),
    /// A cell holds a number (second) larger than the side (third).
    #[error("value {1} at {0} in a {2}x{2} grid")]
    Digit(Cell, u8, usize),
    /// A jigsaw map does not cut the board into equal, connected regions.
    #[error("bad region map: {0}")]
    Regions(String),
    /// The operation is not defined for this board.
    #[error("{0}")]
    Unsupported(&'static str),
    /// The text is not a puzzle, or not a list of symbols.
    #[error("{0}")]
    Text(String),
    /// The engine's cancel flag was set before the board was finished.
    #[error("cancelled")]
    Cancelled,
}

/// The digits in a set where bit `d` stands for digit `d`, smallest first.
pub fn digits_in(mut set: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let digit = (set != 0).then(|| set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        digit
    })
}
