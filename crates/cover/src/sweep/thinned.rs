//! An estimate of a count, from a sweep that keeps only a random share of its partial solutions.
//!
//! Each step extends every partial solution in every way. They are then thinned, in proportion to their `prospects`, and
//! the survivors stand for the rest. So paths that are doing well multiply and the others die out, which keeps a deep
//! problem's estimate from resting on one lucky path. This is sequential Monte Carlo, and it is unbiased: Del Moral,
//! "Feynman-Kac Formulae" (2004). Several populations go side by side, and their spread gives the error.

use xdoku_base::random::Random;

use crate::problem::numbered::Problem;
use crate::run::{End, Run};
use crate::sweep::prospects::log_factors;
use crate::sweep::schedule::{MAX_WORDS, Schedule};
use crate::sweep::transition::Transition;

const POPULATIONS: usize = 16;
/// A smaller population says too little to be worth its time, and a larger one takes too much memory.
const LEAST_SIZE: usize = 64;
const MOST_WORDS: usize = 1 << 20;
/// About the nanoseconds for making a partial solution, for each of its words.
const MOVE_EFFORT: f64 = 6.0;
/// The last steps reject most of what reaches them. So this share of the steps has populations this many times as large.
const END_SHARE: f64 = 0.07;
const END_GROWTH: f64 = 5.0;
/// An option's weight stays above this, and below its inverse.
const LIGHTEST: f64 = 1e-100;

/// Independent estimates of a part's solutions, for about this much effort. `None` if its frontier is too wide.
pub(crate) fn thinned_sweep(
    problem: &Problem,
    effort: f64,
    seed: u64,
    run: Run,
) -> Result<Option<Vec<f64>>, End> {
    let Some(schedule) = Schedule::new(problem) else { return Ok(None) };
    match schedule.words {
        1 => estimates::<1>(&schedule, effort, seed, run),
        2 => estimates::<2>(&schedule, effort, seed, run),
        3 | 4 => estimates::<4>(&schedule, effort, seed, run),
        _ => estimates::<MAX_WORDS>(&schedule, effort, seed, run),
    }
}

/// Partial solutions, and the logarithm of the weight that each stands for.
#[derive(Clone)]
struct Population<const W: usize> {
    states: Vec<[u64; W]>,
    log_weight: f64,
}

fn estimates<const W: usize>(
    schedule: &Schedule,
    effort: f64,
    seed: u64,
    run: Run,
) -> Result<Option<Vec<f64>>, End> {
    let problem = schedule.problem;
    let logs = log_factors(problem, effort / 20.0);
    let weight = |option| problem.primaries_of(option).map(|item| logs[item]).sum::<f64>().exp();
    if (0..problem.option_count()).any(|option| !(LIGHTEST..1.0 / LIGHTEST).contains(&weight(option))) {
        return Ok(None);
    }
    // Every solution ends with the same product of factors, so that is divided out beforehand.
    let log_weight =
        -logs.iter().zip(&problem.bounds).map(|(log, bounds)| log * f64::from(*bounds.start())).sum::<f64>();
    let mut populations = vec![Population { states: vec![[0; W]], log_weight }; POPULATIONS];
    let mut random = Random::new(seed, 1);
    let mut children = Vec::new();
    let steps = schedule.len();
    let end = steps - (END_SHARE * steps as f64) as usize;
    let mut spent = 0.0;
    // What the steps so far have cost for each state, in all.
    let mut state_efforts = 0.0;
    for number in 0..steps {
        let to_come = end.saturating_sub(number) as f64 + END_GROWTH * (steps - end.max(number)) as f64;
        let growth = if number < end { 1.0 } else { END_GROWTH };
        let affordable = growth * (effort - spent) / to_come / (state_efforts / number as f64);
        // The next step may extend each state by every one of its options.
        let most_moves = 1 + schedule.options((number + 1).min(steps - 1)).len();
        let size = (affordable as usize / POPULATIONS).min(MOST_WORDS / W / most_moves).max(LEAST_SIZE);

        let mut step = Transition::<W>::new(schedule, number);
        let weights: Vec<f64> = schedule.options(number).map(weight).chain([1.0]).collect();
        let mut states = 0;
        let mut moves = 0;
        for population in &mut populations {
            children.clear();
            let mut total = 0.0;
            for state in &population.states {
                step.follow(state, |taken, state| {
                    total += weights[taken];
                    children.push((state, total));
                });
            }
            states += population.states.len();
            moves += children.len();
            population.draw(&children, size, &mut random);
        }
        let step_effort = states as f64 * step.effort_for_a_state() + moves as f64 * MOVE_EFFORT * W as f64;
        run.spend(step_effort)?;
        spent += step_effort;
        state_efforts += step_effort / states.max(1) as f64;
        if moves == 0 {
            break;
        } else if spent > 2.0 * effort {
            return Ok(None);
        }
    }
    Ok(Some(populations.iter().map(|own| (own.log_weight + (own.states.len() as f64).ln()).exp()).collect()))
}

impl<const W: usize> Population<W> {
    /// Becomes this many of some states, at even steps of weight from a random start. Each comes with the weight of all
    /// up to it.
    fn draw(&mut self, children: &[([u64; W], f64)], size: usize, random: &mut Random) {
        self.states.clear();
        let Some(&(_, total)) = children.last() else { return };
        let density = size as f64 / total;
        let start = random.below(1 << 30) as f64 / f64::from(1 << 30);
        // Most states get up to two copies, and writing those in any case spares a branch that can't be predicted.
        self.states.resize(size + 3, [0; W]);
        let mut filled = 0;
        for &(state, so_far) in children {
            let until = (so_far * density + start) as u32 as usize;
            self.states[filled..filled + 2].fill(state);
            if until > filled + 2 {
                self.states[filled..until].fill(state);
            }
            filled = until;
        }
        self.states.truncate(filled);
        self.log_weight -= density.ln();
    }
}
