//! The steps that come from constraints. They are our extension of the scale, which has none.
//!
//! A step uses one *clue*: a cage, a total that the rule of 45 gives, a line, a dot. It looks at that in one of a few
//! ways, and is rated by the way and by the number of blanks that must be thought about together.
//!
//! ```text
//! a cage of 3 in two cells      is 1 and 2, so its cells lose the other digits         cage combination, 1.3
//!                               and the rest of its row loses 1 and 2                  cage pointing, 1.6
//! a row's cages total 38        so the one cell that they leave over is 7              rule of 45, 1.6
//! ```
//!
//! | File | Job |
//! |---|---|
//! | `look` | The ways to look at a clue, and their ratings |
//! | `total`, `forty_five` | Cells with a known total, and those that the rule of 45 finds |
//! | `combinations`, `signed` | The steps of a total: if its blanks must all differ, and if not |
//! | `others` | The steps of any other constraint |

mod combinations;
mod forty_five;
mod look;
mod others;
mod signed;
mod total;

use std::ops::ControlFlow::Continue;

use super::board::{Candidates, Changes};
use super::deduction::{Deduction, Offer, Scan};
use super::geometry::Geometry;
use super::patterns::singles;
use super::{Difficulty, Technique};
use look::{Look, SINGLE_IN_A_CLUE};
use others::Other;
use total::Total;
use xdoku_base::bits::BitSet;

/// The hardest step from the rule of 45 that a chain may use. The longer sums would take most of its time.
const HARDEST_SUM_IN_A_CHAIN: Difficulty = Difficulty(44);

enum Clue<const W: usize> {
    Total(Total<W>),
    Other(Other<W>),
    /// The cells of all the puzzle's own clues, for their naked singles.
    Marked,
    /// A house, for the cells that see all its places for a digit, some of them through a constraint.
    House(usize),
}

/// One way to look at one clue.
struct Check<const W: usize> {
    clue: usize,
    look: Look,
    /// Once it has found nothing, it finds nothing until one of these cells changes.
    watched: BitSet<W>,
    /// The rating that its step would have, which changes only as cells are filled. `None` if it does not apply.
    difficulty: Option<Difficulty>,
    /// The same, unless it is known to have no step.
    due: Option<Difficulty>,
}

/// The clues of one set of rules.
#[derive(Default)]
pub struct Clues<const W: usize> {
    clues: Vec<Clue<W>>,
    checks: Vec<Check<W>>,
    /// No check is due at a lower rating.
    easiest_due: Option<Difficulty>,
    /// The board's blanks when it last changed. `None` at the start of a puzzle.
    blanks: Option<BitSet<W>>,
}

impl<const W: usize> Clues<W> {
    pub fn new(geometry: &Geometry<W>) -> Self {
        let mut clues = Self::default();
        let mut cages = Vec::new();
        let mut marked = BitSet::EMPTY;
        for (index, constraint) in geometry.rules.constraints().iter().enumerate() {
            if constraint.is_clue() {
                marked |= constraint.cells.iter().copied().collect();
            }
            match Total::of_cage(constraint) {
                Some(cage) => cages.push(cage),
                None => {
                    Other::all_of(&geometry.rules, index).into_iter().for_each(|one| clues.add_other(one))
                }
            }
        }
        let sums = forty_five::totals(geometry, &cages);
        cages.into_iter().chain(sums).for_each(|total| clues.add_total(geometry, total));
        if !marked.is_empty() {
            clues.add(Clue::Marked, &[Look::Arithmetic], |_| marked);
        }
        if geometry.seen != geometry.peers {
            for &house in &geometry.scan_order {
                clues.add(Clue::House(house), &[Look::Pointing], |_| geometry.houses[house]);
            }
        }
        clues
    }

    fn add_other(&mut self, other: Other<W>) {
        let cells = other.cells;
        self.add(Clue::Other(other), &[Look::Candidates, Look::Pointing], |_| cells);
    }

    fn add_total(&mut self, geometry: &Geometry<W>, total: Total<W>) {
        let cells = total.cells();
        let around = cells.fold(cells, |around, cell| around | geometry.seen[cell]);
        let looks = total.looks();
        self.add(Clue::Total(total), looks, |look| if look >= Look::Confined { around } else { cells });
    }

    fn add(&mut self, clue: Clue<W>, looks: &[Look], watched: impl Fn(Look) -> BitSet<W>) {
        let check = |&look: &Look| Check {
            clue: self.clues.len(),
            look,
            watched: watched(look),
            difficulty: None,
            due: None,
        };
        self.checks.extend(looks.iter().map(check));
        self.clues.push(clue);
    }

    /// Starts on another puzzle.
    pub fn forget(&mut self) {
        self.checks.iter_mut().for_each(|check| [check.difficulty, check.due] = [None; 2]);
        self.blanks = None;
    }

    /// Must be told of every change to the board.
    pub fn notice(&mut self, board: &Candidates<W>, changes: Changes<W>) {
        let filled =
            self.blanks.replace(board.blanks()).map_or(BitSet::FULL, |before| before - board.blanks());
        for check in self.checks.iter_mut().filter(|check| check.watched.meets(changes.cells)) {
            let clue = &self.clues[check.clue];
            if clue.cells().meets(filled) {
                check.difficulty = clue.difficulty(board, check.look);
            }
            check.due = check.difficulty;
        }
        self.easiest_due = self.checks.iter().filter_map(|check| check.due).min();
    }

    /// The easiest step that is rated below a limit.
    pub fn easiest_below(&mut self, board: &Candidates<W>, limit: Difficulty) -> Option<Deduction> {
        while let Some(difficulty) = self.easiest_due.filter(|&due| due < limit) {
            for index in 0..self.checks.len() {
                if self.checks[index].due != Some(difficulty) {
                    continue;
                } else if let Some(step) = self.step(board, &self.checks[index]) {
                    return Some(Deduction { difficulty, ..step });
                }
                self.checks[index].due = None;
            }
            self.easiest_due = self.checks.iter().filter_map(|check| check.due).min();
        }
        None
    }

    /// Offers the steps that a chain may use, once its assumption has changed these cells.
    pub fn scan(&self, board: &Candidates<W>, changes: Changes<W>, offer: Offer) -> Scan {
        let is_for_chains = |check: &&Check<W>| {
            let is_sum = || matches!(&self.clues[check.clue], Clue::Total(total) if !total.is_cage());
            matches!(check.look, Look::Candidates | Look::Pointing)
                && check.watched.meets(changes.cells)
                && check
                    .difficulty
                    .is_some_and(|difficulty| difficulty <= HARDEST_SUM_IN_A_CHAIN || !is_sum())
        };
        for check in self.checks.iter().filter(is_for_chains) {
            self.step(board, check).map_or(Continue(()), &mut *offer)?;
        }
        Continue(())
    }

    fn step(&self, board: &Candidates<W>, check: &Check<W>) -> Option<Deduction> {
        match &self.clues[check.clue] {
            Clue::Total(total) if total.has_distinct_blanks(board) => {
                combinations::step(board, total, check.look, self.cages())
            }
            Clue::Total(total) => signed::step(board, total),
            Clue::Other(other) => other.step(board, check.look),
            Clue::Marked => singles::naked(board, Changes { cells: check.watched, digits: 0 }),
            Clue::House(house) => others::seen_by_all(board, *house),
        }
    }

    fn cages(&self) -> impl Iterator<Item = &Total<W>> {
        self.clues.iter().filter_map(|clue| match clue {
            Clue::Total(total) if total.is_cage() => Some(total),
            _ => None,
        })
    }
}

impl<const W: usize> Clue<W> {
    /// The cells whose being blank its rating may depend on.
    fn cells(&self) -> BitSet<W> {
        match self {
            Self::Total(total) => total.cells(),
            Self::Other(other) => other.cells,
            Self::Marked | Self::House(_) => BitSet::FULL,
        }
    }

    /// `None` if it is not looked at in this way on this board.
    fn difficulty(&self, board: &Candidates<W>, look: Look) -> Option<Difficulty> {
        match self {
            Self::Total(total) => total.difficulty(board, look),
            Self::Other(other) => other.difficulty(board, look),
            Self::Marked => Some(SINGLE_IN_A_CLUE),
            Self::House(_) => Some(Technique::ExtendedPointing.base()),
        }
    }
}
