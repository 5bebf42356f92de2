//! One step of a solve, as it is shown.

use std::fmt;

use super::board::Candidate;
use super::deduction::{Deduction, Escape, Reason};
use super::words::Wording;
use super::{Difficulty, Technique};
use crate::board::{Cell, Rules, Symbols};

/// One step of a solve. It places a digit, which also clears that digit from the cells that see it, or removes
/// candidates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    technique: Technique,
    difficulty: Difficulty,
    text: String,
    placed: Option<(Cell, u8)>,
    removed: Vec<(Cell, u8)>,
    cells: Vec<Cell>,
}

impl Step {
    pub(super) fn new(deduction: &Deduction, rules: &Rules, symbols: &Symbols) -> Self {
        let shape = rules.shape();
        let public = |&Candidate { cell, digit }: &Candidate| (shape.cell(cell), digit as u8 + 1);
        let mut cells = cells_of(&deduction.reason);
        cells.sort_unstable();
        cells.dedup();
        Self {
            technique: deduction.technique,
            difficulty: deduction.difficulty,
            text: Wording { rules, symbols }.step(deduction),
            placed: deduction.place.as_ref().map(public),
            removed: deduction.remove.iter().map(public).collect(),
            cells: cells.into_iter().map(|cell| shape.cell(cell)).collect(),
        }
    }

    /// Its kind.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// Its rating.
    pub fn difficulty(&self) -> Difficulty {
        self.difficulty
    }

    /// What it does and why, in sentences.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The cell that it fills, and the digit.
    pub fn placed(&self) -> Option<(Cell, u8)> {
        self.placed
    }

    /// The candidates that it removes, in reading order.
    pub fn removed(&self) -> &[(Cell, u8)] {
        &self.removed
    }

    /// The cells of its pattern or its chain, in reading order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }
}

impl fmt::Display for Step {
    /// As `hidden single (1.2): Block 1 has only one place for 5, so r1c3 is 5.`
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({}): {}", self.technique, self.difficulty, self.text)
    }
}

fn cells_of(reason: &Reason) -> Vec<usize> {
    let with_set = |cells: &[usize], escape: &Escape| match escape {
        Escape::NakedSet(set) | Escape::HiddenSet(set) => [cells, &set.cells].concat(),
        _ => cells.to_vec(),
    };
    match reason {
        Reason::FullHouse { .. } | Reason::HiddenSingle { .. } | Reason::NakedSingle => Vec::new(),
        Reason::Locked { cells, .. } | Reason::Fish { cells, .. } => cells.clone(),
        Reason::Clue { cells, .. } | Reason::Seen { cells, .. } => cells.clone(),
        Reason::Total(summing) => summing.whole.cells().collect(),
        Reason::NakedSet(set) | Reason::HiddenSet(set) => set.cells.clone(),
        Reason::Wing { pivot, wings } => vec![*pivot, wings[0], wings[1]],
        Reason::Loop { cells, escape, .. } => with_set(cells, escape),
        Reason::Grave { surplus, escape } => {
            with_set(&surplus.iter().map(|extra| extra.cell).collect::<Vec<_>>(), escape)
        }
        Reason::Aligned { cells, witnesses } => [&cells[..], witnesses].concat(),
        Reason::Chain(proof) => proof.branches.iter().flatten().map(|link| link.candidate.cell).collect(),
    }
}
