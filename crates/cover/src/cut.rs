//! A search tree, cut across at one depth.

use super::End;
use super::run::Run;
use super::tree::{Node, Stop, Task, Tree, Walk};
use super::walker::{Layout, Walker, stride};

/// Passes `visit` the subtrees at `depth` and the solutions above it, in order.
/// Together they hold every solution once. It stops early if `visit` returns false.
pub(super) fn cut(
    layout: &Layout,
    depth: usize,
    run: Run,
    mut visit: impl FnMut(Subtree) -> bool,
) -> Result<(), End> {
    let (mut top, mut walk) = (Top { tree: layout.walker(None), levels_left: depth }, Walk::default());
    loop {
        run.check()?;
        let until = walk.nodes + stride(&layout.problem);
        loop {
            match walk.advance(&mut top, until) {
                Stop::Solution if visit(Subtree { walk: &walk, top: &top }) => {}
                Stop::Paused => break,
                _ => return Ok(()),
            }
        }
    }
}

pub(super) struct Subtree<'a, 'b> {
    walk: &'a Walk,
    top: &'a Top<'b>,
}

impl Subtree<'_, '_> {
    pub fn task(&self) -> Task {
        self.walk.subtree()
    }

    /// Those on the path to it.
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
