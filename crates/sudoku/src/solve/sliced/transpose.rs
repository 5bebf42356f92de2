//! Between boards, a byte to a cell, and planes, a lane to a board.
//!
//! Eight cells of 64 boards are a square of 64×64 bits, and a vector holds several such squares side by side.
//! Most digits need only four bits, so boards are first paired into bytes, which halves the work.
//!
//! ```text
//! boards, a byte to a cell                planes, a lane to a board
//!
//!            r1c1 r1c2 …                          board 0  1  2 …
//! board 0      5    0                r1c1 may be 5      1  1  0
//! board 1      0    3        ◀──▶    r1c1 may be 7      0  1  1
//! board 2      7    0                r1c2 may be 3      1  1  1
//! ```
//!
//! In scalar terms: lane `b` of the plane for a cell and a digit is set if board `b` has that digit there, or a blank.

use super::layout::{PlaneLayout, stride_for};
use xdoku_base::simd::{Isa, Plane, enter, select};

/// `[cell][bit]`: four bits of the digit in each cell.
type Nibbles<S> = Vec<[Plane<S>; 4]>;

/// Turns boards into blocks and back.
pub(super) struct Transposer<S: Isa> {
    isa: S,
    layout: PlaneLayout,
    low: Nibbles<S>,
    /// All zero unless there is a digit above 15.
    high: Nibbles<S>,
    /// 64 boards, each padded to whole vectors.
    boards: Vec<u8>,
}

const LOW_NIBBLES: u64 = 0x0F0F_0F0F_0F0F_0F0F;

/// The board whose digits are the low halves of the bytes in `row`. That four later has the high halves.
#[inline(always)]
const fn board_in(row: usize) -> usize {
    row / 4 * 8 + row % 4
}

/// Transposes the squares, in either direction: row `4 * cell + bit` then holds that bit of 64 boards.
#[inline(always)]
fn transpose<S: Isa>(isa: S, rows: &mut [Plane<S>; 32]) {
    for quartet in rows.as_chunks_mut::<4>().0 {
        exchange(isa, quartet, 1, 1, 0x5555_5555_5555_5555);
        exchange(isa, quartet, 2, 2, 0x3333_3333_3333_3333);
    }
    for bit in 0..4 {
        let mut octet = [rows[0]; 8];
        for i in 0..8 {
            octet[i] = rows[4 * i + bit];
        }
        exchange(isa, &mut octet, 1, 8, 0x00FF_00FF_00FF_00FF);
        exchange(isa, &mut octet, 2, 16, 0x0000_FFFF_0000_FFFF);
        exchange(isa, &mut octet, 4, 32, 0x0000_0000_FFFF_FFFF);
        for i in 0..8 {
            rows[4 * i + bit] = octet[i];
        }
    }
}

/// Swaps the high bits of each row with the `low` bits of the row `apart` later.
#[inline(always)]
fn exchange<S: Isa, const N: usize>(isa: S, rows: &mut [Plane<S>; N], apart: usize, shift: u32, low: u64) {
    let low = isa.splat(low);
    for i in 0..N {
        if i & apart == 0 {
            let (a, b) = (rows[i], rows[i + apart]);
            rows[i] = select(low, a, b.shift_left(shift));
            rows[i + apart] = select(low, a.shift_right(shift), b);
        }
    }
}

impl<S: Isa> Transposer<S> {
    pub fn new(isa: S, layout: &PlaneLayout) -> Self {
        let nibbles = vec![[isa.splat(0); 4]; layout.area()];
        let boards = vec![0; 64 * Self::padded(layout.area())];
        Self { isa, layout: layout.clone(), low: nibbles.clone(), high: nibbles, boards }
    }

    #[inline(always)]
    fn padded(area: usize) -> usize {
        area.next_multiple_of(8 * S::WORDS)
    }

    /// Puts the first `count` boards of `cells` into the lanes.
    pub fn read(&mut self, cells: &[u8], count: usize, options: &mut [Plane<S>]) {
        let isa = self.isa;
        let side = self.layout.side();
        let area = self.layout.area();
        // The last vector of the last board overhangs.
        let span = 63 * area + Self::padded(area);
        for w in 0..count.div_ceil(64) {
            let mut boards = &cells[64 * w * area..];
            if boards.len() < span {
                self.boards[..boards.len()].copy_from_slice(boards);
                self.boards[boards.len()..].fill(0);
                boards = &self.boards;
            }
            match (side, area) {
                (9, 81) => enter!(isa, read_boards(isa, boards, 81, None, &mut self.low, w)),
                _ => {
                    let shifts = [0, 4].into_iter().take(if side > 15 { 2 } else { 1 });
                    for (shift, nibbles) in shifts.zip([&mut self.low, &mut self.high]) {
                        enter!(isa, read_boards(isa, boards, area, Some(shift), nibbles, w));
                    }
                }
            }
        }
        match (side, area) {
            (9, 81) => enter!(isa, decode(9, &self.layout.slots()[..81], &self.low, &self.high, options)),
            _ => enter!(isa, decode(side, self.layout.slots(), &self.low, &self.high, options)),
        }
    }

    /// Works out the digits of the lanes that are solved, for [`Self::write`].
    pub fn encode(&mut self, options: &[Plane<S>]) {
        let isa = self.isa;
        let slots = self.layout.slots();
        match (self.layout.side(), slots.len()) {
            (9, 81) => enter!(isa, encode(isa, 9, &slots[..81], options, &mut self.low, &mut self.high)),
            (side, _) => enter!(isa, encode(isa, side, slots, options, &mut self.low, &mut self.high)),
        }
    }

    /// Takes 64 boards out of word `w` of the encoded lanes, for [`Self::board`].
    pub fn write(&mut self, w: usize) {
        let isa = self.isa;
        let boards = &mut self.boards;
        match (self.layout.side(), self.layout.area()) {
            (9, 81) => enter!(isa, write_boards(isa, &self.low[..81], 0, w, boards)),
            (side, _) => {
                let shifts = [0, 4].into_iter().take(if side > 15 { 2 } else { 1 });
                for (shift, nibbles) in shifts.zip([&self.low, &self.high]) {
                    enter!(isa, write_boards(isa, nibbles, shift, w, boards));
                }
            }
        }
    }

    /// One of the 64 boards last written.
    #[inline]
    pub fn board(&self, index: usize) -> &[u8] {
        &self.boards[index * Self::padded(self.layout.area())..][..self.layout.area()]
    }
}

/// Puts 64 boards into word `w` of the lanes: the four bits of each digit from `shift` up, or all if it has no more.
#[inline(always)]
fn read_boards<S: Isa>(
    isa: S,
    boards: &[u8],
    area: usize,
    shift: Option<u32>,
    nibbles: &mut Nibbles<S>,
    w: usize,
) {
    let boards = &boards[..63 * area + Transposer::<S>::padded(area)];
    let nibbles = &mut nibbles[..area];
    let low = isa.splat(LOW_NIBBLES);
    for first in (0..area).step_by(8 * S::WORDS) {
        let mut rows = [isa.splat(0); 32];
        for row in 0..32 {
            let at = board_in(row) * area + first;
            let one = isa.load_bytes(&boards[at..]);
            let other = isa.load_bytes(&boards[at + 4 * area..]);
            rows[row] = match shift {
                Some(shift) => select(low, one.shift_right(shift), other.shift_right(shift).shift_left(4)),
                None => one | other.shift_left(4),
            };
        }
        transpose(isa, &mut rows);
        for i in 0..(area - first).min(8 * S::WORDS) {
            for bit in 0..4 {
                nibbles[first + i][bit].words_mut()[w] = rows[i % 8 * 4 + bit].words()[i / 8];
            }
        }
    }
}

/// Takes the four bits from `shift` up of 64 boards out of word `w` of the lanes. The low bits must come first.
#[inline(always)]
fn write_boards<S: Isa>(isa: S, nibbles: &[[Plane<S>; 4]], shift: u32, w: usize, boards: &mut [u8]) {
    let mut rows = [isa.splat(0); 32];
    let low = isa.splat(LOW_NIBBLES);
    let area = nibbles.len();
    let padded = Transposer::<S>::padded(area);
    let boards = &mut boards[..64 * padded];
    for first in (0..area).step_by(8 * S::WORDS) {
        for i in 0..(area - first).min(8 * S::WORDS) {
            for bit in 0..4 {
                rows[i % 8 * 4 + bit].words_mut()[i / 8] = nibbles[first + i][bit].words()[w];
            }
        }
        transpose(isa, &mut rows);
        for row in 0..32 {
            for (board, digits) in
                [(board_in(row), rows[row] & low), (board_in(row) + 4, rows[row].shift_right(4) & low)]
            {
                let cells = &mut boards[board * padded + first..];
                if shift == 0 { digits } else { isa.load_bytes(cells) | digits.shift_left(shift) }
                    .store_bytes(cells);
            }
        }
    }
}

/// A given allows its own digit, and a blank allows them all.
#[inline(always)]
fn decode<S: Isa>(side: usize, slots: &[u16], low: &Nibbles<S>, high: &Nibbles<S>, options: &mut [Plane<S>]) {
    for ((&slot, &[one, two, four, eight]), &[sixteen, ..]) in slots.iter().zip(low).zip(high) {
        let units = [!(one | two), one & !two, two & !one, one & two];
        let mut fours = [!(four | eight), four & !eight, eight & !four, four & eight, four, four, four, four];
        if side > 15 {
            for i in 0..4 {
                (fours[i], fours[4 + i]) = (fours[i] & !sixteen, fours[i] & sixteen);
            }
        }
        let blank = units[0] & fours[0];
        for digit in 1..side + 1 {
            options[(digit - 1) * stride_for(slots.len()) + usize::from(slot)] =
                blank | (units[digit % 4] & fours[digit / 4 % 8]);
        }
    }
}

/// The digits of the lanes that are solved; nonsense in the others.
#[inline(always)]
fn encode<S: Isa>(
    isa: S,
    side: usize,
    slots: &[u16],
    options: &[Plane<S>],
    low: &mut Nibbles<S>,
    high: &mut Nibbles<S>,
) {
    for ((&slot, low), high) in slots.iter().zip(low).zip(high) {
        let mut bits = [isa.splat(0); 5];
        for digit in 1..side + 1 {
            let option = options[(digit - 1) * stride_for(slots.len()) + usize::from(slot)];
            for bit in 0..5 {
                if digit >> bit & 1 == 1 {
                    bits[bit] = bits[bit] | option;
                }
            }
        }
        *low = [bits[0], bits[1], bits[2], bits[3]];
        high[0] = bits[4];
    }
}
