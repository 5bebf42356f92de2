//! The rating and the steps of one puzzle.

use super::{Rater, Rating, Step};
use crate::board::{DigitSet, Grid, Grids, Symbols};
use crate::solve::{Engine, Verdict};

/// A puzzle's rating, or its verdict if it is not unique.
pub fn rate(puzzle: &Grid) -> Result<Rating, Verdict> {
    let mut rater = Rater::new(puzzle.rules());
    let puzzles = Grids::from(puzzle);
    let mut engine = Engine::default();
    let answers = engine.run(&puzzles, rater.goal(false));
    let ratings: Vec<_> = rater.ratings(&puzzles, answers).collect();
    ratings[0].map(|rating| rating.expect("this rater has no ceiling"))
}

/// The steps that solve a puzzle, as far as the scale's techniques go, or its verdict if it is not unique.
pub fn explain(puzzle: &Grid) -> Result<Vec<Step>, Verdict> {
    let mut rater = Rater::new(puzzle.rules());
    let puzzles = Grids::from(puzzle);
    let mut engine = Engine::default();
    let answers = engine.run(&puzzles, rater.goal(false));
    rater.explain(&puzzles, answers, 0, &Symbols::default(), usize::MAX).map(|explanation| explanation.steps)
}

/// A blank's candidates before any step: the digits that its pencil marks allow, and that no cell it sees has.
#[doc(hidden)]
pub fn starting_candidates(board: &Grid, cell: usize) -> DigitSet {
    let rules = board.rules();
    let houses = rules.houses_of(cell).iter().map(|&house| rules.houses()[house].cells());
    let groups = rules.constraints().iter().flat_map(|constraint| constraint.distinct_groups());
    let seen = houses.chain(groups.filter(|group| group.contains(&cell))).flatten();
    let marks = board.eliminations().iter().filter(|elimination| usize::from(elimination.cell) == cell);
    let barred = seen.map(|&other| board.cells()[other]).chain(marks.map(|elimination| elimination.digit));
    board.shape().all_digits() - barred.collect()
}
