//! What the command writes, it reads back with the same rules, values and doubts.

use std::io::Write;

use serde_json::{Value, json};

use crate::common::{PUZZLE, SOLUTION, command, xdoku};

const SMALL: &str = "1..4....2......3";

/// Standard output as bytes, from a run that succeeds.
fn written(arguments: &[&str], input: &str) -> Vec<u8> {
    let mut child = command(arguments).arg("-q").spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn objects(file: Vec<u8>) -> Vec<Value> {
    let ran = xdoku(&["convert", "-q", "--format", "jsonl"], file);
    assert_eq!((ran.status, ran.stderr.as_str()), (0, ""));
    ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_puzzles_own_rules_survive_every_format_that_takes_it() {
    let marks = format!("12..{}\n", "1234".repeat(15));
    let two_sizes = format!("{PUZZLE}\n{SMALL} box=2x2\n");
    for (lines, formats) in [
        ("1..4............ diagonal\n", "line grid matrix csv jsonl parquet npz"),
        ("1..4....2....... 1112122233443344\n", "line grid matrix csv jsonl parquet npz"),
        ("12.................................. box=3x2\n", "line grid matrix csv jsonl parquet npz"),
        (&marks, "line grid matrix csv jsonl parquet"),
        (&two_sizes, "line grid csv jsonl parquet"),
    ] {
        for format in formats.split(' ') {
            let back = xdoku(&["convert", "-q"], written(&["convert", "--format", format], lines));
            assert_eq!(back.stdout, lines, "{format}: {}", back.stderr);
        }
        let refused = xdoku(&["convert", "--format", "npy"], lines);
        assert_eq!((refused.status, refused.stdout.as_str()), (2, ""), "{lines}");
    }
}

#[test]
fn fields_on_a_line_pass_for_neither_rules_nor_verdicts() {
    let table = format!("id,puzzle,shape,seen,rules\n7,{SMALL},windoku,unique,\n8,{SMALL},,x,diagonal\n");
    let lines = xdoku(&["convert", "-q", "--distinct", "--as-read"], table).stdout;
    assert_eq!(lines, format!("7 {SMALL} # windoku unique\n8 {SMALL} diagonal # x\n"));
    assert_eq!(xdoku(&["convert", "-q", "--as-read"], lines).stdout, format!("{SMALL}\n{SMALL} diagonal\n"));
}

#[test]
fn what_comes_too_late_for_a_column_is_in_the_puzzle() {
    let plain = format!("{SMALL}\n").repeat(20_000);
    let lines = format!("{plain}{SMALL} diagonal\n{}\n", &SMALL[1..]);
    let table = xdoku(&["convert", "-q", "--format", "csv"], lines).stdout;
    let last: Vec<&str> = table.lines().skip(20_001).collect();
    assert_eq!(last, [format!("{SMALL} diagonal,,"), format!("{},malformed,", &SMALL[1..])]);
    let back = xdoku(&["convert", "-q"], table).stdout;
    assert_eq!(back.strip_prefix(&plain), Some(format!("{SMALL} diagonal\nmalformed\n").as_str()));
}

#[test]
fn a_doubt_survives_a_format_that_keeps_the_text() {
    let record = json!({"puzzle": SMALL, "rules": "Digits on a grey line rise from the bulb."}).to_string();
    for format in ["csv", "tsv", "jsonl", "json", "parquet"] {
        let file = written(&["convert", "--format", format], &record);
        assert_eq!(xdoku(&["unique", "-q"], file).stdout, "refused\n", "{format}");
    }
    let refused = xdoku(&["solve", "-q", "--format", "csv"], record).stdout;
    assert!(refused.contains(&format!("\n{SMALL},refused,,")), "{refused}");
    assert_eq!(xdoku(&["unique", "-q"], refused).stdout, "refused\n");
}

#[test]
fn an_npz_has_the_columns_beside_the_boards() {
    let record = json!({"puzzle": PUZZLE, "name": "é/x", "score": 2.5, "rank": -3, "seen": true}).to_string();
    let rated = &objects(written(&["rate", "--format", "jsonl"], &record))[0];
    let back = &objects(written(&["rate", "--format", "npz"], &record))[0];
    for name in ["puzzle", "rating", "grade", "technique", "name", "score", "rank", "seen"] {
        assert_eq!(back[name], rated[name], "{name}");
    }
}

#[test]
fn nested_values_come_back_from_parquet_as_they_were() {
    let record = json!({"puzzle": SMALL, "source": {"book": "A", "pages": [1, 2]}}).to_string();
    let explained = &objects(written(&["explain", "--format", "jsonl"], &record))[0];
    let back = &objects(written(&["explain", "--format", "parquet"], &record))[0];
    assert!(explained["steps"].is_array());
    assert_eq!(back["steps"], explained["steps"]);
    assert_eq!(back["source"], explained["source"]);
}

#[test]
fn a_column_about_the_old_cells_is_marked_beside_a_new_puzzle() {
    let table = format!("puzzle,solution,marks,grade\n{PUZZLE},{SOLUTION},x,easy\n");
    let shuffled = xdoku(&["shuffle", "-q", "--seed", "1", "--format", "csv"], table).stdout;
    assert_eq!(
        shuffled.lines().next(),
        Some("puzzle,verdict,solution,input_marks,grade,input_solution,input_puzzle")
    );
}

#[test]
fn a_puzzle_that_was_not_made_in_time_is_no_blank_board() {
    let ran = xdoku(
        &["generate", "-q", "--seed", "1", "--size", "25", "--timeout", "0.001", "--format", "csv"],
        "",
    );
    assert_eq!(ran.stdout, "puzzle,verdict,solution\n,timeout,\n");
}

#[test]
fn a_bad_record_stays_bad_in_any_table() {
    let records = [
        json!({"puzzle": PUZZLE}).to_string(),
        json!({"solution": SOLUTION}).to_string(),
        format!("{{\"puzzle\": \"{PUZZLE}\""),
        json!({"puzzle": PUZZLE, "cages": [[3, "r1c1"]]}).to_string(),
        json!({"puzzle": PUZZLE, "title": "Killer Sudoku"}).to_string(),
        json!({"puzzle": ""}).to_string(),
    ];
    for flags in [["--format", "csv"], ["--format", "jsonl"], ["--columns", "puzzle"]] {
        let table = xdoku(&["solve", "-q", flags[0], flags[1]], records.join("\n")).stdout;
        let verdicts = xdoku(&["unique", "-q"], table.as_str()).stdout.replace("refused", "malformed");
        assert_eq!(verdicts, format!("unique\n{}", "malformed\n".repeat(5)), "{table}");
    }
}

#[test]
fn a_null_is_an_empty_field_of_csv() {
    let record = json!({"puzzle": SMALL, "note": null}).to_string();
    assert_eq!(written(&["convert", "--columns", "note,givens"], &record), b"note,givens\n,4\n");
}
