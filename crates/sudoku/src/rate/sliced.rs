//! The ratings up to 1.5, for hundreds of classic puzzles at once, one in each lane.
//!
//! Singles can be placed in any order with the same end. So a puzzle's rating is the easiest kind that fills it, and
//! its first step is of the easiest kind that does anything.
//!
//! In scalar terms, for each kind in turn:
//!
//! ```text
//! repeat until nothing is placed:
//!     for each digit:
//!         places = the blank cells whose houses lack the digit
//!         for each cell in places:
//!             if it is the last blank of a house, or the only place in a house that this kind looks at:
//!                 write the digit there
//! ```

use super::patterns::singles::IN_A_LINE;
use super::{Difficulty, Rating, Technique};
use crate::board::Grids;
use xdoku_base::simd::{Isa, Plane, SimdLevel, WithIsa, enter};

/// A smaller batch is rated more quickly one by one.
const FEWEST: usize = 16;

/// The kinds of single, easiest first.
const KINDS: [(Technique, Difficulty); 3] = [
    (Technique::FullHouse, Technique::FullHouse.base()),
    (Technique::HiddenSingle, Technique::HiddenSingle.base()),
    (Technique::HiddenSingle, IN_A_LINE),
];

/// For each cell its block, row and column, as houses numbered in that order.
const HOUSES_OF: [[usize; 3]; 81] = {
    let mut houses = [[0; 3]; 81];
    let mut cell = 0;
    while cell < 81 {
        houses[cell] = [cell / 27 * 3 + cell % 9 / 3, 9 + cell / 9, 18 + cell % 9];
        cell += 1;
    }
    houses
};

/// For each puzzle, its rating if singles of those kinds fill it. That means nothing unless it has a solution.
pub fn rate_easy(simd: SimdLevel, puzzles: &Grids) -> Vec<Option<Rating>> {
    if puzzles.rules().is_classic() && puzzles.len() >= FEWEST {
        simd.dispatch(EasyBatch(puzzles))
    } else {
        vec![None; puzzles.len()]
    }
}

struct EasyBatch<'a>(&'a Grids);

impl WithIsa for EasyBatch<'_> {
    type Output = Vec<Option<Rating>>;

    fn run<S: Isa>(self, isa: S) -> Self::Output {
        let mut ratings = Vec::with_capacity(self.0.len());
        for boards in self.0.cells().chunks(81 * S::LANES) {
            let outcomes = enter!(isa, try_each_kind(isa, boards));
            for lane in 0..boards.len() / 81 {
                let has_lane = |plane: &Plane<S>| plane.words()[lane / 64] >> (lane % 64) & 1 == 1;
                let first = outcomes.iter().position(|outcome| has_lane(&outcome.started));
                let last = outcomes.iter().position(|outcome| has_lane(&outcome.finished));
                let rating = first.zip(last).map(|(first, last)| {
                    let mut rating = Rating::default();
                    for (technique, difficulty) in [KINDS[first], KINDS[last]] {
                        rating.add(Some(technique), difficulty, true);
                    }
                    rating
                });
                ratings.push(rating.filter(|_| self.0.eliminations_of(ratings.len()).is_empty()));
            }
        }
        ratings
    }
}

/// The lanes in which a kind of single places anything, and those that it fills.
#[derive(Clone, Copy)]
struct Reached<S: Isa> {
    started: Plane<S>,
    finished: Plane<S>,
}

struct LaneBoards<S: Isa> {
    blank: [Plane<S>; 81],
    /// For each digit and house, whether the house has it.
    has: [[Plane<S>; 27]; 9],
}

#[inline(always)]
fn try_each_kind<S: Isa>(isa: S, cells: &[u8]) -> [Reached<S>; 3] {
    let mut boards = LaneBoards::read(isa, cells);
    let none = isa.splat(0);
    let mut outcomes = [Reached { started: none, finished: none }; 3];
    for kind in 0..KINDS.len() {
        loop {
            let placed = boards.place_singles(isa, [0, 9, 27][kind]);
            outcomes[kind].started = outcomes[kind].started | placed;
            if placed.count() == 0 {
                break;
            }
        }
        let mut any_blank = none;
        for cell in 0..81 {
            any_blank = any_blank | boards.blank[cell];
        }
        outcomes[kind].finished = !any_blank;
    }
    outcomes
}

impl<S: Isa> LaneBoards<S> {
    /// Lanes without a board have no blank.
    #[inline(always)]
    fn read(isa: S, cells: &[u8]) -> Self {
        let mut boards = Self { blank: [isa.splat(0); 81], has: [[isa.splat(0); 27]; 9] };
        for cell in 0..81 {
            let mut holds = [isa.splat(0); 10];
            for lane in 0..cells.len() / 81 {
                holds[usize::from(cells[81 * lane + cell])].words_mut()[lane / 64] |= 1 << (lane % 64);
            }
            boards.blank[cell] = holds[0];
            for digit in 0..9 {
                boards.note(digit, cell, holds[digit + 1]);
            }
        }
        boards
    }

    #[inline(always)]
    fn note(&mut self, digit: usize, cell: usize, lanes: Plane<S>) {
        for house in HOUSES_OF[cell] {
            self.has[digit][house] = self.has[digit][house] | lanes;
        }
    }

    /// Fills the last blank of any house, and the only place of a digit in the first `houses`. Returns the lanes
    /// that have changed.
    #[inline(always)]
    fn place_singles(&mut self, isa: S, houses: usize) -> Plane<S> {
        let has_blanks = houses_with_several(isa, &self.blank);
        let mut changed = isa.splat(0);
        for digit in 0..9 {
            let mut places = self.blank;
            for cell in 0..81 {
                let [block, row, column] = HOUSES_OF[cell];
                let has = &self.has[digit];
                places[cell] = places[cell] & !(has[block] | has[row] | has[column]);
            }
            let mut has_choice = has_blanks;
            if houses > 0 {
                has_choice[..houses].copy_from_slice(&houses_with_several(isa, &places)[..houses]);
            }
            for cell in 0..81 {
                let [block, row, column] = HOUSES_OF[cell];
                let single = places[cell] & !(has_choice[block] & has_choice[row] & has_choice[column]);
                self.blank[cell] = self.blank[cell] & !single;
                self.note(digit, cell, single);
                changed = changed | single;
            }
        }
        changed
    }
}

/// For each house, the lanes in which several of its cells are set.
#[inline(always)]
fn houses_with_several<S: Isa>(isa: S, cells: &[Plane<S>; 81]) -> [Plane<S>; 27] {
    let mut any = [isa.splat(0); 27];
    let mut several = [isa.splat(0); 27];
    for cell in 0..81 {
        for house in HOUSES_OF[cell] {
            several[house] = several[house] | (any[house] & cells[cell]);
            any[house] = any[house] | cells[cell];
        }
    }
    several
}
