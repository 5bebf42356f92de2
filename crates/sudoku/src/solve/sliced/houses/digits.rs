//! The digit pass, for any houses. Each function works on the places of one digit.
//!
//! Only blocks look for settled cells and last places. The other houses hear of those where they cross a block: a digit
//! that one of two houses confines to their common cells leaves the rest of the other.
//!
//! In scalar terms, for one node and one digit:
//!
//! ```text
//! keep_apart:     in a house that may lack the digit, drop it from the other cells if one has only this digit
//! leave_settled:  drop it from the claimed cells, and from the rest of any block where a cell has only this digit
//! cross:          for each two kinds of house that overlap, such as rows and blocks:
//!                     drop it from each overlap that it can't be in while it is once in every house of both kinds
//! claim:          in a block where one place is left, claim that cell
//! ```

use super::geometry::{Chute, Crossing, HouseTables, MAX_SIDE, Overlap, Slots};
use super::notes::PassNotes;
use crate::solve::sliced::pairing::{Pairing, has_pairing};
use xdoku_base::simd::{Isa, Plane, or_and, or_unless, unless_both};

/// What is known of one house while a crossing is worked out.
#[derive(Clone, Copy)]
struct Presence<S: Isa> {
    /// The digit is in one or more of its pieces, and in two or more.
    any: Plane<S>,
    spread: Plane<S>,
    /// Another house confines the digit to one of those pieces.
    claimed: Plane<S>,
}

pub(super) struct CrossingScratch<S: Isa> {
    pieces: Vec<Plane<S>>,
    /// Indexed by a byte, which needs no check.
    houses: Box<[Presence<S>; 256]>,
}

impl<S: Isa> CrossingScratch<S> {
    pub fn new(isa: S, geometry: &HouseTables) -> Self {
        let zero = isa.splat(0);
        let houses = Box::new([Presence { any: zero, spread: zero, claimed: zero }; 256]);
        Self { pieces: vec![zero; geometry.layout.area()], houses }
    }
}

/// Returns the lanes where none of the houses has two cells with only this digit.
#[inline(always)]
pub(super) fn keep_apart<S: Isa>(
    isa: S,
    houses: &[Slots],
    places: &mut [Plane<S>],
    notes: &PassNotes<S>,
) -> Plane<S> {
    let mut twice = isa.splat(0);
    for house in houses {
        let mut taken = isa.splat(0);
        for &slot in house {
            let settled = places[usize::from(slot)] & !notes.open[usize::from(slot)];
            twice = or_and(twice, taken, settled);
            taken = taken | settled;
        }
        for &slot in house {
            let place = &mut places[usize::from(slot)];
            *place = unless_both(*place, taken, notes.open[usize::from(slot)]);
        }
    }
    !twice
}

#[inline(always)]
pub(super) fn leave_settled<S: Isa>(
    isa: S,
    side: usize,
    area: usize,
    places: &mut [Plane<S>],
    notes: &PassNotes<S>,
) {
    for block in 0..area / side {
        leave_settled_in_block(isa, block, &mut places[block * side..][..side], notes);
    }
}

/// The digit leaves the cells that others have claimed, and the rest of the block if a cell has it alone.
#[inline(always)]
pub(super) fn leave_settled_in_block<S: Isa>(
    isa: S,
    block: usize,
    places: &mut [Plane<S>],
    notes: &PassNotes<S>,
) {
    let side = places.len();
    let open = &notes.open[block * side..][..side];
    let claimed = &notes.claimed[block * side..][..side];
    let mut taken = isa.splat(0);
    for i in 0..side {
        taken = or_unless(taken, places[i], open[i]);
    }
    for i in 0..side {
        places[i] = unless_both(places[i] & !claimed[i], taken, open[i]);
    }
}

/// Returns the lanes where the digit has a place in every block.
#[inline(always)]
pub(super) fn claim<S: Isa>(
    isa: S,
    side: usize,
    area: usize,
    digit: usize,
    places: &[Plane<S>],
    notes: &mut PassNotes<S>,
) -> Plane<S> {
    let mut alive = isa.splat(!0);
    for block in 0..area / side {
        alive = alive & claim_in_block(isa, block, digit, &places[block * side..][..side], notes);
    }
    alive
}

/// Where the digit has one place in the block, it claims it. Returns the lanes where it has any.
#[inline(always)]
pub(super) fn claim_in_block<S: Isa>(
    isa: S,
    block: usize,
    digit: usize,
    places: &[Plane<S>],
    notes: &mut PassNotes<S>,
) -> Plane<S> {
    let side = places.len();
    let claimed = &mut notes.claimed[block * side..][..side];
    let mut any = isa.splat(0);
    let mut spread = isa.splat(0);
    for i in 0..side {
        spread = or_and(spread, any, places[i]);
        any = any | places[i];
    }
    for i in 0..side {
        claimed[i] = or_unless(claimed[i], places[i], spread);
    }
    notes.spread[block * side + digit] = spread;
    any
}

/// Works out every crossing of houses. Returns the lanes where no house was found without the digit.
#[inline(always)]
pub(super) fn cross<S: Isa>(
    isa: S,
    geometry: &HouseTables,
    places: &mut [Plane<S>],
    scratch: &mut CrossingScratch<S>,
) -> Plane<S> {
    let mut alive = isa.splat(!0);
    for crossing in &geometry.crossings {
        alive = alive
            & match crossing {
                Crossing::Two(chute) => pair(isa, chute, places),
                Crossing::Three(chute) => pair(isa, chute, places),
                Crossing::Four(chute) => pair(isa, chute, places),
                Crossing::Lone(overlaps) => confine_lone(isa, overlaps, places, &mut scratch.pieces),
                Crossing::Irregular { houses, whole_houses, pieces, cells } => {
                    confine(isa, [*whole_houses, *houses], pieces, cells, places, scratch)
                }
            };
    }
    alive
}

/// The digit must pair the `N` houses of one kind with the `N` of the other, and goes from wherever no pairing uses.
#[inline(always)]
fn pair<S: Isa, const N: usize>(isa: S, chute: &Chute<N>, places: &mut [Plane<S>]) -> Plane<S>
where
    [[Plane<S>; N]; N]: Pairing,
{
    let mut meets = [[isa.splat(0); N]; N];
    for slots in chute {
        for i in 0..N {
            for j in 0..N {
                meets[i][j] = meets[i][j] | places[usize::from(slots[i][j])];
            }
        }
    }
    let usable = meets.usable();
    for slots in chute {
        for i in 0..N {
            for j in 0..N {
                let place = &mut places[usize::from(slots[i][j])];
                *place = *place & usable[i][j];
            }
        }
    }
    has_pairing(isa.splat(0), &meets, &usable)
}

/// Where the lone house has the digit in only one overlap, it leaves the rest of that other house, and the reverse.
#[inline(always)]
fn confine_lone<S: Isa>(
    isa: S,
    overlaps: &[Overlap],
    places: &mut [Plane<S>],
    scratch: &mut [Plane<S>],
) -> Plane<S> {
    let zero = isa.splat(0);
    let mut any = zero;
    let mut spread = zero;
    let mut claimed = zero;
    let present = scratch.as_chunks_mut().0;
    for (overlap, present) in overlaps.iter().zip(&mut *present) {
        let inside = any_of(zero, &overlap.inside, places);
        let outside = any_of(zero, &overlap.outside, places);
        spread = or_and(spread, any, inside);
        any = any | inside;
        claimed = or_unless(claimed, inside, outside);
        *present = [inside, outside];
    }
    for (overlap, &[inside, outside]) in overlaps.iter().zip(&*present) {
        drop_from(&overlap.inside, claimed & outside, places);
        drop_from(&overlap.outside, inside & !spread, places);
    }
    any
}

#[inline(always)]
fn any_of<S: Isa>(zero: Plane<S>, slots: &[u16], places: &[Plane<S>]) -> Plane<S> {
    let mut any = zero;
    for &slot in slots {
        any = any | places[usize::from(slot)];
    }
    any
}

#[inline(always)]
fn drop_from<S: Isa>(slots: &[u16], lanes: Plane<S>, places: &mut [Plane<S>]) {
    for &slot in slots {
        places[usize::from(slot)] = places[usize::from(slot)] & !lanes;
    }
}

/// Where a house has the digit in only one piece, it leaves the other pieces of the house that shares that piece.
#[inline(always)]
fn confine<S: Isa>(
    isa: S,
    [whole_houses, all_houses]: [usize; 2],
    pieces: &[[u8; 2]],
    cells: &[[u16; 2]],
    places: &mut [Plane<S>],
    scratch: &mut CrossingScratch<S>,
) -> Plane<S> {
    const { assert!(3 * MAX_SIDE <= 256) };
    let zero = isa.splat(0);
    let houses = &mut *scratch.houses;
    let present = &mut scratch.pieces[..pieces.len()];
    present.fill(zero);
    houses[..whole_houses].fill(Presence { any: zero, spread: zero, claimed: zero });
    houses[whole_houses..all_houses].fill(Presence { any: zero, spread: !zero, claimed: zero });
    for &[slot, piece] in cells {
        present[usize::from(piece)] = present[usize::from(piece)] | places[usize::from(slot)];
    }
    for (&present, owners) in present.iter().zip(pieces) {
        for &owner in owners {
            let house = &mut houses[usize::from(owner)];
            house.spread = or_and(house.spread, house.any, present);
            house.any = house.any | present;
        }
    }
    for (&present, &[a, b]) in present.iter().zip(pieces) {
        let (a, b) = (usize::from(a), usize::from(b));
        houses[a].claimed = or_unless(houses[a].claimed, present, houses[b].spread);
        houses[b].claimed = or_unless(houses[b].claimed, present, houses[a].spread);
    }
    let lost = present;
    for (lost, &[a, b]) in lost.iter_mut().zip(pieces) {
        let (a, b) = (&houses[usize::from(a)], &houses[usize::from(b)]);
        *lost = or_and(a.claimed & b.spread, b.claimed, a.spread);
    }
    for &[slot, piece] in cells {
        places[usize::from(slot)] = places[usize::from(slot)] & !lost[usize::from(piece)];
    }
    let mut alive = !zero;
    for house in &houses[..whole_houses] {
        alive = alive & house.any;
    }
    alive
}
