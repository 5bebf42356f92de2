//! A Sudoku solver that is another program.

use std::ops::Range;
use std::time::Duration;

use xdoku_sudoku::board::{Shape, Symbols};
use xdoku_sudoku::solve::Verdict;

use super::workload::{Judged, Workload, write_puzzle};
use crate::bench::clock::Elapsed;
use crate::bench::fault::{Fault, FaultKind};
use crate::bench::measurement::Lap;
use crate::bench::process::{self, Ending};
use crate::bench::settings::Settings;

/// The verdicts that a program may state. Giving up is no answer.
const ANSWERS: [Verdict; 5] =
    [Verdict::Unique, Verdict::Multiple, Verdict::Solved, Verdict::Unsolvable, Verdict::Invalid];
/// Each run of the check has this many times the puzzles of the one before, which says how long to wait for it.
const GROWTH: usize = 8;
/// A program may take this many times as long as its pace so far promises.
const PACE_SLACK: f64 = 10.0;
/// The most characters of a wrong line that are shown.
const MOST_SHOWN: usize = 1_500;
/// What is added to a right solution of a puzzle that has several.
const ONE_OF_SEVERAL: &str =
    "\nThat is a solution, but not the only one. For a program that finds just one, give --mode first.";

#[derive(Clone)]
pub(super) struct Outside<'a> {
    command: &'a str,
    /// What any run may take. An interpreter may be slow to start.
    least_patience: Duration,
    /// The puzzles of its longest run so far, and the wall seconds for each of them.
    longest_run: usize,
    pace: f64,
}

impl<'a> Outside<'a> {
    pub fn new(command: &'a str, settings: &Settings) -> Self {
        Self {
            command,
            least_patience: settings.puzzle_timeout().saturating_mul(10),
            longest_run: 0,
            pace: 0.0,
        }
    }

    /// Gives the program ever longer starts of the workload, and last the whole of it in one run.
    pub fn check(&mut self, workload: &mut Workload) -> Result<Judged, Fault> {
        let shorter = |&length: &usize| (length > 1).then(|| length.div_ceil(GROWTH));
        let lengths: Vec<usize> = std::iter::successors(Some(workload.len()), shorter).collect();
        let mut judged = Judged::default();
        for length in lengths.into_iter().rev() {
            judged = match self.run(workload, 0..length) {
                Ok((judged, _)) => judged,
                Err(fault) if fault.kind == FaultKind::Crashed => {
                    return Err(self.first_crash(workload, length, fault));
                }
                Err(fault) => return Err(fault),
            };
        }
        Ok(judged)
    }

    /// A program that crashes may lose the output in its buffer, so its lines do not say which puzzle did it. This finds
    /// the shortest start of the workload that it fails on, by halving.
    fn first_crash(&mut self, workload: &mut Workload, mut failing: usize, mut fault: Fault) -> Fault {
        let mut passing = self.longest_run;
        while passing + 1 < failing {
            let middle = passing.midpoint(failing);
            match self.run(workload, 0..middle) {
                Ok(_) => passing = middle,
                Err(earlier) if earlier.kind == FaultKind::Crashed => {
                    failing = middle;
                    fault = earlier;
                }
                Err(other) => return other,
            }
        }
        Fault { stderr: fault.stderr, ..workload.fault(FaultKind::Crashed, failing - 1, fault.received) }
    }

    /// The program runs twice: on the puzzle after these places alone, and on the places and that puzzle. The difference
    /// leaves out its start-up.
    pub fn lap(&mut self, workload: &mut Workload, places: Range<usize>) -> Result<Lap, Fault> {
        let (_, start_up) = self.run(workload, places.end..places.end + 1)?;
        let (_, whole) = self.run(workload, places.start..places.end + 1)?;
        // If start-up is nearly all of it, the difference can be negative by chance.
        let charged = (whole.charged - start_up.charged).max(whole.charged / 100.0);
        let wall = (whole.wall - start_up.wall).max(charged.min(whole.wall));
        Ok(Lap { start_up_seconds: start_up.charged, ..Lap::new(places.len(), Elapsed { charged, wall }) })
    }

    /// Feeds the program the puzzles at these places, and judges its answers.
    fn run(&mut self, workload: &mut Workload, places: Range<usize>) -> Result<(Judged, Elapsed), Fault> {
        let mut input = Vec::new();
        for (place, puzzle) in places.clone().zip(workload.batch(places.clone()).iter()) {
            write_puzzle(&mut input, &puzzle)
                .map_err(|error| workload.fault(FaultKind::Crashed, place, error))?;
            input.push(b'\n');
        }
        let promised = Duration::from_secs_f64(PACE_SLACK * self.pace * places.len() as f64);
        let ran = process::run(self.command, input, self.least_patience.saturating_add(promised));
        let judged = judge(workload, places.clone(), &ran.stdout, &ran.ending)
            .map_err(|fault| Fault { stderr: ran.stderr, ..fault })?;
        if places.len() > self.longest_run {
            self.longest_run = places.len();
            self.pace = ran.elapsed.wall / places.len() as f64;
        }
        Ok((judged, ran.elapsed))
    }
}

fn judge(
    workload: &mut Workload,
    places: Range<usize>,
    output: &str,
    ending: &Ending,
) -> Result<Judged, Fault> {
    let lines: Vec<&str> = output.lines().collect();
    let last_place = places.end - 1;
    // Status 1 is how a program may say that some answer was negative.
    if !ending.is_clean(lines.len() == places.len()) {
        let kind = if let Ending::Stopped(_) = ending { FaultKind::Hung } else { FaultKind::Crashed };
        return Err(workload.fault(kind, last_place.min(places.start + lines.len()), ending.words()));
    }
    let shown = |line: &str| {
        if line.trim().is_empty() {
            "an empty line".into()
        } else {
            line.chars().take(MOST_SHOWN).collect::<String>()
        }
    };
    let mut judged = Judged::default();
    for (number, place) in places.clone().enumerate() {
        let Some(line) = lines.get(number) else {
            let received = format!("nothing: {} lines for {} puzzles", lines.len(), places.len());
            return Err(workload.fault(FaultKind::Wrong, place, received));
        };
        let answer = read_answer(line, workload.shape());
        let is_right = match &answer {
            Some((verdict, solution)) => workload.is_right(place, *verdict, solution.as_deref()),
            None => Some(false),
        };
        match is_right {
            Some(true) => judged.count_right(workload, place),
            Some(false) => {
                let is_one_of_several = answer.is_some_and(|(_, solution)| {
                    solution.is_some()
                        && workload.is_right(place, Verdict::Multiple, solution.as_deref()) == Some(true)
                });
                let hint = if is_one_of_several { ONE_OF_SEVERAL } else { "" };
                return Err(workload.fault(FaultKind::Wrong, place, shown(line) + hint));
            }
            None => {}
        }
    }
    match lines.get(places.len()) {
        Some(extra) => {
            Err(workload.fault(FaultKind::Wrong, last_place, format!("a line too many: {}", shown(extra))))
        }
        None => Ok(judged),
    }
}

/// The verdict and solution on a line, which may echo the puzzle too. A solution alone claims to be the only one.
fn read_answer(line: &str, shape: Shape) -> Option<(Verdict, Option<Vec<u8>>)> {
    let words = || line.split([' ', '\t', ',', ':', ';']).filter(|word| !word.is_empty());
    let digits = |word: &str| {
        word.bytes()
            .map(|symbol| Symbols::FROM_ONE.digit(symbol, shape.digits()))
            .collect::<Option<Vec<u8>>>()
    };
    let solution = words().filter(|word| word.len() == shape.area()).filter_map(digits).next_back();
    let stated =
        words().filter(|word| word.len() < 16).find_map(|word| match word.trim_start_matches(">=").parse() {
            Ok(count) => Some(Verdict::of_count(count, u64::MAX)),
            Err(_) if word.eq_ignore_ascii_case("no") || word.eq_ignore_ascii_case("none") => {
                Some(Verdict::Unsolvable)
            }
            Err(_) => ANSWERS.into_iter().find(|verdict| word.eq_ignore_ascii_case(verdict.name())),
        });
    let verdict = stated.or(solution.as_ref().map(|_| Verdict::Unique))?;
    Some((verdict, solution.filter(|_| verdict.is_solvable())))
}
