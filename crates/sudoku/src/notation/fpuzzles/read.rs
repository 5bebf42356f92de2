//! From a document to a puzzle.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::clue::{Clues, list, number, numbers};
use super::syntax::{DRAWINGS, METADATA_RULES};
use crate::board::{ConstraintKind, Relation, Shape, Variant};
use crate::notation::Puzzle;
use crate::notation::setting::Setting;

/// The keys that say nothing about the solutions.
const HARMLESS: [&str; 11] = [
    "title",
    "author",
    "solution",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
    "successMessage",
    "fogofwar",
    "foglight",
    "triggereffect",
    "ruleset",
];
/// The same in SudokuPad's `metadata`, by how they start: `msg` has the messages, and `bg` the picture behind the board.
const HARMLESS_METADATA: [&str; 7] = ["title", "author", "rules", "solution", "source", "msg", "bg"];
/// The same in a cell: a player's marks.
const MARKS: [&str; 4] = ["centerPencilMarks", "cornerPencilMarks", "candidates", "highlight"];
const SWITCHES: [&str; 6] =
    ["diagonal-", "diagonal+", "antiknight", "antiking", "disjointgroups", "nonconsecutive"];

fn is_unset(value: &Value) -> bool {
    value.is_null() || *value == false || *value == "" || value.as_array().is_some_and(Vec::is_empty)
}

pub fn read(json: &str) -> Result<Puzzle, String> {
    let document: Map<String, Value> =
        serde_json::from_str(json).map_err(|error| format!("bad f-puzzles JSON: {error}"))?;
    let side = number(document.get("size")).map_err(|cause| format!("size: {cause}"))?;
    let mut setting = Setting::new(side.ok_or("the puzzle has no size")?)?;
    let mut doubts =
        take_grid(&mut setting, document.get("grid")).map_err(|cause| format!("grid: {cause}"))?;
    let mut clues = Clues::new(setting);
    for (key, value) in document.iter().filter(|(_, value)| !is_unset(value)) {
        let setting = &mut clues.setting;
        match (key.as_str(), value) {
            ("size" | "grid", _) | ("nonconsecutive", Value::Bool(_)) | ("negative", Value::Array(_)) => {}
            (key, _) if HARMLESS.contains(&key) => {}
            (key, Value::Array(drawn)) if DRAWINGS.contains(&key) => doubts.extend(
                drawn
                    .iter()
                    .any(|drawing| may_be_a_rule(drawing, &document))
                    .then(|| format!("a drawn {key}")),
            ),
            ("diagonal-", Value::Bool(_)) => setting.diagonals[0] = true,
            ("diagonal+", Value::Bool(_)) => setting.diagonals[1] = true,
            ("antiknight", Value::Bool(_)) => setting.variants.push(Variant::AntiKnight),
            ("antiking", Value::Bool(_)) => setting.variants.push(Variant::AntiKing),
            ("disjointgroups", Value::Bool(_)) => take_disjoint_groups(setting)?,
            ("metadata", Value::Object(metadata)) => doubts.extend(take_metadata(setting, metadata)),
            (key, _) if SWITCHES.contains(&key) => {
                return Err(format!("{key}: {value} is not true or false"));
            }
            ("negative", _) => return Err(format!("{key}: {value} is not a list")),
            (_, Value::Array(all)) => all
                .iter()
                .try_for_each(|clue| clues.take(key, clue))
                .map_err(|cause| format!("{key}: {cause}"))?,
            _ => return Err(format!("{key}: unknown rule, or not a list of clues")),
        }
    }
    take_extremes(&mut clues);
    take_negatives(&mut clues, &document)?;
    let in_metadata = |key: &str| document.get("metadata").and_then(|metadata| metadata.get(key));
    let says_more = |text: &Value| match text {
        Value::Array(paragraphs) => paragraphs.iter().filter_map(Value::as_str).any(says_more_than_sudoku),
        _ => text.as_str().is_some_and(says_more_than_sudoku),
    };
    let mut texts = document.get("ruleset").into_iter().chain(in_metadata("rules"));
    doubts.extend(texts.any(says_more).then(|| "the text of the rules".into()));
    let grid = clues.setting.finish()?;
    let mut stored = document.get("solution").into_iter().chain(in_metadata("solution"));
    let solution = stored.find_map(|stored| solution_in(stored, grid.shape()));
    let warning = (!doubts.is_empty()).then(|| format!("a rule may be hidden in {}", doubts.join(", ")));
    Ok(Puzzle { grid, solution, warning, has_more: true })
}

/// A list of digits, or a string of them. A document with no answer may have zeros or dots in its place.
fn solution_in(stored: &Value, shape: Shape) -> Option<Vec<u8>> {
    let digits: Vec<u8> = match stored.as_str().map(str::trim) {
        Some(text) if text.len() == shape.area() => {
            text.chars().map(|symbol| Some(symbol.to_digit(36)? as u8)).collect::<Option<_>>()?
        }
        Some(text) => text.split(',').map(|word| word.trim().parse().ok()).collect::<Option<_>>()?,
        None => numbers(Some(stored)).ok()?,
    };
    let is_full =
        digits.len() == shape.area() && digits.iter().all(|&digit| shape.values().contains(&digit.into()));
    is_full.then_some(digits)
}

/// Takes the rules that it switches on. Returns what else it has that may be a rule.
fn take_metadata(setting: &mut Setting, metadata: &Map<String, Value>) -> Vec<String> {
    let mut doubts = Vec::new();
    for (key, value) in metadata.iter().filter(|&(_, value)| !is_unset(value) && *value != "false") {
        match METADATA_RULES.iter().find(|(known, _)| known == key) {
            Some(&(_, variant)) if *value == true || *value == "true" => setting.variants.push(variant),
            _ if HARMLESS_METADATA.iter().any(|start| key.starts_with(start)) => {}
            _ => doubts.push(format!("the {key} of the metadata")),
        }
    }
    doubts
}

/// In a jigsaw, a cell's place in its region is counted in reading order.
fn take_disjoint_groups(setting: &mut Setting) -> Result<(), String> {
    let side = setting.shape.side();
    let regions = setting.regions.clone();
    if setting.has_boxes {
        setting.variants.push(Variant::Disjoint);
    } else if regions.len() == side && regions.iter().all(|cells| cells.len() == side) {
        (0..side).for_each(|place| {
            setting.add(ConstraintKind::ExtraRegion, regions.iter().map(|cells| cells[place]))
        });
    } else {
        return Err("disjointgroups: it needs every cell to be in a whole region".into());
    }
    Ok(())
}

/// Takes the givens, pencil marks and regions. Returns what else the cells have that may be a rule.
fn take_grid(setting: &mut Setting, grid: Option<&Value>) -> Result<Vec<String>, String> {
    let (shape, side) = (setting.shape, setting.shape.side());
    let rows = list(grid)?.iter().map(|row| list(Some(row))).collect::<Result<Vec<_>, _>>()?;
    if rows.len() != side || rows.iter().any(|row| row.len() != side) {
        return Err(format!("it needs {side} rows of {side} cells"));
    }
    let has_any = |key: &str| rows.iter().copied().flatten().any(|cell| !is_unset(&cell[key]));
    // Other programs have an object for each cell too, and other words for a given.
    let mut doubt =
        (has_any("value") && !has_any("given")).then(|| "digits that are not marked as given".into());
    let mut regions = BTreeMap::<usize, Vec<usize>>::new();
    for (cell, fields) in rows.into_iter().flatten().enumerate() {
        let mut region = Some(shape.block_of(shape.cell(cell)));
        let fields = fields.as_object().ok_or_else(|| format!("{} is not an object", shape.cell(cell)))?;
        for (key, value) in fields {
            match key.as_str() {
                "region" if number(Some(value)) == Ok(Some(-1)) => region = None,
                "region" => region = number(Some(value))?,
                _ if is_unset(value) => {}
                "given" if *value != true => return Err(format!("given is {value}, not true or false")),
                "given" => {
                    number(fields.get("value"))?.map_or(Ok(()), |digit| setting.limit(cell, &[digit]))?
                }
                "givenPencilMarks" => setting.limit(cell, &numbers(Some(value))?)?,
                key if key == "value" || MARKS.contains(&key) => {}
                "c" | "cArray" => doubt = Some("the colours of the cells".into()),
                key => doubt = Some(format!("the {key} of a cell")),
            }
        }
        region.into_iter().for_each(|region| regions.entry(region).or_default().push(cell));
    }
    if let Some((region, cells)) = regions.iter().find(|(_, cells)| cells.len() > side) {
        return Err(format!("region {region} has {} cells, at most {side} expected", cells.len()));
    }
    (setting.regions, setting.has_boxes) = (regions.into_values().collect(), false);
    if let Some(shape) = setting.shape_of_regions().filter(|shape| shape.block_rows() > 1) {
        (setting.shape, setting.has_boxes, setting.regions) = (shape, true, Vec::new());
    }
    Ok(doubt.into_iter().collect())
}

/// Whether a drawing is more than the picture of a rule that has its own key, or a note for SudokuPad.
fn may_be_a_rule(drawing: &Value, document: &Map<String, Value>) -> bool {
    // A tag such as "Region Sum Line" or "German Whispers" has the stem of its rule's key.
    let tag = drawing["fromConstraint"].as_str().map(|name| name.replace([' ', '-'], "").to_lowercase());
    let has_clues = |(key, clues): (&String, &Value)| {
        let is_rule = !DRAWINGS.contains(&key.as_str()) && !HARMLESS.contains(&key.as_str()) && key != "grid";
        let stem = key.get(..4).unwrap_or(key);
        is_rule
            && clues.as_array().is_some_and(|all| !all.is_empty())
            && tag.as_ref().is_none_or(|tag| tag.contains(stem))
    };
    let tags = ["fromConstraint", "isNewConstraint", "isLLConstraint"];
    let text = drawing["value"].as_str().unwrap_or_default();
    (tags.iter().all(|tag| is_unset(&drawing[tag])) || !document.iter().any(has_clues))
        && !["solution:", "title:", "author:", "msgcorrect:"].iter().any(|note| text.starts_with(note))
}

/// Whether a text of rules says more than that normal rules apply.
pub fn says_more_than_sudoku(text: &str) -> bool {
    // The empty word is what lies between two marks, and the `s` is that of "that's it".
    let usual = [
        "normal", "standard", "classic", "sudoku", "rules", "apply", "and", "that", "s", "it", "all", "only",
        "just", "",
    ];
    !text
        .split(|c: char| !c.is_alphanumeric())
        .all(|word| usual.iter().any(|usual| word.eq_ignore_ascii_case(usual)))
}

/// A minimum or a maximum is so against each neighbour that is not one too.
fn take_extremes(Clues { setting, extremes, .. }: &mut Clues) {
    extremes.sort();
    extremes.dedup();
    for (kind, cell) in extremes.iter() {
        let neighbours = [(-1, 0), (0, -1), (0, 1), (1, 0)].map(|step| setting.moved(*cell, step));
        let others =
            neighbours.into_iter().flatten().filter(|&other| !extremes.contains(&(kind.clone(), other)));
        setting.add(kind.clone(), [*cell].into_iter().chain(others));
    }
}

fn take_negatives(clues: &mut Clues, document: &Map<String, Value>) -> Result<(), String> {
    let Clues { setting, dots, sums, ratios, .. } = clues;
    if document.get("nonconsecutive").is_some_and(|value| *value == true) {
        setting.relate_unmarked(Relation::NonConsecutive, dots);
    }
    let ratios = if ratios.is_empty() { &[2] } else { &ratios[..] };
    for rule in document.get("negative").and_then(Value::as_array).into_iter().flatten() {
        match rule.as_str() {
            Some("xv") => setting.relate_unmarked(Relation::NoXv, sums),
            Some("ratio") => {
                ratios.iter().for_each(|&ratio| setting.relate_unmarked(Relation::NoRatio(ratio), dots))
            }
            Some("foglight") => {}
            _ => return Err(format!("negative: unknown rule {rule}")),
        }
    }
    Ok(())
}
