//! A tree and a walk on it, behind one interface, so that the drivers need not know the method or instruction set.

use super::bitset::{Bitset, Tables};
use super::bounded::Bounded;
use super::counting::Counting;
use super::dlx::Dlx;
use super::memo::Memo;
use super::tree::{Stop, Task, Tree, Walk};
use super::{ItemChoice, Problem};
use crate::simd::{Isa, WithIsa, enter};

pub(super) trait Walker: Send {
    /// Goes to the start of a task, from wherever it is.
    fn begin(&mut self, task: &Task);
    /// Searches on until a solution, the end, or the walk has examined `until` nodes.
    fn list(&mut self, until: u64) -> Stop;
    /// The same, never stopping at a solution. Also returns the task's solutions so far.
    fn count(&mut self, until: u64) -> (Stop, u128);
    /// Appends the current solution's options, smallest first.
    fn solution(&self, options: &mut Vec<usize>);
    fn walk(&mut self) -> &mut Walk;
    /// Updates and memo hits, since it was made.
    fn totals(&self) -> (u64, u64);
}

struct On<'a, S, T> {
    isa: S,
    counting: Counting<'a, T>,
    walk: Walk,
}

impl<S: Isa, T: Tree + Send> Walker for On<'_, S, T> {
    fn begin(&mut self, task: &Task) {
        enter!(self.isa, self.walk.begin(&mut self.counting.tree, task));
        self.counting.restart(self.walk.steps.len());
    }

    fn list(&mut self, until: u64) -> Stop {
        enter!(self.isa, self.walk.advance(&mut self.counting.tree, until))
    }

    fn count(&mut self, until: u64) -> (Stop, u128) {
        loop {
            // Any node may stand for many that were counted in bulk, so the total is brought up to date often.
            let soon = until.min(self.walk.nodes + 64);
            let stop = enter!(self.isa, self.walk.advance(&mut self.counting, soon));
            self.walk.nodes += std::mem::take(&mut self.counting.swept);
            if stop != Stop::Paused || self.walk.nodes >= until {
                return (stop, self.counting.count);
            }
        }
    }

    fn solution(&self, options: &mut Vec<usize>) {
        let start = options.len();
        options.extend(self.walk.options(&self.counting.tree));
        options[start..].sort_unstable();
    }

    fn walk(&mut self) -> &mut Walk {
        &mut self.walk
    }

    fn totals(&self) -> (u64, u64) {
        (self.counting.updates(), self.counting.hits)
    }
}

/// What a walker is made from. With `tables` it searches bitsets, and otherwise dancing links.
#[derive(Clone, Copy)]
pub(super) struct Plan<'a> {
    pub problem: &'a Problem,
    pub tables: Option<&'a Tables>,
    pub reach: u32,
    pub memo: Option<&'a Memo>,
    pub choice: ItemChoice,
}

impl<'a> Plan<'a> {
    fn on<S: Isa>(self, isa: S, tree: impl Tree + Send + 'a) -> Box<dyn Walker + 'a> {
        Box::new(On { isa, counting: Counting::new(tree, self.problem, self.memo), walk: Walk::default() })
    }
}

impl<'a> WithIsa for Plan<'a> {
    type Output = Box<dyn Walker + 'a>;

    fn run<S: Isa>(self, isa: S) -> Self::Output {
        let scalar = fearless_simd::Fallback::new();
        match self.tables {
            Some(tables) => self.on(isa, Bitset::new(isa, self.problem, tables, self.reach)),
            None if self.problem.has_multiplicities() => {
                self.on(scalar, Bounded::new(self.problem, self.choice))
            }
            None => self.on(scalar, Dlx::new(self.problem, self.choice)),
        }
    }
}
