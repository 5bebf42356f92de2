//! What a caller can say about an input.

use xdoku_sudoku::board::{BoardError, Layout, Rules, Shape, Symbols, Variant};
use xdoku_sudoku::notation::cells::{Notation, Sizing};
use xdoku_sudoku::notation::text::row::map_cells;

use super::error::{ReadError, ReadErrorKind};

/// A family of layouts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// XML.
    Xml,
    /// A Parquet file.
    Parquet,
    /// One NumPy array.
    Npy,
    /// NumPy arrays with names.
    Npz,
    /// One puzzle in the Interactive Sudoku Solver's text, on any number of lines.
    Iss,
}

xdoku_base::parse_by_name!(InputFormat, "layout");

impl InputFormat {
    /// Every family.
    pub const ALL: &[Self] = &[
        Self::Line,
        Self::Csv,
        Self::Grid,
        Self::Json,
        Self::JsonLines,
        Self::Pickle,
        Self::Xml,
        Self::Parquet,
        Self::Npy,
        Self::Npz,
        Self::Iss,
    ];

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::Csv => "csv",
            Self::Grid => "grid",
            Self::Json => "json",
            Self::JsonLines => "jsonl",
            Self::Pickle => "pickle",
            Self::Xml => "xml",
            Self::Parquet => "parquet",
            Self::Npy => "npy",
            Self::Npz => "npz",
            Self::Iss => "iss",
        }
    }
}

/// What the input can't say for itself. The default recognises everything, and keeps only the puzzles.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The format.
    pub format: Option<InputFormat>,
    /// The column or key that holds the puzzle: its name, or its number from 1.
    pub column: Option<String>,
    /// The column or key that holds the stored or predicted answer, likewise.
    pub answer: Option<String>,
    /// The sheet of a workbook, or the file in a zip archive, where several hold puzzles.
    pub member: Option<String>,
    /// The encoding of a text that is not UTF-8 and has no byte-order mark, by a name such as `windows-1252`.
    pub encoding: Option<String>,
    /// Whether each record has its own size. Otherwise only one that states its shape may differ from the rest.
    pub any_size: bool,
    /// Overlapping grids, or a rectangle. That has the blocks of `shape` and as many digits as `symbols`, if they are given.
    pub layout: Option<Layout>,
    /// The size of the board and of its blocks.
    pub shape: Option<Shape>,
    /// The characters that stand for the digits.
    pub symbols: Option<Symbols>,
    /// Rules for the whole board, beside any that a puzzle brings.
    pub variants: Vec<Variant>,
    /// A jigsaw's map, for puzzles that bring none: a label for each cell, in any layout of rows.
    pub regions: Option<String>,
    /// Whether to keep each record's [`fields`](crate::Record::fields) and [`answer`](crate::Record::answer).
    pub keep_fields: bool,
    /// Whether to keep each record's [`verbatim`](crate::Record::verbatim) bytes.
    pub keep_verbatim: bool,
    /// Whether a field that is named like a model's prediction or response is the answer, rather than the stored truth.
    pub prefer_prediction: bool,
    /// The input has answers and needs no puzzles: each record is only its answer's field, as it was written.
    pub(super) holds_answers: bool,
}

impl ReadOptions {
    /// The rules that the options describe, on a 9×9 board unless they give another size.
    pub fn rules(&self) -> Result<Rules, BoardError> {
        self.rules_for(self.side().unwrap_or(Shape::CLASSIC.side()))
    }

    pub(super) fn rules_for(&self, side: usize) -> Result<Rules, BoardError> {
        self.rules_on(self.board().or(self.shape.map(Ok)).unwrap_or_else(|| Shape::with_side(side))?)
    }

    /// The board, if the options have a layout.
    pub(super) fn board(&self) -> Option<Result<Shape, BoardError>> {
        let digits = self.symbols.as_ref().map(|symbols| symbols.as_str().len());
        Some(Shape::described(self.layout?, self.shape, digits))
    }

    pub(super) fn rules_on(&self, shape: Shape) -> Result<Rules, BoardError> {
        let side = shape.side();
        let mut rules = if shape == Shape::CLASSIC { Rules::classic() } else { Rules::new(shape) };
        for &variant in &self.variants {
            rules = rules.with_variant(variant)?;
        }
        if let Some(map) = &self.regions {
            rules = rules.with_regions(&map_cells(map))?;
        }
        match self.symbols.as_ref().map(|symbols| symbols.as_str().len()) {
            Some(count) if count != side => {
                Err(BoardError::Symbols(format!("{count} symbols are listed, but the side is {side}")))
            }
            _ => Ok(rules),
        }
    }

    /// The rows of the board, if the options settle it.
    pub(super) fn side(&self) -> Option<usize> {
        let of_map =
            || self.regions.as_ref().map(|map| (map_cells(map).len() as f64).sqrt().round() as usize);
        let of_symbols = self.symbols.as_ref().map(|symbols| symbols.as_str().len());
        let of_layout = self.layout.map(|layout| layout.size().0);
        of_layout.or(self.shape.map(Shape::side)).or(of_symbols).or_else(of_map)
    }

    /// How boards are written, as far as the options say.
    pub(super) fn notation(&self) -> Notation<'_> {
        let sizing = match self.side() {
            Some(_) => Sizing::Fixed,
            None if self.any_size => Sizing::Any,
            None => Sizing::Stated,
        };
        let shape = self.board().and_then(Result::ok).filter(|shape| !shape.is_ordinary());
        Notation {
            side: self.side().unwrap_or(9),
            shape,
            sizing,
            symbols: self.symbols.as_ref(),
            from_zero: None,
        }
    }

    pub(super) fn text_encoding(&self) -> Result<Option<&'static encoding_rs::Encoding>, ReadError> {
        let unknown =
            |name| ReadError::new(ReadErrorKind::Options, None, format!("no encoding is named {name}"));
        let named = |name: &String| {
            encoding_rs::Encoding::for_label_no_replacement(name.as_bytes())
                .ok_or_else(|| unknown(name.clone()))
        };
        self.encoding.as_ref().map(named).transpose()
    }

    pub(super) fn allows(&self, format: InputFormat) -> bool {
        self.format.is_none_or(|wanted| wanted == format)
    }

    /// Whether a field is asked for by name, so that the input must have fields.
    pub(super) fn names_a_field(&self) -> bool {
        self.column.is_some() || self.answer.is_some()
    }
}
