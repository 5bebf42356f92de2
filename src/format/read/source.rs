//! From stored bytes to text: decompression, encodings, line endings, and pipes that pause.

use std::borrow::Cow;
use std::io::{self, Cursor, ErrorKind, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::{Duration, Instant};

use super::{MAX_WHOLE, ReadError};

type Stream = Box<dyn Read + Send>;

/// A pipe that is silent for this long has paused, and is owed its answers so far.
const PAUSE: Duration = Duration::from_millis(20);
/// One that only trickles is owed them after this long.
const TRICKLE: Duration = Duration::from_millis(100);

/// Files that people bring by mistake, by their first bytes.
const FOREIGN: [(&[u8], &str); 7] = [
    (b"PK\x03\x04", "a zip archive or a spreadsheet: unpack it, or save it as CSV"),
    (b"BZh9", "a bzip2 archive: unpack it first"),
    (b"\xFD7zX", "an xz archive: unpack it first"),
    (b"PAR1", "a Parquet file: save it as CSV"),
    (b"\x93NUM", "a NumPy file: save it as text"),
    (b"\xD0\xCF\x11\xE0", "a spreadsheet: save it as CSV"),
    (b"\xFF\xFE\0\0", "UTF-32 text: save it as UTF-8"),
];

/// Unwraps gzip and zstd, turns UTF-16 into UTF-8, and drops a byte-order mark.
fn decode(mut stream: Stream) -> io::Result<Stream> {
    // People do compress twice, but an archive that holds itself must not hang.
    for _ in 0..4 {
        let mut head = Vec::new();
        stream.by_ref().take(4).read_to_end(&mut head)?;
        if let Some((_, what)) = FOREIGN.iter().find(|(magic, _)| head == *magic) {
            return Err(io::Error::other(format!("this is {what}")));
        }
        let rejoin =
            |head: &[u8], rest: Stream| -> Stream { Box::new(Cursor::new(head.to_vec()).chain(rest)) };
        let utf16 = |marked: &[u8], rest| -> Stream {
            Box::new(
                encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(rejoin(marked, rest)),
            )
        };
        stream = match head[..] {
            [0x1F, 0x8B, ..] => Box::new(flate2::read::MultiGzDecoder::new(rejoin(&head, stream))),
            [0x28, 0xB5, 0x2F, 0xFD] | [0x50..=0x5F, 0x2A, 0x4D, 0x18] => {
                Box::new(zstd::Decoder::new(rejoin(&head, stream))?)
            }
            [0xEF, 0xBB, 0xBF, ..] => return Ok(rejoin(&head[3..], stream)),
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => return Ok(utf16(&head, stream)),
            [a @ 1..=255, 0, b @ 1..=255, 0] => return Ok(utf16(&[0xFF, 0xFE, a, 0, b, 0], stream)),
            [0, a @ 1..=255, 0, b @ 1..=255] => return Ok(utf16(&[0xFE, 0xFF, 0, a, 0, b], stream)),
            _ => return Ok(rejoin(&head, stream)),
        };
    }
    Err(io::Error::other("compressed more than three times over"))
}

/// Reads all of an input that is not puzzles, with the same compressions and encodings, up to the limit of 256 MiB.
pub fn read_whole(stream: impl Read + Send + 'static) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    let read =
        decode(Box::new(stream)).and_then(|stream| stream.take(MAX_WHOLE as u64 + 1).read_to_end(&mut bytes));
    match read.map_err(|error| read_error(None, &error))? {
        ..=MAX_WHOLE => Ok(bytes),
        _ => Err(ReadError::new(
            crate::format::ReadErrorKind::Damaged,
            None,
            "the file is larger than the limit of 256 MiB",
        )),
    }
}

/// UTF-8 if the bytes are that, else Latin-1.
pub(super) fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| bytes.iter().map(|&byte| char::from(byte)).collect(), Cow::Borrowed)
}

/// The lines of a text whose line ends have been mended, without those ends.
pub(super) fn lines_of(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || (!text.is_empty()).then(|| take_line(&mut text)))
}

#[inline]
pub(super) fn take_line<'a>(text: &mut &'a [u8]) -> &'a [u8] {
    let end = memchr::memchr(b'\n', text).unwrap_or(text.len());
    let line = &text[..end];
    *text = text.get(end + 1..).unwrap_or_default();
    line.strip_suffix(b"\r").unwrap_or(line)
}

pub(super) fn count_lines(text: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', text).count() as u64
}

/// Bytes in a vector that is never shortened, so that reading into it again needs no clearing.
#[derive(Debug, Default)]
pub(super) struct Buffer {
    bytes: Vec<u8>,
    len: usize,
}

impl Buffer {
    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.len]
    }

    fn spare(&mut self, room: usize) -> &mut [u8] {
        if self.bytes.len() < self.len + room {
            self.bytes.resize(self.len + room, 0);
        }
        &mut self.bytes[self.len..][..room]
    }

    fn append(&mut self, bytes: &[u8]) {
        self.spare(bytes.len()).copy_from_slice(bytes);
        self.len += bytes.len();
    }
}

enum Input {
    Direct(Stream),
    /// Read by a thread of its own, since a read can't be given a time limit.
    Pumped(Receiver<io::Result<Vec<u8>>>),
    Ended,
}

/// Decoded input, buffered.
pub(super) struct Source {
    input: Input,
    buffer: Buffer,
    /// How much of the buffer has been consumed, and how much has had its line ends mended.
    start: usize,
    mended: usize,
    /// The last byte mended was a CR, so an LF that comes next is the same line end.
    after_cr: bool,
    failure: Option<io::Error>,
    /// The last [`Self::fill`] ended because nothing was coming.
    pub is_paused: bool,
}

impl Source {
    pub fn new(stream: Box<dyn Read + Send>, may_pause: bool) -> Result<Self, ReadError> {
        let stream = decode(stream).map_err(|error| read_error(None, &error))?;
        let input = if may_pause {
            pump(stream)
                .map_err(|error| ReadError::new(crate::format::ReadErrorKind::Damaged, None, error))?
        } else {
            Input::Direct(stream)
        };
        Ok(Self {
            input,
            buffer: Buffer::default(),
            start: 0,
            mended: 0,
            after_cr: false,
            failure: None,
            is_paused: false,
        })
    }

    /// What has been read and not consumed.
    pub fn bytes(&self) -> &[u8] {
        &self.buffer.bytes()[self.start..]
    }

    /// Nothing more will come, for a good reason or a bad one.
    pub fn has_ended(&self) -> bool {
        matches!(self.input, Input::Ended)
    }

    /// The input is whole, so that its last line counts even with no line end.
    pub fn is_complete(&self) -> bool {
        self.has_ended() && self.failure.is_none()
    }

    /// The error that ended the input, if one did.
    pub fn check(&self, line: impl Into<Option<u64>>) -> Result<(), ReadError> {
        self.failure.as_ref().map_or(Ok(()), |error| Err(read_error(line.into(), error)))
    }

    /// Reads until `wanted` bytes are at hand, the input ends, or it pauses or trickles. With `wait`, a pause counts only once
    /// something has come.
    pub fn fill(&mut self, wanted: usize, mut wait: bool) {
        if self.bytes().len() < wanted && self.start > 0 {
            self.buffer.bytes.copy_within(self.start..self.buffer.len, 0);
            self.buffer.len -= self.start;
            self.mended = self.mended.saturating_sub(std::mem::take(&mut self.start));
        }
        let mut first_piece = None;
        self.is_paused = false;
        while self.bytes().len() < wanted {
            // Room grows with the data, so that a tiny file touches little memory.
            let room = (wanted - self.bytes().len()).min(self.buffer.bytes.len().max(4096));
            let result = match &mut self.input {
                Input::Ended => return,
                Input::Direct(stream) => {
                    stream.read(self.buffer.spare(room)).inspect(|&n| self.buffer.len += n)
                }
                Input::Pumped(_)
                    if !wait && first_piece.get_or_insert_with(Instant::now).elapsed() > TRICKLE =>
                {
                    return;
                }
                Input::Pumped(pieces) => {
                    match pieces.recv_timeout(if wait { Duration::MAX } else { PAUSE }) {
                        Ok(piece) => {
                            piece.inspect(|piece| self.buffer.append(piece)).map(|piece| piece.len())
                        }
                        Err(RecvTimeoutError::Timeout) => return self.is_paused = true,
                        Err(RecvTimeoutError::Disconnected) => Ok(0),
                    }
                }
            };
            match result {
                Ok(1..) => wait = false,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                end => (self.input, self.failure) = (Input::Ended, end.err()),
            }
        }
    }

    /// Turns each CR that no LF follows into an LF.
    pub fn mend_line_ends(&mut self) {
        let Buffer { bytes, len } = &mut self.buffer;
        let mut at = self.mended.max(self.start);
        if at < *len && std::mem::take(&mut self.after_cr) && bytes[at] == b'\n' {
            bytes.copy_within(at + 1..*len, at);
            *len -= 1;
        }
        while let Some(found) = memchr::memchr(b'\r', &bytes[at..*len]) {
            at += found + 1;
            self.after_cr = at == *len;
            if self.after_cr || bytes[at] != b'\n' {
                bytes[at - 1] = b'\n';
            }
        }
        self.mended = *len;
    }

    pub fn consume(&mut self, count: usize) {
        self.start += count;
    }

    /// Consumes `count` bytes into `taken`. The buffers are swapped where that copies less.
    pub fn take(&mut self, count: usize, taken: &mut Buffer) {
        taken.len = 0;
        if self.start == 0 && count > self.bytes().len() / 2 {
            taken.append(&self.bytes()[count..]);
            std::mem::swap(&mut self.buffer, taken);
            (taken.len, self.mended) = (count, self.mended.saturating_sub(count));
        } else {
            taken.append(&self.bytes()[..count]);
            self.start += count;
        }
    }
}

fn read_error(line: Option<u64>, error: &io::Error) -> ReadError {
    match error.kind() {
        ErrorKind::UnexpectedEof => ReadError::new(
            crate::format::ReadErrorKind::Damaged,
            line,
            format!("the archive is truncated ({error})"),
        ),
        _ => ReadError::new(crate::format::ReadErrorKind::Damaged, line, error),
    }
}

fn pump(mut stream: Stream) -> io::Result<Input> {
    let (sender, pieces) = sync_channel(16);
    std::thread::Builder::new().spawn(move || {
        let mut piece = vec![0; 64 << 10];
        loop {
            let result = stream.read(&mut piece).map(|count| piece[..count].to_vec());
            let more = result
                .as_ref()
                .map_or_else(|e| e.kind() == ErrorKind::Interrupted, |piece| !piece.is_empty());
            if sender.send(result).is_err() || !more {
                return;
            }
        }
    })?;
    Ok(Input::Pumped(pieces))
}
