//! The flags that commands share, and the checked settings that they become.

mod reading;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use xdoku::batch::Threads;
use xdoku::cover::ItemChoice;
use xdoku::{Crew, Engine, SimdLevel, Strategy, Tuning};

pub use reading::{BoardArgs, ReadArgs};

use crate::printer::Format;
use crate::shard::Shard;

/// Parses one of a library type's values by its name.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    named: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let named: Vec<_> = named.into_iter().collect();
    let names = PossibleValuesParser::new(named.iter().map(|&(name, _)| name));
    names.try_map(move |given| {
        named.iter().find(|(name, _)| *name == given).map(|&(_, value)| value).ok_or("unknown name")
    })
}

pub fn strategy() -> impl TypedValueParser<Value = Strategy> {
    one_of(Strategy::ALL.iter().map(|&strategy| (strategy.name(), strategy)))
}

pub fn simd_level() -> impl TypedValueParser<Value = SimdLevel> {
    one_of(SimdLevel::ALL.iter().map(|&level| (level.name(), level)))
}

pub fn item_choice() -> impl TypedValueParser<Value = ItemChoice> {
    one_of([("fewest", ItemChoice::Fewest), ("first", ItemChoice::First)])
}

pub fn seconds(text: &str) -> Result<Duration> {
    let duration = Duration::try_from_secs_f64(text.parse()?).ok().filter(|duration| !duration.is_zero());
    duration.context("expected a positive number of seconds")
}

pub fn positive() -> impl TypedValueParser<Value = u64> {
    clap::value_parser!(u64).range(1..)
}

/// Tuning with this SIMD level, if the processor has it.
pub fn tuning(simd: Option<SimdLevel>) -> Result<Tuning> {
    let Some(level) = simd else { return Ok(Tuning::default()) };
    Tuning::default()
        .with_simd(level)
        .ok_or_else(|| anyhow!("this processor lacks {level}; its widest level is {}", SimdLevel::detect()))
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// Write here, replacing the file only when the run completes; .gz and .zst compress
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// [default: grid for a lone puzzle on a terminal, what the extension of -o says, else line]
    #[arg(long)]
    format: Option<Format>,
    /// No progress bar and no summary
    #[arg(short, long)]
    pub quiet: bool,
    /// Do only the Ith of N equal parts, from 1; their outputs, joined in order, are the whole run's
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
}

impl OutputArgs {
    /// The format that `--format` names, or else the extension of `-o`.
    pub fn asked_format(&self) -> Option<Format> {
        self.format.or(self.output.as_deref().and_then(Format::of_path))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct SearchArgs {
    /// How to search
    #[arg(short, long, default_value = "auto", value_parser = strategy())]
    pub strategy: Strategy,
    /// Threads [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Vector instructions [default: the widest that the processor has]
    #[arg(long, value_name = "LEVEL", value_parser = simd_level())]
    simd: Option<SimdLevel>,
    /// Which item dancing links branches on
    #[arg(long, value_name = "RULE", default_value = "fewest", value_parser = item_choice())]
    pub item_choice: ItemChoice,
}

impl SearchArgs {
    pub fn tuning(&self) -> Result<Tuning> {
        Ok(tuning(self.simd)?.with_item_choice(self.item_choice))
    }

    pub fn crew(&self) -> Result<Crew<'static>> {
        let (strategy, tuning) = (self.strategy, self.tuning()?);
        Ok(Crew::new(Threads::new(self.jobs.unwrap_or(0).into()), move || {
            Engine::new(strategy.solver(tuning))
        }))
    }

    /// Whether puzzles share the lanes of vectors, so that they should come many at a time.
    pub fn is_batched(&self) -> bool {
        matches!(self.strategy, Strategy::Auto | Strategy::Sliced)
    }
}

// The flags of every command that writes a record for each puzzle.
#[derive(Args)]
pub struct BatchArgs {
    /// Files, - for standard input, or a puzzle itself [default: standard input]
    #[arg(value_name = "FILE")]
    pub inputs: Vec<PathBuf>,
    /// Stop at the first malformed or invalid record
    #[arg(long, help_heading = "Input", conflicts_with = "shard")]
    pub fail_fast: bool,
    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Search")]
    pub timeout: Option<Duration>,
    #[command(flatten)]
    pub read: ReadArgs,
    #[command(flatten)]
    pub write: OutputArgs,
    #[command(flatten)]
    pub search: SearchArgs,
}
