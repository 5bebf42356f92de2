//! From the cell that each node is split on to its two children.
//!
//! In scalar terms:
//!
//! ```text
//! first child:  place the cell's smallest digit
//! second child: place its other digit if it has just two, and else only drop the smallest
//! ```
//!
//! To place a digit is to drop the cell's other digits, and that digit from the cell's peers. The next round would do the
//! same, but this is cheaper, and spares each child about half a round.

use super::layout::PlaneLayout;
use xdoku_base::simd::{Isa, Plane, or_and, or3, select, unless_both};

pub(super) struct Fork<S: Isa> {
    layout: PlaneLayout,
    /// `[slot]`: the lanes that are split on the cell.
    pub chosen: Vec<Plane<S>>,
    /// `[slot]`: the cell is the chosen one, or sees it.
    reach: Vec<Plane<S>>,
    /// `[digit]`: the chosen cell has it.
    digits: Vec<Plane<S>>,
}

impl<S: Isa> Fork<S> {
    pub fn new(isa: S, layout: &PlaneLayout) -> Self {
        let planes = |count| vec![isa.splat(0); count];
        Self {
            layout: layout.clone(),
            chosen: planes(layout.area()),
            reach: planes(layout.area()),
            digits: planes(layout.side()),
        }
    }

    /// Chooses the first open cell in reading order, so that all the first child's solutions are below the second's.
    #[inline(always)]
    pub fn choose_in_order(&mut self, isa: S, options: &[Plane<S>]) {
        let mut has_choice = isa.splat(0);
        for cell in 0..self.layout.area() {
            let slot = self.layout.slot_of(cell);
            let mut any = isa.splat(0);
            let mut open = isa.splat(0);
            for digit in 0..self.layout.side() {
                let option = options[digit * self.layout.stride() + slot];
                open = or_and(open, any, option);
                any = any | option;
            }
            self.chosen[slot] = open & !has_choice;
            has_choice = has_choice | open;
        }
    }

    /// Turns the nodes in `first` into their first children, and writes their `second` ones. Returns the lanes that have a
    /// chosen cell, and so a second child.
    #[inline(always)]
    pub fn divide(&mut self, isa: S, first: &mut [Plane<S>], second: &mut [Plane<S>]) -> Plane<S> {
        let has_three = self.find_digits(isa, first);
        self.find_reach(isa);
        let area = self.layout.area();
        let chosen = &self.chosen[..area];
        let reach = &self.reach[..area];
        let mut has_smaller = isa.splat(0);
        for (digit, &is_there) in self.digits.iter().enumerate() {
            let first = &mut first[digit * self.layout.stride()..][..area];
            let second = &mut second[digit * self.layout.stride()..][..area];
            let is_smallest = is_there & !has_smaller;
            let is_other_of_two = is_there & has_smaller & !has_three;
            for slot in 0..area {
                let possible = first[slot];
                // Within reach, an option goes if it has the placed digit or the chosen cell, but not both.
                first[slot] = unless_both(possible, reach[slot], is_smallest ^ chosen[slot]);
                second[slot] =
                    unless_both(possible, reach[slot], select(chosen[slot], is_smallest, is_other_of_two));
            }
            has_smaller = has_smaller | is_there;
        }
        has_smaller
    }

    /// Returns the lanes where the chosen cell has three digits or more.
    #[inline(always)]
    fn find_digits(&mut self, isa: S, options: &[Plane<S>]) -> Plane<S> {
        let [mut one, mut two, mut three] = [isa.splat(0); 3];
        for (is_there, places) in self.digits.iter_mut().zip(options.chunks(self.layout.stride())) {
            *is_there = any_in_both(isa, places, &self.chosen);
            three = or_and(three, two, *is_there);
            two = or_and(two, one, *is_there);
            one = one | *is_there;
        }
        three
    }

    #[inline(always)]
    fn find_reach(&mut self, isa: S) {
        self.reach.copy_from_slice(&self.chosen);
        let reach = &mut self.reach[..self.chosen.len()];
        for house in self.layout.houses() {
            let mut has_chosen = isa.splat(0);
            for &slot in house {
                has_chosen = has_chosen | self.chosen[usize::from(slot)];
            }
            for &slot in house {
                reach[usize::from(slot)] = reach[usize::from(slot)] | has_chosen;
            }
        }
    }
}

/// The lanes where some place is set in both lists.
#[inline(always)]
fn any_in_both<S: Isa>(isa: S, some: &[Plane<S>], others: &[Plane<S>]) -> Plane<S> {
    // Three chains, so that no step waits for the one before.
    let mut any = [isa.splat(0); 3];
    let (threes, rest) = some[..others.len()].as_chunks::<3>();
    let (other_threes, other_rest) = others.as_chunks::<3>();
    for (some, others) in threes.iter().zip(other_threes) {
        for i in 0..3 {
            any[i] = or_and(any[i], some[i], others[i]);
        }
    }
    for (&one, &other) in rest.iter().zip(other_rest) {
        any[0] = or_and(any[0], one, other);
    }
    or3(any[0], any[1], any[2])
}
