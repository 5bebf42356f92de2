//! Every kind of input as one source, so that each task is compiled once.

use pyo3::prelude::*;
use xdoku::format::Reader;
use xdoku::pipeline::{Boards, Source};
use xdoku_base::threads::{Feed, Fill};
use xdoku_files::{Batch, Chunk};

use crate::errors::read_error;
use crate::rows::{Rows, Stretch};
use crate::stream::Stream;

pub enum AnySource<'a> {
    Boards(Boards<'a>),
    Rows(Rows),
    File { name: &'a str, reader: Box<Reader>, _stream: Option<Stream> },
}

impl AnySource<'_> {
    pub fn saw_lists(&self) -> bool {
        matches!(self, Self::Rows(rows) if rows.saw_lists)
    }
}

/// Only the part for the source's own kind is ever filled.
#[derive(Default)]
pub struct AnyChunk<'a> {
    boards: <Boards<'a> as Feed>::Chunk,
    rows: Stretch,
    file: Chunk,
}

impl<'a> Feed for AnySource<'a> {
    type Chunk = AnyChunk<'a>;
    type Error = PyErr;

    fn fill(&mut self, chunk: &mut AnyChunk<'a>, size: usize, wait: bool) -> PyResult<Fill> {
        match self {
            Self::Boards(boards) => Ok(boards.fill(&mut chunk.boards, size, wait)?),
            Self::Rows(rows) => rows.fill(&mut chunk.rows, size),
            Self::File { name, reader, .. } => {
                reader.fill(&mut chunk.file, size, wait).map_err(|error| read_error(name, &error))
            }
        }
    }

    fn remaining(&self) -> Option<usize> {
        match self {
            Self::Boards(boards) => boards.remaining(),
            Self::Rows(rows) => Some(rows.remaining()),
            Self::File { reader, .. } => reader.remaining(),
        }
    }
}

impl<'a> Source for AnySource<'a> {
    fn sample(&self) -> &[Batch] {
        match self {
            Self::Boards(boards) => boards.sample(),
            Self::Rows(rows) => rows.sample.batches(),
            Self::File { reader, .. } => reader.sample().batches(),
        }
    }

    fn batches<'c>(chunk: &'c mut AnyChunk<'a>) -> &'c mut [Batch] {
        let parts = [
            Boards::batches(&mut chunk.boards),
            chunk.rows.records().batches_mut(),
            chunk.file.batches_mut(),
        ];
        parts.into_iter().find(|batches| !batches.is_empty()).unwrap_or_default()
    }

    fn check_total(&self, records: u64) -> PyResult<()> {
        let Self::File { name, reader, .. } = self else { return Ok(()) };
        reader.check_total(records).map_err(|error| read_error(name, &error))
    }
}
