//! The kernel for the classic 9×9, whose geometry is all in the code.

mod deduce;
mod split;

use deduce::BandNotes;

use super::kernel::{Kernel, Survey};
use super::transpose::Layout;
use xdoku_base::simd::{Isa, Plane, enter};

/// `[digit][band][cell]`: in which lanes each of the 729 options is still possible.
type Options<S> = [[[Plane<S>; 27]; 3]; 9];

pub(super) struct Classic<S: Isa> {
    isa: S,
    layout: Layout,
    notes: [BandNotes<S>; 3],
}

impl<S: Isa> Classic<S> {
    pub fn new(isa: S) -> Self {
        Self { isa, layout: Layout::new(9, (0..81).collect()), notes: [BandNotes::blank(isa); 3] }
    }
}

#[inline(always)]
fn by_digit<S: Isa>(options: &mut [Plane<S>]) -> &mut Options<S> {
    options.as_chunks_mut().0.as_chunks_mut().0.first_chunk_mut().expect("a classic block has 729 planes")
}

impl<S: Isa> Kernel<S> for Classic<S> {
    fn layout(&self) -> &Layout {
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
