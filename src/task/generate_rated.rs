//! New puzzles of a given difficulty.

use super::generate::{Maker, describe};
use super::rate::{RATING_COLUMNS, rating_values};
use super::{Context, Generate, Outcomes, Pace, Puzzles, Task};
use xdoku_files::write::{Finding, Schema};
use xdoku_sudoku::board::BoardError;
use xdoku_sudoku::make::{Draw, GenerateError, Generated};
use xdoku_sudoku::rate::{Band, Grade, Rating};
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
    /// The puzzles take each in turn.
    bands: Vec<Band>,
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
        Self { kind, bands: vec![band] }
    }

    /// Makes puzzles of each of these grades in turn, so in equal shares. With no grade, any rating will do.
    pub fn of_grades(kind: Generate, grades: &[Grade]) -> Self {
        match grades {
            [] => Self::new(kind, Band::ALL),
            _ => Self { kind, bands: grades.iter().map(|grade| grade.band()).collect() },
        }
    }
}

impl Maker for GenerateRated {
    type New = RatedPuzzle;

    fn kind(&self) -> &Generate {
        &self.kind
    }

    fn generated(new: &RatedPuzzle) -> &Generated {
        &new.made
    }

    fn draw(
        &self,
        draws: &[Draw],
        engine: &mut Engine,
        context: &Context,
    ) -> Result<Vec<RatedPuzzle>, GenerateError> {
        let generator = self.kind.generator();
        // A timeout that passed over a slow candidate would make the puzzles depend on the machine.
        let rater = context.rater(generator.rules()).with_timeout(None);
        let rated = generator.draw_rated(engine, rater, &self.bands, draws)?;
        Ok(rated.into_iter().map(|(made, rating)| RatedPuzzle { made, rating }).collect())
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
        self.make_all(puzzles, context, out)
    }

    fn describe<'a>(&self, outcome: &'a Self::Outcome<'_>) -> Finding<'a> {
        Finding::or_verdict(outcome, |rated| Finding {
            values: rating_values(rated.rating),
            grade: Some(rated.rating.grade()),
            ..describe(&rated.made)
        })
    }
}
