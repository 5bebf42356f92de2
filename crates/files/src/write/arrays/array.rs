//! One column as a file in NumPy's format, with the narrowest type that holds all its values.

use std::io::{self, Write};

use xdoku_sudoku::board::{Layout, Shape};

use crate::spool::MAX_HELD;
use crate::write::cells::{CellKind, Cells};
use crate::write::header::{Content, Heading};
use crate::write::held::{Cursor, Held};

/// Fills the puzzle of a record that has none, which so keeps its row and can't pass for an empty board.
const NO_PUZZLE: u8 = 255;
/// A float holds every integer up to this.
const MAX_EXACT: u64 = 1 << 53;
/// The characters of a name that an archive is sure to have room for.
const MAX_NAME: usize = 10_000;
/// The bytes that are gathered for each write.
const BUFFER: usize = 64 << 10;

/// Whether a column is an array of N×rows×columns digits.
pub fn holds_boards(content: Content) -> bool {
    matches!(content, Content::Puzzle | Content::Solution | Content::KeptSolution)
}

/// A board as a column holds it: its rows and its columns, and then a digit for each place. Zeros stand for the holes,
/// and for a missing solution.
pub fn held_board<'a>(shape: Shape, digits: Option<&[u8]>, buffer: &'a mut Vec<u8>) -> &'a [u8] {
    buffer.clear();
    buffer.extend([shape.rows() as u8, shape.columns() as u8]);
    match digits {
        Some(digits) if shape.is_overlapping() => buffer.extend(shape.framed(digits, 0)),
        Some(digits) => buffer.extend_from_slice(digits),
        None => buffer.resize(2 + shape.rows() * shape.columns(), 0),
    }
    buffer
}

/// The type of an array's elements.
#[derive(Clone, Copy)]
enum Element {
    Board {
        rows: usize,
        columns: usize,
    },
    Bool,
    Integer,
    /// NaN is a missing value.
    Float,
    /// So many characters of four bytes each.
    Text {
        width: usize,
    },
}

/// What a column's values so far allow.
pub struct Array {
    name: String,
    content: Content,
    /// The rows and columns of its boards, once it has one.
    size: Option<(usize, usize)>,
    /// The layout of its boards if it never has one, as when every new puzzle times out.
    usual_layout: Layout,
    are_bools: bool,
    are_integers: bool,
    are_floats: bool,
    width: usize,
}

fn parsed<T: std::str::FromStr>(bytes: &[u8]) -> Option<T> {
    str::from_utf8(bytes).ok()?.trim_matches('"').parse().ok()
}

impl Array {
    pub fn new(heading: &Heading, usual_layout: Option<Layout>) -> Self {
        Self {
            name: heading.name.clone(),
            content: heading.content,
            size: None,
            usual_layout: usual_layout.unwrap_or(Shape::CLASSIC.layout()),
            are_bools: true,
            are_integers: true,
            are_floats: true,
            width: 1,
        }
    }

    /// Its name in an archive, which must not be a path.
    pub fn file_name(&self) -> String {
        let name: String = self.name.chars().take(MAX_NAME).collect();
        format!("{}.npy", name.replace('/', "%2F").replace('\\', "%5C"))
    }

    pub fn learn(&mut self, cells: &Cells, rows_before: u64) -> io::Result<()> {
        for (row, (kind, bytes)) in (rows_before + 1..).zip(cells.iter()) {
            if kind != CellKind::Digits {
                self.learn_value(kind, bytes);
                continue;
            }
            let (rows, columns) = (bytes[0].into(), bytes[1].into());
            if *self.size.get_or_insert((rows, columns)) != (rows, columns) {
                let cause =
                    format!("an array has boards of one size, but that of row {row} is {rows}×{columns}");
                return Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
            }
        }
        Ok(())
    }

    fn learn_value(&mut self, kind: CellKind, bytes: &[u8]) {
        let is_json = kind == CellKind::Json;
        self.are_bools &= is_json && parsed::<bool>(bytes).is_some();
        self.are_integers &= is_json && parsed::<i64>(bytes).is_some();
        if kind == CellKind::Missing {
            return;
        }
        let is_whole = bytes.iter().all(|byte| byte.is_ascii_digit() || *byte == b'-');
        let is_exact =
            !is_whole || parsed::<i64>(bytes).is_some_and(|number| number.unsigned_abs() <= MAX_EXACT);
        self.are_floats &= is_json && is_exact && parsed::<f64>(bytes).is_some();
        self.width = self.width.max(String::from_utf8_lossy(bytes).chars().count());
    }

    fn element(&self) -> Element {
        if holds_boards(self.content) {
            let (rows, columns) = self.size.unwrap_or(self.usual_layout.size());
            Element::Board { rows, columns }
        } else if self.are_integers {
            Element::Integer
        } else if self.are_bools {
            Element::Bool
        } else if self.are_floats {
            Element::Float
        } else {
            Element::Text { width: self.width }
        }
    }

    /// The bytes of its file. One long text makes every row as long, so there is a limit.
    pub fn size(&self, rows: u64) -> io::Result<u64> {
        let size = rows.saturating_mul(self.element().size() as u64);
        if size > MAX_HELD {
            let cause = format!("the array {:?} would pass the limit of 64 GiB: use Parquet", self.name);
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
        }
        Ok(self.element().header(rows).len() as u64 + size)
    }

    /// Writes the whole file for one of the held columns.
    pub fn write(&self, held: &mut Held, column: usize, out: &mut dyn Write) -> io::Result<()> {
        let element = self.element();
        let filler = if self.content == Content::Puzzle { NO_PUZZLE } else { 0 };
        let mut buffer = element.header(held.rows);
        let mut cursor = Cursor::new(column);
        for _ in 0..held.rows {
            let (_, bytes) = cursor.next(held)?;
            let end = buffer.len() + element.size();
            element.append(bytes, &mut buffer);
            buffer.resize(end, filler);
            if buffer.len() >= BUFFER {
                out.write_all(&buffer)?;
                buffer.clear();
            }
        }
        out.write_all(&buffer)
    }
}

impl Element {
    fn size(self) -> usize {
        match self {
            Self::Board { rows, columns } => rows * columns,
            Self::Bool => 1,
            Self::Integer | Self::Float => 8,
            Self::Text { width } => 4 * width,
        }
    }

    /// Appends a value, less its padding.
    fn append(self, bytes: &[u8], out: &mut Vec<u8>) {
        match self {
            Self::Board { .. } => out.extend_from_slice(bytes.get(2..).unwrap_or_default()),
            Self::Bool => out.push(u8::from(bytes == b"true")),
            Self::Integer => out.extend(parsed(bytes).unwrap_or(0_i64).to_le_bytes()),
            Self::Float => out.extend(parsed(bytes).unwrap_or(f64::NAN).to_le_bytes()),
            Self::Text { .. } => {
                out.extend(
                    String::from_utf8_lossy(bytes).chars().flat_map(|letter| u32::from(letter).to_le_bytes()),
                );
            }
        }
    }

    /// Version 1.0, padded to 128 bytes so that the elements are aligned.
    fn header(self, rows: u64) -> Vec<u8> {
        let code = match self {
            Self::Board { .. } => "|u1".into(),
            Self::Bool => "|b1".into(),
            Self::Integer => "<i8".into(),
            Self::Float => "<f8".into(),
            Self::Text { width } => format!("<U{width}"),
        };
        let shape = match self {
            Self::Board { rows: height, columns } => format!("({rows}, {height}, {columns})"),
            _ => format!("({rows},)"),
        };
        let fields = format!("{{'descr': '{code}', 'fortran_order': False, 'shape': {shape}, }}");
        [&b"\x93NUMPY\x01\x00\x76\x00"[..], format!("{fields:117}\n").as_bytes()].concat()
    }
}
