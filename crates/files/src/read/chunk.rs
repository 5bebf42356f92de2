//! A stretch of input on its way to the thread that parses it, and what supplies such stretches.

use std::sync::Arc;

use xdoku_base::threads::Fill;

use super::bytes::buffer::Buffer;
use super::bytes::unpack::Encoding;
use super::error::ReadError;
use super::lines::{Ending, Lines, Place};
use super::stretch::Stretch;
use crate::record::{Batch, Records};

/// What is left to do to turn a chunk into records.
pub trait Work: Send {
    fn decode(&self, text: &[u8], records: &mut Records);

    /// The number of records, if that is quicker to find than they are.
    fn count(&self, text: &[u8]) -> Option<usize>;
}

/// The work on whole lines that start at a known place.
pub struct LinesWork {
    pub layout: Arc<dyn Lines>,
    pub from: Place,
}

impl Work for LinesWork {
    fn decode(&self, text: &[u8], records: &mut Records) {
        self.layout.parse(text, &self.from, Ending::Nothing, records);
    }

    fn count(&self, text: &[u8]) -> Option<usize> {
        self.layout.count(text, &self.from)
    }
}

/// An input whose plan is made, as a source of chunks.
pub trait Supply: Send {
    /// Puts about `size` records into an empty chunk. With `wait`, it does not report a pause.
    fn take(&mut self, chunk: &mut Chunk, size: usize, wait: bool) -> Result<Fill, ReadError>;

    /// About how many records are left, if that is known. `unread` is the number of stored bytes that are.
    fn remaining(&self, unread: Option<u64>) -> Option<usize>;

    /// Passes over up to `most` records, as far as that needs no reading. Returns their number.
    fn skip(&mut self, _most: u64) -> u64 {
        0
    }
}

/// How a chunk's bytes are to be kept.
pub struct Copying {
    /// What comes before the chunk's text and is no part of a record.
    pub preface: Vec<u8>,
    pub encoding: Encoding,
    /// Whether the text between two records only parts them.
    pub is_joint: fn(&[u8]) -> bool,
}

/// A stretch of input, ready to be parsed on any thread.
#[derive(Default)]
pub struct Chunk {
    /// Where its text and its work are to come from, if it has neither yet.
    pub(super) unread: Option<Arc<Stretch>>,
    pub(super) text: Buffer,
    pub(super) work: Option<Box<dyn Work>>,
    pub(super) copying: Option<Copying>,
    pub(super) records: Records,
}

impl std::fmt::Debug for Chunk {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Chunk").field("records", &self.records).finish_non_exhaustive()
    }
}

impl Chunk {
    /// Its records. The first call does the parsing.
    pub fn records(&mut self) -> &Records {
        self.read();
        if let Some(work) = self.work.take() {
            work.decode(self.text.bytes(), &mut self.records);
        }
        if let Some(Copying { preface, encoding, is_joint }) = self.copying.take() {
            let append = |text: &[u8], out: &mut Vec<u8>| encoding.append(text, out);
            self.records.keep_bytes(&preface, self.text.bytes(), &append, is_joint);
        }
        &self.records
    }

    /// Its batches, for a caller that changes them.
    pub fn batches_mut(&mut self) -> &mut [Batch] {
        self.records();
        self.records.batches_mut()
    }

    /// The number of its records, without decoding them where that can be helped.
    pub fn count(&mut self) -> usize {
        self.read();
        let counted = self.work.as_ref().and_then(|work| work.count(self.text.bytes()));
        counted.unwrap_or_else(|| self.records().len())
    }

    fn read(&mut self) {
        if let Some((layout, from, text)) = self.unread.take().and_then(|stretch| stretch.take()) {
            self.text = text;
            self.work = Some(Box::new(LinesWork { layout, from }));
        }
    }
}
