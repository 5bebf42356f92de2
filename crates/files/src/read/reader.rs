//! Streaming an input as chunks.

use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use xdoku_base::threads::{Feed, Fill};

use super::chunk::{Chunk, Supply};
use super::error::ReadError;
use super::error::ReadErrorKind::{Damaged, NoPuzzles};
use super::open::{self, Origin, Progress};
use super::options::ReadOptions;
use super::plan::{Opened, Plan};
use crate::record::Records;

/// The records in a chunk, where the reader chooses their number.
const CHUNK_RECORDS: usize = 4096;

/// An input whose layout has been recognised. It is a [`Feed`] of [`Chunk`]s.
pub struct Reader {
    plan: Plan,
    supply: Box<dyn Supply>,
    sample: Records,
    progress: Progress,
    /// The error that ended the reading.
    failure: Option<ReadError>,
    /// The records to keep, counting from the next.
    window: Option<Range<u64>>,
    /// Bytes after the last record to keep. They are this reader's to give only if no record follows them.
    closing: Option<Vec<u8>>,
}

impl std::fmt::Debug for Reader {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reader").field("plan", &self.plan).finish_non_exhaustive()
    }
}

impl Reader {
    /// Opens a file, which may be a pipe or a device.
    pub fn open(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self, ReadError> {
        open::file(path.as_ref(), options).map(|(opened, progress)| Self::of(opened, progress))
    }

    /// Reads a stream that may pause, such as standard input.
    pub fn new(stream: impl Read + Send + 'static, options: &ReadOptions) -> Result<Self, ReadError> {
        Self::start(Box::new(stream), Origin::default(), options)
    }

    /// Reads bytes in memory.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>, options: &ReadOptions) -> Result<Self, ReadError> {
        let bytes = bytes.into();
        let length = bytes.len() as u64;
        Self::of_length(io::Cursor::new(bytes), length, options)
    }

    /// Reads a stream of `length` bytes that never pauses, and so needs no thread of its own.
    #[doc(hidden)]
    pub fn of_length(
        stream: impl Read + Send + 'static,
        length: u64,
        options: &ReadOptions,
    ) -> Result<Self, ReadError> {
        Self::start(Box::new(stream), Origin::of_length(length), options)
    }

    fn start(stream: Box<dyn Read + Send>, origin: Origin, options: &ReadOptions) -> Result<Self, ReadError> {
        let progress = origin.progress.clone();
        open::stream(stream, origin, options).map(|opened| Self::of(opened, progress))
    }

    fn of(Opened { plan, supply, sample }: Opened, progress: Progress) -> Self {
        Self { plan, supply, sample, progress, failure: None, window: None, closing: None }
    }

    /// Gives only the records at these places, counting from 0, and stops after the last of them. Those before the
    /// first are passed over as cheaply as [`Self::count`] counts them.
    #[must_use]
    pub fn keeping_only(mut self, places: Range<u64>) -> Self {
        let skipped = self.supply.skip(places.start.min(places.end));
        Self { window: Some(places.start - skipped..places.end - skipped), ..self }
    }

    /// The first few records, which show the size of the boards and the fields that they carry.
    pub fn sample(&self) -> &Records {
        &self.sample
    }

    /// The same, closing the input.
    pub fn into_sample(self) -> Records {
        self.sample
    }

    /// How the input is read.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The length of the input as it is stored, if that is known.
    pub fn stored_bytes(&self) -> Option<u64> {
        self.progress.stored
    }

    /// A counter of the stored bytes read so far, which can be watched while the reader is in use.
    pub fn position(&self) -> Arc<AtomicU64> {
        Arc::clone(&self.progress.position)
    }

    /// Once the input has ended, checks that its fields were text, and the number of its records: at least one, and
    /// as many as it announced. The number is not checked after [`Self::keeping_only`].
    pub fn check_total(&self, records: u64) -> Result<(), ReadError> {
        self.plan.decoder.check_encoding()?;
        // Above one board, a lone number may be its side instead.
        let is_side = |count| records == 1 && count == self.plan.rules().shape().side() as u64;
        match self.plan.announced {
            _ if self.window.is_some() => Ok(()),
            Some((line, count)) if count != records && !is_side(count) => Err(ReadError::new(
                Damaged,
                line,
                format!("the line announces {count} puzzles, but the file holds {records}"),
            )),
            _ if records == 0 => Err(ReadError::new(NoPuzzles, None, "no puzzles found")),
            _ => Ok(()),
        }
    }

    /// Passes every chunk's records to `each`, on this thread.
    pub fn for_each(mut self, mut each: impl FnMut(&Records)) -> Result<(), ReadError> {
        let mut chunk = Chunk::default();
        let mut total = 0;
        while self.fill(&mut chunk, CHUNK_RECORDS, true)? != Fill::Ended {
            total += chunk.records().len() as u64;
            each(chunk.records());
        }
        self.check_total(total)
    }

    /// The number of its records. Where they have fields, they are only cut apart, and Parquet is not read at all.
    pub fn count(mut self) -> Result<u64, ReadError> {
        let mut chunk = Chunk::default();
        let mut total = if self.window.is_none() { self.supply.skip(u64::MAX) } else { 0 };
        while self.fill(&mut chunk, CHUNK_RECORDS, true)? != Fill::Ended {
            total += chunk.count() as u64;
        }
        self.check_total(total).map(|()| total)
    }

    /// Drops what lies outside the window, and moves that on. Returns the number of records that are left.
    fn apply_window(&mut self, chunk: &mut Chunk, window: Range<u64>) -> usize {
        let keeps_bytes = chunk.copying.is_some();
        let found = chunk.count() as u64;
        let kept = window.start.min(found)..window.end.min(found);
        if kept.is_empty() && !keeps_bytes {
            chunk.work = None;
        }
        if keeps_bytes || kept != (0..found) {
            chunk.records();
            chunk.records.keep_only(window.clone());
        }
        // Bytes of no record go with the record after them.
        let later = window.start - kept.start..window.end - kept.end;
        let tail = if later.contains(&0) { Vec::new() } else { std::mem::take(&mut chunk.records.tail) };
        let is_last = found == window.end && (found > window.start || self.closing.is_some());
        self.closing =
            (is_last && keeps_bytes).then(|| [self.closing.take().unwrap_or_default(), tail].concat());
        self.window = Some(later);
        kept.count()
    }
}

impl Feed for Reader {
    type Chunk = Chunk;
    type Error = ReadError;

    fn fill(&mut self, chunk: &mut Chunk, size: usize, wait: bool) -> Result<Fill, ReadError> {
        loop {
            if let Some(failure) = &self.failure {
                return Err(failure.clone());
            } else if self.window.as_ref().is_some_and(Range::is_empty) && self.closing.is_none() {
                return Ok(Fill::Ended);
            }
            chunk.records.reset(self.plan.columns());
            chunk.unread = None;
            chunk.work = None;
            chunk.copying = None;
            let to_skip =
                self.window.as_ref().map_or(0, |window| window.start.min(CHUNK_RECORDS as u64) as usize);
            let taken = self.supply.take(chunk, size.max(to_skip).max(1), wait);
            let count =
                match (taken.inspect_err(|error| self.failure = Some(error.clone()))?, self.window.clone()) {
                    (Fill::Filled(count), None) => count,
                    (Fill::Filled(_), Some(window)) => self.apply_window(chunk, window),
                    (Fill::Ended, _) if self.closing.is_some() => {
                        chunk.records.tail = self.closing.take().unwrap_or_default();
                        0
                    }
                    (other, _) => return Ok(other),
                };
            if count > 0 || !chunk.records().tail().is_empty() {
                return Ok(Fill::Filled(count.max(1)));
            }
        }
    }

    fn remaining(&self) -> Option<usize> {
        let unread = self.progress.stored?.saturating_sub(self.progress.position.load(Relaxed));
        match &self.window {
            Some(window) => usize::try_from(window.end.saturating_sub(window.start))
                .ok()
                .map(|left| left + usize::from(self.closing.is_some())),
            None => self.supply.remaining(Some(unread)),
        }
    }
}
