//! The marks by which a model sets its answer apart from its thinking. They are matched in either case.

use std::ops::Range;

use super::reason::NoAnswer;

/// How a stretch of text opens and closes.
type Tag = [&'static str; 2];

const THINKING: [Tag; 9] = [
    ["<think>", "</think>"],
    ["<thinking>", "</thinking>"],
    ["<thought>", "</thought>"],
    ["<reasoning>", "</reasoning>"],
    ["<scratchpad>", "</scratchpad>"],
    ["[think]", "[/think]"],
    ["◁think▷", "◁/think▷"],
    ["<|begin_of_thought|>", "<|end_of_thought|>"],
    ["<|channel|>analysis", "<|channel|>final"],
];

/// The first of these that a text has is the one that counts.
const ANSWERS: [Tag; 4] = [
    ["<final_answer>", "</final_answer>"],
    ["<answer>", "</answer>"],
    ["<solution>", "</solution>"],
    ["<|begin_of_solution|>", "<|end_of_solution|>"],
];

/// The text without its thinking.
pub(super) fn without_thinking(text: &str) -> Result<String, NoAnswer> {
    let mut kept = text.to_owned();
    let mut is_cut_off = false;
    let mut lower = kept.to_ascii_lowercase();
    for [open, close] in THINKING {
        // This is several times quicker than a search for their places.
        if !lower.contains(open) && !lower.contains(close) {
            continue;
        }
        let mut spoken = String::new();
        let mut start = 0;
        for (end, _) in lower.match_indices(close) {
            // A chat template may have opened the thinking, so that the text only closes it.
            let length = lower[start..end].find(open).unwrap_or(0);
            spoken.extend([&kept[start..start + length], "\n"]);
            start = end + close.len();
        }
        match lower[start..].find(open).map(|length| start + length) {
            Some(opened) => {
                let answer = closing_answer(&lower[opened..]).map_or("", |at| &kept[opened + at..]);
                spoken.extend([&kept[start..opened], "\n", answer]);
                is_cut_off |= answer.is_empty();
            }
            None => spoken.push_str(&kept[start..]),
        }
        kept = spoken;
        lower = kept.to_ascii_lowercase();
    }
    match kept.trim() {
        "" if is_cut_off => Err(NoAnswer::CutOff),
        "" => Err(NoAnswer::OnlyThinking),
        _ => Ok(kept),
    }
}

/// Where the answer tag opens that ends the text. A model that gives one has finished, though it left its thinking open.
fn closing_answer(lower: &str) -> Option<usize> {
    ANSWERS
        .iter()
        .find(|[_, close]| lower.trim_end().ends_with(close))
        .and_then(|[open, _]| lower.rfind(open))
}

/// What each answer tag holds, in order. One that is never closed counts only if none is, and goes on to the end.
pub(super) fn in_answer_tags(text: &str) -> Vec<&str> {
    let lower = text.to_ascii_lowercase();
    let stretches = ANSWERS.iter().find(|[open, _]| lower.contains(open)).map(|&tag| stretches(&lower, tag));
    stretches.unwrap_or_default().into_iter().map(|stretch| &text[stretch]).collect()
}

fn stretches(lower: &str, [open, close]: Tag) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let mut start = 0;
    for (end, _) in lower.match_indices(close) {
        found.extend(lower[start..end].rfind(open).map(|at| start + at + open.len()..end));
        start = end + close.len();
    }
    if found.is_empty() {
        found.extend(lower.rfind(open).map(|at| at + open.len()..lower.len()));
    }
    found
}

/// What each of TeX's `\boxed{…}` holds, in order.
pub(super) fn in_boxes(text: &str) -> Vec<&str> {
    text.split("\\boxed{").skip(1).map(up_to_closing_brace).collect()
}

fn up_to_closing_brace(text: &str) -> &str {
    let mut depth = 1;
    for (index, byte) in text.bytes().enumerate() {
        match byte {
            b'{' => depth += 1,
            b'}' if depth == 1 => return &text[..index],
            b'}' => depth -= 1,
            _ => {}
        }
    }
    text
}
