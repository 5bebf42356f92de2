//! A whole sweep, with states of as few words as the problem allows.

use xdoku_base::random::Random;

use crate::problem::numbered::Problem;
use crate::run::{Counted, Run};
use crate::sweep::forward::{Failure, Sweep};
use crate::sweep::layer::Layer;
use crate::sweep::schedule::{MAX_WORDS, Schedule};

/// The method, in words for people.
pub(crate) const SWEEP: &str = "frontier sweep";

/// Counts a part's solutions, in the order of its items, and draws this many of them.
pub(crate) fn sweep(
    problem: &Problem,
    most_effort: f64,
    draws: usize,
    random: &mut Random,
    run: Run,
) -> Result<Counted, Failure> {
    let schedule = Schedule::new(problem).ok_or(Failure::Slow)?;
    match schedule.words {
        1 => finish(Sweep::<1>::new(&schedule, most_effort, run), draws, random),
        2 => finish(Sweep::<2>::new(&schedule, most_effort, run), draws, random),
        3 | 4 => finish(Sweep::<4>::new(&schedule, most_effort, run), draws, random),
        _ => finish(Sweep::<MAX_WORDS>::new(&schedule, most_effort, run), draws, random),
    }
}

fn finish<const W: usize>(
    mut sweep: Sweep<W>,
    draws: usize,
    random: &mut Random,
) -> Result<Counted, Failure> {
    if draws > 0 {
        return sweep.draw(draws, random);
    }
    let mut layer = Layer::start();
    let mut next = Layer::start();
    for step in 0..sweep.schedule.len() {
        sweep.advance(step, &layer, &mut next)?;
        std::mem::swap(&mut layer, &mut next);
    }
    Ok(Counted { count: layer.total(), drawn: Vec::new() })
}
