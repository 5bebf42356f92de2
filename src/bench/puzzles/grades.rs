//! Dividing a data set by difficulty.

use xdoku_base::random::random_order;
use xdoku_sudoku::board::Grids;
use xdoku_sudoku::rate::{Grade, Rater};
use xdoku_sudoku::solve::Engine;

use crate::bench::settings::Settings;

/// The places of the puzzles of each grade that has any, and then of those that have no rating. Of more than 20,000
/// puzzles, a sample of that many is sorted.
pub fn by_grade(puzzles: &Grids, settings: &Settings) -> Vec<(Option<Grade>, Vec<usize>)> {
    let mut sample = random_order(puzzles.len(), settings.seed);
    sample.truncate(20_000);
    sample.sort_unstable();
    let mut sampled = Grids::new(puzzles.rules());
    sampled.extend(sample.iter().map(|&place| puzzles.get(place)));
    let rater = Rater::new(puzzles.rules()).with_timeout(Some(settings.puzzle_timeout().saturating_mul(10)));
    let grades = rater.grades(&mut Engine::default(), &sampled);
    let part = |wanted: Option<Grade>| {
        let places = sample.iter().zip(&grades).filter(|&(_, &grade)| grade == wanted);
        (wanted, places.map(|(&place, _)| place).collect::<Vec<_>>())
    };
    Grade::ALL
        .iter()
        .copied()
        .map(Some)
        .chain([None])
        .map(part)
        .filter(|(_, places)| !places.is_empty())
        .collect()
}
