//! Reading puzzles in whatever layout they come, and drawing boards.
//!
//! A [`Reader`] recognises the layout and cuts the input into [`Chunk`]s. Parsing a chunk is a separate step, so
//! that it can run on other threads. `docs/formats.md` lists the layouts.

mod blocks;
mod cells;
mod delimited;
mod detect;
mod draw;
mod export;
mod fields;
mod lines;
mod list_text;
mod nested;
mod pickle;
mod reader;
mod records;
mod rows;
mod source;
mod table;
mod unfold;

pub use draw::{draw_bordered, draw_line, draw_matrix, draw_regions};
pub use export::{write_cnf, write_dlx};
pub use reader::{Chunk, Reader};
pub use records::{Batch, Field, Record, Records};
pub use source::read_whole;

use crate::sudoku::{BoardError, Rules, Shape, Symbols, Variant};

/// The longest line, and the longest string in JSON or a pickle.
const MAX_LINE: usize = 1 << 20;
/// The deepest nesting in JSON or a pickle.
const MAX_DEPTH: usize = 16;
/// The largest pickle, and the most that it may unfold to.
const MAX_WHOLE: usize = 256 << 20;

/// Why an input can't be read any further. A single bad record is not an error: see [`Record::puzzle`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct ReadError {
    line: Option<u64>,
    cause: String,
}

impl ReadError {
    pub(crate) fn new(line: impl Into<Option<u64>>, cause: impl ToString) -> Self {
        Self { line: line.into(), cause: cause.to_string() }
    }

    /// The line at fault, from 1, if there is one.
    pub fn line(&self) -> Option<u64> {
        self.line
    }
}

/// A family of layouts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputFormat {
    /// A puzzle on each line, perhaps among other text.
    Line,
    /// A puzzle in each row of a table.
    Csv,
    /// A row of the board on each line.
    Grid,
    /// One JSON, Python or C value.
    Json,
    /// Such a value on each line.
    JsonLines,
    /// A Python pickle.
    Pickle,
}

/// What the input can't say for itself. The default recognises everything, and keeps only the puzzles.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The layout.
    pub format: Option<InputFormat>,
    /// The column or key that holds the puzzle: its name, or its number from 1.
    pub column: Option<String>,
    /// The size of the board and of its blocks.
    pub shape: Option<Shape>,
    /// The characters that stand for the digits.
    pub symbols: Option<Symbols>,
    /// Extra houses.
    pub variants: Vec<Variant>,
    /// A jigsaw's map, for puzzles that bring none: a label for each cell, in any layout of rows.
    pub regions: Option<String>,
    /// Whether to keep each record's [`fields`](Record::fields) and [`solution`](Record::solution).
    pub keep_fields: bool,
}

impl ReadOptions {
    /// The rules that the options describe, on a 9×9 board unless they give another size.
    pub fn rules(&self) -> Result<Rules, BoardError> {
        cells::Context::new(self.side().unwrap_or(Shape::CLASSIC.side()), self).map(|context| context.rules)
    }

    /// The side of the board, if the options settle it.
    fn side(&self) -> Option<usize> {
        let of_map =
            || self.regions.as_ref().map(|map| (rows::map_cells(map).len() as f64).sqrt().round() as usize);
        self.shape
            .map(Shape::side)
            .or(self.symbols.as_ref().map(|symbols| symbols.as_str().len()))
            .or_else(of_map)
    }
}
