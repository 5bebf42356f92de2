//! The settings for new puzzles. Puzzle `n` depends on these and `n` alone, within one version of xdoku.

use std::ops::RangeInclusive;

use xdoku_base::random::Random;

use super::{ClueKind, Symmetry};
use crate::board::{Grid, RuleFamily, Rules};

/// What kind of puzzle to make.
#[derive(Clone, Debug)]
pub struct Generator {
    pub(super) rules: Rules,
    pub(super) seed: u64,
    pub(super) symmetry: Symmetry,
    pub(super) givens: RangeInclusive<usize>,
    pub(super) spread: bool,
    /// Whether each cell is given.
    pub(super) pattern: Option<Vec<bool>>,
    pub(super) random_regions: bool,
    pub(super) clues: Option<ClueKind>,
}

/// Which of a generator's puzzles to make. Each round has other puzzles for the same numbers.
#[derive(Clone, Copy, Debug)]
pub struct Draw {
    pub number: u64,
    pub round: u64,
}

impl Draw {
    /// The puzzle that a number has unless that is rejected.
    pub fn first(number: u64) -> Self {
        Self { number, round: 0 }
    }

    /// The puzzle that replaces this one.
    #[must_use]
    pub fn next(self) -> Self {
        Self { round: self.round + 1, ..self }
    }
}

impl Generator {
    /// Minimal puzzles with no symmetry and any number of givens.
    pub fn new(rules: &Rules, seed: u64) -> Self {
        Self {
            rules: rules.clone(),
            seed,
            symmetry: Symmetry::None,
            givens: 0..=usize::MAX,
            spread: false,
            pattern: None,
            random_regions: false,
            clues: None,
        }
    }

    /// Sets the pattern of the givens.
    #[must_use]
    pub fn with_symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Sets how many givens there are. Where no minimal puzzle with that many is found, one is filled up to it.
    #[must_use]
    pub fn with_givens(self, givens: RangeInclusive<usize>) -> Self {
        Self { givens, ..self }
    }

    /// Whether the puzzles take each count of [`Self::with_givens`] in turn: for `30..=32` they have 30, 31, 32, 30 and so
    /// on. A count that the symmetry makes impossible is skipped. The puzzles are then not minimal, and much quicker to
    /// make on a large board.
    #[must_use]
    pub fn with_spread(self, spread: bool) -> Self {
        Self { spread, ..self }
    }

    /// Puts the givens on exactly the filled cells of this board, whose digits do not matter. That settles their number
    /// and their symmetry, so it is an error to ask for others.
    #[must_use]
    pub fn with_pattern(self, pattern: &Grid) -> Self {
        Self { pattern: Some(pattern.cells().iter().map(|&digit| digit != 0).collect()), ..self }
    }

    /// Whether each puzzle is a jigsaw with a new map, which is in its [rules](Grid::rules).
    #[must_use]
    pub fn with_random_regions(self, random_regions: bool) -> Self {
        Self { random_regions, ..self }
    }

    /// Gives each puzzle clues of its own, which are in its [rules](Grid::rules), and as few givens as they allow. A
    /// killer has none, and its cages have the symmetry instead.
    #[must_use]
    pub fn with_clues(self, clues: ClueKind) -> Self {
        Self { clues: Some(clues), ..self }
    }

    /// Whether each puzzle has new clues.
    #[doc(hidden)]
    pub fn has_clues(&self) -> bool {
        self.clues.is_some()
    }

    /// Whether each puzzle has a new map.
    #[doc(hidden)]
    pub fn has_random_regions(&self) -> bool {
        self.random_regions
    }

    /// Whether the givens are on the cells of a pattern.
    #[doc(hidden)]
    pub fn has_pattern(&self) -> bool {
        self.pattern.is_some()
    }

    /// Whether the puzzles take each count of givens in turn.
    #[doc(hidden)]
    pub fn is_spread(&self) -> bool {
        self.spread
    }

    /// The rules of its puzzles, but for any random regions and new clues.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Whether it may well reject a puzzle and dig again, many times over.
    #[doc(hidden)]
    pub fn is_choosy(&self) -> bool {
        // A first dig mostly ends near 24 givens of 81.
        let is_easy_spread = self.spread && 7 * self.givens.start() >= 2 * self.rules.shape().area();
        self.symmetry != Symmetry::None
            || self.pattern.is_some()
            || self.has_clues()
            || (self.givens != (0..=usize::MAX) && !is_easy_spread)
    }

    /// How many puzzles to make in step: enough to fill the lanes, if the first of them are then not too long in coming.
    #[doc(hidden)]
    pub fn batch_size(&self) -> usize {
        let [plain, symmetric, choosy] = match self.rules.shape().side() {
            _ if self.has_constraints() || self.pattern.is_some() || self.random_regions => [1; 3],
            _ if self.rules.shape().is_overlapping() => [128, 16, 1],
            ..=9 => [2048, 1024, 256],
            10..=12 => [1024, 32, 4],
            _ => [32, 1, 1],
        };
        match self.is_choosy() {
            false => plain,
            true if self.givens == (0..=usize::MAX) => symmetric,
            true => choosy,
        }
    }

    /// Whether its puzzles have constraints, from the rules or of their own.
    pub(super) fn has_constraints(&self) -> bool {
        self.rules.has_constraints() || self.has_clues()
    }

    /// The source of chance for one puzzle.
    pub(super) fn random(&self, draw: Draw) -> Random {
        Random::keyed([self.seed, 0, draw.round], draw.number)
    }

    /// Minimal puzzles with over two fifths of the cells given are too rare to look for. So are those of overlapping
    /// grids that meet any other wish.
    pub(super) fn seeks_minimal(&self, givens: usize) -> bool {
        5 * givens <= 2 * self.rules.shape().area() && !self.rules.shape().is_overlapping()
    }

    /// No puzzle with one solution has fewer givens than this.
    pub(super) fn fewest_givens(&self) -> usize {
        match self.rules.family() {
            _ if self.has_clues() => 0,
            RuleFamily::Plain if self.rules.is_classic() && !self.random_regions => 17,
            // Two digits that are both missing could change places.
            RuleFamily::Plain | RuleFamily::Houses => {
                (self.rules.shape().digits() - 1).min(self.rules.shape().area())
            }
            RuleFamily::Constrained(_) => 0,
        }
    }
}
