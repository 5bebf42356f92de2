//! `xdoku generate`

use std::borrow::Cow;
use std::hash::{BuildHasher, RandomState};
use std::ops::{Range, RangeInclusive};

use anyhow::{Result, bail};
use xdoku::make::{Generated, Generator, Symmetry};
use xdoku::{BoardError, Rules};

use crate::Status;
use crate::args::{BoardArgs, OutputArgs, SearchArgs, one_of};
use crate::output::Output;
use crate::printer::{Format, Printer, Subject};
use crate::report::Report;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  xdoku generate -n 1000 --seed 1 -o puzzles.txt
  xdoku generate --symmetry rotate180 --givens 24..28
  xdoku generate -n 10 --size 6 --variant diagonal")]
pub struct Generate {
    /// How many
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// A seed gives the same puzzles on any processor and any number of threads [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The pattern of the givens
    #[arg(long, default_value = "none", num_args = 0..=1, default_missing_value = "rotate180")]
    #[arg(value_parser = one_of(Symmetry::ALL.iter().map(|&symmetry| (symmetry.name(), symmetry))))]
    symmetry: Symmetry,
    /// How many givens, both ends included; where no minimal puzzle has that many, one is filled up to it
    #[arg(long, value_name = "MIN..MAX", value_parser = range)]
    givens: Option<RangeInclusive<usize>>,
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
        let (rules, crew): (Rules, _) = (self.board.options()?.rules()?, self.search.crew()?);
        if self.write.shard.is_some() && self.seed.is_none() {
            bail!("--shard needs --seed, so that the shards are parts of one run");
        }
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(0) >> 32);
        let generator = Generator::new(&rules, seed)
            .with_symmetry(self.symmetry)
            .with_givens(self.givens.clone().unwrap_or(0..=usize::MAX));
        let mut output = Output::new(self.write.output.as_deref())?;
        let lone = if self.count == 1 && output.is_terminal() { Format::Grid } else { Format::Line };
        let format = self.write.asked_format().unwrap_or(lone);
        let (printer, shard) =
            (Printer::new(format, &[], std::iter::empty(), &output), self.write.shard.unwrap_or_default());
        let mut numbers = shard.of(self.count);
        let count = numbers.end - numbers.start;
        printer.start(&mut output, shard.is_first(), numbers.start)?;
        let (symbols, mut report) = (
            self.board.symbols.clone().unwrap_or_default(),
            Report::new(self.write.quiet, output.is_terminal()),
        );

        let make = |numbers: &mut Range<u64>, made: &mut Option<Result<Vec<Generated>, BoardError>>| {
            *made = Some(crew.with_engine(|engine| generator.generate(engine, numbers.clone())));
        };
        // Puzzles are dug in step, so each question is a batch only if there are many.
        let wanted = match (rules.is_classic() && self.search.is_batched(), self.symmetry, &self.givens) {
            (true, Symmetry::None, None) => 4096,
            (true, ..) => 256,
            (false, ..) => 1,
        };
        let least_size = count.div_ceil(crew.threads().count() as u64).min(wanted) as usize;
        let Ok(()) = crew.threads().stream(&mut numbers, least_size, make, |made| {
            let mut bytes = Vec::new();
            for made in made.take().transpose()?.unwrap_or_default() {
                let subject = Subject {
                    puzzle: Some(made.puzzle().clone()),
                    symbols: Cow::Borrowed(&symbols),
                    ..Subject::default()
                };
                printer.puzzle(&mut bytes, &subject, "unique", Some(made.solution()));
                report.tally.add(if made.is_minimal() { "minimal" } else { "not minimal" }, 1);
            }
            report.puzzles_done(Some(report.tally.total() as f64 / count as f64));
            output.write(&bytes).and_then(|()| output.flush())
        })?;
        output.finish()?;
        if let spare @ 1.. = report.tally.of("not minimal") {
            report.say(format_args!("xdoku: {spare} of the puzzles are not minimal, since no minimal one with such givens turned up"));
        }
        if self.seed.is_none() && !self.write.quiet {
            report.say(format_args!("seed {seed}"));
        }
        report.close_with_verdicts();
        Ok(Status::Positive)
    }
}
