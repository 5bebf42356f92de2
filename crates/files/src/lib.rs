//! Reading puzzles in whatever layout they come, and drawing boards.
//!
//! A [`Reader`] recognises the layout and cuts the input into [`Chunk`]s. Parsing a chunk is a separate step, so
//! that it can run on other threads. `docs/formats.md` lists the layouts.

mod field_type;
mod print;
mod read;
pub mod write;

pub use read::{
    Batch, Chunk, Datum, Field, InputFormat, Plan, Predictions, ProblemFormat, ReadError, ReadErrorKind,
    ReadOptions, Reader, Record, Records, Remedy, Table, Verbatim, read_pattern, read_problem, read_whole,
};
