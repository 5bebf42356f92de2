//! All that fixes a search tree.

use std::borrow::Cow;

use crate::backtrack::memo::Memo;
use crate::backtrack::walker::{Walker, WalkerRecipe};
use crate::bitset::search::ANYWHERE;
use crate::bitset::tables::Tables;
use crate::problem::numbered::Problem;
use crate::settings::{ItemChoice, Settings};

/// A problem and a way to branch on it: all that fixes a search tree. Every thread makes its own walker from it.
pub(crate) struct TreeSpec<'a> {
    pub problem: Cow<'a, Problem>,
    /// With tables the search is on bitsets, and otherwise on dancing links.
    tables: Option<Tables>,
    pub reach: u32,
    settings: Settings,
}

impl<'a> TreeSpec<'a> {
    pub fn new(problem: Cow<'a, Problem>, settings: Settings) -> Self {
        let tables = settings.is_auto().then(|| Tables::new(&problem)).flatten();
        Self { problem, tables, reach: ANYWHERE, settings }
    }

    /// This problem's tree on dancing links, always branching on the first item.
    pub fn in_order(self) -> Self {
        Self::new(self.problem, Settings { choice: ItemChoice::First, ..self.settings })
    }

    pub fn into_tables(self) -> Option<Tables> {
        self.tables
    }

    pub fn is_on_bitsets(&self) -> bool {
        self.tables.is_some()
    }

    /// The method, in words for people.
    pub fn name(&self) -> &'static str {
        match (self.is_on_bitsets(), self.reach) {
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
            memo,
            settings: self.settings,
        }
        .make()
    }
}
