//! When a search must give up.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// A moment after which to stop, and a flag that brings it forward. Either may be absent.
#[derive(Clone, Debug, Default)]
pub struct Deadline {
    end: Option<Instant>,
    cancel: Option<Arc<AtomicBool>>,
}

impl Deadline {
    /// Reads the clock only if there is a timeout. One too long to represent never comes.
    pub fn after(timeout: Option<Duration>) -> Self {
        Self { end: timeout.and_then(|timeout| Instant::now().checked_add(timeout)), cancel: None }
    }

    pub fn or_when(self, cancel: Option<Arc<AtomicBool>>) -> Self {
        Self { cancel, ..self }
    }

    pub fn has_passed(&self) -> bool {
        self.cancel.as_ref().is_some_and(|cancel| cancel.load(Relaxed))
            || self.end.is_some_and(|end| Instant::now() >= end)
    }

    pub fn remaining(&self) -> Option<Duration> {
        self.end.map(|end| end.saturating_duration_since(Instant::now()))
    }
}
