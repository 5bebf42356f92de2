//! Whether a data set can be trusted, in one pass.
//!
//! Each record leaves a few numbers. Sorting those at the end finds the repeats in less time and memory than hash
//! tables would take.

mod overlap;
mod repeats;
mod report;
mod text;

use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub use report::{AuditReport, Issue, Mention, Place};

use super::fingerprint::{Fingerprint, GridPrint, grid_classes, kind_of};
use super::{Context, Outcomes, Pace, Puzzles, Task};
use report::Row;
use xdoku_base::random::Random;
use xdoku_files::write::{Finding, Flaw, Role, Schema, Subject};
use xdoku_sudoku::board::{BoardError, Grid, Grids};
use xdoku_sudoku::make::redundant_givens;
use xdoku_sudoku::rate::Rater;
use xdoku_sudoku::solve::{Engine, Goal, Verdict};

/// The number of puzzles that are graded, and whose minimality is tested.
const SAMPLE: usize = 1000;

/// Gathers the facts about a data set, over any number of runs. The outcomes are only the verdicts: the rest is in the
/// [`AuditReport`]. Read the input with [`Schema::read_options`], so that stored answers are kept.
///
/// ```
/// # use xdoku::{Grids, pipeline::{Boards, Pipeline}, task::{Audit, Issue}};
/// let puzzles: Grids = ["1..4....2......3".parse()?, "2..4....1......3".parse()?].into_iter().collect();
/// let mut audit = Audit::default();
/// audit.begin_input("train");
/// Pipeline::default().run(&mut Boards::from(&puzzles), &audit, &mut ())?;
/// let report = audit.finish();
/// let repeats: Vec<String> = report.mentions(Issue::Isomorph).map(|mention| mention.to_string()).collect();
/// assert_eq!(repeats, ["train:2 (see train:1)"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct Audit(Mutex<Ledger>);

#[derive(Debug, Default)]
struct Ledger {
    report: AuditReport,
    prints: Vec<(Fingerprint, Row)>,
    /// Each input's number, with each kind of puzzle that it has.
    kinds: BTreeSet<(usize, u64)>,
    /// Unique puzzles, each as likely as any other, and the number that they were drawn from.
    sample: Vec<Grid<'static>>,
    sampled_from: u64,
    random: Option<Random>,
    /// The time allowed for each search of the sample.
    timeout: Option<Duration>,
}

/// What an audit found about one record by itself.
#[derive(Clone, Copy, Debug)]
pub struct Audited {
    verdict: Verdict,
    print: Fingerprint,
    /// The grid of the stored answer, if that is one of several solutions.
    stored_grid: Option<GridPrint>,
    givens: usize,
    /// Whether the stored answer is right, if there is one.
    is_answer_right: Option<bool>,
}

impl Audit {
    /// Says that the next records are of the data set, and what to call their input.
    pub fn begin_input(&mut self, name: &str) {
        self.ledger().report.inputs.push((name.into(), false));
    }

    /// Says that the next records are of another set, which the data set should not overlap.
    pub fn begin_other(&mut self, name: &str) {
        self.ledger().report.inputs.push((name.into(), true));
    }

    /// Finds the repeats, and tests the sample.
    pub fn finish(self) -> AuditReport {
        let Ledger { mut report, prints, kinds, sample, timeout, .. } =
            self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        note_unrelated(&kinds, &mut report);
        repeats::find(prints, &mut report);
        let mut engine = Engine::default();
        for puzzles in sample.chunk_by(|one, other| one.rules() == other.rules()) {
            let puzzles = Grids::from_iter(puzzles.iter().map(Grid::borrowed));
            let grades = Rater::new(puzzles.rules()).with_timeout(timeout).grades(&mut engine, &puzzles);
            grades.into_iter().flatten().for_each(|grade| report.grades[grade as usize] += 1);
            let spare = redundant_givens(&mut engine, &puzzles, timeout);
            report.minimal += spare.iter().flatten().filter(|cells| cells.is_empty()).count() as u64;
        }
        report.sampled = sample.len() as u64;
        report
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Notes the other set's inputs that are empty, or all of them if no puzzle there is of a kind that the data set has.
fn note_unrelated(kinds: &BTreeSet<(usize, u64)>, report: &mut AuditReport) {
    let kinds_in = |is_other: bool| -> BTreeSet<u64> {
        kinds
            .iter()
            .filter(|&&(input, _)| report.inputs[input].1 == is_other)
            .map(|&(_, kind)| kind)
            .collect()
    };
    let is_unrelated = kinds_in(false).is_disjoint(&kinds_in(true));
    for input in 0..report.inputs.len() {
        let row = Row::new(input, 1);
        if report.is_other(row) && (is_unrelated || kinds.iter().all(|&(known, _)| known != input)) {
            report.note(Issue::Unrelated, row, row);
        }
    }
}

impl Ledger {
    fn add(&mut self, subject: &Subject, mut found: Audited) {
        let report = &mut self.report;
        if report.inputs.is_empty() {
            report.inputs.push(("<input>".into(), false));
        }
        let row = Row::new(report.inputs.len() - 1, subject.line());
        let puzzle = subject.puzzle();
        if report.is_other(row) && found.verdict != Verdict::Unique {
            found.print.grid = found.stored_grid;
            if found.stored_grid.is_none() {
                report.note(Issue::Unchecked, row, row);
            }
        }
        if let Ok(puzzle) = &puzzle {
            self.kinds.insert((report.inputs.len() - 1, kind_of(puzzle.rules())));
            self.prints.push((found.print, row));
            if let Some(classes) = found.print.grid.and_then(|_| grid_classes(puzzle.rules())) {
                report.overlap.add(classes, report.is_other(row));
            }
        }
        if report.is_other(row) {
            return;
        }
        report.verdicts[found.verdict as usize] += 1;
        report.answers += u64::from(found.is_answer_right.is_some());
        if found.is_answer_right == Some(false) {
            report.note(Issue::WrongAnswer, row, row);
        }
        if found.verdict != Verdict::Unique {
            report.note(Issue::NotUnique(found.verdict), row, row);
        }
        let Ok(puzzle) = puzzle else { return };
        *report.givens.entry(found.givens).or_default() += 1;
        // On a larger board, one test can take longer than all the rest of the audit.
        if found.verdict == Verdict::Unique && !puzzle.shape().is_large() {
            self.sampled_from += 1;
            let place = self.random.get_or_insert_with(|| Random::new(0, 0)).number() % self.sampled_from;
            if self.sample.len() < SAMPLE {
                self.sample.push(puzzle.into_owned());
            } else if place < SAMPLE as u64 {
                self.sample[place as usize] = puzzle.into_owned();
            }
        }
    }
}

impl Audited {
    /// Enters it in the ledger, in the order of the records.
    fn enter(self, subject: &Subject, out: &mut Outcomes<Audit>) {
        out.defer(subject, move |audit, subject, _, out| {
            audit.ledger().add(subject, self);
            out.push(subject, self);
            Ok(())
        });
    }
}

impl Task for Audit {
    type Outcome<'a> = Audited;

    fn schema(&self) -> Schema {
        Schema::new(Role::Report, &[])
    }

    fn pace(&self) -> Pace {
        Pace::LightInOrder
    }

    fn answer(
        &self,
        puzzles: Puzzles,
        context: &Context,
        out: &mut Outcomes<Self>,
    ) -> Result<(), BoardError> {
        self.ledger().timeout = context.timeout();
        context.with_engine(|engine| {
            let answers = engine.run(puzzles.grids(), context.timed(Goal::list(2)));
            for subject in puzzles.subjects() {
                let (Ok(index), Ok(puzzle)) = (subject.index(), subject.puzzle()) else {
                    let verdict = subject.index().err().unwrap_or(Verdict::Malformed);
                    let print = Fingerprint::default();
                    Audited { verdict, print, stored_grid: None, givens: 0, is_answer_right: None }
                        .enter(&subject, out);
                    continue;
                };
                let verdict = answers.get(index).verdict();
                let solution = answers.get(index).solution().filter(|_| verdict == Verdict::Unique);
                let is_answer_right = subject.stored_answer().map(|digits| match &solution {
                    Some(solution) => solution.cells() == digits,
                    None => subject.answer_board().is_some_and(|answer| answer.is_solution_of(&puzzle)),
                });
                let print = Fingerprint::of(&puzzle, solution.as_ref());
                let stored = (verdict == Verdict::Multiple && is_answer_right == Some(true))
                    .then(|| subject.answer_board());
                let stored_grid =
                    stored.flatten().and_then(|answer| Fingerprint::of(&puzzle, Some(&answer)).grid);
                Audited { verdict, print, stored_grid, givens: puzzle.givens(), is_answer_right }
                    .enter(&subject, out);
            }
        });
        Ok(())
    }

    fn describe<'a>(&self, outcome: &'a Self::Outcome<'_>) -> Finding<'a> {
        Finding {
            is_negative: outcome.verdict != Verdict::Unique || outcome.is_answer_right == Some(false),
            flaw: (outcome.verdict == Verdict::Invalid).then_some(Flaw::Clash),
            ..Finding::of(outcome.verdict.name())
        }
    }
}
