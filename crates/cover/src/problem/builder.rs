//! The builder that keeps bad problems from existing.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::RangeInclusive;

use crate::problem::error::CoverError;
use crate::problem::numbered::{Entry, Problem};

/// Builds a [`Problem`] whose items have names of type `N`.
#[derive(Clone, Debug)]
pub struct Builder<N> {
    numbers: HashMap<N, u32>,
    colours: HashMap<u32, u32>,
    /// For each item, in the order declared: its bounds if it is primary, and the last try at an option to name it.
    items: Vec<(Option<RangeInclusive<u32>>, u64)>,
    tries: u64,
    entries: Vec<Entry>,
    starts: Vec<u32>,
}

impl<N: Hash + Eq> Default for Builder<N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<N: Hash + Eq> Builder<N> {
    /// A problem with no items.
    pub fn new() -> Self {
        Self {
            numbers: HashMap::new(),
            colours: HashMap::new(),
            items: Vec::new(),
            tries: 0,
            entries: Vec::new(),
            starts: vec![0],
        }
    }

    /// Declares an item to be covered exactly once.
    pub fn primary(&mut self, name: N) -> Result<(), CoverError> {
        self.primary_between(name, 1..=1)
    }

    /// Declares an item to be covered a number of times within `bounds`. `1..=u32::MAX` is at least once.
    pub fn primary_between(&mut self, name: N, bounds: RangeInclusive<u32>) -> Result<(), CoverError> {
        if bounds.is_empty() || *bounds.end() == 0 {
            Err(CoverError::Bounds)
        } else {
            self.declare(name, Some(bounds))
        }
    }

    /// Declares an item to be covered at most once, or by any number of options that give it the same colour.
    pub fn secondary(&mut self, name: N) -> Result<(), CoverError> {
        self.declare(name, None)
    }

    /// Adds an option, and returns its number. One with no primary item is never part of a solution.
    pub fn option(&mut self, items: impl IntoIterator<Item = N>) -> Result<usize, CoverError> {
        self.coloured_option(items.into_iter().map(|name| (name, None)))
    }

    /// Adds an option whose secondary items may have a colour, and returns its number. A rejected option leaves the
    /// builder as it was.
    pub fn coloured_option(
        &mut self,
        items: impl IntoIterator<Item = (N, Option<u32>)>,
    ) -> Result<usize, CoverError> {
        let start = self.entries.len();
        self.tries += 1;
        let added = items.into_iter().enumerate().try_for_each(|(position, (name, colour))| {
            let &item = self.numbers.get(&name).ok_or(CoverError::Unknown(position))?;
            let (bounds, last_try) = &mut self.items[item as usize];
            if std::mem::replace(last_try, self.tries) == self.tries {
                return Err(CoverError::Repeated(position));
            }
            if colour.is_some() && bounds.is_some() {
                return Err(CoverError::ColouredPrimary(position));
            }
            let next = self.colours.len() as u32 + 1;
            self.entries.push(Entry {
                item,
                colour: colour.map_or(0, |colour| *self.colours.entry(colour).or_insert(next)),
            });
            self.check_size()
        });
        added.inspect_err(|_| self.entries.truncate(start))?;
        self.starts.push(self.entries.len() as u32);
        Ok(self.starts.len() - 2)
    }

    /// The finished problem.
    pub fn build(mut self) -> Problem {
        let bounds: Vec<_> = self.items.iter().filter_map(|(bounds, _)| bounds.clone()).collect();
        let mut primary = 0..;
        let mut secondary = bounds.len() as u32..;
        let numbers: Vec<u32> = self
            .items
            .iter()
            .filter_map(|(bounds, _)| if bounds.is_some() { primary.next() } else { secondary.next() })
            .collect();
        self.entries.iter_mut().for_each(|entry| entry.item = numbers[entry.item as usize]);
        Problem { bounds, items: numbers.len(), entries: self.entries, starts: self.starts }
    }

    pub(crate) fn has_item(&self, name: &N) -> bool {
        self.numbers.contains_key(name)
    }

    /// Whether the option that was added last has no primary item.
    pub(crate) fn is_last_option_idle(&self) -> bool {
        let entries = &self.entries[self.starts[self.starts.len() - 2] as usize..];
        entries.iter().all(|entry| self.items[entry.item as usize].0.is_none())
    }

    fn declare(&mut self, name: N, bounds: Option<RangeInclusive<u32>>) -> Result<(), CoverError> {
        self.check_size()?;
        if self.numbers.contains_key(&name) {
            return Err(CoverError::Redeclared);
        }
        self.numbers.insert(name, self.items.len() as u32);
        self.items.push((bounds, 0));
        Ok(())
    }

    fn check_size(&self) -> Result<(), CoverError> {
        if self.items.len() + self.entries.len() < 1 << 30 { Ok(()) } else { Err(CoverError::TooLarge) }
    }
}
