//! Rules that a record states beside its board. Each is honoured, or the record is refused by its name.

use super::names::{has_word, names_attempt};
use super::variant::{holds_variant, variant_in};
use crate::read::entry::speaker;
use crate::read::split::value::{Item, Value};
use xdoku_sudoku::board::{House, HouseKind, Rules};
use xdoku_sudoku::notation::iss;
use xdoku_sudoku::notation::rules_text::StatedRules;

/// Parts of the names of rules that change a puzzle's solutions.
const RULES: [&str; 33] = [
    "cage",
    "killer",
    "thermo",
    "arrow",
    "kropki",
    "knight",
    "antiking",
    "anti-king",
    "anti_king",
    "consecutive",
    "sandwich",
    "renban",
    "whisper",
    "palindrome",
    "disjoint",
    "inequalit",
    "greater-than",
    "skyscraper",
    "evenodd",
    "diagonal",
    "x-sudoku",
    "windoku",
    "hypersudoku",
    "hyper sudoku",
    "hyper-sudoku",
    "sudoku x",
    "sudoku-x",
    "must be even",
    "must be odd",
    "even digit",
    " < r",
    " > r",
    "jigsaw",
];
/// Words that are rules only as the name of a field that lists them.
const LISTS: [&str; 5] = ["constraint", "elimination", "forbidden", "excluded", "exclusion"];

fn describes_rules(name: &str) -> bool {
    has_word(
        name,
        &[
            "rule",
            "ruleset",
            "variant",
            "constraint",
            "instruction",
            "system",
            "prompt",
            "message",
            "conversation",
        ],
    )
}

/// Whether a field of this name says what kind of puzzle it is. Few of those are about its rules.
pub fn names_kind(name: &str) -> bool {
    has_word(name, &["type", "kind"]) && !has_word(name, &["symmetry"])
}

fn names_houses(name: &str) -> bool {
    has_word(name, &["region", "box", "boxe", "block", "group", "area", "house", "shape", "layout"])
}

/// Whether a value lists houses by their cells' indices or places, and any is not in force.
fn lists_other_houses(value: &Value, rules: &Rules) -> bool {
    let (side, json) = (rules.shape().side(), value.to_json());
    let numbers: Vec<usize> =
        json.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect();
    let is_in_force = |width: usize, first: usize| {
        let cell = |place: &[usize]| {
            place
                .iter()
                .try_fold(0usize, |cell, part| cell.checked_mul(side)?.checked_add(part.checked_sub(first)?))
        };
        numbers.chunks(width * side).all(|listed| {
            let cells: Option<Vec<usize>> = listed.chunks(width).map(cell).collect();
            let is_it = |house: &House| {
                cells.as_ref().is_some_and(|cells| house.cells().iter().all(|cell| cells.contains(cell)))
            };
            rules.houses().iter().any(is_it)
        })
    };
    json.contains('[')
        && !numbers.is_empty()
        && numbers.len().is_multiple_of(side)
        && ![(1, 0), (1, 1), (2, 0), (2, 1)].into_iter().any(|(width, first)| is_in_force(width, first))
}

/// Whether a field of this name has to be looked at.
pub fn may_state_rules(name: &str) -> bool {
    describes_rules(name)
        || has_word(name, &LISTS)
        || (names_houses(name) && name.ends_with('s'))
        || rule_named_in(name, None).is_some()
}

/// The first rule that a text names, of those that are not in force.
pub fn rule_named_in(text: &str, in_force: Option<&Rules>) -> Option<&'static str> {
    let text = text.to_ascii_lowercase();
    let has = |kind| in_force.is_some_and(|rules| rules.houses().iter().any(|house| house.kind() == kind));
    let has_constraint = |name: &str| {
        let constraints = in_force.map_or(&[][..], Rules::constraints);
        constraints.iter().any(|constraint| constraint.kind.to_string().contains(name))
    };
    let is_in_force = |rule: &str| match rule {
        "diagonal" => has(HouseKind::Diagonal) || has_constraint(rule),
        "x-sudoku" | "sudoku x" | "sudoku-x" => has(HouseKind::Diagonal),
        "windoku" | "hypersudoku" | "hyper sudoku" | "hyper-sudoku" => has(HouseKind::Window),
        "jigsaw" => in_force.is_some_and(Rules::is_jigsaw),
        "disjoint" => has(HouseKind::DisjointGroup),
        "killer" => has_constraint("cage") || has_constraint(rule),
        "kropki" => has_constraint(" dot"),
        "antiking" | "anti_king" => has_constraint("anti-king"),
        "greater-than" | " < r" | " > r" => has_constraint("inequality"),
        _ => has_constraint(rule),
    };
    let stands_at = |rule: &str, at: usize| {
        let (before, after) = (&text[..at], &text[at + rule.len()..]);
        let is_denied =
            before.split_whitespace().rev().take(2).any(|word| ["no", "not", "without"].contains(&word));
        // `narrow` has no arrow in it, and `sudoku xml` no X.
        let is_inside_word = (rule == "arrow" && before.ends_with(char::is_alphabetic))
            || (rule.ends_with('x') && after.starts_with(char::is_alphanumeric));
        !is_denied
            && !is_inside_word
            && !after.trim_start_matches(char::is_alphabetic).trim_start().starts_with("symmetr")
    };
    let is_named = |rule: &str| text.match_indices(rule).any(|(at, _)| stands_at(rule, at));
    RULES.into_iter().find(|rule| is_named(rule) && !is_in_force(rule))
}

/// The rules in a field that has our own words for them, and no others.
pub fn stated_in(field: &Item) -> Option<StatedRules> {
    let Value::Text(text) = &field.value else { return None };
    ["rules", "variant", "variants"]
        .iter()
        .any(|name| field.key.eq_ignore_ascii_case(name))
        .then(|| StatedRules::parse(text))?
}

/// Why a field can't be passed over, if it or one inside it states a rule that is not in force.
pub fn unhonoured(field: &Item, rules: &Rules) -> Option<String> {
    let (name, value) = (&field.key, &field.value);
    let text = value.as_text().unwrap_or_default();
    let is_nothing =
        ["false", "no", "[]", "{}", "-", "n/a"].iter().any(|no| text.trim().eq_ignore_ascii_case(no));
    let has_any = !value.is_missing() && !is_nothing && (value.is_scalar() || value.count() > 0);
    // A number counts something, as a solver's statistics do.
    let is_count = text.parse::<f64>().is_ok() && text.len() < 16;
    let lists_cells =
        !is_count && (value.to_json().contains(char::is_numeric) || text.eq_ignore_ascii_case("true"));
    if !has_any || text.parse() == Ok(0.0) || has_word(name, &["symmetry", "symmetric"]) {
        None
    } else if holds_variant(value) {
        let read = variant_in(value).and_then(|(form, text)| form.read(&text).ok());
        let adds_nothing =
            read.is_some_and(|puzzle| puzzle.grid.rules().is_plain() || puzzle.grid.rules() == rules);
        (!adds_nothing).then(|| format!("the field {name} holds a puzzle with other rules"))
    } else if rule_named_in(name, Some(rules)).is_some()
        || (describes_rules(name) && text.split(' ').any(iss::is_meant))
        || (names_houses(name) && (has_word(name, &["extra"]) || lists_other_houses(value, rules)))
        || (has_word(name, &LISTS) && lists_cells && !text.contains(". "))
    {
        Some(format!("the field {name} holds rules that can't be honoured"))
    } else if describes_rules(name) || names_kind(name) {
        // A model may speak of anything while it works.
        let is_reply = |message: &&Item| speaker(&message.value).is_some_and(names_attempt);
        let said = value
            .head()
            .iter()
            .filter(|part| !is_reply(part))
            .map(|part| part.key.clone() + &part.value.to_json())
            .collect::<String>()
            + &text;
        // As a whole value, these are names too.
        let said = match text.to_ascii_lowercase().as_str() {
            "x" => "x-sudoku".into(),
            "hyper" => "windoku".into(),
            _ => said,
        };
        rule_named_in(&said, Some(rules))
            .map(|rule| format!("the field {name} names a rule that is not in force: {rule}"))
    } else {
        value.head().iter().filter(|_| value.is_map()).find_map(|inner| unhonoured(inner, rules))
    }
}
