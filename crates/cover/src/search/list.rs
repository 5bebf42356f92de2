//! Passing every solution to the caller.

use xdoku_base::threads::Threads;

use crate::backtrack::list::{List, Sink};
use crate::backtrack::memo::Memo;
use crate::backtrack::progress::Progress;
use crate::learning::learner::Learner;
use crate::plan::rivals::{FEW, Rivals};
use crate::problem::verify::verify;
use crate::run::{End, Run, Stopped};
use crate::search::setup::Search;
use crate::search::tally::Tally;
use crate::settings::Method;
use crate::tree::Task;

impl Search<'_> {
    /// Passes each solution to `sink`, on this thread and in the order of [`Self::solutions`]. `None` follows each
    /// stretch of work: that is the time to flush.
    pub fn for_each<E>(
        &self,
        threads: &Threads,
        mut sink: impl FnMut(Option<&[usize]>) -> Result<(), E>,
    ) -> Result<Tally, E> {
        self.listing(threads, &mut sink, |sink, run| self.list(self.limit, sink, run))
    }

    /// Passes on the solutions in order. The sink will stop at the limit, if there is one.
    pub(crate) fn list(&self, limit: Option<u128>, sink: Sink, run: Run) -> Result<(), End> {
        if self.settings.method == Method::Sat {
            return Learner::list(&self.problem, run, &mut |solution| {
                sink(Some(&solution)).and_then(|()| sink(None))
            });
        }
        let spec = self.spec();
        let memo = Memo::new(&spec.problem, self.settings.memo_bytes);
        let list = List { spec: &spec, memo: memo.as_ref(), limit };
        let search = |sink: Sink, run: Run| {
            list.run(vec![Task::default()], Progress::new(&spec, None, 1.0), sink, run)
        };
        if !self.settings.is_auto() {
            return search(sink, run);
        }
        let rivals = Rivals::of_listing(&spec, limit, run);
        let mut listed = 0;
        let mut counting_sink = |solution: Option<&[usize]>| {
            listed += usize::from(solution.is_some() && listed <= FEW);
            if listed > FEW {
                rivals.dismiss();
            }
            sink(solution)
        };
        let result = rivals.beside(|run| search(&mut counting_sink, run));
        match (result, rivals.into_solutions()) {
            (Err(End::Cancelled), Ok(Some(solutions))) => {
                solutions[listed..].iter().try_for_each(|solution| sink(Some(solution)))?;
                sink(None)
            }
            (Err(End::Cancelled), Err(end)) => Err(end),
            (result, _) => result,
        }
    }

    /// Runs `list` with a sink that keeps to the limit, and passes solutions on to the caller's.
    pub(crate) fn listing<E>(
        &self,
        threads: &Threads,
        sink: &mut impl FnMut(Option<&[usize]>) -> Result<(), E>,
        list: impl FnOnce(Sink, Run) -> Result<(), End>,
    ) -> Result<Tally, E> {
        let mut failure = None;
        let tally = self.start(threads, |run| {
            let mut count = 0;
            let mut counting_sink = |solution: Option<&[usize]>| {
                debug_assert_eq!(solution.and_then(|found| verify(&self.problem, found).err()), None);
                count += u128::from(solution.is_some());
                let has_enough = Some(count) == self.limit;
                failure = sink(solution).and_then(|()| if has_enough { sink(None) } else { Ok(()) }).err();
                if has_enough || failure.is_some() { Err(End::Limit) } else { Ok(()) }
            };
            let result = match list(&mut counting_sink, run) {
                Ok(()) => Ok(count.into()),
                Err(end) => Err(Stopped { end, at_least: count.into() }),
            };
            Tally::new(result, None, run)
        });
        failure.map_or(Ok(tally), Err)
    }
}
