//! The numbers that stand for a puzzle when it is compared with the others.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem::discriminant;
use std::num::NonZero;

use xdoku_sudoku::board::{Grid, HouseKind, RuleFamily, Rules};
use xdoku_sudoku::make::{Class, GridForm, class_key};

/// Hashes of 64 bits: the odds of any false match among ten million puzzles are about 1 in 200,000.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fingerprint {
    /// What it shares with its isomorphs.
    pub class: u64,
    /// What it shares with its exact repeats.
    pub exact: u64,
    /// What it shares with other puzzles on its solution grid, if it has only one.
    pub grid: Option<GridPrint>,
}

/// The hash of a solution grid. Its lowest bit says whether the board has [many grids](grid_classes).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct GridPrint(NonZero<u64>);

impl GridPrint {
    fn new(hash: u64, is_one_of_many: bool) -> Option<Self> {
        NonZero::new(hash << 1 | u64::from(is_one_of_many)).map(Self)
    }

    pub fn is_one_of_many(self) -> bool {
        self.0.get() & 1 == 1
    }
}

/// A cautious figure for the number of solution grids that are not isomorphs. `None` if there are so few that
/// unrelated puzzles often share one: 6×6 has 49.
pub(super) fn grid_classes(rules: &Rules) -> Option<f64> {
    let side = rules.shape().side();
    let has = |kind| rules.extra_houses().iter().any(|house| house.kind() == kind);
    let variants = || {
        [HouseKind::Diagonal, HouseKind::Window, HouseKind::DisjointGroup]
            .into_iter()
            .filter(|&kind| has(kind))
    };
    match (rules.family(), side) {
        _ if rules.shape().is_overlapping() => Some(f64::INFINITY),
        (RuleFamily::Houses, _) if !rules.shape().is_ordinary() => None,
        (RuleFamily::Plain, 8) => Some(8e5),
        (RuleFamily::Plain, 9) => Some(5.4e9),
        (RuleFamily::Plain, 10..) => Some(f64::INFINITY),
        (RuleFamily::Houses, 9) if variants().count() + usize::from(rules.is_jigsaw()) == 1 => Some(1e7),
        (RuleFamily::Houses, 10..) => Some(1e7),
        // A grid's key holds its rules, and chance does not give two puzzles the same cages.
        (RuleFamily::Constrained(_), _) if rules.has_own_clues() => Some(f64::INFINITY),
        _ => None,
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// What the puzzles of one kind share: the shape and the variants, but no map, cages or lines of their own.
pub(super) fn kind_of(rules: &Rules) -> u64 {
    let has_own_clues = rules.has_own_clues();
    let extra_houses = rules.extra_houses().iter().map(|house| hash(discriminant(&house.kind())));
    let variants = rules.constraints().iter().filter(|_| !has_own_clues).map(hash);
    let extras: BTreeSet<u64> = extra_houses.chain(variants).collect();
    hash((rules.shape(), rules.is_jigsaw(), has_own_clues, extras))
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
        let marks = puzzle.eliminations().iter().fold(0, |sum, gone| sum ^ hash((gone.cell, gone.digit)));
        let exact = hash((kind ^ marks, puzzle.cells()));
        let classic = solution.filter(|_| rules.is_classic()).and_then(|grid| grid.cells().try_into().ok());
        let form = classic.map(GridForm::quick);
        let grid = solution.and_then(|solution| match &form {
            Some(form) => GridPrint::new(hash(form.cells), true),
            None if grid_classes(rules).is_some() => GridPrint::new(hash(class_key(solution)), true),
            // Nearly every grid would be an isomorph of another, so only equal ones count.
            None => GridPrint::new(hash((kind, solution.cells())), false),
        });
        let class = match form {
            // The solution's form gives the puzzle's class too, with no second search.
            Some(form) if !puzzle.has_pencil_marks() => hash((grid, form.pattern_of(puzzle.cells()))),
            _ => hash(Class::of(puzzle)),
        };
        Self { class, exact, grid }
    }
}
