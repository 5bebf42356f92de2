//! Runs a solver of your own through the pipeline, `compare` and `bench`:
//! `cargo run --release --example own_solver -- data/easy.txt`.

use std::time::{Duration, Instant};

use xdoku::bench::{Contender, Settings, measure};
use xdoku::format::{ReadOptions, Reader};
use xdoku::pipeline::Pipeline;
use xdoku::task::Compare;
use xdoku::{Answers, Grid, Grids, Solver, Strategy, Tuning};

/// Tries each candidate of the blank that has fewest.
struct Fewest;

impl Solver for Fewest {
    fn search(&mut self, puzzles: &Grids, answers: &mut Answers) {
        for (index, mut puzzle) in puzzles.iter().enumerate().filter(|(_, puzzle)| puzzle.is_valid()) {
            fill(&mut puzzle, index, answers, Instant::now());
        }
    }
}

/// Returns whether to search on.
fn fill(grid: &mut Grid, index: usize, answers: &mut Answers, started: Instant) -> bool {
    if answers.goal().timeout().is_some_and(|timeout| started.elapsed() > timeout) {
        answers.time_out(index);
        return false;
    }
    let blanks = (0..grid.shape().area()).filter(|&i| grid.cells()[i] == 0).map(|i| grid.shape().cell(i));
    let tightest = blanks
        .map(|cell| (cell, grid.candidates(cell.row(), cell.column())))
        .min_by_key(|(_, digits)| digits.len());
    let Some((cell, digits)) = tightest else { return answers.record(index, grid.cells()) };
    answers.add_guesses(index, u64::from(digits.len() > 1));
    let more = digits.into_iter().all(|digit| {
        grid.set(cell.row(), cell.column(), digit);
        fill(grid, index, answers, started)
    });
    grid.set(cell.row(), cell.column(), 0);
    more
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).unwrap_or("data/easy.txt".into());

    let pipeline = Pipeline::default().with_solver(|| Box::new(Fewest));
    let mut reader = Reader::open(&path, &ReadOptions::default())?;
    let summary = pipeline.run(&mut reader, &Compare::new(Strategy::Backtrack), &mut ())?;
    println!(
        "{} puzzles agree with the reference, and {} do not",
        summary.count("agree"),
        summary.count("disagree")
    );

    let mut puzzles = Vec::new();
    Reader::open(&path, &ReadOptions::default())?.for_each(|records| {
        puzzles.extend(records.iter().filter_map(|record| record.puzzle().ok()).map(Grid::into_owned));
    })?;
    let puzzles: Grids = puzzles.into_iter().collect();
    let contenders = [
        Contender::new("fewest", || Box::new(Fewest)),
        Contender::new("dlx", || Strategy::Dlx.solver(Tuning::default())),
    ];
    let settings = Settings { budget: Duration::from_millis(500), ..Settings::default() };
    for result in measure(&puzzles, &contenders, &settings) {
        match result.rate() {
            Some(rate) => println!("{}: {rate:.0} puzzles/s", result.name),
            None => println!("{}: {:?}", result.name, result.fault),
        }
    }
    Ok(())
}
