//! Finding the cells in a piece of text, whatever separates or frames them.

use super::cells::{Mark, plain, stray};

/// Whether a character only separates or frames cells.
pub(super) fn is_frame(c: char) -> bool {
    c.is_whitespace()
        || matches!(
            c,
            ',' | ';'
                | ':'
                | '|'
                | '!'
                | '/'
                | '&'
                | '\\'
                | '"'
                | '\''
                | '`'
                | '['
                | ']'
                | '('
                | ')'
                | '{'
                | '}'
        )
}

/// What a spreadsheet leaves where a formula failed. It is damage, though it starts like a comment.
const SPREADSHEET_ERRORS: [&str; 7] = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"];

/// The text before any comment.
pub(super) fn uncommented(text: &str) -> &str {
    // As in `Puzzle #2:`.
    let is_number_sign = |at: usize| {
        text[..at].trim_end().ends_with(char::is_alphabetic)
            && text[at + 1..].starts_with(char::is_numeric)
            && at < 30
    };
    let starts_comment = |&(at, _): &(usize, &str)| is_comment(&text[at..]) && !is_number_sign(at);
    &text[..text.match_indices('#').find(starts_comment).map_or(text.len(), |(at, _)| at)]
}

/// Whether a line is a comment.
pub(super) fn is_comment(line: &str) -> bool {
    let starts = |starts: &[&str]| starts.iter().any(|start| line.trim_start().starts_with(start));
    starts(&["#", "%", "//", "```"]) && !starts(&SPREADSHEET_ERRORS)
}

/// Whether a line draws a horizontal rule. It might also be a row whose blanks are hyphens or underscores.
pub(super) fn is_rule(line: &str) -> bool {
    let is_stroke = |c: char| matches!(c, '-' | '_' | '=' | '~' | '—' | '\u{2500}'..='\u{257F}');
    !line.chars().any(char::is_alphanumeric)
        && line.chars().filter(|&c| is_stroke(c)).count() >= 3
        && (line.contains("--") || !line.contains('.'))
}

/// Whether a text is just a run of digits and dots, as most are. It then needs none of the rules below.
fn is_one_run(text: &str) -> bool {
    text.len() > 2 && text.bytes().fold(true, |plain, byte| plain & (byte.is_ascii_digit() | (byte == b'.')))
}

/// The cells of one row, or of a whole board on one line.
pub(super) fn cells_of(text: &str) -> Vec<Mark> {
    if is_one_run(text) {
        return text.bytes().map(|byte| Mark::of_char(byte.into())).collect();
    }
    let text = uncommented(text);
    in_fields(text).or_else(|| between_bars(text)).unwrap_or_else(|| in_words(text))
}

/// The cells of a whole board in one field, where it may take several lines.
pub(super) fn board_cells(text: &str) -> Vec<Mark> {
    if is_one_run(text) {
        return cells_of(text);
    }
    let text = plain(text);
    let text = text.trim().trim_start_matches('=');
    if !text.contains('\n') {
        return cells_of(text);
    }
    let hyphens = text.lines().any(|line| line.contains(['-', '_']) && !is_rule(line));
    text.lines()
        .filter(|line| !is_rule(line) || (hyphens && !line.contains('+')))
        .flat_map(cells_of)
        .collect()
}

/// The labels of a jigsaw's map, which may follow a line with its size.
pub(super) fn map_cells(text: &str) -> Vec<Mark> {
    let rows =
        text.lines().filter(|line| !is_comment(line) && !is_rule(line)).map(|line| cells_of(&plain(line)));
    rows.filter(|row| row.len() > 2).flatten().collect()
}

/// A spreadsheet's row, where an empty field is a blank.
fn in_fields(text: &str) -> Option<Vec<Mark>> {
    let separator = [',', ';', '\t'].into_iter().find(|&separator| text.matches(separator).count() >= 3)?;
    // The comma after a closing bracket ends the row, not a field.
    let text = text.rfind([']', '}', ')']).map_or(text, |end| &text[..end]);
    let marks: Vec<Mark> =
        text.split(separator).map(|field| Mark::of_word(field.trim_matches(is_frame))).collect();
    (4 * marks.iter().filter(|&&mark| mark == Mark::Word).count() < marks.len()
        && !text.contains('|')
        && !is_grouped(text))
    .then_some(marks)
}

/// A drawn row, where a space may be a blank.
fn between_bars(text: &str) -> Option<Vec<Mark>> {
    let inside = text.trim().strip_prefix('|')?.strip_suffix('|')?;
    let boxes: Vec<&str> = inside.split('|').filter(|field| !field.is_empty()).collect();
    let marks: Vec<Mark> = boxes.iter().map(|field| Mark::of_word(field.trim())).collect();
    if marks.len() >= 4 && !marks.contains(&Mark::Word) && !is_grouped(text) {
        return Some(marks);
    }
    // In `| 5   7 |`, the cells are at the odd positions.
    let spaced = |field: &&str| {
        field.len() == boxes[0].len() && field.len() % 2 == 1 && field.bytes().step_by(2).all(|b| b == b' ')
    };
    let cells = boxes.iter().flat_map(|field| field.chars().skip(1).step_by(2));
    (boxes.iter().all(spaced) && !inside.contains(':'))
        .then(|| cells.map(|c| if c == ' ' { Mark::Empty } else { Mark::of_char(c) }).collect())
}

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_frame).filter(|word| !word.is_empty())
}

/// Whether the words are runs of one-character cells, as in `53. .7. ...`, rather than a cell each.
fn is_grouped(text: &str) -> bool {
    let mut lengths = words(text).map(|word| word.chars().count());
    let Some(first @ 2..) = lengths.next() else { return false };
    let count = words(text).count();
    let is_number =
        |word: &str| !word.bytes().all(|b| b.is_ascii_digit()) && Mark::of_word(word) != Mark::Word;
    let decimals =
        || (count >= 4 || text.matches([',', ';', '\t']).count() >= 3) && words(text).all(is_number);
    lengths.all(|length| length == first) && (first > 2 || count <= 3) && !decimals()
}

fn in_words(text: &str) -> Vec<Mark> {
    // Uneven groups are read as characters too, so that the row is reported by its length.
    if is_grouped(text) || words(text).all(|word| Mark::of_word(word) == Mark::Word) {
        words(text).flat_map(str::chars).map(Mark::of_char).collect()
    } else {
        words(text).map(Mark::of_word).collect()
    }
}

/// The share of a text's characters, frames aside, that could be cells.
pub(super) fn cell_share(text: &str, side: usize) -> f32 {
    if is_one_run(text) {
        return 1.0;
    }
    // Letters count only in the case that boards use, or prose would pass for a large board.
    let prose = text.chars().any(|c| c.is_ascii_uppercase()) || text.trim().contains(' ');
    let is_cell = |c: char| {
        Mark::of_char(c).is_plausible(side) && !(prose && c.is_ascii_lowercase() && side > 9 && side < 36)
    };
    let (cells, all) = words(text)
        .flat_map(str::chars)
        .fold((0, 0), |(cells, all), c| (cells + u32::from(is_cell(c)), all + 1));
    cells as f32 / all.max(1) as f32
}

/// Whether a word is a number such as `4.30021E+78`.
pub(super) fn is_scientific(word: &str) -> bool {
    (word.contains("E+") || word.contains("e+"))
        && word.replace(',', ".").parse().is_ok_and(|number: f64| number >= 1e9)
}

/// The real reason why a word or field is not a board, given the plain one. It starts after `offset` characters.
pub(super) fn diagnose(text: &str, offset: usize, side: usize, plain_cause: String) -> String {
    let odd = text.chars().enumerate().find(|&(_, c)| !is_frame(c) && !Mark::of_char(c).is_plausible(side));
    let count = text.chars().count();
    match odd {
        _ if text.is_empty() => "the puzzle is missing".into(),
        _ if count < 30 && is_scientific(text) => {
            format!("{text} is a number in scientific notation: a spreadsheet destroyed the puzzle's digits")
        }
        _ if cell_share(text, side) < 0.5 => {
            format!("not a puzzle: \"{}\"", text.chars().take(40).collect::<String>().escape_debug())
        }
        Some((index, c)) => format!("{} at column {}", stray(Mark::Char(c)), offset + index + 1),
        None if (side * side - side..side * side).contains(&count)
            && !text.starts_with('0')
            && text.bytes().all(|b| b.is_ascii_digit()) =>
        {
            format!("{plain_cause}; leading zeros may have been stripped")
        }
        None => plain_cause,
    }
}
