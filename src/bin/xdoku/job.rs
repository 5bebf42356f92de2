//! Running a task over the files that the arguments name: the part that the batch commands share.

use std::io::{self, Write};
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Result, anyhow};
use xdoku::format::write::{Columns, Format, Schema, WriteError};
use xdoku::format::{ReadError, ReadOptions, Reader};
use xdoku::pipeline::{Pipeline, RunError, Source};
use xdoku::task::{Puzzles, Task};

use crate::args::BatchArgs;
use crate::commentary::Commentary;
use crate::console::Console;
use crate::input::Input;
use crate::report::Report;
use crate::status::Status;

pub fn run(task: &impl Task, args: &BatchArgs) -> Result<Status> {
    run_with(task, args, &())
}

pub fn run_with(task: &impl Task, args: &BatchArgs, commentary: &dyn Commentary) -> Result<Status> {
    let pipeline = args.pipeline()?;
    // All but this closure is compiled once, and not for each task.
    run_inputs(
        Input::all(&args.inputs),
        task.schema(),
        args,
        &pipeline,
        commentary,
        &mut |reader, console| pipeline.run(reader, task, console).map(drop),
    )
}

type Opened = Result<Reader, ReadError>;
type Answer<'a> = dyn FnMut(&mut Reader, &mut Console) -> Result<(), RunError<ReadError, io::Error>> + 'a;

/// The same as [`run_with`], for a command that puts something between the reader and the pipeline.
pub fn run_inputs(
    mut inputs: Vec<Input>,
    schema: Schema,
    args: &BatchArgs,
    pipeline: &Pipeline,
    commentary: &dyn Commentary,
    answer: &mut Answer,
) -> Result<Status> {
    let asked = args.write.format_for(schema)?;
    let options = schema.read_options(asked.unwrap_or_default(), args.read.options()?);
    let mut output = args.write.open()?;
    let report = Report::new(args.write.quiet, output.is_terminal());
    let mut columns = asked.filter(|format| format.has_header()).map(|_| Columns::new(schema));
    let (counts, mut opened) =
        survey(&mut inputs, &options, pipeline, args.write.shard.is_some(), columns.as_mut())?;
    let shares = args.write.shard.map(|shard| shard.divide(&counts));

    let mut readers = inputs
        .iter()
        .map(|input| opened.take_if(|_| input.is_standard()).unwrap_or_else(|| input.open(&options)))
        .peekable();
    let is_lone = inputs.len() == 1
        && schema.allows(Format::Grid)
        && readers.peek().is_some_and(|first| first.as_ref().is_ok_and(|reader| reader.sample().len() == 1));
    let format = asked.unwrap_or(if is_lone && output.is_terminal() { Format::Grid } else { Format::Line });
    let mut writer = args.write.writer(&mut output, format, schema, counts.iter().sum())?;
    columns.iter().for_each(|columns| writer.expect(columns));
    let mut console = Console::new(writer, format, report, commentary);

    let mut is_complete = true;
    for (index, (input, reader)) in inputs.iter().zip(readers).enumerate() {
        let share = shares.as_ref().map(|shares| shares[index].clone());
        let opened = reader.map_err(|error| input.locate(&error));
        let trouble = match opened.and_then(|reader| begin(reader, input, share, &mut console)) {
            Err(error) => Some(error),
            Ok(mut reader) => match answer(&mut reader, &mut console) {
                Ok(()) => continue,
                Err(RunError::Sink(error)) => return Err(error.into()),
                Err(RunError::BadRecord) => None,
                Err(RunError::Source(error)) => Some(input.locate(&error)),
                Err(error) => Some(anyhow!("{}: {error}", input.name)),
            },
        };
        trouble.into_iter().for_each(|trouble| console.trouble(trouble));
        is_complete = false;
        if args.fail_fast {
            break;
        }
    }

    let Console { mut writer, report, summary, status, .. } = console;
    if is_complete || summary.total() > 0 {
        if format == Format::Line {
            writer.get_mut().write_all(commentary.footer(&summary).as_bytes())?;
        } else if let Some(postscript) = commentary.postscript().filter(|_| !args.write.quiet) {
            report.say(postscript);
        }
        writer.finish()?;
    }
    // A record that could not be read would be lost if its file were replaced.
    let loses_input = |target| status == Status::Trouble && inputs.iter().any(|input| input.is(target));
    match output.replaces().filter(|&target| !is_complete || loses_input(target)) {
        Some(target) => {
            report.say(format_args!("xdoku: {} is left as it was, since not all was read", target.display()))
        }
        None => output.finish()?,
    }
    report.close_with(&summary);
    Ok(status)
}

/// Reads the inputs once before the run, for what must be known by its first byte: a shard's share, and the columns
/// of a table. Returns the number of records in each, if the run is sharded. Otherwise standard input can be read only
/// once, so just its first records are looked at, and it is returned open.
pub fn survey(
    inputs: &mut [Input],
    options: &ReadOptions,
    pipeline: &Pipeline,
    is_sharded: bool,
    mut columns: Option<&mut Columns>,
) -> Result<(Vec<u64>, Option<Opened>)> {
    let (mut counts, mut opened) = (Vec::new(), None);
    for input in inputs {
        if is_sharded {
            input.make_repeatable()?;
        } else if let Some(columns) = columns.as_mut().filter(|_| input.is_standard() && opened.is_none()) {
            let sample = opened.insert(input.open(options)).iter().flat_map(Source::sample);
            sample.flat_map(Puzzles::subjects).for_each(|subject| columns.learn(&subject));
            continue;
        } else if columns.is_none() || !input.is_repeatable() {
            continue;
        }
        let counted =
            input.open(options).and_then(|mut reader| pipeline.survey(&mut reader, columns.as_deref_mut()));
        // If an input can't be read to its end, no shard has a true share. Any other run reports that in its place.
        if is_sharded {
            counts.push(counted.map_err(|error| input.locate(&error))?);
        }
    }
    Ok((counts, opened))
}

fn begin(reader: Reader, input: &Input, share: Option<Range<u64>>, console: &mut Console) -> Result<Reader> {
    console.writer.begin_input(&input.name, &reader).map_err(|error| {
        let advice = if error == WriteError::NotVerbatim { "" } else { "filter each by itself, or " };
        anyhow!("{}: {error}: {advice}use --format csv or jsonl", input.name)
    })?;
    for warning in console.commentary.warnings(&reader) {
        console.report.say(format_args!("{}: {warning}", input.name));
    }
    let (position, stored) = (reader.position(), reader.stored_bytes());
    console.begin(&input.name, move |_| stored.map(|stored| position.load(Relaxed) as f64 / stored as f64));
    Ok(match share {
        Some(places) => reader.keeping_only(places),
        None => reader,
    })
}
