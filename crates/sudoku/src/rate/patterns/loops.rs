//! Unique rectangles and loops: a ring of cells that all have the same two digits, with two of its cells in each
//! house that it touches. If it came down to those digits they could be swapped, and the puzzle would have two
//! solutions. So one of its *roofs*, the cells with further candidates, takes one of those.

use std::ops::ControlFlow::{Break, Continue};

use super::subsets::Subsets;
use crate::rate::bits::{Bits, count, has_one, has_several, has_two, lowest};
use crate::rate::board::{Board, Changes};
use crate::rate::deduction::{Deduction, Escape, Reason, Set};
use crate::rate::{Difficulty, Technique};

/// The longest ring of a 9×9 board. It bounds the search on larger ones.
const LONGEST: usize = 18;

/// The easiest step from any loop. `on_rings` is kept between calls: the cells that a ring was found to start from.
pub fn find<const W: usize>(
    board: &Board<W>,
    changes: Changes<W>,
    on_rings: &mut Bits<W>,
) -> Option<Deduction> {
    let mut search = Search {
        board,
        pair: [0; 2],
        usable: Bits::EMPTY,
        ring: [0; LONGEST],
        on_rings: Bits::EMPTY,
        best: None,
    };
    let mut done = Bits::EMPTY;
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
                    Path { len: 0, sides: [Bits::EMPTY; 2], roofs: 0, extras: 0 },
                );
            }
        }
        done.insert(start);
    }
    *on_rings = search.on_rings;
    search.best.map(|(_, deduction)| deduction)
}

/// Drops cells until each has another in every one of its houses, or until `start` is dropped.
fn paired<const W: usize>(board: &Board<W>, mut cells: Bits<W>, start: usize) -> Bits<W> {
    let geometry = &*board.geometry;
    loop {
        let before = cells;
        for cell in std::iter::once(start).chain(before) {
            let others = cells & geometry.peers[cell];
            if !geometry.seats[cell]
                .iter()
                .fold(true, |all, seat| all & others.meets(geometry.houses[seat.house]))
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

struct Search<'a, const W: usize> {
    board: &'a Board<W>,
    pair: [usize; 2],
    /// The cells that may be in the ring.
    usable: Bits<W>,
    ring: [usize; LONGEST],
    on_rings: Bits<W>,
    /// With its rating and its type, which breaks ties.
    best: Option<((Difficulty, u8), Deduction)>,
}

/// The start of a ring.
#[derive(Clone, Copy)]
struct Path<const W: usize> {
    len: usize,
    /// The cells that its even and its odd members see, and the members themselves.
    sides: [Bits<W>; 2],
    roofs: usize,
    extras: u64,
}

impl<const W: usize> Search<'_, W> {
    fn digits(&self) -> u64 {
        1 << self.pair[0] | 1 << self.pair[1]
    }

    /// Goes on to a cell, through a house.
    fn visit(&mut self, cell: usize, through: usize, mut path: Path<W>) {
        let (board, geometry) = (self.board, &*self.board.geometry);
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
        for seat in geometry.seats[cell].iter().filter(|seat| seat.house != through) {
            let house = geometry.houses[seat.house];
            if path.len >= 4 && path.len.is_multiple_of(2) && house.contains(self.ring[0]) {
                self.close(path);
            }
            for next in (house & self.usable) - path.sides[path.len % 2] {
                if next != cell && path.len < LONGEST {
                    self.visit(next, seat.house, path);
                }
            }
        }
    }

    fn close(&mut self, path: Path<W>) {
        let (board, geometry, digits) = (self.board, &*self.board.geometry, self.digits());
        let mut ring: Bits<W> = self.ring[..path.len].iter().copied().collect();
        let roofs: Bits<W> = ring.filter(|&cell| board.digits(cell) != digits).collect();
        let cells = ring;
        if !ring.all(|cell| {
            geometry.seats[cell].iter().all(|seat| (geometry.houses[seat.house] & cells).has_several())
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
                geometry.houses_holding(roofs).find(|&house| has_two(board.seats(house, digit)))
            {
                return self.offer(path, 4, 0, Escape::Locked { house, digit }, roofs, digits ^ 1 << digit);
            }
        }
    }

    /// The roofs count as one cell with their extra digits.
    fn naked_set(&mut self, path: Path<W>, roofs: Bits<W>, house: usize, size: usize) {
        let (board, geometry) = (self.board, &*self.board.geometry);
        if board.blanks_in(house) < 2 * size {
            return;
        }
        let (seed, others) =
            (roofs.fold(path.extras, |all, cell| all & board.digits(cell)), geometry.houses[house] - roofs);
        let subsets = Subsets {
            size: size - 1,
            span: size,
            seed,
            set: |seat| board.digits(geometry.cells(house)[seat]),
        };
        _ = subsets.each(geometry.seats_of(house, others), |seats, digits| {
            let cells = geometry.cells_at(house, seats);
            if path.extras & !digits != 0 || board.candidates(others - cells, digits).is_empty() {
                return Continue(());
            }
            let set = Set { house, cells: cells.collect(), digits };
            self.offer(path, 3, size - 1, Escape::NakedSet(set), others - cells, digits);
            Break(())
        });
    }

    /// The roofs count as one place for the ring's digits.
    fn hidden_set(&mut self, path: Path<W>, roofs: Bits<W>, house: usize, size: usize) {
        let (board, geometry, pair) = (self.board, &*self.board.geometry, self.digits());
        let roof_seats = geometry.seats_of(house, roofs);
        let [first, second] = self.pair.map(|digit| board.seats(house, digit) & !roof_seats);
        if board.blanks_in(house) <= 2 * size || first == 0 || second == 0 {
            return;
        }
        let subsets = Subsets {
            size: size - 2,
            span: size - 1,
            seed: first | second,
            set: |digit| board.seats(house, digit),
        };
        _ = subsets.each(board.missing(house) & !pair & !path.extras, |others, seats| {
            let (cells, digits) = (geometry.cells_at(house, seats), others | pair);
            if board.candidates(cells, !digits).is_empty() {
                return Continue(());
            }
            let set = Set { house, cells: cells.collect(), digits };
            self.offer(path, 3, size - 2, Escape::HiddenSet(set), cells, !digits);
            Break(())
        });
    }

    /// Keeps the step in which `cells` lose `lost`, if it is the easiest so far.
    fn offer(&mut self, path: Path<W>, kind: u8, tenths: usize, escape: Escape, cells: Bits<W>, lost: u64) {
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
