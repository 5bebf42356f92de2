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
        let planes = vec![isa.splat(0); rules.shape().area().next_multiple_of(rules.shape().digits())];
        Self {
            isa,
            notes: PassNotes { open: planes.clone(), spread: planes.clone(), claimed: planes },
            crossings: digits::CrossingScratch::new(isa, &geometry),
            chooser: CellChooser::new(isa, &geometry),
            geometry,
        }
    }
}

/// Evaluates an expression in which the digits and cells of some common boards are constants, so that loops unroll.
macro_rules! with_size {
    ($kernel:expr, [$($common:literal),*], |$side:ident, $area:ident| $body:expr) => {
        match ($kernel.geometry.layout.side(), $kernel.geometry.layout.area()) {
            $(($common, area) if area == $common * $common => {
                enter!($kernel.isa, { let ($side, $area) = ($common, $common * $common); $body })
            })*
            (9, $area) => enter!($kernel.isa, { let $side = 9; $body }),
            ($side, $area) => enter!($kernel.isa, $body),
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
        let mut survey =
            with_size!(self, [4, 6, 9, 12, 16], |side, area| cells::pass(isa, side, area, options, notes));
        let side = geometry.layout.side();
        for (digit, places) in options.chunks_exact_mut(geometry.layout.stride()).take(side).enumerate() {
            if !geometry.uncrossed.is_empty() {
                survey.alive =
                    enter!(isa, survey.alive & digits::keep_apart(isa, &geometry.uncrossed, places, notes));
            }
            if !geometry.has_complete_blocks {
                continue;
            } else if geometry.rectangles.is_none() {
                with_size!(self, [4, 9], |side, area| digits::leave_settled(isa, side, area, places, notes));
            }
            let in_crossings = enter!(isa, digits::cross(isa, geometry, places, &mut self.crossings));
            let in_blocks = match geometry.rectangles {
                Some((2, 3)) => enter!(isa, rectangles::pass::<S, 2, 3>(isa, digit, places, notes)),
                Some((3, 3)) => enter!(isa, rectangles::pass::<S, 3, 3>(isa, digit, places, notes)),
                Some((3, 4)) => enter!(isa, rectangles::pass::<S, 3, 4>(isa, digit, places, notes)),
                Some(_) => enter!(isa, rectangles::pass::<S, 4, 4>(isa, digit, places, notes)),
                None => with_size!(self, [4, 9], |side, area| digits::claim(
                    isa, side, area, digit, places, notes
                )),
            };
            survey.alive = enter!(isa, survey.alive & in_crossings & in_blocks);
        }
        survey
    }

    fn choose(&mut self, options: &[Plane<S>], chosen: &mut [Plane<S>]) {
        with_size!(self, [9], |side, area| self.chooser.count_digits(self.isa, side, area, options));
        enter!(self.isa, self.chooser.choose(self.isa, &self.geometry, chosen));
    }
}
