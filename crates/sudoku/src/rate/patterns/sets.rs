//! Pairs, triples and quads: some cells of a house and as many digits that belong to each other.
//!
//! A naked set leaves a hidden one in the rest of its house, and only the smaller of the two counts.
//!
//! ```text
//! naked pair     {27} {27} {1257} {157} …      the first two cells need both 2 and 7,
//!           to   {27} {27} {15}   {15}  …      so no other cell of the house has either
//!
//! hidden pair    {1279} {247} {149} {149} …    2 and 7 fit only in the first two cells,
//!           to   {27}   {27}  {149} {149} …    so those have no other digit
//! ```

use std::ops::ControlFlow::{Break, Continue};

use super::subsets::Subsets;
use crate::rate::Technique;
use crate::rate::board::{Candidate, Candidates, Changes};
use crate::rate::deduction::{Deduction, Offer, Reason, Scan, Subset};
use xdoku_base::bits::ones;
use xdoku_base::bits::{has_one, has_several, lowest};

/// `size` cells have only `size` digits between them, so the rest of the house loses those.
pub fn naked<const W: usize>(board: &Candidates<W>, changes: Changes<W>, size: usize, offer: Offer) -> Scan {
    let technique = [Technique::NakedPair, Technique::NakedTriple, Technique::NakedQuad][size - 2];
    let geometry = &*board.geometry;
    for house in board.changed_houses(changes).filter(|&house| board.blanks_in(house) >= 2 * size) {
        let cells = geometry.cells(house);
        Subsets::closed(size, |position| board.digits(cells[position])).each(
            (1 << cells.len()) - 1,
            |positions, digits| {
                if ones(digits).all(|digit| board.positions(house, digit) & !positions == 0) {
                    return Continue(());
                }
                let cells = geometry.cells_at(house, positions);
                let remove = board.candidates(geometry.houses[house] - cells, digits);
                let reason = || Reason::NakedSet(Subset { house, cells: cells.collect(), digits });
                Deduction::removing(technique, remove, reason).map_or(Continue(()), &mut *offer)
            },
        )?;
    }
    Continue(())
}

/// `size` digits have only `size` places in a house, so those cells lose all others.
pub fn hidden<const W: usize>(board: &Candidates<W>, changes: Changes<W>, size: usize, offer: Offer) -> Scan {
    let technique = [Technique::HiddenPair, Technique::HiddenTriple, Technique::HiddenQuad][size - 2];
    for house in board.changed_houses(changes).filter(|&house| board.blanks_in(house) > 2 * size) {
        Subsets::closed(size, |digit| board.positions(house, digit)).each(
            board.missing(house),
            |digits, positions| {
                let cells = board.geometry.cells_at(house, positions);
                let reason = || Reason::HiddenSet(Subset { house, cells: cells.collect(), digits });
                Deduction::removing(technique, board.candidates(cells, !digits), reason)
                    .map_or(Continue(()), &mut *offer)
            },
        )?;
    }
    Continue(())
}

/// A hidden set that leaves another digit one place in the same house. Only that digit is kept.
pub fn direct<const W: usize>(board: &Candidates<W>, changes: Changes<W>, size: usize) -> Scan {
    let technique = [Technique::DirectHiddenPair, Technique::DirectHiddenTriple][size - 2];
    for house in board.changed_houses(changes).filter(|&house| board.blanks_in(house) > size) {
        Subsets::closed(size, |digit| board.positions(house, digit)).each(
            board.missing(house),
            |digits, taken| {
                for digit in ones(board.missing(house) & !digits) {
                    let positions = board.positions(house, digit);
                    if has_several(positions) && has_one(positions & !taken) {
                        let single = Candidate {
                            cell: board.geometry.cells(house)[lowest(positions & !taken)],
                            digit,
                        };
                        let set =
                            Subset { house, cells: board.geometry.cells_at(house, taken).collect(), digits };
                        return Break(Deduction::placing(technique, single, Reason::HiddenSet(set)));
                    }
                }
                Continue(())
            },
        )?;
    }
    Continue(())
}
