//! What the records have in common, found by sorting their fingerprints.

use super::report::{AuditReport, Issue, Row};
use crate::task::fingerprint::{Fingerprint, GridPrint};

pub(super) fn find(mut prints: Vec<(Fingerprint, Row)>, report: &mut AuditReport) {
    prints.sort_unstable_by_key(|&(print, row)| (print.class, print.exact, row));
    for class in prints.chunk_by_mut(|one, other| one.0.class == other.0.class) {
        note_class(class, report);
    }
    prints.retain(|(print, _)| print.grid.is_some());
    prints.sort_unstable_by_key(|&(print, row)| (print.grid, row));
    for grid in prints.chunk_by(|one, other| one.0.grid == other.0.grid).filter(|grid| grid.len() > 1) {
        let [_, other] = firsts(grid, report);
        let mut first = None;
        for &(print, row) in grid {
            match (first, other) {
                _ if report.is_other(row) => {}
                (_, Some(other)) => {
                    report.note(Issue::LeakedSolution, row, other);
                    report.overlap.shared += u64::from(print.grid.is_some_and(GridPrint::is_one_of_many));
                }
                (Some(first), _) => report.note(Issue::SharedSolution, row, first),
                _ => first = Some(row),
            }
        }
    }
    report.found.iter_mut().for_each(|(_, rows)| rows.sort_unstable());
}

/// The first of these rows in the data set, and the first in another set.
fn firsts(prints: &[(Fingerprint, Row)], report: &AuditReport) -> [Option<Row>; 2] {
    [false, true]
        .map(|other| prints.iter().map(|&(_, row)| row).filter(|&row| report.is_other(row) == other).min())
}

/// Notes the repeats and leaks among isomorphs. Those lose their grid, so that it is not reported as well.
fn note_class(class: &mut [(Fingerprint, Row)], report: &mut AuditReport) {
    let [Some(first), other] = firsts(class, report) else { return };
    // Several records may be on one line, so a row's number does not tell it from the first.
    let mut has_met_first = false;
    for copies in class.chunk_by_mut(|one, other| one.0.exact == other.0.exact) {
        let mut original = None;
        for (print, row) in copies {
            if report.is_other(*row) {
                continue;
            }
            let is_first = *row == first && !std::mem::replace(&mut has_met_first, true);
            match original {
                Some(original) => report.note(Issue::Duplicate, *row, original),
                None if !is_first => report.note(Issue::Isomorph, *row, first),
                None => {}
            }
            original = original.or(Some(*row));
            other.into_iter().for_each(|other| report.note(Issue::Leaked, *row, other));
            print.grid = print.grid.filter(|_| is_first && other.is_none());
        }
    }
}
