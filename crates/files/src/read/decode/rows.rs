//! Finding the cells in a piece of text, whatever separates or frames them.

use std::borrow::Cow;

use crate::read::split::lines::{lines_of, text_of};
use xdoku_sudoku::notation::marks::{Mark, plain, stray};

/// Whether a character only separates or frames cells.
pub fn is_frame(c: char) -> bool {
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
pub fn uncommented(text: &str) -> &str {
    // As in `Puzzle #2:`.
    let is_number_sign = |at: usize| {
        text[..at].trim_end().ends_with(char::is_alphabetic)
            && text[at + 1..].starts_with(char::is_numeric)
            && at < 30
    };
    let starts_comment = |&(at, _): &(usize, &str)| is_comment(&text[at..]) && !is_number_sign(at);
    match text.match_indices('#').find(starts_comment) {
        Some((at, _)) if !has_hash_blanks(text) => &text[..at],
        _ => text,
    }
}

/// Whether a line is such as `#12` and then a puzzle.
fn is_numbered(line: &str) -> bool {
    let Some((number, rest)) = line.strip_prefix('#').and_then(|rest| rest.split_once(is_frame)) else {
        return false;
    };
    number.len() <= 9
        && number.parse::<u32>().is_ok()
        && words(rest).next().is_some_and(|word| word.len() >= 64 && is_one_run(word))
}

/// Whether a line is a row or a board with `#` for its blanks. That is not read, but must not pass for a comment.
fn has_hash_blanks(line: &str) -> bool {
    let cells = line.matches(|c| !is_frame(c)).count();
    (cells == 9 || cells == 81)
        && line.chars().all(|c| is_frame(c) || matches!(c, '#' | '1'..='9'))
        && line.contains(char::is_numeric)
        && line.matches('#').count() > 1
}

/// Whether a line is a comment.
pub fn is_comment(line: &str) -> bool {
    let starts = |starts: &[&str]| starts.iter().any(|start| line.trim_start().starts_with(start));
    starts(&["#", "%", "//", "```"])
        && !starts(&SPREADSHEET_ERRORS)
        && !has_hash_blanks(line)
        && !is_numbered(line)
}

/// Whether a line draws a horizontal rule. It might also be a row whose blanks are hyphens or underscores.
pub fn is_rule(line: &str) -> bool {
    let is_stroke = |c: char| matches!(c, '-' | '_' | '=' | '~' | '—' | '\u{2500}'..='\u{257F}');
    !line.chars().any(char::is_alphanumeric)
        && line.chars().filter(|&c| is_stroke(c)).count() >= 3
        && (line.contains("--") || !line.contains('.'))
}

/// Whether a text is just a run of digits and dots, as most are. It then needs none of the rules below.
pub fn is_one_run(text: &str) -> bool {
    text.len() > 2 && text.bytes().fold(true, |plain, byte| plain & (byte.is_ascii_digit() | (byte == b'.')))
}

/// The cells of one row, or of a whole board on one line.
pub fn cells_of(text: &str) -> Vec<Mark> {
    if is_one_run(text) {
        return text.bytes().map(|byte| Mark::of_char(byte.into())).collect();
    }
    let text = uncommented(text);
    in_fields(text)
        .or_else(|| one_in_each_box(text))
        .or_else(|| in_frame(text, 2))
        .unwrap_or_else(|| in_words(text))
}

/// The same, preferring a way to read the text that gives `count` cells.
pub fn cells_counting(text: &str, count: usize) -> Vec<Mark> {
    let usual = cells_of(text);
    if usual.len() == count && !usual.iter().any(|mark| matches!(mark, Mark::Word | Mark::Number(10..))) {
        return usual;
    }
    let is_better = |marks: &Vec<Mark>| marks.len() == count && (count == 9 || usual.len() != count);
    let framed = [in_frame(text, 2), in_frame(text, 1)].into_iter().flatten().find(is_better);
    framed.or_else(|| candidates(text, count)).unwrap_or(usual)
}

/// The lines of a text, as [`plain`] leaves them.
pub fn plain_lines(text: &[u8]) -> impl Iterator<Item = String> {
    lines_of(text).map(|line| plain(&text_of(line)).into())
}

/// The labels of a jigsaw's map, which may follow a line with its size.
pub fn map_cells(text: &str) -> Vec<Mark> {
    let rows = plain_lines(text.as_bytes()).filter(|line| !is_comment(line) && !is_rule(line));
    rows.map(|line| cells_of(&line)).filter(|row| row.len() > 2).flatten().collect()
}

/// Drops the `+` that HoDoKu puts before a digit that the solver placed.
pub fn without_plus_signs(text: &str) -> Cow<'_, str> {
    let is_placed = |&(at, _): &(usize, &str)| {
        text[at + 1..].starts_with(|c| matches!(c, '1'..='9')) && !text[..at].ends_with(['e', 'E'])
    };
    let in_board =
        text.len() > 81 && text.contains('+') && text.match_indices('+').all(|sign| is_placed(&sign));
    if in_board { text.replace('+', "").into() } else { text.into() }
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

/// A drawn row with a bar around every cell.
fn one_in_each_box(text: &str) -> Option<Vec<Mark>> {
    let inside = text.trim().strip_prefix('|')?.strip_suffix('|')?;
    let boxes = inside.split('|').filter(|field| !field.is_empty());
    let marks: Vec<Mark> = boxes.map(|field| Mark::of_word(field.trim_matches(is_frame))).collect();
    (marks.len() >= 4 && !marks.contains(&Mark::Word) && !is_grouped(text)).then_some(marks)
}

/// A drawn row where a space may be a blank, with a cell at every `step`th place: `| 5   7 |` or `|5 7|`.
fn in_frame(text: &str, step: usize) -> Option<Vec<Mark>> {
    let trimmed = text.trim();
    let inside = trimmed.strip_prefix('|').and_then(|rest| rest.strip_suffix('|'));
    let mut boxes: Vec<String> =
        inside.unwrap_or(text).split('|').filter(|field| !field.is_empty()).map(String::from).collect();
    if inside.is_none() {
        // With no outer bars, the first box may lack its margin, and the last its trailing spaces.
        let [first, middle, .., last] = &mut boxes[..] else { return None };
        if step == 2 && first.len() + 1 == middle.len() {
            first.insert(0, ' ');
        }
        *last = format!("{last:width$}", width = middle.len());
    }
    let is_even = |field: &String| {
        field.len() == boxes[0].len()
            && (step == 1 || (field.len() % 2 == 1 && field.bytes().step_by(2).all(|byte| byte == b' ')))
    };
    let cells = boxes.iter().flat_map(|field| field.chars().skip(step - 1).step_by(step));
    // Up to 26, letters mean the same in either case.
    let has_one_case = cells.clone().count() <= 26;
    let mark = |c: char| match c {
        ' ' => Mark::Empty,
        _ => Mark::of_char(if has_one_case { c.to_ascii_uppercase() } else { c }),
    };
    (boxes.iter().all(is_even) && !text.contains(':')).then(|| cells.map(mark).collect())
}

/// The cells that a row seems to have, before the side is known.
pub fn width_of(text: &str) -> usize {
    pencilled_width(text).filter(|&width| width < 9).unwrap_or_else(|| cells_of(text).len())
}

/// The cells of a line that is a framed row of a pencil-mark grid.
pub fn pencilled_width(text: &str) -> Option<usize> {
    let width = text.trim_start().starts_with('|').then(|| words(text).count())?;
    (width >= 4 && candidates(text, width).is_some()).then_some(width)
}

/// A row of a pencil-mark grid of this side. Below 9×9 it needs a frame, since a few numbers could be anything.
fn candidates(text: &str, side: usize) -> Option<Vec<Mark>> {
    let text = uncommented(text);
    let fits = || text.chars().filter_map(|c| c.to_digit(10)).all(|digit| digit as usize <= side);
    let is_meant = side == 9 || (side < 9 && text.trim_start().starts_with('|') && fits());
    let marks: Vec<Mark> = is_meant.then(|| words(text).map(Mark::of_candidates).collect()).flatten()?;
    (marks.len() == side).then_some(marks)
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
pub fn cell_share(text: &str, side: usize) -> f32 {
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
pub fn is_scientific(word: &str) -> bool {
    (word.contains("E+") || word.contains("e+"))
        && word.replace(',', ".").parse().is_ok_and(|number: f64| number >= 1e9)
}

/// The real reason why a word or field is not a board, given the plain one. It starts after `offset` characters.
pub fn diagnose(text: &str, offset: usize, side: usize, plain_cause: String) -> String {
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
