//! X-wing, swordfish and jellyfish: some lines, the bases, have a digit only in as many crossing lines, the covers.
//! The rest of the covers loses it.

use std::ops::ControlFlow::{self, Continue};

use super::subsets::Subsets;
use crate::rate::Technique;
use crate::rate::bits::{Bits, count};
use crate::rate::board::{Board, Changes};
use crate::rate::deduction::{Deduction, Offer, Reason, Scan};
use xdoku_base::simd::ones;

pub fn scan<const W: usize>(board: &Board<W>, changes: Changes<W>, size: usize, offer: Offer) -> Scan {
    let technique = [Technique::XWing, Technique::Swordfish, Technique::Jellyfish][size - 2];
    let side = board.geometry.side;
    let (first_row, first_column) = (0, side);
    for (first_base, first_cover) in [(first_column, first_row), (first_row, first_column)] {
        let mut found = Vec::new();
        for digit in ones(changes.digits) {
            let seats = |line: usize| board.seats(first_base + line, digit);
            let open = (0..side).fold(0, |open, line| open | u64::from(seats(line) != 0) << line);
            if count(open) >= 2 * size {
                let _: ControlFlow<()> = Subsets::closed(size, seats).each(open, |bases, covers| {
                    if ones(covers).any(|line| board.seats(first_cover + line, digit) & !bases != 0) {
                        found.push((bases, digit, covers));
                    }
                    Continue(())
                });
            }
        }
        found.sort_unstable();
        for (bases, digit, covers) in found {
            let bases: Vec<usize> = ones(bases).map(|line| first_base + line).collect();
            let covers: Vec<usize> = ones(covers).map(|line| first_cover + line).collect();
            let cells = |lines: &[usize]| {
                lines.iter().fold(Bits::EMPTY, |all, &line| all | board.geometry.houses[line])
            };
            let remove = board.candidates(cells(&covers) - cells(&bases), 1 << digit);
            let cells = (cells(&bases) & board.cells(digit)).collect();
            let fish =
                Deduction::removing(technique, remove, || Reason::Fish { digit, bases, covers, cells });
            fish.map_or(Continue(()), &mut *offer)?;
        }
    }
    Continue(())
}
