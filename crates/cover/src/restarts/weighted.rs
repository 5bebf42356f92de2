//! A search on dancing links that branches on the item with the fewest options for its failures so far.
//!
//! This is the dom/wdeg rule of Boussemart, Hemery, Lecoutre and Sais, "Boosting Systematic Search by Weighting
//! Constraints" (2004).

use std::cell::Cell;

use crate::backtrack::walker::LINK_EFFORTS;
use crate::dlx::bounded::Bounded;
use crate::problem::numbered::Problem;
use crate::restarts::trial::Trial;
use crate::run::Work;
use crate::settings::ItemChoice;
use crate::tree::{Node, Stop, Tree, Walk};

/// About the nanoseconds for each item that is looked at.
const SCAN_EFFORT: f64 = 3.0;
/// Looking at more items than this at every node would take quadratic time, so it then looks at the first few.
const MANY_ITEMS: usize = 8_192;
const WINDOW: usize = 256;

pub(crate) struct WeightedSearch<'a> {
    tree: WeightedTree<'a>,
    walk: Walk,
}

impl<'a> WeightedSearch<'a> {
    pub fn new(problem: &Problem, failures: &'a mut [f32]) -> Self {
        let tree = WeightedTree {
            bounded: Bounded::new(problem, ItemChoice::Fewest),
            failures,
            scanned: Cell::new(0),
        };
        Self { tree, walk: Walk::default() }
    }
}

impl Trial for WeightedSearch<'_> {
    fn go_on(&mut self, nodes: u64) -> (Stop, Work) {
        let nodes_before = self.walk.nodes;
        let updates_before = self.tree.updates();
        let stop = self.walk.advance(&mut self.tree, nodes_before + nodes);
        let nodes = self.walk.nodes - nodes_before;
        let updates = self.tree.updates() - updates_before;
        let scans = SCAN_EFFORT * self.tree.scanned.take() as f64;
        let effort = LINK_EFFORTS.0 * nodes as f64 + LINK_EFFORTS.1 * updates as f64 + scans;
        (stop, Work { nodes, updates, effort, ..Work::default() })
    }

    fn path(&mut self) -> Vec<usize> {
        self.walk.options(&self.tree).collect()
    }

    fn depth(&mut self) -> usize {
        self.walk.steps.len()
    }
}

struct WeightedTree<'a> {
    bounded: Bounded,
    failures: &'a mut [f32],
    scanned: Cell<u64>,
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
