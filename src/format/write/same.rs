//! `same`: the input's own bytes, less the records that a filter drops.

use super::{Page, WriteError};
use crate::format::{Reader, Verbatim};

/// Adds what stands before a record, and the record if it is chosen.
pub(super) fn copy(page: &mut Page, record: Verbatim, is_chosen: bool) {
    if !record.lead().is_empty() {
        page.bytes.extend_from_slice(record.lead());
        page.ends_in_record = Some(false);
    }
    if is_chosen {
        page.lacks_bytes |= record.text().is_empty();
        if page.ends_in_record != Some(false) {
            page.bytes.extend_from_slice(record.joint());
        }
        // Only the writer knows whether an earlier page has a record to be parted from.
        if page.ends_in_record.is_none() {
            page.first_joint = page.bytes.len() - record.joint().len()..page.bytes.len();
        }
        page.bytes.extend_from_slice(record.text());
        page.ends_in_record = Some(true);
    }
}

/// Joins the copies of several inputs into one file of their common layout.
#[derive(Debug, Default)]
pub(super) struct Seam {
    first: Option<Outline>,
    /// A later input has begun, and none of it is written yet.
    is_open: bool,
    lacks_line_end: bool,
}

/// What inputs must share to be joined.
#[derive(Debug, Default, PartialEq)]
struct Outline {
    header: Vec<u8>,
    side: Option<usize>,
    is_bracketed: bool,
    has_several_lines: bool,
    /// Something other than a header or comments stands before the records, such as a bracket or their count.
    has_preamble: bool,
}

impl Outline {
    fn of(reader: &Reader) -> Self {
        let side = reader.sample().iter().find_map(|record| Some(record.puzzle().ok()?.shape().side()));
        let header = reader.plan().header().trim_ascii_end();
        let first = reader.sample().iter().next().map(|record| record.verbatim()).unwrap_or_default();
        let is_comment = |line: &[u8]| matches!(line.trim_ascii(), [] | [b'#' | b'%', ..] | [b'/', b'/', ..]);
        match header {
            [] => Self {
                header: Vec::new(),
                side,
                is_bracketed: matches!(first.text().trim_ascii(), [b'{' | b'[' | b'(', ..]),
                has_several_lines: first.text().trim_ascii().contains(&b'\n'),
                has_preamble: !first.lead().split(|&byte| byte == b'\n').all(is_comment),
            },
            _ => Self { header: header.into(), side, ..Self::default() },
        }
    }
}

impl Seam {
    pub fn begin(&mut self, reader: &Reader) -> Result<(), WriteError> {
        if !reader.plan().is_verbatim() {
            return Err(WriteError::NotVerbatim);
        }
        let outline = Outline::of(reader);
        match &self.first {
            None => self.first = Some(outline),
            Some(first) if *first == outline && !outline.has_preamble => self.is_open = true,
            Some(_) => return Err(WriteError::NotJoinable),
        }
        Ok(())
    }

    /// Takes the repeated header off the start of a later input, and starts that on a line of its own.
    pub fn mend(&mut self, bytes: &mut Vec<u8>) {
        if let Some(first) =
            self.first.as_ref().filter(|_| !bytes.is_empty() && std::mem::take(&mut self.is_open))
        {
            let header = memchr::memmem::find(bytes, &first.header).filter(|_| !first.header.is_empty());
            let end = header.map_or(0, |start| {
                let end = start + first.header.len();
                memchr::memchr(b'\n', &bytes[end..]).map_or(end, |rest| end + rest + 1)
            });
            let line_ends = usize::from(self.lacks_line_end) + usize::from(first.has_several_lines);
            bytes.splice(..end, std::iter::repeat_n(b'\n', line_ends));
        }
        self.lacks_line_end = bytes.last().map_or(self.lacks_line_end, |last| !b"\n\r".contains(last));
    }
}
