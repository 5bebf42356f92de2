//! A verdict on a record that may have a rule in words or pictures is given only on evidence.

use serde_json::{Value, json};
use xdoku::format::{ReadOptions, Reader};
use xdoku::pipeline::Pipeline;
use xdoku::task::{Canonical, Count, Neighbours, Rate, Shuffle, Solve};
use xdoku::{Grid, Grids, Verdict};

use crate::common::xdoku;

const UNIQUE: &str = "1..4....2......3";
const SOLUTION: &str = "1234341223414123";
const MULTIPLE: &str = "1...............";

/// A 4×4 f-puzzles document whose rules are in words, with some more keys.
fn doubtful(cells: &str, more: Value) -> String {
    let cell =
        |symbol: u8| if symbol == b'.' { json!({}) } else { json!({"value": symbol - b'0', "given": true}) };
    let rows: Vec<Vec<Value>> =
        cells.as_bytes().chunks(4).map(|row| row.iter().copied().map(cell).collect()).collect();
    let mut document =
        json!({"size": 4, "grid": rows, "ruleset": "Digits on the grey line rise from the bulb."});
    document.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    format!("{document}\n")
}

fn with_solution(cells: &str, solution: &str) -> String {
    doubtful(cells, json!({"solution": solution.parse::<Grid>().unwrap().cells()}))
}

fn with_cage(cells: &str) -> String {
    doubtful(cells, json!({"killercage": [{"cells": ["R1C1", "R1C2"], "value": "3"}]}))
}

fn caged_with_solution(solution: &str) -> String {
    let solution: Grid = solution.parse().unwrap();
    let cages = json!([{"cells": ["R1C1", "R1C2"], "value": "3"}]);
    doubtful(UNIQUE, json!({"killercage": cages, "solution": solution.cells()}))
}

#[test]
fn the_evidence_is_uniqueness_and_a_stored_solution_or_more_rules() {
    for (record, verdict, message) in [
        (with_solution(UNIQUE, SOLUTION), "unique", ""),
        (with_cage(UNIQUE), "unique", ""),
        (doubtful(UNIQUE, json!({})), "refused", "as read, it is unique, but no stored solution"),
        (with_solution(UNIQUE, "2134342113424213"), "refused", "its stored solution is another"),
        (caged_with_solution("1324423124133142"), "refused", "its stored solution is another"),
        (caged_with_solution("1324413224133243"), "unique", ""),
        (
            format!("# diagonal variant\n:0000:x:{}:112::\n", crate::common::PUZZLE),
            "refused",
            "no stored solution",
        ),
        (with_solution(MULTIPLE, SOLUTION), "refused", "as read, it is multiple"),
        (with_cage(MULTIPLE), "refused", "as read, it is multiple"),
        (doubtful("11..............", json!({})), "refused", "as read, it is invalid"),
    ] {
        let ran = xdoku(&["unique", "-q"], record.as_str());
        assert_eq!(ran.stdout.trim(), verdict, "{record}");
        assert_eq!(ran.status, if verdict == "refused" { 2 } else { 0 });
        assert!(ran.stderr.contains(message), "{}", ran.stderr);
        assert_eq!(ran.stderr.contains("--as-read"), verdict == "refused");
    }
}

#[test]
fn every_command_refuses_in_place_unless_it_is_asked_as_read() {
    let input = [with_cage(UNIQUE), with_cage(MULTIPLE), with_cage(UNIQUE)].concat();
    for command in [
        "solve",
        "unique",
        "count",
        "solutions",
        "validate",
        "minimal",
        "minimize",
        "repair",
        "marks",
        "convert",
    ] {
        let ran = xdoku(&[command, "-q"], input.as_str());
        let lines: Vec<&str> = ran.stdout.lines().collect();
        assert_eq!((ran.status, lines.len(), lines[1]), (2, 3, "refused"), "{command}: {}", ran.stderr);
        assert_ne!(lines[2], "refused", "{command}");
        assert!(
            !xdoku(&[command, "-q", "--as-read"], input.as_str()).stdout.contains("refused"),
            "{command}"
        );
    }
    for command in ["audit", "compare", "score"] {
        let ran = xdoku(&[command], input.as_str());
        assert_eq!(ran.status, 2, "{command}");
        assert!(ran.stderr.contains("1 refused"), "{command}: {}", ran.stderr);
    }
    assert_eq!(xdoku(&["candidates", "-", "0", "1"], with_cage(MULTIPLE)).status, 2);
    assert_eq!(xdoku(&["candidates", "-", "0", "1", "--as-read"], with_cage(MULTIPLE)).status, 0);
}

#[test]
fn the_library_refuses_too() {
    let counts = |pipeline: Pipeline| {
        let input = doubtful(MULTIPLE, json!({})) + &with_solution(UNIQUE, SOLUTION);
        let mut reader = Reader::from_bytes(input, &ReadOptions::default()).unwrap();
        let mut counts = Vec::new();
        let each = |count| {
            counts.push(count);
            Ok::<(), ()>(())
        };
        pipeline
            .for_each(&mut reader, &Count::default(), |_, found| found.map(|found| found.count()), each)
            .unwrap();
        counts
    };
    assert_eq!(counts(Pipeline::default()), [Err(Verdict::Refused), Ok(1)]);
    assert_eq!(counts(Pipeline::default().with_as_read(true)), [Ok(72), Ok(1)]);
}

#[test]
fn a_question_refuses_a_puzzle_that_it_is_not_defined_for() {
    let killer = Grids::from(&".Shape~4x4.Cage~3~R1C1~R1C2".parse::<Grid>().unwrap());
    let pipeline = Pipeline::default();
    let rectangle = Grids::from(&".Shape~4x6.~R1C1_1".parse::<Grid>().unwrap());
    assert_eq!(
        pipeline.map(&rectangle, &Rate::default(), |found| found.uniqueness()),
        Ok(vec![Verdict::Refused])
    );
    assert_eq!(pipeline.map(&killer, &Canonical, |found| found.err()), Ok(vec![Some(Verdict::Refused)]));
    assert_eq!(pipeline.map(&killer, &Shuffle::new(1), |found| found.grid().is_some()), Ok(vec![false]));
    assert_eq!(pipeline.map(&killer, &Solve::default(), |found| found.is_ok()), Ok(vec![true]));

    let ran = xdoku(&["rate", "-q", ".Shape~4x6.~R1C1_1", UNIQUE], "");
    assert_eq!((ran.status, ran.stdout.lines().next()), (2, Some("refused")));
    assert_eq!(ran.stdout.lines().count(), 2);
}

/// A task that takes its results in turn would give a refused record's to the next.
#[test]
fn a_refused_puzzle_is_not_in_the_batch() {
    let listed = |input: String| {
        let mut reader = Reader::from_bytes(input, &ReadOptions::default()).unwrap();
        let mut found = Vec::new();
        let each = |grid: Option<String>| {
            found.extend(grid);
            Ok::<(), ()>(())
        };
        let task = Neighbours::new(1, 1);
        Pipeline::default()
            .for_each(&mut reader, &task, |_, step| Some(step.ok()?.grid()?.to_string()), each)
            .unwrap();
        found
    };
    let alone = listed(with_solution(UNIQUE, SOLUTION));
    assert!(!alone.is_empty());
    assert_eq!(listed(doubtful("2..4....1......3", json!({})) + &with_solution(UNIQUE, SOLUTION)), alone);
}

#[test]
fn converting_needs_no_evidence_where_the_doubt_survives() {
    let record = doubtful(MULTIPLE, json!({}));
    for format in ["fpuzzles", "fpuzzles-link"] {
        let converted = xdoku(&["convert", "-q", "--format", format], record.as_str());
        assert_eq!((converted.status, converted.stderr.as_str()), (0, ""), "{format}");
        assert_eq!(xdoku(&["unique", "-q"], converted.stdout).stdout, "refused\n", "{format}");
    }
    for flags in [["--format", "line"], ["--format", "grid"], ["--columns", "verdict"]] {
        let converted = xdoku(&["convert", "-q", flags[0], flags[1]], record.as_str());
        assert_eq!(converted.status, 2, "{flags:?}");
        assert!(converted.stdout.ends_with("refused\n"), "{}", converted.stdout);
    }
}
