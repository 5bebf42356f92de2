//! The whole problem as bitsets, which every thread's search shares.

use crate::problem::numbered::{Entry, Problem};
use crate::sort::sort_by_key;

/// An item's count and its number share 32 bits.
pub(crate) const ITEM_BITS: u32 = 12;

/// The most words for what the pairs of item and colour rule out.
pub(crate) const MOST_TABLE_WORDS: usize = 4 << 20;
/// The most words for the nodes on one path, where multiplicities let a path be long.
const MOST_PATH_WORDS: f64 = (1 << 24) as f64;

pub(crate) struct Tables {
    /// The options that have a primary item, ordered by their last. In a tiling, the options of nearby items then
    /// lie in nearby words, and the other words need no scanning.
    pub(crate) order: Vec<u32>,
    pub(crate) words: usize,
    primary: usize,
    /// For each entry of the problem: its pair of item and colour.
    pub(crate) class_of: Vec<u32>,
    /// For each such pair: the options that it rules out.
    rules_out: Vec<u64>,
}

impl Tables {
    /// The tables of a problem. `None` if dancing links would be quicker, or the tables large.
    pub fn new(problem: &Problem) -> Option<Self> {
        Self::build(problem, true)
    }

    /// The tables for a search that tries an item's options in the order that they are given, and is slower for it.
    pub fn keeping_order(problem: &Problem) -> Option<Self> {
        Self::build(problem, false)
    }

    fn build(problem: &Problem, may_sort: bool) -> Option<Self> {
        let options = problem.option_count();
        let words = problem.option_count().div_ceil(64).max(1);
        // A node costs this search a word for each item and 64 options, and dancing links about this many updates.
        let length = problem.entries.len() as f64 / options.max(1) as f64;
        let updates = length * length * problem.entries.len() as f64 / problem.items.max(1) as f64;
        let fits = problem.primary() < 1 << ITEM_BITS
            && options < 1 << (31 - ITEM_BITS)
            && (!problem.has_multiplicities() || path_words(problem, words) <= MOST_PATH_WORDS);
        if !fits || (problem.primary() * words) as f64 > (32.0 * updates).max(256.0) {
            return None;
        }
        let (class_of, classes) = problem.classes();
        if classes.len() * words > MOST_TABLE_WORDS {
            return None;
        }
        let last_primary = |&option: &u32| {
            problem
                .option(option as usize)
                .iter()
                .map(|entry| entry.item)
                .filter(|&item| (item as usize) < problem.primary())
                .max()
        };
        let mut order: Vec<u32> =
            (0..options as u32).filter(|option| last_primary(option).is_some()).collect();
        if may_sort {
            sort_by_key(&mut order, |option| last_primary(option).map_or(0, u64::from));
        }

        let rules_out = ruled_out(problem, &order, &class_of, &classes);
        Some(Self { order, words, primary: problem.primary(), class_of, rules_out })
    }

    /// About the nanoseconds that a node takes while all options are in its frame.
    pub fn node_effort(&self) -> f64 {
        let (node, word) = self.efforts();
        node + word * self.words as f64
    }

    /// About the nanoseconds for any node, and for each word of its frame.
    pub fn efforts(&self) -> (f64, f64) {
        (40.0, 0.2 * self.primary as f64)
    }

    /// The options that a pair of item and colour rules out. For a primary item, those are the options that cover it.
    pub(crate) fn rules_out(&self, class: usize) -> &[u64] {
        &self.rules_out[class * self.words..][..self.words]
    }
}

/// Each node on a path has its live options, and a word for each primary item.
fn path_words(problem: &Problem, words: usize) -> f64 {
    (problem.most_chosen() + problem.primary()) as f64 * (words + problem.primary()) as f64
}

/// `[pair of item and colour][word]`: the options that it rules out, by their places in `order`.
pub(crate) fn ruled_out(problem: &Problem, order: &[u32], class_of: &[u32], classes: &[Entry]) -> Vec<u64> {
    let words = problem.option_count().div_ceil(64).max(1);
    // First the options that have each pair, and for a pair with no colour, those that have its item at all.
    let mut rules_out = vec![0u64; classes.len() * words];
    for (place, &option) in order.iter().enumerate() {
        for (entry, &class) in
            problem.option(option as usize).iter().zip(&class_of[problem.span(option as usize)])
        {
            for row in [entry.item, class] {
                rules_out[row as usize * words + place / 64] |= 1 << (place % 64);
            }
        }
    }
    for (row, class) in classes.iter().enumerate().skip(problem.items) {
        (0..words).for_each(|w| rules_out[row * words + w] ^= rules_out[class.item as usize * words + w]);
    }
    rules_out
}
