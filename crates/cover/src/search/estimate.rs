//! How large a count would be, and how long it would take.
//!
//! The look is measured in effort and made on one thread. So for a seed, only the seconds depend on the machine.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::sync::Mutex;
use std::time::Instant;

use xdoku_base::random::Random;
use xdoku_base::threads::Threads;

use crate::backtrack::count::TreeCount;
use crate::backtrack::probe::{Mean, Probe};
use crate::backtrack::progress::Progress;
use crate::backtrack::spec::TreeSpec;
use crate::plan::cases::Case;
use crate::plan::counter::Counter;
use crate::plan::stages::{Approach, Plan, Terms};
use crate::plan::trees::TreeChoice;
use crate::problem::numbered::Problem;
use crate::problem::parts::Split;
use crate::run::{End, Run, Totals};
use crate::search::setup::Search;
use crate::settings::{Method, Settings};
use crate::sweep::count::sweep;
use crate::sweep::forward::Failure;
use crate::sweep::thinned::thinned_sweep;
use crate::symmetry::orbits::SymmetryBudget;
use crate::tree::Task;

/// The effort of a look. With its planning, it takes about a second.
const EFFORT: f64 = 6e8;
/// With a timeout, a look has at least the first share of it, and at most the second.
const TIMEOUT_SHARES: (f64, f64) = (0.1, 0.25);
/// A timeout of fewer nanoseconds than this gets a glance, with this share of the effort, to fall back on.
const SHORT_TIMEOUT: f64 = 1e10;
const GLANCE: f64 = 0.1;
/// A look that can't tell the solutions is made again with this many times the effort, if the timeout allows.
const SECOND_LOOK: f64 = 2.0;
/// Samples whose mean has a larger relative error are ruled by the few largest, and say nothing of those not yet met.
const TELLING_ERROR: f64 = 0.3;
const LEAST_SAMPLES: f64 = 16.0;
const LEAST_ERROR: f64 = 1e-3;
/// A probe with a smaller relative error than this needs no second opinion.
const SHARP_ERROR: f64 = 0.05;
/// No plan brings a tree of more nodes than this within reach, so little effort goes into planning for it.
const HOPELESS_NODES: f64 = 1e40;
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
    /// The standard error, which is 0 if the value is known. It is infinite if the look can't tell: the value may then be
    /// far too low.
    pub error: f64,
}

/// What [`Search::tally`] would find, and what it would cost.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Estimate {
    /// The solutions. If none was met, the value is 0 and the error is infinite.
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

    /// The mean of samples that are mostly small and now and then huge. Both it and its error are more often too low
    /// than too high, and the more so the larger the error is, so that is widened.
    fn of_samples(mean: Mean) -> Self {
        if !mean.value.is_finite() || mean.is_beyond_measure() {
            return Self::UNKNOWN;
        }
        let relative = mean.error() / mean.value;
        let is_telling = relative <= TELLING_ERROR && mean.count >= LEAST_SAMPLES;
        // An error of 0 would say that the value is known, and samples that happen to agree do not show that.
        let error = mean.value * (relative * (1.0 + 2.0 * relative)).max(LEAST_ERROR);
        Self { value: mean.value, error: if is_telling { error } else { f64::INFINITY } }
    }

    /// The better of two estimates of one number. Where neither can tell, both are likely to be too low.
    fn or(self, other: Self) -> Self {
        let can_tell = self.error.is_finite() || other.error.is_finite();
        let is_better = if can_tell { self.error <= other.error } else { self.value >= other.value };
        if is_better { self } else { other }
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
    /// Forecasts a count. It takes about a second or, if that is longer, from a sixth of the timeout to most of it. A
    /// count that ends early in the look gives exact figures. `None` if the watcher or the timeout stopped it first. The limit
    /// is not used.
    pub fn estimate(&self, threads: &Threads) -> Option<Estimate> {
        let allowed = self.timeout.map(|timeout| 1e9 * timeout.as_secs_f64());
        let effort =
            allowed.map_or(EFFORT, |all| EFFORT.clamp(TIMEOUT_SHARES.0 * all, TIMEOUT_SHARES.1 * all));
        self.start(threads, |run| {
            let look = |effort: f64| self.look(effort, run).ok();
            // A slow or busy machine may not finish the look in a short time, so a glance comes first.
            let glance = allowed.filter(|&all| all < SHORT_TIMEOUT).and_then(|_| look(GLANCE * effort));
            let Some(first) = look(effort) else { return glance.filter(|_| run.check_time().is_err()) };
            let has_time = allowed.is_some_and(|all| 2.0 * (1.0 + SECOND_LOOK) * effort <= all);
            let is_in_doubt = first.solutions.value.is_finite() && first.solutions.error.is_infinite();
            (has_time && is_in_doubt).then(|| look(SECOND_LOOK * effort)).flatten().or(Some(first))
        })
    }

    pub(crate) fn look(&self, effort: f64, run: Run) -> Result<Estimate, End> {
        let method = if run.settings.method == Method::Sat { Method::Dlx } else { run.settings.method };
        let estimator = Estimator {
            effort,
            hurry_at: run.totals().work.effort + effort,
            threads: run.threads.count() as f64,
            budget: &SymmetryBudget::new(),
            seed: self.seed,
            run: Run { threads: &Threads::new(1), settings: Settings { method, ..run.settings }, ..run },
        };
        estimator.at_problem(&self.problem)
    }
}

/// A look at one problem: a count, trials of the methods, and then samples.
struct Estimator<'a> {
    effort: f64,
    /// The run's effort from which the plans are hurried.
    hurry_at: f64,
    /// The threads that a search would have.
    threads: f64,
    budget: &'a SymmetryBudget,
    seed: u64,
    run: Run<'a>,
}

/// What came of some work that was cut short if it took too long.
struct Trial<R> {
    result: R,
    totals: Totals,
    seconds: f64,
}

impl<R> Trial<R> {
    /// The estimate, if the work was a whole count.
    fn exact(&self, solutions: f64) -> Estimate {
        Estimate {
            solutions: if solutions.is_finite() { Guess::exact(solutions) } else { Guess::UNKNOWN },
            nodes: Guess::exact(self.totals.work.nodes as f64),
            seconds: Guess::roughly(self.seconds, TIMING_ERROR),
        }
    }
}

impl Estimator<'_> {
    /// Gives `work` this share of the effort.
    fn trial<R>(&self, share: f64, work: impl FnOnce(Run) -> R) -> Result<Trial<R>, End> {
        let started = Instant::now();
        let Self { run, effort: whole, .. } = *self;
        let watcher = |_, effort: f64| effort < share * whole && run.check().is_ok();
        let totals = Mutex::default();
        let result = work(Run { watcher: Some(&watcher), totals: &totals, ..self.run });
        let totals: Totals = totals.into_inner().unwrap_or_default();
        self.run.spend(totals.work.effort)?;
        Ok(Trial { result, totals, seconds: started.elapsed().as_secs_f64() })
    }

    fn at_problem(&self, problem: &Problem) -> Result<Estimate, End> {
        let share = (0.25 * EFFORT / self.effort).clamp(0.1, 0.25);
        let trial = self.trial(share, |run| Counter::new(None, self.seed).count(problem, 0, run))?;
        match &trial.result {
            Ok(counted) => Ok(trial.exact(counted.count.to_f64())),
            Err(_) if self.run.settings.is_auto() => self.at_parts(problem, &[]),
            Err(_) => self.at_tree(&TreeSpec::new(Cow::Borrowed(problem), self.run.settings), None),
        }
    }

    /// A look that has this share of the effort.
    fn shorter(&self, share: f64) -> Self {
        Self { effort: self.effort * share, ..*self }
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
            let is_hurried =
                self.run.totals().work.effort > self.hurry_at || plan.trees.size.nodes > HOPELESS_NODES;
            let terms = Terms { is_hurried, ..Terms::new(self.budget) };
            let estimate = match plan.next(terms, self.run)? {
                Approach::Cases(cases) => self.at_cases(&cases.of(part))?,
                Approach::Sweep { most_effort } => self.at_sweep(&mut plan, most_effort)?,
                Approach::Search { .. } => Some(self.at_tree(plan.trees.best(), Some(&plan.trees))?),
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

    /// `None` unless the sweep ends within its trial, or can be trusted to end.
    fn at_sweep(&self, plan: &mut Plan, most_effort: f64) -> Result<Option<Estimate>, End> {
        let part = &plan.trees.narrow.problem;
        let trial = self.trial(0.25, |run| sweep(part, most_effort, 0, &mut Random::new(0, 0), run))?;
        match &trial.result {
            Ok(counted) => Ok(Some(trial.exact(counted.count.to_f64()))),
            Err(Failure::Stopped { would_fit: true, .. }) if plan.favours_a_sweep => {
                let scaled = |so_far: f64| Guess::roughly(so_far / trial.totals.done.max(1e-9), MODEL_ERROR);
                // A sweep says nothing of the solutions until its end.
                plan.trees.look_quickly(self.run)?;
                let (solutions, _) = self.sample(plan.trees.best(), Some(&plan.trees))?;
                let nodes = scaled(trial.totals.work.nodes as f64);
                Ok(Some(Estimate { solutions, nodes, seconds: scaled(trial.seconds) }))
            }
            Err(_) => Ok(None),
        }
    }

    /// `trees` are those that this one was chosen from, if there was a plan.
    fn at_tree(&self, spec: &TreeSpec, trees: Option<&TreeChoice>) -> Result<Estimate, End> {
        let count = TreeCount { spec, limit: None, most_nodes: u64::MAX, wants_marks: false };
        let progress = Progress::new(spec, Some(f64::INFINITY), 1.0);
        let trial = self.trial(0.1, |run| count.run(vec![Task::default()], progress, run))?;
        if let Ok(found) = &trial.result {
            return Ok(trial.exact(found.count.to_f64()));
        }
        let (solutions, size) = self.sample(spec, trees)?;
        // The memo is taken to save as much later as it did in the trial.
        let nodes = trial.totals.work.nodes as f64;
        let covered = trial.totals.work.size.max(1.0);
        let memo_error = MODEL_ERROR * (1.0 - nodes / covered);
        let trials = size.times(Guess::roughly(1.0 / covered, memo_error));
        let trials = Guess { value: trials.value.max(1.0), ..trials };
        let seconds = trials.times(Guess::roughly(trial.seconds / self.threads, TIMING_ERROR));
        Ok(Estimate { solutions, nodes: trials.times(Guess::exact(nodes)), seconds })
    }

    /// The solutions of a tree, and its nodes. Probes look ahead, which suits tight problems. A thinned sweep is far
    /// better on deep ones, so it gets the effort that is left if the probe is not sharp.
    fn sample(&self, spec: &TreeSpec, trees: Option<&TreeChoice>) -> Result<(Guess, Guess), End> {
        if let Some(trees) = trees.filter(|trees| trees.size.nodes > HOPELESS_NODES)
            && let Some(solutions) = self.sweep_thinly(trees, 0.75)?.filter(|swept| swept.value > 0.0)
        {
            // So deep a tree has at least a node for each solution, and no probe could say more.
            return Ok((
                solutions,
                Guess { value: solutions.value.max(trees.size.nodes), error: f64::INFINITY },
            ));
        }
        let mut probe = Probe::new(spec, self.seed);
        let nodes_for = |share: f64| (share * self.effort / spec.probed_node_effort()) as u64 + 1;
        probe.spend(nodes_for(0.1), self.run)?;
        let first = Guess::of_samples(probe.solutions);
        let swept = match trees.filter(|_| first.error > SHARP_ERROR * first.value) {
            Some(trees) => self.sweep_thinly(trees, 0.3)?,
            None => None,
        };
        probe.spend(nodes_for(0.4), self.run)?;
        let probed =
            if probe.nodes.is_beyond_measure() { Guess::UNKNOWN } else { Guess::of_samples(probe.solutions) };
        let solutions = swept.map_or(probed, |swept| swept.or(probed));
        let nodes = Guess::of_samples(probe.nodes);
        // A probe that has missed most of the solutions has missed most of the nodes too.
        let has_missed = solutions.value > 2.0 * nodes.value;
        Ok((
            solutions,
            if has_missed { Guess { value: solutions.value, error: f64::INFINITY } } else { nodes },
        ))
    }

    /// The solutions, by a thinned sweep with this share of the effort. `None` if the part suits none.
    fn sweep_thinly(&self, trees: &TreeChoice, share: f64) -> Result<Option<Guess>, End> {
        let estimates = thinned_sweep(&trees.narrow.problem, share * self.effort, self.seed, self.run)?;
        Ok(estimates.map(|estimates| {
            let mut mean = Mean::default();
            estimates.into_iter().for_each(|estimate| mean.add(estimate));
            Guess::of_samples(mean)
        }))
    }
}
