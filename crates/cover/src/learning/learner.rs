//! The solutions of a problem, one after another, from `batsat`.

use batsat::{Callbacks, ClauseKind, Lit, SolverInterface, SolverOpts, Var, lbool};
use xdoku_base::deadline::Deadline;

use crate::learning::cardinality::{Formula, Literal};
use crate::learning::clauses::{clause_count, encode, literal_of};
use crate::problem::numbered::{Entry, Problem};
use crate::run::{End, Run, Work};

/// The method, in words for people.
pub(crate) const LEARNING: &str = "clause learning";

/// About the nanoseconds for adding a clause, for a propagation, and for each literal of a learnt clause.
const CLAUSE_EFFORT: f64 = 100.0;
const PROPAGATION_EFFORT: f64 = 110.0;
const LITERAL_EFFORT: f64 = 100.0;
/// About the nanoseconds for starting a turn.
const TURN_EFFORT: f64 = 1_000.0;
/// Each turn starts the solver's schedule of restarts again, so turns grow with the work so far, up to this effort.
const LONGEST_TURN: f64 = 1e8;
const FIRST_TURN_CONFLICTS: u64 = 32;
/// A turn also starts again the growth of the store of learnt clauses, so that has at least this many.
const LEAST_LEARNT: i32 = 8_000;

/// What a turn of a [`Learner`] came to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Lesson {
    /// A solution that it has not given before.
    Solution(Vec<usize>),
    /// There is no other solution.
    Finished,
    /// Its conflicts or its time ran out.
    Paused,
}

/// What the solver tells and asks as it runs.
struct Meter {
    deadline: Deadline,
    conflicts: u64,
    most_conflicts: u64,
    learnt_literals: u64,
}

impl Callbacks for Meter {
    fn on_new_clause(&mut self, clause: &[Lit], kind: ClauseKind) {
        if matches!(kind, ClauseKind::Learnt) {
            self.conflicts += 1;
            self.learnt_literals += clause.len() as u64;
        }
    }

    fn stop(&self) -> bool {
        self.conflicts >= self.most_conflicts || self.deadline.has_passed()
    }
}

/// A SAT solver that holds a problem's clauses, and one more for each solution that it has given.
pub struct Learner {
    solver: batsat::Solver<Meter>,
    /// For each option: whether a solution might stay one with the option added.
    is_addable: Vec<bool>,
    clause: Vec<Lit>,
    /// The effort of making the clauses, and of starting each turn.
    overhead: f64,
    /// The totals at the last [`Self::take_work`].
    taken: Work,
}

impl Learner {
    /// For a problem whose items are all to be covered once. `None` if the time runs out first.
    pub fn of_plain(
        items: usize,
        options: impl Iterator<Item = impl Iterator<Item = u32>>,
        deadline: &Deadline,
    ) -> Option<Self> {
        let mut problem = Problem::of_items(vec![1..=1; items], items);
        options.for_each(|option| problem.push_option(option.map(|item| Entry { item, colour: 0 })));
        Self::new(&problem, deadline)
    }

    pub(crate) fn new(problem: &Problem, deadline: &Deadline) -> Option<Self> {
        let has_slack = |item: usize| problem.bounds[item].start() < problem.bounds[item].end();
        let is_addable =
            (0..problem.option_count()).map(|option| problem.primaries_of(option).all(has_slack));
        let meter = Meter { deadline: deadline.clone(), conflicts: 0, most_conflicts: 0, learnt_literals: 0 };
        let settings = SolverOpts { var_decay: 0.99, min_learnts_lim: LEAST_LEARNT, ..SolverOpts::default() };
        let mut learner = Self {
            solver: batsat::Solver::new(settings, meter),
            is_addable: is_addable.collect(),
            clause: Vec::new(),
            overhead: Self::set_up_effort(problem),
            taken: Work::default(),
        };
        // Guessing that an option is taken decides far more than guessing that it is not.
        (0..problem.option_count()).for_each(|_| _ = learner.solver.new_var(lbool::TRUE, true));
        encode(problem, &mut learner, &mut || !deadline.has_passed()).then_some(learner)
    }

    /// About the nanoseconds that [`Self::new`] takes.
    pub(crate) fn set_up_effort(problem: &Problem) -> f64 {
        CLAUSE_EFFORT * clause_count(problem) as f64
    }

    /// Searches on, for this many conflicts at most.
    pub fn advance(&mut self, conflicts: u64) -> Lesson {
        let lesson = self.solve(&[], conflicts);
        if let Lesson::Solution(solution) = &lesson {
            self.rule_out(solution);
        }
        lesson
    }

    /// Looks for a solution that has the `chosen` options and is not ruled out, for this many conflicts at most.
    pub(crate) fn solve(&mut self, chosen: &[usize], conflicts: u64) -> Lesson {
        let meter = self.solver.cb_mut();
        meter.most_conflicts = meter.conflicts.saturating_add(conflicts);
        let assumptions: Vec<Lit> = chosen.iter().map(|&option| lit(literal_of(option))).collect();
        let verdict = self.solver.solve_limited(&assumptions);
        self.overhead += TURN_EFFORT + chosen.len() as f64;
        if verdict != lbool::TRUE {
            return if verdict == lbool::FALSE { Lesson::Finished } else { Lesson::Paused };
        }
        let is_chosen = |&option: &usize| self.solver.value_lit(lit(literal_of(option))) == lbool::TRUE;
        Lesson::Solution((0..self.is_addable.len()).filter(is_chosen).collect())
    }

    /// Adds a clause that every solution but this one meets. Its options must be in order.
    pub(crate) fn rule_out(&mut self, solution: &[usize]) {
        let others = (0..self.is_addable.len())
            .filter(|&option| self.is_addable[option] && solution.binary_search(&option).is_err());
        let differences: Vec<Literal> =
            solution.iter().map(|&option| -literal_of(option)).chain(others.map(literal_of)).collect();
        self.clause(&differences);
    }

    /// The guesses so far.
    pub fn decisions(&self) -> u64 {
        self.solver.num_decisions()
    }

    /// The conflicts that the next turn should have.
    pub(crate) fn turn_length(&self) -> u64 {
        let share = (LONGEST_TURN / self.search_effort().max(1.0)).min(0.3);
        FIRST_TURN_CONFLICTS.max((share * self.solver.cb().conflicts as f64) as u64)
    }

    /// Searches on for a while.
    pub(crate) fn take_turn(&mut self) -> Lesson {
        self.advance(self.turn_length())
    }

    /// What it has done since the last call, setting up included.
    pub(crate) fn take_work(&mut self) -> Work {
        let total =
            Work { nodes: self.decisions(), effort: self.overhead + self.search_effort(), ..Work::default() };
        total.since(std::mem::replace(&mut self.taken, total))
    }

    /// Passes each solution of a problem to `visit`, whose error ends the listing.
    pub(crate) fn list(
        problem: &Problem,
        run: Run,
        visit: &mut dyn FnMut(Vec<usize>) -> Result<(), End>,
    ) -> Result<(), End> {
        run.note(LEARNING);
        let mut learner = Self::new(problem, run.deadline).ok_or(End::Timeout)?;
        loop {
            let lesson = learner.take_turn();
            let verdict = run.report(learner.take_work(), 0.0);
            match lesson {
                Lesson::Finished => return Ok(()),
                Lesson::Solution(solution) => visit(solution).and(verdict)?,
                Lesson::Paused => verdict?,
            }
        }
    }

    /// The mean length of the learnt clauses, or 0 before the first.
    pub(crate) fn clause_length(&self) -> f64 {
        let meter = self.solver.cb();
        meter.learnt_literals as f64 / meter.conflicts.max(1) as f64
    }

    fn search_effort(&self) -> f64 {
        PROPAGATION_EFFORT * self.solver.num_propagations() as f64
            + LITERAL_EFFORT * self.solver.cb().learnt_literals as f64
    }
}

fn lit(literal: Literal) -> Lit {
    Lit::new(Var::unsafe_from_idx(literal.unsigned_abs() - 1), literal > 0)
}

impl Formula for Learner {
    fn variable(&mut self, is_worth_guessing: bool) -> Literal {
        self.solver.new_var(lbool::UNDEF, is_worth_guessing);
        self.solver.num_vars() as Literal
    }

    fn clause(&mut self, literals: &[Literal]) {
        self.clause.clear();
        self.clause.extend(literals.iter().copied().map(lit));
        self.solver.add_clause_reuse(&mut self.clause);
    }
}
