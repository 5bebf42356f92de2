//! From a puzzle to a document.

use serde_json::{Map, Value, json};

use super::syntax::{DIRECTIONS, DRAWINGS, METADATA_RULES};
use super::{drawings, read};
use crate::board::{Constraint, ConstraintKind, Grid, HouseKind, Relation, Rules, Shape};
use crate::notation::link::{self, Payload};
use crate::notation::setting::{allowed_in, column_of, moved, row_of, square};

/// The keys of a document that say how the puzzle is presented, beside its drawings.
const PRESENTATION: [&str; 11] = [
    "title",
    "author",
    "ruleset",
    "successMessage",
    "fogofwar",
    "foglight",
    "triggereffect",
    "metadata",
    "highlightConflicts",
    "disabledlogic",
    "truecandidatesoptions",
];
/// The keys of a cell that say which digits it may hold.
const DIGIT_KEYS: [&str; 3] = ["value", "given", "givenPencilMarks"];

/// The puzzle as one line of JSON, or the name of a rule that f-puzzles can't hold. If it came from a `source` in
/// this format, or from a link, it keeps that one's words, drawings, colours and fog.
pub fn text_of(puzzle: &Grid, solution: Option<&Grid>, source: Option<&str>) -> Result<String, String> {
    let rules = puzzle.rules();
    let shape = rules.shape();
    if !shape.is_ordinary() {
        return Err(shape.description().trim_start_matches("a ").into());
    } else if shape.lowest() == 0 {
        return Err("digits from 0".into());
    } else if !rules.has_houses() {
        return Err("board without rows and columns".into());
    }
    let mut writer = DocumentWriter { rules, document: Map::new() };
    writer.set("size", rules.shape().side());
    writer.set("grid", grid_of(puzzle)?);
    writer.houses();
    for constraint in rules.constraints() {
        writer.constraint(constraint).ok_or_else(|| constraint.kind.to_string())?;
    }
    if rules.has_constraints() {
        check(rules, &Value::from(writer.document.clone()).to_string())?;
    }
    let mut document = writer.document;
    if let Some(source) = source.and_then(document_in) {
        keep_presentation(source, &mut document);
    }
    drawings::add_missing(&mut document);
    if let Some(solution) = solution {
        document.insert("solution".into(), solution.cells().into());
    }
    Ok(Value::from(document).to_string())
}

/// Copies all that a source has beside its rules, its digits and its solution.
fn keep_presentation(source: Map<String, Value>, document: &mut Map<String, Value>) {
    let rows = document.get_mut("grid").and_then(Value::as_array_mut).into_iter().flatten();
    let cells = rows.filter_map(Value::as_array_mut).flatten();
    let old_rows = source.get("grid").and_then(Value::as_array).into_iter().flatten();
    for (cell, old) in cells.zip(old_rows.filter_map(Value::as_array).flatten()) {
        let is_look = |(key, _): &(&String, &Value)| *key != "region" && !DIGIT_KEYS.contains(&key.as_str());
        for (key, value) in old.as_object().into_iter().flatten().filter(is_look) {
            cell[key] = value.clone();
        }
    }
    let is_kept = |key: &str| PRESENTATION.contains(&key) || DRAWINGS.contains(&key);
    document.extend(source.into_iter().filter(|(key, _)| is_kept(key)));
    if let Some(Value::Object(metadata)) = document.get_mut("metadata") {
        metadata.retain(|key, _| key != "solution" && METADATA_RULES.iter().all(|(rule, _)| rule != key));
    }
}

/// The document that a text is, or is a link to.
pub fn document_in(source: &str) -> Option<Map<String, Value>> {
    match link::unpack(source.trim()) {
        Ok(Payload::Fpuzzles(json)) => serde_json::from_str(&json).ok(),
        _ => serde_json::from_str(source).ok(),
    }
}

/// Some keys depend on others, as a negative rule does on the dots. Reading them back shows whether they say the same.
fn check(rules: &Rules, json: &str) -> Result<(), String> {
    let again = read(json).map_err(|cause| format!("rules ({cause})"))?.grid;
    let lacking = |all: &[Constraint], others: &[Constraint]| {
        // Houses and extra regions stand in for each other.
        let lacks = |constraint: &&Constraint| {
            constraint.kind != ConstraintKind::ExtraRegion && !others.contains(constraint)
        };
        all.iter().find(lacks).map_or(Ok(()), |constraint| Err(constraint.kind.to_string()))
    };
    let ours = rules.constraints();
    let theirs = again.rules().constraints();
    lacking(ours, theirs).and(lacking(theirs, ours))
}

fn grid_of(puzzle: &Grid) -> Result<Value, String> {
    let rules = puzzle.rules();
    let shape = puzzle.shape();
    let usual = Shape::with_side(shape.side()).unwrap_or(shape);
    let mut cells = Vec::new();
    for (cell, allowed) in allowed_in(puzzle).into_iter().enumerate() {
        let mut fields = match puzzle.cells()[cell] {
            _ if allowed.is_empty() => return Err("cell with no candidate".into()),
            0 if allowed == shape.all_digits() => json!({}),
            0 => json!({"givenPencilMarks": allowed.iter().collect::<Vec<_>>()}),
            given => json!({"value": given, "given": true}),
        };
        if rules.block_of(cell) != usual.block_of(shape.cell(cell)) {
            fields["region"] = rules.block_of(cell).into();
        }
        cells.push(fields);
    }
    Ok(cells.chunks(shape.side()).collect())
}

struct DocumentWriter<'a> {
    rules: &'a Rules,
    document: Map<String, Value>,
}

impl DocumentWriter<'_> {
    fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.document.insert(key.into(), value.into());
    }

    #[inline(never)]
    fn push(&mut self, key: &str, item: Value) {
        if let Value::Array(items) = self.document.entry(key).or_insert(json!([]))
            && !items.contains(&item)
        {
            items.push(item);
        }
    }

    /// The name of the place one step back from a cell, which may be outside the board.
    fn name_before(&self, cell: usize, (down, right): (isize, isize)) -> String {
        let cell = self.rules.shape().cell(cell);
        format!("R{}C{}", cell.row() as isize + 1 - down, cell.column() as isize + 1 - right)
    }

    #[inline(never)]
    fn names(&self, cells: &[usize]) -> Vec<String> {
        cells.iter().map(|&cell| self.name_before(cell, (0, 0))).collect()
    }

    fn houses(&mut self) {
        let rules = self.rules;
        let has_boxes =
            !rules.is_jigsaw() && rules.shape().alternatives().any(|shape| shape == rules.shape());
        for house in rules.houses() {
            match house.kind() {
                HouseKind::Row | HouseKind::Column | HouseKind::Block => {}
                HouseKind::Diagonal => self.diagonal(house.cells()),
                HouseKind::DisjointGroup if has_boxes => self.set("disjointgroups", true),
                HouseKind::Window | HouseKind::DisjointGroup => {
                    self.push("extraregion", json!({"cells": self.names(house.cells())}))
                }
            }
        }
    }

    fn diagonal(&mut self, cells: &[usize]) {
        self.set(if cells[0] == 0 { "diagonal-" } else { "diagonal+" }, true);
    }

    /// `None` if it has no key.
    fn constraint(&mut self, Constraint { kind, cells }: &Constraint) -> Option<()> {
        let shape = self.rules.shape();
        let names = self.names(cells);
        let first = cells[0];
        let line = json!({"lines": [names]});
        let cell = json!({"cell": names[0]});
        let line_with = |value: &u8| json!({"lines": [names], "value": value.to_string()});
        let (key, clue) = match kind {
            ConstraintKind::Diagonal => {
                self.diagonal(cells);
                return Some(());
            }
            ConstraintKind::Pairs(relation) => {
                return cells.chunks(2).try_for_each(|pair| self.pair(*relation, pair));
            }
            ConstraintKind::Cage(None) => ("killercage", json!({"cells": names})),
            ConstraintKind::Cage(Some(total)) => {
                ("killercage", json!({"cells": names, "value": total.to_string()}))
            }
            ConstraintKind::ExtraRegion => ("extraregion", json!({"cells": names})),
            ConstraintKind::Odd => ("odd", cell),
            ConstraintKind::Even => ("even", cell),
            ConstraintKind::Minimum => ("minimum", cell),
            ConstraintKind::Maximum => ("maximum", cell),
            ConstraintKind::Thermometer => ("thermometer", line),
            ConstraintKind::SlowThermometer => ("slowthermometer", line),
            ConstraintKind::Whisper(least) => ("whispers", line_with(least)),
            ConstraintKind::Renban => ("renban", line),
            ConstraintKind::Nabner => ("nabner", line),
            ConstraintKind::Palindrome => ("palindrome", line),
            ConstraintKind::Between => ("betweenline", line),
            ConstraintKind::Lockout(least) => ("lockout", line_with(least)),
            ConstraintKind::Entropic => ("entropicline", line),
            ConstraintKind::Modular(3) => ("modularline", line),
            ConstraintKind::DoubleArrow => ("doublearrow", line),
            ConstraintKind::RegionSum(_) => ("regionsumline", line),
            ConstraintKind::Zipper => ("zipperline", line),
            ConstraintKind::Arrow { circle } => {
                let from = shape.cell(cells[*circle]);
                let to = |place: usize| shape.cell(cells[place]);
                let distance = |&place: &usize| {
                    from.row().abs_diff(to(place).row()) + from.column().abs_diff(to(place).column())
                };
                let nearest = (0..*circle).min_by_key(distance)?;
                let line = [&names[nearest..=nearest], &names[*circle..]].concat();
                ("arrow", json!({"cells": names[..*circle], "lines": [line]}))
            }
            ConstraintKind::Quadruple(digits)
                if digits.len() <= 4 && square(shape, first).as_ref() == Some(cells) =>
            {
                ("quadruple", json!({"cells": names, "values": digits}))
            }
            ConstraintKind::Indexer(_) if cells[1..] == row_of(shape, first) => {
                ("columnindexer", json!({"cells": names[..1]}))
            }
            ConstraintKind::Indexer(_) if cells[1..] == column_of(shape, first) => {
                ("rowindexer", json!({"cells": names[..1]}))
            }
            ConstraintKind::Indexer(_) => ("boxindexer", json!({"cells": names[..1]})),
            ConstraintKind::LittleKiller(total) => {
                let leads_in = |&(_, (down, right)): &(&str, (isize, isize))| {
                    moved(shape, first, (down, right)) == cells.get(1).copied()
                        && moved(shape, first, (-down, -right)).is_none()
                };
                let (direction, step) = DIRECTIONS.into_iter().find(leads_in)?;
                let cell = self.name_before(first, step);
                let value = total.to_string();
                (
                    "littlekillersum",
                    json!({"cell": cell, "cells": names, "direction": direction, "value": value}),
                )
            }
            ConstraintKind::Sandwich(total) => ("sandwichsum", self.outside_clue(*total, cells)?),
            ConstraintKind::XSum(total) => ("xsum", self.outside_clue(*total, cells)?),
            ConstraintKind::Skyscraper(count) => ("skyscraper", self.outside_clue((*count).into(), cells)?),
            _ => return None,
        };
        self.push(key, clue);
        Some(())
    }

    fn pair(&mut self, relation: Relation, pair: &[usize]) -> Option<()> {
        let names = self.names(pair);
        let with = |value: String| json!({"cells": names, "value": value});
        match relation {
            Relation::AntiKnight => self.set("antiknight", true),
            Relation::AntiKing => self.set("antiking", true),
            Relation::NonConsecutive => self.set("nonconsecutive", true),
            Relation::NoRatio(_) => self.push("negative", "ratio".into()),
            Relation::NoXv => self.push("negative", "xv".into()),
            Relation::Difference(1) => self.push("difference", json!({"cells": names})),
            Relation::Difference(difference) => self.push("difference", with(difference.to_string())),
            Relation::Ratio(2) => self.push("ratio", json!({"cells": names})),
            Relation::Ratio(ratio) => self.push("ratio", with(ratio.to_string())),
            Relation::Total(10) => self.push("xv", with("X".into())),
            Relation::Total(5) => self.push("xv", with("V".into())),
            Relation::Clone => self.push("clone", json!({"cells": names[..1], "cloneCells": names[1..]})),
            Relation::Total(_) | Relation::Greater => return None,
        }
        Some(())
    }

    fn outside_clue(&self, value: i32, cells: &[usize]) -> Option<Value> {
        let mut steps = [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter();
        let step = steps.find(|&step| moved(self.rules.shape(), cells[0], step) == Some(cells[1]))?;
        Some(json!({"cell": self.name_before(cells[0], step), "value": value.to_string()}))
    }
}
