//! What an output shows whatever the question was: a printed page has each puzzle's solution and grade, and a table
//! may have its guesses.

use xdoku_files::write::{Finding, Subject, stated_grade};
use xdoku_sudoku::board::{Grid, Grids};
use xdoku_sudoku::rate::Rater;
use xdoku_sudoku::solve::{Goal, Verdict};

use super::remark::meaning;
use crate::task::Context;

/// A larger board can take minutes to grade.
const MAX_GRADED_SIDE: usize = 16;

/// Each puzzle is searched alone, since in a batch its guesses would depend on the others.
#[cold]
pub fn count_guesses(subject: &Subject, finding: &mut Finding, context: &Context) {
    let puzzle = finding.puzzle().or_else(|| subject.puzzle().ok());
    finding.guesses = puzzle.and_then(|puzzle| {
        context.with_engine(|engine| {
            let answer = engine.answer(&puzzle, context.timed(Goal::UNIQUE));
            (answer.verdict() != Verdict::Timeout).then(|| answer.guesses())
        })
    });
}

/// Adds what the question has left undone.
#[cold]
pub fn solve_and_grade(subject: &Subject, finding: &mut Finding, context: &Context) {
    let Some(puzzle) = finding.puzzle().or_else(|| subject.puzzle().ok()).map(Grid::into_owned) else {
        return;
    };
    let verdict = solve(&puzzle, finding, context);
    if finding.caption.is_none() {
        finding.caption = meaning(verdict).map(|words| format!("{verdict}: {words}"));
    }
    let lacks_grade = finding.grade.is_none() && stated_grade(subject, finding).is_none();
    let can_be_graded = puzzle.shape().side() <= MAX_GRADED_SIDE && Rater::check(puzzle.rules()).is_ok();
    if lacks_grade && can_be_graded && verdict.is_solvable() && !puzzle.is_full() {
        let rater = context.rater(puzzle.rules());
        finding.grade = context.with_engine(|engine| rater.grades(engine, &Grids::from(&puzzle))[0]);
    }
}

/// Gives the finding a true solution, or none. An answer that is stored with the puzzle may be wrong, and is not used.
fn solve(puzzle: &Grid, finding: &mut Finding, context: &Context) -> Verdict {
    let known =
        finding.verdict.and_then(|word| word.parse().ok()).filter(|&known| known != Verdict::Malformed);
    finding.solution.take_if(|solution| !solution.is_solution_of(puzzle));
    match known {
        Some(verdict) if verdict == Verdict::Timeout || finding.solution.is_some() => verdict,
        _ => context.with_engine(|engine| {
            let answer = engine.answer(puzzle, context.timed(Goal::SOLVE));
            finding.solution = answer.solution().map(Grid::into_owned);
            answer.verdict()
        }),
    }
}
