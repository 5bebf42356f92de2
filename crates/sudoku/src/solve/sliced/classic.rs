//! The kernel for the classic 9×9, whose geometry is all in the code.

mod deduce;
mod options;
mod split;

use deduce::BandNotes;
use options::OptionPlanes;

use super::kernel::{Kernel, Survey};
use super::transpose::PlaneLayout;
use xdoku_base::simd::{Isa, Plane, enter};

pub(super) struct ClassicKernel<S: Isa> {
    isa: S,
    layout: PlaneLayout,
    notes: [BandNotes<S>; 3],
}

impl<S: Isa> ClassicKernel<S> {
    pub fn new(isa: S) -> Self {
        Self { isa, layout: PlaneLayout::new(9, (0..81).collect()), notes: [BandNotes::blank(isa); 3] }
    }
}

#[inline(always)]
fn by_digit<S: Isa>(options: &mut [Plane<S>]) -> &mut OptionPlanes<S> {
    options.as_chunks_mut().0.as_chunks_mut().0.first_chunk_mut().expect("a classic block has 729 planes")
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
        enter!(self.isa, deduce::round(self.isa, by_digit(options), &mut self.notes))
    }

    fn split(&mut self, first: &mut [Plane<S>], second: &mut [Plane<S>]) -> Plane<S> {
        enter!(self.isa, split::split(self.isa, by_digit(first), by_digit(second)))
    }
}
