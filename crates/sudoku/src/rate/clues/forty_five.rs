//! The rule of 45: a house has a known total, so the cells by which its cages miss it have one too.
//!
//! ```text
//! row 1     a a b b b c c c d       a, b and c total 38, so the *innie* r1c9 is 45 - 38 = 7
//! row 2     . . . . . . . d d       d is 16, so the *outies* r2c8 and r2c9 total 38 + 16 - 45 = 9
//! ```
//!
//! It holds for several houses together, as long as they share no cell.

use std::collections::HashSet;

use super::total::Total;
use crate::rate::deduction::{FortyFive, Origin};
use crate::rate::geometry::Geometry;
use xdoku_base::bits::BitSet;

/// The most houses that are taken together. On a 9×9 board, more have the same innies and outies as the others do.
const MAX_HOUSES: usize = 4;
/// A total of more cells seldom comes down to a few blanks before the cages themselves are solved.
const MAX_CELLS: usize = 8;

/// Houses of one kind that share no cell.
struct Area<const W: usize> {
    houses: Vec<usize>,
    cells: BitSet<W>,
}

/// The innies, the outies, and the fewest of both together, for each area. Those of fewer houses come first.
pub fn totals<const W: usize>(geometry: &Geometry<W>, cages: &[Total<W>]) -> Vec<Total<W>> {
    if cages.is_empty() {
        return Vec::new();
    }
    // Which cages are counted, by their numbers of cells inside and outside the area.
    let choices: [fn(usize, usize) -> bool; 3] =
        [|_, outside| outside == 0, |_, _| true, |inside, outside| inside > outside];
    let mut known: HashSet<_> = cages.iter().map(|cage| (cage.added, cage.subtracted)).collect();
    let mut totals = Vec::new();
    for area in areas(geometry, cages) {
        let touching = cages.iter().filter(|cage| cage.added.meets(area.cells));
        let touching: Vec<_> = touching
            .map(|cage| (cage, (cage.added & area.cells).size(), (cage.added - area.cells).size()))
            .collect();
        for is_counted in choices {
            let counted = touching.iter().filter(|&&(_, inside, outside)| is_counted(inside, outside));
            let total = area.less(geometry, counted.map(|&(cage, ..)| cage));
            totals.extend(total.filter(|total| known.insert((total.added, total.subtracted))));
        }
    }
    totals
}

impl<const W: usize> Area<W> {
    /// What is left when these cages are taken from it. A cage that overlaps an earlier one is passed over.
    fn less<'a>(
        &self,
        geometry: &Geometry<W>,
        cages: impl Iterator<Item = &'a Total<W>>,
    ) -> Option<Total<W>> {
        let mut caged = BitSet::EMPTY;
        let mut count = 0;
        let mut of_cages = 0;
        for cage in cages {
            if !cage.added.meets(caged) {
                caged |= cage.added;
                count += 1;
                of_cages += cage.total;
            }
        }
        let innies = self.cells - caged;
        let outies = caged - self.cells;
        if count == 0 || !(1..=MAX_CELLS).contains(&(innies | outies).size()) {
            return None;
        }
        let of_house: i32 = (0..geometry.side).map(|digit| geometry.value(digit)).sum();
        let of_houses = of_house * self.houses.len() as i32;
        let origin = Origin::Houses(FortyFive {
            houses: self.houses.clone(),
            of_houses,
            cages: count,
            of_cages,
            has_innies: !innies.is_empty(),
        });
        Some(match innies.is_empty() {
            true => Total { added: outies, subtracted: innies, total: of_cages - of_houses, origin },
            false => Total { added: innies, subtracted: outies, total: of_houses - of_cages, origin },
        })
    }
}

/// Each house, and then each area that grows from a smaller one by a house that a cage reaches into.
fn areas<const W: usize>(geometry: &Geometry<W>, cages: &[Total<W>]) -> Vec<Area<W>> {
    let houses = &geometry.houses;
    let mut areas: Vec<Area<W>> =
        geometry.scan_order.iter().map(|&house| Area { houses: vec![house], cells: houses[house] }).collect();
    let mut known = HashSet::new();
    let mut next = 0;
    while areas.get(next).is_some_and(|area| area.houses.len() < MAX_HOUSES) {
        let cells = areas[next].cells;
        let kind = geometry.kind(areas[next].houses[0]);
        let touching = cages.iter().filter(|cage| cage.added.meets(cells));
        let reach = touching.fold(BitSet::EMPTY, |reach, cage| reach | cage.added);
        for house in (0..houses.len()).filter(|&house| geometry.kind(house) == kind) {
            if houses[house].meets(reach)
                && !houses[house].meets(cells)
                && known.insert(cells | houses[house])
            {
                let mut grown = [&areas[next].houses[..], &[house]].concat();
                grown.sort_unstable();
                areas.push(Area { houses: grown, cells: cells | houses[house] });
            }
        }
        next += 1;
    }
    areas
}
