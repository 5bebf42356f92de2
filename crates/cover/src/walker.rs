//! A tree and a walk on it, behind one interface, so that the drivers need not know the method or instruction set.

use std::borrow::Cow;

use super::bitset::{ANYWHERE, Bitset, Tables};
use super::bounded::Bounded;
use super::counting::{Counting, Wanted};
use super::dlx::Dlx;
use super::memo::Memo;
use super::run::{Settings, Work};
use super::tree::{Node, Stop, Task, Tree, Walk};
use super::{Count, ItemChoice, Problem};
use xdoku_base::simd::{Isa, WithIsa, enter};

/// About the nanoseconds for a node of dancing links, and for an update.
pub(super) const LINK_EFFORTS: (f64, f64) = (60.0, 8.0);

/// As a [`Tree`] it is the bare one, for callers that go their own way. They must not mix that with its walk.
pub(super) trait Walker: Tree + Send {
    /// Goes to the start of a task, from wherever it is.
    fn begin(&mut self, task: &Task);
    fn want(&mut self, wanted: Wanted);
    /// Searches on until a wanted solution, the end, or the walk has examined `until` nodes.
    fn advance(&mut self, until: u64) -> Stop;
    /// The task's solutions so far.
    fn count(&self) -> &Count;
    /// Appends the current solution's options, smallest first.
    fn solution(&self, options: &mut Vec<usize>);
    fn walk(&mut self) -> &mut Walk;
    /// What it has done since the last call.
    fn take_work(&mut self) -> Work;
}

/// A problem and a way to branch on it: all that fixes a search tree. Every thread makes its own walker from it.
pub(super) struct Layout<'a> {
    pub problem: Cow<'a, Problem>,
    /// With tables the search is on bitsets, and otherwise on dancing links.
    tables: Option<Tables>,
    pub reach: u32,
    settings: Settings,
}

impl<'a> Layout<'a> {
    pub fn new(problem: Cow<'a, Problem>, settings: Settings) -> Self {
        let tables = settings.is_auto().then(|| Tables::new(&problem)).flatten();
        Self { problem, tables, reach: ANYWHERE, settings }
    }

    /// The same problem on dancing links, always branching on the first item.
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

    /// The same for a probe, which spends its time near the root.
    pub fn probed_node_effort(&self) -> f64 {
        self.tables.as_ref().map_or(4.0 * self.node_effort(), Tables::node_effort)
    }

    pub fn walker<'b>(&'b self, memo: Option<&'b Memo>) -> Box<dyn Walker + 'b> {
        self.walker_with_reach(self.reach, memo)
    }

    pub fn walker_with_reach<'b>(&'b self, reach: u32, memo: Option<&'b Memo>) -> Box<dyn Walker + 'b> {
        NewWalker {
            problem: &self.problem,
            tables: self.tables.as_ref(),
            reach,
            memo,
            settings: self.settings,
        }
        .make()
    }
}

/// The nodes between looks at the clock and at the other threads. Any one node may touch the whole problem.
pub(super) fn stride(problem: &Problem) -> u64 {
    ((1 << 23) / problem.size() as u64).clamp(1, 4_000)
}

/// What a walker is made from.
#[derive(Clone, Copy)]
pub(super) struct NewWalker<'a> {
    pub problem: &'a Problem,
    pub tables: Option<&'a Tables>,
    pub reach: u32,
    pub memo: Option<&'a Memo>,
    pub settings: Settings,
}

impl<'a> NewWalker<'a> {
    pub fn make(self) -> Box<dyn Walker + 'a> {
        self.settings.simd.dispatch(self)
    }

    fn on<S: Isa>(self, isa: S, tree: impl Tree + Send + 'a) -> Box<dyn Walker + 'a> {
        let (counting, efforts) =
            (Counting::new(tree, self.problem, self.memo), self.tables.map_or(LINK_EFFORTS, Tables::efforts));
        Box::new(On { isa, counting, walk: Walk::default(), efforts, taken: Work::default() })
    }
}

impl<'a> WithIsa for NewWalker<'a> {
    type Output = Box<dyn Walker + 'a>;

    fn run<S: Isa>(self, isa: S) -> Self::Output {
        let (Self { problem, tables, reach, settings, .. }, scalar) = (self, fearless_simd::Fallback::new());
        match tables {
            Some(tables) => self.on(isa, Bitset::new(isa, problem, tables, reach)),
            None if problem.has_multiplicities() => self.on(scalar, Bounded::new(problem, settings.choice)),
            None => self.on(scalar, Dlx::new(problem, settings.choice)),
        }
    }
}

struct On<'a, S, T> {
    isa: S,
    counting: Counting<'a, T>,
    walk: Walk,
    /// For a node, and for an update.
    efforts: (f64, f64),
    /// The totals at the last [`Walker::take_work`].
    taken: Work,
}

impl<S: Isa, T: Tree + Send> Walker for On<'_, S, T> {
    fn begin(&mut self, task: &Task) {
        let mut walk = std::mem::take(&mut self.walk);
        walk.begin(self, task);
        self.counting.restart(walk.steps.len());
        self.walk = walk;
    }

    fn want(&mut self, wanted: Wanted) {
        self.counting.wanted = wanted;
    }

    fn advance(&mut self, until: u64) -> Stop {
        loop {
            // Any node may stand for many that were counted in bulk, so the total is brought up to date often.
            let (soon, in_bulk) = (until.min(self.walk.nodes + 64), self.counting.in_bulk);
            let stop = enter!(self.isa, self.walk.advance(&mut self.counting, soon));
            self.walk.nodes += self.counting.in_bulk - in_bulk;
            if stop != Stop::Paused || self.walk.nodes >= until {
                return stop;
            }
        }
    }

    fn count(&self) -> &Count {
        &self.counting.count
    }

    fn solution(&self, options: &mut Vec<usize>) {
        let start = options.len();
        options.extend(self.walk.options(&self.counting.tree));
        options[start..].sort_unstable();
    }

    fn walk(&mut self) -> &mut Walk {
        &mut self.walk
    }

    fn take_work(&mut self) -> Work {
        let (nodes, size) = (self.counting.nodes(), self.counting.size());
        let effort = nodes as f64 * self.efforts.0 + self.updates() as f64 * self.efforts.1;
        let totals = Work { nodes, updates: self.updates(), remembered: self.counting.hits, size, effort };
        totals.since(std::mem::replace(&mut self.taken, totals))
    }
}

impl<S: Isa, T: Tree> Tree for On<'_, S, T> {
    fn open(&mut self) -> Node {
        enter!(self.isa, self.counting.tree.open())
    }

    fn take(&mut self) {
        enter!(self.isa, self.counting.tree.take());
    }

    fn untake(&mut self) {
        self.counting.tree.untake();
    }

    fn skip(&mut self) {
        enter!(self.isa, self.counting.tree.skip());
    }

    fn close(&mut self) {
        self.counting.tree.close();
    }

    fn option_at(&self, depth: usize) -> Option<usize> {
        self.counting.tree.option_at(depth)
    }

    fn updates(&self) -> u64 {
        self.counting.tree.updates()
    }
}
