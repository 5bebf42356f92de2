//! The steps of any constraint but a cage with a total: the candidates that it has no use for, and the digits that it
//! can't do without.
//!
//! A white dot between `{456}` and `{4569}` has no use for the 9. It is then 4 and 5, or 5 and 6, so a cell that sees
//! both its cells loses 5.

use std::cell::OnceCell;

use super::look::Look;
use crate::board::{ConstraintKind, Relation, Rules};
use crate::rate::board::{Candidate, Candidates};
use crate::rate::deduction::{Deduction, Reason};
use crate::rate::{Difficulty, Technique};
use crate::solve::LoneConstraint;
use xdoku_base::bits::{BitSet, ones};

/// A constraint, or one pair of a constraint on many.
pub struct Other<const W: usize> {
    /// Its index among those of the rules.
    constraint: usize,
    pub cells: BitSet<W>,
    method: Method,
}

/// How the candidates are narrowed.
enum Method {
    /// By trying them all. `is_reversed` says that the relation's first cell is the later in reading order.
    Pair { relation: Relation, is_reversed: bool },
    /// By the solver. It is built when first needed, which for an easy puzzle may be never.
    Solver(OnceCell<Box<LoneConstraint>>),
}

impl<const W: usize> Other<W> {
    /// The clues of one constraint. Chess rules have none, as their cells see each other.
    pub fn all_of(rules: &Rules, index: usize) -> Vec<Self> {
        let constraint = &rules.constraints()[index];
        let clue = |cells: &[usize], method| Self {
            constraint: index,
            cells: cells.iter().copied().collect(),
            method,
        };
        let pairs: &[[usize; 2]] = constraint.cells.as_chunks().0;
        match constraint.kind {
            ConstraintKind::Pairs(Relation::AntiKnight | Relation::AntiKing) => Vec::new(),
            ConstraintKind::Pairs(relation) if pairs.iter().all(|[a, b]| a != b) => pairs
                .iter()
                .map(|&[a, b]| clue(&[a, b], Method::Pair { relation, is_reversed: a > b }))
                .collect(),
            _ => vec![clue(&constraint.cells, Method::Solver(OnceCell::new()))],
        }
    }

    /// `None` if it is not looked at in this way on this board.
    pub fn difficulty(&self, board: &Candidates<W>, look: Look) -> Option<Difficulty> {
        use ConstraintKind::*;
        let blanks = (self.cells & board.blanks()).size();
        // However long these are, a person follows them from one cell to the next.
        let at_once = match board.geometry.rules.constraints()[self.constraint].kind {
            Odd | Even => 1,
            Thermometer | SlowThermometer | Whisper(_) | Palindrome | Minimum | Maximum => 2,
            Cage(None) | ExtraRegion | Diagonal => 2,
            _ => blanks,
        };
        let fewest = if look == Look::Pointing { 2 } else { 1 };
        (blanks >= fewest).then(|| look.difficulty(blanks.min(at_once)))
    }

    pub fn step(&self, board: &Candidates<W>, look: Look) -> Option<Deduction> {
        match self.method {
            Method::Pair { relation, is_reversed } => {
                let holds = |a: usize, b: usize| {
                    let [a, b] = if is_reversed { [b, a] } else { [a, b] };
                    relation.holds(board.geometry.value(a), board.geometry.value(b))
                };
                let must_differ =
                    self.cells.into_iter().any(|cell| board.geometry.seen[cell].meets(self.cells));
                self.step_by(board, look, &|digits| {
                    let mut used = [0; 2];
                    for a in ones(digits[0]) {
                        for b in ones(digits[1] & !(u64::from(must_differ) << a)).filter(|&b| holds(a, b)) {
                            used[0] |= 1 << a;
                            used[1] |= 1 << b;
                        }
                    }
                    digits.copy_from_slice(&used);
                })
            }
            Method::Solver(ref solver) => {
                let solver = solver
                    .get_or_init(|| Box::new(LoneConstraint::new(&board.geometry.rules, self.constraint)));
                self.step_by(board, look, &|digits| solver.narrow(digits))
            }
        }
    }

    /// `narrow` takes the digits of the cells in reading order, and empties them if they can't keep the rule.
    fn step_by(&self, board: &Candidates<W>, look: Look, narrow: &dyn Fn(&mut [u64])) -> Option<Deduction> {
        let blanks = self.cells & board.blanks();
        let narrowed_without = |barred: u64| {
            let digits_of =
                |cell| board.options(cell) & if blanks.contains(cell) { !barred } else { u64::MAX };
            let mut digits: Vec<u64> = self.cells.map(digits_of).collect();
            narrow(&mut digits);
            digits
        };
        let mut remove = Vec::new();
        let mut required = 0;
        if look == Look::Pointing {
            for digit in 0..board.geometry.side {
                let seeing = board.geometry.seen_by_all(blanks & board.cells(digit)) & board.cells(digit);
                if !seeing.is_empty() && narrowed_without(1 << digit).contains(&0) {
                    required |= 1 << digit;
                    remove.extend(seeing.map(|cell| Candidate { cell, digit }));
                }
            }
            remove.sort_unstable();
        } else {
            for (cell, used) in self.cells.zip(narrowed_without(0)) {
                remove.extend(ones(board.digits(cell) & !used).map(|digit| Candidate { cell, digit }));
            }
        }
        let technique = if look == Look::Pointing { Technique::CluePointing } else { Technique::Clue };
        Deduction::removing(technique, remove, || Reason::Clue {
            constraint: self.constraint,
            cells: self.cells.collect(),
            required,
        })
    }
}

/// Pointing, where a cell may see a digit's places through a cage or a chess move too.
pub fn seen_by_all<const W: usize>(board: &Candidates<W>, house: usize) -> Option<Deduction> {
    ones(board.missing(house)).find_map(|digit| {
        let places = board.geometry.houses[house] & board.cells(digit);
        let remove = board.candidates(board.geometry.seen_by_all(places) & board.cells(digit), 1 << digit);
        Deduction::removing(Technique::ExtendedPointing, remove, || Reason::Seen {
            house,
            digit,
            cells: places.collect(),
        })
    })
}
