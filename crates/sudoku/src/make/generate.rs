//! New puzzles, by whichever method the settings call for.

use std::ops::Range;

use super::{Draw, GenerateError, Generated, Generator};
use crate::solve::Engine;

impl Generator {
    /// Makes the puzzles with these numbers. Ask for a thousand or more at a time, to fill the lanes.
    /// If the engine is cancelled, the error is [`GenerateError::Cancelled`].
    pub fn generate(
        &self,
        engine: &mut Engine,
        numbers: Range<u64>,
    ) -> Result<Vec<Generated>, GenerateError> {
        self.draw(engine, &numbers.map(Draw::first).collect::<Vec<_>>())
    }

    /// As [`Self::generate`], for any numbers and rounds.
    #[doc(hidden)]
    pub fn draw(&self, engine: &mut Engine, draws: &[Draw]) -> Result<Vec<Generated>, GenerateError> {
        if let Some(kind) = self.clues {
            draws.iter().map(|&draw| self.set(kind, engine, draw, None)).collect()
        } else if let Some(pattern) = self.pattern(engine)? {
            draws.iter().map(|&draw| Ok(self.climb(&pattern, engine, self.random(draw), None)?.0)).collect()
        } else if self.random_regions {
            // Puzzles go in step only if they share their rules.
            draws.chunks(1).map(|alone| Ok(self.dig_out(engine, alone)?.remove(0))).collect()
        } else {
            self.dig_out(engine, draws)
        }
    }
}
