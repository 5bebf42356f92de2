//! `generate --pattern` and `--regions random`, confirmed by the reference solver.

use std::collections::HashSet;

use crate::common::*;
use xdoku::format::ReadOptions;
use xdoku::make::{Generator, Symmetry};
use xdoku::{Engine, Grid, Rules, Shape};
use xdoku_files::read_pattern;
use xdoku_sudoku::board::HouseKind;

const PATTERN: &str = ".....x.x.x.....x.xx.x.x......x.x.x.x.........x.x.x.x......x.x.xx.x.....x.x.x.....";
const SMALL: &str = "....x.xx....x..x....x..x....xx.x....";
const DENSE: &str = "xx..x..x.xx..x..x.x..x.xx..x.x.x...x";

fn generate(flags: &str) -> String {
    let ran =
        xdoku(&["generate", "-q", "--seed", "1"].into_iter().chain(flags.split(' ')).collect::<Vec<_>>(), "");
    assert_eq!(ran.status, 0, "{flags}: {}", ran.stderr);
    ran.stdout
}

fn shapes(lines: &str) -> HashSet<String> {
    let shape = |line: &str| line.split(' ').next().unwrap().replace(|symbol| symbol != '.', "x");
    lines.lines().map(shape).collect()
}

fn assert_unique(puzzles: &str, count: usize, strategy: &str) {
    assert_eq!(xdoku(&["unique", "-s", strategy], puzzles).stdout, "unique\n".repeat(count), "{puzzles}");
}

#[test]
fn puzzles_on_a_pattern_are_unique_minimal_and_the_same_however_they_are_searched() {
    let made = generate(&format!("-n 4 -j 1 --distinct --pattern {PATTERN}"));
    assert_eq!(shapes(&made), [PATTERN.into()].into());
    assert_unique(&made, 4, "backtrack");
    assert_eq!(xdoku(&["minimal"], made.clone()).stdout, "minimal\n".repeat(4));
    assert_eq!(generate(&format!("-n 4 -j 3 -s dlx --pattern {PATTERN}")), made);
    assert!(made.ends_with(&generate(&format!("-n 4 --shard 2/2 --pattern {}", &made[..81]))));
}

#[test]
fn a_pattern_goes_with_a_band() {
    let made = generate(&format!("-n 2 --rating 6.6..7.3 --pattern {PATTERN}"));
    assert_eq!(shapes(&made), [PATTERN.into()].into());
    assert_eq!(xdoku(&["rate", "--rating", "6.6..7.3"], made.clone()).stdout, made);
}

#[test]
fn a_pattern_goes_with_any_size_and_rules() {
    let large: String =
        (0..256).map(|cell| if (cell % 16 + cell / 16 * 2) % 5 < 3 { 'x' } else { '.' }).collect();
    let full = "x".repeat(16);
    for (pattern, rules) in [
        (SMALL, "--variant diagonal"),
        (DENSE, "--variant anti-king"),
        (SMALL, "--regions random"),
        (DENSE, "--regions random --grade easy"),
        (&large, "--size 16"),
        (&full, "--size 4"),
    ] {
        let table = generate(&format!("-n 2 --format csv --pattern {pattern} {rules}"));
        let puzzles: Vec<&str> = table.lines().skip(1).map(|row| row.split(',').next().unwrap()).collect();
        assert_eq!(shapes(&puzzles.join("\n")), [pattern.into()].into());
        assert_unique(&table, 2, "backtrack");
    }
}

#[test]
fn a_hopeless_pattern_is_an_error() {
    let (few, two_rows) = ("x".repeat(16) + &".".repeat(65), "x".repeat(63) + &".".repeat(18));
    for (pattern, more, cause) in [
        (&few[..], "-q", "has 16 givens, and one solution needs 17 or more"),
        (&two_rows, "-q", "rows 8 and 9 are empty"),
        // No 4x4 puzzle has three givens, which only a search shows.
        ("x.....x......x..", "-q", "no puzzle with one solution turned up"),
        ("xx.xxxxxxxx.xxxx", "--grade=hard", "no puzzle rated 2.6 to 4.4 turned up"),
        (SMALL, "--size=9", "36 cells, 81 expected"),
        (SMALL, "--symmetry", "cannot be used with"),
        ("data/easy.txt", "-q", "a pattern is one board, not 2000"),
    ] {
        let ran = xdoku(&["generate", "--pattern", pattern, more], "");
        assert!(ran.status == 2 && ran.stdout.is_empty() && ran.stderr.contains(cause), "{}", ran.stderr);
    }
    let generator = Generator::new(&Rules::classic(), 1).with_pattern(&"1..4....2......3".parse().unwrap());
    assert!(generator.generate(&mut Engine::default(), 0..1).is_err());
}

#[test]
fn a_pattern_may_be_a_picture_or_any_board() {
    for text in [
        "1..4....2......3",
        "1001000010000001",
        "#--#\n----\n#---\n---#\n",
        "*-----*\n|X.|.X|\n|..|..|\n|--+--|\n|X.|..|\n|..|.X|\n*-----*",
        "# my pattern x\nBox six\n#..#\n....\n#...\n...#\n",
        "x,,,x\r\n,,,\r\nx,,,\r\n,,,x\r\n",
        r#"{"puzzle": "4..1....2......3"}"#,
        "[[4, 0, 0, 4], [0, 0, 0, 0], [4, 0, 0, 0], [0, 0, 0, 2]]",
    ] {
        let pattern = read_pattern(text.as_bytes(), &ReadOptions::default()).unwrap();
        assert_eq!(shapes(&pattern.to_string()), ["x..x....x......x".into()].into(), "{text}");
    }
}

fn regions(puzzle: &Grid) -> Vec<Vec<usize>> {
    let blocks = puzzle.rules().houses().iter().filter(|house| house.kind() == HouseKind::Block);
    blocks.map(|house| house.cells().to_vec()).collect()
}

#[test]
fn random_regions_are_new_for_each_puzzle_and_follow_a_half_turn() {
    for side in [6, 7, 9] {
        let rules = Rules::new(Shape::with_side(side).unwrap());
        let generator =
            Generator::new(&rules, 1).with_random_regions(true).with_symmetry(Symmetry::Rotate180);
        let generator = generator.with_givens(side * side / 2..=side * side).with_spread(true);
        let made = generator.generate(&mut Engine::default(), 0..3).unwrap();
        let mut maps: HashSet<_> = [regions(&Grid::empty(&rules))].into();
        for made in made {
            let map = regions(made.puzzle());
            let turned = |cells: &Vec<usize>| cells.iter().rev().map(|cell| side * side - 1 - cell).collect();
            assert!(made.solution().is_solution_of(made.puzzle()));
            assert!(map.iter().all(|cells| map.contains(&turned(cells))) && maps.insert(map));
        }
    }
}

#[test]
fn random_regions_are_written_with_each_puzzle() {
    for format in ["line", "grid", "csv", "jsonl", "fpuzzles"] {
        assert_unique(
            &generate(&format!("-n 3 --size 6 --regions random --format {format}")),
            3,
            "backtrack",
        );
    }
    for flags in
        ["--size 4", "--size 5", "--size 6 --variant anti-king", "--variant diagonal", "--grade hard"]
    {
        assert_unique(&generate(&format!("-n 2 --regions random --format csv {flags}")), 2, "auto");
    }
    assert_unique(&generate("--regions random --size 16 --givens 180 --spread"), 1, "dlx");
    assert_eq!(
        generate("-n 6 --size 6 --regions random -j 1"),
        generate("-n 6 --size 6 --regions random -j 3 -s sat")
    );
    assert!(xdoku(&["solve", "--regions", "random", PUZZLE], "").stderr.contains("is for generate"));
}
