//! A stack of open nodes, packed with no gaps so that whatever is popped fills the lanes.
//!
//! Nodes lie in rows of 64. A row has a word for each option, so one vector holds several options of the
//! same nodes, and all its words move by the same shifts.

use super::nodes::Options;
use crate::simd::{Isa, MAX_WORDS, Plane, ones, select};

pub(super) struct Pool<S: Isa> {
    /// Row after row, `Self::ROW` vectors each.
    rows: Vec<Plane<S>>,
    /// The puzzle that each node belongs to.
    owners: Vec<u32>,
}

/// How one word of lanes is packed onto the stack.
#[derive(Clone, Copy)]
struct Move<S: Isa> {
    /// Where bits land that move down by 1, 2, 4, 8, 16 and 32 places.
    landings: [Plane<S>; 6],
    /// The nodes already in the row.
    older: Plane<S>,
    offset: u32,
    /// The row fills up, and the rest starts the next.
    spills: bool,
}

impl<S: Isa> Pool<S> {
    const ROW: usize = 729usize.div_ceil(S::WORDS);

    pub fn new() -> Self {
        Self { rows: Vec::new(), owners: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.owners.len()
    }

    /// The puzzle of each node.
    pub fn owners(&self) -> impl Iterator<Item = usize> {
        self.owners.iter().map(|&owner| owner as usize)
    }

    /// Pushes the lanes in `keep`.
    #[inline(always)]
    pub fn push(&mut self, isa: S, options: &Options<S>, owners: &[u32], keep: Plane<S>) {
        let zero = isa.splat(0);
        let (first_row, landings) = (self.len() / 64, landings(keep));
        let mut moves = [Move { landings, older: zero, offset: 0, spills: false }; MAX_WORDS];
        for (w, &word) in keep.words().iter().enumerate() {
            let offset = self.len() as u32 % 64;
            for step in 0..6 {
                moves[w].landings[step] = isa.splat(landings[step].words()[w]);
            }
            moves[w].older = isa.splat((1 << offset) - 1);
            moves[w].offset = offset;
            moves[w].spills = offset + word.count_ones() >= 64;
            self.owners.extend(ones(word).map(|bit| owners[64 * w + bit]));
        }
        let needed = (self.len() / 64 + 1) * Self::ROW;
        if self.rows.len() < needed {
            self.rows.resize(needed, zero);
        }
        let (planes, rows) = (options.as_flattened(), &mut self.rows[first_row * Self::ROW..]);
        for group in 0..Self::ROW {
            let mut square = [zero; MAX_WORDS];
            for i in 0..S::WORDS {
                square[i] = planes[(group * S::WORDS + i).min(728)];
            }
            Plane::transpose_words(&mut square);
            let (mut at, mut filling) = (group, rows[group]);
            for w in 0..S::WORDS {
                let (mut nodes, how) = (square[w], &moves[w]);
                for step in 0..6 {
                    nodes = select(how.landings[step], nodes.shr(1 << step), nodes);
                }
                filling = select(how.older, filling, nodes.shl(how.offset));
                if how.spills {
                    rows[at] = filling;
                    (at, filling) = (at + Self::ROW, nodes.shr((64 - how.offset) % 64));
                }
            }
            rows[at] = filling;
        }
    }

    /// Pops as many nodes as fill the lanes, or all, into the first lanes. Returns how many.
    #[inline(always)]
    pub fn pop(&mut self, isa: S, options: &mut Options<S>, owners: &mut [u32]) -> usize {
        // Only whole rows are taken, unless that would leave lanes empty.
        let (full_rows, count) = (self.len() / 64, self.len().min(S::LANES));
        let first_row = full_rows.saturating_sub(S::WORDS);
        let (planes, rows) = (options.as_flattened_mut(), &mut self.rows[first_row * Self::ROW..]);
        let last_row = full_rows - first_row;
        for group in 0..Self::ROW {
            let mut square = [isa.splat(0); MAX_WORDS];
            for w in 0..S::WORDS {
                square[w] = rows[w.min(last_row) * Self::ROW + group];
            }
            rows[group] = rows[last_row * Self::ROW + group];
            Plane::transpose_words(&mut square);
            for i in 0..S::WORDS {
                if let Some(plane) = planes.get_mut(group * S::WORDS + i) {
                    *plane = square[i];
                }
            }
        }
        let taken = first_row * 64..first_row * 64 + count;
        owners[..count].copy_from_slice(&self.owners[taken.clone()]);
        self.owners.drain(taken);
        count
    }
}

/// Plans the packing of each word. A kept bit drops by the number of gaps below it, and step `k` serves bit
/// `k` of that distance: the "compress" method of Warren's *Hacker's Delight*. Unlike the PEXT instruction it
/// is quick on every processor, and one plan serves all 729 options.
#[inline(always)]
fn landings<S: Isa>(keep: Plane<S>) -> [Plane<S>; 6] {
    let mut landings = [keep; 6];
    let (mut kept, mut gaps) = (keep, (!keep).shl(1));
    for step in 0..6 {
        let mut odd_gaps_below = gaps;
        for i in 0..6 {
            odd_gaps_below = odd_gaps_below ^ odd_gaps_below.shl(1 << i);
        }
        let moving = odd_gaps_below & kept;
        landings[step] = moving.shr(1 << step);
        kept = (kept ^ moving) | landings[step];
        gaps = gaps & !odd_gaps_below;
    }
    landings
}
