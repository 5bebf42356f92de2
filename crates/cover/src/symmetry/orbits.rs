//! The orbits of one item's options, and the solutions that each stands for.
//!
//! If a renaming of the items leaves the problem as it is, an option and its image are in equally many solutions. The
//! options that renamings turn into each other form an *orbit*. Every solution has just one of an item's options, so of
//! each orbit of those, one is kept and stands for the rest.

use std::cell::Cell;
use std::collections::{BTreeMap, HashMap, HashSet};

use crate::problem::columns::Columns;
use crate::problem::numbered::Problem;
use crate::problem::parts::Part;
use crate::run::{End, Run};
use crate::symmetry::labels::{Labeller, Labels};

/// An item is worth it if its orbits are no more than this share of its options.
const WORTHWHILE: f64 = 0.7;

/// The entries that a run may still search for symmetries in. Cases share no memo and each holds copies of its problem,
/// so there must be an end to their having cases in turn.
pub(crate) struct SymmetryBudget(Cell<usize>);

impl SymmetryBudget {
    pub fn new() -> Self {
        Self(Cell::new(1 << 23))
    }

    /// Pays for searching a problem, and returns whether there was enough left. Even a small problem costs so much that
    /// the cases are never more than 256 deep.
    pub fn take(&self, problem: &Problem) -> bool {
        let Some(left) = self.0.get().checked_sub(problem.size().max(1 << 15)) else { return false };
        self.0.set(left);
        true
    }
}

pub(crate) struct Symmetry {
    /// What each renaming makes of each option.
    renamings: Vec<Vec<u32>>,
    /// For each option that renamings lead to from a kept one: the last of them, and the option before it.
    ways: HashMap<usize, (usize, usize)>,
    /// For each option that is kept: its orbit among the item's options.
    orbits: BTreeMap<usize, Vec<usize>>,
}

/// The problem with the item's options cut down to one from each orbit of one size.
pub(crate) struct Representatives {
    pub part: Part,
    /// The size of those orbits: each solution stands for this many.
    pub weight: usize,
    /// Its share of all the orbits.
    pub share: f64,
}

impl Symmetry {
    /// `None` if this much effort finds none that is worth using. The problem must be a part.
    pub fn find(problem: &Problem, most_effort: f64, run: Run) -> Result<Option<Self>, End> {
        let mut labeller = Labeller::new(problem, most_effort, run);
        let symmetry = Self::search(problem, &mut labeller);
        labeller.stop.map_or(Ok(symmetry), Err)
    }

    fn search(problem: &Problem, labeller: &mut Labeller) -> Option<Self> {
        let columns = Columns::new(problem);
        let unmarked = labeller.unmarked()?;
        let options: Vec<usize> = columns.of(best_item(problem, &columns, labeller, &unmarked)?).collect();
        let mut symmetry = Self { renamings: Vec::new(), ways: HashMap::new(), orbits: BTreeMap::new() };
        let mut unlike: Vec<Labels> = Vec::new();
        for &option in &options {
            if symmetry.ways.contains_key(&option) {
                continue;
            }
            let Some(own) = labeller.with_option_marked(&unmarked, option) else { break };
            match unlike.iter().find_map(|earlier| labeller.renaming(earlier, &own, 0)) {
                Some(renaming) => {
                    symmetry.renamings.push(renaming);
                    symmetry.follow_renamings(&options);
                }
                None => unlike.push(own),
            }
        }
        // With several weights the top of the search may be repeated for each, unless it starts at this item.
        let fewest = (0..problem.primary()).map(|item| columns.of(item).len()).min()?;
        let orbits = symmetry.orbits.len();
        let weights = symmetry.weights().len();
        let is_worthwhile = orbits > 0 && orbits as f64 <= WORTHWHILE * options.len() as f64;
        (is_worthwhile && (weights == 1 || orbits <= 2 * fewest)).then_some(symmetry)
    }

    /// Works out the orbits of these options afresh, from the renamings so far.
    fn follow_renamings(&mut self, options: &[usize]) {
        self.ways.clear();
        self.orbits.clear();
        for &kept in options {
            if self.ways.contains_key(&kept) {
                continue;
            }
            let mut reached = vec![kept];
            let mut next = 0;
            while let Some(&option) = reached.get(next) {
                for (number, renaming) in self.renamings.iter().enumerate() {
                    let image = renaming[option] as usize;
                    if image != kept && !self.ways.contains_key(&image) {
                        self.ways.insert(image, (number, option));
                        reached.push(image);
                    }
                }
                next += 1;
            }
            reached.retain(|option| options.binary_search(option).is_ok());
            self.orbits.insert(kept, reached);
        }
    }

    /// For each size of orbit: how many there are.
    fn weights(&self) -> BTreeMap<usize, usize> {
        let mut weights = BTreeMap::new();
        self.orbits.values().for_each(|orbit| *weights.entry(orbit.len()).or_insert(0) += 1);
        weights
    }

    /// The weight, if there is just one case.
    pub fn sole_weight(&self) -> Option<usize> {
        let weights = self.weights();
        weights.keys().next().copied().filter(|_| weights.len() == 1)
    }

    /// The count of the problem is the sum of the counts of these, each times its weight.
    pub fn representatives<'a>(&'a self, problem: &'a Problem) -> impl Iterator<Item = Representatives> + 'a {
        let all: HashSet<usize> = self.orbits.values().flatten().copied().collect();
        self.weights().into_iter().map(move |(weight, orbits)| {
            let stays = |option: &usize| {
                !all.contains(option) || self.orbits.get(option).is_some_and(|orbit| orbit.len() == weight)
            };
            let part = Part::of_options(problem, (0..problem.option_count()).filter(stays));
            Representatives { part, weight, share: orbits as f64 / self.orbits.len() as f64 }
        })
    }

    /// One of the solutions that a solution of `kept` stands for. `which` is less than its weight.
    pub fn image(&self, kept: &Representatives, solution: &[usize], which: usize) -> Vec<usize> {
        debug_assert!(which < kept.weight);
        let mut solution: Vec<usize> = kept.part.in_whole(solution).collect();
        let target = solution.iter().find_map(|option| self.orbits.get(option)).map(|orbit| orbit[which]);
        let way_back = std::iter::successors(target.and_then(|last| self.ways.get(&last)), |(_, before)| {
            self.ways.get(before)
        });
        for &(number, _) in way_back.collect::<Vec<_>>().into_iter().rev() {
            solution.iter_mut().for_each(|option| *option = self.renamings[number][*option] as usize);
        }
        solution
    }
}

/// The item that promises to be left with the fewest options, since the search will soon branch on it.
fn best_item(problem: &Problem, columns: &Columns, labeller: &Labeller, labels: &Labels) -> Option<usize> {
    let of_options: Vec<u64> =
        (0..problem.option_count()).map(|option| labeller.of_option(labels, option)).collect();
    let mut seen = HashSet::new();
    let items =
        (0..problem.primary()).filter(|&item| problem.bounds[item] == (1..=1) && seen.insert(labels[item]));
    let promise = |item: usize| {
        let mut kinds: Vec<u64> = columns.of(item).map(|option| of_options[option]).collect();
        let options = kinds.len();
        kinds.sort_unstable();
        kinds.dedup();
        let share = kinds.len() as f64 / options as f64;
        (share <= WORTHWHILE).then_some((kinds.len() as f64 * share, item))
    };
    items.filter_map(promise).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item)
}
