//! Random full grids. They come from searches whose order is fixed, never from the caller's engine.

use xdoku_base::random::Random;

use super::GenerateError;
use super::uniform::uniform_grid;
use crate::board::{DigitSet, Grid, HeldDigits, RuleFamily, Rules};
use crate::solve::singles::Singles;
use crate::solve::{Engine, Goal};

/// A random search that goes astray seldom recovers. So it starts again after this many guesses for each cell, up to
/// `RESTARTS` times.
const GUESSES_PER_CELL: usize = 3;
const RESTARTS: usize = 30;

/// Makes full grids of one set of rules.
pub(super) struct Filler {
    rules: Rules,
    /// Built when first needed, which it never is for a classic board or one with constraints.
    singles: Option<Singles>,
    engine: Engine,
}

impl Filler {
    /// It stops when the `caller` is cancelled.
    pub fn new(rules: &Rules, caller: &Engine) -> Self {
        let mut engine = Engine::default();
        engine.cancel_with(caller);
        Self { rules: rules.clone(), singles: None, engine }
    }

    /// One for other rules, which stops when this does.
    pub fn for_rules(&self, rules: &Rules) -> Self {
        Self::new(rules, &self.engine)
    }

    pub fn check_deadline(&self) -> Result<(), GenerateError> {
        check_deadline(&self.engine)
    }

    /// A grid that depends on `random` alone.
    pub fn random_grid(&mut self, random: &mut Random) -> Result<Grid<'static>, GenerateError> {
        match self.rules.family() {
            RuleFamily::Plain if self.rules.is_classic() => {
                Ok(Grid::trusted(&self.rules, &uniform_grid(random)).into_owned())
            }
            RuleFamily::Plain | RuleFamily::Houses => self.guess_at_random(random),
            RuleFamily::Constrained(_) => self.fill_cell_by_cell(random),
        }
    }

    /// Each cell in a random order takes the first digit in a random order that leaves a solution. The search for
    /// constraints can't guess at random, so its own first solutions would be much alike.
    fn fill_cell_by_cell(&mut self, random: &mut Random) -> Result<Grid<'static>, GenerateError> {
        let shape = self.rules.shape();
        let mut grid = Grid::empty(&self.rules);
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
            self.check_deadline()?;
            if !has_digit {
                return Err(GenerateError::NoGrid);
            }
        }
        Ok(grid)
    }

    fn guess_at_random(&mut self, random: &mut Random) -> Result<Grid<'static>, GenerateError> {
        let singles = self.singles.get_or_insert_with(|| Singles::new(&self.rules));
        for _ in 0..RESTARTS {
            check_deadline(&self.engine)?;
            if let Some(grid) = singles.random_grid(GUESSES_PER_CELL * self.rules.shape().area(), random) {
                return Ok(grid);
            }
        }
        self.complete_a_scatter(random)
    }

    /// The engine's solution of a few random digits, for a board that is too large or too strict for guessing.
    fn complete_a_scatter(&mut self, random: &mut Random) -> Result<Grid<'static>, GenerateError> {
        // Strict rules admit few grids, so each failure leaves fewer cells to chance. The last leaves one.
        for count in (1..=2 * self.rules.shape().side()).rev() {
            let start = scatter(&self.rules, count, random);
            if let Some(solution) = self.engine.answer(&start, Goal::ANY).solution() {
                return Ok(renamed(&solution, random));
            }
            self.check_deadline()?;
        }
        Err(GenerateError::NoGrid)
    }
}

/// A search that was cut short would pass for one that found nothing, so this is asked before any is believed.
pub(super) fn check_deadline(engine: &Engine) -> Result<(), GenerateError> {
    match engine.deadline() {
        deadline if deadline.is_cancelled() => Err(GenerateError::Cancelled),
        deadline if deadline.has_passed() => Err(GenerateError::Timeout),
        _ => Ok(()),
    }
}

/// One of the digits, or `None` if there are none.
fn any_of(digits: DigitSet, random: &mut Random) -> Option<u8> {
    digits.iter().nth(random.below(digits.len()))
}

/// A board with up to `count` random digits that do not clash.
fn scatter(rules: &Rules, count: usize, random: &mut Random) -> Grid<'static> {
    let mut board = Grid::empty(rules);
    let mut held = HeldDigits::of(&board);
    for cell in random.order(rules.shape().area()).into_iter().take(count) {
        if let Some(digit) = any_of(held.left_for(rules, cell), random) {
            board.put(cell, digit);
            held.insert(rules, cell, digit);
        }
    }
    board
}

fn renamed(grid: &Grid, random: &mut Random) -> Grid<'static> {
    let names = random.order(grid.shape().side());
    let cells: Vec<u8> = grid.cells().iter().map(|&digit| names[usize::from(digit) - 1] as u8 + 1).collect();
    Grid::trusted(grid.rules(), &cells).into_owned()
}
