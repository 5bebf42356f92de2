//! Constraints as a setter counts them: which are the clues of one puzzle, and each dot by itself.

use std::collections::BTreeMap;

use super::{Constraint, ConstraintKind, Relation, Rules};

impl Constraint {
    /// Whether it is a mark on the board, such as a cage or a dot, and not a rule for all of it.
    pub(crate) fn is_clue(&self) -> bool {
        !self.kind.is_global()
    }

    /// The groups of cells that it says in so many words must differ, as those of a house do.
    pub(crate) fn distinct_groups(&self) -> impl Iterator<Item = &[usize]> {
        use ConstraintKind::*;
        match self.kind {
            Cage(_) | ExtraRegion | Diagonal => self.cells.chunks(usize::MAX),
            Pairs(Relation::AntiKnight | Relation::AntiKing) => self.cells.chunks(2),
            _ => self.cells[..0].chunks(1),
        }
    }
}

impl Rules {
    /// The constraints, with each dot or other mark between two cells as one of its own.
    pub(crate) fn pieces(&self) -> Vec<Constraint> {
        let mut pieces = Vec::new();
        for constraint in self.constraints() {
            let is_marks = constraint.is_clue() && matches!(constraint.kind, ConstraintKind::Pairs(_));
            let parts = constraint.cells.chunks(if is_marks { 2 } else { usize::MAX });
            pieces.extend(parts.map(|cells| Constraint::new(constraint.kind.clone(), cells.iter().copied())));
        }
        pieces
    }

    /// The same houses with just these constraints, which are known to fit the board. The marks of one relation become
    /// one constraint again, as they are when a puzzle is read.
    pub(crate) fn with_pieces<'a>(&self, pieces: impl IntoIterator<Item = &'a Constraint>) -> Self {
        let mut whole = Vec::new();
        let mut marks: BTreeMap<Relation, Vec<[usize; 2]>> = BTreeMap::new();
        for piece in pieces {
            match piece.kind {
                ConstraintKind::Pairs(relation) if piece.is_clue() => {
                    marks.entry(relation).or_default().extend(piece.cells.as_chunks::<2>().0)
                }
                _ => whole.push(piece.clone()),
            }
        }
        for (relation, mut pairs) in marks {
            pairs.sort_unstable();
            whole.push(Constraint::new(ConstraintKind::Pairs(relation), pairs.into_flattened()));
        }
        self.with_only(whole)
    }

    /// Whether a piece could be left out with no change to what the others say. A mark can't where a rule speaks of
    /// the edges that have none.
    pub(crate) fn may_omit(&self, piece: &Constraint) -> bool {
        use Relation::*;
        let has = |test: fn(Relation) -> bool| {
            self.constraints()
                .iter()
                .any(|rule| matches!(rule.kind, ConstraintKind::Pairs(relation) if test(relation)))
        };
        match piece.kind {
            ConstraintKind::Pairs(Difference(_) | Ratio(_)) => {
                !has(|rule| matches!(rule, NonConsecutive | NoRatio(_)))
            }
            ConstraintKind::Pairs(Total(_)) => !has(|rule| rule == NoXv),
            _ => piece.is_clue(),
        }
    }
}
