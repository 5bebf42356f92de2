//! What a printed page says about a record and its finding.

use serde_json::{Map, Value};
use xdoku_sudoku::notation::fpuzzles;

use super::finding::Finding;
use crate::print::Entry;
use crate::record::{Field, Subject};

/// The fields that can name a puzzle, the best first.
const TITLES: [&str; 4] = ["title", "name", "id", "comment"];

pub(super) fn entry<'a>(input: &str, subject: &Subject<'a>, finding: &'a Finding) -> Entry<'a> {
    let texts = Texts::of(subject);
    let title = match (TITLES.into_iter().find_map(|name| texts.get(name)), texts.get("author")) {
        (Some(title), Some(author)) => format!("{title}, by {author}"),
        (None, Some(author)) => format!("by {author}"),
        (title, None) => title.unwrap_or_default().into(),
    };
    let grade = finding.grade.map(|grade| grade.name().into()).or_else(|| stated_grade(subject, finding));
    let flaw = match (subject.index(), subject.fault()) {
        (Err(verdict), Some(cause)) => Some(format!("{verdict}: {input}:{}: {cause}", subject.line())),
        _ => finding.caption.clone(),
    };
    Entry {
        title,
        grade: grade.unwrap_or_default(),
        puzzle: finding.puzzle().or_else(|| subject.as_read()),
        solution: finding.solution(),
        symbols: subject.symbols(),
        flaw,
        rules: texts.get("ruleset").unwrap_or_default().into(),
    }
}

/// The grade that a record gives itself. It is not that of a puzzle which was made from the record.
pub fn stated_grade(subject: &Subject, finding: &Finding) -> Option<String> {
    Texts::of(subject).get("grade").filter(|_| finding.puzzle.is_none()).map(String::from)
}

/// What a record says about its puzzle: in its fields, or inside an f-puzzles document.
struct Texts<'a> {
    subject: Subject<'a>,
    document: Map<String, Value>,
}

impl<'a> Texts<'a> {
    fn of(subject: &Subject<'a>) -> Self {
        let source = subject.record().puzzle_field();
        let document = source.and_then(|field| fpuzzles::document_in(field.text())).unwrap_or_default();
        Self { subject: *subject, document }
    }

    fn get(&self, name: &str) -> Option<&str> {
        let field = self.subject.fields().find(|field| field.name().eq_ignore_ascii_case(name));
        let in_field = field.filter(|field| !field.is_null()).map(Field::text);
        let in_document = self.document.get(name).and_then(Value::as_str);
        [in_field, in_document].into_iter().flatten().map(str::trim).find(|text| !text.is_empty())
    }
}
