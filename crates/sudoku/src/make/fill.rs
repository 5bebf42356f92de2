//! Random full grids. They come from searches whose order is fixed, never from the caller's engine.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::board::{BoardError, Grid, Grids, RuleFamily, Rules, Shape, digits_in};
use crate::solve::bands::{Bands, Guide};
use crate::solve::singles::{Order, Singles};
use crate::solve::{DLX_PATIENCE, Engine, Goal, Verdict};
use xdoku_base::random::Random;
use xdoku_base::simd::ones;

/// Enough boards to fill the lanes, and few enough to learn soon whether that pays.
const SCREENED_TOGETHER: usize = 256;

const NO_GRID: BoardError = BoardError::Unsupported("no full grid follows these rules");

/// Makes full grids of one set of rules.
pub(super) struct Filler {
    rules: Rules,
    /// Built when first needed, which it never is for a classic board or one with constraints.
    singles: Option<Singles>,
    engine: Engine,
    /// How many more starts have had no solution than have had one.
    failures_ahead: isize,
}

impl Filler {
    /// It stops when the `caller` is cancelled.
    pub fn new(rules: &Rules, caller: &Engine) -> Self {
        let mut engine = Engine::default();
        engine.cancel_with(caller);
        Self { rules: rules.clone(), singles: None, engine, failures_ahead: 0 }
    }

    /// One for other rules, which stops when this does.
    pub fn for_rules(&self, rules: &Rules) -> Self {
        Self::new(rules, &self.engine)
    }

    pub fn check_cancelled(&self) -> Result<(), BoardError> {
        if self.engine.is_cancelled() { Err(BoardError::Cancelled) } else { Ok(()) }
    }

    /// A grid from each source of chance, which depends on that alone.
    pub fn random_grids(&mut self, randoms: &mut [&mut Random]) -> Result<Vec<Grid<'static>>, BoardError> {
        let rules = self.rules.clone();
        match rules.family() {
            RuleFamily::Plain if rules.is_classic() => {
                Ok(randoms.iter_mut().map(|random| classic_grid(&rules, random)).collect())
            }
            RuleFamily::Plain | RuleFamily::Houses => self.complete_scatters(rules, randoms),
            RuleFamily::Constrained(_) => {
                randoms.iter_mut().map(|random| self.fill_cell_by_cell(&rules, random)).collect()
            }
        }
    }

    /// Each cell in a random order takes the first digit in a random order that leaves a solution. That does not depend on
    /// which solution a search meets first, so the search is free to change.
    fn fill_cell_by_cell(&mut self, rules: &Rules, random: &mut Random) -> Result<Grid<'static>, BoardError> {
        let (shape, mut grid) = (rules.shape(), Grid::empty(rules));
        let mut known = vec![0; shape.area()];
        for cell in random.order(shape.area()) {
            let mut digits = random.order(shape.side()).into_iter().map(|digit| digit as u8 + 1);
            let has_digit = digits.any(|digit| {
                grid.put(cell, digit);
                if known[cell] != digit
                    && let Some(solution) = self.engine.answer(&grid, Goal::ANY).solution()
                {
                    known = solution.cells().to_vec();
                }
                known[cell] == digit
            });
            self.check_cancelled()?;
            if !has_digit {
                return Err(NO_GRID);
            }
        }
        Ok(grid)
    }

    /// Each grid is the first solution of a few random digits, with its digits renamed.
    fn complete_scatters(
        &mut self,
        rules: Rules,
        randoms: &mut [&mut Random],
    ) -> Result<Vec<Grid<'static>>, BoardError> {
        let mut grids = vec![None; randoms.len()];
        // Strict rules admit few grids, so each failure leaves fewer cells to chance. The last leaves one.
        for count in (1..=2 * rules.shape().side()).rev() {
            let missing: Vec<usize> = (0..grids.len()).filter(|&index| grids[index].is_none()).collect();
            for indices in missing.chunks(SCREENED_TOGETHER) {
                let mut starts = Grids::new(&rules);
                indices.iter().for_each(|&index| scatter(&rules, count, randoms[index], &mut starts));
                for ((&index, start), is_hopeless) in
                    indices.iter().zip(starts.iter()).zip(self.hopeless(&starts))
                {
                    let solution = if is_hopeless { None } else { self.first_solution(&start) };
                    self.failures_ahead += if solution.is_some() { -1 } else { 1 };
                    grids[index] = solution.map(|cells| renamed(&rules, cells, randoms[index]));
                    self.check_cancelled()?;
                }
            }
        }
        grids.into_iter().collect::<Option<_>>().ok_or(NO_GRID)
    }

    /// Which boards are known to have no solution. Where most have none, it pays to ask the lanes first.
    fn hopeless(&mut self, starts: &Grids) -> Vec<bool> {
        if self.failures_ahead <= 0
            || starts.len() < SCREENED_TOGETHER / 4
            || starts.rules().shape().side() > Shape::CLASSIC.side()
        {
            return vec![false; starts.len()];
        }
        self.engine
            .search(starts, Goal::count(1))
            .iter()
            .map(|answer| answer.verdict() == Verdict::Unsolvable)
            .collect()
    }

    /// The one that `auto` finds for a lone puzzle. Where that is by dancing links, there is a quicker way to it.
    fn first_solution(&mut self, puzzle: &Grid) -> Option<Vec<u8>> {
        let mut first = None;
        let listener = |solution: &[u8]| {
            first = Some(solution.to_vec());
            false
        };
        let singles = self.singles.get_or_insert_with(|| Singles::new(&self.rules));
        if singles.search(puzzle, Order::Fewest, DLX_PATIENCE as usize, listener) {
            return first;
        }
        let answer = self.engine.search(&Grids::from(puzzle), Goal::ANY).get(0);
        answer.solution().map(|solution| solution.cells().to_vec())
    }
}

/// Adds a board with up to `count` random digits that do not clash.
pub(super) fn scatter(rules: &Rules, count: usize, random: &mut Random, boards: &mut Grids) {
    let (mut cells, mut held) = (vec![0; rules.shape().area()], vec![0u64; rules.houses().len()]);
    for cell in random.order(cells.len()).into_iter().take(count) {
        let houses = rules.houses_of(cell);
        let digits = houses.iter().fold(rules.shape().all_digits(), |left, &house| left & !held[house]);
        cells[cell] = digits_in(digits).nth(random.below(digits.count_ones() as usize)).unwrap_or(0);
        houses.iter().for_each(|&house| held[house] |= 1 << cells[cell]);
    }
    boards.push_cells(&cells);
}

pub(super) fn renamed(rules: &Rules, mut cells: Vec<u8>, random: &mut Random) -> Grid<'static> {
    let names = random.order(rules.shape().side());
    cells.iter_mut().for_each(|digit| *digit = names[usize::from(*digit) - 1] as u8 + 1);
    Grid::trusted(rules, &cells).into_owned()
}

fn classic_grid(rules: &Rules, random: &mut Random) -> Grid<'static> {
    let mut grid = Grid::empty(rules);
    // The blocks on the diagonal share no house, so any digits do there.
    for block in [0, 4, 8] {
        let cells = rules.houses()[18 + block].cells();
        cells.iter().zip(random.order(9)).for_each(|(&cell, digit)| grid.put(cell, digit as u8 + 1));
    }
    _ = Bands::new(&grid).search(&mut RandomFill { random, grid: &mut grid });
    grid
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
