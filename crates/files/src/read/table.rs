//! Delimited text with a puzzle in each row: in one column, or spread over a column for each cell.

pub mod header;
pub mod layout;
mod split;
