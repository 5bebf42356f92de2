//! Stretches of the scale.

use std::fmt;
use std::str::FromStr;

use super::{Difficulty, RatingError, Technique};

/// A stretch of the scale, with both its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Band {
    min: Difficulty,
    max: Difficulty,
}

impl Band {
    /// The whole scale.
    pub const ALL: Self = Self::new(Difficulty(0), Difficulty::BEYOND);

    /// From `min` to `max`.
    pub const fn new(min: Difficulty, max: Difficulty) -> Self {
        Self { min, max }
    }

    /// Its easy end.
    pub fn min(self) -> Difficulty {
        self.min
    }

    /// Its hard end.
    pub fn max(self) -> Difficulty {
        self.max
    }

    /// Whether the point is in it.
    pub fn contains(self, difficulty: Difficulty) -> bool {
        (self.min..=self.max).contains(&difficulty)
    }

    /// Whether some step of a puzzle without constraints can have a rating in it.
    pub(crate) fn is_attainable(self) -> bool {
        let classic = || Technique::ALL.iter().filter(|technique| !technique.needs_constraints());
        let is_base = |tenths| classic().any(|technique| technique.base().0 == tenths);
        (self.min.0..=self.max.0)
            .any(|tenths| is_base(tenths) || matches!(tenths, 15 | 45..=54 | 56..=62 | 65..))
    }
}

impl fmt::Display for Band {
    /// As `2.6 to 4.4`, `7.2` or `8.0 or more`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.max {
            max if max == self.min => write!(f, "{max}"),
            Difficulty::BEYOND => write!(f, "{} or more", self.min),
            max => write!(f, "{} to {max}", self.min),
        }
    }
}

impl FromStr for Band {
    type Err = RatingError;

    /// Reads `2.6..4.4`, `8..`, `..2.3` or `7.2`.
    fn from_str(text: &str) -> Result<Self, RatingError> {
        let end = |text: &str, open| if text.is_empty() { Ok(open) } else { text.parse() };
        let band = match text.split_once("..=").or(text.split_once("..")) {
            Some((min, max)) => Self::new(end(min, Self::ALL.min)?, end(max, Self::ALL.max)?),
            None => Self::new(text.parse()?, text.parse()?),
        };
        if band.min > band.max {
            return Err(RatingError::Reversed(band.min, band.max));
        }
        Ok(band)
    }
}
