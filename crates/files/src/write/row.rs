//! One record and its finding as the cells of a table. Every format with columns takes its values from here.

use std::io::Write;
use std::sync::Arc;

use xdoku_sudoku::board::{Grid, Symbols};
use xdoku_sudoku::notation::draw::draw_line;
use xdoku_sudoku::notation::fault::Remedy;
use xdoku_sudoku::notation::iss;
use xdoku_sudoku::solve::Verdict;

use super::cells::CellKind;
use super::columns::{Origin, for_each_carried, keys_of, stays_in_solution};
use super::finding::{Finding, Value};
use super::header::{Content, Header, RulesPlace};
use super::schema::Role;
use super::spelling::{Spelling, is_iss_in_table};
use crate::record::{Field, FieldList, Subject};

/// What one row leaves for the next, so that a row allocates nothing. Use one cache with one header.
#[derive(Debug, Default)]
pub struct RowCache {
    spelling: Option<Spelling>,
    /// The list of columns that the next two are about.
    list: Option<Arc<FieldList>>,
    /// For each of its columns, the place among those that the header carries.
    places: Vec<Option<usize>>,
    verdict: Option<usize>,
    /// For each of those places, the field that the present record has there.
    origins: Vec<Option<Origin>>,
    /// The present record's fields that have no place.
    late: Vec<Origin>,
}

impl RowCache {
    /// Finds the columns of a record's fields. Returns where its own verdict is.
    #[inline]
    fn place_fields(&mut self, header: &Header, subject: &Subject) -> Option<Origin> {
        let record = subject.record();
        self.origins.clear();
        self.late.clear();
        if record.batch().is_bare() {
            return None;
        }
        let list = record.batch().columns();
        if !self.list.as_ref().is_some_and(|known| Arc::ptr_eq(known, list)) {
            self.learn_list(header, list);
        }
        self.origins.resize(header.carried.len(), None);
        for_each_carried(record, header.schema, self.verdict, |field, origin| {
            match self.places[field.column()] {
                Some(place) => self.origins[place] = Some(origin),
                None if header.is_selected => {}
                None => self.late.push(origin),
            }
        })
    }

    #[cold]
    fn learn_list(&mut self, header: &Header, list: &Arc<FieldList>) {
        self.places = keys_of(list).iter().map(|key| header.carried.get(key).copied()).collect();
        self.verdict = list.find("verdict");
        self.list = Some(Arc::clone(list));
    }
}

/// A record and its finding, ready to give the value of any column.
pub struct Row<'a> {
    pub(super) header: &'a Header,
    input: &'a str,
    subject: &'a Subject<'a>,
    finding: &'a Finding<'a>,
    /// The record's puzzle, even if it is refused. The blank that a new puzzle is made on is none.
    read: Option<Grid<'a>>,
    spelling: &'a Spelling,
    origins: &'a [Option<Origin>],
    late: &'a [Origin],
    old_verdict: Option<Origin>,
}

impl<'a> Row<'a> {
    /// The row for a record of the input with this name.
    #[inline(always)]
    pub fn new(
        header: &'a Header,
        cache: &'a mut RowCache,
        input: &'a str,
        subject: &'a Subject<'a>,
        finding: &'a Finding<'a>,
    ) -> Self {
        let old_verdict = cache.place_fields(header, subject);
        let rules = finding.puzzle.as_ref().map_or(subject.record().batch().puzzles().rules(), Grid::rules);
        let symbols = if header.is_of_arrays { &Symbols::FROM_ONE } else { subject.symbols() };
        Self {
            header,
            input,
            subject,
            finding,
            read: subject.as_read().filter(|_| header.schema.role() != Role::Make),
            spelling: Spelling::cached(&mut cache.spelling, rules, symbols, header.usual_layout),
            origins: &cache.origins,
            late: &cache.late,
            old_verdict,
        }
    }

    /// Appends a column's value as text, with no quoting.
    #[inline]
    pub fn spell(&self, content: Content, out: &mut Vec<u8>) -> CellKind {
        match content {
            Content::Puzzle => match &self.finding.puzzle {
                Some(puzzle) => self.spell_puzzle(puzzle, out),
                None => self.spell_old_puzzle(out),
            },
            Content::OldPuzzle => self.spell_old_puzzle(out),
            Content::Verdict => self.spell_verdict(out),
            Content::KeptVerdict => match self.old_verdict.and_then(|origin| self.field(origin)) {
                Some(field) if !field.text().is_empty() || self.finding.verdict.is_none() => {
                    spell_field(field, out)
                }
                _ => self.spell_verdict(out),
            },
            Content::Solution => self.spell_board(self.finding.solution.as_ref(), out),
            Content::KeptSolution => match self.subject.record().answer_field() {
                Some(field) if stays_in_solution(field) => spell_field(field, out),
                Some(field) if field.name() == "solution" => {
                    self.spell_board(self.subject.answer_board().as_ref(), out)
                }
                _ => self.spell_board(self.finding.solution.as_ref(), out),
            },
            Content::Own(place) => {
                self.spell_value(self.finding.values.get(place).unwrap_or(&Value::Missing), out)
            }
            Content::Carried(place) => {
                self.carried(place).map_or(CellKind::Missing, |field| spell_field(field, out))
            }
            Content::Regions => append(self.own_map(), CellKind::Plain, out),
            Content::Rules => append(self.rule_words().as_bytes(), CellKind::Text, out),
            Content::File => append(self.input.as_bytes(), CellKind::Text, out),
            Content::Line => spell_number(Some(self.subject.line()), out),
            Content::Givens => spell_number(self.puzzle().map(|puzzle| puzzle.givens() as u64), out),
            Content::Guesses => spell_number(self.finding.guesses, out),
        }
    }

    /// The digits of a column's board, if it has one. A refused puzzle has none, since it would pass for any other.
    #[inline]
    pub fn digits(&self, content: Content) -> Option<&[u8]> {
        let own = || self.read.as_ref().filter(|_| self.subject.index().is_ok());
        let board = match content {
            Content::Puzzle => self.finding.puzzle.as_ref().or_else(own),
            Content::OldPuzzle => own(),
            Content::KeptSolution if self.finding.solution.is_none() => {
                return own().and(self.subject.answer().ok());
            }
            Content::Solution | Content::KeptSolution => self.finding.solution.as_ref(),
            Content::Own(place) => match self.finding.values.get(place)? {
                Value::Board(board) | Value::Form(board) => Some(board),
                _ => None,
            },
            _ => None,
        };
        board.map(Grid::cells)
    }

    /// The field at this place among those that the header carries, if the record has it.
    #[inline]
    pub(super) fn carried(&self, place: usize) -> Option<Field<'a>> {
        self.field((*self.origins.get(place)?)?)
    }

    /// The record's fields that the header has no column for.
    #[inline]
    pub(super) fn late_fields(&self) -> impl Iterator<Item = (Field<'a>, Origin)> {
        self.late.iter().filter_map(|&origin| Some((self.field(origin)?, origin)))
    }

    /// The value of the `rules` column. ISS text needs none.
    #[inline]
    pub(super) fn rule_words(&self) -> &str {
        match self.puzzle() {
            Some(puzzle) if !is_iss_in_table(self.subject, puzzle.rules()) => &self.spelling.in_table,
            _ => "",
        }
    }

    #[inline]
    fn puzzle(&self) -> Option<&Grid<'a>> {
        self.finding.puzzle.as_ref().or(self.read.as_ref())
    }

    #[inline]
    fn field(&self, origin: Origin) -> Option<Field<'a>> {
        origin.field(self.subject.record())
    }

    /// The jigsaw's map, if it came with the record or is new.
    fn own_map(&self) -> &[u8] {
        let record = self.subject.record();
        let is_own = record.brought_map() || !record.batch().puzzles().rules().is_jigsaw();
        if is_own && self.puzzle().is_some() { &self.spelling.map } else { &[] }
    }

    #[inline]
    fn spell_verdict(&self, out: &mut Vec<u8>) -> CellKind {
        self.finding.verdict.map_or(CellKind::Missing, |word| append(word.as_bytes(), CellKind::Plain, out))
    }

    #[inline]
    fn spell_old_puzzle(&self, out: &mut Vec<u8>) -> CellKind {
        match &self.read {
            None => self.spell_malformed(out),
            Some(puzzle) if self.header.is_selected => {
                // The columns that cast a doubt may be left out.
                if self.subject.record().remedy() == Some(&Remedy::AsRead) {
                    _ = write!(out, "{}: ", Verdict::Refused);
                }
                self.spell_puzzle(puzzle, out)
            }
            Some(puzzle) => match self.late_puzzle_field() {
                Some(field) => spell_field(field, out),
                None => self.spell_puzzle(puzzle, out),
            },
        }
    }

    /// The puzzle's field, if it holds more than a board, such as a prompt, and there is no other column for that.
    #[inline]
    fn late_puzzle_field(&self) -> Option<Field<'a>> {
        let is_late =
            !self.header.can_grow && self.late.iter().any(|origin| matches!(origin, Origin::Puzzle));
        self.subject.record().puzzle_field().filter(|_| is_late)
    }

    /// Appends a malformed record's text. If that might read as a board, `malformed: ` before it keeps it malformed.
    #[cold]
    fn spell_malformed(&self, out: &mut Vec<u8>) -> CellKind {
        let record = self.subject.record();
        let field = record.puzzle_field();
        let text = field.map(Field::text).or(record.text()).unwrap_or_default();
        if text.is_empty() {
            return field.map_or(CellKind::Missing, |field| spell_field(field, out));
        }
        let mark = format!("{}: ", Verdict::Malformed);
        let is_one_word = text.chars().all(|symbol| symbol.is_alphanumeric() || ".*_-~=".contains(symbol));
        let is_read_as_before = is_one_word || (field.is_some() && !self.header.is_selected);
        if text.starts_with(&mark) || (is_read_as_before && text.parse::<Grid>().is_err()) {
            return match field {
                Some(field) => spell_field(field, out),
                None => append(text.as_bytes(), CellKind::Text, out),
            };
        }
        append((mark + text).as_bytes(), CellKind::Text, out)
    }

    #[inline]
    fn spell_puzzle(&self, puzzle: &Grid, out: &mut Vec<u8>) -> CellKind {
        if is_iss_in_table(self.subject, puzzle.rules()) {
            return append(iss::text_of(puzzle).as_bytes(), CellKind::Text, out);
        }
        draw_line(out, puzzle, self.subject.symbols());
        match self.header.rules_place {
            RulesPlace::AfterCells => self.spelling.follow_cells(out),
            RulesPlace::Known if !self.spelling.map.is_empty() && !self.own_map().is_empty() => {
                out.push(b' ');
                out.extend_from_slice(&self.spelling.map);
            }
            RulesPlace::Known | RulesPlace::Column => {}
        }
        CellKind::Plain
    }

    #[inline]
    fn spell_board(&self, board: Option<&Grid>, out: &mut Vec<u8>) -> CellKind {
        let Some(board) = board else { return CellKind::Missing };
        // ISS text has no symbols of a record's own, and a solution must be in the digits of the puzzle beside it.
        let rules = self.finding.puzzle.as_ref().map_or(board.rules(), Grid::rules);
        if is_iss_in_table(self.subject, rules) {
            draw_line(out, board, &rules.shape().symbols());
        } else {
            draw_line(out, board, self.subject.symbols());
        }
        CellKind::Plain
    }

    fn spell_value(&self, value: &Value, out: &mut Vec<u8>) -> CellKind {
        match value {
            Value::Missing => CellKind::Missing,
            Value::Text(text) => append(text.as_bytes(), CellKind::Text, out),
            Value::Json(text) => append(text.as_bytes(), CellKind::Json, out),
            Value::Number(number) => spell_number(Some(*number), out),
            Value::Tenths(tenths) => {
                spell_number(Some(tenths / 10), out);
                append(&[b'.', b'0' + (tenths % 10) as u8], CellKind::Json, out)
            }
            Value::AtLeast(number) => {
                out.extend_from_slice(b">=");
                spell_number(Some(*number), out);
                CellKind::Plain
            }
            Value::Board(board) => self.spell_board(Some(board), out),
            Value::Form(form) => {
                draw_line(out, form, &Symbols::FROM_ONE);
                CellKind::Plain
            }
            Value::Cells(cells) => {
                for (place, cell) in cells.iter().enumerate() {
                    _ = write!(out, "{}{cell}", if place == 0 { "" } else { " " });
                }
                CellKind::Plain
            }
            Value::Place => {
                _ = write!(out, "{}:{}", self.input, self.subject.line());
                CellKind::Text
            }
        }
    }
}

#[inline]
fn append(bytes: &[u8], kind: CellKind, out: &mut Vec<u8>) -> CellKind {
    out.extend_from_slice(bytes);
    kind
}

#[inline]
pub(super) fn spell_field(field: Field, out: &mut Vec<u8>) -> CellKind {
    let kind = if field.is_null() {
        return CellKind::Missing;
    } else if field.is_json() {
        CellKind::Json
    } else if field.is_plain() {
        CellKind::Plain
    } else {
        CellKind::Text
    };
    append(field.text().as_bytes(), kind, out)
}

#[inline]
fn spell_number(number: Option<u64>, out: &mut Vec<u8>) -> CellKind {
    let Some(number) = number else { return CellKind::Missing };
    append(itoa::Buffer::new().format(number).as_bytes(), CellKind::Json, out)
}
