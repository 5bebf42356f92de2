//! The kernel for any list of houses, whose geometry is in tables.

mod cells;
mod choose;
mod digits;
mod geometry;
mod notes;
mod rectangles;

use choose::CellChooser;
use geometry::HouseTables;
pub(super) use geometry::MAX_SIDE;
use notes::PassNotes;

use super::kernel::{Kernel, Survey};
use super::layout::PlaneLayout;
use crate::board::Rules;
use xdoku_base::simd::{Isa, Plane, enter};

pub(super) struct HouseKernel<S: Isa> {
    isa: S,
    geometry: HouseTables,
    notes: PassNotes<S>,
    crossings: digits::CrossingScratch<S>,
    chooser: CellChooser<S>,
}

impl<S: Isa> HouseKernel<S> {
    pub fn new(isa: S, rules: &Rules) -> Self {
        let geometry = HouseTables::new(rules);
        let planes = vec![isa.splat(0); rules.shape().area()];
        Self {
            isa,
            notes: PassNotes { open: planes.clone(), spread: planes.clone(), claimed: planes },
            crossings: digits::CrossingScratch::new(isa, &geometry),
            chooser: CellChooser::new(isa, &geometry),
            geometry,
        }
    }
}

/// Evaluates an expression in which some common sides are constants, so that loops over the digits unroll.
macro_rules! with_side {
    ($kernel:expr, [$($common:literal),*], |$side:ident| $body:expr) => {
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
        let geometry = &self.geometry;
        let notes = &mut self.notes;
        let mut survey = with_side!(self, [4, 6, 9, 12, 16], |side| cells::pass(isa, side, options, notes));
        let side = geometry.layout.side();
        for (digit, places) in options.chunks_exact_mut(geometry.layout.stride()).take(side).enumerate() {
            if geometry.rectangles.is_none() {
                with_side!(self, [4, 9], |side| digits::leave_settled(isa, side, places, notes));
            }
            let in_crossings = enter!(isa, digits::cross(isa, geometry, places, &mut self.crossings));
            let in_blocks = match geometry.rectangles {
                Some((2, 3)) => enter!(isa, rectangles::pass::<S, 2, 3>(isa, digit, places, notes)),
                Some((3, 3)) => enter!(isa, rectangles::pass::<S, 3, 3>(isa, digit, places, notes)),
                Some((3, 4)) => enter!(isa, rectangles::pass::<S, 3, 4>(isa, digit, places, notes)),
                Some(_) => enter!(isa, rectangles::pass::<S, 4, 4>(isa, digit, places, notes)),
                None => with_side!(self, [4, 9], |side| digits::claim(isa, side, digit, places, notes)),
            };
            survey.alive = enter!(isa, survey.alive & in_crossings & in_blocks);
        }
        survey
    }

    fn choose(&mut self, options: &[Plane<S>], chosen: &mut [Plane<S>]) {
        with_side!(self, [9], |side| self.chooser.count_digits(self.isa, side, options));
        enter!(self.isa, self.chooser.choose(self.isa, &self.geometry, chosen));
    }
}
