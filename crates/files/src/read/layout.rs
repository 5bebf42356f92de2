//! Each family of files, as a way from its split text or values to records.

#[cfg(feature = "numpy")]
pub mod arrays;
pub mod document;
pub mod json_lines;
mod structure;
pub mod table;
pub mod text;
