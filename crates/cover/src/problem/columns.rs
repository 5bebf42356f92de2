//! A problem, by its items.

use crate::problem::numbered::Problem;

/// For each item, the options that have it, in order.
pub(crate) struct Columns {
    starts: Vec<u32>,
    options: Vec<u32>,
}

impl Columns {
    pub fn new(problem: &Problem) -> Self {
        let mut starts = problem.lengths();
        starts.push(0);
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut options = vec![0; problem.entries.len()];
        for option in (0..problem.option_count()).rev() {
            for entry in problem.option(option) {
                starts[entry.item as usize] -= 1;
                options[starts[entry.item as usize] as usize] = option as u32;
            }
        }
        Self { starts, options }
    }

    pub fn of(&self, item: usize) -> impl ExactSizeIterator<Item = usize> + DoubleEndedIterator + Clone {
        let span = self.starts[item] as usize..self.starts[item + 1] as usize;
        self.options[span].iter().map(|&option| option as usize)
    }
}
