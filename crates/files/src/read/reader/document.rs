//! The records of a document: JSON, program text, XML or a pickle.

use std::collections::VecDeque;
use std::fs::File;
use std::sync::Arc;

use super::supply::{Portion, Supply};
use super::{State, Work};
use crate::read::ReadErrorKind::{Io, NoPuzzles, Options};
use crate::read::entry::Entry;
use crate::read::layout::document::Document;
use crate::read::plan::Layout;
use crate::read::plan::choose::Reading;
use crate::read::plan::evidence::Evidence;
use crate::read::source::Source;
use crate::read::split::lines::text_of;
use crate::read::split::list_text::Parser;
use crate::read::split::store::Store;
use crate::read::split::value::{Item, Items, Value};
use crate::read::split::{pickle, xml};
use crate::read::{InputFormat, Plan, ReadError, ReadOptions, Records};

/// The plan is made from the first of these prefixes that leaves no doubt: so many records, or bytes.
const DOCUMENT_PREFIXES: [(usize, u64); 2] = [(256, 64 << 10), (16 << 10, 2 << 20)];
/// The most text in a chunk of a document, whose values take many times the room of their text.
const MAX_DOCUMENT_CHUNK: u64 = 64 << 10;

struct OpenDocument {
    /// What was read to make the plan.
    first: VecDeque<Result<Entry, ReadError>>,
    rest: Document,
    text: Arc<Store>,
    /// How much of the text has gone into chunks.
    copied: u64,
}

impl Supply for OpenDocument {
    fn take(&mut self, size: usize, plan: &Plan) -> Result<Portion, ReadError> {
        let (mut entries, mut bytes, mut outcome) = (Vec::new(), 0, None);
        while outcome.is_none() && entries.len() < size && bytes < MAX_DOCUMENT_CHUNK {
            match self.first.pop_front().or_else(|| self.rest.next()) {
                Some(Ok(entry)) => {
                    bytes += entry.span.end.saturating_sub(entry.span.start);
                    entries.push(entry);
                }
                end => outcome = Some(end.transpose().map(drop)),
            }
        }
        let (base, mut text) = (self.copied, Vec::new());
        if plan.decoder.options.keep_verbatim && plan.is_verbatim() {
            if !self.rest.is_verbatim {
                return Err(ReadError::new(
                    Options,
                    None,
                    "a later part of the document has records that can't be copied one by one",
                ));
            }
            self.copied =
                entries.last().filter(|_| outcome.is_none()).map_or(u64::MAX, |last| last.span.end.max(base));
            self.text
                .read(base, self.copied - base, &mut text)
                .map_err(|error| ReadError::new(Io, None, error))?;
        }
        Ok(Portion { count: entries.len(), work: Work::Decode(entries, base), text, end: outcome })
    }
}

pub(super) fn open(
    source: &mut Source,
    file: Option<File>,
    format: InputFormat,
    options: &ReadOptions,
    sample: &mut Records,
) -> Result<(Plan, State), ReadError> {
    // Program text has statements around its records, and a copy could not leave one out.
    let mut is_verbatim = matches!(source.bytes().trim_ascii_start(), [b'[' | b'{' | b'<', ..])
        && format != InputFormat::Pickle;
    let (top, text): (Items, _) = match (format, file.filter(|_| source.is_as_stored)) {
        (InputFormat::Pickle, _) => {
            (pickle::parse(&source.read_whole("pickle")?)?, Arc::new(Store::Memory(Vec::new())))
        }
        (InputFormat::Iss, _) => {
            let text = Value::Text(text_of(&source.read_whole("ISS text")?).into());
            (Box::new(std::iter::once(Ok(Item::new("", text)))), Arc::new(Store::Memory(Vec::new())))
        }
        (InputFormat::Xml, _) => {
            let bytes = source.read_whole("XML")?;
            is_verbatim &= str::from_utf8(&bytes).is_ok();
            (Box::new(xml::parse(&text_of(&bytes)).into_iter()), Arc::new(Store::Memory(bytes)))
        }
        (_, file) => {
            let store = Arc::new(source.store_rest(file)?);
            (Box::new(Parser::of_store(store.clone())), store)
        }
    };
    let (mut rest, mut entries, mut error, mut reading) =
        (Document::new(top, options), Vec::<Entry>::new(), None, Ok(None));
    for (most_entries, most_bytes) in DOCUMENT_PREFIXES {
        let (mut bytes, mut has_ended) = (0, false);
        while !has_ended && entries.len() < most_entries && bytes < most_bytes {
            match rest.next() {
                Some(Ok(entry)) => {
                    bytes += entry.span.end.saturating_sub(entry.span.start);
                    entries.push(entry);
                }
                end => (has_ended, error) = (true, end.and_then(Result::err)),
            }
        }
        let options = ReadOptions {
            column: options.column.clone().filter(|_| !rest.has_used_column),
            ..options.clone()
        };
        let line = entries.first().map_or(1, |entry| entry.line);
        reading = match entries.is_empty() {
            true => Ok(None),
            false => Reading::of_entries(&entries, &options, line, |roles| {
                Layout::Document(format, roles, is_verbatim && rest.is_verbatim)
            }),
        }
        .map(|reading| reading.map(|reading| (reading, options)));
        if has_ended || matches!(&reading, Ok(Some((reading, _))) if reading.score() >= Evidence::ENOUGH) {
            break;
        }
    }
    let Some((reading, options)) = reading? else {
        source.check(None)?;
        return Err(error.unwrap_or_else(|| ReadError::new(NoPuzzles, 1, "no puzzles found")));
    };
    let plan = Plan::new(reading, &options)?;
    plan.decode(&entries, 0, sample);
    let first: VecDeque<_> = entries.into_iter().map(Ok).chain(error.map(Err)).collect();
    Ok((plan, State::Supplied(Box::new(OpenDocument { first, rest, text, copied: 0 }))))
}
