//! The counts of a run.

/// How often each kind of outcome came.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// In the order that they first came.
    counts: Vec<(&'static str, u64)>,
    negative: u64,
    full: u64,
}

impl Summary {
    #[inline(always)]
    pub(super) fn add(&mut self, word: &'static str, is_positive: bool) {
        // Mostly every record has the word of the first.
        match self.counts.first_mut() {
            Some((known, total)) if std::ptr::eq(*known, word) => *total += 1,
            _ => self.add_count(word, 1),
        }
        if !is_positive {
            self.negative += 1;
        }
    }

    pub(super) fn add_full(&mut self, boards: usize) {
        self.full += boards as u64;
    }

    #[inline]
    pub(super) fn add_count(&mut self, word: &'static str, count: u64) {
        match self.counts.iter_mut().find(|(known, _)| std::ptr::eq(*known, word) || *known == word) {
            Some((_, total)) => *total += count,
            None => self.counts.push((word, count)),
        }
    }

    pub(super) fn clear(&mut self) {
        self.counts.clear();
        (self.negative, self.full) = (0, 0);
    }

    /// Adds the counts of later records.
    pub fn merge(&mut self, later: &Self) {
        later.counts().for_each(|(word, count)| self.add_count(word, count));
        self.negative += later.negative;
        self.full += later.full;
    }

    /// Each [word](xdoku_files::write::Finding::tally) and its count, in the order that they first came.
    pub fn counts(&self) -> impl Iterator<Item = (&'static str, u64)> {
        self.counts.iter().copied()
    }

    /// The count of one word.
    pub fn count(&self, word: &str) -> u64 {
        self.counts().find(|&(known, _)| known == word).map_or(0, |(_, count)| count)
    }

    /// The number of records.
    pub fn total(&self) -> u64 {
        self.counts().map(|(_, count)| count).sum()
    }

    /// The records whose answer was not the hoped-for one.
    pub fn negative(&self) -> u64 {
        self.negative
    }

    /// The boards that had no blank. Many are a sign that answers were read in place of puzzles.
    pub fn full_boards(&self) -> u64 {
        self.full
    }
}
