//! A JSON value on each line. Damage to one ends with its line.

use super::document::Document;
use crate::read::ReadOptions;
use crate::read::decode::rows::is_comment;
use crate::read::decoder::Decoder;
use crate::read::entry::{Entry, Roles};
use crate::read::records::Records;
use crate::read::split::lines::{take_line, text_of};
use crate::read::split::list_text::{Parser, flat_member};
use crate::read::split::value::{Item, Value};
use xdoku_sudoku::notation::Form;
use xdoku_sudoku::notation::marks::classic_digits;

/// Each line with its number and its bytes.
fn numbered(text: &[u8], first_line: u64) -> impl Iterator<Item = (u64, &[u8], std::ops::Range<usize>)> {
    let (mut rest, mut numbers) = (text, first_line..);
    std::iter::from_fn(move || {
        let start = text.len() - rest.len();
        let line = (!rest.is_empty()).then(|| take_line(&mut rest))?;
        Some((numbers.next()?, line, start..text.len() - rest.len()))
    })
}

pub fn entries<'a>(text: &'a [u8], options: &'a ReadOptions) -> impl Iterator<Item = Entry> + 'a {
    numbered(text, 1).flat_map(|(number, line, span)| entries_on(line, number, span, options))
}

pub fn parse(text: &[u8], first_line: u64, roles: &Roles, decoder: &Decoder, records: &mut Records) {
    let is_quick = decoder.is_quick() && roles.is_simple();
    let quickly = |line| {
        classic_digits(flat_member(line, &roles.puzzle.steps[0], &roles.plain_names)?.try_into().ok()?)
    };
    for (number, line, span) in numbered(text, first_line) {
        match is_quick.then(|| quickly(line)).flatten() {
            Some(digits) => records.push_quick(&digits, number, span, decoder),
            None => entries_on(line, number, span, &decoder.options)
                .iter()
                .for_each(|entry| decoder.push_entry(entry, 0, roles, records)),
        }
    }
}

/// Nearly always one, but a line may be blank, or hold a list of records.
fn entries_on(line: &[u8], number: u64, span: std::ops::Range<usize>, options: &ReadOptions) -> Vec<Entry> {
    let value = line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(line);
    if value.trim_ascii().is_empty() || is_comment(&text_of(&value[..value.len().min(16)])) {
        return Vec::new();
    }
    let (start, span) = ((span.start + line.len() - value.len()) as u64, span.start as u64..span.end as u64);
    // Among f-puzzles documents, a link or another variant's text may stand without quotes.
    let bare = value
        .first()
        .filter(|first| !matches!(first, b'{' | b'[' | b'"'))
        .map(|_| text_of(value.trim_ascii()));
    let quoted =
        bare.filter(|text| Form::of(text).is_some()).map(|text| serde_json::Value::from(text).to_string());
    let value = quoted.as_ref().map_or(value, String::as_bytes);
    let found =
        Parser::of_text(value, start, number).collect::<Result<Vec<Item>, _>>().and_then(|mut items| {
            items.retain(|item| !item.value.is_scalar() || item.span.end - item.span.start >= 16);
            Document::of_records(Value::List(items), options).collect::<Result<Vec<Entry>, _>>()
        });
    match found {
        Ok(entries) if entries.len() > 1 => entries,
        Ok(mut entries) => match entries.pop() {
            Some(entry) => vec![Entry { span, ..entry }],
            None => vec![Entry::damaged(number, span, "the line holds no puzzle")],
        },
        Err(error) => vec![Entry::damaged(number, span, error.to_string())],
    }
}
