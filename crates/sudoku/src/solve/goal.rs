//! What is asked about each puzzle of a batch.

use std::time::Duration;

use crate::board::Shape;

/// How far to search each puzzle, and which solutions to keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    limit: u64,
    keep: u64,
    /// The solutions kept must not depend on the strategy.
    smallest: bool,
    /// The solutions kept must not depend on the rest of the batch.
    repeatable: bool,
    /// Only the smallest solution is wanted, and the lanes are to find it by searching in reading order.
    in_order: bool,
    /// The guesses without a solution after which the lanes may drop a puzzle, as if it had no more.
    patience: Option<u32>,
    /// The nodes after which the search of a puzzle with constraints is given up, as if its time had run out.
    most_nodes: Option<u32>,
    timeout: Option<Duration>,
}

impl Goal {
    /// A solution, and whether it is the only one. Of several, up to 9×9, the smallest in reading order.
    pub const SOLVE: Self = Self { smallest: true, ..Self::keeping(2, 1) };
    /// The first solution found, which may differ between runs.
    pub const ANY: Self = Self::keeping(1, 1);
    /// Whether there is exactly one solution.
    pub const UNIQUE: Self = Self::keeping(2, 0);
    /// As [`Self::SOLVE`], with the second smallest solution too.
    pub const WITNESS: Self = Self { smallest: true, ..Self::keeping(2, 2) };
    /// The smallest solution, for the lanes alone.
    pub(super) const IN_ORDER: Self = Self { in_order: true, ..Self::ANY };

    /// The number of solutions, up to `limit` (at least 1).
    pub fn count(limit: u64) -> Self {
        Self::keeping(limit.max(1), 0)
    }

    /// The solutions themselves, up to `limit` (at least 1), in the order found.
    pub fn list(limit: u64) -> Self {
        Self::keeping(limit.max(1), limit.max(1))
    }

    /// As [`Self::list`], but quicker: which solutions they are may depend on the rest of the batch.
    #[doc(hidden)]
    pub fn list_any(limit: u64) -> Self {
        Self { repeatable: false, ..Self::list(limit) }
    }

    const fn keeping(limit: u64, keep: u64) -> Self {
        Self {
            limit,
            keep,
            smallest: false,
            repeatable: true,
            in_order: false,
            patience: None,
            most_nodes: None,
            timeout: None,
        }
    }

    /// This goal, where it does no harm to miss solutions that take more than so many guesses.
    pub(crate) fn with_patience(self, patience: u32) -> Self {
        Self { patience: Some(patience), ..self }
    }

    /// This goal, giving up on a puzzle with constraints after about so many nodes. Unlike a timeout, that is repeatable.
    pub(crate) fn with_most_nodes(self, most_nodes: u32) -> Self {
        Self { most_nodes: Some(most_nodes), ..self }
    }

    /// This goal, giving up on a puzzle after this long.
    #[must_use]
    pub fn with_timeout(self, timeout: Option<Duration>) -> Self {
        Self { timeout, ..self }
    }

    /// The number of solutions at which to stop.
    #[inline]
    pub fn limit(self) -> u64 {
        self.limit
    }

    /// The time allowed for one puzzle.
    pub fn timeout(self) -> Option<Duration> {
        self.timeout
    }

    /// Whether solutions are wanted by the thousand, so that a search may take many more steps before it is given up.
    pub(super) fn wants_many(self) -> bool {
        self.limit > 1000
    }

    /// Whether the solutions kept are the smallest. Beyond 9×9, finding those can be far harder than finding two.
    pub(super) fn keeps_smallest(self, shape: Shape) -> bool {
        self.smallest && !shape.is_large()
    }

    #[inline]
    pub(super) fn is_in_order(self) -> bool {
        self.in_order
    }

    pub(super) fn patience(self) -> Option<u32> {
        self.patience
    }

    pub(super) fn most_nodes(self) -> Option<u32> {
        self.most_nodes
    }

    pub(super) fn is_repeatable(self) -> bool {
        self.repeatable
    }

    /// How many solutions of a puzzle are kept.
    #[inline]
    pub(super) fn keep(self) -> u64 {
        self.keep
    }
}
