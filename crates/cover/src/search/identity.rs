//! A name for the way that a search is cut into shares.

use xdoku_base::random::Random;

use crate::hash::hash;
use crate::search::setup::Search;

impl Search<'_> {
    /// A short text, such as `0.2.0-5c1e0a7d93b2f648`, that differs whenever the cut into shares could.
    ///
    /// The counts of N shares add up to the whole only if all have one identity. Store it beside each count that is to
    /// be added up later. It covers this crate's version and source, the problem, the method and the item choice. It is
    /// the same for any threads, memo, limit, seed and processor.
    pub fn cut_identity(&self) -> String {
        let problem = &self.problem;
        let mut digest = 0;
        let mut mix = |word: u64| digest = hash(&[digest, word]);
        let code = format!("{} {:?} {:?}", env!("SOURCE_HASH"), self.settings.method, self.settings.choice);
        code.bytes().for_each(|byte| mix(byte.into()));
        // Probes steer the cut, and their random numbers come from another crate.
        Random::new(0, 0).order(32).into_iter().for_each(|number| mix(number as u64));

        for count in [problem.primary(), problem.item_count(), problem.option_count()] {
            mix(count as u64);
        }
        let pair = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
        problem.bounds.iter().for_each(|bounds| mix(pair(*bounds.start(), *bounds.end())));
        problem.starts.iter().for_each(|&start| mix(start.into()));
        problem.entries.iter().for_each(|entry| mix(pair(entry.item, entry.colour)));
        format!("{}-{digest:016x}", env!("CARGO_PKG_VERSION"))
    }
}
