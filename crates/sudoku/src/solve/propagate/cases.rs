//! A rule that holds in one of several ways, each of which is simple: a between line for each two ends, a sandwich for each
//! two places of its crusts.

use std::ops::Range;

use super::board::{Consistent, Digits, Domains, is_settled};
use super::cell_set::CellId;

pub(super) struct Case {
    /// The digits that each cell may take.
    pub allowed: Vec<Digits>,
    /// Only if the cells all differ.
    pub stretch: Option<Stretch>,
}

/// Some of a case's cells, and the sets of digits that those may hold.
pub(super) struct Stretch {
    pub places: Range<usize>,
    pub sets: Vec<Digits>,
    /// Whether each digit that the case allows must be in one of its cells, as in a house.
    pub needs_all: bool,
}

impl Case {
    /// The digits that cells inside and outside the stretch may take.
    fn sides(&self, held: &[Digits]) -> Option<[Digits; 2]> {
        let Some(Stretch { places, sets, needs_all }) = &self.stretch else { return Some([!0; 2]) };
        let mut any = [0; 2];
        let mut settled = [0; 2];
        let side_of = |place: usize| usize::from(!places.contains(&place));
        for (place, &digits) in held.iter().enumerate() {
            any[side_of(place)] |= digits;
            settled[side_of(place)] |= if is_settled(digits) { digits } else { 0 };
        }
        let must = settled[0] | if *needs_all { any[0] & !any[1] } else { 0 };
        let must_not = settled[1] | !any[0];
        let fits = |&&set: &&Digits| {
            must & !set == 0
                && must_not & set == 0
                && held.iter().enumerate().all(|(place, &digits)| digits & [set, !set][side_of(place)] != 0)
        };
        sets.iter().filter(fits).map(|&set| [set, !set]).reduce(|a, b| [a[0] | b[0], a[1] | b[1]])
    }
}

/// Keeps only the digits that some case has a use for. `held` and `kept` are working memory.
pub(super) fn narrow(
    board: &mut Domains,
    cells: &[CellId],
    cases: &[Case],
    [held, kept]: &mut [Vec<Digits>; 2],
) -> Consistent {
    held.resize(cells.len(), 0);
    kept.clear();
    kept.resize(cells.len(), 0);
    for case in cases {
        let is_possible =
            cells.iter().zip(&case.allowed).zip(held.iter_mut()).all(|((&cell, allowed), held)| {
                *held = board[cell] & allowed;
                *held != 0
            });
        if is_possible && let Some(sides) = case.sides(held) {
            let inside = case.stretch.as_ref().map_or(0..0, |stretch| stretch.places.clone());
            (0..cells.len())
                .for_each(|place| kept[place] |= held[place] & sides[usize::from(!inside.contains(&place))]);
        }
    }
    cells.iter().zip(kept).try_for_each(|(&cell, kept)| board.keep(cell, *kept))
}
