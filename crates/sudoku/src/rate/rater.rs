//! From a solver's answers to ratings and steps. Only a puzzle with one solution has them.

use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use super::deduction::Deduction;
use super::ladder::{Ascent, Ladder, StepWatcher, Unrated};
use super::{Difficulty, Grade, Rating, Step, sliced};
use crate::board::{BoardError, Grid, Grids, Rules, Symbols};
use crate::solve::{Answers, Engine, Goal, Verdict};
use xdoku_base::deadline::Deadline;
use xdoku_base::simd::SimdLevel;

/// Working memory and settings, for puzzles of one set of rules.
pub struct Rater {
    rules: Rules,
    ladder: AnyLadder,
    ceiling: Difficulty,
    timeout: Option<Duration>,
    simd: SimdLevel,
}

/// A ladder whose sets of cells are wide enough for the board.
enum AnyLadder {
    UpTo11(Box<Ladder<2>>),
    UpTo16(Box<Ladder<4>>),
    Overlapping(Box<Ladder<6>>),
    UpTo49(Box<Ladder<38>>),
}

impl AnyLadder {
    fn climb(&mut self, climb: &Ascent, watcher: Option<StepWatcher>) -> Result<Rating, Unrated> {
        match self {
            Self::UpTo11(ladder) => ladder.climb(climb, watcher),
            Self::UpTo16(ladder) => ladder.climb(climb, watcher),
            Self::Overlapping(ladder) => ladder.climb(climb, watcher),
            Self::UpTo49(ladder) => ladder.climb(climb, watcher),
        }
    }

    fn candidates_left(&self) -> Vec<usize> {
        match self {
            Self::UpTo11(ladder) => ladder.candidates_left(),
            Self::UpTo16(ladder) => ladder.candidates_left(),
            Self::Overlapping(ladder) => ladder.candidates_left(),
            Self::UpTo49(ladder) => ladder.candidates_left(),
        }
    }
}

/// The first steps of a solve, and the rating that they come to.
#[derive(Clone, Debug)]
pub struct Explanation {
    /// The steps, in order.
    pub steps: Vec<Step>,
    /// The rating of those steps alone.
    pub rating: Rating,
}

impl Rater {
    /// Whether the scale has techniques for these rules. Puzzles of others are `Malformed` to a rater.
    pub fn check(rules: &Rules) -> Result<(), BoardError> {
        if rules.has_short_houses() || !rules.has_houses() {
            let board = rules.shape().description();
            let cause = format!(
                "the scale has no techniques for {board} whose rows, columns or blocks may lack a digit"
            );
            return Err(BoardError::Unsupported(cause));
        }
        Ok(())
    }

    /// A rater with no ceiling and no timeout.
    pub fn new(rules: &Rules) -> Self {
        let ladder = match rules.shape().side() {
            _ if rules.shape().is_overlapping() => AnyLadder::Overlapping(Box::new(Ladder::new(rules))),
            ..=11 => AnyLadder::UpTo11(Box::new(Ladder::new(rules))),
            12..=16 => AnyLadder::UpTo16(Box::new(Ladder::new(rules))),
            _ => AnyLadder::UpTo49(Box::new(Ladder::new(rules))),
        };
        Self {
            rules: rules.clone(),
            ladder,
            ceiling: Difficulty::BEYOND,
            timeout: None,
            simd: SimdLevel::detect(),
        }
    }

    /// Goes on to puzzles of other rules, with the same settings.
    pub fn set_rules(&mut self, rules: &Rules) {
        if self.rules != *rules {
            let Self { rules, ladder, .. } = Self::new(rules);
            self.rules = rules;
            self.ladder = ladder;
        }
    }

    /// A rating is given up as soon as it is known to be above this.
    pub fn with_ceiling(self, ceiling: Difficulty) -> Self {
        Self { ceiling, ..self }
    }

    /// The time allowed for each puzzle.
    pub fn with_timeout(self, timeout: Option<Duration>) -> Self {
        Self { timeout, ..self }
    }

    /// The instruction set on which easy puzzles are rated together.
    pub fn with_simd(self, simd: SimdLevel) -> Self {
        Self { simd, ..self }
    }

    /// What to ask a solver about the puzzles first.
    pub fn goal(&self, keeps_solution: bool) -> Goal {
        let goal = if keeps_solution || cfg!(debug_assertions) { Goal::list(2) } else { Goal::UNIQUE };
        goal.with_timeout(self.timeout)
    }

    /// Each puzzle's rating, or `None` if that is above the ceiling.
    pub fn ratings(
        &mut self,
        puzzles: &Grids,
        answers: &Answers,
    ) -> impl Iterator<Item = Result<Option<Rating>, Verdict>> {
        sliced::rate_easy(self.simd, puzzles).into_iter().enumerate().map(move |(index, easy)| {
            match easy.filter(|_| answers.get(index).verdict() == Verdict::Unique) {
                Some(rating) => Ok((rating.difficulty() <= self.ceiling).then_some(rating)),
                None => self.climb(puzzles, answers, index, None),
            }
        })
    }

    /// Each puzzle's grade, if it has one. That is quicker than its rating, as the hardest steps need not be found.
    pub fn grades(self, engine: &mut Engine, puzzles: &Grids) -> Vec<Option<Grade>> {
        let mut rater = self.with_ceiling(Grade::Expert.band().max());
        let answers = engine.run(puzzles, rater.goal(false));
        let grade = |rating: Option<Rating>| rating.map_or(Grade::Extreme, Rating::grade);
        rater.ratings(puzzles, answers).map(|rating| rating.ok().map(grade)).collect()
    }

    /// Up to `limit` steps for one of the puzzles.
    pub fn explain(
        &mut self,
        puzzles: &Grids,
        answers: &Answers,
        index: usize,
        symbols: &Symbols,
        limit: usize,
    ) -> Result<Explanation, Verdict> {
        let mut steps = Vec::new();
        let mut watcher = |deduction: &Deduction| {
            steps.push(Step::new(deduction, puzzles.rules(), symbols));
            if steps.len() < limit { Continue(()) } else { Break(()) }
        };
        let rating = self.climb(puzzles, answers, index, Some(&mut watcher))?;
        Ok(Explanation { steps, rating: rating.unwrap_or_default() })
    }

    /// The rating of a draft with constraints, which may have several solutions. No step assumes that it has one, so a
    /// rating proves that. If the steps within the ceiling run out or the deadline passes, the error has the number of
    /// candidates left in each cell.
    pub(crate) fn try_draft(&mut self, draft: &Grid, deadline: &Deadline) -> Result<Rating, Vec<usize>> {
        debug_assert!(draft.rules().has_constraints() && self.ceiling < Difficulty::BEYOND);
        self.set_rules(draft.rules());
        let must_stop = &|| deadline.has_passed();
        let climb = Ascent { puzzle: draft.borrowed(), solution: None, ceiling: self.ceiling, must_stop };
        self.ladder.climb(&climb, None).map_err(|_| self.ladder.candidates_left())
    }

    fn climb(
        &mut self,
        puzzles: &Grids,
        answers: &Answers,
        index: usize,
        watcher: Option<StepWatcher>,
    ) -> Result<Option<Rating>, Verdict> {
        let answer = answers.get(index);
        if Self::check(puzzles.rules()).is_err() {
            return Err(Verdict::Refused);
        } else if answer.verdict() != Verdict::Unique {
            return Err(answer.verdict());
        }
        let deadline = Deadline::after(self.timeout);
        let climb = Ascent {
            puzzle: puzzles.get(index),
            solution: answer.solution(),
            ceiling: self.ceiling,
            must_stop: &|| deadline.has_passed() || answers.is_cancelled(),
        };
        match self.ladder.climb(&climb, watcher) {
            Ok(rating) => Ok(Some(rating)),
            Err(Unrated::TooHard) => Ok(None),
            Err(Unrated::Timeout) => Err(Verdict::Timeout),
        }
    }
}
