//! What is found about a batch.

use xdoku_base::deadline::Deadline;

use super::{Goal, Verdict};
use crate::board::{Grid, Grids, Rules};

/// The end of a chain of kept solutions.
const NONE: u32 = u32::MAX;

/// What has been found of one puzzle.
#[derive(Clone, Copy, Debug)]
struct PuzzleProgress {
    count: u64,
    guesses: u64,
    /// The ends of its chain of kept solutions.
    first: u32,
    last: u32,
    /// `Invalid` or `Timeout`, which outrank the count.
    verdict: Option<Verdict>,
    /// The solution that is kept is known to be the smallest.
    has_smallest: bool,
}

const UNSEARCHED: PuzzleProgress =
    PuzzleProgress { count: 0, guesses: 0, first: NONE, last: NONE, verdict: None, has_smallest: false };

/// The answers for a batch. A [`Solver`](super::Solver) fills them in, in any order.
#[derive(Clone, Debug)]
pub struct Answers {
    goal: Goal,
    progress: Vec<PuzzleProgress>,
    solutions: Grids,
    /// For each kept solution: the next of the same puzzle.
    next: Vec<u32>,
    /// When the whole batch is called off.
    pub(super) deadline: Deadline,
}

impl Default for Answers {
    fn default() -> Self {
        Self {
            goal: Goal::ANY,
            progress: Vec::new(),
            solutions: Grids::new(&Rules::classic()),
            next: Vec::new(),
            deadline: Deadline::default(),
        }
    }
}

impl Answers {
    pub(super) fn reset(&mut self, puzzles: &Grids, goal: Goal) {
        self.goal = goal;
        self.progress.clear();
        self.progress.resize(puzzles.len(), UNSEARCHED);
        self.next.clear();
        self.solutions.reset(puzzles.rules());
    }

    /// What was asked.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// Whether the search has been called off. A solver should then time out the puzzles that it has not finished.
    pub fn is_cancelled(&self) -> bool {
        self.deadline.has_passed()
    }

    /// The answer for the puzzle at `index`.
    ///
    /// # Panics
    /// If the batch has no such puzzle, as do the other methods that take an index.
    #[inline]
    pub fn get(&self, index: usize) -> Answer<'_> {
        Answer { progress: &self.progress[index], all: self }
    }

    /// Every answer, in the order of the batch.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Answer<'_>> {
        self.progress.iter().map(|progress| Answer { progress, all: self })
    }

    /// Notes a solution not met before, as digits in reading order. Returns whether more are wanted.
    ///
    /// # Panics
    /// If the goal keeps the solution, and it has another number of cells than the puzzle.
    #[inline]
    pub fn record(&mut self, index: usize, solution: &[u8]) -> bool {
        if self.keeps_next(index) {
            self.keep(index, solution);
        }
        self.count_one(index)
    }

    /// Counts a solution that is not to be kept. Returns whether more are wanted.
    #[inline]
    pub(super) fn count_one(&mut self, index: usize) -> bool {
        let progress = &mut self.progress[index];
        progress.count += u64::from(progress.count < self.goal.limit());
        progress.count < self.goal.limit()
    }

    /// Notes choices that deduction did not force.
    #[inline]
    pub fn add_guesses(&mut self, index: usize, guesses: u64) {
        self.progress[index].guesses += guesses;
    }

    /// Notes that the time for a puzzle ran out.
    pub fn time_out(&mut self, index: usize) {
        self.progress[index].verdict = Some(Verdict::Timeout);
    }

    /// Whether [`Self::record`] would look at the solution, or only count it.
    #[inline]
    pub(super) fn keeps_next(&self, index: usize) -> bool {
        self.progress[index].count < self.goal.keep()
    }

    /// The first puzzle from `start` on that has run out of time, has no solution, or has several of which the smallest
    /// is not known.
    pub(super) fn next_unusual(&self, start: usize) -> Option<usize> {
        let is_unusual = |progress: &PuzzleProgress| {
            (progress.count != 1 && !progress.has_smallest) || progress.verdict.is_some()
        };
        self.progress[start..].iter().position(is_unusual).map(|skipped| start + skipped)
    }

    /// Drops what was found, for another solver to start over.
    pub(super) fn forget(&mut self, index: usize) {
        self.progress[index] = PuzzleProgress { guesses: self.progress[index].guesses, ..UNSEARCHED };
    }

    pub(super) fn mark_invalid(&mut self, index: usize) {
        self.progress[index].verdict = Some(Verdict::Invalid);
    }

    pub(super) fn set_smallest(&mut self, index: usize, solution: &[u8]) {
        self.progress[index].first = NONE;
        self.progress[index].has_smallest = true;
        self.keep(index, solution);
    }

    pub(super) fn replace_solutions(&mut self, index: usize, solutions: &Grids) {
        self.progress[index].first = NONE;
        solutions.iter().for_each(|solution| self.keep(index, solution.cells()));
    }

    #[inline(always)]
    fn keep(&mut self, index: usize, solution: &[u8]) {
        debug_assert!(!solution.contains(&0), "a solution has no blank");
        let progress = &mut self.progress[index];
        let place = self.next.len() as u32;
        match progress.first {
            NONE => progress.first = place,
            _ => self.next[progress.last as usize] = place,
        }
        progress.last = place;
        self.next.push(NONE);
        self.solutions.push_cells(solution);
    }
}

/// The answer for one puzzle.
#[derive(Clone, Copy, Debug)]
pub struct Answer<'a> {
    progress: &'a PuzzleProgress,
    all: &'a Answers,
}

impl<'a> Answer<'a> {
    /// What became of the puzzle.
    #[inline]
    pub fn verdict(self) -> Verdict {
        self.progress.verdict.unwrap_or(Verdict::of_count(self.progress.count, self.all.goal.limit()))
    }

    /// The solutions found, which is all of them if it is below the goal's limit and time did not run out.
    pub fn count(self) -> u64 {
        self.progress.count
    }

    /// The choices that deduction did not force.
    pub fn guesses(self) -> u64 {
        self.progress.guesses
    }

    /// The first solution kept.
    #[inline]
    pub fn solution(self) -> Option<Grid<'a>> {
        self.has_solution().then(|| self.all.solutions.get(self.progress.first as usize))
    }

    /// Whether [`Self::solution`] gives one.
    #[inline]
    pub fn has_solution(self) -> bool {
        self.progress.first != NONE && self.progress.verdict.is_none()
    }

    /// The solutions that the goal keeps. There are none after a timeout.
    #[inline]
    pub fn solutions(self) -> impl Iterator<Item = Grid<'a>> {
        let real = |place: u32| (place != NONE).then_some(place as usize);
        let first = real(self.progress.first).filter(|_| self.progress.verdict.is_none());
        std::iter::successors(first, move |&place| real(self.all.next[place]))
            .map(|place| self.all.solutions.get(place))
    }
}
