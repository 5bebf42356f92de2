//! `xdoku generate`

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};
use xdoku::Rules;
use xdoku::format::ReadOptions;
use xdoku::format::write::Format;
use xdoku::make::{Generator, Symmetry};
use xdoku::pipeline::{Boards, Pipeline, RunError, Source};
use xdoku::rate::{Band, Grade};
use xdoku::task::{self, Exclusions, Task};
use xdoku_files::write::Columns;

use crate::against::AgainstArgs;
use crate::args::{BoardArgs, OutputArgs, SearchArgs, SeedArgs, grade, one_of, seconds};
use crate::console::Console;
use crate::input::{Input, read_pattern};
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
  xdoku generate -n 900 --grade easy,medium,hard --against train.csv -o test.csv
  xdoku generate -n 24 --symmetry --title Holidays -o book.html
  xdoku generate -n 20 --pattern shape.txt --rating 7..
  xdoku generate -n 10 --regions random
  xdoku generate -n 10 --size 6 --variant diagonal
  xdoku generate -n 24 --variant killer --symmetry --grade easy,medium,hard -o killers.html")]
pub struct Generate {
    /// How many
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: u64,
    #[command(flatten)]
    seed: SeedArgs,
    /// The symmetry of the givens, or of a killer's cages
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
    /// Only puzzles with a rating in this range, both ends included, as 2.6..4.4 or 8..
    #[arg(long, value_name = "MIN..MAX")]
    rating: Option<Band>,
    /// Only puzzles of this grade, or of several in equal shares, as easy,hard
    #[arg(long, value_name = "NAMES", value_delimiter = ',', conflicts_with = "rating", value_parser = grade())]
    grade: Vec<Grade>,
    /// No isomorph of the puzzles in this file, and no puzzle on their solution grids
    #[arg(long, value_name = "FILE")]
    against: Vec<PathBuf>,
    #[command(flatten)]
    other: AgainstArgs,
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
        let generator = self.board.clues()?.into_iter().fold(generator, Generator::with_clues);
        let mut task = task::Generate::new(generator.with_spread(self.spread)).with_distinct(self.distinct);
        if self.write.shard.is_some() && !task.allows_shards() {
            let flag = if self.spread { "--spread" } else { "--pattern" };
            bail!("on this board {flag} can't be sharded, since two shards could take the same grid");
        }
        if !self.against.is_empty() {
            task = task.against(self.exclusions(&options)?);
        }
        let rated = match self.rating {
            Some(band) => task::GenerateRated::new(task, band),
            None if self.grade.is_empty() => return self.write_all(&task, &rules, &pipeline),
            None => task::GenerateRated::of_grades(task, &self.grade),
        };
        self.write_all(&rated, &rules, &pipeline)
    }

    fn exclusions(&self, options: &ReadOptions) -> Result<Exclusions> {
        let exclusions = Exclusions::default();
        let output = self.write.output.as_deref();
        for path in &self.against {
            let input = Input::new(path);
            if output.is_some_and(|output| input.is(output)) {
                bail!("{}: the new puzzles would replace the file of --against", input.name);
            }
            let files = match input.folder() {
                Some(folder) => input.files_in(folder, options, output.as_slice())?,
                None => vec![input],
            };
            for file in &files {
                self.other.show_with(&exclusions, file, options.clone(), &self.search.pipeline()?)?;
            }
        }
        Ok(exclusions)
    }

    fn write_all(&self, task: &impl Task, rules: &Rules, pipeline: &Pipeline) -> Result<Status> {
        let numbers = self.write.shard.unwrap_or_default().of(self.count);
        let count = numbers.end - numbers.start;
        let mut blanks =
            Boards::blank(rules, numbers).with_symbols(self.board.symbols.clone().unwrap_or_default());

        let asked = self.write.format_for(task.schema())?;
        let mut output = self.write.open()?;
        let has_clues = self.board.clues()?.is_some() || rules.has_own_clues();
        let format = asked.unwrap_or(if self.count == 1 && output.is_terminal() && !has_clues {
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

        // Overlapping grids are not meant to be minimal if anything else is asked of them.
        let overlap = blanks.sample().iter().any(|batch| batch.puzzles().rules().shape().is_overlapping());
        if let spare @ 1.. = summary.count("not minimal")
            && !self.spread
            && !overlap
            && self.board.clues()?.is_none()
        {
            notes.report.say(format_args!("xdoku: {spare} of the puzzles {} not minimal, since no minimal one with such givens turned up", if spare == 1 { "is" } else { "are" }));
        }
        notes.close()
    }
}
