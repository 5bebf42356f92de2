//! How hard each puzzle is.

use super::{Context, Flaw, Outcome, Outcomes, Pace, Puzzles, Task};
use xdoku_files::write::{Column, ColumnKind, Finding, Plain, Role, Schema, Value};
use xdoku_sudoku::board::{BoardError, Grid};
use xdoku_sudoku::rate::{Band, Rater, Rating};
use xdoku_sudoku::solve::{Answer, Verdict};

/// The columns of a rating, whose values [`rating_value`] gives.
pub(super) const RATING_COLUMNS: [Column; 5] = [
    Column::new("rating", ColumnKind::Tenths),
    Column::new("grade", ColumnKind::Text),
    Column::new("technique", ColumnKind::Text),
    Column::new("ep", ColumnKind::Tenths),
    Column::new("ed", ColumnKind::Tenths),
];

pub(super) fn rating_value(rating: Rating, column: usize) -> Value<'static> {
    match column {
        0 => Value::Tenths(rating.difficulty().tenths().into()),
        1 => Value::Text(rating.grade().name().into()),
        2 => rating.technique().map_or(Value::Missing, |technique| Value::Text(technique.name().into())),
        3 => Value::Tenths(rating.pearl().tenths().into()),
        _ => Value::Tenths(rating.diamond().tenths().into()),
    }
}

/// Rates each puzzle that has one solution.
///
/// ```
/// # use xdoku::{Grids, pipeline::Pipeline, task::Rate};
/// let puzzles: Grids = [".234341223414123".parse()?, "1...............".parse()?].into_iter().collect();
/// let ratings = Pipeline::default().map(&puzzles, &Rate::default(), |found| found.rating().map(|r| r.to_string()))?;
/// assert_eq!(ratings, [Some("1.0/1.0/1.0".into()), None]);
/// # Ok::<(), xdoku::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Rate {
    band: Option<Band>,
    solution: bool,
}

impl Rate {
    /// With a band it is a filter, which chooses the puzzles in that band and does not finish rating harder ones.
    #[must_use]
    pub fn with_band(self, band: Option<Band>) -> Self {
        Self { band, ..self }
    }

    /// Whether to keep each solution too.
    #[must_use]
    pub fn with_solution(self, solution: bool) -> Self {
        Self { solution, ..self }
    }
}

/// A record that has been rated, or could not be.
#[derive(Clone, Copy, Debug)]
pub struct Rated<'a> {
    /// `None` if it is above the band.
    rating: Result<Option<Rating>, Verdict>,
    answer: Option<Answer<'a>>,
    band: Option<Band>,
}

impl Rated<'_> {
    /// Its rating, unless it is not unique, is harder than a filter's band, or took too long.
    pub fn rating(&self) -> Option<Rating> {
        self.rating.ok().flatten()
    }

    /// Its verdict, which is [`Verdict::Timeout`] if either the search or the rating took too long.
    pub fn uniqueness(&self) -> Verdict {
        self.rating.err().unwrap_or(Verdict::Unique)
    }

    /// Whether it is rated, and within the band if there is one.
    pub fn is_chosen(&self) -> bool {
        self.rating().is_some_and(|rating| self.band.unwrap_or(Band::ALL).contains(rating.difficulty()))
    }
}

impl Task for Rate {
    type Outcome<'a> = Rated<'a>;
    type Later = ();

    fn schema(&self) -> Schema {
        Schema::new(if self.band.is_some() { Role::Filter } else { Role::Answer }, &RATING_COLUMNS)
    }

    fn pace(&self) -> Pace {
        Pace::Heavy
    }

    fn check(&self, puzzle: &Grid) -> Result<(), BoardError> {
        Rater::check(puzzle.rules())
    }

    fn answer(
        &self,
        puzzles: Puzzles,
        context: &Context,
        out: &mut impl Outcomes<Self>,
    ) -> Result<(), BoardError> {
        let mut rater =
            context.rater(puzzles.grids().rules()).with_ceiling(self.band.unwrap_or(Band::ALL).max());
        context.with_engine(|engine| {
            let answers = engine.run(puzzles.grids(), rater.goal(self.solution));
            let ratings: Vec<_> = rater.ratings(puzzles.grids(), answers).collect();
            for subject in puzzles.subjects() {
                let rating = subject.index().and_then(|index| ratings[index]);
                let answer = subject
                    .index()
                    .ok()
                    .filter(|_| self.solution && rating.is_ok())
                    .map(|index| answers.get(index));
                out.push(&subject, Rated { rating, answer, band: self.band });
            }
        });
        Ok(())
    }
}

impl Finding for Rated<'_> {
    fn verdict(&self) -> Option<&'static str> {
        Some(self.uniqueness().name())
    }

    fn solution(&self) -> Option<Grid<'_>> {
        self.answer?.solution()
    }

    fn value(&self, column: usize) -> Value<'_> {
        self.rating().map_or(Value::Missing, |rating| rating_value(rating, column))
    }

    fn is_written(&self) -> bool {
        self.band.is_none() || self.is_chosen()
    }

    fn show(&self, plain: &mut Plain) {
        match self.rating() {
            _ if self.band.is_some() => plain.record(),
            Some(rating) if plain.draws_boards() => plain.text(&in_words(rating)),
            Some(rating) => plain.formatted(format_args!("{rating}")),
            None => plain.text(self.uniqueness().name()),
        }
    }
}

/// As `7.2/1.2/1.2 expert, by forcing chain`.
pub(super) fn in_words(rating: Rating) -> String {
    match rating.technique() {
        Some(technique) => format!("{rating} {}, by {technique}", rating.grade()),
        None if rating == Rating::default() => format!("{rating}: the grid is full"),
        None => format!("{rating} {}: no technique goes further", rating.grade()),
    }
}

impl Outcome for Rated<'_> {
    fn tally(&self) -> Option<&'static str> {
        Some(match self.rating {
            Ok(Some(rating)) if self.is_chosen() => rating.grade().name(),
            Ok(Some(_)) => "too easy",
            Ok(None) => "too hard",
            Err(verdict) => verdict.name(),
        })
    }

    fn is_positive(&self) -> bool {
        self.band.is_some() || self.rating.is_ok()
    }

    fn flaw(&self) -> Option<Flaw> {
        match self.rating {
            Err(Verdict::Invalid) if self.band.is_none() => Some(Flaw::Clash),
            Err(Verdict::Malformed) => Some(Flaw::Unsupported),
            _ => None,
        }
    }
}
