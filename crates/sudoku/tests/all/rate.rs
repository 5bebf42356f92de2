//! Ratings against Sudoku Explainer's, and steps against the solution.

use std::collections::HashSet;

use xdoku_sudoku::make::Generator;
use xdoku_sudoku::rate::{
    Band, Difficulty, Grade, Rater, Rating, RatingError, Step, Technique, explain, rate,
};

use crate::common::*;

/// Puzzles of ours, each with the rating that Sudoku Explainer 1.2.1 gives it.
fn rated() -> (Grids, Vec<String>) {
    let text = in_repository("tests/forms/rated.tsv");
    let (puzzles, ratings): (Vec<&str>, Vec<&str>) =
        text.lines().map(|line| line.split_once('\t').unwrap()).unzip();
    (parsed(&puzzles), ratings.into_iter().map(String::from).collect())
}

fn rate_all(tuning: Tuning, puzzles: &Grids) -> Vec<Rating> {
    let mut rater = Rater::new(puzzles.rules()).with_simd(tuning.simd());
    let mut engine = Engine::default();
    let answers = engine.run(puzzles, rater.goal(false));
    rater.ratings(puzzles, answers).map(|rating| rating.unwrap().unwrap()).collect()
}

fn generated(generator: &Generator, count: u64) -> Grids {
    let made = generator.generate(&mut Engine::default(), 0..count).unwrap();
    made.iter().map(|made| made.puzzle().borrowed()).collect()
}

/// Takes the steps as a person would, and checks that each is true and that together they give the rating.
fn check_steps(puzzle: &Grid, rating: Rating) -> Vec<Step> {
    let steps = explain(puzzle).unwrap();
    let solution = solve(puzzle).unwrap();
    let mut board = puzzle.clone();
    for step in &steps {
        assert!(step.placed().is_some() == step.removed().is_empty(), "{puzzle}: {step}");
        for (cell, digit) in step.placed().into_iter().chain(step.removed().iter().copied()) {
            let (row, column) = (cell.row(), cell.column());
            assert_eq!(board[(row, column)], 0, "{puzzle}: {step}");
            assert!(board.candidates(row, column).contains(&digit), "{puzzle}: {step}");
            assert_eq!(solution[(row, column)] == digit, step.placed().is_some(), "{puzzle}: {step}");
            assert!(step.text().contains(&cell.to_string()), "{puzzle}: {step}");
            if step.placed().is_some() {
                board.set(row, column, digit)
            } else {
                board.forbid(row, column, digit)
            }
        }
    }
    assert_eq!(board.cells(), solution.cells());
    let hardest = |steps: &[Step]| steps.iter().map(Step::difficulty).max().unwrap();
    let first_placed = steps.iter().position(|step| step.placed().is_some()).unwrap();
    let figures =
        format!("{}/{}/{}", hardest(&steps), hardest(&steps[..=first_placed]), steps[0].difficulty());
    assert_eq!(figures, rating.to_string(), "{puzzle}");
    steps
}

#[test]
fn ratings_are_those_of_sudoku_explainer_and_their_steps_are_true() {
    let (puzzles, expected) = rated();
    let ratings = rate_all(Tuning::default(), &puzzles);
    assert_eq!(ratings.iter().map(Rating::to_string).collect::<Vec<_>>(), expected);
    let mut used = HashSet::new();
    for (puzzle, rating) in puzzles.iter().zip(ratings) {
        used.extend(check_steps(&puzzle, rating).iter().map(Step::technique));
    }
    let unused = Technique::ALL
        .iter()
        .filter(|technique| !technique.needs_constraints())
        .filter(|technique| technique.base().tenths() <= 85 && !used.contains(technique));
    assert_eq!(unused.collect::<Vec<_>>(), [&Technique::DirectClaiming, &Technique::HiddenQuad]);
}

#[test]
fn steps_are_true_on_other_boards() {
    let plain = |side| Rules::new(Shape::with_side(side).unwrap());
    let jigsaw = plain(6).with_regions(b"AAABBBAACCBBADCCCBDDDCEEFDDEEEFFFFFE").unwrap();
    let [diagonal, windoku] =
        [Variant::Diagonal, Variant::Windoku].map(|variant| plain(9).with_variant(variant).unwrap());
    let boards = [
        (plain(4), 20),
        (plain(5), 20),
        (plain(6), 50),
        (jigsaw, 50),
        (plain(8), 30),
        (diagonal, 15),
        (windoku, 15),
        (plain(10), 4),
    ];
    let mut sets: Vec<Grids> =
        boards.iter().map(|(rules, count)| generated(&Generator::new(rules, 1), *count)).collect();
    for (side, givens) in [(12, 56), (16, 118), (25, 390)] {
        sets.push(generated(
            &Generator::new(&plain(side), 1).with_givens(givens..=givens).with_spread(true),
            2,
        ));
    }
    let mut hardest = Difficulty::default();
    for puzzles in sets {
        for (puzzle, rating) in puzzles.iter().zip(rate_all(Tuning::default(), &puzzles)) {
            check_steps(&puzzle, rating);
            hardest = hardest.max(rating.difficulty());
        }
    }
    assert_eq!(hardest.grade(), Grade::Extreme);
}

#[test]
fn pencil_marks_are_where_a_solve_starts() {
    for puzzle in rated().0.iter().step_by(20) {
        // The same candidates with no digit filled in, which are more than any puzzle with givens has.
        let mut marks = Grid::empty(puzzle.rules());
        for (cell, &given) in puzzle.cells().iter().enumerate().filter(|&(_, &given)| given != 0) {
            (1..=9).filter(|&digit| digit != given).for_each(|digit| marks.forbid(cell / 9, cell % 9, digit));
        }
        assert_eq!(check_steps(&marks, rate(&marks).unwrap()).iter().filter_map(Step::placed).count(), 81);

        // A solve that is taken up half way goes on as it would have.
        let steps = explain(&puzzle).unwrap();
        let mut board = puzzle.clone();
        let (done, rest) = steps.split_at(steps.len() / 3);
        for step in done {
            step.placed().into_iter().for_each(|(cell, digit)| board.set(cell.row(), cell.column(), digit));
            step.removed().iter().for_each(|&(cell, digit)| board.forbid(cell.row(), cell.column(), digit));
        }
        assert_eq!(explain(&board).unwrap(), rest);
    }
}

#[test]
fn lanes_give_the_ratings_of_puzzles_alone() {
    let mut puzzles =
        generated(&Generator::new(&Rules::classic(), 3).with_givens(28..=81).with_spread(true), 600);
    // Marks that leave a puzzle easier than its givens do.
    let mut marked: Grid = PUZZLE.parse().unwrap();
    for (cell, digit) in SOLUTION.bytes().enumerate() {
        (1..=9)
            .filter(|&other| other != digit - b'0')
            .for_each(|other| marked.forbid(cell / 9, cell % 9, other));
    }
    puzzles.push(&marked);
    let alone: Vec<Rating> = puzzles.iter().map(|puzzle| rate(&puzzle).unwrap()).collect();
    let written: HashSet<String> = alone.iter().map(Rating::to_string).collect();
    assert!(
        ["0.0/0.0/0.0", "1.0/1.0/1.0", "1.2/1.0/1.0", "1.5/1.2/1.2"]
            .iter()
            .all(|&kind| written.contains(kind))
    );
    for tuning in tunings() {
        assert_eq!(rate_all(tuning, &puzzles), alone);
    }
}

#[test]
fn a_bad_band_has_an_error_of_its_own() {
    assert_eq!("hard".parse::<Band>(), Err(RatingError::NotARating("hard".into())));
    let [three, two] = [30, 20].map(Difficulty::from_tenths);
    assert_eq!("3..2".parse::<Band>(), Err(RatingError::Reversed(three, two)));
}
