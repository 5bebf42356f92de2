//! A stretch of a [`Store`], as a stream that can seek.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Arc, PoisonError};

use super::store::Store;

#[derive(Clone, Debug)]
pub struct Section {
    store: Arc<Store>,
    start: u64,
    size: u64,
    /// Counted from `start`.
    at: u64,
}

impl Section {
    pub fn whole(store: Store) -> io::Result<Self> {
        let size = match &store {
            Store::Memory(held) => held.len() as u64,
            Store::File(file) => file.lock().unwrap_or_else(PoisonError::into_inner).metadata()?.len(),
        };
        Ok(Self { store: Arc::new(store), start: 0, size, at: 0 })
    }

    pub fn size(&self) -> u64 {
        self.size
    }

    /// The `size` bytes from `start` on, which must all be there.
    pub fn part(&self, start: u64, size: u64) -> io::Result<Self> {
        match start.checked_add(size).is_some_and(|end| end <= self.size) {
            true => Ok(Self { store: self.store.clone(), start: self.start + start, size, at: 0 }),
            false => Err(io::Error::new(io::ErrorKind::UnexpectedEof, "a part lies past the end")),
        }
    }
}

impl Read for Section {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.size.saturating_sub(self.at).min(buffer.len() as u64) as usize;
        let (from, buffer) = (self.start + self.at.min(self.size), &mut buffer[..count]);
        let count = match &*self.store {
            Store::Memory(held) => (&held[from as usize..]).read(buffer)?,
            Store::File(file) => {
                let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
                file.seek(SeekFrom::Start(from))?;
                file.read(buffer)?
            }
        };
        self.at += count as u64;
        Ok(count)
    }
}

impl Seek for Section {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let at = match to {
            SeekFrom::Start(at) => Some(at),
            SeekFrom::End(offset) => self.size.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.at.checked_add_signed(offset),
        };
        self.at = at.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.at)
    }
}
