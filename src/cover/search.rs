//! The settings of a search, and its lazy iterator.

mod count;
mod list;

use std::borrow::Cow;
use std::sync::OnceLock;
use std::time::Duration;

use super::bitset::{ANYWHERE, Tables};
use super::memo::Memo;
use super::tree::Stop;
use super::walker::{Plan, Walker};
use super::{CoverError, ItemChoice, Problem};
use crate::simd::SimdLevel;

/// Nodes between looks at the clock and at the other threads.
const STRIDE: u64 = 4_000;

/// How to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Bitsets where they are quicker, else dancing links.
    #[default]
    Auto,
    /// Dancing links.
    Dlx,
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum End {
    /// There are no more solutions, so the count is exact.
    #[default]
    Exhausted,
    /// The limit was reached.
    Limit,
    /// Time ran out.
    Timeout,
    /// The count does not fit in 128 bits.
    Overflow,
    /// The watcher asked to stop.
    Cancelled,
}

/// What a search found, and what it cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The solutions. Unless `end` is [`End::Exhausted`], there may be more.
    pub count: u128,
    /// Why it ended.
    pub end: End,
    /// The nodes of the search tree that were examined.
    pub nodes: u64,
    /// Entries unlinked by dancing links, or words of live options written by the bitset search.
    pub updates: u64,
    /// The subproblems whose count was remembered.
    pub remembered: u64,
}

/// A problem, and the settings for searching it. A solution is the numbers of its options, smallest first.
pub struct Search<'a> {
    problem: Cow<'a, Problem>,
    method: Method,
    choice: ItemChoice,
    simd: SimdLevel,
    limit: Option<u128>,
    timeout: Option<Duration>,
    memo_bytes: usize,
    watcher: Option<&'a (dyn Fn(f64) -> bool + Sync)>,
    tables: OnceLock<Option<Tables>>,
}

impl std::fmt::Debug for Search<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Search")
            .field("method", &self.method)
            .field("limit", &self.limit)
            .field("timeout", &self.timeout)
            .finish_non_exhaustive()
    }
}

impl<'a> Search<'a> {
    /// The memory that counting may use to remember subproblems, unless it is told otherwise.
    pub const DEFAULT_MEMO_BYTES: usize = 256 << 20;

    /// A search for every solution, by the quickest method.
    pub fn new(problem: &'a Problem) -> Self {
        Self {
            problem: Cow::Borrowed(problem),
            method: Method::Auto,
            choice: ItemChoice::Fewest,
            simd: SimdLevel::detect(),
            limit: None,
            timeout: None,
            memo_bytes: Self::DEFAULT_MEMO_BYTES,
            watcher: None,
            tables: OnceLock::new(),
        }
    }

    /// Only the solutions that include these options. If they conflict, there are none.
    pub fn with_chosen(self, options: &[usize]) -> Result<Self, CoverError> {
        Ok(Self { problem: Cow::Owned(self.problem.forcing(options)?), tables: OnceLock::new(), ..self })
    }

    /// Sets the method. The order of the solutions depends on it.
    #[must_use]
    pub fn with_method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Sets how to branch. Any choice but the default means dancing links.
    #[must_use]
    pub fn with_item_choice(self, choice: ItemChoice) -> Self {
        Self { choice, ..self }
    }

    /// Uses this level instead of the widest, or the portable one if the processor lacks it.
    #[must_use]
    pub fn with_simd(self, simd: SimdLevel) -> Self {
        Self { simd, ..self }
    }

    /// Stops at this many solutions (at least 1).
    #[must_use]
    pub fn with_limit(self, limit: Option<u128>) -> Self {
        Self { limit: limit.map(|limit| limit.max(1)), ..self }
    }

    /// Stops [`Self::count`] and [`Self::for_each`] after this long.
    #[must_use]
    pub fn with_timeout(self, timeout: Option<Duration>) -> Self {
        Self { timeout, ..self }
    }

    /// Caps the memory for remembering subproblems. 0 turns that off.
    #[must_use]
    pub fn with_memo_bytes(self, memo_bytes: usize) -> Self {
        Self { memo_bytes, ..self }
    }

    /// Has [`Self::count`] and [`Self::for_each`] call `watcher` often, from any thread, with an estimate of the share
    /// of the search that is done. It returns whether to go on.
    #[must_use]
    pub fn with_watcher(self, watcher: &'a (dyn Fn(f64) -> bool + Sync)) -> Self {
        Self { watcher: Some(watcher), ..self }
    }

    /// The solutions, each found only when it is asked for.
    pub fn solutions(&self) -> Solutions<'_> {
        Solutions { walker: self.walker(None, ANYWHERE), left: self.limit.unwrap_or(u128::MAX) }
    }

    fn reason_to_stop(&self, count: u128, is_late: bool, done: f64) -> Option<End> {
        match self.limit {
            Some(limit) if count >= limit => Some(End::Limit),
            _ if count == u128::MAX => Some(End::Overflow),
            _ if is_late => Some(End::Timeout),
            _ => self.watcher.is_some_and(|watcher| !watcher(done)).then_some(End::Cancelled),
        }
    }

    /// `None` if the search is on dancing links.
    fn tables(&self) -> Option<&Tables> {
        let bitsets = self.method == Method::Auto && self.choice == ItemChoice::Fewest;
        bitsets.then(|| self.tables.get_or_init(|| Tables::new(&self.problem)).as_ref()).flatten()
    }

    fn walker<'b>(&'b self, memo: Option<&'b Memo>, reach: u32) -> Box<dyn Walker + 'b> {
        self.simd.dispatch(Plan {
            problem: &self.problem,
            tables: self.tables(),
            reach,
            memo,
            choice: self.choice,
        })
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
        let mut options = Vec::new();
        (self.walker.list(u64::MAX) == Stop::Solution)
            .then(|| self.walker.solution(&mut options))
            .map(|()| options)
    }
}
