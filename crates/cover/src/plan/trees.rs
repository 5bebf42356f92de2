//! The smallest of the search trees that a problem has, by probing each: in the given order of the items or in a narrow
//! one, and with either reach.

use std::borrow::Cow;

use crate::backtrack::probe::Probe;
use crate::backtrack::spec::TreeSpec;
use crate::backtrack::walker::stride;
use crate::bitset::search::{ANYWHERE, NEAR_THE_FIRST};
use crate::run::{End, Run};
use crate::sweep::order::narrow_order;
use crate::symmetry::orbits::{Symmetry, SymmetryBudget};

/// The nodes to probe in each tree at first.
const FIRST_LOOK: u64 = 500;
/// The most effort in all: before a sweep is tried, and before a search.
const QUICK_LOOK: f64 = 4e6;
const CLOSE_LOOK: f64 = 2e8;
/// Few dives mostly miss the few paths that go deep. A tree is judged only once its estimate has a smaller relative
/// error than this, or this many nodes have been probed.
const CLEAR_ERROR: f64 = 0.25;
const CLEAR_NODES: u64 = 4_000;
/// A look probes no more than one node for this many that the search is expected to have.
const NODES_FOR_EACH_PROBED: f64 = 150.0;
/// Each candidate tree has its own links, so a larger problem than this keeps its order.
const MOST_ENTRIES_TO_COMPARE: usize = 1 << 22;
/// Finding an order may take this share of the effort of the search.
const ORDER_SHARE: f64 = 0.007;
/// The same for finding a symmetry, which is not worth planning again for a search shorter than this.
const SYMMETRY_SHARE: f64 = 0.15;
const MOST_SYMMETRY_EFFORT: f64 = 1e8;
const LEAST_SYMMETRIC_EFFORT: f64 = 4e6;
/// A tree with this many times the states of a sweep favours the sweep, unless that is unlikely to fit in memory.
const SWEEP_LEAD: f64 = 300.0;
const MOST_FAVOURED_STATES: f64 = 1e10;
/// About the nanoseconds of a sweep for each option of a step and state of the model.
const MOVE_EFFORT: f64 = 15.0;

/// What a probe says of a tree.
#[derive(Clone, Debug, Default)]
pub(crate) struct TreeSize {
    pub nodes: f64,
    pub solutions: f64,
    /// The nodes at each depth below the root.
    pub widths: Vec<f64>,
}

impl TreeSize {
    pub fn of(spec: &TreeSpec, nodes: u64, run: Run) -> Result<Self, End> {
        let mut probe = Probe::new(spec, nodes);
        probe.spend(nodes, run)?;
        Ok(Self::from(&probe))
    }

    fn from(probe: &Probe) -> Self {
        Self { nodes: probe.nodes.value, solutions: probe.solutions.value, widths: probe.widths().collect() }
    }
}

pub(crate) struct TreeChoice<'a> {
    given: TreeSpec<'a>,
    pub narrow: TreeSpec<'a>,
    is_narrow_best: bool,
    pub size: TreeSize,
    /// About the states of a sweep in the narrow order. The model is mostly too gloomy.
    sweep_states: f64,
    /// A closer look would not change the choice, or not repay itself.
    is_settled: bool,
}

impl<'a> TreeChoice<'a> {
    /// Finds the narrow order, and keeps to the given tree until a look. The problem must be a part.
    pub fn new(given: TreeSpec<'a>, run: Run) -> Result<Self, End> {
        let size = TreeSize::of(&given, FIRST_LOOK.min(stride(&given.problem)), run)?;
        let (order, sweep_states) =
            narrow_order(&given.problem, ORDER_SHARE * size.nodes * given.node_effort(), run)?;
        let narrow = TreeSpec::new(Cow::Owned(given.problem.with_item_order(&order)), run.settings);
        Ok(Self { given, narrow, is_narrow_best: false, size, sweep_states, is_settled: false })
    }

    /// Whether a sweep promises to be so much quicker than any search that it comes before all else.
    pub fn favours_a_sweep(&self) -> bool {
        SWEEP_LEAD * self.sweep_states < self.size.nodes && self.sweep_states < MOST_FAVOURED_STATES
    }

    /// A symmetry to use in place of a sweep that is favoured. It must leave one case, which is far smaller.
    pub fn symmetry_to_beat_a_sweep(
        &self,
        budget: &SymmetryBudget,
        run: Run,
    ) -> Result<Option<Symmetry>, End> {
        let moves = (self.given.problem.option_count() / self.given.problem.primary()).clamp(1, 16) as f64;
        let symmetry = self.symmetry_to_spare(MOVE_EFFORT * moves * self.sweep_states, budget, run)?;
        Ok(symmetry.filter(|symmetry| symmetry.sole_weight().is_some_and(|weight| weight >= 4)))
    }

    /// A symmetry to use in place of a search.
    pub fn symmetry(&self, budget: &SymmetryBudget, run: Run) -> Result<Option<Symmetry>, End> {
        self.symmetry_to_spare(self.effort(), budget, run)
    }

    /// Looks for a symmetry with a small share of the effort that it might spare.
    fn symmetry_to_spare(
        &self,
        effort: f64,
        budget: &SymmetryBudget,
        run: Run,
    ) -> Result<Option<Symmetry>, End> {
        if effort < LEAST_SYMMETRIC_EFFORT || !budget.take(&self.given.problem) {
            return Ok(None);
        }
        Symmetry::find(&self.given.problem, (SYMMETRY_SHARE * effort).min(MOST_SYMMETRY_EFFORT), run)
    }

    pub fn look_quickly(&mut self, run: Run) -> Result<(), End> {
        self.look(QUICK_LOOK, run)
    }

    /// Chooses again, if the search is long enough to repay that.
    pub fn look_closer(&mut self, run: Run) -> Result<(), End> {
        if self.is_settled { Ok(()) } else { self.look(CLOSE_LOOK, run) }
    }

    /// Probes the trees ever more closely, and drops those that are plainly larger than another.
    fn look(&mut self, most_effort: f64, run: Run) -> Result<(), End> {
        // The memo does better in a narrow order and near the first item, which no probe sees.
        let trees = [(false, ANYWHERE, 1.0), (true, ANYWHERE, 1.1), (true, NEAR_THE_FIRST, 0.9)];
        let mut candidates: Vec<Candidate> = Vec::new();
        for (is_narrow, reach, handicap) in trees {
            let spec = if is_narrow { &self.narrow } else { &self.given };
            let is_new = if reach == ANYWHERE {
                !is_narrow || spec.problem != self.given.problem
            } else {
                spec.is_on_bitsets()
            };
            if is_new && (candidates.is_empty() || spec.problem.size() <= MOST_ENTRIES_TO_COMPARE) {
                candidates.push(Candidate {
                    probe: Probe::with_reach(spec, reach, 1),
                    is_narrow,
                    reach,
                    handicap,
                });
            }
        }
        let (mut each, mut spent) = (FIRST_LOOK.min(stride(&self.given.problem)), 0.0);
        loop {
            for Candidate { probe, .. } in &mut candidates {
                spent -= probe.spent as f64;
                probe.spend(each, run)?;
                spent += probe.spent as f64;
            }
            candidates.sort_by(|a, b| a.cost(0.0).total_cmp(&b.cost(0.0)));
            let is_clear = each >= CLEAR_NODES
                || candidates[0].cost(1.0) < (1.0 + CLEAR_ERROR) * candidates[0].cost(0.0);
            let bar = if is_clear { candidates[0].cost(1.0) } else { f64::INFINITY };
            candidates.retain(|candidate| candidate.cost(-1.0) <= bar);
            let is_close = candidates[candidates.len() - 1].cost(1.0) < 1.3 * candidates[0].cost(-1.0);
            self.is_settled = is_clear
                && (candidates.len() == 1
                    || is_close
                    || spent * NODES_FOR_EACH_PROBED > candidates[0].cost(1.0));
            if self.is_settled || 2.0 * spent * self.given.probed_node_effort() > most_effort {
                break;
            }
            each *= 2;
        }
        let Candidate { probe, is_narrow, reach, .. } = candidates.swap_remove(0);
        (self.is_narrow_best, self.size) = (is_narrow, TreeSize::from(&probe));
        drop((probe, candidates));
        self.narrow.reach = reach;
        Ok(())
    }

    pub fn best(&self) -> &TreeSpec<'a> {
        if self.is_narrow_best { &self.narrow } else { &self.given }
    }

    pub fn into_best(self) -> TreeSpec<'a> {
        if self.is_narrow_best { self.narrow } else { self.given }
    }

    /// About the nanoseconds that the best search would take with no memo.
    pub fn effort(&self) -> f64 {
        self.size.nodes * self.best().node_effort()
    }
}

struct Candidate<'a> {
    probe: Probe<'a>,
    is_narrow: bool,
    reach: u32,
    handicap: f64,
}

impl Candidate<'_> {
    /// The nodes of its tree, off by this many standard errors.
    fn cost(&self, errors: f64) -> f64 {
        self.handicap * (self.probe.nodes.value + errors * self.probe.nodes.error())
    }
}
