//! New puzzles of a given difficulty. Puzzle `n` is the first in its band from a stream of candidates of its own, so
//! it depends on the settings and `n` alone.

use super::fill::check_deadline;
use super::{Draw, GenerateError, Generated, Generator};
use crate::board::{Grids, Shape};
use crate::rate::{Band, Rater, Rating};
use crate::solve::Engine;

/// The most candidates that are made together.
const MAX_BATCH: usize = 1024;

/// The search for one puzzle.
struct Hunt {
    draw: Draw,
    band: Band,
    tried: u64,
    found: Option<(Generated, Rating)>,
}

impl Hunt {
    /// The more have missed, the more are made at once. So a band that is never hit is soon given up.
    fn next_candidates(&self) -> impl Iterator<Item = Draw> {
        let candidate = |attempt: u64| Draw { round: (self.draw.round + 1) << 32 | attempt, ..self.draw };
        (self.tried..=self.tried + self.tried / 4).map(candidate)
    }
}

impl Generator {
    /// The puzzles of these draws, whose ratings are in each of the bands in turn. There must be a band.
    #[doc(hidden)]
    pub fn draw_rated(
        &self,
        engine: &mut Engine,
        mut rater: Rater,
        bands: &[Band],
        draws: &[Draw],
    ) -> Result<Vec<(Generated, Rating)>, GenerateError> {
        self.clues.map_or(Ok(()), |kind| self.check_clues(kind))?;
        Rater::check(self.rules()).map_err(|error| GenerateError::Unfit(error.to_string()))?;
        if let Some(&band) = bands.iter().find(|band| !band.is_attainable() && !self.has_constraints()) {
            return Err(GenerateError::EmptyBand(band));
        }
        let pattern = self.pattern(engine)?;
        let period = self.shared_period(bands.len())?;
        let start = |&draw: &Draw| {
            let turn = draw.number + period.map_or(0, |period| draw.number / period);
            Hunt { draw, band: bands[(turn % bands.len() as u64) as usize], tried: 0, found: None }
        };
        let mut hunts: Vec<Hunt> = draws.iter().map(start).collect();
        for &band in bands {
            rater = rater.with_ceiling(band.max());
            let mut open: Vec<&mut Hunt> =
                hunts.iter_mut().filter(|hunt| hunt.band == band && hunt.found.is_none()).collect();
            if let Some(pattern) = &pattern {
                for hunt in open.drain(..) {
                    let (made, rating) =
                        self.climb(pattern, engine, self.random(hunt.draw), Some((&mut rater, band)))?;
                    hunt.found = rating.map(|rating| (made, rating));
                }
            }
            if self.rules().shape().is_overlapping() && !self.is_spread() {
                for hunt in open.drain(..) {
                    hunt.found = Some(self.dig_within(engine, &mut rater, band, hunt.draw)?);
                }
            }
            while !open.is_empty() {
                self.try_candidates(engine, &mut rater, &mut open)?;
                open.retain(|hunt| hunt.found.is_none());
            }
        }
        Ok(hunts.into_iter().map(|hunt| hunt.found.expect("every band has been searched")).collect())
    }

    /// With a spread, the puzzles after which the counts of givens and the bands both start again. The bands then move
    /// on by one, or each would meet only some of the counts.
    fn shared_period(&self, bands: usize) -> Result<Option<u64>, GenerateError> {
        let counts = self.spread_counts()?.len();
        let mut multiples = (1..=counts).map(|times| times * bands);
        Ok(multiples.find(|period| period % counts == 0).map(|period| period as u64))
    }

    /// Makes and rates one batch of candidates, for as many of the first hunts as it holds.
    fn try_candidates(
        &self,
        engine: &mut Engine,
        rater: &mut Rater,
        hunts: &mut [&mut Hunt],
    ) -> Result<(), GenerateError> {
        let candidates = hunts.iter().enumerate().flat_map(|(owner, hunt)| {
            let left = self.most_tries() - hunt.tried;
            hunt.next_candidates().take(left as usize).map(move |draw| (owner, draw))
        });
        let (owners, draws): (Vec<usize>, Vec<Draw>) =
            candidates.take(self.batch_size().min(MAX_BATCH)).unzip();
        let made = match self.clues {
            Some(kind) => vec![self.set(kind, engine, draws[0], Some(hunts[owners[0]].band))?],
            None => self.draw(engine, &draws)?,
        };
        let puzzles: Grids = made.iter().map(|made| made.puzzle().borrowed()).collect();
        rater.set_rules(puzzles.rules());
        let answers = engine.run(&puzzles, rater.goal(false));
        let ratings: Vec<_> = rater.ratings(&puzzles, answers).collect();
        check_deadline(engine)?;
        for ((owner, made), rating) in owners.into_iter().zip(made).zip(ratings) {
            let hunt = &mut hunts[owner];
            if hunt.found.is_some() {
                continue;
            }
            hunt.tried += 1;
            match rating {
                Ok(Some(rating)) if hunt.band.contains(rating.difficulty()) => {
                    hunt.found = Some((made, rating))
                }
                _ if hunt.tried < self.most_tries() => {}
                _ => {
                    let givens = self.is_spread().then(|| made.puzzle().givens());
                    return Err(GenerateError::BandMissed {
                        band: hunt.band,
                        tries: hunt.tried as usize,
                        givens,
                    });
                }
            }
        }
        Ok(())
    }

    /// How many candidates one puzzle may take: fewer where each is slow to make and to rate.
    fn most_tries(&self) -> u64 {
        match self.rules().shape() {
            shape if shape.digits() > Shape::CLASSIC.digits() => 200,
            _ if self.has_clues() => 500,
            _ if self.has_random_regions() => 1_000,
            _ if self.is_choosy() || self.is_spread() || !self.rules().is_classic() => 5_000,
            _ => 50_000,
        }
    }
}
