//! Prints `data/hard.txt`: of 400,000 new puzzles, the 2,000 on which the reference solver guesses most.

use xdoku::make::{GenerateError, Generator};
use xdoku::{Engine, EnginePool, Goal, Grids, Rules, Strategy};

fn main() -> Result<(), GenerateError> {
    let (generator, crew, mut rated) =
        (Generator::new(&Rules::classic(), 3), EnginePool::default(), Vec::new());
    let rate = |numbers: &mut std::ops::Range<u64>, out: &mut Vec<Result<(u64, String), GenerateError>>| {
        let mut reference = Engine::from(Strategy::Backtrack);
        match crew.with_engine(|engine| generator.generate(engine, numbers.clone())) {
            Ok(made) => out.extend(made.iter().map(|made| {
                Ok((
                    reference.run(&Grids::from(made.puzzle()), Goal::UNIQUE).get(0).guesses(),
                    made.puzzle().to_string(),
                ))
            })),
            Err(error) => out.push(Err(error)),
        }
    };
    let Ok(()) = crew.threads().stream(&mut (0..400_000), 4096, rate, |out| {
        out.drain(..).try_for_each(|one| one.map(|one| rated.push(one)))
    })?;
    rated.sort_by_key(|&(guesses, _)| std::cmp::Reverse(guesses));
    rated.iter().take(2000).for_each(|(_, puzzle)| println!("{puzzle}"));
    Ok(())
}
