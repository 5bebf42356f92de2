//! The checks of rules that read their cells in order.

use std::collections::BTreeSet;

use super::cells::{ConstraintCells, Kept, Value};
use crate::board::Automaton;

impl ConstraintCells<'_> {
    /// Checks each inner digit, given the first digit, itself and the last.
    pub fn check_inner(&self, holds: impl Fn(i32, i32, i32) -> bool) -> Kept {
        match self.digits[..] {
            [Some(first), .., Some(last)] => {
                self.check_each(1..self.digits.len() - 1, |digit| holds(first, digit, last))
            }
            _ => Ok(()),
        }
    }

    /// The digit at a place, which counts cells and so must be from 1 to `most`.
    pub fn pointer(&self, place: usize, most: usize) -> Result<Option<usize>, String> {
        self.check_each(place..place + 1, |digit| (1..=most as i32).contains(&digit))?;
        Ok(self.digits[place].map(|digit| digit as usize))
    }

    /// If N is at the place `pointer`, the Nth cell from the place `first` on holds the wanted digit.
    pub fn check_pointed_at(&self, pointer: usize, first: usize, wanted: Value) -> Kept {
        match (self.pointer(pointer, self.digits.len() - first)?, wanted) {
            (Some(steps), Some(wanted)) => {
                self.check_pair(pointer, first + steps - 1, |_, digit| digit == wanted)
            }
            _ => Ok(()),
        }
    }

    /// The total between the smallest and the largest digit.
    pub fn check_filling(&self, total: i32) -> Kept {
        let digits = &self.digits;
        let (smallest, largest) = match digits.contains(&None) {
            true => (Some(*self.shape.values().start()), Some(*self.shape.values().end())),
            false => (digits.iter().flatten().min().copied(), digits.iter().flatten().max().copied()),
        };
        match [smallest, largest].map(|crust| digits.iter().position(|&digit| digit == crust)) {
            [Some(a), Some(b)] if a == b => Err("has no two digits to lie between".into()),
            [Some(a), Some(b)] => self.check_total(&digits[a.min(b) + 1..a.max(b)], total),
            _ => Ok(()),
        }
    }

    pub fn check_sum_line(&self, total: i32, is_loop: bool) -> Kept {
        let count = self.digits.len();
        let can_start_at = |start: usize| {
            let mut so_far = 0;
            let mut has_cut = false;
            for step in 0..count {
                let Some(digit) = self.digits[(start + step) % count] else { return true };
                so_far += digit;
                if so_far > total {
                    return false;
                } else if so_far == total {
                    so_far = 0;
                    has_cut = true;
                }
            }
            // Nothing but zeros passes on a line, as it does in the Interactive Sudoku Solver.
            so_far == 0 && (has_cut || !is_loop)
        };
        match (0..if is_loop { count } else { 1 }).any(can_start_at) {
            true => Ok(()),
            false => Err(format!("can't be cut into totals of {total}")),
        }
    }

    /// The digits before the first blank.
    fn known(&self) -> Vec<i32> {
        self.digits.iter().map_while(|&digit| digit).collect()
    }

    /// So many digits are above all before them. A 0 is no building, and is never seen.
    pub fn check_seen(&self, wanted: usize) -> Kept {
        let known = self.known();
        let is_seen = |&i: &usize| known[i] > 0 && known[..i].iter().all(|&before| before < known[i]);
        let seen = (0..known.len()).filter(is_seen).count();
        let is_final = known.len() == self.digits.len() || known.contains(self.shape.values().end());
        if is_final && seen != wanted {
            Err(format!("sees {seen}, not {wanted}"))
        } else if seen > wanted {
            Err(format!("sees more than {wanted}"))
        } else {
            Ok(())
        }
    }

    pub fn check_first_hidden(&self, wanted: i32) -> Kept {
        let known = self.known();
        match known.array_windows().find(|[before, digit]| digit < before) {
            Some(&[_, hidden]) if hidden != wanted => Err(format!("first hides {hidden}, not {wanted}")),
            None if known.len() == self.digits.len() || known.contains(&wanted) => {
                Err(format!("does not hide {wanted}"))
            }
            _ => Ok(()),
        }
    }

    /// Runs the automaton along segments of these lengths. A blank may be read as any digit.
    pub fn check_accepted(&self, automaton: &Automaton, lengths: &[usize]) -> Kept {
        let states = &automaton.states;
        let gap = 1u32 << self.shape.digits();
        let mut reached: BTreeSet<usize> =
            (0..states.len()).filter(|&state| states[state].is_start).collect();
        let mut read = |symbols: u32| {
            let moves = reached.iter().flat_map(|&state| &states[state].moves);
            reached = moves
                .filter(|step| u32::from(step.symbols) & symbols != 0)
                .map(|step| step.to.into())
                .collect();
        };
        for (number, segment) in self.parts(lengths).enumerate() {
            if number > 0 {
                read(gap);
            }
            for digit in segment {
                read(digit.map_or(gap - 1, |digit| 1 << self.index_of(digit)));
            }
        }
        match reached.iter().any(|&state| states[state].is_accepting) {
            true => Ok(()),
            false => Err("does not accept its digits".into()),
        }
    }
}
