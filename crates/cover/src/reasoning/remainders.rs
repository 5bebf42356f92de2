//! Proofs by remainders that there is no solution, as when 41 people are to be paired.
//!
//! Give each person the weight 1. Each pair then weighs an even number, and all the people an odd one. In general it
//! seeks weights for the items that make every option weigh a multiple of some prime, and what is to be covered not.
//! That is Gaussian elimination modulo the prime. Only items that every solution covers equally often get a weight.

use crate::problem::numbered::Problem;

const PRIMES: [u8; 4] = [2, 3, 5, 7];
/// The work may grow with the cube of the items, and can't be interrupted.
const MOST_ITEMS: usize = 1_500;
/// About the nanoseconds for adding one weight to another.
const WEIGHT_EFFORT: f64 = 0.05;

/// About the most nanoseconds that [`has_wrong_remainder`] takes. It is infinite if the problem is too large.
pub(crate) fn remainder_effort(problem: &Problem) -> f64 {
    let items = fixed_items(problem).count();
    let additions = problem.size() as f64 + (items * items / 4) as f64;
    let effort = PRIMES.len() as f64 * additions * (4.0 + WEIGHT_EFFORT * items as f64);
    if items <= MOST_ITEMS { effort } else { f64::INFINITY }
}

/// Whether remainders prove that there is no solution.
pub(crate) fn has_wrong_remainder(problem: &Problem) -> bool {
    PRIMES.into_iter().any(|prime| is_refuted_modulo(problem, prime))
}

fn fixed_items(problem: &Problem) -> impl Iterator<Item = usize> {
    (0..problem.primary()).filter(|&item| problem.bounds[item].start() == problem.bounds[item].end())
}

fn is_refuted_modulo(problem: &Problem, prime: u8) -> bool {
    // `[item][weighting]`: a basis of the weightings that make each option so far weigh nothing.
    let mut weightings = fixed_items(problem).count();
    let mut weights = vec![Vec::new(); problem.primary()];
    for (place, item) in fixed_items(problem).enumerate() {
        weights[item] = vec![0; weightings];
        weights[item][place] = 1;
    }
    for option in 0..problem.option_count() {
        let mut sums = vec![0; weightings];
        problem.primaries_of(option).for_each(|item| add(&mut sums, &weights[item], prime));
        let Some(spoilt) = sums.iter().position(|&sum| sum != 0) else { continue };
        // One weighting that this option spoils is given up, and its multiples mend the others.
        let pivot = sums.swap_remove(spoilt);
        let mut corrections = vec![Vec::new(); prime.into()];
        for times in 1..prime {
            corrections[usize::from((prime - 1) * times * pivot % prime)] =
                sums.iter().map(|sum| sum * times % prime).collect();
        }
        for own in weights.iter_mut().filter(|own| !own.is_empty()) {
            let weight = own.swap_remove(spoilt);
            add(own, &corrections[usize::from(weight)], prime);
        }
        weightings -= 1;
        if weightings == 0 {
            return false;
        }
    }
    let mut totals = vec![0; weightings];
    for item in fixed_items(problem) {
        (0..problem.bounds[item].start() % u32::from(prime))
            .for_each(|_| add(&mut totals, &weights[item], prime));
    }
    totals.iter().any(|&total| total != 0)
}

fn add(sums: &mut [u8], more: &[u8], prime: u8) {
    for (sum, more) in sums.iter_mut().zip(more) {
        *sum = (*sum + more).min((*sum + more).wrapping_sub(prime));
    }
}
