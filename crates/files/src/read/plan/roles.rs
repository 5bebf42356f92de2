//! Which field of an input's records is the puzzle: the one that is asked for, else by its name, else by its content.

use std::collections::{HashMap, HashSet};

use super::evidence::Evidence;
use crate::read::decode::board::{Notation, Sizing};
use crate::read::decode::content::{Content, could_hold_puzzle, is_board_like};
use crate::read::decode::field::Held;
use crate::read::decode::names::{
    has_word, names_answer, names_attempt, names_fact, names_prediction, names_puzzle, names_regions,
    plainly_names_puzzle,
};
use crate::read::decode::rule_fields::{may_state_rules, names_kind, rule_named_in, stated_in};
use crate::read::decode::variant::holds_variant;
use crate::read::entry::{Address, Entry, Roles};
use crate::read::split::value::Value;
use crate::read::{ReadError, ReadErrorKind, ReadOptions, Remedy};

/// What most of a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Unfinished,
    Full,
    Map,
    Mask,
    /// Enough to be a puzzle, but none that can be read.
    Unreadable,
    Empty,
    Other,
}

/// The values at one address in the first records, each with the number of its record.
struct Column<'a> {
    address: Address,
    values: Vec<(usize, &'a Value, Content)>,
    kind: Kind,
}

impl Column<'_> {
    fn boards(&self) -> impl Iterator<Item = (usize, &Held)> {
        self.values.iter().filter_map(|(record, _, content)| {
            if let Content::Board(held) = content { Some((*record, held)) } else { None }
        })
    }

    /// The texts of its puzzles that have rules of their own. A plan does not read those.
    fn variants(&self) -> impl Iterator<Item = String> {
        self.values.iter().filter(|(_, value, _)| holds_variant(value)).map(|(_, value, _)| value.to_json())
    }

    fn evidence(&self) -> Evidence {
        self.boards().map(|(_, held)| &held.board).collect()
    }

    fn is_answer(&self) -> bool {
        self.address.has_step(|step| names_answer(step) || names_attempt(step))
    }

    /// Whether it is named like a model's answer, and is not a figure about one, such as `completion_tokens`.
    fn is_prediction(&self) -> bool {
        let is_figure = |value: &Value| {
            let is_figure =
                |text: &str| text.parse::<f64>().is_ok() || text.to_lowercase().parse::<bool>().is_ok();
            value
                .as_text()
                .is_some_and(|text| text.len() < 36 && self.kind == Kind::Other && is_figure(&text))
        };
        self.address.has_step(names_prediction)
            && !self.address.steps.last().is_some_and(|step| names_fact(step))
            && !self.values.iter().all(|(_, value, _)| is_figure(value))
    }

    fn is_named(&self) -> bool {
        let is_fact = self.address.steps.last().is_some_and(|step| names_fact(step));
        self.address.is_bare() || (self.address.has_step(names_puzzle) && !self.is_answer() && !is_fact)
    }

    fn is_plainly_named(&self) -> bool {
        !self.address.is_nested() && self.address.has_step(plainly_names_puzzle)
    }

    fn judge(&self, side: usize) -> Kind {
        let count =
            |test: fn(&Content) -> bool| self.values.iter().filter(|(_, _, content)| test(content)).count();
        // Ids and dates can read as small boards.
        let has_boards = match self.is_named() {
            true => {
                self.boards().any(|(_, held)| held.board.side() >= side) || count(Content::is_convincing) > 0
            }
            false => {
                count(Content::is_convincing) > 0
                    && self.evidence().side().is_some_and(|own| own >= side.min(9))
            }
        };
        let (boards, full) =
            if has_boards { (self.boards().count(), count(Content::is_full)) } else { (0, 0) };
        let unreadable = self.values.iter().filter(|(_, value, _)| could_hold_puzzle(value, side)).count();
        let present = self.values.len() - count(|content| matches!(content, Content::Missing));
        match () {
            _ if count(|content| matches!(content, Content::Map)) > boards => Kind::Map,
            _ if count(|content| matches!(content, Content::Mask)) > boards => Kind::Mask,
            _ if boards > full && 4 * (boards - full) >= full => Kind::Unfinished,
            _ if full > 0 && (4 * full >= present || self.is_answer()) => Kind::Full,
            _ if present == 0 => Kind::Empty,
            _ if 2 * unreadable >= present => Kind::Unreadable,
            _ => Kind::Other,
        }
    }

    fn solves_any(&self, puzzles: &Self) -> bool {
        let theirs: HashMap<usize, &Held> = puzzles.boards().collect();
        self.boards().any(|(record, held)| {
            theirs.get(&record).is_some_and(|puzzle| held.board.completes(&puzzle.board))
        })
    }

    /// Whether it has the same boards as the other, as a prompt and the grid beside it do.
    fn agrees_with(&self, other: &Self) -> bool {
        if !self.variants().eq(other.variants()) {
            return false;
        }
        let theirs: HashMap<usize, &Held> = other.boards().collect();
        self.boards().all(|(record, held)| {
            theirs.get(&record).is_none_or(|their| their.board.cells == held.board.cells)
        })
    }
}

/// The roles, and what the boards show. `None` if no field holds anything like a puzzle.
pub fn choose(
    entries: &[Entry],
    options: &ReadOptions,
    line: u64,
) -> Result<Option<(Roles, Evidence)>, ReadError> {
    let mut columns = columns_of(entries, options);
    let named: Evidence = columns
        .iter()
        .filter(|column| column.is_named())
        .flat_map(|column| column.boards().map(|(_, held)| &held.board))
        .collect();
    let all = || {
        columns.iter().flat_map(|column| column.boards().map(|(_, held)| &held.board)).collect::<Evidence>()
    };
    let side = options.side().or(named.side()).or_else(|| all().side()).unwrap_or(9);
    for column in &mut columns {
        column.kind = column.judge(side);
    }
    let asked =
        |wanted: &Option<String>| wanted.as_ref().map(|wanted| find(&columns, wanted, line)).transpose();
    let answer = asked(&options.answer)?;
    let others: Vec<&Column> = columns
        .iter()
        .filter(|column| answer.is_none_or(|answer| answer.address != column.address))
        .collect();
    let stored = || others.iter().copied().find(|column| column.address.has_step(names_answer));
    let answers = options.holds_answers.then(|| prediction_among(others.iter().copied()).or_else(stored));
    let Some(puzzle) = (asked(&options.column)?.or(answers.flatten()))
        .map_or_else(|| puzzle_among(&others, line), |asked| Ok(Some(asked)))?
    else {
        return Ok(None);
    };
    let others = || columns.iter().filter(|column| column.address != puzzle.address);
    let has_boards = |column: &&Column| matches!(column.kind, Kind::Full | Kind::Unfinished);
    let is_named = |column: &&Column| column.address.has_step(names_answer);
    // Of several columns of answers, those of another set solve none of these puzzles.
    let solves_least = |column: &&Column| !column.solves_any(puzzle);
    let answer = answer
        .or_else(|| prediction_among(others().filter(|_| options.prefer_prediction)))
        .or_else(|| others().filter(is_named).filter(has_boards).min_by_key(solves_least))
        .or_else(|| others().filter(is_named).find(|column| column.kind == Kind::Unreadable))
        .or_else(|| others().filter(|column| column.kind == Kind::Full).min_by_key(solves_least))
        .or_else(|| others().filter(|column| column.is_answer()).find(has_boards))
        .or_else(|| {
            others().filter(is_named).find(|column| {
                column.kind == Kind::Empty || column.address.name().eq_ignore_ascii_case("solution")
            })
        });
    // Grading the stored truth by mistake would give full marks.
    let graded = match (options.holds_answers, options.prefer_prediction) {
        (true, _) => Some(puzzle).filter(|_| options.column.is_none()),
        (_, true) => answer.filter(|_| options.answer.is_none()),
        _ => None,
    };
    if let Some(graded) = graded.filter(|graded| !graded.is_prediction())
        && let Some(rival) = others().find(|column| column.kind == Kind::Full && !column.agrees_with(graded))
    {
        let cause = format!("columns {} each hold answers", listed(&[graded, rival], " and "));
        return Err(ReadError::new(ReadErrorKind::Ambiguous, line, cause).with_remedy(Remedy::NameAnswer));
    }
    let is_map = |column: &&Column| {
        column.kind == Kind::Map
            || (column.address.has_step(names_regions) && !matches!(column.kind, Kind::Other | Kind::Empty))
    };
    let mut evidence = puzzle.evidence();
    evidence.learn_from(answer.map(Column::evidence).unwrap_or_default());
    let mut names: Vec<String> = columns.iter().map(|column| column.address.steps[0].clone()).collect();
    names.dedup();
    let shows_rules = |column: &Column| {
        let names_one = |text: &str| {
            rule_named_in(text, None).is_some()
                || ["x", "hyper"].iter().any(|rule| text.eq_ignore_ascii_case(rule))
        };
        column.values.iter().any(|(_, value, _)| match value.as_text() {
            Some(text) => {
                (names_kind(&column.address.name()) && names_one(&text))
                    || text.starts_with("[[")
                    || holds_variant(value)
            }
            None => true,
        })
    };
    let telling = others().filter(|column| !column.is_answer() && shows_rules(column));
    let telling: HashSet<&String> = telling.map(|column| &column.address.steps[0]).collect();
    let is_plain = |name: &&String| !may_state_rules(name) && !names_regions(name) && !telling.contains(name);
    let mut plain_names: Vec<String> = names.iter().filter(is_plain).cloned().collect();
    plain_names.sort_unstable();
    let roles = Roles {
        puzzle: puzzle.address.clone(),
        answer: answer.map(|column| column.address.clone()),
        map: others().find(is_map).map(|column| column.address.clone()),
        has_rivals: others().any(|column| column.kind == Kind::Unfinished),
        plain_names,
        names,
    };
    Ok(Some((roles, evidence)))
}

/// Of the columns that are named like a model's answer: one with boards, else the one with most to say.
fn prediction_among<'a, 'b>(columns: impl Iterator<Item = &'a Column<'b>>) -> Option<&'a Column<'b>> {
    columns.filter(|column| column.is_prediction()).min_by_key(|column| {
        let length: usize = column.values.iter().map(|(_, value, _)| value.to_json().len()).sum();
        let has_boards = column.boards().next().is_some();
        // An `output` beside a `prediction` is the truth.
        let is_attempt = column.address.has_step(|step| names_attempt(step) || has_word(step, &["model"]));
        (!is_attempt, !has_boards, std::cmp::Reverse(if has_boards { 0 } else { length }))
    })
}

fn columns_of<'a>(entries: &'a [Entry], options: &ReadOptions) -> Vec<Column<'a>> {
    let notation = match options.side() {
        Some(side) => {
            Notation { side, sizing: Sizing::Fixed, symbols: options.symbols.as_ref(), ..Notation::OPEN }
        }
        None => Notation::OPEN,
    };
    let (mut columns, mut places) = (Vec::new(), HashMap::new());
    for (record, entry) in entries.iter().enumerate() {
        // A table of ours says which symbols each of its boards has.
        let stated = entry.fields.iter().find_map(stated_in).unwrap_or_default();
        let notation = Notation {
            symbols: stated.symbols.as_ref().or(notation.symbols),
            side: stated.side().unwrap_or(notation.side),
            ..notation
        };
        // Searching titles and licences for boards would take longer than solving the puzzle beside them.
        let has_variant = entry.fields.iter().any(|field| holds_variant(&field.value));
        let content = |value: &Value| match value {
            Value::Text(text) if has_variant && is_prose(text) && !holds_variant(value) => Content::Other,
            _ => Content::of(value, notation),
        };
        for (address, value) in entry.values() {
            let place = *places.entry(address.clone()).or_insert_with(|| {
                columns.push(Column { address, values: Vec::new(), kind: Kind::Other });
                columns.len() - 1
            });
            columns[place].values.push((record, value, content(value)));
        }
    }
    columns
}

/// Whether a text is words, with too few digits for a full board.
fn is_prose(text: &str) -> bool {
    text.trim().contains(' ') && text.bytes().filter(u8::is_ascii_digit).count() < 16
}

fn listed(columns: &[&Column], between: &str) -> String {
    let names: Vec<String> = columns.iter().take(40).map(|column| column.address.name()).collect();
    names.join(between)
}

/// The column with this name, or this number from 1. Of a nested one, the last step or the first will do.
fn find<'a, 'b>(columns: &'a [Column<'b>], wanted: &str, line: u64) -> Result<&'a Column<'b>, ReadError> {
    let is = |name: &str| name.eq_ignore_ascii_case(wanted.trim());
    let with = |test: &dyn Fn(&Column) -> bool| {
        columns.iter().filter(|column| test(column)).min_by_key(|column| column.boards().next().is_none())
    };
    let found = with(&|column| column.address.name() == wanted)
        .or_else(|| with(&|column| is(&column.address.name())))
        .or_else(|| columns.get(wanted.parse::<usize>().ok()?.checked_sub(1)?))
        .or_else(|| with(&|column| column.address.has_step(is)));
    found.ok_or_else(|| {
        let cause = match listed(&columns.iter().collect::<Vec<_>>(), ", ") {
            names if names.is_empty() => {
                format!("no column is named {wanted}; the records have no named fields")
            }
            names => format!("no column is named {wanted}; there are {names}"),
        };
        ReadError::new(ReadErrorKind::Options, line, cause)
    })
}

fn puzzle_among<'a, 'b>(columns: &[&'a Column<'b>], line: u64) -> Result<Option<&'a Column<'b>>, ReadError> {
    let ambiguous = |cause: String| {
        Err(ReadError::new(ReadErrorKind::Ambiguous, line, cause).with_remedy(Remedy::NameColumn))
    };
    let all = |test: &dyn Fn(&Column) -> bool| -> Vec<&Column> {
        columns.iter().copied().filter(|column| test(column)).collect()
    };
    let is_free = |column: &Column| {
        let is_id =
            column.address.has_step(names_fact) && column.evidence().side().is_none_or(|side| side < 9);
        !column.is_answer() && !column.address.has_step(names_regions) && !is_id
    };
    let ranks = [
        all(&|column| column.is_plainly_named() && column.kind == Kind::Unfinished),
        all(&|column| column.is_plainly_named() && matches!(column.kind, Kind::Unreadable | Kind::Empty)),
        all(&|column| column.is_named() && !column.address.is_bare() && column.kind == Kind::Unfinished),
        all(&|column| {
            column.is_named() && column.address.is_bare() && !matches!(column.kind, Kind::Other | Kind::Full)
        }),
        all(&|column| column.is_named() && column.kind == Kind::Unreadable && !column.address.is_nested())
            .into_iter()
            .take(1)
            .collect(),
        all(&|column| is_free(column) && column.kind == Kind::Unfinished),
        all(&|column| {
            column.is_plainly_named()
                && column.kind == Kind::Other
                && !column.values.iter().all(|(_, value, _)| {
                    value.as_text().is_some_and(|text| text.len() < 12 && text.parse::<u64>().is_ok())
                })
        }),
    ];
    if let Some(mut rank) = ranks.into_iter().find(|rank| !rank.is_empty()) {
        // A few blanks among full boards are damage to the answers.
        let is_mostly_full = |column: &&Column| {
            2 * column.boards().filter(|(_, held)| held.board.is_full()).count() > column.boards().count()
        };
        if !rank.iter().all(is_mostly_full) {
            rank.retain(|column| !is_mostly_full(column));
        }
        // Of fields that agree, the plainest is the quickest to read.
        let first = rank.iter().min_by_key(|column| {
            (column.boards().any(|(_, held)| held.is_in_prose), column.address.steps.len())
        });
        return match first
            .filter(|first| rank.len() == 1 || rank.iter().all(|column| column.agrees_with(first)))
        {
            Some(first) => Ok(Some(first)),
            None => ambiguous(format!("columns {} each hold puzzles", listed(&rank, " and "))),
        };
    }
    let boards = all(&|column| matches!(column.kind, Kind::Full | Kind::Unfinished));
    let Some(&full) = boards
        .iter()
        .min_by_key(|column| (!column.is_named(), column.kind == Kind::Full, column.is_answer()))
    else {
        let has_remains = |column: &Column| column.values.iter().any(|(_, value, _)| is_board_like(value));
        let is_meant = |column: &Column| column.address.is_bare() || column.is_plainly_named();
        return Ok(all(&|column| is_meant(column) || (is_free(column) && has_remains(column)))
            .first()
            .copied());
    };
    // Full boards are the puzzles only if no other field could be holding one.
    let (name, masks) = (full.address.name(), all(&|column| column.kind == Kind::Mask));
    let could_hold = all(&|column| {
        let is_long =
            |text: &str| text.len() > 40 && (full.is_answer() || text.matches(char::is_numeric).count() >= 8);
        let is_prose = column.is_named()
            || column.values.iter().any(|(_, value, _)| {
                value.as_text().is_some_and(|text| text.contains(' ') && is_long(&text))
            });
        let is_suspect = match full.is_named() {
            true => column.kind == Kind::Unreadable && !full.is_plainly_named(),
            false => {
                matches!(column.kind, Kind::Unreadable | Kind::Empty)
                    || (is_prose && column.kind == Kind::Other)
            }
        };
        column.address != full.address && !column.is_answer() && is_suspect
    });
    let cells = all(&|column| {
        column.kind == Kind::Other && column.address.has_step(|step| step.contains(char::is_numeric))
    });
    let mut outermost: Vec<&str> = could_hold
        .iter()
        .chain(cells.iter().filter(|_| cells.len() >= 16 && !full.is_named()))
        .map(|column| column.address.steps[0].as_str())
        .collect();
    outermost.dedup();
    outermost.truncate(8);
    match () {
        _ if !masks.is_empty() => ambiguous(format!(
            "{name} holds full boards and {} a mask over them, which is not applied",
            listed(&masks, " and ")
        )),
        _ if !outermost.is_empty() => ambiguous(format!(
            "{name} seems to hold answers, and no puzzle can be read from {}",
            outermost.join(" or ")
        )),
        _ => Ok(Some(full)),
    }
}
