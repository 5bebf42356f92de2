//! Puzzles whose givens are on a fixed set of cells, the *pattern*.
//!
//! A random grid is dug everywhere else, which leaves a unique puzzle with a few givens too many: the *props*. A prop is
//! taken away, and digits of the pattern are changed, one at a time, until the puzzle is unique again. So there are never
//! many solutions to count, on a board of any size. With no props left, the same changes lead on to a puzzle that is
//! minimal and has the wanted rating. The best boards so far are always changed first, and all their changes are one batch.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::dig::{self, Aim, Dig};
use super::fill::Filler;
use super::glance::{Glance, HouseMasks};
use super::{GenerateError, Generated, Generator};
use crate::board::{Grid, Grids, HeldDigits};
use crate::rate::{Band, Rater, Rating};
use crate::solve::{Engine, Goal};
use xdoku_base::random::Random;

/// Solutions are counted up to this.
const MANY: u64 = 32;
/// A batch grows by this many boards with each that brings no progress, up to enough to fill the lanes.
const GROWTH: usize = 64;
const FULL_BATCH: usize = 512;
/// The batches without progress before starting again on a new grid.
const PATIENCE: usize = 60;
/// The batches that are spent on a minimal puzzle, once another would do. They run out sooner if that is far from minimal.
const BATCHES_FOR_MINIMAL: usize = 300;
/// The most puzzles of a batch that are rated and checked for minimality.
const MAX_JUDGED: usize = 16;
/// What one more solution or one needless given costs, in tenths of a rating.
const FLAW: usize = 2;

/// A board with a solution. The best is the least.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ClimbBoard {
    props: usize,
    cost: usize,
    /// Breaks ties.
    lot: u64,
    is_unique: bool,
    /// How far it is from what is wanted. One that is not unique has its parent's.
    miss: usize,
    cells: Vec<u8>,
}

/// One ascent, from one grid.
struct Climb<'a> {
    pattern: &'a [usize],
    open: BinaryHeap<Reverse<ClimbBoard>>,
    seen: HashSet<Vec<u8>>,
    /// The boards to try next, and their parents' misses.
    batch: Grids,
    misses: Vec<usize>,
    /// The least props and cost so far, and the batches since then.
    record: (usize, usize),
    stalled: usize,
}

/// A unique puzzle on the pattern.
struct Finalist {
    puzzle: Grid<'static>,
    rating: Option<Rating>,
    /// In tenths, from the band.
    distance: usize,
    redundant: usize,
}

/// The ratings that are wanted, if not all are.
pub(super) type WantedRatings<'a> = Option<(&'a mut Rater, Band)>;

impl Generator {
    /// A puzzle on the pattern, with its rating if one is wanted.
    pub(super) fn climb(
        &self,
        pattern: &[usize],
        engine: &mut Engine,
        mut random: Random,
        mut wanted: WantedRatings,
    ) -> Result<(Generated, Option<Rating>), GenerateError> {
        let shape = self.rules().shape();
        let seeks_minimal = self.seeks_minimal(pattern.len());
        let mut batches_left = if seeks_minimal { BATCHES_FOR_MINIMAL } else { 0 };
        let mut filler = Filler::new(self.rules(), engine);
        let mut best = None::<Finalist>;
        let most = self.most_boards();
        let mut tried = 0;
        let mut has_met_unique = false;
        while tried < most || best.is_some() {
            let grid = self.full_grid(&mut random, &mut filler)?;
            let mut climb = Climb::start(pattern, grid, engine, &mut random);
            wanted.iter_mut().for_each(|(rater, _)| rater.set_rules(climb.batch.rules()));
            tried += shape.area();
            while !climb.batch.is_empty() && (tried < most || best.is_some()) {
                tried += climb.batch.len();
                let finished = climb.count_solutions(engine, &mut random);
                let judged = judge(&finished, engine, &mut wanted, seeks_minimal);

                filler.check_deadline()?;
                for judged in judged {
                    let miss = judged.distance + FLAW * judged.redundant;
                    climb.keep(&judged.puzzle, 1, miss, &mut random);
                    has_met_unique = true;
                    if judged.distance == 0
                        && best.as_ref().is_none_or(|best| judged.redundant < best.redundant)
                    {
                        best = Some(judged);
                    }
                }
                if let Some(best) = best.take_if(|best| best.redundant == 0 || batches_left == 0) {
                    let solution = engine.answer(&best.puzzle, Goal::ANY).solution().map(Grid::into_owned);
                    filler.check_deadline()?;
                    let solution = solution.expect("a unique puzzle has a solution");
                    return Ok((Generated::new(best.puzzle, solution, best.redundant == 0), best.rating));
                }
                batches_left =
                    batches_left.saturating_sub(best.as_ref().map_or(0, |best| best.redundant.pow(2)));
                climb.plan_next();
            }
        }
        Err(match wanted.filter(|_| has_met_unique) {
            Some((_, band)) => GenerateError::BandMissed { band, tries: most, givens: Some(pattern.len()) },
            None => GenerateError::PatternExhausted(most),
        })
    }

    /// How many boards one puzzle may take: fewer where each is slow to solve.
    fn most_boards(&self) -> usize {
        match self.rules().shape().side() {
            _ if self.rules().has_constraints() => 20_000,
            ..=5 => 20_000,
            _ if self.rules().shape().is_large() => 100_000,
            _ if self.rules().is_classic() && !self.has_random_regions() => 500_000,
            _ => 200_000,
        }
    }
}

impl<'a> Climb<'a> {
    fn start(pattern: &'a [usize], grid: Grid<'static>, engine: &mut Engine, random: &mut Random) -> Self {
        let blanks = (0..grid.cells().len()).filter(|cell| pattern.binary_search(cell).is_err());
        let blanks: Vec<Vec<usize>> = blanks.map(|cell| vec![cell]).collect();
        let houses = HouseMasks::of(grid.rules());
        let mut digs = [Dig::new(Glance::new(grid, &houses), Aim::DownTo(0), random.order(blanks.len()))];
        dig::dig(engine, &mut digs, &blanks);
        Self {
            pattern,
            open: BinaryHeap::new(),
            seen: HashSet::new(),
            batch: Grids::from(digs[0].board.puzzle()),
            misses: vec![0],
            record: (usize::MAX, 0),
            stalled: 0,
        }
    }

    /// Keeps the boards of the batch that have a solution, but for the unique ones with no props, which it returns.
    fn count_solutions(&mut self, engine: &mut Engine, random: &mut Random) -> Vec<Grid<'static>> {
        let batch = self.batch.clone();
        let mut finished = Vec::new();
        let answers = engine.search(&batch, Goal::count(MANY));
        for (index, board) in batch.iter().enumerate() {
            match answers.get(index).count() {
                0 => {}
                _ if !self.seen.insert(board.cells().into()) => {}
                1 if board.givens() == self.pattern.len() => finished.push(board.into_owned()),
                solutions => self.keep(&board, solutions as usize, self.misses[index], random),
            }
        }
        random.shuffle(&mut finished);
        finished.truncate(MAX_JUDGED);
        finished
    }

    fn keep(&mut self, board: &Grid, solutions: usize, miss: usize, random: &mut Random) {
        let props = board.givens() - self.pattern.len();
        let cost = miss + FLAW * (solutions - 1);
        // Once there is a puzzle, only a better puzzle is progress.
        let has_puzzle = props == 0 && solutions == 1;
        let standing = (props + usize::from(!has_puzzle), cost);
        if standing < self.record {
            self.record = standing;
            self.stalled = 0;
        }
        let lot = random.number();
        let is_unique = solutions == 1;
        let cells = board.cells().into();
        self.open.push(Reverse(ClimbBoard { props, cost, lot, is_unique, miss, cells }));
    }

    /// Fills the batch with changes of the best boards. It stays empty if the climb is stuck.
    fn plan_next(&mut self) {
        self.batch.clear();
        self.misses.clear();
        let enough = (self.stalled * GROWTH).clamp(1, FULL_BATCH);
        self.stalled += 1;
        while self.batch.len() < enough
            && self.stalled <= PATIENCE
            && let Some(Reverse(parent)) = self.open.pop()
        {
            for (cell, digit) in self.changes(&parent) {
                let mut cells = parent.cells.clone();
                cells[cell] = digit;
                if !self.seen.contains(&cells) {
                    self.batch.push_cells(&cells);
                    self.misses.push(parent.miss);
                }
            }
        }
    }

    /// A blank for each prop if it can spare one, and else each other digit that a cell of the pattern could hold.
    fn changes(&self, parent: &ClimbBoard) -> Vec<(usize, u8)> {
        let board = Grid::trusted(self.batch.rules(), &parent.cells);
        let rules = board.rules();
        let cells = board.cells();
        if parent.is_unique && parent.props > 0 {
            let is_prop = |cell: &usize| cells[*cell] != 0 && self.pattern.binary_search(cell).is_err();
            return (0..cells.len()).filter(is_prop).map(|cell| (cell, 0)).collect();
        }
        let held = HeldDigits::of(&board);
        let others = |&cell: &usize| held.left_for(rules, cell).iter().map(move |digit| (cell, digit));
        self.pattern.iter().flat_map(others).collect()
    }
}

fn judge(
    puzzles: &[Grid<'static>],
    engine: &mut Engine,
    wanted: &mut WantedRatings,
    seeks_minimal: bool,
) -> Vec<Finalist> {
    let unrated =
        |puzzle: &Grid<'static>| Finalist { puzzle: puzzle.clone(), rating: None, distance: 0, redundant: 1 };
    let mut judged: Vec<Finalist> = puzzles.iter().map(unrated).collect();
    if seeks_minimal {
        for (judged, spare) in judged.iter_mut().zip(dig::redundant(engine, puzzles)) {
            judged.redundant = spare.map_or(1, |cells| cells.len());
        }
    }
    if let Some((rater, band)) = wanted.as_mut().filter(|_| !puzzles.is_empty()) {
        let puzzles: Grids = puzzles.iter().map(Grid::borrowed).collect();
        let answers = engine.run(&puzzles, rater.goal(false));
        for (judged, rating) in judged.iter_mut().zip(rater.ratings(&puzzles, answers)) {
            judged.rating = rating.ok().flatten();
            // The rater stops at the top of the band, so it can't say how far above that a puzzle is.
            let below = |rating: Rating| band.min().tenths().saturating_sub(rating.difficulty().tenths());
            judged.distance = judged.rating.map_or(FLAW, |rating| below(rating).into());
        }
    }
    judged
}
