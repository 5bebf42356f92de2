//! NumPy arrays with a row for each record: boards alone in an `.npy`, and an array for each column in an `.npz`.

mod archive;
mod array;

use std::io::{self, Write};

use xdoku_sudoku::board::Grid;

use super::assembler::Assembler;
use super::columns::Origin;
use super::error::{Loss, WriteError};
use super::finding::Finding;
use super::format::Format;
use super::header::{Content, Header};
use super::held::Held;
use super::page::Page;
use super::plain::Style;
use super::row::Row;
use super::schema::Role;
use super::spelling::{beyond_digits, came_with_rules, is_iss_in_table};
use crate::record::Subject;
use archive::Archive;
use array::{Array, held_board, holds_boards};

/// Adds a record to the page's columns.
pub(super) fn encode(header: &Header, style: &Style, page: &mut Page, subject: &Subject, finding: &Finding) {
    let row = Row::new(header, &mut page.row_cache, &style.input, subject, finding);
    let puzzle =
        finding.puzzle().or_else(|| subject.puzzle().ok().filter(|_| header.schema.role() != Role::Make));
    page.columns.resize_with(header.headings.len(), Default::default);
    for (heading, cells) in header.headings.iter().zip(&mut page.columns) {
        match (holds_boards(heading.content), row.digits(heading.content), &puzzle) {
            (false, ..) => cells.push(|out| row.spell(heading.content, out)),
            (true, digits, puzzle) => {
                let shape = puzzle.as_ref().or(finding.solution.as_ref()).map(Grid::shape);
                cells.push_digits(shape.map(|shape| held_board(shape, digits, &mut page.spare)));
            }
        }
    }
    let Some(puzzle) = puzzle else { return };

    if style.format == Format::Npz {
        let late = row
            .late_fields()
            .filter(|(field, origin)| matches!(origin, Origin::Other(_)) && !field.text().is_empty());
        late.for_each(|(field, _)| Loss::Field(field.name().into(), subject.line()).add_to(&mut page.losses));
    }
    if let Err(reason) = subject.answer()
        && subject.has_answer()
        && finding.solution.is_none()
        && header.has(Content::KeptSolution)
    {
        Loss::Answer(reason.to_string(), subject.line()).add_to(&mut page.losses);
    }
    let Some(part) = unheld(header, subject, &puzzle) else { return };
    if puzzle.has_pencil_marks() || came_with_rules(subject, &puzzle, style.given_rules.as_ref()) {
        let place = format!("{}:{}", style.input, subject.line());
        page.failure.get_or_insert(WriteError::Rules { place, format: style.format, rules: part.into() });
    } else {
        Loss::Rules(part).add_to(&mut page.losses);
    }
}

/// The part of a puzzle's rules that the arrays lack. Solutions alone need none.
fn unheld(header: &Header, subject: &Subject, puzzle: &Grid) -> Option<&'static str> {
    let rules = puzzle.rules();
    if !header.has(Content::Puzzle) {
        None
    } else if puzzle.has_pencil_marks() {
        Some("pencil marks")
    } else if rules.is_classic() || (header.has(Content::Rules) && !is_iss_in_table(subject, rules)) {
        None
    } else {
        beyond_digits(rules)
    }
}

/// Holds the rows back, since an array starts with their number.
pub(super) struct Arrays {
    arrays: Vec<Array>,
    is_archive: bool,
    held: Held,
}

impl Arrays {
    pub fn new(header: &Header, format: Format) -> Self {
        let arrays: Vec<Array> =
            header.headings.iter().map(|heading| Array::new(heading, header.usual_layout)).collect();
        Self { held: Held::new(arrays.len()), arrays, is_archive: format == Format::Npz }
    }
}

impl Assembler for Arrays {
    fn push(&mut self, page: &Page, _: &mut dyn Write) -> io::Result<()> {
        for (array, cells) in self.arrays.iter_mut().zip(&page.columns) {
            array.learn(cells, self.held.rows)?;
        }
        self.held.push(&page.columns)
    }

    fn finish(&mut self, out: &mut dyn Write) -> io::Result<()> {
        if !self.is_archive {
            return self.arrays[0].write(&mut self.held, 0, out);
        }
        let mut archive = Archive::new(out);
        for (column, array) in self.arrays.iter().enumerate() {
            let size = array.size(self.held.rows)?;
            archive.add(&array.file_name(), size, &mut |out| array.write(&mut self.held, column, out))?;
        }
        archive.finish()
    }
}
