//! Drawing solutions from a tree that has been counted.
//!
//! A draw is a rank among all solutions, in the order of the search, so it does not depend on how threads shared the
//! count. Only the marked stretches that hold a drawn rank are searched again.

use xdoku_base::random::Random;
use xdoku_base::threads::Pool;

use crate::backtrack::count::Found;
use crate::backtrack::counting::Wanted;
use crate::backtrack::memo::Memo;
use crate::backtrack::spec::TreeSpec;
use crate::backtrack::walker::{Walker, stride};
use crate::count::Count;
use crate::run::{End, Run};
use crate::tree::{Stop, Task};

/// A draw's rank, and its number.
type Rank = (Count, usize);

/// Draws this many solutions, uniformly, from a tree that was counted with marks.
pub(crate) fn draw_by_rank(
    spec: &TreeSpec,
    Found { count, mut marks, .. }: Found,
    draws: usize,
    random: &mut Random,
    run: Run,
) -> Result<Vec<Vec<usize>>, End> {
    if draws == 0 || count == Count::ZERO {
        return Ok(Vec::new());
    }
    let mut ranks: Vec<Rank> = (0..draws).map(|number| (count.random_below(random), number)).collect();
    ranks.sort_unstable();
    marks.sort_unstable();
    let mut ranks = ranks.into_iter().peekable();
    let mut before = Count::ZERO;
    let mut stretches = Vec::new();
    for (start, count) in marks {
        let after = count + &before;
        let inside = std::iter::from_fn(|| ranks.next_if(|(rank, _)| *rank < after));
        let inside: Vec<Rank> = inside.map(|(rank, number)| (rank.minus(&before), number)).collect();
        stretches.extend((!inside.is_empty()).then_some((start, inside)));
        before = after;
    }

    let memo = Memo::new(&spec.problem, run.settings.memo_bytes);
    let walkers = Pool::new(|| spec.walker(memo.as_ref()));
    let seek_in = |(start, ranks): (Task, Vec<Rank>)| {
        walkers.with(|walker| seek(&mut **walker, &start, ranks, stride(&spec.problem), run))
    };
    let mut drawn = vec![Vec::new(); draws];
    for found in run.threads.map(stretches, seek_in) {
        found?.into_iter().for_each(|(number, solution)| drawn[number] = solution);
    }
    Ok(drawn)
}

/// Finds each draw's solution. The ranks count from `start`, and are in order.
fn seek(
    walker: &mut dyn Walker,
    start: &Task,
    ranks: Vec<Rank>,
    stride: u64,
    run: Run,
) -> Result<Vec<(usize, Vec<usize>)>, End> {
    run.check()?;
    walker.begin(start);
    let mut found = Vec::new();
    let mut until = stride;
    for (rank, number) in ranks {
        // A rank that was drawn twice has been passed, and the walker still stands at it.
        if *walker.count() <= rank {
            walker.want(Wanted::After(rank));
            while walker.advance(until) == Stop::Paused {
                run.report(walker.take_work(), 0.99)?;
                until = walker.walk().nodes + stride;
            }
        }
        let mut solution = Vec::new();
        walker.solution(&mut solution);
        found.push((number, solution));
    }
    Ok(found)
}
