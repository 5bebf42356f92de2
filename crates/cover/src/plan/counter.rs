//! Counting a problem, and drawing from its solutions, by following the plan for each of its parts.

use std::borrow::Cow;
use std::collections::HashMap;

use xdoku_base::random::Random;
use xdoku_base::threads::Threads;

use crate::backtrack::count::TreeCount;
use crate::backtrack::draw::draw_by_rank;
use crate::backtrack::progress::Progress;
use crate::backtrack::spec::TreeSpec;
use crate::backtrack::walker::stride;
use crate::count::Count;
use crate::learning::learner::Learner;
use crate::plan::cases::Case;
use crate::plan::rivals::{Aim, FEW, Rivals};
use crate::plan::stages::{Approach, Plan, Terms};
use crate::problem::numbered::Problem;
use crate::problem::parts::Split;
use crate::run::{Counted, End, Run, Stopped};
use crate::settings::Method;
use crate::sweep::count::{SWEEP, sweep};
use crate::sweep::forward::Failure;
use crate::symmetry::orbits::SymmetryBudget;
use crate::tree::Task;

/// Most parts end within this many nodes, sooner than a plan could be made for them.
const SHORT_SEARCH_NODES: u64 = 3_000;
/// The counts of parts are kept while the parts have no more entries than this in all.
const MOST_KEPT: usize = 1 << 20;

/// It counts one problem, or the same one for several batches of draws.
pub(crate) struct Counter {
    /// A count may stop once it has this many solutions.
    limit: Option<Count>,
    seed: u64,
    random: Random,
    /// The parts that have been counted, since problems often hold many copies of one.
    known: HashMap<Problem, Count>,
    /// The entries of the parts in `known`.
    kept: usize,
    budget: SymmetryBudget,
    /// The part at hand is a case of one that has rivals already.
    has_rivals: bool,
}

impl Counter {
    pub fn new(limit: Option<u128>, seed: u64) -> Self {
        Self {
            limit: limit.map(Count::from),
            seed,
            random: Random::new(seed, 0),
            known: HashMap::new(),
            kept: 0,
            budget: SymmetryBudget::new(),
            has_rivals: false,
        }
    }

    /// One solution of a problem, if it has any. It is a count that stops at 1, and draws from what it has seen.
    pub fn any(problem: &Problem, seed: u64, run: Run) -> Result<Option<Vec<usize>>, End> {
        let mut counter = Self::new(Some(1), seed);
        let counted = match run.settings.method {
            Method::Sat => counter.learn(problem, run),
            _ => counter.count_including(problem, &[], 1, run),
        };
        let mut solution = counted.map_err(|stop| stop.end)?.drawn.pop();
        solution.iter_mut().for_each(|solution| solution.sort_unstable());
        Ok(solution)
    }

    /// Counts a problem, and draws this many of its solutions.
    pub fn count(&mut self, problem: &Problem, draws: usize, run: Run) -> Result<Counted, Stopped> {
        self.budget = SymmetryBudget::new();
        if run.settings.is_auto() {
            return self.count_including(problem, &[], draws, run);
        }
        if run.settings.method == Method::Sat && draws == 0 {
            return self.learn(problem, run);
        }
        self.search_as_given(problem, draws, run)
    }

    /// Counts by clause learning alone, and keeps the last solution.
    fn learn(&self, problem: &Problem, run: Run) -> Result<Counted, Stopped> {
        let mut counted = Counted::default();
        let listed = Learner::list(problem, run, &mut |solution| {
            counted.count += &Count::ONE;
            counted.drawn = vec![solution];
            if self.limit.as_ref() == Some(&counted.count) { Err(End::Limit) } else { Ok(()) }
        });
        match listed {
            Ok(()) | Err(End::Limit) => Ok(counted),
            Err(end) => Err(Stopped { end, at_least: counted.count }),
        }
    }

    fn search_as_given(&mut self, problem: &Problem, draws: usize, run: Run) -> Result<Counted, Stopped> {
        let spec = TreeSpec::new(Cow::Borrowed(problem), run.settings);
        Ok(self.search(&spec, None, u64::MAX, draws, run)?.unwrap_or_default())
    }

    /// Counts and draws from the solutions that include the `chosen` options.
    fn count_including(
        &mut self,
        problem: &Problem,
        chosen: &[usize],
        draws: usize,
        run: Run,
    ) -> Result<Counted, Stopped> {
        let Some(Split { forced, parts }) = Split::noted(problem, chosen, run) else {
            return Ok(Counted::default());
        };
        let mut factors = Vec::new();
        let mut drawn = vec![forced; draws];
        let share = 1.0 / parts.len() as f64;
        for (index, part) in parts.iter().enumerate() {
            let run = run.within(index as f64 * share, share);
            let counted =
                self.count_part(&part.problem, draws, run).map_err(|Stopped { end, at_least }| {
                    // A part that has not been looked at may have no solution.
                    factors.push(if index + 1 == parts.len() { at_least } else { Count::ZERO });
                    Stopped { end, at_least: Count::product(&factors) }
                })?;
            if counted.count == Count::ZERO {
                return Ok(counted);
            }
            drawn.iter_mut().zip(&counted.drawn).for_each(|(whole, own)| whole.extend(part.in_whole(own)));
            factors.push(counted.count);
        }
        Ok(Counted { count: Count::product(&factors), drawn })
    }

    fn count_part(&mut self, part: &Problem, draws: usize, run: Run) -> Result<Counted, Stopped> {
        let may_keep = draws == 0 && part.size() <= MOST_KEPT;
        if let Some(count) = may_keep.then(|| self.known.get(part)).flatten() {
            return Ok(Counted { count: count.clone(), drawn: Vec::new() });
        }
        run.check()?;
        let counted = match self.has_rivals {
            true => self.follow_plan(part, draws, None, run)?,
            false => self.race(part, draws, run)?,
        };
        if may_keep && self.kept <= MOST_KEPT {
            self.kept += part.size();
            self.known.insert(part.clone(), counted.count.clone());
        }
        Ok(counted)
    }

    /// Follows the plan for a part, with rivals beside it.
    fn race(&mut self, part: &Problem, draws: usize, run: Run) -> Result<Counted, Stopped> {
        let aim = match self.limit.as_ref().and_then(Count::to_u128) {
            Some(limit) if limit <= FEW as u128 => Aim::Enough(limit as usize),
            // Which draws a seed gives must not depend on who wins.
            _ if draws > 0 => Aim::None,
            _ => Aim::Few,
        };
        let rivals = Rivals::new(part, aim, self.seed, run);
        // One attempt finds a solution of most parts, sooner than a count could copy them.
        let own = if draws > 0 && aim == Aim::Enough(1) && rivals.attempt() {
            Err(End::Cancelled.into())
        } else {
            self.has_rivals = true;
            rivals.beside(|run| self.follow_plan(part, draws, Some(&rivals), run))
        };
        self.has_rivals = false;
        own.or_else(|stopped| match rivals.into_solutions() {
            Ok(Some(mut drawn)) => {
                let count = Count::from(drawn.len() as u128);
                drawn.truncate(draws);
                Ok(Counted { count, drawn })
            }
            Ok(None) => Err(stopped),
            Err(end) => Err(Stopped { end, ..stopped }),
        })
    }

    fn follow_plan(
        &mut self,
        part: &Problem,
        draws: usize,
        rivals: Option<&Rivals>,
        run: Run,
    ) -> Result<Counted, Stopped> {
        if !run.settings.is_auto() {
            return self.search_as_given(part, draws, run);
        }
        let given = TreeSpec::new(Cow::Borrowed(part), run.settings);
        let alone = Threads::new(1);
        let most_nodes = SHORT_SEARCH_NODES.min(4 * stride(part));
        if let Some(counted) = self.search(&given, None, most_nodes, draws, Run { threads: &alone, ..run })? {
            return Ok(counted);
        }
        let mut plan = Plan::new(given, run)?;
        loop {
            // Where a sweep is to be made, the size of the tree says nothing of the effort.
            if let Some(rivals) = rivals.filter(|_| !plan.favours_a_sweep) {
                rivals.expect(plan.trees.effort(), plan.trees.size.solutions);
            }
            let terms =
                Terms { limit: self.limit.as_ref().and_then(Count::to_u128), ..Terms::new(&self.budget) };
            let counted = match plan.next(terms, run)? {
                Approach::Cases(cases) => {
                    // Cases may have cases in turn, and the trees of every level would fill the memory.
                    drop(plan);
                    run.note(cases.name());
                    return self.add_up(&cases.of(part), draws, run);
                }
                Approach::Sweep { most_effort } => {
                    self.try_sweep(&plan.trees.narrow.problem, most_effort, draws, run)?
                }
                Approach::Search { most_nodes } => {
                    self.search(plan.trees.best(), Some(plan.trees.size.nodes), most_nodes, draws, run)?
                }
            };
            if let Some(counted) = counted {
                return Ok(counted);
            }
        }
    }

    /// `None` if the sweep would take more than this effort, or does not fit in memory.
    fn try_sweep(
        &mut self,
        part: &Problem,
        most_effort: f64,
        draws: usize,
        run: Run,
    ) -> Result<Option<Counted>, End> {
        let result = sweep(part, most_effort, draws, &mut self.random, run);
        match result {
            Err(Failure::Slow) => return Ok(None),
            Err(Failure::Large) if run.settings.memo_bytes == 0 => {}
            Err(Failure::Large) => run.note("a sweep that outgrew the memo"),
            _ => run.note(SWEEP),
        }
        if let Err(Failure::Stopped { end, .. }) = result { Err(end) } else { Ok(result.ok()) }
    }

    /// Counts a tree by searching it. `None` if it has more than `most_nodes`.
    fn search(
        &mut self,
        spec: &TreeSpec,
        expected_nodes: Option<f64>,
        most_nodes: u64,
        draws: usize,
        run: Run,
    ) -> Result<Option<Counted>, Stopped> {
        let request = TreeCount { spec, limit: self.limit.as_ref(), most_nodes, wants_marks: draws > 0 };
        let found = request.run(vec![Task::default()], Progress::new(spec, expected_nodes, 1.0), run);
        if found.as_ref().is_ok_and(|found| found.has_given_up) {
            return Ok(None);
        }
        run.note(spec.name());
        let found = found?;
        Ok(Some(Counted {
            count: found.count.clone(),
            drawn: draw_by_rank(spec, found, draws, &mut self.random, run)?,
        }))
    }

    fn count_case(&mut self, case: &Case, draws: usize, run: Run) -> Result<Counted, Stopped> {
        let weight = Count::from(case.weight() as u128);
        let own = self
            .count_including(case.problem(), case.chosen(), draws, run)
            .map_err(|stop| stop.times(&weight))?;
        let image = |solution: &Vec<usize>| case.image(solution, self.random.below(case.weight()));
        Ok(Counted {
            count: Count::product(&[own.count, weight]),
            drawn: own.drawn.iter().map(image).collect(),
        })
    }

    /// Counts every case, and then draws from each as often as its count deserves.
    fn add_up(&mut self, cases: &[Case], draws: usize, run: Run) -> Result<Counted, Stopped> {
        if let [only] = cases {
            return self.count_case(only, draws, run);
        }
        let mut count = Count::ZERO;
        let mut totals = Vec::new();
        for case in cases {
            let counted = self.count_case(case, 0, case.stretch_of(run));
            count += &counted.map_err(|stop| stop.plus(&count))?.count;
            totals.push(count.clone());
            if self.limit.as_ref().is_some_and(|limit| count >= *limit) {
                break;
            }
        }
        let mut drawn = vec![Vec::new(); if count == Count::ZERO { 0 } else { draws }];
        let mut draws_of_case = vec![Vec::new(); totals.len()];
        for draw in 0..drawn.len() {
            let rank = count.random_below(&mut self.random);
            draws_of_case[totals.partition_point(|total| *total <= rank)].push(draw);
        }
        for (case, draws) in draws_of_case.into_iter().enumerate().filter(|(_, draws)| !draws.is_empty()) {
            let solutions = self.count_case(&cases[case], draws.len(), run.within(0.99, 0.0))?.drawn;
            draws.into_iter().zip(solutions).for_each(|(draw, solution)| drawn[draw] = solution);
        }
        Ok(Counted { count, drawn })
    }
}
