//! Room for what a format must hold back until its last record.

use std::io::{self, Read, Seek, SeekFrom, Write};

use tempfile::SpooledTempFile;

/// WebAssembly has no files to go on in.
const MAX_IN_MEMORY: usize = if cfg!(target_family = "wasm") { usize::MAX } else { 4 << 20 };
/// An input that never ends must not fill the disk.
pub const MAX_HELD: u64 = 64 << 30;

/// Memory at first, and then a temporary file.
pub struct Spool {
    held: SpooledTempFile,
    room: u64,
}

impl Spool {
    pub fn new() -> Self {
        Self { held: tempfile::spooled_tempfile(MAX_IN_MEMORY), room: MAX_HELD }
    }

    /// What was written, from this offset on. Nothing may be written after this.
    pub fn read_from(&mut self, offset: u64) -> io::Result<impl Read> {
        self.held.seek(SeekFrom::Start(offset)).map(|_| &mut self.held)
    }
}

impl Write for Spool {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.len() as u64 > self.room {
            let cause = "the rows pass this format's limit of 64 GiB: write several files, or CSV";
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
        }
        let count = self.held.write(bytes).map_err(|error| {
            let folder = std::env::temp_dir();
            io::Error::new(error.kind(), format!("a temporary file in {}: {error}", folder.display()))
        })?;
        self.room -= count as u64;
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.held.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_takes_bytes_up_to_its_limit() {
        let mut spool = Spool { room: 4, ..Spool::new() };
        spool.write_all(b"rows").unwrap();
        assert!(spool.write_all(b"!").unwrap_err().to_string().contains("limit of 64 GiB"));
        assert_eq!(io::read_to_string(spool.read_from(0).unwrap()).unwrap(), "rows");
    }
}
