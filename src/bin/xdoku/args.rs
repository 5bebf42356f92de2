//! The flags that commands share, and the checked settings that they become.

mod parsers;
mod printing;
mod reading;

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use clap::Args;
use xdoku::cover::ItemChoice;
use xdoku::format::write::{Format, Schema, Writer};
use xdoku::pipeline::{Pipeline, Shard};
use xdoku::rate::{Band, Grade};
use xdoku::{SimdLevel, Strategy, Tuning};
use xdoku_files::write::Columns;

use parsers::format;
pub use parsers::{grade, item_choice, one_of, positive, seconds, simd_level, strategy};
use printing::PrintArgs;
pub use reading::{BoardArgs, ReadArgs};

use crate::extension::check_plain;
use crate::input::Input;
use crate::output::Output;
use crate::report::say;
use crate::triage::TriageArgs;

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
    /// Only these columns of a table, in this order; there are also file, line, givens and guesses
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    pub columns: Vec<String>,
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
    /// The format that `--format` names, or else the extension of `-o`. `--columns` alone asks for CSV.
    pub fn asked_format(&self) -> Option<Format> {
        let named = self.format.or(self.output.as_deref().and_then(Format::of_path));
        named.or((!self.columns.is_empty()).then_some(Format::Csv))
    }

    /// Whether the input's fields must be known before the first record is written.
    pub fn names_columns_first(&self) -> bool {
        !self.columns.is_empty() || self.asked_format().is_some_and(Format::has_header)
    }

    /// Whether the output has a place for a solution beside each puzzle.
    pub fn has_solutions(&self) -> bool {
        self.asked_format().is_some_and(|format| format.has_fields() || format == Format::Npz)
    }

    /// The format that was asked for, if any, once it is known to suit the command and the other flags.
    pub fn format_for(&self, schema: Schema) -> Result<Option<Format>> {
        let path = self.output.as_deref();
        self.print.check(self.asked_format())?;
        if self.format.is_none() && path.and_then(Format::of_path).is_none() {
            check_plain(path)?;
        }
        let Some(format) = self.asked_format() else { return Ok(None) };
        if !schema.allows(format) {
            let hint = if format == Format::Same {
                ", which is for the filters --only, --distinct, --rating and --grade"
            } else {
                ""
            };
            bail!("this command does not write the format {format}{hint}");
        } else if !self.columns.is_empty() && !format.has_fields() {
            bail!("--columns is for a table: use the format csv, tsv, jsonl, json or parquet");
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
        columns: &Columns,
        total: u64,
    ) -> Result<Writer<&'a mut Output>> {
        let is_bold = format == Format::Grid
            && output.is_terminal()
            && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        if is_bold {
            output.allow_styles();
        }
        let writer = Writer::new(output, format, columns.schema())?;
        let mut writer = writer.with_bold(is_bold).with_booklet(self.print.booklet());
        writer.expect(columns);
        if !self.columns.is_empty() {
            writer.select(&self.columns)?;
        }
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
    /// Which item a search branches on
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
    /// Files, folders of them, - for standard input, or a puzzle itself [default: standard input]
    #[arg(value_name = "FILE")]
    pub inputs: Vec<PathBuf>,
    /// Stop at the first malformed, refused or invalid record
    #[arg(long, help_heading = "Input", conflicts_with = "shard")]
    pub fail_fast: bool,
    /// Answer under the rules that were read, whatever a record's text or drawings may add
    #[arg(long, help_heading = "Input")]
    as_read: bool,
    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Search")]
    pub timeout: Option<Duration>,
    #[command(flatten)]
    pub read: ReadArgs,
    #[command(flatten)]
    pub write: OutputArgs,
    #[command(flatten)]
    pub triage: TriageArgs,
    #[command(flatten)]
    pub search: SearchArgs,
}

impl BatchArgs {
    pub fn pipeline(&self) -> Result<Pipeline> {
        let pipeline = self.search.pipeline()?.with_timeout(self.timeout).with_fail_fast(self.fail_fast);
        Ok(pipeline.with_as_read(self.as_read).with_rejects(self.triage.rejects.is_some()))
    }

    /// The inputs, with a folder's files in its place.
    pub fn all_inputs(&self) -> Result<Vec<Input>> {
        self.with_folders_listed(Input::all(&self.inputs))
    }

    /// The same for the files of a flag, such as `--against`.
    pub fn other_inputs(&self, paths: &[PathBuf]) -> Result<Vec<Input>> {
        self.with_folders_listed(paths.iter().map(|path| Input::new(path)).collect())
    }

    fn with_folders_listed(&self, inputs: Vec<Input>) -> Result<Vec<Input>> {
        let outputs = [&self.write.output, &self.triage.rejects, &self.triage.summary];
        let outputs: Vec<&Path> = outputs.into_iter().filter_map(Option::as_deref).collect();
        let mut files = Vec::new();
        for input in inputs {
            match input.folder() {
                Some(folder) => files.extend(input.files_in(folder, &self.read.options()?, &outputs)?),
                None => files.push(input),
            }
        }
        Ok(files)
    }
}
