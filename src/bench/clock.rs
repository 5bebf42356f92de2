//! Timing work in this process.

use std::ops::AddAssign;
use std::time::Instant;

/// Whether this system gives processor time. Where it does not, the wall clock stands in.
pub(super) const HAS_PROCESSOR_TIME: bool = cfg!(unix);

/// How long some work took, in seconds.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Elapsed {
    /// The time that the figures come from. On one thread it is processor time, which a busy machine does not add to.
    /// On several it is the wall's, since that is what threads shorten.
    pub charged: f64,
    pub wall: f64,
}

impl AddAssign for Elapsed {
    fn add_assign(&mut self, more: Self) {
        self.charged += more.charged;
        self.wall += more.wall;
    }
}

/// Times work that uses this many threads. If that is one, it must be the caller's.
pub(super) fn timed<R>(threads: usize, work: impl FnOnce() -> R) -> (R, Elapsed) {
    let processor_before = thread_seconds();
    let started = Instant::now();
    let result = work();
    let wall = started.elapsed().as_secs_f64();
    // Reading the processor's clock takes a system call, which for very short work would be much of its time.
    let charged = match (threads, processor_before, thread_seconds()) {
        (1, Some(before), Some(after)) => (after - before).min(wall),
        _ => wall,
    };
    (result, Elapsed { charged, wall })
}

#[cfg(unix)]
fn thread_seconds() -> Option<f64> {
    let time = rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime);
    Some(time.tv_sec as f64 + time.tv_nsec as f64 / 1e9)
}

#[cfg(not(unix))]
fn thread_seconds() -> Option<f64> {
    None
}
