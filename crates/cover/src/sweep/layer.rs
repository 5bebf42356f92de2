//! The states between two steps of a sweep, and the number of ways to each.
//!
//! The invariant: each state is in a layer once, with the number of choices among the options passed that lead to it.
//! [`Layer::add`] keeps that by adding to the ways of a state that it finds in the index.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use crate::count::Count;
use crate::hash::hash;

#[derive(Clone)]
pub(crate) struct Layer<const W: usize> {
    pub states: Vec<[u64; W]>,
    /// `[state][limb]`: the ways, in base 2⁶⁴ and lowest first. All have as many limbs as the largest needs.
    ways: Vec<u64>,
    limbs: usize,
}

/// Finds the states of the layer that is being filled.
pub(crate) type Index = HashTable<u32>;

impl<const W: usize> Layer<W> {
    /// The layer before the first step: one way to the empty state.
    pub fn start() -> Self {
        Self { states: vec![[0; W]], ways: vec![1], limbs: 1 }
    }

    pub fn limbs(&self) -> usize {
        self.limbs
    }

    #[inline(always)]
    pub fn ways(&self, state: usize) -> &[u64] {
        &self.ways[state * self.limbs..][..self.limbs]
    }

    /// The solutions, if this is the layer after the last step.
    pub fn total(&self) -> Count {
        debug_assert!(self.states.len() <= 1, "after the last step no item is on the frontier");
        if self.states.is_empty() { Count::ZERO } else { Count::from_limbs(self.ways(0)) }
    }

    pub fn bytes(&self) -> usize {
        8 * (W + self.limbs) * self.states.len()
    }

    /// Empties it, to be filled from `before`.
    pub fn restart(&mut self, before: &Self, index: &mut Index) {
        self.states.clear();
        self.ways.clear();
        self.limbs = before.limbs;
        index.clear();
        if index.capacity() > 16 * before.states.len() {
            *index = Index::new();
        }
    }

    /// Returns whether the system has room for this many more states.
    pub fn make_room(&mut self, more: usize, index: &mut Index) -> bool {
        self.states.try_reserve(more).is_ok()
            && self.ways.try_reserve(more * self.limbs).is_ok()
            && index.try_reserve(more, |&place| hash(&self.states[place as usize])).is_ok()
    }

    #[inline(always)]
    pub fn add(&mut self, state: [u64; W], ways: &[u64], index: &mut Index) {
        let stored = |place: &u32| &self.states[*place as usize];
        match index.entry(hash(&state), |place| *stored(place) == state, |place| hash(stored(place))) {
            Entry::Vacant(entry) => {
                entry.insert(self.states.len() as u32);
                self.states.push(state);
                self.ways.extend((0..self.limbs).map(|limb| ways.get(limb).copied().unwrap_or(0)));
            }
            Entry::Occupied(entry) => {
                let place = *entry.get() as usize;
                let mut carry = false;
                for (limb, sum) in self.ways[place * self.limbs..][..self.limbs].iter_mut().enumerate() {
                    (*sum, carry) = sum.carrying_add(ways.get(limb).copied().unwrap_or(0), carry);
                }
                if carry {
                    self.widen();
                    self.ways[(place + 1) * self.limbs - 1] = 1;
                }
            }
        }
    }

    #[cold]
    fn widen(&mut self) {
        let old = self.limbs;
        let new = self.limbs + 1;
        self.ways.resize(self.states.len() * new, 0);
        for state in (0..self.states.len()).rev() {
            self.ways.copy_within(state * old..(state + 1) * old, state * new);
            self.ways[state * new + old] = 0;
        }
        self.limbs = new;
    }
}
