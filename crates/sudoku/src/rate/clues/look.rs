//! The ways to look at a clue, and their ratings.
//!
//! The ratings put each step beside the classic ones that take as much work: what needs only arithmetic is `easy`, three
//! cells at once are `medium`, and four are `hard`, as pencil marks are.

use crate::rate::{Difficulty, Technique};

/// The cells of a clue get their pencil marks first, so a naked single is easier to see there than elsewhere.
pub const SINGLE_IN_A_CLUE: Difficulty = Difficulty(14);
/// A digit that a clue must have, where it takes the candidates to see that.
const POINTING: Difficulty = Difficulty(27);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Look {
    /// The digits that make a cage's total, whatever its candidates are.
    Arithmetic,
    /// If they are just one set, that leaves the cells that see the whole cage.
    SurePointing,
    /// The candidates that some way to fill the clue has a use for.
    Candidates,
    /// A digit that every such way has leaves the cells that see all its places.
    Pointing,
    /// The same two, where a house has a digit only within the cage.
    Confined,
    /// The same again, where a set of digits would leave nothing to a cell or a cage that sees the whole cage.
    Blocked,
}

impl Look {
    /// The rating for a clue with so many blanks, of which there must be some.
    pub fn difficulty(self, blanks: usize) -> Difficulty {
        let with_candidates = Difficulty(match blanks {
            ..=1 => 13,
            2 => 15,
            3 => 21,
            4 => 29,
            _ => 37,
        });
        match self {
            Self::Arithmetic if blanks == 1 => Technique::CageRemainder.base(),
            Self::Arithmetic => Technique::CageCombination.base(),
            Self::SurePointing => Technique::CagePointing.base(),
            Self::Candidates => with_candidates,
            Self::Pointing => with_candidates.max(POINTING),
            Self::Confined => with_candidates.max(Technique::ConfinedDigit.base()),
            Self::Blocked => Technique::CageConflict.base(),
        }
    }
}

/// The least rating of a step from the rule of 45. `None` if it leaves too many blanks to be of use to a person.
///
/// `is_difference` says that some blanks are added and others subtracted.
pub fn of_forty_five(blanks: usize, houses: usize, is_difference: bool) -> Option<Difficulty> {
    let tenths = *[16, 22, 31, 45, 54].get(blanks.checked_sub(1)?)?;
    Some(Difficulty(tenths + if houses > 1 { 3 } else { 0 } + if is_difference { 8 } else { 0 }))
}
