//! Variants that a title or a prompt names. Such a name can't be acted on, but it casts doubt on a verdict.

use xdoku_sudoku::board::{HouseKind, Rules};

/// Where a word is the name of a variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// Anywhere, even in a title: `Windoku`.
    Title,
    /// In a text that gives instructions, or beside the word Sudoku. A title may call a hard puzzle a killer.
    Prose,
    /// Only beside the word Sudoku, since it has other meanings: `Sudoku X`.
    Phrase,
}

/// The rule that a word names, given the next one, and how many of the two words the name takes.
fn rule_of(word: &str, next: &str) -> Option<(&'static str, Reach, usize)> {
    let pair = match (word, next) {
        ("anti", "knight") => Some(("anti-knight", Reach::Title)),
        ("anti", "king") => Some(("anti-king", Reach::Title)),
        ("non", "consecutive") => Some(("non-consecutive", Reach::Title)),
        ("king", "s" | "move") => Some(("anti-king", Reach::Prose)),
        ("even", "odd") | ("odd", "even") | ("be", "even" | "odd") => Some(("even", Reach::Prose)),
        ("black" | "white", "dot" | "dots") => Some(("dot", Reach::Prose)),
        ("center" | "centre", "dot") => Some(("centre dot", Reach::Prose)),
        ("extra", "region" | "regions") => Some(("extra region", Reach::Prose)),
        ("greater", "than") => Some(("inequality", Reach::Phrase)),
        _ => None,
    };
    let single = || match word {
        "windoku" | "hypersudoku" => Some(("windoku", Reach::Title)),
        "diagonal" | "diagonals" | "xsudoku" | "sudokux" => Some(("diagonal", Reach::Title)),
        "antiknight" => Some(("anti-knight", Reach::Title)),
        "antiking" => Some(("anti-king", Reach::Title)),
        "nonconsecutive" => Some(("non-consecutive", Reach::Title)),
        "kropki" => Some(("dot", Reach::Title)),
        "futoshiki" => Some(("inequality", Reach::Title)),
        "kenken" | "calcudoku" | "mathdoku" | "kakuro" | "sumdoku" => Some(("arithmetic cage", Reach::Title)),
        "cages" => Some(("cage", Reach::Title)),
        "killer" | "cage" => Some(("cage", Reach::Prose)),
        "thermo" | "thermos" | "thermometer" | "thermometers" => Some(("thermometer", Reach::Title)),
        "arrow" | "arrows" => Some(("arrow", Reach::Prose)),
        "knight" | "knights" => Some(("anti-knight", Reach::Prose)),
        "consecutive" => Some(("consecutive", Reach::Prose)),
        "sandwich" => Some(("sandwich", Reach::Title)),
        "renban" => Some(("renban", Reach::Prose)),
        "whisper" | "whispers" => Some(("whisper", Reach::Title)),
        "palindrome" | "palindromes" => Some(("palindrome", Reach::Prose)),
        "zipper" => Some(("zipper", Reach::Prose)),
        "disjoint" => Some(("disjoint", Reach::Prose)),
        "inequality" | "inequalities" => Some(("inequality", Reach::Prose)),
        "jigsaw" | "nonomino" => Some(("jigsaw", Reach::Title)),
        "squiggly" => Some(("jigsaw", Reach::Prose)),
        "skyscraper" | "skyscrapers" => Some(("skyscraper", Reach::Phrase)),
        "irregular" => Some(("jigsaw", Reach::Phrase)),
        "x" => Some(("diagonal", Reach::Phrase)),
        "hyper" => Some(("windoku", Reach::Prose)),
        "window" => Some(("windoku", Reach::Phrase)),
        "samurai" => Some(("samurai", Reach::Phrase)),
        "xv" => Some(("XV", Reach::Phrase)),
        "asterisk" | "argyle" | "girandola" | "miracle" | "offset" => Some(("other", Reach::Phrase)),
        _ => None,
    };
    pair.map(|(rule, reach)| (rule, reach, 2)).or_else(|| single().map(|(rule, reach)| (rule, reach, 1)))
}

/// Whether a text could name a variant as a title does. Every such name has K, O, W or GE in it.
#[inline]
pub fn may_name_variant(text: &[u8]) -> bool {
    // No letter lacks this bit, and no digit or dot has it. One pass so clears a chunk of bare puzzles.
    if text.iter().fold(0, |all, byte| all | byte) & 0x40 == 0 {
        return false;
    }
    let is_before_e = |place: usize| matches!(text.get(place + 1), Some(b'e' | b'E'));
    memchr::memchr3(b'k', b'o', b'w', text).is_some()
        || memchr::memchr3(b'K', b'O', b'W', text).is_some()
        || memchr::memchr2_iter(b'g', b'G', text).any(is_before_e)
}

/// The first name of a variant in a text, as it is written there, of those that are not in force.
pub fn variant_named(text: &str, reach: Reach, in_force: Option<&Rules>) -> Option<String> {
    if reach == Reach::Title && !may_name_variant(text.as_bytes()) {
        return None;
    }
    let text = text.to_ascii_lowercase();
    let words: Vec<&str> =
        text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let word_at = |place: usize| words.get(place).copied().unwrap_or_default();
    (0..words.len()).find_map(|place| {
        let (rule, own_reach, length) = rule_of(words[place], word_at(place + 1))?;
        let neighbours = [word_at(place.wrapping_sub(1)), word_at(place + length)];
        let is_phrase = neighbours.iter().any(|word| matches!(*word, "sudoku" | "sudokus"));
        // A puzzle's givens may have diagonal symmetry.
        let is_symmetry = neighbours.iter().any(|word| word.starts_with("symmetr"));
        let counts = (own_reach <= reach || is_phrase) && !is_symmetry;
        (counts && !in_force.is_some_and(|rules| is_in_force(rule, rules)))
            .then(|| words[place..][..length].join(" "))
    })
}

/// The doubt that a text casts, if it names a variant which is not in force. `place` says what the text is.
pub fn doubt_in(text: &str, reach: Reach, rules: &Rules, place: &str) -> Option<String> {
    variant_named(text, reach, Some(rules))
        .map(|name| format!("a rule may be hidden in {place}, which says \"{name}\""))
}

fn is_in_force(rule: &str, rules: &Rules) -> bool {
    let has_houses = |kind| rules.houses().iter().any(|house| house.kind() == kind);
    let has_constraint =
        || rules.constraints().iter().any(|constraint| constraint.kind.to_string().contains(rule));
    match rule {
        "diagonal" => has_houses(HouseKind::Diagonal) || has_constraint(),
        "windoku" => has_houses(HouseKind::Window),
        "disjoint" => has_houses(HouseKind::DisjointGroup),
        "samurai" => rules.shape().is_overlapping(),
        "jigsaw" => rules.is_jigsaw(),
        _ => has_constraint(),
    }
}
