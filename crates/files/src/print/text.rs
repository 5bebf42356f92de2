//! Words on a page. SVG does not break lines, so that is done here, by the widths of a font like Helvetica.

use crate::escape::printable;

/// Text as it stands in markup, where it can be nothing but text.
pub fn escaped(text: &str) -> String {
    quick_xml::escape::escape(printable(text)).into()
}

/// An input's text with its spaces and line ends as single spaces, and other controls spelled out.
pub fn shortened(text: &str, most: usize) -> String {
    let words: Vec<&str> = text.split_ascii_whitespace().collect();
    let mut text = printable(&words.join(" ")).into_owned();
    if let Some((end, _)) = text.char_indices().nth(most) {
        text.replace_range(end.., "…");
    }
    text
}

/// The same for each line that has any words, until they have so many characters between them.
pub fn paragraphs(text: &str, most: usize) -> Vec<String> {
    let mut left = Some(most);
    let next = |line: &str| {
        let line = shortened(line, left?);
        left = left?.checked_sub(line.chars().count());
        Some(line)
    };
    text.lines().map_while(next).filter(|line| !line.is_empty()).collect()
}

/// In hundredths of the font's size, and a little on the wide side.
fn width_of_letter(letter: char) -> i32 {
    match letter {
        ' ' | '!' | '\'' | '(' | ')' | ',' | '-' | '.' | '/' | ':' | ';' | 'I' | 'f' | 'i' | 'j' | 'l'
        | 'r' | 't' => 30,
        '%' | '@' | 'M' | 'W' | 'm' | 'w' | '\u{2000}'.. => 100,
        'A'..='Z' | '&' | '\u{180}'.. => 73,
        _ => 57,
    }
}

pub fn width_of(text: &str, size: i32) -> i32 {
    (text.chars().map(|letter| i64::from(width_of_letter(letter))).sum::<i64>() * i64::from(size) / 100)
        as i32
}

/// Lines that are at most `width` wide. A word that is wider is cut.
pub fn wrapped(text: &str, size: i32, width: i32) -> Vec<&str> {
    let (mut lines, mut rest) = (Vec::new(), text);
    while !rest.is_empty() {
        let mut used = 0;
        let overflow = rest.char_indices().find(|&(at, letter)| {
            used += width_of_letter(letter) * size;
            at > 0 && letter != ' ' && used > 100 * width
        });
        let end = overflow.map_or(rest.len(), |(at, _)| rest[..at].rfind(' ').unwrap_or(at));
        lines.push(&rest[..end]);
        rest = rest[end..].trim_start_matches(' ');
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_at_spaces_and_else_anywhere() {
        assert_eq!(wrapped("aa bb cc", 100, 270), ["aa bb", "cc"]);
        assert_eq!(wrapped("数独数独数", 100, 200), ["数独", "数独", "数"]);
        assert_eq!(wrapped("ab", 100, 0), ["a", "b"]);
    }
}
