//! The words by which a model says what the next board is: its final answer, a correction, or only a check.

const CHECKS: [&str; 9] =
    ["check", "verif", "confirm", "validat", "col", "block", "box", "subgrid", "region"];
const SECOND_THOUGHTS: [&str; 9] =
    ["final", "wait", "actually", "oops", "sorry", "mistake", "correction", "corrected", "revised"];
/// After an answer tag, these too show that the model has not finished.
const DOUBTS: [&str; 6] = ["hmm", "redo", "try", "hold", "incorrect", "wrong"];
/// Words by which a model takes back its last board, unless they follow an "if".
const RETRACTIONS: [&[&str]; 6] = [
    &["this", "is", "wrong"],
    &["that", "is", "wrong"],
    &["this", "is", "incorrect"],
    &["that", "is", "incorrect"],
    &["made", "a", "mistake"],
    &["redo"],
];
/// What may stand around a heading in Markdown.
const EMPHASIS: [char; 4] = ['*', '_', '#', ' '];

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphabetic())
}

fn has_word(text: &str, known: &[&str]) -> bool {
    words(text).any(|word| known.iter().any(|known| word.eq_ignore_ascii_case(known)))
}

pub(super) fn speaks_of_check(text: &str) -> bool {
    let starts =
        |word: &str, stem: &str| word.get(..stem.len()).is_some_and(|it| it.eq_ignore_ascii_case(stem));
    words(text).any(|word| CHECKS.iter().any(|stem| starts(word, stem)))
}

pub(super) fn has_second_thoughts(text: &str) -> bool {
    has_word(text, &SECOND_THOUGHTS)
}

pub(super) fn has_doubts(text: &str) -> bool {
    has_second_thoughts(text) || has_word(text, &DOUBTS)
}

/// Whether the words of a line from `start` on take back the last board.
pub(super) fn retracts(line: &[&str], start: usize) -> bool {
    let is_said = |phrase: &[&str]| {
        let said = line[start..].iter().map(|word| word.trim_matches(['*', '.']));
        said.zip(phrase).take_while(|(said, word)| said.eq_ignore_ascii_case(word)).count() == phrase.len()
    };
    let earlier_has = |known: &[&str]| line[..start].iter().any(|word| has_word(word, known));
    let is_amending = is_said(&["should", "be"])
        && earlier_has(&SECOND_THOUGHTS)
        && !line.iter().any(|word| speaks_of_check(word));
    let is_retraction =
        RETRACTIONS.into_iter().any(is_said) && !earlier_has(&["if", "whether", "unless", "no", "not"]);
    is_said(&["correction", ":"]) || is_amending || is_retraction
}

/// What follows the last words that announce the answer, such as `Final answer:`.
pub(super) fn final_answer(text: &str) -> Option<&str> {
    let lower = text.to_ascii_lowercase();
    let ends = ["answer", "final solution", "final grid", "final board"].into_iter().filter_map(|cue| {
        let announces =
            |&(start, _): &(usize, &str)| announces(&lower[..start], cue, &lower[start + cue.len()..]);
        lower.rmatch_indices(cue).find(announces).map(|(start, _)| start + cue.len())
    });
    ends.max().map(|end| &text[end..])
}

/// Whether the cue introduces an answer. It does not in `Check the final answer:` or `The final answer is above`.
fn announces(before: &str, cue: &str, after: &str) -> bool {
    let after = after.trim_start_matches(EMPHASIS);
    let is_heading = after.starts_with('\n');
    if !is_heading && !after.starts_with(':') && words(after).next() != Some("is") {
        return false;
    }
    let sentence = before.rsplit(['\n', '.', '!', '?']).next().unwrap_or_default().trim_matches(EMPHASIS);
    let is_announced = match after.starts_with(':') {
        true => sentence.is_empty() || sentence.ends_with("final") || cue != "answer",
        false if is_heading => sentence.is_empty() || sentence == "final",
        false => sentence.ends_with("final"),
    };
    is_announced && !speaks_of_check(sentence) && !points_back(after.lines().next().unwrap_or_default())
}

fn points_back(line: &str) -> bool {
    has_word(line, &["above", "valid", "correct", "unique"]) && !has_word(line, &["no", "not"])
}
