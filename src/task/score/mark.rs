//! What each answer of a batch is worth.

use xdoku_files::write::Subject;
use xdoku_sudoku::board::{Grid, Grids};
use xdoku_sudoku::solve::{Goal, Verdict};

use crate::task::{Context, Puzzles};

/// What an answer is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// It is a solution.
    Correct,
    /// It has blanks, and can still be completed.
    Partial,
    /// It changes a given, breaks a rule or can't be completed.
    Wrong,
    /// It has no board in it, for [some reason](super::Scored::reason).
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

/// What it takes a search to know of an answer that is not correct.
#[derive(Clone, Debug)]
pub(super) struct Shortfall {
    /// Its record's place in the batch.
    pub position: usize,
    pub mark: Mark,
    /// The solution that it is held against: its own completion if it has one, else the puzzle's.
    pub solution: Option<Grid<'static>>,
    pub is_puzzle_invalid: bool,
}

/// The answers of a batch that are not correct, in order.
pub(super) fn shortfalls(puzzles: Puzzles, context: &Context) -> Vec<Shortfall> {
    let mut found: Vec<(Shortfall, Subject)> = Vec::new();
    for subject in puzzles.subjects() {
        let Ok(puzzle) = subject.puzzle() else { continue };
        let mark = at_sight(&puzzle, &subject);
        if mark != Mark::Correct {
            found.push((
                Shortfall { position: subject.position(), mark, solution: None, is_puzzle_invalid: false },
                subject,
            ));
        }
    }
    solve_each(&mut found, context, completion, |shortfall, verdict| match verdict {
        Verdict::Timeout => shortfall.mark = Mark::Timeout,
        _ if !verdict.is_solvable() => shortfall.mark = Mark::Wrong,
        _ => {}
    });
    solve_each(
        &mut found,
        context,
        |shortfall, subject| subject.puzzle().ok().filter(|_| shortfall.solution.is_none()),
        |shortfall, verdict| shortfall.is_puzzle_invalid = verdict == Verdict::Invalid,
    );
    found.into_iter().map(|(shortfall, _)| shortfall).collect()
}

/// The mark, as far as it takes no search. An answer with blanks is `Partial` until it is tried.
#[inline]
fn at_sight(puzzle: &Grid, subject: &Subject) -> Mark {
    let agrees = |(&given, &digit): (&u8, &u8)| given == 0 || digit == 0 || given == digit;
    match subject.answer_board() {
        Some(answer) if answer.is_solution_of(puzzle) => Mark::Correct,
        Some(answer) if !answer.is_full() && puzzle.cells().iter().zip(answer.cells()).all(agrees) => {
            Mark::Partial
        }
        None if subject.answer().is_err() => Mark::Missing,
        _ => Mark::Wrong,
    }
}

/// The puzzle with the digits of a partial answer filled in.
fn completion<'a>(shortfall: &Shortfall, subject: &Subject<'a>) -> Option<Grid<'a>> {
    let mut board = subject.puzzle().ok().filter(|_| shortfall.mark == Mark::Partial)?;
    for (cell, &digit) in subject.answer().ok()?.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
        board.put(cell, digit);
    }
    Some(board)
}

/// Solves the boards that `board` gives for some of the answers, and passes each verdict to `take`.
fn solve_each<'a>(
    found: &mut [(Shortfall, Subject<'a>)],
    context: &Context,
    board: fn(&Shortfall, &Subject<'a>) -> Option<Grid<'a>>,
    take: fn(&mut Shortfall, Verdict),
) {
    let boards: Vec<Option<Grid>> =
        found.iter().map(|(shortfall, subject)| board(shortfall, subject)).collect();
    let batch: Grids = boards.iter().flatten().map(Grid::borrowed).collect();
    if batch.is_empty() {
        return;
    }
    context.with_engine(|engine| {
        let asked = found.iter_mut().zip(&boards).filter(|(_, board)| board.is_some());
        for (((shortfall, _), _), answer) in asked.zip(engine.run(&batch, context.timed(Goal::SOLVE)).iter())
        {
            shortfall.solution = answer.solution().map(Grid::into_owned);
            take(shortfall, answer.verdict());
        }
    });
}
