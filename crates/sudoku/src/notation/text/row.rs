//! The cells on one line, whatever separates or frames them, and whether they are a row of a board.

use super::frames::{is_comment, is_frame, is_one_run, is_rule, uncommented, words};
use crate::board::Shape;
use crate::notation::marks::{Mark, plain};

/// The cells of one row, or of a whole board on one line. The first notation that fits is taken.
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

/// The labels of a jigsaw's map, which may follow a line with its size.
pub fn map_cells(text: &str) -> Vec<Mark> {
    let lines = text.split(['\n', '\r']).map(plain);
    let rows = lines.filter(|line| !is_comment(line) && !is_rule(line)).map(|line| cells_of(&line));
    rows.filter(|row| row.len() > 2).flatten().collect()
}

/// The cells of a line that is a row of a board, or what is left of one. `side` is the usual one, and `is_inside`
/// says that the rows before this line still lack some.
pub fn row_in(line: &str, side: usize, is_inside: bool) -> Option<Vec<Mark>> {
    let marks = cells_counting(line, side);
    if is_drawn_in_letters(line) {
        return Some(marks);
    } else if marks.iter().all(|mark| mark.is_letter()) && !marks.iter().all(|mark| mark.is_plausible(9)) {
        return is_row_of_letters(line, &marks, side, is_inside).then_some(marks);
    } else if is_whole_row(&marks, side) {
        return Some(marks);
    }
    let beside_words = [after_label(line), before_remark(line, side)].into_iter().flatten();
    let row = beside_words.map(|row| cells_counting(row, side)).find(|marks| is_whole_row(marks, side));
    row.or_else(|| row_of_any_size(line))
        .or_else(|| is_damaged_row(line, &marks, side, is_inside).then_some(marks))
}

/// The cells of a line that is a sound row of a board of some size.
pub fn row_of_any_size(line: &str) -> Option<Vec<Mark>> {
    let line = after_label(line).unwrap_or(line);
    let marks = framed_pencil_marks(line).unwrap_or_else(|| cells_of(line));
    // Such as `C1 C2 C3` are headings.
    let names =
        words(line).filter(|word| matches!(word.len(), 2 | 3) && word.contains(char::is_alphabetic)).count();
    let is_drawn = line.trim_start().starts_with('|') && words(line).all(|word| word.len() == 1);
    let has_cells = match marks.iter().all(|mark| mark.is_letter()) {
        true => is_row_of_letters(line, &marks, marks.len(), false),
        false => {
            marks.iter().any(|&mark| mark != Mark::Empty)
                && (is_drawn || is_mostly_cells(line, marks.len().max(9)))
        }
    };
    let is_row = Shape::with_side(marks.len()).is_ok()
        && is_whole_row(&marks, marks.len())
        && has_cells
        && (names <= 1 || line.contains(['.', '|']));
    is_row.then_some(marks)
}

/// The cells of a line that is a framed row of a pencil-mark grid.
pub fn framed_pencil_marks(text: &str) -> Option<Vec<Mark>> {
    let width = text.trim_start().starts_with('|').then(|| words(text).count())?;
    pencil_marks(text, width).filter(|_| width >= Shape::MIN_SIDE)
}

/// Whether at least 70% of a text's characters, frames aside, could be cells of a board of this side.
pub fn is_mostly_cells(text: &str, side: usize) -> bool {
    if is_one_run(text) {
        return true;
    }
    // Small letters count only in a word that has no capitals, or prose would pass for a large board.
    let may_be_prose = text.contains(|c: char| c.is_ascii_uppercase()) || text.trim().contains(' ');
    let is_prose = |c: char| may_be_prose && c.is_ascii_lowercase() && (10..36).contains(&side);
    let characters = words(text).flat_map(str::chars);
    let cells = characters.clone().filter(|&c| Mark::of_char(c).is_plausible(side) && !is_prose(c)).count();
    cells > 0 && 10 * cells >= 7 * characters.count()
}

fn is_whole_row(marks: &[Mark], side: usize) -> bool {
    marks.len() == side && marks.iter().all(|mark| mark.is_plausible(side))
}

/// Whether a line has a box for each cell, as we draw a board whose symbols are letters.
fn is_drawn_in_letters(line: &str) -> bool {
    let boxes = line.trim().strip_prefix('|').and_then(|rest| rest.strip_suffix('|')).unwrap_or_default();
    let is_cell = |text: &str| matches!(text.as_bytes(), [b' ', b'A'..=b'Z' | b'a'..=b'z' | b'.', b' ']);
    boxes.contains('.') && boxes.split('|').all(is_cell)
}

/// Whether nothing but letters are a row of a map or of a large board, and not a title such as `Solutions`.
fn is_row_of_letters(line: &str, marks: &[Mark], side: usize, is_inside: bool) -> bool {
    let letters =
        || line.chars().filter(char::is_ascii_alphabetic).map(|c| c.to_ascii_uppercase() as u8 - b'A');
    let distinct = letters().fold(0_u32, |set, letter| set | 1 << letter).count_ones() as usize;
    let has_one_case = !line.contains(char::is_lowercase) || !line.contains(char::is_uppercase);
    let is_spaced = words(line).count() == marks.len();
    let are_symbols = side > 9 && letters().all(|letter| usize::from(letter) < side);
    let is_no_word = is_spaced || side > 26 || (has_one_case && (are_symbols || distinct <= side / 2 + 1));
    marks.len() == side && (is_inside || is_no_word)
}

/// Whether a line could be a row with a label, a slip, a strange blank, or too few or too many cells.
fn is_damaged_row(line: &str, marks: &[Mark], side: usize, is_inside: bool) -> bool {
    let cells = marks.iter().filter(|mark| mark.is_plausible(side)).count();
    let mut strange = marks.iter().filter(|mark| !mark.is_plausible(side));
    let first_strange = strange.next().filter(|mark| **mark != Mark::Word);
    let has_strange_blank = first_strange.is_some() && strange.all(|mark| Some(mark) == first_strange);
    let is_title = match marks {
        // A spreadsheet fills the row of a title with empty fields.
        [Mark::Word, rest @ ..] if rest.iter().all(|&mark| mark == Mark::Empty) => true,
        _ => matches!(line.trim_start().as_bytes(), [b'A'..=b'Z', b'a'..=b'z', ..]) && cells < side,
    };
    let is_long = 3 * cells >= 2 * side;
    let is_cells = is_mostly_cells(line, side) || !line.contains(char::is_alphabetic) && cells == marks.len();
    match marks.len() {
        0 => false,
        _ if is_title => false,
        count if count == side && (is_long || has_strange_blank) => true,
        _ => is_cells && (is_long || (is_inside && line.trim().len() > 2)),
    }
}

/// What follows such words as `Row 1:` or `board =`, if it is more than a number.
fn after_label(line: &str) -> Option<&str> {
    let (label, row) = line.rsplit_once([':', '=', '>'])?;
    let is_row = !row.contains(char::is_alphabetic) && row.trim().len() >= 7;
    (label.contains(char::is_alphabetic) && is_row).then_some(row)
}

/// What comes before such words as `<- the first row`.
fn before_remark(line: &str, side: usize) -> Option<&str> {
    let start = line.find(|c: char| c == '<' || (c.is_alphabetic() && c != 'x')).filter(|_| side <= 9)?;
    let (row, remark) = line.split_at(start);
    (row.ends_with(is_frame) && remark.len() > 1 && !is_mostly_cells(remark, side)).then_some(row)
}

/// The cells of a line, in a notation that gives `count` of them if one does.
pub fn cells_counting(text: &str, count: usize) -> Vec<Mark> {
    let usual = cells_of(text);
    if usual.len() == count && !usual.iter().any(|mark| matches!(mark, Mark::Word | Mark::Number(10..))) {
        return usual;
    }
    let is_better = |marks: &Vec<Mark>| marks.len() == count && (count == 9 || usual.len() != count);
    let framed = [2, 1].into_iter().filter_map(|step| in_frame(text, step)).find(is_better);
    framed.or_else(|| pencil_marks(text, count)).unwrap_or(usual)
}

/// A spreadsheet's row, where an empty field is a blank: `5,3,,,7`.
fn in_fields(text: &str) -> Option<Vec<Mark>> {
    let separator = [',', ';', '\t'].into_iter().find(|&separator| text.matches(separator).count() >= 3)?;
    // The comma after a closing bracket ends the row, not a field.
    let text = text.rfind([']', '}', ')']).map_or(text, |end| &text[..end]);
    let marks: Vec<Mark> =
        text.split(separator).map(|field| Mark::of_word(field.trim_matches(is_frame))).collect();
    let long_fields = marks.iter().filter(|&&mark| mark == Mark::Word).count();
    // A few numbers of two digits among many empty fields are the givens of a large board.
    let is_sparse = marks.len() > 9 && words(text).count() <= 3 && words(text).all(|word| word.len() <= 2);
    let has_cells = 4 * long_fields < marks.len() && (is_sparse || !is_grouped(text));
    (has_cells && !text.contains('|')).then_some(marks)
}

/// A drawn row with a bar around every cell: `| 5 | 3 |   |`.
fn one_in_each_box(text: &str) -> Option<Vec<Mark>> {
    let inside = text.trim().strip_prefix('|')?.strip_suffix('|')?;
    let boxes = inside.split('|').filter(|field| !field.is_empty());
    let marks: Vec<Mark> = boxes.map(|field| Mark::of_word(field.trim_matches(is_frame))).collect();
    (marks.len() >= Shape::MIN_SIDE && !marks.contains(&Mark::Word) && !is_grouped(text)).then_some(marks)
}

/// A drawn row where a space may be a blank, with a cell at every `step`th place: `| 5   7 |` or `|5 7|`.
fn in_frame(text: &str, step: usize) -> Option<Vec<Mark>> {
    if !text.contains('|') || text.contains(':') {
        return None;
    }
    let inside = text.trim().strip_prefix('|').and_then(|rest| rest.strip_suffix('|'));
    let parts = inside.unwrap_or(text).split('|');
    let mut boxes: Vec<String> = parts.filter(|part| !part.is_empty()).map(String::from).collect();
    if inside.is_none() {
        // With no outer bars, the first box may lack its margin, and the last its trailing spaces.
        let [first, middle, .., last] = &mut boxes[..] else { return None };
        if step == 2 && first.len() + 1 == middle.len() {
            first.insert(0, ' ');
        }
        *last += &" ".repeat(middle.len().saturating_sub(last.len()));
    }
    let is_spaced = |part: &String| part.len() % 2 == 1 && part.bytes().step_by(2).all(|byte| byte == b' ');
    if !boxes.iter().all(|part| part.len() == boxes[0].len() && (step == 1 || is_spaced(part))) {
        return None;
    }
    let cells = boxes.iter().flat_map(|part| part.chars().skip(step - 1).step_by(step));
    // Up to 26, letters mean the same in either case.
    let has_one_case = cells.clone().count() <= 26;
    let mark = |c: char| match c {
        ' ' => Mark::Empty,
        _ if has_one_case => Mark::of_char(c.to_ascii_uppercase()),
        _ => Mark::of_char(c),
    };
    Some(cells.map(mark).collect())
}

/// A row of a pencil-mark grid: `| 139 4 27 |`. Below 9×9 it needs a frame, since a few numbers could be anything.
fn pencil_marks(text: &str, side: usize) -> Option<Vec<Mark>> {
    let text = uncommented(text);
    let fits = || text.chars().filter_map(|c| c.to_digit(10)).all(|digit| digit as usize <= side);
    if side != 9 && !(side < 9 && text.trim_start().starts_with('|') && fits()) {
        return None;
    }
    words(text).map(Mark::of_candidates).collect::<Option<Vec<_>>>().filter(|marks| marks.len() == side)
}

/// A cell for each word, or for each character: `5 3 . 12` or `53. .7. ...`.
fn in_words(text: &str) -> Vec<Mark> {
    // Uneven groups are read as characters too, so that the row is reported by its length.
    if is_grouped(text) || words(text).all(|word| Mark::of_word(word) == Mark::Word) {
        words(text).flat_map(str::chars).map(Mark::of_char).collect()
    } else {
        words(text).map(Mark::of_word).collect()
    }
}

/// Whether the words are equal runs of one-character cells, and not numbers such as `12` or `5.0`.
fn is_grouped(text: &str) -> bool {
    let mut lengths = words(text).map(|word| word.chars().count());
    let Some(first @ 2..) = lengths.next() else { return false };
    let count = words(text).count();
    let is_decimal =
        |word: &str| word.contains(|c: char| !c.is_ascii_digit()) && Mark::of_word(word) != Mark::Word;
    let are_decimals =
        || (count >= 4 || text.matches([',', ';', '\t']).count() >= 3) && words(text).all(is_decimal);
    lengths.all(|length| length == first) && (first > 2 || count <= 3) && !are_decimals()
}
