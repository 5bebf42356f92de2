//! New puzzles of a given difficulty.

use super::generate::{describe, in_time};
use super::rate::{RATING_COLUMNS, rating_values};
use super::{Context, Generate, Outcomes, Pace, Puzzles, Task};
use xdoku_files::write::{Finding, Schema, Subject};
use xdoku_sudoku::board::BoardError;
use xdoku_sudoku::make::{GenerateError, Generated};
use xdoku_sudoku::rate::{Band, Rater, Rating};
use xdoku_sudoku::solve::{Engine, Verdict};

/// As [`Generate`], with only puzzles whose rating is in a band. The run fails if they are too rare to find.
///
/// ```
/// # use xdoku::{Rules, make::Generator, pipeline::{Boards, Pipeline}, rate::Grade, task::{Generate, GenerateRated}};
/// let task = GenerateRated::new(Generate::new(Generator::new(&Rules::classic(), 1)), Grade::Hard.band());
/// let grades = Pipeline::default().map(Boards::blank(&Rules::classic(), 0..2), &task, |made| {
///     made.map(|made| made.rating().grade())
/// })?;
/// assert_eq!(grades, [Ok(Grade::Hard); 2]);
/// # Ok::<(), xdoku::BoardError>(())
/// ```
#[derive(Debug)]
pub struct GenerateRated {
    kind: Generate,
    band: Band,
}

/// A new puzzle with its rating.
#[derive(Clone, Debug)]
pub struct RatedPuzzle {
    made: Generated,
    rating: Rating,
}

impl RatedPuzzle {
    /// The puzzle and its solution.
    pub fn generated(&self) -> &Generated {
        &self.made
    }

    /// Its rating.
    pub fn rating(&self) -> Rating {
        self.rating
    }
}

impl GenerateRated {
    /// Makes puzzles of this kind, in this band.
    pub fn new(kind: Generate, band: Band) -> Self {
        Self { kind, band }
    }

    /// It has no timeout of its own: one that passed over a slow candidate would make the puzzles depend on the machine.
    fn rater(&self, context: &Context) -> Rater {
        context.rater(self.kind.generator().rules()).with_timeout(None).with_ceiling(self.band.max())
    }

    fn make(
        &self,
        subject: &Subject,
        round: u64,
        engine: &mut Engine,
        rater: &mut Rater,
    ) -> Result<RatedPuzzle, GenerateError> {
        let (made, rating) =
            self.kind.generator().generate_rated(engine, rater, self.band, subject.line() - 1, round)?;
        Ok(RatedPuzzle { made, rating })
    }
}

impl Task for GenerateRated {
    type Outcome<'a> = Result<RatedPuzzle, Verdict>;

    fn schema(&self) -> Schema {
        self.kind.schema_with(&RATING_COLUMNS)
    }

    fn pace(&self) -> Pace {
        Pace::Heavy
    }

    fn answer(
        &self,
        puzzles: Puzzles,
        context: &Context,
        out: &mut Outcomes<Self>,
    ) -> Result<(), BoardError> {
        let mut rater = self.rater(context);
        for subject in puzzles.subjects() {
            match in_time(context, |engine| self.make(&subject, 0, engine, &mut rater))? {
                Ok(rated) if !self.kind.allows_shards() => {
                    let class = self.kind.class_of(&rated.made);
                    out.defer(&subject, |task, subject, context, out| {
                        let new = in_time(context, |engine| {
                            let again = |round| task.make(subject, round, engine, &mut task.rater(context));
                            task.kind.first_new((rated, class), RatedPuzzle::generated, again)
                        })?;
                        out.push(subject, new);
                        Ok(())
                    });
                }
                rated => out.push(&subject, rated),
            }
        }
        Ok(())
    }

    fn describe<'a>(&self, outcome: &'a Self::Outcome<'_>) -> Finding<'a> {
        Finding::or_verdict(outcome, |rated| Finding {
            values: rating_values(rated.rating),
            grade: Some(rated.rating.grade()),
            ..describe(&rated.made)
        })
    }
}
