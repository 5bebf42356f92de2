//! Asking about a few records on the caller's thread, where setting up a pipeline would cost more than the search.

use std::time::Duration;

use xdoku_files::write::{Finding, Subject};
use xdoku_sudoku::board::BoardError;
use xdoku_sudoku::solve::{EnginePool, Tuning};

use super::context::Context;
use super::puzzles::Puzzles;
use super::question::{Later, Outcomes, Receiver, Task};

/// Gives `each` the task's findings about these records, in order. No record may have a doubt, since only a pipeline
/// weighs those.
#[doc(hidden)]
pub fn ask_directly<T: Task>(
    task: &T,
    puzzles: Puzzles,
    engines: &EnginePool,
    timeout: Duration,
    each: &mut dyn FnMut(Finding),
) -> Result<(), BoardError> {
    puzzles.grids().iter().try_for_each(|puzzle| task.check(&puzzle))?;
    let context = Context { crew: engines, timeout: Some(timeout), tuning: Tuning::default() };
    let mut receiver = Direct { task, context, each, ended: Ok(()) };
    task.answer(puzzles, &context, &mut Outcomes(&mut receiver))?;
    receiver.ended
}

struct Direct<'a, T> {
    task: &'a T,
    context: Context<'a>,
    each: &'a mut dyn FnMut(Finding),
    ended: Result<(), BoardError>,
}

impl<T: Task> Receiver<T> for Direct<'_, T> {
    fn push(&mut self, _: &Subject, outcome: T::Outcome<'_>) {
        (self.each)(self.task.describe(&outcome));
    }

    /// Every earlier record is finished, so nothing has to wait.
    fn defer(&mut self, subject: &Subject, later: Later<T>) {
        let Self { task, context, .. } = *self;
        if let Err(error) = later(task, subject, &context, &mut Outcomes(self)) {
            self.ended = Err(error);
        }
    }

    fn flush(&mut self) {}

    fn is_closed(&self) -> bool {
        self.ended.is_err()
    }
}
