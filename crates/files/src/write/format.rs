//! The output formats, and what each can hold.

use std::fmt;
use std::path::Path;

/// An output format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// One line for each puzzle.
    #[default]
    Line,
    /// The bordered board.
    Grid,
    /// Rows of numbers, with 0 for a blank.
    Matrix,
    /// A table with the puzzle, verdict and solution, and the input's own fields.
    Csv,
    /// The same, with tabs between.
    Tsv,
    /// The same, as a JSON object on each line.
    JsonLines,
    /// The same, as one JSON array.
    Json,
    /// The records that a filter chooses, byte for byte, under the input's header.
    Same,
    /// DIMACS clauses.
    Cnf,
    /// Knuth's exact-cover text.
    Dlx,
    /// The table of [`Csv`](Self::Csv) as Parquet, with typed columns. It needs the feature `parquet`.
    Parquet,
    /// A NumPy array of boards: the solutions from solving, else the puzzles. It needs the feature `numpy`.
    Npy,
    /// The NumPy arrays `puzzles` and `solutions`, and one for each other column. It needs the feature `numpy`.
    Npz,
    /// An f-puzzles document on each line.
    Fpuzzles,
    /// The same, as a link that opens it.
    FpuzzlesLink,
    /// Pages of boards for printing, as a [`Booklet`](super::Booklet) lays them out.
    Html,
    /// The same pages, one below the other in one picture.
    Svg,
}

xdoku_base::parse_by_name!(Format, "format");

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Line,
        Self::Grid,
        Self::Matrix,
        Self::Csv,
        Self::Tsv,
        Self::JsonLines,
        Self::Json,
        Self::Same,
        Self::Cnf,
        Self::Dlx,
        Self::Parquet,
        Self::Npy,
        Self::Npz,
        Self::Fpuzzles,
        Self::FpuzzlesLink,
        Self::Html,
        Self::Svg,
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::Grid => "grid",
            Self::Matrix => "matrix",
            Self::Csv => "csv",
            Self::Tsv => "tsv",
            Self::JsonLines => "jsonl",
            Self::Json => "json",
            Self::Same => "same",
            Self::Cnf => "cnf",
            Self::Dlx => "dlx",
            Self::Parquet => "parquet",
            Self::Npy => "npy",
            Self::Npz => "npz",
            Self::Fpuzzles => "fpuzzles",
            Self::FpuzzlesLink => "fpuzzles-link",
            Self::Html => "html",
            Self::Svg => "svg",
        }
    }

    /// The one that a file's extension asks for, in any letter case and under `.gz` or `.zst`.
    pub fn of_path(path: &Path) -> Option<Self> {
        match extension(path)?.as_str() {
            "ndjson" => Some(Self::JsonLines),
            "htm" => Some(Self::Html),
            other => Self::ALL.iter().copied().find(|&format| format.name() == other && format != Self::Same),
        }
    }

    /// Whether it has named fields, and so carries the input's.
    pub fn has_fields(self) -> bool {
        matches!(self, Self::Csv | Self::Tsv | Self::JsonLines | Self::Json | Self::Parquet)
    }

    /// Whether it must name every field before the first record.
    pub fn has_header(self) -> bool {
        matches!(self, Self::Csv | Self::Tsv | Self::Parquet | Self::Npz)
    }

    /// Whether it is not text. Such a file is written once its last record is known, and has no shards.
    pub fn is_binary(self) -> bool {
        matches!(self, Self::Parquet | Self::Npy | Self::Npz)
    }

    /// Whether it is pages for printing. Those are numbered and end in the solutions, so they have no shards.
    pub fn is_printed(self) -> bool {
        matches!(self, Self::Html | Self::Svg)
    }

    pub(super) fn is_export(self) -> bool {
        matches!(self, Self::Cnf | Self::Dlx)
    }

    /// The byte between two columns, if it is CSV or TSV.
    pub fn delimiter(self) -> u8 {
        if self == Self::Tsv { b'\t' } else { b',' }
    }

    /// What every record starts with, and the first of the output must do without.
    pub(super) fn joint(self) -> &'static [u8] {
        match self {
            Self::Grid | Self::Matrix => b"\n",
            Self::Json => b",",
            _ => b"",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A file's extension in lower case, looking under `.gz` or `.zst`.
pub fn extension(path: &Path) -> Option<String> {
    let name = path.file_name()?.to_string_lossy().to_ascii_lowercase();
    let bare = name.strip_suffix(".gz").or(name.strip_suffix(".zst")).unwrap_or(&name);
    bare.rsplit_once('.').map(|(_, extension)| extension.into())
}
