//! What a run says beside its outcomes: counts, and remarks on bad records.

use std::fmt;

use xdoku_files::Remedy;
use xdoku_files::write::{Flaw, Subject};
use xdoku_sudoku::board::{BoardError, Breach, Clash, Grid, Shape};

/// How often each kind of outcome came.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// In the order that they first came.
    counts: Vec<(&'static str, u64)>,
    negative: u64,
    full: u64,
}

impl Summary {
    #[inline(always)]
    pub(super) fn add(&mut self, word: &'static str, is_positive: bool) {
        // Mostly every record has the word of the first.
        match self.counts.first_mut() {
            Some((known, total)) if std::ptr::eq(*known, word) => *total += 1,
            _ => self.add_count(word, 1),
        }
        if !is_positive {
            self.negative += 1;
        }
    }

    pub(super) fn add_full(&mut self, boards: usize) {
        self.full += boards as u64;
    }

    #[inline]
    fn add_count(&mut self, word: &'static str, count: u64) {
        match self.counts.iter_mut().find(|(known, _)| std::ptr::eq(*known, word) || *known == word) {
            Some((_, total)) => *total += count,
            None => self.counts.push((word, count)),
        }
    }

    pub(super) fn clear(&mut self) {
        self.counts.clear();
        (self.negative, self.full) = (0, 0);
    }

    /// Adds the counts of later records.
    pub fn merge(&mut self, later: &Self) {
        later.counts().for_each(|(word, count)| self.add_count(word, count));
        self.negative += later.negative;
        self.full += later.full;
    }

    /// Each [word](xdoku_files::write::Finding::tally) and its count, in the order that they first came.
    pub fn counts(&self) -> impl Iterator<Item = (&'static str, u64)> {
        self.counts.iter().copied()
    }

    /// The count of one word.
    pub fn count(&self, word: &str) -> u64 {
        self.counts().find(|&(known, _)| known == word).map_or(0, |(_, count)| count)
    }

    /// The number of records.
    pub fn total(&self) -> u64 {
        self.counts().map(|(_, count)| count).sum()
    }

    /// The records whose answer was not the hoped-for one.
    pub fn negative(&self) -> u64 {
        self.negative
    }

    /// The boards that had no blank. Many are a sign that answers were read in place of puzzles.
    pub fn full_boards(&self) -> u64 {
        self.full
    }
}

/// What is wrong with one record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    line: u64,
    problem: Problem,
}

/// The kinds of bad record, and of doubt about a good one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    /// It is not readable as a puzzle that the task can take: why, and what would help.
    Malformed(String, Option<Remedy>),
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
    /// It is answered, but holds what might be a rule and is not in force.
    Warning(String),
}

impl Remark {
    /// The remark on a record whose outcome has this flaw. One that is malformed needs none to be bad.
    #[cold]
    pub(super) fn of(
        subject: &Subject,
        check: &dyn Fn(&Grid) -> Result<(), BoardError>,
        flaw: Option<Flaw>,
    ) -> Option<Self> {
        let problem = match subject.puzzle() {
            Err(_) => {
                let remedy = subject.record().remedy();
                Problem::Malformed(subject.fault()?.into(), remedy.cloned())
            }
            Ok(puzzle) => match flaw? {
                Flaw::Clash => Problem::clash_in(&puzzle)?,
                Flaw::Unsupported => Problem::Malformed(check(&puzzle).err()?.to_string(), None),
                Flaw::WrongSolution => Problem::WrongSolution,
                Flaw::MiscodedAnswer => Problem::MiscodedAnswer(subject.answer().err()?.to_string()),
                Flaw::LostAnswer => Problem::LostAnswer(subject.answer().err()?.to_string()),
            },
        };
        Some(Self { line: subject.line(), problem })
    }

    /// The remark on a record that has a [warning](xdoku_files::Record::warning).
    pub(super) fn warning(subject: &Subject) -> Option<Self> {
        Some(Self { line: subject.line(), problem: Problem::Warning(subject.record().doubt()?.into()) })
    }

    /// Whether it is more than a warning.
    pub fn is_bad(&self) -> bool {
        !matches!(self.problem, Problem::Warning(_))
    }

    /// The record's line, or its place among bare boards. Both count from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// What is wrong.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }
}

impl Problem {
    /// The board's first clash, or else the first constraint that it breaks.
    pub fn clash_in(board: &Grid) -> Option<Self> {
        let clash = board.clash().map(|clash| Self::Invalid(clash, board.fitting_shape()));
        clash.or_else(|| board.breach().map(Self::Breach))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Malformed(cause, _) => f.write_str(cause),
            Self::Invalid(clash, None) => write!(f, "invalid: {clash}"),
            Self::Invalid(clash, Some(shape)) => {
                write!(f, "invalid: {clash}; with {shape} blocks nothing clashes")
            }
            Self::Breach(breach) => write!(f, "invalid: {breach}"),
            Self::Warning(doubt) => write!(f, "warning: {doubt}"),
            Self::MiscodedAnswer(cause) => write!(f, "{cause}"),
            Self::LostAnswer(cause) => write!(f, "the stored answer is left out: {cause}"),
            Self::WrongSolution => {
                f.write_str("the solution fails the check, which is a fault in the solver")
            }
        }
    }
}
