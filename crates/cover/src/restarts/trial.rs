//! One short search, on either kind of tree.

use crate::backtrack::walker::Walker;
use crate::dlx::weighted::WeightedTree;
use crate::problem::numbered::Problem;
use crate::run::Work;
use crate::tree::{Stop, Tree, Walk};

/// A search that can be paused.
pub(crate) trait Trial {
    /// Searches on for about this many nodes.
    fn go_on(&mut self, nodes: u64) -> (Stop, Work);
    /// The options on the current path.
    fn path(&mut self) -> Vec<usize>;
    fn depth(&mut self) -> usize;
}

impl Trial for Box<dyn Walker + '_> {
    fn go_on(&mut self, nodes: u64) -> (Stop, Work) {
        let until = self.walk().nodes + nodes;
        (self.advance(until), self.take_work())
    }

    fn path(&mut self) -> Vec<usize> {
        let mut options = Vec::new();
        self.solution(&mut options);
        options
    }

    fn depth(&mut self) -> usize {
        self.walk().steps.len()
    }
}

/// A search on dancing links that counts the items' failures, and branches by them.
pub(crate) struct WeightedSearch<'a> {
    tree: WeightedTree<'a>,
    walk: Walk,
}

impl<'a> WeightedSearch<'a> {
    pub fn new(problem: &Problem, failures: &'a mut [f32]) -> Self {
        Self { tree: WeightedTree::new(problem, failures), walk: Walk::default() }
    }

    fn work(&self) -> Work {
        let nodes = self.walk.nodes;
        Work { nodes, updates: self.tree.updates(), effort: self.tree.effort(nodes), ..Work::default() }
    }
}

impl Trial for WeightedSearch<'_> {
    fn go_on(&mut self, nodes: u64) -> (Stop, Work) {
        let before = self.work();
        let stop = self.walk.advance(&mut self.tree, before.nodes + nodes);
        (stop, self.work().since(before))
    }

    fn path(&mut self) -> Vec<usize> {
        self.walk.options(&self.tree).collect()
    }

    fn depth(&mut self) -> usize {
        self.walk.steps.len()
    }
}
