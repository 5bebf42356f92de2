//! A search tree, cut across at one depth.

use crate::backtrack::spec::TreeSpec;
use crate::backtrack::walker::{Walker, stride};
use crate::run::{End, Run};
use crate::tree::{Node, Stop, Task, Tree, Walk};

/// Passes `visit` the subtrees at `depth` and the solutions above it, in order.
/// Together they hold every solution once. It stops early if `visit` returns false.
pub(crate) fn cut(
    spec: &TreeSpec,
    depth: usize,
    run: Run,
    mut visit: impl FnMut(Subtree) -> bool,
) -> Result<(), End> {
    let mut top = Top { tree: spec.walker(None), levels_left: depth };
    let mut walk = Walk::default();
    loop {
        run.check()?;
        let until = walk.nodes + stride(&spec.problem);
        loop {
            match walk.advance(&mut top, until) {
                Stop::Solution if visit(Subtree { walk: &walk, top: &top }) => {}
                Stop::Paused => break,
                _ => return Ok(()),
            }
        }
    }
}

pub(crate) struct Subtree<'a, 'b> {
    walk: &'a Walk,
    top: &'a Top<'b>,
}

impl Subtree<'_, '_> {
    pub fn task(&self) -> Task {
        self.walk.subtree()
    }

    /// The options on the path to the subtree.
    pub fn options(&self) -> Vec<usize> {
        self.walk.options(self.top).collect()
    }
}

/// The top of a tree. The branches at its foot pass for solutions.
struct Top<'a> {
    tree: Box<dyn Walker + 'a>,
    levels_left: usize,
}

impl Tree for Top<'_> {
    fn open(&mut self) -> Node {
        match self.tree.open() {
            Node::Branch(_) if self.levels_left == 0 => {
                self.tree.close();
                Node::Solved
            }
            node => node,
        }
    }

    fn take(&mut self) {
        self.levels_left -= 1;
        self.tree.take();
    }

    fn untake(&mut self) {
        self.levels_left += 1;
        self.tree.untake();
    }

    fn skip(&mut self) {
        self.tree.skip();
    }

    fn close(&mut self) {
        self.tree.close();
    }

    fn option_at(&self, depth: usize) -> Option<usize> {
        self.tree.option_at(depth)
    }

    fn updates(&self) -> u64 {
        self.tree.updates()
    }
}
