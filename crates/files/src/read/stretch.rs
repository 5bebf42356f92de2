//! Stretches of a plain file, which the workers read for themselves.
//!
//! The main thread only looks at a few lines to find where a stretch may end. What else a worker needs, above all the
//! number of its first line, comes from the stretch before:
//!
//! ```text
//! worker 1   read, count lines ─┬─ parse, solve, …
//! worker 2     read, count lines ┴─┬─ parse, solve, …        Only an addition waits for the stretch before.
//! worker 3       read, count lines ┴─ parse, solve, …
//! ```

use std::io;
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::bytes::buffer::Buffer;
use super::bytes::lines::{take_line, whole_lines};
use super::bytes::stored::StoredFile;
use super::error::{ReadError, ReadErrorKind};
use super::lines::{Ending, Lines, Place};

/// A place in a file. Its own offset is 0.
#[derive(Clone, Debug)]
pub struct FilePlace {
    pub offset: u64,
    pub place: Place,
}

/// What comes before a stretch.
pub enum Before {
    Known(FilePlace),
    Stretch(Arc<Stretch>),
}

pub struct Stretch {
    file: StoredFile,
    layout: Arc<dyn Lines>,
    pub bytes: Range<u64>,
    /// It is let go once it has been asked, so that the stretches do not hold each other in memory.
    before: Mutex<Option<Before>>,
    text: Mutex<Buffer>,
    /// Where its records start and end. Whichever thread first needs these does the reading.
    places: OnceLock<Result<[FilePlace; 2], ReadError>>,
}

/// The last place in a window of a file at which a record seems to end.
pub fn end_in(file: &StoredFile, window: Range<u64>, layout: &dyn Lines) -> Option<u64> {
    let mut buffer = Buffer::default();
    file.read(window.clone(), &mut buffer).ok()?;
    let mut text = whole_lines(buffer.bytes());
    let lines_end = window.start + text.len() as u64;
    // The window may start inside a line.
    take_line(&mut text);
    let end = layout.cut(text, &Place::START, Ending::More).filter(|end| end.offset > 0)?;
    Some(lines_end - (text.len() - end.offset) as u64)
}

impl Before {
    pub fn end(&self) -> Result<FilePlace, ReadError> {
        match self {
            Self::Known(end) => Ok(end.clone()),
            Self::Stretch(stretch) => stretch.places().map(|[_, end]| end),
        }
    }
}

impl Stretch {
    /// A stretch that has yet to be read, into this buffer.
    pub fn new(
        file: StoredFile,
        layout: Arc<dyn Lines>,
        bytes: Range<u64>,
        before: Before,
        text: Buffer,
    ) -> Self {
        Self { file, layout, bytes, before: Some(before).into(), text: text.into(), places: OnceLock::new() }
    }

    /// Its layout, the place where it starts, and its whole records. `None` if the file could not be read: the error comes
    /// with the end of the last stretch.
    pub fn take(&self) -> Option<(Arc<dyn Lines>, Place, Buffer)> {
        let [start, _] = self.places().ok()?;
        let text = std::mem::take(&mut *self.text.lock().unwrap_or_else(PoisonError::into_inner));
        Some((Arc::clone(&self.layout), start.place, text))
    }

    fn places(&self) -> Result<[FilePlace; 2], ReadError> {
        self.places.get_or_init(|| self.read()).clone()
    }

    fn read(&self) -> Result<[FilePlace; 2], ReadError> {
        let mut text = self.text.lock().unwrap_or_else(PoisonError::into_inner);
        let mut read_from = |offset: u64, place: &Place| -> io::Result<Place> {
            self.file.read(offset..self.bytes.end, &mut text)?;
            Ok(self.layout.end_of_stretch(text.bytes(), place))
        };
        let alone = read_from(self.bytes.start, &Place::START);
        let before = self.before.lock().unwrap_or_else(PoisonError::into_inner).take();
        let start = before.expect("a stretch is read once").end()?;
        // The stretch before may have ended inside a quoted field, or have left a title in force.
        let end = match start.offset == self.bytes.start && start.place.heading.is_none() {
            true => alone.map(|end| Place { line: start.place.line - 1 + end.line, ..end }),
            false => read_from(start.offset, &start.place),
        };
        let end = end.map_err(|error| ReadError::new(ReadErrorKind::Io, start.place.line, error))?;
        text.truncate(end.offset);
        let end = FilePlace { offset: start.offset + end.offset as u64, place: Place { offset: 0, ..end } };
        Ok([start, end])
    }
}
