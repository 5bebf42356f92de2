//! Reading puzzles in whatever layout they come.
//!
//! | Step | Where |
//! |---|---|
//! | Unpack the bytes, and buffer them | `bytes`, `archive` |
//! | Recognise the layout, by the first test that fits | `recognise` |
//! | Cut it into rows of fields, by its own grammar | `table`, `json_lines`, `document`, `columns`, `frame` |
//! | Say which field is which, and what the others mean for the rules | `names`, `rows` |
//! | Turn a field into a board, and that into a record | `xdoku_sudoku::notation::text`, `decoder` |
//!
//! Plain text has no fields, and goes from its lines to records in `text`. `open` joins the steps for one input, and
//! `reader` streams the result.

mod answer_text;
#[cfg(feature = "zip")]
mod archive;
mod bytes;
mod choice;
mod chunk;
#[cfg(any(feature = "numpy", feature = "parquet"))]
mod columns;
mod decoder;
mod document;
mod error;
mod folder;
mod frame;
mod json_lines;
mod line_supply;
mod lines;
mod literal;
mod names;
mod open;
mod options;
mod pattern;
mod phrases;
mod plan;
mod predictions;
mod problem;
mod reader;
mod recognise;
mod rows;
mod rulebook;
mod stretch;
mod table;
mod text;

pub use bytes::source::read_whole;
pub use choice::is_data_name;
pub use chunk::Chunk;
pub use error::{ReadError, ReadErrorKind, Remedy};
pub use folder::data_files;
pub use frame::{Datum, Table};
pub use options::{InputFormat, ReadOptions};
pub use pattern::read_pattern;
pub use plan::Plan;
pub use predictions::Predictions;
pub use problem::{ProblemFormat, read_problem};
pub use reader::Reader;
