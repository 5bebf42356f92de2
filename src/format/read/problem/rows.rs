//! A matrix as lines of text: with spaces, with commas, or with nothing between its cells.

use std::borrow::Cow;
use std::collections::HashSet;

use super::matrix::{Matrix, bit};
use super::sets::plain_name;
use crate::cover::text::{check_memory, lines, words};
use crate::cover::{TextError, TextProblem};

type Cells<'a> = Vec<Cow<'a, [u8]>>;

/// The lines that are not blank or comments.
fn content(text: &[u8]) -> impl Iterator<Item = (u64, &[u8])> + Clone {
    lines(text).filter(|(_, line)| !matches!(line.trim_ascii().first(), None | Some(b'#' | b'|')))
}

#[derive(Clone, Copy)]
enum Between {
    Spaces,
    Nothing,
    Byte(u8),
}

impl Between {
    /// By the last line, which is a row and no header.
    fn of(text: &[u8]) -> Self {
        let row = content(text).last().map_or(&[][..], |(_, line)| line.trim_ascii());
        match [b';', b',', b'\t'].into_iter().find(|byte| row.contains(byte)) {
            Some(byte) => Self::Byte(byte),
            None if row.len() > 1 && row.iter().all(|byte| b"01".contains(byte)) => Self::Nothing,
            None => Self::Spaces,
        }
    }

    fn cells(self, line: &[u8]) -> Cells<'_> {
        let line = match line.trim_ascii() {
            bracketed @ [b'[', ..] => trim(bracketed, b"[], "),
            _ => line.strip_suffix(b"\r").unwrap_or(line),
        };
        match self {
            Self::Nothing if words(line).all(|word| word.iter().all(|byte| b"01".contains(byte))) => {
                words(line).flat_map(|word| word.chunks(1)).map(Cow::Borrowed).collect()
            }
            Self::Byte(_) | Self::Spaces if line.contains(&b'"') => {
                let byte = if let Self::Byte(byte) = self { byte } else { b' ' };
                let mut reader =
                    csv::ReaderBuilder::new().has_headers(false).delimiter(byte).from_reader(line);
                let record = reader.byte_records().next().and_then(Result::ok).unwrap_or_default();
                record.iter().map(|cell| cell.trim_ascii().to_vec().into()).collect()
            }
            Self::Byte(byte) if line.contains(&byte) => {
                line.split(|&other| other == byte).map(|cell| cell.trim_ascii().into()).collect()
            }
            _ => words(line).map(Cow::Borrowed).collect(),
        }
    }
}

fn trim<'a>(text: &'a [u8], bytes: &[u8]) -> &'a [u8] {
    let start = text.iter().position(|byte| !bytes.contains(byte)).unwrap_or(text.len());
    &text[start..text.iter().rposition(|byte| !bytes.contains(byte)).map_or(start, |last| last + 1)]
}

/// Whether at least half of the first rows' cells are 0 or 1, so that a fault is best told as a matrix's.
pub fn is_likely(text: &[u8]) -> bool {
    let (between, lines) = (Between::of(text), content(text).take(20));
    let rows = lines.clone().skip(usize::from(lines.count() > 1));
    let cells: Cells = rows.flat_map(|(_, line)| between.cells(&line[..line.len().min(1 << 16)])).collect();
    !cells.is_empty() && 2 * cells.iter().filter(|cell| bit(cell).is_some()).count() >= cells.len()
}

pub fn read(text: &[u8]) -> Result<TextProblem, TextError> {
    let (between, mut rows) = (Between::of(text), content(text));
    let longest = rows.clone().max_by_key(|(_, row)| row.len()).unwrap_or((1, &[]));
    check_memory(3 * size_of::<Cow<[u8]>>() * longest.1.len())
        .map_err(|error| TextError::refusing(longest.0, b"", error))?;
    let (line, first) = rows.clone().next().ok_or_else(|| TextError::new(1, "the matrix has no rows"))?;
    let (head, below) = (between.cells(first), rows.clone().skip(1));
    let width = below.clone().next().map_or(0, |(_, row)| between.cells(row).len());

    let (mut matrix, mut has_labels) = (Matrix::numbered(line, head.len()), false);
    if states_the_size(first, below.clone().count(), width)
        && (head.len() != width || head.iter().all(|cell| bit(cell).is_none()))
    {
        matrix = Matrix::numbered(line, width);
        rows.next();
    } else if head.iter().any(|cell| bit(cell).is_none()) && is_header(&head) {
        // Pandas leaves the labels' own cell empty, and R leaves it out.
        let is_text =
            |(_, row)| between.cells(row).first().is_some_and(|cell| !is_number(cell) && bit(cell).is_none());
        let is_one_short = head.len() + 1 == width && below.clone().all(is_text);
        has_labels = is_one_short || head[0].is_empty() || (width > 1 && below.clone().all(is_text));
        let names = &head[usize::from(has_labels && !is_one_short)..];
        let mut seen = HashSet::new();
        if let Some(name) = names.iter().find(|&name| !seen.insert(name)) {
            return Err(TextError::blaming(line, name, "two columns have this name"));
        }
        matrix = Matrix::named(line, names.iter().map(|name| plain_name(name).into()));
        rows.next();
    }
    let mut matrix = matrix?;
    rows.clone().next().ok_or_else(|| TextError::new(line, "the matrix has no rows"))?;
    for (line, row) in rows {
        let cells = between.cells(row);
        let (label, cells) = cells.split_at(usize::from(has_labels).min(cells.len()));
        let label = label.first().map(|label| plain_name(label));
        matrix.row(line, label.as_deref(), cells.iter().map(|cell| bit(cell).ok_or(cell)))?;
    }
    Ok(matrix.finish())
}

fn is_number(cell: &[u8]) -> bool {
    str::from_utf8(cell).is_ok_and(|cell| cell.parse::<f64>().is_ok())
}

/// Whether a line is the number of columns, or those of rows and columns in either order.
fn states_the_size(line: &[u8], rows: usize, columns: usize) -> bool {
    let numbers = line.split(|byte| b" \t\r,".contains(byte)).filter(|word| !word.is_empty()).take(3);
    let numbers: Option<Vec<usize>> = numbers.map(|word| str::from_utf8(word).ok()?.parse().ok()).collect();
    numbers.is_some_and(|numbers| {
        numbers == [columns] || numbers == [rows, columns] || numbers == [columns, rows]
    })
}

/// A first row with a slip in it is no header: names that are 0 or 1 must be part of a count.
fn is_header(cells: &Cells) -> bool {
    let names = &cells[usize::from(cells[0].is_empty() || (cells.len() > 1 && !is_number(&cells[0])))..];
    let counts_from =
        |start: usize| (start..).zip(names).all(|(number, name)| **name == *number.to_string().as_bytes());
    let is_count = (counts_from(0) || counts_from(1)) && (cells[0].is_empty() || names.len() > 1);
    is_count || (cells.iter().all(|cell| bit(cell).is_none()) && !cells.iter().all(|cell| is_number(cell)))
}
