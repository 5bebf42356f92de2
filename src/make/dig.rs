//! Asking whether givens can go, for many puzzles in step, so that each question is one lane of a batch.
//!
//! A given can go if the puzzle has no solution with another digit in its cell. That is cheaper to ask than whether
//! the rest is still unique, since the known solution is not found again.

use std::time::Duration;

use crate::solve::{Engine, Goal, Verdict};
use crate::sudoku::{Ban, Grid, Grids, House};

/// Questions are asked this many at a time, to bound memory.
const BATCH: usize = 8192;

/// For each puzzle with one solution and each group of its givens: can the group go? `None` after a timeout.
pub(super) fn can_go<'a>(
    engine: &mut Engine,
    questions: impl IntoIterator<Item = (&'a Grid<'static>, &'a [usize])>,
    timeout: Option<Duration>,
) -> Vec<Option<bool>> {
    let (mut questions, mut results) = (questions.into_iter().peekable(), Vec::new());
    let Some(mut batch) = questions.peek().map(|(puzzle, _)| Grids::new(puzzle.rules())) else {
        return results;
    };
    while questions.peek().is_some() {
        batch.clear();
        let mut sizes = Vec::new();
        for (puzzle, group) in questions.by_ref().take(BATCH) {
            for &differing in group {
                let cells = batch.push_cells(puzzle.cells());
                group.iter().for_each(|&cell| cells[cell] = 0);
                puzzle.bans().iter().for_each(|&ban| batch.ban_in_last(ban));
                batch.ban_in_last(Ban { cell: differing as u16, digit: puzzle.cells()[differing] });
            }
            sizes.push(group.len());
        }
        let answers = engine.search(&batch, Goal::count(1).with_timeout(timeout));
        let mut next = 0;
        for size in sizes {
            let any = |verdict| (next..next + size).any(|index| answers.get(index).verdict() == verdict);
            results.push((!any(Verdict::Timeout)).then_some(!any(Verdict::Solved)));
            next += size;
        }
    }
    results
}

/// A puzzle with one solution, and the order in which to try its givens.
pub(super) struct Dig {
    pub puzzle: Grid<'static>,
    pub timed_out: bool,
    /// Indices of groups, the next last. Thousands of digs go in step, so they are small.
    untried: Vec<u16>,
    /// For each house: the digits that it holds.
    held: Vec<u64>,
    /// How many more givens may go.
    spare: usize,
}

impl Dig {
    pub fn new(puzzle: Grid<'static>, untried: impl IntoIterator<Item = usize>) -> Self {
        let digits =
            |house: &House| house.cells().iter().fold(0, |held, &cell| held | 1 << puzzle.cells()[cell]) & !1;
        let held = puzzle.rules().houses().iter().map(digits).collect();
        Self {
            puzzle,
            timed_out: false,
            untried: untried.into_iter().map(|group| group as u16).collect(),
            held,
            spare: usize::MAX,
        }
    }

    /// Leaves at least this many givens.
    pub fn down_to(self, givens: usize) -> Self {
        Self { spare: self.puzzle.givens().saturating_sub(givens), ..self }
    }

    /// Removes givens whose cell sees every other digit, which takes no search, up to the next group that does.
    fn next_question<'a>(&mut self, groups: &'a [Vec<usize>]) -> Option<&'a [usize]> {
        loop {
            let (group, rules) = (&groups[usize::from(self.untried.pop()?)][..], self.puzzle.rules());
            if group.len() > self.spare {
                continue;
            }
            let seen = rules.houses_of(group[0]).iter().fold(0, |seen, &house| seen | self.held[house]);
            if group.len() > 1 || seen != rules.shape().all_digits() {
                return Some(group);
            }
            self.remove(group[0]);
        }
    }

    fn remove(&mut self, cell: usize) {
        for &house in self.puzzle.rules().houses_of(cell) {
            self.held[house] &= !(1 << self.puzzle.cells()[cell]);
        }
        self.puzzle.put(cell, 0);
        self.spare -= 1;
    }
}

/// Removes each group of givens that can go, in each puzzle's order. One pass is enough: a given that is needed
/// stays needed as others go.
pub(super) fn dig(engine: &mut Engine, digs: &mut [Dig], groups: &[Vec<usize>], timeout: Option<Duration>) {
    loop {
        let steps: Vec<(usize, &[usize])> = digs
            .iter_mut()
            .enumerate()
            .filter_map(|(i, dig)| Some((i, dig.next_question(groups)?)))
            .collect();
        if steps.is_empty() {
            return;
        }
        let results = can_go(engine, steps.iter().map(|&(i, group)| (&digs[i].puzzle, group)), timeout);
        for ((i, group), result) in steps.into_iter().zip(results) {
            match result {
                Some(true) => group.iter().for_each(|&cell| digs[i].remove(cell)),
                Some(false) => {}
                None => (digs[i].timed_out, digs[i].untried) = (true, Vec::new()),
            }
        }
    }
}

/// For each puzzle with one solution: the givens that could each go alone. `None` after a timeout.
pub(super) fn redundant(
    engine: &mut Engine,
    puzzles: &[&Grid<'static>],
    timeout: Option<Duration>,
) -> Vec<Option<Vec<usize>>> {
    let givens: Vec<Vec<usize>> = puzzles
        .iter()
        .map(|puzzle| (0..puzzle.cells().len()).filter(|&cell| puzzle.cells()[cell] != 0).collect())
        .collect();
    let questions = puzzles
        .iter()
        .zip(&givens)
        .flat_map(|(&puzzle, cells)| cells.chunks(1).map(move |cell| (puzzle, cell)));
    let results = can_go(engine, questions, timeout);
    let mut rest = &results[..];
    let of_puzzle = |cells: &Vec<usize>| {
        let results = rest.split_off(..cells.len())?;
        let spare = cells.iter().zip(results).filter(|(_, result)| **result == Some(true));
        (!results.contains(&None)).then(|| spare.map(|(&cell, _)| cell).collect())
    };
    givens.iter().map(of_puzzle).collect()
}
