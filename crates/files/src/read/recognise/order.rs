//! The tests for layouts, of which the first that fits is taken, and how much of an input they are shown.

use std::sync::Arc;

use xdoku_sudoku::notation::text::frames::is_comment;
use xdoku_sudoku::notation::{Form, find_on};

use super::{foreign, iss, values};
use crate::read::bytes::limits::MAX_LINE;
use crate::read::bytes::lines::{lines_of, text_of, whole_lines};
use crate::read::bytes::source::Source;
use crate::read::document::is_pickle;
use crate::read::error::ReadError;
use crate::read::error::ReadErrorKind::{Io, NoPuzzles, Options, TooLarge};
use crate::read::json_lines::JsonLines;
use crate::read::lines::Lines;
use crate::read::options::{InputFormat, ReadOptions};
use crate::read::plan::Plan;
use crate::read::rows::decode::RowDecoder;
use crate::read::table::header::Header;
use crate::read::table::layout::Table;
use crate::read::text::layout::Text;

/// Unless the first record settles it, the layout is that of the first of these many bytes which have boards.
const STARTS: [usize; 3] = [32 << 10, 256 << 10, 2 << 20];

pub enum Layout {
    Lines {
        plan: Box<Plan>,
        lines: Arc<dyn Lines>,
        /// The first records have boards.
        has_boards: bool,
        /// The first record is such that no later one could change the plan.
        is_settled: bool,
    },
    /// Its plan is made from its first records, once all of it is at hand.
    Document(InputFormat),
}

type Test = fn(&Start) -> Result<Option<Layout>, ReadError>;

const TESTS: [Test; 8] =
    [as_pickle, as_foreign, as_iss, as_xml, as_values, as_table, as_text, as_empty_table];

/// The start of an input.
struct Start<'a> {
    bytes: &'a [u8],
    /// It is the whole input.
    is_complete: bool,
    options: &'a ReadOptions,
}

/// Reads as much of a source as it takes to know its layout. That depends on its bytes, and not on when they come.
pub fn recognise(source: &mut Source, options: &ReadOptions) -> Result<Layout, ReadError> {
    if let Some(layout) = by_first_record(source, options) {
        return Ok(layout);
    }
    for size in STARTS {
        // One byte more shows whether the start is all there is.
        while source.bytes().len() <= size && !source.has_ended() {
            source.fill(size + 1, true);
        }
        let all = source.bytes();
        let is_last = all.len() <= size || size == STARTS[2];
        let start = Start {
            bytes: &all[..all.len().min(size)],
            is_complete: all.len() <= size && source.is_complete(),
            options,
        };
        match start.layout() {
            Ok(Some(Layout::Lines { has_boards: false, .. })) if !is_last => {}
            Ok(Some(layout)) => return Ok(layout),
            Err(error) if is_last || matches!(error.kind(), Io | NoPuzzles) => return Err(error),
            Ok(None) if is_last => break,
            _ => {}
        }
    }
    source.check(None)?;
    let long_line = lines_of(source.bytes()).position(|line| line.len() > MAX_LINE);
    Err(match long_line {
        Some(line) => ReadError::new(TooLarge, line as u64 + 1, "the line is longer than the limit of 1 MiB"),
        None if source.bytes().is_empty() => {
            ReadError::new(NoPuzzles, None, "no puzzles found: the input is empty")
        }
        None if options.names_a_field() => {
            ReadError::new(Options, 1, "a field is asked for, but the input has no fields with puzzles")
        }
        None if source.has_ended() => ReadError::new(NoPuzzles, 1, "no puzzles found"),
        None => ReadError::new(NoPuzzles, 1, "no puzzles found in the first 2 MiB"),
    })
}

/// The layout of an input whose first record settles it, whatever follows. A program that sends one such record and
/// waits can so be answered, and a file with the same bytes is read alike.
fn by_first_record(source: &mut Source, options: &ReadOptions) -> Option<Layout> {
    let least = options.notation().area();
    let could_be_record = |line: &&[u8]| {
        let is_long = line.len() >= least && line.iter().any(|byte| byte.is_ascii_digit() || *byte == b'.');
        let text = text_of(line);
        (is_long || text.contains("box=") || text.contains("layout=") || find_on(&text).is_some())
            && !is_comment(&text)
    };
    let end = loop {
        source.fill(STARTS[0], true);
        let bytes = &source.bytes()[..source.bytes().len().min(STARTS[0])];
        let line = lines_of(bytes).find(could_be_record);
        match line.map(|line| line.as_ptr_range().end.addr() - bytes.as_ptr().addr()) {
            Some(end) if end < bytes.len() => break end,
            _ if bytes.len() == STARTS[0] || source.has_ended() => return None,
            _ => {}
        }
    };
    let bytes = [&source.bytes()[..end], b"\n"].concat();
    let layout = Start { bytes: &bytes, is_complete: false, options }.layout().ok()??;
    matches!(layout, Layout::Lines { is_settled: true, .. }).then_some(layout)
}

impl Start<'_> {
    fn layout(&self) -> Result<Option<Layout>, ReadError> {
        TESTS.iter().find_map(|test| test(self).transpose()).transpose()
    }

    /// Its whole lines.
    fn text(&self) -> &[u8] {
        if self.is_complete { self.bytes } else { whole_lines(self.bytes) }
    }

    /// The layout that is asked for if it is this one, or else what `test` says.
    fn is(&self, format: InputFormat, test: impl FnOnce() -> bool) -> bool {
        self.options.format.map_or_else(test, |asked| asked == format)
    }
}

/// The lines that are not blank or comments.
fn content_of(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let lines = lines_of(text).map(<[u8]>::trim_ascii);
    lines.filter(|line| !line.is_empty() && !is_comment(&text_of(&line[..line.len().min(200)])))
}

fn as_pickle(start: &Start) -> Result<Option<Layout>, ReadError> {
    Ok(start
        .is(InputFormat::Pickle, || is_pickle(start.bytes))
        .then_some(Layout::Document(InputFormat::Pickle)))
}

fn as_foreign(start: &Start) -> Result<Option<Layout>, ReadError> {
    foreign::refuse_known(start.bytes)?;
    if start.options.format.is_none() {
        foreign::refuse_cover(start.text())?;
    }
    Ok(None)
}

/// Lines that start with a puzzle in a format of variants, whose commas are not a table's.
fn as_iss(start: &Start) -> Result<Option<Layout>, ReadError> {
    let texts: Vec<_> = content_of(start.text()).map(text_of).collect();
    let lines: Vec<&str> = texts.iter().map(|line| &**line).collect();
    let first = lines.first().copied().unwrap_or_default();
    let form = find_on(first).filter(|(form, place)| *form != Form::Fpuzzles && place.len() == first.len());
    let may_be_one =
        form.as_ref().is_some_and(|(form, _)| *form == Form::Iss) && start.options.format.is_none();
    if start.options.format == Some(InputFormat::Iss) || (may_be_one && iss::is_one_puzzle(&lines)?) {
        return Ok(Some(Layout::Document(InputFormat::Iss)));
    } else if form.is_none() {
        return Ok(None);
    }
    let mut layout = as_text(start)?;
    if let Some(Layout::Lines { is_settled, .. }) = &mut layout {
        *is_settled = !may_be_one || iss::is_plainly_whole(first);
    }
    Ok(layout)
}

fn as_xml(start: &Start) -> Result<Option<Layout>, ReadError> {
    let is_xml = start.is(InputFormat::Xml, || start.bytes.trim_ascii_start().starts_with(b"<"));
    Ok(is_xml.then_some(Layout::Document(InputFormat::Xml)))
}

fn as_values(start: &Start) -> Result<Option<Layout>, ReadError> {
    let lines: Vec<&[u8]> = content_of(start.bytes).take(8).collect();
    match start.options.format.or_else(|| values::layout_of(&lines, start.options)) {
        Some(InputFormat::Json) => Ok(Some(Layout::Document(InputFormat::Json))),
        Some(InputFormat::JsonLines) => match JsonLines::of(start.text(), start.options)? {
            Some(layout) => Ok(Some(of_rows(
                Plan::of_rows(InputFormat::JsonLines, &layout.rows, true),
                &layout.rows.clone(),
                Arc::new(layout),
            ))),
            None if start.is_complete || start.bytes.len() == STARTS[2] => {
                Err(ReadError::new(NoPuzzles, 1, "no puzzles found in any field"))
            }
            None => Err(ReadError::new(Options, 1, "no puzzles found in any field")),
        },
        _ => Ok(None),
    }
}

fn as_table(start: &Start) -> Result<Option<Layout>, ReadError> {
    table_with(start, Header::of)
}

fn as_empty_table(start: &Start) -> Result<Option<Layout>, ReadError> {
    table_with(start, Header::of_empty)
}

fn table_with(
    start: &Start,
    find: fn(&[u8], bool, &ReadOptions) -> Option<Header>,
) -> Result<Option<Layout>, ReadError> {
    let text = start.text();
    let header = start
        .options
        .allows(InputFormat::Csv)
        .then(|| find(text, start.is_complete, start.options))
        .flatten();
    let Some(table) =
        header.map(|header| Table::of(header, text, start.is_complete, start.options)).transpose()?.flatten()
    else {
        return Ok(None);
    };
    let mut plan = Plan::of_rows(InputFormat::Csv, &table.rows, true);
    plan.header = table.header.at.as_ref().map_or(Vec::new(), |at| text[at.span.clone()].into());
    Ok(Some(of_rows(plan, &table.rows.clone(), Arc::new(table))))
}

fn of_rows(plan: Plan, rows: &RowDecoder, lines: Arc<dyn Lines>) -> Layout {
    Layout::Lines {
        plan: plan.into(),
        lines,
        has_boards: rows.roles.has_boards,
        is_settled: rows.roles.is_settled,
    }
}

fn as_text(start: &Start) -> Result<Option<Layout>, ReadError> {
    let is_allowed = start.options.allows(InputFormat::Line) || start.options.allows(InputFormat::Grid);
    if !is_allowed || start.options.names_a_field() {
        return Ok(None);
    }
    let Some(text) = Text::of(start.text(), start.is_complete, start.options)? else { return Ok(None) };
    // Words or quotes after a delimiter may be a table's, whose later rows take several lines.
    let last = content_of(start.text()).last().unwrap_or_default();
    let mut later_fields =
        last.iter().take_while(|&&byte| byte != b'#').skip_while(|byte| !b",;\t".contains(byte));
    let is_settled =
        text.is_settled && !last.contains(&b'"') && !later_fields.any(|byte| byte.is_ascii_lowercase());
    Ok(Some(Layout::Lines {
        plan: text.plan().into(),
        has_boards: text.has_boards,
        is_settled,
        lines: Arc::new(text),
    }))
}
