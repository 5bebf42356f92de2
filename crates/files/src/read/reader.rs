//! Streaming an input as chunks.

#[cfg(feature = "zip")]
mod archive;
#[cfg(any(feature = "numpy", feature = "parquet"))]
mod columns;
mod container;
mod document;
mod open;
mod supply;

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::ReadErrorKind::{Damaged, NoPuzzles, TooLarge};
use super::decode::text::{Ending, Place};
use super::entry::Entry;
use super::plan::Layout;
use super::source::{Buffer, Source};
use super::split::MAX_LINE;
use super::split::delimited::Splitter;
use super::split::lines::{count_lines, lines_of, whole_lines};
use super::unpack::Encoding;
use super::{Plan, Predictions, ReadError, Records};
use supply::{Portion, Supply};
use xdoku_base::threads::{Feed, Fill};

/// The most text in a chunk, which bounds memory and keeps a chunk in the cache.
const MAX_CHUNK: usize = 512 << 10;
/// A record of plain text ends after this much, even if an answer or a map could still follow it.
const MAX_UNSETTLED: usize = 16 << 20;

/// A stretch of input, ready to be parsed on any thread.
#[derive(Debug, Default)]
pub struct Chunk {
    /// Set while there is work left to do.
    pending: Option<(Arc<Plan>, Work)>,
    text: Buffer,
    /// What comes before the text and is no part of a record.
    preface: Vec<u8>,
    encoding: Encoding,
    records: Records,
}

#[derive(Debug)]
enum Work {
    Parse(Place),
    /// With where the text starts in the document.
    Decode(Vec<Entry>, u64),
    #[cfg(any(feature = "numpy", feature = "parquet"))]
    Rows(columns::Rows),
    /// The records are there already.
    KeepBytes,
}

impl Chunk {
    /// Its records. The first call does the parsing.
    pub fn records(&mut self) -> &Records {
        if let Some((plan, work)) = self.pending.take() {
            match work {
                Work::Parse(from) => {
                    _ = plan.parse(self.text.bytes(), from, Ending::Nothing, &mut self.records)
                }
                Work::Decode(entries, base) => plan.decode(&entries, base, &mut self.records),
                #[cfg(any(feature = "numpy", feature = "parquet"))]
                Work::Rows(rows) => rows.decode(&plan, &mut self.records),
                Work::KeepBytes => {}
            }
            if plan.decoder.options.keep_verbatim {
                let is_joint =
                    if matches!(plan.layout, Layout::Document(..)) { parts_values } else { is_comma };
                let append = |text: &[u8], out: &mut Vec<u8>| self.encoding.append(text, out);
                self.records.keep_bytes(&self.preface, self.text.bytes(), &append, is_joint);
            }
        }
        &self.records
    }

    /// Its batches, for a caller that changes them.
    pub fn batches_mut(&mut self) -> &mut [crate::Batch] {
        self.records();
        self.records.batches_mut()
    }

    pub fn set_answers(&mut self, answers: &Predictions, first: usize) {
        self.records();
        self.records.set_answers(answers, first);
    }
}

fn is_comma(gap: &[u8]) -> bool {
    gap.trim_ascii() == b","
}

/// Whether there is only a comma, space or a comment between two values.
fn parts_values(gap: &[u8]) -> bool {
    let is_comment = |line: &[u8]| matches!(line.trim_ascii(), [] | [b'#', ..] | [b'/', b'/', ..]);
    gap.trim_ascii().is_empty()
        || gap.trim_ascii_start().strip_prefix(b",").is_some_and(|rest| lines_of(rest).all(is_comment))
}

enum State {
    /// Text, to be read on from here.
    Text(Place),
    Supplied(Box<dyn Supply>),
    /// Nothing is left but to report this.
    Ended(Result<(), ReadError>),
}

/// An input whose layout has been recognised. It is a [`Feed`] of [`Chunk`]s.
pub struct Reader {
    source: Source,
    plan: Arc<Plan>,
    state: State,
    /// Bytes that belong to no record, and have yet to go into a chunk.
    preface: Vec<u8>,
    /// The last byte taken was a CR, so an LF that comes next is the same line end.
    after_return: bool,
    /// The usual length of a record.
    record_bytes: usize,
    sample: Records,
    stored: Option<u64>,
    position: Arc<AtomicU64>,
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
    /// Gives only the records at these places, counting from 0, and stops after the last of them.
    #[must_use]
    pub fn keeping_only(self, places: Range<u64>) -> Self {
        Self { window: Some(places), ..self }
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
        self.stored
    }

    /// A counter of the stored bytes read so far, which can be watched while the reader is in use.
    pub fn position(&self) -> Arc<AtomicU64> {
        Arc::clone(&self.position)
    }

    /// Once the input has ended, checks the number of records in it: at least one, and as many as it announced.
    /// There is nothing to check after [`Self::keeping_only`].
    pub fn check_total(&self, records: u64) -> Result<(), ReadError> {
        let announced = if let Layout::Text(text) = &self.plan.layout { text.announced } else { None };
        // Above one board, a lone number may be its side instead.
        let is_side = |count| records == 1 && count == self.plan.rules().shape().side() as u64;
        match announced {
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
        let (mut chunk, mut total) = (Chunk::default(), 0);
        while self.fill(&mut chunk, 4096, true)? != Fill::Ended {
            total += chunk.records().len() as u64;
            each(chunk.records());
        }
        self.check_total(total)
    }

    /// Fills the chunk with at least one whole record if there is one, or with `wait`, once there is.
    /// Returns about how many it holds.
    fn take_text(
        &mut self,
        from: Place,
        chunk: &mut Chunk,
        size: usize,
        wait: bool,
    ) -> Result<usize, ReadError> {
        let (mut wanted, mut is_starved) = (size.saturating_mul(self.record_bytes).min(MAX_CHUNK) + 2, false);
        loop {
            self.source.fill(wanted, is_starved);
            if !self.source.bytes().is_empty()
                && std::mem::take(&mut self.after_return)
                && self.source.bytes()[0] == b'\n'
            {
                self.source.consume(1);
            }
            let (all, options) = (self.source.bytes(), &self.plan.decoder.options);
            let is_drained = all.len() < wanted;
            let (is_last, is_paused) =
                (is_drained && self.source.has_ended(), is_drained && self.source.is_paused);
            let text = match all {
                _ if is_last && self.source.is_complete() => all,
                [.., b'\r'] if is_paused && !options.keep_verbatim => all,
                _ => whole_lines(&all[..all.len().min(wanted)]),
            };
            check_line_lengths(&all[..all.len().min(wanted)], from.line).or_else(|error| {
                if text.is_empty() || text.len() > MAX_LINE { Err(error) } else { Ok(()) }
            })?;
            let ending = match () {
                _ if (is_last && self.source.is_complete()) || text.len() > MAX_UNSETTLED => Ending::Nothing,
                _ if is_last => Ending::Cut,
                _ if is_paused => Ending::Pause,
                _ => Ending::More,
            };
            let (next, work) = settle(&self.plan, text, from, ending, &mut chunk.records);
            if next.offset > 0 || is_last {
                self.after_return = next.offset == all.len() && all.ends_with(b"\r");
                self.source.take(next.offset, &mut chunk.text);
                self.state = if is_last {
                    State::Ended(self.source.check(next.line))
                } else {
                    State::Text(Place { offset: 0, ..next })
                };
                let count = if let Work::Parse(_) = work {
                    next.offset.div_ceil(self.record_bytes)
                } else {
                    chunk.records.len()
                };
                chunk.pending = Some((self.plan.clone(), work));
                return Ok(count);
            } else if is_drained && !wait {
                return Ok(0);
            }
            (is_starved, wanted) = (is_drained && is_paused, if is_drained { wanted } else { 2 * wanted });
        }
    }

    fn take_supplied(&mut self, chunk: &mut Chunk, size: usize) -> Result<usize, ReadError> {
        let State::Supplied(supply) = &mut self.state else { return Ok(0) };
        let Portion { work, count, text, end } = supply.take(size, &self.plan)?;
        (chunk.text, chunk.pending) = (text.into(), Some((self.plan.clone(), work)));
        if let Some(end) = end {
            self.state = State::Ended(self.source.check(None).and(end));
        }
        Ok(count)
    }

    /// Drops what lies outside the window, and moves that on. Bytes of no record go with the record after them.
    fn apply_window(&mut self, chunk: &mut Chunk) {
        let Some(window) = &mut self.window else { return };
        let found = chunk.records().len() as u64;
        if window.start > 0 || window.end < found {
            chunk.records.keep_only(window.clone());
        }
        let is_last = found == window.end && (found > window.start || self.closing.is_some());
        *window = window.start.saturating_sub(found)..window.end.saturating_sub(found);
        let tail = if window.contains(&0) { Vec::new() } else { std::mem::take(&mut chunk.records.tail) };
        self.closing = (is_last && self.plan.decoder.options.keep_verbatim)
            .then(|| [self.closing.take().unwrap_or_default(), tail].concat());
        if matches!(self.state, State::Ended(_)) {
            chunk.records.tail.extend(self.closing.take().unwrap_or_default());
        }
    }
}

/// How much of a text makes whole records, and what is left to do for those. If other threads can't be left to
/// parse it, that is done here.
fn settle(plan: &Plan, text: &[u8], from: Place, ending: Ending, records: &mut Records) -> (Place, Work) {
    let independent = match &plan.layout {
        Layout::Text(layout) if layout.style.is_grid => None,
        _ if ending == Ending::Nothing => Some(text.len()),
        Layout::Text(layout) => {
            layout.independent_length(text, plan.decoder.notation()).filter(|_| ending == Ending::More)
        }
        Layout::Table(table, _) => Some(Splitter::new(table.delimiter).whole_rows(text)),
        _ => Some(text.len()),
    };
    match independent {
        Some(offset) => {
            let line = from.line + count_lines(&text[..offset]);
            (Place { offset, line, after_gap: false, after_puzzle: false }, Work::Parse(from))
        }
        None => (plan.parse(text, from, ending, records), Work::KeepBytes),
    }
}

impl Feed for Reader {
    type Chunk = Chunk;
    type Error = ReadError;

    fn fill(&mut self, chunk: &mut Chunk, size: usize, wait: bool) -> Result<Fill, ReadError> {
        loop {
            if self.window.as_ref().is_some_and(Range::is_empty) && self.closing.is_none() {
                return Ok(Fill::Ended);
            }
            chunk.records.reset(&self.plan.columns);
            chunk.pending = None;
            let size =
                self.window.as_ref().map_or(size, |window| size.max(window.start.min(4096) as usize)).max(1);
            let taken = match self.state {
                State::Ended(ref outcome) => return outcome.clone().map(|()| Fill::Ended),
                State::Text(from) => self.take_text(from, chunk, size, wait),
                State::Supplied(_) => self.take_supplied(chunk, size),
            };
            let mut count = taken.inspect_err(|error| self.state = State::Ended(Err(error.clone())))?;
            if chunk.pending.is_none() {
                return Ok(Fill::Paused);
            }
            (chunk.preface, chunk.encoding) = (std::mem::take(&mut self.preface), self.source.encoding);
            if self.window.is_some() {
                self.apply_window(chunk);
                count = chunk.records.len();
            }
            if count > 0 || !chunk.records().tail().is_empty() {
                return Ok(Fill::Filled(count.max(1)));
            }
        }
    }

    fn remaining(&self) -> Option<usize> {
        let unread = self.stored?.checked_sub(self.position.load(Relaxed))? as usize;
        match (&self.state, &self.window) {
            (State::Ended(_), _) => Some(0),
            (_, Some(window)) => usize::try_from(window.end - window.start)
                .ok()
                .map(|left| left + usize::from(self.closing.is_some())),
            (State::Supplied(supply), _) => supply.remaining(),
            _ => Some((unread + self.source.bytes().len()).div_ceil(self.record_bytes)),
        }
    }
}

fn check_line_lengths(text: &[u8], first_line: u64) -> Result<(), ReadError> {
    let long =
        (text.len() > MAX_LINE).then(|| lines_of(text).position(|line| line.len() > MAX_LINE)).flatten();
    long.map_or(Ok(()), |index| {
        Err(ReadError::new(TooLarge, first_line + index as u64, "the line is longer than the limit of 1 MiB"))
    })
}
