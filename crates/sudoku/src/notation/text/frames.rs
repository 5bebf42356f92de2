//! What stands between and around cells: separators, horizontal rules and comments.

/// What a spreadsheet leaves where a formula failed. It is damage, though it starts like a comment.
const SPREADSHEET_ERRORS: [&str; 7] = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"];

/// Whether a character only separates or frames cells.
#[inline]
pub fn is_frame(c: char) -> bool {
    let is_separator = matches!(c, ',' | ';' | ':' | '|' | '!' | '/' | '&' | '\\');
    let is_bracket = matches!(c, '"' | '\'' | '`' | '[' | ']' | '(' | ')' | '{' | '}');
    is_separator || is_bracket || c.is_whitespace()
}

/// What stands between the frames.
pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_frame).filter(|word| !word.is_empty())
}

/// Whether a text is just a run of digits and dots, as most are.
pub fn is_one_run(text: &str) -> bool {
    text.len() > 2 && text.bytes().fold(true, |all, byte| all & (byte.is_ascii_digit() | (byte == b'.')))
}

/// Whether a line draws a horizontal rule. It might also be a row whose blanks are hyphens or underscores.
pub fn is_rule(line: &str) -> bool {
    let is_stroke = |c: char| matches!(c, '-' | '_' | '=' | '~' | '—' | '\u{2500}'..='\u{257F}');
    !line.contains(char::is_alphanumeric)
        && line.matches(is_stroke).count() >= 3
        && (line.contains("--") || !line.contains('.'))
}

/// Whether a line is a comment.
pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    let starts_with = |starts: &[&str]| starts.iter().any(|start| line.starts_with(start));
    line.starts_with(['#', '%', '/', '`'])
        && starts_with(&["#", "%", "//", "```"])
        && !starts_with(&SPREADSHEET_ERRORS)
        && !has_hash_blanks(line)
        && !is_numbered_puzzle(line)
}

/// The text before any comment that starts with `#`.
pub fn uncommented(text: &str) -> &str {
    // As in `Puzzle #2:`.
    let is_number_sign = |at: usize| {
        at < 30
            && text[..at].trim_end().ends_with(char::is_alphabetic)
            && text[at + 1..].starts_with(char::is_numeric)
    };
    let mut signs = text.match_indices('#').map(|(at, _)| at);
    match signs.find(|&at| is_comment(&text[at..]) && !is_number_sign(at)) {
        Some(at) if !has_hash_blanks(text) => &text[..at],
        _ => text,
    }
}

/// Whether a line is such as `#12` and then a puzzle.
fn is_numbered_puzzle(line: &str) -> bool {
    let Some((number, rest)) = line.strip_prefix('#').and_then(|rest| rest.split_once(is_frame)) else {
        return false;
    };
    number.parse::<u32>().is_ok()
        && words(rest).next().is_some_and(|word| word.len() >= 64 && is_one_run(word))
}

/// Whether a line is a row or a board with `#` for its blanks. That is not read, but must not pass for a comment.
fn has_hash_blanks(line: &str) -> bool {
    line.chars().all(|c| is_frame(c) || matches!(c, '#' | '1'..='9'))
        && matches!(line.matches(|c| !is_frame(c)).count(), 9 | 81)
        && line.contains(char::is_numeric)
        && line.matches('#').count() > 1
}
