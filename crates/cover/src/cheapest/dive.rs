//! A short depth-first search from one open node.
//!
//! It works on a copy of the root's basis and of the best solutions, so what it finds does not depend on which thread
//! runs it, or on what that ran before.

use std::collections::{BTreeSet, VecDeque};

use crate::cheapest::branching::{Branch, WHOLE};
use crate::linear::domain::Domain;
use crate::linear::program::Program;
use crate::linear::simplex::{Outcome, Simplex};
use crate::problem::numbered::Problem;
use crate::problem::verify::verify;
use crate::run::{End, Run, Work};

/// A dive ends after closing this many nodes, so that the search can move to where the bound is lowest.
const MOST_CLOSED: usize = 48;
/// Where nodes are dear, it ends after this effort, once it has closed one.
const MOST_EFFORT: f64 = 2e8;
/// Each node that waits for a dive to come back has a domain of its own. Beyond this many, the oldest is handed on.
const MOST_WAITING: usize = 32;

/// The cheapest solutions so far, each with its cost.
#[derive(Clone)]
pub(crate) struct Best {
    pub solutions: BTreeSet<(i128, Vec<usize>)>,
    pub wanted: usize,
}

impl Best {
    /// The most that a solution may cost, to be an improvement.
    pub fn cutoff(&self) -> i128 {
        self.solutions
            .last()
            .filter(|_| self.solutions.len() == self.wanted)
            .map_or(i128::MAX, |(cost, _)| cost - 1)
    }

    pub fn offer(&mut self, cost: i128, solution: Vec<usize>) {
        if cost <= self.cutoff()
            && self.solutions.insert((cost, solution))
            && self.solutions.len() > self.wanted
        {
            self.solutions.pop_last();
        }
    }
}

/// The solutions that give these answers to these branches. None of them costs less than the bound.
#[derive(Clone)]
pub(crate) struct OpenNode {
    pub bound: i128,
    pub path: Vec<(Branch, bool)>,
}

pub(crate) struct Dive<'a> {
    pub problem: &'a Problem,
    pub program: &'a Program,
    pub simplex: Simplex,
    pub best: Best,
    pub run: Run<'a>,
    /// Its own effort, which unlike the run's does not depend on the order in which threads report.
    pub effort: f64,
}

impl Dive<'_> {
    /// Searches from a node, given the root's domain. Returns the nodes that it leaves open, and any reason to stop.
    pub fn search(&mut self, node: OpenNode, root: &Domain) -> (Vec<OpenNode>, Result<(), End>) {
        let mut domain = root.clone();
        node.path.iter().for_each(|&(branch, is_yes)| branch.answer(is_yes, self.program, &mut domain));
        let mut waiting = VecDeque::from([(node, domain)]);
        let mut open = Vec::new();
        let mut closed = 0;
        let mut verdict = Ok(());
        while closed < MOST_CLOSED && (closed == 0 || self.effort < MOST_EFFORT) && verdict.is_ok() {
            let Some((mut node, mut domain)) = waiting.pop_back() else { break };
            match self.examine(&mut node.bound, &mut domain) {
                Ok(Some(branch)) => {
                    for (is_yes, mut domain) in [(false, domain.clone()), (true, domain)] {
                        let mut child = node.clone();
                        child.path.push((branch, is_yes));
                        branch.answer(is_yes, self.program, &mut domain);
                        waiting.push_back((child, domain));
                    }
                    if waiting.len() > MOST_WAITING {
                        open.extend(waiting.pop_front().map(|(node, _)| node));
                    }
                }
                Ok(None) => closed += 1,
                Err(end) => {
                    open.push(node);
                    verdict = Err(end);
                }
            }
        }
        open.extend(waiting.into_iter().map(|(node, _)| node));
        (open, verdict)
    }

    /// Raises a node's bound and narrows its domain. Returns how to divide it, unless it holds no improvement.
    pub fn examine(&mut self, bound: &mut i128, domain: &mut Domain) -> Result<Option<Branch>, End> {
        let pivots = self.simplex.pivots;
        let branch = self.tighten(bound, domain);
        let updates = self.simplex.pivots - pivots;
        let effort = self.simplex.take_effort();
        self.effort += effort;
        self.run.totals().work += Work { nodes: 1, updates, effort, ..Work::default() };
        branch.and_then(|branch| self.run.check().map(|()| branch))
    }

    fn tighten(&mut self, bound: &mut i128, domain: &mut Domain) -> Result<Option<Branch>, End> {
        let program = self.program;
        if *bound > self.best.cutoff() || !domain.propagate(program) {
            return Ok(None);
        }
        loop {
            let mut verdict = Ok(());
            let outcome = self.simplex.solve(program, domain, self.best.cutoff() as f64, &mut |effort| {
                self.effort += effort;
                verdict = self.run.spend(effort);
                verdict.is_ok()
            });
            if outcome == Outcome::Infeasible {
                return Ok(None);
            }
            let relaxed = self.simplex.bound(program, domain);
            *bound = (*bound).max(relaxed.ceil() as i128);
            verdict?;
            self.offer_if_whole(domain);
            if *bound > self.best.cutoff() {
                return Ok(None);
            }
            // A variable that would lift the bound past the cutoff must go the way of its reduced cost.
            let gap = (self.best.cutoff() as f64 - relaxed) * (1.0 + 1e-9);
            for place in 0..domain.live.len() {
                let variable = domain.live[place] as usize;
                let reduced = self.simplex.reduced_costs[variable];
                if reduced.abs() > gap && domain.value(variable).is_none() {
                    domain.fix(program, variable, reduced < 0.0);
                }
            }
            let fixed = domain.fixed;
            if !domain.propagate(program) {
                return Ok(None);
            } else if domain.fixed == fixed {
                break;
            }
        }
        let branch = Branch::choose(program, domain, &self.simplex.values);
        if branch.is_none() {
            self.offer_if_whole(domain);
        }
        Ok(branch)
    }

    /// Keeps the relaxation's choice if it is a solution.
    fn offer_if_whole(&mut self, domain: &Domain) {
        let mut chosen = Vec::new();
        for option in domain
            .live
            .iter()
            .map(|&option| option as usize)
            .take_while(|&option| option < self.program.options)
        {
            match domain.value(option).map_or(self.simplex.values[option], f64::from) {
                ..WHOLE => {}
                value if value > 1.0 - WHOLE => chosen.push(option),
                _ => return,
            }
        }
        if verify(self.problem, &chosen).is_ok() {
            self.best.offer(cost_of(self.program, &chosen), chosen);
        }
    }
}

pub(crate) fn cost_of(program: &Program, solution: &[usize]) -> i128 {
    solution.iter().map(|&option| i128::from(program.costs[option])).sum()
}
