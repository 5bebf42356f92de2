//! What a run says about a bad record, beside its outcome.

use std::fmt;

use xdoku_files::Remedy;
use xdoku_files::write::{Finding, Flaw, Schema, Subject, Value, puzzle_line};
use xdoku_sudoku::board::{Breach, Clash, Grid, Shape};
use xdoku_sudoku::solve::Verdict;

/// What is wrong with one record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    line: u64,
    verdict: &'static str,
    problem: Problem,
    text: String,
}

/// What can be wrong with a record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    /// It is not readable as a puzzle: why, and what would help.
    Malformed(String, Option<Remedy>),
    /// It is readable, but is not answered or not written: why, and what would help.
    Refused(String, Option<Remedy>),
    /// Its givens clash, though perhaps not in blocks of another shape.
    Invalid(Clash, Option<Shape>),
    /// The solver's solution of it fails the explicit checks.
    WrongSolution,
    /// The answer that is graded is in another code than digits, as this says.
    MiscodedAnswer(String),
    /// Its stored answer is left out of the output, for this reason.
    LostAnswer(String),
    /// Its givens break a constraint.
    Breach(Breach),
    /// Its answer is not the hoped-for one, or a filter drops it. See [`with_rejects`](super::Pipeline::with_rejects).
    Unwanted(String),
}

impl Remark {
    pub(super) fn new(subject: &Subject, verdict: &'static str, problem: Problem, keeps_text: bool) -> Self {
        let record = subject.record();
        let as_written =
            || record.text().or(record.puzzle_field().map(|field| field.text())).map(String::from);
        let text = keeps_text.then(|| as_written().or_else(|| puzzle_line(subject))).flatten();
        Self { line: subject.line(), verdict, problem, text: text.unwrap_or_default() }
    }

    /// Whether the record is bad, and not just [unwanted](Problem::Unwanted).
    pub fn is_bad(&self) -> bool {
        !matches!(self.problem, Problem::Unwanted(_))
    }

    /// The record's line, or its place among bare boards. Both count from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The word that the summary counts the record under.
    pub fn verdict(&self) -> &'static str {
        self.verdict
    }

    /// What is wrong.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The record's puzzle, or what could not be read. It is empty unless the pipeline lists rejects.
    pub fn text(&self) -> &str {
        &self.text
    }
}

impl Problem {
    /// The board's first clash, or else the first constraint that it breaks.
    pub fn clash_in(board: &Grid) -> Option<Self> {
        let clash = board.clash().map(|clash| Self::Invalid(clash, board.fitting_shape()));
        clash.or_else(|| board.breach().map(Self::Breach))
    }

    /// The problem of a record whose outcome has this flaw. One that is malformed or refused needs none to have one.
    pub(super) fn of(subject: &Subject, flaw: Option<Flaw>) -> Option<Self> {
        let remedy = || subject.record().remedy().cloned();
        Some(match subject.puzzle() {
            Err(Verdict::Refused) => Self::Refused(subject.fault()?.into(), remedy()),
            Err(_) => Self::Malformed(subject.fault()?.into(), remedy()),
            Ok(puzzle) => match flaw? {
                Flaw::Clash => Self::clash_in(&puzzle)?,
                Flaw::WrongSolution => Self::WrongSolution,
                Flaw::MiscodedAnswer => Self::MiscodedAnswer(subject.answer().err()?.to_string()),
                Flaw::LostAnswer => Self::LostAnswer(subject.answer().err()?.to_string()),
            },
        })
    }

    /// Why a record that is not bad is a reject all the same.
    pub(super) fn unwanted(subject: &Subject, finding: &Finding, schema: Schema) -> Self {
        let verdict = finding.verdict.and_then(|word| word.parse().ok());
        let clash = || Self::clash_in(&subject.puzzle().ok().filter(|_| verdict == Some(Verdict::Invalid))?);
        let in_column = || {
            schema.columns().iter().zip(&finding.values).find_map(|(column, value)| match value {
                Value::Text(text) if !text.is_empty() => Some(text.to_string()),
                Value::Cells(cells) => {
                    let names: Vec<String> = cells.iter().map(ToString::to_string).collect();
                    Some(format!("{}: {}", column.name(), names.join(" ")))
                }
                _ => None,
            })
        };
        let reason = (finding.is_negative.then(in_column).flatten())
            .or_else(|| clash().map(|clash| clash.to_string()))
            .or_else(|| meaning(verdict?).map(String::from))
            .or_else(|| (!finding.is_negative).then(|| "the filter drops it".into()));
        Self::Unwanted(reason.unwrap_or_default())
    }
}

/// A verdict in words, unless it is a hoped-for one.
pub(super) fn meaning(verdict: Verdict) -> Option<&'static str> {
    match verdict {
        Verdict::Multiple => Some("it has more than one solution"),
        Verdict::Unsolvable => Some("it has no solution"),
        Verdict::Invalid => Some("its givens break a rule"),
        Verdict::Timeout => Some("it was not solved in time"),
        _ => None,
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Malformed(cause, _) | Self::MiscodedAnswer(cause) | Self::Unwanted(cause) => {
                f.write_str(cause)
            }
            Self::Refused(cause, _) => write!(f, "refused: {cause}"),
            Self::Invalid(clash, None) => write!(f, "invalid: {clash}"),
            Self::Invalid(clash, Some(shape)) => {
                write!(f, "invalid: {clash}; with {shape} blocks nothing clashes")
            }
            Self::Breach(breach) => write!(f, "invalid: {breach}"),
            Self::LostAnswer(cause) => write!(f, "the stored answer is left out: {cause}"),
            Self::WrongSolution => {
                f.write_str("the solution fails the check, which is a fault in the solver")
            }
        }
    }
}
