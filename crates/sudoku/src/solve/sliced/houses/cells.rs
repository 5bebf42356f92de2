//! The cell pass, for any side.

use super::Notes;
use crate::solve::sliced::kernel::Survey;
use crate::solve::sliced::transpose::stride_for;
use xdoku_base::simd::{Isa, Plane, or_and, or_differ, unless_both};

/// A claimed cell keeps only the digit that claims it.
#[inline(always)]
pub(super) fn pass<S: Isa>(isa: S, side: usize, options: &mut [Plane<S>], notes: &mut Notes<S>) -> Survey<S> {
    let (zero, stride, area) = (isa.splat(0), stride_for(side), side * side);
    let (options, was_open, claims) =
        (&mut options[..side * stride], &mut notes.open[..area], &mut notes.claimed[..area]);
    let mut survey = Survey::new(isa);
    for block in 0..side {
        let spread = &notes.spread[block * side..][..side];
        for i in 0..side {
            let slot = block * side + i;
            let (claimed, mut any, mut open) = (std::mem::replace(&mut claims[slot], zero), zero, zero);
            for d in 0..side {
                let option = &mut options[d * stride + slot];
                *option = unless_both(*option, claimed, spread[d]);
                (any, open) = (any | *option, or_and(open, any, *option));
            }
            survey.alive = survey.alive & any;
            survey.open = survey.open | open;
            survey.moving = or_differ(survey.moving, open, was_open[slot]);
            was_open[slot] = open;
        }
    }
    survey
}
