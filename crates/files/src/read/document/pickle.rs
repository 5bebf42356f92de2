//! Python pickles, decoded by `serde-pickle`, which never runs code.

use std::fmt;
use std::io::Write;

use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::stdlib::NUMBER;
use super::unfold::{Kind, Piece, Unfolder};
use crate::read::bytes::limits::MAX_LINE;
use crate::read::bytes::store::Store;
use crate::read::error::ReadError;
use crate::read::error::ReadErrorKind::{Damaged, Io, TooLarge};
use crate::read::literal::{key_of, write_string};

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

/// The value of each pickle in a file, as JSON.
pub fn to_json(file: &[u8]) -> Result<Store, ReadError> {
    let mut unfolder = Unfolder::default();
    let pieces = unfolder.run(file).map_err(|cause| ReadError::new(Damaged, None, cause))?;
    let mut writer = JsonWriter { opcodes: &unfolder.out, json: Vec::new(), store: Store::default() };
    for piece in &pieces {
        writer.write(piece)?;
        writer.json.push(b' ');
    }
    writer.flush()?;
    Ok(writer.store)
}

struct JsonWriter<'a> {
    opcodes: &'a [u8],
    /// What has not gone into the store yet.
    json: Vec<u8>,
    store: Store,
}

impl JsonWriter<'_> {
    /// A short piece is decoded at once, and a long one part by part.
    fn write(&mut self, piece: &Piece) -> Result<(), ReadError> {
        if self.json.len() > MAX_LINE {
            self.flush()?;
        }
        if piece.bytes.len() <= MAX_LINE {
            let program =
                [&self.opcodes[piece.bytes.start as usize..piece.bytes.end as usize], b"."].concat();
            let options = serde_pickle::DeOptions::new().replace_unresolved_globals();
            let written =
                Json(&mut self.json).deserialize(&mut serde_pickle::Deserializer::new(&program[..], options));
            return written.map_err(|error| {
                ReadError::new(Damaged, None, format!("the pickle can't be read: {error}"))
            });
        }
        let (brackets, separators) = match piece.kind {
            Kind::Sequence => (b"[]", b",,"),
            Kind::Map => (b"{}", b",:"),
            _ => {
                return Err(ReadError::new(
                    TooLarge,
                    None,
                    "an object or shared value in the pickle is longer than the limit of 1 MiB",
                ));
            }
        };
        self.json.push(brackets[0]);
        for (place, part) in piece.parts.iter().enumerate() {
            self.json.extend((place > 0).then_some(separators[place % 2]));
            self.write(part)?;
        }
        self.json.push(brackets[1]);
        Ok(())
    }

    fn flush(&mut self) -> Result<(), ReadError> {
        let appended = self.store.append(&self.json);
        self.json.clear();
        appended.map_err(|error| ReadError::new(Io, None, format!("a temporary copy: {error}")))
    }
}

/// Appends a value as JSON. Going through a visitor keeps a dictionary's order.
struct Json<'a>(&'a mut Vec<u8>);

impl Json<'_> {
    fn word<E>(self, word: impl fmt::Display) -> Result<(), E> {
        _ = write!(self.0, "{word}");
        Ok(())
    }

    /// Ends a list or an object, each of whose members has a comma after it.
    fn close<E>(self, bracket: char) -> Result<(), E> {
        self.0.pop_if(|last| *last == b',');
        self.word(bracket)
    }
}

impl<'de> DeserializeSeed<'de> for Json<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Json<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("numbers, strings, lists and dictionaries")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        self.word("null")
    }

    fn visit_bool<E>(self, truth: bool) -> Result<(), E> {
        self.word(truth)
    }

    fn visit_i64<E>(self, number: i64) -> Result<(), E> {
        self.word(number)
    }

    fn visit_f64<E>(self, number: f64) -> Result<(), E> {
        self.word(format_args!("{number:?}"))
    }

    fn visit_str<E: serde::de::Error>(self, text: &str) -> Result<(), E> {
        match text.strip_prefix(NUMBER) {
            Some(number) if number.parse::<f64>().is_ok() => self.word(number),
            _ => self.visit_bytes(text.as_bytes()),
        }
    }

    /// Python 2's strings arrive as bytes.
    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<(), E> {
        write_string(bytes, self.0);
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        self.0.push(b'[');
        while items.next_element_seed(Json(self.0))?.is_some() {
            self.0.push(b',');
        }
        self.close(']')
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        self.0.push(b'{');
        let mut key = Vec::new();
        while entries.next_key_seed(Json(&mut key))?.is_some() {
            write_string(&key_of(&key), self.0);
            self.0.push(b':');
            entries.next_value_seed(Json(self.0))?;
            self.0.push(b',');
            key.clear();
        }
        self.close('}')
    }
}
