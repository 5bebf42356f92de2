//! Which field is which: the one that is asked for, else the one that is named so, else the only one that fits.

use std::collections::HashMap;

use xdoku_sudoku::notation::cells::Held;
use xdoku_sudoku::notation::rules_text::StatedRules;

use super::content::{Content, is_board_like};
use super::row::{Row, Value};
use super::rule_fields::Bearing;
use crate::read::decoder::Shown;
use crate::read::error::{ReadError, ReadErrorKind, Remedy};
use crate::read::names::{
    could_name_map, has_word, names_answer, names_any_answer, names_attempt, names_fact, names_puzzle,
    names_regions, names_truth, plainly_names_attempt, plainly_names_puzzle,
};
use crate::read::options::ReadOptions;

/// A field, or a value inside one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Address {
    /// The field's name, and then those of the members that lead to the value.
    pub steps: Vec<String>,
    /// The field's place, if fields are known by their places. Names may then repeat.
    pub place: Option<usize>,
}

impl Address {
    /// Its steps with dots between them.
    pub fn name(&self) -> String {
        self.steps.join(".").trim_start_matches('.').into()
    }

    pub fn is_nested(&self) -> bool {
        self.steps.len() > 1
    }

    /// Whether it is that of a board that stands alone.
    pub fn is_bare(&self) -> bool {
        self.steps == [""]
    }

    fn has_step(&self, test: impl Fn(&str) -> bool) -> bool {
        self.steps.iter().any(|step| test(step))
    }

    fn is_in_field_of(&self, other: &Self) -> bool {
        self.place == other.place && self.steps[0] == other.steps[0]
    }
}

#[derive(Clone, Debug)]
pub struct Roles {
    pub puzzle: Address,
    pub answer: Option<Address>,
    pub map: Option<Address>,
    /// A field that looks like a jigsaw's map, under a name that is not a map's.
    pub possible_map: Option<String>,
    pub shown: Shown,
    /// The names of the other fields that hold puzzles, which could slide into the puzzle's place in a row.
    pub rivals: Vec<String>,
    /// The answer is a stored one, and is graded for want of any other field.
    pub grades_stored_answer: bool,
    /// No later record could change the choice.
    pub is_settled: bool,
    /// Some puzzle is in a prompt or brings rules, and so may have a doubt.
    pub has_more_than_cells: bool,
    /// The first records have boards enough to show the input's size.
    pub has_boards: bool,
}

/// The values at one address in the first records.
struct Column {
    address: Address,
    /// Each with the number of its record.
    contents: Vec<(usize, Content)>,
    /// Some value is meant as a board, readable or not.
    has_remains: bool,
    /// Some value is a sentence or more.
    has_prose: bool,
    /// Every value is a number or a truth, such as an id or a count of tokens.
    is_figures: bool,
}

impl Column {
    fn has(&self, test: impl Fn(&Content) -> bool) -> bool {
        self.contents.iter().any(|(_, content)| test(content))
    }

    /// An id or a date can read as a small board, so those must be sound unless the column's name vouches for them.
    fn boards(&self) -> impl Iterator<Item = (usize, &Held)> + Clone {
        let is_named = self.is_named();
        let boards = self.contents.iter().filter_map(|(record, content)| Some((*record, content.held()?)));
        boards.filter(move |(_, held)| is_named || held.board.is_convincing())
    }

    fn has_puzzles(&self) -> bool {
        self.has(|content| matches!(content, Content::Variant(_)))
            || self.boards().any(|(_, held)| !held.board.is_full())
    }

    fn has_full_boards(&self) -> bool {
        self.boards().any(|(_, held)| held.board.is_full())
    }

    fn has_boards(&self) -> bool {
        self.has_puzzles() || self.has_full_boards()
    }

    fn is_unreadable(&self) -> bool {
        self.has(|content| matches!(content, Content::Unreadable)) && !self.has_boards()
    }

    fn is_empty(&self) -> bool {
        !self.has(|content| !matches!(content, Content::Missing))
    }

    /// Whether it has a map that is more than the rows, the columns or the usual boxes.
    fn is_irregular_map(&self) -> bool {
        self.has(|content| matches!(content, Content::Map { is_regular: false }))
    }

    fn is_map(&self) -> bool {
        let is_named = self.address.has_step(names_regions) && self.has_remains && !self.has_puzzles();
        is_named || (self.has(|content| matches!(content, Content::Map { .. })) && !self.has_boards())
    }

    fn is_answer(&self) -> bool {
        self.address.has_step(names_any_answer)
    }

    /// Whether it holds boards under a name that only stored solutions have.
    fn is_truth(&self) -> bool {
        let is_solution = |step: &str| names_answer(step) && !has_word(step, &["output"]);
        let is_named = self.address.has_step(names_truth)
            || (self.address.has_step(is_solution) && !self.address.has_step(names_attempt));
        is_named && (self.has_remains || self.has_boards())
    }

    fn is_fact(&self) -> bool {
        self.address.steps.last().is_some_and(|step| names_fact(step))
    }

    fn is_named(&self) -> bool {
        self.address.is_bare()
            || (self.address.has_step(names_puzzle) && !self.is_answer() && !self.is_fact())
    }

    fn is_plainly_named(&self) -> bool {
        !self.address.is_nested() && plainly_names_puzzle(&self.address.steps[0])
    }

    /// Whether it has a board that passes the test against the other's board in the same record.
    fn has_pair(&self, other: &Self, test: impl Fn(&Held, &Held) -> bool) -> bool {
        let theirs: HashMap<usize, &Held> = other.boards().collect();
        self.boards().any(|(record, held)| theirs.get(&record).is_some_and(|their| test(held, their)))
    }

    /// Whether it has the same givens as the other, as a prompt and the grid beside it do, or a grid and its link.
    fn agrees_with(&self, other: &Self) -> bool {
        let theirs: HashMap<usize, &Content> =
            other.contents.iter().map(|(record, content)| (*record, content)).collect();
        let agree =
            |(record, own): &(usize, Content)| theirs.get(record).is_none_or(|their| own.agrees_with(their));
        self.address == other.address
            || (self.has_boards() && other.has_boards() && self.contents.iter().all(agree))
    }
}

/// The columns of the first records.
struct Sample {
    columns: Vec<Column>,
    /// The line that an error names.
    line: u64,
}

impl Roles {
    /// The roles of the fields of these first records. `None` if no field holds anything like a puzzle.
    pub fn of(
        rows: &[Row],
        by_place: bool,
        options: &ReadOptions,
        line: u64,
    ) -> Result<Option<Self>, ReadError> {
        let sample = Sample { columns: columns_of(rows, by_place, options), line };
        let asked_answer = options.answer.as_deref().map(|name| sample.find(name)).transpose()?;
        let puzzle = match &options.column {
            Some(name) => Some(sample.find(name)?),
            None if options.holds_answers => sample.answers_alone()?,
            None => sample.puzzle(asked_answer)?,
        };
        let Some(puzzle) = puzzle else { return Ok(None) };
        let others = sample.all(|column| column.address != puzzle.address);
        let maps = || others.iter().filter(|column| column.is_map());
        let map = maps().find(|column| column.address.has_step(could_name_map));
        let possible_map = maps().find(|column| map.is_none() && column.is_irregular_map());
        let stored = stored_answer(&others, puzzle);
        let attempt = match options.prefer_prediction && asked_answer.is_none() {
            true => sample.attempt(&others, puzzle, stored)?,
            false => None,
        };
        let answer = asked_answer.or(stored).map(|column| column.address.clone());

        let boards = puzzle.boards().chain(
            stored
                .filter(|_| puzzle.boards().all(|(_, held)| !held.board.shows_symbols))
                .into_iter()
                .flat_map(Column::boards),
        );
        let shown = Shown::by(boards.map(|(_, held)| &held.board), options);
        let is_graded = !options.prefer_prediction || asked_answer.is_some() || attempt.is_some();
        let has_best_name = options.column.is_some()
            || puzzle.is_plainly_named()
            || (puzzle.is_named() && !others.iter().any(|column| column.is_plainly_named()));
        let is_large = shown.side >= 9 || options.side().is_some();
        Ok(Some(Self {
            puzzle: puzzle.address.clone(),
            grades_stored_answer: !is_graded,
            answer: attempt.or(answer),
            map: map.map(|column| column.address.clone()),
            possible_map: possible_map.map(|column| column.address.name()),
            rivals: others
                .iter()
                .filter(|column| column.has_puzzles())
                .map(|column| column.address.steps[0].clone())
                .collect(),
            is_settled: has_best_name
                && is_graded
                && is_large
                && puzzle.has_puzzles()
                && (shown.side <= 9 || shown.symbols.is_some()),
            has_more_than_cells: puzzle.has(|content| content.has_more_than_cells()),
            has_boards: puzzle.has_boards(),
            shown,
        }))
    }
}

impl Sample {
    fn all(&self, test: impl Fn(&Column) -> bool) -> Vec<&Column> {
        self.columns.iter().filter(|column| test(column)).collect()
    }

    fn ambiguous(&self, cause: String, remedy: Remedy) -> ReadError {
        ReadError::new(ReadErrorKind::Ambiguous, self.line, cause).with_remedy(remedy)
    }

    /// The column with this name, or this number from 1. Of a nested one, any step will do.
    fn find(&self, wanted: &str) -> Result<&Column, ReadError> {
        let is_wanted = |name: &str| name.eq_ignore_ascii_case(wanted.trim());
        let with = |test: &dyn Fn(&Column) -> bool| {
            self.all(test)
                .into_iter()
                .min_by_key(|column| (!column.has_boards(), !column.has_remains && !column.has_prose))
        };
        let found = with(&|column| column.address.name() == wanted)
            .or_else(|| with(&|column| is_wanted(&column.address.name())))
            .or_else(|| self.columns.get(wanted.parse::<usize>().ok()?.checked_sub(1)?))
            .or_else(|| with(&|column| column.address.name().starts_with(&format!("{wanted}."))))
            .or_else(|| with(&|column| column.address.has_step(is_wanted)));
        found.ok_or_else(|| {
            let cause = match listed(&self.all(|_| true), ", ") {
                names if names.is_empty() => {
                    format!("no column is named {wanted}; the records have no named fields")
                }
                names => format!("no column is named {wanted}; there are {names}"),
            };
            ReadError::new(ReadErrorKind::Options, self.line, cause)
        })
    }

    /// The puzzle's column is in the first of these groups that has any.
    fn puzzle(&self, answer: Option<&Column>) -> Result<Option<&Column>, ReadError> {
        let is_free = |column: &Column| {
            let is_id = column.is_fact() && column.boards().all(|(_, held)| held.board.side() < 9);
            !column.is_answer() && !column.address.has_step(names_regions) && !is_id
        };
        let has_mask =
            self.columns.iter().any(|column| column.has(|content| matches!(content, Content::Mask)));
        let groups: [&dyn Fn(&Column) -> bool; 6] = [
            &|column| {
                column.is_plainly_named() && (column.has_puzzles() || (column.has_boards() && !has_mask))
            },
            &|column| column.is_plainly_named() && (column.is_unreadable() || column.is_empty()),
            &|column| column.is_named() && column.has_puzzles(),
            &|column| column.is_named() && column.is_unreadable() && !column.address.is_nested(),
            &|column| is_free(column) && column.has_puzzles(),
            &|column| column.is_plainly_named() && !column.is_figures && !column.has_boards(),
        ];
        let others = self.all(|column| answer.is_none_or(|answer| answer.address != column.address));
        for is_in_group in groups {
            let mut group: Vec<&Column> =
                others.iter().copied().filter(|column| is_in_group(column)).collect();
            // A few blanks among full boards are damage to the answers.
            if group.iter().any(|column| !column.has_full_boards()) {
                group.retain(|column| !column.has_full_boards());
            }
            if !group.is_empty() {
                return self.only(&group, "puzzles", Remedy::NameColumn).map(Some);
            }
        }
        let damaged = others.iter().copied().find(|column| is_free(column) && column.has_remains);
        Ok(self.full_boards(&others)?.or(damaged))
    }

    /// The one column of a group. Of several that agree, one with rules says most, and else the plainest is quickest.
    fn only<'c>(&self, group: &[&'c Column], what: &str, remedy: Remedy) -> Result<&'c Column, ReadError> {
        let plainness = |column: &&&Column| {
            let has_rules = column.has(|content| matches!(content, Content::Variant(_)));
            (!has_rules, column.has_prose, column.address.steps.len())
        };
        let first = group
            .iter()
            .min_by_key(plainness)
            .filter(|first| group.iter().all(|column| column.agrees_with(first)));
        first.copied().ok_or_else(|| {
            self.ambiguous(format!("columns {} each hold {what}", listed(group, " and ")), remedy)
        })
    }

    /// Full boards are the puzzles only if no other field could be holding one.
    fn full_boards<'c>(&self, columns: &[&'c Column]) -> Result<Option<&'c Column>, ReadError> {
        let mut full: Vec<&Column> = columns.iter().copied().filter(|column| column.has_boards()).collect();
        if full.iter().any(|column| column.is_named()) {
            full.retain(|column| column.is_named());
        } else if full.is_empty() {
            return Ok(None);
        }
        let full = self.only(&full, "boards", Remedy::NameColumn)?;
        let name = full.address.name();
        let masks = self.all(|column| column.has(|content| matches!(content, Content::Mask)));
        let could_hold_puzzle = |column: &Column| {
            let is_suspect =
                column.is_empty() || column.has_prose || column.is_named() || column.address.is_nested();
            let is_other = column.address != full.address
                && !column.is_answer()
                && !column.is_fact()
                && !column.is_map();
            is_other && (column.is_unreadable() || (is_suspect && !full.is_named()))
        };
        let mut suspects: Vec<&str> =
            self.all(could_hold_puzzle).iter().map(|column| column.address.steps[0].as_str()).collect();
        suspects.dedup();
        suspects.truncate(8);
        let cause = if !masks.is_empty() {
            format!(
                "{name} holds full boards and {} a mask over them, which is not applied",
                listed(&masks, " and ")
            )
        } else if !suspects.is_empty() {
            format!("{name} seems to hold answers, and no puzzle can be read from {}", suspects.join(" or "))
        } else if self.all(|column| column.is_figures).len() >= 16 && !full.is_named() {
            format!("{name} seems to hold answers, and no puzzle can be read from the columns of numbers")
        } else {
            return Ok(Some(full));
        };
        Err(self.ambiguous(cause, Remedy::NameColumn))
    }

    /// The column to grade in an input that has answers and no puzzles.
    fn answers_alone(&self) -> Result<Option<&Column>, ReadError> {
        let groups = [
            self.all(|column| {
                column.address.has_step(names_attempt) && !column.is_fact() && !column.is_figures
            }),
            self.all(|column| column.is_answer() && !column.is_fact() && !column.is_figures),
            self.all(|column| column.has_boards() || column.address.is_bare()),
        ];
        let Some(mut group) = groups.into_iter().find(|group| !group.is_empty()) else { return Ok(None) };
        group.retain(|column| !column.address.is_nested() || column.has_remains || column.has_prose);
        if group.is_empty() {
            return Ok(None);
        }
        let found = self.only(&group, "answers", Remedy::NameAnswer)?;
        if found.is_answer() {
            self.check_is_attempt(&found.address, None)?;
        }
        Ok(Some(found))
    }

    /// Fails if the field may be the stored solution, and another the model's answer, as in `prompt,completion,sample`.
    fn check_is_attempt(&self, field: &Address, puzzle: Option<&Column>) -> Result<(), ReadError> {
        let others = self.all(|column| !column.address.is_in_field_of(field));
        if field.has_step(plainly_names_attempt) || others.iter().any(|column| column.is_truth()) {
            return Ok(());
        }
        // A `response` is mostly a model's, so only another board casts doubt on it.
        let is_likely = field.has_step(names_attempt) && !has_word(&field.name(), &["completion"]);
        let is_question = |column: &Column| {
            let is_puzzle = |puzzle: &Column| {
                column.address.is_in_field_of(&puzzle.address) || column.agrees_with(puzzle)
            };
            column.is_named()
                || column.is_map()
                || has_word(&column.address.name(), &["prompt", "instruction", "rule"])
                || puzzle.is_some_and(is_puzzle)
        };
        let rivals: Vec<&Column> = others
            .into_iter()
            .filter(|column| !column.is_fact() && !column.is_figures && !is_question(column))
            .filter(|column| !is_likely || column.has_remains || column.has_boards())
            .collect();
        if rivals.is_empty() { Ok(()) } else { Err(self.may_be_stored(field, &rivals)) }
    }

    fn may_be_stored(&self, field: &Address, rest: &[&Column]) -> ReadError {
        let cause =
            format!("{} may be the stored solution, and there is also {}", field.name(), listed(rest, ", "));
        self.ambiguous(cause, Remedy::NameAnswer)
    }

    /// The address of a model's answer, where one is to be graded. A stored solution would score full marks, so it is
    /// graded only if there is nothing else.
    fn attempt(
        &self,
        others: &[&Column],
        puzzle: &Column,
        stored: Option<&Column>,
    ) -> Result<Option<Address>, ReadError> {
        // An `output` is the truth, unless that is in another field.
        let has_truth = others.iter().any(|column| column.is_truth());
        let is_attempt = |step: &String| names_attempt(step);
        let is_output = |step: &String| has_truth && names_answer(step) && has_word(step, &["output"]);
        for is_named in [&is_attempt as &dyn Fn(&String) -> bool, &is_output] {
            let mut found: Vec<Address> = Vec::new();
            for column in
                others.iter().filter(|column| !column.is_fact() && (!column.is_figures || column.is_empty()))
            {
                // All of a response or a message is the answer's text.
                let depth =
                    column.address.steps.iter().take_while(|step| !names_truth(step)).position(is_named);
                found.extend(
                    depth.map(|depth| Address {
                        steps: column.address.steps[..=depth].into(),
                        ..column.address
                    }),
                );
            }
            found.dedup();
            if found.len() > 1 {
                let names: Vec<String> = found.iter().map(Address::name).collect();
                return Err(self.ambiguous(
                    format!("columns {} each hold answers", names.join(" and ")),
                    Remedy::NameAnswer,
                ));
            } else if let Some(found) = found.pop() {
                self.check_is_attempt(&found, Some(puzzle))?;
                return Ok(Some(found));
            }
        }
        let Some(stored) = stored else { return Ok(None) };
        let is_part_of_puzzle = |column: &Column| {
            column.address.is_in_field_of(&puzzle.address)
                || column.is_map()
                || column.address.steps == ["rules"]
        };
        let rest = self.all(|column| column.address != stored.address && !is_part_of_puzzle(column));
        if rest.is_empty() {
            return Ok(None);
        }
        Err(self.may_be_stored(&stored.address, &rest))
    }
}

/// The column of stored answers is in the first of these groups that has any.
fn stored_answer<'c>(others: &[&'c Column], puzzle: &Column) -> Option<&'c Column> {
    let is_named = |column: &Column| column.address.has_step(names_answer) && !column.is_fact();
    let groups: [&dyn Fn(&Column) -> bool; 5] = [
        &|column| is_named(column) && column.has_boards(),
        &|column| (is_named(column) || column.address.name() == "y") && column.is_unreadable(),
        &|column| column.has_full_boards(),
        &|column| column.is_answer() && column.has_boards(),
        &|column| {
            is_named(column) && (column.is_empty() || column.address.name().eq_ignore_ascii_case("solution"))
        },
    ];
    // Of several, those of another set solve none of these puzzles.
    let solves_none =
        |column: &&Column| !column.has_pair(puzzle, |own, their| own.board.completes(&their.board));
    groups.into_iter().find_map(|is_in_group| {
        others.iter().copied().filter(|column| is_in_group(column)).min_by_key(solves_none)
    })
}

fn listed(columns: &[&Column], between: &str) -> String {
    columns.iter().take(40).map(|column| column.address.name()).collect::<Vec<_>>().join(between)
}

fn columns_of(rows: &[Row], by_place: bool, options: &ReadOptions) -> Vec<Column> {
    let mut columns: Vec<Column> = Vec::new();
    let mut places = HashMap::new();
    for (record, row) in rows.iter().enumerate() {
        // A table of ours says which symbols each of its boards has.
        let rules = row.fields.iter().filter(|field| Bearing::of(&field.name()) == Bearing::Rules);
        let stated =
            rules.filter_map(|field| StatedRules::parse(&field.value.text())).next().unwrap_or_default();
        let notation = options.notation().as_stated(&stated);
        let mut add = |address: Address, value: &Value| {
            let place = *places.entry(address.clone()).or_insert(columns.len());
            if place == columns.len() {
                columns.push(Column {
                    address,
                    contents: Vec::new(),
                    has_remains: false,
                    has_prose: false,
                    is_figures: true,
                });
            }
            let text = if value.is_missing() { "".into() } else { value.text() };
            let content = Content::of(&text, notation);
            let is_figure =
                text.is_empty() || text.parse::<f64>().is_ok() || text.to_lowercase().parse::<bool>().is_ok();
            let column = &mut columns[place];
            column.is_figures &= is_figure && text.len() < 16;
            column.has_prose |= text.len() > 40 && text.contains(' ') && text.contains(char::is_lowercase);
            column.has_remains =
                column.has_remains || matches!(content, Content::Map { .. }) || is_board_like(&text);
            column.contents.push((record, content));
        };
        for (place, field) in row.fields.iter().enumerate() {
            let address = Address { steps: vec![field.name().into()], place: by_place.then_some(place) };
            for_each_leaf(address, &field.value, &mut add);
        }
    }
    columns
}

/// Visits a value, or else each value inside it.
fn for_each_leaf(address: Address, value: &Value, visit: &mut dyn FnMut(Address, &Value)) {
    let members = value.members();
    for member in &members {
        let steps = [&address.steps[..], &[member.name().into()]].concat();
        for_each_leaf(Address { steps, ..address }, &member.value, visit);
    }
    if members.is_empty() {
        visit(address, value);
    }
}
