//! The questions, one to a file: a batch of puzzles in, typed outcomes out.
//!
//! A [`Task`] neither prints nor starts threads. A [`Pipeline`](crate::pipeline::Pipeline) runs it over a source,
//! and passes its outcomes to a sink. Each outcome is also a [`Finding`], which names its columns for any format.

mod audit;
mod canonical;
mod compare;
mod convert;
mod count;
mod distinct;
mod explain;
mod generate;
mod generate_rated;
mod marks;
mod minimal;
mod minimize;
mod neighbours;
mod only;
mod puzzles;
mod rate;
mod repair;
mod score;
mod shuffle;
mod solutions;
mod solve;
mod unique;
mod validate;

use std::ops::ControlFlow;
use std::time::Duration;

pub use audit::{Audit, AuditReport, Audited, Issue, Mention, Place};
pub use canonical::{Canonical, Form};
pub use compare::{Agreement, Compare, Compared, Comparison};
pub use convert::{Convert, Converted};
pub use count::{Count, Counted};
pub use distinct::{Distinct, Novelty, Sighting};
pub use explain::{Explain, Explained};
pub use generate::Generate;
pub use generate_rated::{GenerateRated, RatedPuzzle};
pub use marks::{PencilMarks, Pencilled};
pub use minimal::{Minimal, Minimality};
pub use minimize::{Minimize, Minimized};
pub use neighbours::{Neighbour, Neighbours};
pub use only::{Only, Selection};
pub use puzzles::Puzzles;
pub use rate::{Rate, Rated};
pub use repair::{Repair, Repaired};
pub use score::{Accuracy, Mark, Score, Scored, Scores};
pub use shuffle::{Shuffle, Shuffled};
pub use solutions::{Listed, Solutions};
pub use solve::{Solve, Solved};
pub use unique::{Unique, Uniqueness};
pub use validate::{Validate, Validity};

use xdoku_files::write::{Finding, Schema, Subject};
use xdoku_sudoku::board::{BoardError, Grid, Rules};
use xdoku_sudoku::make::Prober;
use xdoku_sudoku::rate::Rater;
use xdoku_sudoku::solve::{Engine, EnginePool, Goal, Tuning, Verdict};

/// A question about each puzzle of a batch.
pub trait Task: Sync + Sized {
    /// What it finds. It may borrow from an engine, so a sink takes what it needs at once.
    type Outcome<'a>: Outcome;
    /// Work that must be done in order or needs every thread, and so is put off. `()` if there is none.
    type Later: Send;

    /// The columns of its output, and what that is to the input.
    fn schema(&self) -> Schema;

    /// How it would like its batches.
    fn pace(&self) -> Pace {
        Pace::Light
    }

    /// Why it is not defined for a puzzle. If that goes for all of a source's first puzzles, the run is an error.
    fn check(&self, _puzzle: &Grid) -> Result<(), BoardError> {
        Ok(())
    }

    /// Gives an outcome for every record in order, malformed ones too, or puts it off. It runs on any thread.
    /// An error ends the run.
    fn answer(
        &self,
        puzzles: Puzzles,
        context: &Context,
        out: &mut impl Outcomes<Self>,
    ) -> Result<(), BoardError>;

    /// Does what was put off, in order, on the caller's thread. It stops when `out` breaks. An error ends the run.
    /// An outcome that is neither written nor counted has those before it delivered at once.
    fn conclude(
        &self,
        _later: Self::Later,
        _subject: &Subject,
        _context: &Context,
        _out: &mut impl FnMut(Self::Outcome<'_>) -> ControlFlow<()>,
    ) -> Result<(), BoardError> {
        Ok(())
    }
}

/// How much work a classic puzzle is for a task. Batches grow by themselves while they are quick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// Microseconds, so the first batch already fills the vector lanes.
    Light,
    /// The same, and what is put off is only a quick look at the records before.
    LightInOrder,
    /// Perhaps far more, so the first batch is one puzzle.
    Heavy,
    /// Many searches, which fill the lanes only if this many puzzles go in step.
    InStep(usize),
}

/// Where a task puts its outcomes.
pub trait Outcomes<T: Task> {
    /// Adds an outcome. A record may have several, of which the last is the one that is [counted](Outcome::tally).
    fn push(&mut self, subject: &Subject, outcome: T::Outcome<'_>);

    /// Keeps the record's place for [`Task::conclude`].
    fn defer(&mut self, subject: &Subject, later: T::Later);
}

/// What a task found about one record.
pub trait Outcome: Finding {
    /// The word that the summary counts it under. `None` if more follows about the same record.
    #[inline]
    fn tally(&self) -> Option<&'static str> {
        self.verdict()
    }

    /// Whether the answer is the hoped-for one.
    #[inline]
    fn is_positive(&self) -> bool {
        true
    }

    /// What makes it a bad record, though it could be read.
    #[inline]
    fn flaw(&self) -> Option<Flaw> {
        None
    }
}

/// A reason to call a readable record bad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// Its givens clash, or break a constraint.
    Clash,
    /// It fails [`Task::check`].
    Unsupported,
    /// The solver's solution of it is wrong.
    WrongSolution,
    /// Its answer is graded, but its cells are tokens or classes in place of digits.
    MiscodedAnswer,
    /// Its stored answer should be passed on, but is not a board of digits.
    LostAnswer,
}

/// A record that has no answer has the verdict that says why.
impl<O: Outcome> Outcome for Result<O, Verdict> {
    #[inline]
    fn tally(&self) -> Option<&'static str> {
        self.as_ref().map_or_else(|verdict| Some(verdict.name()), O::tally)
    }

    #[inline]
    fn is_positive(&self) -> bool {
        self.as_ref().is_ok_and(O::is_positive)
    }

    #[inline]
    fn flaw(&self) -> Option<Flaw> {
        match self {
            Ok(outcome) => outcome.flaw(),
            Err(Verdict::Invalid) => Some(Flaw::Clash),
            Err(Verdict::Malformed) => Some(Flaw::Unsupported),
            Err(_) => None,
        }
    }
}

/// What a task works with.
#[derive(Clone, Copy, Debug)]
pub struct Context<'a> {
    pub(crate) crew: &'a EnginePool<'a>,
    pub(crate) timeout: Option<Duration>,
    pub(crate) tuning: Tuning,
}

impl<'a> Context<'a> {
    /// Lends an engine.
    pub fn with_engine<R>(&self, work: impl FnOnce(&mut Engine) -> R) -> R {
        self.crew.with_engine(work)
    }

    /// All the threads, for one heavy puzzle in [`Task::conclude`].
    pub fn crew(&self) -> &'a EnginePool<'a> {
        self.crew
    }

    /// The time allowed for one search.
    pub fn timeout(&self) -> Option<Duration> {
        self.timeout
    }

    /// The goal with that time.
    pub fn timed(&self, goal: Goal) -> Goal {
        goal.with_timeout(self.timeout)
    }

    /// Gives each puzzle that time for all of its work. They go in step, and only if that takes too long, one by one.
    pub(crate) fn in_step<T>(
        &self,
        puzzles: &[Grid],
        work: impl Fn(&Prober, &[Grid]) -> Result<Vec<T>, Verdict> + Copy,
    ) -> Vec<Result<T, Verdict>> {
        match work(&Prober::new(self.crew, self.timeout), puzzles) {
            Ok(found) => found.into_iter().map(Ok).collect(),
            Err(verdict) if puzzles.len() == 1 => vec![Err(verdict)],
            Err(_) => puzzles.chunks(1).flat_map(|alone| self.in_step(alone, work)).collect(),
        }
    }

    /// A rater with that time, and with the run's vector instructions.
    pub(crate) fn rater(&self, rules: &Rules) -> Rater {
        Rater::new(rules).with_timeout(self.timeout).with_simd(self.tuning.simd())
    }
}
