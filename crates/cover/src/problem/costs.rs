//! Costs as whole numbers, so that sums are exact: 0.1 and 0.2 cost as much as 0.3.

use crate::problem::error::CoverError;

/// A float holds every whole number up to here, and every decimal of as many digits.
const LARGEST: f64 = 1e15;
/// Costs that no short decimal gives, such as square roots, are rounded so that the smallest is about this many units.
const SMALLEST_IF_ROUNDED: f64 = 1e9;
/// Rounding may move a cost by this share of it at most, or by this much if it is below 1.
const MOST_ROUNDING: f64 = 1e-6;

pub(crate) fn check_cost(cost: f64) -> Result<f64, CoverError> {
    if cost.abs() <= LARGEST { Ok(cost) } else { Err(CoverError::Cost) }
}

/// The cost of each option, in the largest unit that divides them all.
#[derive(Clone, Debug)]
pub(crate) struct Costs {
    pub units: Vec<i64>,
    /// The unit is `divisor / scale`.
    divisor: i64,
    scale: f64,
}

impl Costs {
    pub fn ones(options: usize) -> Self {
        Self { units: vec![1; options], divisor: 1, scale: 1.0 }
    }

    pub fn new(costs: &[f64]) -> Result<Self, CoverError> {
        let mut largest = 0.0f64;
        for &cost in costs {
            largest = largest.max(check_cost(cost)?.abs());
        }
        let smallest =
            costs.iter().filter(|&&cost| cost != 0.0).fold(largest, |least, cost| least.min(cost.abs()));
        let scales = std::iter::successors(Some(1.0f64), |scale| Some(scale * 10.0))
            .take(300)
            .take_while(|scale| largest * scale <= LARGEST);
        let error = |cost: f64, scale: f64| ((cost * scale).round() / scale - cost).abs();
        let exact = scales.clone().find(|&scale| costs.iter().all(|&cost| error(cost, scale) == 0.0));
        let rounded = || scales.take_while(|scale| smallest * scale < 10.0 * SMALLEST_IF_ROUNDED).last();
        let scale = exact.or_else(rounded).unwrap_or(1.0);
        if costs.iter().any(|&cost| error(cost, scale) > MOST_ROUNDING * cost.abs().max(1.0)) {
            return Err(CoverError::CostRange);
        }
        let scaled = costs.iter().map(|cost| (cost * scale).round() as i64);
        let divisor = scaled.clone().fold(0, greatest_common_divisor).max(1);
        Ok(Self { units: scaled.map(|cost| cost / divisor).collect(), divisor, scale })
    }

    /// What so many units cost.
    pub fn of_units(&self, units: i128) -> f64 {
        (units * i128::from(self.divisor)) as f64 / self.scale
    }
}

fn greatest_common_divisor(a: i64, b: i64) -> i64 {
    if b == 0 { a.abs() } else { greatest_common_divisor(b, a % b) }
}
