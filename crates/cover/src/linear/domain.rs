//! Which variables of a program are fixed, and what follows from that row by row.
//!
//! The invariant: each row knows the least and the most that it can still add up to. A row that has reached one of its
//! bounds fixes its other variables, and is queued until [`Domain::propagate`] has seen to that.

use crate::linear::program::Program;

#[derive(Clone)]
pub(crate) struct Domain {
    /// For each variable: its value, if it is fixed.
    values: Vec<Option<bool>>,
    /// The variables that were not fixed at 0 when it last propagated.
    pub live: Vec<u32>,
    ranges: Vec<(i32, i32)>,
    queue: Vec<u32>,
    is_contradictory: bool,
    /// How many variables are fixed.
    pub fixed: usize,
}

impl Domain {
    pub fn new(program: &Program) -> Self {
        let range = |row: &Vec<(u32, i32)>| {
            row.iter().fold((0, 0), |(least, most), term| (least + term.1.min(0), most + term.1.max(0)))
        };
        Self {
            values: vec![None; program.variables()],
            live: (0..program.variables() as u32).collect(),
            ranges: program.rows.iter().map(range).collect(),
            queue: (0..program.rows.len() as u32).collect(),
            is_contradictory: false,
            fixed: 0,
        }
    }

    #[inline]
    pub fn value(&self, variable: usize) -> Option<bool> {
        self.values[variable]
    }

    pub fn fix(&mut self, program: &Program, variable: usize, value: bool) {
        if let Some(earlier) = self.values[variable] {
            self.is_contradictory |= earlier != value;
            return;
        }
        self.values[variable] = Some(value);
        self.fixed += 1;
        for &(row, coefficient) in program.column(variable) {
            let (least, most) = &mut self.ranges[row as usize];
            let (lower, upper) = program.bounds[row as usize];
            let is_tight = if value == (coefficient > 0) {
                *least += 1;
                *least >= upper
            } else {
                *most -= 1;
                *most <= lower
            };
            self.queue.extend(is_tight.then_some(row));
        }
    }

    /// Fixes what the rows force. Returns false if one of them can't be met.
    pub fn propagate(&mut self, program: &Program) -> bool {
        while let Some(row) = self.queue.pop().filter(|_| !self.is_contradictory) {
            let (least, most) = self.ranges[row as usize];
            let (lower, upper) = program.bounds[row as usize];
            if least > upper || most < lower {
                self.is_contradictory = true;
            } else if least < most && (least == upper || most == lower) {
                for &(variable, coefficient) in &program.rows[row as usize] {
                    if self.values[variable as usize].is_none() {
                        self.fix(program, variable as usize, (most == lower) == (coefficient > 0));
                    }
                }
            }
        }
        self.live.retain(|&variable| self.values[variable as usize] != Some(false));
        !self.is_contradictory
    }
}
