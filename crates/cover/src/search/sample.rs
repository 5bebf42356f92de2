//! Solutions drawn at random.

use xdoku_base::threads::Threads;

use crate::count::Count;
use crate::plan::counter::Counter;
use crate::problem::verify::verify;
use crate::search::setup::Search;
use crate::search::tally::Tally;

/// The solutions of one batch hold about this many options at most.
const BATCH_OPTIONS: usize = 1 << 24;

impl Search<'_> {
    /// Passes `sink` this many solutions, each drawn uniformly and apart from the others, so that one may come twice.
    /// If there is no solution it passes none. The draws depend on the seed, and not on the threads or the processor.
    ///
    /// Returns the count of all solutions. The limit is not used.
    pub fn sample<E>(
        &self,
        draws: u64,
        threads: &Threads,
        mut sink: impl FnMut(&[usize]) -> Result<(), E>,
    ) -> Result<Tally, E> {
        let batch = (BATCH_OPTIONS / (16 + self.problem.most_chosen())).max(1) as u64;
        let batches = draws.div_ceil(batch).max(1);
        let mut counter = Counter::new(None, self.seed);
        self.start(threads, |run| {
            let mut count = Count::ZERO;
            for index in 0..batches {
                let stretch = run.within(index as f64 / batches as f64, 1.0 / batches as f64);
                let counted =
                    match counter.count(&self.problem, batch.min(draws - index * batch) as usize, stretch) {
                        Ok(counted) => counted,
                        Err(stopped) => return Ok(Tally::new(Err(stopped), None, run)),
                    };
                for mut solution in counted.drawn {
                    solution.sort_unstable();
                    debug_assert_eq!(verify(&self.problem, &solution), Ok(()));
                    sink(&solution)?;
                }
                count = counted.count;
                if count == Count::ZERO {
                    break;
                }
            }
            Ok(Tally::new(Ok(count), None, run))
        })
    }
}
