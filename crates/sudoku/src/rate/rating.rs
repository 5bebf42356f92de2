//! A puzzle's rating.

use std::fmt;

use super::{Difficulty, Grade, Technique};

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
            self.hardest = difficulty;
            self.technique = technique;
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
