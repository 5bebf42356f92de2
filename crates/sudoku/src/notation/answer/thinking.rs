//! A model's thinking, which is never graded. Each family of models has tags of its own, so a tag is known by a word in
//! its name: `<think>`, `<seed:think>`, `[THINK]` and `<|START_THINKING|>` all open it.

use std::ops::Range;

use super::reason::NoAnswer;
use super::tags::closing_answer;

const WORDS: [&str; 10] = [
    "think",
    "thought",
    "reason",
    "scratch",
    "rationale",
    "analysis",
    "reflect",
    "monologue",
    "draft",
    "deliberat",
];

/// The marks of chat formats that have channels, each with the tag that it amounts to.
const CHANNELS: [[&str; 2]; 4] = [
    ["<|channel|>analysis", "<think>"],
    ["<|channel|>final", "</think>"],
    ["<|channel>thought", "<think>"],
    ["<channel|>", "</think>"],
];

/// The most characters in a tag, with its attributes.
const LONGEST_TAG: usize = 120;

/// The word by which a tag's name or a key in JSON speaks of thinking, if it does.
pub(super) fn word_in(name: &str) -> Option<&'static str> {
    let name = name.to_ascii_lowercase();
    let has_initials = || name.split(|letter: char| !letter.is_alphabetic()).any(|word| word == "cot");
    WORDS.into_iter().find(|word| name.contains(word)).or_else(|| has_initials().then_some("cot"))
}

struct Tag {
    place: Range<usize>,
    word: &'static str,
    closes: bool,
}

impl Tag {
    /// The tag of thinking that starts with the bracket at `start`, if any does.
    fn at(text: &str, start: usize, bracket: &str) -> Option<Self> {
        let inside = &text[start + bracket.len()..];
        let mut characters = inside.char_indices().take(LONGEST_TAG);
        let (length, end) = characters.find(|&(_, character)| "<>[]◁▷\n".contains(character))?;
        let inside = inside[..length].trim();
        let (name, attributes) = inside.split_once(' ').unwrap_or((inside, ""));
        let is_prose = !attributes.is_empty() && !attributes.contains('=');
        if !">]▷".contains(end) || is_prose || inside.ends_with('/') {
            return None;
        }
        let word = word_in(name)?;
        let mut parts = name.split(|letter: char| !letter.is_alphabetic());
        Some(Self {
            place: start..start + bracket.len() + length + end.len_utf8(),
            word,
            closes: name.contains('/') || parts.any(|part| part.eq_ignore_ascii_case("end")),
        })
    }
}

/// The text without its thinking.
pub(super) fn without_thinking(text: &str) -> Result<String, NoAnswer> {
    let channels = CHANNELS.iter().filter(|[mark, _]| text.contains(mark));
    let text = channels.fold(text.to_owned(), |text, [mark, tag]| text.replace(mark, tag));
    let tags =
        text.match_indices(['<', '[', '◁']).filter_map(|(start, bracket)| Tag::at(&text, start, bracket));
    let mut spoken = String::new();
    let mut start = 0;
    let mut open = None;
    for tag in tags {
        match (open, tag.closes) {
            (None, false) => {
                spoken.extend([&text[start..tag.place.start], "\n"]);
                open = Some(tag.word);
            }
            // A chat template may have opened the thinking, so that the text only closes it.
            (None, true) => spoken.clear(),
            (Some(word), true) if word == tag.word => open = None,
            (Some(_), _) => continue,
        }
        start = tag.place.end;
    }
    let rest = &text[start..];
    spoken.push_str(if open.is_some() { closing_answer(rest).unwrap_or_default() } else { rest });
    match spoken.trim() {
        "" if open.is_some() => Err(NoAnswer::CutOff),
        "" => Err(NoAnswer::OnlyThinking),
        _ => Ok(spoken),
    }
}
