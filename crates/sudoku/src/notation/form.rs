//! Telling the formats of variants apart.

use std::ops::Range;

use super::{Puzzle, fpuzzles, iss, killer, link};

/// A format in which a puzzle brings its own size and rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Fpuzzles,
    Link,
    /// A link to a puzzle that is kept elsewhere.
    ShortLink,
    Iss,
    KillerArrows,
    KillerNumbers,
}

impl Form {
    /// The format that a text is meant to be in, at a glance. It may yet be unreadable.
    pub fn of(text: &str) -> Option<Self> {
        let text = text.trim();
        // A board as a list of numbers is common, and would be searched by each test in turn.
        if text.starts_with('[') && !text.contains('"') && !text.contains('\'') {
            return None;
        }
        type Test = fn(&str) -> bool;
        let tests: [(Self, Test); 6] = [
            (Self::Fpuzzles, fpuzzles::is_meant),
            (Self::KillerArrows, killer::is_arrows),
            (Self::KillerNumbers, killer::is_numbers),
            (Self::Iss, iss::is_meant),
            (Self::Link, link::holds_puzzle),
            (Self::ShortLink, link::is_short),
        ];
        tests.into_iter().find(|(_, fits)| fits(text)).map(|(form, _)| form)
    }

    /// The format of a text that has the puzzle in it, which a short link has not.
    pub fn holding_puzzle(text: &str) -> Option<Self> {
        Self::of(text).filter(|&form| form != Self::ShortLink)
    }

    pub fn read(self, text: &str) -> Result<Puzzle, String> {
        let text = text.trim();
        match self {
            Self::Fpuzzles => fpuzzles::read(text),
            Self::Link | Self::ShortLink => match link::unpack(text)? {
                link::Payload::Fpuzzles(json) => fpuzzles::read(&json),
                link::Payload::Iss(text) => iss::read(&text).map(Puzzle::from),
            },
            Self::Iss => iss::read(text).map(Puzzle::from),
            Self::KillerArrows => killer::read_arrows(text).map(Puzzle::from),
            Self::KillerNumbers => killer::read_numbers(text).map(Puzzle::from),
        }
    }
}

/// Whether a text is meant as a puzzle with rules of its own: f-puzzles JSON, a link, the Interactive Sudoku Solver's
/// text or a compact killer. It may yet be unreadable.
pub fn is_variant_text(text: &str) -> bool {
    Form::of(text).is_some()
}

/// Where on a line such a puzzle stands, among whatever else the line holds.
pub fn find_on(line: &str) -> Option<(Form, Range<usize>)> {
    let place = |part: &str| {
        let start = part.as_ptr().addr() - line.as_ptr().addr();
        start..start + part.len()
    };
    let whole = line.trim();
    if fpuzzles::is_meant(whole) {
        return Some((Form::Fpuzzles, place(whole)));
    }
    let found = |part| Some((Form::holding_puzzle(part)?, place(part)));
    // A killer's arrows include the comma.
    let in_word = |word| match killer::is_arrows(word) {
        true => found(word),
        false => word.split([',', ';', '|', '"']).find_map(found),
    };
    let Some((form, Range { start, mut end })) = whole.split_ascii_whitespace().find_map(in_word) else {
        return (link::is_short(whole) && !whole.contains([' ', '\t', ',', ';']))
            .then(|| (Form::ShortLink, place(whole)));
    };
    let mut later = line[end..].split_ascii_whitespace().peekable();
    if form == Form::Iss {
        while let Some(word) = later.next_if(|word| iss::goes_on(&line[..end], word)) {
            end = place(word).end;
        }
    } else if form == Form::Link && later.peek().is_some() && link::unpack(&line[start..end]).is_err() {
        // Its plus signs may have become spaces.
        end = place(whole).end;
    }
    Some((form, start..end))
}
