//! Unique rectangles and loops: a ring of cells that all have the same two digits, with two of its cells in each
//! house that it touches. If it came down to those digits they could be swapped, and the puzzle would have two
//! solutions. So one of its *roofs*, the cells with further candidates, takes one of those.
//!
//! ```text
//! {12} {12}  | . . .     Were the last cell 1 or 2, the four could be 1 2 / 2 1 or 2 1 / 1 2.
//! -----------+------     So that cell, the one roof, is 5.
//! {12} {125} | . . .
//! ```
//!
//! With two roofs, a step follows if they have one extra digit between them, if their extra digits make a set with other
//! cells, or if one of the ring's digits has no other place in their house.

use std::ops::ControlFlow::{Break, Continue};

use super::subsets::Subsets;
use crate::rate::board::{Candidates, Changes};
use crate::rate::deduction::{Deduction, Escape, Reason, Subset};
use crate::rate::{Difficulty, Technique};
use xdoku_base::bits::{BitSet, count, has_one, has_several, has_two, lowest};

/// The longest ring of a 9×9 board. It bounds the search on larger ones.
const LONGEST: usize = 18;

/// The easiest step from any loop. `on_rings` is kept between calls: the cells that a ring was found to start from.
pub fn find<const W: usize>(
    board: &Candidates<W>,
    changes: Changes<W>,
    on_rings: &mut BitSet<W>,
) -> Option<Deduction> {
    let mut search = RingSearch {
        board,
        pair: [0; 2],
        usable: BitSet::EMPTY,
        ring: [0; LONGEST],
        on_rings: BitSet::EMPTY,
        best: None,
    };
    let mut done = BitSet::EMPTY;
    for start in board.bivalue_cells() {
        let digits = board.digits(start);
        search.pair = [lowest(digits), digits.ilog2() as usize];
        let holders = board.cells(search.pair[0]) & board.cells(search.pair[1]);
        // A new ring has a cell that has changed.
        if holders.meets(changes.cells) || holders.meets(*on_rings) {
            search.usable = paired(board, holders - done, start);
            if search.usable.contains(start) {
                search.visit(
                    start,
                    usize::MAX,
                    RingStart { len: 0, sides: [BitSet::EMPTY; 2], roofs: 0, extras: 0 },
                );
            }
        }
        done.insert(start);
    }
    *on_rings = search.on_rings;
    search.best.map(|(_, deduction)| deduction)
}

/// Drops cells until each has another in every one of its houses, or until `start` is dropped.
fn paired<const W: usize>(board: &Candidates<W>, mut cells: BitSet<W>, start: usize) -> BitSet<W> {
    let geometry = &*board.geometry;
    loop {
        let before = cells;
        for cell in std::iter::once(start).chain(before) {
            let others = cells & geometry.peers[cell];
            if !geometry.positions[cell]
                .iter()
                .fold(true, |all, position| all & others.meets(geometry.houses[position.house]))
            {
                cells.remove(cell);
            }
            if !cells.contains(start) {
                return cells;
            }
        }
        if cells == before {
            return cells;
        }
    }
}

struct RingSearch<'a, const W: usize> {
    board: &'a Candidates<W>,
    pair: [usize; 2],
    /// The cells that may be in the ring.
    usable: BitSet<W>,
    ring: [usize; LONGEST],
    on_rings: BitSet<W>,
    /// With its rating and its type, which breaks ties.
    best: Option<((Difficulty, u8), Deduction)>,
}

/// The start of a ring.
#[derive(Clone, Copy)]
struct RingStart<const W: usize> {
    len: usize,
    /// The cells that its even and its odd members see, and the members themselves.
    sides: [BitSet<W>; 2],
    roofs: usize,
    extras: u64,
}

impl<const W: usize> RingSearch<'_, W> {
    fn digits(&self) -> u64 {
        1 << self.pair[0] | 1 << self.pair[1]
    }

    /// Goes on to a cell, through a house.
    fn visit(&mut self, cell: usize, through: usize, mut path: RingStart<W>) {
        let board = self.board;
        let geometry = &*self.board.geometry;
        let extras = board.digits(cell) & !self.digits();
        path.roofs += usize::from(extras != 0);
        path.extras |= extras;
        if path.roofs > 2 && has_several(path.extras) {
            return;
        }
        self.ring[path.len] = cell;
        path.sides[path.len % 2] |= geometry.peers[cell];
        path.sides[path.len % 2].insert(cell);
        path.len += 1;
        for position in geometry.positions[cell].iter().filter(|position| position.house != through) {
            let house = geometry.houses[position.house];
            if path.len >= 4 && path.len.is_multiple_of(2) && house.contains(self.ring[0]) {
                self.close(path);
            }
            for next in (house & self.usable) - path.sides[path.len % 2] {
                if next != cell && path.len < LONGEST {
                    self.visit(next, position.house, path);
                }
            }
        }
    }

    fn close(&mut self, path: RingStart<W>) {
        let board = self.board;
        let geometry = &*self.board.geometry;
        let digits = self.digits();
        let mut ring: BitSet<W> = self.ring[..path.len].iter().copied().collect();
        let roofs: BitSet<W> = ring.filter(|&cell| board.digits(cell) != digits).collect();
        let cells = ring;
        if !ring.all(|cell| {
            geometry.positions[cell]
                .iter()
                .all(|position| (geometry.houses[position.house] & cells).has_several())
        }) {
            return;
        }
        self.on_rings.insert(self.ring[0]);
        if path.roofs == 1 {
            return self.offer(path, 1, 0, Escape::OneRoof, roofs, digits);
        }
        if has_one(path.extras) {
            self.offer(
                path,
                2,
                0,
                Escape::OneDigit(lowest(path.extras)),
                geometry.seeing_all(roofs),
                path.extras,
            );
        }
        if path.roofs != 2 {
            return;
        }
        if has_several(path.extras) {
            for size in count(path.extras)..=(geometry.side / 2).min(4) {
                for house in geometry.houses_holding(roofs) {
                    self.naked_set(path, roofs, house, size);
                    self.hidden_set(path, roofs, house, size);
                }
            }
        }
        for digit in self.pair {
            if let Some(house) =
                geometry.houses_holding(roofs).find(|&house| has_two(board.positions(house, digit)))
            {
                return self.offer(path, 4, 0, Escape::Locked { house, digit }, roofs, digits ^ 1 << digit);
            }
        }
    }

    /// The roofs count as one cell with their extra digits.
    fn naked_set(&mut self, path: RingStart<W>, roofs: BitSet<W>, house: usize, size: usize) {
        let board = self.board;
        let geometry = &*self.board.geometry;
        if board.blanks_in(house) < 2 * size {
            return;
        }
        let seed = roofs.fold(path.extras, |all, cell| all & board.digits(cell));
        let others = geometry.houses[house] - roofs;
        let subsets = Subsets {
            size: size - 1,
            span: size,
            seed,
            set: |position| board.digits(geometry.cells(house)[position]),
        };
        _ = subsets.each(geometry.positions_of(house, others), |positions, digits| {
            let cells = geometry.cells_at(house, positions);
            if path.extras & !digits != 0 || board.candidates(others - cells, digits).is_empty() {
                return Continue(());
            }
            let set = Subset { house, cells: cells.collect(), digits };
            self.offer(path, 3, size - 1, Escape::NakedSet(set), others - cells, digits);
            Break(())
        });
    }

    /// The roofs count as one place for the ring's digits.
    fn hidden_set(&mut self, path: RingStart<W>, roofs: BitSet<W>, house: usize, size: usize) {
        let board = self.board;
        let geometry = &*self.board.geometry;
        let pair = self.digits();
        let roof_positions = geometry.positions_of(house, roofs);
        let [first, second] = self.pair.map(|digit| board.positions(house, digit) & !roof_positions);
        if board.blanks_in(house) <= 2 * size || first == 0 || second == 0 {
            return;
        }
        let subsets = Subsets {
            size: size - 2,
            span: size - 1,
            seed: first | second,
            set: |digit| board.positions(house, digit),
        };
        _ = subsets.each(board.missing(house) & !pair & !path.extras, |others, positions| {
            let cells = geometry.cells_at(house, positions);
            let digits = others | pair;
            if board.candidates(cells, !digits).is_empty() {
                return Continue(());
            }
            let set = Subset { house, cells: cells.collect(), digits };
            self.offer(path, 3, size - 2, Escape::HiddenSet(set), cells, !digits);
            Break(())
        });
    }

    /// Keeps the step in which `cells` lose `lost`, if it is the easiest so far.
    fn offer(
        &mut self,
        path: RingStart<W>,
        kind: u8,
        tenths: usize,
        escape: Escape,
        cells: BitSet<W>,
        lost: u64,
    ) {
        let (technique, tenths) = match path.len {
            4 => (Technique::UniqueRectangle, tenths),
            6 => (Technique::UniqueLoop, tenths),
            8 => (Technique::UniqueLoop, tenths + 1),
            _ => (Technique::UniqueLoop, tenths + 4),
        };
        let rank = (technique.base().plus(tenths), kind);
        let reason = || Reason::Loop { cells: self.ring[..path.len].to_vec(), digits: self.digits(), escape };
        if self.best.as_ref().is_none_or(|(best, _)| rank < *best)
            && let Some(found) = Deduction::removing(technique, self.board.candidates(cells, lost), reason)
        {
            self.best = Some((rank, found.harder_by(tenths)));
        }
    }
}
