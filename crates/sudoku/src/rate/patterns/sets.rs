//! Pairs, triples and quads: some cells of a house and as many digits that belong to each other.
//!
//! A naked set leaves a hidden one in the rest of its house, and only the smaller of the two counts.

use std::ops::ControlFlow::{Break, Continue};

use super::subsets::Subsets;
use crate::rate::Technique;
use crate::rate::bits::{has_one, has_several, lowest};
use crate::rate::board::{Board, Candidate, Changes};
use crate::rate::deduction::{Deduction, Offer, Reason, Scan, Set};
use xdoku_base::simd::ones;

/// `size` cells have only `size` digits between them, so the rest of the house loses those.
pub fn naked<const W: usize>(board: &Board<W>, changes: Changes<W>, size: usize, offer: Offer) -> Scan {
    let technique = [Technique::NakedPair, Technique::NakedTriple, Technique::NakedQuad][size - 2];
    let geometry = &*board.geometry;
    for house in board.changed_houses(changes).filter(|&house| board.blanks_in(house) >= 2 * size) {
        let cells = geometry.cells(house);
        Subsets::closed(size, |seat| board.digits(cells[seat])).each(
            (1 << cells.len()) - 1,
            |seats, digits| {
                if ones(digits).all(|digit| board.seats(house, digit) & !seats == 0) {
                    return Continue(());
                }
                let cells = geometry.cells_at(house, seats);
                let remove = board.candidates(geometry.houses[house] - cells, digits);
                let reason = || Reason::NakedSet(Set { house, cells: cells.collect(), digits });
                Deduction::removing(technique, remove, reason).map_or(Continue(()), &mut *offer)
            },
        )?;
    }
    Continue(())
}

/// `size` digits have only `size` places in a house, so those cells lose all others.
pub fn hidden<const W: usize>(board: &Board<W>, changes: Changes<W>, size: usize, offer: Offer) -> Scan {
    let technique = [Technique::HiddenPair, Technique::HiddenTriple, Technique::HiddenQuad][size - 2];
    for house in board.changed_houses(changes).filter(|&house| board.blanks_in(house) > 2 * size) {
        Subsets::closed(size, |digit| board.seats(house, digit)).each(
            board.missing(house),
            |digits, seats| {
                let cells = board.geometry.cells_at(house, seats);
                let reason = || Reason::HiddenSet(Set { house, cells: cells.collect(), digits });
                Deduction::removing(technique, board.candidates(cells, !digits), reason)
                    .map_or(Continue(()), &mut *offer)
            },
        )?;
    }
    Continue(())
}

/// A hidden set that leaves another digit one place in the same house. Only that digit is kept.
pub fn direct<const W: usize>(board: &Board<W>, changes: Changes<W>, size: usize) -> Scan {
    let technique = [Technique::DirectHiddenPair, Technique::DirectHiddenTriple][size - 2];
    for house in board.changed_houses(changes).filter(|&house| board.blanks_in(house) > size) {
        Subsets::closed(size, |digit| board.seats(house, digit)).each(
            board.missing(house),
            |digits, taken| {
                for digit in ones(board.missing(house) & !digits) {
                    let seats = board.seats(house, digit);
                    if has_several(seats) && has_one(seats & !taken) {
                        let single =
                            Candidate { cell: board.geometry.cells(house)[lowest(seats & !taken)], digit };
                        let set =
                            Set { house, cells: board.geometry.cells_at(house, taken).collect(), digits };
                        return Break(Deduction::placing(technique, single, Reason::HiddenSet(set)));
                    }
                }
                Continue(())
            },
        )?;
    }
    Continue(())
}
