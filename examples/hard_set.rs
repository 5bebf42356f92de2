//! Generates on all cores: of 400,000 new puzzles, prints the 2,000 on which the reference solver guesses most.

use xdoku::make::Generator;
use xdoku::pipeline::{Boards, Pipeline};
use xdoku::task::Generate;
use xdoku::{BoardError, Engine, Goal, Rules, Strategy};

fn main() -> Result<(), BoardError> {
    let rules = Rules::classic();
    let task = Generate::new(Generator::new(&rules, 3));
    // The closure runs on the thread that made the puzzle.
    let mut puzzles = Pipeline::default().map(Boards::blank(&rules, 0..400_000), &task, |made| {
        let made = made.expect("there is no timeout");
        let guesses = Engine::from(Strategy::Backtrack).answer(made.puzzle(), Goal::UNIQUE).guesses();
        (guesses, made.puzzle().to_string())
    })?;
    puzzles.sort_by_key(|&(guesses, _)| std::cmp::Reverse(guesses));
    for (_, puzzle) in &puzzles[..2000] {
        println!("{puzzle}");
    }
    Ok(())
}
