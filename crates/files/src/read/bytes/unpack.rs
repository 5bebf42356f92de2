//! From stored bytes to UTF-8 text, or to a binary container.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::GzDecoder;

use crate::read::error::{ReadError, ReadErrorKind};

pub type Stream = Box<dyn Read + Send>;

/// Files that are not read, by their first four bytes or fewer.
const FOREIGN: [(&[u8], &str); 11] = [
    (b"BZh", "a bzip2 archive: unpack it first"),
    (b"\xFD7zX", "an xz archive: unpack it first"),
    (b"7z\xBC\xAF", "a 7z archive: unpack it first"),
    (b"\x04\x22\x4D\x18", "an LZ4 archive: unpack it first"),
    (b"\xD0\xCF\x11\xE0", "an old spreadsheet: save it as .xlsx or CSV"),
    (b"\xFF\xFF\xFF\xFF", "an Arrow stream: save it as Parquet"),
    (b"\x89HDF", "an HDF5 file: save it as Parquet or .npz"),
    (b"\x89PNG", "a picture"),
    (b"\xFF\xD8\xFF", "a picture"),
    (b"%PDF", "a PDF document"),
    (b"\xFF\xFE\0\0", "UTF-32 text: save it as UTF-8"),
];

/// A binary container that is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    Parquet,
    Npy,
    /// Also `.npz`, `.xlsx` and `.ods`, which only their members tell apart.
    Zip,
}

impl Container {
    pub fn of(head: &[u8]) -> Option<Self> {
        match head {
            b"PAR1" => Some(Self::Parquet),
            b"\x93NUM" => Some(Self::Npy),
            b"PK\x03\x04" | b"PK\x05\x06" => Some(Self::Zip),
            _ => None,
        }
    }

    /// The error where only text will do, or where the container's feature is off.
    pub fn refusal(self) -> ReadError {
        let what = match self {
            Self::Parquet => "a Parquet file: save it as CSV",
            Self::Npy => "a NumPy file: save it as text",
            Self::Zip => "a zip archive or a spreadsheet: unpack it, or save it as CSV",
        };
        ReadError::new(ReadErrorKind::Io, None, format!("this is {what}"))
    }
}

/// How a text was stored, so that a copy of it can be stored alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Encoding {
    /// `None` if the bytes are passed on as they are.
    pub stored_as: Option<&'static encoding_rs::Encoding>,
    /// It opens with a byte-order mark.
    pub is_marked: bool,
}

impl Encoding {
    /// Appends UTF-8 text as it was stored.
    pub fn append(self, text: &[u8], out: &mut Vec<u8>) {
        let Some(encoding) = self.stored_as else { return out.extend_from_slice(text) };
        let text = String::from_utf8_lossy(text);
        // The library only decodes UTF-16.
        if encoding == UTF_16LE {
            out.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
        } else if encoding == UTF_16BE {
            out.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
        } else {
            out.extend_from_slice(&encoding.encode(&text).0);
        }
    }
}

/// What was inside any compression.
pub struct Unpacked {
    pub stream: Stream,
    pub encoding: Encoding,
    /// What the bytes are, if they are not text.
    pub container: Option<Container>,
    pub was_compressed: bool,
}

/// Unwraps gzip and zstd, and decodes text that has a byte-order mark or is in the `stated` encoding.
pub fn unpack(mut stream: Stream, stated: Option<&'static encoding_rs::Encoding>) -> io::Result<Unpacked> {
    // People do compress twice, but an archive that holds itself must not hang.
    for layers in 0..4 {
        let mut head = Vec::new();
        stream.by_ref().take(4).read_to_end(&mut head)?;
        if let Some((_, what)) = FOREIGN.iter().find(|(magic, _)| head.starts_with(magic)) {
            return Err(io::Error::other(format!("this is {what}")));
        }
        let whole: Stream = Box::new(Cursor::new(head.clone()).chain(stream));
        stream = match head[..] {
            [0x1F, 0x8B, ..] => {
                Box::new(Gzip(Some(GzDecoder::new(BufReader::with_capacity(32 << 10, whole)))))
            }
            [0x28, 0xB5, 0x2F, 0xFD] | [0x50..=0x5F, 0x2A, 0x4D, 0x18] => unzstd(whole)?,
            _ => return Ok(decoded(whole, &head, stated, layers > 0)),
        };
    }
    Err(io::Error::other("compressed more than three times over"))
}

#[cfg(not(target_family = "wasm"))]
fn unzstd(stream: Stream) -> io::Result<Stream> {
    Ok(Box::new(zstd::Decoder::new(stream)?))
}

#[cfg(target_family = "wasm")]
fn unzstd(_: Stream) -> io::Result<Stream> {
    Err(io::Error::other("this is a zstd archive: unpack it first"))
}

fn decoded(
    stream: Stream,
    head: &[u8],
    stated: Option<&'static encoding_rs::Encoding>,
    was_compressed: bool,
) -> Unpacked {
    let container = Container::of(head);
    if container.is_some() {
        return Unpacked { stream, encoding: Encoding::default(), container, was_compressed };
    }
    let marked = encoding_rs::Encoding::for_bom(head).map(|(encoding, _)| encoding);
    let stored_as = marked.or(stated).filter(|&encoding| encoding != encoding_rs::UTF_8);
    let text =
        DecodeReaderBytesBuilder::new().encoding(stored_as).utf8_passthru(true).strip_bom(true).build(stream);
    let encoding = Encoding { stored_as, is_marked: marked.is_some() };
    Unpacked { stream: Box::new(text), encoding, container, was_compressed }
}

/// The members of a gzip file one after another, passing over the zeros that pad a file to a whole block.
struct Gzip(Option<GzDecoder<BufReader<Stream>>>);

impl Read for Gzip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            if let count @ 1.. = member.read(buffer)? {
                return Ok(count);
            }
            let rest = member.get_mut();
            while let zeros @ 1.. = rest.fill_buf()?.iter().take_while(|&&byte| byte == 0).count() {
                rest.consume(zeros);
            }
            let has_more = !rest.fill_buf()?.is_empty();
            self.0 = self.0.take().filter(|_| has_more).map(|member| GzDecoder::new(member.into_inner()));
        }
        Ok(0)
    }
}
