//! Disguising a board a row at a time, where a row fits in a vector of 16 bytes.
//!
//! In scalar terms, with one instruction for each line of the inner loop:
//!
//! ```text
//! for each new row r:
//!     digits = the old row rows[r]
//!     digits[c] = digits[columns[c]]   for every column c
//!     digits[c] = names[digits[c]]     for every column c
//! transpose the rows, if the disguise does
//! ```

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::disguise::Disguise;
use xdoku_base::simd::{Isa, SimdLevel, WithIsa, enter};

pub const MAX_SIDE: usize = 16;

/// Disguises the cells in place.
#[inline]
pub fn apply(disguise: &Disguise, side: usize, cells: &mut [u8], simd: SimdLevel) {
    simd.dispatch(Application { disguise, side, cells });
}

struct Application<'a> {
    disguise: &'a Disguise,
    side: usize,
    cells: &'a mut [u8],
}

impl WithIsa for Application<'_> {
    type Output = ();

    #[inline]
    fn run<S: Isa>(self, isa: S) {
        let Self { disguise, side, cells } = self;
        match side {
            // With a known side, the loops unroll.
            4 => enter!(isa, apply_rows(isa, disguise, 4, cells)),
            6 => enter!(isa, apply_rows(isa, disguise, 6, cells)),
            9 => enter!(isa, apply_rows(isa, disguise, 9, cells)),
            MAX_SIDE => enter!(isa, apply_rows(isa, disguise, MAX_SIDE, cells)),
            _ => enter!(isa, apply_rows(isa, disguise, side, cells)),
        }
    }
}

#[inline(always)]
fn apply_rows<S: Isa>(isa: S, disguise: &Disguise, side: usize, cells: &mut [u8]) {
    // A vector reaches past a shorter row, and so past the board's end.
    let mut padded = [0; MAX_SIDE * (MAX_SIDE + 1)];
    let area = side * side;
    padded[..area].copy_from_slice(cells);
    let columns = u8x16::from_slice(isa, &disguise.columns[..MAX_SIDE]);
    let names = u8x16::from_slice(isa, &disguise.names[1..=MAX_SIDE]);
    let mut rows = [u8x16::splat(isa, 0); MAX_SIDE];
    let one = u8x16::splat(isa, 1);
    for row in 0..side {
        let start = usize::from(disguise.rows[row]) % MAX_SIDE * side;
        let digits = u8x16::from_slice(isa, &padded[start..][..MAX_SIDE]).swizzle_dyn(columns);
        // A blank wraps round to an index that is out of range, which gives 0.
        rows[row] = names.swizzle_dyn_precise(digits - one);
    }
    if disguise.is_transposed {
        rows = interleaved(interleaved(interleaved(interleaved(rows))));
    }
    for row in 0..side {
        rows[row].store_slice(&mut padded[row * side..][..MAX_SIDE]);
    }
    cells.copy_from_slice(&padded[..area]);
}

/// Rotates the eight bits of each byte's row and column by one, so four times over it transposes.
#[inline(always)]
fn interleaved<S: Isa>(rows: [u8x16<S>; MAX_SIDE]) -> [u8x16<S>; MAX_SIDE] {
    let mut mixed = rows;
    for row in 0..MAX_SIDE / 2 {
        let upper = rows[row];
        let lower = rows[row + MAX_SIDE / 2];
        mixed[2 * row] = upper.zip_low(lower);
        mixed[2 * row + 1] = upper.zip_high(lower);
    }
    mixed
}
