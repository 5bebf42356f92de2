//! What a format has to provide. A new format is a file with a [`Table`], and its lines in [`Format`].

use std::io::{self, Write};

use super::Format;
use super::row::Row;
use crate::record::FieldType;

/// How a format's records are made.
#[derive(Clone, Copy)]
pub(super) enum Layout {
    /// Text and boards, as the finding shows them. This is the hot path, so nothing on it is dynamic.
    Plain,
    /// The input's own bytes.
    Same,
    /// The puzzle with its rules, and its solution.
    Fpuzzles,
    /// Pictures of the puzzle and its solution, on pages.
    Print,
    Table(&'static dyn Table),
    /// Boards alone, as numbers.
    #[cfg(feature = "numpy")]
    Arrays,
}

/// A format that is made from [`Row`]s.
pub(super) trait Table: Sync {
    /// Appends one record. It runs on any thread.
    fn encode(&self, row: &Row, out: &mut Vec<u8>);

    /// What every record starts with, and the first of the output must do without.
    fn joint(&self) -> &'static [u8] {
        b""
    }

    /// What makes a file with these columns of the encoded records.
    fn assembler(&self, names: &[&str]) -> Box<dyn Assembler>;
}

/// The part of a format that sees the encoded records in order. It may hold them back, as for a row group.
pub trait Assembler: Send {
    /// Says, before any record, what each column is known to hold.
    fn expect_types(&mut self, _types: &[Option<FieldType>]) {}

    fn start(&mut self, out: &mut dyn Write) -> io::Result<()>;

    /// Takes a whole number of records.
    fn push(&mut self, records: &[u8], out: &mut dyn Write) -> io::Result<()>;

    fn finish(&mut self, out: &mut dyn Write) -> io::Result<()>;
}

/// Passes the records on, between two fixed texts.
#[derive(Default)]
pub(super) struct Framed {
    pub opening: Vec<u8>,
    pub closing: &'static [u8],
}

impl Assembler for Framed {
    fn start(&mut self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&self.opening)
    }

    fn push(&mut self, records: &[u8], out: &mut dyn Write) -> io::Result<()> {
        out.write_all(records)
    }

    fn finish(&mut self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(self.closing)
    }
}

impl Format {
    /// What stands between two records.
    pub(super) fn joint(self) -> &'static [u8] {
        match self.layout() {
            Layout::Table(table) => table.joint(),
            Layout::Plain if matches!(self, Self::Grid | Self::Matrix) => b"\n",
            _ => b"",
        }
    }
}
