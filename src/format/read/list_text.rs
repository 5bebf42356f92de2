//! Nested lists as text: JSON, and the Python, NumPy and C that people paste.
//!
//! One tolerant parser serves them all. It takes input in pieces, and hands over the items of a long list as they
//! come, so a document of any size streams.

use super::nested::{Harvester, Item, Value};
use super::records::Records;
use super::source::{count_lines, text_of};
use super::{MAX_DEPTH, MAX_LINE, ReadError};
use crate::sudoku::Shape;

/// The most values to hold while waiting for a bracket to close.
const MAX_HELD: usize = 2_000_000;

/// A bracket that is still open.
#[derive(Debug)]
struct Open {
    line: u64,
    closer: u8,
    items: Vec<Item>,
    /// The key of each item, in a map.
    keys: Vec<String>,
    /// Earlier items have been handed over, so it is a collection and not a board.
    drained: bool,
    /// It is a map, and has had a collection under a key that names the puzzles.
    has_puzzles: bool,
    /// What was held when it opened.
    held: usize,
}

#[derive(Debug)]
pub(super) struct ListText {
    harvester: Harvester,
    open: Vec<Open>,
    line: u64,
    /// Each top-level value is one record.
    one_record: bool,
    /// The next value is a keyword argument, as in `dtype=int`.
    after_equals: bool,
    /// The values held in open brackets, with long strings counting as many.
    held: usize,
}

impl ListText {
    pub fn new(harvester: Harvester) -> Self {
        Self { harvester, open: Vec::new(), line: 1, one_record: false, after_equals: false, held: 0 }
    }

    pub fn line(&self) -> u64 {
        self.line
    }

    pub fn into_harvester(self) -> Harvester {
        self.harvester
    }

    /// Parses a line that should hold one record, so that damage to it ends with it.
    pub fn feed_line(&mut self, text: &[u8], line: u64, records: &mut Records) {
        (self.line, self.one_record, self.held) = (line, true, 0);
        let before = records.len();
        let result = self.feed(text, true, records).and_then(|_| self.check_closed());
        if let Err(error) = result {
            self.open.clear();
            self.harvester.fault(line, error.to_string(), records);
        } else if records.len() == before {
            self.harvester.fault(line, "the line holds no puzzle".into(), records);
        }
    }

    /// Parses as much as is whole, or all of it if it is the `last`. Returns the number of bytes used.
    pub fn feed(&mut self, text: &[u8], last: bool, records: &mut Records) -> Result<usize, ReadError> {
        let mut at = 0;
        while at < text.len() {
            let rest = &text[at..];
            let length = match token_length(rest) {
                Some(length) => length,
                None if last && !matches!(rest[0], b'"' | b'\'') => rest.len(),
                None if last => return Err(self.error("the text ends inside a string")),
                None if rest.len() <= MAX_LINE => break,
                None => usize::MAX,
            };
            if length > MAX_LINE {
                return Err(self.error("a string is longer than the limit of 1 MiB"));
            }
            let (token, after) = rest.split_at(length);
            self.token(token, after.first().copied(), records)?;
            self.line += if matches!(token[0], b'\n' | b'"' | b'\'' | b'/') { count_lines(token) } else { 0 };
            at += length;
        }
        Ok(at)
    }

    /// Hands over the boards that were whole when the text broke off.
    pub fn salvage(&mut self, records: &mut Records) {
        for depth in 0..self.open.len() {
            if self.open[depth].closer != b'}' {
                let items = std::mem::take(&mut self.open[depth].items);
                if items.iter().any(|item| item.value.holds_boards()) {
                    self.hand_over(depth, items.iter(), records);
                }
            }
        }
    }

    pub fn check_closed(&self) -> Result<(), ReadError> {
        let unclosed = |open: &Open| {
            self.error(&format!(
                "the text ends before the '{}' for line {}",
                char::from(open.closer),
                open.line
            ))
        };
        self.open.last().map_or(Ok(()), |open| Err(unclosed(open)))
    }

    fn error(&self, cause: &str) -> ReadError {
        ReadError::new(crate::format::ReadErrorKind::Damaged, self.line, cause)
    }

    fn token(&mut self, token: &[u8], next: Option<u8>, records: &mut Records) -> Result<(), ReadError> {
        let line = self.line;
        let value = match *token {
            [opener @ (b'[' | b'{' | b'(')] => {
                if self.open.len() == MAX_DEPTH {
                    return Err(self.error("nested deeper than the limit of 16"));
                }
                let closer = if opener == b'(' { b')' } else { opener + 2 };
                self.open.push(Open {
                    line,
                    closer,
                    items: Vec::new(),
                    keys: Vec::new(),
                    drained: false,
                    has_puzzles: false,
                    held: self.held,
                });
                self.after_equals = false;
                return Ok(());
            }
            [closer @ (b']' | b'}' | b')')] => return self.close(closer, records),
            [separator @ (b':' | b'=')] => {
                if let Some(open) = self.open.last_mut()
                    && let Some(Item { value: Value::Text(key) | Value::Word(key), .. }) = open.items.pop()
                {
                    self.after_equals = separator == b'=' && open.closer == b')';
                    if !self.after_equals {
                        open.keys.resize(open.items.len(), String::new());
                        open.keys.push(key);
                    }
                }
                return Ok(());
            }
            [b'#', ..] | [b'/', b'/' | b'*', ..] | [b',' | b';'] => return Ok(()),
            [byte] if byte.is_ascii_whitespace() => return Ok(()),
            [b'"' | b'\'', ref inside @ .., _] => Value::Text(unescape(&text_of(inside))),
            // The name of a function, or the prefix of a string.
            _ if matches!(next, Some(b'(' | b'"' | b'\'')) => return Ok(()),
            _ => Value::Word(text_of(token).into()),
        };
        self.held += 1 + token.len() / 64;
        if std::mem::take(&mut self.after_equals) {
            return Ok(());
        } else if self.open.is_empty() && matches!(value, Value::Word(_)) {
            if value.holds_boards() {
                self.harvester.fault(line, "cells outside any brackets or quotes".into(), records);
            }
            return Ok(());
        }
        self.add(Item { line, value }, records)
    }

    fn close(&mut self, closer: u8, records: &mut Records) -> Result<(), ReadError> {
        let Some(Open { line, mut items, mut keys, drained, has_puzzles, .. }) =
            self.open.pop_if(|open| open.closer == closer)
        else {
            return Err(self.error(&format!("unexpected '{}'", char::from(closer))));
        };
        self.held += 1;
        let value = match items.len() {
            // What it held has been handed over. Its map may still be owed a value.
            _ if drained && self.open.last().is_some_and(|open| !open.keys.is_empty()) => {
                Value::List(Vec::new())
            }
            _ if drained => return Ok(()),
            _ if !keys.is_empty() => {
                keys.resize(items.len(), String::new());
                let is_left = |(key, item): &(String, Item)| {
                    !has_puzzles || (self.harvester.prefers(key) && item.value.holds_boards())
                };
                Value::Map(keys.into_iter().zip(items).filter(is_left).collect())
            }
            1 if closer == b')' => items.remove(0).value,
            _ => Value::List(items),
        };
        self.add(Item { line, value }, records)
    }

    fn add(&mut self, item: Item, records: &mut Records) -> Result<(), ReadError> {
        let Some(open) = self.open.last_mut() else {
            self.held = 0;
            match self.one_record {
                true => self.harvester.record(&item, records),
                false => self.harvester.search(&item, records),
            }
            return Ok(());
        };
        let is_board = |item: &Item| item.value.as_cell().is_none() && item.value.holds_boards();
        open.items.push(item);
        let long = open.items.len() > Shape::MAX_SIDE && open.items.len().is_multiple_of(Shape::MAX_SIDE + 1);
        let is_collection = long
            && open.items.iter().rev().take(Shape::MAX_SIDE).filter(|item| is_board(item)).count()
                > Shape::MAX_SIDE / 2;
        if is_collection && open.keys.len() == open.items.len() {
            // Boards by name go a few at a time, each few as a map of its own.
            let entries =
                std::mem::take(&mut open.keys).into_iter().zip(std::mem::take(&mut open.items)).collect();
            let few = Item { line: open.line, value: Value::Map(entries) };
            self.held = open.held;
            if !self.is_skipped(self.open.len() - 1) {
                self.harvester.search(&few, records);
            }
        } else if open.drained || (is_collection && open.keys.is_empty()) {
            let items = std::mem::take(&mut open.items);
            (open.drained, self.held) = (true, open.held);
            let depth = self.open.len() - 1;
            // Boards that came before this collection must be handed over before it.
            for outer in 0..depth {
                let (items, keys) =
                    (std::mem::take(&mut self.open[outer].items), std::mem::take(&mut self.open[outer].keys));
                self.open[outer].has_puzzles |= keys.last().is_some_and(|key| self.harvester.prefers(key));
                let wanted =
                    |i: usize| !keys.get(i).is_some_and(|key| self.passes_over(&self.open[outer], key));
                let earlier: Vec<&Item> = items
                    .iter()
                    .enumerate()
                    .filter(|&(i, item)| wanted(i) && item.value.holds_boards())
                    .map(|(_, item)| item)
                    .collect();
                self.hand_over(outer, earlier.into_iter(), records);
                self.open[outer].keys.extend(keys.last().cloned());
            }
            self.hand_over(depth, items.iter(), records);
        } else if self.held > MAX_HELD {
            return Err(self.error("a value is too large to be a board, whose side has a limit of 49"));
        }
        Ok(())
    }

    /// Whether the bracket at this depth is under a key such as `solutions`.
    fn is_skipped(&self, depth: usize) -> bool {
        self.open[..depth].iter().any(|open| open.keys.last().is_some_and(|key| self.passes_over(open, key)))
    }

    fn passes_over(&self, map: &Open, key: &str) -> bool {
        self.harvester.skips(key) || (map.has_puzzles && !self.harvester.prefers(key))
    }

    fn hand_over<'a>(&mut self, depth: usize, items: impl Iterator<Item = &'a Item>, records: &mut Records) {
        if !self.is_skipped(depth) {
            items.for_each(|item| self.harvester.record(item, records));
        }
    }
}

/// The length of the first token, unless it may go on past the end of the text.
fn token_length(text: &[u8]) -> Option<usize> {
    let ends_word = |byte: &u8| byte.is_ascii_whitespace() || b"[]{}(),;:=\"'#".contains(byte);
    match text {
        [b'#', ..] | [b'/', b'/', ..] => memchr::memchr(b'\n', text),
        [b'/', b'*', rest @ ..] => memchr::memmem::find(rest, b"*/").map(|end| end + 4),
        [quote @ (b'"' | b'\''), ..] => {
            let mut at = 1;
            loop {
                at += memchr::memchr2(*quote, b'\\', text.get(at..)?)?;
                if text[at] == *quote {
                    return Some(at + 1);
                }
                at += 2;
            }
        }
        [first, ..] if ends_word(first) => Some(1),
        _ => text.iter().position(ends_word),
    }
}

fn unescape(text: &str) -> String {
    let as_json = || serde_json::from_str(&format!("\"{text}\"")).ok();
    text.contains('\\').then(as_json).flatten().unwrap_or_else(|| text.into())
}
