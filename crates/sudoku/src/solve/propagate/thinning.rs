//! A breadth-first search that keeps only a sample of each level, and so estimates the number of solutions.
//!
//! All the boards of a level branch on the same cell. If that makes 300 children and only 100 may stay, each of those
//! stands for three times as many boards as its parent did. The estimate is what the solutions at the end stand for, and
//! its expected value is the true count. This is Rubinstein's *stochastic enumeration*.

use xdoku_base::deadline::Deadline;
use xdoku_base::random::Random;

use super::board::{Digits, Domains, count, each};
use super::cell_set::{CellId, CellSet};
use super::lower;
use super::model::{Model, Narrower};
use super::search::start;
use crate::board::Grid;

/// The search of one puzzle.
pub(crate) struct ThinnedSearch {
    model: Model,
    /// The cells' digits before any guess. Empty if those leave no solution.
    root: Vec<Digits>,
    /// The boards that have been narrowed so far, as a measure of the time taken.
    pub nodes: u64,
}

impl ThinnedSearch {
    /// The largest side that [`Domains`] holds.
    pub const MAX_SIDE: usize = 16;

    pub fn new(puzzle: &Grid) -> Self {
        let model = lower::model_of(puzzle.rules());
        let root = start(&model, puzzle).and_then(|mut board| {
            Narrower::new(&model).narrow(&mut board)?;
            Some(board.cells[..puzzle.cells().len()].to_vec())
        });
        Self { model, root: root.unwrap_or_default(), nodes: 0 }
    }

    /// One estimate, from at most `width` boards on each level. `None` once the deadline has passed.
    pub fn estimate(&mut self, width: usize, random: &mut Random, deadline: &Deadline) -> Option<f64> {
        let area = self.model.allowed.len();
        let mut narrower = Narrower::new(&self.model);
        let mut board = Domains { cells: [!0; 256], changed: CellSet::EMPTY };
        let mut level = self.root.clone();
        let mut next = Vec::new();
        let mut weight = 1.0;
        while let Some((cell, children)) = narrowest_cell(&level, area) {
            if deadline.has_passed() {
                return None;
            }
            // Evenly spaced children from a random start: each has the same chance, and no parent is overdrawn.
            let kept = children.min(width);
            let mut credit = random.below(children);
            weight *= children as f64 / kept as f64;
            for parent in level.chunks_exact(area) {
                // Were the digits in order, the even spacing would give most parents the same one.
                let digits = count(parent[cell]);
                let skipped = if digits == 1 { 0 } else { random.below(digits) };
                for digit in each(parent[cell]).chain(each(parent[cell])).skip(skipped).take(digits) {
                    credit += kept;
                    if credit < children {
                        continue;
                    }
                    credit -= children;
                    if digit == parent[cell] {
                        next.extend_from_slice(parent);
                        continue;
                    }
                    self.nodes += 1;
                    board.cells[..area].copy_from_slice(parent);
                    _ = board.keep(cell as CellId, digit);
                    if narrower.narrow(&mut board).is_some() {
                        next.extend_from_slice(&board.cells[..area]);
                    }
                }
            }
            std::mem::swap(&mut level, &mut next);
            next.clear();
        }
        let solutions = level.chunks_exact(area).filter(|cells| {
            board.cells[..area].copy_from_slice(cells);
            narrower.accepts(&mut board)
        });
        Some(weight * solutions.count() as f64)
    }
}

/// Of the cells that are open on some board, the one that gives the level fewest children, and how many.
fn narrowest_cell(level: &[Digits], area: usize) -> Option<(usize, usize)> {
    let mut totals = vec![0u32; area];
    for board in level.chunks_exact(area) {
        totals.iter_mut().zip(board).for_each(|(total, digits)| *total += digits.count_ones());
    }
    let open = totals.into_iter().map(|total| total as usize).enumerate();
    open.filter(|&(_, children)| children > level.len() / area).min_by_key(|&(_, children)| children)
}
