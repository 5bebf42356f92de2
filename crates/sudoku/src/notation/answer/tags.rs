//! The marks by which a model sets its answer apart from the rest. They are matched in either case.

use std::ops::Range;

/// How a stretch of text opens and closes.
type Tag = [&'static str; 2];

/// The first of these that a text has is the one that counts.
const ANSWERS: [Tag; 4] = [
    ["<final_answer>", "</final_answer>"],
    ["<answer>", "</answer>"],
    ["<solution>", "</solution>"],
    ["<|begin_of_solution|>", "<|end_of_solution|>"],
];

const BOX: &str = "\\boxed{";

/// The answer tag that ends the text. A model that gives one has finished, though it left its thinking open.
pub(super) fn closing_answer(text: &str) -> Option<&str> {
    let lower = text.to_ascii_lowercase();
    let [open, _] = ANSWERS.iter().find(|[_, close]| lower.trim_end().ends_with(close))?;
    lower.rfind(open).map(|start| &text[start..])
}

/// Where the contents of the last answer tag are. A tag that only mentions the format counts if there is no other.
pub(super) fn last_answer(text: &str) -> Option<Range<usize>> {
    let lower = text.to_ascii_lowercase();
    let &tag = ANSWERS.iter().find(|[open, _]| lower.contains(open))?;
    stretches(&lower, tag).into_iter().max_by_key(|stretch| !is_mention(&lower[stretch.clone()]))
}

/// As in `<answer>...</answer>`, or in `between <answer> and </answer>`.
fn is_mention(contents: &str) -> bool {
    !contents.contains(char::is_alphanumeric) || contents.trim() == "and"
}

/// A tag that is never closed goes on to the end. After one that is closed, it counts only if cells follow it.
fn stretches(lower: &str, [open, close]: Tag) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let mut start = 0;
    for (end, _) in lower.match_indices(close) {
        found.extend(lower[start..end].rfind(open).map(|at| start + at + open.len()..end));
        start = end + close.len();
    }
    let unclosed = lower[start..].rfind(open).map(|at| start + at + open.len()..lower.len());
    let has_cells = |stretch: &Range<usize>| {
        lower[stretch.clone()].chars().find(|it| it.is_alphanumeric()).is_some_and(|it| it.is_ascii_digit())
    };
    let counts = found.is_empty() || unclosed.as_ref().is_some_and(has_cells);
    found.extend(unclosed.filter(|_| counts));
    found
}

/// Where the contents are of the last of TeX's `\boxed{…}` that has any.
pub(super) fn last_box(text: &str) -> Option<Range<usize>> {
    let mut end = text.len();
    for (start, _) in text.rmatch_indices(BOX) {
        let inside = start + BOX.len();
        let contents = up_to_closing_brace(&text[inside..end]);
        if !is_mention(contents) {
            return Some(inside..inside + contents.len());
        }
        end = start;
    }
    None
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
