//! Which placements occur in a board's solutions, and which in exactly one, without listing the solutions.
//!
//! A board with few solutions has them listed. Any other is asked about one cell at a time, and each answer settles far
//! more than was asked: a solution shows that all its placements are possible, and two show that no placement which they
//! share is in just one. Many boards go in step, so that each question is one lane of a batch.
//!
//! Which solutions turn up depends on the solver and on chance. The result does not.

mod findings;
mod question;
mod tally;

pub(super) use findings::{Census, Want};
use question::CellQuestion;
use tally::Evidence;

use super::probe::{Prober, is_quick};
use crate::board::Grids;

use crate::solve::{Goal, Verdict};
use xdoku_base::random::Random;

/// A board with fewer solutions than this has them listed.
const FEW: usize = 32;
/// The questions in a round that keep the lanes busy.
const ENOUGH_QUESTIONS: usize = 2048;
/// A board's questions in the first round, if there is room. Each round has twice as many.
const FIRST_QUOTA: usize = 8;
/// Takes the census of each board. They share their rules, and any that are children have one parent.
pub(super) fn take(prober: &Prober, all: &mut [Census], want: Want) -> Result<(), Verdict> {
    let boards: Grids = all.iter().map(|census| census.board.borrowed()).collect();
    let mut tally = Evidence::new(boards.rules().shape(), all, want);
    for (index, solutions) in prober.list(&boards, Goal::list_any(FEW as u64))?.into_iter().enumerate() {
        let count = tally.hear(all, index, &solutions);
        all[index].solutions = count.min(2) as u64;
        if count < FEW { all[index].open.clear() } else { all[index].deduce() }
    }
    let mut inquiry = Inquiry { prober, all, tally, batch: boards, random: Random::new(0, 0) };
    if is_quick(inquiry.batch.rules()) {
        inquiry.run(Manner::Bold)?;
    }
    inquiry.run(Manner::Exact)
}

#[derive(Clone, Copy, PartialEq)]
enum Manner {
    /// A question adds other open placements as givens, and its search is cut short. Its solutions come sooner and
    /// settle more, but a lack of them proves nothing.
    Bold,
    /// A question is about its cell alone, and is searched to the end.
    Exact,
}

struct Inquiry<'a> {
    prober: &'a Prober<'a>,
    all: &'a mut [Census],
    tally: Evidence,
    batch: Grids,
    random: Random,
}

impl Inquiry<'_> {
    /// Asks rounds of questions: exact ones until nothing is open, or bold ones while they pay.
    fn run(&mut self, manner: Manner) -> Result<(), Verdict> {
        let limit = self.tally.enough_solutions();
        let area = self.batch.rules().shape().area();
        let (goal, stragglers) = match manner {
            Manner::Bold => (Goal::list_any(limit as u64).with_patience(area as u32 / 3), self.all.len() / 8),
            Manner::Exact => (Goal::list_any(limit as u64), 0),
        };
        let enough = if is_quick(self.batch.rules()) { ENOUGH_QUESTIONS } else { self.prober.threads() };
        let mut waiting: Vec<usize> = (0..self.all.len()).collect();
        let mut most = FIRST_QUOTA;
        loop {
            let is_waiting =
                |census: &Census| !census.open.is_empty() && (manner == Manner::Exact || census.extras() > 0);
            waiting.retain(|&index| is_waiting(&self.all[index]));
            if waiting.len() <= stragglers {
                return Ok(());
            }
            // An answer may spare its board later questions, so each asks no more than it takes to fill the lanes.
            let questions = self.pose(&waiting, enough.div_ceil(waiting.len()).min(most), manner);
            most = enough.min(2 * most);
            for ((index, question), mut solutions) in
                questions.into_iter().zip(self.prober.list(&self.batch, goal)?)
            {
                question.restore(&mut solutions);
                match (self.tally.hear(self.all, index, &solutions) < limit, manner) {
                    (true, Manner::Bold) => self.all[index].misses += 1,
                    (true, Manner::Exact) => {
                        self.all[index].open.remove_digits(question.cell, question.digits)
                    }
                    (false, _) => {}
                }
            }
        }
    }

    /// Fills the batch with up to `quota` questions for each of these boards, each about another cell.
    fn pose(&mut self, waiting: &[usize], quota: usize, manner: Manner) -> Vec<(usize, CellQuestion)> {
        let mut questions = Vec::with_capacity(waiting.len() * quota);
        self.batch.clear();
        for &index in waiting {
            let census = &self.all[index];
            let extras = if manner == Manner::Bold { census.extras() } else { 0 };
            for cell in census.open.cells_from(self.random.below(census.board.cells().len())).take(quota) {
                questions.push((
                    index,
                    CellQuestion::pose(census, cell, extras, &mut self.random, &mut self.batch),
                ));
            }
        }
        questions
    }
}
