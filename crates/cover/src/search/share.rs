//! One of several even shares of a search.
//!
//! The tree of the problem's largest independent part, or of each case of its symmetry, is cut into thousands of subtrees
//! for each share, which are dealt out. Nothing here may depend on the clock, the threads, the processor or the memo. Stored
//! shards rely on the cut, so a test pins it.

use std::borrow::Cow;

use super::list::{List, Sink};
use super::{Outcome, Search, Tally};
use crate::choice::{Choice, Size};
use crate::cut::cut;
use crate::memo::Memo;
use crate::parts::{Part, Split};
use crate::plan::{Planner, SWEEP};
use crate::probe::Gauge;
use crate::run::{Run, Stopped};
use crate::sweep::{Failure, sweep};
use crate::symmetry::{Allowance, Symmetry};
use crate::tree::Task;
use crate::tree_count::TreeCount;
use crate::walker::{Layout, stride};
use crate::{Count, End, Problem};
use xdoku_base::random::Random;
use xdoku_base::threads::Threads;

/// The subtrees to aim at: for each share, and in all.
const SUBTREES_EACH: f64 = 2_000.0;
const MOST_SUBTREES: f64 = 4e6;
/// The most steps in the paths to one share's subtrees.
const MOST_STEPS: f64 = 2e7;
const PROBED_NODES: u64 = 10_000;

/// A share of a [`Search`], from [`Shard::of_search`](crate::pipeline::Shard::of_search). Each solution is in exactly one of the shares, so their counts add up to the whole.
///
/// All the shares of a run must have the same method and item choice.
#[derive(Clone, Copy, Debug)]
pub struct Share<'a> {
    search: &'a Search<'a>,
    /// From 0.
    index: u64,
    shares: u64,
}

impl<'a> Share<'a> {
    pub fn new(search: &'a Search<'a>, index: u64, shares: u64) -> Self {
        Self { search, index, shares }
    }

    /// As [`Search::tally`].
    pub fn tally(&self, threads: &Threads) -> Tally {
        let limit = self.search.limit;
        self.search.start(threads, |run| {
            Tally::new(self.count(&self.search.problem, &Allowance::new(), run), limit, run)
        })
    }

    fn count(&self, problem: &Problem, allowance: &Allowance, run: Run) -> Result<Count, Stopped> {
        let Some((_, largest, others)) = divide(problem) else { return Ok(Count::ZERO) };
        let factor = count_others(&others, self.search.limit, run)?;
        if factor == Count::ZERO {
            return Ok(factor);
        }
        let count = match self.cut(&largest.problem, allowance, run)? {
            Cut::Subtrees(subtrees) => self.count_subtrees(subtrees, run),
            Cut::Symmetric(symmetry) => {
                symmetry.cases(&largest.problem).try_fold(Count::ZERO, |sum, case| {
                    let (weight, run) =
                        (Count::from(case.weight as u128), run.within(case.start, case.share));
                    match self.count(&case.part.problem, allowance, run) {
                        Ok(count) => Ok(sum + &Count::product(&[count, weight])),
                        Err(stop) => Err(stop.times(&weight).plus(&sum)),
                    }
                })
            }
        };
        count.map_err(|stop| stop.times(&factor)).map(|count| Count::product(&[count, factor]))
    }

    fn count_subtrees(
        &self,
        Subtrees { layout, tasks, starts, nodes }: Subtrees,
        run: Run,
    ) -> Result<Count, Stopped> {
        if tasks.is_empty() {
            return Ok(Count::ZERO);
        } else if let Some(starts) = starts {
            match sweep(&layout.problem.starting_with(&starts), f64::MAX, (0, &mut Random::new(0, 0)), run) {
                Ok(counted) => {
                    run.note(SWEEP);
                    return Ok(counted.count);
                }
                Err(Failure::Stopped { end, .. }) => return Err(end.into()),
                Err(_) => {}
            }
        }
        run.note(layout.name());
        let limit = self.search.limit.map(Count::from);
        let count =
            TreeCount { layout: &layout, limit: limit.as_ref(), most_nodes: u64::MAX, wants_marks: false };
        Ok(count.run(tasks, Gauge::new(&layout, Some(nodes), 1.0 / self.shares as f64), run)?.count)
    }

    /// As [`Search::for_each`], but in an order of its own.
    pub fn for_each<E>(
        &self,
        threads: &Threads,
        mut sink: impl FnMut(Option<&[usize]>) -> Result<(), E>,
    ) -> Result<Outcome, E> {
        self.search.listing(threads, &mut sink, |sink, run| {
            self.list(&self.search.problem, &Allowance::new(), sink, run)
        })
    }

    fn list(&self, problem: &Problem, allowance: &Allowance, sink: Sink, run: Run) -> Result<(), End> {
        let Some((forced, largest, others)) = divide(problem) else { return Ok(()) };
        let (quietly, alone) = (run.within(0.0, 0.0), Threads::new(1));
        if count_others(&others, Some(1), run)? == Count::ZERO {
            return Ok(());
        }
        let rest = Layout::new(Cow::Borrowed(&others.problem), run.settings);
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
            let list = List { layout: &rest, memo: None, limit: self.search.limit };
            let gauge = Gauge::new(&rest, Some(f64::INFINITY), 1.0);
            list.run(vec![Task::default()], gauge, &mut pass_on, Run { threads: &alone, ..quietly })
        };
        match self.cut(&largest.problem, allowance, run)? {
            Cut::Subtrees(Subtrees { layout, tasks, nodes, .. }) => {
                let memo = Memo::new(&layout.problem, run.settings.memo_bytes);
                let gauge = Gauge::new(&layout, Some(nodes), 1.0 / self.shares as f64);
                List { layout: &layout, memo: memo.as_ref(), limit: self.search.limit }.run(
                    tasks,
                    gauge,
                    &mut complete,
                    run,
                )
            }
            Cut::Symmetric(symmetry) => {
                symmetry.cases(&largest.problem).try_for_each(|case| {
                    let mut each_image = |solution: Option<&[usize]>| match solution {
                        Some(own) => {
                            // Images of images can be billions, with no search between them.
                            run.check()?;
                            (0..case.weight)
                                .try_for_each(|which| complete(Some(&symmetry.image(&case, own, which))))
                        }
                        None => complete(None),
                    };
                    self.list(
                        &case.part.problem,
                        allowance,
                        &mut each_image,
                        run.within(case.start, case.share),
                    )
                })
            }
        }
    }

    fn cut<'p>(&self, part: &'p Problem, allowance: &Allowance, run: Run) -> Result<Cut<'p>, End> {
        let (mut layout, mut starts) = (Layout::new(Cow::Borrowed(part), run.settings), None);
        if run.settings.is_auto() && part.primary() > 0 {
            let mut choice = Choice::new(layout, run)?;
            if let Some(symmetry) = choice.symmetry_first(allowance, run)? {
                run.note("symmetry");
                return Ok(Cut::Symmetric(symmetry));
            } else if choice.favours_a_sweep() {
                // In this tree the subtrees differ only near the start, so one sweep, or the memo, serves them all.
                (layout, starts) = (choice.narrow.in_order(), (!part.has_multiplicities()).then(Vec::new));
            } else {
                choice.look_closer(run)?;
                layout = choice.into_best();
            }
        }
        let size = Size::of(&layout, PROBED_NODES.min(16 * stride(part)), run)?;
        let (mut tasks, mut seen, mut own_turn) = (Vec::new(), 0, self.index);
        let mut random = Random::new(0, 0);
        cut(&layout, self.depth(&size.widths), run, |subtree| {
            if seen == own_turn {
                tasks.push(subtree.task());
                starts.iter_mut().for_each(|starts| starts.push(subtree.options()));
            }
            seen += 1;
            // Each round starts elsewhere, so that no share keeps step with the degrees.
            if seen == self.shares {
                let turn = u128::from(self.index) + u128::from(random.number());
                (seen, own_turn) = (0, (turn % u128::from(self.shares)) as u64);
            }
            true
        })?;
        Ok(Cut::Subtrees(Subtrees { layout, tasks, starts, nodes: size.nodes }))
    }

    /// The first depth with enough subtrees, or else the widest that is not too costly.
    fn depth(&self, widths: &[f64]) -> usize {
        let (shares, mut best) = (self.shares as f64, (1.0, 0));
        for (depth, &width) in (1..).zip(widths) {
            if best.0 >= MOST_SUBTREES.min(SUBTREES_EACH * shares)
                || width * depth as f64 > MOST_STEPS * shares.min(16.0)
            {
                break;
            } else if width > best.0 {
                best = (width, depth);
            }
        }
        best.1
    }
}

enum Cut<'a> {
    Symmetric(Symmetry),
    Subtrees(Subtrees<'a>),
}

/// A share of a part's tree.
struct Subtrees<'a> {
    layout: Layout<'a>,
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
    let counted = Planner::new(limit, 0).count(&others.problem, 0, run.within(0.0, 0.0));
    counted.map(|counted| counted.count).map_err(|stop| stop.end)
}

/// The forced options, the largest part, and all the others as one. `None` if there is plainly no solution.
fn divide(problem: &Problem) -> Option<(Vec<usize>, Part, Part)> {
    let Split { forced, mut parts } = Split::new(problem, &[])?;
    let largest = parts.pop().unwrap_or_else(|| Part::joining(&[]));
    Some((forced, largest, Part::joining(&parts)))
}
