//! The search tree on bitsets, with multiplicities and weights.
//!
//! Beside its live options, a node has a *counter* for each item: how many more options it needs, and has room for.
//!
//! ```text
//! search(live, counters):
//!     for each item: count the bits of live AND column[item]
//!     if some count is less than the item's need: this is a dead end
//!     if every count is 0: this is a solution
//!     take the item whose count exceeds its need least, for its weight; one with no need comes last
//!     for each of its live options, while enough are left after it:
//!         take 1 from the counters of the option's items
//!         search(live, less the option's conflicts, the item's options up to it, and the options of every full item)
//!     if the item needs none: search(live AND NOT column[item], counters)
//! ```

use fearless_simd::prelude::*;
use xdoku_base::bits::ones;
use xdoku_base::simd::{Isa, enter};

use crate::bitset::frame::{Frame, fill_ones, is_worth_a_frame, learn, updated_mean};
use crate::bitset::tables::{ITEM_BITS, Tables};
use crate::problem::numbered::{Problem, count_bits};
use crate::tree::{Node, Tree};

/// A counter has the need in its low half, and the room in its high half.
const NEED: u64 = u32::MAX as u64;
/// The counter of an item that needs nothing and is never full. An item for one option has this room too, since the
/// conflicts see to it.
const IDLE: u64 = !NEED;
/// An item's surplus times its factor must fit in the bits that are left beside its number and a flag.
const MOST_SURPLUS: u32 = 2047;
const MOST_FACTOR: f32 = 255.0;
/// The heaviest item weighs this many times as much as one that never failed.
const HEAVIEST: f32 = 16.0;

/// A node, and if it branches, the alternative being tried.
#[derive(Clone, Copy, Default)]
struct Level {
    frame: usize,
    /// Where its live options are in `BoundedBitset::path`. Its counters follow them.
    start: usize,
    item: usize,
    /// How many of the item's options are yet to try. At 0, the alternative is to take none.
    left: u32,
    /// Those are these bits of this word, and all in later words.
    word: usize,
    untried: u64,
    is_entered: bool,
    /// `BoundedBitset::nodes` when it was opened.
    opened_at: u64,
    /// The running mean of the nodes below a branch at this depth. It steers speed, and never the order.
    typical: f32,
}

impl Level {
    fn new() -> Self {
        Self { typical: f32::INFINITY, ..Self::default() }
    }

    #[inline(always)]
    fn option(&self) -> usize {
        64 * self.word + self.untried.trailing_zeros() as usize
    }
}

/// The items of a frame.
#[derive(Default)]
struct Items {
    /// Their numbers in the problem.
    originals: Vec<u16>,
    /// What their surpluses are multiplied by, in whole vectors.
    factors: Vec<u64>,
}

pub(crate) struct BoundedBitset<'a, S> {
    isa: S,
    problem: &'a Problem,
    tables: &'a Tables,
    frames: Vec<Frame>,
    items: Vec<Items>,
    /// The current node is at `depth`, after the levels that lead to it.
    levels: Vec<Level>,
    depth: usize,
    path: Vec<u64>,
    /// For each primary item: where its counter goes in a key.
    key_places: Vec<usize>,
    nodes: u64,
    updates: u64,
    most_surplus: u32,
}

impl<'a, S: Isa> BoundedBitset<'a, S> {
    pub fn new(isa: S, problem: &'a Problem, tables: &'a Tables, reach: u32, failures: &[f32]) -> Self {
        let root = Frame::root::<S>(problem, tables);
        let (path, items) = start(problem, &root, root.lanes::<S>(), failures);
        Self {
            isa,
            problem,
            tables,
            frames: vec![root],
            items: vec![items],
            levels: vec![Level::new()],
            depth: 0,
            path,
            key_places: key_places(problem),
            nodes: 0,
            updates: 0,
            most_surplus: MOST_SURPLUS.min(reach - 1),
        }
    }

    /// The live options of an item of the current node.
    #[inline(always)]
    fn count(&self, item: usize) -> u32 {
        let level = &self.levels[self.depth];
        let frame = &self.frames[level.frame];
        let mut count = 0;
        for (w, live) in self.path[level.start..][..frame.words].iter().enumerate() {
            count += (frame.column::<S>(item, w) & live).count_ones();
        }
        count
    }

    /// Readies a branch for its first alternative. That waits until now because a count may be remembered instead.
    #[inline(always)]
    fn enter_branch(&mut self) {
        let level = &self.levels[self.depth];
        let live = &self.path[level.start..][..self.frames[level.frame].words];
        if is_worth_a_frame(live, level.typical) {
            enter!(self.isa, self.repack());
        }
        let level = &mut self.levels[self.depth];
        level.is_entered = true;
        level.word = usize::MAX;
        level.untried = 0;
        self.find_untried();
    }

    /// Moves the current node to a frame of its live options, and of the items that have any.
    #[inline(always)]
    fn repack(&mut self) {
        let level = &mut self.levels[self.depth];
        if self.frames.len() == level.frame + 1 {
            self.frames.push(Frame::default());
            self.items.push(Items::default());
        }
        let [old, new, ..] = &mut self.frames[level.frame..] else { return };
        let [old_items, items, ..] = &mut self.items[level.frame..] else { return };
        let node = &mut self.path[level.start..];
        let (live, counters) = node.split_at_mut(old.words);
        items.originals.clear();
        items.factors.clear();
        for (item, &original) in old_items.originals.iter().enumerate() {
            if old.has_any::<S>(item, live) {
                counters[items.originals.len()] = counters[item];
                items.originals.push(original);
                items.factors.push(old_items.factors[item]);
            }
        }
        let kept = items.originals.len();
        level.item = new.pick(self.isa, old, live, kept, level.item);
        level.frame += 1;
        items.factors.resize(new.lanes::<S>(), 0);
        fill_ones(&mut node[..new.words], new.options.len());
        node.copy_within(old.words..old.words + kept, new.words);
        node[new.words..][kept..new.lanes::<S>()].fill(IDLE);
    }

    /// Moves the current level on to the first word that has an option left to try.
    #[inline(always)]
    fn find_untried(&mut self) {
        let level = &mut self.levels[self.depth];
        let frame = &self.frames[level.frame];
        while level.untried == 0 && level.left > 0 {
            level.word = level.word.wrapping_add(1);
            level.untried = frame.column::<S>(level.item, level.word) & self.path[level.start + level.word];
        }
    }
}

/// The root's live options and counters, and its items.
fn start(problem: &Problem, root: &Frame, lanes: usize, failures: &[f32]) -> (Vec<u64>, Items) {
    let mut path = vec![IDLE; root.words + lanes];
    fill_ones(&mut path[..root.words], root.options.len());
    for ((counter, bounds), length) in
        path[root.words..].iter_mut().zip(&problem.bounds).zip(problem.lengths())
    {
        let room = if (2..length).contains(bounds.end()) { u64::from(*bounds.end()) << 32 } else { IDLE };
        *counter = room | u64::from(*bounds.start());
    }
    let most = failures.iter().copied().fold(1.0, f32::max);
    let factor = |failures: &f32| (MOST_FACTOR / (1.0 + (HEAVIEST - 1.0) * failures / most)) as u64;
    let mut factors: Vec<u64> = failures.iter().map(factor).collect();
    factors.resize(lanes, 1);
    (path, Items { originals: (0..problem.primary() as u16).collect(), factors })
}

fn key_places(problem: &Problem) -> Vec<usize> {
    let mut place = problem.option_count();
    let mut places = Vec::new();
    for bounds in &problem.bounds {
        places.push(place);
        place += 2 * count_bits(bounds);
    }
    places
}

impl<S: Isa> Tree for BoundedBitset<'_, S> {
    #[inline(always)]
    fn open(&mut self) -> Node {
        const NUMBERS: [u64; 8] = [0, 1, 2, 3, 4, 5, 6, 7];
        self.nodes += 1;
        let isa = self.isa;
        let level = &self.levels[self.depth];
        let frame = &self.frames[level.frame];
        let (live, counters) = self.path[level.start..].split_at(frame.words);
        let factors = self.items[level.frame].factors.chunks_exact(S::WORDS);
        let mut numbers = isa.load(&NUMBERS).0.bitcast::<S::u32s>();
        let mut least = S::u32s::splat(isa, u32::MAX);
        for (((block, span), counters), factors) in
            frame.vectors::<S>().zip(counters.chunks_exact(S::WORDS)).zip(factors)
        {
            let mut counts = isa.splat(0).0;
            let start = usize::from(span.start);
            for (row, &live) in
                block[start * S::WORDS..].chunks_exact(S::WORDS).zip(&live[start..span.end.into()])
            {
                counts += (isa.load(row) & isa.splat(live)).0.count_ones();
            }
            let counts = counts.bitcast::<S::u32s>();
            let needs = (isa.load(counters) & isa.splat(NEED)).0.bitcast::<S::u32s>();
            if counts.simd_lt(needs).any_true() {
                return Node::Dead;
            }
            let cost = (counts - needs).min(self.most_surplus) * isa.load(factors).0.bitcast::<S::u32s>();
            let needs_none = (needs.min(1u32) ^ 1u32) << 31u32;
            // A count of 0, which each high half has too, sends its lane to the top.
            let has_none = counts.min(1u32) - 1u32;
            least = least.min(cost << ITEM_BITS | numbers | needs_none | has_none);
            numbers += isa.splat(S::WORDS as u64).0.bitcast::<S::u32s>();
        }
        let least = least.reduce_min();
        if least == u32::MAX {
            return Node::Solved;
        }
        let item = (least % (1 << ITEM_BITS)) as usize;
        let need = counters[item] as u32;
        let count = self.count(item);
        let level = &mut self.levels[self.depth];
        level.item = item;
        level.left = count;
        level.is_entered = false;
        level.opened_at = self.nodes;
        Node::Branch(count + 1 - need)
    }

    fn write_key(&self, key: &mut [u64]) {
        let level = &self.levels[self.depth];
        let frame = &self.frames[level.frame];
        let (live, counters) = self.path[level.start..].split_at(frame.words);
        let mut set = |bit: usize| key[bit / 64] |= 1 << (bit % 64);
        for (w, &word) in live.iter().enumerate() {
            ones(word).for_each(|bit| set(frame.options[64 * w + bit].original as usize));
        }
        // The live options say all that there is to say of an item for one option.
        for (item, &original) in self.items[level.frame].originals.iter().enumerate() {
            let bounds = &self.problem.bounds[usize::from(original)];
            if *bounds.end() > 1 {
                let room = (counters[item] >> 32).min(self.count(item).into());
                let counter = room << count_bits(bounds) | counters[item] & NEED;
                ones(counter).for_each(|bit| set(self.key_places[usize::from(original)] + bit));
            }
        }
    }

    #[inline(always)]
    fn take(&mut self) {
        if !self.levels[self.depth].is_entered {
            self.enter_branch();
        }
        let isa = self.isa;
        let level = self.levels[self.depth];
        if level.left > 0 && !self.frames[level.frame].options[level.option()].known {
            learn(isa, &mut self.frames[..=level.frame], self.problem, self.tables, level.option());
        }
        let frame = &self.frames[level.frame];
        let size = frame.words + frame.lanes::<S>();
        self.depth += 1;
        self.updates += frame.words as u64;
        if self.levels.len() == self.depth {
            self.levels.push(Level::new());
        }
        if self.path.len() < level.start + 2 * size {
            self.path.resize(level.start + 2 * size, 0);
        }
        self.levels[self.depth].frame = level.frame;
        self.levels[self.depth].start = level.start + size;
        let (parent, child) = self.path[level.start..][..2 * size].split_at_mut(size);
        if level.left == 0 {
            child.copy_from_slice(parent);
            return frame.withdraw::<S>(level.item, &mut child[..frame.words]);
        }

        let (live, counters) = child.split_at_mut(frame.words);
        let conflicts = &frame.conflicts[frame.conflicts_at(level.option())];
        for ((live, parent), conflicts) in live.iter_mut().zip(&*parent).zip(conflicts) {
            *live = parent & !conflicts;
        }
        if !self.problem.is_exclusive(self.items[level.frame].originals[level.item].into()) {
            frame.withdraw::<S>(level.item, &mut live[..level.word]);
            live[level.word] &=
                !frame.column::<S>(level.item, level.word) | level.untried & (level.untried - 1);
        }
        let bit = level.untried.trailing_zeros();
        let pairs = parent[frame.words..].chunks_exact(S::WORDS).zip(counters.chunks_exact_mut(S::WORDS));
        for (vector, ((before, after), (block, _))) in pairs.zip(frame.vectors::<S>()).enumerate() {
            let is_covered = isa.load(&block[level.word * S::WORDS..]).shift_right(bit) & isa.splat(1);
            let steps = (is_covered | is_covered.shift_left(32)).0.bitcast::<S::u32s>();
            let counters = isa.load(before).0.bitcast::<S::u32s>().max(steps) - steps;
            counters.bitcast::<S::u64s>().store_slice(after);
            if (counters | isa.splat(NEED).0.bitcast::<S::u32s>()).simd_eq(0u32).any_true() {
                for (lane, counter) in after.iter_mut().enumerate().filter(|(_, counter)| **counter == 0) {
                    frame.withdraw::<S>(vector * S::WORDS + lane, live);
                    *counter = IDLE;
                }
            }
        }
    }

    #[inline(always)]
    fn untake(&mut self) {
        self.depth -= 1;
    }

    #[inline(always)]
    fn skip(&mut self) {
        if !self.levels[self.depth].is_entered {
            self.enter_branch();
        }
        let level = &mut self.levels[self.depth];
        level.untried &= level.untried - 1;
        level.left -= 1;
        self.find_untried();
    }

    #[inline(always)]
    fn close(&mut self) {
        let level = &mut self.levels[self.depth];
        if level.is_entered {
            level.typical = updated_mean(level.typical, (self.nodes - level.opened_at) as f32);
        }
    }

    #[inline(always)]
    fn option_at(&self, depth: usize) -> Option<usize> {
        let level = self.levels.get(depth).filter(|level| level.left > 0)?;
        Some(self.frames[level.frame].options[level.option()].original as usize)
    }

    fn updates(&self) -> u64 {
        self.updates
    }
}
