//! Pictures of the rules that f-puzzles and SudokuPad do not draw by themselves.
//!
//! Those programs show a renban only if the document also has a `line` on its cells. The line's tag `fromConstraint` says
//! that it is the picture of a rule, and no rule of its own.

use serde_json::{Map, Value, json};

/// How a rule's clues are drawn.
#[derive(Clone, Copy)]
enum ClueStyle {
    Line,
    /// A line with a circle on its first cell.
    LineFromBulb,
    /// A line with a circle on each end.
    LineBetweenCircles,
    /// A line with a diamond on each end.
    LineBetweenDiamonds,
    /// A number outside the board, in a circle.
    RingedNumber,
    /// A number outside the board.
    Number,
    /// Tinted cells.
    Tint,
}

/// Each rule's key, its tag, its picture, and the colour that setters usually give it.
const UNDRAWN: [(&str, &str, ClueStyle, &str); 15] = [
    ("renban", "Renban", ClueStyle::Line, "#F067F0"),
    ("whispers", "Whispers", ClueStyle::Line, "#67F067"),
    ("nabner", "Nabner", ClueStyle::Line, "#C9C883"),
    ("regionsumline", "Region Sum Line", ClueStyle::Line, "#2ECBFF"),
    ("entropicline", "Entropic Line", ClueStyle::Line, "#FFCCAA"),
    ("modularline", "Modular Line", ClueStyle::Line, "#33BBAA"),
    ("zipperline", "Zipper Line", ClueStyle::Line, "#B8A0E8"),
    ("slowthermometer", "Slow Thermometer", ClueStyle::LineFromBulb, "#E0B070"),
    ("doublearrow", "Double Arrow", ClueStyle::LineBetweenCircles, "#A0A0A0"),
    ("lockout", "Lockout", ClueStyle::LineBetweenDiamonds, "#7090E0"),
    ("xsum", "X Sum", ClueStyle::RingedNumber, "#000000"),
    ("skyscraper", "Skyscraper", ClueStyle::Number, "#000000"),
    ("rowindexer", "Row Indexer", ClueStyle::Tint, "#7CC0F0"),
    ("columnindexer", "Column Indexer", ClueStyle::Tint, "#F08080"),
    ("boxindexer", "Box Indexer", ClueStyle::Tint, "#80D080"),
];

/// Draws each clue of those rules, unless the document has a picture of it already.
pub(super) fn add_missing(document: &mut Map<String, Value>) {
    let original = document.clone();
    for (key, tag, picture, colour) in UNDRAWN {
        for clue in list(&original, key).iter().filter(|clue| !is_drawn(clue, &original)) {
            for (kind, mut drawing) in picture.of(clue, colour) {
                drawing["fromConstraint"] = tag.into();
                if let Value::Array(drawings) = document.entry(kind).or_insert(json!([])) {
                    drawings.push(drawing);
                }
            }
        }
    }
}

fn list<'a>(document: &'a Map<String, Value>, key: &str) -> &'a [Value] {
    document.get(key).and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

/// The names of all the cells that a clue or a drawing is on.
fn cells_of(item: &Value) -> Vec<&Value> {
    let lines = item["lines"].as_array().into_iter().flatten().chain([&item["cells"]]);
    lines.filter_map(Value::as_array).flatten().chain(item.get("cell")).collect()
}

/// Whether one drawing of the clue's kind passes through all its cells.
fn is_drawn(clue: &Value, document: &Map<String, Value>) -> bool {
    let kinds: &[&str] =
        if clue.get("lines").is_some() { &["line"] } else { &["circle", "rectangle", "text", "cage"] };
    let is_tagged = |drawing: &Value| clue.get("cells").is_none() || drawing.get("fromConstraint").is_some();
    let covers = |drawing: &Value| {
        let drawn = cells_of(drawing);
        cells_of(clue).iter().all(|cell| drawn.contains(cell))
    };
    kinds.iter().flat_map(|kind| list(document, kind)).any(|drawing| is_tagged(drawing) && covers(drawing))
}

impl ClueStyle {
    /// The drawings of one clue, each with the key that it goes under.
    fn of(self, clue: &Value, colour: &str) -> Vec<(&'static str, Value)> {
        let cells = cells_of(clue);
        let first = cells[0];
        let last = cells[cells.len() - 1];
        let line = ("line", json!({"lines": clue["lines"], "outlineC": colour, "width": 0.25}));
        let shape = |cell: &Value, fill: &str, size: f64| json!({"cells": [cell], "baseC": fill, "outlineC": colour, "fontC": "#000000", "width": size, "height": size});
        let circle = |cell| ("circle", shape(cell, "#FFFFFF", 0.8));
        let diamond = |cell| {
            let mut square = shape(cell, "#FFFFFF", 0.6);
            square["angle"] = 45.into();
            ("rectangle", square)
        };
        let number =
            ("text", json!({"cells": [first], "value": clue["value"], "fontC": colour, "size": 0.6}));
        match self {
            Self::Line => vec![line],
            Self::LineFromBulb => vec![line, ("circle", shape(first, colour, 0.7))],
            Self::LineBetweenCircles => vec![line, circle(first), circle(last)],
            Self::LineBetweenDiamonds => vec![line, diamond(first), diamond(last)],
            Self::RingedNumber => vec![circle(first), number],
            Self::Number => vec![number],
            Self::Tint => vec![("rectangle", shape(first, &format!("{colour}60"), 1.0))],
        }
    }
}
