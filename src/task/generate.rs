//! New puzzles.

use super::{Context, Outcome, Outcomes, Pace, Puzzles, Task};
use crate::format::write::{Finding, Plain, Role, Schema};
use crate::make::{Generated, Generator};
use crate::solve::Verdict;
use crate::sudoku::{BoardError, Grid};

/// Makes a puzzle for each record, whose number alone decides which. Its source is
/// [`Boards::blank`](crate::pipeline::Boards::blank) with the generator's rules.
///
/// ```
/// # use xdoku::{Rules, make::Generator, pipeline::{Boards, Pipeline}, task::Generate};
/// let task = Generate::new(Generator::new(&Rules::classic(), 1));
/// let made = Pipeline::default().map(Boards::blank(&Rules::classic(), 0..3), &task, |made| made)?;
/// assert!(made.len() == 3 && made.iter().all(|made| made.solution().is_solution_of(made.puzzle())));
/// # Ok::<(), xdoku::BoardError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generate(Generator);

impl Generate {
    /// Makes puzzles of this kind.
    pub fn new(generator: Generator) -> Self {
        Self(generator)
    }
}

impl Task for Generate {
    type Outcome<'a> = Generated;
    type Later = ();

    fn schema(&self) -> Schema {
        Schema::new(Role::Make, &[])
    }

    fn pace(&self) -> Pace {
        // A choosy generator digs each puzzle many times over, so fewer make a batch.
        Pace::InStep(if self.0.is_choosy() { 256 } else { 4096 })
    }

    fn answer(
        &self,
        puzzles: Puzzles,
        context: &Context,
        out: &mut impl Outcomes<Self>,
    ) -> Result<(), BoardError> {
        let first = puzzles.subjects().next().map_or(0, |subject| subject.line().saturating_sub(1));
        let made =
            context.with_engine(|engine| self.0.generate(engine, first..first + puzzles.count() as u64))?;
        puzzles.subjects().zip(made).for_each(|(subject, made)| out.push(&subject, made));
        Ok(())
    }
}

impl Finding for Generated {
    fn verdict(&self) -> Option<&'static str> {
        Some(Verdict::Unique.name())
    }

    fn solution(&self) -> Option<Grid<'_>> {
        Some(Generated::solution(self).borrowed())
    }

    fn puzzle(&self) -> Option<Grid<'_>> {
        Some(Generated::puzzle(self).borrowed())
    }

    fn show(&self, plain: &mut Plain) {
        plain.puzzle(Generated::puzzle(self));
    }
}

impl Outcome for Generated {
    fn tally(&self) -> Option<&'static str> {
        Some(if self.is_minimal() { "minimal" } else { "not minimal" })
    }
}
