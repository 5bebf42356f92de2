//! The constraints that are small automata. Each says what its state is, and what a digit makes of that.

use std::sync::Arc;

use crate::solve::propagate::automaton::{Machine, Walk};
use crate::solve::propagate::board::digits_where;
use crate::solve::propagate::builder::ModelBuilder;
use crate::solve::propagate::cell_set::CellId;
use crate::solve::propagate::rule::Rule;

impl ModelBuilder {
    /// The machine accepts the cells' digits.
    pub(super) fn walk(&mut self, machine: &Arc<Machine>, cells: &[CellId]) {
        self.rule(Rule::Automaton(Walk::new(Arc::clone(machine), &[cells], self.side())), cells);
    }

    /// The state has the total since the last cut. A loop may start with any, and must come back to that.
    pub(super) fn add_sum_line(&mut self, cells: &[CellId], total: i32, is_loop: bool) {
        let state = |start: i32, so_far: i32| start * total + so_far;
        let starts: Vec<i32> =
            (0..if is_loop { total } else { 1 }).map(|start| state(start, start)).collect();
        let next = |from: i32, digit: i32| {
            let so_far = from % total + digit;
            (so_far <= total).then(|| state(from / total, so_far % total))
        };
        self.walk(&Machine::explore(self.shape, &starts, &next, &|end| starts.contains(&end)), cells);
        if is_loop && self.shape.lowest() == 0 {
            // A loop of nothing but zeros has no cut.
            let has_more = |seen: i32, digit: i32| Some(seen.max(digit.min(1)));
            self.walk(&Machine::explore(self.shape, &[0], &has_more, &|seen| seen == 1), cells);
        }
    }

    /// The state is the last digit, until one has been hidden.
    pub(super) fn add_hidden_skyscraper(&mut self, cells: &[CellId], hidden: i32) {
        const DONE: i32 = i32::MAX;
        let next = |last: i32, digit: i32| match last {
            DONE => (digit != hidden).then_some(DONE),
            _ if digit == hidden => (digit < last).then_some(DONE),
            _ => (digit > last).then_some(digit),
        };
        self.walk(&Machine::explore(self.shape, &[-1], &next, &|last| last == DONE), cells);
    }

    /// Every square of four cells has digits of all three classes. The state has a bit for each class so far.
    pub(super) fn add_mixed_squares(&mut self, class_of: &dyn Fn(i32) -> i32) {
        let next = |seen: i32, digit: i32| Some(seen | 1 << class_of(digit));
        let machine = Machine::explore(self.shape, &[0], &next, &|seen| seen == 0b111);
        let shape = self.shape;
        self.guess_by_classes(
            [0, 1, 2].map(|class| digits_where(shape, |digit| class_of(digit) == class)).into(),
        );
        // Cells that differ have at most three of each class. The state has two bits for the count of each.
        let count = |counts: i32, digit: i32| {
            let place = 2 * class_of(digit);
            (counts >> place & 3 < 3).then_some(counts + (1 << place))
        };
        let three_of_each = Machine::explore(shape, &[0], &count, &|_| true);
        self.large_groups().iter().for_each(|group| self.walk(&three_of_each, group));

        let width = self.shape.columns();
        for corner in (0..self.shape.area() - width).filter(|corner| (corner + 1) % width != 0) {
            self.walk(&machine, &[0, 1, width, width + 1].map(|step| (corner + step) as CellId));
        }
    }

    /// Down each column, the state is 1 after a 1, and 5 after a 5 that needs a 9 below it.
    pub(super) fn add_flatmates(&mut self, cells: &[CellId]) {
        let next = |above: i32, digit: i32| match (above, digit) {
            (5, _) => (digit == 9).then_some(0),
            (0, 5) | (_, 1) => Some(digit),
            _ => Some(0),
        };
        let machine = Machine::explore(self.shape, &[0], &next, &|above| above != 5);
        let width = self.shape.columns();
        for column in 0..width {
            self.walk(&machine, &cells[column..].iter().copied().step_by(width).collect::<Vec<_>>());
        }
    }
}
