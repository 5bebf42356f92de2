//! The only part of a run that is compiled for each task: from its outcomes to findings on a tray.

use std::mem::ManuallyDrop;

use xdoku_files::write::Subject;
use xdoku_sudoku::board::{BoardError, Grids};
use xdoku_sudoku::solve::Answers;

use super::sink::Sink;
use super::tray::Tray;
use crate::task::{Later, Line, Outcomes, Puzzles, Receiver, Task};

/// A task, and what takes each of its outcomes to a page once the finding is there.
pub struct Typed<'r, T, F> {
    pub task: &'r T,
    pub keep: F,
}

impl<'r, T: Task, F: Sync> Typed<'r, T, F> {
    /// The places of the puzzles that the task is not defined for, and why.
    pub fn unfit(&self, puzzles: &Grids) -> Vec<(usize, BoardError)> {
        let mut unfit = Vec::new();
        for index in 0..puzzles.len() {
            // The board is borrowed, and has nothing to drop. Saying so lets the loop vanish for a task with no check.
            if let Err(error) = self.task.check(&ManuallyDrop::new(puzzles.get(index))) {
                unfit.push((index, error));
            }
        }
        unfit
    }

    pub fn answer<K: Sink + 'r>(
        &'r self,
        puzzles: Puzzles,
        tray: &mut Tray<'_, 'r, K>,
    ) -> Result<(), BoardError>
    where
        F: Fn(&mut K::Page, &Subject, T::Outcome<'_>),
    {
        let context = tray.desk.context;
        self.task.answer(puzzles, &context, &mut Outcomes(&mut Describer { typed: self, tray }))
    }
}

struct Describer<'d, 't, 'r, T, F, K: Sink> {
    typed: &'r Typed<'r, T, F>,
    tray: &'d mut Tray<'t, 'r, K>,
}

impl<'r, T, F, K> Receiver<T> for Describer<'_, '_, 'r, T, F, K>
where
    T: Task,
    F: Fn(&mut K::Page, &Subject, T::Outcome<'_>) + Sync,
    K: Sink + 'r,
{
    fn push(&mut self, subject: &Subject, outcome: T::Outcome<'_>) {
        if self.tray.is_closed {
            return;
        }
        self.tray.add(subject, &mut self.typed.task.describe(&outcome));
        (self.typed.keep)(&mut self.tray.sheet.page, subject, outcome);
        self.tray.deliver_if_due();
    }

    fn push_lines(&mut self, puzzles: Puzzles, answers: &Answers, line: Line) -> bool {
        self.tray.add_lines(puzzles, answers, line)
    }

    fn defer(&mut self, subject: &Subject, later: Later<T>) {
        if self.tray.is_closed {
            return;
        }
        let typed = self.typed;
        let conclude = move |subject: &Subject, tray: &mut Tray<'_, 'r, K>| {
            let context = tray.desk.context;
            later(typed.task, subject, &context, &mut Outcomes(&mut Describer { typed, tray }))
        };
        self.tray.defer(subject, Box::new(conclude));
    }

    fn flush(&mut self) {
        self.tray.flush();
    }

    fn is_closed(&self) -> bool {
        self.tray.is_closed
    }
}
