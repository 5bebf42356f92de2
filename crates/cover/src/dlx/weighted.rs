//! A tree on dancing links that branches on the item with the fewest options for its failures so far.
//!
//! This is the dom/wdeg rule of Boussemart, Hemery, Lecoutre and Sais, "Boosting Systematic Search by Weighting
//! Constraints" (2004). The tree changes as it is walked, so threads can't share it. They share the failures that a few
//! short walks have counted, which then stay as they are.

use std::cell::Cell;

use xdoku_base::random::Random;

use crate::dlx::bounded::Bounded;
use crate::dlx::links::LINK_EFFORTS;
use crate::problem::numbered::Problem;
use crate::settings::ItemChoice;
use crate::tree::{Node, Stop, Tree, Walk};

/// About the nanoseconds for each item that is looked at.
const SCAN_EFFORT: f64 = 3.0;
/// Looking at more items than this at every node would take quadratic time, so it then looks at the first few.
const MANY_ITEMS: usize = 8_192;
const WINDOW: usize = 256;
/// Failures are counted in this many walks, since each sees only one corner of the tree.
const WALKS: usize = 16;
/// About the nanoseconds for each entry in setting a walk up.
const SET_UP_EFFORT: f64 = 25.0;

/// For each primary item: 1 more than the times that it ran out of options, in walks of about this much effort.
pub(crate) fn count_failures(problem: &Problem, effort: f64) -> Vec<f32> {
    let mut failures = vec![1.0; problem.primary()];
    let mut random = Random::new(0, 0);
    let mut options: Vec<u32> = (0..problem.option_count() as u32).collect();
    let walks = WALKS.min((effort / 2.0 / (SET_UP_EFFORT * problem.size() as f64)) as usize);
    for _ in 0..walks {
        random.shuffle(&mut options);
        let mut tree = WeightedTree::new(&problem.with_options(&options), &mut failures);
        let mut walk = Walk::default();
        while tree.effort(walk.nodes) < effort / walks as f64 {
            if walk.advance(&mut tree, walk.nodes + 8) == Stop::Finished {
                return failures;
            }
        }
    }
    failures
}

pub(crate) struct WeightedTree<'a> {
    bounded: Bounded,
    failures: &'a mut [f32],
    scanned: Cell<u64>,
}

impl<'a> WeightedTree<'a> {
    pub fn new(problem: &Problem, failures: &'a mut [f32]) -> Self {
        Self { bounded: Bounded::new(problem, ItemChoice::Fewest, &[]), failures, scanned: Cell::new(0) }
    }

    /// About the nanoseconds so far, for a walk of this many nodes.
    pub fn effort(&self, nodes: u64) -> f64 {
        LINK_EFFORTS.0 * nodes as f64
            + LINK_EFFORTS.1 * self.updates() as f64
            + SCAN_EFFORT * self.scanned.get() as f64
    }
}

impl Tree for WeightedTree<'_> {
    fn open(&mut self) -> Node {
        let most_items = if self.failures.len() > MANY_ITEMS { WINDOW } else { MANY_ITEMS };
        let (node, item) = self.bounded.open_by(most_items, |item, degree| {
            self.scanned.update(|scanned| scanned + 1);
            degree as f32 / self.failures[item]
        });
        if node == Node::Dead {
            self.failures[item] += 1.0;
        }
        node
    }

    fn take(&mut self) {
        self.bounded.take();
    }

    fn untake(&mut self) {
        self.bounded.untake();
    }

    fn skip(&mut self) {
        self.bounded.skip();
    }

    fn close(&mut self) {
        self.bounded.close();
    }

    fn option_at(&self, depth: usize) -> Option<usize> {
        self.bounded.option_at(depth)
    }

    fn updates(&self) -> u64 {
        self.bounded.updates()
    }
}
