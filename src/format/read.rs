//! Reading puzzles in whatever layout they come.

mod blocks;
mod cells;
mod delimited;
mod detect;
mod error;
mod fields;
mod lines;
mod list_text;
mod nested;
mod pickle;
mod plan;
mod reader;
mod records;
mod rows;
mod source;
mod table;
mod unfold;

pub use error::{ReadError, ReadErrorKind, Remedy};
pub use plan::Plan;
pub use reader::{Chunk, Reader};
pub use records::{Batch, Field, Record, Records, Verbatim};
pub use source::read_whole;

use crate::sudoku::{BoardError, Rules, Shape, Symbols, Variant};

/// The longest line, and the longest string in JSON or a pickle.
const MAX_LINE: usize = 1 << 20;
/// The deepest nesting in JSON or a pickle.
const MAX_DEPTH: usize = 16;
/// The largest pickle, and the most that it may unfold to.
const MAX_WHOLE: usize = 256 << 20;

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
    /// The column or key that holds the stored or predicted answer, likewise.
    pub answer: Option<String>,
    /// Whether each record has its own size. Otherwise only one that states its shape may differ from the rest.
    pub any_size: bool,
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
    /// Whether to keep each record's [`verbatim`](Record::verbatim) bytes.
    pub keep_verbatim: bool,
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
