//! The unique puzzles near each puzzle.

mod search;

use std::ops::ControlFlow::{self, Continue};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use search::Find;

use super::{Context, Distinct, Outcome, Outcomes, Pace, Puzzles, Task};
use xdoku_files::write::{Finding, Plain, Role, Schema, Subject};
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
    remove: usize,
    add: usize,
    minimal: bool,
    excluded: Option<Classes>,
    /// The classes that have been listed, if each is to come only once.
    seen: Option<Mutex<Classes>>,
    missed_isomorphs: AtomicBool,
    listed: AtomicU64,
}

impl Neighbours {
    /// Every neighbour by removing and adding this many givens.
    pub fn new(remove: usize, add: usize) -> Self {
        Self {
            remove,
            add,
            minimal: false,
            excluded: None,
            seen: None,
            missed_isomorphs: AtomicBool::new(false),
            listed: AtomicU64::new(0),
        }
    }

    /// Whether to list only those that need all their givens.
    #[must_use]
    pub fn with_minimal(self, minimal: bool) -> Self {
        Self { minimal, ..self }
    }

    /// Whether to list only the first of each class of isomorphs, as [`Distinct`] would. The classes are remembered
    /// from one puzzle and one run to the next, so it can't then be sharded.
    #[must_use]
    pub fn with_distinct(self, distinct: bool) -> Self {
        Self { seen: distinct.then(Mutex::default), ..self }
    }

    /// Leaves out the isomorphs of every puzzle that `known` has been run on.
    #[must_use]
    pub fn against(self, known: Distinct) -> Self {
        Self { excluded: Some(known.into_classes()), ..self }
    }

    /// Whether it has looked for isomorphs wherever that was asked for, and not just for exact repeats.
    pub fn checked_isomorphs(&self) -> bool {
        !self.missed_isomorphs.load(Relaxed)
    }

    /// How many neighbours it has listed, in all its runs.
    pub fn listed(&self) -> u64 {
        self.listed.load(Relaxed)
    }

    /// Passes on those that are no repeats, and says whether there were any.
    fn list(
        &self,
        finds: Vec<Find>,
        out: &mut impl FnMut(Neighbour) -> ControlFlow<()>,
    ) -> ControlFlow<(), bool> {
        let mut has_any = false;
        for mut find in finds {
            let first_sight = |(seen, class): (&Mutex<Classes>, _)| {
                seen.lock().unwrap_or_else(PoisonError::into_inner).insert(class)
            };
            if self.seen.as_ref().zip(find.class.take()).is_none_or(first_sight) {
                has_any = true;
                self.listed.fetch_add(1, Relaxed);
                out(Neighbour(Step::Found(&find)))?;
            }
        }
        Continue(has_any)
    }

    fn list_whole(
        &self,
        finds: Vec<Find>,
        out: &mut impl FnMut(Neighbour) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let has_any = self.list(finds, out)?;
        out(Neighbour(Step::End { has_any }))
    }
}

/// One step in the list of a puzzle's neighbours.
#[derive(Clone, Copy, Debug)]
pub struct Neighbour<'a>(Step<'a>);

#[derive(Clone, Copy, Debug)]
enum Step<'a> {
    Found(&'a Find),
    /// The next may be long in coming.
    Pause,
    End {
        has_any: bool,
    },
}

impl<'a> Neighbour<'a> {
    /// The next neighbour. There is none at the end of the list, or at a pause in a long one.
    pub fn grid(&self) -> Option<&'a Grid<'a>> {
        if let Step::Found(find) = self.0 { Some(&find.puzzle) } else { None }
    }
}

impl Task for Neighbours {
    type Outcome<'a> = Result<Neighbour<'a>, Verdict>;
    /// The neighbours, if they are found already and only repeats remain to be dropped.
    type Later = Option<Vec<Find>>;

    fn schema(&self) -> Schema {
        Schema::new(Role::Transform, &[]).sparse()
    }

    fn pace(&self) -> Pace {
        if self.remove <= 1 && self.add <= 1 { Pace::InStep(IN_STEP) } else { Pace::Heavy }
    }

    fn answer(
        &self,
        puzzles: Puzzles,
        context: &Context,
        out: &mut impl Outcomes<Self>,
    ) -> Result<(), BoardError> {
        let mut found = self.search_light(puzzles.grids(), context).into_iter();
        for subject in puzzles.subjects() {
            match subject.index().and_then(|_| found.next().transpose()) {
                Ok(Some(finds)) if self.seen.is_none() => {
                    _ = self.list_whole(finds, &mut |step| {
                        out.push(&subject, Ok(step));
                        Continue(())
                    });
                }
                Ok(later) => out.defer(&subject, later),
                Err(verdict) => out.push(&subject, Err(verdict)),
            }
        }
        Ok(())
    }

    fn conclude(
        &self,
        later: Self::Later,
        subject: &Subject,
        context: &Context,
        out: &mut impl FnMut(Self::Outcome<'_>) -> ControlFlow<()>,
    ) -> Result<(), BoardError> {
        if let Some(finds) = later {
            _ = self.list_whole(finds, &mut |step| out(Ok(step)));
        } else if let Ok(puzzle) = subject.puzzle() {
            let mut has_any = false;
            let pass_on = |finds| {
                has_any |= self.list(finds, &mut |step| out(Ok(step)))?;
                out(Ok(Neighbour(Step::Pause)))
            };
            if let Continue(searched) = self.search_heavy(&puzzle, context, pass_on) {
                _ = out(searched.map(|()| Neighbour(Step::End { has_any })));
            }
        }
        Ok(())
    }
}

impl Finding for Neighbour<'_> {
    fn verdict(&self) -> Option<&'static str> {
        self.grid().map(|_| Verdict::Unique.name())
    }

    fn solution(&self) -> Option<Grid<'_>> {
        if let Step::Found(find) = self.0 {
            Some(Grid::trusted(find.puzzle.rules(), &find.solution))
        } else {
            None
        }
    }

    fn puzzle(&self) -> Option<Grid<'_>> {
        self.grid().map(Grid::borrowed)
    }

    fn is_written(&self) -> bool {
        self.grid().is_some()
    }

    fn show(&self, plain: &mut Plain) {
        self.grid().into_iter().for_each(|puzzle| plain.puzzle(puzzle));
    }
}

impl Outcome for Neighbour<'_> {
    fn tally(&self) -> Option<&'static str> {
        let Step::End { has_any } = self.0 else { return None };
        Some(if has_any { "with neighbours to list" } else { "with none to list" })
    }
}
