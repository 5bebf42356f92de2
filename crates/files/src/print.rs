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

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::write::{Finding, Schema, Subject};
use entry::Entry;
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

/// How the formats [`Html`](super::Format::Html) and [`Svg`](super::Format::Svg) make their pages.
///
/// They solve and grade each puzzle by themselves, unless the question has done so.
///
/// ```
/// use xdoku::format::write::{Booklet, Format, Paper, Writer};
/// use xdoku::pipeline::{Boards, Pipeline};
/// use xdoku::task::{Convert, Task};
///
/// let puzzles = xdoku::Grids::from(&"1..4....2......3".parse()?);
/// let booklet = Booklet::default().with_title("Rainy days").with_paper(Paper::Letter);
/// let mut writer = Writer::new(Vec::new(), Format::Html, Convert.schema())?.with_booklet(booklet);
/// Pipeline::default().run(&mut Boards::from(&puzzles), &Convert, &mut writer)?;
/// let page = String::from_utf8(writer.finish()?)?;
/// assert!(page.contains("Rainy days") && page.contains("Solutions"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Booklet {
    title: String,
    paper: Paper,
    per_page: Option<usize>,
    has_solutions: bool,
    timeout: Option<Duration>,
    cancel: Arc<AtomicBool>,
}

impl Default for Booklet {
    fn default() -> Self {
        let (title, paper, cancel) = Default::default();
        Self { title, paper, per_page: None, has_solutions: true, timeout: None, cancel }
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

    /// Sets the time allowed to solve one puzzle, and again to grade it.
    #[must_use]
    pub fn with_timeout(self, timeout: Option<Duration>) -> Self {
        Self { timeout, ..self }
    }

    /// Once `flag` is set, solving and grading end as if their time had run out.
    #[must_use]
    pub fn with_cancel_flag(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: flag, ..self }
    }

    /// Appends the cards of one record, for [`Pages`].
    pub(super) fn encode(
        &self,
        schema: Schema,
        input: &str,
        subject: &Subject,
        finding: &dyn Finding,
        out: &mut Vec<u8>,
    ) {
        let entry = Entry::new(self, schema, input, subject, finding);
        card::of_puzzle(&entry, self).write_to(out);
        if self.has_solutions {
            card::of_solution(&entry, self).write_to(out);
        }
    }
}
