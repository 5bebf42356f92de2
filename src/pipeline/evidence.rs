//! Whether a verdict can be trusted on a record that may have a rule in words or pictures.
//!
//! A killer whose cages are only drawn reads as a board with no givens, and `multiple` would be a verdict on another
//! puzzle than the setter's. So such a record is answered only if it is unique as read, and one of these holds:
//!
//! - its stored solution is that solution;
//! - it has no stored solution, but has rules beyond plain Sudoku, which its words presumably describe. Pencil marks
//!   are not such rules: any puzzle may have them.

use xdoku_files::record::{Batch, Record};
use xdoku_sudoku::board::{Grid, Grids};
use xdoku_sudoku::notation::answer;
use xdoku_sudoku::notation::fault::{Fault, Remedy};
use xdoku_sudoku::solve::{Answer, Goal, Verdict};

use crate::task::Context;

/// The place among the batch's puzzles of each doubtful one that lacks evidence, and why it is refused.
///
/// A record that `is_exempt` needs none. If the task `grades_answers`, a record's answer is a model's, and no evidence.
pub fn refusals(
    batch: &Batch,
    context: &Context,
    grades_answers: bool,
    is_exempt: &dyn Fn(Record) -> bool,
) -> Vec<(usize, Fault)> {
    let doubtful: Vec<(Record, usize, &str)> = batch
        .records()
        .filter_map(|record| Some((record, record.index().ok()?, record.doubt()?)))
        .filter(|&(record, ..)| !is_exempt(record))
        .collect();
    let mut puzzles = Grids::new(batch.puzzles().rules());
    puzzles.extend(doubtful.iter().map(|&(_, index, _)| batch.puzzles().get(index)));
    context.with_engine(|engine| {
        let answers = engine.run(&puzzles, context.timed(Goal::list_any(2)));
        let refusal = |((record, index, doubt), answer)| {
            let lack = lack_of_evidence(record, &batch.puzzles().get(index), answer, grades_answers)?;
            Some((index, Fault::with_remedy(format!("{doubt}; {lack}"), Remedy::AsRead)))
        };
        doubtful.into_iter().zip(answers.iter()).filter_map(refusal).collect()
    })
}

fn lack_of_evidence(record: Record, puzzle: &Grid, answer: Answer, grades_answers: bool) -> Option<String> {
    let solution = match (answer.verdict(), answer.solution()) {
        (Verdict::Unique, Some(solution)) => solution,
        (Verdict::Timeout, _) => return Some("as read, it was not solved in time".into()),
        (verdict, _) => return Some(format!("as read, it is {verdict}")),
    };
    let in_fields = || {
        let boards =
            record.fields().filter_map(|field| answer::read(field.text(), puzzle, record.symbols()).ok());
        boards.filter(|digits| !digits.contains(&0)).max_by_key(|digits| digits == solution.cells())
    };
    let stored = if grades_answers { in_fields() } else { record.answer().ok().map(<[u8]>::to_vec) };
    let stored = stored.unwrap_or_default();
    let differs = stored.iter().zip(solution.cells()).any(|(&stored, &found)| stored != 0 && stored != found);
    // A solution that keeps the givens, but breaks the cages or lines that came with it, is left over from an earlier draft.
    let keeps_givens =
        stored.iter().zip(puzzle.cells()).all(|(&stored, &given)| given == 0 || stored == given);
    let is_stale = puzzle.rules().has_own_clues() && keeps_givens;
    if differs && !is_stale {
        Some("as read, it is unique, but its stored solution is another".into())
    } else if stored == solution.cells() || !puzzle.rules().is_plain() {
        None
    } else {
        Some("as read, it is unique, but no stored solution confirms that".into())
    }
}
