//! The solvers, behind one interface that takes a batch.

mod answers;
mod auto;
mod backtrack;
pub(crate) mod bands;
mod compare;
mod dlx;
mod engine;
mod engine_pool;
mod matrix;
mod naive;
mod propagate;
mod sat;
mod scalar;
pub(crate) mod singles;
mod sliced;

use std::fmt;

pub use answers::{Answer, Answers, Goal, Verdict};
pub(crate) use auto::DLX_PATIENCE;
pub use compare::{Disagreement, compare};
pub use engine::{Engine, solve};
pub use engine_pool::EnginePool;
use scalar::OneByOne;

use crate::board::{BoardError, Grid, Grids, RuleFamily, Rules};
use xdoku_base::simd::SimdLevel;
use xdoku_cover::ItemChoice;

/// A way to search. Implement it to run a solver of your own in an [`Engine`].
pub trait Solver: Send {
    /// Passes each puzzle's solutions to [`Answers::record`] until that wants no more or there are no more.
    /// Givens may clash, and then there are none.
    fn search(&mut self, puzzles: &Grids, answers: &mut Answers);

    /// Whether it honours [constraints](crate::board::Rules::has_constraints). If not, an [`Engine`] never shows it a board that has
    /// any, and gives those to the solver that `auto` uses.
    fn takes_constraints(&self) -> bool {
        false
    }

    /// An optional short cut: appends up to `limit` solutions, smallest in reading order first, or returns false
    /// if that is not quick. The givens do not clash, and there are no constraints.
    fn search_in_order(&mut self, _puzzle: &Grid, _limit: usize, _solutions: &mut Grids) -> bool {
        false
    }
}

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

    /// Whether it takes boards with [constraints](crate::board::Rules::has_constraints). An [`Engine`] answers those all the same,
    /// as `auto` would.
    pub fn takes_constraints(self) -> bool {
        match self {
            Self::Auto | Self::Backtrack | Self::Naive => true,
            Self::Sliced | Self::Dlx | Self::Sat => false,
        }
    }

    /// Refuses rules that it does not take, by name.
    pub fn check(self, rules: &Rules) -> Result<(), BoardError> {
        match rules.family() {
            RuleFamily::Constrained(constraints) if !self.takes_constraints() => {
                Err(BoardError::Text(format!(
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
            Self::Dlx => Box::new(OneByOne(dlx::DlxSolver::new(tuning.item_choice))),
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

/// Settings that change a search's speed and never its verdicts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tuning {
    simd: Option<SimdLevel>,
    item_choice: ItemChoice,
}

impl Tuning {
    /// Uses this level instead of the widest. `None` if the processor lacks it.
    pub fn with_simd(self, level: SimdLevel) -> Option<Self> {
        level.is_available().then_some(Self { simd: Some(level), ..self })
    }

    /// Sets how [`Strategy::Dlx`] branches.
    #[must_use]
    pub fn with_item_choice(self, item_choice: ItemChoice) -> Self {
        Self { item_choice, ..self }
    }

    /// How [`Strategy::Dlx`] branches.
    pub fn item_choice(self) -> ItemChoice {
        self.item_choice
    }

    /// The level that will be used.
    pub fn simd(self) -> SimdLevel {
        self.simd.unwrap_or_else(SimdLevel::detect)
    }
}
