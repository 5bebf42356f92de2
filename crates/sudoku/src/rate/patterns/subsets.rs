//! The search behind pairs, triples, quads and fish: a few sets that have few members between them.

use std::ops::ControlFlow::{self, Continue};

use xdoku_base::bits::ones;
use xdoku_base::bits::{count, has_several};

/// A search for `size` sets whose union, with `seed`, has exactly `span` members.
pub struct Subsets<F> {
    pub size: usize,
    pub span: usize,
    pub seed: u64,
    /// A set, by its number.
    pub set: F,
}

impl<F: Fn(usize) -> u64> Subsets<F> {
    /// For sets with as many members between them as there are sets.
    pub fn closed(size: usize, set: F) -> Self {
        Self { size, span: size, seed: 0, set }
    }

    /// Visits each choice from the sets numbered in `among`, with its union, in ascending order of the choice's bits.
    /// A set with fewer than two members is never chosen.
    pub fn each<B>(&self, among: u64, mut visit: impl FnMut(u64, u64) -> ControlFlow<B>) -> ControlFlow<B> {
        let fits = |set| has_several(set) & self.is_narrow(set);
        let usable =
            ones(among).fold(0, |usable, number| usable | u64::from(fits((self.set)(number))) << number);
        self.extend(usable, self.size, 0, self.seed, &mut visit)
    }

    #[inline]
    fn is_narrow(&self, union: u64) -> bool {
        (0..self.span).fold(union, |rest, _| rest & rest.wrapping_sub(1)) == 0
    }

    fn extend<B>(
        &self,
        usable: u64,
        wanted: usize,
        chosen: u64,
        union: u64,
        visit: &mut impl FnMut(u64, u64) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if wanted == 0 {
            return if count(union) == self.span { visit(chosen, union) } else { Continue(()) };
        }
        // The highest set of a choice must leave enough below it.
        for highest in ones((1..wanted).fold(usable, |rest, _| rest & rest.wrapping_sub(1))) {
            let bit = 1 << highest;
            let wider = union | (self.set)(highest);
            if self.is_narrow(wider) {
                self.extend(usable & (bit - 1), wanted - 1, chosen | bit, wider, visit)?;
            }
        }
        Continue(())
    }
}
