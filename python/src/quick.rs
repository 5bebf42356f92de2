//! A short cut for one small plain puzzle, as a reward function asks about, with no thread and no pipeline.
//!
//! It runs the same task as `ask`. For anything unusual or slow it gives `None`, and the caller then goes to `ask`,
//! which has all the errors, the warnings and the watch for Ctrl-C.

use std::sync::LazyLock;
use std::time::Duration;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use xdoku::format::write::Finding;
use xdoku::task::{Score, Solve, Unique, ask_directly};
use xdoku::{Engine, Grid, Rules, Shape, Symbols, Verdict};
use xdoku_base::threads::Threads;
use xdoku_files::record::Batch;
use xdoku_files::write::Flaw;
use xdoku_sudoku::notation::answer;
use xdoku_sudoku::solve::EnginePool;

use crate::small_board::{SIDES, SmallBoard};

/// How long a search may hold the interpreter lock. Python lets its own threads run for 5 ms at a turn.
const PATIENCE: Duration = Duration::from_millis(2);

static RULES: LazyLock<Vec<Rules>> =
    LazyLock::new(|| SIDES.iter().flat_map(|&side| Shape::with_side(side)).map(plain_rules).collect());

thread_local! {
    /// It starts no thread, and is only locked during a call, so it is safe after `fork`.
    static ENGINES: EnginePool<'static> = EnginePool::new(Threads::new(1), Engine::default);
}

fn plain_rules(shape: Shape) -> Rules {
    if shape == Shape::CLASSIC { Rules::classic() } else { Rules::new(shape) }
}

/// The result of `solve` or `unique`, or with an answer that of `score`.
#[pyfunction]
#[pyo3(signature = (question, puzzle, options, answer=None))]
pub fn ask_quickly<'py>(
    question: &str,
    puzzle: &Bound<'py, PyAny>,
    options: &Bound<'py, PyDict>,
    answer: Option<&Bound<'py, PyAny>>,
) -> Option<Bound<'py, PyAny>> {
    let py = puzzle.py();
    let board = SmallBoard::of(puzzle)?;
    let batch = batch_of(&board, answer).filter(|_| change_nothing(options, board.side))?;
    let mut result = None;
    let keep = &mut |finding: Finding| {
        let Some(verdict) = finding.verdict.filter(|_| is_settled(&finding)) else { return };
        result = match (question, &finding.solution) {
            ("solve", Some(solution)) => board.in_same_form(py, solution.cells()).ok(),
            ("solve", None) if board.is_array() => None,
            _ => verdict.into_bound_py_any(py).ok(),
        };
    };
    let puzzles = (&batch).into();
    let ended = ENGINES.with(|engines| match question {
        "solve" => ask_directly(&Solve::default(), puzzles, engines, PATIENCE, keep).ok(),
        "unique" => ask_directly(&Unique::default(), puzzles, engines, PATIENCE, keep).ok(),
        "score" => ask_directly(&Score::default(), puzzles, engines, PATIENCE, keep).ok(),
        _ => None,
    });
    ended.and(result)
}

/// Whether the options leave the result of a quick search as it is.
fn change_nothing(options: &Bound<PyDict>, side: usize) -> bool {
    options.iter().all(|(name, value)| match name.extract() {
        Ok("timeout" | "threads" | "size") if value.is_none() => true,
        Ok("timeout") => value
            .extract()
            .is_ok_and(|seconds| Duration::try_from_secs_f64(seconds).is_ok_and(|time| time >= PATIENCE)),
        Ok("threads") => value.extract().is_ok_and(|threads: usize| threads == 1),
        Ok("size") => value.extract().is_ok_and(|size: usize| size == side),
        _ => false,
    })
}

fn batch_of(board: &SmallBoard, answer: Option<&Bound<PyAny>>) -> Option<Batch> {
    let rules = RULES.iter().find(|rules| rules.shape().side() == board.side)?;
    let digits = board.digits()?;
    let puzzle = Grid::new(rules, &digits).ok()?;
    let symbols = Symbols::default();
    let mut batch = Batch::new(rules, &symbols);
    batch.push_puzzle(1, &digits, &[]);
    if let Some(answer) = answer {
        let found = match answer.cast::<PyString>() {
            Ok(text) => answer::read(text.to_str().ok()?, &puzzle, &symbols),
            Err(_) => {
                let numbers = SmallBoard::of(answer).filter(|answer| answer.side == board.side)?.cells;
                answer::from_numbers(&numbers, &puzzle)
            }
        };
        batch.set_answer(0, found.as_deref().map_err(|&reason| reason));
    }
    Some(batch)
}

/// Whether more time would not change it, and there is nothing to warn of.
fn is_settled(finding: &Finding) -> bool {
    finding.verdict != Some(Verdict::Timeout.name()) && matches!(finding.flaw, None | Some(Flaw::Clash))
}
