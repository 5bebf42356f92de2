//! The settings of the pages.

use super::card;
use super::entry::Entry;
use super::paper::Paper;

/// How the formats `html` and `svg` make their pages. Each finding brings its own solution and grade.
#[derive(Clone, Debug)]
pub struct Booklet {
    pub(super) title: String,
    pub(super) paper: Paper,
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

    /// Appends the cards of one record, for [`Pages`](super::Pages).
    pub(crate) fn write_cards(&self, entry: Entry, out: &mut Vec<u8>) {
        let entry = entry.shortened();
        card::of_puzzle(&entry, self.paper, self.per_page).write_to(out);
        if self.has_solutions {
            card::of_solution(&entry, self.paper).write_to(out);
        }
    }
}
