//! How a search is to be made.

use std::fmt;

use xdoku_base::simd::SimdLevel;

/// How to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    /// Whichever method promises to be quickest.
    #[default]
    Auto,
    /// Dancing links, on the problem as it is given.
    Dlx,
    /// Clause learning alone, which finds the solutions one by one. Samples, estimates and shares need a search tree,
    /// so for those it means dancing links.
    Sat,
}

/// Which item a search branches on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ItemChoice {
    /// One with the fewest options left.
    #[default]
    Fewest,
    /// The first that is not covered.
    First,
    /// The one with the fewest options for how often it has run out of them, in a few short searches made beforehand.
    Weighted,
    /// The one that a rule of your own prefers.
    Rule(&'static dyn BranchingRule),
}

impl ItemChoice {
    /// Those that need no rule.
    pub const NAMED: [Self; 3] = [Self::Fewest, Self::First, Self::Weighted];

    /// `fewest`, `first`, `weighted`, or the name of the rule.
    pub fn name(self) -> &'static str {
        match self {
            Self::Fewest => "fewest",
            Self::First => "first",
            Self::Weighted => "weighted",
            Self::Rule(rule) => rule.name(),
        }
    }
}

/// A rule for which item dancing links branches on. It changes the size of the tree and the order of the solutions,
/// and never which solutions there are.
///
/// ```
/// use xdoku_cover::{BranchingRule, ItemChoice, Search, TextProblem};
///
/// /// Works back from the last item.
/// struct Last;
///
/// impl BranchingRule for Last {
///     fn name(&self) -> &str {
///         "last"
///     }
///
///     fn cost(&self, item: usize, _options: usize) -> f64 {
///         -(item as f64)
///     }
/// }
///
/// let text = TextProblem::parse(b"a b\na\na\nb\nb\n")?;
/// let search = Search::new(text.problem()).with_item_choice(ItemChoice::Rule(&Last));
/// assert_eq!(search.solutions().collect::<Vec<_>>(), [[0, 2], [1, 2], [0, 3], [1, 3]]);
/// # Ok::<(), xdoku_cover::TextError>(())
/// ```
///
/// A rule that holds data made at run time can be lent with `Box::leak`.
pub trait BranchingRule: Sync {
    /// A name for reports. Rules with the same name are taken to be the same.
    fn name(&self) -> &str;

    /// The cost of branching on an uncovered item that has this many options left. The search takes the first item
    /// of least cost. With multiplicities, `options` is the ways to go on, and an item with just one comes first.
    ///
    /// The cost must depend on the arguments alone, since threads retrace each other's paths. `item` counts the primary
    /// items from 0, as they were declared. `with_chosen`, `any` and shares search a rearranged problem, whose numbers
    /// are its own.
    fn cost(&self, item: usize, options: usize) -> f64;
}

impl fmt::Debug for dyn BranchingRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl PartialEq for dyn BranchingRule {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for dyn BranchingRule {}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub method: Method,
    pub choice: ItemChoice,
    pub simd: SimdLevel,
    pub memo_bytes: usize,
    /// The tree is to be cut into shares. People keep the counts of shares, so it is not one of the trees that only
    /// save time: multiplicities stay on dancing links, and the plan drops no options and weighs no items.
    pub is_for_shares: bool,
}

impl Settings {
    /// Whether the method is ours to choose.
    pub fn is_auto(self) -> bool {
        self.method == Method::Auto && self.choice == ItemChoice::Fewest
    }
}
