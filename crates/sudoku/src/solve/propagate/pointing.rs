//! A digit leaves the cells that see all its places in a house.
//!
//! This costs more than the other rules and finds less. So it waits until they have nothing left to do, and then looks
//! only at the digits that each house has lost since the last look.

use super::board::{Consistent, Digits, Domains, each};
use super::cell_set::{CellId, CellSet, cells_in, set_of};

/// Cells are tested for a digit this many at a time, in a loop that the compiler turns into vector code.
const LANES: usize = 16;

pub(super) struct Pointing<'a> {
    houses: Vec<(&'a [CellId], CellSet)>,
    peers: &'a [CellSet; 256],
    area: usize,
    /// The cells' digits at the last look.
    seen: [Digits; 256],
}

impl<'a> Pointing<'a> {
    pub fn new(houses: impl Iterator<Item = &'a [CellId]>, peers: &'a [CellSet; 256], area: usize) -> Self {
        let houses = houses.map(|cells| (cells, set_of(cells))).collect();
        Self { houses, peers, area, seen: [0; 256] }
    }

    /// Takes up a board on which there is nothing to find but what follows from its changed cells.
    pub fn start_from(&mut self, board: &Domains) {
        self.seen = board.cells;
        board.changed.for_each(|cell| self.seen[cell] = !0);
    }

    /// Looks at each house once. `culprit` becomes the index of the last that ruled something out.
    pub fn narrow(&mut self, board: &mut Domains, culprit: &mut Option<usize>) -> Consistent {
        let before = std::mem::replace(&mut self.seen, board.cells);
        let mut places_by_digit = [None; 16];
        for (index, &(cells, house)) in self.houses.iter().enumerate() {
            let mut lost = 0;
            let mut once = 0;
            let mut twice = 0;
            for cell in cells.iter().map(|&cell| usize::from(cell)) {
                let digits = self.seen[cell];
                lost |= before[cell] & !digits;
                twice |= once & digits;
                once |= digits;
            }
            for digit in each(lost & twice) {
                let places = *places_by_digit[digit.trailing_zeros() as usize % 16]
                    .get_or_insert_with(|| self.places_of(digit));
                let seeing_all = (places & house).fold(places, |all, place| all & self.peers[place]);
                if !seeing_all.is_empty() {
                    *culprit = Some(index);
                    cells_in(seeing_all).try_for_each(|cell| board.keep(cell, !digit))?;
                }
            }
        }
        Some(())
    }

    /// The cells that had a digit at the last look. A few past the board's end may be among them, but see no cell.
    #[inline(never)]
    fn places_of(&self, digit: Digits) -> CellSet {
        let (batches, _) = self.seen[..self.area.next_multiple_of(LANES)].as_chunks::<LANES>();
        let mut words = [0; 4];
        for (index, cells) in batches.iter().enumerate() {
            let bits = (0..LANES).fold(0u16, |bits, i| bits | if cells[i] & digit == 0 { 0 } else { 1 << i });
            let first = index * LANES;
            words[first / 64] |= u64::from(bits) << (first % 64);
        }
        words.into()
    }
}
