//! From a solver's counts to verdicts and solutions that are the same whatever the solver.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::propagate::Propagate;
use super::scalar::OneByOne;
use super::{Answer, Answers, Goal, Solver, Strategy, Tuning, Verdict};
use crate::board::{Grid, Grids, RuleFamily, Rules};
use xdoku_base::deadline::Deadline;
use xdoku_base::sort;

/// A solver with its working memory. Keep one for each thread, and give it batches of thousands.
pub struct Engine {
    solvers: Solvers,
    answers: Answers,
    /// The answers to questions about parts of a puzzle.
    probe: Answers,
}

/// The only way from an engine to a solver, so that no constraint is ever ignored.
struct Solvers {
    own: Box<dyn Solver>,
    for_constraints: OneByOne<Propagate>,
}

impl Solvers {
    fn for_rules(&mut self, rules: &Rules) -> &mut dyn Solver {
        match rules.family() {
            RuleFamily::Constrained(_) if !self.own.takes_constraints() => &mut self.for_constraints,
            RuleFamily::Plain | RuleFamily::Houses | RuleFamily::Constrained(_) => &mut *self.own,
        }
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new(Strategy::Auto.solver(Tuning::default()))
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").finish_non_exhaustive()
    }
}

impl From<Strategy> for Engine {
    fn from(strategy: Strategy) -> Self {
        Self::new(strategy.solver(Tuning::default()))
    }
}

impl Engine {
    /// An engine on one of the built-in [`Strategy`]s, or on a solver of your own.
    pub fn new(solver: Box<dyn Solver>) -> Self {
        let solvers = Solvers { own: solver, for_constraints: OneByOne(Propagate::default()) };
        Self { solvers, answers: Answers::default(), probe: Answers::default() }
    }

    /// Once `flag` is set, from any thread, every search soon ends as if its time had run out. The puzzles that
    /// were finished by then keep their answers.
    #[must_use]
    pub fn with_cancel_flag(mut self, flag: Arc<AtomicBool>) -> Self {
        self.set_deadline(Deadline::default().or_when(Some(flag)));
        self
    }

    /// Makes this engine stop when `other` does.
    #[doc(hidden)]
    pub fn cancel_with(&mut self, other: &Self) {
        self.set_deadline(other.deadline().clone());
    }

    /// Lends itself to `work`, all of whose searches end at the deadline as if they had been cancelled.
    #[doc(hidden)]
    pub fn until<R>(&mut self, deadline: &Deadline, work: impl FnOnce(&mut Self) -> R) -> R {
        let own = self.deadline().clone();
        self.set_deadline(own.or(deadline));
        let result = work(self);
        self.set_deadline(own);
        result
    }

    /// When every search ends.
    pub(crate) fn deadline(&self) -> &Deadline {
        &self.answers.deadline
    }

    fn set_deadline(&mut self, deadline: Deadline) {
        self.probe.deadline = deadline.clone();
        self.answers.deadline = deadline;
    }

    /// Answers one puzzle. Many are answered far more quickly together, by [`Self::run`].
    pub fn answer(&mut self, puzzle: &Grid, goal: Goal) -> Answer<'_> {
        self.run(&Grids::from(puzzle), goal).get(0)
    }

    /// Answers every puzzle.
    pub fn run(&mut self, puzzles: &Grids, goal: Goal) -> &Answers {
        self.search(puzzles, goal);
        let smallest = goal.keeps_smallest(puzzles.rules().shape());
        let mut solutions = Grids::new(puzzles.rules());
        let mut next = 0;
        while let Some(index) = self.answers.next_unusual(next) {
            next = index + 1;
            match self.answers.get(index).verdict() {
                Verdict::Unsolvable | Verdict::Timeout if !puzzles.get(index).is_valid() => {
                    self.answers.mark_invalid(index);
                }
                Verdict::Multiple if smallest => {
                    let deadline = Deadline::after(goal.timeout());
                    match self.smallest(&puzzles.get(index), goal.keep() as usize, &deadline, &mut solutions)
                    {
                        true => self.answers.replace_solutions(index, &solutions),
                        false => self.answers.time_out(index),
                    }
                }
                _ => {}
            }
        }
        &self.answers
    }

    /// The solver's own answers, in which a clash is just `Unsolvable`.
    pub(crate) fn search(&mut self, puzzles: &Grids, goal: Goal) -> &Answers {
        self.answers.reset(puzzles, goal);
        self.solvers.for_rules(puzzles.rules()).search(puzzles, &mut self.answers);
        &self.answers
    }

    /// Finds up to `limit` solutions, smallest first. Returns false if time ran out.
    ///
    /// A part of the puzzle with few solutions has them listed and sorted; any other is cut at its first blank.
    /// So each question goes to the solver's own search, and a dead end costs no more than it does there.
    pub(crate) fn smallest(
        &mut self,
        puzzle: &Grid,
        limit: usize,
        deadline: &Deadline,
        solutions: &mut Grids,
    ) -> bool {
        solutions.reset(puzzle.rules());
        if !puzzle.rules().has_constraints() && self.solvers.own.search_in_order(puzzle, limit, solutions) {
            return true;
        }
        solutions.clear();
        let many = limit as u64 + 2;
        let mut parts = vec![puzzle.clone()];
        let mut batch = Grids::new(puzzle.rules());
        while solutions.len() < limit
            && let Some(part) = parts.pop()
        {
            batch.clear();
            batch.push(&part);
            self.probe.reset(&batch, Goal::list(many).with_timeout(deadline.remaining()));
            self.solvers.for_rules(batch.rules()).search(&batch, &mut self.probe);
            let answer = self.probe.get(0);
            if answer.verdict() == Verdict::Timeout || deadline.has_passed() {
                return false;
            } else if answer.count() == many {
                parts.extend(cut(&part).into_iter().rev());
            } else {
                let mut found: Vec<Grid> = answer.solutions().collect();
                sort::by(&mut found, |a, b| a.cells().cmp(b.cells()));
                found.iter().take(limit - solutions.len()).for_each(|solution| solutions.push(solution));
            }
        }
        true
    }
}

/// A puzzle's solution, or the verdict that says why it has none. Of several, up to 9×9, it is the smallest.
///
/// ```
/// let solution = xdoku_sudoku::solve::solve(&"1..4....2......3".parse()?);
/// assert_eq!(solution.map(|grid| grid.to_string()), Ok("1234341223414123".into()));
/// # Ok::<(), xdoku_sudoku::board::BoardError>(())
/// ```
pub fn solve(puzzle: &Grid) -> Result<Grid<'static>, Verdict> {
    let mut engine = Engine::default();
    let answer = engine.answer(puzzle, Goal::SOLVE);
    answer.solution().map(Grid::into_owned).ok_or(answer.verdict())
}

/// The puzzle with each candidate of its first blank filled in, smallest first.
pub(crate) fn cut<'a>(puzzle: &Grid<'a>) -> Vec<Grid<'a>> {
    let Some(index) = puzzle.cells().iter().position(|&digit| digit == 0) else { return Vec::new() };
    let cell = puzzle.shape().cell(index);
    let with = |digit| {
        let mut part = puzzle.clone();
        part.put(index, digit);
        part
    };
    puzzle.candidates(cell.row(), cell.column()).into_iter().map(with).collect()
}
