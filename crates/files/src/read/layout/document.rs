//! The records in a document of lists and objects, whether that is JSON, program text, XML or a pickle.

use std::collections::HashMap;
use std::sync::Arc;

use super::structure::{Judge, Structure, is_beside_puzzle, is_indexed, is_puzzle_field};
use crate::read::decode::board::Notation;
use crate::read::decode::content::{Content, holds_boards, is_board_like};
use crate::read::decode::names::{names_fact, names_regions};
use crate::read::decode::rule_fields::may_state_rules;
use crate::read::entry::Entry;
use crate::read::split::value::{Item, Items, Value};
use crate::read::{ReadError, ReadOptions};

/// A collection that is being gone through.
enum Level {
    /// The values at the top, and the next of them if it has been looked at.
    Top(Items, Option<Result<Item, ReadError>>),
    /// Each item is a record.
    Records(Items),
    /// The members of an object, some of which lead to records.
    Members { items: Items, are_records: bool, only_named: bool },
    /// Named columns, of which the first is that of the puzzles.
    Columns(Vec<(String, Items)>),
    /// Rows under these names, and their index.
    Rows(Vec<String>, Items, Items),
}

/// Gives the entries in order, holding only the collections that it is inside.
pub struct Document {
    judge: Judge,
    /// With each, the fields around it that state rules for all of its records.
    levels: Vec<(Level, Arc<[Item]>)>,
    count: u64,
    /// The caller's name for the puzzle's field has turned out to be that of a collection.
    pub has_used_column: bool,
    /// Each entry so far is one stretch of the text, and can be left out of it.
    pub is_verbatim: bool,
}

impl Document {
    pub fn new(top: Items, options: &ReadOptions) -> Self {
        Self::starting_with(Level::Top(top, None), options)
    }

    pub fn of_records(list: Value, options: &ReadOptions) -> Self {
        Self::starting_with(Level::Records(list.into_items()), options)
    }

    fn starting_with(level: Level, options: &ReadOptions) -> Self {
        let judge = Judge { column: options.column.clone() };
        Self {
            judge,
            levels: vec![(level, Arc::default())],
            count: 0,
            has_used_column: false,
            is_verbatim: true,
        }
    }

    /// Goes one item further. `Ok(None)` if that gave no entry.
    fn step(&mut self) -> Result<Option<Entry>, ReadError> {
        let Some((level, _)) = self.levels.last_mut() else { return Ok(None) };
        let next = match level {
            Level::Top(items, ahead) => assignments(items, ahead)?.map(|item| (item, false)),
            Level::Records(items) => items.next().transpose()?.map(|item| (item, true)),
            Level::Members { items, are_records, only_named } => match items.next().transpose()? {
                Some(item) if self.judge.is_named(&item.key) && (*only_named || !*are_records) => {
                    Some((item, false))
                }
                Some(item) if *only_named || is_beside_puzzle(&item.key) => return Ok(None),
                Some(item)
                    if *are_records
                        && (item.value.is_map()
                            || item.value.is_missing()
                            || item.key.ends_with(char::is_numeric)) =>
                {
                    Some((item, true))
                }
                Some(item) if item.value.is_scalar() && !*are_records && !is_plainly_a_board(&item) => {
                    return Ok(None);
                }
                item => item.map(|item| (item, false)),
            },
            Level::Columns(columns) => match next_across(columns)? {
                None => None,
                entry => return Ok(entry),
            },
            Level::Rows(names, rows, index) => match rows.next().transpose()? {
                Some(row) => return Ok(named_row(names, row, index.next().transpose()?)),
                None => None,
            },
        };
        match next {
            Some((item, is_record)) => Ok(self.visit(item, is_record)),
            None => Ok(self.levels.pop().and(None)),
        }
    }

    fn visit(&mut self, item: Item, is_record: bool) -> Option<Entry> {
        let structure = self.judge.structure(&item.value, is_record && !item.is_cut);
        let Item { key, value, line, span, is_cut } = item;
        let mut fields = match (structure, value) {
            (Structure::Nothing, _) => return None,
            (Structure::Bare | Structure::Record, _) if is_cut => return None,
            (Structure::Bare, Value::Word(_)) if self.levels.len() == 1 && !is_record => {
                return Some(Entry::damaged(line, span, "cells outside any brackets or quotes"));
            }
            (Structure::Record, Value::Map(fields)) => fields,
            (Structure::Record, Value::List(items)) if (2..=64).contains(&items.len()) => items
                .into_iter()
                .zip(1..)
                .map(|(item, number)| Item { key: format!("column{number}"), ..item })
                .collect(),
            (Structure::Bare | Structure::Record, value) => vec![Item::new("", value)],
            (structure, value) => {
                self.has_used_column |= self.judge.column.is_some() && self.judge.is_named(&key);
                self.enter(structure, value);
                return None;
            }
        };
        if !key.is_empty()
            && self.levels.len() > 1
            && !(fields.iter().any(|field| field.key == "id") && self.judge.is_named(&key))
        {
            add_key(&mut fields, key);
        }
        Some(Entry::new(line, span, fields))
    }

    fn enter(&mut self, structure: Structure, value: Value) {
        let members = value.head();
        let states_rules = |member: &&Item| {
            (may_state_rules(&member.key)
                && !self.judge.is_collection(&member.value)
                && structure != Structure::NamesAndRows)
                || (names_regions(&member.key) && is_board_like(&member.value))
        };
        let mut inherited = self.levels.last().map_or(Vec::new(), |(_, inherited)| inherited.to_vec());
        let level = match structure {
            Structure::NamesAndRows => {
                let part = |key: &str| {
                    members
                        .iter()
                        .find(|member| member.key == key)
                        .map_or(Value::null(), |member| member.value.clone())
                };
                let names = part("columns")
                    .into_items()
                    .flatten()
                    .map(|name| name.value.as_text().unwrap_or_default().into());
                self.is_verbatim = false;
                Level::Rows(names.collect(), part("data").into_items(), part("index").into_items())
            }
            Structure::Columns => {
                let columns = self.columns_of(&members);
                let is_column = |member: &&Item| columns.iter().any(|(name, _)| *name == member.key);
                inherited
                    .extend(members.iter().filter(states_rules).filter(|member| !is_column(member)).cloned());
                self.is_verbatim &= columns.len() == 1;
                Level::Columns(columns)
            }
            _ if value.is_map() => {
                inherited.extend(members.iter().filter(states_rules).cloned());
                let holders = members.iter().filter(|member| holds_boards(&member.value)).count();
                let collections = || members.iter().filter(|member| self.judge.is_collection(&member.value));
                let only_named = collections().any(|member| self.judge.is_named(&member.key));
                let count = collections().count();
                let are_records = is_indexed(&members) || (count == 0 && 2 * holders > members.len());
                self.is_verbatim &= count == holders || (count == 0 && members.iter().all(is_puzzle_field));
                Level::Members { items: value.into_items(), are_records, only_named }
            }
            _ => Level::Records(value.into_items()),
        };
        self.levels.push((level, inherited.into()));
    }

    /// The members that have a value for each puzzle, those of the puzzles first.
    fn columns_of(&self, members: &[Item]) -> Vec<(String, Items)> {
        let of_boards: Vec<&Item> =
            members.iter().filter(|member| self.judge.is_column(&member.value)).collect();
        let named = of_boards.iter().find(|column| self.judge.is_named(&column.key));
        let Some(&first) =
            named.or(of_boards.iter().find(|column| is_puzzle_field(column))).or(of_boards.first())
        else {
            return Vec::new();
        };
        let count = std::cell::LazyCell::new(|| first.value.count());
        // A column of boards that is too short or too long must show as missing fields, unless it is another set.
        let belongs = |member: &&Item| {
            let has_boards = of_boards.iter().any(|column| std::ptr::eq(*column, *member));
            let is_alike = !member.value.is_scalar()
                && member.value.is_map() == first.value.is_map()
                && !std::ptr::eq(*member, first);
            let is_one_map = names_regions(&member.key) && is_board_like(&member.value);
            is_alike
                && !is_one_map
                && ((has_boards && (named.is_none() || (of_boards.len() == 2 && !is_puzzle_field(member))))
                    || member.value.count() == *count)
        };
        let column = |member: &Item| {
            let place = members.iter().position(|other| std::ptr::eq(other, member)).unwrap_or(0);
            let name =
                if member.key.is_empty() { format!("column{}", place + 1) } else { member.key.clone() };
            (name, in_order_of(&first.value, &member.value).into_items())
        };
        [first].into_iter().chain(members.iter().filter(belongs)).map(column).collect()
    }
}

impl Iterator for Document {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.levels.is_empty() {
            match self.step() {
                Ok(None) => {}
                Ok(Some(mut entry)) => {
                    self.count += 1;
                    // A pickle has no lines.
                    entry.line = if entry.line == 0 { self.count } else { entry.line };
                    let inherited = self.levels.last().map_or(&[][..], |(_, inherited)| inherited);
                    let is_new = |field: &&Item| !entry.fields.iter().any(|own| own.key == field.key);
                    entry.fields.extend(inherited.iter().filter(is_new).cloned().collect::<Vec<_>>());
                    return Some(Ok(entry));
                }
                Err(error) => {
                    self.levels.clear();
                    return Some(Err(error));
                }
            }
        }
        None
    }
}

/// Beside collections, a string of digits is likelier a date or an id than a small board.
fn is_plainly_a_board(item: &Item) -> bool {
    !names_fact(&item.key) && Content::of(&item.value, Notation::OPEN).is_convincing()
}

/// The next value at the top. Assignments that go with one puzzle, such as `solution = …`, are joined into an object.
fn assignments(
    items: &mut Items,
    ahead: &mut Option<Result<Item, ReadError>>,
) -> Result<Option<Item>, ReadError> {
    let mut group: Vec<Item> = Vec::new();
    while let Some(next) = ahead.take().or_else(|| items.next()) {
        let is_taken = |item: &Item| {
            group
                .iter()
                .any(|earlier| earlier.key == item.key || (is_puzzle_field(earlier) && is_puzzle_field(item)))
        };
        match next {
            Ok(item)
                if !may_state_rules(&item.key)
                    && !holds_boards(&item.value)
                    && !item.value.is_map()
                    && !matches!(item.value, Value::Long(_)) => {}
            Ok(item) if group.is_empty() && item.key.is_empty() => return Ok(Some(item)),
            Ok(item)
                if !item.key.is_empty()
                    && group.len() < 16
                    && !is_taken(&item)
                    && (item.value.is_scalar()
                        || is_board_like(&item.value)
                        || is_beside_puzzle(&item.key)
                        || may_state_rules(&item.key)
                        || is_puzzle_field(&item)) =>
            {
                group.push(item)
            }
            Ok(item) if group.is_empty() => return Ok(Some(item)),
            Err(error) if group.is_empty() => return Err(error),
            next => {
                *ahead = Some(next);
                break;
            }
        }
    }
    Ok(match &group[..] {
        [first, .., last] => {
            let (line, span, is_cut) = (first.line, first.span.start..last.span.end, last.is_cut);
            Some(Item { key: String::new(), value: Value::Map(group), line, span, is_cut })
        }
        _ => group.pop(),
    })
}

/// The key of a record is its id, unless it has one.
fn add_key(fields: &mut Vec<Item>, key: String) {
    let name = ["id", "index", "key"].into_iter().find(|name| !fields.iter().any(|field| field.key == *name));
    fields.insert(0, Item::new(name.unwrap_or("record_key"), Value::Text(key)));
}

/// A map with its keys in the order of another's, if both are held.
fn in_order_of(first: &Value, other: &Value) -> Value {
    let (Value::Map(first), Value::Map(items)) = (first, other) else { return other.clone() };
    let mut by_key: HashMap<&str, &Item> = items.iter().map(|item| (item.key.as_str(), item)).collect();
    let found = |wanted: &Item| {
        by_key.remove(wanted.key.as_str()).cloned().unwrap_or_else(|| Item::new(&wanted.key, Value::null()))
    };
    let mut ordered: Vec<Item> = first.iter().map(found).collect();
    ordered.extend(items.iter().filter(|item| by_key.contains_key(item.key.as_str())).cloned());
    Value::Map(ordered)
}

/// The next field of each column.
fn next_across(columns: &mut [(String, Items)]) -> Result<Option<Entry>, ReadError> {
    let cells =
        columns.iter_mut().map(|(_, items)| items.next().transpose()).collect::<Result<Vec<_>, _>>()?;
    let Some(first) = cells.iter().flatten().next().filter(|first| !first.is_cut) else { return Ok(None) };
    let (key, line, span) = (first.key.clone(), first.line, first.span.clone());
    if cells.iter().flatten().any(|cell| cell.key != key) {
        return Ok(Some(Entry::damaged(line, span, format!("the columns don't line up at {key}"))));
    }
    let field = |((name, _), cell): (&(String, Items), Option<Item>)| {
        Item::new(name, cell.map_or(Value::null(), |cell| cell.value))
    };
    let mut fields = columns.iter().zip(cells).map(field).collect();
    if !key.is_empty() {
        add_key(&mut fields, key);
    }
    Ok(Some(Entry::new(line, span, fields)))
}

fn named_row(names: &[String], row: Item, index: Option<Item>) -> Option<Entry> {
    let Item { value, line, span, is_cut: false, .. } = row else { return None };
    let mut fields = match value {
        value if is_board_like(&value) => vec![Item::new("", value)],
        Value::List(cells) if cells.len() == names.len() => {
            names.iter().zip(cells).map(|(name, cell)| Item::new(name, cell.value)).collect()
        }
        value => {
            return Some(Entry::damaged(
                line,
                span,
                format!("{} fields, {} expected", value.count(), names.len()),
            ));
        }
    };
    fields.extend(
        index
            .filter(|_| !names.iter().any(|name| name == "index"))
            .map(|index| Item::new("index", index.value)),
    );
    Some(Entry::new(line, span, fields))
}
