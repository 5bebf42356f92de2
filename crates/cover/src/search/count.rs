//! How many solutions there are.

use super::{Outcome, Search};
use crate::plan::Planner;
use crate::run::{Run, Stopped};
use crate::{Count, End};
use xdoku_base::threads::Threads;

/// What a search found, with a count of any size.
#[derive(Clone, Debug)]
pub struct Tally {
    count: Count,
    outcome: Outcome,
    done: f64,
    methods: Vec<&'static str>,
}

impl Tally {
    /// The solutions. Unless the outcome's `end` is [`End::Exhausted`], there may be more.
    pub fn count(&self) -> &Count {
        &self.count
    }

    /// Why it ended, which is never [`End::Overflow`], and what it cost. The `count` there stops at `u128::MAX`.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// About what share of the search was done.
    pub fn done(&self) -> f64 {
        self.done
    }

    /// The methods that were used, in words for people. The words may change.
    pub fn methods(&self) -> String {
        self.methods.join(", ")
    }

    pub(super) fn new(result: Result<Count, Stopped>, limit: Option<u128>, run: Run) -> Self {
        let (count, end) =
            result.map_or_else(|stop| (stop.at_least, stop.end), |count| (count, End::Exhausted));
        let (count, end) = match limit.map(Count::from) {
            Some(limit) if count >= limit => (limit, End::Limit),
            _ => (count, end),
        };
        let ledger = run.ledger();
        let (work, small) = (ledger.work, count.to_u128().unwrap_or(u128::MAX));
        let outcome = Outcome {
            count: small,
            end,
            nodes: work.nodes,
            updates: work.updates,
            remembered: work.remembered,
        };
        let done = if end == End::Exhausted { 1.0 } else { ledger.done };
        Self { count, outcome, done, methods: ledger.methods.clone() }
    }
}

impl Search<'_> {
    /// Counts the solutions, up to 128 bits.
    pub fn count(&self, threads: &Threads) -> Outcome {
        match self.tally(threads).outcome {
            outcome @ Outcome { count: u128::MAX, .. } if outcome.end != End::Limit => {
                Outcome { end: End::Overflow, ..outcome }
            }
            outcome => outcome,
        }
    }

    /// Counts the solutions, however many there are.
    pub fn tally(&self, threads: &Threads) -> Tally {
        self.start(threads, |run| {
            let counted = Planner::new(self.limit, self.seed).count(&self.problem, 0, run);
            Tally::new(counted.map(|counted| counted.count), self.limit, run)
        })
    }
}
