//! Items and options, as numbers.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use crate::problem::error::CoverError;
use crate::sort::sort_by_key;

/// One item of one option.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Entry {
    pub item: u32,
    /// 0 for none.
    pub colour: u32,
}

/// Items and options. Options are numbered from 0, in the order that they were added.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    /// For each primary item: how often it must and may be covered. The secondary items come after these.
    pub(crate) bounds: Vec<RangeInclusive<u32>>,
    pub(crate) items: usize,
    pub(crate) entries: Vec<Entry>,
    /// Where each option starts in `entries`, and where the last one ends.
    pub(crate) starts: Vec<u32>,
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

    /// A problem with no options yet.
    pub(crate) fn of_items(bounds: Vec<RangeInclusive<u32>>, items: usize) -> Self {
        Self { bounds, items, entries: Vec::new(), starts: vec![0] }
    }

    pub(crate) fn push_option(&mut self, entries: impl IntoIterator<Item = Entry>) {
        self.entries.extend(entries);
        self.starts.push(self.entries.len() as u32);
    }

    /// About the most steps that any one pass over the problem takes.
    pub(crate) fn size(&self) -> usize {
        self.entries.len() + self.items + 1
    }

    /// For each item: how many options have it.
    pub(crate) fn lengths(&self) -> Vec<u32> {
        let mut lengths = vec![0; self.items];
        self.entries.iter().for_each(|entry| lengths[entry.item as usize] += 1);
        lengths
    }

    /// For each item: the highest colour that an option gives it.
    pub(crate) fn highest_colours(&self) -> Vec<u32> {
        let mut highest = vec![0; self.items];
        for entry in &self.entries {
            highest[entry.item as usize] = entry.colour.max(highest[entry.item as usize]);
        }
        highest
    }

    #[inline]
    pub(crate) fn option(&self, option: usize) -> &[Entry] {
        &self.entries[self.span(option)]
    }

    #[inline]
    pub(crate) fn span(&self, option: usize) -> std::ops::Range<usize> {
        self.starts[option] as usize..self.starts[option + 1] as usize
    }

    pub(crate) fn primary(&self) -> usize {
        self.bounds.len()
    }

    #[inline]
    pub(crate) fn items_of(&self, option: usize) -> impl Iterator<Item = usize> {
        self.option(option).iter().map(|entry| entry.item as usize)
    }

    pub(crate) fn primaries_of(&self, option: usize) -> impl Iterator<Item = usize> {
        self.items_of(option).filter(|&item| item < self.primary())
    }

    pub(crate) fn primaries_in(&self, option: usize) -> usize {
        self.primaries_of(option).count()
    }

    pub(crate) fn has_multiplicities(&self) -> bool {
        self.bounds.iter().any(|bounds| *bounds != (1..=1))
    }

    /// The length of the memo's keys where there are multiplicities: a bit for each option that is live, and then how
    /// many more each primary item needs and may take.
    pub(crate) fn key_bits(&self) -> usize {
        self.option_count() + self.bounds.iter().map(|bounds| 2 * count_bits(bounds)).sum::<usize>()
    }

    /// No solution has more options than this.
    pub(crate) fn most_chosen(&self) -> usize {
        let uses: u64 = self.bounds.iter().map(|bounds| u64::from(*bounds.end())).sum();
        uses.min(self.option_count() as u64) as usize
    }

    /// Whether two options that have this item can never both be chosen, unless they give it one colour.
    pub(crate) fn is_exclusive(&self, item: usize) -> bool {
        self.bounds.get(item).is_none_or(|bounds| *bounds.end() == 1)
    }

    /// Numbers the distinct pairs of item and colour. Returns the number of each entry's, and the pairs.
    pub(crate) fn classes(&self) -> (Vec<u32>, Vec<Entry>) {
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

    /// The same problem with its primary items in this order. The options keep their numbers.
    pub(crate) fn with_item_order(&self, order: &[u32]) -> Self {
        let mut numbers: Vec<u32> = (0..self.items as u32).collect();
        (0..).zip(order).for_each(|(number, &item)| numbers[item as usize] = number);
        Self {
            bounds: order.iter().map(|&item| self.bounds[item as usize].clone()).collect(),
            entries: self
                .entries
                .iter()
                .map(|entry| Entry { item: numbers[entry.item as usize], ..*entry })
                .collect(),
            starts: self.starts.clone(),
            items: self.items,
        }
    }

    /// The same items, with these options in this order.
    pub(crate) fn with_options(&self, options: &[u32]) -> Self {
        let mut problem = Self::of_items(self.bounds.clone(), self.items);
        options.iter().for_each(|&option| problem.push_option(self.option(option as usize).iter().copied()));
        problem
    }

    /// The problem whose solutions are those that include all the options of one of the `starts`. A new first item has
    /// an option for each start. There must be no multiplicities.
    pub(crate) fn starting_with(&self, starts: &[Vec<usize>]) -> Self {
        let mut problem = Self::of_items(vec![1..=1; self.primary() + 1], self.items + 1);
        let shifted =
            |option: usize| self.option(option).iter().map(|entry| Entry { item: entry.item + 1, ..*entry });
        for start in starts {
            let mut entries: Vec<Entry> = start.iter().flat_map(|&option| shifted(option)).collect();
            sort_by_key(&mut entries, |entry| entry.item.into());
            entries.dedup();
            problem.push_option([Entry { item: 0, colour: 0 }].into_iter().chain(entries));
        }
        (0..self.option_count()).for_each(|option| problem.push_option(shifted(option)));
        problem
    }

    /// The problem whose solutions are those that include the `chosen` options: each of them gets a primary item
    /// that no other option covers.
    pub(crate) fn forcing(&self, chosen: &[usize]) -> Result<Self, CoverError> {
        if let Some(&bad) =
            chosen.iter().find(|&&option| option >= self.option_count() || self.primaries_in(option) == 0)
        {
            return Err(CoverError::NoSuchOption(bad));
        }
        let mut chosen = chosen.to_vec();
        chosen.sort_unstable();
        chosen.dedup();
        let bounds = chosen.iter().map(|_| 1..=1).chain(self.bounds.iter().cloned()).collect();
        let mut forced = Self::of_items(bounds, self.items + chosen.len());
        for option in 0..self.option_count() {
            let own = chosen.binary_search(&option).map(|item| Entry { item: item as u32, colour: 0 });
            let shifted = |entry: &Entry| Entry { item: entry.item + chosen.len() as u32, ..*entry };
            forced.push_option(own.into_iter().chain(self.option(option).iter().map(shifted)));
        }
        Ok(forced)
    }
}

/// The bits for a number up to an item's upper bound.
pub(crate) fn count_bits(bounds: &RangeInclusive<u32>) -> usize {
    (u32::BITS - bounds.end().leading_zeros()) as usize
}
