//! `--shard`: one of several runs that together do the whole.

use std::ops::Range;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use xdoku::format::ReadOptions;

use crate::input::Input;

#[derive(Clone, Copy, Debug)]
pub struct Shard {
    /// From 0.
    index: u64,
    count: u64,
}

/// The records of one shard.
pub struct Share {
    /// Those of each input.
    pub places: Vec<Range<u64>>,
    pub records_before: u64,
}

impl Default for Shard {
    fn default() -> Self {
        Self { index: 0, count: 1 }
    }
}

impl FromStr for Shard {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (number, count) = text.split_once('/').context("expected I/N, such as 1/8")?;
        let (number, count): (u64, u64) = (number.parse()?, count.parse()?);
        ensure!((1..=count).contains(&number), "shards are numbered from 1 to N");
        Ok(Self { index: number - 1, count })
    }
}

impl Shard {
    pub fn is_first(self) -> bool {
        self.index == 0
    }

    /// Its stretch of `total` items.
    pub fn of(self, total: u64) -> Range<u64> {
        let boundary = |index: u64| (u128::from(total) * u128::from(index) / u128::from(self.count)) as u64;
        boundary(self.index)..boundary(self.index + 1)
    }

    /// Reads the inputs once to count their records. If one can't be read to its end, no shard has a true share.
    pub fn divide(self, inputs: &mut [Input], options: &ReadOptions) -> Result<Share> {
        let mut starts = vec![0];
        for input in inputs {
            input.make_repeatable()?;
            let mut end = starts[starts.len() - 1];
            let counted =
                input.open(options).and_then(|reader| reader.for_each(|records| end += records.len() as u64));
            counted.map_err(|error| input.locate(&error))?;
            starts.push(end);
        }
        let own = self.of(starts[starts.len() - 1]);
        let within = |ends: &[u64]| {
            own.start.clamp(ends[0], ends[1]) - ends[0]..own.end.clamp(ends[0], ends[1]) - ends[0]
        };
        Ok(Share { places: starts.windows(2).map(within).collect(), records_before: own.start })
    }
}
