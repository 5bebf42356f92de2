//! What a technique finds, and why it holds. Cells and houses are numbers, and sets of digits are bits.

use std::ops::ControlFlow;

use super::board::{Candidate, Candidates};
use super::{Difficulty, Technique};
use crate::board::Grid;

#[derive(Clone, Debug)]
pub struct Deduction {
    pub technique: Technique,
    pub difficulty: Difficulty,
    pub place: Option<Candidate>,
    pub remove: Vec<Candidate>,
    pub reason: Reason,
}

impl Deduction {
    /// Takes the step on a board, as far as it is news there.
    pub fn apply<const W: usize>(&self, board: &mut Candidates<W>) {
        self.remove.iter().for_each(|&candidate| board.conclude(candidate, false));
        self.place.into_iter().for_each(|candidate| board.conclude(candidate, true));
    }

    pub fn placing(technique: Technique, candidate: Candidate, reason: Reason) -> Self {
        Self { technique, difficulty: technique.base(), place: Some(candidate), remove: Vec::new(), reason }
    }

    /// `None` if there is nothing to remove, since a step must change the board.
    pub fn removing(
        technique: Technique,
        remove: Vec<Candidate>,
        reason: impl FnOnce() -> Reason,
    ) -> Option<Self> {
        let difficulty = technique.base();
        (!remove.is_empty()).then(|| Self { technique, difficulty, place: None, remove, reason: reason() })
    }

    pub fn agrees_with(&self, solution: &Grid) -> bool {
        let is_true =
            |candidate: &Candidate| usize::from(solution.cells()[candidate.cell]) == candidate.digit + 1;
        self.place.iter().all(is_true) && !self.remove.iter().any(is_true)
    }

    #[must_use]
    pub fn harder_by(self, tenths: usize) -> Self {
        Self { difficulty: self.difficulty.plus(tenths), ..self }
    }
}

/// How a scan for deductions ended: it breaks with the one that is taken.
pub type Scan = ControlFlow<Deduction>;

/// Is offered each deduction of a scan. [`ControlFlow::Break`] takes the first.
pub type Offer<'a> = &'a mut dyn FnMut(Deduction) -> Scan;

#[derive(Clone, Debug)]
pub enum Reason {
    FullHouse {
        house: usize,
    },
    HiddenSingle {
        house: usize,
    },
    NakedSingle,
    /// `source` has the digit only where it crosses `target`. If that leaves a hidden single, it is in `single_in`.
    Locked {
        digit: usize,
        source: usize,
        target: usize,
        cells: Vec<usize>,
        single_in: Option<usize>,
    },
    NakedSet(Subset),
    HiddenSet(Subset),
    Fish {
        digit: usize,
        bases: Vec<usize>,
        covers: Vec<usize>,
        cells: Vec<usize>,
    },
    Wing {
        pivot: usize,
        wings: [usize; 2],
    },
    /// The cells must not all come down to the two digits.
    Loop {
        cells: Vec<usize>,
        digits: u64,
        escape: Escape,
    },
    /// One of the surplus candidates must be true.
    Grave {
        surplus: Vec<Candidate>,
        escape: Escape,
    },
    Aligned {
        cells: Vec<usize>,
        witnesses: Vec<usize>,
    },
    Chain(Proof),
    Total(Box<Summing>),
    /// A constraint, by its index, on these of its cells. They can't do without the `required` digits.
    Clue {
        constraint: usize,
        cells: Vec<usize>,
        required: u64,
    },
    /// The house has the digit only in these cells, which others see with the help of a constraint.
    Seen {
        house: usize,
        digit: usize,
        cells: Vec<usize>,
    },
}

/// What some cells with a known total can hold.
#[derive(Clone, Debug)]
pub struct Summing {
    pub origin: Origin,
    pub whole: Sum,
    /// The part that is still blank.
    pub blank: Sum,
    /// If not, it is by arithmetic alone.
    pub uses_candidates: bool,
    pub limits: Vec<Limit>,
    /// The sets of digits that are left, if the blanks must all differ.
    pub combinations: Vec<u64>,
    /// The digits that they all have, as far as other cells lose those.
    pub required: u64,
}

/// The `added` cells, less the `subtracted` ones, make the total.
#[derive(Clone, Debug)]
pub struct Sum {
    pub added: Vec<usize>,
    pub subtracted: Vec<usize>,
    pub total: i32,
}

impl Sum {
    pub fn cells(&self) -> impl Iterator<Item = usize> {
        self.added.iter().chain(&self.subtracted).copied()
    }
}

/// Why a total is known.
#[derive(Clone, Debug)]
pub enum Origin {
    Cage,
    Houses(FortyFive),
}

/// The rule of 45: the total is the difference between that of some houses and that of a number of cages.
#[derive(Clone, Debug)]
pub struct FortyFive {
    pub houses: Vec<usize>,
    pub of_houses: i32,
    pub cages: usize,
    pub of_cages: i32,
    /// Whether the cages leave any cell of the houses uncovered.
    pub has_innies: bool,
}

/// Why some combinations of a total are ruled out, though its cells have the candidates.
#[derive(Clone, Copy, Debug)]
pub enum Limit {
    /// They lack a digit that the house has nowhere else.
    Confined { house: usize, digit: usize },
    /// They take every candidate of this cell.
    Cell(usize),
    /// They take a digit from every combination of the cage that starts at this cell.
    Cage(usize),
}

/// Some cells of a house, and as many digits.
#[derive(Clone, Debug)]
pub struct Subset {
    pub house: usize,
    pub cells: Vec<usize>,
    pub digits: u64,
}

/// What follows because a pattern with two solutions must be avoided. Its *roofs* are the cells that can avoid it.
#[derive(Clone, Debug)]
pub enum Escape {
    OneRoof,
    /// Some roof has this digit.
    OneDigit(usize),
    /// The roofs count as one more cell of the set.
    NakedSet(Subset),
    HiddenSet(Subset),
    /// The house has this digit only in the two roofs.
    Locked {
        house: usize,
        digit: usize,
    },
}

#[derive(Clone, Debug)]
pub struct Proof {
    pub argument: Argument,
    /// How many statements it rests on, which sets its rating.
    pub complexity: usize,
    /// Each goes from an assumption to what the argument needs of it.
    pub branches: Vec<Vec<Inference>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    /// A candidate has the same consequence whether it is true or false.
    Double,
    /// An assumption leads back to itself, so the cycle's candidates are true and false by turns.
    Cycle,
    /// An assumption leads to its opposite.
    Chain,
    /// Every candidate of the cell has the same consequence.
    Cell(usize),
    /// Every place of a digit in the house has.
    House { house: usize, digit: usize },
    /// An assumption makes a candidate both true and false.
    Contradiction,
}

/// That a candidate is true or false, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inference {
    pub candidate: Candidate,
    pub is_true: bool,
    pub because: Because,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Because {
    Assumed,
    /// A true candidate rules it out.
    Rival,
    LastInCell,
    LastInHouse(usize),
    Technique(Technique),
}
