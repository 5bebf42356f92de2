//! How large a count would be, and how long it would take, from about a second's look.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use xdoku_base::deadline::Deadline;
use xdoku_base::random::Random;
use xdoku_base::threads::Threads;

use crate::backtrack::count::TreeCount;
use crate::backtrack::probe::Probe;
use crate::backtrack::progress::Progress;
use crate::backtrack::spec::TreeSpec;
use crate::plan::cases::Case;
use crate::plan::counter::Counter;
use crate::plan::stages::{Approach, Plan, Terms};
use crate::problem::numbered::Problem;
use crate::problem::parts::Split;
use crate::run::{End, Run, Totals};
use crate::search::setup::Search;
use crate::sweep::count::sweep;
use crate::sweep::forward::Failure;
use crate::symmetry::orbits::SymmetryBudget;
use crate::tree::Task;

const TIME: Duration = Duration::from_secs(1);
/// Each case needs a plan of its own, and there is no time for more. A part with more is taken as a whole.
const MOST_CASES: usize = 16;
/// The least relative errors of a time that is scaled up from a trial: of a search, and of a sweep or with a memo.
const TIMING_ERROR: f64 = 0.2;
const MODEL_ERROR: f64 = 1.0;

/// An estimate and its standard error. Both are infinite beyond about 10³⁰⁰.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Guess {
    /// The estimate.
    pub value: f64,
    /// The standard error, which is 0 if the value is known.
    pub error: f64,
}

/// What [`Search::tally`] would find, and what it would cost.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Estimate {
    /// The solutions. If none was met, the value is 0 and the error is about how many could have been missed.
    pub solutions: Guess,
    /// The nodes of a search, or the moves of a sweep.
    pub nodes: Guess,
    /// The time that it would take on the threads that were given.
    pub seconds: Guess,
}

impl Guess {
    const UNKNOWN: Self = Self { value: f64::INFINITY, error: f64::INFINITY };

    fn exact(value: f64) -> Self {
        Self { value, error: 0.0 }
    }

    fn roughly(value: f64, relative_error: f64) -> Self {
        Self { value, error: value * relative_error }
    }

    fn plus(self, other: Self) -> Self {
        Self { value: self.value + other.value, error: self.error.hypot(other.error) }
    }

    fn times(self, other: Self) -> Self {
        // Nothing times anything is nothing, even if that is infinite.
        let product = |a: f64, b: f64| if a == 0.0 || b == 0.0 { 0.0 } else { a * b };
        let error = product(self.value, other.error).hypot(product(self.error, other.value));
        let guess = Self {
            value: product(self.value, other.value),
            error: error.hypot(product(self.error, other.error)),
        };
        if guess.value.is_finite() { guess } else { Self::UNKNOWN }
    }
}

impl Estimate {
    fn add_cost(&mut self, other: Self) {
        self.nodes = self.nodes.plus(other.nodes);
        self.seconds = self.seconds.plus(other.seconds);
    }
}

impl Search<'_> {
    /// Forecasts a count. It takes about a second, or half the timeout if that is shorter. A count that ends within that time gives exact
    /// figures. `None` if the watcher asked to stop, or the time was too short for any look. The limit is not used.
    pub fn estimate(&self, threads: &Threads) -> Option<Estimate> {
        let time = self.timeout.map_or(TIME, |timeout| TIME.min(timeout / 2));
        let planning = &Deadline::after(Some(time * 2));
        let budget = &SymmetryBudget::new();
        let look = |run: Run| {
            Estimator { stage: time / 4, planning, budget, seed: self.seed, run }.at_problem(&self.problem)
        };
        self.start(threads, look).ok()
    }
}

/// A look at one problem, in stages of equal length at most: a count, trials of the methods, and a probe.
struct Estimator<'a> {
    stage: Duration,
    /// When to hurry the plans.
    planning: &'a Deadline,
    budget: &'a SymmetryBudget,
    seed: u64,
    run: Run<'a>,
}

impl Estimator<'_> {
    /// Gives `work` one stage. Also returns what it did, and its seconds.
    fn stage<R>(&self, work: impl FnOnce(Run) -> R) -> (R, Totals, f64) {
        let started = Instant::now();
        let deadline = Deadline::after(Some(self.stage));
        let totals = Mutex::default();
        let result = work(Run { deadline: &deadline, totals: &totals, ..self.run });
        (result, totals.into_inner().unwrap_or_default(), started.elapsed().as_secs_f64())
    }

    fn at_problem(&self, problem: &Problem) -> Result<Estimate, End> {
        let started = Instant::now();
        let (counted, totals, seconds) =
            self.stage(|run| Counter::new(None, self.seed).count(problem, 0, run));
        match counted {
            Ok(counted) => Ok(exact(counted.count.to_f64(), &totals, seconds)),
            Err(_) if self.run.settings.is_auto() => {
                let time_left = (4 * self.stage).saturating_sub(started.elapsed()).max(self.stage);
                Self { stage: time_left * 2 / 5, ..*self }.at_parts(problem, &[])
            }
            Err(_) => self.at_tree(&TreeSpec::new(Cow::Borrowed(problem), self.run.settings)),
        }
    }

    /// A look that has this share of the time.
    fn shorter(&self, share: f64) -> Self {
        Self { stage: self.stage.mul_f64(share), ..*self }
    }

    fn at_parts(&self, problem: &Problem, chosen: &[usize]) -> Result<Estimate, End> {
        let Some(Split { parts, .. }) = Split::new(problem, chosen) else { return Ok(Estimate::default()) };
        let distinct: HashSet<&Problem> = parts.iter().map(|part| &part.problem).collect();
        let all_entries = distinct.iter().map(|part| part.size()).sum::<usize>() as f64;
        let mut whole = Estimate { solutions: Guess::exact(1.0), ..Estimate::default() };
        let mut seen = HashMap::new();
        for part in parts.iter().map(|part| &part.problem) {
            if !seen.contains_key(part) {
                let own = self.shorter(part.size() as f64 / all_entries).at_part(part)?;
                whole.add_cost(own);
                seen.insert(part, own.solutions);
            }
            whole.solutions = whole.solutions.times(seen[part]);
        }
        Ok(whole)
    }

    fn at_part(&self, part: &Problem) -> Result<Estimate, End> {
        let mut plan = Plan::new(TreeSpec::new(Cow::Borrowed(part), self.run.settings), self.run)?;
        loop {
            let terms = Terms { is_hurried: self.planning.has_passed(), ..Terms::new(self.budget) };
            let estimate = match plan.next(terms, self.run)? {
                Approach::Cases(cases) => self.at_cases(&cases.of(part))?,
                Approach::Sweep { most_effort } => self.at_sweep(&mut plan, most_effort)?,
                Approach::Search { .. } => Some(self.at_tree(plan.trees.best())?),
            };
            if let Some(estimate) = estimate {
                return Ok(estimate);
            }
        }
    }

    /// `None` if there are too many.
    fn at_cases(&self, cases: &[Case]) -> Result<Option<Estimate>, End> {
        if cases.len() > MOST_CASES {
            return Ok(None);
        }
        let mut whole = Estimate::default();
        for case in cases {
            let own = self.shorter(case.share).at_parts(case.problem(), case.chosen())?;
            whole.add_cost(own);
            whole.solutions = whole.solutions.plus(own.solutions.times(Guess::exact(case.weight() as f64)));
        }
        Ok(Some(whole))
    }

    /// `None` unless the sweep ends within its stage, or can be trusted to end.
    fn at_sweep(&self, plan: &mut Plan, most_effort: f64) -> Result<Option<Estimate>, End> {
        let part = &plan.trees.narrow.problem;
        let (result, totals, seconds) =
            self.stage(|run| sweep(part, most_effort, 0, &mut Random::new(0, 0), run));
        match result {
            Ok(counted) => Ok(Some(exact(counted.count.to_f64(), &totals, seconds))),
            Err(Failure::Stopped { would_fit: true, .. }) if plan.favours_a_sweep => {
                let scaled = |so_far: f64| Guess::roughly(so_far / totals.done.max(1e-9), MODEL_ERROR);
                // A sweep says nothing of the solutions until its end, so they come from the smallest tree.
                plan.trees.look_quickly(self.run)?;
                let (solutions, _) = self.probe(plan.trees.best())?;
                Ok(Some(Estimate {
                    solutions,
                    nodes: scaled(totals.work.nodes as f64),
                    seconds: scaled(seconds),
                }))
            }
            Err(_) => Ok(None),
        }
    }

    fn at_tree(&self, spec: &TreeSpec) -> Result<Estimate, End> {
        let count = TreeCount { spec, limit: None, most_nodes: u64::MAX, wants_marks: false };
        let (found, totals, seconds) = self.stage(|run| {
            count.run(vec![Task::default()], Progress::new(spec, Some(f64::INFINITY), 1.0), run)
        });
        if let Ok(found) = found {
            return Ok(exact(found.count.to_f64(), &totals, seconds));
        }
        let (solutions, size) = self.probe(spec)?;
        // The memo is taken to save as much later as it did in the trial.
        let nodes = totals.work.nodes as f64;
        let covered = totals.work.size.max(1.0);
        let memo_error = MODEL_ERROR * (1.0 - nodes / covered);
        let trials = size.times(Guess::roughly(1.0 / covered, memo_error));
        let trials = Guess { value: trials.value.max(1.0), ..trials };
        let seconds = trials.times(Guess::roughly(seconds, TIMING_ERROR));
        Ok(Estimate { solutions, nodes: trials.times(Guess::exact(nodes)), seconds })
    }

    /// The solutions of a tree, and its nodes.
    fn probe(&self, spec: &TreeSpec) -> Result<(Guess, Guess), End> {
        let mut probe = Probe::new(spec, self.seed);
        let stage = Deadline::after(Some(self.stage));
        let mut until = 1;
        while until == 1 || !stage.has_passed() {
            probe.spend(until, Run { deadline: &Deadline::default(), ..self.run })?;
            until = probe.spent + probe.spent / 8 + 1;
        }
        if probe.nodes.is_beyond_measure() {
            return Ok((Guess::UNKNOWN, Guess::UNKNOWN));
        }
        let mut solutions = Guess { value: probe.solutions.value, error: probe.solutions.error() };
        if solutions.value == 0.0 {
            solutions.error = probe.widths().last().unwrap_or(0.0);
        }
        Ok((solutions, Guess { value: probe.nodes.value, error: probe.nodes.error() }))
    }
}

fn exact(solutions: f64, totals: &Totals, seconds: f64) -> Estimate {
    let solutions = if solutions.is_finite() { Guess::exact(solutions) } else { Guess::UNKNOWN };
    Estimate {
        solutions,
        nodes: Guess::exact(totals.work.nodes as f64),
        seconds: Guess::roughly(seconds, TIMING_ERROR),
    }
}
