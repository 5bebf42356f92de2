//! What each puzzle of a batch has cost so far, and whether it needs more search.

use super::owner::Owner;
use crate::board::{Grids, Shape};
use crate::solve::{Answers, Goal};
use xdoku_base::bits::ones;

/// Splits that a 9×9 puzzle may take without a new solution. The hardest known need a few hundred; more is a sign of a
/// contradiction that only branching on a house finds quickly. A larger board gets as much time, so fewer splits.
const PATIENCE: usize = 20_000;
/// A puzzle whose solutions are counted by the thousand may fill all the lanes, and so takes splits far more quickly.
const COUNTING_PATIENCE: usize = 10 * PATIENCE;
/// The same for a search in reading order, which is of use only while it is quick.
const IN_ORDER_PATIENCE: usize = 500;

#[derive(Clone, Copy)]
struct SplitAccount {
    /// Its nodes are wanted if their rank is below this. 0 once it needs no more search.
    bound: u32,
    /// The splits that it may still take without a solution.
    patience: u32,
    /// The splits before its last solution.
    earlier_splits: u64,
}

#[derive(Default)]
pub(super) struct SplitLedger {
    accounts: Vec<SplitAccount>,
    full_patience: u32,
    /// For each puzzle: its share of the time so far, in seconds. Empty without a timeout.
    spent: Vec<f64>,
    has_split: bool,
    stragglers: Vec<usize>,
}

impl SplitLedger {
    pub fn open(&mut self, puzzles: &Grids, goal: Goal) {
        let patience = if goal.is_in_order() {
            IN_ORDER_PATIENCE
        } else if goal.wants_many() {
            COUNTING_PATIENCE
        } else {
            PATIENCE
        };
        let options = |shape: Shape| shape.area() * shape.digits();
        let classic = options(Shape::CLASSIC);
        let own = options(puzzles.rules().shape()).max(classic);
        self.full_patience = goal.patience().unwrap_or((patience * classic / own) as u32).max(1);
        let account = SplitAccount { bound: u32::MAX, patience: self.full_patience, earlier_splits: 0 };
        self.accounts.clear();
        self.accounts.resize(puzzles.len(), account);
        self.accounts.push(SplitAccount { bound: 0, ..account });
        self.spent.clear();
        self.spent.resize(goal.timeout().map_or(0, |_| puzzles.len()), 0.0);
        self.stragglers.clear();
    }

    /// The root of a puzzle past the end of the batch, which is never wanted.
    pub fn nobody(&self) -> Owner {
        Owner::root_of(self.accounts.len() - 1)
    }

    #[inline]
    pub fn is_wanted(&self, node: Owner) -> bool {
        node.rank < self.accounts[node.puzzle()].bound
    }

    /// A bit for each of these nodes that is wanted.
    #[inline]
    pub fn wanted_among(&self, nodes: &[Owner; 64]) -> u64 {
        nodes.iter().rev().fold(0, |wanted, &node| 2 * wanted + u64::from(self.is_wanted(node)))
    }

    /// Notes that those of these nodes are split which have a bit in `lanes`.
    #[inline]
    pub fn note_splits(&mut self, nodes: &[Owner; 64], lanes: u64) {
        self.has_split = true;
        for lane in ones(lanes) {
            let puzzle = nodes[lane % 64].puzzle();
            let patience = &mut self.accounts[puzzle].patience;
            *patience = patience.saturating_sub(1);
            if *patience == 0 {
                self.give_up(puzzle);
            }
        }
    }

    /// Leaves a puzzle to another solver.
    #[cold]
    pub fn give_up(&mut self, puzzle: usize) {
        if std::mem::take(&mut self.accounts[puzzle].bound) > 0 {
            self.stragglers.push(puzzle);
        }
    }

    /// If the node is wanted, calls `record`, which gives the rank from which on the puzzle's nodes no longer are.
    #[inline(always)]
    pub fn note_solution(&mut self, node: Owner, record: impl FnOnce() -> u32) {
        let account = &mut self.accounts[node.puzzle()];
        if node.rank < account.bound {
            account.bound = record();
            account.earlier_splits += u64::from(self.full_patience - account.patience);
            account.patience = self.full_patience;
        }
    }

    /// Adds to the time of each puzzle, and ends those that are over the timeout.
    pub fn charge(&mut self, puzzles: impl Iterator<Item = usize>, seconds: f64, answers: &mut Answers) {
        let timeout = answers.goal().timeout().map_or(f64::INFINITY, |timeout| timeout.as_secs_f64());
        for puzzle in puzzles {
            self.spent[puzzle] += seconds;
            if self.spent[puzzle] > timeout && self.accounts[puzzle].bound > 0 {
                self.accounts[puzzle].bound = 0;
                answers.time_out(puzzle);
            }
        }
    }

    /// Times out the stragglers, and those of the `waiting` puzzles that need more search.
    pub fn call_off(&mut self, waiting: impl Iterator<Item = usize>, answers: &mut Answers) {
        let unfinished = waiting.filter(|&puzzle| self.accounts[puzzle].bound > 0);
        unfinished.chain(self.stragglers.drain(..)).for_each(|puzzle| answers.time_out(puzzle));
    }

    /// Reports the splits. Returns the puzzles that ran out of patience.
    pub fn close(&mut self, answers: &mut Answers) -> &[usize] {
        if std::mem::take(&mut self.has_split) {
            for (puzzle, account) in self.accounts[..self.nobody().puzzle()].iter().enumerate() {
                answers.add_guesses(
                    puzzle,
                    account.earlier_splits + u64::from(self.full_patience - account.patience),
                );
            }
        }
        &self.stragglers
    }
}
