//! Overlapping grids and rectangles, as people save them and as they are written back.

use crate::common::*;
use xdoku::format::{ReadOptions, Reader};
use xdoku::{Cell, Engine, Grid, Layout, Rules, Shape};
use xdoku_sudoku::make::Generator;

/// Two puzzles with two fifths of their cells given.
fn puzzles(layout: Layout) -> Vec<Grid<'static>> {
    let rules = Rules::new(Shape::with_layout(layout).unwrap());
    let givens = rules.shape().area() * 2 / 5;
    let generator = Generator::new(&rules, 1).with_givens(givens..=givens).with_spread(true);
    generator
        .generate(&mut Engine::default(), 0..2)
        .unwrap()
        .iter()
        .map(|made| made.puzzle().clone())
        .collect()
}

/// The rows of a puzzle, with these marks for a hole and a blank, and this between two marks.
fn drawn(puzzle: &Grid, [hole, blank, between]: [&str; 3]) -> String {
    let mark = |&digit: &u8| if digit == 0 { blank.into() } else { digit.to_string() };
    let marks = puzzle.shape().framed(&puzzle.cells().iter().map(mark).collect::<Vec<_>>(), hole.into());
    marks.chunks(puzzle.shape().columns()).map(|row| row.join(between) + "\n").collect()
}

/// Each of its grids on a line.
fn grids_of(puzzle: &Grid) -> Vec<String> {
    let grid = |&(top, left): &(usize, usize)| {
        (0..81).map(|cell| puzzle[(top + cell / 9, left + cell % 9)].to_string()).collect()
    };
    puzzle.shape().layout().corners().iter().map(grid).collect()
}

fn read_as(layout: Option<Layout>, text: &str) -> Vec<String> {
    let mut options = ReadOptions::default();
    options.layout = layout;
    read_all(Reader::from_bytes(text, &options))
}

#[test]
fn overlapping_grids_are_read_however_they_are_drawn() {
    let styles = [
        [" ", ".", ""],
        [" ", "0", " "],
        [" ", "-", ""],
        [".", ".", ""],
        ["0", "0", ","],
        ["-", "-", " "],
        ["#", ".", ""],
        ["x", "0", ""],
        ["", "", ","],
        ["-1", "0", " "],
    ];
    for layout in Layout::OVERLAPPING {
        let puzzles = puzzles(layout);
        let expected: Vec<String> = puzzles.iter().map(Grid::to_string).collect();
        let check = |write: &dyn Fn(&Grid) -> String| {
            let text: String = puzzles.iter().map(write).collect();
            assert_eq!(read_as(None, &text), expected, "{text}");
            assert_eq!(read_as(Some(layout), &text), expected, "{text}");
        };
        for style in styles {
            check(&|puzzle| drawn(puzzle, style) + "\n");
        }
        let spaced = |puzzle: &Grid| drawn(puzzle, [" ", ".", ""]);
        check(&|puzzle| spaced(puzzle));
        check(&|puzzle| format!("Puzzle of the day\r\n{}\r\n", spaced(puzzle).replace('\n', "\r\n")));
        check(&|puzzle| format!("{puzzle}\n"));
        check(&|puzzle| format!("p12 {puzzle} easy\n"));
        check(&|puzzle| drawn(puzzle, ["0", "0", ""]).replace('\n', "") + "\n");
        check(&|puzzle| format!("{{\"puzzle\": {:?}, \"variant\": \"{layout}\"}}\n", spaced(puzzle)));
        check(&|puzzle| {
            let framed = puzzle.shape().framed(puzzle.cells(), 0);
            format!("{{\"grid\": {:?}}}\n", framed.chunks(puzzle.shape().columns()).collect::<Vec<_>>())
        });
        for between in ["", "\n"] {
            let text: String = puzzles.iter().map(|puzzle| grids_of(puzzle).join(between) + "\n").collect();
            assert_eq!(read_as(Some(layout), &text), expected, "{text}");
        }
        assert_eq!(spaced(&puzzles[0]).parse(), Ok(puzzles[0].clone()));
    }
}

#[test]
fn a_damaged_samurai_is_malformed_and_spares_the_next() {
    let puzzles = puzzles(Layout::Samurai);
    let sound = drawn(&puzzles[1], [" ", ".", ""]);
    let check = |damaged: String, cause: &str| {
        assert_eq!(read_as(None, &format!("{damaged}\n{sound}")), [cause.into(), puzzles[1].to_string()]);
    };
    let rows: Vec<String> =
        drawn(&puzzles[0], [" ", ".", ""]).lines().map(|row| format!("{row}\n")).collect();
    let with_row =
        |place: usize, row: &str| [&rows[..place].concat(), row, &rows[place + 1..].concat()].concat();
    check(with_row(10, "      ........\n"), "11: a row of 8 cells, 9 expected on a samurai board");
    check(with_row(20, ""), "1: the grid on lines 1-20 has 20 rows, 21 expected");
    check(with_row(0, "..........5..........\n"), "1: 5 at r1c11 is outside the grids of a samurai");

    let mut grids = grids_of(&puzzles[0]);
    let other = if grids[2].starts_with('1') { "2" } else { "1" };
    grids[2].replace_range(..1, other);
    let found = read_as(Some(Layout::Samurai), &grids.join("\n"));
    assert_eq!(found, ["1: the 5 grids of a samurai differ where they overlap"]);
}

#[test]
fn four_grids_on_a_line_are_not_taken_for_one_board() {
    let ran = xdoku(&["unique", "-q"], grids_of(&puzzles(Layout::Butterfly)[0]).concat());
    assert_eq!(ran.stdout, "malformed\n");
    assert!(ran.stderr.contains("--layout butterfly"), "{}", ran.stderr);
}

#[test]
fn steps_and_tables_keep_to_the_digits_of_the_puzzle() {
    let from_zero = ".Shape~4x4~0-3.~R1C1_0~R1C2_1~R1C3_2~R2C1_2~R3C2_0~R4C4_0~R4C3_1~R2C3_0";
    let hint = xdoku(&["explain", "-q", "--next", "--format", "jsonl", from_zero], "").stdout;
    assert!(hint.contains("r2c2 is 3") && hint.contains("[[2,2,3]]"), "{hint}");

    let killer = ["generate", "-q", "--seed", "1", "--size", "4", "--variant", "killer", "--format", "csv"];
    let solution = |flags: &[&str]| xdoku(&[&killer, flags, &["--columns", "solution"]].concat(), "").stdout;
    assert_eq!(solution(&["--symbols", "0-3"]), solution(&[]));
}

#[test]
fn a_square_that_fits_several_layouts_needs_the_flag() {
    // A classic puzzle in the corner of 12×12 is a butterfly, and a 12×12 board too.
    let row = |row: usize| format!("{:.<12}", PUZZLE.get(9 * row..9 * row + 9).unwrap_or_default());
    let rows: Vec<String> = (0..12).map(row).collect();
    for text in [rows.join("\n"), rows.concat()] {
        let ran = xdoku(&["unique"], text.clone());
        assert_eq!(ran.stdout, "malformed\n");
        assert!(ran.stderr.contains("give --layout butterfly or --layout 12x12"), "{}", ran.stderr);
        for layout in ["butterfly", "12x12"] {
            // The blocks of a 12×12 board are 3×4, and one of those has a digit twice.
            let verdict = if layout == "butterfly" { "valid" } else { "invalid: digit 7 twice in block 8" };
            assert!(xdoku(&["validate", "--layout", layout], text.clone()).stdout.starts_with(verdict));
        }
    }
}

#[test]
fn every_format_gives_the_board_back() {
    let map = "1222222111113244441334443333";
    let mut kinds = vec![
        vec!["--layout", "4x6"],
        vec!["--layout", "6x6", "--symbols", "1-9", "--box", "3x3"],
        vec!["--layout", "4x7", "--regions", map],
    ];
    kinds.extend(["samurai", "butterfly"].map(|name| vec!["--layout", name, "--grade", "easy"]));
    for flags in kinds {
        let made = xdoku(&[&["generate", "-n", "2", "--seed", "1"], &flags[..]].concat(), "").stdout;
        assert_eq!(xdoku(&["unique"], made.clone()).stdout, "unique\nunique\n", "{flags:?}");
        let solutions = xdoku(&["solve"], made.clone()).stdout;
        for format in ["grid", "matrix", "csv", "jsonl"] {
            let written = xdoku(&["convert", "--format", format], made.clone()).stdout;
            assert_eq!(xdoku(&["solve"], written.clone()).stdout, solutions, "{written}");
        }
        let table = xdoku(&["solve", "--format", "csv"], made.clone()).stdout;
        assert_eq!(
            xdoku(&["score", "--answer", "solution"], table).stdout,
            "correct\ncorrect\n",
            "{flags:?}"
        );
        let marks = xdoku(&["marks"], made.clone()).stdout;
        assert_eq!(xdoku(&["solve"], marks).stdout, solutions, "{flags:?}");
        let first = made.lines().next().unwrap();
        let cover = xdoku(&["convert", "--format", "dlx"], first).stdout;
        assert_eq!(xdoku(&["cover", "--count"], cover).stdout, "1\n", "{flags:?}");
    }
}

#[test]
fn boards_of_several_layouts_share_one_output() {
    let lines = [
        format!("{} layout=samurai", puzzles(Layout::Samurai)[0]),
        format!("{PUZZLE} box=3x3"),
        format!("{} layout=butterfly", puzzles(Layout::Butterfly)[0]),
    ];
    for format in ["line", "csv", "jsonl"] {
        let written = xdoku(&["convert", "--format", format], lines.join("\n")).stdout;
        assert_eq!(xdoku(&["unique"], written.clone()).stdout, "unique\n".repeat(3), "{written}");
    }
}

#[test]
fn a_printed_samurai_has_each_given_in_its_place() {
    let puzzle = &puzzles(Layout::Samurai)[0];
    let svg = xdoku(&["convert", "--format", "svg"], puzzle.to_string()).stdout;
    let board = svg.split("class=\"board\"").nth(1).unwrap().split("</g>").next().unwrap();
    let mut seen = Grid::empty(puzzle.rules());
    for text in board.split("<text ").skip(1) {
        let parts: Vec<&str> = text.split(['"', '>', '<']).collect();
        let [column, row] = [1, 3].map(|part| parts[part].parse::<usize>().unwrap() / 100);
        assert!(puzzle.shape().index_of(Cell::new(row, column)).is_some());
        seen.set(row, column, parts[7].parse().unwrap());
    }
    assert_eq!(seen, *puzzle);
}

#[test]
fn what_is_not_defined_for_a_board_is_refused_by_name() {
    let samurai = puzzles(Layout::Samurai)[0].to_string();
    for (arguments, input, cause) in [
        ("count --estimate", &samurai[..], "an estimate is not defined for a samurai board"),
        (
            "unique --layout samurai --variant diagonal",
            &samurai,
            "diagonal is not defined for a samurai board",
        ),
        ("unique --layout sohei", &samurai, "369 cells, 288 expected"),
        ("rate", "1.....4. layout=2x4", "the scale has no techniques for a 2x4 board"),
        ("repair --symmetry diagonal", "1.....4. layout=2x4", "does not have the symmetry diagonal"),
        ("generate --layout samurai --regions random", "", "random regions are not made for a samurai board"),
        ("generate --layout 4x6 --box 3x2", "", "blocks of 3x2 do not fit a 4x6 board"),
        ("generate --layout 4x6 --symbols 1-5", "", "a 4x6 board takes 6 to 49 digits, not 5"),
    ] {
        let ran = xdoku(&arguments.split(' ').collect::<Vec<_>>(), input);
        assert_eq!(ran.status, 2, "{arguments}");
        assert!(ran.stderr.contains(cause), "{arguments}: {}", ran.stderr);
    }
}

#[test]
#[cfg(unix)]
fn an_outside_solver_of_samurai_is_believed() {
    let solver = format!("own={} solve -q --layout samurai", env!("CARGO_BIN_EXE_xdoku"));
    let flags =
        ["--mode", "first", "--strategy", "dlx", "--budget", "0.01", "--repeats", "2", "--timeout", "20"];
    let ran = xdoku(&[&["bench", "data/samurai.txt", "--external", &solver], &flags[..]].concat(), "");
    assert_eq!(ran.status, 0, "{}{}", ran.stdout, ran.stderr);
}

#[test]
#[cfg_attr(not(has_shared), ignore = "needs ../shared")]
fn published_overlapping_grids_have_their_stored_solutions() {
    for layout in Layout::OVERLAPPING {
        let path = shared(&format!("corpora/variants/overlapping/{layout}.jsonl"));
        let path = path.to_str().unwrap();
        assert_eq!(xdoku(&["unique", path], "").stdout, "unique\n".repeat(20));
        assert_eq!(xdoku(&["score", "--answer", "solution", path], "").stdout, "correct\n".repeat(20));
    }
}
