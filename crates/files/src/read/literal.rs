//! Nested lists and objects as text: JSON, and the Python, NumPy, C and MiniZinc that people paste.
//!
//! Nothing is built. A value is a stretch of the text, whose members are found when they are wanted.

use std::borrow::Cow;
use std::ops::Range;

use memchr::{memchr, memchr2, memmem};

use super::bytes::limits::MAX_DEPTH;
use super::bytes::lines::text_of;

/// Why a value has no end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("the text ends inside a string")]
    OpenString,
    #[error("the text ends before a closing '{0}'")]
    OpenBracket(char),
    #[error("unexpected '{0}'")]
    Unexpected(char),
    #[error("nested deeper than the limit of 16")]
    TooDeep,
}

/// What comes next inside a bracket.
pub enum Next {
    /// A member, which starts at `start` and whose value does at `value`.
    Member {
        start: usize,
        key: Option<Range<usize>>,
        value: usize,
    },
    /// A closing bracket, at this place.
    Closer(usize),
    End,
}

/// A value in a list or an object.
#[derive(Clone, Debug)]
pub struct Member<'a> {
    /// Empty in a list.
    pub key: Cow<'a, [u8]>,
    pub value: &'a [u8],
}

/// The bracket that closes this one, if it is an opening bracket.
#[inline]
pub fn closer_of(byte: u8) -> Option<u8> {
    match byte {
        b'[' => Some(b']'),
        b'{' => Some(b'}'),
        b'(' => Some(b')'),
        _ => None,
    }
}

/// Whether a value is a list or an object.
#[inline]
pub fn is_nested(value: &[u8]) -> bool {
    value.first().copied().and_then(closer_of).is_some()
}

/// Whether a value is an object. In C, a list has braces too.
pub fn is_object(value: &[u8]) -> bool {
    value.starts_with(b"{") && !matches!(next(value, 1), Ok(Next::Member { key: None, .. }))
}

/// The first place from `at` on that is not white space or a comment.
#[inline]
pub fn skip_space(text: &[u8], mut at: usize) -> usize {
    loop {
        match text[at..] {
            [b' ' | b'\t' | b'\n' | b'\r' | b'\x0C' | b'\0' | b'\x1A', ..] => at += 1,
            [b'#' | b'%', ..] | [b'/', b'/', ..] => {
                at += memchr2(b'\n', b'\r', &text[at..]).unwrap_or(text.len() - at)
            }
            [b'/', b'*', ref rest @ ..] => {
                at += memmem::find(rest, b"*/").map_or(text.len() - at, |end| end + 4)
            }
            _ => return at,
        }
    }
}

/// What comes next from `at` on, past any separators.
#[inline]
pub fn next(text: &[u8], mut at: usize) -> Result<Next, Flaw> {
    let start = loop {
        at = skip_space(text, at);
        match text.get(at) {
            None => return Ok(Next::End),
            Some(b',' | b';' | b'|' | b':' | b'=') => at += 1,
            Some(b']' | b'}' | b')') => return Ok(Next::Closer(at)),
            Some(b'[' | b'{' | b'(') => return Ok(Next::Member { start: at, key: None, value: at }),
            Some(_) => break at,
        }
    };
    let end = scalar_end(text, start)?;
    let after = skip_space(text, end);
    Ok(match text.get(after) {
        Some(b':' | b'=') => {
            Next::Member { start, key: Some(start..end), value: skip_space(text, after + 1) }
        }
        _ => Next::Member { start, key: None, value: start },
    })
}

/// The end of the value that starts here. A call such as `array(…)` is one value.
#[inline]
pub fn value_end(text: &[u8], start: usize) -> Result<usize, Flaw> {
    let end = scalar_end(text, start)?;
    match text.get(end) {
        Some(b'(') => bracket_end(text, end),
        Some(b'[' | b'{') if end == start => bracket_end(text, end),
        _ => Ok(end),
    }
}

/// The end of the word or the string that starts here. A string may have a prefix, as in `b'…'`.
#[inline]
pub fn scalar_end(text: &[u8], start: usize) -> Result<usize, Flaw> {
    let ends_word = |byte: &u8| {
        matches!(
            byte,
            b'[' | b']' | b'{' | b'}' | b'(' | b')' | b',' | b';' | b':' | b'=' | b'|' | b'"' | b'\'' | b'#'
        ) || *byte <= b' ' && matches!(byte, b' ' | b'\t' | b'\n' | b'\r' | b'\x0C' | b'\0' | b'\x1A')
    };
    let end = text[start..].iter().position(ends_word).map_or(text.len(), |length| start + length);
    match text.get(end) {
        Some(b'"' | b'\'') if end - start <= 2 => string_end(text, end),
        _ => Ok(end),
    }
}

#[inline]
fn string_end(text: &[u8], start: usize) -> Result<usize, Flaw> {
    let quote = text[start];
    if text[start..].starts_with(&[quote; 3]) {
        let length = memmem::find(&text[start + 3..], &[quote; 3]).ok_or(Flaw::OpenString)?;
        return Ok(start + length + 6);
    }
    let mut at = start + 1;
    loop {
        at += text.get(at..).and_then(|rest| memchr2(quote, b'\\', rest)).ok_or(Flaw::OpenString)?;
        if text[at] == quote {
            return Ok(at + 1);
        }
        at += 2;
    }
}

fn bracket_end(text: &[u8], mut at: usize) -> Result<usize, Flaw> {
    let mut closers = [0; MAX_DEPTH];
    let mut depth = 0;
    while let Some(&byte) = text.get(at) {
        at = match byte {
            b'"' | b'\'' => string_end(text, at)?,
            b'#' | b'%' | b'/' => skip_space(text, at).max(at + 1),
            b'[' | b'{' | b'(' => {
                *closers.get_mut(depth).ok_or(Flaw::TooDeep)? = closer_of(byte).unwrap_or_default();
                depth += 1;
                at + 1
            }
            b']' | b'}' | b')' if closers[depth - 1] != byte => return Err(Flaw::Unexpected(byte.into())),
            b']' | b'}' | b')' if depth == 1 => return Ok(at + 1),
            b']' | b'}' | b')' => {
                depth -= 1;
                at + 1
            }
            _ => at + 1,
        };
    }
    Err(Flaw::OpenBracket(closers[depth - 1].into()))
}

/// The members of a list or an object. Damage comes last, as an error.
pub struct Members<'a> {
    text: &'a [u8],
    /// Where the next member is looked for, and in the end where the closing bracket ends.
    pub at: usize,
    closer: Option<u8>,
}

/// The members of the value that a text starts with. A scalar has none.
#[inline]
pub fn members(text: &[u8]) -> Members<'_> {
    Members { text, at: 1, closer: text.first().copied().and_then(closer_of) }
}

impl<'a> Members<'a> {
    #[inline]
    fn advance(&mut self, closer: u8) -> Result<Option<Member<'a>>, Flaw> {
        let text = self.text;
        if let Some((key, value)) = plain_key(text, self.at) {
            self.at = match text[value..] {
                [b'"', ..] => string_end(text, value)?,
                _ => value_end(text, value)?,
            };
            self.closer = Some(closer);
            return Ok(Some(Member { key: key.into(), value: &text[value..self.at] }));
        }
        match next(text, self.at)? {
            Next::End => Err(Flaw::OpenBracket(closer.into())),
            Next::Closer(at) if text[at] != closer => Err(Flaw::Unexpected(text[at].into())),
            Next::Closer(at) => {
                self.at = at + 1;
                Ok(None)
            }
            Next::Member { key, value, .. } => {
                self.at = value_end(text, value)?;
                self.closer = Some(closer);
                let key = key.map_or(Cow::Borrowed(&[][..]), |key| key_of(&text[key]));
                Ok(Some(Member { key, value: &text[value..self.at] }))
            }
        }
    }
}

/// The next key and the place of its value, if the key is written as JSON nearly always has it.
#[inline]
fn plain_key(text: &[u8], at: usize) -> Option<(&[u8], usize)> {
    let ([b'"', rest @ ..] | [b',', b'"', rest @ ..] | [b',', b' ', b'"', rest @ ..]) = &text[at..] else {
        return None;
    };
    let (key, after) = rest.split_at(rest.iter().take(32).position(|&byte| byte == b'"' || byte == b'\\')?);
    after.starts_with(b"\":").then(|| (key, skip_space(text, text.len() - after.len() + 2)))
}

impl<'a> Iterator for Members<'a> {
    type Item = Result<Member<'a>, Flaw>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let closer = self.closer.take()?;
        self.advance(closer).transpose()
    }
}

/// What a key stands for, whether it is quoted or not.
#[inline]
pub fn key_of(key: &[u8]) -> Cow<'_, [u8]> {
    string_in(key).unwrap_or(key.into())
}

/// What a value stands for, if it is a string.
#[inline]
pub fn string_in(value: &[u8]) -> Option<Cow<'_, [u8]>> {
    let quote = value.last().copied().filter(|quote| matches!(quote, b'"' | b'\''))?;
    let quoted = &value[value.iter().position(|&byte| byte == quote)?..];
    let quotes = if quoted.len() >= 6 && quoted.starts_with(&[quote; 3]) { 3 } else { 1 };
    let inside = quoted.get(quotes..quoted.len() - quotes)?;
    Some(if memchr(b'\\', inside).is_none() { inside.into() } else { unescaped(quoted, inside).into() })
}

fn unescaped(quoted: &[u8], inside: &[u8]) -> Vec<u8> {
    let from_python = |_| {
        let text = text_of(inside).replace("\\'", "'").replace("\\\"", "\"").replace('"', "\\\"");
        serde_json::from_str(&format!("\"{}\"", text.replace("\\\n", "").replace('\n', "\\n")))
    };
    serde_json::from_slice(quoted).or_else(from_python).map_or_else(|_| inside.into(), String::into_bytes)
}

/// Appends a text as a JSON string. Bytes that are not UTF-8 stay as they are.
pub fn write_string(text: &[u8], out: &mut Vec<u8>) {
    out.push(b'"');
    for &byte in text {
        match byte {
            b'"' | b'\\' => out.extend([b'\\', byte]),
            b'\n' => out.extend(b"\\n"),
            b'\r' => out.extend(b"\\r"),
            b'\t' => out.extend(b"\\t"),
            ..b' ' => out.extend(format!("\\u{byte:04x}").bytes()),
            _ => out.push(byte),
        }
    }
    out.push(b'"');
}

/// Appends a value as strict JSON with no spaces. A word that JSON lacks becomes a string.
pub fn write_json(value: &[u8], out: &mut Vec<u8>) {
    if is_nested(value) {
        let is_object = is_object(value);
        out.push(if is_object { b'{' } else { b'[' });
        for (place, member) in members(value).flatten().enumerate() {
            out.extend((place > 0).then_some(b','));
            if is_object {
                write_string(&member.key, out);
                out.push(b':');
            }
            write_json(member.value, out);
        }
        out.push(if is_object { b'}' } else { b']' });
    } else if let Some(text) = string_in(value) {
        write_string(&text, out);
    } else {
        match value {
            b"" | b"None" => out.extend(b"null"),
            b"True" | b"False" => out.extend(value.to_ascii_lowercase()),
            _ if is_json_word(value) => out.extend(value),
            _ => write_string(value, out),
        }
    }
}

/// Whether a value is a number or a word of JSON.
#[inline]
pub fn is_json_word(value: &[u8]) -> bool {
    match value {
        [b'0'] | b"null" | b"true" | b"false" => true,
        [b'1'..=b'9', rest @ ..] if rest.iter().all(u8::is_ascii_digit) => true,
        [b'0'..=b'9' | b'-', ..] => serde_json::from_slice::<serde::de::IgnoredAny>(value).is_ok(),
        _ => false,
    }
}
