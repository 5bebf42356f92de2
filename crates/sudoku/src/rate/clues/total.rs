//! Cells with a known total.

use super::look::{self, Look};
use crate::board::{Constraint, ConstraintKind};
use crate::rate::Difficulty;
use crate::rate::board::Candidates;
use crate::rate::deduction::{Origin, Sum};
use xdoku_base::bits::BitSet;

/// The `added` cells, less the `subtracted` ones, make the total.
pub struct Total<const W: usize> {
    pub added: BitSet<W>,
    pub subtracted: BitSet<W>,
    pub total: i32,
    pub origin: Origin,
}

impl<const W: usize> Total<W> {
    /// `None` unless the constraint is a cage with a total, in which each cell counts once.
    pub fn of_cage(constraint: &Constraint) -> Option<Self> {
        let ConstraintKind::Cage(Some(total)) = constraint.kind else { return None };
        let added = constraint.cells.iter().copied().collect();
        (!constraint.repeats_a_cell()).then_some(Self {
            added,
            subtracted: BitSet::EMPTY,
            total,
            origin: Origin::Cage,
        })
    }

    pub fn is_cage(&self) -> bool {
        matches!(self.origin, Origin::Cage)
    }

    pub fn cells(&self) -> BitSet<W> {
        self.added | self.subtracted
    }

    /// The ways in which it may be looked at.
    pub fn looks(&self) -> &'static [Look] {
        use Look::*;
        match self.origin {
            Origin::Cage => &[Arithmetic, SurePointing, Candidates, Pointing, Confined, Blocked],
            Origin::Houses(_) if self.subtracted.is_empty() => &[Candidates, Pointing, Confined, Blocked],
            Origin::Houses(_) => &[Candidates],
        }
    }

    /// `None` if it is not looked at in this way on this board.
    pub fn difficulty(&self, board: &Candidates<W>, look: Look) -> Option<Difficulty> {
        let blanks = self.cells() & board.blanks();
        let count = blanks.size();
        let least = match &self.origin {
            Origin::Cage => Difficulty::default(),
            Origin::Houses(rule) => {
                let is_difference = blanks.meets(self.added) && blanks.meets(self.subtracted);
                look::of_forty_five(count, rule.houses.len(), is_difference)?
            }
        };
        let applies = match look {
            Look::Arithmetic | Look::Candidates => count > 0,
            _ => count > 1 && self.has_distinct_blanks(board),
        };
        applies.then(|| look.difficulty(count).max(least))
    }

    /// Whether its blanks are all added and all see each other, as those of a cage do.
    pub fn has_distinct_blanks(&self, board: &Candidates<W>) -> bool {
        let blanks = self.added & board.blanks();
        let sees_the_others = |cell: usize| !(blanks - board.geometry.seen[cell]).has_several();
        self.is_cage() || (!self.subtracted.meets(board.blanks()) && blanks.into_iter().all(sees_the_others))
    }

    /// What its blanks must make.
    pub fn remainder(&self, board: &Candidates<W>) -> i32 {
        let filled =
            |cells: BitSet<W>| (cells - board.blanks()).map(|cell| board.value_in(cell)).sum::<i32>();
        self.total - filled(self.added) + filled(self.subtracted)
    }

    /// The whole of it, and the part that is still blank, as a step tells of them.
    pub fn sums(&self, board: &Candidates<W>) -> [Sum; 2] {
        let sum = |among: BitSet<W>, total| Sum {
            added: (self.added & among).collect(),
            subtracted: (self.subtracted & among).collect(),
            total,
        };
        [sum(BitSet::FULL, self.total), sum(board.blanks(), self.remainder(board))]
    }
}
