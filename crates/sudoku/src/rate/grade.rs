//! Names for stretches of the scale.

use std::fmt;

use super::{Band, Difficulty};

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

impl Difficulty {
    /// The grade that it falls in.
    pub fn grade(self) -> Grade {
        Grade::ALL.iter().copied().find(|grade| self <= grade.band().max()).unwrap_or(Grade::Extreme)
    }
}
