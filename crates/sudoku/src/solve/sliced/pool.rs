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

use xdoku_base::bits::ones;
use xdoku_base::simd::{Isa, MAX_WORDS, Plane, select};

pub(super) struct NodeStack<S: Isa> {
    /// Row after row, `row` vectors each.
    rows: Vec<Plane<S>>,
    row: usize,
    /// The puzzle that each node belongs to.
    owners: Vec<u32>,
}

/// How one word of lanes is packed onto the stack.
#[derive(Clone, Copy)]
struct Packing<S: Isa> {
    /// The nodes already in the row.
    older: Plane<S>,
    offset: u32,
    /// The row fills up, and the rest starts the next.
    spills: bool,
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

    /// The puzzle of each node.
    pub fn owners(&self) -> impl Iterator<Item = usize> {
        self.owners.iter().map(|&owner| owner as usize)
    }

    /// Drops the full rows in which no node's puzzle is wanted, which is far cheaper than popping them. Returns how many
    /// nodes that was.
    pub fn drop_rows(&mut self, is_wanted: impl Fn(usize) -> bool) -> usize {
        let before = self.len();
        let mut kept = 0;
        for from in 0..before.div_ceil(64) {
            let nodes = 64 * from..before.min(64 * from + 64);
            if nodes.len() < 64 || self.owners[nodes.clone()].iter().any(|&owner| is_wanted(owner as usize)) {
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
    pub fn push(&mut self, isa: S, options: &[Plane<S>], owners: &[u32], keep: Plane<S>) {
        let zero = isa.splat(0);
        let row = self.row;
        let first_row = self.len() / 64;
        let landings = landings(keep);
        let mut moves = [Packing { older: zero, offset: 0, spills: false }; MAX_WORDS];
        // `[step][word]`: where bits land that move down by 1, 2, 4, 8, 16 and 32 places. With few gaps, none moves far.
        let mut steps = [[zero; MAX_WORDS]; 6];
        let needed_steps = landings.iter().rposition(Plane::is_any).map_or(0, |last| last + 1);
        for (w, &word) in keep.words().iter().enumerate() {
            let offset = self.len() as u32 % 64;
            for step in 0..6 {
                steps[step][w] = isa.splat(landings[step].words()[w]);
            }
            moves[w].older = isa.splat((1 << offset) - 1);
            moves[w].offset = offset;
            moves[w].spills = offset + word.count_ones() >= 64;
            self.owners.extend(ones(word).map(|bit| owners[64 * w + bit]));
        }
        let needed = (self.len() / 64 + 1) * row;
        if self.rows.len() < needed {
            self.rows.resize(needed, zero);
        }
        debug_assert_eq!(options.len(), row * S::WORDS, "a block has a plane for each word of a row");
        let rows = &mut self.rows[first_row * row..];
        for (group, planes) in options.chunks_exact(S::WORDS).enumerate() {
            let mut square = [zero; MAX_WORDS];
            square[..S::WORDS].copy_from_slice(planes);
            Plane::transpose_words(&mut square);
            for step in 0..6 {
                if step < needed_steps {
                    for w in 0..S::WORDS {
                        square[w] = select(steps[step][w], square[w].shift_right(1 << step), square[w]);
                    }
                }
            }
            let mut at = group;
            let mut filling = rows[group];
            for w in 0..S::WORDS {
                let nodes = square[w];
                let how = &moves[w];
                filling = select(how.older, filling, nodes.shift_left(how.offset));
                if how.spills {
                    rows[at] = filling;
                    at += row;
                    filling = nodes.shift_right((64 - how.offset) % 64);
                }
            }
            rows[at] = filling;
        }
    }

    /// Pops as many nodes as fill the lanes, or all, into the first lanes. Returns how many.
    #[inline(always)]
    pub fn pop(&mut self, isa: S, options: &mut [Plane<S>], owners: &mut [u32]) -> usize {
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
