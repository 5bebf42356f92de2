//! Overlapping grids of a given difficulty.
//!
//! A puzzle is as hard as its hardest step, and a minimal samurai nearly always has an extreme one somewhere. So to wait
//! for an easy one, as on other boards, would take for ever. Instead, a given goes only if the rating stays within bounds.

use super::fill::{Filler, check_deadline};
use super::{Draw, GenerateError, Generated, Generator};
use crate::board::{Grid, Grids};
use crate::rate::{Band, Rater, Rating, Technique};
use crate::solve::Engine;

/// The full grids that one puzzle may take.
const TRIES: usize = 40;

impl Generator {
    /// The puzzle of this draw. The rater's ceiling must be the top of the band.
    pub(super) fn dig_within(
        &self,
        engine: &mut Engine,
        rater: &mut Rater,
        band: Band,
        draw: Draw,
    ) -> Result<(Generated, Rating), GenerateError> {
        self.check_givens()?;
        let orbits = self.symmetry.orbits(self.rules.shape());
        let mut filler = Filler::new(&self.rules, engine);
        let mut random = self.random(draw);
        for _ in 0..TRIES {
            let solution = self.full_grid(&mut random, &mut filler)?;
            let mut puzzle = solution.clone();
            let mut rating = None;
            for orbit in random.order(orbits.len()).into_iter().map(|index| &orbits[index]) {
                if puzzle.givens() < self.givens.start() + orbit.len() {
                    continue;
                }
                let mut fewer = puzzle.clone();
                orbit.iter().for_each(|&cell| fewer.put(cell, 0));
                if let Some(found) = rating_of(&fewer, engine, rater) {
                    puzzle = fewer;
                    rating = Some(found);
                }
                check_deadline(engine)?;
                // The higher the rating, the longer each further one takes.
                if rating.is_some_and(|rating| self.is_far_enough(&puzzle, rating, band)) {
                    break;
                }
            }
            if let Some(rating) = rating.filter(|rating| band.contains(rating.difficulty()))
                && self.givens.contains(&puzzle.givens())
            {
                return Ok((Generated::new(puzzle, solution, false), rating));
            }
        }
        Err(GenerateError::BandMissed { band, tries: TRIES, givens: None })
    }

    /// Whether the puzzle is in the band and takes chains, which are slow to rate.
    fn is_far_enough(&self, puzzle: &Grid, rating: Rating, band: Band) -> bool {
        band.contains(rating.difficulty())
            && rating.difficulty() >= Technique::XCycle.base()
            && self.givens.contains(&puzzle.givens())
    }
}

/// `None` unless the puzzle has one solution, and is rated no higher than the ceiling.
fn rating_of(puzzle: &Grid, engine: &mut Engine, rater: &mut Rater) -> Option<Rating> {
    let alone = Grids::from(puzzle);
    let answers = engine.run(&alone, rater.goal(false));
    rater.ratings(&alone, answers).next()?.ok()?
}
