//! XML as JSON, line for line. An element is its text, or an object of its attributes and children, in which
//! children of one name that follow each other are a list.
//!
//! ```text
//! <set><game id="1">53..7…</game><game id="2">6..19…</game></set>
//! {"game":[{"id":"1","game":"53..7…"},{"id":"2","game":"6..19…"}]}
//! ```

use std::ops::Range;

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

use crate::read::bytes::limits::MAX_DEPTH;
use crate::read::bytes::lines::{count_lines, text_of};
use crate::read::error::ReadError;
use crate::read::error::ReadErrorKind::{Damaged, TooLarge};
use crate::read::literal::write_string;
use crate::read::phrases::{Reach, variant_named};

/// With the limit on the text, this bounds the memory.
const MAX_NODES: usize = 4_000_000;

/// For each element, where its value starts in the JSON and where it is in the XML.
#[derive(Default)]
pub struct Spans(Vec<(u64, Range<u64>)>);

impl Spans {
    pub fn of(&self, start: u64) -> Range<u64> {
        self.0.binary_search_by_key(&start, |(start, _)| *start).map_or(0..0, |place| self.0[place].1.clone())
    }
}

#[derive(Default)]
pub struct Converted {
    /// As far as the XML could be read.
    pub json: Vec<u8>,
    pub spans: Spans,
    pub error: Option<ReadError>,
}

/// An element that is open.
#[derive(Default)]
struct Element {
    name: String,
    text: String,
    /// Its place among the spans.
    span: usize,
    last_member: Option<Member>,
}

struct Member {
    name: String,
    /// The place of the space before its value, which becomes a bracket if another of its name follows.
    before_value: usize,
    is_list: bool,
}

struct Converter {
    out: Converted,
    open: Vec<Element>,
    nodes: usize,
    /// The line of the XML that has been reached, and that of the JSON.
    line: u64,
    lines_written: u64,
    keeps_spans: bool,
}

pub fn to_json(xml: &[u8], keeps_spans: bool) -> Converted {
    let mut converter = Converter {
        out: Converted::default(),
        open: Vec::new(),
        nodes: 0,
        line: 1,
        lines_written: 1,
        keeps_spans,
    };
    let text = text_of(xml);
    converter.out.error = match keeps_spans && text.len() != xml.len() {
        true => Some(ReadError::new(Damaged, None, "XML that is not UTF-8 can't be copied")),
        false => converter.run(&text).err(),
    };
    converter.out
}

impl Converter {
    fn run(&mut self, text: &str) -> Result<(), ReadError> {
        let mut reader = quick_xml::Reader::from_str(text);
        loop {
            let start = reader.buffer_position();
            let event = reader.read_event().map_err(|cause| self.damaged(cause))?;
            let end = reader.buffer_position();
            match &event {
                Event::Start(tag) | Event::Empty(tag) => self.open(tag, start)?,
                Event::Text(piece) => self.add_text(&piece.xml10_content()),
                Event::CData(piece) => self.add_text(&piece.xml10_content()),
                Event::GeneralRef(name) => {
                    let written = format!("&{};", name.xml10_content());
                    self.add_text(quick_xml::escape::unescape(&written).as_deref().unwrap_or(&written));
                }
                Event::Eof if self.open.is_empty() => return Ok(()),
                Event::Eof => return Err(self.damaged("the text ends inside an element")),
                _ => {}
            }
            if matches!(event, Event::End(_) | Event::Empty(_)) {
                self.close(end);
            }
            self.line += count_lines(text.as_bytes().get(start as usize..end as usize).unwrap_or_default());
        }
    }

    fn damaged(&self, cause: impl std::fmt::Display) -> ReadError {
        ReadError::new(Damaged, self.line, format!("bad XML: {cause}"))
    }

    fn add_text(&mut self, text: &str) {
        self.open.last_mut().into_iter().for_each(|element| element.text += text);
    }

    fn open(&mut self, tag: &BytesStart, start: u64) -> Result<(), ReadError> {
        if self.open.len() >= MAX_DEPTH / 2 {
            return Err(ReadError::new(
                TooLarge,
                self.line,
                "elements are nested deeper than the limit of 8",
            ));
        }
        let name: String = tag.local_name().as_ref().into();
        self.start_member(&name)?;
        let span = self.out.spans.0.len();
        self.out.spans.0.extend(self.keeps_spans.then_some((self.out.json.len() as u64, start..start)));
        let variant = self.open.is_empty().then(|| variant_named(&name, Reach::Prose, None)).flatten();
        self.open.push(Element { name, span, ..Element::default() });
        // The name of the root is no key, and would be lost.
        if let Some(variant) = variant {
            self.start_member("type")?;
            write_string(variant.as_bytes(), &mut self.out.json);
        }
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(|cause| self.damaged(cause))?;
            let text =
                attribute.normalized_value(XmlVersion::Explicit1_0).map_err(|cause| self.damaged(cause))?;
            self.start_member(attribute.key.local_name().as_ref())?;
            write_string(text.as_bytes(), &mut self.out.json);
        }
        Ok(())
    }

    /// Writes what comes before the value of an attribute or a child of the innermost element.
    fn start_member(&mut self, name: &str) -> Result<(), ReadError> {
        self.nodes += 1;
        if self.nodes > MAX_NODES {
            return Err(ReadError::new(
                TooLarge,
                self.line,
                "more elements and attributes than the limit of 4 million",
            ));
        }
        let json = &mut self.out.json;
        let last = self.open.last_mut().map(|parent| &mut parent.last_member);
        match &last {
            None => json.push(b' '),
            Some(None) => json.push(b'{'),
            Some(Some(last)) if last.is_list && last.name != name => json.extend(b"],"),
            Some(Some(_)) => json.push(b','),
        }
        json.extend((self.lines_written..self.line).map(|_| b'\n'));
        self.lines_written = self.line;
        match last {
            None => {}
            Some(Some(last)) if last.name == name => {
                json[last.before_value] = b'[';
                last.is_list = true;
            }
            Some(last) => {
                write_string(name.as_bytes(), json);
                json.extend(b": ");
                *last = Some(Member { name: name.into(), before_value: json.len() - 1, is_list: false });
            }
        }
        Ok(())
    }

    /// Text beside attributes or children goes under the element's own name.
    fn close(&mut self, end: u64) {
        let Some(Element { name, text, span, last_member }) = self.open.pop() else { return };
        self.out.spans.0.get_mut(span).into_iter().for_each(|(_, span)| span.end = end);
        let json = &mut self.out.json;
        let Some(last) = last_member else { return write_string(text.as_bytes(), json) };
        json.extend(last.is_list.then_some(b']'));
        if !text.trim().is_empty() {
            json.push(b',');
            write_string(name.as_bytes(), json);
            json.push(b':');
            write_string(text.as_bytes(), json);
        }
        json.push(b'}');
    }
}
