//! The `xdoku` command.

mod advice;
mod against;
mod args;
mod commands;
mod console;
mod extension;
mod input;
mod job;
mod output;
mod report;
mod scratch;
mod signals;

use std::io;
use std::process::ExitCode;

/// How a run ends. Later ones outrank earlier ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    #[default]
    Positive = 0,
    Negative = 1,
    Trouble = 2,
}

impl Status {
    fn of(positive: bool) -> Self {
        if positive { Self::Positive } else { Self::Negative }
    }
}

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
