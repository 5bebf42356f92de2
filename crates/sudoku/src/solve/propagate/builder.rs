//! The few kinds of rule from which every constraint is built.

use std::sync::Arc;

use xdoku_base::sort;

use super::alternatives::Alternative;
use super::automaton::Machine;
use super::board::{Digits, all_digits, digits_where, each, only, smallest};
use super::cell_set::{CellId, CellSet, cells_in, cells_of, set_of};
use super::derive::{self, Equation};
use super::digit_sets::with_total;
use super::houses::BandRule;
use super::model::Model;
use super::rule::Rule;
use super::sum::Sum;
use super::support::SupportTable;
use crate::board::{Automaton, HouseKind, Rules, Shape};

/// What a relation with another cell adds to a cell's first weight.
const RELATION_WEIGHT: f32 = 2.0;

/// A model in the making. Sums wait until every cell's peers are known.
///
/// It is told the values of digits, as a setter counts them. In the model, digits count from 1.
pub(super) struct ModelBuilder {
    pub shape: Shape,
    model: Model,
    /// Those with every digit, and the larger of the other groups of cells that differ.
    houses: Vec<CellSet>,
    short_houses: Vec<CellSet>,
    /// The cells in cages that have totals.
    caged: CellSet,
    equals: Vec<[CellId; 2]>,
    sums: Vec<(Vec<(CellId, i64)>, i64)>,
    /// Many lines may share one automaton.
    machines: Vec<(Arc<Automaton>, Arc<Machine>)>,
}

/// Each cell with this factor.
pub(super) fn times(factor: i64, cells: &[CellId]) -> impl Iterator<Item = (CellId, i64)> {
    cells.iter().map(move |&cell| (cell, factor))
}

impl ModelBuilder {
    fn empty(shape: Shape) -> Self {
        let area = shape.area();
        let model = Model {
            side: shape.digits(),
            allowed: vec![all_digits(shape.digits()); area],
            peers: Box::new([CellSet::EMPTY; 256]),
            related: vec![Vec::new(); area],
            rules: Vec::new(),
            weights: vec![1.0; area],
            is_killer: false,
            needs_pointing: false,
            classes: Vec::new(),
        };
        let (houses, short_houses, caged, equals, sums, machines) = Default::default();
        Self { shape, model, houses, short_houses, caged, equals, sums, machines }
    }

    /// Starts with the houses.
    pub fn new(rules: &Rules) -> Self {
        let mut builder = Self::empty(rules.shape());
        rules.houses().iter().for_each(|house| builder.differ(&cells_of(house.cells())));
        if rules.houses().iter().any(|house| house.kind() == HouseKind::Window) {
            rules.shape().all_windows().iter().for_each(|window| builder.differ(&cells_of(window)));
        }
        builder
    }

    pub fn finish(mut self, rules: &Rules) -> Model {
        self.model.is_killer = 4 * self.caged.size() >= 3 * rules.shape().area();
        self.share_peers_of_equals();
        self.add_locked_candidates(rules);
        self.add_sums(rules);
        sort::by_key(&mut self.model.rules, |(rule, cells)| match rule {
            Rule::House => (0, 0),
            Rule::DigitSets(_) => (1, cells.len()),
            Rule::Band(_) => (2, 0),
            _ => (3, cells.len()),
        });
        self.model
    }

    /// The rules that `add` makes on these cells, as one alternative. They know which cells differ so far.
    pub fn alternative(&mut self, cells: CellSet, add: &dyn Fn(&mut Self)) -> Alternative<Rule> {
        let mut inner = Self::empty(self.shape);
        inner.model.peers.clone_from(&self.model.peers);
        inner.houses.clone_from(&self.houses);
        inner.machines = std::mem::take(&mut self.machines);
        add(&mut inner);
        std::mem::take(&mut inner.sums).iter().for_each(|(terms, total)| inner.add_sum(terms, *total));
        self.machines = inner.machines;

        let Model { allowed, peers, related, rules, .. } = inner.model;
        let mut alternative =
            Alternative { allowed: Vec::new(), peers: Vec::new(), related: Vec::new(), rules };
        for cell in cells_in(cells) {
            let index = usize::from(cell);
            alternative.allowed.extend((allowed[index] != self.all()).then_some((cell, allowed[index])));
            alternative.peers.push((cell, cells_in(peers[index] & cells).collect()));
            alternative.related.extend(related[index].iter().map(|&(other, support)| (cell, other, support)));
        }
        alternative
    }

    pub fn guess_by_classes(&mut self, classes: Vec<Digits>) {
        self.model.classes = classes;
    }

    /// The groups of four cells or more that all differ.
    pub fn large_groups(&self) -> Vec<Vec<CellId>> {
        self.houses.iter().chain(&self.short_houses).map(|&house| cells_in(house).collect()).collect()
    }

    pub fn machine_of(&mut self, automaton: &Arc<Automaton>) -> Arc<Machine> {
        let known = self.machines.iter().find(|(known, _)| Arc::ptr_eq(known, automaton));
        known.map(|(_, machine)| Arc::clone(machine)).unwrap_or_else(|| {
            let machine = Arc::new(Machine::new(&automaton.states));
            self.machines.push((Arc::clone(automaton), Arc::clone(&machine)));
            machine
        })
    }

    /// The cells in groups that all differ.
    pub fn cliques(&self, cells: &[CellId]) -> Vec<Vec<CellId>> {
        let mut groups: Vec<Vec<CellId>> = Vec::new();
        for &cell in cells {
            let peers = self.model.peers[usize::from(cell)];
            match groups.iter_mut().find(|group| (set_of(group) - peers).is_empty()) {
                Some(group) => group.push(cell),
                None => groups.push(vec![cell]),
            }
        }
        groups
    }

    /// The sets of so many digits whose values have this total.
    pub fn sets_with_total(&self, size: usize, total: i32) -> impl Iterator<Item = Digits> + use<> {
        let total = i64::from(total) + size as i64 * self.shortfall();
        let all = self.all();
        with_total(self.side(), size, total).iter().copied().filter(move |set| set & !all == 0)
    }

    /// How far a value is below its digit.
    fn shortfall(&self) -> i64 {
        1 - i64::from(self.shape.lowest())
    }

    /// The number of digits.
    pub fn side(&self) -> usize {
        self.model.side
    }

    /// Every digit.
    pub fn all(&self) -> Digits {
        all_digits(self.side())
    }

    /// Whether no two of the cells can hold the same digit.
    pub fn all_differ(&self, cells: &[CellId]) -> bool {
        let set = set_of(cells);
        set.size() == cells.len()
            && cells.iter().all(|&cell| (set - self.model.peers[usize::from(cell)]).size() == 1)
    }

    /// The cells take only digits that pass the test.
    pub fn allow(&mut self, cells: &[CellId], test: impl Fn(i32) -> bool) {
        let digits = digits_where(self.shape, test);
        cells.iter().for_each(|&cell| self.model.allowed[usize::from(cell)] &= digits);
    }

    /// The cells all differ. One that is listed twice counts once.
    pub fn differ(&mut self, cells: &[CellId]) {
        let set = set_of(cells);
        for cell in cells_in(set) {
            let peers = &mut self.model.peers[usize::from(cell)];
            *peers |= set - set_of(&[cell]);
        }
        if set.size() > self.model.side {
            self.allow(cells, |_| false);
        } else if set.size() == self.model.side && !self.houses.contains(&set) {
            self.houses.push(set);
            self.model.rules.push((Rule::House, cells_in(set).collect()));
        } else if (4..self.model.side).contains(&set.size()) {
            self.short_houses.push(set);
        }
    }

    /// The relation holds in each pair.
    pub fn relate(&mut self, mut pairs: impl Iterator<Item = [CellId; 2]>, holds: impl Fn(i32, i32) -> bool) {
        self.add_relation(&mut pairs, &holds);
    }

    /// The body of [`Self::relate`], which is compiled once for all the kinds of constraint.
    fn add_relation(
        &mut self,
        pairs: &mut dyn Iterator<Item = [CellId; 2]>,
        holds: &dyn Fn(i32, i32) -> bool,
    ) {
        let shape = self.shape;
        let side = self.model.side;
        let table = |holds: &dyn Fn(i32, i32) -> bool| -> [Digits; 16] {
            let after = |index: usize| digits_where(shape, |b| holds(shape.value_of(index as u8 + 1), b));
            std::array::from_fn(|index| if index < side { after(index) } else { 0 })
        };
        let forward = table(&holds);
        let backward = table(&|a, b| holds(b, a));
        let must_differ = shape.values().all(|a| !holds(a, a));
        let is_more = forward != table(&|a, b| a != b);
        let must_be_equal = (0..side).all(|i| forward[i] & !(1 << i) == 0);
        // For cells that may be equal, and for peers.
        let supports = |table: [Digits; 16]| {
            [table, std::array::from_fn(|i| table[i] & !(1 << i))].map(SupportTable::new)
        };
        let forward = supports(forward);
        let backward = supports(backward);
        for [a, b] in pairs {
            if a == b {
                self.allow(&[a], |digit| holds(digit, digit));
                continue;
            } else if must_differ {
                self.differ(&[a, b]);
            }
            self.equals.extend(must_be_equal.then_some([a, b]));
            let are_peers = self.model.peers[usize::from(a)].contains(b.into());
            for (from, to, supports) in [(a, b, &forward), (b, a, &backward)].into_iter().filter(|_| is_more)
            {
                self.model.related[usize::from(from)].push((to, supports[usize::from(are_peers)]));
                self.model.weights[usize::from(from)] += RELATION_WEIGHT;
            }
        }
    }

    /// The relation holds between each cell and every later one.
    pub fn relate_all(&mut self, cells: &[CellId], holds: &dyn Fn(i32, i32) -> bool) {
        let shape = self.shape;
        let side = self.model.side;
        let count = cells.len();
        let must_differ = shape.values().all(|a| !holds(a, a));
        if must_differ && (count > side || set_of(cells).size() < count) {
            return self.allow(cells, |_| false);
        } else if !must_differ
            || shape.values().any(|a| (*shape.values().start()..a).any(|b| holds(a, b) != holds(b, a)))
        {
            return self.relate((0..count).flat_map(|j| (0..j).map(move |i| [cells[i], cells[j]])), holds);
        }
        // Then only the set of digits matters. The sets grow by one larger digit at a time.
        let mut sets: Vec<Digits> = vec![0];
        for _ in 0..count {
            let joins = |set: Digits, new: usize| {
                only(new) > set
                    && each(set)
                        .all(|old| holds(shape.value_of(smallest(old) as u8), shape.value_of(new as u8)))
            };
            let joins = &joins;
            sets = sets
                .iter()
                .flat_map(|&set| {
                    (1..=side).filter(move |&new| joins(set, new)).map(move |new| set | only(new))
                })
                .collect();
        }
        self.differ(cells);
        self.rule(Rule::DigitSets(sets), cells);
    }

    /// The parts all have one total.
    pub fn equal_totals(&mut self, parts: &[&[CellId]]) {
        /// Each part is tied to this many before it, and to the first.
        const NEIGHBOURS: usize = 4;
        for (j, later) in parts.iter().enumerate() {
            for i in (0..j).filter(|&i| i == 0 || j - i <= NEIGHBOURS) {
                self.sum(&mut times(1, parts[i]).chain(times(-1, later)), 0);
            }
        }
    }

    /// The cells of a cage have this total.
    pub fn cage_total(&mut self, cells: &[CellId], total: i64) {
        self.caged |= set_of(cells);
        self.sum(&mut times(1, cells), total);
    }

    /// The cells, each times its factor, have this total.
    pub fn sum(&mut self, terms: &mut dyn Iterator<Item = (CellId, i64)>, total: i64) {
        let mut merged: Vec<(CellId, i64)> = Vec::new();
        for (cell, factor) in terms {
            match merged.iter_mut().find(|term| term.0 == cell) {
                Some(term) => term.1 += factor,
                None => merged.push((cell, factor)),
            }
        }
        merged.retain(|term| term.1 != 0);
        let factors: i64 = merged.iter().map(|term| term.1).sum();
        self.sums.push((merged, total + factors * self.shortfall()));
    }

    /// A rule on few cells says more about each of them.
    pub fn rule(&mut self, rule: Rule, cells: &[CellId]) {
        let weight = (2 * self.model.side).saturating_sub(cells.len()).max(self.model.side);
        cells.iter().for_each(|&cell| self.model.weights[usize::from(cell)] += weight as f32);
        self.model.rules.push((rule, cells.to_vec()));
    }

    /// Whatever differs from a cell differs from its equal too.
    fn share_peers_of_equals(&mut self) {
        for [a, b] in std::mem::take(&mut self.equals) {
            for (from, to) in [(a, b), (b, a)] {
                cells_in(self.model.peers[usize::from(from)]).for_each(|peer| self.differ(&[to, peer]));
            }
        }
    }

    /// Bands find them far sooner, as long as a cell sees little more than its row, its column and a rectangular block.
    /// A cage points for itself, so what its cells see does not count.
    fn add_locked_candidates(&mut self, rules: &Rules) {
        let shape = rules.shape();
        let side = self.side();
        let peers: usize = self.model.peers.iter().map(|peers| peers.size()).sum();
        let sees_more = || {
            let usual_peers = shape.area() * (3 * side - 1 - shape.block_rows() - shape.block_columns());
            peers > usual_peers + usual_peers / 14
        };
        let is_irregular =
            rules.is_jigsaw() || shape.block_rows() == 1 || !shape.is_ordinary() || !rules.has_houses();
        self.model.needs_pointing = is_irregular || (sees_more() && !self.model.is_killer);
        if !self.model.needs_pointing {
            self.add_bands(shape);
        }
    }

    fn add_bands(&mut self, shape: Shape) {
        let side = self.side();
        for (lines, across, along) in [(shape.block_rows(), side, 1), (shape.block_columns(), 1, side)] {
            if (2..side.min(BandRule::MAX_LINES + 1)).contains(&lines) {
                for first in (0..side).step_by(lines) {
                    let cell = |i: usize| ((first + i / side) * across + i % side * along) as CellId;
                    self.model
                        .rules
                        .push((Rule::Band(BandRule { lines }), (0..lines * side).map(cell).collect()));
                }
            }
        }
    }

    fn add_sums(&mut self, rules: &Rules) {
        let sums = std::mem::take(&mut self.sums);
        sums.iter().for_each(|(terms, total)| self.add_sum(terms, *total));
        let known: Vec<Equation> =
            sums.iter().filter_map(|(terms, total)| Equation::of_terms(terms, *total)).collect();
        if !known.is_empty() {
            let mut derived = derive::leftovers(rules, &self.houses, &known);
            derived.extend(derive::merged(&known, self.side(), &self.model.peers));
            derived.into_iter().for_each(|equation| self.add_sum(&equation.terms(), equation.total));
        }
    }

    fn add_sum(&mut self, terms: &[(CellId, i64)], total: i64) {
        let side = self.model.side;
        let cells: Vec<CellId> = terms.iter().map(|term| term.0).collect();
        match terms.first() {
            None if total == 0 => {}
            Some(&(_, factor @ (1 | -1)))
                if terms.iter().all(|term| term.1 == factor)
                    && cells.len() <= side
                    && self.all_differ(&cells) =>
            {
                self.rule(Rule::DigitSets(with_total(side, cells.len(), total * factor).to_vec()), &cells);
            }
            _ => self.rule(Rule::Sum(Sum::new(terms, total, side, &self.model.peers)), &cells),
        }
    }
}
