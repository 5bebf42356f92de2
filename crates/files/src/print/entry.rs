//! What is printed about one record.

use serde_json::{Map, Value};
use xdoku_sudoku::board::{Grid, Symbols};
use xdoku_sudoku::notation::fpuzzles;

use super::text::{paragraphs, shortened};
use crate::Field;
use crate::write::{Finding, Subject};

/// The fields that can name a puzzle, the best first.
const TITLES: [&str; 4] = ["title", "name", "id", "comment"];
/// The most characters that are printed of a title, of a grade and of any other text from the input.
const MAX_TITLE: usize = 200;
const MAX_GRADE: usize = 24;
const MAX_NOTE: usize = 4000;

pub struct Entry<'a> {
    pub title: String,
    pub grade: String,
    /// `None` if the record is malformed.
    pub puzzle: Option<Grid<'a>>,
    pub solution: Option<Grid<'a>>,
    pub symbols: &'a Symbols,
    /// What is wrong with it, unless it has one solution.
    pub flaw: Option<String>,
    /// The rules in the setter's own words, by paragraph.
    pub rules: Vec<String>,
}

impl<'a> Entry<'a> {
    pub fn new(input: &str, subject: &Subject<'a>, finding: &'a Finding) -> Self {
        let texts = Texts::of(subject);
        let title = match (TITLES.into_iter().find_map(|name| texts.get(name)), texts.get("author")) {
            (Some(title), Some(author)) => format!("{title}, by {author}"),
            (None, Some(author)) => format!("by {author}"),
            (title, None) => title.unwrap_or_default().into(),
        };
        let grade = finding.grade.map(|grade| grade.name().into()).or_else(|| stated_grade(subject, finding));
        let malformed =
            subject.fault().map(|cause| format!("malformed: {input}:{}: {cause}", subject.line()));
        Self {
            title: shortened(&title, MAX_TITLE),
            grade: shortened(&grade.unwrap_or_default(), MAX_GRADE),
            puzzle: finding.puzzle().or_else(|| subject.puzzle().ok()),
            solution: finding.solution(),
            symbols: subject.symbols(),
            flaw: malformed.as_ref().or(finding.caption.as_ref()).map(|flaw| shortened(flaw, MAX_NOTE)),
            rules: paragraphs(texts.get("ruleset").unwrap_or_default(), MAX_NOTE),
        }
    }
}

/// The grade that a record gives itself. It is not that of a puzzle which was made from the record.
pub fn stated_grade(subject: &Subject, finding: &Finding) -> Option<String> {
    Texts::of(subject).get("grade").filter(|_| finding.puzzle.is_none()).map(String::from)
}

/// What a record says about its puzzle: in its fields, or inside an f-puzzles document.
struct Texts<'a> {
    fields: Vec<Field<'a>>,
    document: Map<String, Value>,
}

impl<'a> Texts<'a> {
    fn of(subject: &Subject<'a>) -> Self {
        let source = subject.record().puzzle_field();
        let document = source.and_then(|field| fpuzzles::document_in(field.text())).unwrap_or_default();
        Self { fields: subject.fields().collect(), document }
    }

    fn get(&self, name: &str) -> Option<&str> {
        let field = self.fields.iter().copied().find(|field| field.name().eq_ignore_ascii_case(name));
        let in_field = field.filter(|field| !field.is_null()).map(Field::text);
        let in_document = self.document.get(name).and_then(Value::as_str);
        [in_field, in_document].into_iter().flatten().map(str::trim).find(|text| !text.is_empty())
    }
}
