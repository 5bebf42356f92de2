//! A problem as JSON: one list of lists, or a list on each line. The inner lists are rows of a matrix, or sets.
//! Sets may also be the values of one object, whose keys then label them.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde_json::Value;
use serde_json::value::RawValue;

use super::format::ProblemFormat;
use super::matrix::{Matrix, bit};
use super::sets::{Sets, plain_name};
use xdoku_cover::text::check_memory;
use xdoku_cover::{TextError, TextProblem};

/// A list of the shortest values takes this many bytes in memory for each of its own, while it grows.
const BYTES_FOR_A_BYTE: usize = 20;
const DESCRIBING_KEYS: [&str; 8] =
    ["universe", "items", "sets", "subsets", "options", "cost", "costs", "weights"];
const EXPECTED: &str =
    "a problem in JSON is a list of lists, or an object of lists: rows of 0 and 1, or the names in each set";

pub fn read(text: &[u8], format: Option<ProblemFormat>) -> Result<TextProblem, TextError> {
    check_memory(BYTES_FOR_A_BYTE * text.len()).map_err(|error| TextError::refusing(1, b"", error))?;
    let values: Vec<&RawValue> =
        serde_json::Deserializer::from_slice(text).into_iter().collect::<Result<_, _>>().map_err(
            |error| TextError::new(error.line().max(1) as u64, format!("bad JSON ({error}): {EXPECTED}")),
        )?;
    let mut labels = Vec::new();
    let rows = match values[..] {
        [only] if only.get().starts_with('{') => {
            let rows;
            (labels, rows) = members(only)?.into_iter().unzip();
            rows
        }
        [only] => elements(only).ok_or_else(|| TextError::new(1, EXPECTED))?,
        _ => values,
    };
    // Each row with its line. They come in order, so the text is gone through once.
    let numbered = || {
        rows.iter().scan((1, 0), |(line, counted), &row| {
            let start = row.get().as_ptr().addr() - text.as_ptr().addr();
            *line +=
                memchr::memchr_iter(b'\n', &text[std::mem::replace(counted, start)..start]).count() as u64;
            Some(elements(row).map(|cells| (*line, cells)).ok_or_else(|| TextError::new(*line, EXPECTED)))
        })
    };
    let first =
        numbered().next().transpose()?.ok_or_else(|| TextError::new(1, "the problem has no options"))?;
    let is_matrix = match format {
        Some(format) => format == ProblemFormat::Matrix,
        None => looks_like_a_matrix(&rows)?,
    };
    if is_matrix && format.is_none() && !labels.is_empty() {
        let cause = "these lists of 0 and 1 could be rows, columns or sets: name the form, as matrix for rows or as sets";
        return Err(TextError::new(1, cause));
    }
    if format.is_none() {
        check_is_plain(&labels, &rows)?;
    }
    let label = |number: u64| labels.get(number as usize - 1).map(Vec::as_slice);
    if is_matrix {
        let mut matrix = Matrix::numbered(first.0, first.1.len())?;
        for (number, row) in (1..).zip(numbered()) {
            let (line, cells) = row?;
            let cells = cells.iter().map(|cell| cell_bit(cell).ok_or(cell.get()));
            matrix.row(line, label(number), cells).map_err(|error| error.in_option(number))?;
        }
        return Ok(matrix.finish());
    }
    let mut sets = Sets::new();
    for (number, row) in (1..).zip(numbered()) {
        let (line, cells) = row?;
        let named = |cell| {
            name(cell).ok_or_else(|| TextError::blaming(line, cell.get().as_bytes(), "this is no name"))
        };
        let names: Result<Vec<_>, _> = cells.into_iter().map(named).collect();
        names
            .and_then(|names| sets.option(line, label(number), names.iter().map(|name| &**name)))
            .map_err(|error| error.in_option(number))?;
    }
    sets.finish()
}

/// Refuses what could be sets, but is more likely a description of the problem or a table.
fn check_is_plain(labels: &[Vec<u8>], rows: &[&RawValue]) -> Result<(), TextError> {
    let is_description =
        |label: &&Vec<u8>| DESCRIBING_KEYS.iter().any(|key| label.eq_ignore_ascii_case(key.as_bytes()));
    if let Some(key) = labels.iter().find(is_description) {
        let cause =
            "this could name a set or describe the problem: give only the sets, or name the form as sets";
        return Err(TextError::blaming(1, key, cause));
    }
    let [head, below @ ..] = rows else { return Ok(()) };
    let names = serde_json::from_str::<Vec<String>>(head.get()).unwrap_or_default();
    let is_row = |row: &&RawValue| {
        let cells = elements(row).unwrap_or_default();
        cells.len() == names.len()
            && cells.iter().filter(|cell| cell_bit(cell).is_none()).count() < names.len().min(2)
    };
    if !below.is_empty()
        && names.iter().any(|name| bit(name.as_bytes()).is_none())
        && below.iter().all(is_row)
    {
        return Err(TextError::new(
            1,
            "this could be a header or a set: save the table as CSV, or name the form as sets",
        ));
    }
    Ok(())
}

fn elements(value: &RawValue) -> Option<Vec<&RawValue>> {
    serde_json::from_str(value.get()).ok()
}

/// An object's keys, as the output shows them, and its values, in the order of the text.
fn members(object: &RawValue) -> Result<Vec<(Vec<u8>, &RawValue)>, TextError> {
    let text = object.get();
    let by_key: BTreeMap<String, &RawValue> =
        serde_json::from_str(text).or(Err(TextError::new(1, EXPECTED)))?;
    let start = |value: &RawValue| value.get().as_ptr().addr() - text.as_ptr().addr();
    let by_start: BTreeMap<usize, &RawValue> =
        by_key.into_values().map(|value| (start(value), value)).collect();
    let mut end = 0;
    let mut members = Vec::new();
    for (start, value) in by_start {
        // A map keeps only the last value of a key, so more than a key between two values is a set that it lost.
        let between = text[end..start].trim_matches(|letter: char| "{,: \t\r\n".contains(letter));
        let key: String = serde_json::from_str(between).map_err(|_| {
            let line = 1 + text[..end].matches('\n').count() as u64;
            TextError::blaming(line, between.as_bytes(), "two sets have this name")
        })?;
        members.push((plain_name(key.as_bytes()).into_owned(), value));
        end = start + value.get().len();
    }
    Ok(members)
}

fn cell_bit(cell: &RawValue) -> Option<bool> {
    bit(cell.get().trim_matches('"').as_bytes())
}

/// Rows of 0 and 1 are sets of those two names only if their lengths differ and none has a name twice.
fn looks_like_a_matrix(rows: &[&RawValue]) -> Result<bool, TextError> {
    let is_all_bits = |row: &&RawValue| {
        let cells = row.get().as_bytes().split(|byte| b"[],\"".contains(byte)).map(<[u8]>::trim_ascii);
        cells.filter(|cell| !cell.is_empty()).all(|cell| bit(cell).is_some())
    };
    if !rows.iter().all(is_all_bits) {
        return Ok(false);
    } else if rows.iter().any(|row| row.get()[1..].contains('[')) {
        return Err(TextError::new(1, "the matrix has more than two dimensions: make each option one row"));
    }
    let lengths = rows.iter().map(|row| elements(row).map_or(0, |cells| cells.len()));
    let (shortest, longest) =
        lengths.fold((usize::MAX, 0), |(least, most), length| (least.min(length), most.max(length)));
    Ok(shortest == longest || longest > 2)
}

/// A string, a number, or a list such as a cell's coordinates. Those that print alike are one name.
fn name(cell: &RawValue) -> Option<Cow<'_, [u8]>> {
    let text = cell.get();
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(text.as_bytes().into());
    }
    let name = match serde_json::from_str(text).ok()? {
        Value::String(name) => name,
        Value::Number(number) => {
            number.as_f64().filter(|_| number.is_f64()).map_or(number.to_string(), |float| float.to_string())
        }
        list @ Value::Array(_) => return Some(list.to_string().into_bytes().into()),
        _ => return None,
    };
    Some(plain_name(name.as_bytes()).into_owned().into())
}
