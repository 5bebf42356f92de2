//! The size of a search tree, from random paths through it.
//!
//! A node stands for all those that the path might have reached in its place: that is its *weight*. Below branches of
//! degree 3 and 2, a node weighs 6. The sum of the weights is an unbiased estimate of the nodes: Knuth, "Estimating the
//! Efficiency of Backtrack Programs" (1975).
//!
//! A path that is heavy for its depth forks, and a light one may end, so that the few paths which go deep are followed
//! well: Grassberger, "Pruned-Enriched Rosenbluth Method" (1997). The weights are scaled to keep the expected value.
//!
//! Only exactly rounded operations are used, so every processor gets the same figures.

use xdoku_base::random::Random;

use crate::backtrack::spec::TreeSpec;
use crate::backtrack::walker::{Walker, stride};
use crate::run::{End, Run};
use crate::tree::Node;

/// Weights stop growing here, which leaves room for their sums.
const HEAVIEST: f64 = 1e300;

/// The mean of a series, and its standard error.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mean {
    pub count: f64,
    pub value: f64,
    /// The root of the sum of the squared deviations. The sum itself would overflow.
    spread: f64,
}

impl Mean {
    /// Welford's update.
    pub fn add(&mut self, sample: f64) {
        self.count += 1.0;
        let deviation = sample - self.value;
        self.value += deviation / self.count;
        let more = deviation.abs() * (1.0 - 1.0 / self.count).sqrt();
        let larger = self.spread.max(more);
        let smaller = self.spread.min(more);
        let ratio = if larger > 0.0 { smaller / larger } else { 0.0 };
        self.spread = larger * (1.0 + ratio * ratio).sqrt();
    }

    pub fn error(&self) -> f64 {
        if self.count > 1.0 { self.spread / (self.count * (self.count - 1.0)).sqrt() } else { self.value }
    }

    /// Whether some weight may have been cut.
    pub fn is_beyond_measure(&self) -> bool {
        self.value * self.count >= HEAVIEST
    }
}

/// A branch on the current path.
struct Fork {
    /// The alternatives that have not been reached, and how many of those are to be followed.
    ahead: u32,
    to_follow: u32,
    /// The weight of each of those.
    weight: f64,
    has_moved: bool,
}

pub(crate) struct Probe<'a> {
    tree: Box<dyn Walker + 'a>,
    stride: u64,
    node_effort: f64,
    random: Random,
    /// For each depth below the root: the weight of its nodes, over all dives.
    weights: Vec<f64>,
    dives: f64,
    /// The nodes that the dives have examined.
    pub spent: u64,
    pub nodes: Mean,
    pub solutions: Mean,
}

impl<'a> Probe<'a> {
    pub fn new(spec: &'a TreeSpec<'_>, seed: u64) -> Self {
        Self::with_reach(spec, spec.reach, seed)
    }

    pub fn with_reach(spec: &'a TreeSpec<'_>, reach: u32, seed: u64) -> Self {
        Self {
            tree: spec.walker_with_reach(reach, None),
            stride: stride(&spec.problem).min(256),
            node_effort: spec.probed_node_effort(),
            random: Random::new(seed, 0),
            weights: Vec::new(),
            dives: 0.0,
            spent: 0,
            nodes: Mean::default(),
            solutions: Mean::default(),
        }
    }

    /// About how many nodes there are at each depth below the root.
    pub fn widths(&self) -> impl Iterator<Item = f64> {
        self.weights.iter().map(|weight| weight / self.dives)
    }

    /// Dives until about this many nodes have been examined in all. After an error it is of no more use.
    pub fn spend(&mut self, until: u64, run: Run) -> Result<(), End> {
        while self.spent < until {
            self.dive(until, run)?;
        }
        Ok(())
    }

    fn dive(&mut self, until: u64, run: Run) -> Result<(), End> {
        self.dives += 1.0;
        let mut path = Vec::new();
        let mut weight = 1.0;
        let mut nodes = 0.0;
        let mut solutions = 0.0;
        loop {
            self.spent += 1;
            nodes += weight;
            if self.spent.is_multiple_of(self.stride) {
                run.spend(self.stride as f64 * self.node_effort)?;
            }
            match self.tree.open() {
                Node::Branch(degree) => {
                    let most = if self.spent < until { degree } else { 1 };
                    path.push(self.fork(path.len(), weight, degree, most));
                }
                leaf => {
                    solutions += if leaf == Node::Solved { weight } else { 0.0 };
                    if !path.is_empty() {
                        self.tree.untake();
                    }
                }
            }
            let Some(next) = self.take_next(&mut path) else { break };
            weight = next;
        }
        self.nodes.add(nodes);
        self.solutions.add(solutions);
        Ok(())
    }

    /// Follows so many alternatives that each weighs as much as their whole depth does in an average dive.
    fn fork(&mut self, depth: usize, weight: f64, degree: u32, most: u32) -> Fork {
        self.weights.resize(self.weights.len().max(depth + 1), 0.0);
        let below = (weight * f64::from(degree)).min(HEAVIEST);
        self.weights[depth] += below;
        // Ending light paths too eagerly would waste the way down to them.
        let expected = match below / (self.weights[depth] / self.dives) {
            light @ ..0.25 => 4.0 * light,
            heavy => heavy.clamp(1.0, most.into()),
        };
        let chance = self.random.below(1 << 30) as f64 / f64::from(1 << 30);
        Fork {
            ahead: degree,
            to_follow: (expected + chance) as u32,
            weight: below / expected,
            has_moved: false,
        }
    }

    /// Goes down the next alternative that is to be followed, at the deepest fork that has one. Returns its weight.
    fn take_next(&mut self, path: &mut Vec<Fork>) -> Option<f64> {
        while path.pop_if(|fork| fork.to_follow == 0).is_some() {
            self.tree.close();
            if !path.is_empty() {
                self.tree.untake();
            }
        }
        let fork = path.last_mut()?;
        loop {
            if std::mem::replace(&mut fork.has_moved, true) {
                self.tree.skip();
            }
            fork.ahead -= 1;
            if self.random.below(fork.ahead as usize + 1) < fork.to_follow as usize {
                fork.to_follow -= 1;
                self.tree.take();
                return Some(fork.weight);
            }
        }
    }
}
