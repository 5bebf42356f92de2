//! The methods that race a search: restarts, and the provers.
//!
//! Either may settle in a moment what a search never would, or get nowhere, and no probe tells which. So the search
//! goes ahead, and whenever it reports its progress, they get their share of the effort on the same thread.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use xdoku_base::random::Random;
use xdoku_base::threads::Pool;

use crate::backtrack::spec::TreeSpec;
use crate::learning::learner::Lesson;
use crate::plan::provers::Provers;
use crate::problem::numbered::Problem;
use crate::restarts::attempts::{Attempt, Restarts};
use crate::run::{End, Run, Work};

/// The most solutions that the rivals find one by one.
pub(crate) const FEW: usize = 32;

/// How much effort a rival may have.
struct Allowance {
    /// This many times the search's effort so far,
    times_the_search: f64,
    /// but no more than this share of what the search is expected to need in all. That is all that it can waste.
    share_of_the_search: f64,
}

/// Where one solution is enough, the rivals are likelier to find it than the search.
const FOR_ONE_SOLUTION: Allowance = Allowance { times_the_search: 12.0, share_of_the_search: 0.2 };
/// The first solutions of a listing may be no easier for learning than for the search.
const FOR_A_SHORT_LIST: Allowance = Allowance { times_the_search: 2.0, share_of_the_search: 0.2 };
/// Most whole counts have too many solutions for the rivals, and must not be slowed by them.
const FOR_A_COUNT: Allowance = Allowance { times_the_search: 4.0, share_of_the_search: 0.03 };

/// A plan's first guess at its effort may be this many times too high, since symmetry and the memo are yet to come.
const PLAN_DOUBT: f64 = 8.0;
/// A count that is guessed to take less than this is mostly over in a fraction of a second.
const SHORT_PLAN: f64 = 4e9;
/// After this much effort, a search's own progress says more than that guess.
const TELLING_EFFORT: f64 = 1e9;

/// What would settle the question.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    /// This many solutions, or all if there are fewer. It is no more than [`FEW`].
    Enough(usize),
    /// As `Enough`, but they must be the first in the order of the search.
    First(usize),
    /// All the solutions, if there are no more than [`FEW`].
    Few,
    /// Only a proof that there is none.
    None,
}

#[derive(Default)]
struct Efforts {
    restarts: f64,
    provers: f64,
    /// What the search's plan expects it to take.
    planned: Option<f64>,
    /// How well learning is going, from 0 to 1.
    promise: f64,
}

pub(crate) struct Rivals<'a> {
    aim: Aim,
    run: Run<'a>,
    restarts: Pool<'a, Restarts<'a>>,
    provers: Mutex<Provers<'a>>,
    efforts: Mutex<Efforts>,
    found: Mutex<Vec<Vec<usize>>>,
    is_dismissed: AtomicBool,
    /// The method that settled the question, or a reason to stop.
    verdict: OnceLock<Result<&'static str, End>>,
}

impl<'a> Rivals<'a> {
    pub fn new(problem: &'a Problem, aim: Aim, seed: u64, run: Run<'a>) -> Self {
        let streams = AtomicU64::new(1);
        let restarts =
            move || Restarts::new(problem, run.settings, Random::new(seed, streams.fetch_add(1, Relaxed)));
        Self {
            aim,
            run,
            restarts: Pool::new(restarts),
            provers: Provers::new(problem, None).into(),
            efforts: Mutex::default(),
            found: Mutex::default(),
            is_dismissed: false.into(),
            verdict: OnceLock::new(),
        }
    }

    /// The rivals of a listing, which find the solutions in the order of its tree.
    pub fn of_listing(spec: &'a TreeSpec<'a>, limit: Option<u128>, run: Run<'a>) -> Self {
        let aim =
            limit.filter(|&limit| limit <= FEW as u128).map_or(Aim::Few, |limit| Aim::First(limit as usize));
        Self {
            provers: Provers::new(&spec.problem, Some(spec)).into(),
            ..Self::new(&spec.problem, aim, 0, run)
        }
    }

    /// Runs a search with the rivals beside it. It is cancelled if they settle the question, or are told to stop.
    pub fn beside<R>(&self, search: impl FnOnce(Run) -> R) -> R {
        let (start, width) = self.run.stretch;
        let before = self.run.totals().work.effort - self.effort();
        let watcher = |done: f64, effort: f64| {
            if !self.is_dismissed.load(Relaxed) {
                self.catch_up(effort - before - self.effort(), (done - start) / width);
            }
            self.verdict.get().is_none() && self.run.watcher.is_none_or(|outer| outer(done, effort))
        };
        search(Run { watcher: Some(&watcher), ..self.run })
    }

    /// The solutions that settle the question, if the rivals have found them.
    pub fn into_solutions(self) -> Result<Option<Vec<Vec<usize>>>, End> {
        let Some(method) = self.verdict.into_inner().transpose()? else { return Ok(None) };
        self.run.note(method);
        Ok(Some(self.found.into_inner().unwrap_or_else(PoisonError::into_inner)))
    }

    /// Takes what a plan expects of the search: its effort, and its solutions.
    pub fn expect(&self, effort: f64, solutions: f64) {
        lock(&self.efforts).planned = Some(effort);
        if solutions > FEW as f64 && !matches!(self.aim, Aim::Enough(_)) {
            self.dismiss();
        }
    }

    /// Gives the rivals no more turns, since there are too many solutions.
    pub fn dismiss(&self) {
        self.is_dismissed.store(true, Relaxed);
    }

    /// Makes one short search. Returns whether the race is over.
    pub fn attempt(&self) -> bool {
        let go_on = |work: Work| {
            self.run.totals().work += work;
            lock(&self.efforts).restarts += work.effort;
            !self.is_over()
        };
        match self.restarts.with(|restarts| restarts.attempt(go_on)) {
            Attempt::Found(solution) => self.keep(solution, "restarts"),
            Attempt::Impossible => _ = self.verdict.set(Ok("restarts")),
            Attempt::GaveUp => {}
        }
        self.is_over()
    }

    fn effort(&self) -> f64 {
        let efforts = lock(&self.efforts);
        efforts.restarts + efforts.provers
    }

    fn is_over(&self) -> bool {
        if let Err(end) = self.run.check() {
            _ = self.verdict.set(Err(end));
        }
        self.verdict.get().is_some()
    }

    fn keep(&self, mut solution: Vec<usize>, method: &'static str) {
        solution.sort_unstable();
        let mut found = lock(&self.found);
        if !found.contains(&solution) {
            found.push(solution);
        }
        match self.aim {
            Aim::Enough(wanted) | Aim::First(wanted) if found.len() >= wanted => {
                _ = self.verdict.set(Ok(method))
            }
            Aim::Enough(_) | Aim::First(_) => {}
            Aim::Few if found.len() <= FEW => {}
            Aim::Few | Aim::None => self.dismiss(),
        }
    }

    /// Gives the rivals turns until they have had their share, for a search that has got this far.
    fn catch_up(&self, effort: f64, done: f64) {
        let by_progress = (done > 0.0).then(|| effort / done);
        let planned = lock(&self.efforts).planned.filter(|_| effort < TELLING_EFFORT);
        let likely = by_progress.or(planned).unwrap_or(f64::INFINITY);
        let allowed = match self.aim {
            Aim::Enough(wanted) => FOR_ONE_SOLUTION.of(effort / wanted as f64, likely),
            Aim::First(_) => return self.prove(FOR_A_SHORT_LIST.of(effort, likely)),
            Aim::Few | Aim::None => {
                let least = planned
                    .map(|planned| (planned - SHORT_PLAN) / PLAN_DOUBT)
                    .into_iter()
                    .chain(by_progress)
                    .reduce(f64::min);
                return self.prove(FOR_A_COUNT.of(effort, least.unwrap_or(0.0).max(effort)));
            }
        };
        // Restarts forget what learning keeps, so they give way while that goes well.
        let share = (1.25 - lock(&self.efforts).promise).min(1.0);
        let is_behind = || lock(&self.efforts).restarts < share * allowed && self.verdict.get().is_none();
        let work = |has_provers: bool| {
            if has_provers && self.run.settings.is_auto() {
                self.prove(allowed);
            }
            while is_behind() && !self.attempt() {}
        };
        // The search is on one thread at times, and the others are then free.
        let is_alone = rayon::current_thread_index().is_none();
        let threads = if is_alone && is_behind() { self.run.threads.count() } else { 1 };
        if threads == 1 {
            work(true);
        } else {
            self.run.threads.map((0..threads).map(|thread| thread == 0).collect(), work);
        }
    }

    fn prove(&self, allowed: f64) {
        let Ok(mut provers) = self.provers.try_lock() else { return };
        while !self.is_dismissed.load(Relaxed) && self.verdict.get().is_none() {
            if !lock(&self.found).is_empty() {
                provers.note_a_solution();
            }
            let Some(turn) = provers.take_turn(allowed, self.run) else { return };
            self.run.totals().work += turn.work;
            lock(&self.efforts).provers += turn.work.effort;
            lock(&self.efforts).promise = provers.promise();
            match turn.lesson {
                Lesson::Solution(solution) => self.keep(solution, turn.method),
                Lesson::Finished => _ = self.verdict.set(Ok(turn.method)),
                Lesson::Paused if self.is_over() => return,
                Lesson::Paused => {}
            }
        }
    }
}

impl Allowance {
    fn of(&self, effort: f64, expected: f64) -> f64 {
        (self.times_the_search * effort).min(self.share_of_the_search * expected)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
