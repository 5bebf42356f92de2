//! Reading puzzles in whatever layout they come, and drawing boards.
//!
//! A [`Reader`] recognises the layout and cuts the input into [`Chunk`]s. Parsing a chunk is a separate step, so
//! that it can run on other threads. `docs/formats.md` lists the layouts.

mod conversion;
mod escape;
mod print;
mod read;
pub mod record;
mod spool;
pub mod write;

pub use read::{
    Chunk, Datum, InputFormat, Plan, Predictions, ProblemFormat, ReadError, ReadErrorKind, ReadOptions,
    Reader, Remedy, Table, data_files, is_data_name, read_pattern, read_problem, read_whole,
};
pub use record::{Batch, Field, Record, Records, Verbatim};
