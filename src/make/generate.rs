//! New puzzles. Puzzle `n` depends on the settings and `n` alone.
//!
//! A random full grid is dug down to a minimal puzzle. If that misses what was asked for, a few givens are put back
//! and it is dug again, keeping whichever is nearer.

use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::{Range, RangeInclusive};

use super::dig::{self, Dig};
use super::random::Random;
use crate::simd::ones;
use crate::solve::bands::{Bands, Guide};
use crate::solve::{Engine, Goal};
use crate::sudoku::{BoardError, Grid, Grids, Rules};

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
    fn orbits(self, side: usize) -> Vec<Vec<usize>> {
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
    /// The puzzle.
    pub fn puzzle(&self) -> &Grid<'static> {
        &self.puzzle
    }

    /// Its solution.
    pub fn solution(&self) -> &Grid<'static> {
        &self.solution
    }

    /// Whether it is known to be minimal. It always is, unless none was found with the givens and symmetry asked for.
    pub fn is_minimal(&self) -> bool {
        self.minimal
    }
}

/// What kind of puzzle to make.
#[derive(Clone, Debug)]
pub struct Generator {
    rules: Rules,
    seed: u64,
    symmetry: Symmetry,
    givens: RangeInclusive<usize>,
}

/// One puzzle in the making.
struct Draft {
    random: Random,
    solution: Grid<'static>,
    /// The nearest puzzle on this solution so far, and by how much it misses.
    best: Option<(Grid<'static>, usize)>,
    result: Option<Generated>,
}

impl Generator {
    /// Minimal puzzles with no symmetry and any number of givens.
    pub fn new(rules: &Rules, seed: u64) -> Self {
        Self { rules: rules.clone(), seed, symmetry: Symmetry::None, givens: 0..=usize::MAX }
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

    /// Whether it may reject a minimal puzzle and dig again.
    pub(crate) fn is_choosy(&self) -> bool {
        self.symmetry != Symmetry::None || self.givens != (0..=usize::MAX)
    }

    /// Makes the puzzles with these numbers. Ask for a thousand or more at a time, to fill the lanes.
    /// If the engine is cancelled, the error is [`BoardError::Cancelled`].
    pub fn generate(&self, engine: &mut Engine, numbers: Range<u64>) -> Result<Vec<Generated>, BoardError> {
        let shape = self.rules.shape();
        let fewest = if self.rules.is_classic() { 17 } else { shape.side() - 1 };
        if self.givens.is_empty() || *self.givens.end() < fewest || *self.givens.start() > shape.area() {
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
        let start = |number| Draft {
            random: Random::new(self.seed, number),
            solution: Grid::empty(&self.rules),
            best: None,
            result: None,
        };
        let mut drafts: Vec<Draft> = numbers.map(start).collect();
        for attempt in 0..TRIES_FOR_FEW {
            let mut open: Vec<&mut Draft> =
                drafts.iter_mut().filter(|draft| draft.result.is_none()).collect();
            if open.is_empty() {
                return Ok(drafts.into_iter().filter_map(|draft| draft.result).collect());
            }
            // Some grids have no puzzle of the kind, above all with a symmetry.
            if attempt % if symmetric { 32 } else { 512 } == 0 {
                for draft in &mut open {
                    (draft.solution, draft.best) = (self.random_solution(&mut draft.random, engine)?, None);
                }
            }
            let mut digs: Vec<Dig> =
                open.iter_mut().map(|draft| draft.next_dig(&orbits, *self.givens.start())).collect();
            dig::dig(engine, &mut digs, &orbits, None);
            let puzzles: Vec<&Grid> = digs.iter().map(|dig| &dig.puzzle).filter(|_| symmetric).collect();
            let mut redundant = dig::redundant(engine, &puzzles, None).into_iter().flatten();
            // A dig that was cut short would pass for a minimal puzzle.
            if engine.is_cancelled() {
                return Err(BoardError::Cancelled);
            }
            for (draft, Dig { puzzle, .. }) in open.into_iter().zip(digs) {
                let givens = puzzle.givens();
                let outside =
                    self.givens.start().saturating_sub(givens) + givens.saturating_sub(*self.givens.end());
                let miss = outside + redundant.next().map_or(0, |cells| cells.len());
                if miss == 0 || attempt >= tries_for_minimal {
                    let filled = self.fill_up(puzzle.clone(), draft, &orbits);
                    draft.result = filled.map(|puzzle| Generated {
                        puzzle,
                        solution: draft.solution.clone(),
                        minimal: miss == 0,
                    });
                }
                if draft.result.is_none() && draft.best.as_ref().is_none_or(|&(_, least)| miss <= least) {
                    draft.best = Some((puzzle, miss));
                }
            }
        }
        Err(BoardError::Text(format!("no such puzzle turned up in {TRIES_FOR_FEW} tries: allow more givens")))
    }

    /// Adds givens until there are enough. `None` if there are then too many.
    fn fill_up(
        &self,
        mut puzzle: Grid<'static>,
        draft: &mut Draft,
        orbits: &[Vec<usize>],
    ) -> Option<Grid<'static>> {
        if puzzle.givens() < *self.givens.start() {
            for orbit in draft.random.order(orbits.len()).into_iter().map(|index| &orbits[index]) {
                if puzzle.givens() < *self.givens.start()
                    && puzzle.givens() + orbit.len() <= *self.givens.end()
                {
                    orbit.iter().for_each(|&cell| puzzle.put(cell, draft.solution.cells()[cell]));
                }
            }
        }
        self.givens.contains(&puzzle.givens()).then_some(puzzle)
    }

    /// Full grids come from solvers whose order of search is fixed, never from the caller's engine.
    fn random_solution(&self, random: &mut Random, caller: &Engine) -> Result<Grid<'static>, BoardError> {
        let (shape, mut grid) = (self.rules.shape(), Grid::empty(&self.rules));
        if self.rules.is_classic() {
            // The blocks on the diagonal share no house, so any digits do there.
            for block in [0, 4, 8] {
                let cells = self.rules.houses()[18 + block].cells();
                cells.iter().zip(random.order(9)).for_each(|(&cell, digit)| grid.put(cell, digit as u8 + 1));
            }
            _ = Bands::new(&grid).search(&mut RandomFill { random, grid: &mut grid });
            return Ok(grid);
        }
        let mut engine = Engine::default();
        engine.cancel_with(caller);
        // Strict rules admit few grids, so each failure leaves fewer cells to chance. The last leaves one.
        for scattered in (1..=2 * shape.side()).rev() {
            grid = Grid::empty(&self.rules);
            for cell in random.order(shape.area()).into_iter().take(scattered).map(|index| shape.cell(index))
            {
                let digits = grid.candidates(cell.row(), cell.column());
                grid.set(
                    cell.row(),
                    cell.column(),
                    digits.get(random.below(digits.len())).copied().unwrap_or(0),
                );
            }
            if let Some(solution) = engine.search(&Grids::from(&grid), Goal::ANY).get(0).solution() {
                let names = random.order(shape.side());
                solution
                    .cells()
                    .iter()
                    .enumerate()
                    .for_each(|(cell, &digit)| grid.put(cell, names[usize::from(digit) - 1] as u8 + 1));
                return Ok(grid);
            } else if engine.is_cancelled() {
                return Err(BoardError::Cancelled);
            }
        }
        Err(BoardError::Unsupported("no full grid follows these rules"))
    }
}

impl Draft {
    /// At first the full grid. Then a neighbour of the best puzzle, which needs at least `wanted` givens.
    fn next_dig(&mut self, orbits: &[Vec<usize>], wanted: usize) -> Dig {
        let (mut untried, mut puzzle) = (self.random.order(orbits.len()), self.solution.clone());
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
                blank.into_iter().chain(given).collect()
            };
        }
        Dig::new(puzzle, untried)
    }
}

/// Guesses at random, and stops at the first solution.
struct RandomFill<'a> {
    random: &'a mut Random,
    grid: &'a mut Grid<'static>,
}

impl Guide for RandomFill<'_> {
    const IN_ORDER: bool = true;

    fn guess(&mut self, digits: u32) -> ControlFlow<(), u32> {
        let choice = self.random.below(digits.count_ones() as usize);
        ones(digits.into()).nth(choice).map_or(Break(()), |digit| Continue(digit as u32))
    }

    fn solution(&mut self, cells: &[u8; 81]) -> ControlFlow<()> {
        *self.grid = Grid::trusted(self.grid.rules(), cells).into_owned();
        Break(())
    }
}
