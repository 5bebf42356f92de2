//! New puzzles. Puzzle `n` depends on the settings and `n` alone.
//!
//! A random full grid is dug down to a minimal puzzle. If that misses what was asked for, a few givens are put back
//! and it is dug again, keeping whichever is nearer. With a spread, the digging stops at the puzzle's own count.

use std::ops::{Range, RangeInclusive};

use super::dig::{self, Dig};
use super::fill::Filler;
use super::jigsaw::random_jigsaw;
use super::stir::stirred_grid;
use crate::random::Random;
use crate::solve::Engine;
use crate::sudoku::{BoardError, Family, Grid, Rules, Shape};

/// Tries before settling for a puzzle that is not minimal, and before giving up on one with few enough givens.
const TRIES_FOR_MINIMAL: usize = 400;
const TRIES_FOR_FEW: usize = 20_000;

/// A pattern for the places of the givens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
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
            let (row, column, last) = (cell / side, cell % side, side - 1);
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

/// One puzzle in the making.
struct Draft {
    random: Random,
    givens: RangeInclusive<usize>,
    solution: Grid<'static>,
    /// The nearest puzzle on this solution so far, and by how much it misses.
    best: Option<(Grid<'static>, usize)>,
    result: Option<Generated>,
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

    pub(crate) fn has_random_regions(&self) -> bool {
        self.random_regions
    }

    pub(crate) fn is_spread(&self) -> bool {
        self.spread
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Whether it may well reject a puzzle and dig again, many times over.
    pub(crate) fn is_choosy(&self) -> bool {
        // A first dig mostly ends near 24 givens of 81.
        let is_easy_spread = self.spread && 7 * self.givens.start() >= 2 * self.rules.shape().area();
        self.symmetry != Symmetry::None
            || self.pattern.is_some()
            || (self.givens != (0..=usize::MAX) && !is_easy_spread)
    }

    /// How many puzzles to make in step: enough to fill the lanes, if the first of them are then not too long in coming.
    pub(crate) fn batch_size(&self) -> usize {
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
    pub(crate) fn generate_again(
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

    pub(super) fn fewest_givens(&self) -> usize {
        match self.rules.family() {
            Family::Plain if self.rules.is_classic() && !self.random_regions => 17,
            // Two digits that are both missing could change places.
            Family::Plain | Family::Houses => self.rules.shape().side() - 1,
            Family::Constrained(_) => 0,
        }
    }

    /// Digs puzzles that share their rules, in step.
    fn dig_out(
        &self,
        engine: &mut Engine,
        numbers: Range<u64>,
        round: u64,
    ) -> Result<Vec<Generated>, BoardError> {
        let (shape, fewest) = (self.rules.shape(), self.fewest_givens());
        let needed = if self.spread { self.givens.start() } else { self.givens.end() };
        if self.givens.is_empty() || *needed < fewest || *self.givens.start() > shape.area() {
            return Err(BoardError::Text(format!(
                "a puzzle with one solution has {fewest} to {} givens",
                shape.area()
            )));
        }
        let orbits = self.symmetry.orbits(shape.side());
        let symmetric = self.symmetry != Symmetry::None;
        // Minimal puzzles with two fifths of the cells given are too rare to look for.
        let tries_for_minimal =
            if 5 * self.givens.start() > 2 * shape.area() { 0 } else { TRIES_FOR_MINIMAL };
        let counts = if self.spread { self.counts(&orbits)? } else { Vec::new() };
        let start = |number: u64| {
            let count = number.checked_rem(counts.len() as u64).map(|place| counts[place as usize]);
            Draft {
                // With the count in the key, runs with one seed and different counts have different grids.
                random: Random::keyed([self.seed, count.unwrap_or(0) as u64, round], number),
                givens: count.map_or(self.givens.clone(), |count| count..=count),
                solution: Grid::empty(&self.rules),
                best: None,
                result: None,
            }
        };
        let mut drafts: Vec<Draft> = numbers.map(start).collect();
        let mut filler = Filler::new(&self.rules, engine);
        for attempt in 0..TRIES_FOR_FEW {
            let mut open: Vec<&mut Draft> =
                drafts.iter_mut().filter(|draft| draft.result.is_none()).collect();
            if open.is_empty() {
                return Ok(drafts.into_iter().filter_map(|draft| draft.result).collect());
            }
            // Some grids have no puzzle of the kind, above all with a symmetry.
            if attempt % if symmetric { 32 } else { 512 } == 0 {
                self.renew(&mut open, &mut filler)?;
            }
            let mut digs: Vec<Dig> =
                open.iter_mut().map(|draft| draft.next_dig(&orbits, self.spread)).collect();
            if symmetric {
                dig::keep_needed(engine, &mut digs, &orbits);
            }
            dig::dig(engine, &mut digs, &orbits, None);
            // A dig that ends where it began can't improve on the best puzzle, nor finish before its last try.
            let is_news = |draft: &Draft, dig: &Dig| {
                attempt >= tries_for_minimal
                    || draft.best.as_ref().is_none_or(|(best, _)| *best != dig.puzzle)
            };
            let news: Vec<(&mut Draft, Dig)> =
                open.into_iter().zip(digs).filter(|(draft, dig)| is_news(draft, dig)).collect();
            let redundant = match symmetric && !self.spread {
                true => dig::count_redundant(engine, &news.iter().map(|(_, dig)| dig).collect::<Vec<_>>()),
                false => vec![0; news.len()],
            };
            // A dig that was cut short would pass for a minimal puzzle.
            if engine.is_cancelled() {
                return Err(BoardError::Cancelled);
            }
            for ((draft, Dig { puzzle, .. }), redundant) in news.into_iter().zip(redundant) {
                let givens = puzzle.givens();
                let outside =
                    draft.givens.start().saturating_sub(givens) + givens.saturating_sub(*draft.givens.end());
                let miss = outside + redundant;
                if miss == 0 || attempt >= tries_for_minimal {
                    let filled = draft.fill_up(puzzle.clone(), &orbits);
                    draft.result = filled.map(|puzzle| Generated {
                        puzzle,
                        solution: draft.solution.clone(),
                        minimal: miss == 0 && !self.spread,
                    });
                }
                if draft.result.is_none() && draft.best.as_ref().is_none_or(|&(_, least)| miss <= least) {
                    draft.best = Some((puzzle, miss));
                }
            }
        }
        Err(BoardError::Text(format!("no such puzzle turned up in {TRIES_FOR_FEW} tries: allow more givens")))
    }

    /// The counts in the range that whole orbits can add up to.
    fn counts(&self, orbits: &[Vec<usize>]) -> Result<Vec<usize>, BoardError> {
        let mut is_sum = vec![false; self.rules.shape().area() + 1];
        is_sum[0] = true;
        for orbit in orbits {
            (orbit.len()..is_sum.len()).rev().for_each(|sum| is_sum[sum] |= is_sum[sum - orbit.len()]);
        }
        let counts: Vec<usize> =
            (0..is_sum.len()).filter(|sum| is_sum[*sum] && self.givens.contains(sum)).collect();
        if counts.is_empty() {
            return Err(BoardError::Unsupported("no puzzle with this symmetry has that many givens"));
        }
        Ok(counts)
    }

    /// Starts each draft again on a new full grid.
    fn renew(&self, drafts: &mut [&mut Draft], filler: &mut Filler) -> Result<(), BoardError> {
        let mut randoms: Vec<&mut Random> = drafts.iter_mut().map(|draft| &mut draft.random).collect();
        let grids = self.full_grids(&mut randoms, filler)?;
        drafts.iter_mut().zip(grids).for_each(|(draft, grid)| (draft.solution, draft.best) = (grid, None));
        Ok(())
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

impl Draft {
    /// At first the full grid. Then a neighbour of the best puzzle, which is dug to the end unless
    /// `stops_at_count`.
    fn next_dig(&mut self, orbits: &[Vec<usize>], stops_at_count: bool) -> Dig {
        let wanted = *self.givens.start();
        let (mut untried, mut puzzle) = (self.random.order(orbits.len()), self.solution.clone());
        let mut added = None;
        if let Some((best, _)) = &self.best {
            let (mut blank, mut given): (Vec<usize>, Vec<usize>) =
                untried.iter().partition(|&&index| best.cells()[orbits[index][0]] == 0);
            untried = if best.givens() < wanted {
                // One given goes first, in the hope that it takes two others to replace it.
                let first = given.pop();
                given.into_iter().chain(blank).chain(first).collect()
            } else {
                // A few new givens are tried last, in the hope that they push more of the old ones out.
                let kept_blank = blank.split_off(blank.len().min(2 + self.random.below(3)));
                kept_blank.iter().flat_map(|&index| &orbits[index]).for_each(|&cell| puzzle.put(cell, 0));
                added = Some(blank.len());
                blank.into_iter().chain(given).collect()
            };
        }
        Dig::new(puzzle, untried).down_to(if stops_at_count { wanted } else { 0 }).with_surplus(added)
    }

    /// Adds givens until there are enough. `None` if there are then too many.
    fn fill_up(&mut self, mut puzzle: Grid<'static>, orbits: &[Vec<usize>]) -> Option<Grid<'static>> {
        if puzzle.givens() < *self.givens.start() {
            for orbit in self.random.order(orbits.len()).into_iter().map(|index| &orbits[index]) {
                if puzzle.givens() < *self.givens.start()
                    && puzzle.givens() + orbit.len() <= *self.givens.end()
                {
                    orbit.iter().for_each(|&cell| puzzle.put(cell, self.solution.cells()[cell]));
                }
            }
        }
        self.givens.contains(&puzzle.givens()).then_some(puzzle)
    }
}
