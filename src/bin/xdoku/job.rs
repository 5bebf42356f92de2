//! Running a task over the files that the arguments name: the part that the batch commands share.

use std::io::{self, Write};
use std::ops::Range;

use anyhow::{Result, anyhow};
use xdoku::format::write::{Format, Schema};
use xdoku::format::{ReadError, Reader};
use xdoku::pipeline::{Pipeline, RunError};
use xdoku::task::Task;
use xdoku_files::write::Header;
use xdoku_files::write::{Columns, WriteError};

use crate::args::BatchArgs;
use crate::commentary::Commentary;
use crate::console::Console;
use crate::input::Input;
use crate::notes::Notes;
use crate::report::Report;
use crate::status::Status;
use crate::survey::{self, Opened};

pub fn run(task: &impl Task, args: &BatchArgs) -> Result<Status> {
    run_with(task, args, &())
}

pub fn run_with(task: &impl Task, args: &BatchArgs, commentary: &dyn Commentary) -> Result<Status> {
    let pipeline = args.pipeline()?;
    // All but this closure is compiled once, and not for each task.
    let answer: &mut Answer = &mut |reader, console| pipeline.run(reader, task, console).map(drop);
    run_inputs(args.all_inputs()?, task.schema(), args, &pipeline, commentary, answer)
}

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
    let write = &args.write;
    let asked = write.format_for(schema)?;
    let needs_no_fields = Header::needs_no_fields(&write.columns, schema);
    let read_for = asked.filter(|_| !needs_no_fields).unwrap_or_default();
    let options = schema.read_options(read_for, args.read.options()?);
    let mut output = write.open()?;
    let report = Report::new(write.quiet, output.is_terminal());
    let notes = Notes::new(report, args.triage.open(&inputs, write.output.as_deref())?, commentary);

    let counts = match write.shard {
        Some(_) => survey::count_records(&mut inputs, &options)?,
        None => Vec::new(),
    };
    let shares = write.shard.map(|shard| shard.divide(&counts)).unwrap_or_default();
    let mut columns = Columns::new(schema);
    let mut opened = Vec::new();
    if write.names_columns_first() && !needs_no_fields {
        opened = survey::learn_columns(&inputs, &options, pipeline, &mut columns);
    }
    opened.resize_with(inputs.len(), || None);
    let open = |(input, opened): (&Input, Option<Opened>)| opened.unwrap_or_else(|| input.open(&options));
    let mut readers = inputs.iter().zip(opened).map(open).peekable();

    let suits_grid = |first: &Opened| first.as_ref().is_ok_and(|reader| schema.suits_grid(reader));
    let is_lone = inputs.len() == 1 && output.is_terminal() && readers.peek().is_some_and(suits_grid);
    let format = asked.unwrap_or(if is_lone { Format::Grid } else { Format::Line });
    // A column is unknown if its input could not be opened, which is then the thing to say.
    let writer = write.writer(&mut output, format, &columns, counts.iter().sum()).map_err(|error| {
        match readers.peek() {
            Some(Err(unopened)) => inputs[0].locate(unopened),
            _ => error,
        }
    })?;
    let mut console = Console::new(writer.with_any_size(options.any_size), notes);

    let mut is_complete = true;
    for (place, (input, reader)) in inputs.iter().zip(readers).enumerate() {
        is_complete &= run_input(input, reader, shares.get(place), &mut console, answer)?;
        if !is_complete && args.fail_fast {
            break;
        }
    }

    let Console { mut writer, notes, .. } = console;
    if is_complete || notes.summary().total() > 0 {
        if format == Format::Line {
            writer.get_mut().write_all(commentary.footer(notes.summary()).as_bytes())?;
        } else if let Some(postscript) = commentary.postscript().filter(|_| !write.quiet) {
            notes.report.say(postscript);
        }
        writer.finish()?;
    }
    // A record that could not be read would be lost if its file were replaced.
    let loses_input = |target| notes.status == Status::Trouble && inputs.iter().any(|input| input.is(target));
    match output.replaces().filter(|&target| !is_complete || loses_input(target)) {
        Some(target) => notes
            .report
            .say(format_args!("xdoku: {} is not written, since not all was read; for the answers to the rest, write to standard output", target.display())),
        None => output.finish()?,
    }
    notes.close()
}

/// Answers an input's records, or a shard's share of them. Says whether it got to their end.
fn run_input(
    input: &Input,
    opened: Opened,
    share: Option<&Range<u64>>,
    console: &mut Console,
    answer: &mut Answer,
) -> Result<bool> {
    console.notes.begin(&input.name);
    let error = match begin(input, opened, share, console) {
        Err(error) => error,
        Ok(mut reader) => match answer(&mut reader, console) {
            Ok(()) => return Ok(true),
            Err(RunError::BadRecord) => return Ok(false),
            Err(RunError::Sink(error)) => return Err(error.into()),
            Err(RunError::Source(error)) => input.locate(&error),
            Err(error) => anyhow!("{}: {error}", input.name),
        },
    };
    console.notes.fail(&error);
    Ok(false)
}

fn begin(input: &Input, opened: Opened, share: Option<&Range<u64>>, console: &mut Console) -> Result<Reader> {
    let reader = opened.map_err(|error| input.locate(&error))?;
    console.writer.begin_input(&input.name, &reader).map_err(|error| {
        let advice = if error == WriteError::NotVerbatim { "" } else { "filter each by itself, or " };
        anyhow!("{}: {error}: {advice}use --format csv or jsonl", input.name)
    })?;
    console.notes.follow_reader(&reader);
    Ok(match share {
        Some(places) => reader.keeping_only(places.clone()),
        None => reader,
    })
}
