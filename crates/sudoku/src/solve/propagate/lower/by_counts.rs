//! The constraints on which digits some cells hold, in any order.

use xdoku_base::bits::BitSet;

use crate::solve::propagate::board::{Digits, all_digits, count, digits_where, each, smallest};
use crate::solve::propagate::builder::ModelBuilder;
use crate::solve::propagate::cell_set::CellId;
use crate::solve::propagate::counting::{Circles, Counts};
use crate::solve::propagate::rule::Rule;

impl ModelBuilder {
    /// The listed digits appear as often as they are listed, and no more often if that `is_exact`.
    pub(super) fn add_listed(&mut self, cells: &[CellId], listed: &[u8], is_exact: bool) {
        let mut counts = Counts::ANY;
        for slot in listed.iter().map(|value| usize::from(value - self.shape.lowest())) {
            counts.least[slot] = counts.least[slot].saturating_add(1);
            counts.most[slot] = if is_exact { counts.least[slot] } else { u16::MAX };
        }
        self.rule(Rule::Counts(counts), cells);
    }

    pub(super) fn add_look_and_say(&mut self, cells: &[CellId], clues: &[[u8; 2]]) {
        let mut counts = Counts::ANY;
        for &[times, value] in clues {
            if let Some(slot) = self.shape.digit_of(value.into()).map(|digit| usize::from(digit - 1)) {
                counts.least[slot] = counts.least[slot].max(times.into());
                counts.most[slot] = counts.most[slot].min(times.into());
            }
        }
        self.rule(Rule::Counts(counts), cells);
    }

    pub(super) fn add_count_distinct(&mut self, cells: &[CellId]) {
        let least = self.cliques(&cells[1..]).iter().map(Vec::len).max().unwrap_or(0);
        self.allow(&cells[..1], |number| number >= least as i32);
        self.rule(Rule::CountDifferent { lowest: self.shape.lowest() }, cells);
    }

    pub(super) fn add_counting_circles(&mut self, cells: &[CellId]) {
        let zero = digits_where(self.shape, |digit| digit == 0);
        let sets = (1..=self.side()).flat_map(|size| self.sets_with_total(size, cells.len() as i32));
        let circles = Circles {
            sets: sets.filter(|set| set & zero == 0).collect(),
            groups: self.cliques(cells),
            values: std::array::from_fn(|slot| slot as u16 + u16::from(self.shape.lowest())),
        };
        self.rule(Rule::Circles(circles), cells);
    }

    pub(super) fn add_rellik_cage(&mut self, cells: &[CellId], total: i32) {
        // The digits of a set all together total less than the capacity.
        type Totals = BitSet<3>;
        let shape = self.shape;
        let add = |totals: Totals, digit: Digits| {
            let value = shape.value_of(smallest(digit) as u8) as usize;
            totals | totals.map(|without| without + value).collect()
        };
        let totals_of = |set: Digits| each(set).fold(Totals::from_iter([0]), add);
        self.by_sets(cells, &|set| totals_of(set).all(|made| made as i32 != total));
    }

    pub(super) fn add_equality_cage(&mut self, cells: &[CellId]) {
        let odd = digits_where(self.shape, |digit| digit % 2 == 1);
        let low = all_digits(self.side() / 2);
        let high = low << self.side().div_ceil(2);
        self.by_sets(cells, &|set| [odd, low, high].iter().all(|sort| 2 * count(set & sort) == cells.len()));
    }

    /// The cells all differ, and their set of digits passes a test.
    fn by_sets(&mut self, cells: &[CellId], test: &dyn Fn(Digits) -> bool) {
        self.differ(cells);
        let sets = (0..=self.all()).filter(|&set| count(set) == cells.len() && test(set));
        self.rule(Rule::DigitSets(sets.collect()), cells);
    }
}
