//! How many solutions there are.

use xdoku_base::threads::Threads;

use crate::count::Count;
use crate::plan::counter::Counter;
use crate::run::{End, Run, Stopped, Work};
use crate::search::setup::Search;

/// What a search found, and what it cost.
#[derive(Clone, Debug)]
pub struct Tally {
    count: Count,
    end: End,
    work: Work,
    done: f64,
    methods: Vec<&'static str>,
}

impl Tally {
    /// The number of solutions. Unless [`Self::end`] is [`End::Exhausted`], there may be more.
    pub fn count(&self) -> &Count {
        &self.count
    }

    /// Why the search ended.
    pub fn end(&self) -> End {
        self.end
    }

    /// The nodes of the search tree that were examined, and the moves of a sweep.
    pub fn nodes(&self) -> u64 {
        self.work.nodes
    }

    /// The entries that dancing links unlinked, or the words of live options that the bitset search wrote.
    pub fn updates(&self) -> u64 {
        self.work.updates
    }

    /// The subproblems that were not searched, because their count was remembered.
    pub fn remembered(&self) -> u64 {
        self.work.remembered
    }

    /// About what share of the search was done, from 0 to 1.
    pub fn done(&self) -> f64 {
        self.done
    }

    /// The methods that were used, in words for people. The words may change.
    pub fn methods(&self) -> String {
        self.methods.join(", ")
    }

    pub(crate) fn new(result: Result<Count, Stopped>, limit: Option<u128>, run: Run) -> Self {
        let (count, end) = match result {
            Ok(count) => (count, End::Exhausted),
            Err(stopped) => (stopped.at_least, stopped.end),
        };
        let (count, end) = match limit.map(Count::from) {
            Some(limit) if count >= limit => (limit, End::Limit),
            _ => (count, end),
        };
        let totals = run.totals();
        let done = if end == End::Exhausted { 1.0 } else { totals.done };
        Self { count, end, work: totals.work, done, methods: totals.methods.clone() }
    }
}

impl Search<'_> {
    /// Counts the solutions, however many there are.
    pub fn tally(&self, threads: &Threads) -> Tally {
        self.start(threads, |run| {
            let counted = Counter::new(self.limit, self.seed).count(&self.problem, 0, run);
            Tally::new(counted.map(|counted| counted.count), self.limit, run)
        })
    }
}
