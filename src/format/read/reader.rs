//! Streaming an input as chunks.

mod open;

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::blocks::Blocks;
use super::cells::Context;
use super::delimited::Splitter;
use super::detect::Rowwise;
use super::list_text::ListText;
use super::pickle::Pickle;
use super::records::Records;
use super::source::{Buffer, Source, count_lines, lines_of, text_of};
use super::{MAX_LINE, ReadError};
use crate::batch::{Feed, Fill};

/// The most text in a chunk, which bounds memory and keeps a chunk in the cache.
const MAX_CHUNK: usize = 512 << 10;
/// The sample starts this small, and grows until it shows a puzzle.
const FIRST_SAMPLE: usize = 4 << 10;

/// A stretch of input, ready to be parsed on any thread.
#[derive(Debug, Default)]
pub struct Chunk {
    /// The layout of `text`. With none, `records` is already parsed.
    layout: Option<Arc<Rowwise>>,
    text: Buffer,
    first_line: u64,
    after_gap: bool,
    records: Records,
}

impl Chunk {
    /// Its records. The first call does the parsing.
    pub fn records(&mut self) -> &Records {
        if let Some(layout) = self.layout.take() {
            layout.parse(self.text.bytes(), self.first_line, self.after_gap, &mut self.records);
        }
        &self.records
    }
}

enum State {
    Rowwise {
        layout: Arc<Rowwise>,
        after_gap: bool,
    },
    Blocks(Blocks, Context),
    ListText(ListText),
    Pickle(Pickle),
    /// Nothing is left but to report this.
    Ended(Result<(), ReadError>),
}

/// An input whose layout has been recognised. It is a [`Feed`] of [`Chunk`]s.
pub struct Reader {
    source: Source,
    state: State,
    /// The number of the next line.
    line: u64,
    /// The usual length of a record.
    record_bytes: usize,
    sample: Records,
    announced: Option<(u64, u64)>,
    stored: Option<u64>,
    position: Arc<AtomicU64>,
    /// The records to keep, counting from the next.
    window: Option<Range<u64>>,
}

impl Reader {
    /// Gives only the records at these places, counting from 0, and stops after the last of them.
    #[must_use]
    pub fn keeping_only(self, places: Range<u64>) -> Self {
        Self { window: Some(places), ..self }
    }

    /// The first few records, which show the size of the boards and the fields that they carry.
    pub fn sample(&self) -> &Records {
        &self.sample
    }

    /// How the input is read.
    pub fn plan(&self) -> &super::Plan {
        &super::Plan {}
    }

    /// The same, closing the input.
    pub fn into_sample(self) -> Records {
        self.sample
    }

    /// The length of the input as it is stored, if that is known.
    pub fn stored_bytes(&self) -> Option<u64> {
        self.stored
    }

    /// A counter of the stored bytes read so far, which can be watched while the reader is in use.
    pub fn position(&self) -> Arc<AtomicU64> {
        Arc::clone(&self.position)
    }

    /// Once the input has ended, checks the number of records in it: at least one, and as many as it announced.
    /// There is nothing to check after [`Self::keeping_only`].
    pub fn check_total(&self, records: u64) -> Result<(), ReadError> {
        match self.announced {
            _ if self.window.is_some() => Ok(()),
            Some((line, count)) if count != records => Err(ReadError::new(
                crate::format::ReadErrorKind::Damaged,
                line,
                format!("the line announces {count} puzzles, but the file holds {records}"),
            )),
            _ if records == 0 => {
                Err(ReadError::new(crate::format::ReadErrorKind::Damaged, None, "no puzzles found"))
            }
            _ => Ok(()),
        }
    }

    /// Passes every chunk's records to `each`, on this thread.
    pub fn for_each(mut self, mut each: impl FnMut(&Records)) -> Result<(), ReadError> {
        let (mut chunk, mut total) = (Chunk::default(), 0);
        while self.fill(&mut chunk, 4096, true)? != Fill::Ended {
            total += chunk.records().len() as u64;
            each(chunk.records());
        }
        self.check_total(total)
    }

    /// Reads until about `wanted` bytes of whole records are at hand, and returns their length. 0 if there are none.
    fn whole_records(
        &mut self,
        mut wanted: usize,
        wait: bool,
        delimiter: Option<u8>,
    ) -> Result<usize, ReadError> {
        let mut starved = false;
        loop {
            self.source.fill(wanted, wait && starved);
            self.source.mend_line_ends();
            let all = self.source.bytes();
            let complete = self.source.is_complete() && all.len() <= wanted;
            let mut text = if complete { all } else { whole_lines(&all[..all.len().min(wanted)]) };
            if let Some(splitter) =
                delimiter.filter(|_| memchr::memchr(b'"', text).is_some()).map(Splitter::new)
            {
                let mut rest = text;
                while !rest.is_empty() && splitter.take_row(&mut rest, complete).is_some() {}
                text = &text[..text.len() - rest.len()];
            }
            check_line_lengths(if text.is_empty() { all } else { text }, self.line)?;
            if !text.is_empty() {
                return Ok(text.len());
            } else if all.len() >= wanted {
                wanted *= 2;
            } else if self.source.has_ended() || !wait {
                return Ok(0);
            }
            starved = true;
        }
    }

    /// Fills the chunk. Returns about how many records it holds.
    fn advance(&mut self, chunk: &mut Chunk, size: usize, wait: bool) -> Result<usize, ReadError> {
        let wanted = size.saturating_mul(self.record_bytes).min(MAX_CHUNK) + 1;
        let length = match &self.state {
            State::Rowwise { layout, .. } => {
                let delimiter =
                    if let Rowwise::Table(table, _) = &**layout { Some(table.delimiter) } else { None };
                self.whole_records(wanted, wait, delimiter)?
            }
            State::Blocks(..) => self.whole_records(wanted, wait && self.source.is_paused, None)?,
            _ => 0,
        };
        let (source, records) = (&mut self.source, &mut chunk.records);
        let mut ended = source.has_ended() && (length == 0 || length == source.bytes().len());
        match &mut self.state {
            State::Rowwise { layout, after_gap } => {
                source.take(length, &mut chunk.text);
                (chunk.layout, chunk.first_line, chunk.after_gap) =
                    (Some(Arc::clone(layout)), self.line, *after_gap);
                let text = chunk.text.bytes();
                self.line += count_lines(text);
                if let Some((_, before_end)) = text.split_last() {
                    *after_gap = before_end[whole_lines(before_end).len()..].trim_ascii().is_empty();
                }
            }
            State::Blocks(blocks, context) => {
                for line in lines_of(&source.bytes()[..length]) {
                    blocks.feed(&text_of(line), self.line, context, records);
                    self.line += 1;
                }
                source.consume(length);
                match (ended && source.is_complete(), source.is_paused) {
                    (true, _) => blocks.finish(context, records),
                    (_, true) => blocks.pause(context, records),
                    _ => {}
                }
            }
            State::ListText(parser) => {
                let at_hand = source.bytes().len();
                source.fill(
                    if at_hand < MAX_LINE { at_hand + wanted.max(FIRST_SAMPLE) } else { at_hand * 2 },
                    false,
                );
                source.mend_line_ends();
                ended = source.has_ended();
                let fed = parser.feed(source.bytes(), source.is_complete(), records);
                self.line = parser.line();
                let fed = fed.and_then(|used| {
                    if ended {
                        source.check(self.line).and(parser.check_closed()).map(|()| used)
                    } else {
                        Ok(used)
                    }
                });
                let used = fed.inspect_err(|_| parser.salvage(records))?;
                source.consume(used);
                if used == 0 && wait && !ended {
                    source.fill(source.bytes().len() + 1, true);
                }
            }
            State::Pickle(pickle) => {
                ended = false;
                while !ended && records.len() < size {
                    ended = !pickle.step(records)?;
                }
            }
            State::Ended(_) => return Ok(0),
        }
        if ended {
            self.state = State::Ended(self.source.check(self.line));
        }
        Ok(if chunk.layout.is_some() { length.div_ceil(self.record_bytes) } else { chunk.records.len() })
    }
}

impl Feed for Reader {
    type Chunk = Chunk;
    type Error = ReadError;

    fn fill(&mut self, chunk: &mut Chunk, size: usize, wait: bool) -> Result<Fill, ReadError> {
        loop {
            if self.window.as_ref().is_some_and(Range::is_empty) {
                return Ok(Fill::Ended);
            } else if let State::Ended(outcome) = &self.state {
                return outcome.clone().map(|()| Fill::Ended);
            }
            chunk.records.clear();
            chunk.layout = None;
            let size = self.window.as_ref().map_or(size, |window| size.max(window.start.min(4096) as usize));
            // The records before an error are still owed their answers.
            let mut count = self.advance(chunk, size, wait).unwrap_or_else(|error| {
                self.state = State::Ended(Err(error));
                chunk.records.len()
            });
            if let Some(window) = &mut self.window {
                let found = chunk.records().len() as u64;
                if window.start > 0 || window.end < found {
                    chunk.records.keep_only(window.clone());
                }
                (*window, count) = (
                    window.start.saturating_sub(found)..window.end.saturating_sub(found),
                    chunk.records.len(),
                );
            }
            if count > 0 {
                return Ok(Fill::Filled(count));
            } else if !wait && self.stored.is_none() && !matches!(self.state, State::Ended(_)) {
                return Ok(Fill::Paused);
            }
        }
    }

    fn remaining(&self) -> Option<usize> {
        let unread = self.stored?.checked_sub(self.position.load(Relaxed))? as usize;
        match self.state {
            State::Ended(_) => Some(0),
            _ if self.window.is_some() => {
                self.window.as_ref().and_then(|window| (window.end - window.start).try_into().ok())
            }
            State::Pickle(_) => None,
            _ => Some((unread + self.source.bytes().len()).div_ceil(self.record_bytes)),
        }
    }
}

fn whole_lines(text: &[u8]) -> &[u8] {
    &text[..memchr::memrchr(b'\n', text).map_or(0, |end| end + 1)]
}

fn check_line_lengths(text: &[u8], first_line: u64) -> Result<(), ReadError> {
    let long =
        (text.len() > MAX_LINE).then(|| lines_of(text).position(|line| line.len() > MAX_LINE)).flatten();
    long.map_or(Ok(()), |index| {
        Err(ReadError::new(
            crate::format::ReadErrorKind::Damaged,
            first_line + index as u64,
            "the line is longer than the limit of 1 MiB",
        ))
    })
}
