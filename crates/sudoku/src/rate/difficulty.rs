//! Points of the scale.

use std::fmt;
use std::str::FromStr;

/// A point on Sudoku Explainer's scale, such as 7.2.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Difficulty(pub(super) u8);

impl Difficulty {
    /// 20.0, for a puzzle that no technique of the scale gets further with.
    pub const BEYOND: Self = Self(200);

    /// The point with this many tenths: 72 for 7.2.
    pub const fn from_tenths(tenths: u8) -> Self {
        Self(tenths)
    }

    /// Its tenths: 72 for 7.2.
    pub const fn tenths(self) -> u8 {
        self.0
    }

    pub(super) fn plus(self, tenths: usize) -> Self {
        Self(self.0 + tenths as u8)
    }
}

impl From<Difficulty> for f64 {
    fn from(difficulty: Difficulty) -> Self {
        Self::from(difficulty.0) / 10.0
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0 / 10, self.0 % 10)
    }
}

impl FromStr for Difficulty {
    type Err = RatingError;

    /// Reads `7.2`, or `7` for 7.0.
    fn from_str(text: &str) -> Result<Self, RatingError> {
        match text.trim().parse::<f64>().map(|number| 10.0 * number) {
            Ok(tenths @ 0.0..=200.0) if (tenths - tenths.round()).abs() < 1e-6 => {
                Ok(Self(tenths.round() as u8))
            }
            _ => Err(RatingError::NotARating(text.into())),
        }
    }
}

/// Why a text is no rating, or no band of ratings.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RatingError {
    /// The text is not a point of the scale.
    #[error("{0:?} is not a rating: they go from 0 to 20 in tenths, as 7.2")]
    NotARating(String),
    /// The band's ends are the wrong way round.
    #[error("the rating {0} is greater than {1}")]
    Reversed(Difficulty, Difficulty),
}
