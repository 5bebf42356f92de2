//! `xdoku generate`

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};
use xdoku::Rules;
use xdoku::format::write::Format;
use xdoku::make::{Generator, Symmetry};
use xdoku::pipeline::{Boards, Pipeline, RunError, Source};
use xdoku::task::{self, Task};
use xdoku_files::write::Columns;

use crate::args::{BandArgs, BoardArgs, OutputArgs, SearchArgs, SeedArgs, one_of, seconds};
use crate::console::Console;
use crate::input::read_pattern;
use crate::notes::Notes;
use crate::report::Report;
use crate::status::Status;
use crate::triage::Triage;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  xdoku generate -n 1000 --seed 1 -o puzzles.txt
  xdoku generate --symmetry rotate180 --givens 24..28
  xdoku generate -n 100000 --givens 24..50 --spread --distinct -o train.csv
  xdoku generate -n 100 --grade hard -o hard.csv
  xdoku generate -n 24 --symmetry --title Holidays -o book.html
  xdoku generate -n 20 --pattern shape.txt --rating 7..
  xdoku generate -n 10 --regions random
  xdoku generate -n 10 --size 6 --variant diagonal")]
pub struct Generate {
    /// How many
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: u64,
    #[command(flatten)]
    seed: SeedArgs,
    /// The symmetry of the givens
    #[arg(long, default_value = "none", num_args = 0..=1, default_missing_value = "rotate180")]
    #[arg(value_parser = one_of(Symmetry::ALL.iter().map(|&symmetry| (symmetry.name(), symmetry))))]
    symmetry: Symmetry,
    /// How many givens, both ends included; where no minimal puzzle has that many, one is filled up to it
    #[arg(long, value_name = "MIN..MAX", value_parser = range)]
    givens: Option<RangeInclusive<usize>>,
    /// Take each count of --givens equally often; the puzzles are not minimal, and no two are on the same grid
    #[arg(long, requires = "givens")]
    spread: bool,
    /// Givens on exactly this board's filled cells: a file, or the board itself, where x may mark a given
    #[arg(long, value_name = "BOARD", allow_hyphen_values = true, conflicts_with_all = ["symmetry", "givens", "spread"])]
    pattern: Option<PathBuf>,
    /// No two are isomorphs; it is an error if there are not that many
    #[arg(long, conflicts_with = "shard")]
    distinct: bool,
    /// Give up on a puzzle after this long, and write `timeout` in its place
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Search")]
    timeout: Option<Duration>,
    #[command(flatten)]
    band: BandArgs,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    write: OutputArgs,
    #[command(flatten)]
    search: SearchArgs,
}

fn range(text: &str) -> Result<RangeInclusive<usize>> {
    let (min, max) = text.split_once("..=").or(text.split_once("..")).unwrap_or((text, text));
    let bound = |text: &str, open| if text.is_empty() { Ok(open) } else { text.parse() };
    let range = bound(min, 0)?..=bound(max, usize::MAX)?;
    if range.is_empty() {
        bail!("MIN is greater than MAX");
    }
    Ok(range)
}

impl Generate {
    pub fn run(&self) -> Result<Status> {
        let options = self.board.options_to_make()?;
        let pipeline = self.search.pipeline()?.with_timeout(self.timeout);
        let pattern = self.pattern.as_deref().map(|pattern| read_pattern(pattern, &options)).transpose()?;
        let rules =
            pattern.as_ref().map_or_else(|| options.rules(), |pattern| Ok(pattern.rules().clone()))?;
        let seed = self.seed.choose(&self.write)?;
        let givens = self.givens.clone().unwrap_or(0..=usize::MAX);
        let generator = Generator::new(&rules, seed).with_symmetry(self.symmetry).with_givens(givens);
        let generator = pattern.iter().fold(generator, Generator::with_pattern);
        let generator = generator.with_random_regions(self.board.has_random_regions());
        let task = task::Generate::new(generator.with_spread(self.spread)).with_distinct(self.distinct);
        if self.write.shard.is_some() && !task.allows_shards() {
            let flag = if self.spread { "--spread" } else { "--pattern" };
            bail!("on this board {flag} can't be sharded, since two shards could take the same grid");
        }
        match self.band.band() {
            Some(band) => self.write_all(&task::GenerateRated::new(task, band), &rules, &pipeline),
            None => self.write_all(&task, &rules, &pipeline),
        }
    }

    fn write_all(&self, task: &impl Task, rules: &Rules, pipeline: &Pipeline) -> Result<Status> {
        let numbers = self.write.shard.unwrap_or_default().of(self.count);
        let count = numbers.end - numbers.start;
        let mut blanks =
            Boards::blank(rules, numbers).with_symbols(self.board.symbols.clone().unwrap_or_default());

        let asked = self.write.format_for(task.schema())?;
        let mut output = self.write.open()?;
        let format = asked.unwrap_or(if self.count == 1 && output.is_terminal() {
            Format::Grid
        } else {
            Format::Line
        });
        let report = Report::new(self.write.quiet, output.is_terminal());
        let mut notes = Notes::new(report, Triage::default(), &());
        notes.begin("<generated>");
        notes.follow(move |done| Some(done.total() as f64 / count as f64));
        let mut columns = Columns::new(task.schema());
        blanks.sample().iter().for_each(|batch| columns.learn(batch));
        let mut console = Console::new(self.write.writer(&mut output, format, &columns, self.count)?, notes);
        let summary = match pipeline.run(&mut blanks, task, &mut console) {
            Err(RunError::Sink(error)) => return Err(error.into()),
            ended => ended?,
        };
        let Console { writer, notes, .. } = console;
        writer.finish()?;
        output.finish()?;

        if let spare @ 1.. = summary.count("not minimal")
            && !self.spread
        {
            notes.report.say(format_args!("xdoku: {spare} of the puzzles {} not minimal, since no minimal one with such givens turned up", if spare == 1 { "is" } else { "are" }));
        }
        notes.close()
    }
}
