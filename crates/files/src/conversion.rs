//! Where reading meets writing: what an output needs of its input. Neither side imports the other.

use std::io::Write;

use xdoku_sudoku::notation::rules_text::outgrows_words;

use crate::read::{InputFormat, ReadOptions, Reader};
use crate::record::Batch;
use crate::write::{Format, Outline, Role, Schema, WriteError, Writer};

impl Schema {
    /// The options with all switched on that the reader must keep for this output.
    pub fn read_options(self, format: Format, mut options: ReadOptions) -> ReadOptions {
        options.keep_verbatim |= format == Format::Same;
        options.prefer_prediction |= self.grades_answers();
        options.keep_fields |= format.has_fields()
            || matches!(format, Format::Npz | Format::Fpuzzles | Format::FpuzzlesLink)
            || format.is_printed()
            || self.grades_answers()
            || self.role() == Role::Report
            || (self.role() == Role::Filter && format != Format::Same);
        options
    }

    /// Whether the input is a lone record whose answer can be a bordered board, which is best on a terminal.
    pub fn suits_grid(self, reader: &Reader) -> bool {
        let has_constraints = |batch: &Batch| outgrows_words(batch.puzzles().rules());
        let would_be_refused = self.writes_puzzles() && reader.sample().batches().iter().any(has_constraints);
        reader.sample().len() == 1 && self.allows(Format::Grid) && !would_be_refused
    }
}

impl<W: Write> Writer<W> {
    /// Says which input comes next. For [`Format::Same`], checks that it can be copied and joined to the first.
    pub fn begin_input(&mut self, name: &str, reader: &Reader) -> Result<(), WriteError> {
        self.name_input(name, reader.plan().rules());
        if self.format() != Format::Same {
            return Ok(());
        }
        if !reader.plan().is_verbatim() {
            return Err(WriteError::NotVerbatim);
        }
        self.begin_copy(outline_of(reader))
    }
}

fn outline_of(reader: &Reader) -> Outline {
    let plan = reader.plan();
    let header = plan.header().trim_ascii_end();
    let lead = reader.sample().iter().next().map(|record| record.verbatim().lead()).unwrap_or_default();
    let is_comment = |line: &[u8]| matches!(line.trim_ascii(), [] | [b'#' | b'%', ..] | [b'/', b'/', ..]);
    let has_no_brackets = matches!(
        plan.format(),
        InputFormat::Line | InputFormat::Csv | InputFormat::Grid | InputFormat::JsonLines
    );
    Outline {
        layout: plan.format().name(),
        header: header.into(),
        side: plan.rules().shape().side(),
        has_gaps: plan.format() == InputFormat::Grid,
        is_bare: has_no_brackets && (!header.is_empty() || lead.split(|&byte| byte == b'\n').all(is_comment)),
    }
}
