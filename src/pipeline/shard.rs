//! One of several runs that together do the whole.

use std::io::Write;
use std::ops::Range;
use std::str::FromStr;

use crate::cover::{Search, Share};
use xdoku_files::write::Writer;

/// The Ith of N equal stretches of the records. The default is the whole.
///
/// ```
/// # use xdoku::format::{ReadOptions, Reader};
/// # use xdoku::{pipeline::{Pipeline, Shard}, task::Unique};
/// let shard: Shard = "2/8".parse()?;
/// let open = || Reader::open("data/easy.txt", &ReadOptions::default());
/// let total = open()?.count()?;
/// assert_eq!(shard.of(total), 250..500);
/// let mut share = open()?.keeping_only(shard.of(total));
/// let summary = Pipeline::default().run(&mut share, &Unique::default(), &mut ())?;
/// assert_eq!(summary.total(), 250);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// From 0.
    index: u64,
    count: u64,
}

impl Default for Shard {
    fn default() -> Self {
        Self { index: 0, count: 1 }
    }
}

/// Why a text names no shard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ShardError {
    /// It is not two numbers around a slash.
    #[error("expected I/N, such as 1/8")]
    Syntax,
    /// The first number is not from 1 to the second.
    #[error("shards are numbered from 1 to N")]
    Number,
}

impl FromStr for Shard {
    type Err = ShardError;

    /// Reads `I/N`.
    fn from_str(text: &str) -> Result<Self, ShardError> {
        let numbers =
            text.split_once('/').and_then(|(number, count)| number.parse().ok().zip(count.parse().ok()));
        let (number, count) = numbers.ok_or(ShardError::Syntax)?;
        Self::new(number, count).ok_or(ShardError::Number)
    }
}

impl Shard {
    /// The shard with this number, which must be from 1 to `count`.
    pub fn new(number: u64, count: u64) -> Option<Self> {
        (1..=count).contains(&number).then(|| Self { index: number - 1, count })
    }

    /// Its share of an exact-cover search.
    pub fn of_search<'a>(self, search: &'a Search<'a>) -> Share<'a> {
        search.share(self.index, self.count)
    }

    /// Its stretch of `total` records, counting from 0.
    pub fn of(self, total: u64) -> Range<u64> {
        let boundary = |index: u64| (u128::from(total) * u128::from(index) / u128::from(self.count)) as u64;
        boundary(self.index)..boundary(self.index + 1)
    }

    /// Its stretch of each of several inputs, which have these numbers of records.
    pub fn divide(self, counts: &[u64]) -> Vec<Range<u64>> {
        let (own, mut start) = (self.of(counts.iter().sum()), 0);
        let within = |&count: &u64| {
            let before = start;
            start += count;
            own.start.clamp(before, start) - before..own.end.clamp(before, start) - before
        };
        counts.iter().map(within).collect()
    }

    /// Makes a writer write this shard's part of the output for `total` records, so that the parts joined in order
    /// are the whole. See [`Schema::allows_shards`](xdoku_files::write::Schema::allows_shards).
    pub fn part_of<W: Write>(self, writer: Writer<W>, total: u64) -> Writer<W> {
        writer.into_part(self.index == 0, self.index + 1 == self.count, self.of(total).start > 0)
    }
}
