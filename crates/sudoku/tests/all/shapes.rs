//! Boards that are not one square: rectangles, spare digits, digits from 0, and overlapping grids.

use crate::common::*;
use xdoku_sudoku::make::{Draw, GenerateError, Generator, Symmetry, class_key, random_isomorph};
use xdoku_sudoku::rate::{Grade, Rater};

fn rectangle(rows: usize, columns: usize, digits: usize) -> Shape {
    Shape::rectangle(rows, columns, digits).unwrap()
}

fn overlapping(layout: Layout) -> Rules {
    Rules::new(Shape::with_layout(layout).unwrap())
}

/// Each with the share of a full grid, in percent, that its random boards keep at the least.
fn boards() -> Vec<(Rules, usize)> {
    let with = |shape, variant| Rules::new(shape).with_variant(variant).unwrap();
    let in_threes = rectangle(6, 6, 9).with_block_size(9).unwrap();
    let mut boards = vec![
        (Rules::new(rectangle(4, 6, 6)), 35),
        (Rules::new(rectangle(6, 4, 6).from_zero()), 35),
        (Rules::new(rectangle(2, 4, 4)), 30),
        (Rules::new(rectangle(5, 10, 10)), 55),
        (Rules::new(rectangle(6, 9, 9)), 45),
        (Rules::new(rectangle(7, 4, 7)), 70),
        (Rules::new(rectangle(5, 5, 6)), 75),
        (Rules::new(rectangle(6, 6, 7)), 70),
        (Rules::new(rectangle(6, 6, 6).with_blocks(2, 2).unwrap()), 45),
        (Rules::new(rectangle(4, 7, 7)).with_regions(b"1222222111113244441334443333").unwrap(), 50),
        (Rules::new(in_threes), 60),
        (with(in_threes, Variant::Disjoint), 60),
        (with(in_threes, Variant::Diagonal), 60),
    ];
    boards.extend(Layout::OVERLAPPING.map(|layout| (overlapping(layout), 42)));
    boards
}

#[test]
fn every_strategy_agrees_with_backtracking() {
    let lanes =
        tunings().map(|tuning| (tuning.simd().to_string(), Engine::new(Strategy::Sliced.solver(tuning))));
    let others =
        [Strategy::Auto, Strategy::Dlx, Strategy::Sat].map(|one| (one.to_string(), Engine::from(one)));
    let mut engines: Vec<_> = lanes.chain(others).collect();
    for (rules, percent) in boards() {
        let board = rules.shape().description();
        let puzzles = parts_of_grids(&rules, 140, percent, 3);
        for goal in [Goal::WITNESS, Goal::count(12)] {
            let expected = outcomes(&mut Engine::from(Strategy::Backtrack), &puzzles, goal);
            for verdict in [Verdict::Unique, Verdict::Multiple, Verdict::Unsolvable, Verdict::Invalid] {
                assert!(expected.iter().any(|found| found.0 == verdict), "no {verdict} on {board}");
            }
            for (name, engine) in &mut engines {
                for (index, found) in outcomes(engine, &puzzles, goal).into_iter().enumerate() {
                    let puzzle = puzzles.get(index);
                    let expected = &expected[index];
                    assert_eq!((found.0, found.1), (expected.0, expected.1), "{name} on {board}: {puzzle}");
                    assert!(
                        found.2.iter().all(|solution| solution.is_solution_of(&puzzle)),
                        "{name}: {puzzle}"
                    );
                    // On a large board, the two solutions need not be the smallest.
                    assert!(rules.shape().is_large() || found.2 == expected.2, "{name} on {board}: {puzzle}");
                }
            }
        }
    }
}

#[test]
fn empty_boards_have_their_known_counts() {
    let count = |rules: Rules, strategy: Strategy| {
        Engine::from(strategy).answer(&Grid::empty(&rules), Goal::count(u64::MAX)).count()
    };
    for &strategy in Strategy::ALL {
        // A band of a 4×4 board: 4! first rows, and two orders in each block below.
        assert_eq!(count(Rules::new(rectangle(2, 4, 4)), strategy), 96, "{strategy}");
        // The colourings of a ring of four with five colours: 4⁴ + 4.
        assert_eq!(count(Rules::new(rectangle(2, 2, 5)), strategy), 260, "{strategy}");
        assert_eq!(count(Rules::without_houses(rectangle(2, 2, 4)), strategy), 256, "{strategy}");
    }
}

#[test]
fn overlapping_grids_have_their_cells_and_houses() {
    let sizes = [(369, 131), (144, 64), (288, 104), (333, 127)];
    for (layout, size) in Layout::OVERLAPPING.into_iter().zip(sizes) {
        let rules = overlapping(layout);
        let shape = rules.shape();
        assert_eq!((shape.area(), rules.houses().len()), size, "{layout}");
        assert!((0..shape.area()).all(|index| shape.index_of(shape.cell(index)) == Some(index)));
        assert_eq!(layout.to_string().parse(), Ok(layout));
        // Each grid of a solution is a classic solution.
        let solution = &full_grids(&rules, 1)[0];
        for &(top, left) in layout.corners() {
            let cells: Vec<u8> = (0..81).map(|cell| solution[(top + cell / 9, left + cell % 9)]).collect();
            assert!(Grid::new(&Rules::classic(), &cells).unwrap().is_valid(), "{layout}");
        }
    }
}

#[test]
fn a_clash_names_its_grid_and_the_digit_as_it_is_written() {
    let mut samurai = Grid::empty(&overlapping(Layout::Samurai));
    samurai.set(6, 0, 5);
    samurai.set(6, 14, 5);
    assert_eq!(samurai.clash(), None);
    samurai.set(6, 20, 5);
    assert_eq!(samurai.clash().unwrap().to_string(), "digit 5 twice in row 7 of grid 2 (r7c15, r7c21)");

    let rules = Rules::new(rectangle(2, 4, 4).from_zero());
    let board = Grid::new(&rules, &[1, 0, 0, 1, 0, 4, 0, 0]).unwrap();
    assert_eq!(board.to_string(), "0..0.3..");
    assert_eq!(board.clash().unwrap().to_string(), "digit 0 twice in row 1 (r1c1, r1c4)");
}

#[test]
fn new_puzzles_are_unique_and_minimal_and_keep_their_class_when_shuffled() {
    let mut reference = Engine::from(Strategy::Sat);
    for (rules, _) in boards() {
        for made in Generator::new(&rules, 1).generate(&mut Engine::default(), 0..1).unwrap() {
            let puzzle = made.puzzle();
            assert_eq!(reference.answer(puzzle, Goal::UNIQUE).verdict(), Verdict::Unique, "{puzzle}");
            for cell in (0..rules.shape().area()).filter(|&cell| puzzle.cells()[cell] != 0) {
                let mut fewer = puzzle.clone();
                fewer.put(cell, 0);
                assert_eq!(reference.answer(&fewer, Goal::UNIQUE).verdict(), Verdict::Multiple, "{puzzle}");
            }
            let shuffled = random_isomorph(puzzle, 1, 0);
            assert_eq!(reference.answer(&shuffled, Goal::UNIQUE).verdict(), Verdict::Unique, "{puzzle}");
            assert_eq!(class_key(&shuffled), class_key(puzzle), "{puzzle}");
        }
    }
}

#[test]
fn a_symmetry_that_the_outline_lacks_is_refused() {
    let make = |rules: &Rules, symmetry| {
        let givens = rules.shape().area() * 3 / 4;
        let generator = Generator::new(rules, 1).with_symmetry(symmetry).with_givens(givens..=givens + 3);
        generator.with_spread(true).generate(&mut Engine::default(), 0..1)
    };
    let windmill = overlapping(Layout::Windmill);
    let puzzle = make(&windmill, Symmetry::Rotate90).unwrap()[0].puzzle().clone();
    for cell in (0..puzzle.shape().area()).map(|index| puzzle.shape().cell(index)) {
        assert_eq!(puzzle[(cell.row(), cell.column())] == 0, puzzle[(cell.column(), 20 - cell.row())] == 0);
    }
    let refusal = |text: &str| Some(GenerateError::Unfit(text.into()));
    assert_eq!(
        make(&windmill, Symmetry::Mirror).err(),
        refusal("a windmill board does not have the symmetry mirror")
    );
    let wide = Rules::new(rectangle(4, 6, 6));
    assert_eq!(
        make(&wide, Symmetry::Diagonal).err(),
        refusal("a 4x6 board does not have the symmetry diagonal")
    );
}

/// A debug build checks each step against the solution.
#[test]
fn overlapping_grids_are_made_in_every_grade() {
    let bands: Vec<_> = Grade::ALL.iter().map(|grade| grade.band()).collect();
    for (layout, count) in Layout::OVERLAPPING.into_iter().zip([4, 5, 4, 4]) {
        let rules = overlapping(layout);
        let draws: Vec<Draw> = (0..count).map(Draw::first).collect();
        let generator = Generator::new(&rules, 2).with_symmetry(Symmetry::Rotate180);
        let made = generator.draw_rated(&mut Engine::default(), Rater::new(&rules), &bands, &draws).unwrap();
        let puzzles: Grids = made.iter().map(|(made, _)| made.puzzle().borrowed()).collect();
        let grades = Rater::new(&rules).grades(&mut Engine::from(Strategy::Sat), &puzzles);
        assert!(grades.into_iter().eq(Grade::ALL[..count as usize].iter().copied().map(Some)), "{layout}");
    }
}

#[test]
fn the_scale_refuses_houses_that_may_lack_a_digit() {
    assert!(Rater::check(&Rules::new(rectangle(4, 6, 6))).is_err());
    assert!(Rater::check(&Rules::without_houses(Shape::CLASSIC)).is_err());
    assert!(Rater::check(&Rules::new(Shape::CLASSIC.from_zero())).is_ok());
}

/// The other grids are full, so they can only help.
#[test]
fn a_samurai_with_one_open_grid_is_rated_no_higher_than_that_grid() {
    let rules = overlapping(Layout::Samurai);
    let mut engine = Engine::default();
    let mut rating = |puzzle: &Grid| {
        let puzzles = Grids::from(puzzle);
        let mut rater = Rater::new(puzzle.rules());
        let answers = engine.run(&puzzles, rater.goal(false));
        rater.ratings(&puzzles, answers).next().unwrap().unwrap().unwrap().grade()
    };
    for made in Generator::new(&Rules::classic(), 3).generate(&mut Engine::default(), 0..12).unwrap() {
        let in_last_grid = |mut samurai: Grid<'static>, grid: &Grid| {
            (0..81).for_each(|cell| samurai.set(12 + cell / 9, 12 + cell % 9, grid.cells()[cell]));
            samurai
        };
        let full = solve(&in_last_grid(Grid::empty(&rules), made.solution())).unwrap();
        assert!(rating(&in_last_grid(full, made.puzzle())) <= rating(made.puzzle()), "{}", made.puzzle());
    }
}
