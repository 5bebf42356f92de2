//! The kernel for any list of houses, whose geometry is in tables.

mod cells;
mod digits;
mod geometry;
mod split;

use geometry::Geometry;

use super::kernel::{Kernel, Survey};
use super::transpose::Layout;
use crate::board::Rules;
use xdoku_base::simd::{Isa, Plane, enter};

/// Beyond this a block of nodes outgrows the cache, and few puzzles yield to this kind of search.
pub(super) const MAX_SIDE: usize = 25;

/// What each pass leaves for the other.
struct Notes<S: Isa> {
    /// `[slot]`: the cell has two or more digits.
    open: Vec<Plane<S>>,
    /// `[block * side + digit]`: the digit has two or more places in the block.
    spread: Vec<Plane<S>>,
    /// `[slot]`: the cell is some digit's last place in its block.
    claimed: Vec<Plane<S>>,
}

pub(super) struct Houses<S: Isa> {
    isa: S,
    geometry: Geometry,
    notes: Notes<S>,
    crossings: digits::Scratch<S>,
    scores: split::Scratch<S>,
}

impl<S: Isa> Houses<S> {
    pub fn new(isa: S, rules: &Rules) -> Self {
        let (geometry, planes) = (Geometry::new(rules), vec![isa.splat(0); rules.shape().area()]);
        Self {
            isa,
            notes: Notes { open: planes.clone(), spread: planes.clone(), claimed: planes },
            crossings: digits::Scratch::new(isa, &geometry),
            scores: split::Scratch::new(isa, &geometry),
            geometry,
        }
    }
}

/// Evaluates an expression in which the common sides are constants, so that loops over the digits unroll.
macro_rules! with_side {
    ($kernel:expr, |$side:ident| $body:expr) => {
        with_side!($kernel, $side, $body, 4 6 9 12 16)
    };
    ($kernel:expr, $side:ident, $body:expr, $($common:literal)*) => {
        match $kernel.geometry.layout.side() {
            $($common => enter!($kernel.isa, { let $side = $common; $body }),)*
            $side => enter!($kernel.isa, $body),
        }
    };
}

impl<S: Isa> Kernel<S> for Houses<S> {
    fn layout(&self) -> &Layout {
        &self.geometry.layout
    }

    fn begin(&mut self) {
        self.notes.claimed.fill(self.isa.splat(0));
    }

    fn round(&mut self, options: &mut [Plane<S>]) -> Survey<S> {
        let (isa, layout, notes) = (self.isa, &self.geometry.layout, &mut self.notes);
        let mut survey = with_side!(self, |side| cells::pass(isa, side, options, notes));
        for (digit, places) in options.chunks_exact_mut(layout.stride()).take(layout.side()).enumerate() {
            with_side!(self, |side| digits::leave_settled(isa, side, places, notes));
            let in_lines = enter!(isa, digits::cross(isa, &self.geometry, places, &mut self.crossings));
            survey.alive = with_side!(self, |side| survey.alive
                & in_lines
                & digits::claim(isa, side, digit, places, notes));
        }
        survey
    }

    fn split(&mut self, first: &mut [Plane<S>], second: &mut [Plane<S>]) -> Plane<S> {
        with_side!(self, |side| split::count_digits(self.isa, side, first, &mut self.scores));
        let twins = enter!(self.isa, split::choose(self.isa, &self.geometry, &mut self.scores));
        enter!(self.isa, split::divide(self.isa, &self.geometry, first, second, &mut self.scores));
        twins
    }
}
