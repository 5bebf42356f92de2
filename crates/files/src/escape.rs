//! Keeping users' text from being run by whatever shows it.

use std::borrow::Cow;

use crate::record::needs_guard;

/// Puts an apostrophe before anything that a spreadsheet would run as a formula.
pub fn formula_guarded(text: &str) -> Cow<'_, str> {
    if needs_guard(text) { format!("'{text}").into() } else { text.into() }
}

/// Spells out control characters, as `\n` or `\u{1b}`, so that the text is safe on a terminal and legal in XML.
pub fn printable(text: &str) -> Cow<'_, str> {
    // Beside the controls: those that reorder the text after them, and the two that XML forbids.
    let is_unsafe = |c: char| {
        c.is_control()
            || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
    };
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let mut safe = String::new();
    text.chars().for_each(|c| if is_unsafe(c) { safe.extend(c.escape_default()) } else { safe.push(c) });
    safe.into()
}
