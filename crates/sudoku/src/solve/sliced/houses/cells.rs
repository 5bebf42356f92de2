//! The cell pass, for any board.
//!
//! In scalar terms, for one node:
//!
//! ```text
//! for each cell:
//!     if it is claimed, drop each digit that has other places in its block
//!     the node is dead if no digit is left, and open if two are
//! ```

use super::notes::PassNotes;
use crate::solve::sliced::kernel::Survey;
use crate::solve::sliced::layout::stride_for;
use xdoku_base::simd::{Isa, Plane, or_and, or_differ, unless_both};

/// A claimed cell keeps only the digit that claims it.
#[inline(always)]
pub(super) fn pass<S: Isa>(
    isa: S,
    side: usize,
    area: usize,
    options: &mut [Plane<S>],
    notes: &mut PassNotes<S>,
) -> Survey<S> {
    let zero = isa.splat(0);
    let stride = stride_for(area);
    let options = &mut options[..side * stride];
    let was_open = &mut notes.open[..area];
    let claims = &mut notes.claimed[..area];
    let mut survey = Survey::new(isa);
    for block in 0..area.div_ceil(side) {
        let spread = &notes.spread[block * side..][..side];
        // Where the blocks are short nothing is claimed, and the cells are just taken so many at a time.
        let cells = if area.is_multiple_of(side) { side } else { side.min(area - block * side) };
        for i in 0..cells {
            let slot = block * side + i;
            let claimed = std::mem::replace(&mut claims[slot], zero);
            let mut any = zero;
            let mut open = zero;
            for d in 0..side {
                let option = &mut options[d * stride + slot];
                *option = unless_both(*option, claimed, spread[d]);
                open = or_and(open, any, *option);
                any = any | *option;
            }
            survey.alive = survey.alive & any;
            survey.open = survey.open | open;
            survey.moving = or_differ(survey.moving, open, was_open[slot]);
            was_open[slot] = open;
        }
    }
    survey
}
