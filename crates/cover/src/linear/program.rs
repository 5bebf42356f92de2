//! A problem as inequalities over variables of 0 and 1. The first variables are the options.
//!
//! A row bounds the sum of an item's options. Each colour of a secondary item has a variable of its own, which stands
//! in the item's row for all the options that give it. More rows then keep those options below that variable.

use std::collections::HashMap;

use crate::problem::numbered::Problem;

/// A row or a variable, and the coefficient where it meets the other: 1, or -1 for a colour.
pub(crate) type Term = (u32, i32);

pub(crate) struct Program {
    pub options: usize,
    /// For each variable: its cost.
    pub costs: Vec<i64>,
    /// For each row: the least and the most that it may add up to.
    pub bounds: Vec<(i32, i32)>,
    pub rows: Vec<Vec<Term>>,
    /// Each variable's terms, by row, and where they start.
    terms: Vec<Term>,
    starts: Vec<usize>,
}

impl Program {
    pub fn new(problem: &Problem, mut costs: Vec<i64>) -> Self {
        let options = problem.option_count();
        let (class_of, classes) = problem.classes();
        let variable_of = |class: usize| (options + class - problem.items) as u32;
        let mut rows = vec![Vec::new(); problem.items];
        for (class, entry) in classes.iter().enumerate().skip(problem.items) {
            rows[entry.item as usize].push((variable_of(class), 1));
        }
        // Options that exclude each other share a colour's row, which makes it far tighter than a row for each.
        let mut shared_rows = HashMap::new();
        for option in 0..options {
            let exclusive = problem.primaries_of(option).find(|&item| problem.is_exclusive(item));
            for class in class_of[problem.span(option)].iter().map(|&class| class as usize) {
                let row = match class < problem.items {
                    true => class,
                    false => *shared_rows.entry((class, exclusive.ok_or(option))).or_insert_with(|| {
                        rows.push(vec![(variable_of(class), -1)]);
                        rows.len() - 1
                    }),
                };
                rows[row].push((option as u32, 1));
            }
        }
        costs.resize(options + classes.len() - problem.items, 0);

        let mut program = Self {
            options,
            costs,
            bounds: Vec::new(),
            rows: Vec::new(),
            terms: Vec::new(),
            starts: Vec::new(),
        };
        for (number, row) in rows.into_iter().enumerate() {
            let length = row.len() as u32;
            let (least, most) = match problem.bounds.get(number) {
                // A need beyond the length is out of reach however large it is.
                Some(bounds) => {
                    ((length + 1).min(*bounds.start()) as i32, (length + 1).min(*bounds.end()) as i32)
                }
                None if number < problem.items => (0, 1),
                None => (-1, 0),
            };
            if least > 0 || most < length as i32 {
                program.bounds.push((least, most));
                program.rows.push(row);
            }
        }
        program.index_by_variable();
        program
    }

    fn index_by_variable(&mut self) {
        self.starts = vec![0; self.costs.len() + 1];
        self.rows.iter().flatten().for_each(|&(variable, _)| self.starts[variable as usize] += 1);
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.terms = vec![(0, 0); total];
        for (row, terms) in self.rows.iter().enumerate().rev() {
            for &(variable, coefficient) in terms {
                self.starts[variable as usize] -= 1;
                self.terms[self.starts[variable as usize]] = (row as u32, coefficient);
            }
        }
    }

    pub fn variables(&self) -> usize {
        self.costs.len()
    }

    /// About the terms of a variable.
    pub fn mean_length(&self) -> f64 {
        self.terms.len() as f64 / self.variables().max(1) as f64
    }

    #[inline]
    pub fn column(&self, variable: usize) -> &[Term] {
        &self.terms[self.starts[variable]..self.starts[variable + 1]]
    }

    pub fn is_in_row(&self, variable: usize, row: u32) -> bool {
        self.column(variable).iter().any(|term| term.0 == row)
    }
}
