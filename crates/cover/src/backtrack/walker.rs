//! A tree and a walk on it, behind one interface, so that the drivers need not know the method or instruction set.

use xdoku_base::simd::{Isa, WithIsa, enter};

use crate::backtrack::counting::{Counting, Wanted};
use crate::backtrack::memo::Memo;
use crate::bitset::bounded::BoundedBitset;
use crate::bitset::search::Bitset;
use crate::bitset::tables::Tables;
use crate::count::Count;
use crate::dlx::bounded::Bounded;
use crate::dlx::links::LINK_EFFORTS;
use crate::dlx::plain::Dlx;
use crate::problem::numbered::Problem;
use crate::run::Work;
use crate::settings::Settings;
use crate::tree::{Node, Stop, Task, Tree, Walk};

/// A walk on a tree, which counts the solutions that it is not asked to stop at.
///
/// Its [`Tree`] methods move in the bare tree, for callers such as probes that go their own way. A caller must use
/// either those or the walk, never both.
pub(crate) trait Walker: Tree + Send {
    /// Goes to the start of a task, from wherever it is.
    fn begin(&mut self, task: &Task);
    /// Sets which solutions [`Self::advance`] stops at.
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

/// The nodes between looks at the clock and at the other threads. Any one node may touch the whole problem.
pub(crate) fn stride(problem: &Problem) -> u64 {
    ((1 << 23) / problem.size() as u64).clamp(1, 4_000)
}

/// What a walker is made from.
#[derive(Clone, Copy)]
pub(crate) struct WalkerRecipe<'a> {
    pub problem: &'a Problem,
    pub tables: Option<&'a Tables>,
    pub reach: u32,
    /// For each primary item: its weight in the choice of item. Empty if all are equal.
    pub failures: &'a [f32],
    pub memo: Option<&'a Memo>,
    pub settings: Settings,
}

impl<'a> WalkerRecipe<'a> {
    pub fn make(self) -> Box<dyn Walker + 'a> {
        self.settings.simd.dispatch(self)
    }

    fn on<S: Isa>(self, isa: S, tree: impl Tree + Send + 'a) -> Box<dyn Walker + 'a> {
        let counting = Counting::new(tree, self.problem, self.memo);
        let efforts = self.tables.map_or(LINK_EFFORTS, Tables::efforts);
        Box::new(TreeWalker { isa, counting, walk: Walk::default(), efforts, taken: Work::default() })
    }
}

impl<'a> WithIsa for WalkerRecipe<'a> {
    type Output = Box<dyn Walker + 'a>;

    fn run<S: Isa>(self, isa: S) -> Self::Output {
        let Self { problem, tables, reach, failures, settings, .. } = self;
        let is_plain = failures.is_empty() && !problem.has_multiplicities();
        let scalar = fearless_simd::Fallback::new();
        match tables {
            Some(tables) if is_plain => self.on(isa, Bitset::new(isa, problem, tables, reach)),
            Some(tables) => self.on(isa, BoundedBitset::new(isa, problem, tables, reach, failures)),
            None if is_plain => self.on(scalar, Dlx::new(problem, settings.choice)),
            None => self.on(scalar, Bounded::new(problem, settings.choice, failures)),
        }
    }
}

struct TreeWalker<'a, S, T> {
    isa: S,
    counting: Counting<'a, T>,
    walk: Walk,
    /// About the nanoseconds for a node, and for an update.
    efforts: (f64, f64),
    /// The totals at the last [`Walker::take_work`].
    taken: Work,
}

impl<S: Isa, T: Tree + Send> Walker for TreeWalker<'_, S, T> {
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
            let soon = until.min(self.walk.nodes + 64);
            let in_bulk = self.counting.in_bulk;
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
        let nodes = self.counting.nodes();
        let size = self.counting.size();
        let effort = nodes as f64 * self.efforts.0 + self.updates() as f64 * self.efforts.1;
        let totals = Work { nodes, updates: self.updates(), remembered: self.counting.hits, size, effort };
        totals.since(std::mem::replace(&mut self.taken, totals))
    }
}

impl<S: Isa, T: Tree> Tree for TreeWalker<'_, S, T> {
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
