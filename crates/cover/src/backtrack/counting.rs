//! A tree that adds up the solutions that it is not asked to stop at, and skips subproblems already counted.
//!
//! Whether remembering pays depends on the problem and on the depth. So each depth keeps an account, in nodes: a
//! look-up is a cost, and a hit earns the nodes that it saves. A depth in debt sleeps, for longer each time.

use crate::backtrack::memo::{Known, Memo};
use crate::count::Count;
use crate::problem::numbered::Problem;
use crate::tree::{Node, Tree};

/// What a look-up and the store after it cost, in nodes.
const PRICE: i64 = 3;
/// What a depth may spend on a try, and the most that it may save up.
const CREDIT: i64 = 1_500;
const MAX_CREDIT: i64 = 1_000_000;
/// A listing counts in bulk, to pass over what is empty, while it finds fewer solutions than one in this many nodes.
const SPARSE: u64 = 256;

/// The solutions to stop at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    None,
    Every,
    /// The one that has this many before it in the task.
    After(Count),
}

/// What the memo has earned at one depth, less what it has cost.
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
    count_before: Count,
    cost_before: u64,
    size_before: f64,
}

pub(crate) struct Counting<'a, T> {
    pub tree: T,
    problem: &'a Problem,
    memo: Option<&'a Memo>,
    pub wanted: Wanted,
    /// The task's solutions so far.
    pub count: Count,
    pub hits: u64,
    /// Nodes that were walked, that the tree counted in bulk, and that hits saved.
    walked: u64,
    pub in_bulk: u64,
    saved: f64,
    /// The hits, as they add to what the subproblems above them would cost again.
    hit_costs: u64,
    stops: u64,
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
        let levels =
            problem.primary() + if problem.has_multiplicities() { problem.option_count() } else { 0 };
        let depths = memo.map_or(0, |_| levels + 1);
        Self {
            tree,
            problem,
            memo,
            wanted: Wanted::None,
            count: Count::ZERO,
            hits: 0,
            walked: 0,
            in_bulk: 0,
            saved: 0.0,
            hit_costs: 0,
            stops: 0,
            depth: 0,
            accounts: vec![Account { balance: CREDIT, ..Account::default() }; depths],
            pending: Vec::new(),
            keys: vec![0; depths * memo.map_or(0, |memo| memo.key_words)],
            keyed: 0,
            stores: 0,
        }
    }

    /// Starts counting from 0, where the tree inside has been walked to `depth` directly.
    pub fn restart(&mut self, depth: usize) {
        self.count = Count::ZERO;
        self.depth = depth;
        self.keyed = 0;
        self.pending.clear();
    }

    /// The nodes examined, since it was made.
    pub fn nodes(&self) -> u64 {
        self.walked + self.in_bulk
    }

    /// The nodes that it would have examined with no memo.
    pub fn size(&self) -> f64 {
        self.nodes() as f64 + self.saved
    }

    /// What the search so far has cost, in walked nodes. Those counted in bulk are several times cheaper.
    fn cost(&self) -> u64 {
        self.walked + self.in_bulk / 4 + self.hit_costs
    }

    /// Adds the next `count` solutions, unless one of them is wanted.
    #[inline(always)]
    fn pass_over(&mut self, count: &Count) -> bool {
        let is_unwanted = match &self.wanted {
            Wanted::None => true,
            Wanted::Every => *count == Count::ZERO,
            Wanted::After(before) => self.count.clone() + count <= *before,
        };
        if is_unwanted {
            self.count += count;
        }
        is_unwanted
    }

    /// Works out the key of the current node.
    fn update_key(&mut self, memo: &Memo) {
        let width = memo.key_words;
        if memo.class_of.is_empty() {
            let key = &mut self.keys[self.depth * width..][..width];
            key.fill(0);
            self.tree.write_key(key);
            return;
        }
        for depth in self.keyed..self.depth {
            self.keys.copy_within(depth * width..(depth + 1) * width, (depth + 1) * width);
            for &class in
                self.tree.option_at(depth).map_or(&[][..], |option| &memo.class_of[self.problem.span(option)])
            {
                self.keys[(depth + 1) * width + class as usize / 64] |= 1 << (class % 64);
            }
        }
        self.keyed = self.depth;
    }

    /// Returns whether the current node was known, and has been passed over.
    fn look_up(&mut self, memo: &Memo) -> bool {
        #[cfg(test)]
        tests::LOOK_UPS.set(tests::LOOK_UPS.get() + 1);
        self.update_key(memo);
        let known = memo.get(&self.keys[self.depth * memo.key_words..][..memo.key_words]);
        if known.is_none() {
            let count_before = self.count.clone();
            let cost_before = self.cost();
            let size_before = self.size();
            self.pending.push(Pending { depth: self.depth, count_before, cost_before, size_before });
        }
        let passed = known.filter(|known| self.pass_over(&known.count));
        let earned = passed.as_ref().map_or(0, |known| (known.cost as i64).min(MAX_CREDIT));
        let account = &mut self.accounts[self.depth];
        account.balance = MAX_CREDIT.min(account.balance - PRICE + earned);
        if account.balance < 0 {
            let sleep = (2 * account.last_sleep).max(CREDIT as u64);
            *account = Account { balance: CREDIT + sleep as i64 / 16, asleep: sleep, last_sleep: sleep };
        }
        let Some(known) = passed else { return false };
        self.hits += 1;
        self.hit_costs += earned.min(16) as u64;
        self.saved += f64::from(known.size);
        true
    }

    /// Remembers the subproblem whose level has just closed, if it cost more than a look-up.
    fn store(&mut self) {
        let (Some(memo), Some(pending)) = (self.memo, self.pending.pop()) else { return };
        let count = self.count.minus(&pending.count_before);
        let cost = self.cost() - pending.cost_before;
        if cost > PRICE as u64 && (self.wanted != Wanted::Every || count == Count::ZERO) {
            let key = &self.keys[self.depth * memo.key_words..][..memo.key_words];
            memo.put(
                key,
                Known { count, cost: cost as f32, size: (self.size() - pending.size_before) as f32 },
            );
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
        self.walked += 1;
        let degree = match self.tree.open() {
            Node::Branch(degree) => degree,
            Node::Solved if !self.pass_over(&Count::ONE) => {
                self.count += &Count::ONE;
                self.stops += 1;
                return Node::Solved;
            }
            _ => return Node::Dead,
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
        if self.stops * SPARSE < self.nodes()
            && let Some(below) = self.tree.count_below()
            && self.pass_over(&u128::from(below.count).into())
        {
            self.in_bulk += below.nodes;
            self.close();
            return Node::Dead;
        }
        Node::Branch(degree)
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

    use crate::{Builder, Method, Search};
    use xdoku_base::threads::Threads;

    thread_local!(pub static LOOK_UPS: Cell<u64> = const { Cell::new(0) });

    #[test]
    fn the_memo_switches_off_where_nothing_repeats() {
        // No two ways to place some queens leave the same squares free.
        let side = 12;
        let mut builder = Builder::new();
        (0..2 * side).for_each(|line| builder.primary(line).unwrap());
        (2 * side..6 * side).for_each(|diagonal| builder.secondary(diagonal).unwrap());
        for (row, column) in (0..side * side).map(|square| (square / side, square % side)) {
            builder.option([row, side + column, 2 * side + row + column, 5 * side + row - column]).unwrap();
        }
        let tally = Search::new(&builder.build()).with_method(Method::Dlx).tally(&Threads::new(1));
        assert_eq!(tally.count().to_u128(), Some(14_200));
        // Left on, it would look at every node that branches, which is about one in three.
        assert!((1..tally.nodes() / 8).contains(&LOOK_UPS.get()), "{} in {}", LOOK_UPS.get(), tally.nodes());
    }
}
