//! What some solutions of one board settle, for that board and for its siblings.

use super::findings::{Census, Want};
use crate::board::Shape;
use crate::make::placements::Placements;

pub(super) struct Evidence {
    want: Want,
    shape: Shape,
    /// `[cell * side + digit - 1]`: the board that adds this placement. Empty unless the boards are siblings.
    siblings: Vec<Option<usize>>,
    /// Of the solutions in hand: the placements of the last, of any, and of two or more.
    last: Placements,
    any: Placements,
    twice: Placements,
}

impl Evidence {
    pub fn new(shape: Shape, all: &[Census], want: Want) -> Self {
        let mut siblings = Vec::new();
        for (index, census) in all.iter().enumerate() {
            if let (Some((cell, digit)), Want::Once) = (census.added, want) {
                siblings.resize(shape.area() * shape.side(), None);
                siblings[cell * shape.side() + usize::from(digit) - 1] = Some(index);
            }
        }
        let none = || Placements::none(shape);
        Self { want, shape, siblings, last: none(), any: none(), twice: none() }
    }

    /// The solutions with a placement that settle it.
    pub fn enough_solutions(&self) -> usize {
        if self.want == Want::Once { 2 } else { 1 }
    }

    /// Takes some different solutions of one board, and returns their number.
    pub fn hear(&mut self, all: &mut [Census], index: usize, solutions: &[u8]) -> usize {
        if solutions.is_empty() {
            return 0;
        }
        self.any.clear();
        self.twice.clear();
        for (number, solution) in solutions.chunks(self.shape.area()).enumerate() {
            self.last.assign(solution);
            self.twice.insert_common(&self.any, &self.last);
            self.any.insert_all(&self.last);
            if number == 1 {
                self.tell_siblings(all, solutions, solution);
            }
        }
        let census = &mut all[index];
        // An open placement that is met for the first time shows that its solution is not one of the earlier ones.
        if self.want == Want::Once && self.last.meets_beyond(&census.open, &census.found) {
            self.twice.insert_common(&self.last, &census.found);
        }
        census.found.insert_common(&census.open, &self.any);
        match self.want {
            Want::Possible => census.open.remove_all(&self.any),
            Want::Once => self.rule_out(census),
        }
        solutions.len() / self.shape.area()
    }

    /// Two solutions that share a sibling's placement are that sibling's too.
    fn tell_siblings(&self, all: &mut [Census], first: &[u8], second: &[u8]) {
        for (siblings, (&digit, &other)) in
            self.siblings.chunks(self.shape.side()).zip(first.iter().zip(second))
        {
            if let Some(sibling) = siblings[usize::from(digit) - 1].filter(|_| digit == other) {
                self.rule_out(&mut all[sibling]);
            }
        }
    }

    #[inline]
    fn rule_out(&self, census: &mut Census) {
        census.found.remove_all(&self.twice);
        census.open.remove_all(&self.twice);
    }
}
