//! How a block of classic nodes is laid out.

use xdoku_base::simd::Plane;

/// `[digit][band][cell]`: in which lanes each of the 729 options is still possible.
pub(super) type OptionPlanes<S> = [[[Plane<S>; 27]; 3]; 9];
