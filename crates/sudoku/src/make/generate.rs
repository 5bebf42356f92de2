//! New puzzles, by whichever method the settings call for.

use std::ops::Range;

use super::{GenerateError, Generated, Generator};
use crate::solve::Engine;

impl Generator {
    /// Makes the puzzles with these numbers. Ask for a thousand or more at a time, to fill the lanes.
    /// If the engine is cancelled, the error is [`GenerateError::Cancelled`].
    pub fn generate(
        &self,
        engine: &mut Engine,
        numbers: Range<u64>,
    ) -> Result<Vec<Generated>, GenerateError> {
        self.generate_again(engine, numbers, 0)
    }

    /// As [`Self::generate`], with other puzzles for these numbers in each round.
    #[doc(hidden)]
    pub fn generate_again(
        &self,
        engine: &mut Engine,
        numbers: Range<u64>,
        round: u64,
    ) -> Result<Vec<Generated>, GenerateError> {
        if let Some(pattern) = self.pattern(engine)? {
            let climb = |number| Ok(self.climb(&pattern, engine, self.random(number, round), None)?.0);
            numbers.map(climb).collect()
        } else if self.random_regions {
            // Puzzles go in step only if they share their rules.
            numbers.map(|number| Ok(self.dig_out(engine, number..number + 1, round)?.remove(0))).collect()
        } else {
            self.dig_out(engine, numbers, round)
        }
    }
}
