//! How far a search has got.

use crate::backtrack::probe::Probe;
use crate::backtrack::spec::TreeSpec;
use crate::run::{Run, Work};

/// The share of a tree that a search has dealt with. The estimate of the tree improves as the search goes on.
pub(crate) struct Progress<'a> {
    spec: &'a TreeSpec<'a>,
    probe: Option<Probe<'a>>,
    /// The nodes of the tree, as far as is known.
    nodes: Option<f64>,
    /// The share of the tree that is to be searched.
    share: f64,
}

impl<'a> Progress<'a> {
    const NODES_FOR_EACH_PROBED: u64 = 1_000;
    const MOST_PROBED: u64 = 1_000_000;
    /// A guess that was given stands until so many nodes have been probed.
    const BETTER_THAN_A_GUESS: u64 = 4_096;

    pub fn new(spec: &'a TreeSpec<'a>, guess: Option<f64>, share: f64) -> Self {
        Self { spec, probe: None, nodes: guess, share }
    }

    /// About the share that is done, given all the work of the search so far.
    pub fn done(&mut self, work: Work, run: Run) -> f64 {
        let until = (work.nodes / Self::NODES_FOR_EACH_PROBED / 256 * 256).min(Self::MOST_PROBED);
        if until >= Self::BETTER_THAN_A_GUESS || (until > 0 && self.nodes.is_none()) {
            let probe = self.probe.get_or_insert_with(|| Probe::new(self.spec, 0));
            match probe.spend(until, Run { watcher: None, ..run }) {
                Ok(()) => self.nodes = Some(probe.nodes.value),
                Err(_) => self.probe = None,
            }
        }
        self.nodes.map_or(0.0, |nodes| (work.size / (nodes * self.share)).min(0.99))
    }
}
