//! New puzzles with cages, lines and dots, and the steps of puzzles with constraints against their solutions.

use std::collections::HashSet;

use xdoku_sudoku::make::{
    ClueKind, Draw, Generated, Generator, Symmetry, minimize, minimize_clues, redundant_givens,
};
use xdoku_sudoku::notation::iss;
use xdoku_sudoku::rate::{Grade, Rater, Step, Technique, explain, rate, starting_candidates};

use crate::common::*;
use crate::random_rules::{LOCAL, Setter};

fn made(generator: &Generator, count: u64) -> Vec<Generated> {
    generator.generate(&mut Engine::default(), 0..count).unwrap()
}

fn graded(generator: &Generator, grades: &[Grade], count: u64) -> Vec<Generated> {
    let bands: Vec<_> = grades.iter().map(|grade| grade.band()).collect();
    let draws: Vec<Draw> = (0..count).map(Draw::first).collect();
    let rated = generator.draw_rated(&mut Engine::default(), Rater::new(generator.rules()), &bands, &draws);
    rated.unwrap().into_iter().map(|(made, _)| made).collect()
}

fn verdict(puzzle: &Grid) -> Verdict {
    Engine::default().answer(puzzle, Goal::UNIQUE).verdict()
}

fn clues_of<'a>(puzzle: &'a Grid) -> impl Iterator<Item = &'a [usize]> {
    puzzle.rules().constraints().iter().map(|constraint| &constraint.cells[..])
}

/// Takes the steps as a person would, and checks that each is true and that together they give the rating.
fn check_steps(puzzle: &Grid) -> Vec<Step> {
    let text = iss::text_of(puzzle);
    let steps = explain(puzzle).unwrap();
    let solution = solve(puzzle).unwrap();
    let mut board = puzzle.clone();
    for step in &steps {
        assert_eq!(step.placed().is_some(), step.removed().is_empty(), "{text}: {step}");
        for (cell, digit) in step.placed().into_iter().chain(step.removed().iter().copied()) {
            let index = puzzle.shape().index_of(cell).unwrap();
            assert_eq!(board.cells()[index], 0, "{text}: {step}");
            assert!(starting_candidates(&board, index).contains(digit), "{text}: {step}");
            assert_eq!(solution.cells()[index] == digit, step.placed().is_some(), "{text}: {step}");
            match step.placed() {
                Some(_) => board.set(cell.row(), cell.column(), digit),
                None => board.forbid(cell.row(), cell.column(), digit),
            }
        }
        let assumes_uniqueness = [Technique::UniqueRectangle, Technique::UniqueLoop, Technique::BivalueGrave];
        assert!(!assumes_uniqueness.contains(&step.technique()), "{text}: {step}");
    }
    assert_eq!(board.cells(), solution.cells(), "{text}");
    let hardest = steps.iter().map(Step::difficulty).max().unwrap_or_default();
    assert_eq!(hardest, rate(puzzle).unwrap().difficulty(), "{text}");
    steps
}

#[test]
fn puzzles_with_clues_are_unique_and_need_every_given() {
    let diagonal = plain(2, 3).with_variant(Variant::Diagonal).unwrap();
    let anti_king = plain(2, 3).with_variant(Variant::AntiKing).unwrap();
    let boards = [plain(2, 2), plain(1, 5), plain(2, 3), diagonal, anti_king, Rules::classic()];
    for (rules, &kind) in boards.iter().flat_map(|rules| ClueKind::ALL.iter().map(move |kind| (rules, kind)))
    {
        for made in made(&Generator::new(rules, 1).with_clues(kind), 3) {
            let puzzle = made.puzzle();
            let text = iss::text_of(puzzle);
            assert!(puzzle.rules().has_own_clues(), "{text}");
            assert!(made.solution().is_solution_of(puzzle), "{text}");
            assert!(made.is_minimal(), "{text}");
            assert_eq!(
                redundant_givens(&mut Engine::default(), &Grids::from(puzzle), None),
                [Ok(vec![])],
                "{text}"
            );
            if rules.shape().side() == 4 {
                let mut reference = Engine::from(Strategy::Backtrack);
                assert_eq!(reference.answer(puzzle, Goal::UNIQUE).verdict(), Verdict::Unique, "{text}");
            }
            assert_eq!(&text.parse::<Grid>().unwrap(), puzzle);
        }
    }
}

#[test]
fn a_puzzle_depends_on_its_seed_and_number_alone() {
    for &kind in ClueKind::ALL {
        let generator = |seed| Generator::new(&plain(2, 3), seed).with_clues(kind);
        let run = made(&generator(1), 4);
        let alone = generator(1).generate(&mut Engine::from(Strategy::Backtrack), 3..4).unwrap();
        assert_eq!(alone[0].puzzle(), run[3].puzzle());
        assert_ne!(run[2].puzzle(), run[3].puzzle());
        assert_ne!(made(&generator(2), 1)[0].puzzle(), run[0].puzzle());
    }
}

#[test]
fn a_killer_is_covered_by_small_connected_cages_and_has_no_givens() {
    for (rules, count) in [(plain(2, 3), 20), (Rules::classic(), 40), (plain(3, 4), 1)] {
        for made in made(&Generator::new(&rules, 2).with_clues(ClueKind::Killer), count) {
            let puzzle = made.puzzle();
            assert_eq!(puzzle.givens(), 0);
            assert_eq!(verdict(puzzle), Verdict::Unique);
            let mut cells = clues_of(puzzle).collect::<Vec<_>>().concat();
            cells.sort_unstable();
            assert_eq!(cells, (0..rules.shape().area()).collect::<Vec<_>>());
            for cage in clues_of(puzzle) {
                assert!((2..=6).contains(&cage.len()), "{}", iss::text_of(puzzle));
                assert!(rules.shape().is_connected(cage), "{}", iss::text_of(puzzle));
            }
        }
    }
}

#[test]
fn the_cages_of_a_killer_have_the_symmetry() {
    type Image = fn(usize, usize) -> usize;
    let images: [(Symmetry, Image); 5] = [
        (Symmetry::Rotate180, |row, column| 80 - 9 * row - column),
        (Symmetry::Rotate90, |row, column| 9 * column + 8 - row),
        (Symmetry::Mirror, |row, column| 9 * row + 8 - column),
        (Symmetry::Flip, |row, column| 9 * (8 - row) + column),
        (Symmetry::Diagonal, |row, column| 9 * column + row),
    ];
    for (symmetry, image) in images {
        let generator =
            Generator::new(&Rules::classic(), 3).with_clues(ClueKind::Killer).with_symmetry(symmetry);
        for made in made(&generator, 4) {
            assert_eq!(verdict(made.puzzle()), Verdict::Unique);
            for cage in clues_of(made.puzzle()) {
                let mut moved: Vec<usize> = cage.iter().map(|cell| image(cell / 9, cell % 9)).collect();
                moved.sort_unstable();
                assert!(cage.len() > 1, "{symmetry:?}");
                assert!(clues_of(made.puzzle()).any(|other| other == moved), "{symmetry:?}");
            }
        }
    }
}

#[test]
fn lines_go_from_neighbour_to_neighbour_and_neither_meet_nor_cross() {
    for kind in [ClueKind::Thermo, ClueKind::Arrow] {
        let generator = Generator::new(&Rules::classic(), 4).with_clues(kind);
        for made in made(&generator, 4) {
            // Cells, and the points half way between them, at twice their coordinates.
            let mut points = HashSet::new();
            for line in clues_of(made.puzzle()) {
                assert!(line.len() >= 3);
                assert!(line.iter().all(|cell| points.insert((cell / 9 * 2, cell % 9 * 2))));
                for step in line.windows(2) {
                    let [(top, left), (bottom, right)] = [step[0], step[1]].map(|cell| (cell / 9, cell % 9));
                    assert_eq!(top.abs_diff(bottom).max(left.abs_diff(right)), 1);
                    assert!(points.insert((top + bottom, left + right)));
                }
            }
        }
    }
}

#[test]
fn givens_can_be_asked_for_beside_the_clues() {
    let generator = Generator::new(&plain(2, 3), 5).with_givens(6..=8).with_spread(true);
    for &kind in ClueKind::ALL {
        let mut counts: Vec<usize> =
            made(&generator.clone().with_clues(kind), 3).iter().map(|made| made.puzzle().givens()).collect();
        counts.sort_unstable();
        assert_eq!(counts, [6, 7, 8]);
    }
}

#[test]
fn clues_are_refused_where_they_do_not_fit() {
    let pattern = Generator::new(&Rules::classic(), 1).with_pattern(&PUZZLE.parse().unwrap());
    let samurai = Rules::new(Shape::with_layout(Layout::Samurai).unwrap());
    for generator in [pattern, Generator::new(&plain(5, 5), 1), Generator::new(&samurai, 1)] {
        let error =
            generator.with_clues(ClueKind::Killer).generate(&mut Engine::default(), 0..1).unwrap_err();
        assert!(error.to_string().starts_with("no killer puzzles can be made"), "{error}");
    }
}

#[test]
fn killers_of_every_grade_are_made_and_their_steps_are_true() {
    let generator = Generator::new(&Rules::classic(), 6).with_clues(ClueKind::Killer);
    let mut used = HashSet::new();
    for (made, &grade) in graded(&generator, Grade::ALL, 9).iter().zip(Grade::ALL.iter().cycle()) {
        assert_eq!(made.puzzle().givens(), 0);
        assert_eq!(rate(made.puzzle()).unwrap().grade(), grade);
        used.extend(check_steps(made.puzzle()).iter().map(Step::technique));
    }
    use Technique::*;
    for technique in [CageRemainder, CageCombination, CagePointing, RuleOf45, ConfinedDigit, CageConflict] {
        assert!(used.contains(&technique), "{technique}");
    }
    assert!(used.contains(&DynamicChainPlus));
}

#[test]
fn lines_and_dots_are_graded_and_their_steps_are_true() {
    let grades = [Grade::Easy, Grade::Medium, Grade::Hard];
    for kind in [ClueKind::Thermo, ClueKind::Kropki, ClueKind::Arrow] {
        let generator = Generator::new(&Rules::classic(), 7).with_clues(kind);
        for (made, grade) in graded(&generator, &grades, 3).iter().zip(grades) {
            assert_eq!(rate(made.puzzle()).unwrap().grade(), grade);
            check_steps(made.puzzle());
        }
    }
}

/// Checks the steps of a minimal puzzle on some solution of the rules. Returns whether they fit the board and have one.
fn check_a_puzzle_of(rules: &str, seed: u64) -> bool {
    let Ok(empty) = format!(".Shape~6x6{rules}").parse::<Grid>() else { return false };
    let mut engine = Engine::default();
    let grid = engine.answer(&empty, Goal::list(seed + 1)).solutions().last().map(Grid::into_owned);
    let Some(grid) = grid else { return false };
    let puzzle = minimize(&mut engine, &Grids::from(&grid), seed, None).remove(0).unwrap();
    if puzzle.rules().has_constraints() {
        check_steps(&puzzle);
    }
    true
}

#[test]
fn steps_are_true_under_any_rule() {
    let mut setter = Setter { random: Random::new(10, 0), shape: plain(2, 3).shape() };
    let mut checked = 0;
    for kind in LOCAL.split_whitespace() {
        for seed in 0..4 {
            checked += usize::from(check_a_puzzle_of(&(setter.rule(kind) + &setter.any_rule()), seed));
        }
    }
    assert!(checked >= 50, "{checked}");

    let awkward = [
        ".AntiKnight",
        ".AntiKing",
        ".Diagonal~1",
        ".AntiConsecutive",
        // Cages that overlap, have no total, or count a cell twice.
        ".Cage~9~R1C1~R1C2~R2C2.Cage~7~R2C2~R3C2.Cage~0~R3C3~R3C4~R4C4~R5C4.Cage~12~R1C3~R1C4~R1C5",
        ".Cage~8~R1C1~R1C1~R2C4.Cage~9~R1C2~R1C3",
    ];
    for rules in awkward {
        assert!((0..6).all(|seed| check_a_puzzle_of(rules, seed)), "{rules}");
    }
}

#[test]
fn a_cage_is_explained_in_plain_words() {
    let killer = ".Shape~4x4.Cage~3~R1C3~R1C4.Cage~4~R3C3~R4C3.Cage~5~R1C2~R2C2.Cage~6~R3C4~R4C4\
        .Cage~7~R1C1~R2C1~R3C1.Cage~7~R2C3~R2C4.Cage~8~R3C2~R4C1~R4C2";
    let steps = check_steps(&killer.parse().unwrap());
    assert_eq!(
        steps[0].to_string(),
        "cage combination (1.3): The 3 in two cells at r1c3 is 1 and 2. So r1c3 and r1c4 are not 3 or 4."
    );
}

#[test]
fn the_rule_of_45_counts_from_the_lowest_digit() {
    let generator = Generator::new(&Rules::classic(), 9).with_clues(ClueKind::Killer);
    let from_one = graded(&generator, &[Grade::Medium], 1).remove(0);
    let cage = |cage: &Constraint| {
        let total: u8 = cage.cells.iter().map(|&cell| from_one.solution().cells()[cell] - 1).sum();
        let cells: String =
            cage.cells.iter().map(|cell| format!("~R{}C{}", cell / 9 + 1, cell % 9 + 1)).collect();
        format!(".Cage~{total}{cells}")
    };
    let cages: String = from_one.puzzle().rules().constraints().iter().map(cage).collect();
    let from_zero: Grid = format!(".Shape~9x9~0-8{cages}").parse().unwrap();
    assert_eq!(rate(&from_zero), rate(from_one.puzzle()));
    assert!(check_steps(&from_zero).iter().any(|step| step.text().contains("total 36, and")));
}

#[test]
fn a_puzzle_loses_the_clues_that_it_can_do_without() {
    let mut engine = Engine::default();
    for &kind in ClueKind::ALL {
        for made in made(&Generator::new(&plain(2, 3), 8).with_clues(kind), 3) {
            let lean = minimize_clues(&mut engine, made.solution(), 1, None).unwrap();
            assert_eq!(solve(&lean).unwrap().cells(), made.solution().cells());
            assert_eq!(verdict(&lean), Verdict::Unique);
            // ISS text has an item for each clue, and one for the shape.
            let text = iss::text_of(&lean);
            for item in text.split('.').skip(2).filter(|item| !item.starts_with('~')) {
                let without: Grid = text.replacen(&format!(".{item}"), "", 1).parse().unwrap();
                assert_eq!(verdict(&without), Verdict::Multiple, "{text} without {item}");
            }
        }
    }
}
