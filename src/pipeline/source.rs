//! Where records come from.

use crate::task::Puzzles;
use xdoku_base::threads::Feed;
use xdoku_files::{Chunk, ReadError, Reader};

/// A [`Feed`] whose chunks hold puzzles, such as a [`Reader`] or [`Boards`](super::Boards).
pub trait Source: Feed {
    /// The first few records, which show the rules and the fields.
    fn sample(&self) -> impl Iterator<Item = Puzzles<'_>>;

    /// A chunk's records. The first call does the decoding, on any thread.
    fn batches(chunk: &mut Self::Chunk) -> impl Iterator<Item = Puzzles<'_>>;

    /// The bytes after a chunk's last record, for a filter that copies its input.
    fn tail(_chunk: &mut Self::Chunk) -> &[u8] {
        &[]
    }

    /// Once the source has ended, checks the number of records that it gave.
    fn check_total(&self, _records: u64) -> Result<(), Self::Error> {
        Ok(())
    }
}

impl Source for Reader {
    fn sample(&self) -> impl Iterator<Item = Puzzles<'_>> {
        Reader::sample(self).batches().iter().map(Puzzles::from)
    }

    fn batches(chunk: &mut Chunk) -> impl Iterator<Item = Puzzles<'_>> {
        chunk.records().batches().iter().map(Puzzles::from)
    }

    fn tail(chunk: &mut Chunk) -> &[u8] {
        chunk.records().tail()
    }

    fn check_total(&self, records: u64) -> Result<(), ReadError> {
        Reader::check_total(self, records)
    }
}
