//! The schedule: which nodes fill the lanes next.
//!
//! A split has two children. One that is still open goes on the `hot` stack, which is served first, so each
//! puzzle dives as a depth-first search would. If both are open the second waits on the `cold` stack, and is
//! never looked at again if the dive finds all the solutions that are wanted.
//!
//! ```text
//! new puzzles ──▶ deduce ──▶ hot stack ──▶ split ──▶ deduce on both children
//!                   │          ▲   ▲                   │       │        │
//!                   ▼          │   └── first open one ─┘       │        ▼
//!           solved, or dead    └── cold stack ◀── second one ──┘   solved, or dead
//! ```
//!
//! A search for the smallest solution splits in reading order. It need not be strictly depth-first: each node has a
//! [rank](Owner), and a solution rules out the nodes of higher rank.

use std::time::Instant;

use super::fork::Fork;
use super::kernel::Kernel;
use super::ledger::SplitLedger;
use super::owner::Owner;
use super::pool::NodeStack;
use super::transpose::Transposer;
use crate::board::Grids;
use crate::solve::{Answers, Goal};
use xdoku_base::bits::ones;
use xdoku_base::simd::{Isa, MAX_WORDS, Plane, enter, select};

/// Rounds go on while more than this percentage of the lanes settled a cell in the last one.
const NEW_PUZZLES_MOVING: usize = 15;
const CHILDREN_MOVING: usize = 31;
/// At this many blocks the cold stack is worked off before new puzzles come in, so that it stays in the cache.
const COLD_BLOCKS: usize = 8;
/// Second children are left unsettled while more than these percentages of the cold nodes are never wanted, and of the
/// first children live. That is so of puzzles with many solutions.
const UNWANTED_FOR_DIVING: usize = 70;
const SURVIVORS_FOR_DIVING: usize = 85;

/// One of the two children of a split, or a new puzzle, which lies where a first child does.
#[derive(Clone, Copy, PartialEq)]
enum Child {
    None,
    First,
    Second,
}

/// Where open nodes wait.
#[derive(Clone, Copy, PartialEq)]
enum StackName {
    Hot,
    Cold,
}

/// How often something has been so of late.
#[derive(Default)]
struct RecentShare {
    all: usize,
    part: usize,
}

impl RecentShare {
    const REMEMBERED: usize = 2048;

    fn add(&mut self, part: usize, all: usize) {
        self.part += part;
        self.all += all;
        while self.all > Self::REMEMBERED {
            self.part /= 2;
            self.all /= 2;
        }
    }

    fn exceeds(&self, percent: usize) -> bool {
        100 * self.part > percent * self.all
    }
}

/// The search, on one instruction set.
pub(super) trait LaneSearch: Send {
    /// Answers the puzzles, but for those that it returns: it has lost patience with them.
    fn run(&mut self, puzzles: &Grids, answers: &mut Answers) -> &[usize];
}

/// The working memory of the search.
pub(super) struct Lanes<S: Isa> {
    isa: S,
    kernel: Box<dyn Kernel<S>>,
    transposer: Transposer<S>,
    fork: Fork<S>,
    /// The nodes being worked on, and their second children.
    first: Vec<Plane<S>>,
    second: Vec<Plane<S>>,
    /// Of the node in each lane, and of its second child.
    owners: Vec<Owner>,
    second_owners: Vec<Owner>,
    hot: NodeStack<S>,
    cold: NodeStack<S>,
    /// Of the cold nodes, those that were never wanted; and of the first children, those that lived.
    unwanted: RecentShare,
    survivors: RecentShare,
    ledger: SplitLedger,
}

impl<S: Isa> LaneSearch for Lanes<S> {
    fn run(&mut self, puzzles: &Grids, answers: &mut Answers) -> &[usize] {
        self.ledger.open(puzzles, answers.goal());
        self.owners.fill(self.ledger.nobody());
        let mut next = 0;
        let mut draining = false;
        while next < puzzles.len() || self.hot.len() + self.cold.len() > 0 {
            if answers.is_cancelled() {
                let waiting = self.hot.owners().iter().chain(self.cold.owners()).map(|node| node.puzzle());
                self.ledger.call_off(waiting.chain(next..puzzles.len()), answers);
                self.hot.clear();
                self.cold.clear();
                break;
            }
            let started = answers.goal().timeout().map(|_| Instant::now());
            if self.hot.len() < S::LANES {
                let most = if draining { S::LANES } else { COLD_BLOCKS * S::LANES };
                if self.cold.len() >= most || next >= puzzles.len() {
                    let dropped = self.cold.drop_rows(|owner| self.ledger.is_wanted(owner));
                    self.unwanted.add(dropped, dropped);
                }
                draining = self.cold.len() >= most;
            }
            let worked = if self.hot.len() >= S::LANES {
                self.deepen(StackName::Hot, answers)
            } else if next < puzzles.len() && !draining {
                next += S::LANES;
                self.admit(puzzles, next - S::LANES, answers)
            } else {
                self.deepen(if self.cold.len() > 0 { StackName::Cold } else { StackName::Hot }, answers)
            };
            if let Some(started) = started {
                let owners = worked.lanes().map(|lane| self.owners[lane].puzzle());
                self.ledger.charge(owners, started.elapsed().as_secs_f64() / worked.count() as f64, answers);
            }
        }
        debug_assert_eq!(self.hot.len() + self.cold.len(), 0, "no node is left for the next batch");
        self.ledger.close(answers)
    }
}

impl<S: Isa> Lanes<S> {
    pub fn new(isa: S, kernel: Box<dyn Kernel<S>>) -> Self {
        let planes = kernel.layout().planes().next_multiple_of(S::WORDS);
        Self {
            isa,
            transposer: Transposer::new(isa, kernel.layout()),
            fork: Fork::new(isa, kernel.layout()),
            kernel,
            first: vec![isa.splat(0); planes],
            second: vec![isa.splat(0); planes],
            owners: vec![Owner::root_of(0); S::LANES],
            second_owners: vec![Owner::root_of(0); S::LANES],
            hot: NodeStack::new(planes),
            cold: NodeStack::new(planes),
            unwanted: RecentShare::default(),
            survivors: RecentShare::default(),
            ledger: SplitLedger::default(),
        }
    }

    /// Fills the lanes with the puzzles from `start` on, and takes them as far as deduction goes.
    fn admit(&mut self, puzzles: &Grids, start: usize, answers: &mut Answers) -> Plane<S> {
        let count = S::LANES.min(puzzles.len() - start);
        let layout = self.kernel.layout();
        self.transposer.read(&puzzles.cells()[layout.area() * start..], count, &mut self.first);
        self.owners[..count]
            .iter_mut()
            .zip(start..)
            .for_each(|(owner, index)| *owner = Owner::root_of(index));
        for lane in 0..count.min(puzzles.count_to_last_elimination().saturating_sub(start)) {
            for elimination in puzzles.eliminations_of(start + lane) {
                let plane =
                    &mut self.first[layout.plane_of(elimination.cell.into(), elimination.digit.into())];
                plane.words_mut()[lane / 64] &= !(1 << (lane % 64));
            }
        }
        let lanes = self.isa.first_lanes(count);
        let open = self.settle(Child::None, lanes, NEW_PUZZLES_MOVING, answers);
        self.push(StackName::Hot, open);
        lanes
    }

    /// Pops a block of nodes, and splits those that are still wanted.
    fn deepen(&mut self, stack: StackName, answers: &mut Answers) -> Plane<S> {
        let isa = self.isa;
        let pool = if stack == StackName::Cold { &mut self.cold } else { &mut self.hot };
        let count = enter!(isa, pool.pop(isa, &mut self.first, &mut self.owners));
        let lanes = self.wanted(isa.first_lanes(count));
        let wanted = lanes.count();
        if stack == StackName::Cold {
            self.unwanted.add(count - wanted, count);
        }
        // Many cold nodes may belong to finished puzzles. Packing the rest costs less than idle lanes.
        if wanted == 0 || (stack == StackName::Cold && wanted < S::LANES * 7 / 8) {
            self.push(StackName::Hot, lanes);
        } else if count <= S::LANES / 2 {
            self.branch_side_by_side(lanes, answers);
        } else if self.diving_pays() {
            self.dive(lanes, answers);
        } else {
            self.branch(lanes, answers);
        }
        lanes
    }

    fn diving_pays(&self) -> bool {
        self.unwanted.exceeds(UNWANTED_FOR_DIVING) && self.survivors.exceeds(SURVIVORS_FOR_DIVING)
    }

    /// Splits each node and settles both children.
    fn branch(&mut self, lanes: Plane<S>, answers: &mut Answers) {
        let twins = self.split(lanes, answers.goal());
        let first = self.settle(Child::First, lanes, CHILDREN_MOVING, answers);
        let second = self.settle(Child::Second, twins, CHILDREN_MOVING, answers);
        let either = self.keep_one_child(first, second);
        self.push(StackName::Hot, either);
    }

    /// As [`Self::branch`], for nodes in the lower half of the lanes, whose second children then fit the upper half.
    fn branch_side_by_side(&mut self, lanes: Plane<S>, answers: &mut Answers) {
        let twins = self.split(lanes, answers.goal());
        let children = enter!(self.isa, {
            for (a, b) in self.first.iter_mut().zip(&self.second) {
                *a = a.beside(*b);
            }
            lanes.beside(twins)
        });
        self.owners[S::LANES / 2..].copy_from_slice(&self.second_owners[..S::LANES / 2]);
        let open = self.settle(Child::None, children, CHILDREN_MOVING, answers);
        self.push(StackName::Hot, open);
    }

    /// Follows first children for as long as they keep the lanes busy, and spends nothing on second ones.
    fn dive(&mut self, mut lanes: Plane<S>, answers: &mut Answers) {
        let busy = lanes.count() * 4 / 5;
        while lanes.count() > busy {
            let twins = self.split(lanes, answers.goal());
            let first = self.settle(Child::First, lanes, CHILDREN_MOVING, answers);
            let either = self.keep_one_child(first, twins);
            lanes = self.wanted(either);
            // The caller keeps the cold stack in bounds.
            if self.cold.len() > 4 * COLD_BLOCKS * S::LANES {
                break;
            }
        }
        self.push(StackName::Hot, lanes);
    }

    /// Returns the lanes that have a second child.
    fn split(&mut self, lanes: Plane<S>, goal: Goal) -> Plane<S> {
        let isa = self.isa;
        for (owners, &word) in self.owners.as_chunks().0.iter().zip(lanes.words()) {
            self.ledger.note_splits(owners, word);
        }
        self.second_owners.copy_from_slice(&self.owners);
        if goal.is_in_order() {
            self.rank_children(lanes);
            enter!(isa, self.fork.choose_in_order(isa, &self.first));
        } else {
            self.kernel.choose(&self.first, &mut self.fork.chosen);
        }
        enter!(isa, lanes & self.fork.divide(isa, &mut self.first, &mut self.second))
    }

    fn rank_children(&mut self, lanes: Plane<S>) {
        for lane in lanes.lanes() {
            let parent = self.owners[lane];
            if !parent.has_room() {
                self.ledger.give_up(parent.puzzle());
            }
            [self.owners[lane], self.second_owners[lane]] = parent.children();
        }
    }

    /// Given the lanes where each child is open, leaves one child in the first block and any other on the cold stack.
    /// Returns the lanes that have one.
    fn keep_one_child(&mut self, first: Plane<S>, second: Plane<S>) -> Plane<S> {
        let (either, both) = enter!(self.isa, {
            for (a, b) in self.first.iter_mut().zip(&self.second) {
                *a = select(first, *a, *b);
            }
            (first | second, first & second)
        });
        if both.count() < S::LANES / 2 || !self.diving_pays() {
            self.push(StackName::Cold, both);
        } else {
            // These will hardly be needed, so the gaps are not worth closing.
            let mut owners = [self.ledger.nobody(); 64 * MAX_WORDS];
            both.lanes().for_each(|lane| owners[lane] = self.second_owners[lane]);
            enter!(self.isa, self.cold.push(self.isa, &self.second, &owners, self.isa.splat(!0)));
        }
        either
    }

    /// Those of the lanes whose nodes need more search.
    fn wanted(&self, mut lanes: Plane<S>) -> Plane<S> {
        for (word, owners) in lanes.words_mut().iter_mut().zip(self.owners.as_chunks().0) {
            if *word != 0 {
                *word &= self.ledger.wanted_among(owners);
            }
        }
        lanes
    }

    /// Runs rounds of deduction on one block while they pay. Records its solutions and returns its open lanes.
    fn settle(
        &mut self,
        child: Child,
        mut alive: Plane<S>,
        worthwhile: usize,
        answers: &mut Answers,
    ) -> Plane<S> {
        let options = if child == Child::Second { &mut self.second } else { &mut self.first };
        let mut is_first_round = true;
        let lanes = alive.count();
        self.kernel.begin();
        let (solved, open) = loop {
            let survey = self.kernel.round(options);
            let (solved, open, moving) = enter!(self.isa, {
                alive = alive & survey.alive;
                let open = alive & survey.open;
                (alive ^ open, open, if is_first_round { open } else { open & survey.moving }.count())
            });
            // While every open lane moves, another round may spare the block a push.
            if moving * 100 <= lanes * worthwhile && (moving == 0 || moving < open.count()) {
                break (solved, open);
            }
            is_first_round = false;
        };
        if child == Child::First {
            self.survivors.add(alive.count(), lanes);
        }
        self.record(child, solved, answers);
        open
    }

    fn record(&mut self, child: Child, solved: Plane<S>, answers: &mut Answers) {
        let (options, owners) = match child {
            Child::Second => (&self.second, &self.second_owners),
            Child::First | Child::None => (&self.first, &self.owners),
        };
        let goal = answers.goal();
        let mut is_encoded = false;
        for (w, (&word, owners)) in solved.words().iter().zip(owners.as_chunks::<64>().0).enumerate() {
            let is_kept = |bit: usize| {
                let node = owners[bit % 64];
                self.ledger.is_wanted(node) && (goal.is_in_order() || answers.keeps_next(node.puzzle()))
            };
            if goal.keep() > 0 && ones(word).any(is_kept) {
                if !std::mem::replace(&mut is_encoded, true) {
                    self.transposer.encode(options);
                }
                self.transposer.write(w);
            }
            for bit in ones(word) {
                let node = owners[bit % 64];
                self.ledger.note_solution(node, || {
                    let wants_more = if goal.keep() == 0 {
                        answers.count_one(node.puzzle())
                    } else if goal.is_in_order() {
                        // Only the nodes before this one can hold a smaller solution.
                        answers.forget(node.puzzle());
                        answers.record(node.puzzle(), self.transposer.board(bit));
                        return node.rank;
                    } else {
                        answers.record(node.puzzle(), self.transposer.board(bit))
                    };
                    u32::MAX * u32::from(wants_more)
                });
            }
        }
    }

    fn push(&mut self, stack: StackName, keep: Plane<S>) {
        let (pool, options, owners) = match stack {
            StackName::Hot => (&mut self.hot, &self.first, &self.owners),
            StackName::Cold => (&mut self.cold, &self.second, &self.second_owners),
        };
        if keep.is_any() {
            enter!(self.isa, pool.push(self.isa, options, owners, keep));
        }
    }
}
