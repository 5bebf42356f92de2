//! The flags of `xdoku bench`, and its course from them to its outputs.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use xdoku::Grids;
use xdoku::bench::{Contender, DataSet, Mode, Report, SavedRun, Settings, by_grade, measure, measure_cover};
use xdoku::cover::{TextProblem, Threads};
use xdoku::format::read_problem;
use xdoku::rate::Grade;
use xdoku_files::write::{extension, printable};

use super::load::{Loaded, load};
use super::solvers::{SolverArgs, mode};
use crate::args::{ReadArgs, seconds};
use crate::extension::{check_plain, check_writable};
use crate::input::Input;
use crate::output::Output;
use crate::report::say;
use crate::status::Status;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  xdoku bench easy.txt hard.txt
  xdoku bench hard.txt -s auto,dlx --item-choice fewest,first -j 1,2 --report bench.html
  xdoku bench hard.txt -s dlx --external 'mine=./solver' -o saved.json
  xdoku bench hard.txt -s dlx --external 'mine=./solver' --against saved.json
  xdoku bench queens.dlx --chart queens.svg")]
pub struct Bench {
    /// Files of puzzles, or exact-cover problems that end in .dlx [default: standard input]
    #[arg(value_name = "FILE")]
    inputs: Vec<PathBuf>,
    /// The files are exact-cover problems, whatever their names
    #[arg(long)]
    cover: bool,
    /// Prove uniqueness or count all covers, or find the first solution
    #[arg(long, default_value = "unique", value_parser = mode())]
    mode: Mode,
    /// Check each solver on up to this many puzzles of each file, before it is timed
    #[arg(long, value_name = "N", default_value_t = Settings::default().check as u32, value_parser = clap::value_parser!(u32).range(1..))]
    check: u32,
    /// The time for each solver on each file; a noisy one gets up to four times as much
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = seconds)]
    budget: Duration,
    /// The least number of timed laps
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..))]
    repeats: u16,
    /// When a solver gives up [default: 0.5 for a puzzle, 10 for an exact cover]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Replace each puzzle by a random isomorph, so that no solver profits from one orientation
    #[arg(long)]
    shuffle: bool,
    /// Rate the puzzles first, and time each grade of each file as a data set of its own
    #[arg(long)]
    by_grade: bool,
    /// Fixes the samples, the controls and the isomorphs
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Numbers of threads to try [default: 1, and with --report also one for each core]
    #[arg(short, long, value_name = "N", value_delimiter = ',', value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Vec<u16>,
    /// The solver that ratios are to [default: that of --against, else dlx, else the first]
    #[arg(long, value_name = "NAME")]
    baseline: Option<String>,
    /// Exit 1 if a ratio has fallen since this saved run, by more than the tolerance and the noise
    #[arg(long, value_name = "RUN.json")]
    against: Option<PathBuf>,
    /// How far a ratio may fall
    #[arg(long, value_name = "PERCENT", default_value = "10", requires = "against", value_parser = share)]
    tolerance: f64,
    /// [default: what the extension of -o says, else table]
    #[arg(long)]
    format: Option<Layout>,
    /// Write here
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Also write one self-contained page with charts
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Also write the chart of speed alone
    #[arg(long, value_name = "FILE.svg")]
    chart: Option<PathBuf>,
    /// No progress bar
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    solvers: SolverArgs,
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

fn share(percent: &str) -> Result<f64, &'static str> {
    let number = percent.trim_end_matches('%').parse().ok().filter(|number| (0.0..100.0).contains(number));
    number.map(|number: f64| number / 100.0).ok_or("expected a percentage below 100")
}

/// What the solvers race on.
enum Course {
    Puzzles(Loaded),
    Cover(String, TextProblem),
}

impl Bench {
    pub fn run(&self) -> Result<Status> {
        // Whatever can be refused is refused before the wait.
        let settings = self.settings();
        let layout = self.checked_outputs()?;
        let saved = self.against.as_deref().map(|path| read_saved(path, &settings)).transpose()?;
        let (courses, contenders) = if self.are_covers()? { self.covers()? } else { self.puzzles()? };
        let baseline = self.baseline(&contenders, saved.as_ref())?;

        let mut progress = crate::report::Report::new(self.quiet, false);
        let mut sets = Vec::new();
        for (done, course) in courses.iter().enumerate() {
            progress.progress(Some(done as f64 / courses.len() as f64), || "of the data sets".into());
            sets.extend(self.race(course, &contenders, &settings)?);
        }
        progress.close(|_| None);

        let mut report = Report::new(sets, settings, baseline).with_simd(self.solvers.simd_levels());
        let compared = saved.map_or(Ok(()), |saved| report.compare_with(saved, self.tolerance));
        self.write(&report, layout)?;
        compared?;
        Ok(Status::of(report.is_ok()))
    }

    fn settings(&self) -> Settings {
        let mut threads = match (&self.jobs[..], &self.report) {
            ([], None) => vec![1],
            ([], Some(_)) => vec![1, Threads::default().count()],
            (jobs, _) => jobs.iter().map(|&jobs| jobs.into()).collect(),
        };
        threads.sort_unstable();
        threads.dedup();
        Settings {
            mode: self.mode,
            check: self.check as usize,
            repeats: self.repeats.into(),
            budget: self.budget,
            timeout: self.timeout,
            shuffle: self.shuffle,
            seed: self.seed,
            threads,
        }
    }

    /// Checks that every output can be written, and returns the layout of the main one.
    fn checked_outputs(&self) -> Result<Layout> {
        let by_name = self.output.as_deref().and_then(|path| Layout::from_str(&extension(path)?, true).ok());
        let layout = self.format.or(by_name);
        check_plain(self.output.as_deref().filter(|_| layout.is_none()))?;
        for path in [&self.output, &self.report, &self.chart].into_iter().flatten() {
            check_writable(path, None)?;
            if !path.exists() {
                Output::new(Some(path))?;
            }
        }
        Ok(layout.unwrap_or(Layout::Table))
    }

    fn are_covers(&self) -> Result<bool> {
        let named = self.inputs.iter().filter(|path| extension(path).as_deref() == Some("dlx")).count();
        ensure!(
            self.cover || named == 0 || named == self.inputs.len(),
            "puzzles and exact covers need a run each; if all the files are exact covers, give --cover"
        );
        Ok(self.cover || named > 0)
    }

    fn covers(&self) -> Result<(Vec<Course>, Vec<Contender>)> {
        ensure!(!self.shuffle && !self.by_grade, "--shuffle and --by-grade are only for puzzles");
        let read = |input: Input| {
            let text = read_problem(input.stream()?, None).map_err(|error| input.locate(&error))?;
            Ok(Course::Cover(input.name, text))
        };
        Ok((
            Input::all(&self.inputs).into_iter().map(read).collect::<Result<_>>()?,
            self.solvers.for_covers()?,
        ))
    }

    fn puzzles(&self) -> Result<(Vec<Course>, Vec<Contender>)> {
        let options = self.read.options()?;
        let mut sets = Vec::new();
        for input in Input::all(&self.inputs) {
            sets.extend(load(&input, &options)?);
        }
        let contenders = match sets.iter().find(|set| set.puzzles.rules().has_constraints()) {
            Some(set) if self.shuffle => bail!("{}: --shuffle would not keep its constraints", set.name),
            Some(set) => {
                self.solvers.for_puzzles(Some(set.puzzles.rules())).with_context(|| set.name.clone())?
            }
            None => self.solvers.for_puzzles(None)?,
        };
        Ok((sets.into_iter().map(Course::Puzzles).collect(), contenders))
    }

    fn baseline<'a>(&self, contenders: &'a [Contender], saved: Option<&SavedRun>) -> Result<&'a str> {
        let named = |wanted: &str| contenders.iter().map(Contender::name).find(|&name| name == wanted);
        match self.baseline.as_deref().or(saved.map(SavedRun::baseline)) {
            Some(wanted) => {
                named(wanted).with_context(|| format!("the baseline {wanted} is not among the solvers"))
            }
            None => Ok(named("dlx").unwrap_or(contenders[0].name())),
        }
    }

    fn race(&self, course: &Course, contenders: &[Contender], settings: &Settings) -> Result<Vec<DataSet>> {
        let set =
            |name: &str, lines, measurements| DataSet { name: printable(name).into(), lines, measurements };
        match course {
            Course::Cover(name, text) => {
                let measurements =
                    measure_cover(text.problem(), contenders, settings).with_context(|| {
                        format!("{name}: auto ran out of time, so no answer can be checked: raise --timeout")
                    })?;
                Ok(vec![set(name, Vec::new(), measurements)])
            }
            Course::Puzzles(Loaded { name, puzzles, lines, .. }) if self.by_grade => {
                let of_grade = |(grade, places): (Option<Grade>, Vec<usize>)| {
                    let part: Grids = places.iter().map(|&place| puzzles.get(place)).collect();
                    let name = format!("{name} ({})", grade.map_or("unrated", Grade::name));
                    set(
                        &name,
                        places.iter().map(|&place| lines[place]).collect(),
                        measure(&part, contenders, settings),
                    )
                };
                Ok(by_grade(puzzles, settings).into_iter().map(of_grade).collect())
            }
            Course::Puzzles(Loaded { name, puzzles, lines, .. }) => {
                Ok(vec![set(name, lines.clone(), measure(puzzles, contenders, settings))])
            }
        }
    }

    fn write(&self, report: &Report, layout: Layout) -> Result<()> {
        let text = match layout {
            Layout::Table => report.to_text(),
            Layout::Markdown => report.to_markdown(),
            Layout::Csv => report.to_csv(),
            Layout::Json => report.to_json(),
        };
        Output::write_whole(self.output.as_deref(), text.as_bytes())?;
        if let Some(path) = &self.report {
            Output::write_whole(Some(path), report.to_html().as_bytes())?;
        }
        if let Some(path) = &self.chart {
            Output::write_whole(Some(path), report.to_svg().as_bytes())?;
        }
        // The log of a job that fails should say why.
        if self.output.is_some() || matches!(layout, Layout::Csv | Layout::Json) {
            report.findings().lines().for_each(say);
        }
        Ok(())
    }
}

fn read_saved(path: &Path, settings: &Settings) -> Result<SavedRun> {
    let input = Input::new(path);
    let saved = SavedRun::parse(&input.read_whole()?).with_context(|| input.name.clone())?;
    saved.check_settings(settings).with_context(|| input.name.clone())?;
    Ok(saved)
}
