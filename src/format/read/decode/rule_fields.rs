//! Rules that a record states beside its board. Each is honoured, or the record is refused by its name.

use super::names::has_word;
use crate::format::read::split::value::{Item, Value};
use crate::format::rules_text::StatedRules;
use crate::sudoku::{HouseKind, Rules};

/// Parts of the names of rules that change a puzzle's solutions.
const RULES: [&str; 24] = [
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
    "jigsaw",
];
/// Words that are rules only as the name of a field that lists them.
const LISTS: [&str; 5] = ["constraint", "elimination", "forbidden", "excluded", "exclusion"];

fn describes_rules(name: &str) -> bool {
    has_word(name, &["rule", "ruleset", "variant", "constraint"])
}

/// Whether a field of this name has to be looked at.
pub fn may_state_rules(name: &str) -> bool {
    describes_rules(name) || has_word(name, &LISTS) || rule_named_in(name, None).is_some()
}

/// The first rule that a text names, of those that are not in force.
pub fn rule_named_in(text: &str, in_force: Option<&Rules>) -> Option<&'static str> {
    let text = text.to_ascii_lowercase();
    let has = |kind| in_force.is_some_and(|rules| rules.houses().iter().any(|house| house.kind() == kind));
    let is_in_force = |rule: &str| match rule {
        "diagonal" | "x-sudoku" => has(HouseKind::Diagonal),
        "windoku" | "hypersudoku" => has(HouseKind::Window),
        "jigsaw" => in_force.is_some_and(Rules::is_jigsaw),
        _ => false,
    };
    // `narrow` has no arrow in it.
    let is_named = |rule: &str| {
        text.match_indices(rule)
            .any(|(at, _)| !(rule == "arrow" && text[..at].ends_with(char::is_alphabetic)))
    };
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
    } else if rule_named_in(name, Some(rules)).is_some()
        || (has_word(name, &LISTS) && lists_cells && !text.contains(". "))
    {
        Some(format!("the field {name} holds rules that can't be honoured"))
    } else if describes_rules(name) {
        rule_named_in(&value.to_json(), Some(rules))
            .map(|rule| format!("the field {name} names a rule that is not in force: {rule}"))
    } else {
        value.head().iter().filter(|_| value.is_map()).find_map(|inner| unhonoured(inner, rules))
    }
}
