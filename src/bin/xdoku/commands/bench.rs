//! `xdoku bench`

mod load;
mod page;
mod plot;
mod results;
mod tables;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use load::{Loaded, load};
use results::{DataSet, Results};
use xdoku::batch::Threads;
use xdoku::bench::{Contender, Mode, Settings, by_grade, measure};
use xdoku::cover::ItemChoice;
use xdoku::format::write::{extension, printable};
use xdoku::rate::Grade;
use xdoku::{Grids, SimdLevel, Strategy, Tuning};

use crate::args::{self, ReadArgs, one_of, seconds};
use crate::extension::{check_plain, check_writable};
use crate::input::Input;
use crate::output::Output;
use crate::report::Report;
use crate::status::Status;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  xdoku bench easy.txt hard.txt
  xdoku bench hard.txt -s auto,dlx --item-choice fewest,first -j 1,2 --report bench.html
  xdoku bench sudoku.csv --by-grade
  xdoku bench hard.txt -s auto --shuffle --external 'mine=./solver' --baseline mine")]
pub struct Bench {
    /// The data sets [default: standard input]
    #[arg(value_name = "FILE")]
    inputs: Vec<PathBuf>,
    /// The strategies [default: all that take the rules]
    #[arg(short, long, value_delimiter = ',', value_parser = args::strategy())]
    strategy: Vec<Strategy>,
    /// Also time a shell command that reads puzzle lines and writes a solution, verdict or count for each
    #[arg(long, value_name = "NAME=COMMAND")]
    external: Vec<String>,
    /// The solver that ratios are to [default: dlx if it runs, else the first]
    #[arg(long, value_name = "NAME")]
    baseline: Option<String>,
    /// Prove uniqueness, or find the first solution
    #[arg(long, default_value = "unique", value_parser = one_of([("unique", Mode::Unique), ("first", Mode::First)]))]
    mode: Mode,
    /// The time for each solver on each file; a slow one gets a smaller sample
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = seconds)]
    budget: Duration,
    /// Timed laps
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..))]
    repeats: u16,
    /// Replace each puzzle by a random isomorph, so that no solver profits from one orientation
    #[arg(long)]
    shuffle: bool,
    /// Rate the puzzles first, and time each grade of each file as a data set of its own
    #[arg(long)]
    by_grade: bool,
    /// Fixes the sample and the isomorphs
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Numbers of threads to try [default: 1, and with --report also one for each core]
    #[arg(short, long, value_name = "N", value_delimiter = ',', value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Vec<u16>,
    /// Vector levels to try, for auto and sliced [default: the widest]
    #[arg(long, value_name = "LEVEL", value_delimiter = ',', value_parser = args::simd_level())]
    simd: Vec<SimdLevel>,
    /// Branching rules to try, for dlx [default: fewest]
    #[arg(long, value_name = "RULE", value_delimiter = ',', value_parser = args::item_choice())]
    item_choice: Vec<ItemChoice>,
    /// [default: what the extension of -o says, else table]
    #[arg(long)]
    format: Option<Layout>,
    /// Write here
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Also write one self-contained page with charts
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Also write the chart of throughput alone
    #[arg(long, value_name = "FILE.svg")]
    chart: Option<PathBuf>,
    /// No progress bar
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    read: ReadArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Layout {
    Table,
    Csv,
    Json,
    #[value(alias = "md")]
    Markdown,
}

impl Bench {
    pub fn run(&self) -> Result<Status> {
        let (options, mut loaded) = (self.read.options()?, Vec::new());
        for input in Input::all(&self.inputs) {
            loaded.extend(load(&input, &options)?);
        }
        let (contenders, settings) = (self.contenders(&self.strategies(&loaded)?)?, self.settings());
        let named = |wanted: &str| contenders.iter().map(Contender::name).find(|&name| name == wanted);
        let baseline = match &self.baseline {
            Some(wanted) => {
                named(wanted).with_context(|| format!("the baseline {wanted} is not among the solvers"))?
            }
            None => named("dlx").unwrap_or(contenders[0].name()),
        };
        let by_name = self.output.as_deref().and_then(|path| Layout::from_str(&extension(path)?, true).ok());
        check_plain(self.output.as_deref().filter(|_| self.format.or(by_name).is_none()))?;
        // A path that can't be written should show before the wait, not after.
        for path in
            [&self.output, &self.report, &self.chart].into_iter().flatten().filter(|path| !path.exists())
        {
            Output::new(Some(path))?;
        }
        [&self.output, &self.report, &self.chart]
            .into_iter()
            .flatten()
            .try_for_each(|path| check_writable(path, None))?;
        let (count, mut progress, mut sets) = (loaded.len(), Report::new(self.quiet, false), Vec::new());
        for (done, Loaded { name, puzzles, lines }) in loaded.into_iter().enumerate() {
            progress.progress(Some(done as f64 / count as f64), || name.clone());
            let name = printable(&name);
            if !self.by_grade {
                sets.push(DataSet {
                    name: name.into(),
                    measurements: measure(&puzzles, &contenders, &settings),
                    lines,
                });
                continue;
            }
            for (grade, places) in by_grade(&puzzles, &settings) {
                let part: Grids = places.iter().map(|&place| puzzles.get(place)).collect();
                sets.push(DataSet {
                    name: format!("{name} ({})", grade.map_or("unrated", Grade::name)),
                    measurements: measure(&part, &contenders, &settings),
                    lines: places.iter().map(|&place| lines[place]).collect(),
                });
            }
        }
        progress.close(|_| None);

        let simd = if self.simd.is_empty() { vec![SimdLevel::detect()] } else { self.simd.clone() };
        let results = Results { sets, settings, baseline: baseline.into(), simd };
        let text = match self.format.or(by_name).unwrap_or(Layout::Table) {
            Layout::Table => tables::text(&results, false),
            Layout::Markdown => tables::text(&results, true),
            Layout::Csv => tables::csv(&results),
            Layout::Json => tables::json(&results),
        };
        Output::write_whole(self.output.as_deref(), text.as_bytes())?;
        if let Some(path) = &self.report {
            Output::write_whole(Some(path), page::html(&results)?.as_bytes())?;
        }
        if let Some(path) = &self.chart {
            Output::write_whole(Some(path), plot::throughput(&results)?.as_bytes())?;
        }
        Ok(Status::of(results.rows().all(|row| row.measurement.fault.is_none())))
    }

    fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        (settings.mode, settings.budget, settings.repeats) =
            (self.mode, self.budget.min(Duration::from_secs(86_400)), self.repeats.into());
        (settings.shuffle, settings.seed) = (self.shuffle, self.seed);
        settings.threads = match (&self.jobs[..], &self.report) {
            ([], None) => vec![1],
            ([], Some(_)) => vec![1, Threads::default().count()],
            (jobs, _) => jobs.iter().map(|&jobs| jobs.into()).collect(),
        };
        settings.threads.sort_unstable();
        settings.threads.dedup();
        settings
    }

    /// Those that are asked for, or else all that take these puzzles.
    fn strategies(&self, loaded: &[Loaded]) -> Result<Vec<Strategy>> {
        let Some(Loaded { name, puzzles, .. }) =
            loaded.iter().find(|set| set.puzzles.rules().has_constraints())
        else {
            return Ok(if self.strategy.is_empty() { Strategy::ALL } else { &self.strategy }.into());
        };
        ensure!(!self.shuffle, "{name}: --shuffle would not keep its constraints");
        self.strategy
            .iter()
            .try_for_each(|strategy| strategy.check(puzzles.rules()))
            .with_context(|| name.clone())?;
        let able = Strategy::ALL.iter().copied().filter(|strategy| strategy.takes_constraints());
        Ok(if self.strategy.is_empty() { able.collect() } else { self.strategy.clone() })
    }

    /// Each strategy with each setting of the knobs that it heeds, and then the external programs.
    fn contenders(&self, strategies: &[Strategy]) -> Result<Vec<Contender>> {
        let mut contenders = Vec::new();
        for &strategy in strategies {
            let mut tunings: Vec<(&str, Tuning)> = match strategy {
                Strategy::Auto | Strategy::Sliced => self
                    .simd
                    .iter()
                    .map(|&level| Ok((level.name(), args::tuning(Some(level))?)))
                    .collect::<Result<_>>()?,
                Strategy::Dlx => {
                    let name = |choice| if choice == ItemChoice::First { "first" } else { "" };
                    self.item_choice
                        .iter()
                        .map(|&choice| (name(choice), Tuning::default().with_item_choice(choice)))
                        .collect()
                }
                _ => Vec::new(),
            };
            tunings.extend(tunings.is_empty().then(|| ("", Tuning::default())));
            for (knob, tuning) in tunings {
                let name = if knob.is_empty() { strategy.to_string() } else { format!("{strategy}/{knob}") };
                contenders.push(Contender::new(name, move || strategy.solver(tuning)));
            }
        }
        for external in &self.external {
            let parts =
                external.split_once('=').filter(|(name, command)| !name.is_empty() && !command.is_empty());
            let (name, command) = parts.context("--external takes NAME=COMMAND")?;
            contenders.push(Contender::external(printable(name), command));
        }
        for (index, contender) in contenders.iter().enumerate() {
            ensure!(
                contenders[..index].iter().all(|other| other.name() != contender.name()),
                "two solvers are named {}",
                contender.name()
            );
        }
        Ok(contenders)
    }
}
