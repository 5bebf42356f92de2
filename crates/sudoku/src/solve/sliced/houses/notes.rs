//! What the passes of a round tell each other.

use xdoku_base::simd::{Isa, Plane};

/// What each pass leaves for the other.
pub(super) struct PassNotes<S: Isa> {
    /// `[slot]`: the cell has two or more digits.
    pub open: Vec<Plane<S>>,
    /// `[block * side + digit]`: the digit has two or more places in the block.
    pub spread: Vec<Plane<S>>,
    /// `[slot]`: the cell is some digit's last place in its block.
    pub claimed: Vec<Plane<S>>,
}
