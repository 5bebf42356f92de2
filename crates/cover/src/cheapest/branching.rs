//! How to divide a node whose relaxation chooses options in part.

use std::collections::BTreeMap;

use crate::linear::domain::Domain;
use crate::linear::program::Program;

/// A value this near to 0 or 1 is taken for it.
pub(crate) const WHOLE: f64 = 1e-6;
/// The pairs of a longer option are sought among its first rows alone.
const MOST_PAIRED: usize = 24;

/// A question whose two answers divide the solutions.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Branch {
    /// Is this option chosen?
    Option(u32),
    /// Does one option cover both of these rows? Ruling out a single option hardly moves the bound where there are
    /// thousands, and both answers to this do: Ryan and Foster, "An Integer Programming Approach to Scheduling" (1981).
    Pair(u32, u32),
}

impl Branch {
    /// The branch for these values of the variables. `None` if no option is free.
    pub fn choose(program: &Program, domain: &Domain, values: &[f64]) -> Option<Self> {
        let live = domain.live.iter().map(|&variable| variable as usize);
        let free = live.filter(|&variable| variable < program.options && domain.value(variable).is_none());
        let split: Vec<usize> =
            free.clone().filter(|&option| (WHOLE..1.0 - WHOLE).contains(&values[option])).collect();
        let by_value = |a: &usize, b: &usize| values[*a].total_cmp(&values[*b]);
        let from_half = |option: &usize| (values[*option] - 0.5).abs();
        let most_split = || split.iter().copied().min_by(|a, b| from_half(a).total_cmp(&from_half(b)));
        let option =
            || most_split().or_else(|| free.max_by(by_value)).map(|option| Self::Option(option as u32));
        most_split_pair(program, &split, values).or_else(option)
    }

    pub fn answer(self, is_yes: bool, program: &Program, domain: &mut Domain) {
        match self {
            Self::Option(option) => domain.fix(program, option as usize, is_yes),
            Self::Pair(first, second) => {
                for (row, other) in [(first, second), (second, first)] {
                    for option in program.rows[row as usize].iter().map(|term| term.0 as usize) {
                        if domain.value(option) != Some(false) && program.is_in_row(option, other) != is_yes {
                            domain.fix(program, option, false);
                        }
                    }
                }
            }
        }
    }
}

/// Of the pairs of rows that each take exactly one option: the one that is covered together most nearly by half.
fn most_split_pair(program: &Program, split: &[usize], values: &[f64]) -> Option<Branch> {
    let mut together = BTreeMap::new();
    for &option in split {
        let rows = program.column(option).iter().map(|term| term.0);
        let rows: Vec<u32> =
            rows.filter(|&row| program.bounds[row as usize] == (1, 1)).take(MOST_PAIRED).collect();
        for (place, &first) in rows.iter().enumerate() {
            for &second in &rows[..place] {
                *together.entry((first, second)).or_insert(0.0) += values[option];
            }
        }
    }
    let from_half = |share: f64| (share - 0.5).abs();
    let ((first, second), _) =
        together.into_iter().min_by(|a, b| from_half(a.1).total_cmp(&from_half(b.1)))?;
    // Either answer must rule out an option, or the search would not end.
    let is_apart = |&option: &usize| program.is_in_row(option, first) != program.is_in_row(option, second);
    split.iter().any(is_apart).then_some(Branch::Pair(first, second))
}
