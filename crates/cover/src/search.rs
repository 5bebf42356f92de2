//! The settings of a search, and its lazy iterator.

mod any;
mod count;
mod estimate;
mod identity;
mod list;
mod sample;
mod share;

use std::borrow::Cow;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

pub use count::Tally;
pub use estimate::{Estimate, Guess};
pub use share::Share;

use super::bitset::{ANYWHERE, Tables};
use super::counting::Wanted;
use super::memo::Memo;
use super::run::{Run, Settings, Watcher};
use super::tree::Stop;
use super::walker::{Layout, NewWalker, Walker};
use super::{CoverError, End, ItemChoice, Method, Problem};
use xdoku_base::deadline::Deadline;
use xdoku_base::simd::SimdLevel;
use xdoku_base::threads::Threads;

/// Each thread has its own copy of a search's links, so a problem gets no more threads than make this many entries.
const MOST_ENTRIES_IN_COPIES: usize = 1 << 25;

/// What a search found, and what it cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// The solutions. Unless `end` is [`End::Exhausted`], there may be more.
    pub count: u128,
    /// Why it ended.
    pub end: End,
    /// The nodes of the search tree that were examined, and the moves of a sweep.
    pub nodes: u64,
    /// Entries unlinked by dancing links, or words of live options written by the bitset search.
    pub updates: u64,
    /// The subproblems whose count was remembered.
    pub remembered: u64,
}

/// A problem, and the settings for searching it. A solution is the numbers of its options, smallest first.
pub struct Search<'a> {
    problem: Cow<'a, Problem>,
    settings: Settings,
    limit: Option<u128>,
    timeout: Option<Duration>,
    seed: u64,
    watcher: Option<&'a (dyn Fn(f64) -> bool + Sync)>,
    /// What the iterators of [`Self::solutions`] borrow.
    for_solutions: OnceLock<(Option<Tables>, Option<Memo>)>,
}

impl std::fmt::Debug for Search<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Search")
            .field("method", &self.settings.method)
            .field("limit", &self.limit)
            .field("timeout", &self.timeout)
            .finish_non_exhaustive()
    }
}

impl<'a> Search<'a> {
    /// The memory that counting may use to remember subproblems, unless it is told otherwise.
    pub const DEFAULT_MEMO_BYTES: usize = 256 << 20;

    /// A search for every solution, by the quickest method.
    pub fn new(problem: &'a Problem) -> Self {
        Self {
            problem: Cow::Borrowed(problem),
            settings: Settings {
                method: Method::Auto,
                choice: ItemChoice::Fewest,
                simd: SimdLevel::detect(),
                memo_bytes: Self::DEFAULT_MEMO_BYTES,
            },
            limit: None,
            timeout: None,
            seed: 0,
            watcher: None,
            for_solutions: OnceLock::new(),
        }
    }

    /// Only the solutions that include these options. If they conflict, there are none.
    pub fn with_chosen(self, options: &[usize]) -> Result<Self, CoverError> {
        Ok(Self {
            problem: Cow::Owned(self.problem.forcing(options)?),
            for_solutions: OnceLock::new(),
            ..self
        })
    }

    /// Sets the method. The order of the solutions depends on it.
    #[must_use]
    pub fn with_method(self, method: Method) -> Self {
        self.with_settings(|settings| settings.method = method)
    }

    /// Sets how to branch. Any choice but the default means dancing links.
    #[must_use]
    pub fn with_item_choice(self, choice: ItemChoice) -> Self {
        self.with_settings(|settings| settings.choice = choice)
    }

    /// Uses this level instead of the widest, or the portable one if the processor lacks it.
    #[must_use]
    pub fn with_simd(self, simd: SimdLevel) -> Self {
        self.with_settings(|settings| settings.simd = simd)
    }

    /// Stops at this many solutions (at least 1).
    #[must_use]
    pub fn with_limit(self, limit: Option<u128>) -> Self {
        Self { limit: limit.map(|limit| limit.max(1)), ..self }
    }

    /// Stops any question but [`Self::solutions`] after this long.
    #[must_use]
    pub fn with_timeout(self, timeout: Option<Duration>) -> Self {
        Self { timeout, ..self }
    }

    /// Caps the memory for remembering subproblems, and for the states of a sweep. 0 turns both off.
    #[must_use]
    pub fn with_memo_bytes(self, memo_bytes: usize) -> Self {
        self.with_settings(|settings| settings.memo_bytes = memo_bytes)
    }

    /// Has any question but [`Self::solutions`] call `watcher` often, from any thread, with an estimate of the share
    /// of the search that is done. It returns whether to go on.
    #[must_use]
    pub fn with_watcher(self, watcher: &'a (dyn Fn(f64) -> bool + Sync)) -> Self {
        Self { watcher: Some(watcher), ..self }
    }

    /// Sets the seed of [`Self::any`], [`Self::sample`] and [`Self::estimate`]. It is 0 unless it is set.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    fn with_settings(mut self, change: impl FnOnce(&mut Settings)) -> Self {
        change(&mut self.settings);
        Self { for_solutions: OnceLock::new(), ..self }
    }

    /// The solutions, each found only when it is asked for.
    pub fn solutions(&self) -> Solutions<'_> {
        let (tables, memo) = self.for_solutions.get_or_init(|| {
            (self.layout().into_tables(), Memo::new(&self.problem, self.settings.memo_bytes))
        });
        let mut walker = NewWalker {
            problem: &self.problem,
            tables: tables.as_ref(),
            reach: ANYWHERE,
            memo: memo.as_ref(),
            settings: self.settings,
        }
        .make();
        walker.want(Wanted::Every);
        Solutions { walker, left: self.limit.unwrap_or(u128::MAX) }
    }

    /// The tree whose order the listing keeps.
    fn layout(&self) -> Layout<'_> {
        Layout::new(Cow::Borrowed(&self.problem), self.settings)
    }

    /// Starts the clock, and gives `work` a run.
    fn start<R>(&self, threads: &Threads, work: impl FnOnce(Run) -> R) -> R {
        let fewer = Threads::new((MOST_ENTRIES_IN_COPIES / self.problem.size()).max(1));
        let watcher = self.watcher.map(|watcher| move |done, _| watcher(done));
        work(Run {
            settings: self.settings,
            threads: if fewer.count() < threads.count() { &fewer } else { threads },
            deadline: &Deadline::after(self.timeout),
            watcher: watcher.as_ref().map(|watcher| watcher as Watcher),
            ledger: &Mutex::default(),
            stretch: (0.0, 1.0),
        })
    }
}

/// The iterator of [`Search::solutions`].
pub struct Solutions<'a> {
    walker: Box<dyn Walker + 'a>,
    left: u128,
}

impl Iterator for Solutions<'_> {
    type Item = Vec<usize>;

    fn next(&mut self) -> Option<Vec<usize>> {
        self.left = self.left.checked_sub(1)?;
        let mut options = Vec::new();
        (self.walker.advance(u64::MAX) == Stop::Solution)
            .then(|| self.walker.solution(&mut options))
            .map(|()| options)
    }
}
