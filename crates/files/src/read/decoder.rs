//! From the parts of a record to a record: its board under its rules, or its fault.

use std::sync::{Mutex, OnceLock, PoisonError};

use super::decode::board::{Board, Draft, Notation, Sizing};
use super::decode::field::{answer_in, marks_in, puzzle_in};
use super::decode::names::{names_answer, names_puzzle, names_regions};
use super::decode::rows::map_cells;
use super::decode::rule_fields::{rule_named_in, stated_in, unhonoured};
use super::decode::spelling::Spelling;
use super::decode::variant::{holds_variant, variant_in};
use super::entry::{Entry, Roles};
use super::error::Fault;
use super::records::Records;
use super::split::value::Value;
use super::{Field, ReadError, ReadErrorKind, ReadOptions, Remedy};
use xdoku_sudoku::board::{Grid, Rules, Shape};
use xdoku_sudoku::notation::marks::Mark;
use xdoku_sudoku::notation::rules_text::StatedRules;

/// What is known about every puzzle of one input.
#[derive(Debug)]
pub struct Decoder {
    pub options: ReadOptions,
    /// Those of a board of the usual size.
    pub rules: Rules,
    from_zero: Option<bool>,
    sizing: Sizing,
    /// Rules take long to build, so those for other sides are kept, and the last that a record stated.
    by_side: Vec<OnceLock<Result<Rules, Fault>>>,
    last_stated: Mutex<Option<(StatedRules, Rules)>>,
}

pub fn sizing_of(options: &ReadOptions) -> Sizing {
    match (options.side(), options.any_size) {
        (Some(_), _) => Sizing::Fixed,
        (None, true) => Sizing::Any,
        (None, false) => Sizing::Stated,
    }
}

impl Decoder {
    pub fn new(options: &ReadOptions, side: usize, from_zero: Option<bool>) -> Result<Self, ReadError> {
        let rules =
            options.rules_for(side).map_err(|error| ReadError::new(ReadErrorKind::Options, None, error))?;
        let (by_side, sizing) = (vec![OnceLock::new(); Shape::MAX_SIDE + 1], sizing_of(options));
        Ok(Self {
            options: options.clone(),
            rules,
            from_zero,
            sizing,
            by_side,
            last_stated: Mutex::default(),
        })
    }

    pub fn notation(&self) -> Notation<'_> {
        let (side, symbols) = (self.rules.shape().side(), self.options.symbols.as_ref());
        Notation { side, sizing: self.sizing, symbols, from_zero: self.from_zero }
    }

    /// Whether 81 digits and dots are all that a record needs.
    pub fn is_quick(&self) -> bool {
        self.takes_classic_digits() && !self.options.keep_fields
    }

    /// Whether they are all that its puzzle needs.
    pub fn takes_classic_digits(&self) -> bool {
        self.rules.shape().side() == 9 && self.options.symbols.is_none()
    }

    /// How a line that is nothing but a board is spelled, if that is all that a record needs.
    pub fn spelling(&self) -> Option<Spelling> {
        let has_blocks = self.rules.shape().block_rows() > 1 || self.rules.is_jigsaw();
        (has_blocks && !self.options.keep_fields).then(|| Spelling::of(self.notation()))
    }

    /// Appends a record that has no fields of its own to state rules in.
    pub fn push(&self, mut draft: Draft, is_grid: bool, records: &mut Records) {
        draft.answer = draft.answer.or_else(|| draft.puzzle.as_ref().ok()?.own_answer());
        // A title may call a puzzle a killer for being hard, but not a windoku.
        let is_houses = |rule: &&str| rule.contains("doku") || *rule == "diagonal";
        let rules = self.rules_of(&draft, None).and_then(|rules| {
            let title = draft.fields.first().filter(|_| is_grid).map(Field::text);
            match title.and_then(|title| rule_named_in(title, Some(&rules))).filter(is_houses) {
                Some(rule) => Err(format!("the title names a rule that is not in force: {rule}").into()),
                None => Ok(rules),
            }
        });
        records.push(draft, rules, self);
    }

    fn rules_of(&self, draft: &Draft, stated: Option<&StatedRules>) -> Result<Rules, Fault> {
        let board = draft.puzzle.as_ref().map_err(Fault::clone)?;
        if let Some(variant) = &board.variant {
            return self.beside_own(variant.grid.rules(), stated, draft.map.as_deref());
        }
        let side = board.side();
        let built =
            |options: &ReadOptions| options.rules_for(side).map_err(|error| Fault::from(error.to_string()));
        let rules = match stated {
            None if side == self.rules.shape().side() => self.rules.clone(),
            None => self.by_side[side].get_or_init(|| built(&self.options)).clone()?,
            Some(stated) => {
                let mut last = self.last_stated.lock().unwrap_or_else(PoisonError::into_inner);
                match last.as_ref().filter(|(known, rules)| known == stated && rules.shape().side() == side) {
                    Some((_, rules)) => rules.clone(),
                    None => last.insert((stated.clone(), built(&self.joined_with(stated)?)?)).1.clone(),
                }
            }
        };
        let has_shape = self.options.shape.is_some() || stated.is_some_and(|stated| stated.shape.is_some());
        match &draft.map {
            Some(map) => rules.with_regions(map).map_err(|error| error.to_string().into()),
            None if rules.shape().block_rows() == 1 && !rules.is_jigsaw() && !has_shape => {
                Err(Fault::with_remedy(format!("a side of {side} has no blocks"), Remedy::GiveRegions(side)))
            }
            None => Ok(rules),
        }
    }

    /// The rules that a puzzle brings, with those that are asked for or stated beside it.
    fn beside_own(
        &self,
        own: &Rules,
        stated: Option<&StatedRules>,
        map: Option<&[Mark]>,
    ) -> Result<Rules, Fault> {
        let joined = stated.map(|stated| self.joined_with(stated)).transpose()?;
        let (options, shape) = (joined.as_ref().unwrap_or(&self.options), own.shape());
        if let Some(side) = options.side().filter(|&side| side != shape.side()) {
            return Err(format!("its side is {}, not {side}", shape.side()).into());
        } else if let Some(asked) =
            options.shape.filter(|&asked| asked != shape && Shape::with_side(shape.side()) != Ok(asked))
        {
            return Err(format!("its rules have blocks of {shape}, not {asked}").into());
        }
        let asked_map = options.regions.as_deref().filter(|_| !own.is_jigsaw()).map(map_cells);
        let rules = map.or(asked_map.as_deref()).map_or_else(|| Ok(own.clone()), |map| own.with_regions(map));
        let add = |rules: Rules| {
            options.variants.iter().try_fold(rules, |rules, &variant| rules.with_variant(variant))
        };
        rules.and_then(add).map_err(|error| error.to_string().into())
    }

    fn joined_with(&self, stated: &StatedRules) -> Result<ReadOptions, Fault> {
        let mut options = self.options.clone();
        if let Some((own, asked)) =
            stated.shape.zip(options.shape).filter(|(own, asked)| own.side() != asked.side())
        {
            return Err(format!("its rules have blocks of {own}, not {asked}").into());
        }
        options.shape = stated.shape.or(options.shape);
        options.variants.extend(&stated.variants);
        Ok(options)
    }

    /// Appends a record of named fields. Its bytes are counted from `base`.
    pub fn push_entry(&self, entry: &Entry, base: u64, roles: &Roles, records: &mut Records) {
        if self.options.holds_answers {
            return self.push_answer(entry, roles, records);
        }
        let unplain = || {
            entry.fields.iter().enumerate().filter(|(_, field)| {
                field.value.is_map() || roles.plain_names.binary_search(&field.key).is_err()
            })
        };
        let stating: Vec<(usize, StatedRules)> =
            unplain().filter_map(|(place, field)| Some((place, stated_in(field)?))).collect();
        let stated = stating.iter().map(|(_, stated)| stated.clone()).reduce(StatedRules::and);
        let mut notation = self.notation();
        if let Some(stated) = &stated {
            notation.symbols = stated.symbols.as_ref().or(notation.symbols);
            notation.side = stated.side().filter(|_| self.sizing != Sizing::Fixed).unwrap_or(notation.side);
        }
        let source = self.puzzle_field(entry, roles);
        let held = source.clone().and_then(|(_, _, value)| puzzle_in(value, notation));
        let (is_in_prose, map) =
            held.as_ref().map_or((false, None), |held| (held.is_in_prose, held.map.clone()));
        let mut draft = Draft::new(entry.line, held.map(|held| held.board));
        draft.span =
            entry.span.start.saturating_sub(base) as usize..entry.span.end.saturating_sub(base) as usize;

        let named_map =
            || unplain().find(|(_, field)| names_regions(&field.key) && marks_in(&field.value).len() >= 16);
        let map_field = roles.map.as_ref().and_then(|address| entry.find(address));
        let map_field = map_field.or_else(|| named_map().map(|(place, field)| (place, &field.value)));
        let stated_map = stated.as_ref().and_then(|stated| stated.map.as_deref()).map(map_cells);
        draft.map = map_field
            .filter(|(_, value)| !value.is_missing())
            .map(|(_, value)| marks_in(value))
            .or(map)
            .or(stated_map);

        let own_place =
            source.as_ref().ok().filter(|(.., value)| variant_in(value).is_some()).map(|&(place, ..)| place);
        let mut doubt = None;
        let rules = self.rules_of(&draft, stated.as_ref()).and_then(|rules| {
            let prose =
                source.as_ref().ok().filter(|_| is_in_prose).and_then(|(_, _, value)| value.as_text());
            let in_prose = prose.and_then(|prose| rule_named_in(&prose, Some(&rules)));
            let in_prose = in_prose
                .map(|rule| format!("the text around the board names a rule that is not in force: {rule}"));
            let others = unplain().filter(|(place, _)| !stating.iter().any(|(stating, _)| stating == place));
            let dropped = others
                .filter(|(place, _)| map_field.is_none_or(|(map, _)| map != *place))
                .filter(|(place, field)| {
                    own_place.is_none_or(|own| own != *place && !holds_variant(&field.value))
                })
                .find_map(|(_, field)| unhonoured(field, &rules));
            // Beside a puzzle that has its rules in it, words most likely describe those.
            if own_place.is_some() {
                doubt = dropped;
                return Ok(rules);
            }
            dropped.or(in_prose).map_or(Ok(rules), |cause| Err(cause.into()))
        });
        if let Ok(Board { variant: Some(variant), .. }) = &mut draft.puzzle {
            variant.warning = variant.warning.take().or(doubt);
        }
        if self.options.keep_fields {
            let puzzle = source.ok().filter(|&(_, is_nested, _)| !is_nested).map(|(place, ..)| place);
            let written = puzzle.map(|place| &entry.fields[place]).filter(|field| !field.value.is_missing());
            let name = |key: &'_ str| if key.is_empty() { "puzzle".into() } else { key.to_owned() };
            draft.puzzle_field = written
                .filter(|_| is_in_prose || rules.is_err() || draft.puzzle.as_ref().is_ok_and(Board::has_more))
                .map(|field| Field::of_value(&name(&field.key), &field.value));
            let map = map_field
                .filter(|_| rules.is_ok() && roles.map.as_ref().is_none_or(|map| !map.is_nested()))
                .map(|(place, _)| place);
            let own_rules = stating
                .iter()
                .map(|(place, _)| *place)
                .find(|&place| rules.is_ok() && entry.fields[place].key == "rules");
            self.carry(entry, roles, &[puzzle, map, own_rules], &mut draft);
        }
        records.push(draft, rules, self);
    }

    /// Appends a record that is only an answer, which can't be read until its puzzle is known.
    fn push_answer(&self, entry: &Entry, roles: &Roles, records: &mut Records) {
        let mut draft =
            Draft::new(entry.line, Err(entry.fault.clone().unwrap_or("there is no puzzle".into())));
        let value = entry.find(&roles.puzzle).map(|(_, value)| value);
        let field = value.map_or(Field::new("", ""), |value| Field::of_value("", value));
        draft.answer_field = entry.fault.is_none().then_some(field);
        records.push(draft, Ok(self.rules.clone()), self);
    }

    /// The place of the puzzle's field, whether the puzzle is inside that, and the puzzle's value.
    fn puzzle_field<'a>(&self, entry: &'a Entry, roles: &Roles) -> Result<(usize, bool, &'a Value), Fault> {
        if let Some(fault) = &entry.fault {
            return Err(fault.clone());
        } else if let Some((place, value)) = entry.find(&roles.puzzle) {
            let key = &entry.fields[place].key;
            return match !entry.is_row && entry.fields[place + 1..].iter().any(|field| field.key == *key) {
                true => Err(format!("the record has two fields named {key}").into()),
                false => Ok((place, roles.puzzle.is_nested(), value)),
            };
        }
        // Objects need not all have the same keys, but only a name can make another field the puzzle's.
        let is_named = |(_, field): &(usize, &super::split::value::Item)| {
            let is_unfinished =
                || puzzle_in(&field.value, self.notation()).is_ok_and(|held| !held.board.is_full());
            self.options.column.is_none()
                && !entry.is_row
                && (field.key.is_empty() || (names_puzzle(&field.key) && is_unfinished()))
        };
        match entry.fields.iter().enumerate().filter(is_named).collect::<Vec<_>>()[..] {
            [(place, field)] => Ok((place, false, &field.value)),
            _ if entry.is_row || roles.puzzle.is_bare() => Err("the puzzle is missing".into()),
            _ => Err(format!("the record has no field {}", roles.puzzle.name()).into()),
        }
    }

    /// Gives the draft its answer, and every field but those at the places that are `used`.
    fn carry(&self, entry: &Entry, roles: &Roles, used: &[Option<usize>], draft: &mut Draft) {
        let answer = roles.answer.as_ref().and_then(|address| Some((address, entry.find(address)?)));
        if let Ok(puzzle) = &draft.puzzle {
            draft.answer = match answer {
                Some((_, (_, value))) => (!value.is_missing()).then(|| answer_in(value, puzzle)),
                // A record that lacks its prediction must not be graded by the stored truth.
                None if self.options.prefer_prediction && roles.answer.is_some() => None,
                None if self.options.answer.is_none() => {
                    self.unplanned_answer(entry, used, puzzle).or_else(|| puzzle.own_answer())
                }
                None => None,
            };
        }
        let own_place = answer.filter(|(address, _)| !address.is_nested()).map(|(_, (place, _))| place);
        for (place, field) in
            entry.fields.iter().enumerate().filter(|(place, _)| !used.contains(&Some(*place)))
        {
            let carried =
                Field::of_value(if field.key.is_empty() { "record" } else { &field.key }, &field.value);
            if own_place == Some(place) {
                draft.answer_field = Some(carried);
            } else if !(entry.is_row
                && carried.text().is_empty()
                && field.key == format!("column{}", place + 1))
            {
                draft.fields.push(carried);
            }
        }
    }

    /// The first records may have had no answers, or none under this name.
    fn unplanned_answer(&self, entry: &Entry, used: &[Option<usize>], puzzle: &Board) -> Option<Vec<u8>> {
        let is_long = |value: &Value| value.as_text().is_none_or(|text| text.len() >= puzzle.cells.len());
        let unused = entry
            .fields
            .iter()
            .enumerate()
            .filter(|(place, field)| !used.contains(&Some(*place)) && is_long(&field.value));
        let is_solution = |digits: &[u8]| {
            let rules = puzzle.variant.as_ref().map_or(&self.rules, |variant| variant.grid.rules());
            Grid::new(rules, digits).is_ok_and(|grid| grid.givens() == digits.len() && grid.is_valid())
        };
        unused.map(|(_, field)| (field, answer_in(&field.value, puzzle))).find_map(|(field, digits)| {
            (!digits.is_empty() && (names_answer(&field.key) || is_solution(&digits))).then_some(digits)
        })
    }
}
