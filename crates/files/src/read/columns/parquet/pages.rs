//! What stands between the `parquet` crate and the file, so that a damaged size can't claim all memory.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::Arc;

use bytes::Bytes;
use flate2::read::MultiGzDecoder;
use parquet::basic::Compression;
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::reader::{ChunkReader, Length};
use parquet::file::serialized_reader::SerializedPageReader;

use super::delta;
use crate::read::bytes::limits::MAX_WHOLE;
use crate::read::bytes::section::Section;
use crate::read::error::{ReadError, ReadErrorKind};

/// The most values in a page, or in a row.
const MAX_VALUES: u64 = 1 << 26;

fn too_large() -> io::Error {
    let cause = "a Parquet page is larger than the limit of 256 MiB: write the file with smaller row groups";
    io::Error::other(ReadError::new(ReadErrorKind::TooLarge, None, cause))
}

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
            return Err(too_large().into());
        }
        let mut bytes = vec![0; length];
        part.read_exact(&mut bytes)?;
        Ok(bytes.into())
    }
}

/// The file as a reader of pages sees it. That reads from a stream only for a page's header.
struct Headers(Section);

impl Length for Headers {
    fn len(&self) -> u64 {
        self.0.size()
    }
}

impl ChunkReader for Headers {
    type T = Header;

    fn get_read(&self, start: u64) -> Result<Header> {
        Ok(Header { stream: self.0.get_read(start)?, is_checked: false })
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes> {
        self.0.get_bytes(start, length)
    }
}

struct Header {
    stream: BufReader<Section>,
    is_checked: bool,
}

impl Read for Header {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !std::mem::replace(&mut self.is_checked, true) {
            match unpacked_size(self.stream.fill_buf()?) {
                Some(size) if size > MAX_WHOLE as u64 => return Err(too_large()),
                Some(_) => {}
                None => return Err(io::Error::other("a page has no header")),
            }
        }
        self.stream.read(buffer)
    }
}

/// The crate takes this much room without showing the header. In Thrift's compact form, that starts with the page's
/// type and this size: each is a tag, and a doubled number in groups of seven bits.
fn unpacked_size(mut header: &[u8]) -> Option<u64> {
    const NEXT_INTEGER: u8 = 0x15;
    let mut field = || {
        header = header.strip_prefix(&[NEXT_INTEGER])?;
        Some(delta::take_number(&mut header)? / 2)
    };
    field().and_then(|_| field())
}

/// The pages of one column in one row group.
pub struct CheckedPages {
    pages: SerializedPageReader<Headers>,
    /// The crate would unpack gzip past the stated size, so it is told that such pages are not packed.
    is_gzip: bool,
    kinds_of_levels: usize,
    /// The values that the footer says are still to come.
    values_left: u64,
}

impl CheckedPages {
    pub fn new(file: &Section, chunk: &ColumnChunkMetaData, rows: usize) -> Result<Self> {
        let is_gzip = matches!(chunk.compression(), Compression::GZIP(_));
        let codec = if is_gzip { Compression::UNCOMPRESSED } else { chunk.compression() };
        let chunk = chunk.clone().into_builder().set_compression(codec).build()?;
        let pages = SerializedPageReader::new(Arc::new(Headers(file.clone())), &chunk, rows, None)?;
        let column = chunk.column_descr();
        let kinds_of_levels =
            usize::from(column.max_def_level() > 0) + usize::from(column.max_rep_level() > 0);
        let values_left = u64::try_from(chunk.num_values())?;
        if values_left / rows.max(1) as u64 > MAX_VALUES {
            return Err(too_large().into());
        }
        Ok(Self { pages, is_gzip, kinds_of_levels, values_left })
    }
}

fn unpack_gzip(mut page: Page, limit: usize) -> Result<Page> {
    let (bytes, unpacked_levels) = match &mut page {
        Page::DataPage { buf, .. } | Page::DictionaryPage { buf, .. } => (buf, 0),
        Page::DataPageV2 { is_compressed: false, .. } => return Ok(page),
        Page::DataPageV2 { buf, def_levels_byte_len, rep_levels_byte_len, .. } => {
            (buf, *def_levels_byte_len as usize + *rep_levels_byte_len as usize)
        }
    };
    let (levels, packed) = bytes
        .split_at_checked(unpacked_levels)
        .ok_or_else(|| ParquetError::General("a page is shorter than its levels".into()))?;
    let mut whole = levels.to_vec();
    if !packed.is_empty()
        && MultiGzDecoder::new(packed).take(limit as u64 + 1).read_to_end(&mut whole)? > limit
    {
        return Err(too_large().into());
    }
    *bytes = whole.into();
    Ok(page)
}

impl PageReader for CheckedPages {
    fn get_next_page(&mut self) -> Result<Option<Page>> {
        let Some(page) = self.pages.get_next_page()? else { return Ok(None) };
        match if self.is_gzip { unpack_gzip(page, MAX_WHOLE)? } else { page } {
            // Room for a whole dictionary is taken before any of it is read.
            Page::DictionaryPage { buf, num_values, .. } if num_values as usize > buf.len().max(2) => {
                Err(ParquetError::General("a dictionary has more values than bytes".into()))
            }
            page if page.is_dictionary_page() => Ok(Some(page)),
            page if u64::from(page.num_values()) > self.values_left.min(MAX_VALUES)
                || !delta::is_sound(&page, self.kinds_of_levels) =>
            {
                Err(ParquetError::General("a page claims more values than it can have".into()))
            }
            page => {
                self.values_left -= u64::from(page.num_values());
                Ok(Some(page))
            }
        }
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>> {
        self.pages.peek_next_page()
    }

    fn skip_next_page(&mut self) -> Result<()> {
        self.pages.skip_next_page()
    }

    fn at_record_boundary(&mut self) -> Result<bool> {
        self.pages.at_record_boundary()
    }
}

impl Iterator for CheckedPages {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Self::Item> {
        self.get_next_page().transpose()
    }
}

#[cfg(test)]
mod tests {
    use flate2::read::GzEncoder;
    use parquet::basic::Encoding;

    use super::*;

    #[test]
    fn gzip_is_unpacked_only_up_to_the_limit() {
        let mut packed = Vec::new();
        GzEncoder::new(&[7; 1000][..], flate2::Compression::fast()).read_to_end(&mut packed).unwrap();
        let (buf, encoding) = (packed.into(), Encoding::PLAIN);
        let page = Page::DictionaryPage { buf, num_values: 1, encoding, is_sorted: false };
        assert_eq!(unpack_gzip(page.clone(), 1000).unwrap().buffer()[..], [7; 1000]);
        assert!(unpack_gzip(page, 999).unwrap_err().to_string().contains("limit"));
    }
}
