//! Buffered input, from a file or from a pipe that may pause.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::{Duration, Instant};

use super::buffer::Buffer;
use super::limits::MAX_WHOLE;
use super::store::Store;
use super::unpack::{Container, Encoding, Stream, Unpacked, unpack};
use crate::read::error::ReadError;
use crate::read::error::ReadErrorKind::{Damaged, Io, TooLarge};

/// A pipe that is silent for this long has paused, and is owed its answers so far.
const PAUSE: Duration = Duration::from_millis(20);
/// One that only trickles is owed them after this long.
const TRICKLE: Duration = Duration::from_millis(100);

/// Reads all of an input that is not puzzles, with the same compressions and encodings, up to the limit of 256 MiB.
pub fn read_whole(stream: impl Read + Send + 'static) -> Result<Vec<u8>, ReadError> {
    let mut source = Source::new(Box::new(stream), false, None)?;
    source.container.map_or_else(|| source.read_whole("file"), |container| Err(container.refusal()))
}

enum Input {
    Direct(Stream),
    /// Read by a thread of its own, since a read can't be given a time limit.
    Pumped(Receiver<io::Result<Vec<u8>>>),
    Ended,
}

/// Unpacked input, buffered.
pub struct Source {
    input: Input,
    pub encoding: Encoding,
    /// What the bytes are, if they are not text.
    pub container: Option<Container>,
    was_compressed: bool,
    /// How much of the text has been consumed.
    consumed: u64,
    buffer: Buffer,
    /// How much of the buffer has been consumed.
    start: usize,
    failure: Option<io::Error>,
    /// The damage that was found in all of it, once it had been read.
    damage: Option<ReadError>,
    /// The last [`Self::fill`] ended because nothing was coming.
    pub is_paused: bool,
}

impl Source {
    /// `encoding` is that of a text with no byte-order mark, if it is not UTF-8.
    pub fn new(
        stream: Stream,
        may_pause: bool,
        encoding: Option<&'static encoding_rs::Encoding>,
    ) -> Result<Self, ReadError> {
        let Unpacked { stream, encoding, container, was_compressed } =
            unpack(stream, encoding).map_err(|error| read_error(None, &error))?;
        let input = match may_pause {
            true => pump(stream).map_err(|error| read_error(None, &error))?,
            false => Input::Direct(stream),
        };
        Ok(Self {
            input,
            encoding,
            container,
            was_compressed,
            consumed: 0,
            buffer: Buffer::default(),
            start: 0,
            failure: None,
            damage: None,
            is_paused: false,
        })
    }

    /// Passes all that is left to `each`, piece by piece. Whether the input was whole is left to [`Self::check`].
    pub fn drain<E>(&mut self, mut each: impl FnMut(&[u8]) -> Result<(), E>) -> Result<(), E> {
        while !(self.bytes().is_empty() && self.has_ended()) {
            each(self.bytes())?;
            self.consume(self.bytes().len());
            self.fill(1 << 20, true);
        }
        Ok(())
    }

    /// All that is left, where any part can be read again: the `file` that holds just that, or else a copy.
    pub fn store_rest(&mut self, file: Option<File>) -> Result<Store, ReadError> {
        let is_as_stored = !self.was_compressed && self.encoding == Encoding::default();
        let mut store =
            file.filter(|_| is_as_stored).map_or(Store::default(), |file| Store::File(file.into()));
        if let Store::Memory(_) = store {
            self.drain(|piece| store.append(piece))
                .map_err(|error| ReadError::new(Io, None, format!("a temporary copy: {error}")))?;
        }
        Ok(store)
    }

    /// The same for a container, which is of no use unless it is whole.
    #[cfg(any(feature = "parquet", feature = "zip"))]
    pub fn into_section(mut self, file: Option<File>) -> Result<super::section::Section, ReadError> {
        let store = self.store_rest(file)?;
        self.check(None)?;
        super::section::Section::whole(store).map_err(|error| ReadError::new(Io, None, error))
    }

    /// Makes [`Self::check`] report this damage, if there is any.
    pub fn fail_with(&mut self, damage: Option<ReadError>) {
        self.damage = damage;
    }

    /// All that is left, up to the limit. The error calls it `what`.
    pub fn read_whole(&mut self, what: &str) -> Result<Vec<u8>, ReadError> {
        let mut whole = Vec::new();
        self.drain(|piece| {
            if whole.len() + piece.len() > MAX_WHOLE {
                return Err(ReadError::new(
                    TooLarge,
                    None,
                    format!("the {what} is larger than the limit of 256 MiB"),
                ));
            }
            whole.reserve_exact(piece.len());
            whole.extend(piece);
            Ok(())
        })?;
        self.check(None).map(|()| whole)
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
        let failure = self.failure.as_ref().map(|error| read_error(line.into(), error));
        failure.or_else(|| self.damage.clone()).map_or(Ok(()), Err)
    }

    /// Reads until `wanted` bytes are at hand, the input ends, or it pauses or trickles. With `wait`, a pause counts only once
    /// something has come.
    pub fn fill(&mut self, wanted: usize, mut wait: bool) {
        if self.bytes().len() < wanted && self.start > 0 {
            self.buffer.bytes.copy_within(self.start..self.buffer.len, 0);
            self.buffer.len -= std::mem::take(&mut self.start);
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
                        Err(RecvTimeoutError::Timeout) => {
                            self.is_paused = true;
                            return;
                        }
                        Err(RecvTimeoutError::Disconnected) => Ok(0),
                    }
                }
            };
            match result {
                Ok(1..) => wait = false,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                end => {
                    self.input = Input::Ended;
                    self.failure = end.err();
                }
            }
        }
    }

    pub fn consume(&mut self, count: usize) {
        self.start += count;
        self.consumed += count as u64;
    }

    /// Where the bytes that are not consumed start among the stored ones, if the text is those bytes themselves.
    pub fn stored_offset(&self) -> Option<u64> {
        (!self.was_compressed && self.encoding.stored_as.is_none())
            .then_some(self.mark_length() + self.consumed)
    }

    /// Drops what is at hand, and goes on with a stream of the stored bytes from this offset.
    pub fn resume(&mut self, stream: Stream, stored_offset: u64) {
        self.input = Input::Direct(stream);
        self.buffer.truncate(0);
        self.start = 0;
        self.consumed = stored_offset - self.mark_length();
    }

    fn mark_length(&self) -> u64 {
        if self.encoding.is_marked { "\u{FEFF}".len() as u64 } else { 0 }
    }

    /// Consumes `count` bytes into `taken`. The buffers are swapped where that copies less.
    pub fn take(&mut self, count: usize, taken: &mut Buffer) {
        taken.len = 0;
        self.consumed += count as u64;
        if self.start == 0 && count > self.bytes().len() / 2 {
            taken.append(&self.bytes()[count..]);
            std::mem::swap(&mut self.buffer, taken);
            taken.len = count;
        } else {
            taken.append(&self.bytes()[..count]);
            self.start += count;
        }
    }
}

fn read_error(line: Option<u64>, error: &io::Error) -> ReadError {
    match error.kind() {
        ErrorKind::UnexpectedEof => {
            ReadError::new(Damaged, line, format!("the archive is truncated ({error})"))
        }
        _ => ReadError::new(Io, line, error),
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
