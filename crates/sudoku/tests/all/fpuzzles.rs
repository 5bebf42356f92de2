//! What f-puzzles and SudokuPad show of a puzzle that we write.

use serde_json::{Value, json};
use xdoku_sudoku::notation::fpuzzles::text_of;

use crate::common::*;

fn written(text: &str) -> Value {
    let puzzle: Grid = text.parse().unwrap();
    let json = text_of(&puzzle, None, Some(text)).unwrap();
    assert_eq!(json.parse(), Ok(puzzle));
    serde_json::from_str(&json).unwrap()
}

fn document(more: Value) -> Value {
    let mut document = json!({"size": 6, "grid": vec![vec![json!({}); 6]; 6]});
    document.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    document
}

#[test]
fn every_rule_that_they_do_not_draw_gets_one_picture() {
    let line = json!({"lines": [["R1C1", "R2C2", "R3C3"]]});
    let lines = "renban whispers nabner regionsumline entropicline modularline zipperline slowthermometer doublearrow lockout";
    let mut cases: Vec<_> = lines.split(' ').map(|key| (key, line.clone(), "line", "R3C3")).collect();
    cases.extend(
        ["xsum", "skyscraper"].map(|key| (key, json!({"cell": "R0C2", "value": "3"}), "text", "R0C2")),
    );
    cases.extend(
        ["rowindexer", "columnindexer", "boxindexer"]
            .map(|key| (key, json!({"cells": ["R2C2"]}), "rectangle", "R2C2")),
    );
    for (key, clue, kind, cell) in cases {
        let drawn = written(&document(json!({key: [clue]})).to_string());
        assert_eq!(drawn[kind].as_array().map(Vec::len), Some(1), "{drawn}");
        assert!(drawn[kind][0]["fromConstraint"].is_string(), "{drawn}");
        assert!(drawn[kind][0].to_string().contains(cell), "{drawn}");
        assert_eq!(written(&drawn.to_string()), drawn);
    }
}

#[test]
fn fog_colours_messages_and_the_setters_own_pictures_are_kept() {
    let mut source = document(json!({
        "renban": [{"lines": [["R1C1", "R1C2"]]}],
        "line": [{"lines": [["R1C1", "R1C2"]], "outlineC": "#123456", "width": 0.4, "isNewConstraint": true}],
        "fogofwar": ["R1C1"],
        "foglight": ["R2C2"],
        "successMessage": "Well done",
        "title": "Mist",
    }));
    source["grid"][0][0] = json!({"value": 2, "given": true, "c": "#FF0000"});
    source["grid"][5][4] = json!({"cArray": ["#00FF00", "#0000FF"]});
    assert_eq!(written(&source.to_string()), source);
}
