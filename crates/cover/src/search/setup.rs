//! The settings of a search.

use std::borrow::Cow;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use xdoku_base::deadline::Deadline;
use xdoku_base::simd::SimdLevel;
use xdoku_base::threads::Threads;

use crate::backtrack::memo::Memo;
use crate::backtrack::spec::TreeSpec;
use crate::problem::costs::Costs;
use crate::problem::error::CoverError;
use crate::problem::numbered::Problem;
use crate::run::{Run, Watcher};
use crate::settings::{ItemChoice, Method, Settings};

/// Each thread has its own copy of a search's links, so a problem gets no more threads than make this many entries.
const MOST_ENTRIES_IN_COPIES: usize = 1 << 25;

/// A problem, and the settings for searching it. A solution is the numbers of its options, smallest first.
pub struct Search<'a> {
    pub(crate) problem: Cow<'a, Problem>,
    pub(crate) settings: Settings,
    pub(crate) costs: Option<Costs>,
    pub(crate) limit: Option<u128>,
    pub(crate) timeout: Option<Duration>,
    pub(crate) seed: u64,
    watcher: Option<&'a (dyn Fn(f64) -> bool + Sync)>,
    /// What the iterators of [`Self::solutions`] borrow.
    pub(crate) for_solutions: OnceLock<(TreeSpec<'static>, Option<Memo>)>,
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
                is_for_shares: false,
            },
            costs: None,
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

    /// Gives each option its cost, for [`Self::cheapest`]. Without this, each costs 1.
    ///
    /// Decimals are added exactly, as long as the largest cost needs no more than 15 digits in their unit. Other costs
    /// are rounded to the 11th digit of the largest.
    pub fn with_costs(self, costs: &[f64]) -> Result<Self, CoverError> {
        if costs.len() != self.problem.option_count() {
            return Err(CoverError::CostCount);
        }
        Ok(Self { costs: Some(Costs::new(costs)?), ..self })
    }

    /// Sets the method. The order of the solutions depends on it.
    #[must_use]
    pub fn with_method(self, method: Method) -> Self {
        self.with_settings(|settings| settings.method = method)
    }

    /// Sets how to branch. Any choice but the default means one search of the problem as it is given.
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

    /// The tree whose order the listing keeps.
    pub(crate) fn spec(&self) -> TreeSpec<'_> {
        TreeSpec::new(Cow::Borrowed(&self.problem), self.settings)
    }

    /// Starts the clock, and gives `work` a run.
    pub(crate) fn start<R>(&self, threads: &Threads, work: impl FnOnce(Run) -> R) -> R {
        let fewer = Threads::new((MOST_ENTRIES_IN_COPIES / self.problem.size()).max(1));
        let watcher = self.watcher.map(|watcher| move |done, _| watcher(done));
        work(Run {
            settings: self.settings,
            threads: if fewer.count() < threads.count() { &fewer } else { threads },
            deadline: &Deadline::after(self.timeout),
            watcher: watcher.as_ref().map(|watcher| watcher as Watcher),
            totals: &Mutex::default(),
            stretch: (0.0, 1.0),
        })
    }
}
