//! The two halves of a run: threads answer chunks onto sheets, and the caller's thread delivers those in order.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use xdoku_files::write::Subject;
use xdoku_sudoku::board::{BoardError, Grid};
use xdoku_sudoku::solve::Strategy;

use super::error::RunError;
use super::sink::Sink;
use super::source::Source;
use super::summary::{Remark, Summary};
use super::tray::{Deferred, Desk, Outlet, Sheet, Step, Tray};
use crate::task::{Context, Pace, Puzzles};

type Answer<'r, K> = dyn Fn(Puzzles, &mut Tray<'_, 'r, K>) -> Result<(), BoardError> + Sync + 'r;

/// A task with its types hidden, and the settings of one run.
pub struct Run<'r, K: Sink> {
    pub answer: &'r Answer<'r, K>,
    pub check: &'r (dyn Fn(&Grid) -> Result<(), BoardError> + Sync),
    pub pace: Pace,
    pub least_batch: usize,
    pub context: Context<'r>,
    /// `None` for a solver of the user's own.
    pub strategy: Option<Strategy>,
    pub cancel: Option<&'r AtomicBool>,
    pub fail_fast: bool,
}

/// What a thread made of one chunk.
struct Answered<'r, K: Sink> {
    steps: Vec<Step<'r, K>>,
    /// The sheet after the last step. Most chunks have no other.
    last: Sheet<K::Page>,
    records: usize,
    error: Option<BoardError>,
}

impl<K: Sink> Default for Answered<'_, K> {
    fn default() -> Self {
        Self { steps: Vec::new(), last: Sheet::default(), records: 0, error: None }
    }
}

impl<'r, K: Sink> Run<'r, K> {
    #[inline(never)]
    pub fn run<S: Source>(
        &self,
        source: &mut S,
        sink: &mut K,
    ) -> Result<Summary, RunError<S::Error, K::Error>> {
        let sample = source.sample().flat_map(|puzzles| puzzles.grids().iter());
        if let Some(Err(unfit)) = sample.map(|puzzle| (self.check)(&puzzle)).reduce(Result::or) {
            return Err(RunError::Task(unfit));
        }
        let desk = Desk {
            encoder: sink.open(&mut source.sample().flat_map(Puzzles::subjects)),
            context: self.context,
            check: self.check,
            fail_fast: self.fail_fast,
            is_printed: sink.is_printed(),
        };
        let answer = |chunk: &mut S::Chunk, answered: &mut Answered<'r, K>| {
            answered.records = 0;
            let is_whole = S::batches(chunk).all(|puzzles| self.answer_batch(&desk, puzzles, answered));
            let tail = S::tail(chunk);
            if is_whole && !tail.is_empty() {
                K::encode_tail(&desk.encoder, &mut answered.last.page, tail);
                answered.last.len += 1;
            }
        };

        let mut courier = Courier { run: self, sink, summary: Summary::default() };
        let mut concluded = Sheet::default();
        let mut total = 0;
        let deliver = |chunk: &mut S::Chunk, answered: &mut Answered<'r, K>| {
            let mut subjects = S::batches(chunk).flat_map(Puzzles::subjects).enumerate();
            for step in answered.steps.drain(..) {
                match step {
                    Step::Deliver(mut sheet) => {
                        courier.deliver(&mut concluded)?;
                        courier.deliver(&mut sheet)?;
                    }
                    Step::Conclude(place, deferred) => {
                        if let Some((_, subject)) = subjects.find(|&(next, _)| next == place) {
                            courier.conclude(&desk, &subject, deferred, &mut concluded)?;
                        }
                    }
                }
            }
            courier.deliver(&mut concluded)?;
            courier.deliver(&mut answered.last)?;
            total += answered.records as u64;
            answered.error.take().map_or(Ok(()), |error| Err(RunError::Task(error)))
        };
        let threads = self.context.crew().threads();
        let read = threads.stream_with_chunks(source, self.least_batch, answer, deliver)?;
        read.and_then(|()| source.check_total(total)).map_err(RunError::Source)?;
        Ok(courier.summary)
    }

    /// Says whether the run goes on after this batch.
    fn answer_batch(&self, desk: &Desk<'r, K>, puzzles: Puzzles, answered: &mut Answered<'r, K>) -> bool {
        let Answered { steps, last, records, error } = answered;
        if puzzles.may_have_warnings() {
            last.remarks.extend(puzzles.subjects().filter_map(|subject| Remark::warning(&subject)));
            last.len += 1;
        }
        let mut tray =
            Tray { desk, sheet: last, outlet: Outlet::Steps { steps, first: *records }, is_closed: false };
        let checked = self.strategy.map_or(Ok(()), |strategy| puzzles.check_strategy(strategy));
        *error = checked.and_then(|()| (self.answer)(puzzles, &mut tray)).err();
        if error.is_some() || tray.is_closed {
            return false;
        }
        *records += puzzles.count();
        // A pass of its own is quicker than a look at each record.
        if let full @ 1.. = puzzles.grids().count_full() {
            last.summary.add_full(full);
            last.len += 1;
        }
        true
    }
}

/// Hands sheets to the sink, on the caller's thread.
struct Courier<'c, 'r, K: Sink> {
    run: &'c Run<'r, K>,
    sink: &'c mut K,
    summary: Summary,
}

impl<'r, K: Sink> Courier<'_, 'r, K> {
    fn deliver<R>(&mut self, sheet: &mut Sheet<K::Page>) -> Result<(), RunError<R, K::Error>> {
        // A search that was cancelled looks as if it had timed out, so no sink may see it.
        if self.run.cancel.is_some_and(|flag| flag.load(Relaxed)) {
            return Err(RunError::Cancelled);
        }
        if std::mem::take(&mut sheet.len) == 0 {
            return Ok(());
        }
        self.sink.deliver(&mut sheet.page, &sheet.remarks, &sheet.summary).map_err(RunError::Sink)?;
        self.summary.merge(&sheet.summary);
        sheet.summary.clear();
        let has_bad_record = sheet.remarks.drain(..).any(|remark| remark.is_bad());
        if has_bad_record && self.run.fail_fast { Err(RunError::BadRecord) } else { Ok(()) }
    }

    /// Does the work that was put off for one record.
    fn conclude<R>(
        &mut self,
        desk: &Desk<'r, K>,
        subject: &Subject,
        deferred: Deferred<'r, K>,
        sheet: &mut Sheet<K::Page>,
    ) -> Result<(), RunError<R, K::Error>> {
        let mut delivered = Ok(());
        let mut deliver = |sheet: &mut Sheet<K::Page>| {
            if delivered.is_ok() {
                delivered = self.deliver(sheet);
            }
            delivered.is_ok()
        };
        let ended = deferred(
            subject,
            &mut Tray { desk, sheet, outlet: Outlet::Sink(&mut deliver), is_closed: false },
        );
        delivered?;
        // The next record may take hours.
        if matches!(self.run.pace, Pace::Light | Pace::Heavy) || ended.is_err() {
            self.deliver(sheet)?;
        }
        ended.map_err(RunError::Task)
    }
}
