//! Cutting the layouts that are made of lines into chunks: plain text, tables and JSON Lines.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use xdoku_base::threads::Fill;

use super::bytes::limits::MAX_LINE;
use super::bytes::lines::{lines_of, take_line, whole_lines};
use super::bytes::source::Source;
use super::bytes::stored::StoredFile;
use super::chunk::{Chunk, Copying, LinesWork, Supply};
use super::decoder::{Decoder, Position};
use super::error::ReadError;
use super::lines::{Ending, Lines, Place};
use super::plan::{Opened, Plan};
use super::stretch::{Before, FilePlace, Stretch, end_in};
use crate::record::Records;

/// The most text in a chunk, which bounds memory and keeps a chunk in the cache.
const MAX_CHUNK: usize = 512 << 10;
/// Less text than this is not worth leaving to a worker to read.
const MIN_STRETCH: usize = 32 << 10;
/// So many records are looked at to find where a stretch ends.
const WINDOW_RECORDS: usize = 8;
/// A record of plain text ends after this much, even if an answer or a map could still follow it.
const MAX_UNSETTLED: usize = 16 << 20;
/// The sample of the records has this many bytes, without their fields and with them.
const BARE_SAMPLE: usize = 4 << 10;
const FULL_SAMPLE: usize = 32 << 10;
/// A line that is over the limit keeps this much of its text.
const KEPT_OF_LONG_LINE: usize = 200;

struct LineSupply {
    source: Source,
    /// The file that the source reads, if it is one.
    file: Option<StoredFile>,
    /// The last chunk, if a worker is to read it. The source and the place below are then out of date.
    stretch: Option<Arc<Stretch>>,
    layout: Arc<dyn Lines>,
    decoder: Arc<Decoder>,
    /// `None` once the source is used up.
    next: Option<Place>,
    /// The line after the last that was taken.
    line: u64,
    /// Bytes that belong to no record, and have yet to go into a chunk.
    preface: Vec<u8>,
    /// The last byte taken was a CR, so an LF that comes next is the same line end.
    after_return: bool,
    /// The usual length of a record.
    record_bytes: usize,
}

/// Makes a source ready to be read in this layout.
pub fn open(mut source: Source, file: Option<StoredFile>, plan: Plan, layout: Arc<dyn Lines>) -> Opened {
    let (sample, record_bytes) = sample_of(&source, &plan, &*layout);
    let mut preface = if source.encoding.is_marked { "\u{FEFF}".into() } else { Vec::new() };
    let mut next = Place::START;
    // The line that counts the puzzles is left out, since it would be wrong in a filtered copy.
    if let Some((line, _)) = plan.announced {
        let mut rest = source.bytes();
        (1..line).for_each(|_| _ = take_line(&mut rest));
        preface.extend(&source.bytes()[..source.bytes().len() - rest.len()]);
        take_line(&mut rest);
        source.consume(source.bytes().len() - rest.len());
        next = Place { line: line + 1, after_gap: false, ..next };
    }
    let decoder = Arc::clone(&plan.decoder);
    let supply = LineSupply {
        source,
        file,
        stretch: None,
        layout,
        decoder,
        line: next.line,
        next: Some(next),
        preface,
        after_return: false,
        record_bytes,
    };
    Opened { plan, supply: Box::new(supply), sample }
}

/// The first records that are at hand, and their usual length.
fn sample_of(source: &Source, plan: &Plan, layout: &dyn Lines) -> (Records, usize) {
    let all = source.bytes();
    let mut size = if plan.decoder.options().keep_fields { FULL_SAMPLE } else { BARE_SAMPLE };
    loop {
        let start = &all[..all.len().min(size)];
        let is_all = all.len() <= size && source.has_ended();
        let text = if is_all || start.ends_with(b"\r") { start } else { whole_lines(start) };
        let mut sample = plan.no_records();
        let end = layout.parse(
            text,
            &Place::START,
            if is_all { Ending::Nothing } else { Ending::Cut },
            &mut sample,
        );
        if sample.len() > 1 || all.len() <= size {
            let record_bytes = (end.offset / sample.len().max(1)).clamp(16, 16 << 10);
            return (sample, record_bytes);
        }
        size *= 8;
    }
}

impl LineSupply {
    /// Leaves the reading of the chunk to its worker, if the input is a plain file and a record ends in about `wanted` bytes.
    fn leave_to_worker(&mut self, chunk: &mut Chunk, wanted: usize) -> Option<Fill> {
        let file = self.file.as_ref().filter(|_| wanted >= MIN_STRETCH && !self.after_return)?;
        let (start, before) = match &self.stretch {
            Some(last) => (last.bytes.end, Before::Stretch(Arc::clone(last))),
            None => {
                let offset = self.source.stored_offset()?;
                (offset, Before::Known(FilePlace { offset, place: self.next.clone()? }))
            }
        };
        let window = wanted.saturating_sub(WINDOW_RECORDS * self.record_bytes) as u64..wanted as u64;
        let end = end_in(file, start + window.start..start + window.end, &*self.layout)?;
        file.position.store(end, Relaxed);
        self.source.consume(self.source.bytes().len());
        let text = std::mem::take(&mut chunk.text);
        self.stretch =
            Some(Stretch::new(file.clone(), Arc::clone(&self.layout), start..end, before, text).into());
        chunk.unread = self.stretch.clone();
        Some(Fill::Filled(((end - start) as usize).div_ceil(self.record_bytes)))
    }

    /// Makes the source go on where the workers' last stretch ends.
    fn take_over_from_workers(&mut self) -> Result<(), ReadError> {
        let Some((last, file)) = self.stretch.take().zip(self.file.clone()) else { return Ok(()) };
        let FilePlace { offset, place } = Before::Stretch(last).end()?;
        file.position.store(offset, Relaxed);
        self.source.resume(Box::new(file), offset);
        self.line = place.line;
        self.next = Some(place);
        Ok(())
    }

    /// Fills the chunk with at least one whole record if there is one, or with `wait`, once there is.
    fn take_records(&mut self, from: Place, chunk: &mut Chunk, mut wanted: usize, wait: bool) -> Fill {
        let mut is_starved = false;
        loop {
            self.source.fill(wanted, is_starved);
            if !self.source.bytes().is_empty()
                && std::mem::take(&mut self.after_return)
                && self.source.bytes()[0] == b'\n'
            {
                self.source.consume(1);
            }
            let all = self.source.bytes();
            let is_drained = all.len() < wanted;
            let (mut text, mut ending) = self.lines_at_hand(wanted);
            let mut is_last = is_drained && self.source.has_ended();
            match start_of_long_line(&all[..all.len().min(wanted)]) {
                Some(0) => return self.take_long_line(from, chunk),
                Some(start) => (text, ending, is_last) = (&all[..start], Ending::Nothing, false),
                None => {}
            }
            let cut = self.layout.cut(text, &from, ending);
            let next =
                cut.clone().unwrap_or_else(|| self.layout.parse(text, &from, ending, &mut chunk.records));
            if next.offset > 0 || is_last {
                self.after_return = next.offset == all.len() && all.ends_with(b"\r");
                self.source.take(next.offset, &mut chunk.text);
                let count =
                    if cut.is_some() { next.offset.div_ceil(self.record_bytes) } else { chunk.records.len() };
                if cut.is_some() {
                    chunk.work = Some(Box::new(LinesWork { layout: Arc::clone(&self.layout), from }));
                }
                self.line = next.line;
                self.next = (!is_last).then_some(Place { offset: 0, ..next });
                return Fill::Filled(count);
            } else if is_drained && !wait {
                return Fill::Paused;
            }
            is_starved = is_drained && self.source.is_paused;
            wanted = if is_drained { wanted } else { 2 * wanted };
        }
    }

    /// The whole lines among the first `wanted` bytes, and what comes after them.
    fn lines_at_hand(&self, wanted: usize) -> (&[u8], Ending) {
        let all = self.source.bytes();
        let lines = whole_lines(&all[..all.len().min(wanted)]);
        if all.len() >= wanted {
            (lines, if lines.len() > MAX_UNSETTLED { Ending::Nothing } else { Ending::More })
        } else if self.source.is_complete() {
            (all, Ending::Nothing)
        } else if self.source.has_ended() {
            (lines, Ending::Cut)
        } else if !self.source.is_paused {
            (lines, Ending::More)
        } else if all.ends_with(b"\r") && !self.decoder.options().keep_verbatim {
            (all, Ending::Pause)
        } else {
            (lines, Ending::Pause)
        }
    }

    /// Makes a malformed record of a line that is over the limit, and passes over the rest of it.
    fn take_long_line(&mut self, from: Place, chunk: &mut Chunk) -> Fill {
        let kept = [&self.source.bytes()[..KEPT_OF_LONG_LINE], b"\n"].concat();
        while !(self.source.bytes().is_empty() && self.source.has_ended()) {
            let all = self.source.bytes();
            if let Some(end) = memchr::memchr2(b'\n', b'\r', all) {
                self.after_return = all[end] == b'\r';
                self.source.consume(end + 1);
                break;
            }
            self.source.consume(all.len());
            self.source.fill(MAX_CHUNK, true);
        }
        let at = Position { line: from.line, span: 0..kept.len() };
        self.decoder.push_malformed(
            at,
            "the line is longer than the limit of 1 MiB".into(),
            &kept,
            &mut chunk.records,
        );
        chunk.text = kept.into();
        self.line = from.line + 1;
        self.next = Some(Place { line: self.line, after_gap: false, after_puzzle: false, ..from });
        Fill::Filled(1)
    }
}

impl Supply for LineSupply {
    fn take(&mut self, chunk: &mut Chunk, size: usize, wait: bool) -> Result<Fill, ReadError> {
        let wanted = size.saturating_mul(self.record_bytes).min(MAX_CHUNK) + 2;
        let filled = match self.leave_to_worker(chunk, wanted) {
            Some(filled) => filled,
            None => {
                self.take_over_from_workers()?;
                let Some(from) = self.next.clone() else {
                    return self.source.check(self.line).map(|()| Fill::Ended);
                };
                self.take_records(from, chunk, wanted, wait)
            }
        };
        if filled != Fill::Paused && self.decoder.options().keep_verbatim {
            let preface = std::mem::take(&mut self.preface);
            chunk.copying = Some(Copying { preface, encoding: self.source.encoding, is_joint: |_| false });
        }
        Ok(filled)
    }

    fn remaining(&self, unread: Option<u64>) -> Option<usize> {
        let bytes = usize::try_from(unread?).ok()? + self.source.bytes().len();
        Some(if self.next.is_none() { 0 } else { bytes.div_ceil(self.record_bytes) })
    }
}

/// Where the first line that is over the limit starts.
fn start_of_long_line(text: &[u8]) -> Option<usize> {
    let line = (text.len() > MAX_LINE).then(|| lines_of(text).find(|line| line.len() > MAX_LINE))??;
    Some(line.as_ptr().addr() - text.as_ptr().addr())
}
