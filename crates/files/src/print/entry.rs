//! What is printed about one record.

use super::Booklet;
use super::text::{paragraphs, shortened};
use crate::write::{Finding, Schema, Subject, Value};
use crate::{Field, Record};
use xdoku_sudoku::board::{Grid, Grids, Symbols};
use xdoku_sudoku::notation::fpuzzles;
use xdoku_sudoku::rate::Rater;
use xdoku_sudoku::solve::{Engine, Goal, Verdict};

/// The fields that can name a puzzle, the best first.
const TITLES: [&str; 4] = ["title", "name", "id", "comment"];
/// The most characters that are printed of a title, of a grade and of any other text from the input.
const MAX_TITLE: usize = 200;
const MAX_GRADE: usize = 24;
const MAX_NOTE: usize = 4000;
/// A larger board can take minutes to grade.
const MAX_GRADED_SIDE: usize = 16;

pub struct Entry<'a> {
    pub title: String,
    pub grade: String,
    /// `None` if the record is malformed.
    pub puzzle: Option<Grid<'a>>,
    pub solution: Option<Grid<'static>>,
    pub symbols: &'a Symbols,
    /// What is wrong with it, unless it has one solution.
    pub flaw: Option<String>,
    /// The rules in the setter's own words, by paragraph.
    pub rules: Vec<String>,
}

impl<'a> Entry<'a> {
    pub fn new(
        booklet: &Booklet,
        schema: Schema,
        input: &str,
        subject: &Subject<'a>,
        finding: &'a dyn Finding,
    ) -> Self {
        let field = |name: &str| {
            let found = subject.fields().iter().find(|field| field.name().eq_ignore_ascii_case(name));
            found.filter(|field| !field.is_json() || field.text() != "null").map(Field::text)
        };
        let source = subject.record().and_then(Record::puzzle_field);
        let document = source.and_then(|field| fpuzzles::document_in(field.text())).unwrap_or_default();
        let said = |name: &str| {
            let texts = [field(name), document.get(name).and_then(|value| value.as_str())];
            texts.into_iter().flatten().map(str::trim).find(|text| !text.is_empty())
        };
        let title = match (TITLES.into_iter().find_map(said), said("author")) {
            (Some(title), Some(author)) => format!("{title}, by {author}"),
            (None, Some(author)) => format!("by {author}"),
            (title, None) => title.unwrap_or_default().into(),
        };
        let rated = schema.columns().iter().position(|column| column.name() == "grade");
        let grade = match rated.map(|column| finding.value(column)) {
            Some(Value::Text(grade)) => grade.into_owned(),
            // The input's grade is not that of a puzzle that was made from it.
            _ => said("grade").filter(|_| finding.puzzle().is_none()).unwrap_or_default().into(),
        };
        let mut entry = Self {
            title: shortened(&title, MAX_TITLE),
            grade: shortened(&grade, MAX_GRADE),
            puzzle: finding.puzzle().or_else(|| subject.puzzle().ok()),
            solution: None,
            symbols: subject.symbols(),
            flaw: None,
            rules: paragraphs(said("ruleset").unwrap_or_default(), MAX_NOTE),
        };
        let conflict = schema.columns().iter().position(|column| column.name() == "conflict");
        let conflict = match conflict.map(|column| finding.value(column)) {
            Some(Value::Cells(cells)) => cells.iter().map(|cell| format!(" {cell}")).collect(),
            _ => String::new(),
        };
        entry.flaw = match entry.solve_and_grade(booklet, finding) {
            _ if !conflict.is_empty() => {
                Some(shortened(&format!("conflict:{conflict} can't all hold"), MAX_NOTE))
            }
            Verdict::Unique | Verdict::Solved => None,
            Verdict::Multiple => Some("multiple: it has more than one solution".into()),
            Verdict::Unsolvable => Some("unsolvable: it has no solution".into()),
            Verdict::Invalid => Some("invalid: its givens break a rule".into()),
            Verdict::Timeout => Some("timeout: it was not solved in time".into()),
            Verdict::Malformed => {
                let cause = subject.fault().unwrap_or_default();
                Some(shortened(&format!("malformed: {input}:{}: {cause}", subject.line()), MAX_NOTE))
            }
        };
        entry
    }

    /// Does what the question has left undone. An answer that is stored with the puzzle may be wrong, and is not used.
    fn solve_and_grade(&mut self, booklet: &Booklet, finding: &dyn Finding) -> Verdict {
        let Some(puzzle) = &self.puzzle else { return Verdict::Malformed };
        let mut engine = Engine::default().with_cancel_flag(booklet.cancel.clone());
        let known =
            finding.verdict().and_then(|word| word.parse().ok()).filter(|&known| known != Verdict::Malformed);
        let (verdict, solution) = match (known, finding.solution()) {
            (Some(Verdict::Timeout), _) => (Verdict::Timeout, None),
            (Some(verdict), Some(solution)) if solution.is_solution_of(puzzle) => (verdict, Some(solution)),
            _ => {
                let answer = engine.answer(puzzle, Goal::SOLVE.with_timeout(booklet.timeout));
                (answer.verdict(), answer.solution())
            }
        };
        self.solution = solution.map(Grid::into_owned);
        let can_be_graded = puzzle.shape().side() <= MAX_GRADED_SIDE && Rater::check(puzzle.rules()).is_ok();
        if self.grade.is_empty() && verdict.is_solvable() && can_be_graded && !puzzle.is_full() {
            let rater = Rater::new(puzzle.rules()).with_timeout(booklet.timeout);
            self.grade.extend(rater.grades(&mut engine, &Grids::from(puzzle))[0].map(|grade| grade.name()));
        }
        verdict
    }
}
