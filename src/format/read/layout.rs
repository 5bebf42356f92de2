//! Each family of files, as a way from its split text or values to records.

pub mod document;
pub mod json_lines;
mod structure;
pub mod table;
pub mod text;
