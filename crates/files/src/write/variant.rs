//! The formats of f-puzzles: a document or a link on each line.

use super::{Finding, Format, Role, Subject};
use crate::Field;
use xdoku_sudoku::notation::{fpuzzles, link};
use xdoku_sudoku::solve::Verdict;

/// Appends the record's line. The error names a rule that the format can't hold.
pub(super) fn encode(
    format: Format,
    role: Role,
    subject: &Subject,
    finding: &Finding,
    out: &mut Vec<u8>,
) -> Result<(), String> {
    let verdict = finding.verdict;
    // A puzzle that could not be rewritten must not pass for one that was.
    let unchanged = || subject.puzzle().ok().filter(|_| role != Role::Rewrite && role != Role::Transform);
    let line = match finding.puzzle().or_else(unchanged) {
        None => Ok(verdict.unwrap_or(Verdict::Malformed.name()).into()),
        Some(puzzle) => {
            // An app would mark any other solution as wrong.
            let solution =
                finding.solution().filter(|_| verdict.is_none_or(|word| word == Verdict::Unique.name()));
            // Drawings would not follow a shuffle.
            let source = subject.record().puzzle_field().filter(|_| role != Role::Transform);
            let json = fpuzzles::text_of(&puzzle, solution.as_ref(), source.map(Field::text));
            json.map(|json| if format == Format::FpuzzlesLink { link::to(&json) } else { json })
        }
    };
    out.extend_from_slice(line.as_deref().unwrap_or("refused").as_bytes());
    out.push(b'\n');
    line.map(drop)
}
