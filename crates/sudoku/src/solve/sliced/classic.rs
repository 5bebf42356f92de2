//! The kernel for the classic 9×9, whose geometry is all in the code.

mod choose;
mod deduce;
mod options;
mod peers;

use choose::CellChooser;
use deduce::BandNotes;
use options::{by_digit, by_digit_mut};

use super::kernel::{Kernel, Survey};
use super::layout::PlaneLayout;
use crate::board::{House, Rules};
use xdoku_base::simd::{Isa, Plane, enter};

pub(super) struct ClassicKernel<S: Isa> {
    isa: S,
    layout: PlaneLayout,
    notes: [BandNotes<S>; 3],
    chooser: CellChooser<S>,
}

impl<S: Isa> ClassicKernel<S> {
    pub fn new(isa: S) -> Self {
        let slots_of = |house: &House| house.cells().iter().map(|&cell| cell as u16).collect();
        let houses = Rules::classic().houses().iter().map(slots_of).collect();
        Self {
            isa,
            layout: PlaneLayout::new(9, (0..81).collect(), houses),
            notes: [BandNotes::blank(isa); 3],
            chooser: CellChooser::new(isa),
        }
    }
}

impl<S: Isa> Kernel<S> for ClassicKernel<S> {
    fn layout(&self) -> &PlaneLayout {
        &self.layout
    }

    fn begin(&mut self) {
        enter!(
            self.isa,
            for notes in &mut self.notes {
                notes.clear(self.isa);
            }
        );
    }

    fn round(&mut self, options: &mut [Plane<S>]) -> Survey<S> {
        enter!(self.isa, deduce::round(self.isa, by_digit_mut(options), &mut self.notes))
    }

    fn choose(&mut self, options: &[Plane<S>], chosen: &mut [Plane<S>]) {
        let chosen = chosen.try_into().expect("a classic board has 81 cells");
        enter!(self.isa, self.chooser.choose(self.isa, by_digit(options), chosen));
    }
}
