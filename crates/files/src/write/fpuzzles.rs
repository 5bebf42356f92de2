//! The formats of f-puzzles: a document or a link on each line.

use xdoku_sudoku::notation::{fpuzzles, link};
use xdoku_sudoku::solve::Verdict;

use super::finding::Finding;
use super::format::Format;
use super::schema::Role;
use crate::record::{Field, Record, Subject};

/// The record's line. The error names a rule that the format can't hold.
pub(super) fn line(
    format: Format,
    role: Role,
    subject: &Subject,
    finding: &Finding,
) -> Result<String, String> {
    // A puzzle that could not be made or rewritten must not pass for one that was.
    let unchanged =
        || subject.puzzle().ok().filter(|_| !matches!(role, Role::Rewrite | Role::Transform | Role::Make));
    let Some(puzzle) = finding.puzzle().or_else(unchanged) else {
        return Ok(finding.verdict.unwrap_or(Verdict::Malformed.name()).into());
    };
    // An app would mark any other solution as wrong.
    let is_only_solution = finding.verdict.is_none_or(|word| word == Verdict::Unique.name());
    let solution = finding.solution.as_ref().filter(|_| is_only_solution);
    // Drawings would not follow a shuffle.
    let source = subject.record().puzzle_field().filter(|_| role != Role::Transform);
    let json = fpuzzles::text_of(&puzzle, solution, source.map(Field::text))?;
    Ok(if format == Format::FpuzzlesLink { link::to(&json) } else { json })
}

/// Whether the record is an f-puzzles document and no more, so that its words and drawings are written again.
pub(super) fn keeps_text(record: Record) -> bool {
    let document = record.puzzle_field().and_then(|field| fpuzzles::document_in(field.text()));
    document.is_some_and(|document| record.fields().all(|field| document.contains_key(field.name())))
}
