//! Writing records in every output format. It knows no question: what it writes is a [`Finding`].
//!
//! A [`Writer`] owns the output. It hands out an [`Encoder`], with which any thread fills [`Page`]s, and then joins
//! the pages in order. A pipeline does all that when it is given a writer.
//!
//! Nothing is dropped in silence. A format with fields carries every field of the input, under a name that differs
//! from ours. A puzzle whose rules a format can't hold is refused, and anything less is reported as a [`Loss`].

#[cfg(feature = "numpy")]
mod arrays;
mod assembler;
mod cells;
mod columns;
mod csv;
mod encoder;
mod error;
mod finding;
mod format;
mod fpuzzles;
mod header;
#[cfg(any(feature = "numpy", feature = "parquet"))]
mod held;
mod json;
mod page;
#[cfg(feature = "parquet")]
mod parquet;
mod plain;
mod printed;
mod row;
mod same;
mod schema;
mod spelling;
mod writer;

pub use self::csv::{write_csv_row, write_text_row};
pub use crate::escape::{formula_guarded, printable};
pub use crate::print::{Booklet, Paper, Picture, digit_label, draw_board, draw_pencil_marks};
pub use crate::record::Subject;
pub use cells::{CellKind, Cells};
pub use columns::Columns;
pub use encoder::Encoder;
pub use error::{Loss, WriteError};
pub use finding::{Finding, Flaw, Shown, Value};
pub use format::{Format, extension};
pub use header::{Content, Header};
pub use page::Page;
pub use plain::Plain;
pub use printed::stated_grade;
pub use row::{Row, RowCache};
pub(crate) use same::Outline;
pub use schema::{Column, ColumnKind, Role, Schema};
pub use spelling::puzzle_line;
pub use writer::Writer;
