//! A whole document, kept where any part of it can be read again: in memory if it is small, else in a file.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Mutex, PoisonError};

/// WebAssembly has no files, so there memory is all that there is.
const HAS_FILES: bool = !cfg!(target_family = "wasm");
const MAX_IN_MEMORY: usize = if HAS_FILES { 16 << 20 } else { 512 << 20 };
/// An archive that unpacks without end must not fill the disk.
pub const MAX_COPY: u64 = 16 << 30;

#[derive(Debug)]
pub enum Store {
    Memory(Vec<u8>),
    File(Mutex<File>),
}

impl Default for Store {
    fn default() -> Self {
        Self::Memory(Vec::new())
    }
}

impl Store {
    pub fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::Memory(held) if held.len() + bytes.len() <= MAX_IN_MEMORY => held.write_all(bytes),
            Self::Memory(_) if !HAS_FILES => {
                Err(io::Error::other("the document is larger than the limit of 512 MiB"))
            }
            Self::Memory(held) => {
                let mut file = tempfile::tempfile()?;
                file.write_all(held)?;
                *self = Self::File(file.into());
                self.append(bytes)
            }
            Self::File(file) => {
                let file = file.get_mut().unwrap_or_else(PoisonError::into_inner);
                match file.stream_position()? {
                    ..MAX_COPY => file.write_all(bytes),
                    _ => Err(io::Error::other("the document is larger than the limit of 16 GiB")),
                }
            }
        }
    }

    /// Appends up to `count` bytes from `start` on. Returns how many there were.
    pub fn read(&self, start: u64, count: u64, into: &mut Vec<u8>) -> io::Result<usize> {
        match self {
            Self::Memory(held) => {
                held.get(start as usize..).unwrap_or_default().take(count).read_to_end(into)
            }
            Self::File(file) => {
                let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
                file.seek(SeekFrom::Start(start))?;
                (&*file).take(count).read_to_end(into)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_ends_at_its_limit() {
        let mut file = tempfile::tempfile().unwrap();
        file.seek(SeekFrom::Start(MAX_COPY)).unwrap();
        let error = Store::File(file.into()).append(b"more").unwrap_err();
        assert!(error.to_string().contains("limit of 16 GiB"));
    }
}
