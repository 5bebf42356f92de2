//! The constraints that hold in one of several simple ways.

use crate::solve::propagate::board::{Digits, digits_where, with_value};
use crate::solve::propagate::builder::ModelBuilder;
use crate::solve::propagate::cases::{Case, Stretch};
use crate::solve::propagate::cell_set::CellId;
use crate::solve::propagate::rule::Rule;

/// Each two of some numbers, the smaller first.
fn twos<T: Copy>(numbers: impl Iterator<Item = T>) -> Vec<(T, T)> {
    let numbers: Vec<T> = numbers.collect();
    (0..numbers.len())
        .flat_map(|j| (0..j).map(move |i| (i, j)))
        .map(|(i, j)| (numbers[i], numbers[j]))
        .collect()
}

impl ModelBuilder {
    /// A case for each target that the pointer may name.
    pub(super) fn add_indexer(&mut self, pointer: CellId, targets: &[CellId], value: i32) {
        let shape = self.shape;
        let digit = with_value(shape, value);
        let elsewhere = if self.all_differ(targets) { self.all() & !digit } else { self.all() };
        let case = |named: usize| {
            let number = with_value(shape, named as i32 + 1);
            let of_target = |(place, &cell): (usize, &CellId)| {
                (if place == named { digit } else { elsewhere }) & if cell == pointer { number } else { !0 }
            };
            let allowed = [number].into_iter().chain(targets.iter().enumerate().map(of_target));
            Case { allowed: allowed.collect(), stretch: None }
        };
        self.rule(Rule::Cases((0..targets.len()).map(case).collect()), &[&[pointer], targets].concat());
    }

    /// A case for each digit, and each cell where it may come again.
    pub(super) fn add_value_indexer(&mut self, cells: &[CellId]) {
        let shape = self.shape;
        let cells = &cells[..cells.len().min(2 + self.side())];
        let mut cases = Vec::new();
        for place in 2..cells.len() {
            for digit in shape.values().map(|value| with_value(shape, value)) {
                let mut allowed = vec![self.all(); cells.len()];
                allowed[0] = digit;
                allowed[1] = with_value(shape, place as i32 - 1);
                allowed[place] = digit;
                cases.push(Case { allowed, stretch: None });
            }
        }
        self.rule(Rule::Cases(cases), cells);
    }

    /// A case for each smallest and largest digit, which in a house are known, and each two places of those.
    pub(super) fn add_sandwich(&mut self, cells: &[CellId], total: i32) {
        self.differ(cells);
        let count = cells.len();
        let mut cases = Vec::new();
        for (low, high) in twos(self.shape.values()) {
            let crusts = digits_where(self.shape, |digit| digit == low || digit == high);
            let others = digits_where(self.shape, |digit| low < digit && digit < high);
            let Some(spare) = (others.count_ones() as usize + 2).checked_sub(count) else { continue };
            for (first, second) in twos(0..count) {
                let fillings = self.sets_with_total(second - first - 1, total);
                let sets: Vec<Digits> = fillings.filter(|set| set & !others == 0).collect();
                if !sets.is_empty() {
                    let allowed = (0..count)
                        .map(|place| if place == first || place == second { crusts } else { others });
                    let stretch = Stretch { places: first + 1..second, sets, needs_all: spare == 0 };
                    cases.push(Case { allowed: allowed.collect(), stretch: Some(stretch) });
                }
            }
        }
        self.rule(Rule::Cases(cases), cells);
    }

    /// A case for each first digit.
    pub(super) fn add_x_sum(&mut self, cells: &[CellId], total: i32) {
        let count = cells.len();
        let case = |length: usize| {
            let first = with_value(self.shape, length as i32);
            let sets = self.sets_with_total(length, total).collect();
            Case {
                allowed: (0..count)
                    .map(|place| if place == 0 { first } else { self.all() & !first })
                    .collect(),
                stretch: Some(Stretch { places: 0..length, sets, needs_all: count == self.side() }),
            }
        };
        self.rule(Rule::Cases((1..=count).map(case).collect()), cells);
    }

    /// A case for each two digits that the ends may take.
    pub(super) fn by_ends(
        &mut self,
        cells: &[CellId],
        ends: &dyn Fn(i32, i32) -> bool,
        inner: &dyn Fn(i32, i32, i32) -> bool,
    ) {
        let shape = self.shape;
        let last = cells.len() - 1;
        let case = |(a, b): (i32, i32)| {
            let mut allowed =
                vec![digits_where(shape, |digit| inner(a.min(b), digit, a.max(b))); cells.len()];
            allowed[0] = with_value(shape, a);
            allowed[last] = with_value(shape, b);
            (ends(a.min(b), a.max(b)) && !allowed.contains(&0)).then_some(Case { allowed, stretch: None })
        };
        let cases =
            shape.values().flat_map(|a| shape.values().map(move |b| (a, b))).filter_map(case).collect();
        self.rule(Rule::Cases(cases), cells);
    }
}
