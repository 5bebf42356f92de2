//! The dual simplex method, with the inverse of the basis itself in place of its factors.
//!
//! Each row has a *slack*, a variable that equals its sum and has its bounds. So every variable has two bounds, and any
//! basis is dual feasible once each other variable sits at the bound that its reduced cost prefers. A search can thus
//! start each node from whatever basis it had last. The leaving row is chosen by steepest edge (Forrest and Goldfarb,
//! 1992), and the entering variable by Harris's two passes (1973).
//!
//! No verdict rests on the arithmetic of the pivots. They only propose a price for each row, and any prices give a true
//! bound, which [`Simplex::bound`] works out afresh: Neumaier and Shcherbina, "Safe Bounds in Linear and Mixed-Integer
//! Linear Programming" (2004). Only exactly rounded operations are used, so every processor takes the same pivots.

use xdoku_base::random::Random;

use crate::linear::domain::Domain;
use crate::linear::program::Program;
use crate::linear::vector::{NOISE, Vector};
use crate::problem::numbered::Problem;

/// The most words for the inverse: 256 MiB. A basis that needs more is as far as it goes, which only weakens the bound.
const MOST_WORDS: usize = 1 << 25;
/// How far a value may stray from its bounds, and the least pivot.
const TOLERANCE: f64 = 1e-7;
/// A bound is lowered by this share of the size of its terms, which is far more than their rounding errors.
const MARGIN: f64 = 1e-12;
/// The effort between reports.
const STRETCH_EFFORT: f64 = 1e5;
/// About the nanoseconds for an entry of the inverse, and for a term of a column.
const DENSE_EFFORT: f64 = 0.5;
const TERM_EFFORT: f64 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// The values are optimal, or the cost has passed the cutoff, or rounding errors or memory have stopped all progress.
    Finished,
    /// It is proved that the rows can't be met.
    Infeasible,
    /// The caller said to stop.
    Paused,
}

/// The variables are the program's, and then the slacks.
#[derive(Clone)]
pub(crate) struct Simplex {
    rows: usize,
    /// The costs, each raised a little at random. That breaks the ties on which the method would stall.
    costs: Vec<f64>,
    basis: Vec<usize>,
    is_basic: Vec<bool>,
    /// For each place in the basis: its row of the inverse, and the squared length of that.
    inverse: Vec<Vector>,
    norms: Vec<f64>,
    /// The words that the inverse takes.
    words: usize,
    prices: Vec<f64>,
    pub values: Vec<f64>,
    /// After [`Self::bound`], those of the live variables are by their true costs.
    pub reduced_costs: Vec<f64>,
    /// The variables that may enter the basis, or could once they have left it.
    free: Vec<usize>,
    pub pivots: u64,
    effort: f64,
}

impl Simplex {
    pub fn new(program: &Program) -> Self {
        let rows = program.rows.len();
        let variables = program.variables() + rows;
        let mut random = Random::new(0, 0);
        // Costs are whole numbers, and all the raises of a solution stay well below 1.
        let raise = 0.05 / (rows as f64 + 50.0) / 1024.0;
        let raised = |&cost: &i64| cost as f64 + raise * (1024 + random.below(1024)) as f64;
        let mut costs: Vec<f64> = program.costs.iter().map(raised).collect();
        costs.resize(variables, 0.0);
        let mut simplex = Self {
            rows,
            costs,
            basis: Vec::new(),
            is_basic: Vec::new(),
            inverse: Vec::new(),
            norms: Vec::new(),
            words: 0,
            prices: vec![0.0; program.rows.len()],
            values: vec![0.0; variables],
            reduced_costs: vec![0.0; variables],
            free: Vec::new(),
            pivots: 0,
            effort: 0.0,
        };
        simplex.start_from_slacks();
        simplex
    }

    /// About the nanoseconds before the first pivot.
    pub fn set_up_effort(problem: &Problem) -> f64 {
        80.0 * problem.size() as f64
    }

    /// The effort that has not been reported.
    pub fn take_effort(&mut self) -> f64 {
        std::mem::take(&mut self.effort)
    }

    fn start_from_slacks(&mut self) {
        let first_slack = self.costs.len() - self.rows;
        self.basis = (first_slack..self.costs.len()).collect();
        self.is_basic = (0..self.costs.len()).map(|variable| variable >= first_slack).collect();
        self.inverse =
            (0..self.rows as u32).map(|row| Vector::from_sparse(vec![(row, -1.0)], self.rows)).collect();
        self.words = self.inverse.iter().map(Vector::words).sum();
        self.norms = vec![1.0; self.rows];
    }

    /// Pivots until it is finished. `may_go_on` is told of the effort, a stretch at a time.
    pub fn solve(
        &mut self,
        program: &Program,
        domain: &Domain,
        cutoff: f64,
        may_go_on: &mut dyn FnMut(f64) -> bool,
    ) -> Outcome {
        let mut cost = self.refresh(program, domain);
        let mut edge = vec![0.0; self.prices.len()];
        let mut slopes = Vec::new();
        for _ in 0..1_000 + 50 * self.rows {
            let Some((place, excess)) = self.leaving(program, domain) else { break };
            // The raises of the costs add less than 1.
            if cost > cutoff + 1.0 || self.words > MOST_WORDS {
                break;
            }
            // An inverse that is nearly singular has drifted too far to be of use.
            if !(0.0..1e18).contains(&self.norms[place]) {
                self.start_from_slacks();
                cost = self.refresh(program, domain);
                continue;
            }
            edge.fill(0.0);
            self.inverse[place].add_to(&mut edge, excess.signum());
            let Some((entering, slope)) = self.entering(program, domain, &edge, &mut slopes) else {
                let is_proved = lagrangian(program, domain, &edge, None) > 0.0;
                return if is_proved { Outcome::Infeasible } else { Outcome::Finished };
            };
            let step = self.reduced_costs[entering] / slope;
            self.pivot(program, place, excess, &edge, entering, slope);
            self.prices.iter_mut().zip(&edge).for_each(|(price, edge)| *price += step * edge);
            slopes.iter().for_each(|&(variable, slope)| self.reduced_costs[variable] -= step * slope);
            let leaving = std::mem::replace(&mut self.basis[place], entering);
            self.reduced_costs[leaving] = -step * excess.signum();
            let (lower, upper) = bounds(program, domain, leaving);
            self.values[leaving] = if excess > 0.0 { upper } else { lower };
            self.is_basic[leaving] = false;
            self.is_basic[entering] = true;
            cost += step * excess.abs();
            if self.effort > STRETCH_EFFORT && !may_go_on(self.take_effort()) {
                return Outcome::Paused;
            }
        }
        Outcome::Finished
    }

    /// No solution within the domain costs less than this. A free variable adds the size of its reduced cost if it
    /// goes against that.
    pub fn bound(&mut self, program: &Program, domain: &Domain) -> f64 {
        self.effort += TERM_EFFORT * program.mean_length() * domain.live.len() as f64;
        let bound = lagrangian(program, domain, &self.prices, Some(&mut self.reduced_costs));
        if bound.is_finite() { bound } else { f64::NEG_INFINITY }
    }

    /// Works out the prices and the values for a domain, from the basis alone. Returns their cost.
    fn refresh(&mut self, program: &Program, domain: &Domain) -> f64 {
        self.prices.fill(0.0);
        for (&variable, row) in self.basis.iter().zip(&self.inverse) {
            row.add_to(&mut self.prices, self.costs[variable]);
        }
        let mut sums = vec![0.0; self.prices.len()];
        let mut cost = 0.0;
        self.free.clear();
        for variable in
            domain.live.iter().map(|&variable| variable as usize).chain(program.variables()..self.costs.len())
        {
            let (lower, upper) = bounds(program, domain, variable);
            self.free.extend((lower < upper).then_some(variable));
            if self.is_basic[variable] {
                continue;
            }
            let reduced =
                self.costs[variable] - times_column(program, variable, |row| self.prices[row as usize]);
            let value = if reduced < 0.0 { upper } else { lower };
            self.reduced_costs[variable] = reduced;
            self.values[variable] = value;
            cost += reduced * value;
            match variable.checked_sub(program.variables()) {
                Some(row) => sums[row] += value,
                None if value == 0.0 => {}
                None => program
                    .column(variable)
                    .iter()
                    .for_each(|&(row, sign)| sums[row as usize] -= f64::from(sign)),
            }
        }
        for (&variable, row) in self.basis.iter().zip(&self.inverse) {
            self.values[variable] = row.dot(&sums);
        }
        self.effort += DENSE_EFFORT * self.words as f64;
        self.effort += TERM_EFFORT * (4.0 + program.mean_length()) * self.free.len() as f64;
        cost
    }

    /// The place in the basis whose value is furthest out for the length of its edge, and by how much it is out.
    fn leaving(&self, program: &Program, domain: &Domain) -> Option<(usize, f64)> {
        let mut best = None;
        let mut steepest = 0.0;
        for (place, (&variable, norm)) in self.basis.iter().zip(&self.norms).enumerate() {
            let (lower, upper) = bounds(program, domain, variable);
            let value = self.values[variable];
            let excess = value - value.max(lower).min(upper);
            if excess.abs() > TOLERANCE && excess * excess > steepest * norm {
                steepest = excess * excess / norm;
                best = Some((place, excess));
            }
        }
        best
    }

    /// The variable whose reduced cost is about the first to reach 0 as the prices move along an edge, and its slope.
    /// `slopes` gets those of all that move.
    fn entering(
        &mut self,
        program: &Program,
        domain: &Domain,
        edge: &[f64],
        slopes: &mut Vec<(usize, f64)>,
    ) -> Option<(usize, f64)> {
        self.effort += TERM_EFFORT * (2.0 + program.mean_length()) * self.free.len() as f64;
        slopes.clear();
        let mut furthest = f64::INFINITY;
        let mut candidates = Vec::new();
        for &variable in self.free.iter().filter(|&&variable| !self.is_basic[variable]) {
            let slope = times_column(program, variable, |row| edge[row as usize]);
            if slope.abs() < NOISE {
                continue;
            }
            slopes.push((variable, slope));
            let side = if self.values[variable] > bounds(program, domain, variable).0 { -1.0 } else { 1.0 };
            let room = (side * self.reduced_costs[variable]).max(0.0);
            if side * slope > TOLERANCE && room <= furthest * slope.abs() {
                furthest = furthest.min((room + TOLERANCE / 100.0) / slope.abs());
                candidates.push((variable, slope, room));
            }
        }
        let near = candidates.into_iter().filter(|&(_, slope, room)| room <= furthest * slope.abs());
        near.max_by(|a, b| a.1.abs().total_cmp(&b.1.abs())).map(|(variable, slope, _)| (variable, slope))
    }

    /// Updates the values and the inverse for a variable that enters at this place, with this slope along the edge.
    fn pivot(
        &mut self,
        program: &Program,
        place: usize,
        excess: f64,
        edge: &[f64],
        entering: usize,
        slope: f64,
    ) {
        let row = Vector::from_entries(edge.iter().map(|entry| entry / slope));
        let step = excess.abs() / slope;
        for (other, entries) in self.inverse.iter_mut().enumerate() {
            let factor = times_column(program, entering, |row| entries.get(row));
            if factor.abs() < NOISE {
                continue;
            }
            self.values[self.basis[other]] -= step * factor;
            self.words -= entries.words();
            if other == place {
                entries.clone_from(&row);
            } else {
                entries.add(&row, -factor, self.rows);
            }
            self.words += entries.words();
            self.norms[other] = entries.squared_length();
            self.effort += DENSE_EFFORT * entries.words() as f64;
        }
        self.values[entering] += step;
        self.effort += TERM_EFFORT * (8.0 + program.mean_length()) * self.rows as f64;
        self.pivots += 1;
    }
}

#[inline]
fn bounds(program: &Program, domain: &Domain, variable: usize) -> (f64, f64) {
    match variable.checked_sub(program.variables()) {
        Some(row) => (program.bounds[row].0.into(), program.bounds[row].1.into()),
        None => domain.value(variable).map_or((0.0, 1.0), |value| (value.into(), value.into())),
    }
}

/// The product of a variable's column with a number for each row.
#[inline]
fn times_column(program: &Program, variable: usize, of_row: impl Fn(u32) -> f64) -> f64 {
    match variable.checked_sub(program.variables()) {
        Some(row) => -of_row(row as u32),
        None => program.column(variable).iter().map(|&(row, sign)| of_row(row) * f64::from(sign)).sum(),
    }
}

/// The least cost if rows may be broken at these prices, rounded well down. With nowhere to put the reduced costs,
/// all costs are taken for 0, and a result above 0 proves that the rows can't be met.
fn lagrangian(
    program: &Program,
    domain: &Domain,
    prices: &[f64],
    mut reduced_costs: Option<&mut [f64]>,
) -> f64 {
    let mut total = 0.0;
    let mut size = 0.0;
    for (&price, &(lower, upper)) in prices.iter().zip(&program.bounds) {
        let sum = f64::from(if price < 0.0 { upper } else { lower });
        total += price * sum;
        size += price.abs() * (1.0 + sum.abs());
    }
    for variable in domain.live.iter().map(|&variable| variable as usize) {
        let mut reduced = -times_column(program, variable, |row| prices[row as usize]);
        if let Some(reduced_costs) = &mut reduced_costs {
            reduced += program.costs[variable] as f64;
            reduced_costs[variable] = reduced;
        }
        if domain.value(variable).unwrap_or(reduced < 0.0) {
            total += reduced;
            size += reduced.abs();
        }
    }
    total - MARGIN * size
}
