//! Whether two sets share more solution grids than chance would give them.

/// The puzzles of both sets that have one solution, on a board with many grids.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Overlap {
    /// The odds that a random grid is that of a puzzle in the data set.
    odds: f64,
    others: u64,
    /// The puzzles of the data set that are on a grid of the other set.
    pub shared: u64,
}

impl Overlap {
    /// Counts a puzzle whose board has this many grids, up to isomorphism.
    pub fn add(&mut self, grid_classes: f64, is_other: bool) {
        if is_other {
            self.others += 1;
        } else {
            self.odds += 1.0 / grid_classes;
        }
    }

    /// How many grids two unrelated sets of these sizes share on average. For a million classic puzzles each, it is 185.
    pub fn by_chance(self) -> f64 {
        self.odds * self.others as f64
    }

    /// Whether the sets share more than that, by four standard deviations of a Poisson count.
    pub fn is_beyond_chance(self) -> bool {
        self.shared as f64 > self.by_chance() + 4.0 * self.by_chance().sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn large_sets_share_some_grids_by_chance() {
        let is_leak = |size: u64, shared| {
            Overlap { odds: size as f64 / 5.4e9, others: size, shared }.is_beyond_chance()
        };
        assert!(!is_leak(1000, 0));
        assert!(is_leak(1000, 1));
        assert!(!is_leak(1_000_000, 200));
        assert!(is_leak(1_000_000, 300));
    }
}
