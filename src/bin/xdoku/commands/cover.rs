//! `xdoku cover`

use std::io::Write;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use clap::ValueEnum;
use xdoku::Strategy;
use xdoku::cover::{End, Method, Outcome, Search, TextProblem};
use xdoku::format::write::Format;

use crate::Status;
use crate::args::{SearchArgs, seconds};
use crate::extension::check_plain;
use crate::input::Input;
use crate::output::Output;
use crate::report::{Report, say};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  xdoku cover queens.dlx --count
  xdoku cover pentominoes.dlx --limit 1
  xdoku convert board.txt --format dlx | xdoku cover --format numbers")]
pub struct Cover {
    /// The problem, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Print only the number of solutions; >=N if the limit is reached
    #[arg(long)]
    count: bool,
    /// Stop at this many solutions
    #[arg(long, value_name = "N")]
    limit: Option<std::num::NonZeroU128>,
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Report the nodes and updates of the search on standard error
    #[arg(long)]
    stats: bool,
    /// The most memory for remembering subproblems when counting; 0 turns that off
    #[arg(long, value_name = "MIB", default_value_t = Search::DEFAULT_MEMO_BYTES >> 20)]
    memo: usize,
    /// [default: what the extension of -o says, else line]
    #[arg(long)]
    format: Option<Listing>,
    /// Write here, replacing the file only when the run completes; .gz and .zst compress
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// No progress bar and no summary
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Listing {
    /// A solution on each line: its options' text, with " | " between
    Line,
    /// An option on each line, and a blank line after each solution
    Text,
    /// A solution on each line: its options' numbers, from 1
    Numbers,
    /// A JSON object on each line, with both
    Jsonl,
}

impl Listing {
    fn write(self, out: &mut Vec<u8>, text: &TextProblem, options: &[usize]) {
        let mut joined = |between: &[u8], write: &dyn Fn(&mut Vec<u8>, usize), end: &[u8]| {
            for (index, &option) in options.iter().enumerate() {
                out.extend_from_slice(if index > 0 { between } else { b"" });
                write(out, option);
            }
            out.extend_from_slice(end);
        };
        let as_text = |out: &mut Vec<u8>, option| out.extend_from_slice(text.option_text(option));
        let as_number = |out: &mut Vec<u8>, option: usize| _ = write!(out, "{}", option + 1);
        match self {
            Self::Line => joined(b" | ", &as_text, b"\n"),
            Self::Text => joined(b"\n", &as_text, b"\n\n"),
            Self::Numbers => joined(b" ", &as_number, b"\n"),
            Self::Jsonl => {
                let numbers: Vec<usize> = options.iter().map(|option| option + 1).collect();
                let texts: Vec<_> =
                    options.iter().map(|&option| String::from_utf8_lossy(text.option_text(option))).collect();
                _ = writeln!(out, "{}", serde_json::json!({ "numbers": numbers, "options": texts }));
            }
        }
    }
}

impl Cover {
    pub fn run(&self) -> Result<Status> {
        let method = match self.search.strategy {
            Strategy::Auto => Method::Auto,
            Strategy::Dlx => Method::Dlx,
            other => bail!("the strategy {other} solves only Sudoku: use auto or dlx"),
        };
        let (input, pipeline) = (Input::new(&self.file), self.search.pipeline()?);
        let text = TextProblem::parse(&input.read_whole()?)
            .map_err(|error| anyhow!("{}:{}: {error}", input.name, error.line()))?;
        let by_name = self.output.as_deref().and_then(Format::of_path) == Some(Format::JsonLines);
        check_plain(self.output.as_deref().filter(|_| !by_name && self.format.is_none()))?;
        let mut output = Output::new(self.output.as_deref())?;
        let mut report = Report::new(self.quiet, output.is_terminal() && !self.count);
        for &line in text.idle_lines() {
            report
                .note(&input.name, line, || "warning: the option has no primary item, and is ignored".into());
        }
        let report = Mutex::new(report);
        let watcher = |done: f64| {
            report
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .progress(Some(done), || "of the search, at a guess".into());
            true
        };
        let search = Search::new(text.problem())
            .with_method(method)
            .with_item_choice(self.search.item_choice)
            .with_simd(self.search.tuning()?.simd())
            .with_limit(self.limit.map(Into::into))
            .with_timeout(self.timeout)
            .with_memo_bytes(self.memo.saturating_mul(1 << 20))
            .with_watcher(&watcher);
        let (listing, mut bytes) =
            (self.format.unwrap_or(if by_name { Listing::Jsonl } else { Listing::Line }), Vec::new());
        let outcome = match self.count {
            true => search.count(pipeline.threads()),
            false => search.for_each(pipeline.threads(), |solution| {
                let Some(options) = solution else { return output.flush() };
                bytes.clear();
                listing.write(&mut bytes, &text, options);
                output.write_all(&bytes)
            })?,
        };
        if outcome.end == End::Overflow {
            bail!("{}: the number of solutions is over the limit of 2^128 - 2", input.name);
        } else if self.count {
            output.write_all(total(outcome, listing).as_bytes())?;
        }
        output.finish()?;

        let Outcome { count, nodes, updates, remembered, .. } = outcome;
        let bound = if outcome.end == End::Exhausted { "" } else { "at least " };
        let summary = |seconds| {
            Some(format!("{bound}{count} solution{}; {seconds:.3} s", if count == 1 { "" } else { "s" }))
        };
        report.into_inner().unwrap_or_else(PoisonError::into_inner).close(summary);
        if outcome.end == End::Timeout {
            say(format_args!("{}: timeout after {count} solutions", input.name));
        }
        if self.stats {
            say(format_args!("{nodes} nodes, {updates} updates, {remembered} subproblems remembered"));
        }
        Ok(Status::of(count > 0 && outcome.end != End::Timeout))
    }
}

fn total(Outcome { count, end, .. }: Outcome, listing: Listing) -> String {
    match end {
        _ if listing == Listing::Jsonl => {
            format!("{{\"count\":{count},\"exact\":{}}}\n", end == End::Exhausted)
        }
        End::Exhausted => format!("{count}\n"),
        End::Timeout => "timeout\n".into(),
        _ => format!(">={count}\n"),
    }
}
