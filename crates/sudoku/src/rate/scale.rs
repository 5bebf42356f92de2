//! Points and stretches of the scale.

use std::fmt;
use std::str::FromStr;

use super::Technique;
use crate::board::BoardError;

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

    /// The grade that it falls in.
    pub fn grade(self) -> Grade {
        Grade::ALL.iter().copied().find(|grade| self <= grade.band().max).unwrap_or(Grade::Extreme)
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
    type Err = BoardError;

    /// Reads `7.2`, or `7` for 7.0.
    fn from_str(text: &str) -> Result<Self, BoardError> {
        match text.trim().parse::<f64>().map(|number| 10.0 * number) {
            Ok(tenths @ 0.0..=200.0) if (tenths - tenths.round()).abs() < 1e-6 => {
                Ok(Self(tenths.round() as u8))
            }
            _ => Err(BoardError::Text(format!(
                "{text:?} is not a rating: they go from 0 to 20 in tenths, as 7.2"
            ))),
        }
    }
}

/// A name for a stretch of the scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Grade {
    /// Up to 1.6: hidden singles.
    Easy,
    /// 1.7 to 2.5: naked singles, and other steps that place a digit with no pencil marks.
    Medium,
    /// 2.6 to 4.4: locked candidates, pairs and triples, fish and wings.
    Hard,
    /// 4.5 to 7.9: uniqueness, quads and single chains.
    Expert,
    /// From 8.0: chains that branch.
    Extreme,
}

xdoku_base::parse_by_name!(Grade, "grade");

impl Grade {
    /// Every grade, easiest first.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Extreme];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
            Self::Extreme => "extreme",
        }
    }

    /// The ratings that have it.
    pub fn band(self) -> Band {
        let (min, max) = match self {
            Self::Easy => (0, 16),
            Self::Medium => (17, 25),
            Self::Hard => (26, 44),
            Self::Expert => (45, 79),
            Self::Extreme => (80, 200),
        };
        Band::new(Difficulty(min), Difficulty(max))
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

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

    /// Whether some step can have a rating in it.
    pub(crate) fn is_attainable(self) -> bool {
        let is_base = |tenths| Technique::ALL.iter().any(|technique| technique.base().0 == tenths);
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
    type Err = BoardError;

    /// Reads `2.6..4.4`, `8..`, `..2.3` or `7.2`.
    fn from_str(text: &str) -> Result<Self, BoardError> {
        let end = |text: &str, open| if text.is_empty() { Ok(open) } else { text.parse() };
        let band = match text.split_once("..=").or(text.split_once("..")) {
            Some((min, max)) => Self::new(end(min, Self::ALL.min)?, end(max, Self::ALL.max)?),
            None => Self::new(text.parse()?, text.parse()?),
        };
        if band.min > band.max {
            return Err(BoardError::Text(format!("the rating {} is greater than {}", band.min, band.max)));
        }
        Ok(band)
    }
}

/// How hard a puzzle is. It is written `ER/EP/ED`, as in `7.2/1.2/1.2`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rating {
    pub(super) hardest: Difficulty,
    pub(super) pearl: Difficulty,
    pub(super) diamond: Difficulty,
    pub(super) technique: Option<Technique>,
}

impl Rating {
    /// ER, the puzzle's rating: that of its hardest step.
    pub fn difficulty(self) -> Difficulty {
        self.hardest
    }

    /// EP: the hardest step up to the first digit placed.
    pub fn pearl(self) -> Difficulty {
        self.pearl
    }

    /// ED: the first step.
    pub fn diamond(self) -> Difficulty {
        self.diamond
    }

    /// The grade of [`Self::difficulty`].
    pub fn grade(self) -> Grade {
        self.hardest.grade()
    }

    /// The technique of the hardest step. A full grid has none, nor has a puzzle [beyond](Difficulty::BEYOND) the scale.
    pub fn technique(self) -> Option<Technique> {
        self.technique
    }

    /// Whether a step has placed a digit.
    pub(super) fn has_placed(self) -> bool {
        self.pearl.0 != 0
    }

    /// Counts the next step of a solve.
    pub(super) fn add(&mut self, technique: Option<Technique>, difficulty: Difficulty, places: bool) {
        if self.hardest.0 == 0 {
            self.diamond = difficulty;
        }
        if difficulty > self.hardest {
            (self.hardest, self.technique) = (difficulty, technique);
        }
        if places && !self.has_placed() {
            self.pearl = self.hardest;
        }
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}/{}", self.hardest, self.pearl, self.diamond)
    }
}
