//! The board and its rules. Nothing here searches.

mod automaton;
mod breach;
mod cell;
mod clue;
mod constraint;
mod digit_set;
mod fit;
mod grid;
mod grids;
mod held;
mod layout;
mod rules;
mod shape;
mod symbols;
mod validate;

pub use automaton::{Automaton, Move, State};
pub use breach::Breach;
pub use cell::Cell;
pub use constraint::{Constraint, ConstraintKind, Relation, third_of};
pub use digit_set::DigitSet;
pub use grid::Elimination;
pub use grid::Grid;
pub use grids::Grids;
pub(crate) use held::HeldDigits;
pub use layout::Layout;
pub use rules::RuleFamily;
pub use rules::{House, HouseKind, Rules, Variant};
pub use shape::Shape;
pub use symbols::Symbols;
pub use validate::Clash;

pub use crate::error::BoardError;
