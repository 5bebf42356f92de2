//! A zip archive of files that are stored as they are, which is all that an `.npz` needs.
//!
//! Every size is in the form for large files (Zip64), and every date is the earliest, so that each run gives the same
//! bytes. The layout is that of PKWARE's APPNOTE, section 4.3.

use std::io::{self, Write};

use flate2::CrcWriter;

/// The version of the format that has Zip64.
const VERSION: u64 = 45;
/// The checksum follows the file, and the name is UTF-8.
const FLAGS: u64 = 1 << 3 | 1 << 11;
/// 1 January 1980.
const DATE: u64 = 1 << 5 | 1;
/// In place of a number that is in a Zip64 field.
const ELSEWHERE: u64 = u64::MAX;

pub struct Archive<'a> {
    out: &'a mut dyn Write,
    written: u64,
    files: u64,
    /// The list of the files, which ends the archive.
    directory: Vec<u8>,
}

/// Numbers with their lowest byte first, each in so many bytes.
fn numbers(fields: &[(u64, usize)]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for &(number, length) in fields {
        bytes.extend_from_slice(&number.to_le_bytes()[..length]);
    }
    bytes
}

/// What a file's own header has in common with its entry in the directory.
fn description(name: &str, checksum: u64, extra: &[u8]) -> Vec<u8> {
    let method_and_time = numbers(&[(VERSION, 2), (FLAGS, 2), (0, 2), (0, 2), (DATE, 2)]);
    let contents = numbers(&[(checksum, 4), (ELSEWHERE, 4), (ELSEWHERE, 4)]);
    [method_and_time, contents, numbers(&[(name.len() as u64, 2), (extra.len() as u64, 2)])].concat()
}

impl<'a> Archive<'a> {
    pub fn new(out: &'a mut dyn Write) -> Self {
        Self { out, written: 0, files: 0, directory: Vec::new() }
    }

    /// Adds a file of this size, which `write` writes.
    pub fn add(
        &mut self,
        name: &str,
        size: u64,
        write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let start = self.written;
        let sizes = numbers(&[(1, 2), (16, 2), (size, 8), (size, 8)]);
        self.put(&[b"PK\x03\x04", &description(name, 0, &sizes), name.as_bytes(), &sizes])?;
        let mut contents = CrcWriter::new(&mut *self.out);
        write(&mut contents)?;
        let checksum = contents.crc().sum().into();
        self.written += size;
        self.put(&[b"PK\x07\x08", &numbers(&[(checksum, 4), (size, 8), (size, 8)])])?;

        let sizes_and_start = numbers(&[(1, 2), (24, 2), (size, 8), (size, 8), (start, 8)]);
        let entry: [&[u8]; 7] = [
            b"PK\x01\x02",
            &numbers(&[(VERSION, 2)]),
            &description(name, checksum, &sizes_and_start),
            // No comment, the first disk, and no attributes.
            &[0; 10],
            &numbers(&[(ELSEWHERE, 4)]),
            name.as_bytes(),
            &sizes_and_start,
        ];
        self.directory.extend(entry.concat());
        self.files += 1;
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        let directory = std::mem::take(&mut self.directory);
        let start = self.written;
        let length = directory.len() as u64;
        let versions = numbers(&[(44, 8), (VERSION, 2), (VERSION, 2), (0, 4), (0, 4)]);
        let extent = numbers(&[(self.files, 8), (self.files, 8), (length, 8), (start, 8)]);
        self.put(&[&directory, b"PK\x06\x06", &versions, &extent])?;
        self.put(&[b"PK\x06\x07", &numbers(&[(0, 4), (start + length, 8), (1, 4)])])?;
        // The short form of the end, whose counts and offsets are all elsewhere.
        self.put(&[b"PK\x05\x06", &[0; 4], &[0xFF; 12], &[0; 2]])
    }

    fn put(&mut self, parts: &[&[u8]]) -> io::Result<()> {
        let bytes = parts.concat();
        self.written += bytes.len() as u64;
        self.out.write_all(&bytes)
    }
}
