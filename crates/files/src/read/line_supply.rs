//! Cutting the layouts that are made of lines into chunks: plain text, tables and JSON Lines.

use std::sync::Arc;

use xdoku_base::threads::Fill;

use super::bytes::limits::MAX_LINE;
use super::bytes::lines::{count_lines, lines_of, take_line, whole_lines};
use super::bytes::source::Source;
use super::chunk::{Chunk, Copying, Supply, Work};
use super::decoder::{Decoder, Position};
use super::error::ReadError;
use super::plan::{Opened, Plan};
use crate::record::Records;

/// The most text in a chunk, which bounds memory and keeps a chunk in the cache.
const MAX_CHUNK: usize = 512 << 10;
/// A record of plain text ends after this much, even if an answer or a map could still follow it.
const MAX_UNSETTLED: usize = 16 << 20;
/// The sample of the records has this many bytes, without their fields and with them.
const BARE_SAMPLE: usize = 4 << 10;
const FULL_SAMPLE: usize = 32 << 10;
/// A line that is over the limit keeps this much of its text.
const KEPT_OF_LONG_LINE: usize = 200;

/// A place between two lines, from which reading can start again.
#[derive(Clone, Debug)]
pub struct Place {
    pub offset: usize,
    /// The number of the line after it.
    pub line: u64,
    /// The line before it is blank, or there is none.
    pub after_gap: bool,
    /// The last record before it could still be given an answer.
    pub after_puzzle: bool,
    /// The last title before it that names a variant.
    pub heading: Option<Arc<str>>,
}

impl Place {
    pub const START: Self = Self { offset: 0, line: 1, after_gap: true, after_puzzle: false, heading: None };

    /// The place after these whole lines, the last of which is a record.
    pub fn after(&self, lines: &[u8]) -> Self {
        Self { offset: lines.len(), line: self.line + count_lines(lines), after_gap: false, ..self.clone() }
    }
}

/// What comes after a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Nothing,
    /// More text, which may add to the last record.
    More,
    /// A pause. A puzzle on a line is owed its answer.
    Pause,
    /// Text that will not be read. A record that it cuts through is dropped.
    Cut,
}

/// A layout that is made of lines. It is given whole ones.
pub trait Lines: Send + Sync {
    /// The end of the records in a text that need nothing after them, if that can be found without parsing.
    fn cut(&self, text: &[u8], from: &Place, ending: Ending) -> Option<Place>;

    /// Appends the records that no later line could change. Returns the place from which to go on.
    fn parse(&self, text: &[u8], from: &Place, ending: Ending, records: &mut Records) -> Place;

    /// The number of records in a text that [`Self::cut`] gave, if that is quicker to find than they are.
    fn count(&self, text: &[u8], from: &Place) -> Option<usize>;
}

struct Stretch {
    layout: Arc<dyn Lines>,
    from: Place,
}

impl Work for Stretch {
    fn decode(&self, text: &[u8], records: &mut Records) {
        self.layout.parse(text, &self.from, Ending::Nothing, records);
    }

    fn count(&self, text: &[u8]) -> Option<usize> {
        self.layout.count(text, &self.from)
    }
}

struct LineSupply {
    source: Source,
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
pub fn open(mut source: Source, plan: Plan, layout: Arc<dyn Lines>) -> Opened {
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
    /// Fills the chunk with at least one whole record if there is one, or with `wait`, once there is.
    fn take_records(&mut self, from: Place, chunk: &mut Chunk, size: usize, wait: bool) -> Fill {
        let mut wanted = size.saturating_mul(self.record_bytes).min(MAX_CHUNK) + 2;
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
                    chunk.work = Some(Box::new(Stretch { layout: Arc::clone(&self.layout), from }));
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
        let Some(from) = self.next.clone() else { return self.source.check(self.line).map(|()| Fill::Ended) };
        let filled = self.take_records(from, chunk, size, wait);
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
