//! Which layout, and which size.
//!
//! Each layout reads a sample at each size that the sample suggests, and the reading that explains most cells wins.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::blocks::{self, Blocks};
use super::cells::{Context, plain, side_for};
use super::delimited::{DELIMITERS, Splitter};
use super::lines::{Lines, words_of};
use super::list_text::ListText;
use super::nested::Harvester;
use super::records::Records;
use super::rows::{cells_of, is_comment};
use super::source::{lines_of, text_of};
use super::table::{self, Table};
use super::{InputFormat, ReadError, ReadOptions};
use crate::sudoku::{Grid, Shape};

/// A layout whose records end with lines, so that any thread can parse any stretch of them.
#[derive(Debug)]
pub(super) enum Rowwise {
    Lines(Lines, Context),
    Table(Table, Context),
    JsonLines(Harvester),
}

impl Rowwise {
    pub fn parse(&self, text: &[u8], first_line: u64, after_gap: bool, records: &mut Records) {
        match self {
            Self::Lines(lines, context) => lines.parse(text, first_line, after_gap, context, records),
            Self::Table(table, context) => table.parse(text, first_line, context, records),
            Self::JsonLines(harvester) => {
                drop(parse_json_lines(harvester.clone(), text, first_line, records))
            }
        }
    }
}

fn parse_json_lines(harvester: Harvester, text: &[u8], first_line: u64, records: &mut Records) -> Harvester {
    let mut parser = ListText::new(harvester);
    for (number, line) in (first_line..).zip(lines_of(text)) {
        if !line.trim_ascii().is_empty() && !is_comment(&text_of(line)) {
            parser.feed_line(line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(line), number, records);
        }
    }
    parser.into_harvester()
}

pub(super) enum Layout {
    Rowwise(Rowwise),
    Blocks(Blocks, Context),
    ListText(Harvester),
}

/// A layout, and how it read the sample.
pub(super) struct Reading {
    pub layout: Layout,
    pub sample: Records,
    /// The cells of the readable boards. Those that clash count for less, since a wrong layout makes clashes.
    /// So do small ones that are nearly empty, which are likelier the rows of a sparse large board.
    pub score: usize,
}

impl Reading {
    fn new(layout: Layout, sample: Records) -> Self {
        let puzzles = sample.iter().filter_map(|record| record.puzzle().ok());
        let weight = |puzzle: &Grid| match puzzle.shape().side() {
            side @ ..9 if puzzle.givens() + 1 < side => 1,
            _ if puzzle.clash().is_some() => 2,
            _ => 3,
        };
        let score = puzzles.map(|puzzle| puzzle.shape().area() * weight(&puzzle)).sum();
        Self { layout, sample, score }
    }

    fn rowwise(layout: Rowwise, text: &[u8]) -> Self {
        let mut sample = Records::default();
        layout.parse(text, 1, true, &mut sample);
        Self::new(Layout::Rowwise(layout), sample)
    }
}

/// The start of an input.
pub(super) struct Sample<'a> {
    /// All that has been read, and the whole lines among it that are tried.
    pub head: &'a [u8],
    pub text: &'a [u8],
    /// The text is the whole input.
    pub complete: bool,
    pub options: &'a ReadOptions,
}

impl Sample<'_> {
    /// The best reading. One with no score is the likeliest way to explain what is wrong; `None` if there is none.
    pub fn detect(&self) -> Result<Option<Reading>, ReadError> {
        let lines: Vec<String> = lines_of(self.text).map(|line| plain(&text_of(line)).into()).collect();
        let allowed = |format| self.options.format.is_none_or(|wanted| wanted == format);
        let mut readings = self.nested()?;
        if readings.iter().any(|reading| reading.score > 0) {
            return Ok(best(readings));
        }
        if allowed(InputFormat::Csv) {
            readings.extend(self.tables()?);
        }
        // A header says more than any count does.
        let headed = |reading: &Reading| matches!(&reading.layout, Layout::Rowwise(Rowwise::Table(table, _)) if table.has_header());
        if readings.iter().any(|reading| headed(reading) && reading.score > 0) {
            readings.retain(headed);
            return Ok(best(readings));
        }
        if allowed(InputFormat::Line) && (self.options.column.is_none() || readings.is_empty()) {
            let words = lines.iter().filter(|line| !is_comment(line)).flat_map(|line| {
                let whole = line.contains([' ', ',', ';', '\t', '|', '/']).then(|| cells_of(line).len());
                words_of(line).map(|(_, word)| word.len()).chain(whole)
            });
            for context in self.contexts(words.filter_map(side_for), 1)? {
                readings.extend(
                    Lines::learn(&lines, &context)
                        .map(|lines| Reading::rowwise(Rowwise::Lines(lines, context), self.text)),
                );
            }
        }
        let explained =
            readings.iter().any(|reading| reading.score >= 3 * 81 * lines.len() / 2 && reading.score > 0);
        if allowed(InputFormat::Grid) && !explained {
            for context in self.contexts(blocks::sides_in(&lines), 3)? {
                readings.extend(self.blocks(&lines, context));
            }
        }
        Ok(best(readings))
    }

    /// The readings as lists, if the sample opens with a bracket or an assignment.
    fn nested(&self) -> Result<Vec<Reading>, ReadError> {
        let (format, mut readings) = (self.options.format, Vec::new());
        let is_code = |line: &&[u8]| {
            let line = text_of(&line[..line.len().min(200)]).trim().to_owned();
            let is_name = |c: char| c.is_alphanumeric() || " _.".contains(c);
            let value = line.split_once('=').filter(|(target, _)| target.len() < 60).map(|(_, value)| value);
            let call = line.starts_with("array(") || line.starts_with("tensor(");
            call || line.starts_with(['[', '{', '('])
                || value.is_some_and(|value| {
                    value.is_empty() || value.trim_start_matches(is_name).starts_with(['[', '{', '('])
                })
        };
        let content = lines_of(self.head).filter(|line| {
            !line.trim_ascii().is_empty() && !is_comment(&text_of(&line[..line.len().min(8)]))
        });
        let opening: Vec<&[u8]> = content.take(4).collect();
        let data = |line: &&[u8]| {
            line.split(|byte| !(byte.is_ascii_digit() || *byte == b'.')).any(|run| run.len() > 60)
        };
        if format.is_none() && !opening.iter().find(|line| is_code(line) || data(line)).is_some_and(is_code) {
            return Ok(readings);
        }
        if format.is_none_or(|format| format == InputFormat::JsonLines) {
            let mut sample = Records::default();
            let harvester = parse_json_lines(Harvester::new(self.options)?, self.text, 1, &mut sample);
            let good = |record: &super::Record| record.index().is_ok();
            let opens_whole = sample.iter().next().is_some_and(|record| good(&record))
                || opening.iter().all(|line| line.starts_with(b"{") && line.len() > 16);
            // One long line is a document, and so are lines that end in commas.
            if format.is_some()
                || (opens_whole
                    && opening.len() > 1
                    && !opening[0].trim_ascii_end().ends_with(b",")
                    && !opening[1].starts_with(b" "))
            {
                readings.push(Reading::new(Layout::Rowwise(Rowwise::JsonLines(harvester)), sample));
            }
        }
        if format.is_none_or(|format| format == InputFormat::Json)
            && readings.iter().all(|reading| reading.score == 0)
        {
            let (mut parser, mut sample) = (ListText::new(Harvester::new(self.options)?), Records::default());
            let failed = parser
                .feed(self.head, self.complete, &mut sample)
                .and_then(|_| parser.check_closed())
                .is_err();
            parser.salvage(&mut sample);
            if format.is_some() || failed || !sample.is_empty() {
                readings.push(Reading::new(Layout::ListText(Harvester::new(self.options)?), sample));
            }
        }
        Ok(readings)
    }

    fn tables(&self) -> Result<Vec<Reading>, ReadError> {
        let (mut readings, mut doubt) = (Vec::new(), None);
        let mut delimiters: Vec<u8> =
            DELIMITERS.into_iter().filter(|delimiter| self.text.contains(delimiter)).collect();
        if delimiters.is_empty() && (self.options.column.is_some() || self.options.format.is_some()) {
            delimiters.push(b',');
        }
        for delimiter in delimiters {
            let rows = Splitter::new(delimiter).sample(self.text);
            for context in self.contexts(table::sides_in(&rows), 1)? {
                match Table::learn(&rows, delimiter, &context, self.options) {
                    Ok(table) => readings.extend(
                        table.map(|table| Reading::rowwise(Rowwise::Table(table, context), self.text)),
                    ),
                    Err(error) => doubt = doubt.or(Some(error)),
                }
            }
        }
        match doubt {
            Some(error) if readings.iter().all(|reading| reading.score == 0) => Err(error),
            _ => Ok(readings),
        }
    }

    fn blocks(&self, lines: &[String], context: Context) -> Option<Reading> {
        let (blocks, mut sample) = (Blocks::learn(lines, context.side), Records::default());
        let mut trial = blocks.clone();
        (1..).zip(lines).for_each(|(number, line)| trial.feed(line, number, &context, &mut sample));
        if !self.complete {
            trial.drop_partial(context.side);
        }
        trial.finish(&context, &mut sample);
        (!sample.is_empty()).then(|| Reading::new(Layout::Blocks(blocks, context), sample))
    }

    /// The sizes to try: the one asked for, or the few most often suggested, and the classic one.
    fn contexts(
        &self,
        suggested: impl Iterator<Item = usize>,
        convincing: usize,
    ) -> Result<Vec<Context>, ReadError> {
        let context = |side| {
            Context::new(side, self.options)
                .map_err(|error| ReadError::new(crate::format::ReadErrorKind::Damaged, None, error))
        };
        if let Some(side) = self.options.side() {
            return Ok(vec![context(side)?]);
        }
        let mut votes = BTreeMap::new();
        suggested.for_each(|side| *votes.entry(side).or_insert(0) += side);
        let mut sides: Vec<usize> = votes.keys().copied().collect();
        sides.sort_by_key(|side| Reverse(votes[side]));
        sides.truncate(4);
        if let Some(side) =
            sides.first().filter(|&&side| side > Shape::MAX_SIDE && votes[&side] / side >= side.min(150))
        {
            return Err(ReadError::new(
                crate::format::ReadErrorKind::Damaged,
                1,
                crate::sudoku::BoardError::Side(*side),
            ));
        }
        sides.retain(|&side| Shape::with_side(side).is_ok());
        // Where no size reads anything, the first explains the fault, and that is 9 unless a larger one
        // was suggested `convincing` times.
        if !sides.first().is_some_and(|&side| side > 9 && votes[&side] >= convincing * side) {
            sides.retain(|&side| side != 9);
            sides.insert(0, 9);
        } else if !sides.contains(&9) {
            sides.push(9);
        }
        sides.into_iter().map(context).collect()
    }
}

/// The reading with the highest score, and of equals the first.
fn best(readings: Vec<Reading>) -> Option<Reading> {
    readings.into_iter().min_by_key(|reading| Reverse(reading.score))
}
