//! The solutions, as a lazy iterator.

use crate::backtrack::counting::Wanted;
use crate::backtrack::memo::Memo;
use crate::backtrack::walker::{Walker, WalkerRecipe};
use crate::bitset::search::ANYWHERE;
use crate::search::setup::Search;
use crate::tree::Stop;

impl Search<'_> {
    /// The solutions, each found only when it is asked for.
    pub fn solutions(&self) -> Solutions<'_> {
        let (tables, memo) = self
            .for_solutions
            .get_or_init(|| (self.spec().into_tables(), Memo::new(&self.problem, self.settings.memo_bytes)));
        let mut walker = WalkerRecipe {
            problem: &self.problem,
            tables: tables.as_ref(),
            reach: ANYWHERE,
            memo: memo.as_ref(),
            settings: self.settings,
        }
        .make();
        walker.want(Wanted::Every);
        Solutions { walker, left: self.limit.unwrap_or(u128::MAX) }
    }
}

/// The iterator of [`Search::solutions`].
pub struct Solutions<'a> {
    walker: Box<dyn Walker + 'a>,
    left: u128,
}

impl Iterator for Solutions<'_> {
    type Item = Vec<usize>;

    fn next(&mut self) -> Option<Vec<usize>> {
        self.left = self.left.checked_sub(1)?;
        if self.walker.advance(u64::MAX) != Stop::Solution {
            return None;
        }
        let mut options = Vec::new();
        self.walker.solution(&mut options);
        Some(options)
    }
}
