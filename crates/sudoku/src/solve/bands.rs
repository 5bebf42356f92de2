//! One classic puzzle in scalar code, for when there are too few to fill the lanes, and for searches whose order
//! matters. It deduces nearly what the bit-sliced search does, on a word for each digit in each band.
//!
//! ```text
//! the bit of each cell in a band's word:    0  1  2 |  3  4  5 |  6  7  8
//!                                           9 10 11 | 12 13 14 | 15 16 17
//!                                          18 19 20 | 21 22 23 | 24 25 26
//! ```

use std::ops::ControlFlow::{self, Break, Continue};

use crate::board::{DigitSet, Grid};
use xdoku_base::bits::ones;

/// A band is three rows of nine bits.
const BAND: u32 = (1 << 27) - 1;
const ROW: u32 = (1 << 9) - 1;
/// The first column.
const COLUMN: u32 = 1 | 1 << 9 | 1 << 18;

/// For a digit's places in a row: which of the three blocks have any.
static BLOCKS_MET: [u8; 512] =
    table!(|row| (row & 0o7 != 0) as u8 | ((row & 0o70 != 0) as u8) << 1 | ((row & 0o700 != 0) as u8) << 2);

/// For the blocks that each row meets: the cells that some pairing of rows with blocks uses.
static PAIRED: [u32; 512] = table!(|meets| {
    let pairings = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let mut cells = 0;
    let mut i = 0;
    while i < pairings.len() {
        let [a, b, c] = pairings[i];
        if meets >> a & meets >> (3 + b) & meets >> (6 + c) & 1 == 1 {
            cells |= 7 << (3 * a) | 7 << (9 + 3 * b) | 7 << (18 + 3 * c);
        }
        i += 1;
    }
    cells
});

/// For the columns that a digit has in a band: the cells of those that are the only one in their block.
static LOCKED: [u32; 512] = table!(|columns| {
    (lone(columns as u32 & 0o7) | lone(columns as u32 & 0o70) | lone(columns as u32 & 0o700)) * COLUMN
});

macro_rules! table {
    (|$index:ident| $entry:expr) => {{
        let mut table = [0; 512];
        let mut $index = 0usize;
        while $index < 512 {
            table[$index] = $entry;
            $index += 1;
        }
        table
    }};
}
use table;

/// The set if it has one member, else nothing.
const fn lone(set: u32) -> u32 {
    if set & set.wrapping_sub(1) == 0 { set } else { 0 }
}

/// Steers a search, and hears what it finds. `Break` ends the search.
pub(crate) trait Guide {
    /// Whether to branch on cells in reading order, so that solutions come smallest first.
    const IN_ORDER: bool;

    /// Which of two or more digits to try next.
    fn guess(&mut self, digits: DigitSet) -> ControlFlow<(), u8>;
    fn solution(&mut self, cells: &[u8; 81]) -> ControlFlow<()>;
}

#[derive(Clone, Copy)]
pub(crate) struct Bands {
    /// `[band][digit]`: the cells where it may go.
    places: [[u32; 9]; 3],
    /// `[band][digit]`: its places when their consequences were last drawn.
    seen: [[u32; 9]; 3],
    /// `[band]`: the cells that are not settled.
    open: [u32; 3],
}

impl Bands {
    /// The puzzle is classic, and its givens do not clash.
    pub fn new(puzzle: &Grid) -> Self {
        let mut bands = Self { places: [[BAND; 9]; 3], seen: [[u32::MAX; 9]; 3], open: [BAND; 3] };
        for (band, cells) in puzzle.cells().chunks(27).enumerate() {
            let mut holding = [0; 10];
            (0..).zip(cells).for_each(|(cell, &digit)| holding[usize::from(digit)] |= 1 << cell);
            for d in 0..9 {
                bands.places[band][d] = holding[0] | holding[d + 1];
                bands.claim_rows(band, d, holding[d + 1]);
            }
        }
        for elimination in puzzle.eliminations() {
            bands.places[usize::from(elimination.cell / 27)][usize::from(elimination.digit) - 1] &=
                !(1 << (elimination.cell % 27));
        }
        bands
    }

    /// Each cell's digits once nothing more can be deduced. `None` at a contradiction.
    pub fn deduced_digits(mut self) -> Option<[DigitSet; 81]> {
        self.deduce()?;
        let mut digits = [DigitSet::EMPTY; 81];
        for (band, places) in self.places.iter().enumerate() {
            for (digit, &places) in (1..).zip(places) {
                ones(places.into()).for_each(|cell| digits[band * 27 + cell] |= DigitSet::of(digit));
            }
        }
        Some(digits)
    }

    pub fn search<G: Guide>(mut self, guide: &mut G) -> ControlFlow<()> {
        while let Some(pairs) = self.deduce() {
            let Some((band, cell)) = self.branch_cell::<G>(pairs) else {
                return guide.solution(&self.cells());
            };
            let digit = usize::from(guide.guess(self.digits_at(band, cell))?) - 1;
            let mut child = self;
            child.claim_rows(band, digit, 1 << cell);
            child.search(guide)?;
            self.places[band][digit] &= !(1 << cell);
        }
        Continue(())
    }

    /// Makes each of `cells` the digit's only place in its row.
    #[inline]
    fn claim_rows(&mut self, band: usize, digit: usize, mut cells: u32) {
        while cells != 0 {
            let cell = cells.trailing_zeros();
            self.places[band][digit] &= !(ROW << (cell / 9 * 9)) | 1 << cell;
            cells &= cells - 1;
        }
    }

    /// Deduces until nothing changes. Returns the cells with two digits, or `None` at a contradiction.
    fn deduce(&mut self) -> Option<[u32; 3]> {
        loop {
            let mut changed = false;
            for band in 0..3 {
                for digit in 0..9 {
                    if self.places[band][digit] != self.seen[band][digit] {
                        self.pair_rows_with_blocks(band, digit)?;
                        changed = true;
                    }
                }
            }
            if changed {
                continue;
            }
            let mut pairs = [0; 3];
            for band in 0..3 {
                let mut one = 0;
                let mut two = 0;
                let mut three = 0;
                for places in self.places[band] {
                    three |= two & places;
                    two |= one & places;
                    one |= places;
                }
                if one != BAND {
                    return None;
                }
                let singles = self.open[band] & !two;
                if singles != 0 {
                    (0..9).for_each(|digit| self.claim_rows(band, digit, singles & self.places[band][digit]));
                    changed = true;
                }
                pairs[band] = two & !three;
            }
            if !changed {
                return Some(pairs);
            }
        }
    }

    #[inline(always)]
    fn pair_rows_with_blocks(&mut self, band: usize, digit: usize) -> Option<()> {
        let rows = |places: u32| [places & ROW, places >> 9 & ROW, places >> 18 & ROW];
        let [a, b, c] = rows(self.places[band][digit]).map(|row| usize::from(BLOCKS_MET[row as usize]));
        let places = self.places[band][digit] & PAIRED[(a | b << 3 | c << 6) % 512];
        if places == 0 {
            return None;
        }
        let [a, b, c] = rows(places);
        for other in [(band + 1) % 3, (band + 2) % 3] {
            self.places[other][digit] &= !LOCKED[(a | b | c) as usize];
        }
        let settled = lone(a) | lone(b) << 9 | lone(c) << 18;
        self.open[band] &= !settled;
        self.places[band].iter_mut().for_each(|other| *other &= !settled);
        self.places[band][digit] = places;
        self.seen[band][digit] = places;
        Some(())
    }

    /// In order, the first open cell. Otherwise one with two digits, if any, in the band with most open cells.
    fn branch_cell<G: Guide>(&self, pairs: [u32; 3]) -> Option<(usize, u32)> {
        let first_open = (0..3).find(|&band| self.open[band] != 0)?;
        if G::IN_ORDER {
            return Some((first_open, self.open[first_open].trailing_zeros()));
        }
        if let Some(band) =
            (0..3).filter(|&band| pairs[band] != 0).max_by_key(|&band| self.open[band].count_ones())
        {
            return Some((band, pairs[band].trailing_zeros()));
        }
        let open = (0..27).filter(|cell| self.open[first_open] >> cell & 1 == 1);
        open.min_by_key(|&cell| self.digits_at(first_open, cell).len()).map(|cell| (first_open, cell))
    }

    fn digits_at(&self, band: usize, cell: u32) -> DigitSet {
        let bits = (0..9).fold(0, |bits, digit| bits | (self.places[band][digit] >> cell & 1) << digit);
        DigitSet::from_bits(bits.into())
    }

    fn cells(&self) -> [u8; 81] {
        let mut cells = [0; 81];
        for (band, places) in self.places.iter().enumerate() {
            for (digit, &(mut places)) in (1..).zip(places) {
                for _ in 0..3 {
                    cells[band * 27 + places.trailing_zeros() as usize] = digit;
                    places &= places - 1;
                }
            }
        }
        cells
    }
}

/// Guesses the smallest digit, and gives up after too many guesses in a row without a solution.
pub(super) struct LimitedSearch<F, const IN_ORDER: bool> {
    /// Hears each solution, and `None` at each guess. Returns whether to search on.
    listener: F,
    patience: u32,
}

impl<F: FnMut(Option<&[u8; 81]>) -> bool, const IN_ORDER: bool> LimitedSearch<F, IN_ORDER> {
    /// Far more than the hardest proper puzzle needs, and a few milliseconds.
    const PATIENCE: u32 = 10_000;

    /// Returns false if it gave up.
    pub fn search(puzzle: &Grid, listener: F) -> bool {
        let mut guide = Self { listener, patience: Self::PATIENCE };
        Bands::new(puzzle).search(&mut guide).is_continue() || guide.patience > 0
    }
}

impl<F: FnMut(Option<&[u8; 81]>) -> bool, const IN_ORDER: bool> Guide for LimitedSearch<F, IN_ORDER> {
    const IN_ORDER: bool = IN_ORDER;

    fn guess(&mut self, digits: DigitSet) -> ControlFlow<(), u8> {
        self.patience -= 1;
        let goes_on = self.patience > 0 && (self.listener)(None);
        digits.iter().next().filter(|_| goes_on).map_or(Break(()), Continue)
    }

    fn solution(&mut self, cells: &[u8; 81]) -> ControlFlow<()> {
        self.patience = Self::PATIENCE;
        if (self.listener)(Some(cells)) { Continue(()) } else { Break(()) }
    }
}
