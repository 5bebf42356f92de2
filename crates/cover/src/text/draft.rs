//! A problem that is being read.

use std::hash::Hash;
use std::ops::RangeInclusive;

use crate::problem::builder::Builder;
use crate::problem::costs::check_cost;
use crate::problem::error::CoverError;
use crate::text::problem::{TextProblem, Texts};

/// About the most bytes that reading and searching take for each entry, option and item.
const BYTES_FOR_AN_ENTRY: usize = 96;
const BYTES_FOR_AN_OPTION: usize = 48;
const BYTES_FOR_AN_ITEM: usize = 320;
/// Memory is checked whenever the need has doubled, or grown by this much. It is asked for that much ahead.
const MOST_BYTES_BETWEEN_CHECKS: usize = 32 << 20;

/// A [`TextProblem`] that is being read. It refuses one that the system would have no memory to search.
pub struct Draft<N> {
    builder: Builder<N>,
    primary_names: Texts,
    secondary_names: Texts,
    options: Texts,
    /// The costs of the options, up to the last that has one.
    costs: Vec<f64>,
    idle_lines: Vec<u64>,
    /// About the bytes that the problem so far will take, and those that the last check allowed for.
    needed: usize,
    checked: usize,
}

impl<N: Hash + Eq> Default for Draft<N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<N: Hash + Eq> Draft<N> {
    pub fn new() -> Self {
        Self {
            builder: Builder::new(),
            primary_names: Texts::default(),
            secondary_names: Texts::default(),
            options: Texts::default(),
            costs: Vec::new(),
            idle_lines: Vec::new(),
            needed: 0,
            checked: 0,
        }
    }

    /// Declares a primary item, or with no bounds a secondary one.
    pub fn item(
        &mut self,
        key: N,
        name: &[u8],
        bounds: Option<RangeInclusive<u32>>,
    ) -> Result<(), CoverError> {
        self.need(BYTES_FOR_AN_ITEM + 2 * name.len())?;
        let Some(bounds) = bounds else {
            return self.builder.secondary(key).map(|()| self.secondary_names.push([name].into_iter()));
        };
        self.builder.primary_between(key, bounds).map(|()| self.primary_names.push([name].into_iter()))
    }

    pub fn option<'a>(
        &mut self,
        line: u64,
        items: impl Iterator<Item = (N, Option<u32>)>,
        words: impl Iterator<Item = &'a [u8]>,
    ) -> Result<(), CoverError> {
        let mut entries = 0;
        let text_before = self.options.bytes.len();
        self.builder.coloured_option(items.inspect(|_| entries += 1))?;
        self.idle_lines.extend(self.builder.is_last_option_idle().then_some(line));
        self.options.push(words);
        self.need(
            BYTES_FOR_AN_OPTION + BYTES_FOR_AN_ENTRY * entries + 2 * (self.options.bytes.len() - text_before),
        )
    }

    /// Adds a word's number to the cost of the option that was added last.
    pub fn add_cost(&mut self, word: &[u8]) -> Result<(), CoverError> {
        let cost: f64 =
            str::from_utf8(word).ok().and_then(|word| word.parse().ok()).ok_or(CoverError::Cost)?;
        self.costs.resize(self.options.len(), 0.0);
        if let Some(total) = self.costs.last_mut() {
            *total = check_cost(*total + cost)?;
        }
        Ok(())
    }

    pub(crate) fn has_item(&self, key: &N) -> bool {
        self.builder.has_item(key)
    }

    pub fn finish(self) -> TextProblem {
        let Self { builder, primary_names, secondary_names, options, mut costs, idle_lines, .. } = self;
        if !costs.is_empty() {
            costs.resize(options.len(), 0.0);
        }
        TextProblem { problem: builder.build(), primary_names, secondary_names, options, costs, idle_lines }
    }

    fn need(&mut self, bytes: usize) -> Result<(), CoverError> {
        self.needed = self.needed.saturating_add(bytes);
        if self.needed > self.checked {
            self.checked = self.needed.saturating_add(self.needed.min(MOST_BYTES_BETWEEN_CHECKS));
            check_memory(self.checked.saturating_add(self.needed.min(MOST_BYTES_BETWEEN_CHECKS)))?;
        }
        Ok(())
    }
}

/// Asks the system for memory and gives it back untouched. Running out later would end the process without a word.
pub fn check_memory(bytes: usize) -> Result<(), CoverError> {
    let mut probe = Vec::<u8>::new();
    let result = probe.try_reserve_exact(bytes).map_err(|_| CoverError::OutOfMemory);
    std::hint::black_box(&probe);
    result
}
