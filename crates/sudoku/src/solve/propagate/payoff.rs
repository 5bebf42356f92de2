//! How much a rule has found for the times that it was applied.
//!
//! A killer has dozens of derived sums, and most of them find something in one look out of twenty. Such a rule takes only
//! some of its turns. That can delay a contradiction but never lose one, since a solution is held against every rule.

use super::board::Consistent;

/// The turns that a rule starts with, and those that it earns by removing digits and by finding a contradiction.
const FIRST_TURNS: i64 = 16;
const FOR_NARROWING: i64 = 5;
const FOR_CONTRADICTION: i64 = 20;
/// A rule with no turns left still takes one in so many, by which it may earn more.
const RESTING_PERIOD: u8 = 8;

#[derive(Clone, Copy)]
pub(super) struct Payoff {
    turns_left: i64,
    rested: u8,
}

impl Default for Payoff {
    fn default() -> Self {
        Self { turns_left: FIRST_TURNS, rested: 0 }
    }
}

impl Payoff {
    #[inline(always)]
    pub fn takes_turn(&mut self) -> bool {
        self.rested = (self.rested + 1) % RESTING_PERIOD;
        self.turns_left >= 0 || self.rested == 0
    }

    #[inline(always)]
    pub fn note(&mut self, step: Consistent, has_narrowed: bool) {
        let earned = if step.is_none() { FOR_CONTRADICTION } else { FOR_NARROWING * i64::from(has_narrowed) };
        self.turns_left += earned - 1;
    }
}
