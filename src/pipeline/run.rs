//! The two halves of a run: threads answer chunks onto sheets, and the caller's thread delivers those in order.

use std::ops::ControlFlow::{Break, Continue};

use super::{Pipeline, Remark, RunError, Sink, Source, Summary};
use crate::task::{Outcome, Outcomes, Pace, Puzzles, Task};
use xdoku_files::write::{Finding, Subject};
use xdoku_sudoku::board::BoardError;

/// Outcomes that were put off are delivered at least this often, which bounds memory.
const MAX_UNDELIVERED: usize = 2048;

/// A sink's page, with what the pipeline notes about the same records.
#[derive(Default)]
struct Sheet<P> {
    page: P,
    remarks: Vec<Remark>,
    summary: Summary,
    /// How many things have been put on it.
    len: usize,
}

impl<P> Sheet<P> {
    #[inline(always)]
    fn add<T, K>(&mut self, task: &T, encoder: &K::Encoder, subject: &Subject, outcome: T::Outcome<'_>)
    where
        T: Task,
        K: Sink<T, Page = P>,
    {
        if let Some(word) = outcome.tally() {
            self.summary.add(word, outcome.is_positive());
            if subject.index().is_err() || outcome.flaw().is_some() {
                self.remarks.extend(Remark::of(subject, task, outcome.flaw()));
            }
        }
        self.len += 1;
        K::encode(encoder, &mut self.page, subject, outcome);
    }
}

enum Step<P, L> {
    Deliver(Sheet<P>),
    /// The record's place in the chunk, and what was put off.
    Conclude(usize, L),
}

/// What a thread made of one chunk.
struct Answered<P, L> {
    steps: Vec<Step<P, L>>,
    /// The sheet after the last step. Most chunks have no other.
    last: Sheet<P>,
    records: usize,
    error: Option<BoardError>,
}

impl<P: Default, L> Default for Answered<P, L> {
    fn default() -> Self {
        Self { steps: Vec::new(), last: Sheet::default(), records: 0, error: None }
    }
}

/// Takes a task's outcomes on a worker thread.
struct Collector<'a, T: Task, K: Sink<T>> {
    task: &'a T,
    encoder: &'a K::Encoder,
    fail_fast: bool,
    answered: &'a mut Answered<K::Page, T::Later>,
}

impl<T: Task, K: Sink<T>> Collector<'_, T, K> {
    #[inline(always)]
    fn has_stopped(&self) -> bool {
        self.fail_fast && self.answered.last.remarks.iter().any(Remark::is_bad)
    }
}

impl<T: Task, K: Sink<T>> Outcomes<T> for Collector<'_, T, K> {
    #[inline(always)]
    fn push(&mut self, subject: &Subject, outcome: T::Outcome<'_>) {
        if !self.has_stopped() {
            self.answered.last.add::<T, K>(self.task, self.encoder, subject, outcome);
        }
    }

    fn defer(&mut self, subject: &Subject, later: T::Later) {
        if !self.has_stopped() {
            let Answered { steps, last, records, .. } = self.answered;
            steps.extend((last.len > 0).then(|| Step::Deliver(std::mem::take(last))));
            steps.push(Step::Conclude(*records + subject.position, later));
        }
    }
}

/// Hands sheets to the sink, on the caller's thread.
struct Courier<'a, K> {
    pipeline: &'a Pipeline,
    sink: &'a mut K,
    summary: Summary,
}

impl<K> Courier<'_, K> {
    fn deliver<T: Task, R>(&mut self, sheet: &mut Sheet<K::Page>) -> Result<(), RunError<R, K::Error>>
    where
        K: Sink<T>,
    {
        // A search that was cancelled looks as if it had timed out, so no sink may see it.
        if self.pipeline.is_cancelled() {
            return Err(RunError::Cancelled);
        } else if std::mem::take(&mut sheet.len) == 0 {
            return Ok(());
        }
        self.sink.deliver(&mut sheet.page, &sheet.remarks, &sheet.summary).map_err(RunError::Sink)?;
        self.summary.merge(&sheet.summary);
        sheet.summary.clear();
        let has_bad_record = sheet.remarks.drain(..).any(|remark| remark.is_bad());
        if has_bad_record && self.pipeline.fail_fast { Err(RunError::BadRecord) } else { Ok(()) }
    }
}

pub(super) fn run<S: Source, T: Task, K: Sink<T>>(
    pipeline: &Pipeline,
    source: &mut S,
    task: &T,
    sink: &mut K,
) -> Result<Summary, RunError<S::Error, K::Error>> {
    let (context, pace) = (pipeline.context(), task.pace());
    let encoder = &sink.open(source.sample().flat_map(Puzzles::subjects));
    let answer = |chunk: &mut S::Chunk, answered: &mut Answered<K::Page, T::Later>| {
        answered.records = 0;
        let mut out = Collector::<T, K> { task, encoder, fail_fast: pipeline.fail_fast, answered };
        for puzzles in S::batches(chunk) {
            if puzzles.may_have_warnings() && !out.has_stopped() {
                out.answered
                    .last
                    .remarks
                    .extend(puzzles.subjects().filter_map(|subject| Remark::warning(&subject)));
                out.answered.last.len += 1;
            }
            if let Err(error) =
                pipeline.check_strategy(puzzles).and_then(|()| task.answer(puzzles, &context, &mut out))
            {
                return out.answered.error = Some(error);
            }
            out.answered.records += puzzles.count();
            // A pass of its own is quicker than a look at each record.
            if let full @ 1.. = puzzles.grids().count_full()
                && !out.has_stopped()
            {
                out.answered.last.summary.add_full(full);
                out.answered.last.len += 1;
            }
        }
        let tail = S::tail(chunk);
        if !tail.is_empty() && !out.has_stopped() {
            K::encode_tail(encoder, &mut answered.last.page, tail);
            answered.last.len += 1;
        }
    };

    let mut courier = Courier { pipeline, sink, summary: Summary::default() };
    let (mut concluded, mut total) = (Sheet::default(), 0);
    let deliver = |chunk: &mut S::Chunk, answered: &mut Answered<K::Page, T::Later>| {
        let mut subjects = S::batches(chunk).flat_map(Puzzles::subjects).enumerate();
        for step in answered.steps.drain(..) {
            match step {
                Step::Deliver(mut sheet) => {
                    courier.deliver(&mut concluded).and_then(|()| courier.deliver(&mut sheet))?
                }
                Step::Conclude(place, later) => {
                    let Some((_, subject)) = subjects.find(|&(next, _)| next == place) else { continue };
                    let mut delivered = Ok(());
                    let ended = task.conclude(later, &subject, &context, &mut |outcome| {
                        if delivered.is_ok() {
                            let is_pause = !outcome.is_written() && outcome.tally().is_none();
                            concluded.add::<T, K>(task, encoder, &subject, outcome);
                            if is_pause || concluded.len >= MAX_UNDELIVERED || !concluded.remarks.is_empty() {
                                delivered = courier.deliver(&mut concluded);
                            }
                        }
                        if delivered.is_ok() { Continue(()) } else { Break(()) }
                    });
                    delivered?;
                    // The next record may take hours.
                    if pace == Pace::Light || pace == Pace::Heavy || ended.is_err() {
                        courier.deliver(&mut concluded)?;
                    }
                    ended.map_err(RunError::Task)?;
                }
            }
        }
        courier.deliver(&mut concluded).and_then(|()| courier.deliver(&mut answered.last))?;
        total += answered.records as u64;
        answered.error.take().map_or(Ok(()), |error| Err(RunError::Task(error)))
    };
    let least_batch = pipeline.least_batch(source, pace);
    let read = pipeline.threads().stream_with_chunks(source, least_batch, answer, deliver)?;
    read.and_then(|()| source.check_total(total)).map_err(RunError::Source)?;
    Ok(courier.summary)
}
