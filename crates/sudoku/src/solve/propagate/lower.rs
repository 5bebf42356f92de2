//! From constraints as setters state them to the few kinds of rule that the search knows.

use super::board::{Digits, digits_where, only};
use super::builder::{ModelBuilder, times};
use super::cases::Case;
use super::cell_set::{CellId, cells_of};
use super::digit_sets::with_total;
use super::model::{Model, Rule};
use crate::board::{Constraint, ConstraintKind, Relation, Rules};

pub(super) fn model_of(rules: &Rules) -> Model {
    let mut builder = ModelBuilder::new(rules);
    rules.constraints().iter().for_each(|constraint| builder.add(constraint));
    builder.finish(rules)
}

impl ModelBuilder {
    fn add(&mut self, constraint: &Constraint) {
        let cells = &cells_of(&constraint.cells)[..];
        let side = self.side();
        let count = cells.len();
        let last = cells.len() - 1;
        let mirrored = || (0..count / 2).map(|i| [cells[i], cells[last - i]]);
        let steps = |reach: usize| {
            (0..count).flat_map(move |i| (i + 1..count.min(i + 1 + reach)).map(move |j| [cells[i], cells[j]]))
        };
        let from_first = || cells[1..].iter().map(|&cell| [cells[0], cell]);
        match constraint.kind {
            ConstraintKind::Cage(total) => {
                self.differ(cells);
                total.into_iter().for_each(|total| self.cage_total(cells, total.into()));
            }
            ConstraintKind::ExtraRegion | ConstraintKind::Diagonal => self.differ(cells),
            ConstraintKind::Odd => self.allow(cells, |digit| digit % 2 == 1),
            ConstraintKind::Even => self.allow(cells, |digit| digit % 2 == 0),
            ConstraintKind::Pairs(relation) => self.add_pairs(relation, cells.as_chunks().0),
            ConstraintKind::Minimum => self.relate(from_first(), |a, b| a < b),
            ConstraintKind::Maximum => self.relate(from_first(), |a, b| a > b),
            ConstraintKind::Thermometer => {
                self.relate(steps(1), |a, b| a < b);
                self.relate(steps(side), |a, b| a != b);
            }
            ConstraintKind::SlowThermometer => self.relate(steps(1), |a, b| a <= b),
            ConstraintKind::Whisper(least) => self.relate(steps(1), |a, b| a.abs_diff(b) >= least.into()),
            ConstraintKind::Renban => self.relate_all(cells, &|a, b| a != b && a.abs_diff(b) < count),
            ConstraintKind::Nabner => self.relate_all(cells, &|a, b| a.abs_diff(b) >= 2),
            ConstraintKind::Palindrome => self.relate(mirrored(), |a, b| a == b),
            ConstraintKind::Between => {
                self.by_ends(cells, &|_, _| true, &|low, digit, high| low < digit && digit < high)
            }
            ConstraintKind::Lockout(least) => {
                self.by_ends(cells, &|low, high| high - low >= least.into(), &|low, digit, high| {
                    digit < low || high < digit
                });
            }
            ConstraintKind::Entropic => self.by_classes(cells, 3, &|digit| (digit - 1) * 3 / side),
            ConstraintKind::Modular(modulus) => {
                self.by_classes(cells, modulus.into(), &|digit| digit % usize::from(modulus))
            }
            ConstraintKind::Table { ref allowed, all_pairs: true } => {
                self.relate_all(cells, &|a, b| allowed[a - 1] & only(b) != 0)
            }
            ConstraintKind::Table { ref allowed, all_pairs: false } => {
                self.relate(steps(1), |a, b| allowed[a - 1] & only(b) != 0)
            }
            ConstraintKind::Arrow { circle } => {
                let places = cells[..circle]
                    .iter()
                    .rev()
                    .zip([-1, -10, -100, -1000])
                    .map(|(&cell, place)| (cell, place));
                self.sum(&mut times(1, &cells[circle..]).chain(places), 0);
            }
            ConstraintKind::DoubleArrow => self.equal_totals(&[&cells[1..last], &[cells[0], cells[last]]]),
            ConstraintKind::RegionSum(ref lengths) => {
                let mut rest = cells;
                self.equal_totals(
                    &lengths.iter().filter_map(|&length| rest.split_off(..length)).collect::<Vec<_>>(),
                );
            }
            ConstraintKind::Zipper => {
                let pairs: Vec<_> = mirrored().collect();
                let middle = &cells[count / 2..count.div_ceil(2)];
                let parts = std::iter::once(middle)
                    .filter(|middle| !middle.is_empty())
                    .chain(pairs.iter().map(|pair| &pair[..]));
                self.equal_totals(&parts.collect::<Vec<_>>());
            }
            ConstraintKind::Sum { total, ref factors } => self.sum(
                &mut cells.iter().zip(factors).map(|(&cell, &factor)| (cell, factor.into())),
                total.into(),
            ),
            ConstraintKind::LittleKiller(total) => self.sum(&mut times(1, cells), total.into()),
            ConstraintKind::Quadruple(ref digits) => {
                let least = std::array::from_fn(|index| {
                    digits.iter().filter(|&&digit| usize::from(digit) == index + 1).count()
                });
                self.rule(Rule::AtLeast(least), cells);
            }
            ConstraintKind::SameDigits(parts) if parts == count => self.relate(steps(1), |a, b| a == b),
            ConstraintKind::SameDigits(parts) => self.rule(Rule::SameDigits(count / parts), cells),
            ConstraintKind::Indexer(digit) => self.add_indexer(cells, digit.into()),
            ConstraintKind::Sandwich(total) => self.add_sandwich(cells, total.into()),
            ConstraintKind::XSum(total) => {
                let case = |first: usize| Case {
                    allowed: (0..side)
                        .map(|place| if place == 0 { only(first) } else { self.all() & !only(first) })
                        .collect(),
                    stretch: Some((0..first, with_total(side, first, total.into()).to_vec())),
                };
                self.rule(Rule::Cases((1..=side).map(case).collect()), cells);
            }
            ConstraintKind::Skyscraper(seen) => self.rule(Rule::Skyscraper(seen.into()), cells),
        }
    }

    fn add_pairs(&mut self, relation: Relation, pairs: &[[CellId; 2]]) {
        let in_ratio = |a: usize, b: usize, ratio: u8| a.max(b) == a.min(b) * usize::from(ratio);
        let each_pair = pairs.iter().copied();
        match relation {
            Relation::AntiKnight | Relation::AntiKing => self.relate(each_pair, |a, b| a != b),
            Relation::Difference(difference) => {
                self.relate(each_pair, |a, b| a.abs_diff(b) == usize::from(difference))
            }
            Relation::Ratio(ratio) => self.relate(each_pair, |a, b| in_ratio(a, b, ratio)),
            Relation::Total(total) => {
                pairs.iter().for_each(|pair| self.sum(&mut times(1, pair), total.into()))
            }
            Relation::Greater => self.relate(each_pair, |a, b| a > b),
            Relation::Clone => self.relate(each_pair, |a, b| a == b),
            Relation::NonConsecutive => self.relate(each_pair, |a, b| a.abs_diff(b) != 1),
            Relation::NoRatio(ratio) => self.relate(each_pair, |a, b| !in_ratio(a, b, ratio)),
            Relation::NoXv => self.relate(each_pair, |a, b| ![5, 10].contains(&(a + b))),
        }
    }

    /// A case for each digit of the first cell.
    fn add_indexer(&mut self, cells: &[CellId], digit: usize) {
        let targets = &cells[1..];
        let side = self.side();
        // If the targets are a house, the digit is nowhere else among them.
        let elsewhere = if self.is_house(targets) { self.all() & !only(digit) } else { self.all() };
        let case = |index: usize| {
            let targets = (1..=side).map(|place| if place == index { only(digit) } else { elsewhere });
            let mut allowed: Vec<Digits> = std::iter::once(only(index)).chain(targets).collect();
            for place in (1..=side).filter(|&place| cells[place] == cells[0]) {
                allowed[place] &= allowed[0];
            }
            Case { allowed, stretch: None }
        };
        self.rule(Rule::Cases((1..=side).map(case).collect()), cells);
    }

    /// A case for each two places of the smallest and the largest digit.
    fn add_sandwich(&mut self, cells: &[CellId], total: i64) {
        let side = self.side();
        let crusts = only(1) | only(self.side());
        let case = |(first, second): (usize, usize)| {
            let fillings = with_total(side, second - first - 1, total).iter().copied();
            let fillings: Vec<Digits> = fillings.filter(|set| set & (crusts | !self.all()) == 0).collect();
            let allowed = (0..side)
                .map(|place| if place == first || place == second { crusts } else { self.all() & !crusts });
            (!fillings.is_empty())
                .then(|| Case { allowed: allowed.collect(), stretch: Some((first + 1..second, fillings)) })
        };
        let cases = (0..side)
            .flat_map(|second| (0..second).map(move |first| (first, second)))
            .filter_map(case)
            .collect();
        self.rule(Rule::Cases(cases), cells);
    }

    /// A case for each two digits that the ends may take.
    fn by_ends(
        &mut self,
        cells: &[CellId],
        ends: &dyn Fn(usize, usize) -> bool,
        inner: &dyn Fn(usize, usize, usize) -> bool,
    ) {
        let side = self.side();
        let last = cells.len() - 1;
        let case = |(a, b): (usize, usize)| {
            let mut allowed = vec![digits_where(side, |digit| inner(a.min(b), digit, a.max(b))); cells.len()];
            allowed[0] = only(a);
            allowed[last] = only(b);
            (ends(a.min(b), a.max(b)) && !allowed.contains(&0)).then_some(Case { allowed, stretch: None })
        };
        let cases = (1..=side).flat_map(|a| (1..=side).map(move |b| (a, b))).filter_map(case).collect();
        self.rule(Rule::Cases(cases), cells);
    }

    /// Any `classes` cells in a row are of different classes, so the classes repeat along the line.
    fn by_classes(&mut self, cells: &[CellId], classes: usize, class_of: &dyn Fn(usize) -> usize) {
        let apart = |steps: usize| cells.iter().zip(&cells[steps.min(cells.len())..]).map(|(&a, &b)| [a, b]);
        self.relate((1..classes).flat_map(apart), |a, b| class_of(a) != class_of(b));
        self.relate(apart(classes), |a, b| class_of(a) == class_of(b));
    }
}
