//! Nested lists as text: JSON, and the Python, NumPy, C and MiniZinc that people paste.
//!
//! One parser serves them all, and tells where each value stands, so that a record can be copied as it is.

use std::borrow::Cow;
use std::sync::Arc;

use super::lines::{count_lines, text_of};
use super::store::Store;
use super::value::{Item, Items, LONG_WEIGHT, Long, MAX_HELD, Value};
use super::{MAX_DEPTH, MAX_LINE};
use crate::ReadError;
use crate::ReadErrorKind::{self, Damaged, Io, TooLarge};

/// A bracket that is open.
#[derive(Clone, Copy, Debug)]
struct Open {
    closer: u8,
    line: u64,
    depth: usize,
}

/// Gives the members of one bracket, or the values at the top. After damage, it gives what it had and then an error.
pub struct Parser<'a> {
    /// The rest of the text, unless all of it is in the buffer.
    store: Option<Arc<Store>>,
    buffer: Cow<'a, [u8]>,
    /// Where the buffer starts in the text, and where the next token is in the buffer.
    start: u64,
    at: usize,
    line: u64,
    within: Option<Open>,
    /// The last word at the top, which is the name in `int board[9][9] = …`.
    declared: String,
    error: Option<ReadError>,
    has_ended: bool,
}

impl<'a> Parser<'a> {
    pub fn of_text(text: &'a [u8], start: u64, line: u64) -> Self {
        let (buffer, declared) = (text.into(), String::new());
        Self {
            store: None,
            buffer,
            start,
            at: 0,
            line,
            within: None,
            declared,
            error: None,
            has_ended: false,
        }
    }

    pub fn of_store(store: Arc<Store>) -> Self {
        Self { store: Some(store), ..Self::of_text(&[], 0, 1) }
    }

    fn offset(&self) -> u64 {
        self.start + self.at as u64
    }

    fn fail<T>(&mut self, kind: ReadErrorKind, cause: impl ToString) -> Option<T> {
        self.error.get_or_insert_with(|| ReadError::new(kind, self.line, cause));
        None
    }

    /// Reads on, if there is more.
    fn refill(&mut self) -> bool {
        let Some(store) = &self.store else { return false };
        let buffer = self.buffer.to_mut();
        buffer.drain(..self.at);
        self.start += std::mem::take(&mut self.at) as u64;
        match store.read(self.start + buffer.len() as u64, buffer.len().max(32 << 10) as u64, buffer) {
            Ok(count) => count > 0,
            Err(error) => self.fail::<()>(Io, error).is_some(),
        }
    }

    /// The first byte and the length of the next token that is not a space or a comment.
    fn peek(&mut self) -> Option<(u8, usize)> {
        while self.error.is_none() {
            let length = match token_length(&self.buffer[self.at..]) {
                Some(length) => length,
                None if self.buffer.len() - self.at > MAX_LINE => usize::MAX,
                None if self.refill() => continue,
                None => match self.buffer[self.at..] {
                    [] => return None,
                    [b'"' | b'\'', ..] => return self.fail(Damaged, "the text ends inside a string"),
                    ref rest => rest.len(),
                },
            };
            match self.buffer[self.at..] {
                _ if length > MAX_LINE => {
                    return self.fail(TooLarge, "a string is longer than the limit of 1 MiB");
                }
                [b' ' | b'\t' | b'\x0C' | b'\0' | b'\x1A', ..] => self.at += 1,
                [b'\n' | b'\r' | b'#' | b'%', ..] | [b'/', b'/' | b'*', ..] => self.pass(length),
                _ => return Some((self.buffer[self.at], length)),
            }
        }
        None
    }

    /// Moves over a token that may hold line ends.
    fn pass(&mut self, length: usize) {
        let token = &self.buffer[self.at..][..length];
        if memchr::memchr2(b'\n', b'\r', token).is_some() {
            self.line += count_lines(token);
        }
        self.at += length;
    }

    fn unclosed<T>(&mut self, open: Open) -> Option<T> {
        self.fail(
            Damaged,
            format!("the text ends before the '{}' for line {}", char::from(open.closer), open.line),
        )
    }

    /// The next value with its key. `None` once the bracket has closed, or the text has ended.
    fn member(&mut self, within: Option<Open>) -> Option<Item> {
        let (mut key, mut place, mut after_comma) = (None, None, false);
        // Most members are a digit in a row.
        let spaces =
            self.buffer[self.at..].iter().take(2).take_while(|byte| matches!(byte, b',' | b' ')).count();
        if let [digit @ b'0'..=b'9', b',' | b']', ..] = self.buffer[self.at + spaces..]
            && !self.buffer[self.at..].starts_with(b",,")
            && within.is_some()
            && self.error.is_none()
        {
            self.at += spaces + 1;
            let span = self.offset() - 1..self.offset();
            return Some(Item {
                line: self.line,
                span,
                ..Item::new("", Value::Number((digit - b'0').into()))
            });
        }
        loop {
            let Some((byte, length)) = self.peek() else { return self.unclosed(within?) };
            let here = (self.offset(), self.line);
            let value = match byte {
                b']' | b'}' | b')' if within.is_some_and(|open| open.closer == byte) => {
                    self.at += 1;
                    return None;
                }
                b']' | b'}' | b')' => {
                    return self.fail(Damaged, format!("unexpected '{}'", char::from(byte)));
                }
                // What is left out between two commas still has its place.
                b',' if within.is_some() && (after_comma || key.is_some()) => Value::Word(String::new()),
                b',' | b';' | b'|' | b':' | b'=' => {
                    if byte == b'=' && within.is_none() {
                        key = Some(std::mem::take(&mut self.declared));
                    }
                    (after_comma, self.at) = (byte == b',', self.at + 1);
                    continue;
                }
                b'[' | b'{' | b'(' => self.bracket(byte, within, false)?,
                b'"' | b'\'' => {
                    let text = unquote(&text_of(&self.buffer[self.at..][..length]));
                    self.pass(length);
                    Value::Text(text)
                }
                _ => {
                    let word = Value::of_word(&text_of(&self.buffer[self.at..][..length]));
                    self.at += length;
                    match (self.buffer.get(self.at), &word) {
                        (Some(b'('), Value::Word(name)) => {
                            self.bracket(b'(', within, name.starts_with("array"))?
                        }
                        // The prefix of a string, as in `b'…'`.
                        (Some(b'"' | b'\''), _) if length <= 2 && byte.is_ascii_alphabetic() => continue,
                        _ => word,
                    }
                }
            };
            let ((start, line), end) = (*place.get_or_insert(here), self.offset());
            let is_cut = self.error.is_some();
            if key.is_none() && value.is_scalar() && matches!(self.peek(), Some((b':' | b'=', _))) {
                // In `Solution 2:`, the word is the name.
                let is_numbered =
                    within.is_none() && matches!(value, Value::Number(_)) && !self.declared.is_empty();
                key = if is_numbered {
                    Some(std::mem::take(&mut self.declared))
                } else {
                    value.as_text().map(String::from)
                };
                self.at += 1;
                continue;
            } else if let (Value::Word(word), None) = (&value, within) {
                self.declared.clone_from(word);
            }
            return Some(Item { key: key.unwrap_or_default(), value, line, span: start..end, is_cut });
        }
    }

    /// A list, a map, or the arguments of a call. Of an array's, the last is the array and the others its bounds.
    fn bracket(&mut self, opener: u8, within: Option<Open>, is_array: bool) -> Option<Value> {
        let closer = if opener == b'(' { b')' } else { opener + 2 };
        let open = Open { closer, line: self.line, depth: within.map_or(0, |outer| outer.depth) + 1 };
        if open.depth > MAX_DEPTH {
            return self.fail(TooLarge, "nested deeper than the limit of 16");
        }
        self.at += 1;
        let (start, mut items, mut held) = (self.offset(), Vec::<Item>::new(), 0);
        let has_keys = |items: &[Item]| items.iter().any(|item| !item.key.is_empty());
        while let Some(item) = self.member(Some(open)) {
            held += weight(&item);
            items.push(item);
            if let Some(store) = self.store.clone().filter(|_| held > MAX_HELD) {
                self.skip_to_close(open);
                return Some(Value::Long(Arc::new(LongText {
                    store,
                    start,
                    open,
                    is_map: has_keys(&items),
                })));
            }
        }
        let unnamed = items.iter().filter(|item| item.key.is_empty()).count();
        Some(match items.iter().rposition(|item| item.key.is_empty()) {
            Some(last) if closer == b')' && (unnamed == 1 || is_array) => items.swap_remove(last).value,
            _ if has_keys(&items) || (items.is_empty() && closer == b'}') => Value::Map(items),
            _ => Value::List(items),
        })
    }

    fn skip_to_close(&mut self, open: Open) {
        let mut depth = 1;
        while depth > 0 {
            // Most of a long document is small numbers.
            let rest = &self.buffer[self.at..];
            let plain = rest.iter().take_while(|byte| matches!(byte, b'0'..=b'9' | b',' | b' ')).count();
            self.at +=
                rest[..plain].iter().rposition(|byte| !byte.is_ascii_digit()).map_or(0, |last| last + 1);
            let Some((byte, length)) = self.peek() else { return self.unclosed(open).unwrap_or(()) };
            match byte {
                b'[' | b'{' | b'(' => depth += 1,
                b']' | b'}' | b')' => depth -= 1,
                _ => {}
            }
            if length == 1 { self.at += 1 } else { self.pass(length) }
        }
    }
}

impl Iterator for Parser<'_> {
    type Item = Result<Item, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let member = self.member(self.within);
        self.has_ended = member.is_none();
        member.map(Ok).or_else(|| self.error.take().map(Err))
    }
}

/// About how many bytes of the text an item holds in memory.
fn weight(item: &Item) -> usize {
    let length = (item.span.end - item.span.start) as usize;
    match &item.value {
        Value::Long(_) => LONG_WEIGHT,
        Value::List(items) | Value::Map(items) if length > MAX_HELD => items.iter().map(weight).sum(),
        _ => length + 1,
    }
}

#[derive(Debug)]
struct LongText {
    store: Arc<Store>,
    /// Just after its bracket.
    start: u64,
    open: Open,
    is_map: bool,
}

impl Long for LongText {
    fn is_map(&self) -> bool {
        self.is_map
    }

    fn items(self: Arc<Self>) -> Items {
        let whole = Parser::of_store(self.store.clone());
        Box::new(Parser { start: self.start, line: self.open.line, within: Some(self.open), ..whole })
    }
}

/// The length of the first token, unless it may go on past the end of the text.
fn token_length(text: &[u8]) -> Option<usize> {
    let ends_word = |byte: &u8| {
        matches!(
            byte,
            b'[' | b']' | b'{' | b'}' | b'(' | b')' | b',' | b';' | b':' | b'=' | b'|' | b'"' | b'\''
        ) || matches!(byte, b'#' | b' ' | b'\t' | b'\n' | b'\r' | b'\x0C' | b'\0' | b'\x1A')
    };
    match text {
        [b'\r'] | [b'"', b'"'] | [b'\'', b'\''] => None,
        [b'\r', b'\n', ..] => Some(2),
        [b'#' | b'%', ..] | [b'/', b'/', ..] => memchr::memchr2(b'\n', b'\r', text),
        [b'/', b'*', rest @ ..] => memchr::memmem::find(rest, b"*/").map(|end| end + 4),
        [b'"', b'"', b'"', rest @ ..] | [b'\'', b'\'', b'\'', rest @ ..] => {
            memchr::memmem::find(rest, &text[..3]).map(|end| end + 6)
        }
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

/// What a quoted string stands for.
fn unquote(quoted: &str) -> String {
    let quotes = if quoted.starts_with("\"\"\"") || quoted.starts_with("'''") { 3 } else { 1 };
    let inside = &quoted[quotes..quoted.len() - quotes];
    if !inside.contains('\\') {
        return inside.into();
    }
    let from_python = |_| {
        let as_json =
            inside.replace("\\'", "'").replace('"', "\\\"").replace("\\\n", "").replace('\n', "\\n");
        serde_json::from_str(&format!("\"{as_json}\""))
    };
    serde_json::from_str(quoted).or_else(from_python).unwrap_or_else(|_| inside.into())
}

/// The string under `key`, if the line is a flat JSON object with no escapes whose keys are all in the sorted `known`.
#[inline]
pub fn flat_member<'a>(line: &'a [u8], key: &str, known: &[String]) -> Option<&'a [u8]> {
    let string = |text: &'a [u8]| {
        let inside = text.strip_prefix(b"\"")?;
        let (string, rest) = inside.split_at(memchr::memchr2(b'"', b'\\', inside)?);
        Some((string, rest.strip_prefix(b"\"")?))
    };
    let (mut rest, mut found) = (line.strip_prefix(b"{")?, None);
    loop {
        let (name, after) = string(rest.trim_ascii_start())?;
        let value = after.strip_prefix(b":")?.trim_ascii_start();
        let is_scalar = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'-' | b'+');
        let (text, after) = match value.first()? {
            b'"' => string(value)?,
            _ => value.split_at(value.iter().position(|byte| !is_scalar(byte)).filter(|&length| length > 0)?),
        };
        match name == key.as_bytes() {
            true if found.replace(text).is_some() => return None,
            false if known.binary_search_by(|known| known.as_bytes().cmp(name)).is_err() => return None,
            _ => {}
        }
        match after {
            [b',', more @ ..] => rest = more,
            [b'}'] => return found,
            _ => return None,
        }
    }
}
