//! How a block of classic nodes is laid out.

use xdoku_base::simd::{Isa, Plane};

/// `[digit][band][cell]`: in which lanes each of the 729 options is still possible.
pub(super) type OptionPlanes<S> = [[[Plane<S>; 27]; 3]; 9];

#[inline(always)]
pub(super) fn by_digit<S: Isa>(options: &[Plane<S>]) -> &OptionPlanes<S> {
    options.as_chunks().0.as_chunks().0.first_chunk().expect("a classic block has 729 planes")
}

#[inline(always)]
pub(super) fn by_digit_mut<S: Isa>(options: &mut [Plane<S>]) -> &mut OptionPlanes<S> {
    options.as_chunks_mut().0.as_chunks_mut().0.first_chunk_mut().expect("a classic block has 729 planes")
}
