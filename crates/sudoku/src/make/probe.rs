//! The searches of one long piece of work, which share a deadline.

use std::time::Duration;

use xdoku_base::deadline::Deadline;

use crate::board::{Grid, Grids, Rules};
use crate::solve::{Answer, Engine, EnginePool, Goal, Verdict};

/// Above this side, the lanes of the vector search gain little.
const MAX_QUICK_SIDE: usize = 16;

/// Whether boards of these rules take microseconds each, provided that they come by the hundred.
pub fn is_quick(rules: &Rules) -> bool {
    rules.shape().side() <= MAX_QUICK_SIDE && !rules.has_constraints()
}

/// Asks the engines about boards. Every error is [`Verdict::Timeout`], which cancelling gives too.
#[derive(Clone)]
pub struct Prober<'a> {
    engines: &'a EnginePool<'a>,
    deadline: Deadline,
}

impl<'a> Prober<'a> {
    /// The clock starts now.
    pub fn new(engines: &'a EnginePool<'a>, timeout: Option<Duration>) -> Self {
        Self { engines, deadline: Deadline::after(timeout) }
    }

    /// The threads that would otherwise be idle, the caller's included.
    pub fn threads(&self) -> usize {
        if self.engines.threads().are_busy() { 1 } else { self.engines.threads().count() }
    }

    pub(super) fn with_engine<R>(&self, work: impl FnOnce(&mut Engine) -> R) -> R {
        self.engines.with_engine(|engine| engine.until(&self.deadline, work))
    }

    /// What `take` makes of each board's answer. Slow boards are shared among the idle threads.
    fn ask<T: Send>(
        &self,
        boards: &Grids,
        goal: Goal,
        take: impl Fn(Answer) -> T + Sync,
    ) -> Result<Vec<T>, Verdict> {
        let ask = |boards: &Grids| -> Result<Vec<T>, Verdict> {
            self.with_engine(|engine| {
                let answers = engine.search(boards, goal);
                let is_late =
                    answers.is_cancelled() || answers.iter().any(|one| one.verdict() == Verdict::Timeout);
                if is_late { Err(Verdict::Timeout) } else { Ok(answers.iter().map(&take).collect()) }
            })
        };
        if boards.is_empty() {
            return Ok(Vec::new());
        } else if is_quick(boards.rules()) || self.threads() == 1 {
            return ask(boards);
        }
        let each = self.engines.threads().map(boards.iter().collect(), |board| ask(&Grids::from(&board)));
        Ok(each.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
    }

    /// Each board's number of solutions, up to `limit`.
    pub fn count(&self, boards: &Grids, limit: u64) -> Result<Vec<u64>, Verdict> {
        self.ask(boards, Goal::count(limit), |answer| answer.count())
    }

    /// For each board: the cells of the solutions that the goal keeps, one solution after another.
    pub fn list(&self, boards: &Grids, goal: Goal) -> Result<Vec<Vec<u8>>, Verdict> {
        self.ask(boards, goal, |answer| {
            let mut cells = Vec::with_capacity(answer.count() as usize * boards.rules().shape().area());
            answer.solutions().for_each(|solution| cells.extend_from_slice(solution.cells()));
            cells
        })
    }

    /// Up to two solutions, which are the same on every run.
    pub fn witness(&self, board: &Grid) -> Result<Vec<Grid<'static>>, Verdict> {
        self.with_engine(|engine| match engine.answer(board, Goal::WITNESS) {
            answer if answer.verdict() == Verdict::Timeout => Err(Verdict::Timeout),
            answer => Ok(answer.solutions().map(Grid::into_owned).collect()),
        })
    }
}
