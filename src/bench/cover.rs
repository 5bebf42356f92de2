//! Racing solvers on an exact-cover problem.

use xdoku_cover::{End, ItemChoice, Method, Problem, Search, TextProblem, Threads};
use xdoku_sudoku::solve::Tuning;

use super::clock::{Elapsed, timed};
use super::contender::{Contender, Source};
use super::fault::{Fault, FaultKind, unless_it_panics};
use super::measurement::{Lap, Measurement};
use super::process::{self, Ending};
use super::race::{Entrant, Runner, race};
use super::settings::{Mode, Settings};

/// Problems with known counts, which a program that only prints one number can't pass.
const CONTROLS: [(&str, u8); 3] = [
    ("a b c\na b\nb c\na c\n", 0),
    ("a b c\na b\nb c\nc\n", 1),
    ("a b c\na\nb\nc\na b\nb c\na c\na b c\n", 5),
];

/// Checks and times the contenders on a problem, for each number of threads. It leaves out those that solve only
/// Sudoku. `None` if `auto` runs out of time on the problem, so that there is no count to check the others against.
pub fn measure_cover(
    problem: &Problem,
    contenders: &[Contender],
    settings: &Settings,
) -> Option<Vec<Measurement>> {
    let referee = Searcher::Ours(Method::Auto, Tuning::default(), Threads::default());
    let truth = referee.search(problem, settings).ok()??.solutions;
    let mut entrants = Vec::new();
    for contender in contenders {
        for threads in contender.thread_counts(&settings.threads) {
            let searcher = match &contender.source {
                Source::Strategy(strategy, tuning) => {
                    let Some(method) = strategy.cover_method() else { continue };
                    Searcher::Ours(method, *tuning, Threads::new(threads))
                }
                Source::Command(command) => Searcher::Outside(command),
                Source::Solver(_) => continue,
            };
            let mut measurement = Measurement::new(contender, threads);
            match searcher.check_controls(settings) {
                Ok(controls) => measurement.controls = controls,
                Err(fault) => measurement.fail(fault),
            }
            entrants
                .push(Entrant::new(measurement, CoverRunner { searcher, problem, truth: &truth, settings }));
        }
    }
    let mut measurements = race(entrants, settings);
    for measurement in measurements.iter_mut().filter(|measurement| !measurement.laps.is_empty()) {
        measurement.checked = 1;
        measurement.solutions = Some(truth.clone());
    }
    Some(measurements)
}

enum Searcher<'a> {
    Ours(Method, Tuning, Threads),
    Outside(&'a str),
}

/// What one search came to.
struct Searched {
    /// The count in decimal. When any solution will do, it is 0 or 1.
    solutions: String,
    nodes: Option<u64>,
    updates: Option<u64>,
    elapsed: Elapsed,
    stderr: String,
}

fn fault(kind: FaultKind, received: String, stderr: String) -> Fault {
    Fault { kind, index: Some(0), puzzle: String::new(), expected: String::new(), received, stderr }
}

impl Searcher<'_> {
    /// Returns how many it got right.
    fn check_controls(&self, settings: &Settings) -> Result<usize, Fault> {
        let mut right = 0;
        for (text, count) in CONTROLS {
            let control = TextProblem::parse(text.as_bytes()).expect("the controls are well formed");
            let truth = if settings.mode == Mode::First { count.min(1) } else { count };
            let searched = self.checked_search(control.problem(), &truth.to_string(), settings);
            let searched = searched.map_err(|fault| Fault {
                index: None,
                puzzle: control.problem().to_string(),
                ..fault
            })?;
            right += usize::from(searched.is_some());
        }
        Ok(right)
    }

    fn checked_search(
        &self,
        problem: &Problem,
        truth: &str,
        settings: &Settings,
    ) -> Result<Option<Searched>, Fault> {
        let checked = match self.search(problem, settings) {
            Ok(Some(searched)) if searched.solutions != truth => {
                Err(fault(FaultKind::Wrong, searched.solutions, searched.stderr))
            }
            other => other,
        };
        checked.map_err(|fault| Fault { expected: truth.into(), ..fault })
    }

    /// `None` if time ran out.
    fn search(&self, problem: &Problem, settings: &Settings) -> Result<Option<Searched>, Fault> {
        match self {
            Self::Ours(method, tuning, threads) => {
                unless_it_panics(|| search_here(problem, *method, *tuning, threads, settings))
                    .map_err(|panic| fault(FaultKind::Crashed, panic, String::new()))
            }
            Self::Outside(command) => search_outside(problem, command, settings),
        }
    }
}

fn search_here(
    problem: &Problem,
    method: Method,
    tuning: Tuning,
    threads: &Threads,
    settings: &Settings,
) -> Option<Searched> {
    let search = Search::new(problem)
        .with_method(method)
        .with_item_choice(tuning.item_choice())
        .with_simd(tuning.simd())
        .with_seed(settings.seed)
        .with_timeout(Some(settings.cover_timeout()));
    let is_auto = method == Method::Auto && tuning.item_choice() == ItemChoice::Fewest;
    let (tally, elapsed) = timed(threads.count(), || match settings.mode {
        Mode::Unique => search.tally(threads),
        Mode::First if is_auto => search.any(threads).1,
        // `any` branches by weights of its own, which would hide the item choice.
        Mode::First => search.with_limit(Some(1)).tally(threads),
    });
    (tally.end() != End::Timeout).then(|| Searched {
        solutions: tally.count().to_string(),
        nodes: Some(tally.nodes()),
        updates: Some(tally.updates()),
        elapsed,
        stderr: String::new(),
    })
}

fn search_outside(problem: &Problem, command: &str, settings: &Settings) -> Result<Option<Searched>, Fault> {
    let ran = process::run(command, problem.to_string().into(), settings.cover_timeout());
    let last_line = ran.stdout.lines().rfind(|line| !line.trim().is_empty());
    let count = last_line
        .and_then(|line| words(line).map(|word| word.trim_start_matches(">=")).find(|word| is_number(word)));
    if let Ending::Stopped(_) = ran.ending {
        return Ok(None);
    }
    if !ran.ending.is_clean(count.is_some()) {
        return Err(fault(FaultKind::Crashed, ran.ending.words(), ran.stderr));
    }
    let solutions = match count {
        Some(count) if settings.mode == Mode::First && count != "0" => "1".into(),
        Some(count) => count.into(),
        None => {
            let line: String = last_line.unwrap_or("no output").chars().take(200).collect();
            return Err(fault(FaultKind::Wrong, line, ran.stderr));
        }
    };
    let stated = |name| number_before(name, last_line?).or_else(|| number_before(name, &ran.stderr));
    let nodes = stated("nodes");
    let updates = stated("updates");
    Ok(Some(Searched { solutions, nodes, updates, elapsed: ran.elapsed, stderr: ran.stderr }))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_whitespace().map(|word| word.trim_end_matches([',', '.', ';']))
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The last number that is followed by this word, as in `1234 nodes`. Knuth's programs and `xdoku cover --stats` say so.
fn number_before(name: &str, text: &str) -> Option<u64> {
    words(text).zip(words(text).skip(1)).filter(|&(_, next)| next == name).last()?.0.parse().ok()
}

struct CoverRunner<'a> {
    searcher: Searcher<'a>,
    problem: &'a Problem,
    truth: &'a str,
    settings: &'a Settings,
}

impl Runner for CoverRunner<'_> {
    fn lap(&mut self, count: usize) -> Result<Option<Lap>, Fault> {
        let mut elapsed = Elapsed::default();
        let mut nodes = Some(0);
        let mut updates = Some(0);
        for _ in 0..count {
            let Some(searched) = self.searcher.checked_search(self.problem, self.truth, self.settings)?
            else {
                return Ok(None);
            };
            let add = |total: Option<u64>, more: Option<u64>| total?.checked_add(more?);
            elapsed += searched.elapsed;
            nodes = add(nodes, searched.nodes);
            updates = add(updates, searched.updates);
        }
        Ok(Some(Lap { nodes, updates, ..Lap::new(count, elapsed) }))
    }

    fn fair_count(&self, wanted: usize) -> usize {
        wanted.max(1)
    }
}
