//! The puzzles in the order that every contender meets them, and the judging of answers.

use std::ops::Range;

use super::{Fault, Mode, Settings};
use xdoku_base::random::random_order;
use xdoku_sudoku::board::{Grid, Grids};
use xdoku_sudoku::make::random_isomorph;
use xdoku_sudoku::solve::{Engine, Goal, Strategy, Verdict};

/// A small set is repeated up to this many cells, so that batches are full, and a large one is sampled down to
/// sixteen times that.
const CELLS: usize = 81 << 16;

pub(super) struct Workload<'a> {
    originals: &'a Grids,
    settings: &'a Settings,
    /// A random order, so that every prefix is a fair sample.
    order: Vec<usize>,
    /// As many places as have been needed so far.
    placed: Grids,
    /// For each original, in that order and as far as needed: its verdict by `auto`.
    verdicts: Vec<Verdict>,
    /// For each place: the last solution that passed the checks, so that it need not pass them again.
    verified: Vec<u8>,
    referee: Engine,
}

impl<'a> Workload<'a> {
    pub fn new(originals: &'a Grids, settings: &'a Settings) -> Self {
        let (order, placed) = (random_order(originals.len(), settings.seed), Grids::new(originals.rules()));
        Self {
            originals,
            settings,
            order,
            placed,
            verdicts: Vec::new(),
            verified: Vec::new(),
            referee: Engine::default(),
        }
    }

    /// The number of places.
    pub fn len(&self) -> usize {
        let least = CELLS / self.originals.rules().shape().area();
        self.order.len().clamp(least, 16 * least)
    }

    /// The number of places before any puzzle comes again.
    pub fn distinct(&self) -> usize {
        self.order.len().min(self.len())
    }

    /// The index of the puzzle at a place.
    pub fn original(&self, place: usize) -> usize {
        self.order[place % self.order.len()]
    }

    pub fn batch(&mut self, places: Range<usize>) -> Grids {
        for place in self.placed.len()..places.end {
            let puzzle = self.originals.get(self.original(place));
            self.placed.push(&if self.settings.shuffle {
                random_isomorph(&puzzle, self.settings.seed, place as u64)
            } else {
                puzzle
            });
        }
        self.verified.resize(self.placed.cells().len(), 0);
        // An isomorph has its original's verdict.
        let mut unjudged = Grids::new(self.placed.rules());
        (self.verdicts.len()..places.end.min(self.order.len()))
            .for_each(|place| unjudged.push(&self.placed.get(place)));
        let answers = self.referee.run(&unjudged, self.thorough_goal());
        self.verdicts.extend(answers.iter().map(|answer| answer.verdict()));

        let mut batch = Grids::new(self.placed.rules());
        places.for_each(|place| batch.push(&self.placed.get(place)));
        batch
    }

    /// A solution must pass the `is_valid_*` checks. A verdict must be that of `auto`, or failing that, of another.
    pub fn judge(&mut self, place: usize, verdict: Verdict, solution: Option<&[u8]>) -> Result<(), Fault> {
        let (puzzle, wrong) = (self.placed.get(place), Fault::Wrong(self.original(place)));
        let area = puzzle.shape().area();
        let verified = &mut self.verified[place * area..][..area];
        match solution {
            Some(cells) if cells == verified && cells[0] != 0 => {}
            Some(cells)
                if Grid::new(puzzle.rules(), cells).is_ok_and(|grid| grid.is_solution_of(&puzzle)) =>
            {
                verified.copy_from_slice(cells)
            }
            None if self.settings.mode != Mode::First || !verdict.is_solvable() => {}
            _ => return Err(wrong),
        }
        let agrees = |truth: Verdict| match (verdict, truth) {
            (Verdict::Timeout, _) | (_, Verdict::Timeout) => true,
            _ if self.settings.mode == Mode::First || !truth.is_solvable() => {
                verdict.is_solvable() == truth.is_solvable()
            }
            _ => verdict == truth,
        };
        if agrees(self.verdicts[place % self.order.len()]) {
            return Ok(());
        }
        let other = if puzzle.rules().has_constraints() { Strategy::Backtrack } else { Strategy::Dlx };
        let second_opinion =
            Engine::from(other).run(&Grids::from(&puzzle), self.thorough_goal()).get(0).verdict();
        if second_opinion != Verdict::Timeout && agrees(second_opinion) { Ok(()) } else { Err(wrong) }
    }

    fn thorough_goal(&self) -> Goal {
        self.settings.goal().with_timeout(Some(self.settings.budget.saturating_mul(5)))
    }
}
