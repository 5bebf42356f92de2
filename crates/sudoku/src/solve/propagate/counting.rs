//! Rules that count digits or cells.

use super::board::{Consistent, Digits, Domains, each, only, smallest};
use super::cell_set::{CellId, CellSet, cells_in};

/// How many of the cells have just this digit, and how many may take it.
fn count(board: &Domains, cells: &[CellId], digit: Digits) -> (usize, usize) {
    let having = |test: &dyn Fn(Digits) -> bool| cells.iter().filter(|&&cell| test(board[cell])).count();
    (having(&|digits| digits == digit), having(&|digits| digits & digit != 0))
}

/// The cells hold each digit at least as often as `least[digit - 1]`.
pub(super) fn hold_at_least(
    board: &mut Domains,
    cells: &[CellId],
    least: &[usize; 16],
    peers: &[CellSet; 256],
) -> Consistent {
    let mut missing = 0;
    let mut missing_count = 0;
    for (digit, &least) in (1..).map(only).take(16).zip(least).filter(|(_, least)| **least > 0) {
        let (sure, possible) = count(board, cells, digit);
        if possible < least {
            return None;
        } else if sure < least {
            missing |= digit;
            missing_count = missing_count + least - sure;
        }
    }
    let open: Vec<CellId> = cells.iter().copied().filter(|&cell| board[cell].count_ones() > 1).collect();
    if open.len().checked_sub(missing_count)? == 0 {
        open.iter().try_for_each(|&cell| board.keep(cell, missing))?;
    }
    for digit in each(missing) {
        let places: Vec<CellId> = cells.iter().copied().filter(|&cell| board[cell] & digit != 0).collect();
        match places.len().checked_sub(least[smallest(digit) as usize - 1])? {
            0 => places.iter().try_for_each(|&cell| board.keep(cell, digit))?,
            _ => {
                let seeing_all =
                    places.iter().fold(CellSet::FULL, |all, &cell| all & peers[usize::from(cell)]);
                cells_in(seeing_all).try_for_each(|cell| board.keep(cell, !digit))?;
            }
        }
    }
    Some(())
}

/// Each part of `length` cells holds the same digits.
pub(super) fn hold_the_same(
    board: &mut Domains,
    cells: &[CellId],
    length: usize,
    peers: &[CellSet; 256],
) -> Consistent {
    let common = cells.chunks(length).fold(!0, |common, part| common & board.digits_of(part));
    cells.iter().try_for_each(|&cell| board.keep(cell, common))?;
    let mut least = [0; 16];
    for digit in each(common) {
        least[smallest(digit) as usize - 1] =
            cells.chunks(length).map(|part| count(board, part, digit).0).max()?;
    }
    cells.chunks(length).try_for_each(|part| hold_at_least(board, part, &least, peers))
}

/// `seen` cells of a house are above all before them.
pub(super) fn see(board: &mut Domains, cells: &[CellId], seen: usize) -> Consistent {
    let side = cells.len();
    let below = |digit: usize| only(digit) - 1;
    // `[place][tallest]`: as bits, how many of the cells before the place can be seen when that is the tallest of them.
    let mut counts = [[0u32; 17]; 17];
    counts[0][0] = 1;
    for (place, &cell) in cells.iter().enumerate() {
        let mut from_lower = counts[place][0];
        for tallest in 1..=side {
            let rising = if board[cell] & only(tallest) != 0 { from_lower << 1 } else { 0 };
            let hidden = if board[cell] & below(tallest) != 0 { counts[place][tallest] } else { 0 };
            // The cells so far all differ, so the tallest is at least their number.
            counts[place + 1][tallest] = if tallest > place { rising | hidden } else { 0 };
            from_lower |= counts[place][tallest];
        }
    }
    let mut wanted = [0; 17];
    wanted[side] = counts[side][side] & 1u32.checked_shl(seen as u32)?;
    for (place, &cell) in cells.iter().enumerate().rev() {
        let mut kept = 0;
        let mut wanted_before = [0; 17];
        let before = &counts[place];
        for tallest in (1..=side).filter(|&tallest| wanted[tallest] != 0) {
            if board[cell] & below(tallest) != 0 && wanted[tallest] & before[tallest] != 0 {
                kept |= below(tallest);
                wanted_before[tallest] |= wanted[tallest] & before[tallest];
            }
            for lower in (0..tallest).filter(|_| board[cell] & only(tallest) != 0) {
                wanted_before[lower] |= wanted[tallest] >> 1 & before[lower];
                kept |= if wanted[tallest] >> 1 & before[lower] != 0 { only(tallest) } else { 0 };
            }
        }
        board.keep(cell, kept)?;
        wanted = wanted_before;
    }
    Some(())
}
