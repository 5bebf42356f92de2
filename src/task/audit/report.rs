//! What an audit found.

use std::collections::BTreeMap;
use std::fmt;

use serde_json::{Map, Value, json};

use super::overlap::Overlap;
use xdoku_sudoku::rate::Grade;
use xdoku_sudoku::solve::Verdict;

/// Something that an audit can find about a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Issue {
    /// It has this verdict.
    NotUnique(Verdict),
    /// Its stored answer is not a solution.
    WrongAnswer,
    /// It repeats an earlier puzzle exactly.
    Duplicate,
    /// It repeats one in disguise, and none exactly.
    Isomorph,
    /// It or an isomorph is in the other set.
    Leaked,
    /// It is a new puzzle on the grid of an earlier one. Where a board has many grids, their isomorphs count too.
    SharedSolution,
    /// It is a new puzzle on the grid of one in the other set.
    LeakedSolution,
    /// It is in the other set, and a leak could hide in it: it timed out, has no solution, or has several and stores none.
    Unchecked,
    /// It stands for an input of the other set that is empty, or for each if the sets have no size and rules in common.
    Unrelated,
}

impl Issue {
    /// Every issue, in the order of a report.
    pub const ALL: &[Self] = &[
        Self::NotUnique(Verdict::Multiple),
        Self::NotUnique(Verdict::Unsolvable),
        Self::NotUnique(Verdict::Invalid),
        Self::NotUnique(Verdict::Malformed),
        Self::NotUnique(Verdict::Refused),
        Self::NotUnique(Verdict::Timeout),
        Self::WrongAnswer,
        Self::Duplicate,
        Self::Isomorph,
        Self::Leaked,
        Self::SharedSolution,
        Self::LeakedSolution,
        Self::Unchecked,
        Self::Unrelated,
    ];

    /// Its key in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::NotUnique(verdict) => verdict.name(),
            Self::WrongAnswer => "wrong_answers",
            Self::Duplicate => "duplicates",
            Self::Isomorph => "isomorphs",
            Self::Leaked => "leaked",
            Self::SharedSolution => "shared_solutions",
            Self::LeakedSolution => "leaked_solutions",
            Self::Unchecked => "unchecked",
            Self::Unrelated => "unrelated",
        }
    }

    fn has_partner(self) -> bool {
        !matches!(self, Self::NotUnique(_) | Self::WrongAnswer | Self::Unchecked | Self::Unrelated)
    }
}

/// An input's number and a line in one word, since an audit keeps one for every record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Row(u64);

impl Row {
    const LINE_BITS: u32 = 40;

    pub fn new(input: usize, line: u64) -> Self {
        Self((input as u64) << Self::LINE_BITS | line.min((1 << Self::LINE_BITS) - 1))
    }

    fn input(self) -> usize {
        (self.0 >> Self::LINE_BITS) as usize
    }
}

/// Where a record is. It displays as `FILE:LINE`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place<'a> {
    input: &'a str,
    line: u64,
}

impl<'a> Place<'a> {
    /// The name of its input.
    pub fn input(self) -> &'a str {
        self.input
    }

    /// Its line, or its place among bare boards. Both count from 1.
    pub fn line(self) -> u64 {
        self.line
    }
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", xdoku_files::write::printable(self.input), self.line)
    }
}

/// A record that has an [`Issue`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mention<'a> {
    place: Place<'a>,
    other: Option<Place<'a>>,
}

impl<'a> Mention<'a> {
    /// Where it is.
    pub fn place(self) -> Place<'a> {
        self.place
    }

    /// The first record that it repeats or shares its grid with.
    pub fn other(self) -> Option<Place<'a>> {
        self.other
    }
}

impl fmt::Display for Mention<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.place)?;
        self.other.map_or(Ok(()), |other| write!(f, " (see {other})"))
    }
}

/// The result of an [`Audit`](super::Audit). It displays as the command's report.
#[derive(Clone, Debug, Default)]
pub struct AuditReport {
    /// Each input's name, and whether it is of another set.
    pub(crate) inputs: Vec<(String, bool)>,
    pub(super) verdicts: [u64; Verdict::ALL.len()],
    pub(super) givens: BTreeMap<usize, u64>,
    /// For each issue that was found: its rows, each with the one that it refers to.
    pub(super) found: Vec<(Issue, Vec<[Row; 2]>)>,
    pub(super) answers: u64,
    pub(super) overlap: Overlap,
    pub(crate) sampled: u64,
    pub(super) minimal: u64,
    pub(super) grades: [u64; Grade::ALL.len()],
}

impl AuditReport {
    /// The number of records in the data set.
    pub fn records(&self) -> u64 {
        self.verdicts.iter().sum()
    }

    /// Each verdict that some record has, and how many do.
    pub fn verdicts(&self) -> impl Iterator<Item = (Verdict, u64)> {
        Verdict::ALL.iter().copied().zip(self.verdicts).filter(|&(_, count)| count > 0)
    }

    /// Each number of givens that some puzzle has, and how many do.
    pub fn givens(&self) -> impl Iterator<Item = (usize, u64)> {
        self.givens.iter().map(|(&givens, &count)| (givens, count))
    }

    /// Each grade, and how many puzzles of the sample have it.
    pub fn grades(&self) -> impl Iterator<Item = (Grade, u64)> {
        Grade::ALL.iter().copied().zip(self.grades)
    }

    /// The records that have an issue, in order.
    pub fn mentions(&self, issue: Issue) -> impl ExactSizeIterator<Item = Mention<'_>> {
        let rows = self.found.iter().find(|(known, _)| *known == issue).map_or(&[][..], |(_, rows)| rows);
        let place =
            |row: Row| Place { input: &self.inputs[row.input()].0, line: row.0 % (1 << Row::LINE_BITS) };
        rows.iter().map(move |&[row, other]| Mention {
            place: place(row),
            other: issue.has_partner().then(|| place(other)),
        })
    }

    /// Whether some record has the issue, and that fails the audit. A grid that is shared within the data set is only
    /// worth knowing, and so are those shared with the other set if chance would explain them.
    pub fn is_fault(&self, issue: Issue) -> bool {
        match issue {
            Issue::SharedSolution => false,
            Issue::LeakedSolution => self.overlap.is_beyond_chance(),
            _ => self.mentions(issue).len() > 0,
        }
    }

    /// Whether no issue [is a fault](Self::is_fault).
    pub fn is_clean(&self) -> bool {
        self.found.iter().all(|&(issue, _)| !self.is_fault(issue))
    }

    /// All of it as one JSON object, whose `rows` name at most this many records for each issue.
    pub fn to_json(&self, most_rows: usize) -> String {
        let verdicts: Map<_, _> =
            self.verdicts().map(|(verdict, count)| (verdict.name().into(), count.into())).collect();
        let mut all = json!({ "records": self.records(), "verdicts": verdicts, "givens": self.givens });
        let mut rows = Map::new();
        let place = |place: Place| json!({ "file": place.input, "line": place.line });
        let row = |mention: Mention| {
            let mut row = place(mention.place);
            mention.other.into_iter().for_each(|other| row["other"] = place(other));
            row
        };
        for &issue in Issue::ALL {
            if !matches!(issue, Issue::NotUnique(_)) {
                all[issue.name()] = self.mentions(issue).len().into();
            }
            rows.insert(issue.name().into(), self.mentions(issue).take(most_rows).map(row).collect());
        }
        all["answers_checked"] = self.answers.into();
        all["isomorphs_checked"] = true.into();
        let grades: Map<_, _> =
            self.grades().map(|(grade, count)| (grade.name().into(), count.into())).collect();
        all["sample"] = json!({ "puzzles": self.sampled, "minimal": self.minimal, "grades": grades });
        all["clean"] = self.is_clean().into();
        all["rows"] = Value::Object(rows);
        all.to_string()
    }

    pub(super) fn is_other(&self, row: Row) -> bool {
        self.inputs[row.input()].1
    }

    pub(super) fn note(&mut self, issue: Issue, row: Row, other: Row) {
        match self.found.iter_mut().find(|(known, _)| *known == issue) {
            Some((_, rows)) => rows.push([row, other]),
            None => self.found.push((issue, vec![[row, other]])),
        }
    }
}
