//! How hard each puzzle is.

use super::{Context, Outcomes, Pace, Puzzles, Task};
use xdoku_files::write::{Column, ColumnKind, Finding, Flaw, Role, Schema, Shown, Value};
use xdoku_sudoku::board::{BoardError, Grid};
use xdoku_sudoku::rate::{Band, Rater, Rating};
use xdoku_sudoku::solve::{Answer, Verdict};

/// The columns of a rating, whose values [`rating_values`] gives.
pub(super) const RATING_COLUMNS: [Column; 5] = [
    Column::new("rating", ColumnKind::Tenths),
    Column::new("grade", ColumnKind::Text),
    Column::new("technique", ColumnKind::Text),
    Column::new("ep", ColumnKind::Tenths),
    Column::new("ed", ColumnKind::Tenths),
];

pub(super) fn rating_values(rating: Rating) -> Vec<Value<'static>> {
    vec![
        Value::Tenths(rating.difficulty().tenths().into()),
        Value::Text(rating.grade().name().into()),
        rating.technique().map_or(Value::Missing, |technique| Value::Text(technique.name().into())),
        Value::Tenths(rating.pearl().tenths().into()),
        Value::Tenths(rating.diamond().tenths().into()),
    ]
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

    fn schema(&self) -> Schema {
        Schema::new(if self.band.is_some() { Role::Filter } else { Role::Answer }, &RATING_COLUMNS)
            .printable()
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
        out: &mut Outcomes<Self>,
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

    fn describe<'a>(&self, outcome: &'a Self::Outcome<'_>) -> Finding<'a> {
        let is_filter = self.band.is_some();
        let tally = match outcome.rating {
            Ok(Some(rating)) if outcome.is_chosen() => rating.grade().name(),
            Ok(Some(_)) => "too easy",
            Ok(None) => "too hard",
            Err(verdict) => verdict.name(),
        };
        let flaw = (outcome.rating == Err(Verdict::Invalid) && !is_filter).then_some(Flaw::Clash);
        let shown = match outcome.rating() {
            _ if is_filter => Shown::Record,
            Some(rating) => Shown::with(move |plain| match plain.draws_boards() {
                true => plain.text(&in_words(rating)),
                false => plain.formatted(format_args!("{rating}")),
            }),
            None => Shown::Verdict,
        };
        Finding {
            tally: Some(tally),
            // A puzzle that a filter had no time for might have been one to keep.
            is_negative: outcome.rating.is_err_and(|verdict| !is_filter || verdict == Verdict::Timeout),
            is_dropped: is_filter && !outcome.is_chosen(),
            flaw,
            solution: outcome.answer.and_then(Answer::solution),
            values: outcome.rating().map_or(Vec::new(), rating_values),
            shown,
            grade: outcome.rating().map(|rating| rating.grade()),
            ..Finding::of(outcome.uniqueness().name())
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
