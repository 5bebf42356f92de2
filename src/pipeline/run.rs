//! The two halves of a run: threads answer chunks onto sheets, and the caller's thread delivers those in order.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use xdoku_files::record::{Batch, Record};
use xdoku_files::write::{Encoder, Role, Schema, Subject};
use xdoku_sudoku::board::{BoardError, Grids};
use xdoku_sudoku::solve::Strategy;

use super::error::RunError;
use super::evidence;
use super::sink::Sink;
use super::source::Source;
use super::summary::Summary;
use super::tray::{Deferred, Desk, Outlet, Sheet, Step, Tray};
use crate::task::{Context, Pace, Puzzles};

type Answer<'r, K> = dyn Fn(Puzzles, &mut Tray<'_, 'r, K>) -> Result<(), BoardError> + Sync + 'r;
/// The places of the puzzles that a task is not defined for, and why.
type Unfit<'r> = dyn Fn(&Grids) -> Vec<(usize, BoardError)> + Sync + 'r;

/// A task with its types hidden, and the settings of one run.
pub struct Run<'r, K: Sink> {
    pub answer: &'r Answer<'r, K>,
    pub unfit: &'r Unfit<'r>,
    pub schema: Schema,
    pub pace: Pace,
    pub least_batch: usize,
    pub context: Context<'r>,
    /// `None` for a solver of the user's own.
    pub strategy: Option<Strategy>,
    pub cancel: Option<&'r AtomicBool>,
    pub fail_fast: bool,
    pub as_read: bool,
    pub lists_rejects: bool,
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
        if self.schema.role() == Role::Make
            && let Some((_, unfit)) =
                source.sample().iter().find_map(|batch| (self.unfit)(batch.puzzles()).pop())
        {
            return Err(RunError::Task(unfit));
        }
        let encoder = sink.open(source.sample());
        let desk = Desk {
            is_printed: K::writing(&encoder).is_some_and(Encoder::is_printed),
            shows_guesses: K::writing(&encoder).is_some_and(Encoder::shows_guesses),
            encoder,
            context: self.context,
            schema: self.schema,
            fail_fast: self.fail_fast,
            lists_rejects: self.lists_rejects,
        };
        let answer = |chunk: &mut S::Chunk, answered: &mut Answered<'r, K>| {
            answered.records = 0;
            let is_whole =
                S::batches(chunk).iter_mut().all(|batch| self.answer_batch(&desk, batch, answered));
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
            let mut records = S::batches(chunk).iter().flat_map(Batch::records).enumerate();
            for step in answered.steps.drain(..) {
                match step {
                    Step::Deliver(mut sheet) => {
                        courier.deliver(&mut concluded)?;
                        courier.deliver(&mut sheet)?;
                    }
                    Step::Conclude(place, deferred) => {
                        if let Some((_, record)) = records.find(|&(next, _)| next == place) {
                            courier.conclude(&desk, &record.into(), deferred, &mut concluded)?;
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
    fn answer_batch(&self, desk: &Desk<'r, K>, batch: &mut Batch, answered: &mut Answered<'r, K>) -> bool {
        let Answered { steps, last, records, error } = answered;
        *error = self.strategy.and_then(|strategy| Puzzles::from(&*batch).check_strategy(strategy).err());
        if error.is_some() {
            return false;
        }
        self.refuse(desk, batch);
        let mut tray = Tray::new(desk, last, Outlet::Steps { steps, first: *records });
        *error = (self.answer)(Puzzles::from(&*batch), &mut tray).err();
        if error.is_some() || tray.is_closed {
            return false;
        }
        *records += batch.len();
        // A pass of its own is quicker than a look at each record.
        if let full @ 1.. = batch.puzzles().count_full() {
            last.summary.add_full(full);
            last.len += 1;
        }
        true
    }

    /// Takes out the puzzles that the task is not defined for, and then those on which a verdict can't be trusted.
    fn refuse(&self, desk: &Desk<'r, K>, batch: &mut Batch) {
        let unfit = (self.unfit)(batch.puzzles());
        batch.refuse(unfit.into_iter().map(|(index, error)| (index, error.to_string().into())).collect());
        if batch.has_doubts() && !self.as_read {
            // Converting judges nothing, so it is enough if whoever reads the output has the same doubt.
            let converting = K::writing(&desk.encoder).filter(|_| self.schema.role() == Role::Convert);
            let is_exempt = |record: Record| converting.is_some_and(|encoder| encoder.keeps_text(record));
            batch.refuse(evidence::refusals(batch, &self.context, self.schema.grades_answers(), &is_exempt));
        }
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
        let ended = deferred(subject, &mut Tray::new(desk, sheet, Outlet::Sink(&mut deliver)));
        delivered?;
        // The next record may take hours.
        if matches!(self.run.pace, Pace::Light | Pace::Heavy) || ended.is_err() {
            self.deliver(sheet)?;
        }
        ended.map_err(RunError::Task)
    }
}
