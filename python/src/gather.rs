//! The sink: threads fill the library's columns, and this joins them page by page.

use pyo3::prelude::*;
use xdoku::format::write::{Finding, Role, Schema, Subject};
use xdoku::pipeline::{Remark, Sink, Summary};
use xdoku_files::Batch;
use xdoku_files::write::{CellKind, Cells, Content, Header, Row, RowCache};

use crate::column::{Column, Form, Origin};
use crate::errors::advice;
use crate::gathered::{Gathered, Room};
use crate::rows::BLOCK_ROWS;
use crate::warnings::Warnings;

/// Some consecutive findings.
#[derive(Default)]
pub struct Page {
    columns: Vec<Cells>,
    cache: RowCache,
    /// For each row: its verdict, the word that the summary counts it under, and its record's place on the page.
    verdicts: Vec<Option<&'static str>>,
    outcomes: Vec<Option<&'static str>>,
    places: Vec<i64>,
    /// The number of records that are finished. One may have several rows.
    records: i64,
}

/// What threads share to fill pages.
pub struct Encoder<'a> {
    role: Role,
    header: Header,
    columns: &'a [Column],
    /// Whether records have lines, and so are in a file.
    has_lines: bool,
}

impl Encoder<'_> {
    #[inline(always)]
    fn add_row(&self, page: &mut Page, subject: &Subject, finding: &Finding) {
        page.verdicts.push(finding.verdict);
        page.outcomes.push(finding.tally);
        page.places.push(page.records);
        page.columns.resize_with(self.columns.len(), Cells::default);
        let row = Row::new(&self.header, &mut page.cache, "", subject, finding);
        for (column, cells) in self.columns.iter().zip(&mut page.columns) {
            match column.origin {
                Origin::Row | Origin::Verdict | Origin::Outcome => {}
                Origin::Fault => push_text(cells, self.fault(subject)),
                Origin::Place => push_text(cells, self.has_lines.then(|| format!("line {}", subject.line()))),
                // A list of puzzles has `None` for one that was not made, or that is malformed or refused.
                Origin::Table(Content::Puzzle) if finding.puzzle.is_none() => push_text(cells, None),
                Origin::Table(Content::OldPuzzle) if subject.index().is_err() => push_text(cells, None),
                Origin::Table(content) if matches!(column.form, Form::Digits(_)) => {
                    cells.push_digits(row.digits(content))
                }
                Origin::Table(content) => cells.push(|out| row.spell(content, out)),
            }
        }
    }

    fn fault(&self, subject: &Subject) -> Option<String> {
        let cause = subject.fault()?.to_owned() + &advice(subject.record().remedy());
        Some(if self.has_lines { format!("line {}: {cause}", subject.line()) } else { cause })
    }
}

fn push_text(cells: &mut Cells, text: Option<String>) {
    cells.push(|out| {
        out.extend(text.iter().flat_map(|text| text.bytes()));
        if text.is_some() { CellKind::Text } else { CellKind::Missing }
    });
}

pub struct Gather<'a> {
    schema: Schema,
    columns: &'a [Column],
    has_lines: bool,
    rooms: Vec<&'a mut [u8]>,
    gathered: Vec<Gathered>,
    records: i64,
    /// Rows that are not yet Python objects.
    waiting: usize,
    warnings: Warnings,
}

impl<'a> Gather<'a> {
    pub fn new(
        py: Python,
        schema: Schema,
        columns: &'a [Column],
        has_lines: bool,
        rooms: &'a mut [Room],
    ) -> PyResult<Self> {
        Ok(Self {
            schema,
            columns,
            has_lines,
            rooms: rooms.iter_mut().map(Room::as_slice_mut).collect::<PyResult<_>>()?,
            gathered: columns.iter().map(|_| Gathered::new(py)).collect(),
            records: 0,
            waiting: 0,
            warnings: Warnings::default(),
        })
    }

    fn make_objects(&mut self, py: Python) -> PyResult<()> {
        self.waiting = 0;
        let all = self.columns.iter().zip(&mut self.gathered);
        all.filter(|(column, _)| column.form == Form::List)
            .try_for_each(|(column, gathered)| gathered.make_objects(py, column))
    }

    pub fn finish(mut self, py: Python) -> PyResult<Vec<Gathered>> {
        self.warnings.warn(py)?;
        self.make_objects(py).map(|()| self.gathered)
    }
}

impl<'a> Sink for Gather<'a> {
    type Encoder = Encoder<'a>;
    type Page = Page;
    type Error = PyErr;

    fn open(&mut self, _: &[Batch]) -> Encoder<'a> {
        let header = Header::unnamed(self.schema);
        Encoder { role: self.schema.role(), header, columns: self.columns, has_lines: self.has_lines }
    }

    #[inline(always)]
    fn encode(
        encoder: &Encoder,
        page: &mut Page,
        subject: &Subject,
        finding: &Finding,
    ) -> Result<(), String> {
        // Every record has a row, even one that a report or a filter leaves out. The end of a list needs none.
        if !finding.is_dropped || matches!(encoder.role, Role::Filter | Role::Report) {
            encoder.add_row(page, subject, finding);
        }
        page.records += i64::from(finding.tally.is_some());
        Ok(())
    }

    fn deliver(&mut self, page: &mut Page, remarks: &[Remark], _: &Summary) -> PyResult<()> {
        remarks.iter().for_each(|remark| self.warnings.add(remark));
        for (place, cells) in page.columns.iter_mut().enumerate() {
            let gathered = &mut self.gathered[place];
            let column = &self.columns[place];
            match column.origin {
                Origin::Row => gathered.add_numbers(page.places.iter().map(|place| self.records + place)),
                Origin::Verdict => gathered.add_words(&page.verdicts),
                Origin::Outcome => gathered.add_words(&page.outcomes),
                _ => gathered.add_cells(column, cells, &page.verdicts, self.rooms[place]),
            }
            cells.clear();
        }
        self.records += std::mem::take(&mut page.records);
        self.waiting += page.places.len();
        page.verdicts.clear();
        page.outcomes.clear();
        page.places.clear();
        // Objects are made while their text is in the cache, and while other threads go on searching.
        if self.waiting >= BLOCK_ROWS && self.columns.iter().any(|column| column.form == Form::List) {
            Python::attach(|py| self.make_objects(py))?;
        }
        Ok(())
    }
}
