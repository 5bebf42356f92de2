//! Reading puzzles in whatever layout they come.
//!
//! `split` cuts bytes into values by a container's own grammar, and knows nothing of Sudoku. `plan` decides once for
//! each input, from its first bytes, what its layout and size are and which field is which. `decode` turns one field
//! into a board or a fault. `layout` joins the three for each family of files, and `reader` streams the result.

mod container;
mod decode;
mod decoder;
mod entry;
mod error;
mod field;
mod layout;
mod options;
mod pattern;
mod plan;
mod predictions;
mod problem;
mod reader;
mod records;
mod source;
mod split;
mod unpack;

use crate::record::{Record, Records};
pub use error::{ReadError, ReadErrorKind, Remedy};
use field::Field;
pub use options::{InputFormat, ReadOptions};
pub use pattern::read_pattern;
pub use plan::Plan;
pub use plan::table::{Datum, Table};
pub use predictions::Predictions;
pub use problem::{ProblemFormat, read_problem};
pub use reader::{Chunk, Reader};
pub use source::read_whole;
