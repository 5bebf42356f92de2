//! Sums that follow from others. A house has a known total, so what its cages leave over has one too.

use std::collections::HashSet;

use xdoku_base::sort;

use super::cell_set::{CellId, CellSet, cells_in, cells_of, set_of};
use super::sum::Sum;
use crate::board::{HouseKind, Rules};

/// A derived sum over more cells than this seldom rules anything out.
const MAX_CELLS: usize = 6;
/// Every two sums are tried as a pair, again and again, so there may not be many.
const MAX_MERGED: usize = 24;
/// Two are merged if that leaves at most this percentage of their slack, and the result is kept if it has at most this much.
const MERGED_PERCENT: i64 = 75;
const MAX_SLACK: i64 = 30;
/// The most blocks in a patch.
const MAX_PATCH: usize = 4;

/// The `added` cells, less the `subtracted` ones, make the total.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Equation {
    pub added: CellSet,
    pub subtracted: CellSet,
    pub total: i64,
}

impl Equation {
    fn of(cells: CellSet, total: i64) -> Self {
        Self { added: cells, subtracted: CellSet::EMPTY, total }
    }

    /// `None` unless every factor is 1 or -1.
    pub fn of_terms(terms: &[(CellId, i64)], total: i64) -> Option<Self> {
        let mut equation = Self::of(CellSet::EMPTY, total);
        for &(cell, factor) in terms {
            match factor {
                1 => equation.added.insert(cell.into()),
                -1 => equation.subtracted.insert(cell.into()),
                _ => return None,
            }
        }
        Some(equation)
    }

    pub fn terms(self) -> Vec<(CellId, i64)> {
        cells_in(self.added)
            .map(|cell| (cell, 1))
            .chain(cells_in(self.subtracted).map(|cell| (cell, -1)))
            .collect()
    }

    fn size(self) -> usize {
        (self.added | self.subtracted).size()
    }

    fn negated(self) -> Self {
        Self { added: self.subtracted, subtracted: self.added, total: -self.total }
    }

    /// `None` if some cell would count twice.
    fn plus(self, other: Self) -> Option<Self> {
        (self.added & other.added | self.subtracted & other.subtracted).is_empty().then(|| Self {
            added: (self.added - other.subtracted) | (other.added - self.subtracted),
            subtracted: (self.subtracted - other.added) | (other.subtracted - self.added),
            total: self.total + other.total,
        })
    }
}

/// What the known equations leave over of each house, each run of lines and each patch of blocks.
pub(super) fn leftovers(rules: &Rules, houses: &[CellSet], known: &[Equation]) -> Vec<Equation> {
    let side = rules.shape().digits();
    let mut seen: HashSet<Equation> = known.iter().copied().collect();
    let mut found = Vec::new();
    let covered =
        known.iter().fold(CellSet::EMPTY, |all, equation| all | equation.added | equation.subtracted);
    let mut known: Vec<(Equation, usize)> =
        known.iter().map(|&equation| (equation.negated(), equation.size())).collect();
    sort::by_key(&mut known, |&(_, size)| std::cmp::Reverse(size));
    for area in areas(rules, houses) {
        let count = area.size();
        // Cells that are in no equation are always left over.
        if count != side && (area - covered).size() > MAX_CELLS {
            continue;
        }
        let touching = known.iter().filter(|(other, _)| !(other.subtracted & area).is_empty());
        let mut ways = [Equation::of(area, (count * (side + 1) / 2) as i64); 3];
        for &(other, size) in touching {
            // Only those inside the area; those that are mostly inside; and all that touch it.
            let inside = (other.subtracted & area).size();
            for (way, least) in ways.iter_mut().zip([size - other.added.size(), size / 2 + 1, 1]) {
                if inside >= least && (other.subtracted & area) - way.added == CellSet::EMPTY {
                    *way = way.plus(other).unwrap_or(*way);
                }
            }
        }
        for way in ways.map(|way| if way.added.is_empty() { way.negated() } else { way }) {
            let is_in_house = count == side
                && way.subtracted.is_empty()
                && way.size() < side
                && way.added - area == CellSet::EMPTY;
            if (way.size() <= MAX_CELLS || is_in_house) && !seen.contains(&way.negated()) && seen.insert(way)
            {
                found.push(way);
            }
        }
    }
    found
}

/// Totals of sums that run side by side, as little killers do. Together they have more cells that must differ, and so less
/// room than they have apart.
pub(super) fn merged(known: &[Equation], side: usize, peers: &[CellSet; 256]) -> Vec<Equation> {
    struct Summand {
        equation: Equation,
        slack: [i64; 2],
        seen: CellSet,
    }
    let part = |equation: Equation| {
        let sum = Sum::new(&equation.terms(), equation.total, side, peers);
        let seen = equation.added.fold(CellSet::EMPTY, |seen, cell| seen | peers[cell]);
        Summand { equation, slack: sum.slack(side), seen }
    };
    let is_spread = |equation: &&Equation| {
        let sees_all = |cell: usize| (equation.added - peers[cell]).size() == 1;
        equation.subtracted.is_empty() && equation.size() >= 3 && !equation.added.clone().all(sees_all)
    };
    let mut parts: Vec<Summand> =
        known.iter().filter(is_spread).take(MAX_MERGED).map(|&equation| part(equation)).collect();
    let mut found = Vec::new();
    loop {
        let pairs = (0..parts.len()).flat_map(|j| (0..j).map(move |i| (i, j)));
        let joined = pairs.filter_map(|(i, j)| {
            let (a, b) = (&parts[i], &parts[j]);
            let both = part(a.equation.plus(b.equation).filter(|_| (a.seen & b.equation.added).size() >= 3)?);
            let end = usize::from(both.slack[1] < both.slack[0]);
            let percent = 100 * both.slack[end] / (a.slack[end] + b.slack[end]).max(1);
            (percent <= MERGED_PERCENT).then_some((percent, i, j, both))
        });
        let Some((_, i, j, both)) = joined.min_by_key(|&(percent, ..)| percent) else { return found };
        found.extend((both.slack[0].min(both.slack[1]) <= MAX_SLACK).then_some(both.equation));
        parts.swap_remove(j);
        parts[i] = both;
    }
}

/// Unions of houses that share no cell.
fn areas(rules: &Rules, houses: &[CellSet]) -> Vec<CellSet> {
    let shape = rules.shape();
    let mut areas = houses.to_vec();
    // Only a house with every digit has a known total.
    let complete = |kind| -> Vec<CellSet> {
        let houses = rules.houses_of_kind(kind).filter(|house| rules.is_complete(house));
        houses.map(|house| set_of(&cells_of(house.cells()))).collect()
    };
    for lines in [HouseKind::Row, HouseKind::Column].map(complete) {
        for first in 0..lines.len() {
            let runs = lines[first..].iter().scan(CellSet::EMPTY, |run, &line| {
                *run |= line;
                Some(*run)
            });
            areas.extend(runs.skip(1));
        }
    }
    // The patches grow by a neighbouring block at a time. Each stands for the rest of the board too.
    let blocks = complete(HouseKind::Block);
    if blocks.is_empty() {
        return areas;
    }
    let width = shape.columns();
    let whole = blocks.iter().fold(CellSet::EMPTY, |all, &block| all | block);
    let mut neighbours = vec![0u32; blocks.len()];
    for cell in 0..shape.area() {
        for next in [
            (cell % width + 1 < width).then_some(cell + 1),
            (cell + width < shape.area()).then_some(cell + width),
        ]
        .into_iter()
        .flatten()
        {
            neighbours[rules.block_of(cell)] |= 1 << rules.block_of(next);
            neighbours[rules.block_of(next)] |= 1 << rules.block_of(cell);
        }
    }
    let mut patches: Vec<u32> = (0..blocks.len()).map(|block| 1 << block).collect();
    for _ in 0..MAX_PATCH.min(blocks.len() / 2) {
        let members = |patch: u32| xdoku_base::bits::ones(patch.into());
        for &patch in &patches {
            let area = members(patch).fold(CellSet::EMPTY, |all, block| all | blocks[block]);
            areas.extend([area, whole - area]);
        }
        let grown = |&patch: &u32| {
            members(members(patch).fold(0, |all, block| all | neighbours[block]) & !patch)
                .map(move |block| patch | 1 << block)
        };
        patches = patches.iter().flat_map(grown).collect();
        patches.sort_unstable();
        patches.dedup();
    }
    areas
}
