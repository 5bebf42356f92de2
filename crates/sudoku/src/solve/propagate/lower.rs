//! From constraints as setters state them to the few kinds of rule that the search knows.

mod by_automata;
mod by_cases;
mod by_counts;

use super::automaton::Walk;
use super::board::with_value;
use super::builder::{ModelBuilder, times};
use super::cell_set::{CellId, cells_of};
use super::model::Model;
use super::rank::Rank;
use super::rule::Rule;
use crate::board::{Constraint, ConstraintKind, Relation, Rules, third_of};

pub(super) fn model_of(rules: &Rules) -> Model {
    let mut builder = ModelBuilder::new(rules);
    rules.constraints().iter().for_each(|constraint| builder.add(constraint));
    builder.finish(rules)
}

/// The cells, cut into parts of these lengths.
fn parts<'a>(mut cells: &'a [CellId], lengths: &[usize]) -> Vec<&'a [CellId]> {
    lengths.iter().filter_map(|&length| cells.split_off(..length)).collect()
}

impl ModelBuilder {
    fn add(&mut self, constraint: &Constraint) {
        use ConstraintKind::*;
        let cells = &cells_of(&constraint.cells)[..];
        let shape = self.shape;
        let side = self.side();
        let lowest = shape.lowest();
        let count = cells.len();
        let last = cells.len() - 1;
        let mirrored = || (0..count / 2).map(|i| [cells[i], cells[last - i]]);
        let steps = |reach: usize| {
            (0..count).flat_map(move |i| (i + 1..count.min(i + 1 + reach)).map(move |j| [cells[i], cells[j]]))
        };
        let from_first = || cells[1..].iter().map(|&cell| [cells[0], cell]);
        match constraint.kind {
            Cage(total) => {
                self.differ(cells);
                total.into_iter().for_each(|total| self.cage_total(cells, total.into()));
            }
            ExtraRegion | Diagonal => self.differ(cells),
            Odd => self.allow(cells, |digit| digit % 2 == 1),
            Even => self.allow(cells, |digit| digit % 2 == 0),
            OneOf(ref digits) => self.allow(cells, |digit| digits.contains(&(digit as u8))),

            Pairs(relation) => self.add_pairs(relation, cells.as_chunks().0),
            Minimum => self.relate(from_first(), |a, b| a < b),
            Maximum => self.relate(from_first(), |a, b| a > b),
            Thermometer => {
                self.relate(steps(1), |a, b| a < b);
                self.relate(steps(side), |a, b| a != b);
            }
            SlowThermometer => self.relate(steps(1), |a, b| a <= b),
            Whisper(least) => self.relate(steps(1), |a, b| a.abs_diff(b) >= least.into()),
            Renban => self.relate_all(cells, &|a, b| a != b && (a.abs_diff(b) as usize) < count),
            Nabner => self.relate_all(cells, &|a, b| a.abs_diff(b) >= 2),
            Palindrome => self.relate(mirrored(), |a, b| a == b),
            Entropic => self.by_classes(cells, 3, &|digit| third_of(digit, shape)),
            Modular(modulus) => self.by_classes(cells, modulus.into(), &|digit| digit % i32::from(modulus)),
            Table { ref allowed, all_pairs } => {
                let allows =
                    |a: i32, b| allowed[(a - i32::from(lowest)) as usize] & with_value(shape, b) != 0;
                if all_pairs { self.relate_all(cells, &allows) } else { self.relate(steps(1), allows) }
            }
            AntiTaxicab => self.add_anti_taxicab(cells),

            Arrow { circle } => {
                let places = cells[..circle].iter().rev().copied().zip([-1, -10, -100, -1000]);
                self.allow(&cells[1..circle], |digit| digit <= 9);
                self.sum(&mut times(1, &cells[circle..]).chain(places), 0);
            }
            DoubleArrow => self.equal_totals(&[&cells[1..last], &[cells[0], cells[last]]]),
            RegionSum(ref lengths) | EqualSum(ref lengths) => self.equal_totals(&parts(cells, lengths)),
            Zipper => {
                let pairs: Vec<_> = mirrored().collect();
                let middle = Some(&cells[count / 2..count.div_ceil(2)]).filter(|middle| !middle.is_empty());
                self.equal_totals(
                    &middle.into_iter().chain(pairs.iter().map(|pair| &pair[..])).collect::<Vec<_>>(),
                );
            }
            Sum { total, ref factors } => self.sum(
                &mut cells.iter().zip(factors).map(|(&cell, &factor)| (cell, factor.into())),
                total.into(),
            ),
            LittleKiller(total) => self.sum(&mut times(1, cells), total.into()),

            Between => self.by_ends(cells, &|_, _| true, &|low, digit, high| low < digit && digit < high),
            Lockout(least) => {
                self.by_ends(cells, &|low, high| high - low >= least.into(), &|low, digit, high| {
                    digit < low || high < digit
                })
            }
            Indexer(digit) => self.add_indexer(cells[0], &cells[1..], digit.into()),
            NumberedRoom(digit) => self.add_indexer(cells[0], cells, digit.into()),
            ValueIndexing => self.add_value_indexer(cells),
            Sandwich(total) | Lunchbox(total) => self.add_sandwich(cells, total),
            XSum(total) => self.add_x_sum(cells, total),

            Quadruple(ref digits) => self.add_listed(cells, digits, false),
            ContainExact(ref digits) => self.add_listed(cells, digits, true),
            LookAndSay(ref clues) => self.add_look_and_say(cells, clues),
            SameDigits(parts) if parts == count => self.relate(steps(1), |a, b| a == b),
            SameDigits(parts) => self.rule(Rule::SameDigits(count / parts), cells),
            CountDistinct => self.add_count_distinct(cells),
            CountingCircles => self.add_counting_circles(cells),
            RellikCage(total) => self.add_rellik_cage(cells, total),
            EqualityCage => self.add_equality_cage(cells),
            Skyscraper(seen) => self.rule(Rule::Skyscraper { seen: seen.into(), lowest }, cells),
            FullRank { rank, may_tie } => self.add_rank(cells, rank, may_tie),
            NoRankTies => self.rule(Rule::NoRankTies, cells),

            SumLine { total, is_loop } => self.add_sum_line(cells, total.into(), is_loop),
            HiddenSkyscraper(digit) => self.add_hidden_skyscraper(cells, digit.into()),
            GlobalEntropy => self.add_mixed_squares(&|digit| third_of(digit, shape)),
            GlobalModular => self.add_mixed_squares(&|digit| digit % 3),
            DutchFlatmates => self.add_flatmates(cells),
            Regex(ref automaton) => {
                let machine = self.machine_of(automaton);
                self.walk(&machine, cells);
            }
            Automaton { ref automaton, ref lengths, .. } => {
                let walk = Walk::new(self.machine_of(automaton), &parts(cells, lengths), side);
                self.rule(Rule::Automaton(walk), cells);
            }

            Or(ref alternatives) => {
                let alternative = |parts: &Vec<Constraint>| {
                    let cells = parts.iter().flat_map(|part| &part.cells).copied().collect();
                    self.alternative(cells, &|inner| parts.iter().for_each(|part| inner.add(part)))
                };
                let alternatives = alternatives.iter().map(alternative).collect();
                self.rule(Rule::Alternatives(alternatives), cells);
            }
        }
    }

    fn add_pairs(&mut self, relation: Relation, pairs: &[[CellId; 2]]) {
        let in_ratio = |a: i32, b: i32, ratio: u8| a.max(b) == a.min(b) * i32::from(ratio);
        let each_pair = pairs.iter().copied();
        match relation {
            Relation::AntiKnight | Relation::AntiKing => self.relate(each_pair, |a, b| a != b),
            Relation::Difference(difference) => {
                self.relate(each_pair, |a, b| a.abs_diff(b) == u32::from(difference))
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

    /// Any `classes` cells in a row are of different classes, so the classes repeat along the line.
    fn by_classes(&mut self, cells: &[CellId], classes: usize, class_of: &dyn Fn(i32) -> i32) {
        let apart = |steps: usize| cells.iter().zip(&cells[steps.min(cells.len())..]).map(|(&a, &b)| [a, b]);
        self.relate((1..classes).flat_map(apart), |a, b| class_of(a) != class_of(b));
        self.relate(apart(classes), |a, b| class_of(a) == class_of(b));
    }

    /// The two outer rings settle most ranks, so the rule is not woken for the cells inside them.
    fn add_rank(&mut self, cells: &[CellId], rank: u8, may_tie: bool) {
        let (shape, side) = (self.shape, self.side());
        let is_inner = |line: usize| (2..side - 2).contains(&line);
        let mut watched = cells.to_vec();
        watched.retain(|&cell| {
            let place = shape.cell(cell.into());
            cells[..side].contains(&cell) || !is_inner(place.row()) || !is_inner(place.column())
        });
        self.allow(&cells[..1], |first| first == shape.value_of(rank.div_ceil(4)));
        self.rule(Rule::Rank(Rank { below: usize::from(rank - 1) % 4, may_tie }), &watched);
    }

    fn add_anti_taxicab(&mut self, cells: &[CellId]) {
        let shape = self.shape;
        let distance = |pair: &[CellId; 2]| {
            let [a, b] = pair.map(|cell| shape.cell(cell.into()));
            (a.row().abs_diff(b.row()) + a.column().abs_diff(b.column())) as i32
        };
        let mut pairs: Vec<_> =
            (0..cells.len()).flat_map(|j| (0..j).map(move |i| [cells[i], cells[j]])).collect();
        pairs.retain(|pair| !self.all_differ(pair));
        for digit in shape.values() {
            self.relate(pairs.iter().copied().filter(|pair| distance(pair) == digit), |a, b| {
                (a, b) != (digit, digit)
            });
        }
    }
}
