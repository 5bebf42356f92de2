//! One solution, as soon as possible.

use xdoku_base::threads::Threads;

use crate::plan::counter::Counter;
use crate::problem::verify::verify;
use crate::run::Stopped;
use crate::search::setup::Search;
use crate::search::tally::Tally;

impl Search<'_> {
    /// One solution, or `None` if there is none or the search was stopped; the tally says which. For a seed and one
    /// thread it is always the same one.
    pub fn any(&self, threads: &Threads) -> (Option<Vec<usize>>, Tally) {
        self.start(threads, |run| {
            let result = Counter::any(&self.problem, self.seed, run);
            let solution = result.as_ref().ok().cloned().flatten();
            debug_assert_eq!(solution.as_ref().and_then(|found| verify(&self.problem, found).err()), None);
            let count = result.map(|solution| u128::from(solution.is_some()).into()).map_err(Stopped::from);
            (solution, Tally::new(count, Some(1), run))
        })
    }
}
