//! The bivalue universal grave: without a few *surplus* candidates, every blank would have two candidates, and every
//! digit two places in each house that lacks it. Such a board never has just one solution, so some surplus is true.
//!
//! Say that every blank has two candidates but one, which has `{147}`. In its row 1 and 4 have two places each, and 7 has
//! three. Then 7 is the only surplus, so the cell is 7.

use std::ops::ControlFlow::{Break, Continue};

use super::subsets::Subsets;
use crate::rate::Technique;
use crate::rate::board::{Candidate, Candidates};
use crate::rate::deduction::{Deduction, Escape, Reason, Subset};
use xdoku_base::bits::ones;
use xdoku_base::bits::{BitSet, has_one, has_two, lowest};

pub fn find<const W: usize>(board: &Candidates<W>) -> Option<Deduction> {
    let geometry = &*board.geometry;
    let surplus = surplus(board)?;
    let roofs: BitSet<W> = surplus.iter().map(|candidate| candidate.cell).collect();
    let extras = surplus.iter().fold(0, |digits, candidate| digits | 1 << candidate.digit);
    let step = |tenths, escape, remove| {
        let reason = || Reason::Grave { surplus: surplus.clone(), escape };
        Deduction::removing(Technique::BivalueGrave, remove, reason).map(|found| found.harder_by(tenths))
    };

    if !roofs.has_several() {
        return step(0, Escape::OneRoof, board.candidates(roofs, !extras));
    }
    let one_digit = || {
        let seeing = has_one(extras).then(|| geometry.seeing_all(roofs))?;
        step(1, Escape::OneDigit(lowest(extras)), board.candidates(seeing, extras))
    };
    let locked = || {
        let house = geometry.houses_holding(roofs).next().filter(|_| roofs.count() == 2)?;
        let shared = roofs.fold(!extras, |shared, cell| shared & board.digits(cell));
        let mut remove = has_one(shared).then(|| board.candidates(roofs, !shared))?;
        remove.retain(|candidate| !surplus.contains(candidate));
        step(1, Escape::Locked { house, digit: lowest(shared) }, remove)
    };
    let naked_set = |house: usize, size: usize| {
        let others = geometry.houses[house] - roofs;
        let subsets = Subsets {
            size: size - 1,
            span: size,
            seed: 0,
            set: |position| board.digits(geometry.cells(house)[position]),
        };
        let found = subsets.each(geometry.positions_of(house, others), |positions, digits| {
            if extras & !digits != 0 {
                return Continue(());
            }
            let cells = geometry.cells_at(house, positions);
            let set = Subset { house, cells: cells.collect(), digits };
            step(size, Escape::NakedSet(set), board.candidates(others - cells, digits))
                .map_or(Continue(()), Break)
        });
        found.break_value()
    };
    one_digit().or_else(locked).or_else(|| {
        let mut houses = geometry.houses_holding(roofs).filter(|_| !has_one(extras));
        houses.find_map(|house| (2..=6).find_map(|size| naked_set(house, size)))
    })
}

/// The candidates without which the board is a grave, if it is one.
fn surplus<const W: usize>(board: &Candidates<W>) -> Option<Vec<Candidate>> {
    let geometry = &*board.geometry;
    let crowded = board.cells_with_more_than()[2];
    let mut surplus = Vec::new();
    let places = |house: usize, digit| geometry.houses[house] & board.cells(digit);
    for cell in crowded {
        // In some house the digit has not two places, and no other cell can be to blame.
        let stands_out = |&digit: &usize| {
            let mut houses = geometry.positions[cell].iter().map(|position| position.house);
            houses.any(|house| {
                !has_two(board.positions(house, digit)) && !(places(house, digit) & crowded).has_several()
            })
        };
        let extras = ones(board.digits(cell)).filter(stands_out).fold(0, |extras, digit| extras | 1 << digit);
        if !has_two(board.digits(cell) ^ extras) {
            return None;
        }
        surplus.extend(ones(extras).map(|digit| Candidate { cell, digit }));
    }
    let is_paired = |house: usize, digit: usize| {
        places(house, digit).filter(|&cell| !surplus.contains(&Candidate { cell, digit })).count() == 2
    };
    let is_grave = (0..geometry.houses.len())
        .all(|house| ones(board.missing(house)).all(|digit| is_paired(house, digit)));
    (is_grave && !surplus.is_empty()).then_some(surplus)
}
