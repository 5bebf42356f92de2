//! Exact cover on bitsets, for problems with few items or dense ones.
//!
//! The live options are a bitset. Choosing one clears those that it conflicts with, in a copy, so there is nothing to
//! undo, and an item's options are counted by AND and population count, for a vector of items at a time.
//!
//! Most nodes are deep, where few options live. So whenever the live ones would fit in far fewer words, the search
//! moves to a new [`Frame`] that holds only them, and only the items that are still uncovered.

use fearless_simd::prelude::*;

use super::Problem;
use super::tree::{Node, Tree};
use crate::simd::{Isa, enter, ones};

/// An item's count and its number share 32 bits.
const ITEM_BITS: u32 = 12;
/// A frame with more options than this works out their conflicts anew each time, so memory never grows with the
/// square of the options.
const MAX_CACHED: usize = 2048;

/// What every thread's search shares.
pub(super) struct Tables {
    /// For each entry of the problem: its pair of item and colour.
    class_of: Vec<u32>,
    /// For each such pair: the options that it rules out.
    rules_out: Vec<u64>,
    words: usize,
}

impl Tables {
    /// `None` if dancing links would be quicker, or the tables large.
    pub fn new(problem: &Problem) -> Option<Self> {
        let (options, words) = (problem.option_count(), problem.option_count().div_ceil(64).max(1));
        // A node costs this search a word for each item and 64 options, and dancing links about this many updates.
        let length = problem.entries.len() as f64 / options.max(1) as f64;
        let updates = length * length * problem.entries.len() as f64 / problem.items.max(1) as f64;
        let fits = problem.primary() < 1 << ITEM_BITS
            && options < 1 << (31 - ITEM_BITS)
            && !problem.has_multiplicities();
        if !fits || (problem.primary() * words) as f64 > (32.0 * updates).max(256.0) {
            return None;
        }
        let (class_of, classes) = problem.classes();
        if classes.len() * words > 4 << 20 {
            return None;
        }
        // First the options that have each pair, and for a pair with no colour, those that have its item at all.
        let mut rules_out = vec![0u64; classes.len() * words];
        for option in 0..options {
            for (entry, &class) in problem.option(option).iter().zip(&class_of[problem.span(option)]) {
                for row in [entry.item, class] {
                    rules_out[row as usize * words + option / 64] |= 1 << (option % 64);
                }
            }
        }
        for (row, class) in classes.iter().enumerate().skip(problem.items) {
            (0..words).for_each(|w| rules_out[row * words + w] ^= rules_out[class.item as usize * words + w]);
        }
        Some(Self { class_of, rules_out, words })
    }
}

/// A numbering of the options that were live at some node.
#[derive(Default)]
struct Frame {
    words: usize,
    /// The number of items, rounded up to whole vectors.
    stride: usize,
    /// `[word][item]`: the options that cover the item.
    columns: Vec<u64>,
    options: Vec<Member>,
    /// `[option][word]`: the options that it rules out, once `Member::known`.
    conflicts: Vec<u64>,
    /// The same options in the numbering of the frame before.
    picked: Vec<u64>,
}

#[derive(Clone, Copy)]
struct Member {
    /// Its number in the problem, and in the frame before.
    original: u32,
    before: u32,
    primaries: u16,
    known: bool,
}

impl Frame {
    fn conflicts_at(&self, option: usize) -> std::ops::Range<usize> {
        let start = if self.options.len() <= MAX_CACHED { option * self.words } else { 0 };
        start..start + self.words
    }

    fn make_room(&mut self) {
        let room = self.conflicts_at(self.options.len()).end;
        if self.conflicts.len() < room {
            self.conflicts.resize(room, 0);
        }
    }
}

/// A node, and if it branches, the alternative being tried.
#[derive(Clone, Copy, Default)]
struct Level {
    frame: usize,
    /// Where its live options are in `Bitset::live`.
    live: usize,
    uncovered: u32,
    item: usize,
    /// The item's options yet to try are these bits of this word, and all in later words.
    word: usize,
    untried: u64,
}

impl Level {
    #[inline(always)]
    fn option(&self) -> usize {
        64 * self.word + self.untried.trailing_zeros() as usize
    }
}

pub(super) struct Bitset<'a, S> {
    isa: S,
    problem: &'a Problem,
    tables: &'a Tables,
    frames: Vec<Frame>,
    /// The current node is at `depth`, after the levels that lead to it.
    levels: Vec<Level>,
    depth: usize,
    live: Vec<u64>,
    updates: u64,
}

impl<'a, S: Isa> Bitset<'a, S> {
    pub fn new(isa: S, problem: &'a Problem, tables: &'a Tables) -> Self {
        let (words, items, options) = (tables.words, problem.primary(), problem.option_count());
        let stride = items.next_multiple_of(S::WORDS);
        let column = |at: usize| {
            if at % stride < items { tables.rules_out[at % stride * words + at / stride] } else { 0 }
        };
        let member = |option| Member {
            original: option as u32,
            before: 0,
            primaries: problem.primaries_in(option) as u16,
            known: false,
        };
        let mut root =
            Frame { words, stride, columns: (0..words * stride).map(column).collect(), ..Frame::default() };
        root.options = (0..options).map(member).collect();
        root.make_room();
        let mut live = vec![0; (items + 2) * words];
        (0..options)
            .filter(|&option| root.options[option].primaries > 0)
            .for_each(|option| live[option / 64] |= 1 << (option % 64));
        let levels = vec![Level { uncovered: items as u32, ..Level::default() }; items + 2];
        Self { isa, problem, tables, frames: vec![root], levels, depth: 0, live, updates: 0 }
    }

    /// Moves the current node to a new frame.
    #[inline(always)]
    fn repack(&mut self, words: usize) {
        let (isa, level) = (self.isa, &mut self.levels[self.depth]);
        if self.frames.len() == level.frame + 1 {
            self.frames.push(Frame::default());
        }
        let [old, new, ..] = &mut self.frames[level.frame..] else { return };
        let live = &mut self.live[level.live..][..old.words];
        (new.words, new.stride) = (words, (level.uncovered as usize + 1).next_multiple_of(S::WORDS));
        new.picked.clear();
        new.picked.extend_from_slice(live);
        new.options.clear();
        for (w, &word) in live.iter().enumerate() {
            let members = ones(word).map(|bit| Member {
                before: (64 * w + bit) as u32,
                known: false,
                ..old.options[64 * w + bit]
            });
            new.options.extend(members);
        }
        new.make_room();
        new.columns.clear();
        new.columns.resize((words + 1) * new.stride, 0);
        // A covered item has no live option, so it writes nothing and the next item takes its place.
        let (mut place, chosen) = (0, level.item);
        for item in 0..old.stride {
            if item == chosen {
                level.item = place;
            }
            let any =
                pack(isa, &old.columns[item..], old.stride, live, &mut new.columns[place..], new.stride);
            place += usize::from(any);
        }
        for (w, word) in live[..words].iter_mut().enumerate() {
            *word = u64::MAX >> (64 * (w + 1)).saturating_sub(new.options.len());
        }
        level.frame += 1;
    }

    /// Works out an option's conflicts in a frame, from those in the frame before.
    fn learn(&mut self, frame: usize, option: usize) {
        let member = self.frames[frame].options[option];
        if frame == 0 {
            let (root, tables) = (&mut self.frames[0], self.tables);
            let at = root.conflicts_at(option);
            root.conflicts[at.clone()].fill(0);
            for &class in &tables.class_of[self.problem.span(option)] {
                let row = &tables.rules_out[class as usize * tables.words..];
                root.conflicts[at.clone()].iter_mut().zip(row).for_each(|(word, more)| *word |= more);
            }
        } else {
            if !self.frames[frame - 1].options[member.before as usize].known {
                self.learn(frame - 1, member.before as usize);
            }
            let [old, new, ..] = &mut self.frames[frame - 1..] else { return };
            let (from, to) =
                (&old.conflicts[old.conflicts_at(member.before as usize)], new.conflicts_at(option));
            enter!(self.isa, pack(self.isa, from, 1, &new.picked, &mut new.conflicts[to], 1));
        }
        let frame = &mut self.frames[frame];
        frame.options[option].known = frame.options.len() <= MAX_CACHED;
    }

    /// Moves the top level on to the first word, from its own, that has an option left to try.
    #[inline(always)]
    fn find_untried(&mut self, depth: usize) {
        let level = &mut self.levels[depth];
        let frame = &self.frames[level.frame];
        while level.untried == 0 {
            level.word = level.word.wrapping_add(1);
            level.untried =
                frame.columns[level.word * frame.stride + level.item] & self.live[level.live + level.word];
        }
    }
}

/// Packs the `picked` bits of the words of `from` into the first words of `to`. Returns whether any was set.
#[inline(always)]
fn pack<S: Isa>(
    isa: S,
    from: &[u64],
    from_step: usize,
    picked: &[u64],
    to: &mut [u64],
    to_step: usize,
) -> bool {
    let (mut filling, mut used, mut at, mut any) = (0, 0, 0, 0);
    for (w, &picked) in picked.iter().enumerate() {
        let bits = isa.extract_bits(from[w * from_step], picked);
        filling |= bits << used;
        any |= bits;
        if used + picked.count_ones() >= 64 {
            to[at] = filling;
            (at, filling) = (at + to_step, bits >> 1 >> (63 - used));
        }
        used = (used + picked.count_ones()) % 64;
    }
    if used > 0 {
        to[at] = filling;
    }
    any != 0
}

/// Counts each item's live options. Returns how many items have any, and the least count above 0 with the first
/// item that has it.
#[inline(always)]
fn scan<S: Isa>(isa: S, frame: &Frame, live: &[u64]) -> (u32, u32, usize) {
    // Each count fills the low half of a word. Taking 1 off it sends a count of 0, and the high halves, to the top.
    const NUMBERS: [u64; 8] = [0, 1, 2, 3, 4, 5, 6, 7];
    let mut numbers = isa.load(&NUMBERS).0.bitcast::<S::u32s>() - (1u32 << ITEM_BITS);
    let (mut least, mut occupied) = (S::u32s::splat(isa, u32::MAX), S::u32s::splat(isa, 0));
    for first in (0..frame.stride).step_by(S::WORDS) {
        let mut counts = isa.splat(0).0;
        for (w, &word) in live.iter().enumerate() {
            counts += (isa.load(&frame.columns[w * frame.stride + first..]) & isa.splat(word)).0.count_ones();
        }
        let counts = counts.bitcast::<S::u32s>();
        occupied += counts.min(1u32);
        least = least.min((counts << ITEM_BITS) + numbers);
        numbers += isa.splat(S::WORDS as u64).0.bitcast::<S::u32s>();
    }
    let least = least.reduce_min();
    (occupied.reduce_sum(), (least >> ITEM_BITS) + 1, (least % (1 << ITEM_BITS)) as usize)
}

impl<S: Isa> Tree for Bitset<'_, S> {
    #[inline(always)]
    fn open(&mut self) -> Node {
        let level = &mut self.levels[self.depth];
        if level.uncovered == 0 {
            return Node::Solved;
        }
        let frame = &self.frames[level.frame];
        let live = &self.live[level.live..][..frame.words];
        let (occupied, degree, item) = match live {
            [word] => scan(self.isa, frame, &[*word]),
            [low, high] => scan(self.isa, frame, &[*low, *high]),
            _ => scan(self.isa, frame, live),
        };
        if occupied < level.uncovered {
            return Node::Dead;
        }
        (level.item, level.word, level.untried) = (item, usize::MAX, 0);
        if live.len() > 1 && degree > 1 {
            let words = live.iter().map(|word| word.count_ones() as usize).sum::<usize>().div_ceil(64);
            if 2 * words <= live.len() {
                enter!(self.isa, self.repack(words));
            }
        }
        self.find_untried(self.depth);
        Node::Branch(degree)
    }

    #[inline(always)]
    fn take(&mut self) {
        let level = self.levels[self.depth];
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
        (child.frame, child.live, child.uncovered) =
            (level.frame, level.live + frame.words, level.uncovered - u32::from(member.primaries));
        self.updates += frame.words as u64;
    }

    #[inline(always)]
    fn untake(&mut self) {
        self.depth -= 1;
    }

    #[inline(always)]
    fn skip(&mut self) {
        let level = &mut self.levels[self.depth];
        level.untried &= level.untried - 1;
        self.find_untried(self.depth);
    }

    #[inline(always)]
    fn close(&mut self) {}

    #[inline(always)]
    fn option_at(&self, depth: usize) -> Option<usize> {
        self.levels.get(depth).map(|level| self.frames[level.frame].options[level.option()].original as usize)
    }

    fn updates(&self) -> u64 {
        self.updates
    }
}
