//! A model of how much covering an item now leaves of the ways to finish.
//!
//! Of two partial tilings, the one that has covered more cells has fewer ways to go on: with dominoes, about a quarter
//! fewer for each cell. Each item gets such a *factor*. They are scaled until options that are chosen independently, with
//! odds that are the products of their items' factors, cover each item as often as it needs on average. The options of
//! an item are far from independent, and Bethe's approximation corrects for that.
//!
//! The factors only steer a thinned sweep. Whatever they are, its estimate is unbiased.

use crate::problem::numbered::Problem;

const MOST_ROUNDS: usize = 100;
/// About the nanoseconds for each entry in a round.
const ENTRY_EFFORT: f64 = 10.0;
/// A factor's logarithm stays within this of 0, and so does that of an option's odds.
const MOST_LOG: f64 = 30.0;

/// The logarithm of each primary item's factor. It is 0 unless all solutions cover the item equally often.
pub(crate) fn log_factors(problem: &Problem, effort: f64) -> Vec<f64> {
    let is_fixed = |item: &usize| problem.bounds[*item].start() == problem.bounds[*item].end();
    let fixed_items = |option: usize| problem.primaries_of(option).filter(is_fixed);
    let chance = |logs: &[f64], option: usize| {
        let log_odds: f64 = fixed_items(option).map(|item| logs[item]).sum();
        1.0 / (1.0 + (-log_odds.clamp(-MOST_LOG, MOST_LOG)).exp())
    };
    let options = 0..problem.option_count();
    // All items move at once, so each goes only part of the way.
    let longest = options.clone().map(|option| fixed_items(option).count()).fold(1, usize::max);
    let mut logs = vec![0.0; problem.primary()];
    for _ in 0..MOST_ROUNDS.min((effort / ENTRY_EFFORT / problem.size() as f64) as usize) {
        let mut uses = vec![0.0; problem.primary()];
        for option in options.clone() {
            let chance = chance(&logs, option);
            fixed_items(option).for_each(|item| uses[item] += chance);
        }
        for item in (0..problem.primary()).filter(is_fixed) {
            let step = (f64::from(*problem.bounds[item].start()) / uses[item]).ln() / longest as f64;
            logs[item] = (logs[item] + step).clamp(-MOST_LOG, MOST_LOG);
        }
    }
    let mut corrected = logs.clone();
    for option in options {
        let unchosen = 1.0 - chance(&logs, option);
        let share = 1.0 / fixed_items(option).count() as f64;
        for item in fixed_items(option).filter(|&item| problem.is_exclusive(item)) {
            corrected[item] += (share - unchosen) * unchosen.ln();
        }
    }
    corrected.into_iter().map(|log| log.clamp(-MOST_LOG, MOST_LOG)).collect()
}
