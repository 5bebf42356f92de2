//! The `xdoku` command.

mod advice;
mod against;
mod args;
mod commands;
mod commentary;
mod console;
mod extension;
mod help;
mod input;
mod job;
mod notes;
mod output;
mod report;
mod scratch;
mod signals;
mod status;
mod survey;
mod triage;

use std::io;
use std::process::ExitCode;

use status::Status;

fn main() -> ExitCode {
    let status = commands::Cli::from_arguments().run().unwrap_or_else(|error| {
        if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
            return Status::Positive;
        }
        report::say(format_args!("xdoku: {error:#}"));
        Status::Trouble
    });
    ExitCode::from(status as u8)
}
