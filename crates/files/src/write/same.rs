//! `same`: the input's own bytes, less the records that a filter drops.

use super::{Page, WriteError};
use crate::{InputFormat, Reader, Verbatim};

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
#[derive(Debug, PartialEq)]
struct Outline {
    format: InputFormat,
    header: Vec<u8>,
    side: usize,
    /// Nothing but a header or comments stands around the records: no bracket, and no count of them.
    is_bare: bool,
}

impl Outline {
    fn of(reader: &Reader) -> Self {
        let (plan, first) = (reader.plan(), reader.sample().iter().next());
        let (format, header) = (plan.format(), plan.header().trim_ascii_end());
        let is_comment = |line: &[u8]| matches!(line.trim_ascii(), [] | [b'#' | b'%', ..] | [b'/', b'/', ..]);
        let lead = first.map(|record| record.verbatim().lead()).unwrap_or_default();
        let is_bare = matches!(
            format,
            InputFormat::Line | InputFormat::Csv | InputFormat::Grid | InputFormat::JsonLines
        ) && (!header.is_empty() || lead.split(|&byte| byte == b'\n').all(is_comment));
        Self { format, header: header.into(), side: plan.rules().shape().side(), is_bare }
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
            Some(first) if *first == outline && outline.is_bare => self.is_open = true,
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
            let line_ends = usize::from(self.lacks_line_end) + usize::from(first.format == InputFormat::Grid);
            bytes.splice(..end, std::iter::repeat_n(b'\n', line_ends));
        }
        self.lacks_line_end = bytes.last().map_or(self.lacks_line_end, |last| !b"\n\r".contains(last));
    }
}
