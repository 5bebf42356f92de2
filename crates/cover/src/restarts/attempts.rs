//! The short searches, and what each learns from those before.
//!
//! Two weights of each item are carried over. Its *neglect* grows when it is left over at a search's deepest node, and
//! makes its options sooner tried. Its *failures* grow when it runs out of options, and make it sooner branched on.
//!
//! Searches on dancing links use both. Those on bitsets count no failures but are many times quicker, so they take turns.

use xdoku_base::random::Random;

use crate::backtrack::counting::Wanted;
use crate::backtrack::walker::{WalkerRecipe, stride};
use crate::bitset::search::ANYWHERE;
use crate::bitset::tables::Tables;
use crate::problem::numbered::Problem;
use crate::restarts::trial::{Trial, WeightedSearch};
use crate::run::Work;
use crate::settings::Settings;
use crate::tree::Stop;

/// About the nanoseconds for each entry in setting a search up.
const SET_UP_EFFORT: f64 = 25.0;
/// A search goes on without getting deeper for as long as it took to set up and this much more, times [`luby`].
const LEAST_PATIENCE: f64 = 20_000.0;
/// The share of each weight that outlasts a search.
const MEMORY: f32 = 0.9;

/// How one search ended.
pub(crate) enum Attempt {
    Found(Vec<usize>),
    /// It saw the whole tree.
    Impossible,
    GaveUp,
}

/// The searches of one kind so far.
#[derive(Default)]
struct History {
    attempts: u64,
    effort: f64,
}

pub(crate) struct Restarts<'a> {
    problem: &'a Problem,
    settings: Settings,
    random: Random,
    failures: Vec<f32>,
    neglect: Vec<f32>,
    on_links: History,
    /// `None` once bitsets are known not to suit the problem.
    on_bitsets: Option<History>,
}

impl<'a> Restarts<'a> {
    pub fn new(problem: &'a Problem, settings: Settings, random: Random) -> Self {
        let failures = vec![1.0; problem.primary()];
        let neglect = vec![0.0; problem.primary()];
        let on_bitsets = settings.is_auto().then(History::default);
        Self { problem, settings, random, failures, neglect, on_links: History::default(), on_bitsets }
    }

    /// Makes one search. `may_go_on` is told of its work, a stretch at a time.
    pub fn attempt(&mut self, may_go_on: impl FnMut(Work) -> bool) -> Attempt {
        let options = self.options_in_order();
        let problem = &self.problem.with_options(&options);
        let mut tables = None;
        if self.on_bitsets.as_ref().is_some_and(|record| record.effort < self.on_links.effort) {
            tables = Tables::keeping_order(problem);
            if tables.is_none() {
                self.on_bitsets = None;
            }
        }
        let (attempt, path) = match (&tables, &mut self.on_bitsets) {
            (Some(tables), Some(record)) => {
                let tables = Some(tables);
                let settings = self.settings;
                let mut walker =
                    WalkerRecipe { problem, tables, reach: ANYWHERE, failures: &[], memo: None, settings }
                        .make();
                walker.want(Wanted::Every);
                record.search(problem, &mut walker, may_go_on)
            }
            _ => self.on_links.search(
                problem,
                &mut WeightedSearch::new(problem, &mut self.failures),
                may_go_on,
            ),
        };
        let path: Vec<usize> = path.into_iter().map(|place| options[place] as usize).collect();
        match attempt {
            Stop::Solution => Attempt::Found(path),
            Stop::Finished => Attempt::Impossible,
            Stop::Paused => {
                self.learn(&path);
                Attempt::GaveUp
            }
        }
    }

    fn learn(&mut self, deepest: &[usize]) {
        let mut lacking: Vec<u32> = self.problem.bounds.iter().map(|bounds| *bounds.start()).collect();
        for item in deepest.iter().flat_map(|&option| self.problem.primaries_of(option)) {
            lacking[item] = lacking[item].saturating_sub(1);
        }
        for (neglect, lacking) in self.neglect.iter_mut().zip(lacking) {
            *neglect = MEMORY * *neglect + f32::from(lacking > 0);
        }
        self.failures.iter_mut().for_each(|failures| *failures = 1.0 + MEMORY * (*failures - 1.0));
    }

    /// The options, with those that have the most neglected items first, give or take some chance.
    fn options_in_order(&mut self) -> Vec<u32> {
        let mut ranked: Vec<u64> = (0..self.problem.option_count())
            .map(|option| {
                let neglect: f32 = self.problem.primaries_of(option).map(|item| self.neglect[item]).sum();
                let merit = neglect + self.random.below(1 << 20) as f32 / (1 << 20) as f32;
                u64::from(!merit.to_bits()) << 32 | option as u64
            })
            .collect();
        ranked.sort_unstable();
        ranked.into_iter().map(|ranked| ranked as u32).collect()
    }
}

impl History {
    /// Searches until patience runs out. Returns why it stopped, and the solution or else the deepest path seen.
    fn search(
        &mut self,
        problem: &Problem,
        trial: &mut impl Trial,
        mut may_go_on: impl FnMut(Work) -> bool,
    ) -> (Stop, Vec<usize>) {
        self.attempts += 1;
        let set_up = SET_UP_EFFORT * problem.size() as f64;
        let patience = luby(self.attempts) as f64 * (set_up + LEAST_PATIENCE);
        let mut deepest = Vec::new();
        let mut unreported = set_up;
        let mut deepened_at = self.effort;
        let nodes = stride(problem).min(64);
        let mut depth = 0;
        let mut record = 0;
        loop {
            let (stop, mut work) = trial.go_on(nodes);
            work.effort += std::mem::take(&mut unreported);
            self.effort += work.effort;
            let before = std::mem::replace(&mut depth, trial.depth());
            let is_deeper = trial.depth() > record;
            // A long first descent is not worth copying at every pause.
            if stop == Stop::Solution || (is_deeper && depth < before + nodes as usize) {
                deepest = trial.path();
            }
            if is_deeper {
                record = depth;
                deepened_at = self.effort;
            }
            if !may_go_on(work) || stop != Stop::Paused || self.effort > deepened_at + patience {
                return (stop, deepest);
            }
        }
    }
}

/// 1, 1, 2, 1, 1, 2, 4, 1, …: lengths that waste little, whichever length would have been best. From Luby, Sinclair
/// and Zuckerman, "Optimal Speedup of Las Vegas Algorithms" (1993).
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}
