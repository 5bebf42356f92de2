//! One board to and from text: as cells, as a drawing, and in the formats of variant Sudoku, in which a puzzle brings
//! its own size and rules.
//!
//! Each reader of variants fills a [`Setting`](setting::Setting), and refuses by name whatever it does not know.

pub mod cells;
pub mod draw;
pub mod export;
pub mod fault;
pub mod fpuzzles;
pub mod iss;
mod killer;
pub mod link;
mod lz_string;
pub mod marks;
mod parse;
pub mod rules_text;
pub mod setting;

use std::ops::Range;

use crate::board::Grid;

/// A puzzle in one of these formats.
#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle {
    pub grid: Grid<'static>,
    /// The answer that is stored with it.
    pub solution: Option<Vec<u8>>,
    /// What might be a rule, and is not in force.
    pub warning: Option<String>,
    /// Its text holds more than the grid, such as a title.
    pub has_more: bool,
}

impl From<Grid<'static>> for Puzzle {
    fn from(grid: Grid<'static>) -> Self {
        Self { grid, solution: None, warning: None, has_more: false }
    }
}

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
        match () {
            _ if fpuzzles::is_meant(text) => Some(Self::Fpuzzles),
            _ if killer::is_arrows(text) => Some(Self::KillerArrows),
            _ if killer::is_numbers(text) => Some(Self::KillerNumbers),
            _ if iss::is_meant(text) => Some(Self::Iss),
            _ if link::holds_puzzle(text) => Some(Self::Link),
            _ => link::is_short(text).then_some(Self::ShortLink),
        }
    }

    /// The same, for a text that has the puzzle in it.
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
