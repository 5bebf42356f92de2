//! New puzzles.

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};

use super::{Context, Outcomes, Pace, Puzzles, Task};
use xdoku_files::write::{Column, Finding, Role, Schema, Shown};
use xdoku_sudoku::board::{BoardError, Grid, Shape};
use xdoku_sudoku::make::{Class, Classes, Generated, Generator, check_canonical};
use xdoku_sudoku::solve::Verdict;

/// How many repeats in a row show that there are no new puzzles left. A choosy generator is slow, and gets a tenth.
const MAX_REPEATS: u64 = 20_000;

/// Makes a puzzle for each record, whose number decides which. Its source is
/// [`Boards::blank`](crate::pipeline::Boards::blank) with the generator's rules.
///
/// ```
/// # use xdoku::{Rules, make::Generator, pipeline::{Boards, Pipeline}, task::Generate};
/// let task = Generate::new(Generator::new(&Rules::classic(), 1));
/// let made = Pipeline::default().map(Boards::blank(&Rules::classic(), 0..3), &task, |made| made)?;
/// assert!(made.len() == 3 && made.iter().all(|made| made.solution().is_solution_of(made.puzzle())));
/// # Ok::<(), xdoku::BoardError>(())
/// ```
#[derive(Debug)]
pub struct Generate {
    generator: Generator,
    distinct: bool,
    made: Mutex<Made>,
}

/// What later puzzles must differ from.
#[derive(Debug, Default)]
struct Made {
    count: u64,
    classes: Classes,
    grids: HashSet<Grid<'static>>,
}

impl Generate {
    /// Makes puzzles of this kind. If its givens are [spread](Generator::with_spread), no two have the same solution.
    pub fn new(generator: Generator) -> Self {
        Self { generator, distinct: false, made: Mutex::default() }
    }

    /// Whether a puzzle that is an isomorph of an earlier one is replaced. The run fails if no new one turns up.
    #[must_use]
    pub fn with_distinct(self, distinct: bool) -> Self {
        Self { distinct, ..self }
    }

    /// Whether [`Self::with_distinct`] tells isomorphs on this board, and not just exact repeats.
    pub fn checks_isomorphs(&self) -> bool {
        !self.generator.has_random_regions() && check_canonical(&Grid::empty(self.generator.rules())).is_ok()
    }

    /// Whether each puzzle is independent of those before it, as shards need.
    pub fn allows_shards(&self) -> bool {
        !self.distinct && !self.watches_grids()
    }

    /// A plain board from 9×9 up has so many grids that chance never repeats one.
    fn watches_grids(&self) -> bool {
        let rules = self.generator.rules();
        self.generator.is_spread() && (!rules.is_plain() || rules.shape().side() < Shape::CLASSIC.side())
    }

    pub(super) fn generator(&self) -> &Generator {
        &self.generator
    }

    /// The output of new puzzles with these columns.
    pub(super) fn schema_with(&self, columns: &'static [Column]) -> Schema {
        Schema::new(Role::Make, columns).with_new_maps(self.generator.has_random_regions())
    }

    pub(super) fn class_of(&self, made: &Generated) -> Option<Class> {
        self.distinct.then(|| Class::of(made.puzzle()))
    }

    /// The first puzzle that differs from those before it: this one, or one that `again` makes for round 1, 2 and so on.
    pub(super) fn first_new<P>(
        &self,
        (mut next, mut class): (P, Option<Class>),
        generated: impl Fn(&P) -> &Generated,
        mut again: impl FnMut(u64) -> Result<P, BoardError>,
    ) -> Result<P, BoardError> {
        let mut made = self.made.lock().unwrap_or_else(PoisonError::into_inner);
        let tries = if self.generator.is_choosy() { MAX_REPEATS / 10 } else { MAX_REPEATS };
        for round in 1..=tries {
            let solution = generated(&next).solution();
            if !made.grids.contains(solution) && class.is_none_or(|class| made.classes.insert(class)) {
                made.grids.extend(self.watches_grids().then(|| solution.clone()));
                made.count += 1;
                return Ok(next);
            }
            next = again(round)?;
            class = self.class_of(generated(&next));
        }
        let puzzles = if made.count == 1 { "puzzle" } else { "puzzles" };
        let kind = if self.distinct {
            format!("distinct {puzzles}")
        } else {
            format!("{puzzles} on different grids")
        };
        Err(BoardError::Text(format!(
            "only {} {kind} turned up, and then {tries} repeats: ask for fewer",
            made.count
        )))
    }
}

/// The finding of a new puzzle.
pub(super) fn describe(made: &Generated) -> Finding<'_> {
    Finding {
        tally: Some(if made.is_minimal() { "minimal" } else { "not minimal" }),
        puzzle: Some(made.puzzle().borrowed()),
        solution: Some(made.solution().borrowed()),
        shown: Shown::Puzzle,
        ..Finding::of(Verdict::Unique.name())
    }
}

impl Task for Generate {
    type Outcome<'a> = Generated;

    fn schema(&self) -> Schema {
        self.schema_with(&[])
    }

    fn pace(&self) -> Pace {
        Pace::InStep(self.generator.batch_size())
    }

    fn answer(
        &self,
        puzzles: Puzzles,
        context: &Context,
        out: &mut Outcomes<Self>,
    ) -> Result<(), BoardError> {
        let first = puzzles.subjects().next().map_or(0, |subject| subject.line().saturating_sub(1));
        let made = context
            .with_engine(|engine| self.generator.generate(engine, first..first + puzzles.count() as u64))?;
        for (subject, made) in puzzles.subjects().zip(made) {
            if self.allows_shards() {
                out.push(&subject, made);
            } else {
                let class = self.class_of(&made);
                out.defer(&subject, |task, subject, context, out| {
                    let again = |round| {
                        let number = subject.line() - 1..subject.line();
                        Ok(context
                            .with_engine(|engine| task.generator.generate_again(engine, number, round))?
                            .remove(0))
                    };
                    out.push(subject, task.first_new((made, class), |made| made, again)?);
                    Ok(())
                });
            }
        }
        Ok(())
    }

    fn describe<'a>(&self, outcome: &'a Self::Outcome<'_>) -> Finding<'a> {
        describe(outcome)
    }
}
