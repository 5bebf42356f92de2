//! Opening a document, and cutting its records into chunks.

use std::collections::VecDeque;
use std::fs::File;
use std::sync::Arc;

use xdoku_base::threads::Fill;

use super::items::{Item, Items};
use super::walk::Walker;
use super::{pickle, xml};
use crate::read::bytes::lines::lines_of;
use crate::read::bytes::source::Source;
use crate::read::bytes::store::Store;
use crate::read::chunk::{Chunk, Copying, Supply, Work};
use crate::read::error::{ReadError, ReadErrorKind};
use crate::read::literal;
use crate::read::options::{InputFormat, ReadOptions};
use crate::read::plan::{Opened, Plan};
use crate::read::rows::decode::{RowDecoder, SAMPLE_ROWS};
use crate::read::rows::row::Row;
use crate::record::Records;

/// The most text in a chunk.
const MAX_CHUNK: usize = 512 << 10;
/// Roles are given by the first of these that has boards: so many records, or fewer if they have so many bytes.
const SAMPLES: [(usize, usize); 2] = [(128, 64 << 10), (SAMPLE_ROWS, 2 << 20)];

/// A document as it was stored, from which records are copied.
enum Original {
    /// It is the text that is read.
    Same(Arc<Store>),
    Xml(Store, xml::Spans),
    /// Records can't be copied, and have no lines if it is a pickle.
    None {
        has_lines: bool,
    },
}

struct Document {
    /// What was read to make the plan, and then the rest.
    first: VecDeque<Result<Item, ReadError>>,
    rest: Items,
    original: Original,
    source: Source,
    count: u64,
    /// How much of the original has gone into chunks.
    copied: u64,
}

pub fn open(
    mut source: Source,
    file: Option<File>,
    format: InputFormat,
    options: &ReadOptions,
) -> Result<Opened, ReadError> {
    let column = options.column.as_deref();
    let items_of = |store: Store| Items::new(Walker::new(store.into()), column);
    let mut first = VecDeque::new();
    let (rest, original) = match format {
        InputFormat::Pickle => {
            (items_of(pickle::to_json(&source.read_whole("pickle")?)?), Original::None { has_lines: false })
        }
        InputFormat::Xml => {
            let xml = source.read_whole("XML")?;
            let converted = xml::to_json(&xml, options.keep_verbatim);
            if let Some(error) =
                converted.error.clone().filter(|error| error.kind() == ReadErrorKind::TooLarge)
            {
                return Err(error);
            }
            source.fail_with(converted.error);
            (items_of(Store::Memory(converted.json)), Original::Xml(Store::Memory(xml), converted.spans))
        }
        InputFormat::Iss => {
            let lines: Vec<Vec<u8>> = lines_of(&source.read_whole("ISS text")?).map(Vec::from).collect();
            let mut text = Vec::new();
            literal::write_string(&lines.join(&b'\n'), &mut text);
            first.push_back(Ok(Item::new(1, text)));
            (items_of(Store::default()), Original::None { has_lines: true })
        }
        _ => {
            let opens_with_value =
                literal::is_nested(&source.bytes()[literal::skip_space(source.bytes(), 0)..]);
            let store = Arc::new(source.store_rest(file)?);
            let top = Walker::new(Arc::clone(&store));
            (
                if opens_with_value { Items::new(top, column) } else { Items::of_program(top, column)? },
                Original::Same(store),
            )
        }
    };
    let mut document = Document { first, rest, original, source, count: 0, copied: 0 };
    let rows = Arc::new(document.plan_rows(options)?);
    let is_verbatim = document.rest.is_verbatim && !matches!(document.original, Original::None { .. });
    let plan = Plan::of_rows(format, &rows, is_verbatim);
    let mut sample = plan.no_records();
    push_all(document.first.iter().flatten().take(SAMPLES[0].0), 0, &rows, &mut sample);
    Ok(Opened { plan, supply: Box::new(Chunks { document, rows, is_verbatim, end: None }), sample })
}

impl Document {
    fn read_item(&mut self) -> Option<Result<Item, ReadError>> {
        let mut next = self.rest.next()?;
        self.count += 1;
        match (&self.original, &mut next) {
            (Original::None { has_lines: false }, Ok(item)) => item.line = self.count,
            (Original::Xml(_, spans), Ok(item)) => item.span = spans.of(item.start),
            _ => {}
        }
        Some(next)
    }

    fn plan_rows(&mut self, options: &ReadOptions) -> Result<RowDecoder, ReadError> {
        let mut rows = Ok(None);
        let mut bytes = 0;
        for (most_items, most_bytes) in SAMPLES {
            while self.first.len() < most_items
                && bytes < most_bytes
                && let Some(item) = self.read_item()
            {
                bytes += item.as_ref().map_or(0, |item| item.text.len());
                self.first.push_back(item);
            }
            let mut sample = Vec::new();
            for item in self.first.iter().flatten() {
                sample.push(Row::new());
                sample.last_mut().into_iter().for_each(|row| item.fill(row, 0, false));
            }
            let options = ReadOptions { column: self.rest.column_left(), ..options.clone() };
            if let Some(first) = sample.first() {
                rows = RowDecoder::new(&sample, None, &options, first.at.line);
            }
            if matches!(&rows, Ok(Some(rows)) if rows.roles.has_boards) {
                break;
            }
        }
        rows?.ok_or_else(|| {
            let fault = self.first.iter().flatten().find_map(Item::error);
            let damage = self.source.check(None).err().or_else(|| self.first.pop_back()?.err()).or(fault);
            damage.unwrap_or_else(|| ReadError::new(ReadErrorKind::NoPuzzles, 1, "no puzzles found"))
        })
    }

    /// The original's bytes from the last that were copied up to this place.
    fn copy_to(&mut self, end: u64) -> Result<Vec<u8>, ReadError> {
        let store = match &self.original {
            Original::Same(store) if self.rest.is_verbatim => store,
            Original::Xml(store, _) if self.rest.is_verbatim => store,
            _ => {
                let cause = "a later part of the document has records that can't be copied one by one";
                return Err(ReadError::new(ReadErrorKind::Options, None, cause));
            }
        };
        let mut text = Vec::new();
        let count = end.saturating_sub(self.copied);
        store
            .read(self.copied, count, &mut text)
            .map_err(|error| ReadError::new(ReadErrorKind::Io, None, error))?;
        self.copied += count;
        Ok(text)
    }
}

struct Chunks {
    document: Document,
    rows: Arc<RowDecoder>,
    is_verbatim: bool,
    /// How the document ended, once it has.
    end: Option<Result<(), ReadError>>,
}

impl Supply for Chunks {
    fn take(&mut self, chunk: &mut Chunk, size: usize, _: bool) -> Result<Fill, ReadError> {
        let document = &mut self.document;
        if let Some(end) = &self.end {
            return document.source.check(None).and(end.clone()).map(|()| Fill::Ended);
        }
        let mut items = Vec::new();
        let mut bytes = 0;
        while self.end.is_none() && items.len() < size && bytes < MAX_CHUNK {
            match document.first.pop_front().or_else(|| document.read_item()) {
                Some(Ok(item)) => {
                    bytes += item.text.len();
                    items.push(item);
                }
                end => self.end = Some(end.transpose().map(drop)),
            }
        }
        let base = document.copied;
        if self.rows.decoder.options().keep_verbatim && self.is_verbatim {
            let end = items.last().filter(|_| self.end.is_none()).map_or(u64::MAX, |last| last.span.end);
            chunk.text = document.copy_to(end)?.into();
            let encoding = document.source.encoding;
            let preface = if base == 0 && encoding.is_marked { "\u{FEFF}".into() } else { Vec::new() };
            chunk.copying = Some(Copying { preface, encoding, is_joint });
        }
        let count = items.len();
        chunk.work = Some(Box::new(Parcel { items, base, rows: Arc::clone(&self.rows) }));
        Ok(Fill::Filled(count))
    }

    fn remaining(&self, _: Option<u64>) -> Option<usize> {
        self.end.is_some().then_some(0)
    }
}

/// Whether there is only a comma, space or a comment between two values.
fn is_joint(gap: &[u8]) -> bool {
    let is_comment = |line: &[u8]| matches!(line.trim_ascii(), [] | [b'#', ..] | [b'/', b'/', ..]);
    gap.trim_ascii().is_empty()
        || gap.trim_ascii_start().strip_prefix(b",").is_some_and(|rest| lines_of(rest).all(is_comment))
}

/// The records of a chunk, whose text starts at `base` in the document.
struct Parcel {
    items: Vec<Item>,
    base: u64,
    rows: Arc<RowDecoder>,
}

impl Work for Parcel {
    fn decode(&self, _: &[u8], records: &mut Records) {
        push_all(self.items.iter(), self.base, &self.rows, records);
    }

    fn count(&self, _: &[u8]) -> Option<usize> {
        Some(self.items.len())
    }
}

fn push_all<'a>(items: impl Iterator<Item = &'a Item>, base: u64, rows: &RowDecoder, records: &mut Records) {
    let mut row = Row::new();
    for item in items {
        item.fill(&mut row, base, rows.roles.puzzle.is_bare());
        rows.push(&row, records);
    }
}
