//! Opening an input, and reading enough of it to know its layout.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{FIRST_SAMPLE, MAX_CHUNK, Reader, State, check_line_lengths, whole_lines};
use crate::format::read::cells::classic_digits;
use crate::format::read::detect::{Layout, Rowwise, Sample};
use crate::format::read::list_text::ListText;
use crate::format::read::nested::Harvester;
use crate::format::read::pickle::{Pickle, is_pickle};
use crate::format::read::source::Source;
use crate::format::read::{InputFormat, MAX_LINE, MAX_WHOLE, ReadError, ReadOptions, Records};
use crate::sudoku::{BoardError, Grid, Rules};

/// Counts the bytes of the input as it is stored.
struct Counted<R>(R, Arc<AtomicU64>);

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| _ = self.1.fetch_add(count as u64, Relaxed))
    }
}

impl Reader {
    /// Opens a file, which may be a pipe or a device.
    pub fn open(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self, ReadError> {
        let opened = File::open(path).and_then(|file| Ok((file.metadata()?, file)));
        let (metadata, file) =
            opened.map_err(|error| ReadError::new(crate::format::ReadErrorKind::Damaged, None, error))?;
        Self::start(file, metadata.is_file().then_some(metadata.len()), options)
    }

    /// Reads a stream that may pause, such as standard input.
    pub fn new(stream: impl Read + Send + 'static, options: &ReadOptions) -> Result<Self, ReadError> {
        Self::start(stream, None, options)
    }

    /// Reads bytes in memory.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>, options: &ReadOptions) -> Result<Self, ReadError> {
        let bytes = bytes.into();
        let stored = bytes.len() as u64;
        Self::start(io::Cursor::new(bytes), Some(stored), options)
    }

    fn start(
        stream: impl Read + Send + 'static,
        stored: Option<u64>,
        options: &ReadOptions,
    ) -> Result<Self, ReadError> {
        let position = Arc::default();
        let source = Source::new(Box::new(Counted(stream, Arc::clone(&position))), stored.is_none())?;
        let (state, sample) = (State::Ended(Ok(())), Records::default());
        let mut reader = Self {
            source,
            state,
            line: 1,
            record_bytes: 82,
            sample,
            announced: None,
            stored,
            position,
            window: None,
        };
        reader.source.fill(FIRST_SAMPLE, true);
        let pickled =
            options.format.map_or(is_pickle(reader.source.bytes()), |format| format == InputFormat::Pickle);
        reader.state = if pickled { reader.unpickle(options)? } else { reader.recognise(options)? };
        Ok(reader)
    }

    fn unpickle(&mut self, options: &ReadOptions) -> Result<State, ReadError> {
        let too_large = || {
            ReadError::new(
                crate::format::ReadErrorKind::Damaged,
                None,
                "the pickle is larger than the limit of 256 MiB",
            )
        };
        let mut file = Vec::new();
        while !self.source.bytes().is_empty() {
            let piece = self.source.bytes();
            if file.len() + piece.len() > MAX_WHOLE
                || self.stored.is_some_and(|stored| stored > MAX_WHOLE as u64)
            {
                return Err(too_large());
            }
            file.reserve_exact(piece.len());
            file.extend(piece);
            self.source.consume(piece.len());
            self.source.fill(4 * MAX_CHUNK, true);
        }
        self.source.check(None)?;
        let mut pickle = Pickle::new(&file, Harvester::new(options)?)?;
        // The first records are decoded now, to show their fields, and once more with the rest.
        if options.keep_fields {
            while self.sample.is_empty() && pickle.step(&mut self.sample)? {}
            drop(pickle);
            pickle = Pickle::new(&file, Harvester::new(options)?)?;
        }
        Ok(State::Pickle(pickle))
    }

    fn recognise(&mut self, options: &ReadOptions) -> Result<State, ReadError> {
        // Fields are learnt from the sample, so a larger one finds more of them.
        let mut size = if options.keep_fields { 8 * FIRST_SAMPLE } else { FIRST_SAMPLE };
        self.source.fill(size, false);
        loop {
            self.source.mend_line_ends();
            let all = self.source.bytes();
            let (head, paused) = (&all[..all.len().min(size)], all.len() < size);
            let complete = self.source.is_complete() && head.len() == all.len();
            let text = if complete { head } else { whole_lines(head) };
            let reading = Sample { head, text, complete, options }.detect()?;
            // A few small boards may yet turn out to be the first rows of a large one.
            let enough = if paused { 1 } else { 3 * 81 };
            let last_chance = size > MAX_LINE || (self.source.has_ended() && head.len() == all.len());
            match reading {
                Some(reading)
                    if reading.score >= enough || last_chance || (reading.sample.len() > 100 && !paused) =>
                {
                    self.record_bytes = (text.len() / reading.sample.len().max(1)).clamp(16, 16 << 10);
                    self.sample = reading.sample;
                    return Ok(match reading.layout {
                        Layout::Rowwise(layout) => {
                            if let Rowwise::Lines(lines, context) = &layout {
                                // A lone number may be the side instead.
                                self.announced = lines.announced.filter(|&(_, count)| {
                                    count != context.side as u64 || self.sample.len() > 1
                                });
                            }
                            State::Rowwise { layout: Arc::new(layout), after_gap: true }
                        }
                        Layout::Blocks(blocks, context) => State::Blocks(blocks, context),
                        Layout::ListText(harvester) => State::ListText(ListText::new(harvester)),
                    });
                }
                None if last_chance => {
                    self.source.check(None)?;
                    check_line_lengths(head, 1)?;
                    return Err(no_puzzles(head));
                }
                _ if paused => self.source.fill(size, true),
                _ => {
                    size = (size * 4).min(2 * MAX_LINE);
                    self.source.fill(size, false);
                }
            }
        }
    }
}

fn no_puzzles(head: &[u8]) -> ReadError {
    match head {
        [] => ReadError::new(
            crate::format::ReadErrorKind::Damaged,
            None,
            "no puzzles found: the input is empty",
        ),
        _ if head.starts_with(b"version https://git-lfs") => ReadError::new(
            crate::format::ReadErrorKind::Damaged,
            1,
            "no puzzles found: this is a Git LFS pointer, not the data (run `git lfs pull`)",
        ),
        _ if head.len() > MAX_LINE => {
            ReadError::new(crate::format::ReadErrorKind::Damaged, 1, "no puzzles found in the first 2 MiB")
        }
        _ => ReadError::new(crate::format::ReadErrorKind::Damaged, 1, "no puzzles found"),
    }
}

impl FromStr for Grid<'static> {
    type Err = BoardError;

    /// Reads one puzzle, in any layout.
    fn from_str(text: &str) -> Result<Self, BoardError> {
        if let Some(digits) = text.as_bytes().try_into().ok().and_then(classic_digits) {
            return Ok(Grid::trusted(&Rules::classic(), &digits).into_owned());
        }
        let mut found = Vec::new();
        let keep = |records: &Records| {
            found.extend(records.iter().map(|r| r.puzzle().map(Grid::into_owned).map_err(String::from)))
        };
        let read = Reader::from_bytes(text, &ReadOptions::default()).and_then(|reader| reader.for_each(keep));
        read.map_err(|error| BoardError::Text(error.to_string()))?;
        match <[_; 1]>::try_from(found) {
            Ok([puzzle]) => puzzle.map_err(BoardError::Text),
            Err(all) => Err(BoardError::Text(format!("{} puzzles, 1 expected", all.len()))),
        }
    }
}
