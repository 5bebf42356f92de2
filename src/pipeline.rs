//! Runs source → task → sink on all cores, in order and in bounded memory.
//!
//! Every policy that is not a question's own is here: the strategy, threads, time limits, cancelling, the size of
//! a batch, and shards. What a sink gets depends on none of them, timeouts apart.
//!
//! ```
//! use xdoku::format::{ReadOptions, Reader};
//! use xdoku::pipeline::Pipeline;
//! use xdoku::task::Unique;
//!
//! let mut reader = Reader::open("data/hard.txt", &ReadOptions::default())?;
//! let summary = Pipeline::default().run(&mut reader, &Unique::default(), &mut ())?;
//! assert_eq!(summary.count("unique"), 2000);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod boards;
mod error;
mod evidence;
mod extras;
mod paired;
mod remark;
mod run;
mod shard;
mod sink;
mod source;
mod summary;
mod tray;
mod triage;
mod typed;

use std::convert::Infallible;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

pub use boards::Boards;
pub use error::RunError;
pub use paired::Paired;
pub use remark::{Problem, Remark};
pub use shard::{Shard, ShardError};
pub use sink::Sink;
pub use source::Source;
pub use summary::Summary;
#[doc(hidden)]
pub use triage::{Rejects, Summaries};

use self::run::Run;
use self::typed::Typed;
use crate::task::{Context, Pace, Task};
use xdoku_base::threads::Threads;
use xdoku_files::Batch;
use xdoku_files::write::{Columns, Subject};
use xdoku_sudoku::board::{BoardError, Rules};
use xdoku_sudoku::solve::{Engine, EnginePool, Solver, Strategy, Tuning};

/// Enough classic puzzles to fill the vector lanes.
const LIGHT_BATCH: usize = 1024;
/// A larger puzzle may take seconds, so its batches start at one and grow only while they are quick.
const MAX_LIGHT_SIDE: usize = 16;

type MakeSolver = Arc<dyn Fn() -> Box<dyn Solver> + Send + Sync>;

/// The settings of a run, and the threads and engines, which are kept for the next.
pub struct Pipeline {
    strategy: Strategy,
    own_solver: Option<MakeSolver>,
    tuning: Tuning,
    threads: usize,
    timeout: Option<Duration>,
    cancel: Option<Arc<AtomicBool>>,
    fail_fast: bool,
    as_read: bool,
    lists_rejects: bool,
    crew: EnginePool<'static>,
}

impl Default for Pipeline {
    /// The fastest strategy, on every core, with no time limit.
    fn default() -> Self {
        Self {
            strategy: Strategy::Auto,
            own_solver: None,
            tuning: Tuning::default(),
            threads: 0,
            timeout: None,
            cancel: None,
            fail_fast: false,
            as_read: false,
            lists_rejects: false,
            crew: EnginePool::default(),
        }
    }
}

impl fmt::Debug for Pipeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pipeline")
            .field("strategy", &self.strategy)
            .field("threads", &self.threads)
            .field("timeout", &self.timeout)
            .finish_non_exhaustive()
    }
}

impl Pipeline {
    /// Sets how to search.
    #[must_use]
    pub fn with_strategy(self, strategy: Strategy) -> Self {
        Self { strategy, own_solver: None, ..self }.with_new_crew()
    }

    /// Searches with a solver of your own. Each thread gets one from `make`.
    #[must_use]
    pub fn with_solver(self, make: impl Fn() -> Box<dyn Solver> + Send + Sync + 'static) -> Self {
        Self { own_solver: Some(Arc::new(make)), ..self }.with_new_crew()
    }

    /// Tunes the built-in strategies.
    #[must_use]
    pub fn with_tuning(self, tuning: Tuning) -> Self {
        Self { tuning, ..self }.with_new_crew()
    }

    /// Sets the number of threads. 0 means one for each core.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }.with_new_crew()
    }

    /// Gives up on a search after this long.
    #[must_use]
    pub fn with_timeout(self, timeout: Option<Duration>) -> Self {
        Self { timeout, ..self }
    }

    /// Once `flag` is set, from any thread, a run soon ends in [`RunError::Cancelled`].
    #[must_use]
    pub fn with_cancel_flag(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(flag), ..self }.with_new_crew()
    }

    /// Whether a run ends after the first [bad](Remark::is_bad) record.
    #[must_use]
    pub fn with_fail_fast(self, fail_fast: bool) -> Self {
        Self { fail_fast, ..self }
    }

    /// Whether to answer every record under the rules that were read. By default, one whose words or drawings may add
    /// a rule is [refused](crate::Verdict::Refused) unless there is evidence that they add none.
    #[must_use]
    pub fn with_as_read(self, as_read: bool) -> Self {
        Self { as_read, ..self }
    }

    /// Whether a sink gets a [`Remark`], with its text, on every record whose answer is not the hoped-for one or that
    /// a filter drops, and not just on the bad ones. [`Rejects`] makes a table of them.
    #[must_use]
    pub fn with_rejects(self, lists_rejects: bool) -> Self {
        Self { lists_rejects, ..self }
    }

    /// That costs nothing, since threads and engines are made on first use.
    fn with_new_crew(self) -> Self {
        let (strategy, tuning) = (self.strategy, self.tuning);
        let (own_solver, cancel) = (self.own_solver.clone(), self.cancel.clone());
        let make = move || {
            let engine =
                Engine::new(own_solver.as_ref().map_or_else(|| strategy.solver(tuning), |make| make()));
            match &cancel {
                Some(flag) => engine.with_cancel_flag(Arc::clone(flag)),
                None => engine,
            }
        };
        Self { crew: EnginePool::new(Threads::new(self.threads), make), ..self }
    }

    /// Its threads, for other work.
    pub fn threads(&self) -> &Threads {
        self.crew.threads()
    }

    /// Asks the task about every record of the source, and gives the outcomes to the sink in order.
    pub fn run<S: Source, T: Task, K: Sink>(
        &self,
        source: &mut S,
        task: &T,
        sink: &mut K,
    ) -> Result<Summary, RunError<S::Error, K::Error>> {
        self.run_keeping(source, task, |_, _, _| {}, sink)
    }

    /// The same with two functions for a sink: `keep` takes what it wants of each outcome, on any thread, and `each`
    /// gets those values in order.
    pub fn for_each<S: Source, T: Task, V: Send, E>(
        &self,
        source: &mut S,
        task: &T,
        keep: impl Fn(&Subject, T::Outcome<'_>) -> V + Sync,
        mut each: impl FnMut(V) -> Result<(), E>,
    ) -> Result<Summary, RunError<S::Error, E>> {
        let keep =
            |page: &mut Vec<V>, subject: &Subject, outcome: T::Outcome<'_>| page.push(keep(subject, outcome));
        self.run_keeping(source, task, keep, &mut sink::Values(&mut each))
    }

    /// The same for a task that gathers its results by itself: `each` gets only the remarks on bad records.
    pub fn for_each_remark<S: Source, E>(
        &self,
        source: &mut S,
        task: &impl Task,
        mut each: impl FnMut(&Remark) -> Result<(), E>,
    ) -> Result<Summary, RunError<S::Error, E>> {
        self.run(source, task, &mut sink::Remarks(&mut each))
    }

    fn run_keeping<S: Source, T: Task, K: Sink>(
        &self,
        source: &mut S,
        task: &T,
        keep: impl Fn(&mut K::Page, &Subject, T::Outcome<'_>) + Sync,
        sink: &mut K,
    ) -> Result<Summary, RunError<S::Error, K::Error>> {
        let typed = Typed { task, keep };
        let run = Run {
            answer: &|puzzles, tray| typed.answer(puzzles, tray),
            unfit: &|puzzles| typed.unfit(puzzles),
            schema: task.schema(),
            pace: task.pace(),
            least_batch: self.least_batch(source, task.pace()),
            context: Context { crew: &self.crew, timeout: self.timeout, tuning: self.tuning },
            strategy: self.own_solver.is_none().then_some(self.strategy),
            cancel: self.cancel.as_deref(),
            fail_fast: self.fail_fast,
            as_read: self.as_read,
            lists_rejects: self.lists_rejects,
        };
        run.run(source, sink)
    }

    /// A value for each outcome of some boards in memory.
    pub fn map<'a, T: Task, V: Send>(
        &self,
        boards: impl Into<Boards<'a>>,
        task: &T,
        keep: impl Fn(T::Outcome<'_>) -> V + Sync,
    ) -> Result<Vec<V>, BoardError> {
        let mut values = Vec::new();
        let push = |value| {
            values.push(value);
            Ok::<(), Infallible>(())
        };
        match self.for_each(&mut boards.into(), task, |_, outcome| keep(outcome), push) {
            Ok(_) | Err(RunError::BadRecord) => Ok(values),
            Err(RunError::Task(error)) => Err(error),
            Err(RunError::Cancelled) => Err(BoardError::Cancelled),
        }
    }

    /// Reads a source to its end, for the number of its records, which shards need, and for its fields, which a
    /// table's header needs. Those are added to `columns`, even if the source then fails.
    pub fn survey<S: Source>(
        &self,
        source: &mut S,
        mut columns: Option<&mut Columns>,
    ) -> Result<u64, S::Error> {
        let schema = columns.as_deref().map(Columns::schema);
        let mut total = 0;
        let look = |chunk: &mut S::Chunk, (count, found): &mut (usize, Option<Columns>)| {
            let batches = S::batches(chunk);
            *count = batches.iter().map(Batch::len).sum();
            *found = schema.map(Columns::new);
            if let Some(found) = found {
                batches.iter().for_each(|batch| found.learn(batch));
            }
        };
        let Ok(read) = self.threads().stream(source, LIGHT_BATCH, look, |(count, found)| {
            total += *count as u64;
            columns.iter_mut().zip(found.take()).for_each(|(columns, found)| columns.merge(&found));
            Ok::<(), Infallible>(())
        });
        read.and_then(|()| source.check_total(total)).map(|()| total)
    }

    /// Only puzzles that share the lanes of vectors gain by coming many at a time.
    fn least_batch(&self, source: &impl Source, pace: Pace) -> usize {
        let all =
            |test: fn(&Rules) -> bool| source.sample().iter().all(|batch| test(batch.puzzles().rules()));
        let has_lanes = self.own_solver.is_none()
            && matches!(self.strategy, Strategy::Auto | Strategy::Sliced)
            && all(|rules| rules.shape().side() <= MAX_LIGHT_SIDE && !rules.has_constraints());
        let shared_out = |wanted: usize| {
            source.remaining().map_or(wanted, |left| left.div_ceil(self.threads().count()).min(wanted))
        };
        match pace {
            Pace::Light | Pace::LightInOrder if has_lanes && all(Rules::is_classic) => LIGHT_BATCH,
            Pace::Light | Pace::LightInOrder if has_lanes => shared_out(LIGHT_BATCH),
            Pace::InStep(wanted) if has_lanes => shared_out(wanted),
            _ => 1,
        }
    }
}
