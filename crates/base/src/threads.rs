//! Streams chunks of work through threads, in order and in bounded memory. It knows no format and no solver.

use std::collections::VecDeque;
use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

use rayon::prelude::*;

/// Chunks are sized to take about this long: enough to fill the lanes, and short enough to share out evenly.
const CHUNK_TIME: Duration = Duration::from_millis(25);
const MAX_CHUNK: usize = 6144;
/// Items this quick cost little but the moving of their bytes, which is quickest if a chunk stays in the cache.
/// Any that need a search lose more by that than they gain, since the last nodes of a chunk leave lanes idle.
const QUICK_ITEM: Duration = Duration::from_nanos(110);
const MAX_QUICK_CHUNK: usize = 1536;

/// What asking a [`Feed`] for a chunk gave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    /// The chunk holds about this many items.
    Filled(usize),
    /// Nothing yet.
    Paused,
    /// Nothing more.
    Ended,
}

/// A source of work.
pub trait Feed {
    /// Chunks are reused, so that their memory is too.
    type Chunk: Default + Send;
    /// Why the source failed.
    type Error;

    /// Replaces the chunk's contents with about `size` items. With `wait`, it does not report a pause.
    fn fill(&mut self, chunk: &mut Self::Chunk, size: usize, wait: bool) -> Result<Fill, Self::Error>;

    /// About how many items are left, if that is known. 0 only if none are.
    fn remaining(&self) -> Option<usize> {
        None
    }
}

/// A range of numbers is fed in shorter ranges.
impl Feed for std::ops::Range<u64> {
    type Chunk = Self;
    type Error = std::convert::Infallible;

    fn fill(&mut self, chunk: &mut Self, size: usize, _: bool) -> Result<Fill, Self::Error> {
        let count = self.end.saturating_sub(self.start).min(size as u64);
        *chunk = self.start..self.start + count;
        self.start += count;
        Ok(if count == 0 { Fill::Ended } else { Fill::Filled(count as usize) })
    }

    fn remaining(&self) -> Option<usize> {
        self.end.saturating_sub(self.start).try_into().ok()
    }
}

/// Worker threads. They start on first use, so a small job never pays for them.
#[derive(Debug, Default)]
pub struct Threads {
    count: OnceLock<usize>,
    pool: OnceLock<Option<rayon::ThreadPool>>,
}

impl Threads {
    /// This many threads. 0, like the default, means one for each core.
    pub fn new(count: usize) -> Self {
        Self { count: if count == 0 { OnceLock::new() } else { count.into() }, pool: OnceLock::new() }
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        *self.count.get_or_init(|| std::thread::available_parallelism().map_or(1, NonZero::get))
    }

    /// `None` for one thread, or if threads can't be started: the caller then does the work itself.
    pub fn pool(&self) -> Option<&rayon::ThreadPool> {
        let start =
            || rayon::ThreadPoolBuilder::new().num_threads(self.count()).stack_size(8 << 20).build().ok();
        self.pool.get_or_init(|| (self.count() > 1).then(start).flatten()).as_ref()
    }

    /// Whether the caller is one of them, so that the others have work of their own.
    pub fn are_busy(&self) -> bool {
        self.pool.get().and_then(Option::as_ref).is_some_and(|pool| pool.current_thread_index().is_some())
    }

    /// Maps items in parallel, starting them in order.
    pub fn map<T: Send, R: Send>(&self, items: Vec<T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
        let Some(pool) = (items.len() > 1).then(|| self.pool()).flatten() else {
            return items.into_iter().map(work).collect();
        };
        let mut results: Vec<(usize, R)> = pool.install(|| {
            items.into_iter().enumerate().par_bridge().map(|(i, item)| (i, work(item))).collect()
        });
        crate::sort::by_key(&mut results, |&(index, _)| index);
        results.into_iter().map(|(_, result)| result).collect()
    }

    /// Works through trees of tasks whose shape is not known in advance. A task gives an output and the tasks that
    /// come after it; `sink` gets the outputs in that order, whatever the number of threads.
    pub fn explore<T: Send, O: Send, B>(
        &self,
        roots: Vec<T>,
        work: impl Fn(T) -> (O, Vec<T>) + Sync,
        mut sink: impl FnMut(O) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        enum Turn<T, O> {
            Task(T),
            Output(O),
        }
        // The next place is last.
        let mut places = Vec::from_iter(roots.into_iter().rev().map(Turn::Task));
        let mut waiting = 0;
        while !places.is_empty() {
            let width = if places.len() == 1 || self.count() == 1 { 1 } else { 16 * self.count() };
            // Once many outputs wait for earlier ones, no more are added behind them.
            let look_ahead = waiting < 2 * width;
            let mut tasks = Vec::new();
            let mut front = Vec::new();
            while tasks.len() < width
                && let Some(place) = places.pop_if(|place| look_ahead || matches!(place, Turn::Task(_)))
            {
                match place {
                    Turn::Task(task) => {
                        tasks.push(task);
                        front.push(None);
                    }
                    Turn::Output(output) => front.push(Some(output)),
                }
            }
            waiting += tasks.len();
            let mut results = self.map(tasks, &work);
            for output in front.into_iter().rev() {
                let Some((output, later)) =
                    output.map(|output| (output, Vec::new())).or_else(|| results.pop())
                else {
                    continue;
                };
                places.extend(later.into_iter().rev().map(Turn::Task));
                places.push(Turn::Output(output));
            }
            while let Some(Turn::Output(output)) = places.pop_if(|place| matches!(place, Turn::Output(_))) {
                waiting -= 1;
                sink(output)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Runs `work` on every chunk of the feed, and passes each chunk's output to `sink` in order, on this thread.
    ///
    /// Outputs are reused: `sink` should leave one ready for the next chunk. Chunks start at `least_size` items,
    /// and grow while the work is quick. The outer error is the sink's, which stops the stream at
    /// once. The inner one is the feed's, which comes after every earlier chunk has been delivered.
    pub fn stream<F: Feed, O: Default + Send, E>(
        &self,
        feed: &mut F,
        least_size: usize,
        work: impl Fn(&mut F::Chunk, &mut O) + Sync,
        mut sink: impl FnMut(&mut O) -> Result<(), E>,
    ) -> Result<Result<(), F::Error>, E> {
        self.stream_with_chunks(feed, least_size, work, |_, output| sink(output))
    }

    /// As [`Self::stream`], with a sink that sees each chunk beside its output.
    pub fn stream_with_chunks<F: Feed, O: Default + Send, E>(
        &self,
        feed: &mut F,
        least_size: usize,
        work: impl Fn(&mut F::Chunk, &mut O) + Sync,
        mut sink: impl FnMut(&mut F::Chunk, &mut O) -> Result<(), E>,
    ) -> Result<Result<(), F::Error>, E> {
        let run = |slot: &mut ChunkSlot<F::Chunk, O>| {
            slot.took = crate::clock::time(|| work(&mut slot.chunk, &mut slot.output));
        };
        let mut slot = ChunkSlot::default();
        let mut size = least_size.max(1);
        // The caller works alone if it is the only thread, or the first chunk is the only one.
        let pool = loop {
            match feed.fill(&mut slot.chunk, size, true) {
                Ok(Fill::Filled(items)) => slot.items = items,
                Ok(Fill::Paused) => continue,
                end => return Ok(end.map(drop)),
            }
            if let Some(pool) = (feed.remaining() != Some(0)).then(|| self.pool()).flatten() {
                break pool;
            }
            run(&mut slot);
            sink(&mut slot.chunk, &mut slot.output)?;
            size = slot.next_size(size).max(least_size);
        };

        let abandoned = AtomicBool::new(false);
        pool.in_place_scope_fifo(|scope| {
            let run = &run;
            let abandoned = &abandoned;
            let start = |mut slot| {
                let (sender, receiver) = sync_channel(1);
                scope.spawn_fifo(move |_| {
                    if !abandoned.load(Relaxed) {
                        run(&mut slot);
                        _ = sender.send(slot);
                    }
                });
                receiver
            };
            let mut running = VecDeque::from([start(slot)]);
            let mut idle = Vec::new();
            let mut end = None;
            loop {
                let mut paused = false;
                while end.is_none() && !paused && running.len() < 2 * self.count() + 2 {
                    let mut slot: ChunkSlot<_, _> = idle.pop().unwrap_or_default();
                    // Chunks shrink towards the end, so that the threads finish together.
                    let share = feed
                        .remaining()
                        .map_or(size, |left| (left / (2 * self.count())).max(size / 4).max(1));
                    match feed.fill(&mut slot.chunk, size.min(share), running.is_empty()) {
                        Ok(Fill::Filled(items)) => running.push_back(start(ChunkSlot { items, ..slot })),
                        Ok(Fill::Paused) => paused = true,
                        result => end = Some(result.map(drop)),
                    }
                }
                // While the feed is paused, deliver all that is ready and then ask it again.
                while let Some(oldest) = running.front() {
                    let mut slot = match oldest.recv_timeout(if paused {
                        Duration::from_millis(1)
                    } else {
                        Duration::MAX
                    }) {
                        Ok(slot) => slot,
                        Err(RecvTimeoutError::Timeout) => break,
                        // The work panicked, and the scope will pass that on.
                        Err(RecvTimeoutError::Disconnected) => return Ok(Ok(())),
                    };
                    running.pop_front();
                    sink(&mut slot.chunk, &mut slot.output)
                        .inspect_err(|_| abandoned.store(true, Relaxed))?;
                    size = slot.next_size(size).max(least_size);
                    idle.push(slot);
                    if !paused {
                        break;
                    }
                }
                if let Some(end) = end.take_if(|_| running.is_empty()) {
                    return Ok(end);
                }
            }
        })
    }
}

#[derive(Default)]
struct ChunkSlot<C, O> {
    chunk: C,
    output: O,
    items: usize,
    took: Duration,
}

impl<C, O> ChunkSlot<C, O> {
    fn next_size(&self, size: usize) -> usize {
        let fitting = self.items as f64 * CHUNK_TIME.as_secs_f64() / self.took.as_secs_f64().max(1e-6);
        let most = if self.took < QUICK_ITEM * self.items as u32 { MAX_QUICK_CHUNK } else { MAX_CHUNK };
        // Whole blocks of lanes waste none. A slow chunk may hold one hard puzzle, so it only halves the size.
        let size = (fitting as usize).clamp(size.div_ceil(2), 8 * size).min(most);
        if size > 512 { size / 512 * 512 } else { size }
    }
}

/// Working state, such as a solver, for threads to borrow. It is made as it is needed.
pub struct Pool<'a, T> {
    make: Box<dyn Fn() -> T + Sync + 'a>,
    idle: Mutex<Vec<T>>,
}

impl<'a, T> Pool<'a, T> {
    /// A store that fills itself by calling `make`.
    pub fn new(make: impl Fn() -> T + Sync + 'a) -> Self {
        Self { make: Box::new(make), idle: Mutex::default() }
    }

    /// Lends one to `work`.
    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = idle().pop();
        let mut spare = spare.unwrap_or_else(&self.make);
        let result = work(&mut spare);
        idle().push(spare);
        result
    }
}
