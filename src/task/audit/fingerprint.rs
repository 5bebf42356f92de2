//! The numbers that stand for a puzzle when it is compared with the others.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::num::NonZero;

use xdoku_sudoku::board::{Grid, RuleFamily};
use xdoku_sudoku::make::{GridForm, canonical};

/// Hashes of 64 bits: the odds of any false match among ten million puzzles are about 1 in 200,000.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fingerprint {
    /// The same for its isomorphs, if it has a canonical form.
    pub class: u64,
    /// The same for its exact repeats.
    pub exact: u64,
    /// Of its only solution: up to isomorphism on a classic board, and else as it is, since small boards have just a
    /// few classes of grids.
    pub grid: Option<NonZero<u64>>,
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Fingerprint {
    /// `solution` is given if it is the only one.
    pub fn of(puzzle: &Grid, solution: Option<&Grid>) -> Self {
        let rules = puzzle.rules();
        let of_houses =
            || rules.houses().iter().fold(hash(rules.shape()), |kind, house| hash((kind, house.cells())));
        let kind = match rules.family() {
            RuleFamily::Plain => hash(rules.shape()),
            RuleFamily::Houses => of_houses(),
            RuleFamily::Constrained(constraints) => hash((of_houses(), constraints)),
        };
        let marks = puzzle.eliminations().iter().fold(0, |sum, ban| sum ^ hash((ban.cell, ban.digit)));
        let exact = hash((kind ^ marks, puzzle.cells()));
        let classic = solution.filter(|_| rules.is_classic()).and_then(|grid| grid.cells().try_into().ok());
        let (class, grid) = match classic.map(GridForm::quick) {
            Some(form) if puzzle.has_pencil_marks() => (exact, Some(hash(form.cells))),
            // The solution's form gives the puzzle's class too, with no second search.
            Some(form) => {
                let grid = hash(form.cells);
                (hash((grid, form.pattern_of(puzzle.cells()))), Some(grid))
            }
            None => (
                canonical(puzzle).map_or(exact, |form| hash((kind, form.cells()))),
                solution.map(|grid| hash((kind, grid.cells()))),
            ),
        };
        Self { class, exact, grid: grid.and_then(NonZero::new) }
    }
}
