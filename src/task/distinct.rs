//! A filter that drops repeats, however they are disguised.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::{Context, Form, Outcome, Outcomes, Pace, Puzzles, Task};
use xdoku_files::write::{Finding, Plain, Role, Schema, Subject};
use xdoku_sudoku::board::{BoardError, Grid};
use xdoku_sudoku::make::{Class, Classes, check_canonical};
use xdoku_sudoku::solve::Verdict;

/// Chooses the first puzzle of each class of isomorphs. It remembers the classes from one run to the next, so it
/// can't be sharded. A record that is malformed or invalid is kept. Of puzzles that have no
/// [canonical form](xdoku_sudoku::make::canonical), only exact repeats are dropped.
///
/// ```
/// # use xdoku::{Grids, pipeline::Pipeline, task::{Distinct, Novelty}};
/// let puzzles: Grids = [format!("{:.<81}", "12").parse()?, format!("{:.>81}", "97").parse()?].into_iter().collect();
/// let found = Pipeline::default().map(&puzzles, &Distinct::default(), |found| found.map(|seen| seen.novelty()))?;
/// assert_eq!(found, [Ok(Novelty::Distinct), Ok(Novelty::Repeated)]);
/// # Ok::<(), xdoku::BoardError>(())
/// ```
#[derive(Debug, Default)]
pub struct Distinct {
    excluded: Classes,
    seen: Mutex<Classes>,
    missed_isomorphs: AtomicBool,
}

impl Distinct {
    /// Also drops the puzzles of this form, which [`Canonical`](super::Canonical) found in another set.
    pub fn exclude(&mut self, form: &Form) {
        self.excluded.insert(Class::of_form(form.grid()));
    }

    /// Makes all that it has seen so far the other set, whose isomorphs are dropped as leaked.
    pub fn exclude_seen(&mut self) {
        self.excluded.merge(std::mem::take(self.seen.get_mut().unwrap_or_else(PoisonError::into_inner)));
    }

    /// Every class that it has seen or excluded.
    pub(super) fn into_classes(mut self) -> Classes {
        self.exclude_seen();
        self.excluded
    }

    /// Whether it has looked for the isomorphs of every puzzle so far, and not just for exact repeats.
    pub fn checked_isomorphs(&self) -> bool {
        !self.missed_isomorphs.load(Relaxed)
    }
}

/// Whether a puzzle's class has been met before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Novelty {
    /// It is the first of its class.
    Distinct,
    /// An isomorph came before it.
    Repeated,
    /// An isomorph is in the other set.
    Leaked,
}

/// A puzzle that the filter has looked at.
#[derive(Clone, Debug)]
pub struct Sighting<'a> {
    novelty: Novelty,
    stored: Option<Grid<'a>>,
}

impl Sighting<'_> {
    /// Whether it is new.
    pub fn novelty(&self) -> Novelty {
        self.novelty
    }
}

impl Task for Distinct {
    type Outcome<'a> = Result<Sighting<'a>, Verdict>;
    type Later = Class;

    fn schema(&self) -> Schema {
        Schema::new(Role::Filter, &[]).without_verdict()
    }

    fn pace(&self) -> Pace {
        Pace::LightInOrder
    }

    fn answer(&self, puzzles: Puzzles, _: &Context, out: &mut impl Outcomes<Self>) -> Result<(), BoardError> {
        for subject in puzzles.subjects() {
            match subject.puzzle() {
                Ok(puzzle) if puzzle.breaks_a_rule() => out.push(&subject, Err(Verdict::Invalid)),
                Ok(puzzle) => {
                    if check_canonical(&puzzle).is_err() {
                        self.missed_isomorphs.store(true, Relaxed);
                    }
                    out.defer(&subject, Class::of(&puzzle));
                }
                Err(verdict) => out.push(&subject, Err(verdict)),
            }
        }
        Ok(())
    }

    fn conclude(
        &self,
        class: Class,
        subject: &Subject,
        _: &Context,
        out: &mut impl FnMut(Self::Outcome<'_>) -> ControlFlow<()>,
    ) -> Result<(), BoardError> {
        let novelty = if self.excluded.contains(&class) {
            Novelty::Leaked
        } else if self.seen.lock().unwrap_or_else(PoisonError::into_inner).insert(class) {
            Novelty::Distinct
        } else {
            Novelty::Repeated
        };
        _ = out(Ok(Sighting { novelty, stored: subject.answer_board() }));
        Ok(())
    }
}

impl Finding for Sighting<'_> {
    fn verdict(&self) -> Option<&'static str> {
        None
    }

    fn solution(&self) -> Option<Grid<'_>> {
        self.stored.as_ref().map(Grid::borrowed)
    }

    fn is_written(&self) -> bool {
        self.novelty == Novelty::Distinct
    }

    fn show(&self, plain: &mut Plain) {
        plain.record();
    }
}

impl Outcome for Sighting<'_> {
    fn tally(&self) -> Option<&'static str> {
        Some(match self.novelty {
            Novelty::Distinct => "distinct",
            Novelty::Repeated => "repeated",
            Novelty::Leaked => "leaked",
        })
    }
}
