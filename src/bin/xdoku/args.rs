//! The flags that commands share, and the checked settings that they become.

mod printing;
mod reading;

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use xdoku::cover::ItemChoice;
use xdoku::format::write::{Format, Schema, Writer};
use xdoku::pipeline::{Pipeline, Shard};
use xdoku::rate::{Band, Grade};
use xdoku::{SimdLevel, Strategy, Tuning};

use printing::PrintArgs;
pub use reading::{BoardArgs, ReadArgs};

use crate::extension::check_plain;
use crate::output::Output;
use crate::report::say;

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

fn format() -> impl TypedValueParser<Value = Format> {
    let help = |format| match format {
        Format::Line => "One line for each puzzle",
        Format::Grid => "The bordered board",
        Format::Matrix => "Rows of numbers, 0 for blank",
        Format::Csv => "A table with the puzzle, verdict and solution, and the input's own fields",
        Format::Tsv => "The table of csv, with tabs between",
        Format::JsonLines => "The same, as a JSON object on each line",
        Format::Json => "The same, as one JSON array",
        Format::Same => "With a filter: the chosen records byte for byte, under the input's header",
        Format::Cnf => "DIMACS clauses",
        Format::Dlx => "Knuth's exact-cover text",
        Format::Parquet => "The table of csv, with typed columns",
        Format::Npy => "A NumPy array of boards: the solutions from solve, else the puzzles",
        Format::Npz => "The NumPy arrays puzzles and solutions",
        Format::Fpuzzles => "An f-puzzles document on each line, with the rules",
        Format::FpuzzlesLink => "The same, as a link that opens it",
        Format::Html => "Pages for printing: several boards to each, and the solutions at the back",
        Format::Svg => "The same pages, one below the other in one picture",
    };
    let values = Format::ALL.iter().map(|&format| PossibleValue::new(format.name()).help(help(format)));
    PossibleValuesParser::new(values).try_map(|name| name.parse::<Format>())
}

fn grade() -> impl TypedValueParser<Value = Grade> {
    let values =
        Grade::ALL.iter().map(|grade| PossibleValue::new(grade.name()).help(grade.band().to_string()));
    PossibleValuesParser::new(values).try_map(|name| name.parse::<Grade>())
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
    #[arg(long, value_parser = format())]
    format: Option<Format>,
    /// No progress bar and no summary
    #[arg(short, long)]
    pub quiet: bool,
    /// Do only the Ith of N equal parts, from 1; their outputs, joined in order, are the whole run's
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    #[command(flatten)]
    print: PrintArgs,
}

impl OutputArgs {
    /// The format that `--format` names, or else the extension of `-o`.
    pub fn asked_format(&self) -> Option<Format> {
        self.format.or(self.output.as_deref().and_then(Format::of_path))
    }

    /// Whether the output has a place for a solution beside each puzzle.
    pub fn has_solutions(&self) -> bool {
        self.asked_format().is_some_and(|format| format.has_fields() || format == Format::Npz)
    }

    /// The format that was asked for, if any, once it is known to suit the command and the other flags.
    pub fn format_for(&self, schema: Schema) -> Result<Option<Format>> {
        let path = self.output.as_deref();
        self.print.check(self.asked_format())?;
        let Some(format) = self.asked_format() else { return check_plain(path).map(|()| None) };
        if !schema.allows(format) {
            let hint = if format == Format::Same {
                ", which is for the filters --only, --distinct, --rating and --grade"
            } else {
                ""
            };
            bail!("this command does not write the format {format}{hint}");
        } else if self.shard.is_some() && (format.is_binary() || format.is_printed()) {
            bail!("shards can't be joined in the format {format}: use line, csv or jsonl");
        } else if self.shard.is_some() && !schema.allows_shards(format) {
            bail!("this command's shards can't be joined in this format: use line, csv or jsonl");
        }
        Ok(Some(format))
    }

    /// Opens the output, for the format that was asked for.
    pub fn open(&self) -> Result<Output> {
        Output::in_format(self.output.as_deref(), self.asked_format())
    }

    /// A writer of this shard's part of the output for `total` records.
    pub fn writer<'a>(
        &self,
        output: &'a mut Output,
        format: Format,
        schema: Schema,
        total: u64,
    ) -> Result<Writer<&'a mut Output>> {
        let is_bold = format == Format::Grid
            && output.is_terminal()
            && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        if is_bold {
            output.allow_styles();
        }
        let writer = Writer::new(output, format, schema)?.with_bold(is_bold);
        let writer = writer.with_booklet(self.print.booklet());
        Ok(self.shard.unwrap_or_default().part_of(writer, total))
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

    pub fn pipeline(&self) -> Result<Pipeline> {
        let threads = self.jobs.unwrap_or(0).into();
        Ok(Pipeline::default().with_strategy(self.strategy).with_tuning(self.tuning()?).with_threads(threads))
    }
}

#[derive(Args)]
pub struct SeedArgs {
    /// A seed gives the same puzzles on any processor and any number of threads [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

impl SeedArgs {
    /// The seed that was given, or else a random one.
    pub fn choose(&self, write: &OutputArgs) -> Result<u64> {
        if write.shard.is_some() && self.seed.is_none() {
            bail!("--shard needs --seed, so that the shards are parts of one run");
        }
        Ok(self.seed.unwrap_or_else(|| random_seed(write.quiet)))
    }
}

/// A new seed, which is told so that the run can be repeated.
pub fn random_seed(quiet: bool) -> u64 {
    let seed = RandomState::new().hash_one(0) >> 32;
    if !quiet {
        say(format_args!("seed {seed}"));
    }
    seed
}

#[derive(Args)]
pub struct BandArgs {
    /// Only puzzles with a rating in this range, both ends included, as 2.6..4.4 or 8..
    #[arg(long, value_name = "MIN..MAX")]
    rating: Option<Band>,
    /// Only puzzles of this grade
    #[arg(long, value_name = "NAME", conflicts_with = "rating", value_parser = grade())]
    grade: Option<Grade>,
}

impl BandArgs {
    pub fn band(&self) -> Option<Band> {
        self.rating.or(self.grade.map(Grade::band))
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

impl BatchArgs {
    pub fn pipeline(&self) -> Result<Pipeline> {
        Ok(self.search.pipeline()?.with_timeout(self.timeout).with_fail_fast(self.fail_fast))
    }
}
