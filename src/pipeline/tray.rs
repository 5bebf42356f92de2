//! Where findings wait between a task and a sink.

use xdoku_files::write::{Finding, Subject};
use xdoku_sudoku::board::{BoardError, Grid};

use super::printing::solve_and_grade;
use super::sink::Sink;
use super::summary::{Remark, Summary};
use crate::task::Context;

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
    pub check: &'r (dyn Fn(&Grid) -> Result<(), BoardError> + Sync),
    pub fail_fast: bool,
    pub is_printed: bool,
}

/// Takes findings onto a sheet. It does not know the task, and so is compiled once for all of them.
pub struct Tray<'t, 'r, K: Sink> {
    pub desk: &'t Desk<'r, K>,
    pub sheet: &'t mut Sheet<K::Page>,
    pub outlet: Outlet<'t, 'r, K>,
    /// Whether the run has ended, so that further findings are dropped.
    pub is_closed: bool,
}

/// What becomes of a tray's sheets.
pub enum Outlet<'t, 'r, K: Sink> {
    /// On a worker thread they wait. `first` is the place in the chunk of the batch's first record.
    Steps { steps: &'t mut Vec<Step<'r, K>>, first: usize },
    /// On the caller's thread this delivers them, and says whether the run goes on.
    Sink(&'t mut dyn FnMut(&mut Sheet<K::Page>) -> bool),
}

impl<'r, K: Sink> Tray<'_, 'r, K> {
    #[inline(always)]
    pub fn add(&mut self, subject: &Subject, finding: &mut Finding) {
        if let Some(word) = finding.tally {
            self.sheet.summary.add(word, !finding.is_negative);
            if subject.index().is_err() || finding.flaw.is_some() {
                self.remark_on(subject, finding);
            }
        }
        self.sheet.len += 1;
        self.encode(subject, finding);
    }

    #[inline(never)]
    fn encode(&mut self, subject: &Subject, finding: &mut Finding) {
        if self.desk.is_printed && !finding.is_dropped {
            solve_and_grade(subject, finding, &self.desk.context);
        }
        K::encode(&self.desk.encoder, &mut self.sheet.page, subject, finding);
    }

    #[cold]
    fn remark_on(&mut self, subject: &Subject, finding: &Finding) {
        let remark = Remark::of(subject, self.desk.check, finding.flaw);
        self.is_closed |= self.desk.fail_fast && remark.is_some();
        self.sheet.remarks.extend(remark);
    }

    /// Ends a record's finding. A message about it should not wait for later ones.
    #[inline(always)]
    pub fn deliver_if_due(&mut self) {
        if matches!(self.outlet, Outlet::Sink(_))
            && (self.sheet.len >= MAX_UNDELIVERED || !self.sheet.remarks.is_empty())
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
