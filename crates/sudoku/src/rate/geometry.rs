//! The houses of a set of rules, as tables in the orders that the scale scans them.

use super::bits::Bits;
use crate::board::{HouseKind, Rules};
use xdoku_base::simd::ones;

/// A cell's place in one of its houses.
#[derive(Clone, Copy)]
pub struct Seat {
    pub house: usize,
    /// One bit, whose position is the cell's among those of the house.
    pub bit: u64,
}

/// Two houses that share several cells.
pub struct Crossing {
    pub source: usize,
    pub target: usize,
    /// The seats of each that the other does not share.
    pub source_only: u64,
    pub target_only: u64,
}

/// Houses are numbered as in [`Rules::houses`], and `W` words hold a bit for each cell.
pub struct Geometry<const W: usize> {
    pub rules: Rules,
    pub side: usize,
    pub area: usize,
    /// The cells of each house.
    pub houses: Vec<Bits<W>>,
    /// Blocks, columns, rows, then the houses of variants.
    pub scan_order: Vec<usize>,
    /// For each cell: its block, row and column, then any others.
    pub seats: Vec<Vec<Seat>>,
    /// For each cell, the others that share a house with it.
    pub peers: Vec<Bits<W>>,
    /// Block to column, block to row, column to block, row to block, then those of variants.
    pub crossings: Vec<Crossing>,
    /// The cell in each seat, house after house.
    seated: Vec<usize>,
}

impl<const W: usize> Geometry<W> {
    pub fn new(rules: &Rules) -> Self {
        let (side, area, all) = (rules.shape().side(), rules.shape().area(), rules.houses());
        let houses: Vec<Bits<W>> = all.iter().map(|house| house.cells().iter().copied().collect()).collect();
        let [rows, columns, blocks] = [0, 1, 2].map(|kind| kind * side..(kind + 1) * side);
        let others = 3 * side..all.len();

        let (mut seats, mut peers) = (vec![Vec::new(); area], vec![Bits::EMPTY; area]);
        for house in blocks.clone().chain(rows.clone()).chain(columns.clone()).chain(others.clone()) {
            for (seat, &cell) in all[house].cells().iter().enumerate() {
                seats[cell].push(Seat { house, bit: 1 << seat });
                peers[cell] |= houses[house];
                peers[cell].remove(cell);
            }
        }

        let seats_outside = |house: usize, other: usize| {
            let cells = all[house].cells().iter().enumerate();
            cells
                .filter(|&(_, &cell)| !houses[other].contains(cell))
                .fold(0, |seats, (seat, _)| seats | 1 << seat)
        };
        let mut crossings: Vec<Crossing> = (0..all.len())
            .flat_map(|source| (0..all.len()).map(move |target| (source, target)))
            .filter(|&(source, target)| source != target && (houses[source] & houses[target]).has_several())
            .map(|(source, target)| Crossing {
                source,
                target,
                source_only: seats_outside(source, target),
                target_only: seats_outside(target, source),
            })
            .collect();
        let rank = |house: usize| match all[house].kind() {
            HouseKind::Block => 0,
            HouseKind::Column => 1,
            HouseKind::Row => 2,
            _ => 3,
        };
        crossings.sort_by_key(|crossing| (rank(crossing.source), rank(crossing.target)));

        let scan_order = blocks.chain(columns).chain(rows).chain(others).collect();
        let seated = all.iter().flat_map(|house| house.cells()).copied().collect();
        Self { rules: rules.clone(), side, area, houses, scan_order, seats, peers, crossings, seated }
    }

    /// The cells of a house, by seat.
    #[inline]
    pub fn cells(&self, house: usize) -> &[usize] {
        &self.seated[house * self.side..][..self.side]
    }

    pub fn kind(&self, house: usize) -> HouseKind {
        self.rules.houses()[house].kind()
    }

    /// The cell's peers that are in `set`: those of its block, then of its row, then of its column.
    pub fn peers_in(&self, cell: usize, set: Bits<W>) -> impl Iterator<Item = usize> {
        let mut left = set & self.peers[cell];
        self.seats[cell].iter().flat_map(move |seat| {
            let here = left & self.houses[seat.house];
            left = left - here;
            here
        })
    }

    /// The cells that see all of these, of which there must be some.
    pub fn seeing_all(&self, cells: impl IntoIterator<Item = usize>) -> Bits<W> {
        cells.into_iter().map(|cell| self.peers[cell]).reduce(|all, peers| all & peers).unwrap_or(Bits::EMPTY)
    }

    /// The houses that hold all of these cells: a block first, then a row, then a column.
    pub fn houses_holding(&self, cells: Bits<W>) -> impl Iterator<Item = usize> {
        let houses = cells.take(1).flat_map(|first| &self.seats[first]).map(|seat| seat.house);
        houses.filter(move |&house| (cells - self.houses[house]).is_empty())
    }

    /// The seats that these cells have in a house.
    pub fn seats_of(&self, house: usize, cells: Bits<W>) -> u64 {
        let seats = self.cells(house).iter().enumerate();
        seats.fold(0, |seats, (seat, &cell)| seats | u64::from(cells.contains(cell)) << seat)
    }

    /// The cells in these seats of a house.
    pub fn cells_at(&self, house: usize, seats: u64) -> Bits<W> {
        ones(seats).map(|seat| self.cells(house)[seat]).collect()
    }
}
