//! Python pickles, decoded by `serde-pickle`, which never runs code.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use super::nested::{Harvester, Item, Value};
use super::records::Records;
use super::source::text_of;
use super::unfold::{Kind, Piece, Unfolder};
use super::{MAX_LINE, ReadError};

/// Whether a file starts as a pickle does. Protocols 0 and 1 have no header, but soon memoise something.
pub(super) fn is_pickle(head: &[u8]) -> bool {
    let holds = |part: &[u8]| memchr::memmem::find(&head[..head.len().min(512)], part).is_some();
    match head {
        [0x80, 2..=5, ..] | [b'(', b'l', b'(' | b'p', ..] | [b']', b'(', ..] => true,
        [b'(' | b']' | b'}' | b'X' | b'U', ..] => {
            [&b"q\0"[..], b"q\x01", b"p0\n", b"p1\n"].into_iter().any(holds)
        }
        [b'c' | b'S' | b'V', ..] => holds(b"\np0\n") || holds(b"\np1\n"),
        _ => false,
    }
}

pub(super) struct Pickle {
    harvester: Harvester,
    bytes: Vec<u8>,
    /// The values still to decode, the next last, and whether each stands where a record should.
    todo: Vec<(std::vec::IntoIter<Piece>, bool)>,
}

impl Pickle {
    pub fn new(file: &[u8], harvester: Harvester) -> Result<Self, ReadError> {
        let mut unfolder = Unfolder::default();
        let values = unfolder
            .run(file)
            .map_err(|cause| ReadError::new(crate::format::ReadErrorKind::Damaged, None, cause))?;
        Ok(Self { harvester, bytes: unfolder.out, todo: vec![(values.into_iter(), false)] })
    }

    /// Decodes the next value. Returns false if there is none.
    pub fn step(&mut self, records: &mut Records) -> Result<bool, ReadError> {
        let Some((pieces, is_record)) = self.todo.last_mut() else { return Ok(false) };
        let (piece, is_record) = (pieces.next(), *is_record);
        match piece {
            None => drop(self.todo.pop()),
            Some(piece) if piece.bytes.len() <= MAX_LINE + 16 => match is_record {
                true => self.harvester.record(&self.decode(&piece)?, records),
                false => self.harvester.search(&self.decode(&piece)?, records),
            },
            Some(Piece { kind: Kind::Sequence, parts, .. }) => {
                // A long list of anything else, such as ratings, is passed over.
                let mut first = parts
                    .iter()
                    .take(8)
                    .map(|part| self.decode(part).map_or(true, |item| item.value.holds_boards()));
                if first.any(|holds_boards| holds_boards) {
                    self.todo.push((parts.into_iter(), true));
                }
            }
            Some(Piece { kind: Kind::Map, parts, .. }) => {
                let (mut parts, mut values) = (parts.into_iter(), Vec::new());
                while let (Some(key), Some(value)) = (parts.next(), parts.next()) {
                    values.extend((!self.harvester.skips(&key_of(self.decode(&key)?))).then_some(value));
                }
                self.todo.push((values.into_iter(), false));
            }
            Some(_) => return Err(too_long()),
        }
        Ok(true)
    }

    fn decode(&self, piece: &Piece) -> Result<Item, ReadError> {
        if piece.bytes.len() > MAX_LINE + 16 {
            return Err(too_long());
        }
        let program = [&self.bytes[piece.bytes.start as usize..piece.bytes.end as usize], b"."].concat();
        serde_pickle::from_slice(&program, serde_pickle::DeOptions::new().replace_unresolved_globals())
            .map_err(|error| {
                ReadError::new(
                    crate::format::ReadErrorKind::Damaged,
                    None,
                    format!("the pickle can't be read: {error}"),
                )
            })
    }
}

fn too_long() -> ReadError {
    ReadError::new(
        crate::format::ReadErrorKind::Damaged,
        None,
        "an object or shared value in the pickle is longer than the limit of 1 MiB",
    )
}

fn key_of(item: Item) -> String {
    match item.value {
        Value::Word(key) | Value::Text(key) => key,
        _ => String::new(),
    }
}

impl<'de> Deserialize<'de> for Item {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue).map(|value| Self { line: 0, value })
    }
}

struct AnyValue;

impl<'de> Visitor<'de> for AnyValue {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("numbers, strings, lists and dictionaries")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Word("null".into()))
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Value, E> {
        Ok(Value::Word(truth.to_string()))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Word(number.to_string()))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(Value::Word(format!("{number:?}")))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::Text(text.into()))
    }

    /// Python 2's strings arrive as bytes.
    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Value, E> {
        Ok(Value::Text(text_of(bytes).into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Value::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let entries = std::iter::from_fn(|| entries.next_entry().transpose());
        entries
            .map(|entry| entry.map(|(key, item)| (key_of(key), item)))
            .collect::<Result<_, _>>()
            .map(Value::Map)
    }
}
