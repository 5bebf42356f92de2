//! The kernel for any list of houses, whose geometry is in tables.

mod cells;
mod digits;
mod geometry;
mod notes;
mod split;

use geometry::HouseTables;
pub(super) use geometry::MAX_SIDE;
use notes::PassNotes;

use super::kernel::{Kernel, Survey};
use super::transpose::PlaneLayout;
use crate::board::Rules;
use xdoku_base::simd::{Isa, Plane, enter};

pub(super) struct HouseKernel<S: Isa> {
    isa: S,
    geometry: HouseTables,
    notes: PassNotes<S>,
    crossings: digits::CrossingScratch<S>,
    scores: split::SplitScratch<S>,
}

impl<S: Isa> HouseKernel<S> {
    pub fn new(isa: S, rules: &Rules) -> Self {
        let geometry = HouseTables::new(rules);
        let planes = vec![isa.splat(0); rules.shape().area()];
        Self {
            isa,
            notes: PassNotes { open: planes.clone(), spread: planes.clone(), claimed: planes },
            crossings: digits::CrossingScratch::new(isa, &geometry),
            scores: split::SplitScratch::new(isa, &geometry),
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

impl<S: Isa> Kernel<S> for HouseKernel<S> {
    fn layout(&self) -> &PlaneLayout {
        &self.geometry.layout
    }

    fn begin(&mut self) {
        self.notes.claimed.fill(self.isa.splat(0));
    }

    fn round(&mut self, options: &mut [Plane<S>]) -> Survey<S> {
        let isa = self.isa;
        let layout = &self.geometry.layout;
        let notes = &mut self.notes;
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
