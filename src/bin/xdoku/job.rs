//! Running a command over every record of every input: the part that the batch commands share.

use anyhow::{Result, anyhow, bail};
use xdoku::format::{Batch, Chunk, ReadOptions, Reader, Record};
use xdoku::{Crew, Engine, Grid, Verdict};

use crate::Status;
use crate::args::BatchArgs;
use crate::input::Input;
use crate::output::Output;
use crate::printer::{Format, Printer, Subject};
use crate::report::{Report, Tally};

/// What a command does with a batch.
pub trait Job: Sync {
    /// Work that must be done in order, or that needs every thread.
    type Later: Send;

    /// Its own fields in CSV and JSON Lines.
    fn results(&self) -> &'static [&'static str] {
        &[]
    }

    /// Whether it needs the records' fields even when the format shows none.
    fn needs_fields(&self) -> bool {
        false
    }

    /// Whether it leaves some records out.
    fn filters(&self) -> bool {
        false
    }

    /// Whether it can write this format.
    fn writes(&self, format: Format) -> bool {
        !format.is_export()
    }

    /// Whether a classic puzzle takes it only microseconds.
    fn is_light(&self) -> bool {
        true
    }

    /// Runs on any thread.
    fn answer(&self, batch: &Batch, engine: &mut Engine, page: &mut Page<Self::Later>, stage: &Stage);

    /// Runs on the main thread, in order. What it adds to the page is written next.
    fn conclude(
        &self,
        _later: Self::Later,
        _page: &mut Page<Self::Later>,
        _output: &mut Output,
        _stage: &Stage,
    ) -> Result<()> {
        Ok(())
    }

    /// Text to follow the last record.
    fn footer(&self, _tally: &Tally, _stage: &Stage) -> String {
        String::new()
    }
}

/// What a job works with.
pub struct Stage<'a> {
    pub printer: &'a Printer,
    pub crew: &'a Crew<'a>,
    pub args: &'a BatchArgs,
    /// The name of the input.
    pub file: &'a str,
}

enum Event<L> {
    Note { line: u64, cause: String, status: Status },
    Later(L),
}

/// The answers to one chunk.
pub struct Page<L> {
    pub bytes: Vec<u8>,
    /// Each comes after this many of the bytes.
    events: Vec<(usize, Event<L>)>,
    tally: Tally,
    status: Status,
    records: u64,
}

impl<L> Default for Page<L> {
    fn default() -> Self {
        Self {
            bytes: Vec::new(),
            events: Vec::new(),
            tally: Tally::default(),
            status: Status::Positive,
            records: 0,
        }
    }
}

impl<L> Page<L> {
    /// Counts a record's answer for the summary and the exit status.
    #[inline]
    pub fn count(&mut self, word: &'static str, positive: bool) {
        self.tally.add(word, 1);
        self.status = self.status.max(Status::of(positive));
    }

    /// Reports a bad record, once whatever is written for it is on the page.
    pub fn note(&mut self, record: Record, cause: String, status: Status) {
        self.events.push((self.bytes.len(), Event::Note { line: record.line(), cause, status }));
    }

    pub fn defer(&mut self, later: L) {
        self.events.push((self.bytes.len(), Event::Later(later)));
    }

    /// Counts and reports a record that can't be answered.
    pub fn reject(&mut self, record: Record, cause: &str) {
        self.count(Verdict::Malformed.name(), true);
        self.note(record, cause.into(), Status::Trouble);
    }

    /// Calls `answer` for each readable record with its place in the batch, and writes `malformed` for the others.
    #[inline]
    pub fn each<'a>(
        &mut self,
        batch: &'a Batch,
        printer: &Printer,
        mut answer: impl FnMut(&mut Self, Record<'a>, usize),
    ) {
        for record in batch.records() {
            match record.index() {
                Ok(index) => answer(self, record, index),
                Err(cause) => {
                    printer.verdict(&mut self.bytes, &record.into(), Verdict::Malformed.name());
                    self.reject(record, cause);
                }
            }
        }
    }

    /// Writes a verdict that is a negative answer, and says why if it is `invalid`.
    pub fn fail(&mut self, record: Record, verdict: Verdict, printer: &Printer) {
        printer.verdict(&mut self.bytes, &Subject::from(record), verdict.name());
        self.count(verdict.name(), false);
        if let Some(clash) =
            record.puzzle().ok().filter(|_| verdict == Verdict::Invalid).as_ref().and_then(describe_clash)
        {
            self.note(record, clash, Status::Negative);
        }
    }
}

/// `invalid:` and the first clash, with a hint if another block shape has none.
pub fn describe_clash(puzzle: &Grid) -> Option<String> {
    let clash = puzzle.clash()?;
    let hint = puzzle
        .fitting_shape()
        .map(|shape| format!("; with {shape} blocks nothing clashes: try --box {shape}"));
    Some(format!("invalid: {clash}{}", hint.unwrap_or_default()))
}

/// `--fail-fast` has met a bad record.
#[derive(Debug, thiserror::Error)]
#[error("stopped at the first bad record")]
struct Stopped;

struct Run<'a, J> {
    job: &'a J,
    output: Output,
    report: Report,
    status: Status,
}

pub fn run(job: &impl Job, args: &BatchArgs) -> Result<Status> {
    let (mut inputs, crew, mut options) =
        (Input::all(&args.inputs), args.search.crew()?, args.read.options()?);
    let asked = args.write.asked_format();
    if let Some(format) = asked.filter(|&format| !job.writes(format)) {
        bail!("this command does not write the format {}", format!("{format:?}").to_lowercase());
    }
    if args.write.shard.is_some() && job.filters() && matches!(asked, Some(Format::Grid | Format::Matrix)) {
        bail!("a filter's shards can't be joined in this format: use line, csv or jsonl");
    }
    let share = args.write.shard.map(|shard| shard.divide(&mut inputs, &options)).transpose()?;
    options.keep_fields = job.needs_fields() || asked.is_some_and(Format::has_fields);
    let output = Output::new(args.write.output.as_deref())?;
    let mut run = Run {
        job,
        report: Report::new(args.write.quiet, output.is_terminal()),
        output,
        status: Status::Positive,
    };
    let (mut printer, mut complete) = (None, true);
    for (index, input) in inputs.iter().enumerate() {
        let outcome = match input.open(&options) {
            Ok(reader) => {
                let lone = inputs.len() == 1
                    && reader.sample().len() == 1
                    && run.output.is_terminal()
                    && job.writes(Format::Grid);
                let format = asked.unwrap_or(if lone { Format::Grid } else { Format::Line });
                let printer = match &mut printer {
                    Some(printer) => printer,
                    None => {
                        let printer =
                            printer.insert(run.printer(format, &reader, &inputs[index + 1..], &options));
                        let records_before = share.as_ref().map_or(0, |share| share.records_before);
                        printer.start(
                            &mut run.output,
                            args.write.shard.unwrap_or_default().is_first(),
                            records_before,
                        )?;
                        printer
                    }
                };
                let reader = match &share {
                    Some(share) => reader.keeping_only(share.places[index].clone()),
                    None => reader,
                };
                run.read(reader, input, &Stage { printer, crew: &crew, args, file: &input.name })
            }
            Err(error) => Ok(Err(input.locate(&error))),
        };
        match outcome {
            Ok(Ok(())) => continue,
            Ok(Err(unreadable)) => {
                run.report.say(unreadable);
                run.status = Status::Trouble;
            }
            Err(error) if error.is::<Stopped>() => {}
            Err(error) => return Err(error),
        }
        complete = false;
        if args.fail_fast {
            break;
        }
    }
    if let Some(printer) = &printer {
        run.output.write(
            job.footer(&run.report.tally, &Stage { printer, crew: &crew, args, file: "" }).as_bytes(),
        )?;
    }
    // A record that could not be read would be lost if its file were replaced.
    let loses_input = |target| run.status == Status::Trouble && inputs.iter().any(|input| input.is(target));
    match run.output.replaces().filter(|&target| !complete || loses_input(target)) {
        Some(target) => run
            .report
            .say(format_args!("xdoku: {} is left as it was, since not all was read", target.display())),
        None => run.output.finish()?,
    }
    run.report.close_with_verdicts();
    Ok(run.status)
}

impl<J: Job> Run<'_, J> {
    /// A table's header must name the fields of the later inputs too.
    fn printer(&self, format: Format, first: &Reader, later: &[Input], options: &ReadOptions) -> Printer {
        let peeked = later.iter().filter(|input| format == Format::Csv && input.is_repeatable());
        let samples: Vec<_> =
            peeked.filter_map(|input| input.open(options).ok()).map(Reader::into_sample).collect();
        let sample = first.sample().iter().chain(samples.iter().flat_map(|records| records.iter()));
        Printer::new(format, self.job.results(), sample, &self.output)
    }

    /// The outer error ends the run, and the inner one only this input.
    fn read(&mut self, mut reader: Reader, input: &Input, stage: &Stage) -> Result<Result<()>> {
        let (job, position, stored) = (self.job, reader.position(), reader.stored_bytes());
        let classic = reader.sample().batches().iter().all(|batch| batch.puzzles().rules().is_classic());
        let least_size = if classic && job.is_light() && stage.args.search.is_batched() { 1024 } else { 1 };
        let work = |chunk: &mut Chunk, page: &mut Page<J::Later>| {
            let records = chunk.records();
            page.records = records.len() as u64;
            stage.crew.with_engine(|engine| {
                records.batches().iter().for_each(|batch| job.answer(batch, engine, page, stage))
            });
        };
        let mut total = 0;
        let outcome = stage.crew.threads().stream(&mut reader, least_size, work, |page| {
            total += page.records;
            let delivered = self.deliver(page, stage);
            self.output.flush()?;
            let read = position.load(std::sync::atomic::Ordering::Relaxed);
            self.report.puzzles_done(stored.map(|stored| read as f64 / stored as f64));
            delivered
        })?;
        Ok(outcome.and_then(|()| reader.check_total(total)).map_err(|error| input.locate(&error)))
    }

    fn deliver(&mut self, page: &mut Page<J::Later>, stage: &Stage) -> Result<()> {
        let mut written = 0;
        for (offset, event) in page.events.drain(..) {
            self.output.write(&page.bytes[std::mem::replace(&mut written, offset)..offset])?;
            match event {
                Event::Note { line, cause, status } => {
                    self.report.note(stage.file, line, &cause);
                    self.status = self.status.max(status);
                    if stage.args.fail_fast {
                        // The page's tally runs past this record, so no summary would be true.
                        self.report.tally = Tally::default();
                        return Err(anyhow!(Stopped));
                    }
                }
                Event::Later(later) => {
                    let mut extra = Page::default();
                    self.job.conclude(later, &mut extra, &mut self.output, stage)?;
                    self.deliver(&mut extra, stage)?;
                }
            }
        }
        self.output.write(&page.bytes[written..])?;
        page.bytes.clear();
        self.report.tally.absorb(&mut page.tally);
        self.status = self.status.max(std::mem::take(&mut page.status));
        Ok(())
    }
}
