//! The methods that may prove, long before a search would, that a problem has no more solutions.

use crate::backtrack::spec::TreeSpec;
use crate::learning::guide::Guide;
use crate::learning::learner::{LEARNING, Learner, Lesson};
use crate::linear::domain::Domain;
use crate::linear::program::Program;
use crate::linear::simplex::{Outcome, Simplex};
use crate::problem::numbered::Problem;
use crate::reasoning::remainders::{has_wrong_remainder, remainder_effort};
use crate::reasoning::shortage::{COUNTING, SHORTAGE_EFFORT, shortage};
use crate::run::{Run, Work};

/// Remainders are tried once that takes no more than this share of the provers' effort.
const REMAINDER_SHARE: f64 = 0.3;
/// The linear relaxation may have this share of the provers' effort, in turns of up to the second.
const LINEAR_SHARE: f64 = 0.2;
const LINEAR_TURN: f64 = 2e7;
/// Clauses that take longer than this to make would take gigabytes to hold.
const MOST_SET_UP_EFFORT: f64 = 2e9;
/// Learning pays where contradictions are small. Its share shrinks once its clauses are longer than this.
const SHORT_CLAUSE: f64 = 40.0;

/// A turn of one of the provers.
pub(crate) struct Turn {
    pub lesson: Lesson,
    pub method: &'static str,
    pub work: Work,
}

enum Stage<T> {
    Waiting,
    Running(Box<T>),
    Over,
}

pub(crate) struct Provers<'a> {
    problem: &'a Problem,
    /// The tree whose order the solutions are to come in, if that matters.
    order: Option<&'a TreeSpec<'a>>,
    has_counted: bool,
    has_tried_remainders: bool,
    linear: Stage<(Program, Domain, Simplex)>,
    linear_effort: f64,
    learner: Stage<(Learner, Option<Guide<'a>>)>,
    learner_effort: f64,
    /// The efforts of trying remainders and of making the clauses, once they have been worked out.
    remainder_effort: Option<f64>,
    set_up_effort: Option<f64>,
}

impl<'a> Provers<'a> {
    pub fn new(problem: &'a Problem, order: Option<&'a TreeSpec<'a>>) -> Self {
        Self {
            problem,
            order,
            has_counted: false,
            has_tried_remainders: false,
            linear: Stage::Waiting,
            linear_effort: 0.0,
            learner: Stage::Waiting,
            learner_effort: 0.0,
            remainder_effort: None,
            set_up_effort: None,
        }
    }

    /// Stops the methods that can only prove that there is no solution at all.
    pub fn note_a_solution(&mut self) {
        self.has_counted = true;
        self.has_tried_remainders = true;
        self.linear = Stage::Over;
    }

    /// How well learning is going, from 0 to 1.
    pub fn promise(&self) -> f64 {
        if let Stage::Running(running) = &self.learner { promise(&running.0) } else { 0.0 }
    }

    /// Gives a turn to one that has not had its share of this effort in all. `None` if each has.
    pub fn take_turn(&mut self, allowed: f64, run: Run) -> Option<Turn> {
        let counting_effort = SHORTAGE_EFFORT * self.problem.size() as f64;
        if allowed < counting_effort {
            return None;
        }
        if !std::mem::replace(&mut self.has_counted, true) {
            return Some(refutation(shortage(self.problem).is_some(), COUNTING, counting_effort));
        }
        let effort = *self.remainder_effort.get_or_insert_with(|| remainder_effort(self.problem));
        if effort <= REMAINDER_SHARE * allowed && !std::mem::replace(&mut self.has_tried_remainders, true) {
            return Some(refutation(has_wrong_remainder(self.problem), "remainders", effort));
        }
        self.relax(LINEAR_SHARE * allowed).or_else(|| self.learn(allowed - self.linear_effort, run))
    }

    /// Looks for a proof that not even fractions of the options can cover the items.
    fn relax(&mut self, allowed: f64) -> Option<Turn> {
        if matches!(self.linear, Stage::Waiting) && allowed >= Simplex::set_up_effort(self.problem) {
            let program = Program::new(self.problem, vec![0; self.problem.option_count()]);
            let domain = Domain::new(&program);
            let simplex = Simplex::new(&program);
            self.linear = Stage::Running(Box::new((program, domain, simplex)));
        }
        let Stage::Running(linear) = &mut self.linear else { return None };
        let (program, domain, simplex) = &mut **linear;
        if self.linear_effort >= allowed {
            return None;
        }
        let longest = self.linear_effort.min(LINEAR_TURN);
        let mut effort = 0.0;
        let outcome = simplex.solve(program, domain, f64::INFINITY, &mut |more| {
            effort += more;
            effort < longest
        });
        effort += simplex.take_effort();
        self.linear_effort += effort;
        if outcome != Outcome::Paused {
            self.linear = Stage::Over;
        }
        Some(refutation(outcome == Outcome::Infeasible, "a linear bound", effort))
    }

    fn learn(&mut self, allowed: f64, run: Run) -> Option<Turn> {
        let set_up = *self.set_up_effort.get_or_insert_with(|| Learner::set_up_effort(self.problem));
        if matches!(self.learner, Stage::Waiting) && set_up <= allowed.min(MOST_SET_UP_EFFORT) {
            let learner = Learner::new(self.problem, run.deadline);
            self.learner = learner.map_or(Stage::Over, |learner| {
                Stage::Running(Box::new((learner, self.order.map(Guide::new))))
            });
        }
        let Stage::Running(running) = &mut self.learner else { return None };
        let (learner, guide) = &mut **running;
        if self.learner_effort >= promise(learner) * allowed {
            return None;
        }
        let lesson = match guide {
            Some(guide) => guide.take_turn(learner),
            None => learner.take_turn(),
        };
        let work = learner.take_work();
        self.learner_effort += work.effort;
        Some(Turn { lesson, method: LEARNING, work })
    }
}

fn promise(learner: &Learner) -> f64 {
    (SHORT_CLAUSE / learner.clause_length()).clamp(0.1, 1.0)
}

fn refutation(has_worked: bool, method: &'static str, effort: f64) -> Turn {
    let lesson = if has_worked { Lesson::Finished } else { Lesson::Paused };
    Turn { lesson, method, work: Work { effort, ..Work::default() } }
}
