//! The solutions in the order of a search tree, without its dead ends.
//!
//! It goes down the tree, and asks a SAT solver at each branch which alternative is the first to hold a solution. A
//! solution that has been given is ruled out, so the next descent from the root ends at the one after it.
//!
//! The invariant: the `witness` is a solution below the parent of the current node. An alternative that the witness
//! takes needs no question, so one of them always holds.

use crate::backtrack::spec::TreeSpec;
use crate::backtrack::walker::Walker;
use crate::learning::learner::{Learner, Lesson};
use crate::tree::Node;

pub(crate) struct Guide<'a> {
    tree: Box<dyn Walker + 'a>,
    /// The alternative at each level: an option, or none.
    path: Vec<Option<usize>>,
    witness: Vec<usize>,
}

impl<'a> Guide<'a> {
    pub fn new(spec: &'a TreeSpec<'a>) -> Self {
        Self { tree: spec.walker(None), path: Vec::new(), witness: Vec::new() }
    }

    /// Asks about the current node for a while, and then goes as far as the witness shows the way.
    pub fn take_turn(&mut self, learner: &mut Learner) -> Lesson {
        let chosen: Vec<usize> = self.path.iter().flatten().copied().collect();
        match learner.solve(&chosen, learner.turn_length()) {
            Lesson::Solution(witness) => self.witness = witness,
            Lesson::Finished if !self.path.is_empty() => {
                self.path.pop();
                self.tree.untake();
                self.tree.skip();
                if !self.take() {
                    return Lesson::Paused;
                }
            }
            lesson => return lesson,
        }
        while let Node::Branch(_) = self.tree.open() {
            if !self.take() {
                return Lesson::Paused;
            }
        }
        debug_assert_eq!(self.path.iter().flatten().count(), self.witness.len());
        for _ in self.path.drain(..) {
            self.tree.untake();
            self.tree.close();
        }
        learner.rule_out(&self.witness);
        Lesson::Solution(std::mem::take(&mut self.witness))
    }

    /// Goes down the next alternative. Returns whether the witness takes it too.
    fn take(&mut self) -> bool {
        self.tree.take();
        let option = self.tree.option_at(self.path.len());
        self.path.push(option);
        option.is_none_or(|option| self.witness.binary_search(&option).is_ok())
    }
}
