//! The built-in solvers, by name.

use std::fmt;

use super::scalar::OneByOne;
use super::{Solver, Tuning, auto, backtrack, dlx, naive, sat, sliced};
use crate::board::{BoardError, RuleFamily, Rules};

/// The built-in solvers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strategy {
    /// The fastest that fits.
    #[default]
    Auto,
    /// Exact cover, bit-sliced over hundreds of search nodes. Boards above 25×25 go to dancing links.
    Sliced,
    /// Exact cover on dancing links.
    Dlx,
    /// The reference: backtracking on the cell with fewest candidates.
    Backtrack,
    /// The textbook: backtracking in reading order.
    Naive,
    /// Clause learning, for hard puzzles above 16×16.
    Sat,
}

xdoku_base::parse_by_name!(Strategy, "strategy");

impl Strategy {
    /// The exact-cover method of the same name, unless this solves only Sudoku.
    pub fn cover_method(self) -> Option<xdoku_cover::Method> {
        match self {
            Self::Auto => Some(xdoku_cover::Method::Auto),
            Self::Dlx => Some(xdoku_cover::Method::Dlx),
            Self::Sat => Some(xdoku_cover::Method::Sat),
            Self::Sliced | Self::Backtrack | Self::Naive => None,
        }
    }

    /// Every strategy.
    pub const ALL: &[Self] = &[Self::Auto, Self::Sliced, Self::Dlx, Self::Backtrack, Self::Naive, Self::Sat];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Sliced => "sliced",
            Self::Dlx => "dlx",
            Self::Backtrack => "backtrack",
            Self::Naive => "naive",
            Self::Sat => "sat",
        }
    }

    /// Whether it takes boards with [constraints](crate::board::Rules::has_constraints). An [`Engine`](super::Engine) answers those all the same,
    /// as `auto` would.
    pub fn takes_constraints(self) -> bool {
        match self {
            Self::Auto | Self::Backtrack | Self::Naive => true,
            Self::Sliced | Self::Dlx | Self::Sat => false,
        }
    }

    /// Refuses rules that it does not take, by name.
    #[doc(hidden)]
    pub fn check(self, rules: &Rules) -> Result<(), BoardError> {
        match rules.family() {
            RuleFamily::Constrained(constraints) if !self.takes_constraints() => {
                Err(BoardError::Unsupported(format!(
                    "the strategy {self} does not take the rule: {}; auto, backtrack and naive do",
                    constraints[0].kind
                )))
            }
            RuleFamily::Plain | RuleFamily::Houses | RuleFamily::Constrained(_) => Ok(()),
        }
    }

    /// A new solver of this kind.
    pub fn solver(self, tuning: Tuning) -> Box<dyn Solver> {
        match self {
            Self::Auto => Box::new(auto::Auto::new(tuning)),
            Self::Sliced => Box::new(sliced::Sliced::new(tuning, dlx::DlxSolver::default())),
            Self::Dlx => Box::new(OneByOne(dlx::DlxSolver::new(tuning.item_choice()))),
            Self::Backtrack => Box::new(OneByOne(backtrack::Backtrack)),
            Self::Naive => Box::new(OneByOne(naive::Naive)),
            Self::Sat => Box::new(OneByOne(sat::Sat::default())),
        }
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
