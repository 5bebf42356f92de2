//! A stack of open nodes, packed with no gaps so that whatever is popped fills the lanes.
//!
//! Nodes lie in rows of 64. A row has a word for each option, so one vector holds several options of the
//! same nodes, and all its words move by the same shifts.
//!
//! ```text
//! the lanes        a . b c . . d .      `.` is a node that is solved or dead
//! the last row     x y z _ _ _ _ _
//! after the push   x y z a b c d _
//! ```
//!
//! In scalar terms: for each option, gather the bits of the kept lanes, and append them to that option's word.

use super::owner::Owner;
use xdoku_base::bits::ones;
use xdoku_base::simd::{Isa, MAX_WORDS, Plane, select};

pub(super) struct NodeStack<S: Isa> {
    /// Row after row, `row` vectors each.
    rows: Vec<Plane<S>>,
    row: usize,
    owners: Vec<Owner>,
}

impl<S: Isa> NodeStack<S> {
    /// For blocks of this many planes, which is a multiple of `S::WORDS`.
    pub fn new(planes: usize) -> Self {
        Self { rows: Vec::new(), row: planes / S::WORDS, owners: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.owners.clear();
    }

    pub fn len(&self) -> usize {
        self.owners.len()
    }

    pub fn owners(&self) -> &[Owner] {
        &self.owners
    }

    /// Drops the full rows in which no node is wanted, which is far cheaper than popping them. Returns how many
    /// nodes that was.
    pub fn drop_rows(&mut self, is_wanted: impl Fn(Owner) -> bool) -> usize {
        let before = self.len();
        let mut kept = 0;
        for from in 0..before.div_ceil(64) {
            let nodes = 64 * from..before.min(64 * from + 64);
            if nodes.len() < 64 || self.owners[nodes.clone()].iter().any(|&owner| is_wanted(owner)) {
                if kept < nodes.start {
                    self.rows.copy_within(from * self.row..(from + 1) * self.row, kept / 64 * self.row);
                    self.owners.copy_within(nodes.clone(), kept);
                }
                kept += nodes.len();
            }
        }
        self.owners.truncate(kept);
        before - kept
    }

    /// Pushes the lanes in `keep`.
    #[inline(always)]
    pub fn push(&mut self, isa: S, options: &[Plane<S>], owners: &[Owner], keep: Plane<S>) {
        debug_assert_eq!(options.len(), self.row * S::WORDS, "a block has a plane for each word of a row");
        let zero = isa.splat(0);
        // For each word of lanes: the bit of a row at which its nodes start, and the bits below that.
        let mut offsets = zero;
        let mut older = [zero; MAX_WORDS];
        // The row in which each word starts, and then the one in which the last ends.
        let mut starts = [0; MAX_WORDS + 1];
        for (w, &word) in keep.words().iter().enumerate() {
            let offset = self.len() % 64;
            offsets.words_mut()[w] = offset as u64;
            older[w] = isa.splat((1 << offset) - 1);
            starts[w] = self.len() / 64 * self.row;
            let owners = &owners.as_chunks::<64>().0[w];
            let mut bits = ones(word);
            // A known length spares a check for each node.
            self.owners.extend((0..word.count_ones()).map(|_| owners[bits.next().unwrap_or(0) % 64]));
        }
        starts[S::WORDS] = self.len() / 64 * self.row;
        if self.rows.len() < starts[S::WORDS] + self.row {
            self.rows.resize(starts[S::WORDS] + self.row, zero);
        }
        let landings = landings(keep);
        for (group, planes) in options.chunks_exact(S::WORDS).enumerate() {
            let mut square = [zero; MAX_WORDS];
            for i in 0..S::WORDS {
                let mut packed = planes[i];
                for step in 0..6 {
                    packed = select(landings[step], packed.shift_right(1 << step), packed);
                }
                square[i] = packed.rotate_left_each(offsets);
            }
            Plane::transpose_words(&mut square);
            let mut filling = self.rows[starts[0] + group];
            for w in 0..S::WORDS {
                filling = select(older[w], filling, square[w]);
                if starts[w + 1] > starts[w] {
                    self.rows[starts[w] + group] = filling;
                    // The nodes that did not fit have been rotated round to the start.
                    filling = square[w];
                }
            }
            self.rows[starts[S::WORDS] + group] = filling;
        }
    }

    /// Pops as many nodes as fill the lanes, or all, into the first lanes. Returns how many.
    #[inline(always)]
    pub fn pop(&mut self, isa: S, options: &mut [Plane<S>], owners: &mut [Owner]) -> usize {
        // Only whole rows are taken, unless that would leave lanes empty.
        let full_rows = self.len() / 64;
        let count = self.len().min(S::LANES);
        let row = self.row;
        let first_row = full_rows.saturating_sub(S::WORDS);
        let rows = &mut self.rows[first_row * row..];
        let last_row = full_rows - first_row;
        for (group, planes) in options.chunks_exact_mut(S::WORDS).enumerate() {
            let mut square = [isa.splat(0); MAX_WORDS];
            for w in 0..S::WORDS {
                square[w] = rows[w.min(last_row) * row + group];
            }
            rows[group] = rows[last_row * row + group];
            Plane::transpose_words(&mut square);
            planes.copy_from_slice(&square[..S::WORDS]);
        }
        let taken = first_row * 64..first_row * 64 + count;
        owners[..count].copy_from_slice(&self.owners[taken.clone()]);
        self.owners.drain(taken);
        count
    }
}

/// Plans the packing of each word. A kept bit drops by the number of gaps below it, and step `k` serves bit
/// `k` of that distance: the "compress" method of Warren's *Hacker's Delight*. Unlike the PEXT instruction it
/// is quick on every processor, and one plan serves all the options.
#[inline(always)]
fn landings<S: Isa>(keep: Plane<S>) -> [Plane<S>; 6] {
    let mut landings = [keep; 6];
    let mut kept = keep;
    let mut gaps = (!keep).shift_left(1);
    for step in 0..6 {
        let mut odd_gaps_below = gaps;
        for i in 0..6 {
            odd_gaps_below = odd_gaps_below ^ odd_gaps_below.shift_left(1 << i);
        }
        let moving = odd_gaps_below & kept;
        landings[step] = moving.shift_right(1 << step);
        kept = (kept ^ moving) | landings[step];
        gaps = gaps & !odd_gaps_below;
    }
    landings
}
