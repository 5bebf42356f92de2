//! XML as values. An element is its text, or a map of its attributes and children.

use std::collections::HashMap;

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

use super::MAX_DEPTH;
use super::lines::count_lines;
use super::value::{Item, Value};
use crate::ReadError;
use crate::ReadErrorKind::{Damaged, TooLarge};

/// With the limit on the text, this bounds the memory.
const MAX_NODES: usize = 4_000_000;

/// An element that is open.
struct Element {
    name: String,
    line: u64,
    start: u64,
    parts: Vec<Item>,
    text: String,
}

impl Element {
    fn open(tag: &BytesStart, line: u64, start: u64) -> Result<Self, quick_xml::Error> {
        let mut parts = Vec::new();
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            let text = attribute.normalized_value(XmlVersion::Explicit1_0)?.into_owned();
            parts.push(Item { line, ..Item::new(attribute.key.local_name().as_ref(), Value::Text(text)) });
        }
        Ok(Self { name: tag.local_name().as_ref().into(), line, start, parts, text: String::new() })
    }

    /// Children of one name become a list under it. Text beside attributes or children goes under the element's name.
    fn close(self, end: u64, is_cut: bool) -> Item {
        let Self { name, line, start, parts, text } = self;
        let (mut places, mut groups) = (HashMap::new(), Vec::<Vec<Item>>::new());
        for part in parts {
            let place = *places.entry(part.key.clone()).or_insert(groups.len());
            groups.resize_with(groups.len().max(place + 1), Vec::new);
            groups[place].push(part);
        }
        let grouped = |group: Vec<Item>| match <[Item; 1]>::try_from(group) {
            Ok([only]) => only,
            Err(mut all) => {
                let (key, line) = (all[0].key.clone(), all[0].line);
                all.iter_mut().for_each(|item| item.key.clear());
                Item { line, is_cut, ..Item::new(key, Value::List(all)) }
            }
        };
        let mut members: Vec<Item> = groups.into_iter().map(grouped).collect();
        let value = if members.is_empty() {
            Value::Text(text)
        } else {
            members.extend(
                (!text.trim().is_empty()).then(|| Item { line, ..Item::new(&name, Value::Text(text)) }),
            );
            Value::Map(members)
        };
        Item { key: name, value, line, span: start..end, is_cut }
    }
}

/// All the elements at the top as one map, as far as they can be read, and then any error.
pub fn parse(text: &str) -> Vec<Result<Item, ReadError>> {
    let mut reader = quick_xml::Reader::from_str(text);
    let top = Element { name: String::new(), line: 1, start: 0, parts: Vec::new(), text: String::new() };
    let (mut current, mut outer, mut line, mut nodes) = (top, Vec::<Element>::new(), 1, 0);
    let error = loop {
        let start = reader.buffer_position();
        let (event, end) = (reader.read_event(), reader.buffer_position());
        let damaged =
            |cause: &dyn std::fmt::Display| Some(ReadError::new(Damaged, line, format!("bad XML: {cause}")));
        let closes = matches!(event, Ok(Event::End(_) | Event::Empty(_)));
        match event {
            Ok(Event::Start(tag) | Event::Empty(tag)) => match Element::open(&tag, line, start) {
                Ok(element) => {
                    nodes += 1 + element.parts.len();
                    outer.push(std::mem::replace(&mut current, element));
                }
                Err(cause) => break damaged(&cause),
            },
            Ok(Event::Text(piece)) => current.text += &piece.xml10_content(),
            Ok(Event::CData(piece)) => current.text += &piece.xml10_content(),
            Ok(Event::GeneralRef(name)) => {
                let written = format!("&{};", name.xml10_content());
                current.text += quick_xml::escape::unescape(&written).as_deref().unwrap_or(&written);
            }
            Ok(Event::Eof) if outer.is_empty() => break None,
            Ok(Event::Eof) => {
                break damaged(&format!("the text ends inside the element on line {}", current.line));
            }
            Ok(_) => {}
            Err(cause) => break damaged(&cause),
        }
        if outer.len() > MAX_DEPTH {
            break Some(ReadError::new(TooLarge, line, "nested deeper than the limit of 16"));
        } else if nodes > MAX_NODES {
            break Some(ReadError::new(
                TooLarge,
                line,
                "more elements and attributes than the limit of 4 million",
            ));
        } else if let Some(parent) = outer.pop_if(|_| closes) {
            let closed = std::mem::replace(&mut current, parent).close(end, false);
            current.parts.push(closed);
        }
        line += count_lines(text.as_bytes().get(start as usize..end as usize).unwrap_or_default());
    };
    while let Some(parent) = outer.pop() {
        let cut = std::mem::replace(&mut current, parent).close(text.len() as u64, true);
        current.parts.push(cut);
    }
    let mut top = current.close(text.len() as u64, error.is_some());
    top.key.clear();
    [Ok(top)].into_iter().chain(error.map(Err)).collect()
}
