//! The figures of many answers.

use std::mem::discriminant;

use xdoku_sudoku::notation::answer::NoAnswer;

/// The figures of a [`Score`](super::Score). Malformed puzzles are not in them.
#[derive(Clone, Debug, Default)]
pub struct Scores {
    /// The index is the number of givens.
    by_givens: Vec<Accuracy>,
    /// The first reason of each kind that an answer was missing for, and how many were.
    reasons: Vec<(NoAnswer, u64)>,
}

impl Scores {
    /// For all the puzzles.
    pub fn overall(&self) -> Accuracy {
        self.by_givens.iter().copied().fold(Accuracy::default(), Accuracy::plus)
    }

    /// For each number of givens, fewest first.
    pub fn by_givens(&self) -> impl Iterator<Item = (usize, Accuracy)> {
        self.by_givens.iter().copied().enumerate().filter(|(_, accuracy)| accuracy.puzzles > 0)
    }

    /// How many answers were missing for each kind of reason, with the first such reason.
    pub fn reasons(&self) -> impl Iterator<Item = (NoAnswer, u64)> {
        self.reasons.iter().copied()
    }

    pub(super) fn add_missing(&mut self, reason: NoAnswer, count: u64) {
        match self.reasons.iter_mut().find(|(known, _)| discriminant(known) == discriminant(&reason)) {
            Some((_, total)) => *total += count,
            None => self.reasons.push((reason, count)),
        }
    }

    /// Counts some answers to puzzles with this many givens.
    #[inline]
    pub(super) fn add(&mut self, givens: usize, more: Accuracy) {
        if self.by_givens.len() <= givens {
            self.by_givens.resize(givens + 1, Accuracy::default());
        }
        self.by_givens[givens] = self.by_givens[givens].plus(more);
    }
}

/// How well some puzzles were answered. A missing answer counts against both shares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Accuracy {
    puzzles: u64,
    correct: u64,
    blanks: u64,
    right: u64,
}

impl Accuracy {
    /// The figures of one answer, which fills `right` of the puzzle's blank cells rightly.
    #[inline]
    pub(super) fn of_one(is_correct: bool, blanks: usize, right: usize) -> Self {
        Self { puzzles: 1, correct: is_correct.into(), blanks: blanks as u64, right: right as u64 }
    }

    /// The number of puzzles.
    pub fn puzzles(self) -> u64 {
        self.puzzles
    }

    /// The share of them that are correct, if there are any.
    pub fn exact(self) -> Option<f64> {
        (self.puzzles > 0).then(|| self.correct as f64 / self.puzzles as f64)
    }

    /// The share of their blank cells that are filled rightly, if there are any.
    pub fn cells(self) -> Option<f64> {
        (self.blanks > 0).then(|| self.right as f64 / self.blanks as f64)
    }

    #[inline]
    fn plus(self, more: Self) -> Self {
        Self {
            puzzles: self.puzzles + more.puzzles,
            correct: self.correct + more.correct,
            blanks: self.blanks + more.blanks,
            right: self.right + more.right,
        }
    }
}
