//! Puzzles with no solution and with several. Most files have only unique ones, on which always saying so is right.
//!
//! Each control is a small change to a puzzle of the file, so that only a real search can tell it from its source.

use xdoku_base::random::Random;
use xdoku_sudoku::board::{Grid, Grids};
use xdoku_sudoku::solve::{Engine, Goal, Verdict};

use crate::bench::settings::Settings;

/// The puzzles that controls are made from. Each gives two or three.
const SOURCES: usize = 8;

/// Controls for these puzzles. Some rules allow none of a kind: a killer with no givens has none to take away.
pub(super) fn controls(puzzles: &Grids, settings: &Settings) -> Vec<Grid<'static>> {
    let mut maker = Maker {
        engine: Engine::default(),
        goal: Goal::SOLVE.with_timeout(Some(settings.puzzle_timeout().saturating_mul(10))),
        random: Random::new(settings.seed, 1),
    };
    let mut controls: Vec<_> =
        puzzles.iter().take(SOURCES).flat_map(|puzzle| maker.variations(&puzzle)).collect();
    if controls.is_empty() {
        controls = maker.variations(&Grid::empty(puzzles.rules()));
    }
    controls
}

struct Maker {
    engine: Engine,
    goal: Goal,
    random: Random,
}

impl Maker {
    /// A puzzle's near relatives with the other verdicts. One with no solution has none.
    fn variations(&mut self, puzzle: &Grid) -> Vec<Grid<'static>> {
        let answer = self.engine.answer(puzzle, self.goal);
        let is_unique = answer.verdict() == Verdict::Unique;
        let Some(solution) = answer.solution().map(|solution| solution.cells().to_vec()) else {
            return Vec::new();
        };
        let blanks = vec![0; solution.len()];
        let mut controls = Vec::new();
        let unique = if is_unique {
            controls.extend(self.towards(puzzle, &blanks, Verdict::Multiple));
            Some(puzzle.clone().into_owned())
        } else {
            controls.extend(self.towards(puzzle, &solution, Verdict::Unique));
            controls.last().cloned()
        };
        controls.extend(unique.and_then(|unique| self.with_a_wrong_given(&unique, &solution)));
        controls
    }

    /// Changes the puzzle's cells to those of `target`, one by one in a random order, until it has the wanted verdict.
    fn towards(&mut self, puzzle: &Grid, target: &[u8], wanted: Verdict) -> Option<Grid<'static>> {
        let mut changed = puzzle.clone().into_owned();
        for cell in
            self.random.order(target.len()).into_iter().filter(|&cell| puzzle.cells()[cell] != target[cell])
        {
            changed.put(cell, target[cell]);
            match self.engine.answer(&changed, self.goal).verdict() {
                Verdict::Timeout => return None,
                verdict if verdict == wanted => return Some(changed),
                _ => {}
            }
        }
        None
    }

    /// A unique puzzle with one more given, which clashes with no other and is not the solution's.
    fn with_a_wrong_given(&mut self, unique: &Grid, solution: &[u8]) -> Option<Grid<'static>> {
        let mut blanks =
            self.random.order(solution.len()).into_iter().filter(|&cell| unique.cells()[cell] == 0);
        blanks.find_map(|index| {
            let cell = unique.shape().cell(index);
            let digit = unique
                .candidates(cell.row(), cell.column())
                .into_iter()
                .find(|&digit| digit != solution[index])?;
            let mut spoilt = unique.clone().into_owned();
            spoilt.put(index, digit);
            Some(spoilt)
        })
    }
}
