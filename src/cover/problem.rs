//! A problem, and the builder that keeps bad ones from existing.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::RangeInclusive;

/// Why an item or option was rejected. A position counts the option's items from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CoverError {
    /// The item has been declared before.
    #[error("the item is declared twice")]
    Redeclared,
    /// The bounds are empty, or allow no use at all.
    #[error("the upper bound must be at least 1, and at least the lower bound")]
    Bounds,
    /// The item at this position has not been declared.
    #[error("the item is not declared")]
    Unknown(usize),
    /// The item at this position is in the option already.
    #[error("the item is in the option twice")]
    Repeated(usize),
    /// The item at this position is primary, and has a colour.
    #[error("a primary item can't have a colour")]
    ColouredPrimary(usize),
    /// There is no option with this number, or it has no primary item.
    #[error("option {0} can't be chosen")]
    NoSuchOption(usize),
    /// The links are 32 bits wide.
    #[error("the problem is larger than the limit of 2^30 items and entries")]
    TooLarge,
}

/// One item of one option.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Entry {
    pub item: u32,
    /// 0 for none.
    pub colour: u32,
}

/// Items and options. Options are numbered from 0, in the order that they were added.
#[derive(Clone, Debug)]
pub struct Problem {
    /// For each primary item: how often it must and may be covered. The secondary items come after these.
    pub(super) bounds: Vec<RangeInclusive<u32>>,
    pub(super) items: usize,
    pub(super) entries: Vec<Entry>,
    /// Where each option starts in `entries`, and where the last one ends.
    starts: Vec<u32>,
}

impl Problem {
    /// The number of items, primary and secondary.
    pub fn item_count(&self) -> usize {
        self.items
    }

    /// The number of options.
    pub fn option_count(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub(super) fn option(&self, option: usize) -> &[Entry] {
        &self.entries[self.span(option)]
    }

    #[inline]
    pub(super) fn span(&self, option: usize) -> std::ops::Range<usize> {
        self.starts[option] as usize..self.starts[option + 1] as usize
    }

    pub(super) fn primary(&self) -> usize {
        self.bounds.len()
    }

    pub(super) fn primaries_in(&self, option: usize) -> usize {
        self.option(option).iter().filter(|entry| (entry.item as usize) < self.primary()).count()
    }

    pub(super) fn has_multiplicities(&self) -> bool {
        self.bounds.iter().any(|bounds| *bounds != (1..=1))
    }

    /// Numbers the distinct pairs of item and colour. Returns the number of each entry's, and the pairs.
    pub(super) fn classes(&self) -> (Vec<u32>, Vec<Entry>) {
        let mut classes: Vec<Entry> = (0..self.items as u32).map(|item| Entry { item, colour: 0 }).collect();
        let mut coloured = HashMap::new();
        let number = |&entry: &Entry| match entry.colour {
            0 => entry.item,
            _ => *coloured.entry(entry).or_insert_with(|| {
                classes.push(entry);
                classes.len() as u32 - 1
            }),
        };
        (self.entries.iter().map(number).collect(), classes)
    }

    /// The problem whose solutions are those that include the `chosen` options: each of them gets a primary item
    /// that no other option covers.
    pub(super) fn forcing(&self, chosen: &[usize]) -> Result<Self, CoverError> {
        if let Some(&bad) =
            chosen.iter().find(|&&option| option >= self.option_count() || self.primaries_in(option) == 0)
        {
            return Err(CoverError::NoSuchOption(bad));
        }
        let mut chosen = chosen.to_vec();
        chosen.sort_unstable();
        chosen.dedup();
        let bounds = chosen.iter().map(|_| 1..=1).chain(self.bounds.iter().cloned()).collect();
        let mut forced =
            Self { bounds, items: self.items + chosen.len(), entries: Vec::new(), starts: vec![0] };
        for option in 0..self.option_count() {
            forced
                .entries
                .extend(chosen.binary_search(&option).map(|item| Entry { item: item as u32, colour: 0 }));
            forced.entries.extend(
                self.option(option)
                    .iter()
                    .map(|entry| Entry { item: entry.item + chosen.len() as u32, ..*entry }),
            );
            forced.starts.push(forced.entries.len() as u32);
        }
        Ok(forced)
    }
}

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

    /// Declares an item to be covered a number of times within `bounds`.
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

    /// The same, where secondary items may have a colour. A rejected option leaves the builder as it was.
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
            } else if colour.is_some() && bounds.is_some() {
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
        let (mut primary, mut secondary) = (0.., bounds.len() as u32..);
        let numbers: Vec<u32> = self
            .items
            .iter()
            .filter_map(|(bounds, _)| if bounds.is_some() { primary.next() } else { secondary.next() })
            .collect();
        self.entries.iter_mut().for_each(|entry| entry.item = numbers[entry.item as usize]);
        Problem { bounds, items: numbers.len(), entries: self.entries, starts: self.starts }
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
