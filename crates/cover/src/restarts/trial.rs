//! One short search, on either kind of tree.

use crate::backtrack::walker::Walker;
use crate::run::Work;
use crate::tree::Stop;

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
