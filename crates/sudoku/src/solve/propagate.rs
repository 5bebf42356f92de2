//! Boards with constraints: each rule narrows the cells' digits until none can, and the search guesses where guesses have
//! most often failed.
//!
//! `docs/internals/search.md` explains the design.

mod alternatives;
mod automaton;
mod board;
mod builder;
mod cases;
mod cell_set;
mod counting;
mod derive;
mod digit_sets;
mod houses;
mod lone;
mod lower;
mod model;
mod move_table;
mod payoff;
mod pointing;
mod rank;
mod rule;
mod search;
mod sum;
mod support;
mod thinning;
mod weights;

pub(crate) use lone::LoneConstraint;
use model::Model;
pub(crate) use thinning::ThinnedSearch;

use super::scalar::{Attempt, ScalarSolver};
use crate::board::{Grid, Rules};

#[derive(Default)]
pub(super) struct Propagate {
    /// That of the last puzzle, since the next often has the same rules.
    model: Option<(Rules, Model)>,
}

impl ScalarSolver for Propagate {
    const TAKES_CONSTRAINTS: bool = true;

    fn solve(&mut self, puzzle: &Grid, attempt: &mut Attempt) {
        self.model.take_if(|(rules, _)| rules != puzzle.rules());
        let (_, model) =
            self.model.get_or_insert_with(|| (puzzle.rules().clone(), lower::model_of(puzzle.rules())));
        search::search(model, puzzle, attempt);
    }
}
