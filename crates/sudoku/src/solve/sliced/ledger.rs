//! What each puzzle of a batch has cost so far, and whether it needs more search.

use crate::board::{Grids, Shape};
use crate::solve::{Answers, Goal};

/// Splits that a 9×9 puzzle may take without a new solution. The hardest known need a few hundred; more is a sign of a
/// contradiction that only branching on a house finds quickly. A larger board gets as much time, so fewer splits.
const PATIENCE: usize = 20_000;
/// A puzzle whose solutions are counted by the thousand may fill all the lanes, and so takes splits far more quickly.
const COUNTING_PATIENCE: usize = 10 * PATIENCE;

#[derive(Clone, Copy)]
struct SplitAccount {
    /// The splits that it may still take. 0 once it needs no more search.
    patience: u32,
    splits: u64,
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
        let patience = if goal.wants_many() { COUNTING_PATIENCE } else { PATIENCE };
        let side = puzzles.rules().shape().side();
        let classic = Shape::CLASSIC.side();
        self.full_patience =
            goal.patience().unwrap_or((patience * classic.pow(3) / side.max(classic).pow(3)) as u32);
        self.accounts.clear();
        self.accounts.resize(puzzles.len(), SplitAccount { patience: self.full_patience, splits: 0 });
        self.accounts.push(SplitAccount { patience: 0, splits: 0 });
        self.spent.clear();
        self.spent.resize(goal.timeout().map_or(0, |_| puzzles.len()), 0.0);
        self.stragglers.clear();
    }

    /// A puzzle past the end of the batch, which is never wanted.
    pub fn nobody(&self) -> u32 {
        self.accounts.len() as u32 - 1
    }

    #[inline]
    pub fn is_wanted(&self, puzzle: usize) -> bool {
        self.accounts[puzzle].patience > 0
    }

    #[inline]
    pub fn note_split(&mut self, puzzle: usize) {
        self.has_split = true;
        let account = &mut self.accounts[puzzle];
        if account.patience == 1 {
            self.stragglers.push(puzzle);
        }
        account.patience = account.patience.saturating_sub(1);
        account.splits += 1;
    }

    /// Unless the puzzle is done with, calls `record`, which says whether more solutions are wanted.
    #[inline(always)]
    pub fn note_solution(&mut self, puzzle: usize, record: impl FnOnce() -> bool) {
        let patience = &mut self.accounts[puzzle].patience;
        if *patience > 0 {
            *patience = if record() { self.full_patience } else { 0 };
        }
    }

    /// Adds to the time of each puzzle, and ends those that are over the timeout.
    pub fn charge(&mut self, puzzles: impl Iterator<Item = usize>, seconds: f64, answers: &mut Answers) {
        let timeout = answers.goal().timeout().map_or(f64::INFINITY, |timeout| timeout.as_secs_f64());
        for puzzle in puzzles {
            self.spent[puzzle] += seconds;
            if self.spent[puzzle] > timeout && self.is_wanted(puzzle) {
                self.accounts[puzzle].patience = 0;
                answers.time_out(puzzle);
            }
        }
    }

    /// Times out the stragglers, and those of the `waiting` puzzles that need more search.
    pub fn call_off(&mut self, waiting: impl Iterator<Item = usize>, answers: &mut Answers) {
        let unfinished = waiting.filter(|&puzzle| self.accounts[puzzle].patience > 0);
        unfinished.chain(self.stragglers.drain(..)).for_each(|puzzle| answers.time_out(puzzle));
    }

    /// Reports the splits. Returns the puzzles that ran out of patience.
    pub fn close(&mut self, answers: &mut Answers) -> &[usize] {
        if std::mem::take(&mut self.has_split) {
            for (puzzle, account) in self.accounts[..self.nobody() as usize].iter().enumerate() {
                answers.add_guesses(puzzle, account.splits);
            }
        }
        &self.stragglers
    }
}
