//! The houses of a set of rules, as tables in the orders that the scale scans them.

use crate::board::{Cell, HouseKind, Rules};
use xdoku_base::bits::BitSet;
use xdoku_base::bits::ones;
use xdoku_base::sort;

/// A cell's place in one of its houses.
#[derive(Clone, Copy)]
pub struct Position {
    pub house: usize,
    /// A word with one bit: the first for the house's first cell, and so on.
    pub bit: u64,
}

/// Two houses that share several cells.
pub struct Intersection {
    pub source: usize,
    pub target: usize,
    /// The positions of each that the other does not share.
    pub source_only: u64,
    pub target_only: u64,
}

/// Houses are numbered as in [`Rules::houses`], and `W` words hold a bit for each cell.
pub struct Geometry<const W: usize> {
    pub rules: Rules,
    /// The number of digits, and of the cells in a house.
    pub side: usize,
    pub area: usize,
    /// The cells of each house.
    pub houses: Vec<BitSet<W>>,
    /// The rows and the columns of each grid. There are several grids where they overlap.
    pub grids: Vec<[Vec<usize>; 2]>,
    /// Blocks, columns, rows, then the houses of variants.
    pub scan_order: Vec<usize>,
    /// For each cell: its block, row and column, then any others.
    pub positions: Vec<Vec<Position>>,
    /// For each cell, the others that share a house with it.
    pub peers: Vec<BitSet<W>>,
    /// For each cell, its peers and those that a cage or a chess rule makes it differ from. A placed digit leaves all
    /// of these, but only the steps of clues reason about the latter.
    pub seen: Vec<BitSet<W>>,
    /// Block to column, block to row, column to block, row to block, then those of variants.
    pub crossings: Vec<Intersection>,
    /// The cell in each position, house after house.
    cells_by_position: Vec<usize>,
    value_of_first: i32,
}

impl<const W: usize> Geometry<W> {
    pub fn new(rules: &Rules) -> Self {
        let side = rules.shape().side();
        let area = rules.shape().area();
        let all = rules.houses();
        let houses: Vec<BitSet<W>> =
            all.iter().map(|house| house.cells().iter().copied().collect()).collect();
        let of_kind = |kind| (0..all.len()).filter(move |&house| all[house].kind() == kind);
        let [rows, columns, blocks] = [HouseKind::Row, HouseKind::Column, HouseKind::Block].map(of_kind);
        let others = all.len() - rules.extra_houses().len()..all.len();
        let lines_of_grid = |&(top, left): &(usize, usize)| {
            let is_inside = |cell: Cell| {
                (top..top + side).contains(&cell.row()) && (left..left + side).contains(&cell.column())
            };
            let lies_inside =
                |&house: &usize| all[house].cells().iter().all(|&cell| is_inside(rules.shape().cell(cell)));
            [rows.clone(), columns.clone()].map(|lines| lines.filter(lies_inside).collect())
        };
        let grids = rules.shape().layout().corners().iter().map(lines_of_grid).collect();

        let mut positions = vec![Vec::new(); area];
        let mut peers = vec![BitSet::EMPTY; area];
        for house in blocks.clone().chain(rows.clone()).chain(columns.clone()).chain(others.clone()) {
            for (position, &cell) in all[house].cells().iter().enumerate() {
                positions[cell].push(Position { house, bit: 1 << position });
                peers[cell] |= houses[house];
                peers[cell].remove(cell);
            }
        }

        let mut seen = peers.clone();
        for group in rules.constraints().iter().flat_map(|constraint| constraint.distinct_groups()) {
            let cells: BitSet<W> = group.iter().copied().collect();
            cells.for_each(|cell| seen[cell] |= cells - BitSet::from_iter([cell]));
        }

        let positions_outside = |house: usize, other: usize| {
            let cells = all[house].cells().iter().enumerate();
            cells
                .filter(|&(_, &cell)| !houses[other].contains(cell))
                .fold(0, |positions, (position, _)| positions | 1 << position)
        };
        let mut crossings: Vec<Intersection> = (0..all.len())
            .flat_map(|source| (0..all.len()).map(move |target| (source, target)))
            .filter(|&(source, target)| source != target && (houses[source] & houses[target]).has_several())
            .map(|(source, target)| Intersection {
                source,
                target,
                source_only: positions_outside(source, target),
                target_only: positions_outside(target, source),
            })
            .collect();
        let rank = |house: usize| match all[house].kind() {
            HouseKind::Block => 0,
            HouseKind::Column => 1,
            HouseKind::Row => 2,
            _ => 3,
        };
        sort::by_key(&mut crossings, |crossing| (rank(crossing.source), rank(crossing.target)));

        let scan_order = blocks.chain(columns).chain(rows).chain(others).collect();
        let cells_by_position = all.iter().flat_map(|house| house.cells()).copied().collect();
        Self {
            rules: rules.clone(),
            side,
            area,
            houses,
            grids,
            scan_order,
            positions,
            peers,
            seen,
            crossings,
            cells_by_position,
            value_of_first: rules.shape().value_of(1),
        }
    }

    /// The cells of a house, by position.
    #[inline]
    pub fn cells(&self, house: usize) -> &[usize] {
        &self.cells_by_position[house * self.side..][..self.side]
    }

    pub fn kind(&self, house: usize) -> HouseKind {
        self.rules.houses()[house].kind()
    }

    /// The cell's peers that are in `set`: those of its block, then of its row, then of its column.
    pub fn peers_in(&self, cell: usize, set: BitSet<W>) -> impl Iterator<Item = usize> {
        let mut left = set & self.peers[cell];
        self.positions[cell].iter().flat_map(move |position| {
            let here = left & self.houses[position.house];
            left = left - here;
            here
        })
    }

    /// The cells that see all of these, of which there must be some.
    pub fn seeing_all(&self, cells: impl IntoIterator<Item = usize>) -> BitSet<W> {
        cells
            .into_iter()
            .map(|cell| self.peers[cell])
            .reduce(|all, peers| all & peers)
            .unwrap_or(BitSet::EMPTY)
    }

    /// The same through constraints too.
    pub fn seen_by_all(&self, cells: BitSet<W>) -> BitSet<W> {
        cells.map(|cell| self.seen[cell]).reduce(|all, seen| all & seen).unwrap_or(BitSet::EMPTY)
    }

    /// What a digit counts as in a total.
    #[inline]
    pub fn value(&self, digit: usize) -> i32 {
        self.value_of_first + digit as i32
    }

    /// The houses that hold all of these cells: a block first, then a row, then a column.
    pub fn houses_holding(&self, cells: BitSet<W>) -> impl Iterator<Item = usize> {
        let houses = cells.take(1).flat_map(|first| &self.positions[first]).map(|position| position.house);
        houses.filter(move |&house| (cells - self.houses[house]).is_empty())
    }

    /// The positions that these cells have in a house.
    pub fn positions_of(&self, house: usize, cells: BitSet<W>) -> u64 {
        let positions = self.cells(house).iter().enumerate();
        positions
            .fold(0, |positions, (position, &cell)| positions | u64::from(cells.contains(cell)) << position)
    }

    /// The cells in these positions of a house.
    pub fn cells_at(&self, house: usize, positions: u64) -> BitSet<W> {
        ones(positions).map(|position| self.cells(house)[position]).collect()
    }
}
