//! Between boards, a byte to a cell, and planes, a lane to a board.
//!
//! Eight cells of 64 boards are a square of 64×64 bits, and a vector holds several such squares side by side.
//! A digit needs only four bits, so boards are first paired into bytes, which halves the work.

use super::nodes::Options;
use crate::simd::{Isa, Plane, select, unrolled};

/// Bytes that are read or written for 64 boards: the last vector of the last board overhangs.
pub(super) const SPAN: usize = 63 * 81 + 128;

/// `[cell][bit]`: the digit in a cell, in binary.
pub(super) type Digits<S> = [[Plane<S>; 4]; 81];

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
            (rows[i], rows[i + apart]) = (select(low, a, b.shl(shift)), select(low, a.shr(shift), b));
        }
    }
}

/// Puts 64 boards into word `w` of the lanes.
#[inline(always)]
pub(super) fn read_boards<S: Isa>(isa: S, boards: &[u8; SPAN], digits: &mut Digits<S>, w: usize) {
    for first in (0..81).step_by(8 * S::WORDS) {
        let mut rows = [isa.splat(0); 32];
        for row in 0..32 {
            let at = board_in(row) * 81 + first;
            rows[row] = isa.load_bytes(&boards[at..]) | isa.load_bytes(&boards[at + 4 * 81..]).shl(4);
        }
        transpose(isa, &mut rows);
        for i in 0..(81 - first).min(8 * S::WORDS) {
            for bit in 0..4 {
                digits[first + i][bit].words_mut()[w] = rows[i % 8 * 4 + bit].words()[i / 8];
            }
        }
    }
}

/// Takes 64 boards out of word `w` of the lanes, each to the start of 128 bytes.
#[inline(always)]
pub(super) fn write_boards<S: Isa>(isa: S, digits: &Digits<S>, w: usize, boards: &mut [[u8; 128]; 64]) {
    let (mut rows, low) = ([isa.splat(0); 32], isa.splat(LOW_NIBBLES));
    for first in (0..81).step_by(8 * S::WORDS) {
        for i in 0..(81 - first).min(8 * S::WORDS) {
            for bit in 0..4 {
                rows[i % 8 * 4 + bit].words_mut()[i / 8] = digits[first + i][bit].words()[w];
            }
        }
        transpose(isa, &mut rows);
        for row in 0..32 {
            (rows[row] & low).store_bytes(&mut boards[board_in(row)][first..]);
            (rows[row].shr(4) & low).store_bytes(&mut boards[board_in(row) + 4][first..]);
        }
    }
}

/// A given allows its own digit, and a blank allows all nine.
#[inline(always)]
pub(super) fn decode<S: Isa>(digits: &Digits<S>, options: &mut Options<S>) {
    for cell in 0..81 {
        let [one, two, four, eight] = digits[cell];
        let blank = !(one | two | four | eight);
        let low = [!(one | two), one & !two, two & !one, one & two];
        let high = [!(four | eight), four, eight];
        for d in 0..9 {
            options[d][cell] = blank | (low[(d + 1) % 4] & high[(d + 1) / 4]);
        }
    }
}

/// The digits of the lanes that are solved; nonsense in the others.
#[inline(always)]
pub(super) fn encode<S: Isa>(isa: S, options: &Options<S>, digits: &mut Digits<S>) {
    for cell in 0..81 {
        digits[cell] = unrolled!(4, |bit| {
            let mut set = isa.splat(0);
            for d in 0..9 {
                if (d + 1) >> bit & 1 == 1 {
                    set = set | options[d][cell];
                }
            }
            set
        });
    }
}
