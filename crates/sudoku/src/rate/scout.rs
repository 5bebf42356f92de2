//! A second board that runs ahead of the solve, to show that the rating will not rise again.
//!
//! Most of a solve with chains goes into choosing the easiest of them, one at a time. But once a puzzle is rated 7.2, any
//! chain up to 7.2 is free, and the scout takes them all at once. If that fills the board, the rating is final.
//!
//! That holds because the scout keeps to steps that other steps can't spoil. On a board with fewer candidates, a chain is
//! still there, or else singles give its conclusion. So whichever way the solve goes, it always has a step that is no
//! harder. Unique rectangles are not of that kind: one is gone once it has lost a candidate.

use std::ops::ControlFlow::Break;

use super::board::{Candidates, Changes};
use super::chains::Fixed;
use super::deduction::Deduction;
use super::patterns::{locked, sets, singles};
use super::{Difficulty, Technique};

pub struct Scout<const W: usize> {
    board: Candidates<W>,
    /// The rating with which it last got stuck. `None` until it sets out on a puzzle.
    stuck_at: Option<Difficulty>,
    /// What has changed since it last found no pattern.
    unscanned: Changes<W>,
    chains: Fixed<W>,
}

impl<const W: usize> Scout<W> {
    pub fn new(board: &Candidates<W>) -> Self {
        Self { board: board.clone(), stuck_at: None, unscanned: Changes::NONE, chains: Fixed::default() }
    }

    /// Starts on another puzzle.
    pub fn forget(&mut self) {
        self.stuck_at = None;
    }

    /// Takes a step of the solve too, as far as it is news.
    pub fn follow(&mut self, step: &Deduction) {
        if self.stuck_at.is_some() {
            step.apply(&mut self.board);
        }
    }

    /// Whether the solve's board can be filled with no step above the rating so far.
    pub fn can_finish(&mut self, board: &Candidates<W>, rating: Difficulty) -> bool {
        if rating < Technique::ForcingChain.base() {
            return false;
        }
        match self.stuck_at.replace(rating) {
            None => {
                self.board.copy_from(board);
                self.unscanned = Changes { cells: board.blanks(), digits: (1 << board.geometry.side) - 1 };
            }
            Some(before) if before == rating && !self.board.has_changed() => return false,
            Some(_) => {}
        }
        loop {
            let changes = self.board.take_changes();
            self.unscanned.add(singles::sweep(&mut self.board, rating, changes));
            if self.board.blanks().is_empty() {
                return true;
            } else if let Some(step) = self.pattern() {
                step.apply(&mut self.board);
            } else if !self.chains.take_all_within(&mut self.board, rating) {
                return false;
            }
        }
    }

    fn pattern(&mut self) -> Option<Deduction> {
        let board = &self.board;
        let changes = self.unscanned;
        let found = (locked::scan(board, changes, &mut Break).break_value())
            .or_else(|| sets::naked(board, changes, 2, &mut Break).break_value())
            .or_else(|| sets::hidden(board, changes, 2, &mut Break).break_value());
        if found.is_none() {
            self.unscanned = Changes::NONE;
        }
        found
    }
}
