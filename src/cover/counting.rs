//! Counting: a tree that adds up its solutions instead of stopping at them, and skips subproblems already counted.
//!
//! Whether remembering pays depends on the problem and on the depth. So each depth keeps an account, in nodes: a
//! look-up is a cost, and a hit earns the nodes that it saves. A depth in debt sleeps, for longer each time.

use super::Problem;
use super::memo::{Known, Memo};
use super::tree::{Node, Tree};

/// What a look-up and the store after it cost, in nodes.
const PRICE: i64 = 3;
/// What a depth may spend on a try, and the most that it may save up.
const CREDIT: i64 = 1_500;
const MAX_CREDIT: i64 = 1_000_000;

#[derive(Clone, Copy, Default)]
struct Account {
    balance: i64,
    /// The branches to let pass before looking again, and how many it was last time.
    asleep: u64,
    last_sleep: u64,
}

/// A subproblem that was not found, and will be stored when its level closes.
struct Pending {
    depth: usize,
    count_before: u128,
    nodes_before: u64,
}

pub(super) struct Counting<'a, T> {
    pub tree: T,
    problem: &'a Problem,
    memo: Option<&'a Memo>,
    /// Saturates, and is then no longer exact.
    pub count: u128,
    pub hits: u64,
    /// Nodes that the tree counted in bulk, and the walk never saw.
    pub swept: u64,
    nodes: u64,
    depth: usize,
    accounts: Vec<Account>,
    pending: Vec<Pending>,
    /// The key of each node on the path. They are worked out only when needed: those past `keyed` are stale.
    keys: Vec<u64>,
    keyed: usize,
    stores: usize,
}

impl<'a, T: Tree> Counting<'a, T> {
    pub fn new(tree: T, problem: &'a Problem, memo: Option<&'a Memo>) -> Self {
        let depths = memo.map_or(0, |_| problem.primary() + 1);
        let (accounts, keys) = (
            vec![Account { balance: CREDIT, ..Account::default() }; depths],
            vec![0; depths * memo.map_or(0, |memo| memo.key_words)],
        );
        Self {
            tree,
            problem,
            memo,
            count: 0,
            hits: 0,
            swept: 0,
            nodes: 0,
            depth: 0,
            accounts,
            pending: Vec::new(),
            keys,
            keyed: 0,
            stores: 0,
        }
    }

    /// Starts counting from 0, where the tree inside has been walked to `depth` directly.
    pub fn restart(&mut self, depth: usize) {
        (self.count, self.depth, self.keyed) = (0, depth, 0);
        self.pending.clear();
    }

    /// Returns whether the current node's count was known.
    fn look_up(&mut self, memo: &Memo) -> bool {
        #[cfg(test)]
        tests::LOOK_UPS.set(tests::LOOK_UPS.get() + 1);
        let width = memo.key_words;
        for depth in self.keyed..self.depth {
            self.keys.copy_within(depth * width..(depth + 1) * width, (depth + 1) * width);
            for &class in
                self.tree.option_at(depth).map_or(&[][..], |option| &memo.class_of[self.problem.span(option)])
            {
                self.keys[(depth + 1) * width + class as usize / 64] |= 1 << (class % 64);
            }
        }
        self.keyed = self.depth;
        let (account, known) =
            (&mut self.accounts[self.depth], memo.get(&self.keys[self.depth * width..][..width]));
        account.balance =
            MAX_CREDIT.min(account.balance - PRICE + known.map_or(0, |known| known.cost.into()));
        if account.balance < 0 {
            let sleep = (2 * account.last_sleep).max(CREDIT as u64);
            *account = Account { balance: CREDIT + sleep as i64 / 16, asleep: sleep, last_sleep: sleep };
        }
        match known {
            Some(known) => (self.count, self.hits) = (self.count.saturating_add(known.count), self.hits + 1),
            None => self.pending.push(Pending {
                depth: self.depth,
                count_before: self.count,
                nodes_before: self.nodes,
            }),
        }
        // The nodes saved are part of what the subproblems above would cost again.
        self.nodes = self.nodes.saturating_add(known.map_or(0, |known| known.cost.min(16).into()));
        known.is_some()
    }

    fn store(&mut self) {
        let (Some(memo), Some(pending)) = (self.memo, self.pending.pop()) else { return };
        let cost = u32::try_from(self.nodes - pending.nodes_before).unwrap_or(u32::MAX);
        if i64::from(cost) > PRICE && self.count < u128::MAX {
            let key = &self.keys[self.depth * memo.key_words..][..memo.key_words];
            memo.put(key, Known { count: self.count - pending.count_before, cost });
            self.stores += 1;
            if self.stores == 64 {
                memo.note_stores(std::mem::take(&mut self.stores));
            }
        }
    }
}

impl<T: Tree> Tree for Counting<'_, T> {
    #[inline(always)]
    fn open(&mut self) -> Node {
        self.nodes += 1;
        let degree = match self.tree.open() {
            Node::Branch(degree) => degree,
            leaf => {
                self.count = self.count.saturating_add((leaf == Node::Solved).into());
                return Node::Dead;
            }
        };
        if let Some(memo) = self.memo.filter(|_| degree > 1) {
            let asleep = &mut self.accounts[self.depth].asleep;
            if *asleep > 0 {
                *asleep -= 1;
            } else if self.look_up(memo) {
                self.tree.close();
                return Node::Dead;
            }
        }
        let Some(below) = self.tree.count_below() else { return Node::Branch(degree) };
        self.count = self.count.saturating_add(below.count.into());
        self.swept += below.nodes;
        // Nodes counted in bulk are several times cheaper.
        self.nodes += below.nodes / 4;
        self.close();
        Node::Dead
    }

    #[inline(always)]
    fn take(&mut self) {
        self.keyed = self.keyed.min(self.depth);
        self.depth += 1;
        self.tree.take();
    }

    #[inline(always)]
    fn untake(&mut self) {
        self.depth -= 1;
        self.tree.untake();
    }

    #[inline(always)]
    fn skip(&mut self) {
        self.tree.skip();
    }

    #[inline(always)]
    fn close(&mut self) {
        self.tree.close();
        if self.pending.last().is_some_and(|pending| pending.depth == self.depth) {
            self.store();
        }
    }

    fn option_at(&self, depth: usize) -> Option<usize> {
        self.tree.option_at(depth)
    }

    fn updates(&self) -> u64 {
        self.tree.updates()
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use crate::batch::Threads;
    use crate::cover::{Builder, Method, Search};

    thread_local!(pub static LOOK_UPS: Cell<u64> = const { Cell::new(0) });

    #[test]
    fn the_memo_switches_off_where_nothing_repeats() {
        // No two ways to place some queens leave the same squares free.
        let (side, mut builder) = (12, Builder::new());
        (0..2 * side).for_each(|line| builder.primary(line).unwrap());
        (2 * side..6 * side).for_each(|diagonal| builder.secondary(diagonal).unwrap());
        for (row, column) in (0..side * side).map(|square| (square / side, square % side)) {
            builder.option([row, side + column, 2 * side + row + column, 5 * side + row - column]).unwrap();
        }
        let outcome = Search::new(&builder.build()).with_method(Method::Dlx).count(&Threads::new(1));
        assert_eq!(outcome.count, 14_200);
        // Left on, it would look at every node that branches, which is about one in three.
        assert!((1..outcome.nodes / 8).contains(&LOOK_UPS.get()), "{} in {}", LOOK_UPS.get(), outcome.nodes);
    }
}
