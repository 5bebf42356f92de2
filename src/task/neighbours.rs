//! The unique puzzles near each puzzle.

mod search;

use std::ops::ControlFlow::Continue;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use search::{Find, Search};

use super::{Context, Distinct, Outcomes, Pace, Puzzles, Task};
use xdoku_files::write::{Finding, Role, Schema, Shown, Subject};
use xdoku_sudoku::board::{BoardError, Grid};
use xdoku_sudoku::make::Classes;
use xdoku_sudoku::solve::Verdict;

/// With one given exchanged, this many puzzles keep the lanes busy.
const IN_STEP: usize = 128;

/// Lists, once each, the other unique puzzles that are left by removing some of a puzzle's givens and adding some: the
/// {-N+M} search. A removed cell may get any digit, so {-2+2} includes {-1+1}. The puzzle itself need not be unique.
///
/// The nearest come first. A list ends in an outcome that has no puzzle, or in `Timeout` if it was cut short.
///
/// ```
/// # use xdoku::{Grid, Grids, pipeline::Pipeline, task::Neighbours};
/// let puzzle: Grid = "1..4....2......3".parse()?;
/// let found = Pipeline::default().map(&Grids::from(&puzzle), &Neighbours::new(1, 1), |found| {
///     found.ok()?.grid().map(Grid::givens)
/// })?;
/// assert!(found.len() > 1 && found.iter().flatten().all(|&givens| givens == 4));
/// # Ok::<(), xdoku::BoardError>(())
/// ```
#[derive(Debug)]
pub struct Neighbours {
    search: Search,
    /// The classes that have been listed, if each is to come only once.
    seen: Option<Mutex<Classes>>,
    listed: AtomicU64,
}

impl Neighbours {
    /// Every neighbour by removing and adding this many givens.
    pub fn new(remove: usize, add: usize) -> Self {
        Self { search: Search { remove, add, ..Search::default() }, seen: None, listed: AtomicU64::new(0) }
    }

    /// Whether to list only those that need all their givens.
    #[must_use]
    pub fn with_minimal(self, minimal: bool) -> Self {
        Self { search: Search { minimal, ..self.search }, ..self }
    }

    /// Whether to list only the first of each class of isomorphs, as [`Distinct`] would. The classes are remembered
    /// from one puzzle and one run to the next, so it can't then be sharded.
    #[must_use]
    pub fn with_distinct(self, distinct: bool) -> Self {
        Self {
            seen: distinct.then(Mutex::default),
            search: Search { wants_classes: distinct, ..self.search },
            ..self
        }
    }

    /// Leaves out the isomorphs of every puzzle that `known` has been run on.
    #[must_use]
    pub fn against(self, known: Distinct) -> Self {
        Self { search: Search { excluded: Some(known.into_classes()), ..self.search }, ..self }
    }

    /// How many neighbours it has listed, in all its runs.
    pub fn listed(&self) -> u64 {
        self.listed.load(Relaxed)
    }

    /// Lists those that are no repeats, and says whether there were any.
    fn list(&self, subject: &Subject, finds: Vec<Find>, out: &mut Outcomes<Self>) -> bool {
        let mut has_any = false;
        for mut find in finds {
            let first_sight = |(seen, class): (&Mutex<Classes>, _)| {
                seen.lock().unwrap_or_else(PoisonError::into_inner).insert(class)
            };
            if out.flow().is_continue() && self.seen.as_ref().zip(find.class.take()).is_none_or(first_sight) {
                has_any = true;
                self.listed.fetch_add(1, Relaxed);
                out.push(subject, Ok(Neighbour(Step::Found(&find))));
            }
        }
        has_any
    }

    fn list_whole(&self, subject: &Subject, finds: Vec<Find>, out: &mut Outcomes<Self>) {
        let has_any = self.list(subject, finds, out);
        out.push(subject, Ok(Neighbour(Step::End { has_any })));
    }

    fn list_on_all_threads(
        &self,
        subject: &Subject,
        context: &Context,
        out: &mut Outcomes<Self>,
    ) -> Result<(), BoardError> {
        let Ok(puzzle) = subject.puzzle() else { return Ok(()) };
        let mut has_any = false;
        let pass_on = |finds| {
            has_any |= self.list(subject, finds, out);
            out.flush();
            out.flow()
        };
        if let Continue(searched) = self.search.heavy(&puzzle, context, pass_on) {
            out.push(subject, searched.map(|()| Neighbour(Step::End { has_any })));
        }
        Ok(())
    }
}

/// One step in the list of a puzzle's neighbours.
#[derive(Clone, Copy, Debug)]
pub struct Neighbour<'a>(Step<'a>);

#[derive(Clone, Copy, Debug)]
enum Step<'a> {
    Found(&'a Find),
    End { has_any: bool },
}

impl<'a> Neighbour<'a> {
    /// The next neighbour. There is none at the end of the list.
    pub fn grid(&self) -> Option<&'a Grid<'a>> {
        if let Step::Found(find) = self.0 { Some(&find.puzzle) } else { None }
    }
}

impl Task for Neighbours {
    type Outcome<'a> = Result<Neighbour<'a>, Verdict>;

    fn schema(&self) -> Schema {
        Schema::new(Role::Transform, &[]).sparse()
    }

    fn pace(&self) -> Pace {
        if self.search.remove <= 1 && self.search.add <= 1 { Pace::InStep(IN_STEP) } else { Pace::Heavy }
    }

    fn answer(
        &self,
        puzzles: Puzzles,
        context: &Context,
        out: &mut Outcomes<Self>,
    ) -> Result<(), BoardError> {
        let mut found = self.search.light(puzzles.grids(), context).into_iter();
        for subject in puzzles.subjects() {
            match subject.index().and_then(|_| found.next().transpose()) {
                Ok(Some(finds)) if self.seen.is_none() => self.list_whole(&subject, finds, out),
                // Repeats can be dropped only in order.
                Ok(Some(finds)) => out.defer(&subject, |task, subject, _, out| {
                    task.list_whole(subject, finds, out);
                    Ok(())
                }),
                Ok(None) => out.defer(&subject, Self::list_on_all_threads),
                Err(verdict) => out.push(&subject, Err(verdict)),
            }
        }
        Ok(())
    }

    fn describe<'a>(&self, outcome: &'a Self::Outcome<'_>) -> Finding<'a> {
        Finding::or_verdict(outcome, |neighbour| match neighbour.0 {
            Step::Found(find) => Finding {
                tally: None,
                puzzle: Some(find.puzzle.borrowed()),
                solution: Some(Grid::trusted(find.puzzle.rules(), &find.solution)),
                shown: Shown::Puzzle,
                ..Finding::of(Verdict::Unique.name())
            },
            Step::End { has_any } => Finding {
                tally: Some(if has_any { "with neighbours to list" } else { "with none to list" }),
                is_dropped: true,
                ..Finding::default()
            },
        })
    }
}
