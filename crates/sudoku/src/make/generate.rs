//! New puzzles. Puzzle `n` depends on the settings and `n` alone.

mod drafts;

use std::ops::{Range, RangeInclusive};

use super::Symmetry;
use super::fill::Filler;
use super::jigsaw::random_jigsaw;
use super::stir::stirred_grid;
use crate::board::{BoardError, Grid, RuleFamily, Rules, Shape};
use crate::solve::Engine;
use xdoku_base::random::Random;

/// A new puzzle with one solution.
#[derive(Clone, Debug)]
pub struct Generated {
    puzzle: Grid<'static>,
    solution: Grid<'static>,
    minimal: bool,
}

impl Generated {
    pub(super) fn new(puzzle: Grid<'static>, solution: Grid<'static>, minimal: bool) -> Self {
        Self { puzzle, solution, minimal }
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Grid<'static> {
        &self.puzzle
    }

    /// Its solution.
    pub fn solution(&self) -> &Grid<'static> {
        &self.solution
    }

    /// Whether it is known to be minimal. It always is, unless the givens are spread, or none was found with the givens,
    /// symmetry or pattern asked for.
    pub fn is_minimal(&self) -> bool {
        self.minimal
    }
}

/// What kind of puzzle to make.
#[derive(Clone, Debug)]
pub struct Generator {
    pub(super) rules: Rules,
    seed: u64,
    pub(super) symmetry: Symmetry,
    pub(super) givens: RangeInclusive<usize>,
    pub(super) spread: bool,
    /// Whether each cell is given.
    pub(super) pattern: Option<Vec<bool>>,
    pub(super) random_regions: bool,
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

    /// Whether the puzzles take each count of [`Self::with_givens`] in turn, leaving out those that the symmetry can't
    /// have. They are then not minimal, and much quicker to make on a large board.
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

    pub fn has_random_regions(&self) -> bool {
        self.random_regions
    }

    pub fn is_spread(&self) -> bool {
        self.spread
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Whether it may well reject a puzzle and dig again, many times over.
    pub fn is_choosy(&self) -> bool {
        // A first dig mostly ends near 24 givens of 81.
        let is_easy_spread = self.spread && 7 * self.givens.start() >= 2 * self.rules.shape().area();
        self.symmetry != Symmetry::None
            || self.pattern.is_some()
            || (self.givens != (0..=usize::MAX) && !is_easy_spread)
    }

    /// How many puzzles to make in step: enough to fill the lanes, if the first of them are then not too long in coming.
    pub fn batch_size(&self) -> usize {
        let [plain, symmetric, choosy] = match self.rules.shape().side() {
            _ if self.rules.has_constraints() || self.pattern.is_some() || self.random_regions => [1; 3],
            ..=9 => [4096, 2048, 256],
            10..=12 => [1024, 32, 4],
            _ => [32, 1, 1],
        };
        match self.is_choosy() {
            false => plain,
            true if self.givens == (0..=usize::MAX) => symmetric,
            true => choosy,
        }
    }

    /// Makes the puzzles with these numbers. Ask for a thousand or more at a time, to fill the lanes.
    /// If the engine is cancelled, the error is [`BoardError::Cancelled`].
    pub fn generate(&self, engine: &mut Engine, numbers: Range<u64>) -> Result<Vec<Generated>, BoardError> {
        self.generate_again(engine, numbers, 0)
    }

    /// The same, with other puzzles for these numbers in each round.
    pub fn generate_again(
        &self,
        engine: &mut Engine,
        numbers: Range<u64>,
        round: u64,
    ) -> Result<Vec<Generated>, BoardError> {
        if let Some(pattern) = self.pattern()? {
            let climb = |number| Ok(self.climb(&pattern, engine, self.random(number, round), None)?.0);
            numbers.map(climb).collect()
        } else if self.random_regions {
            // Puzzles go in step only if they share their rules.
            numbers.map(|number| Ok(self.dig_out(engine, number..number + 1, round)?.remove(0))).collect()
        } else {
            self.dig_out(engine, numbers, round)
        }
    }

    pub(super) fn random(&self, number: u64, round: u64) -> Random {
        Random::keyed([self.seed, 0, round], number)
    }

    /// Minimal puzzles with over two fifths of the cells given are too rare to look for.
    pub(super) fn seeks_minimal(&self, givens: usize) -> bool {
        5 * givens <= 2 * self.rules.shape().area()
    }

    pub(super) fn fewest_givens(&self) -> usize {
        match self.rules.family() {
            RuleFamily::Plain if self.rules.is_classic() && !self.random_regions => 17,
            // Two digits that are both missing could change places.
            RuleFamily::Plain | RuleFamily::Houses => self.rules.shape().side() - 1,
            RuleFamily::Constrained(_) => 0,
        }
    }

    /// A grid from each source of chance.
    pub(super) fn full_grids(
        &self,
        randoms: &mut [&mut Random],
        filler: &mut Filler,
    ) -> Result<Vec<Grid<'static>>, BoardError> {
        let is_large = self.rules.is_plain() && self.rules.shape().side() > Shape::CLASSIC.side();
        if self.random_regions {
            let is_symmetric = matches!(self.symmetry, Symmetry::Rotate180 | Symmetry::Rotate90);
            randoms
                .iter_mut()
                .map(|random| random_jigsaw(&self.rules, is_symmetric, random, filler))
                .collect()
        } else if is_large && (self.spread || self.pattern.is_some()) {
            Ok(randoms.iter_mut().map(|random| stirred_grid(&self.rules, random)).collect())
        } else {
            filler.random_grids(randoms)
        }
    }
}
