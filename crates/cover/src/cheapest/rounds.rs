//! The search for a part's cheapest solutions, a round of dives at a time.
//!
//! A round takes the open nodes with the lowest bounds, dives from them on all threads, and merges what they found in
//! order. How many it takes does not depend on the threads, so neither does which of several equal solutions is found.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;

use xdoku_base::threads::Threads;

use crate::backtrack::spec::TreeSpec;
use crate::cheapest::dive::{Best, Dive, OpenNode, cost_of};
use crate::cheapest::listing::Listing;
use crate::linear::domain::Domain;
use crate::linear::program::Program;
use crate::linear::simplex::Simplex;
use crate::plan::counter::Counter;
use crate::problem::numbered::Problem;
use crate::run::{End, Run};

/// The dives of a round do not see each other's solutions, so rounds widen only as the search proves long.
const MOST_DIVES: usize = 64;
/// With more open nodes than this, a round takes those with the highest bounds, which close soonest.
const MOST_OPEN: usize = 200_000;
/// The least effort for looking for any solution: 0.2 s. Most problems need next to none of it.
const FIRST_SEEK: f64 = 2e8;

pub(crate) struct Rounds<'a> {
    problem: &'a Problem,
    program: Program,
    /// What is known at the root. The basis is dropped once the search is over.
    domain: Domain,
    simplex: Option<Simplex>,
    root_bound: i128,
    /// The cutoff that the root was last examined with.
    root_cutoff: Option<i128>,
    /// By their bounds, and then the newest first.
    open: BTreeMap<(i128, usize), OpenNode>,
    opened: usize,
    rounds: usize,
    effort: f64,
    /// The effort at which to look for any solution again, if there is still none.
    next_seek: f64,
    listing: Listing<'a>,
    pub best: Best,
}

impl<'a> Rounds<'a> {
    pub fn new(spec: &'a TreeSpec<'a>, costs: Vec<i64>, wanted: usize) -> Self {
        let part = &spec.problem;
        let root_bound = costs.iter().map(|&cost| i128::from(cost.min(0))).sum();
        let program = Program::new(part, costs);
        let mut rounds = Self {
            problem: part,
            domain: Domain::new(&program),
            program,
            simplex: None,
            root_bound,
            root_cutoff: None,
            open: BTreeMap::new(),
            opened: 0,
            rounds: 0,
            effort: 0.0,
            next_seek: 0.0,
            listing: Listing::new(spec),
            best: Best { solutions: BTreeSet::new(), wanted },
        };
        rounds.keep_open(OpenNode { bound: root_bound, path: Vec::new() });
        rounds
    }

    pub fn is_over(&self) -> bool {
        self.open.is_empty()
    }

    /// No solution costs less than this. `None` if there is no solution.
    pub fn bound(&self) -> Option<i128> {
        let lowest_open = self.open.keys().next().map(|&(bound, _)| bound.max(self.root_bound));
        lowest_open.into_iter().chain(self.best.solutions.first().map(|&(cost, _)| cost)).min()
    }

    pub fn advance(&mut self, run: Run) -> Result<(), End> {
        // Dives are poor at finding a first solution of a tight puzzle, or at proving that it has none.
        if self.best.solutions.is_empty() && self.effort >= self.next_seek {
            self.seek_any(run)?;
        }
        if !self.is_over() && self.root_cutoff != Some(self.best.cutoff()) {
            self.examine_root(run)?;
        }
        let mut offer = |solution: Vec<usize>| self.best.offer(cost_of(&self.program, &solution), solution);
        if !self.open.is_empty() && self.listing.catch_up(self.effort, run, &mut offer)? {
            self.open.clear();
        }
        self.dive(run)?;
        self.rounds += 1;
        if self.is_over() {
            self.simplex = None;
        }
        Ok(())
    }

    /// Looks for any solution, for a little longer than the rounds have taken.
    fn seek_any(&mut self, run: Run) -> Result<(), End> {
        let most_effort = FIRST_SEEK + self.effort + 1_000.0 * self.problem.size() as f64;
        self.next_seek = 2.0 * self.effort + FIRST_SEEK;
        let watcher = |_, effort: f64| effort < most_effort && run.check().is_ok();
        let alone =
            Run { threads: &Threads::new(1), totals: &Mutex::default(), watcher: Some(&watcher), ..run };
        match Counter::any(self.problem, self.rounds as u64, alone) {
            Ok(Some(solution)) => self.best.offer(cost_of(&self.program, &solution), solution),
            Ok(None) => self.open.clear(),
            Err(_) => run.check()?,
        }
        Ok(())
    }

    /// Solves the root's relaxation, and fixes the variables that the cutoff now rules out everywhere.
    fn examine_root(&mut self, run: Run) -> Result<(), End> {
        let simplex = self.simplex.take().unwrap_or_else(|| Simplex::new(&self.program));
        let mut dive = Dive {
            problem: self.problem,
            program: &self.program,
            simplex,
            best: self.best.clone(),
            run,
            effort: 0.0,
        };
        let branch = dive.examine(&mut self.root_bound, &mut self.domain);
        self.best = dive.best;
        self.effort += dive.effort;
        self.simplex = Some(dive.simplex);
        self.root_cutoff = Some(self.best.cutoff());
        if branch?.is_none() {
            self.open.clear();
        }
        Ok(())
    }

    fn dive(&mut self, run: Run) -> Result<(), End> {
        let Some(simplex) = &self.simplex else { return Ok(()) };
        let next = || if self.open.len() > MOST_OPEN { self.open.pop_last() } else { self.open.pop_first() };
        let nodes = std::iter::from_fn(next)
            .take(MOST_DIVES.min(1 + self.rounds / 2))
            .map(|(_, node)| node)
            .collect();
        let dive = |mut node: OpenNode| {
            node.bound = node.bound.max(self.root_bound);
            if let Err(end) = run.check() {
                return (BTreeSet::new(), 0.0, (vec![node], Err(end)));
            }
            let best = self.best.clone();
            let mut dive = Dive {
                problem: self.problem,
                program: &self.program,
                simplex: simplex.clone(),
                best,
                run,
                effort: 0.0,
            };
            let left = dive.search(node, &self.domain);
            (dive.best.solutions, dive.effort, left)
        };
        let mut verdict = Ok(());
        for (solutions, effort, (open, own_verdict)) in run.threads.map(nodes, dive) {
            solutions.into_iter().for_each(|(cost, solution)| self.best.offer(cost, solution));
            open.into_iter().for_each(|node| self.keep_open(node));
            self.effort += effort;
            verdict = verdict.and(own_verdict);
        }
        self.open.split_off(&(self.best.cutoff().saturating_add(1), 0));
        verdict
    }

    fn keep_open(&mut self, node: OpenNode) {
        self.opened += 1;
        self.open.insert((node.bound, usize::MAX - self.opened), node);
    }
}
