//! `same`: the input's own bytes, less the records that a filter drops.

use super::error::WriteError;
use super::page::Page;
use crate::record::Verbatim;

/// Adds what stands before a record, and the record if it is chosen.
pub(super) fn copy(page: &mut Page, record: Verbatim, is_chosen: bool) {
    if !record.lead().is_empty() {
        page.bytes.extend_from_slice(record.lead());
        page.joints.ends_in_record = Some(false);
    }
    if !is_chosen {
        return;
    }
    if record.text().is_empty() {
        page.failure = Some(WriteError::NotVerbatim);
    }
    if page.joints.ends_in_record != Some(false) {
        page.bytes.extend_from_slice(record.joint());
    }
    // Only the writer knows whether an earlier page has a record to be parted from.
    if page.joints.ends_in_record.is_none() {
        page.joints.first = page.bytes.len() - record.joint().len()..page.bytes.len();
    }
    page.bytes.extend_from_slice(record.text());
    page.joints.ends_in_record = Some(true);
}

/// What inputs must share to be joined.
#[derive(Debug, PartialEq)]
pub(crate) struct Outline {
    pub layout: &'static str,
    pub header: Vec<u8>,
    pub side: usize,
    /// An empty line parts its records.
    pub has_gaps: bool,
    /// Nothing but a header or comments stands around the records: no bracket, and no count of them.
    pub is_bare: bool,
}

/// Joins the copied pages of several inputs into one file of their common layout.
#[derive(Debug, Default)]
pub(super) struct Seam {
    first: Option<Outline>,
    /// A later input has begun, and none of it is written yet.
    is_open: bool,
    lacks_line_end: bool,
    ends_in_record: bool,
}

impl Seam {
    pub fn begin(&mut self, outline: Outline) -> Result<(), WriteError> {
        match &self.first {
            None => self.first = Some(outline),
            Some(first) if *first == outline && outline.is_bare => self.is_open = true,
            Some(_) => return Err(WriteError::NotJoinable),
        }
        Ok(())
    }

    /// Makes a page fit those before it.
    pub fn mend(&mut self, page: &mut Page) {
        let joints = std::mem::take(&mut page.joints);
        if !self.ends_in_record {
            page.bytes.drain(joints.first);
        }
        self.ends_in_record = joints.ends_in_record.unwrap_or(self.ends_in_record);
        if !page.bytes.is_empty() && std::mem::take(&mut self.is_open) {
            self.start_later_input(&mut page.bytes);
        }
        if let Some(last) = page.bytes.last() {
            self.lacks_line_end = !b"\n\r".contains(last);
        }
    }

    /// Takes the repeated header off, and starts on a line of its own.
    fn start_later_input(&self, bytes: &mut Vec<u8>) {
        let Some(first) = &self.first else { return };
        let header = memchr::memmem::find(bytes, &first.header).filter(|_| !first.header.is_empty());
        let end = header.map_or(0, |start| {
            let end = start + first.header.len();
            memchr::memchr(b'\n', &bytes[end..]).map_or(end, |rest| end + rest + 1)
        });
        let line_ends = usize::from(self.lacks_line_end) + usize::from(first.has_gaps);
        bytes.splice(..end, std::iter::repeat_n(b'\n', line_ends));
    }
}
