//! What the JSON objects in an answer say, as plain text.
//!
//! An object may be the model's own, as `{"reasoning": "…", "solution": [[…]]}`, or a chat message or an API's response
//! that holds the model's text.

use serde_json::{Deserializer, Map, Value};

use super::thinking;

/// If an object has one of these keys, only its value is read. The first is preferred.
const ANSWER_KEYS: [&str; 7] = [
    "final_answer",
    "final_solution",
    "corrected_answer",
    "corrected_solution",
    "answer",
    "solution",
    "solved_grid",
];
/// Words of the keys under which a harness stores the right answer beside the model's.
const TRUTHS: [&str; 7] = ["gold", "target", "reference", "truth", "gt", "label", "expected"];

/// The text with each JSON object replaced by its values, a line for each.
pub(super) fn unwrap_objects(text: &str) -> String {
    let mut plain = String::new();
    let mut rest = text;
    while let Some(start) = rest.find('{') {
        plain.push_str(&rest[..start]);
        let mut values = Deserializer::from_str(&rest[start..]).into_iter::<Value>();
        match values.next() {
            Some(Ok(Value::Object(object))) if !object.is_empty() => {
                write_object(&object, &mut plain);
                rest = &rest[start + values.byte_offset()..];
            }
            Some(Err(error)) if error.is_eof() => return plain + &unclosed(&rest[start..]),
            _ => {
                plain.push('{');
                rest = &rest[start + 1..];
            }
        }
    }
    plain + rest
}

/// What an object says that is cut off: all after the key of its answer, if it has one, up to any key of thinking.
fn unclosed(object: &str) -> String {
    let pieces: Vec<&str> = object.split_inclusive("\":").collect();
    let key = |piece: &str| {
        piece
            .strip_suffix("\":")
            .and_then(|text| text.rsplit('"').next())
            .unwrap_or_default()
            .to_ascii_lowercase()
    };
    let start = pieces
        .iter()
        .position(|piece| ANSWER_KEYS.contains(&key(piece).as_str()))
        .map_or(0, |place| place + 1);
    let length = pieces[start..].iter().position(|piece| names_thinking(&key(piece)));
    pieces[start..length.map_or(pieces.len(), |length| start + length + 1)].concat()
}

fn write_object(object: &Map<String, Value>, plain: &mut String) {
    let text_of = |key: &str| object.get(key).and_then(Value::as_str);
    let speaker = text_of("role").or_else(|| text_of("from"));
    let is_prompt = speaker.is_some_and(|speaker| !["assistant", "model", "gpt"].contains(&speaker));
    let is_thinking =
        text_of("type").is_some_and(names_thinking) || object.get("thought") == Some(&true.into());
    if is_prompt || is_thinking {
        return;
    }
    if speaker.is_some() {
        // A board in a later turn replaces even one in a tag.
        plain.push_str("\nRevised\n");
    }
    let named = |name: &&str| object.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
    match ANSWER_KEYS.iter().find_map(named) {
        Some((_, answer)) => {
            // It overrules any draft in the text before the object.
            plain.push_str("\nFinal answer:");
            write_value(answer, plain);
        }
        None => {
            for (_, value) in object.iter().filter(|(key, _)| !names_thinking(key) && !names_truth(key)) {
                write_value(value, plain);
            }
        }
    }
}

fn write_value(value: &Value, plain: &mut String) {
    plain.push('\n');
    match value {
        Value::Object(object) => write_object(object, plain),
        // A message's text may be JSON again.
        Value::String(text) => plain.push_str(&unwrap_objects(text)),
        Value::Array(items) if items.iter().any(Value::is_object) => {
            items.iter().for_each(|item| write_value(item, plain));
        }
        _ => plain.push_str(&value.to_string()),
    }
    plain.push('\n');
}

fn names_thinking(name: &str) -> bool {
    thinking::word_in(name).is_some()
}

fn names_truth(name: &str) -> bool {
    name.split('_').any(|word| TRUTHS.iter().any(|truth| word.eq_ignore_ascii_case(truth)))
}
