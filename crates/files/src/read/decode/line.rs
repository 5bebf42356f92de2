//! A board on one line, among whatever else the line holds.
//!
//! The puzzle is the one unfinished board on the line. A full board beside it is its answer, and never stands in
//! for a puzzle that is damaged.

use std::ops::Range;

use super::names::Label;
use super::remains::could_hold_board;
use super::rows::{
    cell_share, cells_of, diagnose, is_frame, is_rule, is_scientific, pencilled_width, uncommented,
};
use crate::Remedy;
use crate::read::decode::board::{Board, Draft, Notation, PENCIL_MARKS, is_map, side_for};
use crate::read::error::Fault;
use crate::read::field::Field;
use xdoku_sudoku::board::Shape;
use xdoku_sudoku::notation::marks::Mark;

/// As many cells as a board has, and where they are in their line.
pub type Stretch = (Range<usize>, Vec<Mark>);

/// The words of a line before any `#`, with where each starts.
fn words_of(line: &str) -> impl Iterator<Item = (usize, &str)> {
    let words = uncommented(line).split(|c| is_frame(c) || matches!(c, '=' | '<' | '>'));
    words.filter(|word| !word.is_empty()).map(move |word| (word.as_ptr().addr() - line.as_ptr().addr(), word))
}

/// The sides that boards on a line might have.
pub fn sides_on(line: &str) -> impl Iterator<Item = usize> {
    let whole = line.contains([' ', ',', ';', '\t', '|', '/']).then(|| cells_of(line).len());
    let numbers =
        words_of(line).filter(|(_, word)| word.len() <= 2 && !word.contains(char::is_alphabetic)).count();
    let counts = words_of(line).map(|(_, word)| word.len()).chain(whole);
    // A side with no blocks is suggested only by a map.
    let is_a_map =
        |word: &str| word.len() >= 25 && is_map(&word.chars().map(Mark::of_char).collect::<Vec<_>>());
    let of_maps =
        words_of(line).skip(1).filter(move |(_, word)| is_a_map(word)).map(|(_, word)| word.len().isqrt());
    counts.chain((whole != Some(numbers)).then_some(numbers)).filter_map(side_for).chain(of_maps)
}

/// The cells of a text that has just as many characters as a board has cells, with spaces for its blanks.
pub fn with_space_blanks(text: &str, side: usize) -> Option<Vec<Mark>> {
    let is_cell = |byte: u8| matches!(byte, b' ' | b'1'..=b'9') || (side > 9 && byte.is_ascii_uppercase());
    let is_spaced_out = || text.bytes().skip(1).step_by(2).all(|byte| byte == b' ');
    (text.len() == side * side && text.bytes().all(is_cell) && text.contains("  ") && !is_spaced_out())
        .then(|| text.chars().map(Mark::of_char).collect())
}

/// Everything on a line that has as many cells as a board: single words, the whole line (where spaces may be
/// blanks), or runs of words of one length.
pub fn boards_on(line: &str, notation: Notation) -> Vec<Stretch> {
    let (side, area) = (notation.side, notation.area());
    if line.len() + 1 < area {
        return Vec::new();
    }
    let mut words: Vec<(usize, &str)> = words_of(line).collect();
    let plausible = |marks: &[Mark]| {
        notation.symbols.is_some()
            || 4 * marks.iter().filter(|mark| mark.is_plausible(side)).count() >= 3 * marks.len()
            || is_map(marks)
    };
    // A sentence may end with a board whose blanks are zeros.
    if let [_, .., (_, last)] = &mut words[..]
        && last.len() == area + 1
        && last.find('.') == Some(area)
    {
        *last = &last[..area];
    }
    let found = |run: &[(usize, &str)]| {
        let marks: Vec<Mark> = run.iter().flat_map(|(_, word)| word.chars().map(Mark::of_char)).collect();
        let ((start, _), (last, word)) = (run[0], run[run.len() - 1]);
        let fits = marks.len() == area || (marks.len() == PENCIL_MARKS && side == 9);
        (fits && plausible(&marks)).then_some((start..last + word.len(), marks))
    };
    let single: Vec<Stretch> =
        words.chunks(1).filter(|word| word[0].1.len() >= area).filter_map(found).collect();
    if !single.is_empty() {
        return single;
    } else if let Some(marks) = with_space_blanks(line, side).filter(|_| side == 9) {
        return vec![(0..area, marks)];
    }
    // With every digit in every cell, a row of pencil marks is as long as a board.
    if pencilled_width(line).is_some() {
        return Vec::new();
    }
    let whole = cells_of(line);
    if whole.len() == area && plausible(&whole) && !(is_rule(line) && words.len() > 1) {
        return vec![(0..uncommented(line).len(), whole)];
    }
    let is_name = |word: &str| word.len() > 1 && cell_share(word, side) < 0.6;
    let runs = words
        .chunk_by(|a, b| a.1.len() == b.1.len() && is_name(a.1) == is_name(b.1))
        .filter(|run| side.is_multiple_of(run[0].1.len()));
    // Cells between commas may be empty, and then counting words would shift them.
    runs.filter_map(found).filter(|(place, _)| !line[place.clone()].contains(",,")).collect()
}

/// What the text before a line's only board says that the board is.
pub fn label_on(line: &str, boards: &[Stretch]) -> Label {
    if let [(place, _)] = boards { Label::of(&line[..place.start]) } else { Label::None }
}

/// The record on a line that has these boards. `is_paired` says that puzzles usually come with their answers.
pub fn read_line(line: &str, number: u64, boards: &[Stretch], notation: Notation, is_paired: bool) -> Draft {
    let map = boards.iter().position(|(_, marks)| is_map(marks)).filter(|&map| map > 0);
    let read: Vec<Result<Board, Fault>> = boards.iter().map(|(_, marks)| notation.board(marks)).collect();
    let is_full = |i: usize| read[i].as_ref().is_ok_and(Board::is_full);
    let others = || (0..boards.len()).filter(|&i| Some(i) != map);
    let chosen = others().find(|&i| !is_full(i)).unwrap_or(0);
    let (place, answer) = (&boards[chosen].0, others().find(|&i| i != chosen));
    let (before, after) = (&line[..place.start], &line[place.end..]);
    let beside = || format!("{before} {after}");
    let has_room_for_puzzle =
        || before == "," || before.ends_with(",,") || could_hold_board(&beside(), notation.side);
    let puzzle = match &read[chosen] {
        Err(fault) if fault.remedy.is_some() => Err(fault.clone()),
        Err(fault) => {
            Err(diagnose(&line[place.clone()], before.chars().count(), notation.side, fault.cause.clone())
                .into())
        }
        // An unreadable second board is a damaged answer, which leaves the puzzle in no doubt.
        Ok(_) if others().filter(|&i| read[i].is_ok() && !is_full(i)).count() > 1 => {
            Err(Fault::with_remedy("more than one puzzle on the line", Remedy::NameColumn))
        }
        Ok(board) if board.is_full() && boards.len() == 1 && (is_paired || has_room_for_puzzle()) => {
            Err(why_no_board(beside().trim_end(), notation))
        }
        Ok(_) if has_eliminations(before, after) => {
            Err("it comes with eliminations, which are not applied".into())
        }
        Ok(board) => Ok(board.clone()),
    };
    let mut draft = Draft::new(number, puzzle);
    let roles = [Some(chosen), answer, map];
    draft.fields =
        fields_beside(line, (0..boards.len()).filter(|&i| roles.contains(&Some(i))).map(|i| &boards[i].0));
    draft.map = map.map(|i| boards[i].1.clone());
    if let Some((place, marks)) = answer.map(|i| &boards[i]) {
        draft.set_answer(marks, Field::new("solution", &line[place.clone()]));
    }
    draft
}

/// Whether the board is in HoDoKu's `:technique:digits:board:deleted:…`, with candidates deleted.
fn has_eliminations(before: &str, after: &str) -> bool {
    before.starts_with(':') && after.split(':').nth(1).is_some_and(|deleted| !deleted.trim().is_empty())
}

/// Whether a line with no board on it has the remains of one.
pub fn is_damaged(line: &str, side: usize) -> bool {
    let area = side * side;
    let long = |word: &str| 3 * word.len() >= area && word.len() >= 12 && cell_share(word, side) >= 0.8;
    let in_strange_symbols = |word: &str| {
        side >= 9
            && word.chars().count().abs_diff(area) < side
            && word.matches(char::is_numeric).count() >= side
    };
    let spread = || line.matches(|c| !is_frame(c)).count() * 4 >= area * 3 && cell_share(line, side) >= 0.9;
    let is_remains = |(_, word)| long(word) || in_strange_symbols(word) || is_scientific(word);
    !is_rule(line) && (words_of(line).any(is_remains) || spread())
}

/// Why a line holds no puzzle.
pub fn why_no_board(line: &str, notation: Notation) -> Fault {
    let longest =
        words_of(line).max_by_key(|(start, word)| (is_scientific(word), word.len(), usize::MAX - start));
    let (start, text) = match longest {
        Some((start, word)) if word.len() >= 2 * notation.side || is_scientific(word) => (start, word),
        _ => (0, line.trim_matches(is_frame)),
    };
    let marks = cells_of(text);
    let mut plain_cause = format!("{} cells, {} expected", marks.len(), notation.area());
    if marks.len().isqrt() > Shape::MAX_SIDE {
        plain_cause += " (the limit for a side is 49)";
    }
    match side_for(marks.len()).and_then(|side| notation.with_side(side).board(&marks).ok()) {
        Some(board) if board.side() != notation.side && board.credit() == 3 => {
            Fault::with_remedy(plain_cause, Remedy::AnySize)
        }
        _ => diagnose(text, line[..start].chars().count(), notation.side, plain_cause).into(),
    }
}

/// The text before the first of the boards, and the text between and after them.
pub fn fields_beside<'a>(line: &str, boards: impl Iterator<Item = &'a Range<usize>>) -> Vec<Field> {
    let (mut pieces, mut from) = (Vec::new(), 0);
    for place in boards.cloned().chain(std::iter::once(line.len()..line.len())) {
        let piece = line[from..place.start].trim_matches(|c: char| c.is_whitespace() || ",;:|".contains(c));
        pieces.push(if piece.trim_matches(is_frame).is_empty() { "" } else { piece });
        from = place.end;
    }
    let after: Vec<&str> = pieces[1..].iter().copied().filter(|piece| !piece.is_empty()).collect();
    let texts = [("id", pieces[0]), ("comment", &after.join(" "))];
    texts
        .into_iter()
        .filter(|(_, text)| !text.is_empty())
        .map(|(name, text)| Field::new(name, text))
        .collect()
}
