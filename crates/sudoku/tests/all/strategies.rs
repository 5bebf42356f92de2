//! Every strategy, at every SIMD level, against the reference.

use std::sync::Arc;
use std::time::Duration;

use crate::common::*;
use xdoku_base::threads::Threads;
use xdoku_cover::ItemChoice;
use xdoku_sudoku::make::Generator;

fn engines(strategies: &[Strategy]) -> Vec<(String, Engine)> {
    let mut engines: Vec<_> =
        strategies.iter().map(|&strategy| (strategy.to_string(), Engine::from(strategy))).collect();
    for (level, tuning) in
        SimdLevel::ALL.iter().filter_map(|&level| Some((level, Tuning::default().with_simd(level)?)))
    {
        engines.push((format!("sliced/{level}"), Engine::new(Strategy::Sliced.solver(tuning))));
    }
    engines
}

/// Boards with every number of givens from `fewest` up. Some get a wrong digit, a clash or pencil marks.
fn random_boards(rules: &Rules, count: usize, fewest: usize, seed: u64) -> Grids {
    let shape = rules.shape();
    let mut random = Random::new(seed, 0);
    let solved = Generator::new(rules, seed).generate(&mut Engine::default(), 0..8).unwrap();
    Grids::from_iter((0..count).map(|number| {
        let mut board = pick(&mut random, &solved).solution().clone();
        let place = |random: &mut Random| (random.below(shape.side()), random.below(shape.side()));
        while board.givens() > fewest + number % (shape.area() + 1 - fewest) {
            let (row, column) = place(&mut random);
            board.set(row, column, 0);
        }
        for _ in 0..random.below(3) {
            let (row, column) = place(&mut random);
            let digit = random.below(shape.side()) as u8 + 1;
            match random.below(4) {
                0 => board.set(row, column, digit),
                1 => board.forbid(row, column, digit),
                _ if board.is_valid_placement(row, column, digit) => board.set(row, column, digit),
                _ => {}
            }
        }
        board
    }))
}

fn assert_agreement(puzzles: &Grids, engines: &mut [(String, Engine)]) {
    let mut reference = Engine::from(Strategy::Backtrack);
    let witnesses = outcomes(&mut reference, puzzles, Goal::WITNESS);
    let mut count = |(witness, puzzle): (&(Verdict, u64, _), Grid)| match witness.0 {
        Verdict::Multiple => (witness.0, reference.answer(&puzzle, Goal::count(20)).count(), Vec::new()),
        verdict => (verdict, witness.1, Vec::new()),
    };
    let counts: Vec<_> = witnesses.iter().zip(puzzles.iter()).map(&mut count).collect();
    for (name, engine) in engines {
        for (goal, expected) in [(Goal::WITNESS, &witnesses), (Goal::count(20), &counts)] {
            for (index, found) in outcomes(engine, puzzles, goal).iter().enumerate() {
                assert_eq!(*found, expected[index], "{name} on {:?}", puzzles.get(index));
            }
        }
        for (index, answer) in engine.run(puzzles, Goal::ANY).iter().enumerate() {
            let is_solved = answer.solution().map(|grid| grid.is_solution_of(&puzzles.get(index)));
            assert_eq!(is_solved, witnesses[index].0.is_solvable().then_some(true), "{name}");
        }
    }
}

#[test]
fn strategies_agree_on_boards_of_0_to_81_givens() {
    let puzzles = random_boards(&Rules::classic(), 656, 0, 1);
    let verdicts: Vec<Verdict> =
        Engine::default().run(&puzzles, Goal::UNIQUE).iter().map(|answer| answer.verdict()).collect();
    for verdict in [Verdict::Unique, Verdict::Multiple, Verdict::Unsolvable, Verdict::Invalid] {
        assert!(verdicts.iter().filter(|&&found| found == verdict).count() >= 10, "too few are {verdict}");
    }
    assert_agreement(&puzzles, &mut engines(&[Strategy::Auto, Strategy::Dlx]));
}

#[test]
fn a_puzzle_alone_gets_the_answer_that_it_gets_in_a_batch() {
    let puzzles = random_boards(&Rules::classic(), 164, 0, 2);
    let mut engine = Engine::default();
    let alone: Vec<_> =
        puzzles.iter().flat_map(|puzzle| outcomes(&mut engine, &Grids::from(&puzzle), Goal::SOLVE)).collect();
    assert_eq!(alone, outcomes(&mut engine, &puzzles, Goal::SOLVE));
}

#[test]
fn the_slow_strategies_agree_on_easier_boards() {
    let first = Engine::new(Strategy::Dlx.solver(Tuning::default().with_item_choice(ItemChoice::First)));
    let mut slow = [
        ("naive".into(), Engine::from(Strategy::Naive)),
        ("sat".into(), Engine::from(Strategy::Sat)),
        ("first".into(), first),
    ];
    assert_agreement(&random_boards(&Rules::classic(), 120, 28, 3), &mut slow);
}

#[test]
fn the_smallest_solution_is_the_first_that_the_textbook_meets() {
    let puzzles = random_boards(&Rules::classic(), 60, 24, 4);
    let solutions = |strategy, goal| {
        outcomes(&mut Engine::from(strategy), &puzzles, goal)
            .into_iter()
            .map(|outcome| outcome.2)
            .collect::<Vec<_>>()
    };
    assert_eq!(solutions(Strategy::Auto, Goal::SOLVE), solutions(Strategy::Naive, Goal::ANY));
}

#[test]
fn strategies_agree_on_other_sizes_and_variants() {
    let jigsaw = plain(2, 3)
        .with_regions(&"AAABBBAACBBBACCCDDECCDDDEEEFFDEEFFFF".chars().collect::<Vec<_>>())
        .unwrap();
    let both =
        Rules::classic().with_variant(Variant::Windoku).unwrap().with_variant(Variant::Diagonal).unwrap();
    for (rules, fewest) in [
        (plain(2, 2), 0),
        (plain(3, 2), 4),
        (plain(2, 3).with_variant(Variant::Diagonal).unwrap(), 4),
        (jigsaw, 6),
        (both, 24),
    ] {
        let strategies = [Strategy::Auto, Strategy::Sliced, Strategy::Dlx, Strategy::Sat, Strategy::Naive];
        assert_agreement(
            &random_boards(&rules, 50, fewest, 5),
            &mut strategies.map(|strategy| (strategy.to_string(), strategy.into())),
        );
    }
}

#[test]
fn the_empty_4x4_has_288_solutions() {
    let empty = Grids::from(&Grid::empty(&Rules::new(Shape::new(2, 2).unwrap())));
    for &strategy in Strategy::ALL {
        assert_eq!(Engine::from(strategy).run(&empty, Goal::count(1000)).get(0).count(), 288, "{strategy}");
    }
}

#[test]
fn the_largest_board_is_solved() {
    let rules = Rules::new(Shape::with_side(49).unwrap());
    let mut random = Random::new(6, 0);
    let cell = |i: usize| ((i / 49 * 7 + i / 49 / 7 + i % 49) % 49 + 1) as u8;
    let cells: Vec<u8> = (0..49 * 49).map(|i| if random.below(4) == 0 { 0 } else { cell(i) }).collect();
    let puzzle = Grid::new(&rules, &cells).unwrap();
    for strategy in [Strategy::Auto, Strategy::Sat, Strategy::Backtrack] {
        assert!(
            Engine::from(strategy)
                .run(&Grids::from(&puzzle), Goal::SOLVE)
                .get(0)
                .solution()
                .unwrap()
                .is_solution_of(&puzzle)
        );
    }
}

#[test]
fn clause_learning_handles_items_with_many_options() {
    let empty = Grid::empty(&Rules::new(Shape::new(2, 13).unwrap()));
    assert!(
        Engine::from(Strategy::Sat)
            .run(&Grids::from(&empty), Goal::ANY)
            .get(0)
            .solution()
            .unwrap()
            .is_solution_of(&empty)
    );
}

#[test]
fn hard_puzzles_fill_the_pool_and_still_agree() {
    assert_agreement(&parsed(&bundled("hard.txt", 700)), &mut engines(&[]));
}

#[test]
fn ten_thousand_nearly_empty_grids_are_multiple() {
    let puzzles = Grids::from_iter((0..10_000).map(|number| {
        let mut grid = Grid::empty(&Rules::classic());
        grid.set(number % 9, number / 9 % 9, (number % 10) as u8);
        grid
    }));
    assert!(
        Engine::default()
            .run(&puzzles, Goal::UNIQUE)
            .iter()
            .all(|answer| answer.verdict() == Verdict::Multiple)
    );
}

#[test]
fn a_contradiction_that_stalls_branching_on_cells_is_handed_over() {
    // Three digits are confined to two cells of the last block, which no cell's candidates show.
    let mut puzzle = Grid::empty(&Rules::classic());
    for (cell, digit) in (0..7).flat_map(|cell| (1..=3).map(move |digit| (cell, digit))) {
        let cell = [0, 1, 2, 3, 5, 6, 7][cell];
        puzzle.forbid(6 + cell / 3, 6 + cell % 3, digit);
    }
    for (name, mut engine) in engines(&[Strategy::Auto]) {
        assert_eq!(
            engine.run(&Grids::from(&puzzle), Goal::UNIQUE).get(0).verdict(),
            Verdict::Unsolvable,
            "{name}"
        );
    }
}

#[test]
fn a_timeout_ends_an_endless_search_and_spares_its_neighbours() {
    let puzzles = parsed(&[SOLUTION, &".".repeat(81), SOLUTION]);
    let goal = Goal::count(u64::MAX).with_timeout(Some(Duration::from_millis(100)));
    for &strategy in Strategy::ALL {
        let verdicts: Vec<Verdict> =
            Engine::from(strategy).run(&puzzles, goal).iter().map(|answer| answer.verdict()).collect();
        assert_eq!(verdicts, [Verdict::Unique, Verdict::Timeout, Verdict::Unique], "{strategy}");
    }
}

#[test]
fn the_cancel_flag_ends_an_endless_search() {
    for &strategy in Strategy::ALL {
        let flag = Arc::new(std::sync::atomic::AtomicBool::new(false));
        let mut engine = Engine::from(strategy).with_cancel_flag(Arc::clone(&flag));
        let search = std::thread::spawn(move || {
            engine.run(&parsed(&[".".repeat(81)]), Goal::count(u64::MAX)).get(0).verdict()
        });
        std::thread::sleep(Duration::from_millis(20));
        flag.store(true, std::sync::atomic::Ordering::Relaxed);
        assert_eq!(search.join().unwrap(), Verdict::Timeout, "{strategy}");
    }
}

#[test]
fn cancelling_keeps_the_answers_that_were_finished() {
    let mut lines = bundled("easy.txt", 1100);
    lines.push(".".repeat(81));
    let cancel_after = |wait| {
        let flag = Arc::new(std::sync::atomic::AtomicBool::new(false));
        let puzzles = parsed(&lines);
        let mut engine = Engine::default().with_cancel_flag(Arc::clone(&flag));
        let search = std::thread::spawn(move || {
            engine.run(&puzzles, Goal::count(u64::MAX)).iter().map(|answer| answer.verdict()).collect()
        });
        std::thread::sleep(wait);
        flag.store(true, std::sync::atomic::Ordering::Relaxed);
        let verdicts: Vec<Verdict> = search.join().unwrap();
        assert_eq!(verdicts[1100], Verdict::Timeout);
        assert!(verdicts.iter().all(|verdict| matches!(verdict, Verdict::Unique | Verdict::Timeout)));
        verdicts
    };
    // The wait doubles until the search has got somewhere, however slow the machine.
    assert!((0..15).any(|step| cancel_after(Duration::from_millis(1 << step)).contains(&Verdict::Unique)));
}

#[test]
fn compare_catches_a_wrong_strategy_and_a_wrong_stored_solution() {
    let fits = format!("8{}", ".".repeat(80));
    let puzzles = parsed(&[PUZZLE, &fits]);
    let mut careless = Engine::new(Box::new(Careless));
    let mut reference = Engine::from(Strategy::Backtrack);
    let wrong = careless.run(&puzzles, Goal::ANY);
    let right = reference.run(&puzzles, Goal::ANY);
    assert_eq!(compare(&puzzles.get(0), wrong.get(0), right.get(0), None), Err(Disagreement::Verdict));
    assert_eq!(compare(&puzzles.get(1), wrong.get(1), right.get(1), None), Err(Disagreement::Solution));
    assert_eq!(
        compare(&puzzles.get(1), right.get(1), wrong.get(1), None),
        Err(Disagreement::ReferenceSolution)
    );

    let stored: Grid = SOLUTION.parse().unwrap();
    assert_eq!(compare(&puzzles.get(0), right.get(0), right.get(0), Some(stored.cells())), Ok(()));
    assert_eq!(
        compare(&puzzles.get(1), right.get(1), right.get(1), Some(stored.cells())),
        Err(Disagreement::StoredSolution)
    );
}

#[test]
fn a_pool_counts_and_lists_the_same_on_any_number_of_threads() {
    let puzzle: Grid = format!("{}{}", &PUZZLE[..71], ".".repeat(10)).parse().unwrap();
    let count = Engine::from(Strategy::Dlx).run(&Grids::from(&puzzle), Goal::count(u64::MAX)).get(0).count();
    assert!(count > 5000, "{count} solutions do not fill several pages");
    for (threads, strategy) in [(1, Strategy::Auto), (3, Strategy::Auto), (2, Strategy::Dlx)] {
        let engines = EnginePool::new(Threads::new(threads), move || strategy.into());
        assert_eq!(
            (engines.count(&puzzle, u64::MAX, None), engines.count(&puzzle, 100, None)),
            (Ok(count), Ok(100))
        );
        let mut listed = Vec::new();
        let keep = |page: &Grids| {
            listed.extend(page.iter().map(Grid::into_owned));
            Ok::<_, ()>(())
        };
        assert_eq!(engines.solutions(&puzzle, u64::MAX, None, keep), Ok(Ok(count)));
        assert!(listed.is_sorted_by(|a, b| a.cells() < b.cells()));
        assert!(listed.iter().all(|grid| grid.is_solution_of(&puzzle)));
    }
}

#[test]
fn the_reference_reads_the_clock_within_a_node() {
    // One node of this board takes many milliseconds, and its first always makes a guess.
    let puzzle: Grid = ".Shape~16x16.AntiKnight.AntiKing.AntiConsecutive".parse().unwrap();
    let mut engine = Engine::from(Strategy::Backtrack);
    let answer = engine.answer(&puzzle, Goal::SOLVE.with_timeout(Some(Duration::ZERO)));
    assert_eq!(answer.verdict(), Verdict::Timeout);
    assert_eq!(answer.guesses(), 0);
}

#[test]
fn a_deadline_ends_every_search_under_it_and_no_later_one() {
    let puzzles = parsed(&vec![".".repeat(81); 100]);
    for &strategy in Strategy::ALL {
        let mut engine = Engine::from(strategy);
        let deadline = xdoku_base::deadline::Deadline::after(Some(Duration::from_millis(5)));
        let found = engine.until(&deadline, |engine| outcomes(engine, &puzzles, Goal::count(u64::MAX)));
        assert!(found.iter().all(|outcome| outcome.0 == Verdict::Timeout), "{strategy}");
        assert_eq!(engine.answer(&puzzles.get(0), Goal::UNIQUE).verdict(), Verdict::Multiple, "{strategy}");
    }
}
