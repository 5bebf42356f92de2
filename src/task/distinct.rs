//! A filter that drops repeats, however they are disguised.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use super::fingerprint::kind_of;
use super::{Context, Form, Outcomes, Pace, Puzzles, Task};
use xdoku_files::write::{Finding, Role, Schema, Shown};
use xdoku_sudoku::board::{BoardError, Grid};
use xdoku_sudoku::make::{Class, Classes};
use xdoku_sudoku::solve::Verdict;

/// Chooses the first puzzle of each class of isomorphs. It remembers the classes from one run to the next, so it
/// can't be sharded. A record that is malformed or invalid is kept.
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
    /// The sizes and rules of each of those.
    excluded_kinds: BTreeSet<u64>,
    seen_kinds: Mutex<BTreeSet<u64>>,
}

impl Distinct {
    /// Also drops the puzzles of this form, which [`Canonical`](super::Canonical) found in another set.
    pub fn exclude(&mut self, form: &Form) {
        self.excluded.insert(Class::of(form.grid()));
    }

    /// Makes all that it has seen so far the other set, whose isomorphs are dropped as leaked.
    pub fn exclude_seen(&mut self) {
        self.excluded_kinds.append(self.seen_kinds.get_mut().unwrap_or_else(PoisonError::into_inner));
        self.excluded.merge(std::mem::take(self.seen.get_mut().unwrap_or_else(PoisonError::into_inner)));
    }

    /// An error if the other set has no size and rules in common with what was seen since, so that nothing could leak. Most
    /// likely only one of the two states its rules.
    pub fn check_related(&self) -> Result<(), &'static str> {
        let seen = self.seen_kinds.lock().unwrap_or_else(PoisonError::into_inner);
        if self.excluded_kinds.is_empty() || seen.is_empty() || !self.excluded_kinds.is_disjoint(&seen) {
            return Ok(());
        }
        Err(
            "no leak could be found, as the other set has no puzzles of this size and these rules: state the rules of both",
        )
    }

    /// Remembers a class. The order of the calls decides which puzzle of a class is the first.
    fn meet(&self, class: Class) -> Novelty {
        if self.excluded.contains(&class) {
            Novelty::Leaked
        } else if self.seen.lock().unwrap_or_else(PoisonError::into_inner).insert(class) {
            Novelty::Distinct
        } else {
            Novelty::Repeated
        }
    }

    /// Every class that it has seen or excluded.
    pub(super) fn into_classes(mut self) -> Classes {
        self.exclude_seen();
        self.excluded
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

    fn schema(&self) -> Schema {
        Schema::new(Role::Filter, &[]).without_verdict()
    }

    fn pace(&self) -> Pace {
        Pace::LightInOrder
    }

    fn answer(&self, puzzles: Puzzles, _: &Context, out: &mut Outcomes<Self>) -> Result<(), BoardError> {
        if !puzzles.grids().is_empty() {
            let kind = kind_of(puzzles.grids().rules());
            self.seen_kinds.lock().unwrap_or_else(PoisonError::into_inner).insert(kind);
        }
        for subject in puzzles.subjects() {
            match subject.puzzle() {
                Ok(puzzle) if !puzzle.is_valid() => out.push(&subject, Err(Verdict::Invalid)),
                Ok(puzzle) => {
                    let class = Class::of(&puzzle);
                    out.defer(&subject, |task, subject, _, out| {
                        out.push(
                            subject,
                            Ok(Sighting { novelty: task.meet(class), stored: subject.answer_board() }),
                        );
                        Ok(())
                    });
                }
                Err(verdict) => out.push(&subject, Err(verdict)),
            }
        }
        Ok(())
    }

    fn describe<'a>(&self, outcome: &'a Self::Outcome<'_>) -> Finding<'a> {
        Finding::or_verdict(outcome, |sighting| {
            let tally = match sighting.novelty {
                Novelty::Distinct => "distinct",
                Novelty::Repeated => "repeated",
                Novelty::Leaked => "leaked",
            };
            Finding {
                tally: Some(tally),
                is_dropped: sighting.novelty != Novelty::Distinct,
                solution: sighting.stored.as_ref().map(Grid::borrowed),
                shown: Shown::Record,
                ..Finding::default()
            }
        })
    }
}
