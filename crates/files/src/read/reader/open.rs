//! Opening an input, and reading enough of it to make its plan.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::container::Packed;
use super::{Reader, State, check_line_lengths, document};
use crate::read::ReadErrorKind::{Io, NoPuzzles, Options};
use crate::read::decode::text::{Ending, Place};
use crate::read::plan::Layout;
use crate::read::plan::choose::{Choice, Prefix};
use crate::read::plan::evidence::Evidence;
use crate::read::source::Source;
use crate::read::split::lines::{take_line, whole_lines};
use crate::read::unpack::Stream;
use crate::read::{Plan, ReadError, ReadOptions, Records};

/// The plan is made from the first of these many bytes that leaves no doubt, unless the first record settles it.
const PREFIXES: [usize; 3] = [32 << 10, 256 << 10, 2 << 20];
/// The sample of the records has this many bytes, or with their fields, the first prefix.
const BARE_SAMPLE: usize = 4 << 10;

/// Counts the bytes of the input as it is stored.
struct Counted<R>(R, Arc<AtomicU64>);

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| _ = self.1.fetch_add(count as u64, Relaxed))
    }
}

/// Where a stream comes from.
#[derive(Default)]
pub(super) struct Origin {
    /// Its length, if it is all there and so can't pause.
    pub stored: Option<u64>,
    /// The same bytes, where any part can be read.
    pub file: Option<File>,
    /// The number of archives around it.
    #[cfg_attr(not(feature = "zip"), allow(dead_code))]
    pub depth: usize,
}

impl Reader {
    /// Opens a file, which may be a pipe or a device.
    pub fn open(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self, ReadError> {
        let opened = File::open(path).and_then(|file| Ok((file.metadata()?, file)));
        let (metadata, file) = opened.map_err(|error| ReadError::new(Io, None, error))?;
        let again = file.try_clone().ok().filter(|_| metadata.is_file());
        let stored = metadata.is_file().then_some(metadata.len());
        Self::start(Box::new(file), Origin { stored, file: again, depth: 0 }, options)
    }

    /// Reads a stream that may pause, such as standard input.
    pub fn new(stream: impl Read + Send + 'static, options: &ReadOptions) -> Result<Self, ReadError> {
        Self::start(Box::new(stream), Origin::default(), options)
    }

    /// Reads bytes in memory.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>, options: &ReadOptions) -> Result<Self, ReadError> {
        let bytes = bytes.into();
        let origin = Origin { stored: Some(bytes.len() as u64), ..Origin::default() };
        Self::start(Box::new(io::Cursor::new(bytes)), origin, options)
    }

    pub(super) fn start(stream: Stream, origin: Origin, options: &ReadOptions) -> Result<Self, ReadError> {
        options
            .side()
            .map(|side| options.rules_for(side))
            .transpose()
            .map_err(|error| ReadError::new(Options, None, error))?;
        let position = Arc::default();
        let mut source =
            Source::new(Box::new(Counted(stream, Arc::clone(&position))), origin.stored.is_none())?;
        if let Some(container) = source.container {
            return Packed { source, origin, position }.open(container, options);
        }
        let (mut sample, mut record_bytes) = (Records::default(), 82);
        let mut preface = if source.encoding.is_marked { "\u{FEFF}".into() } else { Vec::new() };
        let opened = match choose(&mut source, options)? {
            Choice::Document(format) => {
                document::open(&mut source, origin.file, format, options, &mut sample)?
            }
            Choice::Reading(reading) => {
                let plan = Plan::new(*reading, options)?;
                record_bytes = take_sample(&source, &plan, &mut sample);
                let from = pass_count(&mut source, &plan, &mut preface);
                (plan, State::Text(from))
            }
        };
        Ok(Self { preface, record_bytes, ..Self::assemble(source, opened, sample, origin.stored, position) })
    }

    pub(super) fn assemble(
        source: Source,
        (plan, state): (Plan, State),
        sample: Records,
        stored: Option<u64>,
        position: Arc<AtomicU64>,
    ) -> Self {
        Self {
            source,
            plan: Arc::new(plan),
            state,
            preface: Vec::new(),
            after_return: false,
            record_bytes: 82,
            sample,
            stored,
            position,
            window: None,
            closing: None,
        }
    }
}

fn choose(source: &mut Source, options: &ReadOptions) -> Result<Choice, ReadError> {
    let mut may_be_settled = true;
    for size in PREFIXES {
        // One byte more shows whether the prefix is all there is.
        let is_short = |source: &Source| source.bytes().len() <= size && !source.has_ended();
        while is_short(source) || may_be_settled {
            source.fill(size + 1, true);
            if may_be_settled {
                match prefix(source, size, options).settled_by_first_record() {
                    Some(Some(reading)) => return Ok(Choice::Reading(reading.into())),
                    settled => may_be_settled = settled.is_none() && is_short(source),
                }
            }
        }
        let prefix = prefix(source, size, options);
        let is_last = source.bytes().len() <= size || size == PREFIXES[PREFIXES.len() - 1];
        match prefix.choose() {
            Ok(Some(Choice::Reading(reading))) if reading.score() < Evidence::ENOUGH && !is_last => {}
            Ok(Some(choice)) => return Ok(choice),
            Err(error) if is_last || error.kind() == NoPuzzles => return Err(error),
            Ok(None) if is_last => break,
            _ => {}
        }
    }
    source.check(None)?;
    check_line_lengths(source.bytes(), 1)?;
    Err(match source.bytes().len() {
        0 => ReadError::new(NoPuzzles, None, "no puzzles found: the input is empty"),
        _ if options.names_a_field() => {
            ReadError::new(Options, 1, "a field is asked for, but the input has no fields with puzzles")
        }
        _ if source.has_ended() => ReadError::new(NoPuzzles, 1, "no puzzles found"),
        _ => ReadError::new(NoPuzzles, 1, "no puzzles found in the first 2 MiB"),
    })
}

fn prefix<'a>(source: &'a Source, size: usize, options: &'a ReadOptions) -> Prefix<'a> {
    let all = source.bytes();
    Prefix {
        bytes: &all[..all.len().min(size)],
        is_complete: all.len() <= size && source.is_complete(),
        options,
    }
}

/// Parses the first records that are at hand. Returns their usual length.
fn take_sample(source: &Source, plan: &Plan, sample: &mut Records) -> usize {
    let (all, mut size) =
        (source.bytes(), if plan.decoder.options.keep_fields { PREFIXES[0] } else { BARE_SAMPLE });
    loop {
        let is_all = all.len() <= size && source.has_ended();
        let text = if is_all || all[..all.len().min(size)].ends_with(b"\r") {
            &all[..all.len().min(size)]
        } else {
            whole_lines(&all[..all.len().min(size)])
        };
        let (ending, length) = match &plan.layout {
            _ if is_all => (Ending::Nothing, text.len()),
            Layout::Table(table, _) => (Ending::Cut, super::Splitter::new(table.delimiter).whole_rows(text)),
            _ => (Ending::Cut, text.len()),
        };
        sample.reset(&plan.columns);
        plan.parse(&text[..length], Place::START, ending, sample);
        if sample.len() > 1 || all.len() <= size {
            return (length / sample.len().max(1)).clamp(16, 16 << 10);
        }
        size *= 8;
    }
}

/// Leaves out the line that counts the puzzles, which would be wrong in a filtered copy. Returns the place after it.
fn pass_count(source: &mut Source, plan: &Plan, preface: &mut Vec<u8>) -> Place {
    let Layout::Text(text) = &plan.layout else { return Place::START };
    let Some((line, _)) = text.announced else { return Place::START };
    let (all, mut rest) = (source.bytes(), source.bytes());
    (1..line).for_each(|_| _ = take_line(&mut rest));
    preface.extend(&all[..all.len() - rest.len()]);
    take_line(&mut rest);
    source.consume(all.len() - rest.len());
    Place { line: line + 1, after_gap: false, ..Place::START }
}
