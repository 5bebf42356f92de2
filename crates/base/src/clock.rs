//! The clock by which chunks of work are sized. It never decides an answer.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

static HOST_CLOCK: OnceLock<fn() -> Duration> = OnceLock::new();

/// Gives WebAssembly, which has no clock of its own, that of its host. Until then its time stands still.
pub fn use_host_clock(now: fn() -> Duration) {
    HOST_CLOCK.get_or_init(|| now);
}

/// How long `work` takes.
pub fn time(work: impl FnOnce()) -> Duration {
    if cfg!(target_family = "wasm") {
        let now = || HOST_CLOCK.get().map_or(Duration::ZERO, |now| now());
        let started = now();
        work();
        now().saturating_sub(started)
    } else {
        let started = Instant::now();
        work();
        started.elapsed()
    }
}
