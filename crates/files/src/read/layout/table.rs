//! A puzzle in each row of a table: in one column, or spread over a column for each cell.

use std::borrow::Cow;
use std::ops::Range;

use crate::read::ReadOptions;
use crate::read::decode::board::side_for;
use crate::read::decode::content::is_board_like;
use crate::read::decode::field::puzzle_in;
use crate::read::decode::line::is_damaged;
use crate::read::decode::names::{names_puzzle, plainly_names_puzzle};
use crate::read::decode::rows::{is_comment, is_rule};
use crate::read::decoder::Decoder;
use crate::read::entry::{Entry, Roles};
use crate::read::records::Records;
use crate::read::split::delimited::Splitter;
use crate::read::split::lines::{count_lines, take_line, text_of};
use crate::read::split::value::{Item, Value};
use xdoku_sudoku::notation::marks::{Mark, classic_digits};

/// A row of the first few.
pub struct Row {
    line: u64,
    span: Range<usize>,
    fields: Vec<String>,
}

/// The rows of a text that are not blank, rules or comments.
pub fn first_rows(text: &[u8], delimiter: u8, most: usize) -> Vec<Row> {
    let mut splitter = Splitter::new(delimiter);
    let rows = rows_of(text, 1, delimiter).filter_map(|(line, row, span)| {
        let fields = splitter.fields(row);
        // A header may start as a comment does.
        let is_header = fields.len() > 1 && fields[0].trim() == "#";
        (is_header || !is_filler(&fields, 2)).then(|| Row {
            line,
            span,
            fields: fields.iter().map(|field| name_in(field).into()).collect(),
        })
    });
    rows.take(most).collect()
}

fn name_in(field: &str) -> &str {
    field.trim().trim_start_matches('\u{FEFF}')
}

/// Each row with its line and its bytes.
#[inline]
fn rows_of(text: &[u8], mut line: u64, delimiter: u8) -> impl Iterator<Item = (u64, &[u8], Range<usize>)> {
    let (mut rest, splitter, has_quotes) =
        (text, Splitter::new(delimiter), memchr::memchr(b'"', text).is_some());
    std::iter::from_fn(move || {
        let (start, first_line) = (Some(text.len() - rest.len()).filter(|&start| start < text.len())?, line);
        let row = if has_quotes { splitter.take_row(&mut rest, true)? } else { take_line(&mut rest) };
        line += 1 + if has_quotes { count_lines(row) } else { 0 };
        Some((first_line, row, start..text.len() - rest.len()))
    })
}

/// Whether a row is blank, a rule or a comment. One that merely starts like a comment is a record if it could be.
fn is_filler(fields: &[Cow<str>], width: usize) -> bool {
    let is_blank = |field: &str| name_in(field).is_empty() || (is_rule(field) && field.len() < 81);
    let Some(first) = fields.first() else { return true };
    let is_remark = || {
        let has_board = fields.iter().any(|field| is_board_like(&Value::Text(field.to_string())));
        width == 1
            || fields.len() == 1
            || !(has_board
                || (fields.len() == width && !first.trim_start_matches(['#', '%', '/']).starts_with(' ')))
    };
    (fields.iter().all(|field| is_blank(field)) && !matches!(fields, [Cow::Owned(_)]))
        || (is_comment(first) && is_remark())
}

/// The sides of boards that the rows have a field for each cell of.
pub fn spread_sides(rows: &[Row]) -> Vec<usize> {
    let counts = rows.iter().take(8).flat_map(|row| [row.fields.len(), row.fields.len() / 2]);
    let mut sides: Vec<usize> = counts.filter_map(|count| side_for(count.isqrt().pow(2))).collect();
    sides.sort_unstable();
    sides.dedup();
    sides
}

#[derive(Clone, Debug)]
pub struct Table {
    pub delimiter: u8,
    /// The header's line, or 0. Titles come before it.
    pub header_line: u64,
    pub header_bytes: Vec<u8>,
    header: Vec<String>,
    /// Each column's name and its fields: one, or one for each cell.
    columns: Vec<(String, Range<usize>)>,
    /// Some row has a board, or the remains of one.
    pub has_boards: bool,
}

impl Table {
    /// `None` if the rows are no table of puzzles, or one so plain that it reads as lines.
    pub fn learn(
        text: &[u8],
        rows: &[Row],
        delimiter: u8,
        spread: Option<usize>,
        options: &ReadOptions,
    ) -> Option<Self> {
        let (titles, data) =
            rows.split_at(rows.iter().position(|row| is_data(row, spread)).unwrap_or(rows.len()));
        let width = data.first().map_or(0, |row| row.fields.len());
        let has_long_fields = data.iter().flat_map(|row| &row.fields).any(|field| field.contains('\n'));
        let is_asked_for = options.names_a_field() || options.format.is_some();
        let header = header_among(titles, width, options.column.as_deref(), has_long_fields);
        let mut names = header.map_or(Vec::new(), |row| row.fields.clone());
        if data.first().is_some_and(|row| has_unnamed_index(&names, &row.fields)) {
            names.insert(0, String::new());
        }
        let spans = spans(data, &names, width.max(names.len()), spread);
        let is_spread = spans.iter().any(|span| span.len() > 1);
        let is_table = header.is_some() || is_asked_for || has_long_fields || (is_spread && spans.len() > 1);
        if spread.is_some() != is_spread || !is_table {
            return None;
        }
        let name = |i: usize| names.get(i).filter(|name| !name.is_empty()).cloned();
        let column = |(place, span): (usize, Range<usize>)| {
            (name(span.start).unwrap_or_else(|| format!("column{}", place + 1)), span)
        };
        Some(Self {
            delimiter,
            header_line: header.map_or(0, |row| row.line),
            header_bytes: header.map_or(Vec::new(), |row| text[row.span.clone()].into()),
            header: header.map_or(Vec::new(), |row| row.fields.clone()),
            columns: spans.into_iter().enumerate().map(column).collect(),
            has_boards: !data.is_empty(),
        })
    }

    pub fn entries<'a>(&'a self, text: &'a [u8]) -> impl Iterator<Item = Entry> + 'a {
        let mut splitter = Splitter::new(self.delimiter);
        rows_of(text, 1, self.delimiter)
            .filter_map(move |(line, row, span)| self.entry(&splitter.fields(row), line, span))
    }

    /// Parses whole rows.
    pub fn parse(
        &self,
        text: &[u8],
        first_line: u64,
        roles: &Roles,
        decoder: &Decoder,
        records: &mut Records,
    ) {
        let mut splitter = Splitter::new(self.delimiter);
        let own = roles
            .puzzle
            .position
            .and_then(|place| self.columns.get(place))
            .map_or(0..0, |(_, span)| span.clone());
        let is_quick = decoder.is_quick() && roles.is_simple() && !roles.has_rivals && own.len() == 1;
        for (line, row, span) in rows_of(text, first_line, self.delimiter) {
            if is_quick
                && line > self.header_line
                && let Some(digits) = self.plain_puzzle(row, own.start)
            {
                records.push_quick(&digits, line, span, decoder);
                continue;
            }
            let fields = splitter.fields(row);
            if let Some(mut entry) = self.entry(&fields, line, span) {
                entry.fault = self
                    .why_shifted(&fields, &own, &entry, roles, decoder)
                    .or_else(|| self.why_swallowed(row, &own))
                    .map(Into::into);
                decoder.push_entry(&entry, 0, roles, records);
            }
        }
    }

    fn width(&self) -> usize {
        self.columns.last().map_or(0, |(_, span)| span.end)
    }

    /// The field at `index`, if it is an unfinished puzzle, the fields before it are simple, and the row is one line.
    #[inline]
    fn plain_puzzle(&self, mut row: &[u8], index: usize) -> Option<[u8; 81]> {
        for _ in 0..index {
            let (field, rest) = row.split_at(memchr::memchr(self.delimiter, row)?);
            row = match field {
                [b'"', inside @ .., b'"']
                    if !inside.iter().any(|byte| matches!(byte, b'"' | b'\n' | b'\r')) =>
                {
                    &rest[1..]
                }
                [b'"', ..] => return None,
                _ => &rest[1..],
            };
        }
        let (cells, after) = match row {
            [b'"', quoted @ ..] => quoted
                .split_first_chunk()
                .and_then(|(cells, after)| Some((cells, after.strip_prefix(b"\"")?)))?,
            _ => row.split_first_chunk()?,
        };
        let is_unfinished =
            |digits: &[u8; 81]| digits.iter().fold(u8::MAX, |least, &digit| least.min(digit)) == 0;
        let is_last_of_one_line = after.first().is_none_or(|&byte| byte == self.delimiter)
            && (after.len() < 84 || memchr::memchr2(b'\n', b'\r', after).is_none());
        classic_digits(cells).filter(|digits| is_last_of_one_line && is_unfinished(digits))
    }

    fn entry(&self, fields: &[Cow<str>], line: u64, span: Range<usize>) -> Option<Entry> {
        let repeats_header = self.header.iter().eq(fields.iter().map(|name| name_in(name)));
        if line <= self.header_line || repeats_header || is_filler(fields, self.width()) {
            return None;
        }
        let cell = |field: &Cow<str>| Item::new("", Value::of_word(&field.trim().replace(',', ".")));
        let value = |span: &Range<usize>| match span.len() {
            1 => Value::Text(fields.get(span.start).map_or(String::new(), |field| field.to_string())),
            _ => Value::List(fields.iter().take(span.end).skip(span.start).map(cell).collect()),
        };
        let mut items: Vec<Item> =
            self.columns.iter().map(|(name, span)| Item::new(name, value(span))).collect();
        for place in self.width()..fields.len() {
            items.push(Item::new(format!("column{}", items.len() + 1), value(&(place..place + 1))));
        }
        Some(Entry { is_row: true, ..Entry::new(line, span.start as u64..span.end as u64, items) })
    }

    /// With a field too few or too many, another board may have slid into the puzzle's column.
    fn why_shifted(
        &self,
        fields: &[Cow<str>],
        own: &Range<usize>,
        entry: &Entry,
        roles: &Roles,
        decoder: &Decoder,
    ) -> Option<String> {
        let (found, expected) = (fields.len(), self.width());
        let is_uneven = found < expected
            || fields[expected..].iter().any(|field| own.len() > 1 || !field.trim().is_empty());
        let is_full = || {
            entry.find(&roles.puzzle).is_some_and(|(_, value)| {
                puzzle_in(value, decoder.notation()).is_ok_and(|held| held.board.is_full())
            })
        };
        (is_uneven && (own.len() > 1 || roles.has_rivals || (roles.answer.is_some() && is_full())))
            .then(|| format!("{found} fields, {expected} expected"))
    }

    /// Two stray quotes make one field of the rows between them.
    fn why_swallowed(&self, row: &[u8], own: &Range<usize>) -> Option<String> {
        memchr::memchr(b'\n', row)?;
        let is_row = |line: &str| {
            let fields: Vec<&str> = line.split(char::from(self.delimiter)).collect();
            let is_puzzle = |field: &str| {
                field.len() >= 81
                    && field.contains(['.', '0'])
                    && !field.contains(' ')
                    && is_damaged(field, 9)
            };
            fields.len() == self.width()
                && fields.len() > 1
                && fields.get(own.start).is_some_and(|field| is_puzzle(field))
        };
        (text_of(row).lines().filter(|line| is_row(line)).count() > 1)
            .then(|| "a stray quote makes one field of this row and the next".into())
    }
}

/// Whether a row has a board, or the remains of one, in a field or spread over many.
fn is_data(row: &Row, spread: Option<usize>) -> bool {
    let is_spread = |side: usize| {
        let marks = || row.fields.iter().map(|field| Mark::of_word(field));
        // A header may number the cells.
        let too_large = marks().filter(|mark| matches!(mark, Mark::Number(n) if *n as usize > side)).count();
        row.fields.len() >= side * side
            && marks().filter(|mark| mark.is_plausible(side)).count() + side >= side * side
            && too_large <= side
    };
    let has_board = |field: &String| {
        is_board_like(&Value::Text(field.clone())) || (field.len() < 16 && is_damaged(field, 9))
    };
    spread.is_some_and(is_spread) || row.fields.iter().any(has_board)
}

/// The header, among the rows before the first board: titles may come before it, and damaged records after.
fn header_among<'a>(
    rows: &'a [Row],
    width: usize,
    wanted: Option<&str>,
    may_be_alone: bool,
) -> Option<&'a Row> {
    let is_wanted = |name: &str| wanted.is_some_and(|wanted| name.eq_ignore_ascii_case(wanted));
    let fits = |row: &&Row| match &row.fields[..] {
        [name] => width <= 1 && (may_be_alone || is_wanted(name)),
        names if width == 0 => names.iter().any(|name| is_wanted(name) || plainly_names_puzzle(name)),
        names => width > 1 && names.len() + 1 >= width,
    };
    let clearest = |row: &&Row| {
        let has = |test: &dyn Fn(&str) -> bool| row.fields.iter().any(|name| test(name));
        let names_it = has(&|name| is_wanted(name) || (names_puzzle(name) && !name.contains(' ')));
        // A record starts with an id more often than a header does, unless that numbers the cells.
        let has_number = row.fields.len() < 16 && has(&|name| name.parse::<f64>().is_ok());
        (
            names_it,
            !has_number,
            has(&names_puzzle),
            !has(&|name| name.is_empty()),
            row.fields.len() == width,
            std::cmp::Reverse(row.line),
        )
    };
    // Numbers are names only if they count the columns. Otherwise they are a row of a grid.
    let has_names = |row: &&Row| {
        let numbers: Vec<f64> = row.fields.iter().filter_map(|name| name.parse().ok()).collect();
        row.fields.iter().any(|name| name.len() > 1 && name.contains(char::is_alphabetic))
            || row
                .fields
                .iter()
                .all(|name| name.contains(char::is_alphabetic) || name.is_empty() || name == "#")
            || (numbers.len() > 1 && numbers.array_windows().all(|[a, b]| a + 1.0 == *b))
    };
    rows.iter().filter(fits).filter(has_names).max_by_key(clearest)
}

/// R writes no name over the row names, so that each name stands one place to the left of its column.
fn has_unnamed_index(names: &[String], row: &[String]) -> bool {
    let has_board = |place: usize| is_board_like(&Value::Text(row[place].clone()));
    names.len() + 1 == row.len()
        && !has_board(0)
        && names
            .iter()
            .position(|name| names_puzzle(name))
            .is_some_and(|place| !has_board(place) && has_board(place + 1))
}

/// Groups the fields into columns: each alone, but for runs that hold one cell each and add up to whole boards.
fn spans(rows: &[Row], names: &[String], width: usize, spread: Option<usize>) -> Vec<Range<usize>> {
    let Some((side, area)) = spread.map(|side| (side, side * side)) else {
        return (0..width).map(|i| i..i + 1).collect();
    };
    let is_cell = |field: &str| match Mark::of_word(field) {
        Mark::Number(number) => number as usize <= side,
        mark => mark.is_plausible(side),
    };
    // Beside cells, a column of small ids looks like more cells. Its name tells it apart, or its counting up does.
    let counts_up_from =
        |from| rows.iter().zip(from..).all(|(row, n): (_, usize)| row.fields[0] == n.to_string());
    let holds_cells = |i: usize| {
        let cells = rows.iter().filter(|row| row.fields.get(i).is_some_and(|field| is_cell(field))).count();
        let is_label = names
            .get(i)
            .is_some_and(|name| !name.contains(|c: char| c.is_ascii_digit()) || name.starts_with("Unnamed"))
            || (i == 0 && width % area == 1 && rows.len() > 1 && (0..=1).any(counts_up_from));
        width >= area && 2 * cells > rows.len() && !is_label
    };
    let (mut spans, mut at) = (Vec::new(), 0);
    while at < width {
        let run = (at..width).take_while(|&i| holds_cells(i)).count();
        let (size, count) =
            if run > 0 && run.is_multiple_of(area) { (area, run / area) } else { (1, run.max(1)) };
        spans.extend((0..count).map(|i| at + i * size..at + (i + 1) * size));
        at += size * count;
    }
    spans
}
