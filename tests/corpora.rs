//! Public data sets with known answers. They are other people's, so each test skips if they are not beside the
//! repository.

use std::collections::HashSet;
use std::fs;

use crate::common::*;

fn on(path: &std::path::Path, arguments: &[&str]) -> Ran {
    xdoku(&[arguments, &[path.to_str().unwrap()]].concat(), "")
}

fn table(path: &std::path::Path) -> Vec<Vec<String>> {
    fs::read_to_string(path)
        .unwrap()
        .lines()
        .skip(1)
        .map(|row| row.split('\t').map(String::from).collect())
        .collect()
}

fn tally(output: &str) -> [usize; 3] {
    ["unique", "multiple", "unsolvable"].map(|verdict| output.lines().filter(|&line| line == verdict).count())
}

#[test]
#[cfg_attr(not(has_shared), ignore = "needs ../shared")]
fn the_9x9_corpora_get_their_verdicts() {
    let corpora = shared("corpora");
    for row in table(&corpora.join("verdicts.tsv")) {
        assert_eq!(
            tally(&on(&corpora.join(&row[0]), &["unique"]).stdout).map(|count| count.to_string()),
            row[1..],
            "{}",
            row[0]
        );
    }
}

#[test]
#[cfg_attr(not(has_shared), ignore = "needs ../shared")]
fn the_other_sizes_get_their_verdicts() {
    let corpora = shared("corpora");
    for (name, expected) in [
        ("4x4/black-phoenix-288.csv", [288, 0, 0]),
        ("4x4/d1-test.csv", [376, 124, 0]),
        ("4x4/vu-4x4.txt", [100, 0, 0]),
        ("16x16/vu-16x16.txt", [100, 0, 0]),
        ("16x16/inst16x16_70_2.txt", [1, 0, 0]),
        ("16x16/inst16x16_45_0.txt", [0, 1, 0]),
        ("25x25/inst25x25_70_0.txt", [1, 0, 0]),
        ("25x25/inst25x25_45_4.txt", [0, 1, 0]),
        ("25x25/braces-25x25.txt", [1, 0, 0]),
        ("other/6x6.txt", [0, 1, 0]),
        ("other/8x8.txt", [1, 0, 0]),
        ("other/10x10.txt", [1, 0, 0]),
        ("other/jigsaw-1.puzzle", [1, 0, 0]),
    ] {
        assert_eq!(tally(&on(&corpora.join(name), &["unique"]).stdout), expected, "{name}");
    }
    let twelve = corpora.join("other/12x12.txt");
    assert!(on(&twelve, &["unique"]).stderr.contains("try --box 2x6"));
    assert_eq!(on(&twelve, &["unique", "--box", "2x6"]).stdout, "multiple\n");
}

#[test]
#[cfg_attr(not(has_shared), ignore = "needs ../shared")]
fn the_edge_cases_get_their_verdicts_and_counts() {
    let edge = shared("forms/edge.tsv");
    let rows = table(&edge);
    for strategy in ["auto", "sliced", "dlx"] {
        let (verdicts, counts) = (
            on(&edge, &["unique", "-s", strategy]).stdout,
            on(&edge, &["count", "--limit", "100000", "-s", strategy]).stdout,
        );
        assert_eq!(
            verdicts.lines().collect::<Vec<_>>(),
            rows.iter().map(|row| &row[2]).collect::<Vec<_>>(),
            "{strategy}"
        );
        assert_eq!(
            counts.lines().collect::<Vec<_>>(),
            rows.iter().map(|row| &row[if row[2] == "invalid" { 2 } else { 3 }]).collect::<Vec<_>>()
        );
    }
    rows.iter()
        .for_each(|row| assert_eq!(xdoku(&["unique", &row[0]], "").stdout.trim(), row[2], "{}", row[1]));
}

#[test]
#[cfg_attr(not(has_shared), ignore = "needs ../shared")]
fn known_counts_are_met() {
    let path = shared("corpora/9x9/tdoku-known-counts.txt");
    let expected: String = fs::read_to_string(&path)
        .unwrap()
        .lines()
        .map(|line| format!("{}\n", line.split(':').nth(1).unwrap()))
        .collect();
    assert_eq!(on(&path, &["count"]).stdout.replace("invalid", "0"), expected);
}

#[test]
#[cfg_attr(not(has_shared), ignore = "needs ../shared")]
fn compare_finds_the_one_wrong_solution() {
    let path = shared("corpora/9x9/one-wrong-solution.csv");
    let ran = on(&path, &["compare"]);
    assert!(
        ran.status == 1
            && ran.stdout.contains(".csv:2: the stored solution is wrong")
            && ran.stdout.ends_with("799 agree, 1 disagree\n")
    );
}

#[test]
#[cfg_attr(not(has_shared), ignore = "needs ../shared")]
fn published_minimal_puzzles_are_minimal_and_distinct() {
    let corpora = shared("corpora/9x9");
    assert_eq!(on(&corpora.join("minimal-39-clue.txt"), &["minimal"]).stdout, "minimal\n".repeat(2650));
    assert_eq!(
        on(&corpora.join("17-clue.txt"), &["canonical"]).stdout.lines().collect::<HashSet<_>>().len(),
        49_158
    );
}

#[test]
#[cfg_attr(not(has_shared), ignore = "needs ../shared")]
fn one_board_is_printed_byte_for_byte() {
    let examples = shared("examples");
    let expected = |name: &str| fs::read_to_string(examples.join(name)).unwrap();
    assert_eq!(
        on(&examples.join("board.txt"), &["solve", "--format", "grid"]).stdout,
        expected("board.solved.grid")
    );
    for (name, row, column) in [("s01a", "3", "5"), ("s02a", "0", "0")] {
        let (board, answer) = (examples.join(format!("{name}.p1")), tempfile::NamedTempFile::new().unwrap());
        let ran =
            xdoku(&["candidates", board.to_str().unwrap(), row, column, answer.path().to_str().unwrap()], "");
        assert_eq!(ran.stdout, expected(&format!("{name}-{row}-{column}.stdout")));
        assert_eq!(fs::read_to_string(&answer).unwrap(), expected(&format!("{name}.answer.csv")));
    }
}
