//! Cells as they are written, before it is known what digits they stand for.

use std::borrow::Cow;
use std::fmt;

/// A cell as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// An empty field, or a word for nothing.
    Empty,
    Number(u32),
    Char(char),
    /// The digits that are still possible, as bits from 1.
    Candidates(u16),
    /// Something longer that is no number.
    Word,
}

impl Mark {
    #[inline]
    pub fn of_char(c: char) -> Self {
        c.to_digit(10).map_or(Self::Char(c), Self::Number)
    }

    /// A whole field or word as one cell.
    pub fn of_word(word: &str) -> Self {
        if let [byte] = word.as_bytes() {
            return Self::of_char(char::from(*byte));
        }
        let mut chars = word.chars();
        let whole =
            word.split_once('.').filter(|(_, zeros)| !zeros.is_empty() && zeros.bytes().all(|b| b == b'0'));
        let number = whole.map_or(word, |(whole, _)| whole);
        match (chars.next(), chars.next()) {
            (None, _) => Self::Empty,
            (Some(c), None) => Self::of_char(c),
            _ if (1..=3).contains(&number.len()) && number.bytes().all(|b| b.is_ascii_digit()) => {
                number.parse().map_or(Self::Word, Self::Number)
            }
            // As `numpy.savetxt` writes them.
            _ if word.ends_with("+00") || word.ends_with("+01") => match word.parse::<f32>() {
                Ok(-1.0) => Self::Empty,
                Ok(number) if number >= 0.0 && number.fract() == 0.0 => Self::Number(number as u32),
                _ => Self::Word,
            },
            _ if ["-1", "..", "__", "--", "none", "null", "nan", "na", "<na>"]
                .iter()
                .any(|w| number.eq_ignore_ascii_case(w)) =>
            {
                Self::Empty
            }
            _ => Self::Word,
        }
    }

    /// A word of a pencil-mark grid: digits from 1 to 9 in rising order.
    pub fn of_candidates(word: &str) -> Option<Self> {
        let digits = word.as_bytes();
        let is_rising = digits.is_sorted_by(|a, b| a < b) && digits.iter().all(|b| matches!(b, b'1'..=b'9'));
        is_rising.then(|| match digits {
            [only] => Self::Number((only - b'0').into()),
            _ => Self::Candidates(digits.iter().fold(0, |set, digit| set | 1 << (digit - b'0'))),
        })
    }

    #[inline]
    pub fn is_letter(self) -> bool {
        matches!(self, Self::Char(c) if c.is_alphabetic())
    }

    /// Could it be a cell of a board of this side?
    #[inline]
    pub fn is_plausible(self, side: usize) -> bool {
        match self {
            Self::Empty | Self::Number(_) | Self::Candidates(_) => true,
            Self::Char(c) => is_blank(c, side) || (side > 9 && c.is_ascii_alphabetic()),
            Self::Word => false,
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("(blank)"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Char(c) => write!(f, "{}", c.escape_debug()),
            Self::Word | Self::Candidates(_) => f.write_str("(text)"),
        }
    }
}

pub fn is_blank(c: char, side: usize) -> bool {
    matches!(c, '.' | '_' | '*' | '-' | '?' | ' ') || (side <= 9 && matches!(c, 'x' | 'X'))
}

/// Undoes what word processors, web pages and terminals do to plain text.
pub fn plain(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\t' | b'\n')) {
        return text.into();
    }
    let mut in_colour_code = false;
    let mapped = text.chars().filter_map(|c| match c {
        _ if c == '\x1B' || in_colour_code => {
            in_colour_code = !c.is_ascii_alphabetic();
            None
        }
        '\u{FEFF}' | '\u{200B}' | '\x1A' => None,
        '\u{A0}' | '\u{3000}' | '\u{2007}' | '\u{202F}' | '\0' => Some(' '),
        '·' | '•' | '□' => Some('.'),
        '“' | '”' | '‘' | '’' => Some('"'),
        '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' => Some('|'),
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(u32::from(c) - 0xFEE0),
        _ => Some(c),
    });
    mapped.collect()
}

/// The digits of 81 characters that are all digits or dots: the common case, in a form that vectorises.
#[inline(never)]
pub fn classic_digits(text: &[u8; 81]) -> Option<[u8; 81]> {
    let (mut digits, mut largest) = ([0; 81], 0);
    for (digit, &byte) in digits.iter_mut().zip(text) {
        *digit = if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') };
        largest = largest.max(*digit);
    }
    (largest <= 9).then_some(digits)
}

/// Names a character that is no cell.
pub fn stray(mark: Mark) -> String {
    match mark {
        Mark::Char(c @ ('O' | 'o')) => format!("letter {c} (meant as zero?)"),
        Mark::Char('…') => "ellipsis character U+2026 (a word processor replaced three dots)".into(),
        Mark::Char(c) if c.is_ascii_alphabetic() => format!("letter {c}"),
        Mark::Char(c) => format!("unexpected character '{mark}' (U+{:04X})", u32::from(c)),
        _ => "text that is not a cell".into(),
    }
}

/// The smallest and the largest of 81 digits. Like [`classic_digits`], it is compiled here so that it vectorises.
#[inline(never)]
pub fn digit_range(digits: &[u8; 81]) -> (u8, u8) {
    (digits.iter().copied().fold(u8::MAX, u8::min), digits.iter().copied().fold(0, u8::max))
}
