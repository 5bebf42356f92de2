//! Which givens and clues a puzzle needs.

use std::time::Duration;

use super::dig::{self, Aim, Dig};
use super::glance::{Glance, HouseMasks};
use super::probe::Prober;
use super::thin::thin;
use crate::board::{Cell, Constraint, Grid, Grids};
use crate::solve::{Engine, Goal, Verdict};
use xdoku_base::deadline::Deadline;
use xdoku_base::random::Random;

/// What is done with the unique puzzles of a batch, in step. `None` for one is a timeout.
type BatchWork<'a, T> = &'a dyn Fn(&mut Engine, Vec<Grid<'static>>) -> Vec<Option<T>>;

/// Gives each puzzle the timeout for all of its work. They go in step, and those that run out of time again alone.
fn in_time<T>(
    engine: &mut Engine,
    puzzles: &Grids,
    timeout: Option<Duration>,
    work: BatchWork<T>,
) -> Vec<Result<T, Verdict>> {
    let mut run =
        |puzzles: &Grids| engine.until(&Deadline::after(timeout), |engine| for_unique(engine, puzzles, work));
    let mut results = run(puzzles);
    for (puzzle, result) in puzzles.iter().zip(&mut results) {
        if puzzles.len() > 1 && matches!(result, Err(Verdict::Timeout)) {
            *result = run(&Grids::from(&puzzle)).remove(0);
        }
    }
    results
}

/// Applies `work` to the puzzles that are unique. The others get their verdict.
fn for_unique<T>(engine: &mut Engine, puzzles: &Grids, work: BatchWork<T>) -> Vec<Result<T, Verdict>> {
    let verdicts: Vec<Verdict> =
        engine.run(puzzles, Goal::UNIQUE).iter().map(|answer| answer.verdict()).collect();
    let unique = puzzles.iter().zip(&verdicts).filter(|&(_, &verdict)| verdict == Verdict::Unique);
    let mut results = work(engine, unique.map(|(puzzle, _)| puzzle.into_owned()).collect()).into_iter();
    let result = |verdict| match verdict {
        Verdict::Unique => results.next().flatten().ok_or(Verdict::Timeout),
        _ => Err(verdict),
    };
    verdicts.into_iter().map(result).collect()
}

/// For each puzzle: the givens that could each be removed alone, so none if it is minimal; or its verdict, if it is
/// not unique. The timeout is for each puzzle.
pub fn redundant_givens(
    engine: &mut Engine,
    puzzles: &Grids,
    timeout: Option<Duration>,
) -> Vec<Result<Vec<Cell>, Verdict>> {
    let cells =
        |indices: Vec<usize>| indices.into_iter().map(|index| puzzles.rules().shape().cell(index)).collect();
    in_time(engine, puzzles, timeout, &|engine, unique| {
        dig::redundant(engine, &unique).into_iter().map(|found| found.map(cells)).collect()
    })
}

/// For each puzzle: a minimal one made of its givens, with the same solution; or its verdict, if it is not unique.
/// The result depends on the puzzle and the seed alone. The timeout is for each puzzle.
pub fn minimize(
    engine: &mut Engine,
    puzzles: &Grids,
    seed: u64,
    timeout: Option<Duration>,
) -> Vec<Result<Grid<'static>, Verdict>> {
    let area = puzzles.rules().shape().area();
    let order = Random::new(seed, 0).order(area);
    let groups = (0..area).map(|cell| vec![cell]).collect::<Vec<_>>();
    let houses = HouseMasks::of(puzzles.rules());
    let start = |puzzle: Grid<'static>| {
        let untried: Vec<usize> = order.iter().copied().filter(|&cell| puzzle.cells()[cell] != 0).collect();
        Dig::new(Glance::new(puzzle, &houses), Aim::DownTo(0), untried)
    };
    in_time(engine, puzzles, timeout, &|engine, unique| {
        let mut digs: Vec<Dig> = unique.into_iter().map(start).collect();
        dig::dig(engine, &mut digs, &groups);
        digs.into_iter().map(|dig| (!dig.timed_out).then(|| dig.board.puzzle().clone())).collect()
    })
}

/// As [`minimize`] for one puzzle, which then also loses the cages, lines and dots that it can do without. Rules for the
/// whole board stay.
pub fn minimize_clues(
    engine: &mut Engine,
    puzzle: &Grid,
    seed: u64,
    timeout: Option<Duration>,
) -> Result<Grid<'static>, Verdict> {
    engine.until(&Deadline::after(timeout), |engine| {
        let puzzle = minimize(engine, &Grids::from(puzzle), seed, None).remove(0)?;
        let rules = puzzle.rules();
        let mut pieces = rules.pieces();
        Random::new(seed, 1).shuffle(&mut pieces);
        let without = |gone: &[&Constraint]| {
            puzzle.under(&rules.with_pieces(pieces.iter().filter(|piece| !gone.contains(piece))))
        };
        let can_go = |gone: &[&Constraint]| match engine.answer(&without(gone), Goal::UNIQUE).verdict() {
            Verdict::Timeout => Err(Verdict::Timeout),
            verdict => Ok(verdict == Verdict::Unique),
        };
        Ok(without(&thin(pieces.iter().filter(|piece| rules.may_omit(piece)), can_go)?))
    })
}

/// Whether each of some unique puzzles needs all its givens. Unlike [`redundant_givens`], it stops at the first spare one.
pub fn are_minimal(prober: &Prober, puzzles: &Grids) -> Result<Vec<bool>, Verdict> {
    /// A puzzle is asked about at least this many givens at once, and more while that fills the lanes.
    const LEAST: usize = 2;
    const ENOUGH_QUESTIONS: usize = 1024;
    let mut is_minimal = vec![true; puzzles.len()];
    let mut asked = 0;
    loop {
        let open: Vec<usize> = (0..puzzles.len()).filter(|&index| is_minimal[index]).collect();
        let quota = (ENOUGH_QUESTIONS / open.len().max(1)).max(LEAST);
        let mut trials = Grids::new(puzzles.rules());
        let mut owners = Vec::new();
        for index in open {
            let puzzle = puzzles.get(index);
            for cell in dig::givens_of(&puzzle).skip(asked).take(quota) {
                dig::push_question(&mut trials, &puzzle, &[cell]);
                owners.push(index);
            }
        }
        if trials.is_empty() {
            return Ok(is_minimal);
        }
        owners
            .into_iter()
            .zip(prober.count(&trials, 1)?)
            .for_each(|(index, others)| is_minimal[index] &= others > 0);
        asked += quota;
    }
}

/// Of the cells where two solutions differ, the one that leaves fewest solutions when it is given the first one's
/// digit, and whether that makes the puzzle unique. `None` if they do not differ. Solutions are counted up to a million
/// on a classic board, and 10,000 on any other; of cells that leave equally many, it is the first. The timeout is for
/// all the counting: once it is over, the choice is made by the counts that were finished, and is `None` if none was.
///
/// # Panics
/// May panic if the three boards are not of one size.
pub fn best_given(
    engine: &mut Engine,
    puzzle: &Grid,
    [first, second]: [&Grid; 2],
    timeout: Option<Duration>,
) -> Option<(Cell, bool)> {
    let deadline = Deadline::after(timeout);
    let differing: Vec<usize> =
        (0..first.cells().len()).filter(|&cell| first.cells()[cell] != second.cells()[cell]).collect();
    let mut trials = Grids::new(puzzle.rules());
    for &cell in &differing {
        let mut trial = puzzle.clone();
        trial.put(cell, first.cells()[cell]);
        trials.push(&trial);
    }
    // A low limit that some cell stays under spares the others a long count.
    let most = if puzzle.rules().is_classic() { 1_000_000 } else { 10_000 };
    let mut limit = 100;
    let mut best = None;
    while limit <= most {
        let answers = engine.until(&deadline, |engine| engine.search(&trials, Goal::count(limit)).clone());
        let finished =
            differing.iter().zip(answers.iter()).filter(|(_, answer)| answer.verdict() != Verdict::Timeout);
        let Some((&cell, answer)) = finished.min_by_key(|(_, answer)| answer.count()) else { break };
        best = Some((puzzle.shape().cell(cell), answer.verdict() == Verdict::Unique));
        if answer.count() < limit {
            break;
        }
        limit *= 10;
    }
    best
}
