//! A matrix as lines of text: with spaces, with commas, or with nothing between its cells.

use std::borrow::Cow;
use std::collections::HashSet;

use super::matrix::{Matrix, bit};
use super::sets::plain_name;
use xdoku_cover::text::{check_memory, lines, words};
use xdoku_cover::{TextError, TextProblem};

type Cells<'a> = Vec<Cow<'a, [u8]>>;

/// Names that a table gives its column of labels.
const LABEL_NAMES: [&str; 8] = ["", "#", "id", "index", "label", "name", "row", "unnamed: 0"];

fn may_be_comment(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    // A spreadsheet writes an empty row as nothing but its separators.
    let is_empty = line.iter().all(|byte| b",;\t\" ".contains(byte));
    is_empty || [&b"#"[..], b"%", b"|", b"//", b"sep="].iter().any(|start| line.starts_with(start))
}

/// The lines that are not blank or comments. A row may start with `#` too, as Excel's `#N/A` does, but not with `# `.
fn content(text: &[u8]) -> impl Iterator<Item = (u64, &[u8])> + Clone {
    let between = Between::of(text);
    let width = between.cells(last_row(text)).len();
    let is_row = move |line: &[u8]| {
        let cells = between.cells(line);
        let values = cells.get(1..cells.len() - trailing_blanks(&cells)).unwrap_or_default();
        let is_value = |cell: &Cow<[u8]>| bit(cell).is_some() || is_number(cell);
        cells.len() == width && !values.is_empty() && values.iter().all(is_value) && !line.starts_with(b"# ")
    };
    let rows = lines(text).filter(move |(_, line)| !may_be_comment(line) || is_row(line));
    let first = rows.clone().next().filter(|(_, row)| {
        between.cells(row).last().is_some_and(|cell| bit(cell).is_some() || is_number(cell))
    });
    let above = first.and_then(|(first, _)| lines(text).take_while(|&(line, _)| line < first).last());
    above
        .and_then(|(line, text)| Some((line, header_like_a_comment(text, between, width)?)))
        .into_iter()
        .chain(rows)
}

/// The names in `#,a,b`, where `#` heads the rows' numbers, or in NumPy's `# a,b,cost`.
fn header_like_a_comment(line: &[u8], between: Between, width: usize) -> Option<&[u8]> {
    let names = line.strip_prefix(b"# ").unwrap_or(line);
    let cells = between.cells(names);
    let is_header = cells.len() == width
        && width > 1
        && (*cells[0] == *b"#" || cells.iter().any(|name| is_cost_name(name)));
    is_header.then_some(names)
}

fn trailing_blanks(cells: &Cells) -> usize {
    cells.iter().rev().take_while(|cell| cell.is_empty()).count()
}

fn last_row(text: &[u8]) -> &[u8] {
    lines(text).map(|(_, line)| line).filter(|line| !may_be_comment(line)).last().unwrap_or_default()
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
        let row = last_row(text).trim_ascii();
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

/// Whether at least half of the first rows' cells are 0, 1 or empty, so that a fault is best told as a matrix's.
pub fn is_likely<'a>(text: &'a [u8]) -> bool {
    let (between, lines) =
        (Between::of(text), lines(text).filter(|(_, line)| !may_be_comment(line)).take(20));
    let rows = lines.clone().skip(usize::from(lines.clone().count() > 1));
    let cells_of = |(_, line): (u64, &'a [u8])| between.cells(&line[..line.len().min(1 << 16)]);
    let has_costs = lines.take(1).flat_map(cells_of).any(|name| speaks_of_cost(&name));
    let cells: Cells = rows.flat_map(cells_of).collect();
    let bits = cells.iter().filter(|cell| cell.is_empty() || bit(cell).is_some()).count();
    // A label and a cost are two cells in three, where there is one item.
    bits > 0 && (if has_costs { 3 } else { 2 }) * bits >= cells.len()
}

pub fn read(text: &[u8]) -> Result<TextProblem, TextError> {
    let (line, longest) = lines(text).max_by_key(|(_, row)| row.len()).unwrap_or_default();
    check_memory(3 * size_of::<Cow<[u8]>>() * longest.len())
        .map_err(|error| TextError::refusing(line, b"", error))?;
    let between = Between::of(text);
    let mut rows = content(text);
    let (line, first) = rows.clone().next().ok_or_else(|| TextError::new(1, "the matrix has no rows"))?;
    let below = rows.clone().skip(1);
    // Separators that end every row, as a spreadsheet may leave them, make no column.
    let blanks = |row| trailing_blanks(&between.cells(row));
    let spare = match blanks(last_row(text)) {
        0 => 0,
        last => below.clone().map(|(_, row)| blanks(row)).fold(last, usize::min),
    };
    let cells_of = |row| {
        let mut cells = between.cells(row);
        cells.truncate(cells.len() - trailing_blanks(&cells).min(spare));
        cells
    };
    let head = cells_of(first);
    let second = below.clone().next().map(|(_, row)| cells_of(row)).unwrap_or_default();
    let width = second.len();

    let mut matrix = Matrix::numbered(line, head.len());
    let mut has_labels = false;
    let mut cost_column = None;
    let is_bits = head.iter().all(|cell| bit(cell).is_some());
    if (head.len() != width || !is_bits) && states_the_size((line, first), below.clone().count(), width)? {
        matrix = Matrix::numbered(line, width);
        rows.next();
    } else if is_bits && numbers_two_columns(line, between, &head, &second)? {
        matrix = named(line, &head);
        rows.next();
    } else if !is_bits && is_header(&head) {
        if head[1..].iter().all(|cell| bit(cell).is_some()) && head.len() > 1 && !is_label_name(&head[0]) {
            let cause = "this could be a header or a labelled row: add a first line that names the columns";
            return Err(TextError::new(line, cause));
        }
        // R and the printed tables of pandas give the labels no cell in the header.
        let is_one_short = head.len() + 1 == width;
        let column = |place: usize| {
            below.clone().map(move |(_, row)| cells_of(row).into_iter().nth(place).unwrap_or_default())
        };
        let name = (!is_one_short).then_some(&*head[0]);
        let holds_costs = |name: &[u8], place: usize| {
            let has_figures = || column(place).any(|cell| is_number(&cell) && bit(&cell).is_none());
            let is_alone = || {
                head.iter().filter(|name| speaks_of_cost(name)).count() == 1
                    && column(place).all(|cell| is_number(&cell))
            };
            is_cost_name(name) || (speaks_of_cost(name) && (has_figures() || is_alone()))
        };
        has_labels =
            width > 1 && !name.is_some_and(|name| holds_costs(name, 0)) && are_labels(line, name, column(0))?;
        let mut names = head[usize::from(has_labels && !is_one_short)..].to_vec();
        if let Some(place) =
            (0..names.len()).find(|&place| holds_costs(&names[place], place + usize::from(has_labels)))
        {
            let name = names.remove(place);
            let place = place + usize::from(has_labels);
            if names.iter().any(|name| is_cost_name(name)) {
                return Err(TextError::blaming(line, &name, "two columns have this name"));
            } else if width > 0 && column(place).all(|cell| bit(&cell).is_some()) {
                let cause =
                    "this could be an item or the costs: rename the item, or write a cost as +1 or +0";
                return Err(TextError::blaming(line, &name, cause));
            }
            cost_column = Some(place);
        }
        matrix = named(line, &names);
        rows.next();
    }
    let mut matrix = matrix?;
    rows.clone().next().ok_or_else(|| TextError::new(line, "the matrix has no rows"))?;
    for (line, row) in rows {
        let mut cells = cells_of(row);
        let cost =
            cost_column.map(|place| if place < cells.len() { cells.remove(place) } else { Cow::default() });
        let (label, cells) = cells.split_at(usize::from(has_labels).min(cells.len()));
        let label = label.first().map(|label| plain_name(label));
        matrix.row(line, label.as_deref(), cells.iter().map(|cell| bit(cell).ok_or(cell)))?;
        cost.map_or(Ok(()), |cost| matrix.cost(line, &cost))?;
    }
    Ok(matrix.finish())
}

/// Whether a first line of bits is the header `0,1`, which pandas gives a table of two columns.
fn numbers_two_columns(line: u64, between: Between, head: &Cells, second: &Cells) -> Result<bool, TextError> {
    if !matches!(between, Between::Byte(_)) || head[..] != [&b"0"[..], b"1"] || second.is_empty() {
        return Ok(false);
    }
    // Rows of `True` or `1.0` are written unlike the first line, so that is none of them.
    if second.iter().all(|cell| cell.len() > 1) {
        return Ok(true);
    }
    Err(TextError::new(line, "this could be a header or a row: give the columns names, such as a,b"))
}

fn is_cost_name(name: &[u8]) -> bool {
    name.eq_ignore_ascii_case(b"cost") || name.eq_ignore_ascii_case(b"costs")
}

/// As `Cost (USD)` and `unit_price` do.
fn speaks_of_cost(name: &[u8]) -> bool {
    let mut words = name.split(|byte| !byte.is_ascii_alphabetic());
    words.any(|word| {
        is_cost_name(word) || word.eq_ignore_ascii_case(b"price") || word.eq_ignore_ascii_case(b"weight")
    })
}

fn is_label_name(name: &[u8]) -> bool {
    LABEL_NAMES.iter().any(|label| name.eq_ignore_ascii_case(label.as_bytes()))
}

/// Whether a first column labels its rows, rather than being an item with a slip in it.
fn are_labels<'a>(
    line: u64,
    name: Option<&[u8]>,
    cells: impl Iterator<Item = Cow<'a, [u8]>> + Clone,
) -> Result<bool, TextError> {
    let others = cells.clone().filter(|cell| bit(cell).is_none()).count();
    let is_text = cells.clone().all(|cell| bit(&cell).is_none() && !is_number(&cell));
    let mut seen = HashSet::new();
    let are_distinct = cells.clone().filter(|cell| bit(cell).is_some()).all(|cell| seen.insert(cell));
    match name {
        Some(b"") => Ok(true),
        // A column of nothing but 0 and 1 is an item, unless it may also number one or two rows.
        Some(name) if others == 0 => {
            let numbers_rows =
                is_label_name(name) && are_distinct && cells.map(|cell| bit(&cell)).is_sorted();
            if numbers_rows && name.eq_ignore_ascii_case(b"row") {
                return Err(TextError::blaming(
                    line,
                    name,
                    "this could be an item or the rows' labels: rename it",
                ));
            }
            Ok(numbers_rows)
        }
        _ => Ok(is_text || ((name.is_none_or(is_label_name) || others > 1) && are_distinct)),
    }
}

fn named(line: u64, names: &[Cow<[u8]>]) -> Result<Matrix, TextError> {
    let mut seen = HashSet::new();
    for name in names {
        if name.is_empty() {
            return Err(TextError::new(line, "a column has no name"));
        } else if name.contains(&b'|') {
            return Err(TextError::blaming(line, name, "only Knuth's text has bounds and secondary items"));
        } else if !seen.insert(name) {
            return Err(TextError::blaming(line, name, "two columns have this name"));
        }
    }
    Matrix::named(line, names.iter().map(|name| plain_name(name).into()))
}

fn is_number(cell: &[u8]) -> bool {
    str::from_utf8(cell).is_ok_and(|cell| cell.parse::<f64>().is_ok())
}

/// Whether a line is the number of columns, or those of rows and columns in either order.
fn states_the_size((line, text): (u64, &[u8]), rows: usize, columns: usize) -> Result<bool, TextError> {
    let numbers = text.split(|byte| b" \t\r,".contains(byte)).filter(|word| !word.is_empty()).take(3);
    let numbers: Option<Vec<usize>> = numbers.map(|word| str::from_utf8(word).ok()?.parse().ok()).collect();
    match numbers.as_deref() {
        Some(&[width]) => Ok(width == columns),
        Some(&[a, b]) if [b, a] == [rows, columns] && b < a => Err(TextError::new(
            line,
            format!(
                "{b} could count the rows or the secondary columns: write \"{b} {a}\", or use Knuth's text"
            ),
        )),
        Some(&[a, b]) if [a, b] == [rows, columns] || [b, a] == [rows, columns] => Ok(true),
        Some(&[a, b]) if a.min(b) > 1 => Err(TextError::new(
            line,
            format!("the size is given as {a} by {b}, and the matrix is {rows} by {columns}"),
        )),
        _ => Ok(false),
    }
}

/// A first row with a slip in it is no header: names that are 0 or 1 must be part of a count.
fn is_header(cells: &Cells) -> bool {
    let cells: Cells = match &cells[..] {
        [names @ .., last] if is_cost_name(last) && !names.is_empty() => names.to_vec(),
        _ => cells.clone(),
    };
    let names = &cells[usize::from(cells[0].is_empty() || (cells.len() > 1 && !is_number(&cells[0])))..];
    let counts_from =
        |start: usize| (start..).zip(names).all(|(number, name)| **name == *number.to_string().as_bytes());
    let is_count = (counts_from(0) || counts_from(1)) && (cells[0].is_empty() || names.len() > 1);
    is_count || (cells.iter().all(|cell| bit(cell).is_none()) && !cells.iter().all(|cell| is_number(cell)))
}
