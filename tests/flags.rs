//! Flags whose results can be told from the rules alone, with no public data set.

use crate::common::*;
use xdoku::Grid;

#[test]
fn solve_any_gives_a_true_solution_and_claims_no_more() {
    let puzzle = format!("{}{}", &PUZZLE[..30], ".".repeat(51));
    let ran = xdoku(&["solve", "--any", "--format", "csv", &puzzle], "");
    let row: Vec<&str> = ran.stdout.lines().nth(1).unwrap().split(',').collect();
    assert_eq!((ran.status, row[1]), (0, "solved"));
    assert!(row[2].parse::<Grid>().unwrap().is_solution_of(&puzzle.parse().unwrap()));
}

#[test]
fn a_search_that_can_not_end_times_out_and_its_neighbours_are_answered() {
    let ran = xdoku(&["count", "--timeout", "0.5"], format!("{PUZZLE}\n{}\n{PUZZLE}\n", ".".repeat(81)));
    assert_eq!((ran.status, ran.stdout.as_str()), (1, "1\ntimeout\n1\n"));
}

#[test]
fn regions_replace_the_blocks_whether_typed_or_in_a_file() {
    // With rows for regions, the solutions are the Latin squares of order 4.
    let (map, empty) = ("AAAABBBBCCCCDDDD", ".".repeat(16));
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "A A A A\nB B B B\nC C C C\nD D D D\n").unwrap();
    assert_eq!(xdoku(&["count", &empty], "").stdout, "288\n");
    for regions in [map, file.path().to_str().unwrap()] {
        assert_eq!(xdoku(&["count", "--regions", regions, &empty], "").stdout, "576\n");
    }
}

#[test]
fn symbols_are_read_and_written_as_listed() {
    assert_eq!(xdoku(&["solve", "--symbols", "WXYZ"], "W..Z....X......Y\n").stdout, "WXYZYZWXXYZWZWXY\n");
    assert_eq!(xdoku(&["solve", "--symbols", "0-3"], "0..3....1......2\n").stdout, "0123230112303012\n");
}

#[test]
fn minimal_names_exactly_the_givens_that_could_go() {
    let minimal = xdoku(&["minimize", PUZZLE], "").stdout;
    assert_eq!(xdoku(&["minimal"], minimal.clone()).stdout, "minimal\n");

    let cell = minimal.find('.').unwrap();
    let padded = format!("{}{}{}", &minimal[..cell], &SOLUTION[cell..=cell], &minimal[cell + 1..81]);
    let givens: Vec<usize> = (0..81).filter(|&cell| padded.as_bytes()[cell] != b'.').collect();
    let thinned: String =
        givens.iter().map(|&cell| format!("{}.{}\n", &padded[..cell], &padded[cell + 1..])).collect();
    let verdicts = xdoku(&["unique", "-s", "dlx"], thinned).stdout;
    let spare = givens.iter().zip(verdicts.lines()).filter(|(_, verdict)| *verdict == "unique");
    let named: String = spare.map(|(cell, _)| format!(" r{}c{}", cell / 9 + 1, cell % 9 + 1)).collect();
    let ran = xdoku(&["minimal", &padded], "");
    assert_eq!((ran.status, ran.stdout), (1, format!("redundant{named}\n")));
}

#[test]
fn bare_lines_are_the_same_whether_written_by_the_batch_or_by_the_record() {
    let folder = tempfile::tempdir().unwrap();
    let rejects = folder.path().join("rejects.csv");
    let input = format!("{PUZZLE}\n{}\n{PUZZLE}\n", ".".repeat(81));
    for (command, status) in [("solve", 0), ("unique", 1)] {
        let by_batch = xdoku(&[command], input.as_str());
        // A list of rejects needs each record's finding.
        let by_record = xdoku(&[command, "--rejects", rejects.to_str().unwrap()], input.as_str());
        assert_eq!(by_batch.stdout, by_record.stdout);
        assert_eq!([by_batch.status, by_record.status], [status; 2]);
        assert!(by_batch.stderr.starts_with("3 puzzles: 2 unique, 1 multiple;"), "{}", by_batch.stderr);
    }
}
