//! Cells that all differ, and together hold one of some sets of digits: a cage, a renban, a part of a sum.
//!
//! In scalar terms:
//!
//! ```text
//! for each set that has all the settled digits, and none that no cell can take:
//!     limit each open cell to the set, and place the singles that this makes
//!     if no cell is then empty and every digit has a place: each cell keeps what it has left
//! ```
//!
//! So two cells `{1289}` and `{12345}` that total 10 keep `{89}` and `{12}`.

use std::sync::OnceLock;

use super::board::{Consistent, Digits, Domains, all_digits, each, is_settled, smallest};
use super::cell_set::{CellId, CellSet, cells_in};

/// `[size][total]`: the sets of digits with that size and total.
type SetTable = Vec<Vec<Vec<Digits>>>;

/// The sets of `size` digits with this total. Some may have digits above `side`.
pub(super) fn with_total(side: usize, size: usize, total: i64) -> &'static [Digits] {
    static TABLES: [OnceLock<SetTable>; 2] = [const { OnceLock::new() }; 2];
    let (table, side) = if side <= 9 { (&TABLES[0], 9) } else { (&TABLES[1], 16) };
    let table = table.get_or_init(|| {
        let mut table = vec![vec![Vec::new(); side * (side + 1) / 2 + 1]; side + 1];
        for set in 0..=all_digits(side) {
            table[set.count_ones() as usize][each(set).map(smallest).sum::<u32>() as usize].push(set);
        }
        table
    });
    usize::try_from(total).ok().and_then(|total| table.get(size)?.get(total)).map_or(&[], Vec::as_slice)
}

/// Sets are tried this many at a time, in loops that the compiler turns into vector code.
const LANES: usize = 8;
type SetBatch = [Digits; LANES];

/// All ones if so.
#[inline(always)]
fn mask(test: bool) -> Digits {
    Digits::from(test).wrapping_neg()
}

/// What the sets that fit some cells leave of their digits.
pub(super) struct Fits {
    /// The cells that are not settled, and for each the digits that it holds and those that some set has a use for.
    count: usize,
    open: [CellId; 16],
    held: [Digits; 16],
    kept: [Digits; 16],
    any: Digits,
    settled: Digits,
    /// Sets that are still to be tried, without the settled digits.
    waiting: SetBatch,
    waiting_count: usize,
    /// The digits that every set has that fitted.
    required: Digits,
}

impl Fits {
    /// For at most 16 cells.
    #[inline(always)]
    pub fn new(board: &Domains, cells: &[CellId]) -> Self {
        let mut open = [0; 16];
        let mut held = [0; 16];
        let mut count = 0;
        let mut any = 0;
        let mut settled = 0;
        for &cell in cells {
            let digits = board[cell];
            open[count % 16] = cell;
            held[count % 16] = digits;
            count += usize::from(!is_settled(digits));
            any |= digits;
            settled |= digits & mask(is_settled(digits));
        }
        Self {
            count,
            open,
            held,
            kept: [0; 16],
            any,
            settled,
            waiting: [0; LANES],
            waiting_count: 0,
            required: !0,
        }
    }

    #[inline(always)]
    pub fn add(&mut self, sets: &[Digits]) {
        for &set in sets {
            self.waiting[self.waiting_count % LANES] = set & !self.settled;
            self.waiting_count += usize::from((set & !self.any) | (self.settled & !set) == 0);
            if self.waiting_count == LANES {
                self.try_waiting();
            }
        }
    }

    /// A digit that some cell must take from a set is not there for the others, and a digit of the set that only one
    /// cell can take is all that cell may.
    #[inline(never)]
    fn try_waiting(&mut self) {
        let sets = self.waiting;
        let held = &self.held[..self.count];
        let mut once = [0; LANES];
        let mut twice = [0; LANES];
        let mut taken = [0; LANES];
        let mut trouble = [0; LANES];
        for &digits in held {
            for i in 0..LANES {
                let digits = digits & sets[i];
                let alone = digits & mask(is_settled(digits));
                trouble[i] |= taken[i] & alone;
                twice[i] |= once[i] & digits;
                once[i] |= digits;
                taken[i] |= alone;
            }
        }
        let mut left = [[0; LANES]; 16];
        let mut used = [0; LANES];
        for (left, &digits) in left.iter_mut().zip(held) {
            for i in 0..LANES {
                let digits = digits & sets[i];
                let claims = digits & !twice[i];
                left[i] = (claims | digits & mask(claims == 0)) & (!taken[i] | mask(is_settled(digits)));
                used[i] |= left[i];
                trouble[i] |= mask(left[i] == 0) | claims & claims.wrapping_sub(1);
            }
        }
        let mut fitted = [0; LANES];
        for i in 0..LANES {
            fitted[i] =
                mask(trouble[i] | (used[i] ^ sets[i]) == 0) & mask((i as u16) < self.waiting_count as u16);
            self.required &= sets[i] | !fitted[i];
        }
        for (kept, left) in self.kept[..self.count].iter_mut().zip(&left) {
            *kept |= (0..LANES).fold(0, |kept, i| kept | left[i] & fitted[i]);
        }
        self.waiting_count = 0;
    }

    /// Keeps only the digits that some set has a use for. One that every set has leaves the cells that see all its places.
    #[inline(always)]
    pub fn apply(&mut self, board: &mut Domains, peers: &[CellSet; 256]) -> Consistent {
        if self.count <= 1 {
            let digits = self.waiting[..self.waiting_count].iter().copied().reduce(|a, b| a | b);
            return if self.count == 0 {
                digits.map(drop)
            } else {
                board.keep(self.open[0], self.kept[0] | digits.unwrap_or(0))
            };
        }
        self.try_waiting();
        let cells = &self.open[..self.count];
        let required = self.required;
        cells.iter().zip(self.kept).try_for_each(|(&cell, kept)| board.keep(cell, kept))?;
        for digit in each(required) {
            let places = cells.iter().zip(self.kept).filter(|(_, kept)| kept & digit != 0);
            let seeing_all = places.fold(CellSet::FULL, |all, (&cell, _)| all & peers[usize::from(cell)]);
            cells_in(seeing_all).try_for_each(|cell| board.keep(cell, !digit))?;
        }
        Some(())
    }
}

pub(super) fn narrow(
    board: &mut Domains,
    cells: &[CellId],
    sets: &[Digits],
    peers: &[CellSet; 256],
) -> Consistent {
    let mut fits = Fits::new(board, cells);
    fits.add(sets);
    fits.apply(board, peers)
}
