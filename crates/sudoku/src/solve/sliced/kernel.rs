//! What the schedule asks of a set of rules.

use super::layout::PlaneLayout;
use xdoku_base::simd::{Isa, Plane};

/// The deductions and the choice of a split, for a block of search nodes with one node to a lane.
///
/// A block has a plane for each option of the exact-cover matrix, placed as the [`PlaneLayout`] says, which tells in which
/// lanes the option is still possible.
pub(super) trait Kernel<S: Isa>: Send {
    fn layout(&self) -> &PlaneLayout;

    /// Forgets its notes, before the first round on another block.
    fn begin(&mut self);

    /// Removes options that no solution uses. A lane that it reports alive and not open holds a solution.
    fn round(&mut self, options: &mut [Plane<S>]) -> Survey<S>;

    /// Chooses the cell to split on, in each lane that has an open one: sets that lane in the plane of the cell's slot.
    fn choose(&mut self, options: &[Plane<S>], chosen: &mut [Plane<S>]);
}

/// What a round learns about each lane.
pub(super) struct Survey<S: Isa> {
    /// Every cell has a digit, and every house has room for every digit.
    pub alive: Plane<S>,
    /// Some cell has two or more digits.
    pub open: Plane<S>,
    /// Some cell has been settled since the last round, if there was one.
    pub moving: Plane<S>,
}

impl<S: Isa> Survey<S> {
    /// Before any cell has been looked at.
    #[inline(always)]
    pub fn new(isa: S) -> Self {
        Self { alive: isa.splat(!0), open: isa.splat(0), moving: isa.splat(0) }
    }
}
