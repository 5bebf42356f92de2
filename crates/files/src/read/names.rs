//! What the name of a field, or the title of a board, says about it. Names are matched by whole words.

/// Names that mean nothing else.
const PLAINLY_PUZZLE: [&str; 4] = ["puzzle", "quiz", "quizze", "unsolved"];
const PUZZLE: [&str; 10] =
    ["question", "sudoku", "problem", "board", "grid", "input", "given", "initial", "mission", "task"];
const ANSWER: [&str; 9] =
    ["solution", "answer", "solved", "target", "output", "label", "completed", "sol", "truth"];
/// A model's attempt, which is the answer where there is no other.
const ATTEMPT: [&str; 9] =
    ["prediction", "predicted", "pred", "gpt", "attempt", "hat", "generation", "generated", "llm"];
/// A model's attempt too, but a training set gives these names to its stored solutions.
const REPLY: [&str; 4] = ["response", "completion", "assistant", "reply"];
/// Words that make a name that of a stored solution, as in `gold_response`.
const TRUTH: [&str; 12] = [
    "reference",
    "ref",
    "gold",
    "golden",
    "correct",
    "expected",
    "true",
    "truth",
    "gt",
    "target",
    "ideal",
    "oracle",
];
/// What a program saves beside the puzzle while it is being solved.
const SAVED_STATE: [&str; 8] =
    ["state", "current", "progress", "mask", "candidate", "pencil", "pencilmark", "color"];
/// Words that make a name that of a fact about the puzzle, as in `puzzle_id`.
const FACT: [&str; 16] = [
    "id",
    "no",
    "nr",
    "number",
    "name",
    "count",
    "size",
    "rating",
    "time",
    "type",
    "level",
    "length",
    "timestamp",
    "date",
    "hash",
    "seed",
];

/// The words of a name, less any final `s`. A capital after a small letter starts a word.
pub fn words(name: &str) -> impl Iterator<Item = &str> {
    let mut rest = name;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| !c.is_alphabetic());
        let mut pairs = rest.char_indices().skip(1).zip(rest.chars());
        let end =
            pairs.find(|&((_, c), before)| !c.is_alphabetic() || (c.is_uppercase() && before.is_lowercase()));
        let word;
        (word, rest) = rest.split_at(end.map_or(rest.len(), |((at, _), _)| at));
        (!word.is_empty()).then(|| word.trim_end_matches(['s', 'S']))
    })
}

/// A name without the prefix that our tables give to a column of their input, where they have one of that name.
pub fn own_name(name: &str) -> &str {
    name.trim_start_matches("input_")
}

fn is_one_of(word: &str, known: &[&str]) -> bool {
    known.iter().any(|known| word.eq_ignore_ascii_case(known))
}

pub fn has_word(name: &str, known: &[&str]) -> bool {
    words(name).any(|word| is_one_of(word, known))
}

fn names_one_of(name: &str, known: &[&str]) -> bool {
    has_word(name, known) && words(name).count() <= 3 && !names_fact(name)
}

pub fn names_fact(name: &str) -> bool {
    has_word(name, &FACT)
}

pub fn names_puzzle(name: &str) -> bool {
    (names_one_of(name, &PLAINLY_PUZZLE) || names_one_of(name, &PUZZLE))
        && !names_answer(name)
        && !names_attempt(name)
}

/// Whether the name is just such a word as `puzzle`.
pub fn plainly_names_puzzle(name: &str) -> bool {
    name.chars().all(char::is_alphabetic) && words(name).count() == 1 && has_word(name, &PLAINLY_PUZZLE)
}

pub fn names_answer(name: &str) -> bool {
    names_one_of(name, &ANSWER) || (names_one_of(name, &REPLY) && names_truth(name))
}

pub fn names_truth(name: &str) -> bool {
    has_word(name, &TRUTH)
}

/// Whether the name is that of a model's answer.
pub fn names_attempt(name: &str) -> bool {
    plainly_names_attempt(name) || (names_one_of(name, &REPLY) && !names_truth(name))
}

/// Whether the name could not be that of a stored solution as well.
pub fn plainly_names_attempt(name: &str) -> bool {
    let is_answer = names_answer(name) || names_one_of(name, &REPLY);
    names_one_of(name, &ATTEMPT) || (is_answer && has_word(name, &["model"]) && !names_truth(name))
}

pub fn names_any_answer(name: &str) -> bool {
    names_answer(name) || names_attempt(name)
}

pub fn names_regions(name: &str) -> bool {
    names_one_of(name, &["region", "jigsaw"]) && !has_word(name, &["extra", "sum"])
}

/// Whether a field of this name is a jigsaw's map if it looks like one. A field may have no name at all.
pub fn could_name_map(name: &str) -> bool {
    const MAP: [&str; 12] = [
        "map",
        "layout",
        "box",
        "boxe",
        "block",
        "area",
        "group",
        "house",
        "shape",
        "zone",
        "piece",
        "irregular",
    ];
    let is_unnamed = name.trim_start_matches("column").chars().all(|c| c.is_ascii_digit());
    is_unnamed || names_regions(name) || has_word(name, &MAP)
}

/// Whether a text is what programs write in place of a value that they lack.
pub fn is_missing_value(text: &str) -> bool {
    is_one_of(text, &["none", "null", "nan", "na", "n/a", "#n/a", "error"])
}

/// What a title says that the board under it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Label {
    #[default]
    None,
    Puzzle,
    /// It says nothing else, as in `Solution 3:`.
    Answer,
    /// It speaks of an answer among other things, as in `Solved in 3 ms`, which may precede the next puzzle.
    PerhapsAnswer,
    /// It heads a list of answers.
    Answers,
    SavedState,
}

impl Label {
    pub fn of(title: &str) -> Self {
        const FILLERS: [&str; 12] = [
            "the", "to", "for", "i", "it", "here", "correct", "final", "expected", "puzzle", "grid", "board",
        ];
        let is_plural = title.trim_end_matches(|c: char| !c.is_alphabetic()).ends_with("ions");
        let is_comment = title.trim_start().starts_with(['#', '%', '/']);
        let says_no_more = || words(title).all(|word| is_one_of(word, &ANSWER) || is_one_of(word, &FILLERS));
        match has_word(title, &ANSWER) {
            true if is_plural && !is_comment => Self::Answers,
            true if !is_comment && says_no_more() => Self::Answer,
            true => Self::PerhapsAnswer,
            false if names_attempt(title) => Self::PerhapsAnswer,
            false if names_one_of(title, &SAVED_STATE) => Self::SavedState,
            false if names_puzzle(title) => Self::Puzzle,
            false => Self::None,
        }
    }
}
