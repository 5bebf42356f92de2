//! A puzzle on each line, among whatever else the line holds.
//!
//! The puzzle is the one unfinished board on the line. A full board beside it is its solution, and never stands in
//! for a puzzle that is damaged.

use std::ops::Range;

use super::cells::{Board, Context, Mark, PENCIL_MARKS, classic_digits, plain};
use super::fields::names_puzzle;
use super::records::{Draft, Field, Records};
use super::rows::{
    cell_share, cells_of, diagnose, is_comment, is_frame, is_rule, is_scientific, uncommented,
};
use super::source::{take_line, text_of};

/// What the first lines show about the rest.
#[derive(Clone, Debug, Default)]
pub(super) struct Lines {
    /// Where in a line the puzzle usually starts.
    offset: usize,
    /// Puzzles usually come with a solution.
    paired: bool,
    /// The input opens with a heading, so a later line of prose is one too.
    titled: bool,
    /// The line that names the only column, or 0.
    header: u64,
    /// The line that gives the number of puzzles, and that number.
    pub announced: Option<(u64, u64)>,
}

/// A board, and where it is in its line.
type Found = (Range<usize>, Vec<Mark>);

impl Lines {
    /// `None` if no line of the sample holds anything like a puzzle.
    pub fn learn(sample: &[String], context: &Context) -> Option<Self> {
        let content = || (1..).zip(sample).filter(|(_, line)| !line.trim().is_empty() && !is_comment(line));
        let boards = |line| boards_in(line, context);
        let (first, _) = content().find(|(_, line)| !boards(line).is_empty() || is_damaged(line, context))?;
        let preamble = || content().take_while(|&(number, _)| number < first);
        let counts: Vec<usize> =
            content().map(|(_, line)| boards(line).len()).filter(|&count| count > 0).collect();
        let header = preamble().find(|(_, line)| is_column_name(line)).map(|(number, _)| number);
        Some(Self {
            offset: content()
                .find_map(|(_, line)| boards(line).first().map(|(place, _)| place.start))
                .unwrap_or(0),
            paired: 2 * counts.iter().filter(|&&count| count > 1).count() > counts.len(),
            titled: header.is_none() && preamble().any(|(_, line)| line.contains(char::is_alphabetic)),
            header: header.unwrap_or(0),
            announced: preamble().next().and_then(|(number, line)| Some((number, count_in(line)?))),
        })
    }

    /// Parses whole lines. `after_gap` says that the line before them was blank, or that there was none.
    pub fn parse(
        &self,
        mut text: &[u8],
        mut number: u64,
        mut after_gap: bool,
        context: &Context,
        records: &mut Records,
    ) {
        let quick = context.is_quick();
        while !text.is_empty() {
            // A bare puzzle needs no search for the end of its line.
            if quick
                && !self.paired
                && let Some((cells, [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..])) =
                    text.split_first_chunk()
                && let Some(digits) = classic_digits(cells)
            {
                records.push_quick(context, number, &digits);
                (text, after_gap) = (rest, false);
            } else {
                let line = take_line(&mut text);
                if quick && let Some(digits) = self.at_usual_place(line) {
                    records.push_quick(context, number, &digits);
                } else if let Some(draft) = self.read(&text_of(line), number, after_gap, context) {
                    records.push(context, draft);
                }
                after_gap = line.trim_ascii().is_empty();
            }
            number += 1;
        }
    }

    /// The puzzle, if it is where it usually is and the rest of the line can't change that.
    #[inline]
    fn at_usual_place(&self, line: &[u8]) -> Option<[u8; 81]> {
        let (before, rest) = line.split_at_checked(self.offset)?;
        let (cells, after) = rest.split_first_chunk()?;
        let parts =
            |byte: Option<&u8>| byte.is_none_or(|byte| matches!(byte, b' ' | b'\t' | b',' | b';' | b':'));
        let lone = before.len() < 81 && !before.iter().any(|byte| matches!(byte, b'#' | b'%' | b'/' | b'`'));
        let solution = || {
            after.len() == 82
                && after[1..].iter().fold(true, |full, byte| full & matches!(byte, b'1'..=b'9'))
                && after[1] != after[2]
        };
        let digits = classic_digits(cells)?;
        (lone
            && parts(before.last())
            && parts(after.first())
            && digits.contains(&0)
            && (after.len() < 81 || (self.paired && solution() && !is_runs(&after[1..]))))
        .then_some(digits)
    }

    /// The record on a line, unless it is blank, a comment or a heading.
    fn read(&self, original: &str, number: u64, after_gap: bool, context: &Context) -> Option<Draft> {
        let line = &*plain(original);
        let is_count = self.announced.is_some_and(|(line, _)| line == number);
        if is_count || number <= self.header || is_comment(line) || line.trim_matches(is_frame).is_empty() {
            return None;
        }
        let boards = boards_in(line, context);
        if boards.is_empty() {
            let prose = line.contains(char::is_alphabetic)
                && (self.titled || after_gap || line.trim_end().ends_with(':'));
            let skipped = (is_rule(line) && line.len().abs_diff(context.area()) > 0)
                || (prose && !is_damaged(line, context));
            return (!skipped).then(|| Draft::new(number, Err(cause(line, context))));
        }
        let map = boards.iter().position(|(_, marks)| context.is_map(marks)).filter(|&map| map > 0);
        let read: Vec<Result<Board, String>> = boards.iter().map(|(_, marks)| context.board(marks)).collect();
        let is_full = |i: usize| read[i].as_ref().is_ok_and(Board::is_full);
        let others = || (0..boards.len()).filter(|&i| Some(i) != map);
        let chosen = others().find(|&i| !is_full(i)).unwrap_or(0);
        let (place, solution) = (boards[chosen].0.clone(), others().find(|&i| i != chosen));
        let beside = || format!("{} {}", &line[..place.start], &line[place.end..]);
        let puzzle = match &read[chosen] {
            Err(cause) => Err(diagnose(
                &line[place.clone()],
                line[..place.start].chars().count(),
                context.side,
                cause.clone(),
            )),
            // An unreadable second board is a damaged solution, which leaves the puzzle in no doubt.
            Ok(_) if others().filter(|&i| read[i].is_ok() && !is_full(i)).count() > 1 => {
                Err("more than one puzzle on the line: choose one with --column and its number".into())
            }
            Ok(_)
                if is_full(chosen)
                    && boards.len() == 1
                    && (self.paired || is_damaged(&beside(), context)) =>
            {
                Err(cause(beside().trim_end(), context))
            }
            Ok(board) => Ok(board.clone()),
        };
        let mut draft = Draft::new(number, puzzle);
        if context.keep_fields {
            let roles = [Some(chosen), solution, map];
            draft.fields = fields_beside(
                line,
                (0..boards.len()).filter(|&i| roles.contains(&Some(i))).map(|i| &boards[i].0),
            );
        }
        (draft.solution, draft.map) =
            (solution.map(|i| boards[i].1.clone()), map.map(|i| boards[i].1.clone()));
        Some(draft)
    }
}

/// Whether many neighbours are equal, as in a map and never in a solution.
fn is_runs(cells: &[u8]) -> bool {
    cells.iter().zip(&cells[1..]).map(|(a, b)| u8::from(a == b)).sum::<u8>() > 8
}

/// Whether a line heads a table of one column, where anything but a puzzle is damage.
fn is_column_name(line: &str) -> bool {
    names_puzzle(line) && line.trim().trim_matches('"').chars().all(|c| c.is_alphabetic() || c == '_')
}

/// The number on a line that holds nothing else.
fn count_in(line: &str) -> Option<u64> {
    Some(line.trim()).filter(|word| word.len() <= 12 && !word.starts_with('0'))?.parse().ok()
}

/// The words of a line before any `#`, with where each starts.
pub(super) fn words_of(line: &str) -> impl Iterator<Item = (usize, &str)> {
    let words = uncommented(line)
        .split(|c| is_frame(c) || matches!(c, '=' | '<' | '>'))
        .filter(|word| !word.is_empty());
    words.map(move |word| (word.as_ptr().addr() - line.as_ptr().addr(), word))
}

/// Everything on a line that has as many cells as a board: single words, the whole line (where spaces may be
/// blanks), or runs of words of one length.
pub(super) fn boards_in(line: &str, context: &Context) -> Vec<Found> {
    let (side, area) = (context.side, context.area());
    let words: Vec<(usize, &str)> = words_of(line).collect();
    let plausible = |marks: &[Mark]| {
        context.symbols.is_some()
            || context.is_map(marks)
            || 4 * marks.iter().filter(|mark| mark.is_plausible(side)).count() >= 3 * marks.len()
    };
    let found = |run: &[(usize, &str)]| {
        let marks: Vec<Mark> = run.iter().flat_map(|(_, word)| word.chars().map(Mark::of_char)).collect();
        let ((start, _), (last, word)) = (run[0], run[run.len() - 1]);
        let fits = marks.len() == area || (marks.len() == PENCIL_MARKS && side == 9);
        (fits && plausible(&marks)).then_some((start..last + word.len(), marks))
    };
    let single: Vec<Found> =
        words.chunks(1).filter(|word| word[0].1.len() >= area).filter_map(found).collect();
    if !single.is_empty() {
        return single;
    }
    let is_spaced_out = line.bytes().skip(1).step_by(2).all(|byte| byte == b' ');
    if line.len() == area
        && !is_spaced_out
        && line.bytes().all(|byte| matches!(byte, b' ' | b'1'..=b'9'))
        && line.contains("  ")
        && side == 9
    {
        return vec![(0..area, line.chars().map(Mark::of_char).collect())];
    }
    let whole = cells_of(line);
    if whole.len() == area && plausible(&whole) && !(is_rule(line) && words.len() > 1) {
        return vec![(0..uncommented(line).len(), whole)];
    }
    let is_name = |word: &str| word.len() > 1 && cell_share(word, side) < 0.6;
    // Cells between commas may be empty, and then counting words would shift them.
    let runs = words
        .chunk_by(|a, b| a.1.len() == b.1.len() && is_name(a.1) == is_name(b.1))
        .filter(|run| side.is_multiple_of(run[0].1.len()));
    runs.filter_map(found).filter(|(place, _)| !line[place.clone()].contains(",,")).collect()
}

/// Whether a line with no board on it has the remains of one.
fn is_damaged(line: &str, context: &Context) -> bool {
    let long = |text: &str| {
        3 * text.len() >= context.area() && text.len() >= 12 && cell_share(text, context.side) >= 0.8
    };
    let spread = || {
        line.matches(|c| !is_frame(c)).count() * 4 >= context.area() * 3
            && cell_share(line, context.side) >= 0.9
    };
    !is_rule(line) && (words_of(line).any(|(_, word)| long(word) || is_scientific(word)) || spread())
}

/// Why a line holds no puzzle.
fn cause(line: &str, context: &Context) -> String {
    let longest =
        words_of(line).max_by_key(|(start, word)| (is_scientific(word), word.len(), usize::MAX - start));
    let (start, text) = match longest {
        Some((start, word)) if word.len() >= 2 * context.side || is_scientific(word) => (start, word),
        _ => (0, line.trim_matches(is_frame)),
    };
    let count = cells_of(text).len();
    let mut plain_cause = format!("{count} cells, {} expected", context.area());
    if count.isqrt() > crate::sudoku::Shape::MAX_SIDE {
        plain_cause += " (the limit for a side is 49)";
    }
    diagnose(text, line[..start].chars().count(), context.side, plain_cause)
}

/// The text before the first of the boards, and the text between and after them.
fn fields_beside<'a>(line: &str, boards: impl Iterator<Item = &'a Range<usize>>) -> Vec<Field> {
    let (mut pieces, mut from) = (Vec::new(), 0);
    for place in boards.cloned().chain(std::iter::once(line.len()..line.len())) {
        let piece = line[from..place.start].trim_matches(|c: char| c.is_whitespace() || ",;:|".contains(c));
        pieces.push(if piece.trim_matches(is_frame).is_empty() { "" } else { piece });
        from = place.end;
    }
    let after: Vec<&str> = pieces[1..].iter().copied().filter(|piece| !piece.is_empty()).collect();
    let fields = [Field::new("id", pieces[0]), Field::new("comment", &after.join(" "))];
    fields.into_iter().filter(|field| !field.text.is_empty()).collect()
}
