//! Python pickles, decoded by `serde-pickle`, which never runs code.

use std::fmt;
use std::sync::Arc;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use super::lines::text_of;
use super::unfold::{HUGE_NUMBER, Kind, Piece, Unfolder};
use super::value::{Item, Items, LONG_WEIGHT, Long, MAX_HELD, Value};
use crate::ReadError;
use crate::ReadErrorKind::{Damaged, TooLarge};

/// Whether a file starts as a pickle does. Protocols 0 and 1 have no header, but soon memoise something.
pub fn is_pickle(head: &[u8]) -> bool {
    let holds = |part: &[u8]| memchr::memmem::find(&head[..head.len().min(512)], part).is_some();
    match head {
        [0x80, 2..=5, ..] | [b'(', b'l', b'(' | b'p', ..] | [b'(', b'd', b'p', ..] | [b']', b'(', ..] => true,
        [b'(' | b']' | b'}' | b'X' | b'U' | b'c', ..] if holds(b"q\0") || holds(b"q\x01") => true,
        [b'(', ..] => holds(b"p0\n") || holds(b"p1\n"),
        [b'c' | b'S' | b'V', ..] => holds(b"\np0\n") || holds(b"\np1\n"),
        _ => false,
    }
}

/// The value of each pickle in a file.
pub fn parse(file: &[u8]) -> Result<Items, ReadError> {
    let mut unfolder = Unfolder::default();
    let parts = unfolder.run(file).map_err(|cause| ReadError::new(Damaged, None, cause))?;
    Ok(Arc::new(LongPickle::new(&Arc::new(unfolder.out), parts, false)?).items())
}

#[derive(Debug)]
enum Part {
    /// The opcodes that build it.
    Short(std::ops::Range<u32>),
    Long(Value),
}

#[derive(Debug)]
struct LongPickle {
    bytes: Arc<Vec<u8>>,
    /// In a map, keys and values in turn.
    parts: Vec<Part>,
    is_map: bool,
}

impl LongPickle {
    fn new(bytes: &Arc<Vec<u8>>, pieces: Vec<Piece>, is_map: bool) -> Result<Self, ReadError> {
        let part = |piece: Piece| match piece.kind {
            _ if piece.bytes.len() <= MAX_HELD => Ok(Part::Short(piece.bytes)),
            Kind::Sequence | Kind::Map => {
                Self::new(bytes, piece.parts, piece.kind == Kind::Map)?.into_value().map(Part::Long)
            }
            _ => Err(ReadError::new(
                TooLarge,
                None,
                "an object or shared value in the pickle is longer than the limit of 1 MiB",
            )),
        };
        Ok(Self {
            bytes: bytes.clone(),
            parts: pieces.into_iter().map(part).collect::<Result<_, _>>()?,
            is_map,
        })
    }

    /// One that is long only through a few long parts is held like any other.
    fn into_value(self) -> Result<Value, ReadError> {
        let weight = |part: &Part| match part {
            Part::Short(bytes) => bytes.len(),
            Part::Long(Value::Long(_)) => LONG_WEIGHT,
            Part::Long(_) => MAX_HELD / 8,
        };
        let (held, whole) = (self.parts.iter().map(weight).sum::<usize>(), Arc::new(self));
        match held {
            MAX_HELD.. => Ok(Value::Long(whole)),
            _ if whole.is_map => whole.items().collect::<Result<_, _>>().map(Value::Map),
            _ => whole.items().collect::<Result<_, _>>().map(Value::List),
        }
    }

    fn decode(&self, place: usize) -> Result<Item, ReadError> {
        let bytes = match &self.parts[place] {
            Part::Short(bytes) => bytes,
            Part::Long(value) => return Ok(Item::new("", value.clone())),
        };
        let program = [&self.bytes[bytes.start as usize..bytes.end as usize], b"."].concat();
        serde_pickle::from_slice(&program, serde_pickle::DeOptions::new().replace_unresolved_globals())
            .map(|item| Item { span: bytes.start.into()..bytes.end.into(), ..item })
            .map_err(|error| ReadError::new(Damaged, None, format!("the pickle can't be read: {error}")))
    }
}

impl Long for LongPickle {
    fn is_map(&self) -> bool {
        self.is_map
    }

    fn items(self: Arc<Self>) -> Items {
        match (self.is_map, self.parts.len()) {
            (true, count) => Box::new(
                (0..count / 2)
                    .map(move |pair| Ok(keyed(&self.decode(2 * pair)?, self.decode(2 * pair + 1)?))),
            ),
            (false, count) => Box::new((0..count).map(move |place| self.decode(place))),
        }
    }
}

fn keyed(key: &Item, item: Item) -> Item {
    Item { key: key.value.as_text().map_or_else(|| key.value.to_json(), String::from), ..item }
}

impl<'de> Deserialize<'de> for Item {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue).map(|value| Self::new("", value))
    }
}

struct AnyValue;

impl<'de> Visitor<'de> for AnyValue {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("numbers, strings, lists and dictionaries")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::null())
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Value, E> {
        Ok(Value::Word(truth.to_string()))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(u32::try_from(number).map_or_else(|_| Value::Word(number.to_string()), Value::Number))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(Value::Word(format!("{number:?}")))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.strip_prefix(HUGE_NUMBER).map_or_else(|| Value::Text(text.into()), Value::of_word))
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
            .map(|entry| entry.map(|(key, item)| keyed(&key, item)))
            .collect::<Result<_, _>>()
            .map(Value::Map)
    }
}
