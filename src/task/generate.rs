//! New puzzles.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::{Context, Outcomes, Pace, Puzzles, Task};
use xdoku_base::deadline::Deadline;
use xdoku_files::write::{Column, Finding, Role, Schema, Shown};
use xdoku_sudoku::board::{BoardError, Grid, Shape};
use xdoku_sudoku::make::{Class, Classes, GenerateError, Generated, Generator};

use xdoku_sudoku::solve::{Engine, Verdict};

/// How many repeats in a row show that there are no new puzzles left. A slow generator gets fewer.
const MAX_REPEATS: u64 = 20_000;

/// Makes a puzzle for each record, whose number decides which. Its source is
/// [`Boards::blank`](crate::pipeline::Boards::blank) with the generator's rules. A puzzle that takes longer than the
/// pipeline's timeout is [`Verdict::Timeout`].
///
/// ```
/// # use xdoku::{Rules, make::Generator, pipeline::{Boards, Pipeline}, task::Generate};
/// let task = Generate::new(Generator::new(&Rules::classic(), 1));
/// let is_sound = Pipeline::default().map(Boards::blank(&Rules::classic(), 0..3), &task, |made| {
///     made.is_ok_and(|made| made.solution().is_solution_of(made.puzzle()))
/// })?;
/// assert_eq!(is_sound, [true; 3]);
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

    /// Whether each puzzle is independent of those before it, as shards need.
    pub fn allows_shards(&self) -> bool {
        !self.watches_classes() && !self.watches_grids()
    }

    /// A pattern's own cages or lines leave few puzzles to choose from, so chance would repeat them.
    fn watches_classes(&self) -> bool {
        self.distinct || self.generator.rules().has_own_clues()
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
        self.watches_classes().then(|| Class::of(made.puzzle()))
    }

    /// The first puzzle that differs from those before it: this one, or one that `again` makes for round 1, 2 and so on.
    pub(super) fn first_new<P>(
        &self,
        (mut next, mut class): (P, Option<Class>),
        generated: impl Fn(&P) -> &Generated,
        mut again: impl FnMut(u64) -> Result<P, GenerateError>,
    ) -> Result<P, GenerateError> {
        let mut made = self.made.lock().unwrap_or_else(PoisonError::into_inner);
        let repeats = self.most_repeats();
        for round in 1..=repeats {
            let solution = generated(&next).solution();
            if !made.grids.contains(solution) && class.is_none_or(|class| made.classes.insert(class)) {
                made.grids.extend(self.watches_grids().then(|| solution.clone()));
                made.count += 1;
                return Ok(next);
            }
            next = again(round)?;
            class = self.class_of(generated(&next));
        }
        Err(GenerateError::Exhausted { made: made.count, repeats })
    }

    fn most_repeats(&self) -> u64 {
        if self.generator.rules().has_own_clues() {
            MAX_REPEATS / 200
        } else if self.generator.is_choosy() {
            MAX_REPEATS / 10
        } else {
            MAX_REPEATS
        }
    }

    /// Makes the puzzles in step. If that takes longer than one may, each is made alone with that time to itself.
    fn make(
        &self,
        numbers: Range<u64>,
        context: &Context,
    ) -> Result<Vec<Result<Generated, Verdict>>, BoardError> {
        match in_time(context, |engine| self.generator.generate(engine, numbers.clone()))? {
            Ok(made) => Ok(made.into_iter().map(Ok).collect()),
            Err(verdict) if numbers.end - numbers.start == 1 => Ok(vec![Err(verdict)]),
            Err(_) => numbers.map(|number| Ok(self.make(number..number + 1, context)?.remove(0))).collect(),
        }
    }
}

/// Gives `make` an engine that stops at the timeout. That is an outcome, where any other error ends the run.
pub(super) fn in_time<P>(
    context: &Context,
    make: impl FnOnce(&mut Engine) -> Result<P, GenerateError>,
) -> Result<Result<P, Verdict>, BoardError> {
    match context.with_engine(|engine| engine.until(&Deadline::after(context.timeout()), make)) {
        Err(GenerateError::Timeout) => Ok(Err(Verdict::Timeout)),
        made => Ok(Ok(made?)),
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
    type Outcome<'a> = Result<Generated, Verdict>;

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
        let made = self.make(first..first + puzzles.count() as u64, context)?;
        for (subject, made) in puzzles.subjects().zip(made) {
            match made {
                Ok(made) if !self.allows_shards() => {
                    let class = self.class_of(&made);
                    out.defer(&subject, |task, subject, context, out| {
                        let number = subject.line() - 1..subject.line();
                        let new = in_time(context, |engine| {
                            let again = |round| {
                                Ok(task.generator.generate_again(engine, number.clone(), round)?.remove(0))
                            };
                            task.first_new((made, class), |made| made, again)
                        })?;
                        out.push(subject, new);
                        Ok(())
                    });
                }
                made => out.push(&subject, made),
            }
        }
        Ok(())
    }

    fn describe<'a>(&self, outcome: &'a Self::Outcome<'_>) -> Finding<'a> {
        Finding::or_verdict(outcome, describe)
    }
}
