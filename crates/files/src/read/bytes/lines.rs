//! Lines, which end in LF, CR LF or CR.

use std::borrow::Cow;

/// UTF-8 as text. A byte that is not UTF-8 becomes an escape such as `\xe9`, and only then is the text a copy.
#[inline]
pub fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    let escaped = |chunk: std::str::Utf8Chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii());
    str::from_utf8(bytes).map_or_else(|_| bytes.utf8_chunks().map(escaped).collect(), Cow::Borrowed)
}

/// The lines of a text, without their ends.
pub fn lines_of(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || (!text.is_empty()).then(|| take_line(&mut text)))
}

#[inline]
pub fn take_line<'a>(text: &mut &'a [u8]) -> &'a [u8] {
    let (line, rest) = text.split_at(memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len()));
    *text = after_line_end(rest).unwrap_or(rest);
    line
}

/// The rest of a text that starts with a line end.
#[inline]
pub fn after_line_end(text: &[u8]) -> Option<&[u8]> {
    match text {
        [b'\r', b'\n', rest @ ..] | [b'\n' | b'\r', rest @ ..] => Some(rest),
        _ => None,
    }
}

/// The number of line ends.
pub fn count_lines(text: &[u8]) -> u64 {
    let lone_returns = memchr::memchr_iter(b'\r', text).filter(|&at| text.get(at + 1) != Some(&b'\n'));
    (memchr::memchr_iter(b'\n', text).count() + lone_returns.count()) as u64
}

/// The text up to its last line end. A CR that comes last of all is not counted, since an LF may belong with it.
pub fn whole_lines(text: &[u8]) -> &[u8] {
    let certain = text.strip_suffix(b"\r").unwrap_or(text);
    &text[..memchr::memrchr2(b'\n', b'\r', certain).map_or(0, |end| end + 1)]
}

/// Parts whole lines before the last of them.
pub fn split_last_line(text: &[u8]) -> (&[u8], &[u8]) {
    let line = text.strip_suffix(b"\n").unwrap_or(text);
    let line = line.strip_suffix(b"\r").unwrap_or(line);
    let start = memchr::memrchr2(b'\n', b'\r', line).map_or(0, |end| end + 1);
    (&text[..start], &line[start..])
}
