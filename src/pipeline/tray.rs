//! Where findings wait between a task and a sink.

use xdoku_files::write::{Finding, Role, Schema, Subject};
use xdoku_sudoku::board::BoardError;
use xdoku_sudoku::solve::{Answers, Verdict};

use super::extras::{count_guesses, solve_and_grade};
use super::remark::{Problem, Remark};
use super::sink::Sink;
use super::summary::Summary;
use crate::task::{Context, Line, Puzzles};

/// Findings of work that was put off are delivered at least this often, which bounds memory.
const MAX_UNDELIVERED: usize = 2048;

/// A sink's page, with what the pipeline notes about the same records.
#[derive(Default)]
pub struct Sheet<P> {
    pub page: P,
    pub remarks: Vec<Remark>,
    pub summary: Summary,
    /// How many things have been put on it.
    pub len: usize,
}

/// What a thread leaves for the caller's thread to do, in order.
pub enum Step<'r, K: Sink> {
    Deliver(Sheet<K::Page>),
    /// The record's place in its chunk, and what was put off.
    Conclude(usize, Deferred<'r, K>),
}

pub type Deferred<'r, K> =
    Box<dyn FnOnce(&Subject, &mut Tray<'_, 'r, K>) -> Result<(), BoardError> + Send + 'r>;

/// What all the trays of a run share.
pub struct Desk<'r, K: Sink> {
    pub encoder: K::Encoder,
    pub context: Context<'r>,
    pub schema: Schema,
    pub fail_fast: bool,
    pub lists_rejects: bool,
    pub is_printed: bool,
    pub shows_guesses: bool,
}

/// Takes findings onto a sheet. It does not know the task, and so is compiled once for all of them.
pub struct Tray<'t, 'r, K: Sink> {
    pub desk: &'t Desk<'r, K>,
    pub sheet: &'t mut Sheet<K::Page>,
    pub outlet: Outlet<'t, 'r, K>,
    /// Whether the run has ended, so that further findings are dropped.
    pub is_closed: bool,
    /// The position of the record that the last remark is about.
    last_noted: Option<usize>,
}

/// What becomes of a tray's sheets.
pub enum Outlet<'t, 'r, K: Sink> {
    /// On a worker thread they wait. `first` is the place in the chunk of the batch's first record.
    Steps { steps: &'t mut Vec<Step<'r, K>>, first: usize },
    /// On the caller's thread this delivers them, and says whether the run goes on.
    Sink(&'t mut dyn FnMut(&mut Sheet<K::Page>) -> bool),
}

impl<'t, 'r, K: Sink> Tray<'t, 'r, K> {
    pub fn new(desk: &'t Desk<'r, K>, sheet: &'t mut Sheet<K::Page>, outlet: Outlet<'t, 'r, K>) -> Self {
        Self { desk, sheet, outlet, is_closed: false, last_noted: None }
    }

    #[inline(never)]
    pub fn add(&mut self, subject: &Subject, finding: &mut Finding) {
        self.sheet.len += 1;
        if (self.desk.is_printed | self.desk.shows_guesses) && !finding.is_dropped {
            self.add_extras(subject, finding);
        }
        if let Err(reason) = K::encode(&self.desk.encoder, &mut self.sheet.page, subject, finding) {
            return self.refuse(subject, finding, reason);
        }
        let Some(word) = finding.tally else { return };
        self.sheet.summary.add(word, !finding.is_negative);
        if subject.index().is_err() || finding.flaw.is_some() || self.desk.lists_rejects {
            self.remark_on(subject, finding, word);
        }
    }

    /// Adds a whole batch as bare lines, if that gives the same as its findings would. Returns whether it did.
    #[inline(never)]
    pub fn add_lines(&mut self, puzzles: Puzzles, answers: &Answers, line: Line) -> bool {
        let unique = answers.iter().filter(|answer| answer.verdict() == Verdict::Unique).count();
        let are_all_unique = unique == puzzles.count();
        let needs_no_remark = !self.desk.lists_rejects
            && puzzles.count() > 0
            && puzzles.grids().len() == puzzles.count()
            && (are_all_unique || answers.iter().all(|answer| answer.verdict().is_solvable()));
        let Some((encoder, page)) = K::writing(&self.desk.encoder).zip(K::written(&mut self.sheet.page))
        else {
            return false;
        };
        let solutions_in = (line == Line::Solution).then(|| puzzles.symbols());
        if !needs_no_remark || !encoder.encode_lines(page, answers, solutions_in) {
            return false;
        }
        if are_all_unique {
            self.sheet.summary.add_count(Verdict::Unique.name(), unique as u64);
        } else {
            for answer in answers.iter() {
                let is_positive = line == Line::Solution || answer.verdict() == Verdict::Unique;
                self.sheet.summary.add(answer.verdict().name(), is_positive);
            }
        }
        self.sheet.len += puzzles.count();
        true
    }

    #[cold]
    fn add_extras(&self, subject: &Subject, finding: &mut Finding) {
        if self.desk.is_printed {
            solve_and_grade(subject, finding, &self.desk.context);
        }
        if self.desk.shows_guesses {
            count_guesses(subject, finding, &self.desk.context);
        }
    }

    /// Counts a record that the sink's format can't hold.
    #[cold]
    fn refuse(&mut self, subject: &Subject, finding: &Finding, reason: String) {
        let word = Verdict::Refused.name();
        if finding.tally.is_some() {
            self.sheet.summary.add(word, false);
        }
        self.note(subject, word, Problem::Refused(reason, None));
    }

    #[cold]
    fn remark_on(&mut self, subject: &Subject, finding: &Finding, word: &'static str) {
        let schema = self.desk.schema;
        let is_reject = finding.is_negative || (finding.is_dropped && schema.role() == Role::Filter);
        if let Some(problem) = Problem::of(subject, finding.flaw) {
            self.note(subject, word, problem);
        } else if is_reject && self.desk.lists_rejects {
            self.note(subject, word, Problem::unwanted(subject, finding, schema));
        }
    }

    fn note(&mut self, subject: &Subject, word: &'static str, problem: Problem) {
        let remark = Remark::new(subject, word, problem, self.desk.lists_rejects);
        self.is_closed |= self.desk.fail_fast && remark.is_bad();
        // A record that has several outcomes may be refused with each.
        let is_repeat =
            self.last_noted == Some(subject.position()) && self.sheet.remarks.last() == Some(&remark);
        self.last_noted = Some(subject.position());
        if !is_repeat {
            self.sheet.remarks.push(remark);
        }
    }

    /// Ends a record's finding. A message about it should not wait for later ones.
    #[inline(always)]
    pub fn deliver_if_due(&mut self) {
        if matches!(self.outlet, Outlet::Sink(_))
            && (self.sheet.len >= MAX_UNDELIVERED || self.sheet.remarks.last().is_some_and(Remark::is_bad))
        {
            self.flush();
        }
    }

    pub fn flush(&mut self) {
        if let Outlet::Sink(deliver) = &mut self.outlet {
            self.is_closed |= !deliver(self.sheet);
        }
    }

    pub fn defer(&mut self, subject: &Subject, deferred: Deferred<'r, K>) {
        let Outlet::Steps { steps, first } = &mut self.outlet else {
            panic!("work that was put off can't be put off again");
        };
        if self.sheet.len > 0 {
            steps.push(Step::Deliver(std::mem::take(self.sheet)));
        }
        steps.push(Step::Conclude(*first + subject.position(), deferred));
    }
}
