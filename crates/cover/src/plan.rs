//! Counting a problem, and drawing from its solutions, by whichever method suits each of its parts.
//!
//! A part gets a short search, which ends most. Then its tree is probed, and it is counted by the first of these that
//! holds: it has a symmetry; it comes apart after a few choices; a sweep promises to be quicker than the search; the
//! search.

use std::borrow::Cow;
use std::collections::HashMap;

use super::apart::cases_that_come_apart;
use super::choice::Choice;
use super::parts::Split;
use super::probe::Gauge;
use super::run::{Counted, Run, Stopped};
use super::sweep::{Failure, sweep};
use super::symmetry::{Allowance, Case, Symmetry};
use super::tree::Task;
use super::tree_count::TreeCount;
use super::walker::{Layout, stride};
use super::{Count, End, Problem, seek};
use xdoku_base::random::Random;
use xdoku_base::threads::Threads;

pub(super) const SWEEP: &str = "frontier sweep";
const SHORT_SEARCH_NODES: u64 = 3_000;
/// The share of the search's effort that a sweep may promise to take. The search has its memo, and all the cores.
pub(super) const SWEEP_SHARE: f64 = 0.12;
/// The counts of parts are kept while the parts have no more entries than this in all.
const MOST_KEPT: usize = 1 << 20;

pub(super) struct Planner {
    /// A count may stop once it has this many solutions.
    limit: Option<Count>,
    random: Random,
    /// The parts that have been counted, since problems often hold many copies of one.
    known: HashMap<Problem, Count>,
    kept: usize,
    allowance: Allowance,
}

impl Planner {
    pub fn new(limit: Option<u128>, seed: u64) -> Self {
        Self {
            limit: limit.map(Count::from),
            random: Random::new(seed, 0),
            known: HashMap::new(),
            kept: 0,
            allowance: Allowance::new(),
        }
    }

    /// Counts a problem, and draws this many of its solutions.
    pub fn count(&mut self, problem: &Problem, draws: usize, run: Run) -> Result<Counted, Stopped> {
        self.allowance = Allowance::new();
        if run.settings.is_auto() {
            return self.count_including(problem, &[], draws, run);
        }
        let layout = Layout::new(Cow::Borrowed(problem), run.settings);
        Ok(self.search(&layout, None, u64::MAX, draws, run)?.unwrap_or_default())
    }

    /// The same for the solutions that include the `chosen` options.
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
        let (mut factors, mut drawn, share) = (Vec::new(), vec![forced; draws], 1.0 / parts.len() as f64);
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
        let counted = self.count_new_part(part, draws, run)?;
        if may_keep && self.kept <= MOST_KEPT {
            self.kept += part.size();
            self.known.insert(part.clone(), counted.count.clone());
        }
        Ok(counted)
    }

    fn count_new_part(&mut self, part: &Problem, draws: usize, run: Run) -> Result<Counted, Stopped> {
        let given = Layout::new(Cow::Borrowed(part), run.settings);
        let (alone, most_nodes) = (Threads::new(1), SHORT_SEARCH_NODES.min(4 * stride(part)));
        if let Some(counted) = self.search(&given, None, most_nodes, draws, Run { threads: &alone, ..run })? {
            return Ok(counted);
        }
        let mut choice = Choice::new(given, run)?;
        if let Some(symmetry) = choice.symmetry_first(&self.allowance, run)? {
            drop(choice);
            return self.by_symmetry(part, &symmetry, draws, run);
        }
        let sweeps_first = choice.favours_a_sweep();
        if !sweeps_first {
            choice.look_quickly(run)?;
        }
        if let Some(cases) = cases_that_come_apart(&choice, run)? {
            run.note("cases that come apart");
            let shares = vec![1.0 / cases.len() as f64; cases.len()];
            return self.add_up(&shares, draws, run, |planner, case, draws, run| {
                planner.count_including(part, &cases[case], draws, run)
            });
        }
        if let Some(counted) = self.up_to_the_limit(&choice, draws, run)? {
            return Ok(counted);
        }
        if let Some(counted) = self.sweep(&choice, choice.effort(), draws, run)? {
            return Ok(counted);
        }
        if sweeps_first && let Some(symmetry) = choice.symmetry(&self.allowance, run)? {
            return self.by_symmetry(part, &symmetry, draws, run);
        }
        let first_guess = choice.effort();
        choice.look_closer(run)?;
        if !sweeps_first
            && choice.effort() > 4.0 * first_guess
            && let Some(counted) = self.sweep(&choice, choice.effort(), draws, run)?
        {
            return Ok(counted);
        }
        Ok(self.search(choice.best(), Some(choice.size.nodes), u64::MAX, draws, run)?.unwrap_or_default())
    }

    /// A search that stops at the limit may need very little of its tree. `None` if it turns out not to.
    fn up_to_the_limit(
        &mut self,
        choice: &Choice,
        draws: usize,
        run: Run,
    ) -> Result<Option<Counted>, Stopped> {
        let (layout, size) = (choice.best(), &choice.size);
        let share = self.limit.as_ref().map(|limit| limit.to_f64() / size.solutions);
        let Some(share) = share.filter(|&share| share < 0.1) else { return Ok(None) };
        let nodes = 8.0 * (share * size.nodes + layout.problem.primary() as f64);
        match self.sweep(choice, nodes * layout.node_effort(), draws, run)? {
            None => self.search(layout, Some(size.nodes), nodes as u64, draws, run),
            counted => Ok(counted),
        }
    }

    /// `None` unless the sweep fits in memory, and beats a search of this effort.
    fn sweep(
        &mut self,
        choice: &Choice,
        effort: f64,
        draws: usize,
        run: Run,
    ) -> Result<Option<Counted>, End> {
        let result = sweep(&choice.narrow.problem, SWEEP_SHARE * effort, (draws, &mut self.random), run);
        match result {
            Err(Failure::Slow) => return Ok(None),
            Err(Failure::Large) if run.settings.memo_bytes == 0 => {}
            Err(Failure::Large) => run.note("a sweep that outgrew the memo"),
            _ => run.note(SWEEP),
        }
        if let Err(Failure::Stopped { end, .. }) = result { Err(end) } else { Ok(result.ok()) }
    }

    /// `None` if the tree has more than `most_nodes`.
    fn search(
        &mut self,
        layout: &Layout,
        expected_nodes: Option<f64>,
        most_nodes: u64,
        draws: usize,
        run: Run,
    ) -> Result<Option<Counted>, Stopped> {
        let order = TreeCount { layout, limit: self.limit.as_ref(), most_nodes, wants_marks: draws > 0 };
        let found = order.run(vec![Task::default()], Gauge::new(layout, expected_nodes, 1.0), run);
        if found.as_ref().is_ok_and(|found| found.has_given_up) {
            return Ok(None);
        }
        run.note(layout.name());
        let found = found?;
        Ok(Some(Counted {
            count: found.count.clone(),
            drawn: seek::draw(layout, found, (draws, &mut self.random), run)?,
        }))
    }

    fn by_symmetry(
        &mut self,
        part: &Problem,
        symmetry: &Symmetry,
        draws: usize,
        run: Run,
    ) -> Result<Counted, Stopped> {
        run.note("symmetry");
        let cases: Vec<Case> = symmetry.cases(part).collect();
        let shares: Vec<f64> = cases.iter().map(|case| case.share).collect();
        self.add_up(&shares, draws, run, |planner, case, draws, run| {
            let (case, weight) = (&cases[case], Count::from(cases[case].weight as u128));
            let Counted { count, drawn } = planner
                .count_including(&case.part.problem, &[], draws, run)
                .map_err(|stop| stop.times(&weight))?;
            let image =
                |solution: &Vec<usize>| symmetry.image(case, solution, planner.random.below(case.weight));
            Ok(Counted { count: Count::product(&[count, weight]), drawn: drawn.iter().map(image).collect() })
        })
    }

    /// Counts cases that hold each solution once, and then draws from each as often as its count deserves. `shares` has
    /// each one's share of the work.
    fn add_up(
        &mut self,
        shares: &[f64],
        draws: usize,
        run: Run,
        count_case: impl Fn(&mut Self, usize, usize, Run) -> Result<Counted, Stopped>,
    ) -> Result<Counted, Stopped> {
        if shares.len() == 1 {
            return count_case(self, 0, draws, run);
        }
        let (mut count, mut totals, mut start) = (Count::ZERO, Vec::new(), 0.0);
        for (case, &share) in shares.iter().enumerate() {
            let counted = count_case(self, case, 0, run.within(start, share));
            count += &counted.map_err(|stop| stop.plus(&count))?.count;
            totals.push(count.clone());
            start += share;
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
            let solutions = count_case(self, case, draws.len(), run.within(0.99, 0.0))?.drawn;
            draws.into_iter().zip(solutions).for_each(|(draw, solution)| drawn[draw] = solution);
        }
        Ok(Counted { count, drawn })
    }
}
