//! What is known of one board while its census is taken.

use crate::board::Grid;
use crate::make::placements::{Placement, Placements};
use crate::solve::bands::Bands;

/// A bold question has up to this many extra givens, and one fewer after every few that came to nothing.
const MOST_EXTRAS: usize = 4;
const MISSES_PER_EXTRA: usize = 4;

/// What is wanted of each placement.
#[derive(Clone, Copy, PartialEq)]
pub enum Want {
    /// Whether some solution has it.
    Possible,
    /// Whether exactly one has it.
    Once,
}

/// A board, and what is known of the placements that are asked about.
pub struct Census {
    pub board: Grid<'static>,
    /// Once it is taken: the placements that were wanted. Until then, those that one solution is known to have.
    pub found: Placements,
    /// Once it is taken: the board's solutions, up to two.
    pub solutions: u64,
    /// The placements that still need a search.
    pub open: Placements,
    /// The bold questions that came to nothing.
    pub misses: usize,
    /// What sets it apart from its siblings, which add other placements to the same board.
    pub added: Option<Placement>,
}

impl Census {
    pub fn new(board: Grid<'static>, open: Placements) -> Self {
        Self { found: Placements::none(board.shape()), board, solutions: 0, open, misses: 0, added: None }
    }

    /// The census of the board with one more given, about the later placements that were found here.
    pub fn child(&self, (cell, digit): Placement) -> Self {
        let rules = self.board.rules();
        let mut board = self.board.clone();
        let mut open = self.found.clone();
        board.put(cell, digit);
        open.keep_after(cell);
        for &house in rules.houses_of(cell) {
            rules.houses()[house].cells().iter().for_each(|&peer| open.remove((peer, digit)));
        }
        Self { added: Some((cell, digit)), ..Self::new(board, open) }
    }

    /// The extra givens of its next bold question.
    pub fn extras(&self) -> usize {
        MOST_EXTRAS.saturating_sub(self.misses / MISSES_PER_EXTRA)
    }

    /// Most impossible placements fall to one deduction, which is cheaper than a question for each.
    pub fn deduce(&mut self) {
        if self.board.rules().is_classic()
            && let Some(cells) = Bands::new(&self.board).deduced_digits()
        {
            let all = self.board.shape().all_digits();
            (0..).zip(cells).for_each(|(cell, digits)| self.open.remove_digits(cell, all - digits));
        }
    }
}
