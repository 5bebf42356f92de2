//! The smallest of the search trees that a part has, by probing each: in the given order of the items or in a narrow
//! one, and with either reach.
//!
//! These constants only steer speed. Whatever their values, every count is exact.

use std::borrow::Cow;

use crate::backtrack::probe::Probe;
use crate::backtrack::spec::TreeSpec;
use crate::backtrack::walker::stride;
use crate::bitset::search::{ANYWHERE, NEAR_THE_FIRST};
use crate::run::{End, Run};
use crate::sort::{float_key, sort_by_key};
use crate::sweep::order::narrow_order;
use crate::symmetry::orbits::{Symmetry, SymmetryBudget};

/// The nodes to probe in each tree at first. That is a sixth of the short search which the part has just outlasted, so
/// it adds little even if the part is nearly done.
const FIRST_LOOK: u64 = 500;
/// The most effort for a look before a sweep is tried: 4 ms. If the sweep works the look was wasted, so it need only
/// be good enough to set the sweep's budget.
const QUICK_LOOK: f64 = 4e6;
/// The most effort for a look before a search: 0.2 s. Trees can differ a hundredfold, so this look repays itself. Only
/// a long search gets all of it, because of [`NODES_FOR_EACH_PROBED`].
const CLOSE_LOOK: f64 = 2e8;
/// A few dives mostly miss the few paths that go deep, and so make a tree look too small. No tree is dropped until the
/// best one's relative error is below this, which is small beside the differences that matter.
const CLEAR_ERROR: f64 = 0.25;
/// A very uneven tree may never reach [`CLEAR_ERROR`]. It is judged after this many nodes: three doublings of the first look.
const CLEAR_NODES: u64 = 4_000;
/// If the trees are within this factor of each other, errors included, a wrong choice costs too little to look on.
const CLOSE_ENOUGH: f64 = 1.3;
/// A look probes one node at most for this many that the search is expected to have. Probed nodes are near the root,
/// where they are several times dearer, so that keeps the look to a few percent of the search.
const NODES_FOR_EACH_PROBED: f64 = 150.0;
/// Each tree that is probed has its own links, at about 20 bytes for an entry. Three of this size take 250 MB, about as
/// much as the default memo, so a larger problem keeps its order.
const MOST_ENTRIES_TO_COMPARE: usize = 1 << 22;
/// Finding an order may take this share of the effort of the search. Most problems have no narrow order, and they should
/// lose less than one percent to the attempt.
const ORDER_SHARE: f64 = 0.007;
/// Finding a symmetry may take this share of the effort that it might spare. Even a single mirror spares a half, so
/// the attempt pays if it works one time in three.
const SYMMETRY_SHARE: f64 = 0.15;
/// The most effort for finding a symmetry: 0.1 s. Each case is planned again, so this is paid many times over.
const MOST_SYMMETRY_EFFORT: f64 = 1e8;
/// No symmetry is sought for a search shorter than this: planning for its cases would take a [`QUICK_LOOK`] each.
const LEAST_SYMMETRIC_EFFORT: f64 = QUICK_LOOK;
/// A symmetry displaces a favoured sweep only if it has one case, with this weight or more. Every case needs a whole
/// sweep, and dropping a few options hardly narrows one. It pays where symmetries go on, case within case.
const LEAST_WEIGHT_TO_BEAT_A_SWEEP: usize = 4;
/// A sweep is favoured if the tree has this many times its states. Both figures are rough, a state has several moves,
/// and a search has its memo and all the cores, so a smaller lead may be none.
const SWEEP_LEAD: f64 = 300.0;
/// A sweep with more states than this in all is never favoured. Over a few hundred steps, its layers would outgrow the
/// default memo, which holds about five million states.
const MOST_FAVOURED_STATES: f64 = 1e10;
/// About the nanoseconds of a sweep for each option of a step and state of the model. It is less than a real move
/// takes, because not every option fits a state.
const MOVE_EFFORT: f64 = 15.0;
/// The share of the search's effort for learning weights and probing their tree, and how many times smaller that must
/// be. A weighted tree hops about, and so gets less from the memo. Without multiplicities it also loses counting in bulk.
const WEIGHING_WITH_MULTIPLICITIES: (f64, f64) = (0.005, 2.0);
const WEIGHING_WITHOUT: (f64, f64) = (0.001, 4.0);
/// With less effort than this, neither the weights nor the probe can be trusted.
const LEAST_WEIGHING_EFFORT: f64 = 2e7;
/// The trees to compare: whether the order is the narrow one, the reach, and a factor on the nodes. The given order
/// wins a near tie, since it is likely to be regular. Keeping near the first item helps the memo, which no probe sees.
const TREES: [(bool, u32, f64); 3] =
    [(false, ANYWHERE, 1.0), (true, ANYWHERE, 1.1), (true, NEAR_THE_FIRST, 0.9)];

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

/// A part's trees, and which of them looks smallest so far.
pub(crate) struct TreeChoice<'a> {
    given: TreeSpec<'a>,
    pub narrow: TreeSpec<'a>,
    is_narrow_best: bool,
    /// The tree that branches by failures, if it has turned out smaller than the others.
    weighted: Option<TreeSpec<'a>>,
    /// The size of the best tree.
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
        Ok(Self {
            given,
            narrow,
            is_narrow_best: false,
            weighted: None,
            size,
            sweep_states,
            is_settled: false,
        })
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
        Ok(symmetry.filter(|symmetry| {
            symmetry.sole_weight().is_some_and(|weight| weight >= LEAST_WEIGHT_TO_BEAT_A_SWEEP)
        }))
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

    /// Compares the trees, briefly.
    pub fn look_quickly(&mut self, run: Run) -> Result<(), End> {
        self.look(QUICK_LOOK, run)
    }

    /// Chooses again, if the search is long enough to repay that.
    pub fn look_closer(&mut self, run: Run) -> Result<(), End> {
        if self.is_settled { Ok(()) } else { self.look(CLOSE_LOOK, run) }
    }

    /// Takes the tree that branches on the items that fail most, if that is plainly the smallest.
    pub fn try_weights(&mut self, run: Run) -> Result<(), End> {
        let has_multiplicities = self.given.problem.has_multiplicities();
        let (share, lead) = if has_multiplicities { WEIGHING_WITH_MULTIPLICITIES } else { WEIGHING_WITHOUT };
        let effort = (share * self.effort()).min(CLOSE_LOOK);
        if effort < LEAST_WEIGHING_EFFORT || self.given.problem.size() > MOST_ENTRIES_TO_COMPARE {
            return Ok(());
        }
        let weighted = TreeSpec::new(self.given.problem.clone(), run.settings).weighted(effort / 2.0);
        run.spend(effort / 2.0)?;
        let mut probe = Probe::new(&weighted, 1);
        probe.spend((effort / 2.0 / weighted.probed_node_effort()) as u64 + 1, run)?;
        let size = TreeSize::from(&probe);
        let is_smaller = lead * (size.nodes + 2.0 * probe.nodes.error()) < self.size.nodes;
        drop(probe);
        if is_smaller {
            self.size = size;
            self.weighted = Some(weighted);
        }
        Ok(())
    }

    /// Probes the trees ever more closely, and drops those that are plainly larger than another.
    fn look(&mut self, most_effort: f64, run: Run) -> Result<(), End> {
        let mut candidates: Vec<Candidate> = Vec::new();
        for (is_narrow, reach, handicap) in TREES {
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
        let mut each = FIRST_LOOK.min(stride(&self.given.problem));
        let mut spent = 0.0;
        loop {
            for Candidate { probe, .. } in &mut candidates {
                let before = probe.spent;
                probe.spend(each, run)?;
                spent += (probe.spent - before) as f64;
            }
            sort_by_key(&mut candidates, |candidate| float_key(candidate.cost(0.0)));
            let is_clear = each >= CLEAR_NODES
                || candidates[0].cost(1.0) < (1.0 + CLEAR_ERROR) * candidates[0].cost(0.0);
            let bar = if is_clear { candidates[0].cost(1.0) } else { f64::INFINITY };
            candidates.retain(|candidate| candidate.cost(-1.0) <= bar);
            let is_close =
                candidates[candidates.len() - 1].cost(1.0) < CLOSE_ENOUGH * candidates[0].cost(-1.0);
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
        self.is_narrow_best = is_narrow;
        self.size = TreeSize::from(&probe);
        drop((probe, candidates));
        self.narrow.reach = reach;
        Ok(())
    }

    pub fn best(&self) -> &TreeSpec<'a> {
        self.weighted.as_ref().unwrap_or(if self.is_narrow_best { &self.narrow } else { &self.given })
    }

    pub fn into_best(self) -> TreeSpec<'a> {
        self.weighted.unwrap_or(if self.is_narrow_best { self.narrow } else { self.given })
    }

    /// About the nanoseconds that the best search would take with no memo.
    pub fn effort(&self) -> f64 {
        self.size.nodes * self.best().node_effort()
    }
}

/// A tree that may still turn out to be the smallest.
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
