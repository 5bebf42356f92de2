//! X-wing, swordfish and jellyfish: some lines, the bases, have a digit only in as many crossing lines, the covers.
//! The rest of the covers loses it.
//!
//! An X-wing on 7, with `-` for a cell without it and `x` for a place that it loses:
//!
//! ```text
//! . x . | . . . | . x .
//! - 7 - | - - - | - 7 -    a base
//! . x . | . . . | . x .
//! - 7 - | - - - | - 7 -    a base
//!   ^               ^      the covers
//! ```
//!
//! Each base needs a 7, and they can't share a cover. So both covers have theirs in a base. A swordfish has three lines
//! of each kind, and a jellyfish four.

use std::ops::ControlFlow::{self, Continue};

use super::subsets::Subsets;
use crate::rate::Technique;
use crate::rate::board::{Candidates, Changes};
use crate::rate::deduction::{Deduction, Offer, Reason, Scan};
use xdoku_base::bits::ones;
use xdoku_base::bits::{BitSet, count};
use xdoku_base::sort;

pub fn scan<const W: usize>(board: &Candidates<W>, changes: Changes<W>, size: usize, offer: Offer) -> Scan {
    let technique = [Technique::XWing, Technique::Swordfish, Technique::Jellyfish][size - 2];
    let side = board.geometry.side;
    let turns = board.geometry.grids.iter().flat_map(|[rows, columns]| [(columns, rows), (rows, columns)]);
    for (base_lines, cover_lines) in turns {
        let mut found = Vec::new();
        for digit in ones(changes.digits) {
            let positions = |line: usize| board.positions(base_lines[line], digit);
            let open = (0..side).fold(0, |open, line| open | u64::from(positions(line) != 0) << line);
            if count(open) >= 2 * size {
                let _: ControlFlow<()> = Subsets::closed(size, positions).each(open, |bases, covers| {
                    if ones(covers).any(|line| board.positions(cover_lines[line], digit) & !bases != 0) {
                        found.push((bases, digit, covers));
                    }
                    Continue(())
                });
            }
        }
        sort::ascending(&mut found);
        for (bases, digit, covers) in found {
            let bases: Vec<usize> = ones(bases).map(|line| base_lines[line]).collect();
            let covers: Vec<usize> = ones(covers).map(|line| cover_lines[line]).collect();
            let cells = |lines: &[usize]| {
                lines.iter().fold(BitSet::EMPTY, |all, &line| all | board.geometry.houses[line])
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
