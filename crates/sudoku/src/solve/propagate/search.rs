//! Depth-first search, which starts again a few times with what it has learnt about where to guess.

use super::board::{Digits, Domains, only, smallest};
use super::cell_set::{CellId, CellSet};
use super::model::{Model, Narrower};
use super::weights::Weights;
use crate::board::Grid;
use crate::solve::scalar::Attempt;

/// The first guesses shape the whole tree, yet are made knowing least. So the search starts again at these counts of
/// contradictions.
const RESTARTS: [usize; 4] = [300, 1200, 4800, 19_200];

/// The guesses whose opposites are still to be tried, and the cells' digits before each.
struct GuessStack {
    area: usize,
    guesses: Vec<(CellId, Digits)>,
    saved: Vec<Digits>,
}

impl GuessStack {
    fn push(&mut self, guess: (CellId, Digits), board: &Domains) {
        self.guesses.push(guess);
        self.saved.extend_from_slice(&board.cells[..self.area]);
    }

    /// Returns the board to how it was before a guess, and forgets that guess and all after it.
    fn undo(&mut self, depth: usize, board: &mut Domains) -> (CellId, Digits) {
        let guess = self.guesses[depth];
        board.cells[..self.area].copy_from_slice(&self.saved[depth * self.area..][..self.area]);
        self.guesses.truncate(depth);
        self.saved.truncate(depth * self.area);
        guess
    }
}

pub(super) fn search(model: &Model, puzzle: &Grid, attempt: &mut Attempt) {
    let Some(mut board) = start(model, puzzle) else { return };
    let mut narrower = Narrower::new(model);
    let mut weights = Weights::new(model);
    let mut trail = GuessStack { area: puzzle.cells().len(), guesses: Vec::new(), saved: Vec::new() };
    // A restart meets the same solutions again, so there are none after the second.
    let mut restarts = &RESTARTS[..];
    let mut first_solution = None;
    let mut last_guess = None;
    while !attempt.tick() {
        if narrower.narrow(&mut board).is_none() {
            weights.blame(last_guess, narrower.culprit());
        } else if restarts.first().is_some_and(|&due| weights.failures() >= due) && !trail.guesses.is_empty()
        {
            restarts = &restarts[1..];
            trail.undo(0, &mut board);
            continue;
        } else if let Some((cell, digit)) = weights.choose(model, &board) {
            attempt.add_guesses(1);
            trail.push((cell, digit), &board);
            _ = board.keep(cell, digit);
            last_guess = Some((cell, digit));
            continue;
        } else if narrower.accepts(&mut board) {
            let solution: Vec<u8> =
                board.cells[..trail.area].iter().map(|&digits| smallest(digits) as u8).collect();
            if first_solution.as_ref() != Some(&solution) {
                if !attempt.record(&solution) {
                    return;
                } else if first_solution.is_some() {
                    restarts = &[];
                }
                first_solution.get_or_insert(solution);
            }
        }
        let Some(depth) = trail.guesses.len().checked_sub(1) else { return };
        let (cell, digit) = trail.undo(depth, &mut board);
        _ = board.keep(cell, !digit);
        last_guess = Some((cell, digit));
    }
}

pub(super) fn start(model: &Model, puzzle: &Grid) -> Option<Domains> {
    let mut board = Domains { cells: [!0; 256], changed: CellSet::EMPTY };
    for (cell, (&given, &allowed)) in puzzle.cells().iter().zip(&model.allowed).enumerate() {
        board.changed.insert(cell);
        board.keep(cell as CellId, if given == 0 { allowed } else { allowed & only(given.into()) })?;
    }
    puzzle.eliminations().iter().try_for_each(|elimination| {
        board.keep(elimination.cell as CellId, !only(elimination.digit.into()))
    })?;
    Some(board)
}
