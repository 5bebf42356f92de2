//! Encoded records, on their way from any thread to the writer.

use std::ops::Range;

use super::cells::Cells;
use super::error::{Loss, WriteError};
use super::row::RowCache;
use super::spelling::Spelling;

/// Some encoded records. Once it is appended, it can be used again for the same writer.
#[derive(Debug, Default)]
pub struct Page {
    /// The records, if the format is text.
    pub(super) bytes: Vec<u8>,
    /// The records, if it is made column by column.
    pub(super) columns: Vec<Cells>,
    /// The number of records, if it is an export.
    pub(super) exports: usize,
    pub(super) joints: Joints,
    pub(super) losses: Vec<Loss>,
    /// The first reason why the output can't go on.
    pub(super) failure: Option<WriteError>,
    pub(super) row_cache: RowCache,
    pub(super) spelling: Option<Spelling>,
    /// Room for a value while it is being escaped.
    pub(super) spare: Vec<u8>,
}

/// How a page of copied records joins those around it.
#[derive(Debug, Default)]
pub(super) struct Joints {
    /// Whether a record follows the last lead, if the page has either.
    pub ends_in_record: Option<bool>,
    /// The bytes to leave out unless a record comes just before.
    pub first: Range<usize>,
}
