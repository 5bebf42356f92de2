//! From a row of fields to a record.

use std::borrow::Cow;
use std::sync::Arc;

use xdoku_sudoku::board::Rules;
use xdoku_sudoku::notation::cells::{Held, Notation, Sizing};
use xdoku_sudoku::notation::marks::{classic_digits, digit_range};
use xdoku_sudoku::notation::rules_text::StatedRules;
use xdoku_sudoku::notation::text::field::{marks_in, puzzle_in};
use xdoku_sudoku::solve::Verdict;

use super::roles::{Address, Roles};
use super::row::{Field, Row, Value};
use super::rule_fields::{Bearing, Note, gather, is_harmless};
use crate::read::decoder::Decoder;
use crate::read::error::{Fault, ReadError, Remedy};
use crate::read::names::{names_answer, names_puzzle, names_regions};
use crate::read::options::ReadOptions;
use crate::read::phrases::{Reach, doubt_in};
use crate::record::{Batch, FieldList, FieldType, Records, Scalar};

/// Roles are given by at most so many of an input's first rows.
pub const SAMPLE_ROWS: usize = 1000;

/// The places of the fields that are not carried as the others are.
#[derive(Default)]
struct Used {
    puzzle: Option<usize>,
    /// The puzzle's field has more than a board in it, or none that can be read.
    keeps_puzzle: bool,
    answer: Option<usize>,
    /// Fields whose rules are in force, and will be written anew.
    map: Option<usize>,
    rules: Option<usize>,
}

/// A puzzle with all that its record says about it.
struct Decoded {
    held: Held,
    rules: Rules,
    doubt: Option<String>,
}

#[derive(Debug)]
pub struct RowDecoder {
    pub decoder: Arc<Decoder>,
    pub roles: Roles,
    /// For each of the decoder's columns.
    bearings: Vec<Bearing>,
    /// A puzzle of 81 digits needs no more than a glance at the other fields.
    is_quick: bool,
    /// The first records lack a field that later ones may have.
    has_stray_delimiters: bool,
}

impl RowDecoder {
    /// For rows that are known by their places in these `columns`, or else by their keys. `None` if no field of the
    /// first rows holds anything like a puzzle. An error names this line.
    pub fn new(
        rows: &[Row],
        columns: Option<FieldList>,
        options: &ReadOptions,
        line: u64,
    ) -> Result<Option<Self>, ReadError> {
        let Some(roles) = Roles::of(rows, columns.is_some(), options, line)? else { return Ok(None) };
        let columns = columns.unwrap_or_else(|| keys_of(rows));
        let holds_integers = |column| {
            matches!(columns.field_type(column), Some(FieldType { scalar: Scalar::Integer { .. }, depth: 0 }))
        };
        let bearing = |column| match Bearing::of(columns.name(column)) {
            Bearing::Words(_) if holds_integers(column) => Bearing::None,
            Bearing::None if roles.rivals.iter().any(|rival| rival == columns.name(column)) => {
                Bearing::Puzzle
            }
            bearing => bearing,
        };
        let bearings = (0..columns.len()).map(bearing).collect();
        let decoder = Decoder::new(options, roles.shown.clone(), columns)?;
        let is_quick = decoder.takes_classic_digits()
            && roles.map.is_none()
            && roles.possible_map.is_none()
            && !roles.puzzle.is_nested()
            && !options.holds_answers;
        let mut fields = rows.iter().flat_map(|row| row.fields.iter().enumerate());
        let has_stray_delimiters = fields.any(|(place, field)| is_stray_delimiter(place, field));
        Ok(Some(Self { decoder: decoder.into(), roles, bearings, is_quick, has_stray_delimiters }))
    }

    /// Whether a column of plain values bears on the records.
    pub fn needs_column(&self, column: usize) -> bool {
        let is_at = |address: &Address| address.place == Some(column);
        // The answer is the evidence for a record with a doubt.
        let may_have_doubts = || {
            let mut others = (0..self.bearings.len()).filter(|&other| self.roles.puzzle.place != Some(other));
            self.roles.has_more_than_cells
                || self.roles.possible_map.is_some()
                || others.any(|other| self.bearings[other] != Bearing::None)
        };
        self.decoder.options().keep_fields
            || self.bearings[column] != Bearing::None
            || is_at(&self.roles.puzzle)
            || self.roles.map.as_ref().is_some_and(is_at)
            || (self.roles.answer.as_ref().is_some_and(is_at) && may_have_doubts())
    }

    /// Whether every record has the fields of the first, and none of those gives rules or a map.
    pub fn is_uniform(&self) -> bool {
        self.roles.puzzle.place.is_some()
            && self.roles.map.is_none()
            && !self.roles.has_more_than_cells
            && !self.has_stray_delimiters
            && !self.bearings.iter().any(|bearing| bearing.is_rule())
    }

    /// Appends the record of a row.
    #[inline]
    pub fn push(&self, row: &Row, records: &mut Records) {
        let Some((place, digits)) = self.plain_puzzle(row) else { return self.push_any(row, records) };
        let batch = self.decoder.push_digits(row.at.clone(), &digits, records);
        if self.decoder.options().keep_fields {
            let mut used = Used { puzzle: Some(place), ..Used::default() };
            self.take_answer(row, &mut used, batch);
            self.carry(row, &used, batch);
        }
    }

    /// The place and the digits of a puzzle that is 81 cells, if no other field has anything to say about it.
    #[inline]
    fn plain_puzzle(&self, row: &Row) -> Option<(usize, [u8; 81])> {
        if !self.is_quick || row.fault.is_some() || row.miscount.is_some() {
            return None;
        }
        let mut puzzle = None;
        for (place, field) in row.fields.iter().enumerate() {
            if is_at(&self.roles.puzzle, place, field) {
                puzzle = puzzle.is_none().then_some(Some(place))?;
            } else if !is_harmless(&field.value, self.bearings[self.column_of(place, field)?]) {
                return None;
            }
        }
        let digits = match &row.fields[puzzle?].value {
            Value::Text(text) => classic_digits((**text).try_into().ok()?),
            Value::Numbers { numbers, .. } => {
                <[u8; 81]>::try_from(&**numbers).ok().filter(|digits| digit_range(digits).1 <= 9)
            }
            Value::Literal(_) => None,
        };
        puzzle.zip(digits.filter(|digits| self.roles.answer.is_none() || digits.contains(&0)))
    }

    fn push_any(&self, row: &Row, records: &mut Records) {
        let source = self.puzzle_field(row);
        if self.decoder.options().holds_answers {
            // Such a record is only its field, which can't be read until its puzzle is known.
            let is_puzzle = |(place, field): &(usize, &Field)| {
                source.as_ref().is_ok_and(|(answer, _)| answer != place) && names_puzzle(&field.name())
            };
            let puzzle = row.fields.iter().enumerate().find(is_puzzle);
            let text = source
                .ok()
                .filter(|(_, value)| !value.is_missing())
                .map_or(Vec::new(), |(_, value)| value.carried().0.into());
            let batch = self.decoder.push_malformed(
                row.at.clone(),
                row.fault.clone().unwrap_or("".into()),
                &[],
                records,
            );
            if let Some((_, puzzle)) = puzzle {
                batch.set_puzzle_field(0, &puzzle.value.text(), false);
            }
            return batch.set_answer_field(0, &self.decoder.carried(&text, u64::MAX), false);
        }
        let mut used = Used::default();
        if let Ok((place, _)) = &source {
            used.puzzle = Some(*place).filter(|_| !self.roles.puzzle.is_nested());
            used.keeps_puzzle = true;
        }
        let batch = match source.clone().and_then(|(_, value)| self.decode(row, &value, &mut used)) {
            Ok(Decoded { held, rules, doubt }) => {
                used.keeps_puzzle =
                    held.is_in_prose || held.board.variant.as_ref().is_some_and(|variant| variant.has_more);
                self.decoder.push_puzzle(row.at.clone(), &held, &rules, doubt, records)
            }
            Err(fault) => {
                used.map = None;
                used.rules = None;
                let field = source.as_ref().map_or(Cow::Borrowed(&[][..]), |(_, value)| value.bytes());
                let text = if row.text.is_empty() { &field } else { row.text };
                self.decoder.push_malformed(row.at.clone(), fault, text, records)
            }
        };
        self.take_answer(row, &mut used, batch);
        if self.decoder.options().keep_fields {
            self.carry(row, &used, batch);
        }
    }

    fn decode(&self, row: &Row, value: &Value, used: &mut Used) -> Result<Decoded, Fault> {
        let mut notes = Vec::new();
        for (place, field) in row.fields.iter().enumerate().filter(|&(place, _)| used.puzzle != Some(place)) {
            let bearing = self
                .column_of(place, field)
                .map_or_else(|| Bearing::of(&field.name()), |column| self.bearings[column]);
            gather(field, bearing, place, &mut notes);
        }
        let stated = notes.iter().filter_map(Note::stated).reduce(StatedRules::and);
        let mut held = self.board_in(row, value, stated.as_ref())?;
        self.check_fields(row, &held)?;
        held.stated = stated.into_iter().chain(held.stated).reduce(StatedRules::and);
        used.rules = notes
            .iter()
            .find(|note| row.fields[note.place].name() == "rules" && note.stated().is_some())
            .map(|note| note.place);

        let is_map =
            |note: &&Note| names_regions(&note.name) && marks_in(&note.text).len() == held.board.cells.len();
        let planned = self
            .roles
            .map
            .as_ref()
            .and_then(|address| find(address, row))
            .filter(|(_, map)| !map.is_missing());
        let planned = planned.map(|(place, map)| (place, map.text().into_owned()));
        if let Some((place, map)) =
            planned.or_else(|| notes.iter().find(is_map).map(|note| (note.place, note.text.clone())))
        {
            held.map = Some(marks_in(&map));
            used.map = Some(place).filter(|_| row.fields[place].value.text() == map);
            notes.retain(|note| note.text != map);
        }
        let rules = self.decoder.rulebook.rules_of(&held)?;
        let prose = held.is_in_prose.then(|| value.text());
        let mut doubt =
            prose.and_then(|prose| doubt_in(&prose, Reach::Prose, &rules, "the text around the board"));
        for note in &notes {
            let own = note.apply(&mut held, &rules)?;
            doubt = doubt.or(own);
        }
        if let Some(name) = self.roles.possible_map.as_ref().filter(|_| !rules.is_jigsaw()) {
            doubt.get_or_insert_with(|| {
                format!("a rule may be hidden in the field {name}, which looks like a map")
            });
        }
        Ok(Decoded { held, rules, doubt })
    }

    fn board_in(&self, row: &Row, value: &Value, stated: Option<&StatedRules>) -> Result<Held, Fault> {
        if value.is_missing() {
            return Err("the puzzle is missing".into());
        }
        let notation =
            stated.map_or(self.decoder.notation(), |stated| self.decoder.notation().as_stated(stated));
        let text = value.text();
        // Our tables have one of these words before a text that would otherwise pass for a sound puzzle.
        if let Some((word @ ("malformed" | "refused"), _)) = text.split_once(": ") {
            return Err(format!(
                "an earlier run marked this puzzle as {word}: mend it, and remove that word"
            )
            .into());
        }
        puzzle_in(&text, notation).or_else(|fault| {
            // A board that we have given a verdict was read whole, whatever its size.
            let is_verdict = |word: Verdict| word != Verdict::Malformed;
            let has_verdict = |field: &Field| {
                *field.name == *b"verdict" && field.value.text().parse().is_ok_and(is_verdict)
            };
            match notation.sizing == Sizing::Stated && row.fields.iter().any(has_verdict) {
                true => puzzle_in(&text, Notation { sizing: Sizing::Any, ..notation }),
                false => Err(fault),
            }
        })
    }

    /// Checks that the fields are the ones that the roles were given to.
    fn check_fields(&self, row: &Row, held: &Held) -> Result<(), Fault> {
        // With a field too few or too many, another board may have slid into the puzzle's column, or a rule out of its own.
        let could_slide = || {
            !self.roles.rivals.is_empty()
                || (self.roles.answer.is_some() && held.board.is_full())
                || (row.fields.len() > self.bearings.len()
                    && self.bearings.iter().any(|bearing| bearing.is_rule()))
        };
        if let Some(miscount) = row.miscount.as_ref().filter(|_| could_slide()) {
            return Err(miscount.clone());
        }
        if held.board.is_full() && self.answer_is_its_puzzle(row, held) {
            return Err("the puzzle and its solution have changed places".into());
        }
        let mut new_fields =
            row.fields.iter().enumerate().filter(|(place, field)| self.column_of(*place, field).is_none());
        match new_fields.next().filter(|_| self.roles.grades_stored_answer) {
            Some((_, field)) => {
                Err(Fault::with_remedy(format!("{} may be the answer", field.name()), Remedy::NameAnswer))
            }
            None => Ok(()),
        }
    }

    /// Whether the answer is this full board with blanks in it, as when tables with other headers were joined.
    fn answer_is_its_puzzle(&self, row: &Row, full: &Held) -> bool {
        let options = self.decoder.options();
        let stored =
            self.roles.answer.as_ref().filter(|_| options.column.is_none() && !options.prefer_prediction);
        let Some((_, answer)) = stored.and_then(|address| find(address, row)) else { return false };
        puzzle_in(&answer.text(), self.decoder.notation()).is_ok_and(|other| {
            let mut pairs = other.board.cells.iter().zip(&full.board.cells);
            !other.board.is_full() && pairs.all(|(&given, &digit)| given == 0 || given == digit)
        })
    }

    /// The place of the puzzle's field, and the puzzle's value.
    fn puzzle_field<'a>(&self, row: &'a Row) -> Result<(usize, Cow<'a, Value<'a>>), Fault> {
        let address = &self.roles.puzzle;
        if let Some(fault) = &row.fault {
            return Err(fault.clone());
        } else if row.fields.iter().enumerate().filter(|(place, field)| is_at(address, *place, field)).count()
            > 1
        {
            return Err(format!("the record has two fields named {}", address.steps[0]).into());
        } else if let Some(found) = find(address, row) {
            return Ok(found);
        } else if address.place.is_some() {
            return Err("the puzzle is missing".into());
        }
        // Objects need not all have the same keys, but only a name can make another field the puzzle's.
        let is_puzzle = |field: &Field| {
            let is_unfinished = || {
                puzzle_in(&field.value.text(), self.decoder.notation())
                    .is_ok_and(|held| !held.board.is_full())
            };
            field.name.is_empty() || (names_puzzle(&field.name()) && is_unfinished())
        };
        let mut named = row.fields.iter().enumerate().filter(|(_, field)| is_puzzle(field));
        match (named.next(), named.next()) {
            (Some((place, field)), None) if self.decoder.options().column.is_none() => {
                Ok((place, Cow::Borrowed(&field.value)))
            }
            _ if address.is_bare() => Err("the puzzle is missing".into()),
            _ => Err(format!("the record has no field {}", address.name()).into()),
        }
    }

    /// Gives the last record its stored answer.
    #[inline]
    fn take_answer(&self, row: &Row, used: &mut Used, batch: &mut Batch) {
        let options = self.decoder.options();
        let planned =
            self.roles.answer.as_ref().and_then(|address| Some((find(address, row)?, address.is_nested())));
        // The first records may have had no answer, or none under this name. Another must not be graded, though.
        let unplanned = || {
            let is_answer = |field: &Field| names_answer(&field.name()) && field.value.bytes().len() >= 16;
            let may_have_one =
                self.roles.puzzle.place.is_none() && options.answer.is_none() && !options.prefer_prediction;
            let place = may_have_one.then(|| row.fields.iter().position(is_answer))??;
            Some(((place, Cow::Borrowed(&row.fields[place].value)), false))
        };
        let Some(((place, value), is_nested)) = planned.or_else(unplanned) else { return };
        used.answer = Some(place).filter(|_| !is_nested);
        if !value.is_missing() {
            self.decoder.set_answer(&value.bytes(), batch);
        }
    }

    /// Gives the last record its fields.
    #[inline]
    fn carry(&self, row: &Row, used: &Used, batch: &mut Batch) {
        for (place, field) in row.fields.iter().enumerate() {
            let here = Some(place);
            let is_puzzle = here == used.puzzle;
            if (is_puzzle && !used.keeps_puzzle) || here == used.map || here == used.rules {
                continue;
            }
            let known = self.column_of(place, field);
            // Empty `rules` are those of a plain board.
            if field.value.is_missing() && (*field.name == *b"rules" || is_stray_delimiter(place, field)) {
                continue;
            }
            let column = match known {
                _ if field.name.is_empty() => batch.column_named(if is_puzzle { "puzzle" } else { "record" }),
                Some(column) => column,
                None => batch.column_named(&field.name()),
            };
            let (bytes, is_json) = field.value.carried();
            let text = self.decoder.carried(&bytes, row.at.line);
            if is_puzzle {
                batch.set_puzzle_field(column, &text, is_json);
            } else if here == used.answer {
                batch.set_answer_field(column, &text, is_json);
            } else {
                batch.add_field(column, &text, is_json);
            }
        }
    }

    /// A field's place among the decoder's columns, if the first records had it.
    #[inline]
    fn column_of(&self, place: usize, field: &Field) -> Option<usize> {
        let columns = &self.decoder.columns;
        match self.roles.puzzle.place {
            Some(_) => (place < columns.len()).then_some(place),
            None if place < columns.len() && field.is_named(columns.name(place)) => Some(place),
            None => columns.find(&field.name()),
        }
    }
}

/// Whether a field is empty, and in a column that no header names.
fn is_stray_delimiter(place: usize, field: &Field) -> bool {
    let is_unnamed = || field.name.strip_prefix(b"column") == Some((place + 1).to_string().as_bytes());
    matches!(&field.value, Value::Text(text) if text.is_empty()) && is_unnamed()
}

#[inline]
fn is_at(address: &Address, place: usize, field: &Field) -> bool {
    address.place.map_or_else(|| field.is_named(&address.steps[0]), |own| own == place)
}

/// The place of the field that an address leads through, and the value at its end.
#[inline]
fn find<'a>(address: &Address, row: &'a Row) -> Option<(usize, Cow<'a, Value<'a>>)> {
    let (place, field) =
        row.fields.iter().enumerate().find(|(place, field)| is_at(address, *place, field))?;
    match address.is_nested() {
        true => Some((place, Cow::Owned(field.value.at(&address.steps[1..])?))),
        false => Some((place, Cow::Borrowed(&field.value))),
    }
}

/// Every key of these rows, in the order in which they first come.
fn keys_of(rows: &[Row]) -> FieldList {
    let mut keys = FieldList::default();
    for name in rows.iter().flat_map(|row| &row.fields).map(Field::name) {
        if keys.find(&name).is_none() {
            keys.push(&name, None);
        }
    }
    keys
}
