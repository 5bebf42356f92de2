//! One of several even shares of a search.
//!
//! The tree of the problem's largest independent part, or of each of its cases, is cut into thousands of subtrees for
//! each share, which are dealt out. Every share makes the whole cut for itself, and keeps its own subtrees. So nothing
//! here may depend on the clock, the threads, the processor, the limit or the memo.

use std::borrow::Cow;

use xdoku_base::random::Random;
use xdoku_base::threads::Threads;

use crate::backtrack::count::TreeCount;
use crate::backtrack::cut::cut;
use crate::backtrack::list::{List, Sink};
use crate::backtrack::memo::Memo;
use crate::backtrack::progress::Progress;
use crate::backtrack::spec::TreeSpec;
use crate::backtrack::walker::stride;
use crate::count::Count;
use crate::plan::cases::Cases;
use crate::plan::counter::Counter;
use crate::plan::stages::{Approach, Plan, Terms};
use crate::plan::trees::TreeSize;
use crate::problem::numbered::Problem;
use crate::problem::parts::{Part, Split};
use crate::reasoning::shortage::{COUNTING, shortage};
use crate::run::{End, Run, Stopped};
use crate::search::setup::Search;
use crate::search::tally::Tally;
use crate::settings::Settings;
use crate::sweep::count::{SWEEP, sweep};
use crate::sweep::forward::Failure;
use crate::symmetry::orbits::SymmetryBudget;
use crate::tree::Task;

/// The subtrees to aim at for each share. Their sizes vary widely, and it takes this many to even that out.
const SUBTREES_EACH: f64 = 2_000.0;
/// The most subtrees to aim at in all, since every share walks past each of them.
const MOST_SUBTREES: f64 = 4e6;
/// The most steps in the paths to one share's subtrees.
const MOST_STEPS: f64 = 2e7;
/// The nodes to probe for the widths of the tree.
const PROBED_NODES: u64 = 10_000;

/// A share of a [`Search`], from [`Search::share`]. Each solution is in exactly one of the shares, so their counts add
/// up to the whole, provided that all have the same [`Search::cut_identity`].
#[derive(Clone, Copy, Debug)]
pub struct Share<'a> {
    search: &'a Search<'a>,
    /// From 0.
    index: u64,
    shares: u64,
}

impl Search<'_> {
    /// One of `shares` even shares of this search, which other processes or machines can work on apart. `index` counts
    /// from 0.
    ///
    /// # Panics
    /// If `index` is not less than `shares`.
    pub fn share(&self, index: u64, shares: u64) -> Share<'_> {
        assert!(index < shares, "there is no share {index} of {shares}");
        Share { search: self, index, shares }
    }
}

impl Share<'_> {
    /// Counts the share's solutions, as [`Search::tally`] does the whole.
    pub fn tally(&self, threads: &Threads) -> Tally {
        let limit = self.search.limit;
        self.search.start(threads, |run| {
            let count = |run| self.count(&self.search.problem, &[], &SymmetryBudget::new(), run);
            Tally::new(self.unless_short(run).map_or(Ok(Count::ZERO), count), limit, run)
        })
    }

    /// The run to cut the problem in. `None` if counting shows that there is nothing to share.
    fn unless_short<'r>(&self, run: Run<'r>) -> Option<Run<'r>> {
        if run.settings.is_auto() && shortage(&self.search.problem).is_some() {
            run.note(COUNTING);
            return None;
        }
        Some(Run { settings: Settings { is_for_shares: true, ..run.settings }, ..run })
    }

    fn count(
        &self,
        problem: &Problem,
        chosen: &[usize],
        budget: &SymmetryBudget,
        run: Run,
    ) -> Result<Count, Stopped> {
        let Some((_, largest, others)) = divide(problem, chosen) else { return Ok(Count::ZERO) };
        let factor = count_others(&others, self.search.limit, run)?;
        if factor == Count::ZERO {
            return Ok(factor);
        }
        let count = match self.cut(&largest.problem, budget, run)? {
            Cut::Subtrees(subtrees) => self.count_subtrees(subtrees, run),
            Cut::Cases(cases) => cases.of(&largest.problem).iter().try_fold(Count::ZERO, |sum, case| {
                let weight = Count::from(case.weight() as u128);
                match self.count(case.problem(), case.chosen(), budget, case.stretch_of(run)) {
                    Ok(count) => Ok(sum + &Count::product(&[count, weight])),
                    Err(stop) => Err(stop.times(&weight).plus(&sum)),
                }
            }),
        };
        count.map_err(|stop| stop.times(&factor)).map(|count| Count::product(&[count, factor]))
    }

    fn count_subtrees(
        &self,
        Subtrees { spec, tasks, starts, nodes }: Subtrees,
        run: Run,
    ) -> Result<Count, Stopped> {
        if tasks.is_empty() {
            return Ok(Count::ZERO);
        }
        if let Some(starts) = starts {
            match sweep(&spec.problem.starting_with(&starts), f64::MAX, 0, &mut Random::new(0, 0), run) {
                Ok(counted) => {
                    run.note(SWEEP);
                    return Ok(counted.count);
                }
                Err(Failure::Stopped { end, .. }) => return Err(end.into()),
                Err(_) => {}
            }
        }
        run.note(spec.name());
        let limit = self.search.limit.map(Count::from);
        let count =
            TreeCount { spec: &spec, limit: limit.as_ref(), most_nodes: u64::MAX, wants_marks: false };
        Ok(count.run(tasks, Progress::new(&spec, Some(nodes), 1.0 / self.shares as f64), run)?.count)
    }

    /// Passes each of the share's solutions to `sink`, as [`Search::for_each`] does, but in an order of its own.
    pub fn for_each<E>(
        &self,
        threads: &Threads,
        mut sink: impl FnMut(Option<&[usize]>) -> Result<(), E>,
    ) -> Result<Tally, E> {
        self.search.listing(threads, &mut sink, |sink, run| {
            let list = |run| self.list(&self.search.problem, &[], &SymmetryBudget::new(), sink, run);
            self.unless_short(run).map_or(Ok(()), list)
        })
    }

    fn list(
        &self,
        problem: &Problem,
        chosen: &[usize],
        budget: &SymmetryBudget,
        sink: Sink,
        run: Run,
    ) -> Result<(), End> {
        let Some((forced, largest, others)) = divide(problem, chosen) else { return Ok(()) };
        let quietly = run.within(0.0, 0.0);
        let alone = Threads::new(1);
        if count_others(&others, Some(1), run)? == Count::ZERO {
            return Ok(());
        }
        let rest = TreeSpec::new(Cow::Borrowed(&others.problem), run.settings);
        let mut whole = Vec::new();
        let mut complete = |solution: Option<&[usize]>| {
            let Some(own) = solution else { return sink(None) };
            let mut pass_on = |other: Option<&[usize]>| {
                let Some(other) = other else { return Ok(()) };
                whole.clone_from(&forced);
                whole.extend(largest.in_whole(own).chain(others.in_whole(other)));
                whole.sort_unstable();
                sink(Some(&whole))
            };
            if others.problem.primary() == 0 {
                return pass_on(Some(&[]));
            }
            let list = List { spec: &rest, memo: None, limit: self.search.limit };
            let progress = Progress::new(&rest, Some(f64::INFINITY), 1.0);
            list.run(vec![Task::default()], progress, &mut pass_on, Run { threads: &alone, ..quietly })
        };
        match self.cut(&largest.problem, budget, run)? {
            Cut::Subtrees(Subtrees { spec, tasks, nodes, .. }) => {
                let memo = Memo::new(&spec.problem, run.settings.memo_bytes);
                let progress = Progress::new(&spec, Some(nodes), 1.0 / self.shares as f64);
                List { spec: &spec, memo: memo.as_ref(), limit: self.search.limit }.run(
                    tasks,
                    progress,
                    &mut complete,
                    run,
                )
            }
            Cut::Cases(cases) => cases.of(&largest.problem).iter().try_for_each(|case| {
                let mut each_image = |solution: Option<&[usize]>| {
                    let Some(own) = solution else { return complete(None) };
                    // Images of images can be billions, with no search between them.
                    run.check()?;
                    (0..case.weight()).try_for_each(|which| complete(Some(&case.image(own, which))))
                };
                self.list(case.problem(), case.chosen(), budget, &mut each_image, case.stretch_of(run))
            }),
        }
    }

    /// Follows the plan for a part, as far as that does not depend on this share's memory.
    fn cut<'p>(&self, part: &'p Problem, budget: &SymmetryBudget, run: Run) -> Result<Cut<'p>, End> {
        let given = TreeSpec::new(Cow::Borrowed(part), run.settings);
        if !run.settings.is_auto() || part.primary() == 0 {
            return self.deal(given, false, run);
        }
        let terms = Terms { shares: self.shares, ..Terms::new(budget) };
        let mut plan = Plan::new(given, run)?;
        loop {
            match plan.next(terms, run)? {
                Approach::Cases(cases) => {
                    run.note(cases.name());
                    return Ok(Cut::Cases(cases));
                }
                // In this tree the subtrees differ only near the start, so one sweep, or the memo, serves them all.
                Approach::Sweep { .. } if plan.favours_a_sweep => {
                    return self.deal(plan.trees.narrow.in_order(), !part.has_multiplicities(), run);
                }
                // A doubtful sweep might fit in one share's memory and not in another's, and they would cut apart.
                Approach::Sweep { .. } => {}
                Approach::Search { .. } => return self.deal(plan.trees.into_best(), false, run),
            }
        }
    }

    /// Cuts a tree across, and deals its subtrees to the shares in rounds.
    fn deal<'p>(&self, spec: TreeSpec<'p>, may_sweep: bool, run: Run) -> Result<Cut<'p>, End> {
        let mut starts = may_sweep.then(Vec::new);
        let size = TreeSize::of(&spec, PROBED_NODES.min(16 * stride(&spec.problem)), run)?;
        let mut tasks = Vec::new();
        let mut seen = 0;
        let mut own_turn = self.index;
        let mut random = Random::new(0, 0);
        cut(&spec, self.depth(&size.widths), run, |subtree| {
            if seen == own_turn {
                tasks.push(subtree.task());
                if let Some(starts) = &mut starts {
                    starts.push(subtree.options());
                }
            }
            seen += 1;
            // Each round starts elsewhere, so that no share keeps step with the degrees.
            if seen == self.shares {
                let turn = u128::from(self.index) + u128::from(random.number());
                seen = 0;
                own_turn = (turn % u128::from(self.shares)) as u64;
            }
            true
        })?;
        Ok(Cut::Subtrees(Subtrees { spec, tasks, starts, nodes: size.nodes }))
    }

    /// The first depth with enough subtrees, or else the widest that is not too costly.
    fn depth(&self, widths: &[f64]) -> usize {
        let shares = self.shares as f64;
        let enough = MOST_SUBTREES.min(SUBTREES_EACH * shares);
        let mut widest = 1.0;
        let mut best = 0;
        for (depth, &width) in (1..).zip(widths) {
            if widest >= enough || width * depth as f64 > MOST_STEPS * shares.min(16.0) {
                break;
            }
            if width > widest {
                widest = width;
                best = depth;
            }
        }
        best
    }
}

enum Cut<'a> {
    Cases(Cases),
    Subtrees(Subtrees<'a>),
}

/// A share of a part's tree.
struct Subtrees<'a> {
    spec: TreeSpec<'a>,
    tasks: Vec<Task>,
    /// The options on the path to each, if a sweep is worth trying.
    starts: Option<Vec<Vec<usize>>>,
    /// About the nodes of the whole tree.
    nodes: f64,
}

fn count_others(others: &Part, limit: Option<u128>, run: Run) -> Result<Count, End> {
    if others.problem.primary() == 0 {
        return Ok(Count::ONE);
    }
    let counted = Counter::new(limit, 0).count(&others.problem, 0, run.within(0.0, 0.0));
    counted.map(|counted| counted.count).map_err(|stop| stop.end)
}

/// The forced options, the largest part, and all the others as one. `None` if there is plainly no solution.
fn divide(problem: &Problem, chosen: &[usize]) -> Option<(Vec<usize>, Part, Part)> {
    let Split { forced, mut parts } = Split::new(problem, chosen)?;
    let largest = parts.pop().unwrap_or_else(|| Part::joining(&[]));
    Some((forced, largest, Part::joining(&parts)))
}
