//! Plain text, where a board takes a line or a row of it does, and its map or its answer may follow.

use std::ops::Range;

use super::line::{boards_on, is_damaged, label_on, read_line, sides_on, why_no_board};
use super::names::Label;
use super::rows::{cells_counting, is_comment, is_frame, is_rule, without_plus_signs};
pub use super::run::Place;
use super::run::{self, Row, row_in, row_of_any_size};
use super::variant::read_variant_line;
use crate::read::decode::board::{Board, Draft, Notation, Sizing, is_map};
use crate::read::field::Field;
use crate::read::split::lines::{take_line, text_of};
use xdoku_sudoku::notation::marks::{Mark, plain};

/// A run is cut into boards at this many rows even if it goes on, to bound memory.
const LONGEST_RUN: usize = 20_000;

/// What the start of a text shows about the rest.
#[derive(Clone, Debug, Default)]
pub struct Style {
    /// Boards are mostly grids, and any prose is a title. Otherwise they are mostly lines, and prose may be damage.
    pub is_grid: bool,
    /// The text is one field, whose prose may have a few numbers in a row.
    pub is_field: bool,
    /// Blanks are hyphens or underscores, so a line of them may be a row.
    pub hyphens: bool,
    /// Blanks are spaces or empty fields, so a line of separators may be a row.
    pub spaces: bool,
    /// Puzzles usually have their answers on their lines.
    pub is_paired: bool,
    /// Each puzzle is followed by its answer, with no title to say so.
    pub answers_follow: bool,
    /// Some boards are unfinished, so one that is titled as an answer is no puzzle.
    pub has_puzzles: bool,
    /// The text opens with a heading, so a later line of prose is one too.
    pub is_titled: bool,
    /// The last line that only names or counts the puzzles, or 0.
    pub header: u64,
}

impl Style {
    /// That of grids with these lines.
    pub fn of_grids(lines: &[String], side: usize) -> Self {
        let rows = lines.iter().filter(|line| !is_comment(line) && !is_rule(line));
        let marks: Vec<Mark> =
            rows.filter_map(|line| row_in(line, side, false)).take(2000).flatten().collect();
        let has = |blanks: [Mark; 2]| blanks.iter().any(|blank| marks.contains(blank));
        let hyphens = has([Mark::Char('-'), Mark::Char('_')]);
        let spaces = !hyphens && !has([Mark::Number(0), Mark::Char('.')]);
        Self { is_grid: true, hyphens, spaces, ..Self::default() }
    }
}

/// Whether a line is what our own grids have in place of a board. With blank lines around it, it is not a title.
fn is_verdict_for_a_board(line: &str) -> bool {
    let mut words = line.split_whitespace();
    let is_cell = |word: &str| word.starts_with('r') && word.ends_with(|c: char| c.is_ascii_digit());
    match words.next() {
        Some("conflict") => words.all(is_cell),
        Some("unsolvable" | "invalid" | "malformed" | "timeout") => words.next().is_none(),
        _ => false,
    }
}

/// What comes after a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Nothing,
    /// More text, which may add to the last record.
    More,
    /// A pause. A bare puzzle on a line is owed its answer.
    Pause,
    /// Text that will not be read. A grid that it cuts through is dropped.
    Cut,
}

/// A board that has been found, before it is known whether it is a record or a part of the one before.
struct Found {
    draft: Draft,
    marks: Vec<Mark>,
    label: Label,
    is_line: bool,
    /// Set unless it is in the middle of a run.
    place: Option<Place>,
}

/// Takes lines, and gives each record to `out` once no later line could change it.
pub struct Scanner<'a, Out> {
    style: &'a Style,
    notation: Notation<'a>,
    /// A line's record waits for an answer on the next, which matters only if that is to be kept.
    holds_lines: bool,
    pub out: Out,
    pub next: Place,
    /// All records before this place have been given out, and none after.
    settled: Place,
    /// Where the title or frame of the next grid starts.
    start: Option<Place>,
    title: Option<String>,
    run: Vec<Row>,
    /// How many rows of the run came before the last blank line. Such lines may part the bands of one board.
    gap: usize,
    after_rule: bool,
    held: Vec<Found>,
}

/// Where records go.
pub trait Sink {
    fn take(&mut self, draft: Draft, is_line: bool);

    /// These lines are no part of any board.
    fn pass_over(&mut self, _lines: Range<usize>) {}
}

/// All that is in a text.
#[derive(Default)]
pub struct Scanned {
    /// Each with whether it took just a line.
    pub records: Vec<(Draft, bool)>,
    pub passed_over: Vec<Range<usize>>,
}

impl Sink for Scanned {
    fn take(&mut self, draft: Draft, is_line: bool) {
        self.records.push((draft, is_line));
    }

    fn pass_over(&mut self, lines: Range<usize>) {
        self.passed_over.push(lines);
    }
}

impl Place {
    pub const START: Self = Self { offset: 0, line: 1, after_gap: true, after_puzzle: false };
}

pub fn scan(text: &[u8], style: &Style, notation: Notation, ending: Ending) -> Scanned {
    let mut scanner = Scanner::new(style, notation, Place::START, true, Scanned::default());
    while scanner.next.offset < text.len() {
        scanner.read_line(text);
    }
    scanner.finish(ending);
    scanner.out
}

impl<'a, Out: Sink> Scanner<'a, Out> {
    pub fn new(style: &'a Style, notation: Notation<'a>, from: Place, holds_lines: bool, out: Out) -> Self {
        let (run, held) = (Vec::new(), Vec::new());
        Self {
            style,
            notation,
            holds_lines,
            out,
            next: from,
            settled: from,
            start: None,
            title: None,
            run,
            gap: 0,
            after_rule: false,
            held,
        }
    }

    /// Gives out what waits, since the next line is a record. If that was all, `next` may be moved past such lines.
    pub fn make_idle(&mut self) -> bool {
        if self.start.is_none() && self.run.is_empty() {
            self.release();
        }
        self.is_idle()
    }

    fn is_idle(&self) -> bool {
        self.start.is_none() && self.run.is_empty() && self.held.is_empty()
    }

    /// Reads the line of the text that is next.
    pub fn read_line(&mut self, text: &[u8]) {
        if self.is_idle() {
            self.settled = self.next;
        }
        let (here, mut rest) = (self.next, &text[self.next.offset..]);
        let original = text_of(take_line(&mut rest));
        let line = &*plain(&original);
        // A row of empty fields is not a blank line.
        let is_blank = line.trim().is_empty()
            && !(self.style.spaces && line.matches('\t').count() + 1 >= self.notation.side);
        self.next =
            Place { offset: text.len() - rest.len(), line: here.line + 1, after_gap: is_blank, ..here };
        let is_rule = self.is_rule(line);
        let after_rule = std::mem::replace(&mut self.after_rule, is_rule);
        if here.line <= self.style.header {
        } else if is_blank {
            self.pass_blank(here);
        } else if is_rule {
            self.pass_rule(here, after_rule);
        } else if here.after_gap
            && is_verdict_for_a_board(line)
            && take_line(&mut rest).trim_ascii().is_empty()
        {
            self.end_run();
            let draft = Draft::new(here.line, Err(why_no_board(line, self.notation)));
            self.add_line(draft, Vec::new(), Label::None, here);
        } else if is_comment(line)
            && Label::of(line) == Label::PerhapsAnswer
            && self.run.len().is_multiple_of(self.notation.side)
        {
            // A heading in Markdown.
            self.take_other(line, Place { after_gap: true, ..here });
        } else if is_comment(line) {
            self.out.pass_over(here.offset..self.next.offset);
            if self.run.len().is_multiple_of(self.notation.side) {
                self.end_run();
                self.start = self.start.filter(|_| self.title.is_some());
            }
        } else if !self.take_variant(&original, here)
            && !self.take_boards(&without_plus_signs(line), here)
            && !self.take_row(line, here)
        {
            self.take_other(line, here);
        }
    }

    /// Gives out what can be. Returns the place from which the rest must be read again.
    pub fn finish(&mut self, ending: Ending) -> Place {
        if ending == Ending::Cut {
            self.run.truncate(self.run.len() / self.notation.side * self.notation.side);
        }
        let is_bare_line = |found: &Found| found.is_line && found.label == Label::None && !self.style.is_grid;
        let is_owed = ending == Ending::Pause
            && self.start.is_none()
            && self.run.is_empty()
            && self.held.iter().all(is_bare_line);
        if !(is_owed || self.is_idle() || matches!(ending, Ending::Nothing | Ending::Cut)) {
            return self.settled;
        }
        self.end_run();
        self.release();
        self.next
    }

    fn is_rule(&self, line: &str) -> bool {
        let (side, area) = (self.notation.side, self.notation.area());
        let is_row = || self.style.hyphens && !line.contains('+') && cells_counting(line, side).len() == side;
        let is_board = || line.trim().len() == area && !self.style.is_grid && !line.contains(['=', '+', ' ']);
        is_rule(line) && !is_row() && !is_board()
    }

    /// Makes the line just read a part of the grid that ends where it starts, if one does.
    fn extend_last(&mut self, here: Place) -> bool {
        let held = self.held.last_mut().filter(|found| !found.is_line).map(|found| &mut found.draft.span.end);
        let end = self.run.last_mut().map(|row| &mut row.end).or(held).filter(|end| **end == here.offset);
        end.map(|end| *end = self.next.offset).is_some()
    }

    fn pass_blank(&mut self, here: Place) {
        self.extend_last(here);
        let is_square = self.run.len() > 3 && self.run.iter().all(|row| row.marks.len() == self.run.len());
        match self.run.len() < self.notation.side && !here.after_gap && !is_square {
            true => self.gap = self.run.len(),
            false => self.end_run(),
        }
    }

    fn pass_rule(&mut self, here: Place, after_rule: bool) {
        // Two rules in a row are the foot of one frame and the head of the next.
        if after_rule {
            self.end_run();
        }
        if self.style.is_grid && (self.run.is_empty() || !self.extend_last(here)) {
            self.start.get_or_insert(self.run.first().map_or(here, |row| row.place));
        }
    }

    /// Takes the line if it has a puzzle with rules of its own.
    fn take_variant(&mut self, line: &str, here: Place) -> bool {
        let draft = (!self.style.is_field).then(|| read_variant_line(line, here.line, self.notation));
        let Some(draft) = draft.flatten() else { return false };
        self.end_run();
        self.add_line(draft, Vec::new(), Label::None, here);
        true
    }

    /// Takes the line if it has whole boards on it.
    fn take_boards(&mut self, line: &str, here: Place) -> bool {
        let (mut notation, mut boards) = (self.notation, boards_on(line, self.notation));
        if notation.sizing == Sizing::Any && !self.style.is_grid {
            // A small board beside a larger one is an id.
            if let Some(side) = sides_on(line).max().filter(|&side| boards.is_empty() || side > notation.side)
            {
                notation.side = side;
                boards = boards_on(line, notation);
            }
        }
        let Some((_, marks)) = boards.first() else { return false };
        let label = label_on(line, &boards);
        self.end_run();
        let draft =
            read_line(line, here.line, &boards, notation, self.style.is_paired && label != Label::Answer);

        self.add_line(draft, marks.clone(), label, here);
        true
    }

    fn add_line(&mut self, mut draft: Draft, marks: Vec<Mark>, label: Label, here: Place) {
        let place = self.start.take().unwrap_or(here);
        draft.span = place.offset..self.next.offset;
        self.add(Found { draft, marks, label, is_line: true, place: Some(place) });
    }

    /// Takes the line if it is a row of a grid.
    fn take_row(&mut self, line: &str, here: Place) -> bool {
        let side = self.notation.side;
        let is_narrow = |row: &Row| 3 * row.marks.len() < 2 * side;
        let after_narrow = !self.run.is_empty() && self.run.iter().rev().take(side).all(is_narrow);
        let lenient = !self.run.len().is_multiple_of(side) && !after_narrow && line.trim().len() > 2;
        let marks = match self.style.is_grid {
            true => row_in(line, side, lenient).or_else(|| row_of_any_size(line)),
            false => {
                row_in(line, side, false).filter(|marks| marks.len() == side && !marks.contains(&Mark::Word))
            }
        };
        let Some(marks) = marks else { return false };
        let row = Row { place: here, end: self.next.offset, marks };
        if after_narrow && !is_narrow(&row) {
            self.end_run();
        }
        if self.style.spaces
            || row.marks.iter().any(|&mark| mark != Mark::Empty)
            || line.contains(char::is_alphanumeric)
        {
            self.run.push(row);
        } else if !line.contains('|') {
            self.end_run();
        }
        // The rows on both sides of the gap are too many for one board, so it was the end of a short one.
        if self.gap > 0 && self.run.len() > side {
            let later = self.run.split_off(self.gap);
            self.end_run();
            self.run = later;
        } else if self.run.len() >= LONGEST_RUN && self.run.len().is_multiple_of(side) {
            self.end_run();
        }
        true
    }

    /// Takes a line that is a title, or what is left of a board.
    fn take_other(&mut self, line: &str, here: Place) {
        self.end_run();
        self.out.pass_over(here.offset..self.next.offset);
        let title = line.trim_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
        let (is_prose, label) = (title.contains(char::is_alphabetic), Label::of(title));
        let is_heading = self.style.is_titled
            || here.after_gap
            || title.ends_with(':')
            || matches!(label, Label::Answer | Label::Answers);
        // A table of one column writes a missing value as two quotes.
        if line.trim_matches(is_frame).is_empty() && title != "\"\"" {
        } else if is_damaged(line, self.notation.side) || !(self.style.is_grid || (is_prose && is_heading)) {
            let draft = Draft::new(here.line, Err(why_no_board(line, self.notation)));

            self.add_line(draft, Vec::new(), Label::of(line.split(':').next().unwrap_or_default()), here);
        } else if is_prose && (self.style.is_grid || label != Label::None) {
            (self.start, self.title) =
                (Some(Place { after_puzzle: self.next.after_puzzle, ..here }), Some(title.into()));
        } else if self.style.is_grid {
            self.start.get_or_insert(Place { after_puzzle: self.next.after_puzzle, ..here });
        }
    }

    fn end_run(&mut self) {
        let mut run = std::mem::take(&mut self.run);
        let (Some(first), _) = (run.first(), std::mem::take(&mut self.gap)) else { return };
        let notation = self.notation.with_side(run::side_of(&run, self.notation));
        // A short number or two are titles, as is a list of the digits in a prompt.
        let is_few_cells = 3 * first.marks.len() < 2 * notation.side && run.len() < 3;
        if is_few_cells || (self.style.is_field && 2 * run.len() <= notation.side) {
            self.start.get_or_insert(first.place);
            self.out.pass_over(first.place.offset..run[run.len() - 1].end);
            return;
        }
        let mut place = Some(self.start.take().unwrap_or(first.place));
        let (mut start, end) = (place.map_or(0, |place| place.offset), run[run.len() - 1].end);
        let blocks = run::blocks(&mut run, notation);
        let count = blocks.len();
        for (index, (rows, cells)) in blocks.into_iter().enumerate() {
            let (mut draft, marks) = match cells {
                Ok(marks) => (Draft::new(rows[0].place.line, notation.board(&marks)), marks),
                Err((line, cause)) => (Draft::new(line, Err(cause.into())), Vec::new()),
            };
            draft.span = start..if index + 1 == count { end } else { rows[rows.len() - 1].end };
            start = draft.span.end;
            self.add(Found { draft, marks, label: Label::None, is_line: false, place: place.take() });
        }
        // If all were headings, they belong to the grid that follows.
        self.start = place;
    }

    fn add(&mut self, mut found: Found) {
        let title = self.title.take();
        if found.label == Label::None {
            found.label = title.as_deref().map_or(Label::None, Label::of);
        }
        let is_full = found.draft.puzzle.as_ref().is_ok_and(Board::is_full);
        let is_map = self.style.is_grid && found.draft.map.is_none() && is_map(&found.marks);
        let is_answer = match found.label {
            Label::Answer => found.draft.answer_field.is_none(),
            Label::PerhapsAnswer => is_full,
            Label::Answers => false,
            _ => is_full && self.style.answers_follow,
        };
        let last = self.held.last_mut();
        let number = |title: &str| {
            title.split(|c: char| !c.is_ascii_digit()).rfind(|word| !word.is_empty())?.parse::<u64>().ok()
        };
        let last_number = last
            .as_ref()
            .filter(|_| self.style.is_grid)
            .and_then(|last| number(last.draft.fields.first()?.text()));
        let is_for_last = last_number
            .zip(title.as_deref().and_then(number))
            .is_none_or(|(a, b)| a == b || found.label != Label::Answer);
        let as_written = |name| Field::new(name, &written(&found.marks));
        let joined = match last {
            Some(last) if is_map && last.draft.map.is_none() => {
                last.draft.map = Some(found.marks.clone());
                Some(last)
            }
            Some(last) if is_answer && self.next.after_puzzle && is_for_last => {
                last.draft.set_answer(&found.marks, as_written("solution"));
                self.next.after_puzzle = false;
                Some(last)
            }
            Some(last) if found.label == Label::SavedState && last.label == Label::Puzzle => {
                last.draft
                    .fields
                    .push(as_written(title.as_deref().unwrap_or("state").trim_matches(is_frame)));
                Some(last)
            }
            None if is_answer && self.next.after_puzzle && !self.holds_lines => {
                return self.next.after_puzzle = false;
            }
            _ => None,
        };
        if let Some(last) = joined {
            return last.draft.span.end = found.draft.span.end;
        } else if is_map {
            found.draft.puzzle = Err("a region map with no puzzle just before it".into());
        } else if found.label == Label::Answer && is_full && self.style.has_puzzles {
            found.draft.puzzle = Err("an answer with no puzzle just before it".into());
        } else if found.label == Label::Answers && is_full && self.style.has_puzzles {
            found.draft.puzzle =
                Err("answers that are listed apart can't be paired with their puzzles".into());
        }
        if let Some(title) =
            title.filter(|title| self.style.is_grid && !is_comment(title) && found.draft.fields.is_empty())
        {
            found.draft.fields.push(Field::new("id", &title));
        }
        if let Some(place) = found.place {
            self.release();
            self.settled = Place { after_puzzle: self.next.after_puzzle, ..place };
        }
        let can_be_answered = self.style.has_puzzles || !is_full;
        self.next.after_puzzle =
            can_be_answered && found.label != Label::Answer && found.draft.answer_field.is_none();
        let is_done =
            found.is_line && !self.style.is_grid && !self.holds_lines && found.label != Label::Puzzle;
        self.held.push(found);
        if is_done {
            self.release();
            self.settled = self.next;
        }
    }

    fn release(&mut self) {
        self.held.drain(..).for_each(|found| self.out.take(found.draft, found.is_line));
    }
}

/// Cells as one line of text.
fn written(marks: &[Mark]) -> String {
    let cell = |mark: &Mark| if *mark == Mark::Empty { ".".into() } else { mark.to_string() };
    let is_wide = marks.iter().any(|mark| matches!(mark, Mark::Number(10..)));
    marks.iter().map(cell).collect::<Vec<_>>().join(if is_wide { " " } else { "" })
}
