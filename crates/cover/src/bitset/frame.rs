//! A numbering of the options that were live at some node, and of the items that were uncovered there.
//!
//! The invariant: a frame holds every option that is live at any node which uses it, in the same order as the frame
//! before. Options only die on the way down, so it holds until the search backs out of the node that made the frame.
//! That node's parent still has its own frame, and the next branch that needs one writes over this.

use std::ops::Range;

use fearless_simd::prelude::*;
use xdoku_base::bits::ones;
use xdoku_base::simd::{Isa, enter};

use crate::bitset::tables::{ITEM_BITS, Tables};
use crate::problem::numbered::Problem;

/// A frame with more options than this works out their conflicts anew each time, so memory never grows with the
/// square of the options.
const MAX_CACHED: usize = 2048;
/// A new frame costs about as much as this many nodes save by it.
pub(crate) const WORTH_A_FRAME: f32 = 60.0;

/// Whether a node's live options would fit in half their words, and it has typically enough nodes below it to gain by that.
#[inline(always)]
pub(crate) fn is_worth_a_frame(live: &[u64], typical: f32) -> bool {
    if live.len() > 1 && typical >= WORTH_A_FRAME {
        let mut count = 0;
        for word in live {
            count += word.count_ones() as usize;
        }
        return 2 * count.div_ceil(64) <= live.len();
    }
    false
}
/// Packing touches the words after the last.
const SPARE_WORDS: usize = 2;

#[derive(Default)]
pub(crate) struct Frame {
    pub words: usize,
    /// `[vector of items][word][item]`: the options that cover the item. Each vector has [`SPARE_WORDS`] more.
    columns: Vec<u64>,
    /// For each item, and for each vector of items: the words outside which they have no option.
    spans: Vec<Range<u16>>,
    vector_spans: Vec<Range<u16>>,
    pub options: Vec<Member>,
    /// `[option][word]`: the options that it rules out, once `Member::known`.
    pub conflicts: Vec<u64>,
    /// Whether conflicts are kept. If not, there is room for one option's.
    pub caches: bool,
    /// For each word of the frame before: its options that are in this one, and how many come before them.
    picked: Vec<(u64, u32)>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Member {
    /// Its number in the problem, and in the frame before.
    pub original: u32,
    pub before: u32,
    pub primaries: u16,
    pub known: bool,
}

/// What the items' live options say about a node.
pub(crate) struct Scan {
    /// The items that have any.
    pub occupied: u32,
    /// The first of those with fewest, and how many it has, both counted no higher than the reach.
    pub item: usize,
    pub fewest: u32,
}

impl Frame {
    pub fn root<S: Isa>(problem: &Problem, tables: &Tables) -> Self {
        let mut root = Self { words: tables.words, ..Self::default() };
        root.columns = vec![0; problem.primary().div_ceil(S::WORDS) * root.block::<S>()];
        for item in 0..problem.primary() {
            let column = tables.rules_out(item);
            let start = root.start_of::<S>(item);
            column.iter().enumerate().for_each(|(w, &word)| root.columns[start + w * S::WORDS] = word);
            let first = column.iter().position(|&word| word != 0);
            let last = column.iter().rposition(|&word| word != 0);
            root.spans.push(first.unwrap_or(0) as u16..last.map_or(0, |last| last as u16 + 1));
        }
        let member = |&original: &u32| Member {
            original,
            primaries: problem.primaries_in(original as usize) as u16,
            ..Member::default()
        };
        root.options = tables.order.iter().map(member).collect();
        root.finish::<S>();
        root
    }

    /// Becomes the frame of the `live` options of another. Returns the new number of `item`.
    #[inline(always)]
    pub fn pick<S: Isa>(&mut self, isa: S, old: &Self, live: &[u64], uncovered: usize, item: usize) -> usize {
        self.picked.clear();
        self.options.clear();
        for (w, &word) in live.iter().enumerate() {
            self.picked.push((word, self.options.len() as u32));
            for before in ones(word).map(|bit| 64 * w + bit) {
                self.options.push(Member { before: before as u32, known: false, ..old.options[before] });
            }
        }
        self.words = self.options.len().div_ceil(64);
        self.columns.clear();
        // Packing touches the item after the last too.
        self.columns.resize((uncovered / S::WORDS + 1) * self.block::<S>(), 0);
        self.spans.clear();
        self.spans.resize(uncovered + 1, 0..0);
        // A covered item has no live option, so it writes nothing and the next item takes its place.
        let mut place = 0;
        let mut renumbered = 0;
        for (index, span) in old.spans.iter().enumerate() {
            let from = old.start_of::<S>(index);
            let to = self.start_of::<S>(place);
            let mut any = 0;
            let columns = &mut self.columns[to..];
            let picked = &self.picked[span.start.into()..span.end.into()];
            for (&(mask, at), w) in picked.iter().zip(usize::from(span.start)..) {
                let bits = isa.extract_bits(old.columns[from + w * S::WORDS], mask);
                any |= bits;
                columns[at as usize / 64 * S::WORDS] |= bits << (at % 64);
                columns[(at as usize / 64 + 1) * S::WORDS] |= bits >> 1 >> (63 - at % 64);
            }
            if let (Some(&(_, first)), Some(&(mask, last))) = (picked.first(), picked.last()) {
                self.spans[place] = (first / 64) as u16..(last + mask.count_ones()).div_ceil(64) as u16;
            }
            renumbered = if index == item { place } else { renumbered };
            place += usize::from(any != 0);
        }
        self.spans.truncate(uncovered);
        self.finish::<S>();
        renumbered
    }

    #[inline(always)]
    fn finish<S: Isa>(&mut self) {
        self.caches = self.options.len() <= MAX_CACHED;
        let room = self.conflicts_at(self.options.len()).end;
        if self.conflicts.len() < room {
            self.conflicts.resize(room, 0);
        }
        let hull = |spans: &[Range<u16>]| {
            spans
                .iter()
                .fold(spans[0].clone(), |hull, span| hull.start.min(span.start)..hull.end.max(span.end))
        };
        self.vector_spans.clear();
        self.vector_spans.extend(self.spans.chunks(S::WORDS).map(hull));
    }

    /// The length of one vector's part of `columns`.
    #[inline(always)]
    fn block<S: Isa>(&self) -> usize {
        (self.words + SPARE_WORDS) * S::WORDS
    }

    #[inline(always)]
    fn start_of<S: Isa>(&self, item: usize) -> usize {
        item / S::WORDS * self.block::<S>() + item % S::WORDS
    }

    /// One word of the options that cover an item.
    #[inline(always)]
    pub fn column<S: Isa>(&self, item: usize, word: usize) -> u64 {
        self.columns[self.start_of::<S>(item) + word * S::WORDS]
    }

    /// Whether an item has any live option.
    #[inline(always)]
    pub fn has_any<S: Isa>(&self, item: usize, live: &[u64]) -> bool {
        self.spans[item].clone().any(|w| self.column::<S>(item, w.into()) & live[usize::from(w)] != 0)
    }

    /// Clears an item's options from the first words of the live ones.
    #[inline(always)]
    pub fn withdraw<S: Isa>(&self, item: usize, live: &mut [u64]) {
        for (w, live) in live.iter_mut().enumerate() {
            *live &= !self.column::<S>(item, w);
        }
    }

    /// The items, and the places that are left over in their last vector.
    #[inline(always)]
    pub fn lanes<S: Isa>(&self) -> usize {
        self.vector_spans.len() * S::WORDS
    }

    /// For each vector of items: their columns as `[word][item]`, and the words outside which they have no option.
    #[inline(always)]
    pub fn vectors<S: Isa>(&self) -> impl Iterator<Item = (&[u64], &Range<u16>)> {
        self.columns.chunks_exact(self.block::<S>()).zip(&self.vector_spans)
    }

    #[inline(always)]
    pub fn conflicts_at(&self, option: usize) -> Range<usize> {
        let start = if self.caches { option * self.words } else { 0 };
        start..start + self.words
    }

    /// Works out an option's conflicts in the root frame, from its items.
    #[inline(always)]
    fn derive(&mut self, problem: &Problem, tables: &Tables, option: usize) {
        let at = self.conflicts_at(option);
        self.conflicts[at.clone()].fill(0);
        let classes = &tables.class_of[problem.span(self.options[option].original as usize)];
        for &class in classes.iter().filter(|&&class| problem.is_exclusive(class as usize)) {
            for (word, more) in self.conflicts[at.clone()].iter_mut().zip(tables.rules_out(class as usize)) {
                *word |= more;
            }
        }
        self.options[option].known = self.caches;
    }

    /// Works out an option's conflicts from those that it has in the frame before.
    #[inline(always)]
    fn inherit<S: Isa>(&mut self, isa: S, old: &Self, option: usize) {
        let from = old.conflicts_at(self.options[option].before as usize);
        let to = self.conflicts_at(option);
        let to = &mut self.conflicts[to];
        let mut filling = 0;
        for (&word, &(mask, at)) in old.conflicts[from].iter().zip(&self.picked) {
            let bits = isa.extract_bits(word, mask);
            filling |= bits << (at % 64);
            if let Some(word) = to.get_mut(at as usize / 64) {
                *word = filling;
            }
            if at % 64 + mask.count_ones() >= 64 {
                filling = bits >> 1 >> (63 - at % 64);
            }
        }
        if !self.options.len().is_multiple_of(64) {
            to[to.len() - 1] = filling;
        }
        self.options[option].known = self.caches;
    }

    /// How many items have any live option. That is several times quicker than counting their options.
    #[inline(always)]
    pub fn occupied<S: Isa>(&self, isa: S, live: &[u64]) -> u32 {
        let mut occupied = S::u32s::splat(isa, 0);
        for (block, span) in self.vectors::<S>() {
            let mut any = isa.splat(0);
            let start = usize::from(span.start);
            for (row, &live) in
                block[start * S::WORDS..].chunks_exact(S::WORDS).zip(&live[start..span.end.into()])
            {
                any = any | isa.load(row) & isa.splat(live);
            }
            occupied += (any.0 | any.0 << 32u32).bitcast::<S::u32s>().min(1u32)
                & isa.splat(1 << 32).0.bitcast::<S::u32s>();
        }
        occupied.reduce_sum()
    }

    /// Counts each item's live options, in a frame of `W` words.
    #[inline(always)]
    pub fn scan<S: Isa, const W: usize>(&self, isa: S, live: &[u64; W], reach: u32) -> Scan {
        let mut fewest = Fewest::new(isa, reach);
        let mut occupied = S::u32s::splat(isa, 0);
        for block in self.columns.chunks_exact((W + SPARE_WORDS) * S::WORDS).take(self.vector_spans.len()) {
            let mut counts = isa.splat(0).0;
            for w in 0..W {
                counts += (isa.load(&block[w * S::WORDS..]) & isa.splat(live[w])).0.count_ones();
            }
            occupied += counts.bitcast::<S::u32s>().min(1u32);
            fewest.see(isa, counts);
        }
        fewest.finish(occupied.reduce_sum())
    }

    /// Counts each item's live options in a frame of any width, where `occupied` items are known to have some. It passes
    /// over the words in which a vector has none, and stops at the first item that is forced.
    #[inline(always)]
    pub fn scan_wide<S: Isa>(&self, isa: S, live: &[u64], reach: u32, occupied: u32) -> Scan {
        let mut fewest = Fewest::new(isa, reach);
        for (block, span) in self.vectors::<S>() {
            let mut counts = isa.splat(0).0;
            let start = usize::from(span.start);
            for (row, &live) in
                block[start * S::WORDS..].chunks_exact(S::WORDS).zip(&live[start..span.end.into()])
            {
                counts += (isa.load(row) & isa.splat(live)).0.count_ones();
            }
            fewest.see(isa, counts);
            if counts.bitcast::<S::u32s>().simd_eq(1u32).any_true() {
                break;
            }
        }
        fewest.finish(occupied)
    }
}

/// Works out an option's conflicts in the last of some frames. Most options of most frames are never chosen, so it is
/// done late.
pub(crate) fn learn<S: Isa>(isa: S, frames: &mut [Frame], problem: &Problem, tables: &Tables, option: usize) {
    enter!(isa, {
        match frames.split_last_mut() {
            Some((root, [])) => root.derive(problem, tables, option),
            Some((new, earlier)) => {
                let last = earlier.len() - 1;
                let before = new.options[option].before as usize;
                if !earlier[last].options[before].known {
                    learn(isa, earlier, problem, tables, before);
                }
                new.inherit(isa, &earlier[last], option);
            }
            None => {}
        }
    });
}

/// Sets the first `count` bits, and clears the rest.
pub(crate) fn fill_ones(words: &mut [u64], count: usize) {
    for (w, word) in words.iter_mut().enumerate() {
        *word = u64::MAX.unbounded_shr((64 * (w + 1)).saturating_sub(count) as u32);
    }
}

/// The running mean of the nodes below a branch, which starts as infinite, after one more branch.
#[inline(always)]
pub(crate) fn updated_mean(mean: f32, nodes: f32) -> f32 {
    if mean.is_finite() { mean + (nodes - mean) / 32.0 } else { nodes }
}

/// The least of the counts so far, above its item's number.
struct Fewest<S: Isa> {
    least: S::u32s,
    numbers: S::u32s,
    reach: u32,
}

impl<S: Isa> Fewest<S> {
    #[inline(always)]
    fn new(isa: S, reach: u32) -> Self {
        // Each count fills the low half of a word. Taking 1 off it sends a count of 0, and the high halves, to the top.
        const NUMBERS: [u64; 8] = [0, 1, 2, 3, 4, 5, 6, 7];
        let numbers = isa.load(&NUMBERS).0.bitcast::<S::u32s>() - (1u32 << ITEM_BITS);
        Self { least: S::u32s::splat(isa, u32::MAX), numbers, reach }
    }

    /// Takes the counts of the next vector of items.
    #[inline(always)]
    fn see(&mut self, isa: S, counts: S::u64s) {
        self.least =
            self.least.min((counts.bitcast::<S::u32s>().min(self.reach) << ITEM_BITS) + self.numbers);
        self.numbers += isa.splat(S::WORDS as u64).0.bitcast::<S::u32s>();
    }

    #[inline(always)]
    fn finish(self, occupied: u32) -> Scan {
        let least = self.least.reduce_min();
        Scan { occupied, item: (least % (1 << ITEM_BITS)) as usize, fewest: (least >> ITEM_BITS) + 1 }
    }
}
