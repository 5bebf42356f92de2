//! A file of which several threads read parts at once.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use super::buffer::Buffer;

/// As a stream, it reads on from its `position`.
#[derive(Clone)]
pub struct StoredFile {
    file: Arc<File>,
    /// How far it has been read, or handed out to be read.
    pub position: Arc<AtomicU64>,
}

impl StoredFile {
    /// `None` on a system that can't read at an offset.
    pub fn new(file: File, position: Arc<AtomicU64>) -> Option<Self> {
        cfg!(unix).then(|| Self { file: file.into(), position })
    }

    /// Replaces the buffer's bytes with these, which must all be there.
    pub fn read(&self, bytes: Range<u64>, buffer: &mut Buffer) -> io::Result<()> {
        let mut part = Self { file: Arc::clone(&self.file), position: Arc::new(bytes.start.into()) };
        let length = (bytes.end - bytes.start) as usize;
        buffer.truncate(0);
        part.read_exact(buffer.spare(length)).map(|()| buffer.len = length)
    }
}

impl Read for StoredFile {
    #[cfg(unix)]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        use std::sync::atomic::Ordering::Relaxed;
        let count = std::os::unix::fs::FileExt::read_at(&*self.file, buffer, self.position.load(Relaxed))?;
        self.position.fetch_add(count as u64, Relaxed);
        Ok(count)
    }

    #[cfg(not(unix))]
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
