//! What is asked about a batch, and what is found.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::board::{Grid, Grids, Rules, Shape};

/// What became of one puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// Exactly one solution.
    Unique,
    /// Two or more.
    Multiple,
    /// At least one: the search was told to stop there.
    Solved,
    /// It breaks no rule, and has no solution.
    Unsolvable,
    /// Two givens clash, or the givens break a constraint.
    Invalid,
    /// The record was not readable as a puzzle.
    Malformed,
    /// The time for it ran out.
    Timeout,
}

xdoku_base::parse_by_name!(Verdict, "verdict");

impl Verdict {
    /// Every verdict, in the order of their discriminants.
    pub const ALL: &[Self] = &[
        Self::Unique,
        Self::Multiple,
        Self::Solved,
        Self::Unsolvable,
        Self::Invalid,
        Self::Malformed,
        Self::Timeout,
    ];

    /// The word that the command prints.
    #[inline]
    pub fn name(self) -> &'static str {
        match self {
            Self::Unique => "unique",
            Self::Multiple => "multiple",
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Invalid => "invalid",
            Self::Malformed => "malformed",
            Self::Timeout => "timeout",
        }
    }

    /// The verdict on a valid puzzle whose solutions were counted up to `limit`.
    #[inline]
    pub fn of_count(count: u64, limit: u64) -> Self {
        match count {
            0 => Self::Unsolvable,
            1 if limit == 1 => Self::Solved,
            1 => Self::Unique,
            _ => Self::Multiple,
        }
    }

    /// Whether the puzzle is known to have a solution.
    pub fn is_solvable(self) -> bool {
        matches!(self, Self::Unique | Self::Multiple | Self::Solved)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How far to search each puzzle, and which solutions to keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    limit: u64,
    keep: u64,
    /// The solutions kept must not depend on the strategy.
    smallest: bool,
    /// The solutions kept must not depend on the rest of the batch.
    repeatable: bool,
    /// The guesses without a solution after which the lanes may drop a puzzle, as if it had no more.
    patience: Option<u32>,
    timeout: Option<Duration>,
    /// When the whole batch is called off.
    end: Option<Instant>,
}

impl Goal {
    /// A solution, and whether it is the only one. Of several, up to 9×9, the smallest in reading order.
    pub const SOLVE: Self = Self { smallest: true, ..Self::keeping(2, 1) };
    /// The first solution found, which may differ between runs.
    pub const ANY: Self = Self::keeping(1, 1);
    /// Whether there is exactly one solution.
    pub const UNIQUE: Self = Self::keeping(2, 0);
    /// As [`Self::SOLVE`], with the second smallest solution too.
    pub const WITNESS: Self = Self { smallest: true, ..Self::keeping(2, 2) };

    /// The number of solutions, up to `limit` (at least 1).
    pub fn count(limit: u64) -> Self {
        Self::keeping(limit.max(1), 0)
    }

    /// The same, keeping each solution, in the order found.
    pub fn list(limit: u64) -> Self {
        Self::keeping(limit.max(1), limit.max(1))
    }

    /// The same where it does not matter which solutions they are, which is quicker.
    pub fn list_any(limit: u64) -> Self {
        Self { repeatable: false, ..Self::list(limit) }
    }

    const fn keeping(limit: u64, keep: u64) -> Self {
        Self { limit, keep, smallest: false, repeatable: true, patience: None, timeout: None, end: None }
    }

    /// The same where it does no harm to miss solutions that take more than so many guesses.
    pub(crate) fn with_patience(self, patience: u32) -> Self {
        Self { patience: Some(patience), ..self }
    }

    /// The same, giving up on the whole batch at this moment.
    pub(crate) fn until(self, end: Option<Instant>) -> Self {
        Self { end, ..self }
    }

    /// The same, giving up on a puzzle after this long.
    #[must_use]
    pub fn with_timeout(self, timeout: Option<Duration>) -> Self {
        Self { timeout, ..self }
    }

    /// The number of solutions at which to stop.
    pub fn limit(self) -> u64 {
        self.limit
    }

    /// The time allowed for one puzzle.
    pub fn timeout(self) -> Option<Duration> {
        let left = self.end.map(|end| end.saturating_duration_since(Instant::now()));
        self.timeout.or(left)
    }

    /// Whether solutions are wanted by the thousand, so that a search may take many more steps before it is given up.
    pub(super) fn wants_many(self) -> bool {
        self.limit > 1000
    }

    /// Whether the solutions kept are the smallest. Beyond 9×9, finding those can be far harder than finding two.
    pub(super) fn keeps_smallest(self, shape: Shape) -> bool {
        self.smallest && shape.side() <= Shape::CLASSIC.side()
    }

    pub(super) fn patience(self) -> Option<u32> {
        self.patience
    }

    pub(super) fn is_repeatable(self) -> bool {
        self.repeatable
    }

    pub(super) fn keep(self) -> u64 {
        self.keep
    }
}

const NONE: u32 = u32::MAX;

/// What has been found of one puzzle.
#[derive(Clone, Copy, Debug)]
struct Progress {
    count: u64,
    guesses: u64,
    /// The ends of its chain of kept solutions.
    first: u32,
    last: u32,
    /// `Invalid` or `Timeout`, which outrank the count.
    verdict: Option<Verdict>,
}

const UNSEARCHED: Progress = Progress { count: 0, guesses: 0, first: NONE, last: NONE, verdict: None };

/// The answers for a batch. A [`Solver`](super::Solver) fills them in, in any order.
#[derive(Clone, Debug)]
pub struct Answers {
    goal: Goal,
    progress: Vec<Progress>,
    solutions: Grids,
    /// For each kept solution: the next of the same puzzle.
    next: Vec<u32>,
    pub(super) cancel: Option<Arc<AtomicBool>>,
}

impl Default for Answers {
    fn default() -> Self {
        Self {
            goal: Goal::ANY,
            progress: Vec::new(),
            solutions: Grids::new(&Rules::classic()),
            next: Vec::new(),
            cancel: None,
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
        self.cancel.as_ref().is_some_and(|cancel| cancel.load(Relaxed))
            || self.goal.end.is_some_and(|end| Instant::now() >= end)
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

    /// The same for a solution that is not to be kept.
    #[inline]
    pub(super) fn count_one(&mut self, index: usize) -> bool {
        let progress = &mut self.progress[index];
        progress.count += u64::from(progress.count < self.goal.limit);
        progress.count < self.goal.limit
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
        self.progress[index].count < self.goal.keep
    }

    /// The first puzzle from `start` on that has not exactly one solution so far, or has run out of time.
    pub(super) fn next_unusual(&self, start: usize) -> Option<usize> {
        let is_unusual = |progress: &Progress| progress.count != 1 || progress.verdict.is_some();
        self.progress[start..].iter().position(is_unusual).map(|skipped| start + skipped)
    }

    /// Drops what was found, for another solver to start over.
    pub(super) fn forget(&mut self, index: usize) {
        self.progress[index] = Progress { guesses: self.progress[index].guesses, ..UNSEARCHED };
    }

    pub(super) fn mark_invalid(&mut self, index: usize) {
        self.progress[index].verdict = Some(Verdict::Invalid);
    }

    pub(super) fn replace_solutions(&mut self, index: usize, solutions: &Grids) {
        self.progress[index].first = NONE;
        solutions.iter().for_each(|solution| self.keep(index, solution.cells()));
    }

    #[inline(always)]
    fn keep(&mut self, index: usize, solution: &[u8]) {
        let (progress, place) = (&mut self.progress[index], self.next.len() as u32);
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
    progress: &'a Progress,
    all: &'a Answers,
}

impl<'a> Answer<'a> {
    /// What became of the puzzle.
    #[inline]
    pub fn verdict(self) -> Verdict {
        self.progress.verdict.unwrap_or(Verdict::of_count(self.progress.count, self.all.goal.limit))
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
