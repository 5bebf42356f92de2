//! Whether a text is a table, and if so its delimiter, its header and its columns.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use xdoku_sudoku::notation::cells::side_for;
use xdoku_sudoku::notation::marks::Mark;
use xdoku_sudoku::notation::text::damage::has_many_blanks;
use xdoku_sudoku::notation::text::frames::{is_comment, is_rule};

use super::split::{RowsOf, Splitter, unguarded};
use crate::read::bytes::lines::text_of;
use crate::read::decoder::Position;
use crate::read::error::{ReadError, ReadErrorKind};
use crate::read::names::{
    could_name_map, is_missing_value, names_any_answer, names_puzzle, plainly_names_puzzle,
};
use crate::read::options::{InputFormat, ReadOptions};
use crate::read::rows::cell_columns::{check_order, could_name_cell, group};
use crate::read::rows::content::is_board_like;
use crate::read::rows::decode::SAMPLE_ROWS;
use crate::read::text::line::heading_in;

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// So many rows with boards show which columns hold cells.
const DATA_ROWS: usize = 16;

/// How a table is laid out.
#[derive(Debug)]
pub struct Header {
    pub delimiter: u8,
    /// Where the header is, if there is one. Titles come before it.
    pub at: Option<Position>,
    /// The header's fields.
    pub names: Vec<String>,
    /// Each field's name and its columns: one, or one for each cell.
    pub fields: Vec<(String, Range<usize>)>,
    /// The name of a column of boards, if that names a variant, as `diagonal_sudoku` does.
    pub variant_column: Option<Arc<str>>,
}

/// One of the first rows.
struct FirstRow {
    at: Position,
    fields: Vec<String>,
}

/// The first rows under one delimiter.
struct Trial<'a> {
    delimiter: u8,
    /// The rows before the first that has a board: titles, the header, and records that lack their puzzles.
    before: Vec<FirstRow>,
    data: Vec<FirstRow>,
    options: &'a ReadOptions,
}

impl Header {
    /// The table that these whole lines start. The tests are tried in order, each with every delimiter.
    pub fn of(text: &[u8], is_complete: bool, options: &ReadOptions) -> Option<Self> {
        let trials = Trial::all(text, is_complete, options);
        let with_boards = || trials.iter().filter(|trial| !trial.data.is_empty());
        let is_asked_for = options.names_a_field() || options.format == Some(InputFormat::Csv);
        let headless = |trial: &Trial| {
            let header = trial.table(None);
            let has_long_fields =
                trial.data.iter().flat_map(|row| &row.fields).any(|field| field.contains('\n'));
            // A row of nothing but one board's cells is a line.
            let is_spread =
                header.fields.len() > 1 && header.fields.iter().any(|(_, columns)| columns.len() > 1);
            (is_asked_for || has_long_fields || is_spread).then_some(header)
        };
        with_boards()
            .find_map(|trial| Some(trial.table(Some(trial.naming_row()?))))
            .or_else(|| with_boards().find_map(|trial| Some(trial.table(Some(trial.row_of_names()?)))))
            .or_else(|| with_boards().find_map(headless))
    }

    /// A table whose header names the puzzle's column, though none of its first rows has anything like a board.
    pub fn of_empty(text: &[u8], is_complete: bool, options: &ReadOptions) -> Option<Self> {
        let trials = Trial::all(text, is_complete, options);
        trials.iter().find_map(|trial| Some(trial.table(Some(trial.naming_row()?))))
    }

    /// Refuses columns for cells that would be read as another board.
    pub fn check_cell_columns(&self, line: u64) -> Result<(), ReadError> {
        let names: Vec<&str> = self.names.iter().map(String::as_str).collect();
        // With an id, 80 cells would pass for 81.
        if names.len() == 81 && names.iter().filter(|name| could_name_cell(name)).count() == 80 {
            return Err(ReadError::new(ReadErrorKind::Damaged, line, "80 columns for cells, 81 expected"));
        }
        let mut groups = self.fields.iter().filter_map(|(_, columns)| names.get(columns.clone()));
        groups.try_for_each(|names| check_order(names, line))
    }

    /// The number of fields in a row.
    pub fn width(&self) -> usize {
        self.fields.last().map_or(0, |(_, columns)| columns.end)
    }
}

pub fn name_in(field: &str) -> &str {
    field.trim().trim_start_matches('\u{FEFF}')
}

/// Whether a row is blank, a rule or a comment. One that merely starts like a comment is a record if it could be.
pub fn is_filler(row: &[u8], fields: &[Cow<[u8]>], width: usize) -> bool {
    let texts = || fields.iter().map(|field| text_of(field));
    let is_blank = |field: Cow<str>| name_in(&field).is_empty() || (is_rule(&field) && field.len() < 81);
    let Some(first) = texts().next() else { return true };
    let could_be_record = || {
        let is_like_an_id =
            fields.len() == width && !first.trim_start_matches(['#', '%', '/']).starts_with(' ');
        width > 1 && fields.len() > 1 && (is_like_an_id || texts().any(|field| is_board_like(&field)))
    };
    let is_dashes = fields.len() >= 16 && fields.iter().all(|field| matches!(**field, [] | [b'-']));
    // A table of one column writes a missing value as two quotes.
    is_dashes || (texts().all(is_blank) && row != b"\"\"") || (is_comment(&first) && !could_be_record())
}

impl<'a> Trial<'a> {
    /// One for each delimiter that the text has, those that cut its rows first. A table of one column has none.
    fn all(text: &[u8], is_complete: bool, options: &'a ReadOptions) -> Vec<Self> {
        let mut delimiters: Vec<u8> =
            DELIMITERS.into_iter().filter(|delimiter| text.contains(delimiter)).collect();
        let is_asked_for = options.names_a_field() || options.format.is_some() || options.holds_answers;
        if delimiters.is_empty() && (is_asked_for || text.contains(&b'"')) {
            delimiters.push(b',');
        }
        delimiters.extend((options.names_a_field() && text.contains(&b' ')).then_some(b' '));
        let mut trials: Vec<Self> = delimiters
            .into_iter()
            .map(|delimiter| Self::new(text, delimiter, is_complete, options))
            .collect();
        trials.sort_by_key(|trial| {
            trial.data.first().or(trial.before.first()).is_none_or(|row| row.fields.len() == 1)
        });
        trials
    }

    fn new(text: &[u8], delimiter: u8, is_complete: bool, options: &'a ReadOptions) -> Self {
        let mut trial = Self { delimiter, before: Vec::new(), data: Vec::new(), options };
        let mut splitter = Splitter::new(delimiter);
        for (at, row) in RowsOf::new(text, delimiter, 1, is_complete).take(SAMPLE_ROWS) {
            splitter.split(row);
            // A header may start as a comment does.
            let is_header = splitter.fields.len() > 1 && splitter.fields[0].trim_ascii() == b"#";
            if !is_header && is_filler(row, &splitter.fields, 2) {
                continue;
            }
            let fields = splitter.fields.drain(..).map(|field| name_in(&text_of(&unguarded(field))).into());
            let row = FirstRow { at, fields: fields.collect() };
            if trial.data.is_empty() && !row.has_board() {
                trial.before.push(row);
            } else if trial.data.len() < DATA_ROWS {
                trial.data.push(row);
            } else {
                break;
            }
        }
        trial
    }

    fn width(&self) -> usize {
        self.data.first().map_or(0, |row| row.fields.len())
    }

    /// The first row that has the name of the puzzle's column in it.
    fn naming_row(&self) -> Option<&FirstRow> {
        let options = self.options;
        let is_asked =
            |name: &String| options.column.as_ref().is_some_and(|asked| name.eq_ignore_ascii_case(asked));
        let is_named = |name: &String| match options.holds_answers {
            true => names_any_answer(name) && !name.contains(' '),
            false if self.data.is_empty() => plainly_names_puzzle(name),
            false => names_puzzle(name) && !name.contains(' '),
        };
        let has_long_fields = self.data.iter().any(|row| row.fields[0].contains('\n'));
        let heads_one_column =
            |name| is_asked(name) || has_long_fields || (options.holds_answers && is_named(name));
        // A spreadsheet fills the row of a title with empty fields.
        let is_title = |row: &FirstRow| {
            let is_last = self.before.last().is_some_and(|last| last.at.line == row.at.line);
            row.filled() == 1 && row.fields.len() > 2 && !is_last
        };
        self.before.iter().filter(|row| !is_title(row)).find(|row| match &row.fields[..] {
            [name] => self.width() <= 1 && heads_one_column(name),
            names => {
                names.iter().any(|name| is_asked(name) || is_named(name)) && row.is_as_wide_as(self.width())
            }
        })
    }

    /// The first row with a name for every column, or else the last that has names for some.
    fn row_of_names(&self) -> Option<&FirstRow> {
        let fits = |row: &&FirstRow| {
            let is_a_row = row.has_missing_value() || self.data.iter().any(|other| row.is_like(other));
            self.width() > 1
                && row.filled() > 1
                && row.is_as_wide_as(self.width())
                && row.has_names()
                && !is_a_row
        };
        // The index of a data frame has no name.
        let is_whole = |row: &&FirstRow| {
            row.fields[1..].iter().all(|name| !name.is_empty()) && row.fields.len() <= self.width()
        };
        self.before.iter().filter(fits).find(is_whole).or_else(|| self.before.iter().rfind(fits))
    }

    fn table(&self, header: Option<&FirstRow>) -> Header {
        let mut names = header.map_or(Vec::new(), |row| row.fields.clone());
        let rows_end_in_delimiter =
            self.data.iter().all(|row| row.fields.last().is_some_and(String::is_empty));
        if !rows_end_in_delimiter && has_unnamed_index(&names, &self.data[0].fields) {
            names.insert(0, String::new());
        }
        // The first row may be two that have lost the line end between them.
        let words = self.data.iter().take(1).flat_map(|row| &row.fields).flat_map(|field| field.split(' '));
        let has_two_puzzles = words.filter(|word| has_many_blanks(word)).count() > 1;
        let is_joined = self.width() + 1 == 2 * names.len() && has_two_puzzles && !rows_end_in_delimiter;
        let width = if is_joined { names.len() } else { self.width().max(names.len()) };
        let holds_cells: Vec<bool> =
            (0..width).map(|column| self.holds_cells(column, names.get(column))).collect();
        let field = |(place, columns): (usize, Range<usize>)| {
            let name = names.get(columns.start).filter(|name| !name.is_empty()).cloned();
            (name.unwrap_or_else(|| format!("column{}", place + 1)), columns)
        };
        let columns = self.data.first().into_iter().flat_map(|row| names.iter().zip(&row.fields));
        let mut of_boards = columns.filter(|(name, field)| is_board_like(field) && !could_name_map(name));
        let variant_column = of_boards.find_map(|(name, _)| heading_in(name.as_bytes()));
        Header {
            variant_column,
            delimiter: self.delimiter,
            at: header.map(|row| row.at.clone()),
            names: header.map_or(Vec::new(), |row| row.fields.clone()),
            fields: group(&holds_cells).into_iter().enumerate().map(field).collect(),
        }
    }

    /// Beside cells, a column of small ids looks like more cells. Its name tells it apart, or its counting up does.
    fn holds_cells(&self, column: usize, name: Option<&String>) -> bool {
        let Some(side) = side_of_cells(self.width()) else { return false };
        let fields = || self.data.iter().filter_map(|row| row.fields.get(column));
        let counts_from =
            |first: usize| fields().zip(first..).all(|(field, number)| *field == number.to_string());
        let is_index = column == 0 && self.width() % (side * side) == 1 && (counts_from(0) || counts_from(1));
        let has_cells = 2 * fields().filter(|field| is_cell(field, side)).count() > self.data.len();
        has_cells && name.map_or(!is_index, |name| could_name_cell(name))
    }
}

impl FirstRow {
    fn filled(&self) -> usize {
        self.fields.iter().filter(|field| !field.is_empty()).count()
    }

    /// Whether it could be the header of rows of this width. R leaves out the name of the first column.
    fn is_as_wide_as(&self, width: usize) -> bool {
        self.fields.len() + 1 >= width || self.fields.len() > 1 && width < 16
    }

    /// Whether it has a board, or the remains of one, in a field or spread over many.
    fn has_board(&self) -> bool {
        let is_spread = side_of_cells(self.fields.len()).is_some_and(|side| {
            let cells = self.fields.iter().filter(|field| is_cell(field, side));
            // A row of a large grid is as long as a small board, so that must have no stray cell and some givens.
            let is_small_board =
                || self.fields.iter().skip(1).all(|field| is_cell(field, side) || field.len() > 2);
            let givens = cells.clone().filter(|field| matches!(mark_in(field), Mark::Number(1..))).count();
            cells.count() + side >= side * side && (side >= 9 || (is_small_board() && givens >= side))
        });
        // A header may have `x` for names, and a title has empty fields after it.
        let has_digits =
            || self.fields.iter().any(|field| field == "." || matches!(mark_in(field), Mark::Number(_)));
        (is_spread && has_digits()) || self.fields.iter().any(|field| is_board_like(field))
    }

    fn has_missing_value(&self) -> bool {
        self.fields.iter().any(|field| is_missing_value(field))
    }

    /// Whether some column has the same word in both rows, numbers apart, as with `p1` and `p2`. A header's would not.
    fn is_like(&self, other: &Self) -> bool {
        let stem = |field: &str| field.replace(|c: char| c.is_ascii_digit(), "");
        let are_alike = |(own, other): (&String, &String)| {
            stem(own).contains(char::is_alphabetic) && stem(own) == stem(other)
        };
        other.has_board() && self.fields.iter().zip(&other.fields).any(are_alike)
    }

    /// Numbers are names only if they count the columns.
    fn has_names(&self) -> bool {
        let numbers: Vec<f64> = self.fields.iter().filter_map(|name| name.parse().ok()).collect();
        let count_up = numbers.len() > 1 && numbers.windows(2).all(|pair| pair[0] + 1.0 == pair[1]);
        count_up || (numbers.is_empty() && self.fields.iter().any(|name| name.contains(char::is_alphabetic)))
    }
}

/// The side of the boards, if a row of this width has room for a column for each cell of one or two.
fn side_of_cells(width: usize) -> Option<usize> {
    let sides = [width, width / 2].into_iter().filter_map(|count| side_for(count.isqrt().pow(2)));
    sides.min_by_key(|side| (*side != 9, width % (side * side)))
}

/// A spreadsheet in many languages has a comma for the decimal point.
fn mark_in(field: &str) -> Mark {
    Mark::of_word(&field.replace(',', "."))
}

fn is_cell(field: &str, side: usize) -> bool {
    match mark_in(field) {
        Mark::Number(number) => number as usize <= side,
        mark => mark.is_plausible(side),
    }
}

/// R writes no name over the row names, so that each name stands one place to the left of its column.
fn has_unnamed_index(names: &[String], row: &[String]) -> bool {
    let has_board = |place: usize| is_board_like(&row[place]);
    let is_shifted = |place: usize| !has_board(place) && has_board(place + 1);
    let are_cells = side_for(names.len()).is_some() && names.iter().all(|name| could_name_cell(name));
    names.len() + 1 == row.len()
        && !has_board(0)
        && (names.iter().position(|name| names_puzzle(name)).is_some_and(is_shifted)
            || (are_cells && row[0] == "1"))
}
