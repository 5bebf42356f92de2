//! Zip archives, and the workbooks that are such archives.

pub mod one;
#[cfg(feature = "spreadsheets")]
pub mod workbook;
pub mod zip;
