//! The questions about the puzzle on the board. Each is one of the command's tasks, on the input's first record.

use std::convert::Infallible;

use serde_json::{Value, json};
use xdoku::format::ReadOptions;
use xdoku::format::write::Subject;
use xdoku::pipeline::Problem;
use xdoku::task::{Explain, PencilMarks, Rate, Task, Unique};
use xdoku::{Cell, Verdict};
use xdoku_sudoku::rate::starting_candidates;

use crate::failure::Result;
use crate::picture::{cells_of, pencilled, picture, place, placement};
use crate::request::Request;

/// The verdict, with the reason if the puzzle is invalid or refused.
pub fn verdict(request: &Request) -> Result<Value> {
    ask(request, &Unique::default(), |subject, found| {
        let verdict = match found {
            Ok(found) if found.is_unique() => Verdict::Unique,
            Ok(_) => Verdict::Multiple,
            Err(verdict) => verdict,
        };
        let clash =
            || Some(Problem::clash_in(&subject.puzzle().ok()?)?.to_string().replacen("invalid: ", "", 1));
        let reason = subject.fault().map(String::from).or_else(clash);
        Ok(json!({ "verdict": verdict.name(), "reason": reason.unwrap_or_default() }))
    })
}

/// The only solution, or two of them with the cells where they differ.
pub fn solutions(request: &Request) -> Result<Value> {
    let task = Unique::default().with_witness(true);
    ask(request, &task, |subject, found| {
        let Some([first, second]) = found?.witness() else {
            let solution = task.describe(&found).solution.ok_or(Verdict::Unsolvable)?;
            return Ok(json!({ "pictures": [picture(&solution, subject.symbols())], "differences": [] }));
        };
        let differs = |cell: &Cell| first[(cell.row(), cell.column())] != second[(cell.row(), cell.column())];
        Ok(json!({
            "pictures": [picture(&first, subject.symbols()), picture(&second, subject.symbols())],
            "differences": cells_of(&first).filter(differs).map(place).collect::<Vec<_>>(),
        }))
    })
}

/// The best given to add to a puzzle with several solutions.
pub fn suggestion(request: &Request) -> Result<Value> {
    ask(request, &Unique::default().with_witness(true), |subject, found| {
        let found = found?;
        let [first, _] = found.witness().ok_or(Verdict::Unique)?;
        let (cell, is_enough) = found.suggestion(&subject.puzzle()?).ok_or(Verdict::Timeout)?;
        Ok(json!({ "given": placement((cell, first[(cell.row(), cell.column())])), "isEnough": is_enough }))
    })
}

/// The board with the digits that each cell has in some solution.
pub fn candidates(request: &Request) -> Result<Value> {
    ask(request, &PencilMarks::default().with_true_only(true), |subject, marks| {
        let marks = marks?;
        let puzzle = subject.puzzle()?;
        let marks_of = |cell| marks.digits(puzzle.shape().cell(cell)).into_iter().collect();
        Ok(pencilled(&puzzle, subject.symbols(), marks_of))
    })
}

pub fn rating(request: &Request) -> Result<Value> {
    ask(request, &Rate::default(), |_, rated| {
        let rating = rated.rating().ok_or(rated.uniqueness())?;
        Ok(json!({
            "rating": rating.difficulty().to_string(),
            "grade": rating.grade().name(),
            "technique": rating.technique().map(|technique| technique.name()),
        }))
    })
}

/// The next step, on a board that has its candidates if the step needs them. It is `null` if there is no step.
pub fn hint(request: &Request) -> Result<Value> {
    ask(request, &Explain::default().with_next_only(true), |subject, explained| {
        let explained = explained?;
        let Some(step) = explained.steps().first() else { return Ok(Value::Null) };
        let before = subject.puzzle()?;
        let mut board = before.clone();
        if let Some((cell, digit)) = step.placed() {
            board.set(cell.row(), cell.column(), digit);
        }
        let picture = match step.removed().is_empty() && !before.has_pencil_marks() {
            true => picture(&board, subject.symbols()),
            false => pencilled(&board, subject.symbols(), |cell| starting_candidates(&before, cell)),
        };
        Ok(json!({
            "technique": step.technique().name(),
            "rating": step.difficulty().to_string(),
            "text": step.text(),
            "picture": picture,
            "pattern": step.cells().iter().copied().map(place).collect::<Vec<_>>(),
            "place": step.placed().map(placement).as_slice(),
            "remove": step.removed().iter().copied().map(placement).collect::<Vec<_>>(),
        }))
    })
}

/// What `show` makes of the task's outcome. Where it gives a verdict instead, the job fails with the reason for that.
fn ask<T: Task>(
    request: &Request,
    task: &T,
    show: impl Fn(&Subject, T::Outcome<'_>) -> std::result::Result<Value, Verdict> + Sync,
) -> Result<Value> {
    let mut reader = request.open(&ReadOptions::default())?.keeping_only(0..1);
    let keep = |subject: &Subject, outcome: T::Outcome<'_>| {
        let reason =
            |verdict| subject.fault().map_or_else(|| format!("the verdict is {verdict}"), String::from);
        show(subject, outcome).map_err(reason)
    };
    let mut shown = Err("no puzzles found".into());
    request.pipeline().for_each(&mut reader, task, keep, |value| {
        shown = value;
        Ok::<(), Infallible>(())
    })?;
    Ok(shown?)
}
