//! New puzzles of a given difficulty. Puzzle `n` is the first in the band from a stream of candidates of its own, so
//! it depends on the settings and `n` alone.

use std::ops::Range;

use super::fill::check_deadline;
use super::{GenerateError, Generated, Generator};
use crate::board::{Grids, Shape};
use crate::rate::{Band, Rater, Rating};
use crate::solve::Engine;

/// The most candidates that are made together. Batches start small, since most bands are soon hit.
const MAX_BATCH: u64 = 256;

impl Generator {
    /// The puzzle with this number whose rating is in the band. Each round gives another.
    #[doc(hidden)]
    pub fn generate_rated(
        &self,
        engine: &mut Engine,
        rater: &mut Rater,
        band: Band,
        number: u64,
        round: u64,
    ) -> Result<(Generated, Rating), GenerateError> {
        if let Some(constraint) = self.rules().constraints().first() {
            return Err(GenerateError::Unrateable(constraint.kind.to_string()));
        }
        if !band.is_attainable() {
            return Err(GenerateError::EmptyBand(band));
        } else if let Some(pattern) = self.pattern(engine)? {
            let (made, rating) =
                self.climb(&pattern, engine, self.random(number, round), Some((rater, band)))?;
            return Ok((made, rating.expect("a puzzle in the band has a rating")));
        }
        // Puzzles are rated together only if they share their rules.
        let max_batch = if self.has_random_regions() { 1 } else { MAX_BATCH };
        let most = self.most_tries();
        let mut tried = 0;
        let mut last_givens = 0;
        while tried < most {
            let tries = tried..(tried + (tried / 2).max(2).min(max_batch)).min(most);
            tried = tries.end;
            let made = self.candidates(engine, number, round, tries)?;
            let puzzles: Grids = made.iter().map(|made| made.puzzle().borrowed()).collect();
            last_givens = made.last().map_or(0, |made| made.puzzle().givens());
            rater.set_rules(puzzles.rules());
            let answers = engine.run(&puzzles, rater.goal(false));
            let found = rater.ratings(&puzzles, answers).zip(made).find_map(|(rating, made)| {
                Some((made, rating.ok().flatten().filter(|rating| band.contains(rating.difficulty()))?))
            });
            check_deadline(engine)?;
            if let Some(found) = found {
                return Ok(found);
            }
        }
        Err(GenerateError::BandMissed {
            band,
            tries: most as usize,
            givens: self.is_spread().then_some(last_givens),
        })
    }

    /// How many candidates one puzzle may take: fewer where each is slow to make and to rate.
    fn most_tries(&self) -> u64 {
        match self.rules().shape().side() {
            side if side > Shape::CLASSIC.side() => 200,
            _ if self.has_random_regions() => 1_000,
            _ if self.is_choosy() || self.is_spread() || !self.rules().is_classic() => 5_000,
            _ => 50_000,
        }
    }

    fn candidates(
        &self,
        engine: &mut Engine,
        number: u64,
        round: u64,
        tries: Range<u64>,
    ) -> Result<Vec<Generated>, GenerateError> {
        // Rounds are few, so they fit above any number or try.
        let stream = |key: u64| (round + 1) << 48 ^ key;
        if !self.is_spread() {
            return self.generate_again(engine, tries, stream(number));
        }
        // A spread takes its count of givens from the number.
        let made = tries.map(|attempt| self.generate_again(engine, number..number + 1, stream(attempt)));
        Ok(made.collect::<Result<Vec<_>, _>>()?.concat())
    }
}
