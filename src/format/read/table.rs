//! A puzzle in each row of a table: in one column, or spread over a column for each cell.

use std::borrow::Cow;
use std::ops::Range;

use super::cells::{Context, Mark, classic_digits, side_for};
use super::delimited::{Row, Splitter, is_filler};
use super::fields::{Content, Roles, names_puzzle};
use super::records::{Draft, Field, Records};
use super::rows::{board_cells, cell_share, diagnose, is_scientific};
use super::source::{count_lines, take_line};
use super::{ReadError, ReadOptions};

/// The sides that the rows of a sample might be boards of.
pub(super) fn sides_in(rows: &[Row]) -> impl Iterator<Item = usize> {
    rows.iter().flat_map(|row| {
        let in_one = row
            .fields
            .iter()
            .filter(|field| field.len() >= 16)
            .filter_map(|field| side_for(board_cells(field).len()));
        let count = row.fields.len();
        let in_many = [count, count / 2]
            .into_iter()
            .filter(move |_| count >= 16)
            .filter_map(|count| side_for(count.isqrt().pow(2)));
        in_one.chain(in_many)
    })
}

#[derive(Clone, Debug)]
pub(super) struct Table {
    pub delimiter: u8,
    /// The header's line, or 0. Titles come before it.
    header_line: u64,
    header: Vec<String>,
    /// Each column's name and its fields: one, or one for each cell.
    columns: Vec<(String, Range<usize>)>,
    roles: Roles,
}

impl Table {
    /// `None` if the rows are no table of puzzles, or one so plain that it reads as lines.
    pub fn learn(
        rows: &[Row],
        delimiter: u8,
        context: &Context,
        options: &ReadOptions,
    ) -> Result<Option<Self>, ReadError> {
        let (titles, data) =
            rows.split_at(rows.iter().position(|row| is_data(row, context)).unwrap_or(rows.len()));
        let width = data.first().map_or(0, |row| row.fields.len());
        let header = header_among(titles, width, options.column.as_deref());
        let names = header.map_or(&[][..], |row| &row.fields);
        let width = width.max(names.len());
        let name = |i: usize| {
            names
                .get(i)
                .filter(|name| !name.is_empty())
                .cloned()
                .unwrap_or_else(|| format!("column{}", i + 1))
        };
        let spans = spans(data, names, width, context);
        let spread = spans.iter().any(|span| span.len() > 1);
        if header.is_none()
            && options.column.is_none()
            && options.format.is_none()
            && !(spread && spans.len() > 1)
        {
            return Ok(None);
        }
        let columns: Vec<(String, Range<usize>)> =
            spans.into_iter().map(|span| (name(span.start), span)).collect();
        let contents: Vec<(&str, Content)> =
            columns.iter().map(|(name, span)| (name.as_str(), column_content(data, span, context))).collect();
        let header_line = header.map_or(0, |row| row.line);
        let roles = Roles::assign(&contents, options.column.as_deref()).map_err(|cause| {
            ReadError::new(crate::format::ReadErrorKind::Damaged, header_line.max(1), cause)
        })?;
        // With no puzzle named, a column of solutions is a column of full boards.
        let full = || {
            contents
                .iter()
                .position(|&(_, content)| content == Content::Full)
                .filter(|_| contents.iter().all(|&(_, c)| c != Content::Ruined))
        };
        let roles = roles.or_else(|| full().map(|puzzle| Roles { puzzle, solution: None, regions: None }));
        Ok(roles.map(|roles| Self { delimiter, header_line, header: names.to_vec(), columns, roles }))
    }

    pub fn has_header(&self) -> bool {
        self.header_line > 0
    }

    /// The columns that are carried along: all but the puzzle's own, and those with no name and no use.
    fn carried(&self) -> impl Iterator<Item = &(String, Range<usize>)> {
        self.columns
            .iter()
            .enumerate()
            .filter(|&(i, (_, span))| !self.roles.includes(i) && span.len() == 1)
            .map(|(_, column)| column)
    }

    /// Parses whole rows.
    pub fn parse(&self, mut text: &[u8], mut line: u64, context: &Context, records: &mut Records) {
        let mut splitter = Splitter::new(self.delimiter);
        let span = &self.columns[self.roles.puzzle].1;
        let quick = context.is_quick() && span.len() == 1 && self.roles.regions.is_none();
        let has_quotes = memchr::memchr(b'"', text).is_some();
        while !text.is_empty() {
            let row = if has_quotes {
                splitter.take_row(&mut text, true).unwrap_or_default()
            } else {
                take_line(&mut text)
            };
            if line <= self.header_line {
            } else if quick && let Some(digits) = self.plain_puzzle(row, span.start) {
                records.push_quick(context, line, &digits);
            } else if let Some(draft) = self.read(row, &splitter.fields(row), line, context) {
                records.push(context, draft);
            }
            line += 1 + if has_quotes { count_lines(row) } else { 0 };
        }
    }

    /// The field at `index`, if it is an unfinished puzzle and the fields before it are simple.
    #[inline]
    fn plain_puzzle(&self, mut row: &[u8], index: usize) -> Option<[u8; 81]> {
        for _ in 0..index {
            let (field, rest) = row.split_at(memchr::memchr(self.delimiter, row)?);
            row = match field {
                [b'"', .., last]
                    if *last != b'"' || field.iter().filter(|&&byte| byte == b'"').count() != 2 =>
                {
                    return None;
                }
                [b'"'] | [b'#' | b'%' | b'/', ..] => return None,
                _ => &rest[1..],
            };
        }
        let (cells, after) = match row {
            [b'"', quoted @ ..] => quoted
                .split_first_chunk()
                .and_then(|(cells, after)| Some((cells, after.strip_prefix(b"\"")?)))?,
            _ => row.split_first_chunk()?,
        };
        let unfinished =
            |digits: &[u8; 81]| digits.iter().fold(u8::MAX, |least, &digit| least.min(digit)) == 0;
        classic_digits(cells)
            .filter(|digits| after.first().is_none_or(|&byte| byte == self.delimiter) && unfinished(digits))
    }

    fn read(&self, row: &[u8], fields: &[Cow<str>], line: u64, context: &Context) -> Option<Draft> {
        let repeats_header = self.has_header()
            && self.header.iter().eq(fields.iter().map(|name| name.trim().trim_start_matches('\u{FEFF}')));
        if fields.is_empty() || is_filler(row, fields) || repeats_header {
            return None;
        }
        let span = |column: usize| &self.columns[column].1;
        let text = |column| fields.get(span(column).start).map_or("", |field| field.trim());
        let marks = |column| marks_in(fields, span(column));
        let (found, expected) = (fields.len(), self.columns.last().map_or(0, |(_, span)| span.end));
        let shifted = || Err(format!("{found} fields, {expected} expected"));
        let puzzle = match context.board(&marks(self.roles.puzzle)) {
            _ if span(self.roles.puzzle).len() > 1 && found != expected => shifted(),
            // With a field missing, the solution may have slid into the puzzle's column.
            Ok(board) if board.is_full() && found < expected && self.roles.solution.is_some() => shifted(),
            Err(cause) if span(self.roles.puzzle).len() == 1 => {
                let offset = fields
                    .iter()
                    .take(span(self.roles.puzzle).start)
                    .map(|field| field.chars().count() + 1)
                    .sum();
                Err(diagnose(text(self.roles.puzzle), offset, context.side, cause))
            }
            puzzle => puzzle,
        };
        let mut draft = Draft::new(line, puzzle);
        let filled = |&column: &usize| span(column).len() > 1 || !text(column).is_empty();
        draft.map = self.roles.regions.filter(filled).map(marks);
        if context.keep_fields {
            draft.solution = self.roles.solution.filter(filled).map(marks);
            let named =
                |span: &Range<usize>| self.header.get(span.start).is_some_and(|name| !name.is_empty());
            for (name, span) in self.carried() {
                let text = fields.get(span.start).map_or("", |field| field);
                draft.fields.extend((named(span) || !text.is_empty()).then(|| Field::new(name, text)));
            }
            let surplus = fields.iter().zip(1..).skip(expected).filter(|(field, _)| !field.is_empty());
            draft.fields.extend(surplus.map(|(field, number)| Field::new(&format!("column{number}"), field)));
        }
        Some(draft)
    }
}

/// Whether a row has a board, or the remains of one, in a field or spread over many.
fn is_data(row: &Row, context: &Context) -> bool {
    let marks = || row.fields.iter().map(|field| Mark::of_word(field));
    let cells = marks().filter(|mark| mark.is_plausible(context.side)).count();
    // A header may number the cells.
    let too_large =
        marks().filter(|mark| matches!(mark, Mark::Number(n) if *n as usize > context.side)).count();
    let is_spread = row.fields.len() >= context.area()
        && cells + context.side >= context.area()
        && too_large <= context.side;
    is_spread || row.fields.iter().any(|field| !field.is_empty() && content(field, context) != Content::Other)
}

/// The header, among the rows before the first board: titles may come before it, and damaged records after.
fn header_among<'a>(rows: &'a [Row], width: usize, wanted: Option<&str>) -> Option<&'a Row> {
    let fits = |row: &&Row| match row.fields.len() {
        1 => width <= 1 && wanted.is_some(),
        count => width != 1 && count + 1 >= width,
    };
    let clearest = |row: &&Row| {
        let has = |test: &dyn Fn(&str) -> bool| row.fields.iter().any(|name| test(name));
        let names_it = has(&|name| {
            wanted.is_some_and(|wanted| name.eq_ignore_ascii_case(wanted))
                || (names_puzzle(name) && !name.contains(' '))
        });
        // A record starts with an id more often than a header does, unless that numbers the cells.
        let has_number = row.fields.len() < 16 && has(&|name| name.parse::<f64>().is_ok());
        (names_it, !has_number, has(&names_puzzle))
    };
    rows.iter().filter(fits).max_by_key(clearest).filter(|row| {
        row.fields.len() > 1 || wanted.is_some_and(|name| row.fields[0].eq_ignore_ascii_case(name))
    })
}

fn marks_in(fields: &[impl AsRef<str>], span: &Range<usize>) -> Vec<Mark> {
    match fields.get(span.clone()).unwrap_or_default() {
        [one] => board_cells(one.as_ref()),
        many => many.iter().map(|field| Mark::of_word(field.as_ref().trim())).collect(),
    }
}

fn content(field: &str, context: &Context) -> Content {
    match field.len() {
        0 => Content::Ruined,
        _ if is_scientific(field) => Content::Ruined,
        length if 2 * length < context.area() => Content::Other,
        _ => match Content::of(&board_cells(field), context) {
            Content::Other if cell_share(field, context.side) >= 0.9 => Content::Ruined,
            content => content,
        },
    }
}

/// What most of a column holds.
fn column_content(rows: &[Row], span: &Range<usize>, context: &Context) -> Content {
    let of_row = |row: &Row| match span.len() {
        1 => content(row.fields.get(span.start).map_or("", |field| field), context),
        _ => Content::of(&marks_in(&row.fields, span), context),
    };
    let found: Vec<Content> = rows.iter().map(of_row).collect();
    let count = |content| found.iter().filter(|&&other| other == content).count();
    let (unfinished, full, maps) = (count(Content::Unfinished), count(Content::Full), count(Content::Map));
    match () {
        _ if maps > unfinished + full => Content::Map,
        _ if unfinished > 0 && 4 * unfinished >= full => Content::Unfinished,
        _ if full > 0 => Content::Full,
        _ if 2 * count(Content::Ruined) >= found.len() => Content::Ruined,
        _ => Content::Other,
    }
}

/// Groups the fields into columns: each alone, but for runs that hold one cell each and add up to whole boards.
fn spans(rows: &[Row], names: &[String], width: usize, context: &Context) -> Vec<Range<usize>> {
    let area = context.area();
    let is_cell = |field: &str| match Mark::of_word(field) {
        Mark::Number(number) => number as usize <= context.side,
        mark => mark.is_plausible(context.side),
    };
    // Beside cells, a column of small ids looks like more cells. Its name tells it apart, or its counting up does.
    let counts_up = |i: usize| {
        rows.len() > 1
            && (0..=1).any(|from| {
                rows.iter().zip(from..).all(|(row, n)| row.fields.get(i) == Some(&usize::to_string(&n)))
            })
    };
    let holds_cells = |i: usize| {
        let cells = rows.iter().filter(|row| row.fields.get(i).is_some_and(|field| is_cell(field))).count();
        let is_label = names
            .get(i)
            .is_some_and(|name| !name.contains(|c: char| c.is_ascii_digit()) || name.starts_with("Unnamed"))
            || (i == 0 && width % area == 1 && counts_up(0));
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
