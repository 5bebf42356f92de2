//! Where records come from.

use xdoku_base::threads::Feed;
use xdoku_files::{Batch, Chunk, ReadError, Reader};

/// A [`Feed`] whose chunks hold puzzles, such as a [`Reader`] or [`Boards`](super::Boards).
pub trait Source: Feed {
    /// The first few records, which show the rules and the fields.
    fn sample(&self) -> &[Batch];

    /// A chunk's records. The first call does the decoding, on any thread.
    fn batches(chunk: &mut Self::Chunk) -> &mut [Batch];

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
    fn sample(&self) -> &[Batch] {
        Reader::sample(self).batches()
    }

    fn batches(chunk: &mut Chunk) -> &mut [Batch] {
        chunk.batches_mut()
    }

    fn tail(chunk: &mut Chunk) -> &[u8] {
        chunk.records().tail()
    }

    fn check_total(&self, records: u64) -> Result<(), ReadError> {
        Reader::check_total(self, records)
    }
}
