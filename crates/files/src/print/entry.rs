//! What is printed about one record.

use xdoku_sudoku::board::{Grid, Symbols};

use super::text::{paragraphs, shortened};

/// The most characters that are printed of a title, of a grade and of any other text from the input.
const MAX_TITLE: usize = 200;
const MAX_GRADE: usize = 24;
const MAX_NOTE: usize = 4000;

pub struct Entry<'a> {
    pub title: String,
    pub grade: String,
    /// `None` if the record is malformed.
    pub puzzle: Option<Grid<'a>>,
    pub solution: Option<Grid<'a>>,
    pub symbols: &'a Symbols,
    /// What is wrong with it, unless it has one solution.
    pub flaw: Option<String>,
    /// The rules in the setter's own words, with a paragraph on each line.
    pub rules: String,
}

impl Entry<'_> {
    /// The same with its texts fit for a page.
    pub(super) fn shortened(self) -> Self {
        Self {
            title: shortened(&self.title, MAX_TITLE),
            grade: shortened(&self.grade, MAX_GRADE),
            flaw: self.flaw.map(|flaw| shortened(&flaw, MAX_NOTE)),
            rules: paragraphs(&self.rules, MAX_NOTE).join("\n"),
            ..self
        }
    }
}
