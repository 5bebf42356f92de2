//! Multiplicities on dancing links.
//!
//! A solution is a set, so an item's options are tried in list order, and one that has been passed over is withdrawn:
//! alternative `k` means "this option, and none before it". An item that needs no more has a last alternative, none.
//!
//! The invariant: no item is used more often than its upper bound. An option is withdrawn as it is taken, and an item
//! that reaches its bound is covered, which hides the rest of its options. Closing a level reinstates, in reverse
//! order, those that it passed over.

use std::ops::RangeInclusive;

use xdoku_base::bits::ones;

use crate::dlx::plain::Dlx;
use crate::problem::numbered::{Problem, count_bits};
use crate::settings::ItemChoice;
use crate::tree::{Node, Tree};

#[derive(Clone, Copy)]
struct Level {
    item: u32,
    /// The alternative being tried. The item's own head stands for none.
    entry: u32,
    /// The lengths of these lists before the level opened.
    trail: usize,
    passed: usize,
    retired: usize,
}

pub(crate) struct Bounded {
    dlx: Dlx,
    bounds: Vec<RangeInclusive<u32>>,
    /// For each primary item: how many chosen options cover it.
    uses: Vec<u32>,
    levels: Vec<Level>,
    /// An entry of each option that has been passed over.
    passed: Vec<u32>,
    /// Items that need no more options and have none. They leave the uncovered ones, so that scans stay short.
    retired: Vec<u32>,
    /// For each primary item: its weight in the choice of item. Empty if all are equal.
    failures: Vec<f32>,
}

impl Bounded {
    pub fn new(problem: &Problem, choice: ItemChoice, failures: &[f32]) -> Self {
        let dlx = Dlx::new(problem, choice);
        let bounds = problem.bounds.clone();
        Self {
            dlx,
            uses: vec![0; bounds.len()],
            bounds,
            levels: Vec::new(),
            passed: Vec::new(),
            retired: Vec::new(),
            failures: failures.to_vec(),
        }
    }

    /// Opens the current node on the item whose number and degree cost least, unless one is forced or has no way.
    /// Once it has one, it looks no further than `most_items`. Returns that item too.
    #[inline]
    pub fn open_by<C: PartialOrd>(
        &mut self,
        most_items: usize,
        cost: impl Fn(usize, u32) -> C,
    ) -> (Node, usize) {
        let (mut best, retired): (Option<(C, u32, u32)>, _) = (None, self.retired.len());
        for (seen, item) in self.dlx.uncovered.iter().enumerate() {
            if seen >= most_items && best.is_some() {
                break;
            }
            let length = self.dlx.links.lengths[item as usize];
            let needed = self.bounds[item as usize].start().saturating_sub(self.uses[item as usize]);
            // The last `needed - 1` options can't come first: too few would be left after them.
            let degree = (length + 1).saturating_sub(needed);
            let cost = cost(item as usize, degree);
            if length == 0 && needed == 0 {
                self.retired.push(item);
            } else if degree <= 1 || best.as_ref().is_none_or(|(least, ..)| cost < *least) {
                best = Some((cost, degree, item));
                if degree <= 1 || matches!(self.dlx.choice, ItemChoice::First) {
                    break;
                }
            }
        }
        let Some((_, degree @ 1.., item)) = best else {
            self.retired.truncate(retired);
            return best.map_or((Node::Solved, 0), |(.., item)| (Node::Dead, item as usize));
        };
        self.retired[retired..].iter().for_each(|&item| self.dlx.uncovered.remove(item));
        let trail = self.dlx.trail.len();
        let passed = self.passed.len();
        self.levels.push(Level { item, entry: self.dlx.links.down(item), trail, passed, retired });
        (Node::Branch(degree), item as usize)
    }

    fn top(&self) -> Level {
        self.levels[self.levels.len() - 1]
    }
}

impl Tree for Bounded {
    fn open(&mut self) -> Node {
        match self.dlx.choice {
            ItemChoice::Rule(rule) => {
                self.open_by(usize::MAX, |item, degree| rule.cost(item, degree as usize)).0
            }
            _ if self.failures.is_empty() => self.open_by(usize::MAX, |_, degree| degree).0,
            _ => {
                let failures = std::mem::take(&mut self.failures);
                let (node, _) = self.open_by(usize::MAX, |item, degree| degree as f32 / failures[item]);
                self.failures = failures;
                node
            }
        }
    }

    fn write_key(&self, key: &mut [u64]) {
        let links = &self.dlx.links;
        let mut set = |bit: usize| key[bit / 64] |= 1 << (bit % 64);
        let mut at = links.option_count as usize;
        for (item, (bounds, uses)) in (0..).zip(self.bounds.iter().zip(&self.uses)) {
            let room = (bounds.end() - uses).min(links.lengths[item as usize]);
            let mut entry = item;
            for _ in 0..if room > 0 { links.lengths[item as usize] } else { 0 } {
                entry = links.down(entry);
                set(links.option(entry));
            }
            for number in [bounds.start().saturating_sub(*uses), room] {
                ones(number.into()).for_each(|bit| set(at + bit));
                at += count_bits(bounds);
            }
        }
    }

    fn take(&mut self) {
        let Level { item, entry: first, .. } = self.top();
        if first == item {
            return;
        }
        self.dlx.links.withdraw(first);
        let mut entry = first;
        loop {
            let item = self.dlx.links.item(entry) as usize;
            let is_full = self.uses.get_mut(item).is_none_or(|uses| {
                *uses += 1;
                debug_assert!(*uses <= *self.bounds[item].end(), "a full item has no live option");
                uses == self.bounds[item].end()
            });
            if is_full {
                // The queue of short items knows nothing of bounds, so it goes unused.
                self.dlx.links.short_count = 0;
                self.dlx.commit(entry);
            }
            entry = self.dlx.links.beside(entry);
            if entry == first {
                return;
            }
        }
    }

    fn untake(&mut self) {
        let Level { item, entry: first, trail, .. } = self.top();
        if first != item {
            self.dlx.uncommit_to(trail);
            for entry in self.dlx.links.option_entries(first) {
                if let Some(uses) = self.uses.get_mut(self.dlx.links.item(entry) as usize) {
                    *uses -= 1;
                }
            }
            self.dlx.links.reinstate(first);
        }
    }

    fn skip(&mut self) {
        if let Some(level) = self.levels.last_mut() {
            self.dlx.links.withdraw(level.entry);
            self.passed.push(level.entry);
            level.entry = self.dlx.links.down(level.entry);
        }
    }

    fn close(&mut self) {
        if let Some(level) = self.levels.pop() {
            self.passed.drain(level.passed..).rev().for_each(|entry| self.dlx.links.reinstate(entry));
            self.retired.drain(level.retired..).rev().for_each(|item| self.dlx.uncovered.restore(item));
        }
    }

    fn option_at(&self, depth: usize) -> Option<usize> {
        self.levels
            .get(depth)
            .filter(|level| level.entry != level.item)
            .map(|level| self.dlx.links.option(level.entry))
    }

    fn updates(&self) -> u64 {
        self.dlx.updates()
    }
}
