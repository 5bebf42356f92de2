//! Means and their confidence intervals.

/// A figure is noisy if its margin is wider than this.
pub(super) const TIGHT: f64 = 0.05;

/// A positive figure, and its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    /// The best estimate.
    pub value: f64,
    /// Half the width of the interval, on a logarithmic scale: 0.03 is about 3% either way.
    pub margin: f64,
}

impl Interval {
    /// The lower end of the interval.
    pub fn low(self) -> f64 {
        self.value / self.margin.exp()
    }

    /// The upper end of the interval.
    pub fn high(self) -> f64 {
        self.value * self.margin.exp()
    }

    /// Whether the margin is more than 5%.
    pub fn is_noisy(self) -> bool {
        self.margin > TIGHT
    }

    pub(super) fn inverse(self) -> Self {
        Self { value: 1.0 / self.value, ..self }
    }

    /// The sum of the pairs' first numbers over the sum of their second. `None` for fewer than two pairs.
    ///
    /// This is the ratio estimator, with Student's interval. Only the scatter of the pairs about that ratio counts as
    /// error. So if a slow spell of the machine stretches both laps of a pair alike, it adds nothing.
    pub(super) fn of_ratio(pairs: &[(f64, f64)]) -> Option<Self> {
        let freedom = pairs.len().checked_sub(1).filter(|&freedom| freedom > 0)?;
        let top: f64 = pairs.iter().map(|pair| pair.0).sum();
        let bottom: f64 = pairs.iter().map(|pair| pair.1).sum();
        let squares: f64 = pairs.iter().map(|pair| (pair.0 / top - pair.1 / bottom).powi(2)).sum();
        let relative_error = (squares * pairs.len() as f64 / freedom as f64).sqrt();
        Some(Self { value: top / bottom, margin: student_t(freedom) * relative_error })
    }
}

/// The standard errors that hold 95% of Student's distribution, for at least one degree of freedom.
fn student_t(freedom: usize) -> f64 {
    const FIRST: [f64; 4] = [12.71, 4.30, 3.18, 2.78];
    // From five on, this series is within 0.01.
    let series = 1.96 + 2.4 / freedom as f64 + 3.1 / (freedom as f64).powi(2);
    FIRST.get(freedom - 1).copied().unwrap_or(series)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mean_has_the_textbook_interval() {
        // The standard deviation is the root of 2.5, so the interval is 10 ± 2.776 × 0.7071.
        let mean = Interval::of_ratio(&[8.0, 9.0, 10.0, 11.0, 12.0].map(|sample| (sample, 1.0))).unwrap();
        assert_eq!(mean.value, 10.0);
        assert!((mean.margin - 0.1963).abs() < 0.001, "{mean:?}");
        assert!(mean.is_noisy());
        for (freedom, published) in [(5, 2.571), (10, 2.228), (30, 2.042)] {
            assert!((student_t(freedom) - published).abs() < 0.01);
        }
    }

    #[test]
    fn a_slow_spell_that_falls_on_both_leaves_their_ratio_tight() {
        let ratio = Interval::of_ratio(&[(2.0, 1.0), (6.0, 3.0), (4.0, 2.0)]).unwrap();
        assert_eq!(ratio.value, 2.0);
        assert!(ratio.margin < 1e-9);
        assert_eq!(Interval::of_ratio(&[(2.0, 1.0)]), None);
    }
}
