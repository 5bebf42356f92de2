//! An audit's report in words, which the page shares.

use std::fmt;

use super::report::{AuditReport, Issue};
use xdoku_sudoku::solve::Verdict;

/// The records named for each issue.
const MOST_ROWS: usize = 5;

impl Issue {
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::NotUnique(Verdict::Multiple) => "several solutions",
            Self::NotUnique(Verdict::Unsolvable) => "no solution",
            Self::NotUnique(verdict) => verdict.name(),
            Self::WrongAnswer => "wrong answers",
            Self::Duplicate => "exact repeats",
            Self::Isomorph => "repeats in disguise",
            Self::Leaked => "leaked puzzles",
            Self::SharedSolution => "shared solution grids",
            Self::LeakedSolution => "leaked solution grids",
            Self::Unchecked => "unchecked for leaks",
            Self::Unrelated => "nothing to compare",
        }
    }
}

impl AuditReport {
    /// Each issue that is worth a line, with its count, or why it was not looked for.
    pub(crate) fn checks(&self) -> impl Iterator<Item = (Issue, String)> {
        let has_other = self.inputs.iter().any(|&(_, is_other)| is_other);
        Issue::ALL.iter().filter_map(move |&issue| {
            let count = self.mentions(issue).len();
            let result = match issue {
                Issue::NotUnique(_) | Issue::Unchecked | Issue::Unrelated if count == 0 => return None,
                Issue::Unchecked => {
                    format!("{count} of the other set timed out, or have no one solution as read")
                }
                Issue::Unrelated => "the other set has no puzzles of this size and these rules".into(),
                Issue::Leaked | Issue::LeakedSolution if !has_other => return None,
                Issue::WrongAnswer if self.answers == 0 => "no answers are stored".into(),
                Issue::WrongAnswer => format!("{count} of {} stored", self.answers),
                Issue::LeakedSolution if count > 0 && !self.is_fault(issue) => match self.overlap.shared {
                    0 => format!("{count}, which is no fault on a board with so few grids"),
                    _ => format!("{count}, where chance would give about {:.1}", self.overlap.by_chance()),
                },
                _ => count.to_string(),
            };
            Some((issue, result))
        })
    }

    /// The figures that are no issue, each with its title.
    pub(crate) fn figures(&self) -> Vec<(&'static str, String)> {
        let verdicts: Vec<String> =
            self.verdicts().map(|(verdict, count)| format!("{count} {verdict}")).collect();
        let mut figures = vec![("records", self.records().to_string()), ("verdicts", verdicts.join(", "))];
        if let Some((fewest, most)) = self.givens.keys().next().zip(self.givens.keys().next_back()) {
            let sum: u64 = self.givens().map(|(givens, count)| givens as u64 * count).sum();
            let mean = sum as f64 / self.givens.values().sum::<u64>() as f64;
            figures.push(("givens", format!("{fewest} to {most}, mean {mean:.1}")));
        }
        if self.sampled > 0 {
            figures.push(("minimal", format!("{} of a sample of {}", self.minimal, self.sampled)));
            let found = self.grades().filter(|&(_, count)| count > 0);
            let grades: Vec<String> = found.map(|(grade, count)| format!("{count} {grade}")).collect();
            figures.push(("grades in the sample", grades.join(", ")));
        }
        figures
    }

    pub(crate) fn conclusion(&self) -> String {
        let faults = Issue::ALL.iter().filter(|&&issue| self.is_fault(issue));
        let titles: Vec<&str> = faults.map(|issue| issue.title()).collect();
        if titles.is_empty() {
            "no faults found".into()
        } else {
            format!("faults found: {}", titles.join(", "))
        }
    }
}

impl fmt::Display for AuditReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (title, figure) in self.figures() {
            writeln!(f, "{title:23}{figure}")?;
        }
        for (issue, result) in self.checks() {
            writeln!(f, "{:23}{result}", issue.title())?;
            self.mentions(issue).take(MOST_ROWS).try_for_each(|mention| writeln!(f, "  {mention}"))?;
            if let more @ 1.. = self.mentions(issue).len().saturating_sub(MOST_ROWS) {
                writeln!(f, "  and {more} more")?;
            }
        }
        writeln!(f, "{}", self.conclusion())
    }
}
