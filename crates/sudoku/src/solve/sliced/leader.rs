//! Finding the cell with the highest score, in every lane at once.
//!
//! No lane can branch, so each keeps its best score so far, and every cell is compared with that. The last cell to take
//! the lead is the best.

use xdoku_base::simd::{Isa, Plane, at_least, select};

/// The best score so far, of `N` bits.
pub(super) struct Leader<S: Isa, const N: usize> {
    best: [Plane<S>; N],
}

impl<S: Isa, const N: usize> Leader<S, N> {
    #[inline(always)]
    pub fn new(zero: Plane<S>) -> Self {
        Self { best: [zero; N] }
    }

    /// Returns those of the `eligible` lanes where this score takes the lead, as it does on a tie.
    #[inline(always)]
    pub fn challenge(&mut self, eligible: Plane<S>, score: &[Plane<S>; N]) -> Plane<S> {
        let mut is_as_good = eligible;
        for bit in 0..N {
            is_as_good = at_least(is_as_good, score[bit], self.best[bit]);
        }
        let leads = eligible & is_as_good;
        for bit in 0..N {
            self.best[bit] = select(leads, score[bit], self.best[bit]);
        }
        leads
    }
}

/// Given where each cell took the lead, in order, leaves only where it kept it.
#[inline(always)]
pub(super) fn keep_last<S: Isa>(zero: Plane<S>, leads: &mut [Plane<S>]) {
    let mut has_leader = zero;
    for leads in leads.iter_mut().rev() {
        let kept = *leads & !has_leader;
        has_leader = has_leader | *leads;
        *leads = kept;
    }
}
