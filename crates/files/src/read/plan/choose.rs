//! Which layout, and which size. Each layout reads the start of the input, and the best reading wins.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::evidence::Evidence;
use super::{Layout, roles};
use crate::read::decode::board::{Board, Draft, Notation, Sizing};
use crate::read::decode::line::sides_on;
use crate::read::decode::names::{Label, names_puzzle};
use crate::read::decode::rows::{cell_share, is_comment, is_rule, plain_lines, width_of, without_plus_signs};
use crate::read::decode::text::{Ending, scan};
use crate::read::entry::{Entry, Roles};
use crate::read::layout::document::Document;
use crate::read::layout::table::{self, Table};
use crate::read::layout::{json_lines, text::Text};
use crate::read::split::delimited::DELIMITERS;
use crate::read::split::lines::{lines_of, text_of, whole_lines};
use crate::read::split::list_text::Parser;
use crate::read::split::pickle::is_pickle;
use crate::read::split::value::{Item, Items};
use crate::read::split::xml;
use crate::read::{InputFormat, ReadError, ReadErrorKind, ReadOptions, Remedy};
use xdoku_sudoku::board::{BoardError, Shape};
use xdoku_sudoku::notation::{Form, find_on, iss};

/// Roles are chosen from a record for each this many bytes, or fewer.
const BYTES_FOR_A_RECORD: usize = 64;

/// A layout, and how it read the start of the input.
pub struct Reading {
    pub layout: Layout,
    pub side: usize,
    pub evidence: Evidence,
    records: usize,
}

impl Reading {
    pub fn score(&self) -> usize {
        self.evidence.score(self.side)
    }

    /// That of records with named fields. `None` if none of those holds anything like a puzzle.
    pub fn of_entries(
        entries: &[Entry],
        options: &ReadOptions,
        line: u64,
        layout: impl FnOnce(Roles) -> Layout,
    ) -> Result<Option<Self>, ReadError> {
        Ok(roles::choose(entries, options, line)?.map(|(roles, evidence)| {
            let side = options.side().or(evidence.side()).unwrap_or(9);
            Self { layout: layout(roles), side, evidence, records: entries.len() }
        }))
    }
}

pub enum Choice {
    Reading(Box<Reading>),
    /// A document, whose plan is made from its first records once all of it is at hand.
    Document(InputFormat),
}

/// The start of an input.
pub struct Prefix<'a> {
    pub bytes: &'a [u8],
    /// It is the whole input.
    pub is_complete: bool,
    pub options: &'a ReadOptions,
}

impl Prefix<'_> {
    /// The reading of an input whose first record settles it, whatever follows. A program that sends one such record
    /// and waits can so be answered, and a file with the same bytes is read alike.
    ///
    /// The outer `None` says that more bytes are needed to tell.
    pub fn settled_by_first_record(&self) -> Option<Option<Reading>> {
        if let Some(form) = self.opening_variant() {
            let is_settled = form != Form::Iss || iss::starts_with_whole_puzzle(&text_of(self.text()));
            return Some(is_settled.then(|| self.as_variant_lines()));
        } else if matches!(self.bytes, [b'[' | b'{', b'\n' | b'\r', ..]) && self.options.format.is_none() {
            // A document is read to its end in any case.
            return Some(None);
        }
        let least = self.options.side().unwrap_or(9).pow(2);
        let is_long = |line: &&[u8]| {
            line.len() >= least
                && line.iter().any(|byte| byte.is_ascii_digit() || *byte == b'.')
                && !is_comment(&text_of(line))
        };
        let line = lines_of(self.bytes).find(is_long)?;
        let end = line.as_ptr().addr() - self.bytes.as_ptr().addr() + line.len();
        let opening = Prefix {
            bytes: &[self.bytes.get(..=end)?, b"\n"].concat(),
            is_complete: false,
            options: self.options,
        };
        let Ok(Some(Choice::Reading(reading))) = opening.choose() else { return Some(None) };
        let is_named = |roles: &Roles| {
            self.options.column.is_some() || roles.puzzle.is_bare() || roles.puzzle.has_step(names_puzzle)
        };
        let quotes = memchr::memchr_iter(b'"', opening.bytes).count();
        let is_certain = match &reading.layout {
            // Words after a delimiter are a table's, whose later rows may take several lines.
            Layout::Text(text) => {
                let later_fields = line.iter().skip_while(|byte| !b",;\t".contains(byte));
                let has_words = reading.side == 9
                    && later_fields.clone().any(u8::is_ascii_alphabetic)
                    && !line.contains(&b'#');
                !text.style.is_grid && quotes == 0 && !has_words && opening.document_format().is_none()
            }
            Layout::Table(_, roles) => is_named(roles) && quotes.is_multiple_of(2),
            Layout::JsonLines(roles) => is_named(roles),
            Layout::Document(..) => false,
        };
        let is_clear = reading.records == 1
            && reading.side * reading.side >= least
            && reading.evidence.symbols(reading.side).is_some();
        let is_puzzle = reading.evidence.unfinished == 1 || line.len() == least;
        Some((is_certain && is_clear && is_puzzle).then_some(*reading))
    }

    /// The best reading. One with no score is the likeliest way to explain what is wrong; `None` if there is none.
    pub fn choose(&self) -> Result<Option<Choice>, ReadError> {
        let opening = self.opening_variant();
        let is_one_iss = || opening == Some(Form::Iss) && iss::is_one_puzzle(&text_of(self.text()));
        if self.options.format.map_or_else(is_one_iss, |format| format == InputFormat::Iss) {
            return Ok(Some(Choice::Document(InputFormat::Iss)));
        } else if opening.is_some() {
            return Ok(Some(Choice::Reading(self.as_variant_lines().into())));
        }
        self.refuse_other_files()?;
        let (options, mut last_resort) = (self.options, None);
        if options.format.map_or(is_pickle(self.bytes), |format| format == InputFormat::Pickle) {
            return Ok(Some(Choice::Document(InputFormat::Pickle)));
        }
        if let Some(format) = self.document_format() {
            let (choice, is_sure) = self.as_values(format)?;
            if is_sure || options.format.is_some() {
                return Ok(choice);
            }
            last_resort = choice;
        }
        let mut readings = Vec::new();
        if options.allows(InputFormat::Csv) {
            let (tables, is_sure) = self.as_tables()?;
            readings = tables;
            if is_sure {
                return Ok(best(readings));
            }
        }
        if !options.names_a_field() {
            readings.extend(self.as_text()?);
        }
        let has_score = readings.iter().any(|reading| reading.score() > 0);
        Ok(if has_score || last_resort.is_none() { best(readings) } else { last_resort })
    }

    fn text(&self) -> &[u8] {
        if self.is_complete { self.bytes } else { whole_lines(self.bytes) }
    }

    fn most_records(&self) -> usize {
        (self.bytes.len() / BYTES_FOR_A_RECORD).max(256)
    }

    /// The first few lines that are not blank or comments.
    fn opening_lines(&self) -> impl Iterator<Item = &[u8]> {
        let is_content =
            |line: &&[u8]| !line.trim_ascii().is_empty() && !is_comment(&text_of(&line[..line.len().min(8)]));
        lines_of(self.bytes).filter(is_content).take(8)
    }

    /// The format of the first line, if that is whole and nothing but a puzzle with rules of its own. JSON has its own
    /// layouts.
    fn opening_variant(&self) -> Option<Form> {
        let first = self.opening_lines().next().filter(|line| self.is_complete || self.is_whole(line))?;
        let line = text_of(first);
        let (form, place) = find_on(&line)?;
        let is_allowed = self.options.allows(InputFormat::Line) && !self.options.names_a_field();
        (is_allowed && form != Form::Fpuzzles && place.len() == line.trim().len()).then_some(form)
    }

    /// Whether a line of the prefix has its end there too.
    fn is_whole(&self, line: &[u8]) -> bool {
        line.as_ptr_range().end < self.text().as_ptr_range().end
    }

    fn as_variant_lines(&self) -> Reading {
        let side = self.options.side().unwrap_or(9);
        Reading {
            layout: Layout::Text(Text::of_variants()),
            side,
            evidence: Evidence::beyond_doubt(side),
            records: 1,
        }
    }

    /// Files that would pass for damaged grids.
    fn refuse_other_files(&self) -> Result<(), ReadError> {
        let refusal = |what: &str| {
            ReadError::new(ReadErrorKind::NoPuzzles, 1, format!("no puzzles found: this is {what}"))
        };
        let content =
            || lines_of(self.text()).filter(|line| !line.trim_ascii().is_empty() && !line.starts_with(b"|"));
        let names = |line| -> Vec<&[u8]> {
            let words =
                <[u8]>::split(line, u8::is_ascii_whitespace).filter(|word| !word.is_empty() && *word != b"|");
            words
                .filter_map(|word| {
                    word.rsplit(|&byte| byte == b'|').next()?.split(|&byte| byte == b':').next()
                })
                .collect()
        };
        let are_distinct = |names: &[&[u8]]| names.iter().collect::<HashSet<_>>().len() == names.len();
        let items = content().next().map_or(Vec::new(), names);
        let known: HashSet<&[u8]> = items.iter().copied().collect();
        let is_option = |line| {
            Some(names(line))
                .is_some_and(|option| are_distinct(&option) && option.iter().all(|name| known.contains(name)))
        };
        let options = || content().skip(1).take(64);
        let is_cover = items.len() > 1
            && !items[0].iter().any(|byte| b"{[(<\",".contains(byte))
            && are_distinct(&items)
            && options().all(is_option)
            && 2 * options().filter(|line| names(line).len() < items.len()).count() > options().count();
        if self.bytes.starts_with(b"version https://git-lfs") {
            Err(refusal("a Git LFS pointer, not the data (run `git lfs pull`)"))
        } else if lines_of(self.bytes)
            .find(|line| !line.starts_with(b"c"))
            .is_some_and(|line| line.starts_with(b"p cnf "))
        {
            Err(refusal("a formula in DIMACS CNF"))
        } else if is_cover && self.options.format.is_none() {
            Err(refusal("an exact-cover problem").with_remedy(Remedy::ReadAsCover))
        } else {
            Ok(())
        }
    }

    /// JSON if it opens with a bracket or an assignment, and XML if with a tag.
    fn document_format(&self) -> Option<InputFormat> {
        let is_code = |line: &[u8]| {
            let line = text_of(&line[..line.len().min(200)]).trim().to_owned();
            let is_name = |c: char| c.is_alphanumeric() || " _.".contains(c);
            let opens = |text: &str| text.starts_with(['[', '{', '(']);
            let value = line.split_once('=').filter(|(target, _)| target.len() < 60).map(|(_, value)| value);
            opens(&line)
                || line.starts_with("array(")
                || line.starts_with("tensor(")
                || value.is_some_and(|value| value.is_empty() || opens(value.trim_start_matches(is_name)))
        };
        let is_data = |line: &[u8]| {
            line.split(|byte| !(byte.is_ascii_digit() || *byte == b'.')).any(|run| run.len() > 60)
        };
        match self.options.format {
            Some(format) => Some(format).filter(|format| {
                matches!(format, InputFormat::Json | InputFormat::JsonLines | InputFormat::Xml)
            }),
            None if self.bytes.trim_ascii_start().starts_with(b"<") => Some(InputFormat::Xml),
            None => self
                .opening_lines()
                .find(|line| is_code(line) || is_data(line))
                .is_some_and(is_code)
                .then_some(InputFormat::Json),
        }
    }

    /// The reading as lists and objects, and whether it leaves no doubt.
    fn as_values(&self, format: InputFormat) -> Result<(Option<Choice>, bool), ReadError> {
        let options = self.options;
        let values: Vec<Result<Item, ReadError>> = match format {
            InputFormat::Xml => xml::parse(&text_of(self.bytes)),
            _ => Parser::of_text(self.bytes, 0, 1).collect(),
        };
        let is_open = values.last().is_some_and(Result::is_err);
        let top: Items = Box::new(values.into_iter());
        let whole: Vec<Entry> =
            Document::new(top, options).map_while(Result::ok).take(self.most_records()).collect();
        let has_fields = |entries: &[Entry]| {
            entries.iter().any(|entry| entry.fields.iter().any(|field| !field.key.is_empty()))
        };
        if format == InputFormat::JsonLines
            || (options.format.is_none()
                && format == InputFormat::Json
                && self.has_a_value_on_each_line(whole.len()))
        {
            let entries: Vec<Entry> =
                json_lines::entries(self.text(), options).take(self.most_records()).collect();
            let line = entries.first().map_or(1, |entry| entry.line);
            let reading = Reading::of_entries(&entries, options, line, Layout::JsonLines)?;
            let is_sure =
                reading.as_ref().is_some_and(|reading| reading.score() > 0) || self.bytes.starts_with(b"{\"");
            return Ok((reading.map(|reading| Choice::Reading(reading.into())), is_sure));
        }
        // What the caller names may lie further on, and is not needed to know the grammar.
        let unnamed = ReadOptions { column: None, answer: None, ..options.clone() };
        let trial = Reading::of_entries(&whole, &unnamed, 1, Layout::JsonLines);
        let is_json = matches!(self.bytes.trim_ascii_start(), [b'{', rest @ ..] if rest.trim_ascii_start().starts_with(b"\""));
        let is_sure = is_json
            || has_fields(&whole)
            || trial.is_ok_and(|reading| reading.is_some_and(|reading| reading.score() > 0));
        Ok((
            (is_sure || is_open || !whole.is_empty() || options.format.is_some())
                .then_some(Choice::Document(format)),
            is_sure,
        ))
    }

    /// One long line is a document, and so are lines that end in commas.
    fn has_a_value_on_each_line(&self, records_as_document: usize) -> bool {
        let lines: Vec<&[u8]> = self.opening_lines().take(4).map(<[u8]>::trim_ascii_end).collect();
        let is_one_record = |line: &[u8]| {
            let entries: Vec<Entry> = json_lines::entries(line, self.options).take(2).collect();
            line.starts_with(b"{")
                || matches!(&entries[..], [entry] if entry.fault.is_none() && entry.fields.iter().any(|field| crate::read::decode::content::holds_boards(&field.value)))
        };
        let is_whole = |line: &[u8]| {
            matches!(line, [b'{', .., b'}'] | [b'[', .., b']'] | [b'(', .., b')'])
                && Parser::of_text(line, 0, 1).all(|item| item.is_ok())
        };
        let is_single = |line: &[u8]| json_lines::entries(line, self.options).take(2).count() == 1;
        match lines[..] {
            [line] => {
                self.text().len() >= line.len()
                    && records_as_document == 1
                    && is_whole(line)
                    && is_single(line)
            }
            [first, second, ..] => {
                let are_objects = lines.iter().all(|line| line.starts_with(b"{\"") && line.len() > 16)
                    && !is_whole(first)
                    && is_whole(second);
                are_objects
                    || (is_whole(first)
                        && is_one_record(first)
                        && is_single(first)
                        && !second.starts_with(b" ")
                        && second.len() > 1)
            }
            [] => false,
        }
    }

    /// The readings as a table, and whether a header says that the input is one.
    fn as_tables(&self) -> Result<(Vec<Reading>, bool), ReadError> {
        let (text, options) = (self.text(), self.options);
        let mut delimiters: Vec<u8> =
            DELIMITERS.into_iter().filter(|delimiter| text.contains(delimiter)).collect();
        if delimiters.is_empty()
            && (options.names_a_field() || options.format.is_some() || text.contains(&b'"'))
        {
            delimiters.extend(if options.names_a_field() && text.contains(&b' ') {
                &b", "[..]
            } else {
                b","
            });
        }
        let (mut headed, mut others, mut doubt) = (Vec::new(), Vec::new(), None);
        for delimiter in delimiters {
            // A row whose quotes the prefix cuts through is no evidence.
            let whole = crate::read::split::delimited::Splitter::new(delimiter).whole_rows(text);
            let text = if self.is_complete { text } else { &text[..whole] };
            let rows = table::first_rows(text, delimiter, self.most_records());
            for spread in table::spread_sides(&rows).into_iter().map(Some).chain([None]) {
                let Some(table) = Table::learn(text, &rows, delimiter, spread, options) else { continue };
                let entries: Vec<Entry> = table.entries(text).take(self.most_records()).collect();
                let (line, is_headed) = (table.header_line.max(1), table.header_line > 0 && table.has_boards);
                match Reading::of_entries(&entries, options, line, |roles| Layout::Table(table, roles)) {
                    Ok(reading) if is_headed => headed.extend(reading),
                    Ok(reading) => others.extend(reading),
                    Err(error) => doubt = doubt.or(Some(error)),
                }
            }
        }
        match doubt {
            Some(error) if headed.iter().chain(&others).all(|reading| reading.score() == 0) => Err(error),
            _ if headed.is_empty() => Ok((others, false)),
            _ => Ok((headed, true)),
        }
    }

    fn as_text(&self) -> Result<Vec<Reading>, ReadError> {
        let lines: Vec<String> = plain_lines(self.text()).collect();
        let content = || lines.iter().filter(|line| !is_comment(line));
        let mut readings = Vec::new();
        if self.options.allows(InputFormat::Line) {
            for side in self.sides(
                content().flat_map(|line| sides_on(&without_plus_signs(line)).collect::<Vec<_>>()),
                1,
            )? {
                readings.extend(
                    Text::of_lines(&lines, self.notation(side))
                        .and_then(|text| self.read_text(text, side, &lines)),
                );
            }
        }
        let is_explained = readings.iter().any(|reading| 2 * reading.score() > 3 * 81 * lines.len());
        if self.options.allows(InputFormat::Grid) && !is_explained {
            let rows = content().filter(|line| {
                !is_rule(line) && cell_share(line, 16) >= 0.7
                    || line.trim_start().starts_with('|') && !is_rule(line)
            });
            // A label or a last separator adds a cell.
            let widths = rows
                .map(|line| width_of(line))
                .filter(|&count| count >= 4)
                .flat_map(|count| [count, count - 1]);
            for (rank, side) in self.sides(widths, 3)?.into_iter().enumerate() {
                // Any line of prose is a damaged row of some size.
                let reading = self.read_text(Text::of_grids(&lines, side), side, &lines);
                readings.extend(
                    reading.filter(|reading| {
                        rank == 0 || reading.score() > 0 || reading.evidence.unfinished > 0
                    }),
                );
            }
        }
        Ok(readings)
    }

    fn notation(&self, side: usize) -> Notation<'_> {
        let sizing = if self.options.side().is_some() { Sizing::Fixed } else { Sizing::Stated };
        Notation { side, sizing, symbols: self.options.symbols.as_ref(), ..Notation::OPEN }
    }

    fn read_text(&self, mut text: Text, side: usize, lines: &[String]) -> Option<Reading> {
        let ending = if self.is_complete { Ending::Nothing } else { Ending::Cut };
        let found = scan(self.text(), &text.style, self.notation(side), ending).records;
        let drafts: Vec<&Draft> = found
            .iter()
            .filter(|(_, is_line)| *is_line || text.style.is_grid)
            .map(|(draft, _)| draft)
            .collect();
        let stand_in = (!text.style.is_grid).then(|| Board::stand_in(side));
        let boards = drafts.iter().filter_map(|draft| draft.puzzle.as_ref().ok());
        let evidence: Evidence = boards
            .filter_map(|board| if board.variant.is_some() { stand_in.as_ref() } else { Some(board) })
            .collect();
        let is_pair = |pair: &&[&Draft]| matches!((&pair[0].puzzle, &pair[1].puzzle), (Ok(puzzle), Ok(full)) if !puzzle.is_full() && puzzle.credit() == 3 && full.completes(puzzle));
        let pairs = drafts.windows(2).filter(is_pair).count();
        text.style.answers_follow = text.style.is_grid && pairs >= 2 && 10 * pairs >= 4 * drafts.len();
        text.style.is_paired |= drafts.iter().any(|draft| draft.answer_field.is_some())
            && !text.style.is_grid
            && 2 * evidence.unfinished < drafts.len();
        let is_labelled =
            |line: &String| Label::of(line.split(':').next().unwrap_or_default()) == Label::Puzzle;
        text.style.has_puzzles = evidence.unfinished > 0
            || !text.style.is_grid
                && drafts.iter().all(|draft| draft.fields.is_empty())
                && !text.style.is_titled
            || lines.iter().any(is_labelled);
        (!found.is_empty()).then_some(Reading {
            layout: Layout::Text(text),
            side,
            evidence,
            records: found.len(),
        })
    }

    /// The sizes to try: the one asked for, or the few most often suggested, and the classic one.
    fn sides(
        &self,
        suggested: impl Iterator<Item = usize>,
        convincing: usize,
    ) -> Result<Vec<usize>, ReadError> {
        if let Some(side) = self.options.side() {
            return Ok(vec![side]);
        }
        let mut votes = BTreeMap::new();
        suggested.for_each(|side| *votes.entry(side).or_insert(0) += side);
        let mut sides: Vec<usize> = votes.keys().copied().collect();
        sides.sort_by_key(|side| Reverse(votes[side]));
        sides.truncate(4);
        if let Some(&side) =
            sides.first().filter(|&&side| side > Shape::MAX_SIDE && votes[&side] / side >= side.min(150))
        {
            return Err(ReadError::new(ReadErrorKind::TooLarge, 1, BoardError::Side(side)));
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
        Ok(sides)
    }
}

/// The reading with the highest score, and of equals the first.
fn best(readings: Vec<Reading>) -> Option<Choice> {
    readings
        .into_iter()
        .min_by_key(|reading| Reverse(reading.score()))
        .map(|reading| Choice::Reading(reading.into()))
}
