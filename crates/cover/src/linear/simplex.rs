//! The dual simplex method, with the inverse of the basis held whole.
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
use crate::problem::numbered::Problem;

/// The inverse takes 8 bytes times the square of this. Later rows are left out, which only weakens the bound.
const MOST_ROWS: usize = 4_000;
/// How far a value may stray from its bounds, and the least pivot.
const TOLERANCE: f64 = 1e-7;
/// Entries of the inverse that are smaller than this are rounding errors.
const NOISE: f64 = 1e-12;
/// A bound is lowered by this share of the size of its terms, which is far more than their rounding errors.
const MARGIN: f64 = 1e-12;
/// The effort between reports.
const STRETCH_EFFORT: f64 = 1e5;
/// About the nanoseconds for an entry of the inverse, and for a term of a column.
const DENSE_EFFORT: f64 = 0.5;
const TERM_EFFORT: f64 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// The values are optimal, or the cost has passed the cutoff, or rounding errors have stopped all progress.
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
    /// `[place in the basis][row]`, and the squared length of each of its rows.
    inverse: Vec<f64>,
    norms: Vec<f64>,
    /// For every row of the program, those left out too.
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
        let rows = program.rows.len().min(MOST_ROWS);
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
        let rows = problem.items.min(MOST_ROWS) as f64;
        40.0 * problem.size() as f64 + 8.0 * rows * rows
    }

    /// The effort that has not been reported.
    pub fn take_effort(&mut self) -> f64 {
        std::mem::take(&mut self.effort)
    }

    fn start_from_slacks(&mut self) {
        let first_slack = self.costs.len() - self.rows;
        self.basis = (first_slack..self.costs.len()).collect();
        self.is_basic = (0..self.costs.len()).map(|variable| variable >= first_slack).collect();
        self.inverse = vec![0.0; self.rows * self.rows];
        (0..self.rows).for_each(|row| self.inverse[row * self.rows + row] = -1.0);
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
            if cost > cutoff + 1.0 {
                break;
            }
            let row = &self.inverse[place * self.rows..][..self.rows];
            edge.iter_mut().zip(row).for_each(|(edge, entry)| *edge = entry * excess.signum());
            let Some((entering, slope)) = self.entering(program, domain, &edge, &mut slopes) else {
                let is_proved = lagrangian(program, domain, &edge, None) > 0.0;
                return if is_proved { Outcome::Infeasible } else { Outcome::Finished };
            };
            let step = self.reduced_costs[entering] / slope;
            if !self.pivot(program, place, excess, entering) {
                self.start_from_slacks();
                cost = self.refresh(program, domain);
                continue;
            }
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
        for (&variable, row) in self.basis.iter().zip(self.inverse.chunks_exact(self.rows.max(1))) {
            let cost = self.costs[variable];
            if cost != 0.0 {
                self.prices.iter_mut().zip(row).for_each(|(price, entry)| *price += cost * entry);
            }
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
            let reduced = self.costs[variable] - times_column(program, &self.prices, variable);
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
        for (&variable, row) in self.basis.iter().zip(self.inverse.chunks_exact(self.rows.max(1))) {
            self.values[variable] = dot(row, &sums[..self.rows]);
        }
        self.effort += DENSE_EFFORT * self.inverse.len() as f64;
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
            let slope = times_column(program, edge, variable);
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

    /// Updates the values and the inverse for a variable that enters at this place. Returns false, and changes nothing,
    /// if the inverse has drifted so far that it is nearly singular.
    fn pivot(&mut self, program: &Program, place: usize, excess: f64, entering: usize) -> bool {
        let rows = self.rows;
        let mut row = self.inverse[place * rows..][..rows].to_vec();
        let pivot = times_column(program, &row, entering);
        if !(0.0..1e18).contains(&self.norms[place]) {
            return false;
        }
        row.iter_mut().for_each(|entry| *entry = if entry.abs() < NOISE { 0.0 } else { *entry / pivot });
        let filled: Vec<usize> = (0..rows).filter(|&column| row[column] != 0.0).collect();
        let step = excess / pivot;
        for (other, entries) in self.inverse.chunks_exact_mut(rows).enumerate() {
            let factor = times_column(program, entries, entering);
            if factor.abs() < NOISE {
                continue;
            }
            self.values[self.basis[other]] -= step * factor;
            if 8 * filled.len() < rows {
                let mut norm = self.norms[other];
                for &column in &filled {
                    let before = entries[column];
                    entries[column] -= factor * row[column];
                    norm += entries[column] * entries[column] - before * before;
                }
                self.norms[other] = norm.max(1e-6);
            } else {
                entries.iter_mut().zip(&row).for_each(|(entry, own)| *entry -= factor * own);
                self.norms[other] = dot(entries, entries);
            }
            self.effort += DENSE_EFFORT * rows.min(8 * filled.len()) as f64;
        }
        self.values[entering] += step;
        self.norms[place] = dot(&row, &row);
        self.inverse[place * rows..][..rows].copy_from_slice(&row);
        self.effort += TERM_EFFORT * (8.0 + program.mean_length()) * rows as f64;
        self.pivots += 1;
        true
    }
}

#[inline]
fn bounds(program: &Program, domain: &Domain, variable: usize) -> (f64, f64) {
    match variable.checked_sub(program.variables()) {
        Some(row) => (program.bounds[row].0.into(), program.bounds[row].1.into()),
        None => domain.value(variable).map_or((0.0, 1.0), |value| (value.into(), value.into())),
    }
}

/// The product of a variable's column with a number for each row. Rows past the end count as 0.
#[inline]
fn times_column(program: &Program, by_row: &[f64], variable: usize) -> f64 {
    let Some(row) = variable.checked_sub(program.variables()) else {
        let term = |&(row, sign): &(u32, i32)| {
            by_row.get(row as usize).map_or(0.0, |number| number * f64::from(sign))
        };
        return program.column(variable).iter().map(term).sum();
    };
    -by_row[row]
}

/// Keeps eight sums, so that the compiler may use vectors.
fn dot(left: &[f64], right: &[f64]) -> f64 {
    let (left, left_over) = left.as_chunks::<8>();
    let (right, right_over) = right.as_chunks::<8>();
    let mut sums = [0.0; 8];
    for (left, right) in left.iter().zip(right) {
        (0..8).for_each(|lane| sums[lane] += left[lane] * right[lane]);
    }
    sums.iter().sum::<f64>() + left_over.iter().zip(right_over).map(|(left, right)| left * right).sum::<f64>()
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
        let mut reduced = -times_column(program, prices, variable);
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
