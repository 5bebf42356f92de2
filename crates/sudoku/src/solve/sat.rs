//! Sudoku as clauses, for `batsat`: a variable for each option of the matrix, and exactly one true for each item.

use batsat::{Callbacks, Lit, SolverInterface, SolverOpts, lbool};

use super::matrix::Matrix;
use super::scalar::{Attempt, ScalarSolver};
use crate::board::Grid;
use xdoku_base::deadline::Deadline;

#[derive(Default)]
pub(super) struct Sat {
    matrix: Matrix,
    solution: Vec<u8>,
}

struct StopAt(Deadline);

impl Callbacks for StopAt {
    fn stop(&self) -> bool {
        self.0.has_passed()
    }
}

/// A clause for each pair propagates best, but a sparse 49×49 board would need ten million. So a long list is cut
/// into groups, each with a new variable that its members imply.
fn at_most_one(solver: &mut batsat::Solver<StopAt>, literals: &[Lit]) {
    let mut clause = Vec::new();
    let mut either = |solver: &mut batsat::Solver<StopAt>, pair: [Lit; 2]| {
        clause.clear();
        clause.extend(pair);
        solver.add_clause_reuse(&mut clause);
    };
    if literals.len() <= 25 {
        for (i, &a) in literals.iter().enumerate() {
            literals[..i].iter().for_each(|&b| either(solver, [!a, !b]));
        }
        return;
    }
    let mut groups = Vec::new();
    for members in literals.chunks(7) {
        let group = Lit::new(solver.new_var(lbool::UNDEF, false), true);
        members.iter().for_each(|&member| either(solver, [!member, group]));
        at_most_one(solver, members);
        groups.push(group);
    }
    at_most_one(solver, &groups);
}

impl ScalarSolver for Sat {
    fn solve(&mut self, puzzle: &Grid, attempt: &mut Attempt) {
        self.matrix.encode(puzzle);
        let mut solver = batsat::Solver::new(
            SolverOpts { var_decay: 0.99, ..SolverOpts::default() },
            StopAt(attempt.deadline.clone()),
        );
        // Guessing that an option is taken decides far more than guessing that it is not.
        let options: Vec<Lit> = self
            .matrix
            .placements()
            .iter()
            .map(|_| Lit::new(solver.new_var(lbool::TRUE, true), true))
            .collect();
        let mut items = vec![Vec::new(); self.matrix.item_count()];
        for (&option, covered) in options.iter().zip(self.matrix.options(puzzle)) {
            covered.for_each(|item| items[item as usize].push(option));
        }
        for mut item in items {
            at_most_one(&mut solver, &item);
            solver.add_clause_reuse(&mut item);
            if attempt.tick() {
                return;
            }
        }
        loop {
            let found = solver.solve_limited(&[]);
            if found == lbool::FALSE || attempt.is_out_of_time() {
                break;
            }
            let chosen: Vec<usize> =
                (0..options.len()).filter(|&i| solver.value_lit(options[i]) == lbool::TRUE).collect();
            self.matrix.decode(puzzle, chosen.iter().copied(), &mut self.solution);
            if !attempt.record(&self.solution) {
                break;
            }
            solver.add_clause_reuse(&mut chosen.iter().map(|&i| !options[i]).collect());
        }
        attempt.add_guesses(solver.num_decisions());
    }
}
