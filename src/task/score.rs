//! How good a model's answers are.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use super::{Context, Outcomes, Pace, Puzzles, Task};
use xdoku_files::write::{Column, ColumnKind, Finding, Flaw, Role, Schema, Value};
use xdoku_sudoku::board::{BoardError, Grid, Grids};
use xdoku_sudoku::solve::{Goal, Verdict};

/// Grades the answer that comes with each puzzle. Any true solution is correct, so no stored truth is needed.
/// For answers in a file of their own, see [`Paired`](crate::pipeline::Paired).
///
/// ```
/// # use xdoku::{Grid, pipeline::{Boards, Pipeline}, task::{Mark, Score}};
/// let (puzzle, answer): (Grid, Grid) = ("1..4....2......3".parse()?, "123434122......3".parse()?);
/// let boards = Boards::from_cells(puzzle.rules(), puzzle.cells())?.with_answers(answer.cells())?;
/// let task = Score::default();
/// assert_eq!(Pipeline::default().map(boards, &task, |found| found.map(|found| found.mark()))?, [Ok(Mark::Partial)]);
/// assert_eq!(task.totals().overall().cells(), Some(0.5));
/// # Ok::<(), xdoku::BoardError>(())
/// ```
#[derive(Debug, Default)]
pub struct Score {
    totals: Mutex<Scores>,
}

impl Score {
    /// The figures of all its runs so far.
    pub fn totals(&self) -> Scores {
        self.totals.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn add(&self, scored: &Scored) {
        let mut totals = self.totals.lock().unwrap_or_else(PoisonError::into_inner);
        totals.overall.add(scored);
        totals.by_givens.entry(scored.givens).or_default().add(scored);
    }
}

/// What an answer is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// It is a solution.
    Correct,
    /// It has blanks, and can still be completed.
    Partial,
    /// It changes a given, breaks a rule or can't be completed.
    Wrong,
    /// It is empty, or has no board in it.
    Missing,
    /// It has blanks, and time ran out before it was completed.
    Timeout,
}

impl Mark {
    /// The word that the command prints.
    pub fn name(self) -> &'static str {
        match self {
            Self::Correct => "correct",
            Self::Partial => "partial",
            Self::Wrong => "wrong",
            Self::Missing => "missing",
            Self::Timeout => Verdict::Timeout.name(),
        }
    }
}

/// One graded answer.
#[derive(Clone, Debug)]
pub struct Scored {
    mark: Mark,
    answer: Option<Grid<'static>>,
    /// The solution that it is held against: its own completion if it has one, else the puzzle's.
    solution: Option<Grid<'static>>,
    givens: usize,
    blanks: usize,
    right: usize,
    flaw: Option<Flaw>,
}

impl Scored {
    /// Its mark.
    pub fn mark(&self) -> Mark {
        self.mark
    }

    /// The number of the puzzle's blank cells.
    pub fn blank_cells(&self) -> usize {
        self.blanks
    }

    /// How many of those it fills rightly.
    pub fn right_cells(&self) -> usize {
        self.right
    }

    /// The mark, as far as it takes no search. An answer with blanks is `Partial` until it is tried.
    fn at_sight(puzzle: &Grid, digits: &[u8]) -> Self {
        let (answer, givens) =
            (Grid::new(puzzle.rules(), digits).ok().map(Grid::into_owned), puzzle.givens());
        let agrees = |(&given, &digit): (&u8, &u8)| given == 0 || digit == 0 || given == digit;
        let mark = match &answer {
            _ if digits.is_empty() => Mark::Missing,
            Some(answer) if answer.is_solution_of(puzzle) => Mark::Correct,
            Some(answer) if !answer.is_full() && puzzle.cells().iter().zip(digits).all(agrees) => {
                Mark::Partial
            }
            _ => Mark::Wrong,
        };
        let solution = answer.clone().filter(|_| mark == Mark::Correct);
        Self { mark, answer, solution, givens, blanks: puzzle.cells().len() - givens, right: 0, flaw: None }
    }
}

/// The figures of a [`Score`]. Malformed puzzles are not in them.
#[derive(Clone, Debug, Default)]
pub struct Scores {
    overall: Accuracy,
    by_givens: BTreeMap<usize, Accuracy>,
}

impl Scores {
    /// For all the puzzles.
    pub fn overall(&self) -> Accuracy {
        self.overall
    }

    /// For each number of givens, fewest first.
    pub fn by_givens(&self) -> impl Iterator<Item = (usize, Accuracy)> {
        self.by_givens.iter().map(|(&givens, &accuracy)| (givens, accuracy))
    }
}

/// How well some puzzles were answered. A missing answer counts against both shares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Accuracy {
    puzzles: u64,
    correct: u64,
    blanks: u64,
    right: u64,
}

impl Accuracy {
    /// The number of puzzles.
    pub fn puzzles(self) -> u64 {
        self.puzzles
    }

    /// The share of them that are correct, if there are any.
    pub fn exact(self) -> Option<f64> {
        (self.puzzles > 0).then(|| self.correct as f64 / self.puzzles as f64)
    }

    /// The share of their blank cells that are filled rightly, if there are any.
    pub fn cells(self) -> Option<f64> {
        (self.blanks > 0).then(|| self.right as f64 / self.blanks as f64)
    }

    fn add(&mut self, scored: &Scored) {
        self.puzzles += 1;
        self.correct += u64::from(scored.mark == Mark::Correct);
        self.blanks += scored.blanks as u64;
        self.right += scored.right as u64;
    }
}

/// The puzzle with the answer's digits filled in.
fn filled_in<'a>(mut puzzle: Grid<'a>, digits: &[u8]) -> Grid<'a> {
    digits
        .iter()
        .enumerate()
        .filter(|&(_, &digit)| digit != 0)
        .for_each(|(cell, &digit)| puzzle.put(cell, digit));
    puzzle
}

/// Solves the boards that `board` gives for some of the answers, and passes each result to `take`.
fn solve_for<'a>(
    graded: &mut [(&'a [u8], Grid<'a>, Scored)],
    context: &Context,
    board: impl Fn(&[u8], &Grid<'a>, &Scored) -> Option<Grid<'a>>,
    take: impl Fn(&mut Scored, Verdict),
) {
    let (open, boards): (Vec<_>, Vec<_>) = (graded.iter_mut())
        .filter_map(|(digits, puzzle, scored)| board(digits, puzzle, scored).map(|board| (scored, board)))
        .unzip();
    context.with_engine(|engine| {
        let answers = engine.run(&Grids::from_iter(boards), context.timed(Goal::SOLVE));
        for (scored, answer) in open.into_iter().zip(answers.iter()) {
            scored.solution = answer.solution().map(Grid::into_owned);
            take(scored, answer.verdict());
        }
    });
}

impl Task for Score {
    type Outcome<'a> = Result<Scored, Verdict>;

    fn schema(&self) -> Schema {
        const COLUMNS: &[Column] = &[
            Column::new("graded_answer", ColumnKind::Board),
            Column::new("right_cells", ColumnKind::Number),
            Column::new("blank_cells", ColumnKind::Number),
        ];
        Schema::new(Role::Answer, COLUMNS).grading_answers()
    }

    fn pace(&self) -> Pace {
        Pace::LightInOrder
    }

    fn answer(
        &self,
        puzzles: Puzzles,
        context: &Context,
        out: &mut Outcomes<Self>,
    ) -> Result<(), BoardError> {
        let mut graded = Vec::new();
        for subject in puzzles.subjects() {
            let (Ok(puzzle), digits) = (subject.puzzle(), subject.answer().unwrap_or_default()) else {
                continue;
            };
            let scored = Scored::at_sight(&puzzle, digits);
            graded.push((digits, puzzle, scored));
        }
        solve_for(
            &mut graded,
            context,
            |digits, puzzle, scored| {
                (scored.mark == Mark::Partial).then(|| filled_in(puzzle.clone(), digits))
            },
            |scored, verdict| match verdict {
                Verdict::Timeout => scored.mark = Mark::Timeout,
                _ if !verdict.is_solvable() => scored.mark = Mark::Wrong,
                _ => {}
            },
        );
        solve_for(
            &mut graded,
            context,
            |_, puzzle, scored| scored.solution.is_none().then(|| puzzle.clone()),
            |scored, verdict| scored.flaw = (verdict == Verdict::Invalid).then_some(Flaw::Clash),
        );
        let mut graded = graded.into_iter();
        for subject in puzzles.subjects() {
            let Some((digits, puzzle, mut scored)) = subject.index().ok().and_then(|_| graded.next()) else {
                out.push(&subject, Err(Verdict::Malformed));
                continue;
            };
            let truth = scored.solution.as_ref().map_or(&[][..], Grid::cells);
            let cells = puzzle.cells().iter().zip(digits.iter().zip(truth));
            scored.right = cells.filter(|&(&given, (digit, right))| given == 0 && digit == right).count();
            if matches!(subject.answer(), Err(xdoku_sudoku::notation::answer::NoAnswer::Value { .. })) {
                scored.flaw = scored.flaw.or(Some(Flaw::MiscodedAnswer));
            }
            // The totals are kept in order, so that they stop where the output does.
            out.defer(&subject, |task, subject, _, out| {
                task.add(&scored);
                out.push(subject, Ok(scored));
                Ok(())
            });
        }
        Ok(())
    }

    fn describe<'a>(&self, outcome: &'a Self::Outcome<'_>) -> Finding<'a> {
        Finding::or_verdict(outcome, |scored| Finding {
            is_negative: scored.mark != Mark::Correct,
            flaw: scored.flaw,
            solution: scored.solution.as_ref().map(Grid::borrowed),
            values: vec![
                scored.answer.as_ref().map_or(Value::Missing, |answer| Value::Board(answer.borrowed())),
                Value::Number(scored.right as u64),
                Value::Number(scored.blanks as u64),
            ],
            ..Finding::of(scored.mark.name())
        })
    }
}
