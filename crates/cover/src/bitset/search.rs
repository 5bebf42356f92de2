//! The search tree on bitsets, and the counting of its small subtrees in bulk.

use xdoku_base::simd::{Isa, enter};

use crate::bitset::frame::{Frame, WORTH_A_FRAME, fill_ones, is_worth_a_frame, learn, updated_mean};
use crate::bitset::tables::Tables;
use crate::problem::numbered::Problem;
use crate::tree::{Node, Subtotal, Tree};

/// A reach is the number of options from which an item counts as no better than the first.
///
/// Branching on the item with fewest options is usually best. But in a large tiling it hops between corners, and
/// leaves ragged regions whose dead ends show late. Keeping to the first item, unless another is nearly forced, can
/// then shrink the tree tenfold, while elsewhere it grows it a hundredfold.
pub(crate) const ANYWHERE: u32 = 1 << 19;
/// The reach that keeps to the first item, unless another has three options or fewer.
pub(crate) const NEAR_THE_FIRST: u32 = 4;

/// A subtree is counted in bulk if it promises to have no more nodes than this. Larger ones gain more from
/// smaller frames, and from the memo. The entries are for frames of one to four words: one word can't get smaller,
/// so there that pays for longer, and wider frames are never counted so.
const WORTH_BULK: [f32; 4] = [150.0, WORTH_A_FRAME, WORTH_A_FRAME, WORTH_A_FRAME];
/// Counting in bulk gives up at this many nodes, so that its queue stays in the cache.
const BULK: usize = 2048;

/// A node, and if it branches, the alternative being tried.
#[derive(Clone, Copy, Default)]
struct Level {
    frame: usize,
    /// Where its live options are in `Bitset::live`.
    live: usize,
    uncovered: u32,
    item: usize,
    /// The item's options yet to try are these bits of this word, and all in later words. 0 until it is entered.
    word: usize,
    untried: u64,
    /// `Bitset::nodes` when it was opened.
    opened_at: u64,
    /// The running mean of the nodes below a branch at this depth. It steers speed, and never the order.
    typical: f32,
}

impl Level {
    #[inline(always)]
    fn option(&self) -> usize {
        64 * self.word + self.untried.trailing_zeros() as usize
    }
}

pub(crate) struct Bitset<'a, S> {
    isa: S,
    problem: &'a Problem,
    tables: &'a Tables,
    frames: Vec<Frame>,
    /// The current node is at `depth`, after the levels that lead to it.
    levels: Vec<Level>,
    depth: usize,
    live: Vec<u64>,
    /// The nodes being counted in bulk: the live options of each, and its number of uncovered items.
    queue: Vec<u64>,
    nodes: u64,
    updates: u64,
    reach: u32,
}

impl<'a, S: Isa> Bitset<'a, S> {
    pub fn new(isa: S, problem: &'a Problem, tables: &'a Tables, reach: u32) -> Self {
        let root = Frame::root::<S>(problem, tables);
        let depths = problem.primary() + 2;
        let mut live = vec![0; depths * root.words];
        fill_ones(&mut live[..root.words], root.options.len());
        let levels =
            vec![
                Level { uncovered: problem.primary() as u32, typical: f32::INFINITY, ..Level::default() };
                depths
            ];
        Self {
            isa,
            problem,
            tables,
            frames: vec![root],
            levels,
            depth: 0,
            live,
            queue: Vec::new(),
            nodes: 0,
            updates: 0,
            reach,
        }
    }

    /// Readies a branch for its first alternative. That waits until now because a count may be remembered instead.
    #[inline(always)]
    fn enter_branch(&mut self) {
        let level = &self.levels[self.depth];
        let live = &self.live[level.live..][..self.frames[level.frame].words];
        if is_worth_a_frame(live, level.typical) {
            enter!(self.isa, self.repack());
        }
        self.levels[self.depth].word = usize::MAX;
        self.find_untried();
    }

    #[inline(always)]
    fn repack(&mut self) {
        let level = &mut self.levels[self.depth];
        if self.frames.len() == level.frame + 1 {
            self.frames.push(Frame::default());
        }
        let [old, new, ..] = &mut self.frames[level.frame..] else { return };
        let live = &mut self.live[level.live..][..old.words];
        level.item = new.pick(self.isa, old, live, level.uncovered as usize, level.item);
        level.frame += 1;
        fill_ones(&mut live[..new.words], new.options.len());
    }

    fn learn(&mut self, frame: usize, option: usize) {
        learn(self.isa, &mut self.frames[..=frame], self.problem, self.tables, option);
    }

    /// Moves the current level on to the first word that has an option left to try.
    #[inline(always)]
    fn find_untried(&mut self) {
        let level = &mut self.levels[self.depth];
        let frame = &self.frames[level.frame];
        while level.untried == 0 {
            level.word = level.word.wrapping_add(1);
            level.untried = frame.column::<S>(level.item, level.word) & self.live[level.live + level.word];
        }
    }

    /// Counts the subtree breadth first, in a frame of `W` words. One node does not wait for the verdict on the last,
    /// so the processor overlaps them. `None` if it is too large.
    #[inline(always)]
    fn count_in_bulk<const W: usize>(&mut self, queue: &mut [u64]) -> Option<Subtotal> {
        let Level { frame: index, live, uncovered, .. } = self.levels[self.depth];
        queue[..W].copy_from_slice(&self.live[live..][..W]);
        queue[W] = uncovered.into();
        let mut head = 0;
        let mut tail = W + 1;
        let mut count = 0;
        while head < tail {
            // Scanning a whole generation first keeps its verdicts ahead of the branches that depend on them.
            let generation = head..tail.min(head + 32 * (W + 1));
            let mut choices = [[0; W]; 32];
            let frame = &self.frames[index];
            for (node, choice) in queue[generation.clone()].chunks_exact(W + 1).zip(&mut choices) {
                let scan = frame.scan::<S, W>(self.isa, &node.as_chunks().0[0], self.reach);
                let alive = u64::from(u64::from(scan.occupied) == node[W]).wrapping_neg();
                for w in 0..W {
                    choice[w] = frame.column::<S>(scan.item & alive as usize, w) & node[w] & alive;
                }
            }
            head = generation.end;
            for (at, choice) in generation.step_by(W + 1).zip(&choices) {
                let mut choice = *choice;
                while let Some(option) = take_lowest(&mut choice) {
                    if !self.frames[index].options[option].known {
                        self.learn(index, option);
                    }
                    let frame = &self.frames[index];
                    let (earlier, child) =
                        queue.split_at_mut_checked(tail).filter(|(_, child)| child.len() > W)?;
                    let parent = &earlier[at..][..=W];
                    let conflicts = &frame.conflicts[option * W..][..W];
                    for w in 0..W {
                        child[w] = parent[w] & !conflicts[w];
                    }
                    child[W] = parent[W] - u64::from(frame.options[option].primaries);
                    count += u64::from(child[W] == 0);
                    tail += if child[W] == 0 { 0 } else { W + 1 };
                }
            }
        }
        Some(Subtotal { count, nodes: count + (tail / (W + 1)) as u64 - 1 })
    }
}

/// Clears the lowest set bit, and returns its position. Which word it is in is found without branching.
#[inline(always)]
fn take_lowest<const W: usize>(words: &mut [u64; W]) -> Option<usize> {
    let mut position = 0;
    let mut searching = true;
    for word in words {
        position += if searching { word.trailing_zeros() as usize } else { 0 };
        (*word, searching) = (*word & word.wrapping_sub(searching.into()), searching & (*word == 0));
    }
    (!searching).then_some(position)
}

impl<S: Isa> Tree for Bitset<'_, S> {
    #[inline(always)]
    fn open(&mut self) -> Node {
        self.nodes += 1;
        let level = &mut self.levels[self.depth];
        if level.uncovered == 0 {
            return Node::Solved;
        }
        let frame = &self.frames[level.frame];
        let scan = match &self.live[level.live..][..frame.words] {
            [word] => frame.scan(self.isa, &[*word], self.reach),
            [low, high] => frame.scan(self.isa, &[*low, *high], self.reach),
            live if frame.occupied(self.isa, live) < level.uncovered => return Node::Dead,
            live => frame.scan_wide(self.isa, live, self.reach, level.uncovered),
        };
        if scan.occupied < level.uncovered {
            return Node::Dead;
        }
        level.item = scan.item;
        level.untried = 0;
        level.opened_at = self.nodes;
        let options_in =
            |w: usize| (frame.column::<S>(scan.item, w) & self.live[level.live + w]).count_ones();
        Node::Branch(if scan.fewest < self.reach {
            scan.fewest
        } else {
            (0..frame.words).map(options_in).sum()
        })
    }

    #[inline(always)]
    fn count_below(&mut self) -> Option<Subtotal> {
        self.enter_branch();
        let Level { frame, typical, .. } = self.levels[self.depth];
        let words = self.frames[frame].words;
        if WORTH_BULK.get(words - 1).is_none_or(|&most| typical > most) {
            return None;
        }
        let mut queue = std::mem::take(&mut self.queue);
        queue.resize(5 * BULK, 0);
        let subtotal = match words {
            1 => enter!(self.isa, self.count_in_bulk::<1>(&mut queue[..2 * BULK])),
            2 => enter!(self.isa, self.count_in_bulk::<2>(&mut queue[..3 * BULK])),
            3 => enter!(self.isa, self.count_in_bulk::<3>(&mut queue[..4 * BULK])),
            _ => enter!(self.isa, self.count_in_bulk::<4>(&mut queue)),
        };
        self.queue = queue;
        let nodes = subtotal.map_or(0, |subtotal| subtotal.nodes);
        self.nodes += nodes;
        self.updates += nodes * words as u64;
        subtotal
    }

    #[inline(always)]
    fn take(&mut self) {
        if self.levels[self.depth].untried == 0 {
            self.enter_branch();
        }
        let level = self.levels[self.depth];
        debug_assert_eq!(
            level.untried & !self.live[level.live + level.word],
            0,
            "only live options are tried"
        );
        let member = self.frames[level.frame].options[level.option()];
        if !member.known {
            self.learn(level.frame, level.option());
        }
        let frame = &self.frames[level.frame];
        let conflicts = &frame.conflicts[frame.conflicts_at(level.option())];
        if let [conflicts] = conflicts {
            self.live[level.live + 1] = self.live[level.live] & !conflicts;
        } else {
            let (parent, child) = self.live[level.live..].split_at_mut(frame.words);
            for ((child, parent), conflicts) in child.iter_mut().zip(parent).zip(conflicts) {
                *child = *parent & !conflicts;
            }
        }
        self.depth += 1;
        let child = &mut self.levels[self.depth];
        child.frame = level.frame;
        child.live = level.live + frame.words;
        child.uncovered = level.uncovered - u32::from(member.primaries);
        self.updates += frame.words as u64;
    }

    #[inline(always)]
    fn untake(&mut self) {
        self.depth -= 1;
    }

    #[inline(always)]
    fn skip(&mut self) {
        if self.levels[self.depth].untried == 0 {
            self.enter_branch();
        }
        let level = &mut self.levels[self.depth];
        level.untried &= level.untried - 1;
        self.find_untried();
    }

    #[inline(always)]
    fn close(&mut self) {
        let level = &mut self.levels[self.depth];
        if level.untried != 0 {
            let below = (self.nodes - level.opened_at) as f32;
            level.typical = updated_mean(level.typical, below);
        }
    }

    #[inline(always)]
    fn option_at(&self, depth: usize) -> Option<usize> {
        self.levels.get(depth).map(|level| self.frames[level.frame].options[level.option()].original as usize)
    }

    fn updates(&self) -> u64 {
        self.updates
    }
}
