//! Depth-first search over any tree of choices, without recursion, so that depth costs no stack and the
//! search can stop and go on at any node.
//!
//! The invariant: the tree has one open level for each step of the [`Walk`], and stands where those steps lead. So
//! every `open` that branches is paired with a `close`, and every `take` with an `untake`, like brackets. The
//! exception is the steps above the walk's *floor*, which it will never change: only [`Walk::begin`] undoes those.

/// What a search finds on arriving at a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Node {
    /// Every primary item is covered.
    Solved,
    /// There is no solution below it.
    Dead,
    /// A choice among this many alternatives, at least one.
    Branch(u32),
}

/// The solutions and nodes below a branch.
#[derive(Clone, Copy, Debug)]
pub struct Subtotal {
    pub count: u64,
    pub nodes: u64,
}

/// A search tree with a current node. The tree below a node depends only on the path to it.
pub trait Tree {
    /// Examines the current node. A branch becomes the top level, with its first alternative next.
    fn open(&mut self) -> Node;
    /// Counts all that is below a branch just opened, if the tree has a quicker way than walking it.
    #[inline(always)]
    fn count_below(&mut self) -> Option<Subtotal> {
        None
    }
    /// Writes what is left of the problem at a branch just opened, if the options on the path do not settle that.
    /// The key starts as zeros.
    fn write_key(&self, _key: &mut [u64]) {}
    /// Goes down the top level's next alternative.
    fn take(&mut self);
    /// Comes back from that alternative.
    fn untake(&mut self);
    /// Moves on to the alternative after it, which must exist.
    fn skip(&mut self);
    /// Forgets the top level.
    fn close(&mut self);
    /// The option taken at a level above the current node, unless that alternative is to take none.
    fn option_at(&self, depth: usize) -> Option<usize>;
    /// A measure of the work done so far that does not depend on the machine.
    fn updates(&self) -> u64;
}

/// Which alternative was taken at one level, out of how many.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub taken: u32,
    pub degree: u32,
}

/// A stretch of a search, which any thread can take up: from the node at the end of `path`, until the walk would
/// have to change one of the first `floor` steps. Tasks sort in the order of the search.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Task {
    path: Vec<u32>,
    floor: usize,
}

impl Task {
    pub fn depth(&self) -> usize {
        self.path.len()
    }

    /// The task from this one's start to the end of the whole search.
    pub fn onwards(self) -> Self {
        Self { floor: 0, ..self }
    }
}

/// Why a walk returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The tree's current node is a solution.
    Solution,
    /// The budget is spent. The current node has not been examined.
    Paused,
    /// Nothing is left of the task.
    Finished,
}

/// The path from a tree's root to its current node.
#[derive(Debug, Default)]
pub struct Walk {
    pub steps: Vec<Step>,
    /// The walk tries no other alternative at levels above this.
    floor: usize,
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
        self.floor = 0;
        self.spent = false;
        self.nodes = 0;
        self.guesses = 0;
    }

    /// Takes the tree to the start of a task. The steps that lead there already are kept.
    #[inline(always)]
    pub fn begin(&mut self, tree: &mut impl Tree, task: &Task) {
        let shared =
            self.steps.iter().zip(&task.path).take_while(|&(step, &taken)| step.taken == taken).count();
        for _ in self.steps.drain(shared..) {
            tree.untake();
            tree.close();
        }
        for &taken in &task.path[shared..] {
            let Node::Branch(degree) = tree.open() else { unreachable!("a path goes through branches") };
            debug_assert!(taken < degree, "the task is for another tree");
            for _ in 0..taken {
                tree.skip();
            }
            tree.take();
            self.steps.push(Step { taken, degree });
        }
        self.floor = task.floor;
        self.spent = false;
        self.nodes = 0;
        self.guesses = 0;
    }

    /// The options on the path.
    pub fn options(&self, tree: &impl Tree) -> impl Iterator<Item = usize> {
        (0..self.steps.len()).filter_map(|depth| tree.option_at(depth))
    }

    /// The current node and all below it.
    pub fn subtree(&self) -> Task {
        Task { path: self.steps.iter().map(|step| step.taken).collect(), floor: self.steps.len() }
    }

    /// What is left of a paused walk, in order, as at most `most` tasks. The deepest levels are cut off first.
    pub fn remainder(&self, most: usize) -> Vec<Task> {
        let later = (self.floor..self.steps.len()).rev().filter_map(|level| self.siblings(level));
        let mut tasks: Vec<Task> = std::iter::once(self.subtree()).chain(later).take(most).collect();
        if let Some(last) = tasks.last_mut() {
            last.floor = self.floor;
        }
        tasks
    }

    /// Parts with the untried alternatives of the shallowest level that has any.
    pub fn give_away(&mut self) -> Option<Task> {
        let task = (self.floor..self.steps.len()).find_map(|level| self.siblings(level))?;
        self.floor = task.floor + 1;
        Some(task)
    }

    /// The untried alternatives of a level, as a task.
    fn siblings(&self, level: usize) -> Option<Task> {
        let next = Some(self.steps[level].taken + 1).filter(|&next| next < self.steps[level].degree)?;
        Some(Task {
            path: self.steps[..level].iter().map(|step| step.taken).chain([next]).collect(),
            floor: level,
        })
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
                    debug_assert!(degree > 0, "a branch has an alternative");
                    self.steps.push(Step { taken: 0, degree });
                    self.raise_floor(degree == 1);
                    self.guesses += u64::from(degree > 1);
                    tree.take();
                }
            }
        }
    }

    /// If the top level is on its last alternative and so are all above it, the walk will never have to undo them.
    #[inline(always)]
    fn raise_floor(&mut self, is_last: bool) {
        self.floor += usize::from(is_last && self.floor + 1 == self.steps.len());
    }

    /// Backs up to the deepest level with an alternative left, and takes it.
    #[inline(always)]
    fn sidestep(&mut self, tree: &mut impl Tree) -> bool {
        while let Some(step) = self.steps[self.floor..].last_mut() {
            tree.untake();
            if step.taken + 1 < step.degree {
                step.taken += 1;
                let is_last = step.taken + 1 == step.degree;
                self.guesses += u64::from(!is_last);
                self.raise_floor(is_last);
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
