//! The files in a zip archive, each as a stream of its own.

use std::io::{self, BufReader, Read};

use flate2::CrcReader;
use flate2::read::DeflateDecoder;
use zip::{CompressionMethod, ZipArchive};

use crate::read::bytes::guard::guarded;
use crate::read::bytes::section::Section;
use crate::read::bytes::unpack::{Container, Stream};
use crate::read::choice::is_litter;
use crate::read::error::{ReadError, ReadErrorKind};

#[derive(Debug)]
pub struct Member {
    pub name: String,
    /// Once it is unpacked.
    pub size: u64,
    packed: Section,
    method: CompressionMethod,
    is_encrypted: bool,
    checksum: u32,
}

/// Every file, but for what archivers and file managers add of their own.
pub fn members(whole: &Section) -> Result<Vec<Member>, ReadError> {
    guarded("zip archive", None, || {
        let (mut archive, mut members) = (ZipArchive::new(BufReader::new(whole.clone()))?, Vec::new());
        for index in 0..archive.len() {
            let file = archive.by_index_raw(index)?;
            let name = file.name()?.into_owned();
            if !file.is_dir() && !name.split('/').any(is_litter) {
                members.push(Member {
                    name,
                    size: file.size(),
                    packed: whole
                        .part(file.data_start().ok_or("a file has no data")?, file.compressed_size())?,
                    method: file.compression(),
                    is_encrypted: file.encrypted(),
                    checksum: file.crc32(),
                });
            }
        }
        Ok(members)
    })
}

impl Member {
    pub fn is_array(&self) -> bool {
        let mut head = [0; 4];
        self.open().is_ok_and(|mut stream| stream.read_exact(&mut head).is_ok())
            && Container::of(&head) == Some(Container::Npy)
    }

    pub fn open(&self) -> Result<Stream, ReadError> {
        let refusal = |why: &str| {
            Err(ReadError::new(ReadErrorKind::Io, None, format!("{} {why}: unpack it first", self.name)))
        };
        let unpacked: Stream = match self.method {
            _ if self.is_encrypted => return refusal("is encrypted"),
            CompressionMethod::Stored => Box::new(self.packed.clone()),
            CompressionMethod::Deflated => Box::new(DeflateDecoder::new(self.packed.clone())),
            _ => return refusal("is compressed by another method than deflate"),
        };
        Ok(Box::new(Checked { stream: CrcReader::new(unpacked), left: self.size, checksum: self.checksum }))
    }
}

/// Holds a file to the size and the checksum that the archive states.
struct Checked {
    stream: CrcReader<Stream>,
    left: u64,
    checksum: u32,
}

impl Read for Checked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.stream.read(buffer)?;
        let has_ended = count == 0 && !buffer.is_empty();
        match self.left.checked_sub(count as u64) {
            Some(left) if !has_ended || (left == 0 && self.stream.crc().sum() == self.checksum) => {
                self.left = left;
                Ok(count)
            }
            _ => Err(io::Error::new(io::ErrorKind::InvalidData, "a file in the archive fails its checksum")),
        }
    }
}
