//! The solver for cages, lines and dots against `backtrack`, which knows only the explicit checks.

use crate::common::*;
use crate::random_rules::{GLOBAL, LOCAL, Setter};
use xdoku_sudoku::make::{Generator, minimize, redundant_givens};
use xdoku_sudoku::notation::iss;

/// Every solution, in order.
fn solutions(engine: &mut Engine, puzzle: &Grid) -> Vec<Grid<'static>> {
    let mut all: Vec<_> =
        engine.answer(puzzle, Goal::list(100_000)).solutions().map(Grid::into_owned).collect();
    all.sort();
    all
}

/// Each board, and how many givens leave it few solutions.
const BOARDS: [(&str, usize); 13] = [
    ("4x4", 0),
    ("6x6", 11),
    ("6x6", 11),
    ("9x9", 36),
    ("4x4~0-3", 0),
    ("6x6~0-5", 11),
    ("9x9~0-8", 36),
    ("4x6", 7),
    ("6x4~0-5", 7),
    ("4x4~0-5", 10),
    ("4x4~9", 13),
    ("6x6~9.RegionSize~9", 24),
    ("3x4~0-3~Raw", 8),
];

#[test]
fn every_rule_has_the_solutions_that_its_check_allows() {
    let mut engine = Engine::default();
    let mut reference = Engine::from(Strategy::Backtrack);
    let mut untested = Vec::new();
    for (seed, kind) in (0..).zip(LOCAL.split_whitespace().chain(GLOBAL.split_whitespace())) {
        let mut solved = 0;
        for (round, (board, kept)) in BOARDS.repeat(2).into_iter().enumerate() {
            let plain: Grid = format!(".Shape~{board}").parse().unwrap();
            let mut setter =
                Setter { random: Random::new(100 * seed + round as u64, 0), shape: plain.shape() };
            let companion = if round % 2 == 0 { setter.rule(kind) } else { setter.any_rule() };
            let text = format!(".Shape~{board}{}{companion}", setter.rule(kind));
            // Not every rule is defined on every board.
            let Ok(mut puzzle) = text.parse::<Grid>() else { continue };

            // The givens come from a solution if one is found, and else from a plain grid, which the reference can refute.
            let is_hard = puzzle.cells().len() == 81 && ["StrictKropki", "AntiConsecutive"].contains(&kind);
            let full = [&puzzle, &plain][usize::from(is_hard)..]
                .iter()
                .find_map(|board| engine.answer(board, Goal::ANY).solution().map(Grid::into_owned));
            while puzzle.givens() < kept {
                let place = setter.place();
                puzzle.set(place.0, place.1, full.as_ref().unwrap()[place]);
            }
            let found = solutions(&mut engine, &puzzle);
            let written = iss::text_of(&puzzle);
            assert!(found == solutions(&mut reference, &puzzle), "{written}");
            assert!(found.iter().all(|solution| solution.is_solution_of(&puzzle)), "{written}");
            let again = solutions(&mut engine, &written.parse().unwrap());
            assert!(
                again.iter().map(Grid::cells).eq(found.iter().map(Grid::cells)),
                "{text} became {written}"
            );
            solved += usize::from(!found.is_empty());
        }
        untested.extend((solved < 2 && !kind.starts_with("Strict")).then_some(kind));
    }
    assert!(untested.is_empty(), "hardly a board had a solution with {untested:?}");
}

#[test]
fn sums_that_follow_from_cages_lose_no_solution() {
    let mut engine = Engine::default();
    let mut reference = Engine::from(Strategy::Backtrack);
    let mut random = Random::new(1, 0);
    let rules = Rules::new(Shape::new(2, 3).unwrap());
    for made in Generator::new(&rules, 1).generate(&mut engine, 0..25).unwrap() {
        // Each cell joins the cage above it or to its left, if that does not hold its digit.
        let digits = made.solution().cells();
        let mut cages = Vec::<Vec<usize>>::new();
        for cell in 0..36 {
            let neighbour = cell - pick(&mut random, &[1, 6]).min(cell);
            let has_room = |cage: &&mut Vec<usize>| {
                cage.contains(&neighbour)
                    && cage.len() < 4
                    && cage.iter().all(|&other| digits[other] != digits[cell])
            };
            match cages.iter_mut().find(has_room) {
                Some(cage) => cage.push(cell),
                None => cages.push(vec![cell]),
            }
        }
        let written = |cage: &Vec<usize>| {
            let cells: String =
                cage.iter().map(|cell| format!("~R{}C{}", cell / 6 + 1, cell % 6 + 1)).collect();
            format!(".Cage~{}{cells}", cage.iter().map(|&cell| digits[cell]).sum::<u8>())
        };
        let text = ".Shape~6x6".to_owned() + &cages[2..].iter().map(written).collect::<String>();
        let puzzle: Grid = text.parse().unwrap();
        let found = solutions(&mut engine, &puzzle);
        assert!(found.iter().any(|solution| solution.cells() == digits), "{text}");
        assert!(found == solutions(&mut reference, &puzzle), "{text}");
    }
}

#[test]
fn a_restart_counts_no_solution_twice() {
    // Long little killers make contradictions early.
    let text = ".Shape~6x6.LittleKiller~12~R1C1.LittleKiller~25~R2C1.AntiKing.~R1C2_6";
    let puzzle: Grid = text.parse().unwrap();
    let mut engine = Engine::default();
    let mut found = solutions(&mut engine, &puzzle);
    let count = found.len();
    found.dedup();
    assert_eq!(found.len(), count);
    let with_first = |digit| {
        let mut part = puzzle.clone();
        part.set(5, 0, digit);
        engine.answer(&part, Goal::count(u64::MAX)).count() as usize
    };
    assert_eq!((1..=6).map(with_first).sum::<usize>(), count);
}

#[test]
fn guessing_classes_first_does_not_get_stuck() {
    for text in [
        ".Shape~6x6~9.GlobalEntropy",
        ".Shape~9x9~0-8.GlobalMod.ValueIndexing~R3C1~R4C2~R4C1~R5C2~R6C1.~R8C7_4~R1C9_1",
    ] {
        let mut engine = Engine::default();
        let answer = engine.answer(&text.parse().unwrap(), Goal::UNIQUE);
        assert_eq!(answer.verdict(), Verdict::Multiple, "{text}");
        assert!(answer.guesses() < 20_000, "{text} took {}", answer.guesses());
    }
}

#[test]
fn no_strategy_ignores_a_constraint() {
    let puzzle: Grid = ".Shape~4x4.Thermo~R1C4~R1C3~R1C2~R1C1".parse().unwrap();
    let broken: Grid = ".Shape~4x4.Cage~3~R1C1~R1C2.~R1C1_1~R1C2_3".parse().unwrap();
    for mut engine in
        Strategy::ALL.iter().map(|&strategy| strategy.into()).chain([Engine::new(Box::new(Careless))])
    {
        assert_eq!(engine.answer(&puzzle, Goal::count(1000)).count(), 288 / 24);
        assert_eq!(engine.answer(&puzzle, Goal::SOLVE).solution().unwrap().to_string(), "4321123421433412");
        assert_eq!(engine.answer(&broken, Goal::UNIQUE).verdict(), Verdict::Invalid);
    }
    assert_eq!(broken.breach().unwrap().to_string(), "cage r1c1 totals 4, not 3");
}

#[test]
fn puzzles_are_made_for_every_variant_of_the_whole_board() {
    let mut engine = Engine::default();
    let mut reference = Engine::from(Strategy::Backtrack);
    for variant in [Variant::AntiKnight, Variant::AntiKing, Variant::NonConsecutive, Variant::Disjoint] {
        let rules = Rules::new(Shape::new(2, 3).unwrap()).with_variant(variant).unwrap();
        let made = Generator::new(&rules, 1).generate(&mut engine, 0..4).unwrap();
        let puzzles: Grids = made.iter().map(|made| made.puzzle().clone()).collect();
        for made in &made {
            assert_eq!(solutions(&mut reference, made.puzzle()), [made.solution().clone()], "{variant:?}");
        }
        assert!(
            redundant_givens(&mut reference, &puzzles, None).into_iter().all(|spare| spare == Ok(Vec::new()))
        );
        let full: Grids = made.iter().map(|made| made.solution().clone()).collect();
        assert_eq!(minimize(&mut engine, &full, 1, None), minimize(&mut reference, &full, 1, None));
    }
}
