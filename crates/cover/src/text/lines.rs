//! Lines and words, as Knuth's programs see them.

/// The numbered lines of a text. A CR is a space to Knuth's programs, so it ends lines only where nothing else does.
pub fn lines(text: &[u8]) -> impl Iterator<Item = (u64, &[u8])> + Clone {
    let text = text.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(text);
    let line_end = if text.contains(&b'\n') { b'\n' } else { b'\r' };
    (1..).zip(text.split(move |&byte| byte == line_end))
}

pub fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    line.split(|byte| byte.is_ascii_whitespace() || *byte == 0x0B).filter(|word| !word.is_empty())
}
