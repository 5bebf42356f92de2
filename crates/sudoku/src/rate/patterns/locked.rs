//! Pointing and claiming: a house has a digit only where it crosses another, so the rest of that one loses it.
//!
//! With `5` for a place of the digit, `-` for a cell without it, and `x` for a place that it loses:
//!
//! ```text
//! pointing   5 5 - | x x x | x x x        claiming   5 5 - | - - - | - - -
//!            - - - | . . . | . . .                   x x x | . . . | . . .
//!            - - - | . . . | . . .                   x x x | . . . | . . .
//! ```
//!
//! The block's 5 is in the first row, and points along it. Or the row's 5 is in the first block, and claims it.

use std::ops::ControlFlow::{Break, Continue};

use crate::board::HouseKind;
use crate::rate::Technique;
use crate::rate::board::{Candidate, Candidates, Changes};
use crate::rate::deduction::{Deduction, Offer, Reason, Scan};
use crate::rate::geometry::Intersection;
use xdoku_base::bits::ones;
use xdoku_base::bits::{has_one, has_several, lowest};

pub fn scan<const W: usize>(board: &Candidates<W>, changes: Changes<W>, offer: Offer) -> Scan {
    // A new lock is in a house that has lost a place.
    let is_new = |crossing: &&Intersection| board.geometry.houses[crossing.source].meets(changes.cells);
    let crossings = board.geometry.crossings.iter().filter(is_new);
    each_lock(board, crossings, changes.digits, |&Intersection { source, target, .. }, digit| {
        let technique = if points(board, source) { Technique::Pointing } else { Technique::Claiming };
        let rest = board.geometry.houses[target] - board.geometry.houses[source];
        let reason =
            || Reason::Locked { digit, source, target, cells: places(board, source, digit), single_in: None };
        Deduction::removing(technique, board.candidates(rest, 1 << digit), reason)
            .map_or(Continue(()), &mut *offer)
    })
}

/// A lock that leaves the digit one place in another house of the source's kind. Only the digit is kept.
pub fn direct<const W: usize>(board: &Candidates<W>, changes: Changes<W>) -> Scan {
    let geometry = &*board.geometry;
    each_lock(
        board,
        geometry.crossings.iter(),
        changes.digits,
        |&Intersection { source, target, .. }, digit| {
            let technique =
                if points(board, source) { Technique::DirectPointing } else { Technique::DirectClaiming };
            // The two diagonals are of one kind, but meet.
            let is_parallel = |house| {
                geometry.kind(house) == geometry.kind(source)
                    && !geometry.houses[house].meets(geometry.houses[source])
            };
            for other in
                geometry.crossings.iter().filter(|other| other.target == target && is_parallel(other.source))
            {
                let positions = board.positions(other.source, digit);
                let left = positions & other.source_only;
                if has_several(positions) && has_one(left) {
                    let single = Candidate { cell: geometry.cells(other.source)[lowest(left)], digit };
                    let reason = Reason::Locked {
                        digit,
                        source,
                        target,
                        cells: places(board, source, digit),
                        single_in: Some(other.source),
                    };
                    return Break(Deduction::placing(technique, single, reason));
                }
            }
            Continue(())
        },
    )
}

fn places<const W: usize>(board: &Candidates<W>, house: usize, digit: usize) -> Vec<usize> {
    (board.geometry.houses[house] & board.cells(digit)).collect()
}

fn points<const W: usize>(board: &Candidates<W>, source: usize) -> bool {
    board.geometry.kind(source) == HouseKind::Block
}

/// Visits each digit that a source has only in a crossing, and that the target has elsewhere too.
fn each_lock<'a, const W: usize>(
    board: &Candidates<W>,
    crossings: impl Iterator<Item = &'a Intersection>,
    digits: u64,
    mut visit: impl FnMut(&Intersection, usize) -> Scan,
) -> Scan {
    for crossing in crossings {
        let elsewhere =
            board.digits_where(crossing.source, |positions| positions & crossing.source_only != 0);
        for digit in ones(digits & board.missing(crossing.source) & !elsewhere) {
            let has_victims = board.positions(crossing.target, digit) & crossing.target_only != 0;
            if has_victims & has_several(board.positions(crossing.source, digit)) {
                visit(crossing, digit)?;
            }
        }
    }
    Continue(())
}
