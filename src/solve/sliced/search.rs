//! The schedule: which nodes fill the lanes next.
//!
//! A split has two children. One that is still open goes on the `hot` stack, which is served first, so each
//! puzzle dives as a depth-first search would. If both are open the second waits on the `cold` stack, and is
//! never looked at again if the dive finds all the solutions that are wanted.

use std::time::Instant;

use super::LaneSearch;
use super::nodes::{Notes, Options, cell_pass, digit_pass};
use super::pool::Pool;
use super::split::split;
use super::transpose::{self, Digits, SPAN};
use crate::simd::{Isa, Plane, enter, ones, select};
use crate::solve::Answers;
use crate::sudoku::Grids;

/// Splits that a puzzle may take without a new solution. The hardest known need a few hundred; more is a sign
/// of a contradiction that only branching on a house finds quickly.
const PATIENCE: u32 = 20_000;
/// A puzzle whose solutions are counted by the thousand may fill all the lanes, and so takes splits far more quickly.
const COUNTING_PATIENCE: u32 = 10 * PATIENCE;

/// Rounds go on while more than this percentage of the lanes settled a cell in the last one.
const NEW_PUZZLES_MOVING: usize = 15;
const CHILDREN_MOVING: usize = 27;
/// At this many blocks the cold stack is worked off before new puzzles come in, so that it stays in the cache.
const COLD_BLOCKS: usize = 8;

/// One of the two children of a split. A new puzzle counts as a first child.
#[derive(Clone, Copy, PartialEq)]
enum Child {
    First,
    Second,
}

/// Where open nodes wait: first children on the hot stack, and second ones on the cold.
#[derive(Clone, Copy, PartialEq)]
enum Stack {
    Hot,
    Cold,
}

pub(super) struct Lanes<S: Isa> {
    isa: S,
    /// The nodes being worked on, and their second children.
    first: Box<Options<S>>,
    second: Box<Options<S>>,
    notes: Box<Notes<S>>,
    digits: Box<Digits<S>>,
    boards: Box<[[u8; 128]; 64]>,
    /// The puzzle in each lane.
    owners: Vec<u32>,
    hot: Pool<S>,
    cold: Pool<S>,
    /// For each puzzle: the splits that it may still take. 0 once it needs no more search.
    patience: Vec<u32>,
    /// For each puzzle: its share of the time so far, in seconds. Empty without a timeout.
    spent: Vec<f64>,
    stragglers: Vec<usize>,
}

fn full_patience(answers: &Answers) -> u32 {
    if answers.goal().wants_many() { COUNTING_PATIENCE } else { PATIENCE }
}

/// Fills a box without building its contents on the stack.
fn boxed<T: Clone, const N: usize>(item: T) -> Box<[T; N]> {
    vec![item; N].try_into().unwrap_or_else(|_| unreachable!("the vector has N items"))
}

impl<S: Isa> LaneSearch for Lanes<S> {
    fn run(&mut self, puzzles: &Grids, answers: &mut Answers) -> &[usize] {
        let mut next = 0;
        self.patience.clear();
        self.patience.resize(puzzles.len(), full_patience(answers));
        self.spent.clear();
        self.spent.resize(answers.goal().timeout().map_or(0, |_| puzzles.len()), 0.0);
        self.stragglers.clear();
        let mut draining = false;
        loop {
            if answers.is_cancelled() {
                // A puzzle is unfinished if it has not come in yet, or has a node waiting that is still wanted.
                let waiting = self.hot.owners().chain(self.cold.owners());
                let unfinished = waiting.filter(|&owner| self.patience[owner] > 0).chain(next..puzzles.len());
                unfinished.chain(self.stragglers.drain(..)).for_each(|index| answers.time_out(index));
                (self.hot, self.cold) = (Pool::new(), Pool::new());
                return &[];
            }
            let started = answers.goal().timeout().map(|_| Instant::now());
            draining = self.cold.len() >= if draining { S::LANES } else { COLD_BLOCKS * S::LANES };
            let worked = if self.hot.len() >= S::LANES {
                self.deepen(Stack::Hot, answers)
            } else if next < puzzles.len() && !draining {
                next += S::LANES;
                self.admit(puzzles, next - S::LANES, answers)
            } else if self.cold.len() > 0 {
                self.deepen(Stack::Cold, answers)
            } else if self.hot.len() > 0 {
                self.deepen(Stack::Hot, answers)
            } else {
                return &self.stragglers;
            };
            if let Some(started) = started {
                self.charge(worked, started, answers);
            }
        }
    }
}

impl<S: Isa> Lanes<S> {
    pub fn new(isa: S) -> Self {
        let zero = isa.splat(0);
        Self {
            isa,
            first: boxed([zero; 81]),
            second: boxed([zero; 81]),
            notes: Box::new(Notes { open: [zero; 81], spread: [[zero; 9]; 9], taken: [[zero; 9]; 9] }),
            digits: boxed([zero; 4]),
            boards: boxed([0; 128]),
            owners: vec![0; S::LANES],
            hot: Pool::new(),
            cold: Pool::new(),
            patience: Vec::new(),
            spent: Vec::new(),
            stragglers: Vec::new(),
        }
    }

    /// Fills the lanes with the puzzles from `start` on, and takes them as far as deduction goes.
    fn admit(&mut self, puzzles: &Grids, start: usize, answers: &mut Answers) -> Plane<S> {
        let (isa, count) = (self.isa, S::LANES.min(puzzles.len() - start));
        let mut lanes = isa.splat(0);
        for w in 0..count.div_ceil(64) {
            lanes.words_mut()[w] = u64::MAX >> (64 - (count - 64 * w).min(64));
            let boards = &puzzles.cells()[81 * (start + 64 * w)..];
            let mut padded;
            let boards = match boards.first_chunk() {
                Some(boards) => boards,
                None => {
                    padded = [0; SPAN];
                    padded[..boards.len()].copy_from_slice(boards);
                    &padded
                }
            };
            enter!(isa, transpose::read_boards(isa, boards, &mut self.digits, w));
        }
        enter!(isa, transpose::decode(&self.digits, &mut self.first));
        for lane in 0..count {
            self.owners[lane] = (start + lane) as u32;
            for ban in puzzles.bans_of(start + lane) {
                let plane = &mut self.first[usize::from(ban.digit) - 1][usize::from(ban.cell)];
                plane.words_mut()[lane / 64] &= !(1 << (lane % 64));
            }
        }
        let open = self.settle(Child::First, lanes, NEW_PUZZLES_MOVING, answers);
        self.push(Stack::Hot, open);
        lanes
    }

    /// Pops a block of nodes, splits each and settles the children.
    fn deepen(&mut self, stack: Stack, answers: &mut Answers) -> Plane<S> {
        let isa = self.isa;
        let pool = if stack == Stack::Cold { &mut self.cold } else { &mut self.hot };
        let count = enter!(isa, pool.pop(isa, &mut self.first, &mut self.owners));
        let mut lanes = isa.splat(0);
        for (word, owners) in lanes.words_mut().iter_mut().zip(self.owners[..count].chunks(64)) {
            let wanted = owners.iter().map(|&owner| self.patience[owner as usize] > 0);
            *word = wanted.rev().fold(0, |word, wanted| word << 1 | u64::from(wanted));
        }
        // Many cold nodes may belong to finished puzzles. Packing the rest costs less than idle lanes.
        if lanes.count() == 0 || (stack == Stack::Cold && lanes.count() < S::LANES * 7 / 8) {
            self.push(Stack::Hot, lanes);
            return lanes;
        }
        for lane in lanes.lanes() {
            let owner = self.owners[lane] as usize;
            answers.add_guesses(owner, 1);
            if self.patience[owner] == 1 {
                self.stragglers.push(owner);
            }
            self.patience[owner] = self.patience[owner].saturating_sub(1);
        }
        let twins = enter!(isa, split(isa, &mut self.first, &mut self.second));
        let first = self.settle(Child::First, lanes, CHILDREN_MOVING, answers);
        let second = self.settle(Child::Second, enter!(isa, lanes & twins), CHILDREN_MOVING, answers);
        let (either, both) = enter!(isa, {
            for (a, b) in self.first.as_flattened_mut().iter_mut().zip(self.second.as_flattened()) {
                *a = select(first, *a, *b);
            }
            (first | second, first & second)
        });
        self.push(Stack::Hot, either);
        self.push(Stack::Cold, both);
        lanes
    }

    /// Runs rounds of deduction on one block while they pay. Records its solutions and returns its open lanes.
    fn settle(
        &mut self,
        child: Child,
        mut alive: Plane<S>,
        worthwhile: usize,
        answers: &mut Answers,
    ) -> Plane<S> {
        let (isa, notes) = (self.isa, &mut *self.notes);
        let options = if child == Child::Second { &mut *self.second } else { &mut *self.first };
        let lanes = alive.count();
        let mut survey = enter!(isa, cell_pass::<S, true>(isa, options, notes));
        let (solved, open) = loop {
            alive = enter!(isa, alive & survey.alive & digit_pass(isa, options, notes));
            let (solved, open, moving) = enter!(
                isa,
                (alive & !survey.open, alive & survey.open, (alive & survey.open & survey.moving).count())
            );
            if moving * 100 <= lanes * worthwhile {
                break (solved, open);
            }
            survey = enter!(isa, cell_pass::<S, false>(isa, options, notes));
        };
        if solved.count() > 0 {
            self.record(child, solved, answers);
        }
        open
    }

    fn record(&mut self, child: Child, solved: Plane<S>, answers: &mut Answers) {
        let (isa, options) = (self.isa, if child == Child::Second { &*self.second } else { &*self.first });
        let mut encoded = false;
        for (w, &word) in solved.words().iter().enumerate() {
            let mut written = false;
            for bit in ones(word) {
                let owner = self.owners[64 * w + bit] as usize;
                if self.patience[owner] == 0 {
                    continue;
                }
                if answers.keeps_next(owner) && !std::mem::replace(&mut written, true) {
                    if !std::mem::replace(&mut encoded, true) {
                        enter!(isa, transpose::encode(isa, options, &mut self.digits));
                    }
                    enter!(isa, transpose::write_boards(isa, &self.digits, w, &mut self.boards));
                }
                let more = answers.record(owner, &self.boards[bit][..81]);
                self.patience[owner] = if more { full_patience(answers) } else { 0 };
            }
        }
    }

    fn push(&mut self, stack: Stack, keep: Plane<S>) {
        let (pool, options) =
            if stack == Stack::Cold { (&mut self.cold, &self.second) } else { (&mut self.hot, &self.first) };
        if keep.count() > 0 {
            enter!(self.isa, pool.push(self.isa, options, &self.owners, keep));
        }
    }

    /// Shares the time of a step among the puzzles in its lanes, and ends those that are over the timeout.
    fn charge(&mut self, lanes: Plane<S>, started: Instant, answers: &mut Answers) {
        let share = started.elapsed().as_secs_f64() / lanes.count() as f64;
        let timeout = answers.goal().timeout().map_or(f64::INFINITY, |timeout| timeout.as_secs_f64());
        for lane in lanes.lanes() {
            let owner = self.owners[lane] as usize;
            self.spent[owner] += share;
            if self.spent[owner] > timeout && self.patience[owner] > 0 {
                self.patience[owner] = 0;
                answers.time_out(owner);
            }
        }
    }
}
