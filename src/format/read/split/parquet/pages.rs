//! What stands between the `parquet` crate and the file, so that a damaged size can't claim all memory.

use std::io::{BufReader, Read};

use bytes::Bytes;
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::errors::{ParquetError, Result};
use parquet::file::reader::{ChunkReader, Length};

use crate::format::read::split::MAX_WHOLE;
use crate::format::read::split::section::Section;

impl Length for Section {
    fn len(&self) -> u64 {
        self.size()
    }
}

impl ChunkReader for Section {
    type T = BufReader<Self>;

    fn get_read(&self, start: u64) -> Result<Self::T> {
        Ok(BufReader::with_capacity(1 << 10, self.part(start, self.size().saturating_sub(start))?))
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes> {
        let mut part = self.part(start, length as u64)?;
        if length > MAX_WHOLE {
            return Err(ParquetError::General("a page is larger than the limit of 256 MiB".into()));
        }
        let mut bytes = vec![0; length];
        part.read_exact(&mut bytes)?;
        Ok(bytes.into())
    }
}

pub struct CheckedPages(pub Box<dyn PageReader>);

impl PageReader for CheckedPages {
    fn get_next_page(&mut self) -> Result<Option<Page>> {
        match self.0.get_next_page()? {
            // Room for a whole dictionary is taken before any of it is read.
            Some(Page::DictionaryPage { buf, num_values, .. }) if num_values as usize > buf.len().max(2) => {
                Err(ParquetError::General("a dictionary has more values than bytes".into()))
            }
            page => Ok(page),
        }
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>> {
        self.0.peek_next_page()
    }

    fn skip_next_page(&mut self) -> Result<()> {
        self.0.skip_next_page()
    }

    fn at_record_boundary(&mut self) -> Result<bool> {
        self.0.at_record_boundary()
    }
}

impl Iterator for CheckedPages {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Self::Item> {
        self.get_next_page().transpose()
    }
}
