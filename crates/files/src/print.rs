//! Pages for printing, as HTML or SVG: several boards to a page, and their solutions at the back.
//!
//! Any thread makes an [`Entry`] of a record, and draws a card of its puzzle and one of its solution. [`Pages`] numbers
//! the cards and deals them out. Each page is one SVG picture, so both formats look the same.

mod board;
mod canvas;
mod card;
mod clues;
mod entry;
mod lines;
mod pages;
mod text;
mod words;

use crate::write::{Finding, Subject};
use entry::Entry;
pub use entry::stated_grade;
pub(super) use pages::Pages;

/// A size of paper, upright.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

xdoku_base::parse_by_name!(Paper, "paper");

impl Paper {
    /// Every size.
    pub const ALL: &[Self] = &[Self::A4, Self::Letter];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::A4 => "a4",
            Self::Letter => "letter",
        }
    }

    /// Its width and height. Every length on a page is in tenths of a millimetre.
    fn size(self) -> [i32; 2] {
        match self {
            Self::A4 => [2100, 2970],
            Self::Letter => [2159, 2794],
        }
    }
}

/// How the formats `html` and `svg` make their pages. Each finding brings its own solution and grade.
#[derive(Clone, Debug)]
pub struct Booklet {
    title: String,
    paper: Paper,
    per_page: Option<usize>,
    has_solutions: bool,
}

impl Default for Booklet {
    fn default() -> Self {
        Self { title: String::new(), paper: Paper::default(), per_page: None, has_solutions: true }
    }
}

impl Booklet {
    /// Sets the words at the head of each page.
    #[must_use]
    pub fn with_title(self, title: &str) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Sets the paper.
    #[must_use]
    pub fn with_paper(self, paper: Paper) -> Self {
        Self { paper, ..self }
    }

    /// Sets the most puzzles on a page, which has 1, 2, 4, 6 or 12. By default it has as many as leave room to write in
    /// their cells, up to 6.
    #[must_use]
    pub fn with_per_page(self, per_page: Option<usize>) -> Self {
        Self { per_page, ..self }
    }

    /// Whether the solutions follow the last puzzle, as they do by default.
    #[must_use]
    pub fn with_solutions(self, has_solutions: bool) -> Self {
        Self { has_solutions, ..self }
    }

    /// Appends the cards of one record, for [`Pages`].
    pub(super) fn encode(&self, input: &str, subject: &Subject, finding: &Finding, out: &mut Vec<u8>) {
        let entry = Entry::new(input, subject, finding);
        card::of_puzzle(&entry, self).write_to(out);
        if self.has_solutions {
            card::of_solution(&entry, self).write_to(out);
        }
    }
}
