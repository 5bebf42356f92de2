//! Minimality, new puzzles and isomorphs, each confirmed by the reference solver or by brute force.

use crate::common::*;
use xdoku_sudoku::make::{
    GenerateError, Generator, Symmetry, best_given, canonical, minimize, random_isomorph, redundant_givens,
};

fn reference_verdict(puzzle: &Grid) -> Verdict {
    Engine::from(Strategy::Backtrack).run(&Grids::from(puzzle), Goal::UNIQUE).get(0).verdict()
}

fn reference_redundant(puzzle: &Grid) -> Vec<Cell> {
    let can_go = |cell: &Cell| {
        let mut without = puzzle.clone();
        without.set(cell.row(), cell.column(), 0);
        without != *puzzle && reference_verdict(&without) == Verdict::Unique
    };
    (0..puzzle.shape().area()).map(|index| puzzle.shape().cell(index)).filter(can_go).collect()
}

fn generate(generator: &Generator, count: u64) -> Vec<Grid<'static>> {
    let made = generator.generate(&mut Engine::default(), 0..count).unwrap();
    for made in &made {
        assert!(made.solution().is_solution_of(made.puzzle()));
        assert_eq!(reference_verdict(made.puzzle()), Verdict::Unique);
        assert!(!made.is_minimal() || reference_redundant(made.puzzle()).is_empty(), "{}", made.puzzle());
    }
    made.iter().map(|made| made.puzzle().clone()).collect()
}

#[test]
fn new_puzzles_are_unique_and_minimal() {
    for shape in [Shape::CLASSIC, Shape::new(2, 3).unwrap()] {
        assert!(
            generate(&Generator::new(&Rules::new(shape), 7), 30)
                .iter()
                .all(|puzzle| reference_redundant(puzzle).is_empty())
        );
    }
}

#[test]
fn givens_follow_the_symmetry() {
    type Image = fn(usize, usize) -> (usize, usize);
    let images: [(Symmetry, Image); 5] = [
        (Symmetry::Rotate180, |r, c| (8 - r, 8 - c)),
        (Symmetry::Rotate90, |r, c| (c, 8 - r)),
        (Symmetry::Mirror, |r, c| (r, 8 - c)),
        (Symmetry::Flip, |r, c| (8 - r, c)),
        (Symmetry::Diagonal, |r, c| (c, r)),
    ];
    for (symmetry, image) in images {
        for puzzle in generate(&Generator::new(&Rules::classic(), 1).with_symmetry(symmetry), 3) {
            assert!(
                (0..81).all(|i| (puzzle[(i / 9, i % 9)] == 0) == (puzzle[image(i / 9, i % 9)] == 0)),
                "{symmetry:?} {puzzle}"
            );
        }
    }
}

#[test]
fn the_number_of_givens_is_in_the_range() {
    for range in [21..=22, 27..=28, 40..=40, 81..=81] {
        let puzzles = generate(&Generator::new(&Rules::classic(), 1).with_givens(range.clone()), 4);
        assert!(puzzles.iter().all(|puzzle| range.contains(&puzzle.givens())));
    }
    assert!(
        Generator::new(&Rules::classic(), 1)
            .with_givens(0..=16)
            .generate(&mut Engine::default(), 0..1)
            .is_err()
    );
}

#[test]
fn redundant_givens_are_those_that_the_reference_finds() {
    let puzzles = parsed(&[bundled("easy.txt", 10), bundled("medium.txt", 5), vec![".".repeat(81)]].concat());
    for (puzzle, found) in puzzles.iter().zip(redundant_givens(&mut Engine::default(), &puzzles, None)) {
        assert_eq!(
            found,
            if puzzle.givens() == 0 { Err(Verdict::Multiple) } else { Ok(reference_redundant(&puzzle)) }
        );
    }
}

#[test]
fn minimizing_keeps_the_solution_and_leaves_nothing_redundant() {
    let puzzles = parsed(&[bundled("easy.txt", 10), vec![SOLUTION.into()]].concat());
    let minimized = |seed| minimize(&mut Engine::default(), &puzzles, seed, None);
    for (puzzle, smaller) in puzzles.iter().zip(minimized(1).into_iter().map(Result::unwrap)) {
        assert!(smaller.cells().iter().zip(puzzle.cells()).all(|(kept, given)| *kept == 0 || kept == given));
        assert_eq!(
            (reference_verdict(&smaller), reference_redundant(&smaller)),
            (Verdict::Unique, Vec::new())
        );
    }
    assert_ne!(minimized(1), minimized(2));
}

#[test]
fn a_witness_is_two_true_solutions_and_its_given_does_what_it_says() {
    let mut engine = Engine::default();
    for line in bundled("medium.txt", 20) {
        let puzzle: Grid = line.replacen(char::is_numeric, ".", 1).parse().unwrap();
        let two: Vec<Grid> = engine
            .run(&Grids::from(&puzzle), Goal::WITNESS)
            .get(0)
            .solutions()
            .map(Grid::into_owned)
            .collect();
        assert_eq!(two.len(), 2);
        assert_ne!(two[0], two[1]);
        assert!(two.iter().all(|solution| solution.is_solution_of(&puzzle)));
        let (cell, is_enough) = best_given(&mut engine, &puzzle, [&two[0], &two[1]], None).unwrap();
        let mut helped = puzzle.clone();
        helped.set(cell.row(), cell.column(), two[0][(cell.row(), cell.column())]);
        assert_eq!(reference_verdict(&helped) == Verdict::Unique, is_enough);
    }
}

/// Every order of the lines that keeps each group together.
fn line_orders(side: usize, group: usize) -> Vec<Vec<usize>> {
    (0..side).fold(vec![Vec::new()], |orders, place| {
        let longer = |order: &Vec<usize>| {
            let fits = |line: &usize| {
                !order.contains(line) && (place % group == 0 || line / group == order[place - 1] / group)
            };
            (0..side).filter(fits).map(|line| [order, &[line][..]].concat()).collect::<Vec<_>>()
        };
        orders.iter().flat_map(longer).collect()
    })
}

/// The smallest of all arrangements, each with its digits renamed in order of appearance.
fn brute_force_form(puzzle: &Grid) -> Vec<u8> {
    let shape = puzzle.shape();
    let side = puzzle.shape().side();
    let [row_orders, column_orders] =
        [shape.block_rows(), shape.block_columns()].map(|group| line_orders(side, group));
    let turns = if shape.block_rows() == shape.block_columns() { 2 } else { 1 };
    let mut best = vec![10; shape.area()];
    for (down, across) in [(side, 1), (1, side)].into_iter().take(turns) {
        for (rows, columns) in
            row_orders.iter().flat_map(|rows| column_orders.iter().map(move |columns| (rows, columns)))
        {
            let mut names = [0; 10];
            let mut named = 0;
            let form = (0..shape.area()).map(move |i| {
                let digit = usize::from(puzzle.cells()[rows[i / side] * down + columns[i % side] * across]);
                if digit != 0 && names[digit] == 0 {
                    names[digit] = named + 1;
                    named += 1;
                }
                names[digit]
            });
            if form.clone().lt(best.iter().copied()) {
                best = form.collect();
            }
        }
    }
    best
}

#[test]
fn small_boards_have_the_smallest_isomorph_as_their_form() {
    for (rows, columns, count) in [(2, 2, 30), (2, 3, 6), (3, 2, 6), (2, 4, 1)] {
        let rules = Rules::new(Shape::new(rows, columns).unwrap());
        for made in Generator::new(&rules, 3).generate(&mut Engine::default(), 0..count).unwrap() {
            for board in [made.puzzle(), made.solution()] {
                assert_eq!(canonical(board).unwrap().cells(), brute_force_form(board), "{board}");
            }
        }
    }
}

#[test]
fn a_full_grid_has_one_form_in_every_disguise() {
    let regular: Vec<u8> = (0..81).map(|cell| (cell / 9 * 3 + cell / 27 + cell) % 9 + 1).collect();
    let rules = Rules::classic();
    let puzzles = parsed(&bundled("hard.txt", 100));
    let solutions = puzzles.iter().map(|puzzle| solve(&puzzle).unwrap());
    for (number, grid) in (0..).zip(solutions.chain([Grid::new(&rules, &regular).unwrap().into_owned()])) {
        let form = canonical(&grid).unwrap();
        assert!(form.is_valid());
        assert!(form <= grid);
        assert_eq!(canonical(&random_isomorph(&grid, 2, number)).unwrap(), form);
    }
}

#[test]
fn a_spread_takes_each_count_that_the_symmetry_allows_in_turn() {
    let spread = |side, givens, symmetry, count| -> Vec<usize> {
        let generator = Generator::new(&Rules::new(Shape::with_side(side).unwrap()), 1).with_givens(givens);
        generate(&generator.with_symmetry(symmetry).with_spread(true), count)
            .iter()
            .map(Grid::givens)
            .collect()
    };
    assert_eq!(spread(9, 24..=27, Symmetry::None, 6), [24, 25, 26, 27, 24, 25]);
    assert_eq!(spread(9, 35..=42, Symmetry::Rotate90, 5), [36, 37, 40, 41, 36]);
    assert_eq!(spread(12, 100..=101, Symmetry::None, 2), [100, 101]);
}

#[test]
fn a_spread_starts_at_a_count_that_the_seed_picks() {
    let first = |seed| {
        let generator = Generator::new(&plain(2, 2), seed).with_givens(6..=9).with_spread(true);
        generate(&generator, 1)[0].givens()
    };
    let counts: std::collections::BTreeSet<usize> = (0..20).map(first).collect();
    assert_eq!(Vec::from_iter(counts), [6, 7, 8, 9]);
}

#[test]
fn the_canonical_form_is_the_smallest_isomorph() {
    let sparse = format!("..5{}7.4", ".".repeat(75));
    for puzzle in parsed(&[PUZZLE, SOLUTION, &bundled("easy.txt", 1)[0], &sparse[..]]).iter() {
        assert_eq!(canonical(&puzzle).unwrap().cells(), brute_force_form(&puzzle), "{puzzle}");
    }
}

#[test]
fn isomorphs_share_their_form_and_other_puzzles_do_not() {
    let puzzles =
        parsed(&[bundled("easy.txt", 200), bundled("hard.txt", 200), vec![".".repeat(81)]].concat());
    let mut forms = std::collections::HashSet::new();
    for (number, puzzle) in (0..).zip(puzzles.iter()) {
        let form = canonical(&puzzle).unwrap();
        assert_eq!(canonical(&random_isomorph(&puzzle, 9, number)).unwrap(), form);
        assert!(forms.insert(form.to_string()));
    }
}

#[test]
fn a_cancelled_generator_gives_no_undug_grid() {
    for rules in [Rules::classic(), Rules::new(Shape::with_side(6).unwrap())] {
        let mut engine = Engine::default().with_cancel_flag(std::sync::Arc::new(true.into()));
        let made = Generator::new(&rules, 1).generate(&mut engine, 0..30);
        assert_eq!(made.err(), Some(GenerateError::Cancelled));
    }
}

#[test]
fn random_grids_reach_every_grid_of_a_small_board() {
    let generator = Generator::new(&plain(2, 2), 1).with_givens(16..=16).with_spread(true);
    let made = generator.generate(&mut Engine::default(), 0..4000).unwrap();
    assert_eq!(made.iter().map(|made| made.solution()).collect::<std::collections::HashSet<_>>().len(), 288);
}

#[test]
fn a_pattern_whose_clues_settle_it_is_refused() {
    let solution = "1234341223414123";
    let cage = |(cell, digit): (usize, char)| format!(".Cage~{digit}~R{}C{}", cell / 4 + 1, cell % 4 + 1);
    let killer: Grid =
        format!(".Shape~4x4{}", solution.char_indices().map(cage).collect::<String>()).parse().unwrap();
    let made = Generator::new(killer.rules(), 1).with_pattern(&killer).generate(&mut Engine::default(), 0..5);
    assert_eq!(made.err(), Some(GenerateError::PatternSettled));
}

#[test]
fn no_given_is_suggested_once_the_time_is_up() {
    let puzzle = Grid::empty(&plain(4, 4));
    let mut engine = Engine::default();
    let two: Vec<Grid> = engine.answer(&puzzle, Goal::WITNESS).solutions().map(Grid::into_owned).collect();
    assert_eq!(best_given(&mut engine, &puzzle, [&two[0], &two[1]], Some(std::time::Duration::ZERO)), None);
}

#[test]
fn a_timeout_is_for_all_the_searches_of_a_puzzle() {
    // No one search takes long until the puzzle is nearly minimal, and by then there have been hundreds.
    let generator = Generator::new(&plain(5, 5), 1).with_givens(625..=625).with_spread(true);
    let mut engine = Engine::default();
    let full =
        generator.generate(&mut engine, 0..2).unwrap().iter().map(|made| made.solution().clone()).collect();
    let minimized = minimize(&mut engine, &full, 1, Some(std::time::Duration::from_millis(20)));
    assert_eq!(minimized, [Err(Verdict::Timeout), Err(Verdict::Timeout)]);
}
