//! All that fixes a search tree.

use std::borrow::Cow;

use crate::backtrack::memo::Memo;
use crate::backtrack::walker::{Walker, WalkerRecipe};
use crate::bitset::search::ANYWHERE;
use crate::bitset::tables::Tables;
use crate::dlx::weighted::count_failures;
use crate::problem::numbered::Problem;
use crate::settings::{ItemChoice, Method, Settings};

/// The effort for learning the weights of [`ItemChoice::Weighted`], unless the problem is large: 50 ms.
const LEAST_WEIGHING_EFFORT: f64 = 5e7;

/// A problem and a way to branch on it: all that fixes a search tree. Every thread makes its own walker from it.
pub(crate) struct TreeSpec<'a> {
    pub problem: Cow<'a, Problem>,
    /// With tables the search is on bitsets, and otherwise on dancing links.
    tables: Option<Tables>,
    pub reach: u32,
    /// For each primary item: its weight in the choice of item. Empty if all are equal.
    failures: Vec<f32>,
    settings: Settings,
}

impl<'a> TreeSpec<'a> {
    pub fn new(problem: Cow<'a, Problem>, settings: Settings) -> Self {
        let may_use_bitsets = settings.method == Method::Auto
            && matches!(settings.choice, ItemChoice::Fewest | ItemChoice::Weighted)
            && !(settings.is_for_shares && problem.has_multiplicities());
        let tables = may_use_bitsets.then(|| Tables::new(&problem)).flatten();
        let effort = LEAST_WEIGHING_EFFORT.max(100.0 * problem.size() as f64);
        let spec = Self { problem, tables, reach: ANYWHERE, failures: Vec::new(), settings };
        if settings.choice == ItemChoice::Weighted { spec.weighted(effort) } else { spec }
    }

    /// The tree that branches on the items which fail most, as far as this much effort shows.
    pub fn weighted(self, effort: f64) -> Self {
        Self { failures: count_failures(&self.problem, effort), ..self }
    }

    /// This problem's tree on dancing links, always branching on the first item.
    pub fn in_order(self) -> Self {
        Self::new(self.problem, Settings { choice: ItemChoice::First, ..self.settings })
    }

    pub fn is_on_bitsets(&self) -> bool {
        self.tables.is_some()
    }

    /// The method, in words for people.
    pub fn name(&self) -> &'static str {
        match (self.is_on_bitsets(), self.reach) {
            (false, _) if !self.failures.is_empty() => "weighted dancing links",
            (true, _) if !self.failures.is_empty() => "weighted bitset search",
            (false, _) => "dancing links",
            (true, ANYWHERE) => "bitset search",
            (true, _) => "bitset search near the first item",
        }
    }

    /// About the nanoseconds that a node takes. Choices rest on this and not on a clock, so that they can be repeated.
    pub fn node_effort(&self) -> f64 {
        let on_links = 200.0 + 4.0 * (self.problem.size() / self.problem.primary().max(1)) as f64;
        self.tables.as_ref().map_or(on_links, |tables| tables.node_effort().min(1_000.0))
    }

    /// About the nanoseconds that a node takes in a probe, which spends its time near the root.
    pub fn probed_node_effort(&self) -> f64 {
        self.tables.as_ref().map_or(4.0 * self.node_effort(), Tables::node_effort)
    }

    pub fn walker<'b>(&'b self, memo: Option<&'b Memo>) -> Box<dyn Walker + 'b> {
        self.walker_with_reach(self.reach, memo)
    }

    pub fn walker_with_reach<'b>(&'b self, reach: u32, memo: Option<&'b Memo>) -> Box<dyn Walker + 'b> {
        WalkerRecipe {
            problem: &self.problem,
            tables: self.tables.as_ref(),
            reach,
            failures: &self.failures,
            memo,
            settings: self.settings,
        }
        .make()
    }
}
