//! A problem as a file has it, with the text of its options.

use crate::problem::numbered::Problem;

/// Many short texts in one buffer.
#[derive(Clone, Debug, Default)]
pub(crate) struct Texts {
    pub bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Texts {
    pub fn push<'a>(&mut self, words: impl Iterator<Item = &'a [u8]>) {
        for (index, word) in words.enumerate() {
            self.bytes.extend((index > 0).then_some(b' '));
            self.bytes.extend_from_slice(word);
        }
        self.ends.push(self.bytes.len());
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    fn get(&self, index: usize) -> &[u8] {
        &self.bytes[index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]]
    }
}

/// A problem, and how its options were written.
#[derive(Clone, Debug)]
pub struct TextProblem {
    pub(crate) problem: Problem,
    pub(crate) primary_names: Texts,
    pub(crate) secondary_names: Texts,
    pub(crate) options: Texts,
    pub(crate) costs: Vec<f64>,
    pub(crate) idle_lines: Vec<u64>,
}

impl TextProblem {
    /// The problem. Its options are in the order of the text.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// An option as it was written, with single spaces and without its cost. For a row of a matrix it is the row's label, or else the names
    /// of its columns.
    ///
    /// # Panics
    /// If there is no option with this number.
    pub fn option_text(&self, option: usize) -> &[u8] {
        self.options.get(option)
    }

    /// An item's name. Items count from 0: the primary ones as declared, then the secondary ones.
    ///
    /// # Panics
    /// If there is no item with this number.
    pub fn item_name(&self, item: usize) -> &[u8] {
        match item.checked_sub(self.problem.primary()) {
            Some(place) => self.secondary_names.get(place),
            None => self.primary_names.get(item),
        }
    }

    /// The cost of each option, if the text gives any. An option that it gives none costs 0.
    pub fn costs(&self) -> Option<&[f64]> {
        (!self.costs.is_empty()).then_some(&self.costs)
    }

    /// The lines whose options have no primary item, and so are never chosen.
    pub fn idle_lines(&self) -> &[u64] {
        &self.idle_lines
    }

    /// The names of the items that must be covered, and are in no option. If there is any, there is no solution.
    pub fn items_in_no_option(&self) -> Vec<&[u8]> {
        let lengths = self.problem.lengths();
        let is_lacking = |&item: &usize| lengths[item] == 0 && *self.problem.bounds[item].start() > 0;
        (0..self.problem.primary()).filter(is_lacking).map(|item| self.primary_names.get(item)).collect()
    }
}
