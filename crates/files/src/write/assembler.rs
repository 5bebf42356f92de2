//! The part of a format that sees the pages in order.

use std::io::{self, Write};

use super::error::WriteError;
use super::format::Format;
use super::page::Page;
use crate::print::Pages;

/// Makes a file of pages. It may hold them back, if the file must start with what only the last one settles.
pub(super) trait Assembler: Send {
    fn start(&mut self, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }

    fn push(&mut self, page: &Page, out: &mut dyn Write) -> io::Result<()>;

    fn finish(&mut self, out: &mut dyn Write) -> io::Result<()>;
}

/// Passes the records on, between two fixed texts.
#[derive(Default)]
pub(super) struct Framed {
    pub opening: Vec<u8>,
    pub closing: &'static [u8],
    /// What every record starts with, until the first of the output has done without it.
    pub needless_joint: &'static [u8],
}

impl Assembler for Framed {
    fn start(&mut self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&self.opening)
    }

    fn push(&mut self, page: &Page, out: &mut dyn Write) -> io::Result<()> {
        if page.bytes.is_empty() {
            return Ok(());
        }
        let joint = std::mem::take(&mut self.needless_joint);
        out.write_all(page.bytes.strip_prefix(joint).unwrap_or(&page.bytes))
    }

    fn finish(&mut self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(self.closing)
    }
}

/// Holds back the problem for another solver until it is known to be the only one. That solver would take two for one.
pub(super) struct Export {
    format: Format,
    problem: Vec<u8>,
    count: usize,
}

impl Export {
    pub fn new(format: Format) -> Self {
        Self { format, problem: Vec::new(), count: 0 }
    }
}

impl Assembler for Export {
    fn push(&mut self, page: &Page, _: &mut dyn Write) -> io::Result<()> {
        self.count += page.exports;
        if self.count > 1 {
            return Err(WriteError::Several(self.format).into());
        }
        self.problem.extend_from_slice(&page.bytes);
        Ok(())
    }

    fn finish(&mut self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&self.problem)
    }
}

impl Assembler for Pages {
    fn start(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.open(out)
    }

    fn push(&mut self, page: &Page, out: &mut dyn Write) -> io::Result<()> {
        self.add(&page.bytes, out)
    }

    fn finish(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.close(out)
    }
}
