//! From a record and its finding to a page, in any format and on any thread.

use std::sync::Arc;

use xdoku_sudoku::board::Symbols;
use xdoku_sudoku::notation::draw::draw_line;
use xdoku_sudoku::notation::export::beyond_houses;
use xdoku_sudoku::solve::{Answers, Verdict};

use super::columns::Origin;
use super::error::{Loss, WriteError};
use super::finding::Finding;
use super::format::Format;
use super::header::{Content, Header};
use super::page::Page;
use super::plain::{Plain, Style, Undrawn};
use super::row::Row;
use super::{csv, fpuzzles, json, printed, same};
use crate::print::Booklet;
use crate::record::{Record, Subject};

/// Turns findings into the bytes of a format.
#[derive(Clone, Debug)]
pub struct Encoder {
    pub(super) style: Style,
    pub(super) booklet: Arc<Booklet>,
    pub(super) header: Arc<Header>,
}

impl Encoder {
    /// Adds what was found about a record. A filter passes those that it drops too.
    ///
    /// # Errors
    /// The format can't hold the puzzle's rules. The page then has `refused` in its place, and the error says why.
    #[inline(always)]
    pub fn encode(&self, page: &mut Page, subject: &Subject, finding: &Finding) -> Result<(), String> {
        if self.style.format != Format::Line {
            return self.encode_otherwise(page, subject, finding);
        }
        if !finding.is_dropped {
            self.show(page, subject, finding);
        }
        Ok(())
    }

    /// Adds a line for each answer: its solution, or else its verdict. In any format but `line`, it adds nothing and
    /// returns false.
    pub fn encode_lines(&self, page: &mut Page, answers: &Answers, solutions_in: Option<&Symbols>) -> bool {
        if self.style.format != Format::Line {
            return false;
        }
        for answer in answers.iter() {
            if let Some(symbols) = solutions_in
                && let Some(solution) = answer.solution()
            {
                draw_line(&mut page.bytes, &solution, symbols);
                page.bytes.push(b'\n');
            } else if answer.verdict() == Verdict::Unique {
                // A copy of a known length needs no call.
                page.bytes.extend_from_slice(b"unique\n");
            } else {
                page.bytes.extend_from_slice(answer.verdict().name().as_bytes());
                page.bytes.push(b'\n');
            }
        }
        true
    }

    /// Adds the bytes that follow a chunk's last record.
    pub fn encode_tail(&self, page: &mut Page, tail: &[u8]) {
        if self.style.format == Format::Same {
            page.bytes.extend_from_slice(tail);
        }
    }

    /// Whether the output has all of the record's words and drawings, so that a doubt about its rules is read again.
    pub fn keeps_text(&self, record: Record) -> bool {
        match self.style.format {
            Format::Fpuzzles | Format::FpuzzlesLink => fpuzzles::keeps_text(record),
            format => format == Format::Same || (format.has_fields() && !self.header.is_selected),
        }
    }

    /// Whether it makes pages for printing, so that each finding must bring a true solution and a grade.
    pub fn is_printed(&self) -> bool {
        self.style.format.is_printed()
    }

    /// Whether each finding must bring its [guesses](Finding::guesses).
    pub fn shows_guesses(&self) -> bool {
        self.header.has(Content::Guesses)
    }

    #[inline(always)]
    fn show(&self, page: &mut Page, subject: &Subject, finding: &Finding) -> Option<Undrawn> {
        let mut plain = Plain {
            out: &mut page.bytes,
            style: &self.style,
            subject,
            spelling: &mut page.spelling,
            undrawn: None,
        };
        finding.show(&mut plain);
        plain.undrawn
    }

    #[inline(never)]
    fn encode_otherwise(&self, page: &mut Page, subject: &Subject, finding: &Finding) -> Result<(), String> {
        match self.style.format {
            Format::Same => same::copy(page, subject.record().verbatim(), !finding.is_dropped),
            _ if finding.is_dropped => {}
            Format::Line | Format::Grid | Format::Matrix => return self.draw(page, subject, finding),
            Format::Cnf | Format::Dlx => self.export(page, subject, finding),
            Format::Fpuzzles | Format::FpuzzlesLink => return self.write_fpuzzles(page, subject, finding),
            Format::Html | Format::Svg => {
                self.booklet
                    .write_cards(printed::entry(&self.style.input, subject, finding), &mut page.bytes);
            }
            Format::Csv | Format::Tsv | Format::JsonLines | Format::Json | Format::Parquet => {
                self.write_row(page, subject, finding);
            }
            Format::Npy | Format::Npz => {
                #[cfg(feature = "numpy")]
                super::arrays::encode(&self.header, &self.style, page, subject, finding);
            }
        }
        Ok(())
    }

    fn draw(&self, page: &mut Page, subject: &Subject, finding: &Finding) -> Result<(), String> {
        let start = page.bytes.len();
        match self.show(page, subject, finding) {
            Some(Undrawn::Constraints) if self.header.schema.writes_puzzles() => {
                page.bytes.truncate(start);
                page.bytes.push(b'\n');
                return self.refuse(page, "constraints");
            }
            Some(Undrawn::Constraints) => Loss::Rules("constraints").add_to(&mut page.losses),
            Some(Undrawn::Given(part)) => Loss::Rules(part).add_to(&mut page.losses),
            None => {}
        }
        Ok(())
    }

    fn export(&self, page: &mut Page, subject: &Subject, finding: &Finding) {
        page.exports += 1;
        let puzzle = finding.puzzle().or_else(|| subject.puzzle().ok());
        if let Some(rule) = puzzle.and_then(|puzzle| beyond_houses(puzzle.rules())) {
            page.failure.get_or_insert_with(|| WriteError::Rules {
                place: format!("{}:{}", self.style.input, subject.line()),
                format: self.style.format,
                rules: format!("the rule {rule}"),
            });
        } else if page.exports == 1 {
            self.show(page, subject, finding);
        }
    }

    fn write_fpuzzles(&self, page: &mut Page, subject: &Subject, finding: &Finding) -> Result<(), String> {
        match fpuzzles::line(self.style.format, self.header.schema.role(), subject, finding) {
            Ok(line) => page.bytes.extend(line.bytes().chain([b'\n'])),
            Err(rule) => return self.refuse(page, &format!("the rule {rule}")),
        }
        Ok(())
    }

    fn refuse(&self, page: &mut Page, rules: &str) -> Result<(), String> {
        page.bytes.extend(Verdict::Refused.name().bytes().chain([b'\n']));
        Err(format!("the format {} can't hold {rules}: use line, csv or jsonl", self.style.format))
    }

    #[inline(always)]
    fn write_row(&self, page: &mut Page, subject: &Subject, finding: &Finding) {
        let row = Row::new(&self.header, &mut page.row_cache, &self.style.input, subject, finding);
        let out = &mut page.bytes;
        match self.style.format {
            Format::JsonLines | Format::Json => {
                let is_array = self.style.format == Format::Json;
                out.extend_from_slice(if is_array { b",\n" } else { b"" });
                json::write_object(&row, out, &mut page.spare);
                return out.extend((!is_array).then_some(b'\n'));
            }
            Format::Csv | Format::Tsv => {
                csv::write_row(&row, self.style.format.delimiter(), out, &mut page.spare)
            }
            _ => {
                page.columns.resize_with(self.header.headings.len(), Default::default);
                for (heading, cells) in self.header.headings.iter().zip(&mut page.columns) {
                    cells.push(|out| row.spell(heading.content, out));
                }
            }
        }
        for (field, origin) in row.late_fields() {
            // The puzzle's own field has gone into the `puzzle` column.
            if !field.text().is_empty() && !field.is_null() && !matches!(origin, Origin::Puzzle) {
                Loss::Field(field.name().into(), subject.line()).add_to(&mut page.losses);
            }
        }
    }
}
