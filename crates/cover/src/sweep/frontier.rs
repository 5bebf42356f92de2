//! A model of how many states a sweep has, at each point of an order of the options.
//!
//! An item is on the frontier from its first option to its last. It adds most entropy halfway through them, when it is as
//! likely to be covered as not. The entropy of all the items, in bits, is taken for the logarithm of the states.

use crate::problem::numbered::Problem;

pub(crate) struct Frontier<'a> {
    problem: &'a Problem,
    /// For each item: its options, those that have been passed, and its most entropy.
    lengths: Vec<u32>,
    passed: Vec<u32>,
    bits: Vec<f32>,
    entropy: f64,
}

impl<'a> Frontier<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let values = |(item, colours): (usize, u32)| match problem.bounds.get(item) {
            Some(bounds) => f64::from(*bounds.end()) + 1.0,
            None => f64::from(colours.max(2)),
        };
        let bits = problem.highest_colours().into_iter().enumerate().map(|item| log2(values(item)) as f32);
        Self {
            problem,
            lengths: problem.lengths(),
            passed: vec![0; problem.items],
            bits: bits.collect(),
            entropy: 0.0,
        }
    }

    pub fn restart(&mut self) {
        self.passed.fill(0);
        self.entropy = 0.0;
    }

    pub fn pass(&mut self, option: usize) {
        for item in self.problem.items_of(option) {
            let before = self.entropy_of(item);
            self.passed[item] += 1;
            self.entropy += f64::from(self.entropy_of(item) - before);
        }
    }

    pub fn entropy(&self) -> f64 {
        self.entropy.max(0.0)
    }

    fn entropy_of(&self, item: usize) -> f32 {
        let share = self.passed[item] as f32 / self.lengths[item] as f32;
        // A secondary item need not be covered in the end, so the entropy stays until it leaves.
        let settled = if item < self.problem.primary() || share == 1.0 { share } else { 0.0 };
        self.bits[item] * (4.0 * share * (1.0 - settled)).min(1.0)
    }
}

/// The logarithm to base 2, within a tenth. Unlike the system's, it is the same on every processor.
pub(crate) fn log2(number: f64) -> f64 {
    number.to_bits() as f64 / (1u64 << 52) as f64 - 1023.0
}

/// The inverse of [`log2`]. It stops growing at 2⁹⁰⁰.
pub(crate) fn exp2(power: f64) -> f64 {
    f64::from_bits(((power.min(900.0) + 1023.0) * (1u64 << 52) as f64) as u64)
}
