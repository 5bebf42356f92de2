//! The order in which the methods are tried on a part.
//!
//! A [`Plan`] offers one [`Approach`] after another. Its caller takes the first that works: a sweep may outgrow its
//! memory, for example, and the caller then asks for the next. The last is a search, which always works.
//!
//! What a plan offers depends only on the part and its [`Terms`], never on the clock, the threads, the processor or
//! the memo. The shares of a search rely on that, since each makes its own plan.

use crate::backtrack::spec::TreeSpec;
use crate::plan::apart::cases_that_come_apart;
use crate::plan::cases::Cases;
use crate::plan::trees::TreeChoice;
use crate::reasoning::hopeless::without_hopeless_options;
use crate::run::{End, Run};
use crate::symmetry::orbits::SymmetryBudget;

/// A sweep may promise this share of the search's effort. It must lead by far, since the search has its memo and all
/// the cores, and since the effort of a sweep that fails is lost.
const SWEEP_SHARE: f64 = 0.12;
/// A sweep that was too slow is tried again if a closer look makes the search this many times longer.
const WORTH_A_SECOND_SWEEP: f64 = 4.0;
/// A count that stops at a limit is first tried on its own terms, if the limit is less than this share of the solutions.
const SMALL_LIMIT: f64 = 0.1;
/// Solutions are not spread evenly, so that try gets this many times the nodes that an even spread would need.
const LIMIT_SLACK: f64 = 8.0;
/// Looking for hopeless options may take this share of the search's effort, up to 20 ms, until it finds some.
/// Most problems have none.
const TRIMMING_SHARE: f64 = 0.02;
const MOST_TRIMMING_EFFORT: f64 = 2e7;
/// A shorter search than this would not repay being planned again.
const LEAST_TRIMMED_EFFORT: f64 = 2e8;

pub(crate) enum Approach {
    /// Plan each of these in turn.
    Cases(Cases),
    /// Sweep [`TreeChoice::narrow`], and give up if that would take more than this effort.
    Sweep { most_effort: f64 },
    /// Search [`TreeChoice::best`], and give up after this many nodes.
    Search { most_nodes: u64 },
}

/// What a plan needs to know of the question.
#[derive(Clone, Copy)]
pub(crate) struct Terms<'a> {
    pub budget: &'a SymmetryBudget,
    /// The count may stop at this many solutions.
    pub limit: Option<u128>,
    /// The search is cut into this many shares, each of which repeats the planning.
    pub shares: u64,
    /// There is no time left to look for cases, or to look closely at the trees.
    pub is_hurried: bool,
}

impl<'a> Terms<'a> {
    /// Those of a whole count with no limit.
    pub fn new(budget: &'a SymmetryBudget) -> Self {
        Self { budget, limit: None, shares: 1, is_hurried: false }
    }
}

#[derive(Clone, Copy)]
enum Stage {
    EarlySymmetry,
    QuickLook,
    Trimming,
    ComingApart,
    SweepForTheLimit,
    SearchForTheLimit,
    FirstSweep,
    LateSymmetry,
    CloseLook,
    Weighing,
}

const STAGES: [Stage; 10] = [
    Stage::EarlySymmetry,
    Stage::QuickLook,
    Stage::Trimming,
    Stage::ComingApart,
    Stage::SweepForTheLimit,
    Stage::SearchForTheLimit,
    Stage::FirstSweep,
    Stage::LateSymmetry,
    Stage::CloseLook,
    Stage::Weighing,
];

pub(crate) struct Plan<'a> {
    pub trees: TreeChoice<'a>,
    /// A sweep promises to be so much quicker than any search that the trees are compared only if it fails.
    pub favours_a_sweep: bool,
    stages: std::slice::Iter<'static, Stage>,
}

impl<'a> Plan<'a> {
    /// The problem must be a part, and have a primary item.
    pub fn new(given: TreeSpec<'a>, run: Run) -> Result<Self, End> {
        let trees = TreeChoice::new(given, run)?;
        Ok(Self { favours_a_sweep: trees.favours_a_sweep(), trees, stages: STAGES.iter() })
    }

    /// The best approach that has not been offered yet.
    pub fn next(&mut self, terms: Terms, run: Run) -> Result<Approach, End> {
        while let Some(&stage) = self.stages.next() {
            if let Some(approach) = self.offer(stage, terms, run)? {
                return Ok(approach);
            }
        }
        Ok(Approach::Search { most_nodes: u64::MAX })
    }

    fn offer(&mut self, stage: Stage, terms: Terms, run: Run) -> Result<Option<Approach>, End> {
        let symmetric = |symmetry| Approach::Cases(Cases::Symmetric(symmetry));
        let sweep_to_beat = |effort: f64| Approach::Sweep { most_effort: SWEEP_SHARE * effort };
        Ok(match stage {
            Stage::EarlySymmetry | Stage::ComingApart | Stage::LateSymmetry | Stage::CloseLook
                if terms.is_hurried =>
            {
                None
            }
            Stage::Trimming | Stage::Weighing if terms.is_hurried || run.settings.is_for_shares => None,
            Stage::Trimming if self.favours_a_sweep || self.nodes_to_reach(terms.limit).is_some() => None,
            Stage::Trimming if self.trees.effort() < LEAST_TRIMMED_EFFORT => None,
            Stage::Trimming => {
                let most_effort = (TRIMMING_SHARE * self.trees.effort()).min(MOST_TRIMMING_EFFORT);
                let rest = without_hopeless_options(&self.trees.best().problem, most_effort, run)?;
                rest.map(|rest| Approach::Cases(Cases::Trimmed(rest)))
            }
            Stage::Weighing => {
                self.trees.try_weights(run)?;
                None
            }
            Stage::EarlySymmetry if self.favours_a_sweep => {
                self.trees.symmetry_to_beat_a_sweep(terms.budget, run)?.map(symmetric)
            }
            Stage::EarlySymmetry => self.trees.symmetry(terms.budget, run)?.map(symmetric),
            Stage::QuickLook if self.favours_a_sweep => None,
            Stage::QuickLook => {
                self.trees.look_quickly(run)?;
                None
            }
            Stage::ComingApart => {
                let paths = cases_that_come_apart(&self.trees, terms.shares, run)?;
                paths.map(|paths| Approach::Cases(Cases::Apart(paths)))
            }
            Stage::SweepForTheLimit => {
                let node_effort = self.trees.best().node_effort();
                self.nodes_to_reach(terms.limit).map(|nodes| sweep_to_beat(nodes * node_effort))
            }
            Stage::SearchForTheLimit => {
                self.nodes_to_reach(terms.limit).map(|nodes| Approach::Search { most_nodes: nodes as u64 })
            }
            Stage::FirstSweep => Some(sweep_to_beat(self.trees.effort())),
            // The sweep has failed, so a symmetry that was no match for it may be the best that is left.
            Stage::LateSymmetry if self.favours_a_sweep => {
                self.trees.symmetry(terms.budget, run)?.map(symmetric)
            }
            Stage::LateSymmetry => None,
            Stage::CloseLook => {
                let first_guess = self.trees.effort();
                self.trees.look_closer(run)?;
                let has_grown = self.trees.effort() > WORTH_A_SECOND_SWEEP * first_guess;
                (has_grown && !self.favours_a_sweep).then(|| sweep_to_beat(self.trees.effort()))
            }
        })
    }

    /// The nodes to allow a search that stops at the limit, if that should need very little of the tree.
    fn nodes_to_reach(&self, limit: Option<u128>) -> Option<f64> {
        let size = &self.trees.size;
        let share = limit? as f64 / size.solutions;
        let first_descent = self.trees.best().problem.primary() as f64;
        (share < SMALL_LIMIT).then_some(LIMIT_SLACK * (share * size.nodes + first_descent))
    }
}
