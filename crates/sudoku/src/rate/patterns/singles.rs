//! A house with one blank, a digit with one place in a house, a cell with one candidate.
//!
//! ```text
//! full house       5 3 4 | 6 7 8 | 9 1 _      only the 2 is missing
//!
//! hidden single    _ _ _ | 5 . . | . . .      the 5s of rows 1 and 2 leave the first block
//!                  _ _ _ | . . . | 5 . .      one place for its own, at *
//!                  1 * 2 | . . . | . . .
//!
//! naked single     a cell sees 1 2 3 in its row, 4 5 6 in its column and 7 8 in its block, so it is 9
//! ```

use crate::board::HouseKind;
use crate::rate::board::{Candidate, Candidates, Changes};
use crate::rate::deduction::{Deduction, Reason};
use crate::rate::{Difficulty, Technique};
use xdoku_base::bits::ones;
use xdoku_base::bits::{has_one, lowest};

/// A hidden single is harder to see in a line than in a block.
pub const IN_A_LINE: Difficulty = Difficulty(15);

pub fn full_house<const W: usize>(board: &Candidates<W>) -> Option<Deduction> {
    let house = board.geometry.scan_order.iter().copied().find(|&house| has_one(board.missing(house)))?;
    let candidate = only_place(board, house, lowest(board.missing(house)))?;
    Some(Deduction::placing(Technique::FullHouse, candidate, Reason::FullHouse { house }))
}

pub fn hidden<const W: usize>(board: &Candidates<W>, changes: Changes<W>) -> Option<Deduction> {
    board.changed_houses(changes).find_map(|house| {
        let candidate =
            ones(board.digits_where(house, has_one)).find_map(|digit| only_place(board, house, digit))?;
        let found = Deduction::placing(Technique::HiddenSingle, candidate, Reason::HiddenSingle { house });
        let is_block = board.geometry.kind(house) == HouseKind::Block;
        Some(if is_block { found } else { Deduction { difficulty: IN_A_LINE, ..found } })
    })
}

pub fn naked<const W: usize>(board: &Candidates<W>, mut changes: Changes<W>) -> Option<Deduction> {
    let candidate = changes.cells.find_map(|cell| only_digit(board, cell))?;
    Some(Deduction::placing(Technique::NakedSingle, candidate, Reason::NakedSingle))
}

/// Places singles rated up to `within` until there are none, in any order. Returns all that has changed.
pub fn sweep<const W: usize>(
    board: &mut Candidates<W>,
    within: Difficulty,
    mut changes: Changes<W>,
) -> Changes<W> {
    let houses = if within >= IN_A_LINE {
        board.geometry.houses.len()
    } else {
        board.geometry.area / board.geometry.side
    };
    let mut all = changes;
    while changes.digits != 0 {
        if within >= Technique::NakedSingle.base() {
            for cell in changes.cells {
                only_digit(board, cell).into_iter().for_each(|single| board.place(single));
            }
        }
        for index in 0..houses {
            let house = board.geometry.scan_order[index];
            if board.geometry.houses[house].meets(changes.cells) {
                for digit in ones(board.digits_where(house, has_one)) {
                    only_place(board, house, digit).into_iter().for_each(|single| board.place(single));
                }
            }
        }
        changes = board.take_changes();
        all.add(changes);
    }
    all
}

#[inline]
fn only_place<const W: usize>(board: &Candidates<W>, house: usize, digit: usize) -> Option<Candidate> {
    let positions = board.positions(house, digit);
    has_one(positions).then(|| Candidate { cell: board.geometry.cells(house)[lowest(positions)], digit })
}

#[inline]
fn only_digit<const W: usize>(board: &Candidates<W>, cell: usize) -> Option<Candidate> {
    has_one(board.digits(cell)).then(|| Candidate { cell, digit: lowest(board.digits(cell)) })
}
