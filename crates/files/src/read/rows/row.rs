//! A row of a table or an object, as fields that borrow from their chunk.

use std::borrow::Cow;
use std::io::Write;

use xdoku_sudoku::notation::fpuzzles;
use xdoku_sudoku::notation::text::list::board_in_list;

use crate::read::bytes::lines::text_of;
use crate::read::decoder::Position;
use crate::read::error::Fault;
use crate::read::literal::{self, Flaw};

/// An object or a list with more members than this is not looked into.
const MAX_MEMBERS: usize = 64;

/// What a field holds.
#[derive(Clone, Debug)]
pub enum Value<'a> {
    Text(Cow<'a, [u8]>),
    /// Any other value, as JSON or Python would write it.
    Literal(Cow<'a, [u8]>),
    /// A list of small numbers, or a square of such lists. It spares an array the way through text.
    Numbers {
        numbers: Cow<'a, [u8]>,
        is_square: bool,
    },
}

impl<'a> Value<'a> {
    pub const NULL: Self = Self::Literal(Cow::Borrowed(b"null"));

    #[inline]
    pub fn of_literal(literal: &'a [u8]) -> Self {
        literal::string_in(literal).map_or(Self::Literal(literal.into()), Self::Text)
    }

    #[cfg(any(feature = "numpy", feature = "parquet"))]
    pub fn word(word: String) -> Self {
        Self::Literal(word.into_bytes().into())
    }

    pub fn string(text: String) -> Self {
        Self::Text(text.into_bytes().into())
    }

    pub fn into_owned(self) -> Value<'static> {
        match self {
            Self::Text(text) => Value::Text(text.into_owned().into()),
            Self::Literal(text) => Value::Literal(text.into_owned().into()),
            Self::Numbers { numbers, is_square } => {
                Value::Numbers { numbers: numbers.into_owned().into(), is_square }
            }
        }
    }

    /// A string's own bytes, or else the value as it is written.
    #[inline]
    pub fn bytes(&self) -> Cow<'_, [u8]> {
        match self {
            Self::Text(text) | Self::Literal(text) => Cow::Borrowed(text),
            Self::Numbers { .. } => self.to_json().into(),
        }
    }

    pub fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Text(text) | Self::Literal(text) => text_of(text),
            Self::Numbers { .. } => text_of(&self.to_json()).into_owned().into(),
        }
    }

    /// A string's own bytes or else strict JSON, and whether it is JSON.
    #[inline]
    pub fn carried(&self) -> (Cow<'_, [u8]>, bool) {
        match self {
            Self::Text(text) => (Cow::Borrowed(text), false),
            Self::Literal(word) if literal::is_json_word(word) => (Cow::Borrowed(word), true),
            _ => (self.to_json().into(), true),
        }
    }

    pub fn to_json(&self) -> Vec<u8> {
        let mut json = Vec::new();
        self.write_json(&mut json);
        json
    }

    pub fn write_json(&self, out: &mut Vec<u8>) {
        match self {
            Self::Text(text) => literal::write_string(text, out),
            Self::Literal(text) => literal::write_json(text, out),
            Self::Numbers { numbers, is_square: false } => write_list(numbers, out),
            Self::Numbers { numbers, is_square: true } => {
                for (place, row) in numbers.chunks(numbers.len().isqrt().max(1)).enumerate() {
                    out.push(if place == 0 { b'[' } else { b',' });
                    write_list(row, out);
                }
                out.push(b']');
            }
        }
    }

    /// Appends it as a member of a list or an object. Unlike in JSON, a word such as `NaN` stays a word.
    #[cfg(any(feature = "numpy", feature = "parquet"))]
    pub fn write_literal(&self, out: &mut Vec<u8>) {
        match self {
            Self::Literal(text) => out.extend_from_slice(text),
            _ => self.write_json(out),
        }
    }

    /// Whether it stands for nothing.
    #[inline]
    pub fn is_missing(&self) -> bool {
        match self {
            Self::Text(text) => text.trim_ascii_start().is_empty(),
            Self::Literal(word) => matches!(&**word, b"" | b"null" | b"None" | b"nan" | b"NaN"),
            Self::Numbers { .. } => false,
        }
    }

    /// An object's values by their keys, a chat's messages by who speaks, and a few other objects by their numbers.
    /// An f-puzzles document is one value, and has none.
    pub fn members(&self) -> Vec<Field<'_>> {
        let Self::Literal(text) = self else { return Vec::new() };
        let members = literal::members(text).flatten().take(MAX_MEMBERS + 1);
        let is_object = literal::is_object(text);
        let members: Vec<_> =
            members.take_while(|member| is_object || literal::is_object(member.value)).collect();
        if members.len() > MAX_MEMBERS || is_fpuzzles(text) {
            return Vec::new();
        }
        let speakers: Vec<_> =
            members.iter().map(|member| speaker(member.value).filter(|_| !is_object)).collect();
        let name = |place: usize| match &speakers[place] {
            None if is_object => members[place].key.clone(),
            None => (place + 1).to_string().into_bytes().into(),
            Some(role) => match speakers[..place].iter().flatten().filter(|earlier| *earlier == role).count()
            {
                0 => role.clone(),
                earlier => [role, (earlier + 1).to_string().as_bytes()].concat().into(),
            },
        };
        (0..members.len())
            .map(|place| Field { name: name(place), value: Value::of_literal(members[place].value) })
            .collect()
    }

    /// The value that these steps lead to from here.
    pub fn at(&self, steps: &[String]) -> Option<Value<'static>> {
        let Some((step, deeper)) = steps.split_first() else { return Some(self.clone().into_owned()) };
        self.members().iter().find(|member| *member.name == *step.as_bytes())?.value.at(deeper)
    }
}

fn write_list(numbers: &[u8], out: &mut Vec<u8>) {
    out.push(b'[');
    for (place, &number) in numbers.iter().enumerate() {
        out.extend((place > 0).then_some(b','));
        match number {
            ..10 => out.push(b'0' + number),
            _ => _ = write!(out, "{number}"),
        }
    }
    out.push(b']');
}

pub fn is_fpuzzles(literal: &[u8]) -> bool {
    let has_key = |key: &[u8]| literal::members(literal).flatten().any(|member| *member.key == *key);
    memchr::memmem::find(literal, b"\"grid\"").is_some()
        && fpuzzles::is_meant(&text_of(literal))
        && has_key(b"grid")
        && has_key(b"size")
}

/// Who speaks, if the value is a chat message.
pub fn speaker(message: &[u8]) -> Option<Cow<'_, [u8]>> {
    let role =
        literal::members(message).flatten().find(|member| matches!(&*member.key, b"role" | b"from"))?;
    literal::string_in(role.value)
}

pub fn is_chat(literal: &[u8]) -> bool {
    literal.starts_with(b"[")
        && literal::members(literal).flatten().next().is_some_and(|first| speaker(first.value).is_some())
}

/// A value under its name. A board that stands alone has an empty one.
#[derive(Clone, Debug)]
pub struct Field<'a> {
    pub name: Cow<'a, [u8]>,
    pub value: Value<'a>,
}

impl Field<'_> {
    pub fn name(&self) -> Cow<'_, str> {
        text_of(&self.name)
    }

    /// An empty name is not passed to `memcmp`, which on some processors takes a hundred times as long for its address.
    #[inline]
    pub fn is_named(&self, name: &str) -> bool {
        self.name.len() == name.len() && (name.is_empty() || *self.name == *name.as_bytes())
    }
}

/// One record as its container gives it. It is filled again for each record of a chunk.
#[derive(Clone, Debug)]
pub struct Row<'a> {
    pub at: Position,
    /// The record as it is written, if its container is text.
    pub text: &'a [u8],
    pub fields: Vec<Field<'a>>,
    /// Its container is damaged here.
    pub fault: Option<Fault>,
    /// It has more or fewer fields than its header, as this says.
    pub miscount: Option<Fault>,
}

impl<'a> Row<'a> {
    pub fn new() -> Self {
        Self {
            at: Position { line: 0, span: 0..0 },
            text: &[],
            fields: Vec::new(),
            fault: None,
            miscount: None,
        }
    }

    /// Starts on another record.
    #[inline]
    pub fn reset(&mut self, at: Position, text: &'a [u8]) {
        self.at = at;
        self.text = text;
        self.fields.clear();
        self.fault = None;
        self.miscount = None;
    }

    #[inline]
    pub fn push(&mut self, name: &'a [u8], value: Value<'a>) {
        self.fields.push(Field { name: name.into(), value });
    }

    /// Takes the fields of the value that a text starts with: an object, a tuple such as `(id, puzzle)`, or a board
    /// that stands alone. With `has_no_tuples`, any list is such a board. Returns where the value ends.
    #[inline]
    pub fn take_literal(&mut self, text: &'a [u8], has_no_tuples: bool) -> Result<usize, Flaw> {
        let is_tuple = || {
            !has_no_tuples
                && literal::is_nested(text)
                && !is_chat(text)
                && board_in_list(&text_of(text)).is_none()
        };
        if text.starts_with(b"{\"") || literal::is_object(text) || is_tuple() {
            let mut members = literal::members(text);
            for (member, number) in members.by_ref().zip(1..) {
                let literal::Member { key, value } = member?;
                let name = if key.is_empty() { format!("column{number}").into_bytes().into() } else { key };
                self.fields.push(Field { name, value: Value::of_literal(value) });
            }
            let has_grid = self.fields.iter().any(|field| *field.name == *b"grid");
            if !(has_grid && is_fpuzzles(text)) {
                return Ok(members.at);
            }
            self.fields.clear();
        }
        let end = literal::value_end(text, 0)?;
        self.push(b"", Value::of_literal(&text[..end]));
        Ok(end)
    }
}
