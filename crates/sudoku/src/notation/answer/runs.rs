//! The runs of a text: words that could be cells, one after another on a line.
//!
//! In `Row 1: [2, 3, 9] is fine` the runs are `1` and `2 3 9`. Commas, brackets and bars only separate words. A colon,
//! an equals sign or any other word ends a run.

use super::coding::BLANK;
use crate::board::Symbols;

/// What ends a line in a text that was quoted again, in TeX and in HTML.
const LINE_ENDS: [&str; 7] = ["\\\\", "\\n", "\r", "<br>", "<br/>", "<br />", "</tr>"];

/// How the cells of the puzzle's board are written.
#[derive(Clone, Copy)]
pub(super) struct Alphabet<'a> {
    pub side: usize,
    pub symbols: &'a Symbols,
}

impl Alphabet<'_> {
    fn character(self, character: char) -> Option<i64> {
        let byte = u8::try_from(character).ok()?;
        let cases = [byte, byte.to_ascii_uppercase(), byte.to_ascii_lowercase()];
        match cases.into_iter().find_map(|symbol| self.symbols.digit(symbol, self.side)) {
            Some(digit) => Some(digit.into()),
            None if "._*-?xX".contains(character) => Some(BLANK),
            None => character.to_digit(10).map(i64::from),
        }
    }

    /// A whole word as one cell. A number has at most three figures, so that a row is never taken for one.
    fn word(self, word: &str) -> Option<i64> {
        if let [byte] = word.as_bytes() {
            return self.character(char::from(*byte));
        }
        if ["none", "null", "nan"].iter().any(|nothing| word.eq_ignore_ascii_case(nothing)) {
            return Some(BLANK);
        }
        let number: i64 = word.strip_suffix(".0").unwrap_or(word).parse().ok()?;
        let counts_from_zero = number >= 0 && self.symbols.symbol(1) == '0';
        (number.unsigned_abs() < 1000).then(|| number + i64::from(counts_from_zero))
    }

    fn could_be_cells(self, word: &str) -> bool {
        self.word(word).is_some() || word.chars().all(|character| self.character(character).is_some())
    }

    /// The words as `count` cells: a word to each, or else a character to each if the words are equally long.
    fn cells_as_written(self, words: &[&str], count: usize) -> Option<Vec<i64>> {
        if words.len() == count {
            return words.iter().map(|word| self.word(word)).collect();
        }
        if !words.iter().all(|word| word.len() * words.len() == count) || words.is_empty() {
            return None;
        }
        words.iter().flat_map(|word| word.chars()).map(|character| self.character(character)).collect()
    }

    /// The words as `count` cells. Emphasis, bullets and full stops could be blanks, so they are dropped only if the
    /// words do not fit as they are.
    pub fn cells(self, words: &[&str], count: usize) -> Option<Vec<i64>> {
        if let Some(cells) = self.cells_as_written(words, count) {
            return Some(cells);
        }
        let mut words: Vec<&str> = words.iter().map(|word| word.trim_matches('*')).collect();
        words.retain(|word| !word.is_empty());
        let fitting = |words: &[&str]| {
            self.cells_as_written(words, count)
                .or_else(|| self.cells_as_written(words.strip_prefix(&["-"])?, count))
        };
        fitting(&words).or_else(|| {
            let last = words.pop()?.trim_end_matches(['.', '?']);
            words.extend((!last.is_empty()).then_some(last));
            fitting(&words)
        })
    }
}

/// One line of a text. Blank lines and the lines of a frame are left out.
pub(super) struct RunLine<'a> {
    /// There is an empty run before the first word of prose, between two and after the last, if no cells stand there.
    pub runs: Vec<Vec<&'a str>>,
    /// The word after each run but the last.
    pub prose: Vec<&'a str>,
}

impl RunLine<'_> {
    /// The number of the last row that the line names up to this run, as in `Row 3 should be …`.
    pub fn row_named(&self, run: usize) -> Option<usize> {
        let place =
            self.prose[..run].iter().rposition(|word| word.trim_matches('*').eq_ignore_ascii_case("row"))?;
        self.runs[place + 1].first()?.trim_matches(['*', '.']).parse().ok()
    }
}

/// The text with its markup turned into spaces, colons and line ends.
pub(super) fn without_markup(text: &str) -> String {
    let lines = LINE_ENDS
        .iter()
        .filter(|&&end| text.contains(end))
        .fold(text.to_owned(), |text, end| text.replace(end, "\n"));
    let mut plain = String::new();
    let mut rest = &lines[..];
    while let Some(start) = rest.find(['\\', '<']) {
        plain.extend([&rest[..start], " "]);
        rest = &rest[start + markup_length(&rest[start..])..];
    }
    // A list of lists is apart from any number beside it.
    (plain + rest).replace("[[", ":").replace("]]", ":").replace(':', " : ").replace('=', " = ")
}

/// The length of the TeX command or the HTML tag that starts the text.
fn markup_length(text: &str) -> usize {
    let name = text[1..].bytes().take_while(|&byte| byte.is_ascii_alphabetic() || byte == b'/').count();
    if text.starts_with('<') && text[1 + name..].starts_with('>') { name + 2 } else { name + 1 }
}

pub(super) fn lines<'a>(text: &'a str, alphabet: Alphabet) -> Vec<RunLine<'a>> {
    let is_separator = |character: char| !character.is_alphanumeric() && !"._*-?:=".contains(character);
    let is_frame = |line: &str| line.contains(['-', '=']) && !line.contains(char::is_alphanumeric);
    let line = |line: &'a str| {
        let words: Vec<&str> = line.split(is_separator).filter(|word| !word.is_empty()).collect();
        let runs = words.split(|word| !alphabet.could_be_cells(word)).map(<[_]>::to_vec).collect();
        let prose = words.iter().copied().filter(|word| !alphabet.could_be_cells(word)).collect();
        (!words.is_empty()).then_some(RunLine { runs, prose })
    };
    text.lines().filter(|line| !is_frame(line)).filter_map(line).collect()
}
