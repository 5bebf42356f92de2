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

    /// This deadline, or the end of a timeout that starts now if that is sooner.
    #[must_use]
    pub fn within(&self, timeout: Option<Duration>) -> Self {
        self.or(&Self::after(timeout))
    }

    /// Whichever of the two comes first. If both have a flag, it is this one's.
    #[must_use]
    pub fn or(&self, other: &Self) -> Self {
        Self {
            end: self.end.into_iter().chain(other.end).min(),
            cancel: self.cancel.clone().or(other.cancel.clone()),
        }
    }

    /// This moment, or as soon as the flag is set.
    #[must_use]
    pub fn or_when(self, cancel: Option<Arc<AtomicBool>>) -> Self {
        Self { cancel, ..self }
    }

    /// Whether the flag is set.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(|cancel| cancel.load(Relaxed))
    }

    /// Whether it is time to stop, for either reason.
    #[inline]
    pub fn has_passed(&self) -> bool {
        self.is_cancelled() || self.end.is_some_and(|end| Instant::now() >= end)
    }

    /// The time that is left, if there is a limit.
    pub fn remaining(&self) -> Option<Duration> {
        self.end.map(|end| end.saturating_duration_since(Instant::now()))
    }
}
