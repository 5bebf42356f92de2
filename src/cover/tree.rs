//! Depth-first search over any tree of choices, without recursion, so that depth costs no stack and the
//! search can stop and go on at any node.

/// What a search finds on arriving at a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Node {
    Solved,
    Dead,
    /// A choice among this many alternatives, at least one.
    Branch(u32),
}

/// A search tree with a current node. The tree below a node depends only on the path to it.
pub(crate) trait Tree {
    /// Examines the current node. A branch becomes the top level, with its first alternative next.
    fn open(&mut self) -> Node;
    /// Goes down the top level's next alternative.
    fn take(&mut self);
    /// Comes back from that alternative.
    fn untake(&mut self);
    /// Moves on to the alternative after it, which must exist.
    fn skip(&mut self);
    /// Forgets the top level.
    fn close(&mut self);
    /// Appends the options taken on the way to the current node.
    fn chosen(&self, options: &mut Vec<usize>);
}

/// Which alternative was taken at one level, out of how many.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub taken: u32,
    pub degree: u32,
}

/// Why a walk returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// The tree's current node is a solution.
    Solution,
    /// The budget is spent. The current node has not been examined.
    Paused,
    Finished,
}

/// The path from a tree's root to its current node.
#[derive(Debug, Default)]
pub(crate) struct Walk {
    pub steps: Vec<Step>,
    /// The walk tries no other alternative at levels above this.
    pub floor: usize,
    /// The current node has been examined.
    spent: bool,
    pub nodes: u64,
    /// Alternatives taken that were not the last of their level.
    pub guesses: u64,
}

impl Walk {
    /// Starts over, for a tree that stands at its root.
    pub fn restart(&mut self) {
        self.steps.clear();
        (self.floor, self.spent, self.nodes, self.guesses) = (0, false, 0, 0);
    }

    /// Searches on until a solution, the end, or `self.nodes` reaches `until`.
    #[inline(always)]
    pub fn advance(&mut self, tree: &mut impl Tree, until: u64) -> Stop {
        loop {
            if self.spent && !self.sidestep(tree) {
                return Stop::Finished;
            }
            self.spent = false;
            if self.nodes >= until {
                return Stop::Paused;
            }
            self.nodes += 1;
            match tree.open() {
                Node::Solved => {
                    self.spent = true;
                    return Stop::Solution;
                }
                Node::Dead => self.spent = true,
                Node::Branch(degree) => {
                    self.steps.push(Step { taken: 0, degree });
                    self.guesses += u64::from(degree > 1);
                    tree.take();
                }
            }
        }
    }

    /// Backs up to the deepest level with an alternative left, and takes it.
    #[inline(always)]
    fn sidestep(&mut self, tree: &mut impl Tree) -> bool {
        while let Some(step) = self.steps[self.floor..].last_mut() {
            tree.untake();
            if step.taken + 1 < step.degree {
                step.taken += 1;
                self.guesses += u64::from(step.taken + 1 < step.degree);
                tree.skip();
                tree.take();
                return true;
            }
            tree.close();
            self.steps.pop();
        }
        false
    }
}
