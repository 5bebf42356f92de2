//! From stored bytes to text: decompression and encodings.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use flate2::bufread::GzDecoder;

use super::container::Container;

pub(super) type Stream = Box<dyn Read + Send>;

/// Files that people bring by mistake, by their first bytes.
const FOREIGN: [(&[u8], &str); 4] = [
    (b"BZh9", "a bzip2 archive: unpack it first"),
    (b"\xFD7zX", "an xz archive: unpack it first"),
    (b"\xD0\xCF\x11\xE0", "a spreadsheet: save it as CSV"),
    (b"\xFF\xFE\0\0", "UTF-32 text: save it as UTF-8"),
];

/// How a text was stored, so that a copy of it can be stored alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Encoding {
    /// For UTF-16, whether it is big-endian.
    wide: Option<bool>,
    /// It opens with a byte-order mark.
    pub is_marked: bool,
}

impl Encoding {
    pub fn append(self, text: &[u8], out: &mut Vec<u8>) {
        let Some(is_big) = self.wide else { return out.extend_from_slice(text) };
        let bytes = if is_big { u16::to_be_bytes } else { u16::to_le_bytes };
        out.extend(String::from_utf8_lossy(text).encode_utf16().flat_map(bytes));
    }
}

/// Unwraps gzip and zstd, turns UTF-16 into UTF-8, and drops a byte-order mark. Also gives the number of wrappings,
/// and the container that was inside them, if it was not text.
pub(super) fn unpack(mut stream: Stream) -> io::Result<(Stream, Encoding, usize, Option<Container>)> {
    // People do compress twice, but an archive that holds itself must not hang.
    for layers in 0..4 {
        let mut head = Vec::new();
        stream.by_ref().take(4).read_to_end(&mut head)?;
        if let Some((_, what)) = FOREIGN.iter().find(|(magic, _)| head == *magic) {
            return Err(io::Error::other(format!("this is {what}")));
        }
        let rejoin =
            |head: &[u8], rest: Stream| -> Stream { Box::new(Cursor::new(head.to_vec()).chain(rest)) };
        let (head, wide, is_marked) = match head[..] {
            [0x1F, 0x8B, ..] => {
                stream = Box::new(Gzip(Some(GzDecoder::new(BufReader::with_capacity(
                    32 << 10,
                    rejoin(&head, stream),
                )))));
                continue;
            }
            [0x28, 0xB5, 0x2F, 0xFD] | [0x50..=0x5F, 0x2A, 0x4D, 0x18] => {
                stream = Box::new(zstd::Decoder::new(rejoin(&head, stream))?);
                continue;
            }
            [0xEF, 0xBB, 0xBF, ..] => (&head[3..], None, true),
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => (&head[..], Some(head[0] == 0xFE), true),
            [a @ 1..=255, 0, b @ 1..=255, 0] => (&[0xFF, 0xFE, a, 0, b, 0][..], Some(false), false),
            [0, a @ 1..=255, 0, b @ 1..=255] => (&[0xFE, 0xFF, 0, a, 0, b][..], Some(true), false),
            _ => (&head[..], None, false),
        };
        let mut text = rejoin(head, stream);
        if wide.is_some() {
            text = Box::new(encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(text));
        }
        return Ok((
            text,
            Encoding { wide, is_marked },
            layers,
            Container::of(head).filter(|_| wide.is_none()),
        ));
    }
    Err(io::Error::other("compressed more than three times over"))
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
