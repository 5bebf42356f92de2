//! A whole board on one line, among whatever else the line holds: `[id] CELLS [answer] [map] [rules] [comment]`.
//!
//! The puzzle is the one unfinished board on the line. A full board beside it is its answer, and never stands in for
//! a puzzle that is damaged.

use std::borrow::Cow;
use std::ops::Range;

use super::damage::{could_hold_board, diagnose, has_many_blanks, why_no_board, words_of};
use super::frames::{is_frame, is_rule, uncommented};
use super::row::{cells_of, framed_pencil_marks, is_mostly_cells};
use crate::board::{Elimination, Shape};
use crate::notation::cells::{Board, Held, Notation, Sizing, is_map, side_for, side_of_marks};
use crate::notation::fault::{Fault, Remedy};
use crate::notation::marks::Mark;
use crate::notation::rules_text::StatedRules;
use crate::notation::{Form, find_on, iss};

/// What a line with a board on it holds.
#[derive(Debug)]
pub struct Line {
    pub puzzle: Result<Held, Fault>,
    /// The puzzle as it is written.
    pub text: String,
    /// The answer as it is written.
    pub answer: Option<String>,
    /// The text before the first board.
    pub before: String,
    /// The text between the boards and after them.
    pub after: String,
}

/// As many cells as a board has, and where they are in their line.
struct Stretch {
    place: Range<usize>,
    marks: Vec<Mark>,
}

/// The record on a line, if the line has a whole board on it.
pub fn read_line(line: &str, notation: Notation) -> Option<Line> {
    let line = without_plus_signs(line);
    with_rule_words(&line, notation).or_else(|| read_boards(&line, notation))
}

/// The record on a line that has a puzzle in one of the formats of variants.
pub fn read_variant_line(line: &str, notation: Notation) -> Option<Line> {
    let (form, place) = find_on(line)?;
    let (before, after) = (&line[..place.start], &line[place.end..]);
    // What is this brief after a board is a comment on it, and ISS text there is not a puzzle of its own.
    let any_size = Notation { sizing: Sizing::Any, ..notation };
    if (place.len() < 80 || form == Form::Iss)
        && !before.trim().is_empty()
        && read_boards(before, any_size).is_some_and(|line| line.text.len() >= 64)
    {
        return None;
    }
    let text = &line[place.clone()];
    let puzzle = match form == Form::Iss && (is_like_items(before) || is_like_items(after)) {
        true => Err("a part of the line is no item of the puzzle".into()),
        false => Board::of_variant(form, text),
    };
    let beside = puzzle.as_ref().map_or(Vec::new(), |puzzle| boards_on(after, Notation::of(puzzle)));
    let answer = match &beside[..] {
        [only] => Some(place.end + only.place.start..place.end + only.place.end),
        _ => None,
    };
    let taken: Vec<_> = [place].into_iter().chain(answer.clone()).collect();
    let answer = answer.map(|place| line[place].into());
    Some(Line::beside(line, &taken, puzzle.map(Held::from), text, answer))
}

/// Whether a text has what could be an item of the Interactive Sudoku Solver's text.
pub fn is_like_items(text: &str) -> bool {
    text.contains('~')
        || text.split_whitespace().any(|word| matches!(word.as_bytes(), [b'.', b'A'..=b'Z', b'a'..=b'z', ..]))
}

impl Line {
    /// With the text that is outside the `taken` places, which are in order.
    fn beside(
        line: &str,
        taken: &[Range<usize>],
        puzzle: Result<Held, Fault>,
        text: &str,
        answer: Option<String>,
    ) -> Self {
        let piece = |place: Range<usize>| {
            let piece = line[place].trim_matches(|c: char| c.is_whitespace() || ",;:|".contains(c));
            if piece.chars().all(is_frame) { "" } else { piece }
        };
        let starts = taken.iter().skip(1).map(|place| place.start).chain([line.len()]);
        let later = taken.iter().zip(starts).map(|(place, next)| piece(place.end..next));
        let after = later.filter(|piece| !piece.is_empty()).collect::<Vec<_>>().join(" ");
        Self { puzzle, text: text.into(), answer, before: piece(0..taken[0].start).into(), after }
    }
}

/// The record on a line whose boards are followed by our words for rules, and by nothing else but a comment.
fn with_rule_words(line: &str, notation: Notation) -> Option<Line> {
    let content = uncommented(line).trim_end();
    let mut boards = content;
    while let Some((head, word)) = boards.rsplit_once([' ', '\t'])
        && !word.is_empty()
        && StatedRules::parse(word).is_some_and(|stated| stated != StatedRules::default())
    {
        boards = head.trim_end();
    }
    let stated = Some(&content[boards.len()..]).filter(|words| !words.is_empty())?;
    let stated = StatedRules::parse(&stated.replace('\t', " "))?;
    let mut found =
        read_boards(boards, notation.as_stated(&stated)).filter(|found| found.after.is_empty())?;
    found.after = line[content.len()..].trim().into();
    if let Ok(puzzle) = &mut found.puzzle {
        puzzle.stated = Some(stated);
    }
    Some(found)
}

fn read_boards(line: &str, mut notation: Notation) -> Option<Line> {
    if notation.sizing == Sizing::Any {
        notation = notation.with_side(side_on(line, notation)?);
    }
    let mut stretches = boards_on(line, notation);
    let map = stretches.iter().skip(1).position(|stretch| notation.shape.is_none() && is_map(&stretch.marks));
    let map = map.map(|place| stretches.remove(place + 1));
    let mut boards: Vec<_> = stretches.iter().map(|stretch| notation.board(&stretch.marks)).collect();
    let chosen = boards.iter().position(|board| !board.as_ref().is_ok_and(Board::is_full)).unwrap_or(0);
    // An unreadable second board is a damaged answer, which leaves the puzzle in no doubt.
    let unfinished = boards.iter().flatten().filter(|board| !board.is_full()).count();
    let mut place = stretches.get(chosen)?.place.clone();
    let text = &line[place.clone()];
    let (before, after) = (&line[..place.start], &line[place.end..]);
    let beside = || format!("{before} {after}");
    let has_room_for_puzzle =
        || before == "," || before.ends_with(",,") || could_hold_board(&beside(), notation.side);

    let board = match boards.swap_remove(chosen) {
        Err(fault) if fault.remedy.is_some() || notation.shape.is_some() => Err(fault),
        Err(fault) => Err(diagnose(text, before.chars().count(), notation.side, fault.cause).into()),
        Ok(_) if unfinished > 1 => {
            Err(Fault::with_remedy("more than one puzzle on the line", Remedy::NameColumn))
        }
        Ok(_) if has_joined_puzzle(line, notation.side) => {
            Err("the line holds several puzzles: a line end is missing".into())
        }
        Ok(board) if board.is_full() && stretches.len() == 1 && map.is_none() && has_room_for_puzzle() => {
            Err(why_no_board(beside().trim_end(), notation))
        }
        Ok(_) if uncommented(after).split_whitespace().any(iss::is_meant) => {
            Err("rules in ISS text after a board are not read: put its givens in that text".into())
        }
        Ok(mut board) => apply_eliminations(&mut board, before, after).map(|length| {
            place.end += length;
            board
        }),
    };
    let answer = stretches.iter().map(|other| other.place.clone()).find(|other| other.start != place.start);
    let mut taken = vec![place];
    taken.extend(answer.clone());
    taken.extend(map.as_ref().map(|map| map.place.clone()));
    taken.sort_by_key(|place| place.start);
    // Eliminations may be as many characters as a small board.
    taken.dedup_by(|later, earlier| later.start < earlier.end);
    let puzzle = board.map(|board| Held { map: map.map(|map| map.marks), ..board.into() });
    Some(Line::beside(line, &taken, puzzle, text, answer.map(|place| line[place].into())))
}

/// Whether a line has two puzzles, of which one has run into the solution, the word or the comment beside it.
fn has_joined_puzzle(line: &str, side: usize) -> bool {
    let area = side * side;
    let runs = line.split(|c: char| !c.is_ascii_digit() && c != '.');
    let puzzles = runs.filter(|run| (area..=2 * area).contains(&run.len()) && has_many_blanks(run));
    let is_joined = |run: &str| {
        let start = run.as_ptr().addr() - line.as_ptr().addr();
        let (before, after) = (&line[..start], &line[start + run.len()..]);
        let is_between_comments = before.contains('#') && after.contains('#');
        run.len() > area
            || is_between_comments
            || before.ends_with(char::is_alphabetic)
            || after.starts_with(char::is_alphabetic)
    };
    side == 9 && line.len() > 2 * area && puzzles.clone().count() > 1 && puzzles.clone().any(is_joined)
}

/// Applies the eliminations that follow a board after a colon, as in HoDoKu's `:technique:digits:board:deleted:…`.
/// Returns the length of their text.
fn apply_eliminations(board: &mut Board, before: &str, after: &str) -> Result<usize, Fault> {
    let Some(rest) = after.strip_prefix(':') else { return Ok(0) };
    let listed = rest.split([':', '#']).next().unwrap_or_default();
    // One number alone is a count of solutions, as in `board:125`.
    let starts_as_such =
        listed.split_whitespace().take(2).filter_map(|word| elimination(word, 9)).count() == 2;
    if !before.starts_with(':') && !starts_as_such && !listed.contains("<>") {
        return Ok(0);
    }
    board.eliminations.extend(eliminations_in(listed, board).ok_or("its eliminations can't be read")?);
    Ok(1 + listed.len())
}

/// The eliminations in a text that has nothing else: each is a digit, a row and a column as in `512`, or `r1c2<>5`.
/// They are read only on an ordinary board.
pub fn eliminations_in(text: &str, board: &Board) -> Option<Vec<Elimination>> {
    let words = text.split(is_frame).filter(|word| !word.is_empty());
    words.map(|word| elimination(word, board.side()).filter(|_| board.shape.is_none())).collect()
}

fn elimination(word: &str, side: usize) -> Option<Elimination> {
    let ([digit, row, column] | [b'r', row, b'c', column, b'<', b'>', digit]) = *word.as_bytes() else {
        return None;
    };
    let number = |byte: u8| byte.checked_sub(b'0').filter(|&n| (1..=side.min(9)).contains(&n.into()));
    let cell = u16::from(number(row)? - 1) * side as u16 + u16::from(number(column)? - 1);
    Some(Elimination { cell, digit: number(digit)? })
}

/// Drops the `+` that HoDoKu puts before a digit that the solver placed.
pub fn without_plus_signs(text: &str) -> Cow<'_, str> {
    let is_placed = |(at, _): (usize, &str)| {
        text[at + 1..].starts_with(|c| matches!(c, '1'..='9')) && !text[..at].ends_with(['e', 'E'])
    };
    let is_in_board = text.len() > 81 && text.contains('+') && text.match_indices('+').all(is_placed);
    if is_in_board { text.replace('+', "").into() } else { text.into() }
}

/// The side of the board on a line: 9 if it has such a board, else the largest. A smaller one beside that is an id.
fn side_on(line: &str, notation: Notation) -> Option<usize> {
    let characters = |word: &str| word.chars().map(Mark::of_char).collect::<Vec<_>>();
    let long_words = || words_of(line).filter(|(_, word)| word.len() >= 16).map(|(_, word)| characters(word));
    let numbers = words_of(line).filter(|(_, word)| word.len() <= 2 && !word.contains(char::is_alphabetic));
    let mut sides = vec![9];
    sides.extend(long_words().filter_map(|marks| side_of_marks(&marks)));
    sides.extend(side_of_marks(&cells_of(line)));
    sides.extend(side_for(numbers.count()));
    // A side that has no blocks needs a map, or a word for its rules.
    sides.extend(long_words().skip(1).filter(|marks| is_map(marks)).map(|marks| marks.len().isqrt()));
    sides.extend(Some(notation.side).filter(|&side| side_for(side * side).is_none()));
    sides.sort_unstable_by_key(|&side| (side != 9, Shape::MAX_SIDE - side));
    sides.dedup();
    // Other text of the right length has a few letters far more often than a board can.
    let is_board = |side: usize, marks: &[Mark]| {
        let is_too_common = |letter: &Mark| {
            letter.is_letter() && marks.iter().filter(|&mark| mark == letter).count() > 2 * side
        };
        side <= 9 || marks.len() != side * side || !marks.iter().take(2 * side).any(is_too_common)
    };
    let has_board = |&side: &usize| {
        boards_on(line, notation.with_side(side)).first().is_some_and(|found| is_board(side, &found.marks))
    };
    sides.into_iter().find(has_board)
}

/// The cells of a text that has just as many characters as a board has cells, with spaces for its blanks.
pub fn with_space_blanks(text: &str, side: usize) -> Option<Vec<Mark>> {
    let is_cell = |byte: u8| matches!(byte, b' ' | b'1'..=b'9') || (side > 9 && byte.is_ascii_uppercase());
    let is_spaced_out = || text.bytes().skip(1).step_by(2).all(|byte| byte == b' ');
    (text.len() == side * side && text.bytes().all(is_cell) && text.contains("  ") && !is_spaced_out())
        .then(|| text.chars().map(Mark::of_char).collect())
}

/// Everything on a line that has as many cells as a board. The first of these that finds any is taken: single words,
/// the whole line, or runs of words of one length.
fn boards_on(line: &str, notation: Notation) -> Vec<Stretch> {
    let side = notation.side;
    let area = notation.area();
    let least = notation.least_area();
    if line.len() + 1 < least {
        return Vec::new();
    }
    let mut words: Vec<(usize, &str)> = words_of(line).collect();
    // A sentence may end with a board whose blanks are zeros.
    if let [_, .., (_, last)] = &mut words[..]
        && last.len() == area + 1
        && last.find('.') == Some(area)
    {
        *last = &last[..area];
    }
    let is_board = |marks: &[Mark]| {
        let digits = notation.shape.map_or(side, Shape::digits);
        let cells = || marks.iter().filter(|mark| mark.is_plausible(digits)).count();
        let has_cells = || notation.symbols.is_some() || 4 * cells() >= 3 * marks.len() || is_map(marks);
        (notation.takes(marks) || marks.len() == notation.pencil_length()) && has_cells()
    };
    let stretch_of = |run: &[(usize, &str)]| {
        let marks: Vec<Mark> = run.iter().flat_map(|(_, word)| word.chars().map(Mark::of_char)).collect();
        let (last, word) = run[run.len() - 1];
        // Below 9×9, only the marks themselves tell a line of pencil marks from a long id.
        let is_other = !notation.takes(&marks)
            && notation.shape.is_none()
            && side != 9
            && side_of_marks(&marks) != Some(side);
        (is_board(&marks) && !is_other).then(|| Stretch { place: run[0].0..last + word.len(), marks })
    };
    let single: Vec<Stretch> =
        words.chunks(1).filter(|word| word[0].1.len() >= least).filter_map(stretch_of).collect();
    // With every digit in every cell, a row of pencil marks is as long as a board.
    if !single.is_empty() || framed_pencil_marks(line).is_some() {
        return single;
    }
    let whole = with_space_blanks(line, side).filter(|_| side == 9).unwrap_or_else(|| cells_of(line));
    let is_whole = notation.takes(&whole) && is_board(&whole) && !(is_rule(line) && words.len() > 1);
    let whole = is_whole.then(|| Stretch { place: 0..uncommented(line).len(), marks: whole });
    // Words before a list make one field with its first cell.
    if whole.as_ref().is_some_and(|whole| !whole.marks.contains(&Mark::Word)) {
        return Vec::from_iter(whole);
    }
    let is_name = |word: &str| word.len() > 1 && !is_mostly_cells(word, side);
    let runs = words.chunk_by(|a, b| a.1.len() == b.1.len() && is_name(a.1) == is_name(b.1));
    let found = runs.filter(|run| side.is_multiple_of(run[0].1.len())).filter_map(stretch_of);
    // Cells between commas may be empty, and then counting words would shift them.
    let found: Vec<Stretch> = found.filter(|stretch| !line[stretch.place.clone()].contains(",,")).collect();
    if found.is_empty() { Vec::from_iter(whole) } else { found }
}
