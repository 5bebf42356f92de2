//! Exact cover with colours on dancing links: pick an item, and try each option that covers it.
//!
//! The invariant: the list of an uncovered item holds just those of its options that agree with all the chosen ones.
//! Choosing an option breaks that, and [`Dlx::commit`] restores it for each of the option's items: it hides every other
//! option that has the item or, if the item is given a colour, every one that does not give it the same. The commits go on
//! a trail, and are undone from its end.
//!
//! Most nodes are forced, so finding a forced item has to be cheap. The matrix queues every item whose list
//! shrinks to one entry and flags one that empties; the uncovered items are scanned only at a real choice.

use crate::dlx::links::{IDLE, Links, Uncovered};
use crate::problem::numbered::Problem;
use crate::settings::{BranchingRule, ItemChoice};
use crate::tree::{Node, Tree};

#[derive(Clone, Copy, Debug)]
struct Level {
    /// The alternative being tried: an entry in the list of the level's item.
    entry: u32,
    /// The queue of short items, as it was before the alternative was taken.
    short_seen: u32,
    short_count: u32,
    /// The length of the trail at that time.
    trail: u32,
}

/// The search tree of a problem with no multiplicities.
#[derive(Clone, Debug, Default)]
pub struct Dlx {
    pub(crate) links: Links,
    pub choice: ItemChoice,
    /// For each entry: its colour, or 0. Empty if the problem has no colours.
    colours: Vec<u32>,
    primary: u32,
    pub(crate) uncovered: Uncovered,
    /// For each item: whether it is a secondary one that some chosen option has coloured.
    painted: Vec<bool>,
    /// How much of the queue of short items has been dealt with.
    short_seen: usize,
    /// For each item: how often it has run out of options. Only [`ItemChoice::Weighted`] counts them. They make the
    /// tree depend on the walk, which suits Sudoku's one walk alone.
    failures: Vec<u32>,
    levels: Vec<Level>,
    /// The entries whose items have been covered or painted, in that order.
    pub(crate) trail: Vec<u32>,
}

impl Dlx {
    /// Stands at the root of a problem.
    pub(crate) fn new(problem: &Problem, choice: ItemChoice) -> Self {
        let mut dlx = Self { choice, ..Self::default() };
        dlx.links.reset(problem.items);
        (0..problem.option_count())
            .for_each(|option| dlx.links.push_option(problem.option(option).iter().map(|entry| entry.item)));
        if problem.entries.iter().any(|entry| entry.colour != 0) {
            dlx.colours = std::iter::repeat_n(0, problem.items)
                .chain(problem.entries.iter().map(|entry| entry.colour))
                .collect();
        }
        dlx.start(problem.primary());
        dlx
    }

    /// Stands at the root of a plain problem, in the memory of the last. Each option lists the items that it covers.
    #[inline]
    pub fn load(&mut self, items: usize, options: impl Iterator<Item = impl Iterator<Item = u32>>) {
        self.links.reset(items);
        options.for_each(|option| self.links.push_option(option));
        self.start(items);
    }

    /// Stands at the root of the matrix now in `links`, whose first `primary` items must be covered.
    fn start(&mut self, primary: usize) {
        let links = &mut self.links;
        self.primary = primary as u32;
        self.uncovered.reset(self.primary);
        self.painted.clear();
        self.painted.resize(links.lengths.len(), false);
        links.lengths[primary..].iter_mut().for_each(|length| *length += IDLE);
        for (item, &length) in (0..).zip(&links.lengths[..primary]) {
            links.short[links.short_count] = item;
            links.short_count += usize::from(length == 1);
            links.starved |= length == 0;
        }
        self.short_seen = 0;
        self.failures.clear();
        self.levels.clear();
        self.trail.clear();
    }

    #[inline(always)]
    fn choose_item(&mut self) -> Option<u32> {
        match self.choice {
            ItemChoice::Fewest => {}
            ItemChoice::First => return self.uncovered.iter().next(),
            ItemChoice::Weighted => return self.most_failing_item(),
            ItemChoice::Rule(rule) => return self.cheapest_item(rule),
        }
        let lengths = &self.links.lengths;
        while self.short_seen < self.links.short_count {
            let item = self.links.short[self.short_seen];
            self.short_seen += 1;
            if lengths[item as usize] == 1 {
                return Some(item);
            }
        }
        let mut best = None;
        let mut fewest = u32::MAX;
        for item in self.uncovered.iter() {
            if lengths[item as usize] < fewest {
                best = Some(item);
                fewest = lengths[item as usize];
                // Shorter lists were all in the queue.
                if fewest == 2 {
                    break;
                }
            }
        }
        best
    }

    /// A forced item, or else the one with the fewest options for its failures.
    fn most_failing_item(&self) -> Option<u32> {
        let cost = |item: u32| {
            let failures = self.failures.get(item as usize).copied().unwrap_or(0);
            (self.links.lengths[item as usize] - 1) as f32 / (1.0 + failures as f32)
        };
        self.uncovered
            .iter()
            .map(|item| (cost(item), item))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, item)| item)
    }

    fn note_failure(&mut self) {
        self.failures.resize(self.primary as usize, 0);
        for item in self.uncovered.iter().filter(|&item| self.links.lengths[item as usize] == 0) {
            self.failures[item as usize] = self.failures[item as usize].saturating_add(1);
        }
    }

    fn cheapest_item(&self, rule: &dyn BranchingRule) -> Option<u32> {
        let cost = |item: u32| rule.cost(item as usize, self.links.lengths[item as usize] as usize);
        let costed = self.uncovered.iter().map(|item| (cost(item), item));
        costed.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item)
    }

    #[inline(always)]
    fn colour(&self, entry: u32) -> u32 {
        self.colours.get(entry as usize).copied().unwrap_or(0)
    }

    /// Hides the options that disagree with `entry` about its item.
    #[inline(always)]
    pub(crate) fn commit(&mut self, entry: u32) {
        let item = self.links.item(entry);
        let colour = self.colour(entry);
        if colour == 0 {
            self.links.hide_where(item, |_| true);
            if item < self.primary {
                self.uncovered.remove(item);
            }
        } else if std::mem::replace(&mut self.painted[item as usize], true) {
            return;
        } else {
            self.links.hide_where(item, |other| self.colours[other as usize] != colour);
        }
        self.trail.push(entry);
    }

    /// Undoes the commits after the first `length`.
    #[inline(always)]
    pub(crate) fn uncommit_to(&mut self, length: usize) {
        for index in (length..self.trail.len()).rev() {
            self.uncommit(self.trail[index]);
        }
        self.trail.truncate(length);
    }

    #[inline(always)]
    fn uncommit(&mut self, entry: u32) {
        let item = self.links.item(entry);
        let colour = self.colour(entry);
        if colour == 0 {
            self.links.unhide_where(item, |_| true);
            if item < self.primary {
                self.uncovered.restore(item);
            }
        } else {
            self.painted[item as usize] = false;
            self.links.unhide_where(item, |other| self.colours[other as usize] != colour);
        }
    }

    /// Makes the primary items of an option idle, or no longer so.
    #[inline(always)]
    fn toggle_idle(&mut self, first: u32) {
        let mut entry = first;
        loop {
            let item = self.links.item(entry);
            self.links.lengths[item as usize] ^= if item < self.primary { IDLE } else { 0 };
            entry = self.links.beside(entry);
            if entry == first {
                break;
            }
        }
    }

    #[inline(always)]
    fn top(&self) -> Level {
        self.levels[self.levels.len() - 1]
    }
}

impl Tree for Dlx {
    #[inline(always)]
    fn open(&mut self) -> Node {
        if self.links.starved {
            if matches!(self.choice, ItemChoice::Weighted) {
                self.note_failure();
            }
            return Node::Dead;
        }
        let Some(item) = self.choose_item() else { return Node::Solved };
        debug_assert!(
            (1..IDLE).contains(&self.links.lengths[item as usize]),
            "an uncovered item has an option"
        );
        self.levels.push(Level {
            entry: self.links.down(item),
            short_seen: self.short_seen as u32,
            short_count: self.links.short_count as u32,
            trail: self.trail.len() as u32,
        });
        Node::Branch(self.links.lengths[item as usize])
    }

    #[inline(always)]
    fn take(&mut self) {
        let first = self.top().entry;
        self.toggle_idle(first);
        let mut entry = first;
        loop {
            self.commit(entry);
            entry = self.links.beside(entry);
            // Once an item has starved, the rest would be done only to be undone.
            if entry == first || self.links.starved {
                break;
            }
        }
    }

    #[inline(always)]
    fn untake(&mut self) {
        let level = self.top();
        self.uncommit_to(level.trail as usize);
        self.toggle_idle(level.entry);
        self.short_seen = level.short_seen as usize;
        self.links.short_count = level.short_count as usize;
        self.links.starved = false;
    }

    #[inline(always)]
    fn skip(&mut self) {
        if let Some(level) = self.levels.last_mut() {
            level.entry = self.links.down(level.entry);
        }
    }

    #[inline(always)]
    fn close(&mut self) {
        self.levels.pop();
    }

    #[inline(always)]
    fn option_at(&self, depth: usize) -> Option<usize> {
        self.levels.get(depth).map(|level| self.links.option(level.entry))
    }

    fn updates(&self) -> u64 {
        self.links.updates
    }
}
