//! Rules that stand beside a puzzle: honoured, refused by name, or a doubt. No other field disturbs a record.

use serde_json::json;
use xdoku::format::{ReadOptions, Reader};
use xdoku::{Grid, Rules, Variant};

use crate::common::*;

/// For each record: `malformed: CAUSE`, `doubt: DOUBT`, `classic` or `other rules`.
fn judged(text: impl Into<Vec<u8>>) -> Vec<String> {
    let judge = |record: xdoku::format::Record| match (record.puzzle(), record.doubt()) {
        (Err(cause), _) => format!("malformed: {cause}"),
        (Ok(_), Some(doubt)) => format!("doubt: {doubt}"),
        (Ok(puzzle), None) if puzzle.rules().is_classic() => "classic".into(),
        (Ok(_), None) => "other rules".into(),
    };
    let mut found = Vec::new();
    let reader = Reader::from_bytes(text, &ReadOptions::default()).unwrap();
    reader.for_each(|records| found.extend(records.iter().map(judge))).unwrap();
    found
}

#[test]
fn a_field_is_judged_by_its_whole_name_and_its_value() {
    for (name, value, expected) in [
        ("consecutive_wins", json!(3), "classic"),
        ("arrow_version", json!("14.0.1"), "classic"),
        ("num_lines", json!(9), "classic"),
        ("excluded", json!(true), "classic"),
        ("symmetry", json!("diagonal"), "classic"),
        ("source", json!("The Killer Daily"), "classic"),
        ("title", json!("Killer 3"), "classic"),
        ("cages", json!([]), "classic"),
        ("variant", json!("Classic 9x9"), "classic"),
        ("rules", json!("Normal Sudoku rules apply."), "classic"),
        ("variant", json!("windoku"), "other rules"),
        ("rules", json!(["diagonal"]), "other rules"),
        ("cages", json!([{"sum": 3, "cells": [0, 1]}]), "malformed"),
        ("zipperLines", json!([[0, 1, 2]]), "malformed"),
        ("anti_knight", json!(true), "malformed"),
        ("variant", json!("argyle"), "malformed"),
        ("meta", json!({"thermos": [[0, 1]]}), "malformed"),
        ("is_diagonal", json!(true), "malformed"),
        ("areas", json!([{"sum": 3, "cells": [0, 1]}]), "malformed"),
        ("variant_name", json!("windoku"), "other rules"),
        ("notes", json!("anti-knight"), "doubt"),
        ("mode", json!("hyper"), "doubt"),
        ("rules", json!("No consecutive neighbours"), "doubt"),
        ("input_rules", json!("Digits rise along grey lines."), "doubt"),
        ("title", json!("Killer Sudoku 12"), "doubt"),
        ("name", json!("Futoshiki"), "doubt"),
        ("instruction", json!("Both diagonals hold each digit once."), "doubt"),
        ("visual_elements", json!([{"type": "lines"}]), "doubt"),
    ] {
        // The field is new to the second record, and known from the first.
        let record = json!({"puzzle": PUZZLE, name: value});
        let late = judged(format!("{}\n{record}\n", json!({"puzzle": PUZZLE})));
        assert_eq!(late[0], "classic");
        assert!(late[1].starts_with(expected), "{record}: {}", late[1]);
        let text = value.as_str().map_or(value.to_string(), String::from).replace('"', "\"\"");
        assert_eq!(judged(format!("puzzle,{name}\n{PUZZLE},\"{text}\"\n")), late[1..], "{record}");
    }
}

#[test]
fn a_title_that_names_a_variant_casts_doubt_on_every_later_puzzle() {
    let lines = format!("{PUZZLE}\n").repeat(9000);
    let found = judged(format!("{lines}\nDiagonal Sudoku\n{lines}"));
    assert_eq!(found.len(), 18_000);
    assert_eq!(found.iter().position(|found| found.starts_with("doubt")), Some(9000));
    assert_eq!(found.iter().rposition(|found| found == "classic"), Some(8999));
    assert_eq!(judged(format!("# made with diagonal symmetry\n{PUZZLE}\n")), ["classic"]);
}

#[test]
fn rules_beside_a_collection_are_those_of_all_its_records() {
    assert_eq!(
        judged(json!({"variant": "diagonal", "puzzles": [PUZZLE, PUZZLE]}).to_string()),
        ["other rules"; 2]
    );
}

#[test]
fn our_words_for_rules_follow_a_line_a_field_or_a_grid() {
    let diagonal = Rules::classic().with_variant(Variant::Diagonal).unwrap();
    assert_eq!(*format!("{PUZZLE} diagonal").parse::<Grid>().unwrap().rules(), diagonal);
    let rows: String = PUZZLE.as_bytes().chunks(9).map(|row| format!("{}\n", row.escape_ascii())).collect();
    for text in [
        format!("{PUZZLE} diagonal # 3.4\n{PUZZLE}\n"),
        format!("puzzle,id\n{PUZZLE} diagonal,1\n{PUZZLE},2\n"),
        format!("{rows}diagonal\n\n{rows}"),
    ] {
        assert_eq!(judged(text.clone()), ["other rules", "classic"], "{text}");
    }
}

#[test]
fn eliminations_are_applied_and_a_count_is_not_one() {
    // The puzzle's only solution has a 6 at r1c4.
    for (text, verdict) in [
        (format!(":0000:x:{PUZZLE}:614::"), "unsolvable"),
        (format!(":0000:x:{PUZZLE}:314::"), "unique"),
        (format!("{PUZZLE}:314 614"), "unsolvable"),
        (format!("puzzle,eliminations\n{PUZZLE},r1c4<>6"), "unsolvable"),
        (format!("{PUZZLE}:614"), "unique"),
        (format!(":0000:x:{PUZZLE}:61::"), "malformed"),
    ] {
        assert_eq!(xdoku(&["unique", "-q"], text.clone()).stdout.trim(), verdict, "{text}");
    }
}

#[test]
fn lines_of_iss_text_are_one_puzzle_or_several_or_an_error() {
    for (text, expected) in [
        (".StrictXV\n.Shape~4x4\n.~R1C1_1\n", Ok(1)),
        (".Cage~3~R1C1~R1C2\r.AntiKnight\r", Ok(1)),
        (".Shape~4x4.~R1C1_1\n.Shape~4x4.~R1C1_2\n", Ok(2)),
        (".AntiKing.~R1C1_1\n.AntiKing.~R1C1_2\n", Ok(2)),
        (".Shape~4x4.Thermo~R1C1~R1C2\n.Thermo~R2C1~R2C2.Thermo~R3C1~R3C2\n", Err(true)),
    ] {
        let count = Reader::from_bytes(text, &ReadOptions::default()).and_then(Reader::count);
        assert_eq!(count.map_err(|error| error.to_string().contains("one puzzle or")), expected, "{text}");
    }
}

#[test]
fn a_variant_that_is_named_around_the_records_casts_doubt() {
    let grid: String = (0..9).map(|row| format!("{}\n", &PUZZLE[9 * row..][..9])).collect();
    for text in [
        format!("Killer Sudoku set,,\nid,puzzle,x\n1,{PUZZLE},a\n"),
        format!("# variant: diagonal\nid,puzzle\n1,{PUZZLE}\n"),
        format!("Thermo\n{grid}"),
        format!("{grid}\nCages:\n10 r1c1 r1c2\n"),
        format!("<killer><p>{PUZZLE}</p></killer>"),
        json!({"diagonal": [PUZZLE, PUZZLE]}).to_string(),
        json!({"killer": [{"puzzle": PUZZLE}]}).to_string(),
    ] {
        assert!(judged(text.as_str())[0].starts_with("doubt"), "{text}");
    }
}

#[test]
fn only_a_field_with_the_name_of_a_map_is_one() {
    let rows: Vec<usize> = (0..81).map(|cell| cell / 9).collect();
    let mut map = rows.clone();
    map.swap(0, 17);
    for (name, value, expected) in [
        ("row_ids", &rows, "classic"),
        ("map", &map, "other rules"),
        ("layer", &map, "doubt"),
        ("cages", &map, "malformed"),
    ] {
        let found = judged(json!({"puzzle": PUZZLE, name: value}).to_string());
        assert!(found[0].starts_with(expected), "{name}: {found:?}");
    }
}

#[test]
fn a_variant_that_is_named_among_the_records_is_never_passed_over() {
    for text in [
        format!("id,puzzle\n# Diagonal Sudoku\n1,{PUZZLE}\n"),
        format!("# Diagonal Sudoku\n{}\n", json!({"puzzle": PUZZLE})),
    ] {
        assert!(judged(text.as_str())[0].starts_with("malformed"), "{text}");
    }
    for text in [
        format!("id,diagonal_sudoku\n1,{PUZZLE}\n"),
        format!("puzzle,game\n{PUZZLE},Diagonal Sudoku\n"),
        "puzzle,box\n....2.6.5....14....2.3..35........1.,3x2\n".into(),
    ] {
        assert!(judged(text.as_str())[0].starts_with("doubt"), "{text}");
    }
}

#[test]
fn a_caption_or_a_title_counts_only_for_its_own_puzzles() {
    let grid: String = (0..9).map(|row| format!("{}\n", &PUZZLE[9 * row..][..9])).collect();
    for text in [
        format!("{grid}Variant: diagonal\n\n{grid}Variant: none\n"),
        format!("Diagonal Sudoku\n{PUZZLE}\n\nClassic Sudoku\n{PUZZLE}\n"),
    ] {
        let found = judged(text.as_str());
        assert!(found[0].starts_with("doubt") && found[1] == "classic", "{found:?}");
    }
}
