//! From lines to records. A record is given out once no later line could add to it.

use xdoku_sudoku::notation::cells::{Held, Notation, Sizing};
use xdoku_sudoku::notation::marks::{Mark, plain};
use xdoku_sudoku::notation::rules_text::StatedRules;
use xdoku_sudoku::notation::text::damage::why_no_board;
use xdoku_sudoku::notation::text::frames::{is_comment, is_frame};
use xdoku_sudoku::notation::text::grid::{Row, boards_in, rows_needed};
use xdoku_sudoku::notation::text::line::Line;
use xdoku_sudoku::notation::text::row::cells_of;

use super::draft::Draft;
use super::line::{Kind, could_be_heading, heading_after, kind_of, plain_row, title_in};
use super::style::Style;
use crate::read::bytes::lines::{take_line, text_of};
use crate::read::decoder::Position;
use crate::read::lines::{Ending, Place};
use crate::read::names::Label;

/// A run of rows is cut into boards at this many even if it goes on, to bound memory.
const LONGEST_RUN: usize = 20_000;

pub struct Scanner<'a> {
    text: &'a [u8],
    style: &'a Style,
    notation: Notation<'a>,
    /// An answer whose puzzle has been given out may be dropped, since nothing would be kept of it.
    may_drop_answers: bool,
    /// The records that are finished.
    pub done: Vec<Draft>,
    pub next: Place,
    /// All records before this place are done, and none after.
    settled: Place,
    /// Where the next record starts, if a title, a frame or a row of it has been read.
    start: Option<Place>,
    title: Option<String>,
    run: Vec<Row>,
    /// How many rows of the run came before the last blank line, and the place after that. Such lines may part the
    /// bands of one board.
    gap: Option<(usize, Place)>,
    after_frame: bool,
    /// The records that a map or an answer could still follow: the last, and those of its run.
    held: Vec<Draft>,
}

impl<'a> Scanner<'a> {
    pub fn new(
        text: &'a [u8],
        from: &Place,
        style: &'a Style,
        mut notation: Notation<'a>,
        may_drop_answers: bool,
    ) -> Self {
        // A row of a large grid is as long as a small board.
        if style.is_grid && notation.side > 9 {
            notation.sizing = notation.sizing.min(Sizing::Stated);
        }
        Self {
            text,
            style,
            notation,
            may_drop_answers,
            done: Vec::new(),
            next: from.clone(),
            settled: from.clone(),
            start: None,
            title: None,
            run: Vec::new(),
            gap: None,
            after_frame: false,
            held: Vec::new(),
        }
    }

    pub fn has_lines(&self) -> bool {
        self.next.offset < self.text.len()
    }

    /// Whether no part of the next record has been read. The caller may then [release](Self::release) the last one,
    /// take records itself, and move [`Self::next`] past them.
    pub fn is_between_records(&self) -> bool {
        self.start.is_none() && self.next.line > self.style.header
    }

    pub fn release(&mut self) {
        self.done.append(&mut self.held);
    }

    pub fn read_line(&mut self) {
        let here = self.next.clone();
        if self.start.is_none() && self.held.is_empty() {
            self.settled = here.clone();
        }
        let mut rest = &self.text[here.offset..];
        let bytes = take_line(&mut rest);
        self.next.offset = self.text.len() - rest.len();
        self.next.line += 1;
        self.next.after_gap = false;
        let after_frame = std::mem::take(&mut self.after_frame);
        let side = self.rows_needed();
        let may_be_plain = self.style.is_grid && side <= 9 && self.notation.shape.is_none();
        if let Some(marks) = may_be_plain.then(|| plain_row(bytes, side)).flatten() {
            return self.add_row(marks, here);
        }
        let line = text_of(bytes);
        let is_inside =
            self.run.last().is_some_and(|row| !self.is_narrow(row)) && !self.run.len().is_multiple_of(side);
        let is_before_gap = take_line(&mut rest).trim_ascii().is_empty();
        match kind_of(&line, self.notation, self.style.is_grid, is_inside) {
            _ if here.line <= self.style.header => {}
            Kind::Blank => self.pass_blank(here),
            Kind::Frame => self.pass_frame(here, after_frame),
            Kind::Comment if is_inside => {}
            Kind::Comment => self.pass_comment(&line, here),
            _ if is_before_gap && self.take_rule_words(&line, &here) => return,
            Kind::Prose if is_before_gap && !is_inside && self.take_caption(&line, &here) => return,
            Kind::Board(found) => self.add_line(*found, here),
            Kind::Row(marks) => self.add_row(marks, here),
            Kind::Prose if self.is_title(&line, &here) => self.add_title(&line, here),
            Kind::Prose | Kind::Damage => self.add_damage(&line, here),
        }
        self.next.heading = heading_after(bytes, self.next.heading.take());
    }

    /// Gives out what can be. Returns the place from which the rest must be read again.
    pub fn finish(&mut self, ending: Ending) -> Place {
        let is_owed = |draft: &Draft| {
            ending == Ending::Pause && draft.is_line && draft.label == Label::None && !self.style.is_grid
        };
        let is_idle = self.start.is_none() && self.held.iter().all(is_owed);
        match ending {
            Ending::More | Ending::Pause if !is_idle => return self.settled.clone(),
            Ending::Cut => self.run.truncate(self.run.len() / self.rows_needed() * self.rows_needed()),
            _ => {}
        }
        self.end_run();
        // Text after the last grid can only be about that.
        for draft in self.held.iter_mut().filter(|draft| ending == Ending::Nothing && !draft.is_line) {
            draft.heading = self.next.heading.clone().or(draft.heading.take());
        }
        self.release();
        self.next.clone()
    }

    fn rows_needed(&self) -> usize {
        rows_needed(&self.run, self.notation)
    }

    /// The rows that the run's first board is likely to have.
    fn rows_expected(&self) -> usize {
        let width =
            self.run.first().filter(|_| self.notation.shape.is_none()).map_or(0, |row| row.marks.len());
        width.max(self.rows_needed())
    }

    /// Makes the line just read a part of the grid that ends where it starts, if one does.
    fn extend_grid(&mut self, here: &Place) -> bool {
        let held = self.held.last_mut().filter(|draft| !draft.is_line).map(|draft| &mut draft.at.span.end);
        let end =
            self.run.last_mut().map(|row| &mut row.span.end).or(held).filter(|end| **end == here.offset);
        end.map(|end| *end = self.next.offset).is_some()
    }

    fn pass_blank(&mut self, here: Place) {
        self.next.after_gap = true;
        self.extend_grid(&here);
        let rows = self.run.len();
        let width = self.rows_expected();
        let is_square =
            self.notation.shape.is_none() && rows > 3 && self.run.iter().all(|row| row.marks.len() == rows);
        let is_labelled = width == self.notation.side + 1 && rows == self.notation.side;
        if (1..width).contains(&rows) && !here.after_gap && !is_square && !is_labelled {
            self.gap = Some((rows, self.next.clone()));
        } else {
            self.end_run();
        }
    }

    fn pass_frame(&mut self, here: Place, after_frame: bool) {
        self.after_frame = true;
        // Two rules in a row are the foot of one frame and the head of the next.
        if after_frame {
            self.end_run();
        }
        if self.style.is_grid && (self.run.is_empty() || !self.extend_grid(&here)) {
            self.start.get_or_insert(here);
        }
    }

    fn pass_comment(&mut self, line: &str, here: Place) {
        // It may be a heading in Markdown.
        if Label::of(line) == Label::PerhapsAnswer {
            return self.add_title(line, here);
        }
        self.end_run();
        self.start.take_if(|_| self.title.is_none());
    }

    /// Takes a line that comes straight after a grid, if it is our words for that grid's rules.
    fn take_rule_words(&mut self, line: &str, here: &Place) -> bool {
        let is_after_grid = !self.run.is_empty() && !here.after_gap;
        let Some(stated) = is_after_grid.then(|| StatedRules::parse(line.trim())).flatten() else {
            return false;
        };
        if stated == StatedRules::default() {
            return false;
        }
        self.end_run_as(self.notation.as_stated(&stated));
        self.extend_grid(here);
        if let Some(Draft { puzzle: Ok(held), .. }) = self.held.last_mut() {
            held.stated = Some(stated);
        }
        true
    }

    /// Takes a line of prose that is followed by a gap, if it comes straight after a grid. It is about that one.
    fn take_caption(&mut self, line: &str, here: &Place) -> bool {
        let is_after_grid = self.run.len() >= self.notation.side && !here.after_gap;
        if !is_after_grid || !matches!(Label::of(line), Label::None) {
            return false;
        }
        self.end_run();
        self.extend_grid(here);
        if let Some(draft) = self.held.last_mut() {
            draft.add_field("comment", title_in(&plain(line)).into());
        }
        true
    }

    /// Among lines of puzzles, prose may stand where a puzzle was meant to.
    fn is_title(&self, line: &str, here: &Place) -> bool {
        let is_heading = || {
            self.style.is_titled
                || here.after_gap
                || title_in(line).ends_with(':')
                || matches!(Label::of(line), Label::Answer | Label::Answers)
        };
        self.style.is_grid || (could_be_heading(line) && is_heading())
    }

    fn add_title(&mut self, line: &str, here: Place) {
        self.end_run();
        let here = Place { after_puzzle: self.next.after_puzzle, ..here };
        if !line.contains(char::is_alphabetic) {
            self.start.get_or_insert(here);
        } else if self.style.is_grid || Label::of(line) != Label::None {
            self.start = Some(here);
            self.title = Some(title_in(&plain(line)).into());
        }
    }

    fn add_damage(&mut self, line: &str, here: Place) {
        let fault = why_no_board(&plain(line), self.notation);
        let label = Label::of(line.split_once(':').map_or("", |(label, _)| label));
        self.add_on_line(Draft { label, ..Draft::new(self.position(&here), Err(fault), true) }, here);
    }

    fn add_line(&mut self, line: Line, here: Place) {
        let Line { mut puzzle, text, answer, before, after } = line;
        let label = if answer.is_none() { Label::of(&before) } else { Label::None };
        let is_alone =
            answer.is_none() && puzzle.as_ref().is_ok_and(|held| held.board.is_full() && held.map.is_none());
        if is_alone && self.style.is_paired && label != Label::Answer {
            puzzle = Err("the line has an answer and no puzzle".into());
        }
        let has_more = |held: &Held| held.board.variant.as_ref().is_some_and(|variant| variant.has_more);
        let is_puzzle = puzzle.as_ref().is_ok_and(|held| !held.board.is_full())
            && label == Label::None
            && self.title.is_none();
        let mut draft = Draft { label, answer, ..Draft::new(self.position(&here), puzzle, true) };
        if !is_puzzle && draft.answer.is_none() {
            draft.marks = cells_of(&text);
        }
        draft.source = draft.puzzle.as_ref().is_ok_and(has_more).then_some(text);
        draft.add_field("id", before);
        draft.add_field("comment", after);
        self.add_on_line(draft, here);
    }

    fn position(&self, here: &Place) -> Position {
        Position { line: here.line, span: here.offset..self.next.offset }
    }

    fn add_on_line(&mut self, mut draft: Draft, here: Place) {
        self.end_run();
        let start = self.start.take().unwrap_or(here);
        draft.at.span.start = start.offset;
        self.add(draft, Some(start));
    }

    /// Whether a row is so short that it may be a number in a title.
    fn is_narrow(&self, row: &Row) -> bool {
        3 * row.marks.len()
            < 2 * self.notation.shape.map_or(self.notation.side, |shape| shape.layout().grid_size().1)
    }

    fn add_row(&mut self, marks: Vec<Mark>, here: Place) {
        let side = self.rows_needed();
        let row = Row { line: here.line, span: here.offset..self.next.offset, marks };
        let after_narrow =
            !self.run.is_empty() && self.run.iter().rev().take(side).all(|row| self.is_narrow(row));
        if after_narrow && !self.is_narrow(&row) {
            self.end_run();
        }
        self.start.get_or_insert(here);
        self.run.push(row);
        // The rows on both sides of a gap are too many for one board, so it was the end of a short one.
        if self.gap.is_some()
            && self.is_more_than_a_board()
            && let Some((rows, after_gap)) = self.gap.take()
        {
            let later = self.run.split_off(rows);
            self.end_run();
            self.run = later;
            self.start.get_or_insert(after_gap);
        } else if self.run.len() >= LONGEST_RUN && self.run.len().is_multiple_of(side) {
            self.end_long_run();
        }
    }

    fn is_more_than_a_board(&self) -> bool {
        let side = self.notation.side;
        let width = self.run[0].marks.len();
        // Rows with labels may have a row of headings too, which is as wide as they are.
        let has_headings = || self.run[side].marks.len() == width;
        match self.run.len() {
            rows if rows == side + 1 && width == side + 1 && self.notation.shape.is_none() => !has_headings(),
            rows => rows > self.rows_expected(),
        }
    }

    /// A row that is missing shifts every later board, which then nearly always has a digit twice in a column.
    fn end_long_run(&mut self) {
        let last = self.run[self.run.len() - self.notation.side..].to_vec();
        let is_shifted = boards_in(last, self.notation)
            .iter()
            .any(|rows| rows.board(self.notation).is_ok_and(|board| board.has_repeats()));
        let first = self.run[0].line;
        let cause = format!("the grids on lines {first}-{} seem to lack a row", self.next.line - 1);
        self.end_run();
        for draft in self.held.iter_mut().filter(|draft| is_shifted && draft.at.line >= first) {
            draft.puzzle = Err(cause.as_str().into());
        }
    }

    fn end_run(&mut self) {
        self.end_run_as(self.notation);
    }

    fn end_run_as(&mut self, notation: Notation) {
        self.gap = None;
        let run = std::mem::take(&mut self.run);
        let Some(last) = run.last() else { return };
        // A short number or two are titles.
        if run.len() < 3 && self.is_narrow(last) {
            return;
        }
        let end = last.span.end;
        let boards = boards_in(run, notation);
        let count = boards.len();
        // If all the rows were headings, they belong to the grid that follows.
        let mut start = self.start.take_if(|_| count > 0);
        let mut offset = start.as_ref().map_or(0, |start| start.offset);
        for (place, rows) in boards.into_iter().enumerate() {
            let span = offset..if place + 1 == count { end } else { rows.span.end };
            offset = span.end;
            let draft =
                Draft::new(Position { line: rows.line, span }, rows.board(notation).map(Held::from), false);
            self.add(Draft { marks: rows.marks.unwrap_or_default(), ..draft }, start.take());
        }
    }

    /// Adds a board as a record, or as a part of the one before. `start` is given unless it is in the middle of a run.
    fn add(&mut self, mut draft: Draft, start: Option<Place>) {
        let title = self.title.take();
        if draft.label == Label::None {
            draft.label = title.as_deref().map_or(Label::None, Label::of);
        }
        let is_map = draft.is_map();
        if self.join_last(&draft, is_map, title.as_deref()) {
            return;
        }
        let is_stray = draft.is_full() && !self.style.opens_with_answer;
        if is_map {
            draft.puzzle = Err("a region map with no puzzle just before it".into());
        } else if is_stray && draft.label == Label::Answer {
            draft.puzzle = Err("an answer with no puzzle just before it".into());
        } else if is_stray && draft.label == Label::Answers {
            draft.puzzle = Err("answers that are listed apart can't be paired with their puzzles".into());
        }
        if let Some(title) =
            title.filter(|title| self.style.is_grid && !is_comment(title) && draft.fields.is_empty())
        {
            draft.add_field("id", title);
        }
        if let Some(start) = start {
            self.release();
            self.settled = Place { after_puzzle: self.next.after_puzzle, ..start };
        }
        let is_answer = draft.label == Label::Answer || (self.style.opens_with_answer && draft.is_full());
        self.next.after_puzzle = !is_answer && draft.answer.is_none();
        let brings_rules = draft.puzzle.as_ref().is_ok_and(|held| held.board.variant.is_some());
        draft.heading = self.next.heading.clone().filter(|_| !brings_rules);
        self.held.push(draft);
    }

    /// Makes a board the map, the answer or a field of the last record, if it is one.
    fn join_last(&mut self, board: &Draft, is_map: bool, title: Option<&str>) -> bool {
        let is_answer = self.next.after_puzzle
            && match board.label {
                Label::Answer => board.answer.is_none(),
                Label::PerhapsAnswer => board.is_full(),
                Label::Answers => false,
                _ => self.style.answers_follow && board.is_full(),
            };
        let Some(last) = self.held.last_mut() else {
            // Its puzzle was given out at a pause.
            self.next.after_puzzle &= !is_answer;
            return is_answer && self.may_drop_answers;
        };
        let number_of_last =
            last.fields.first().filter(|_| self.style.is_grid).and_then(|(_, id)| number_in(id));
        let is_for_another =
            number_of_last.zip(title.and_then(number_in)).is_some_and(|(one, other)| one != other);
        if is_map && !last.puzzle.as_ref().is_ok_and(|held| held.map.is_some()) {
            last.puzzle.iter_mut().for_each(|held| held.map = Some(board.marks.clone()));
        } else if is_answer && !(is_for_another && board.label == Label::Answer) {
            let as_it_stands = || text_of(&self.text[board.at.span.clone()]).trim().to_owned();
            last.answer = Some(if board.marks.is_empty() { as_it_stands() } else { board.written() });
            self.next.after_puzzle = false;
        } else if board.label == Label::SavedState && last.label == Label::Puzzle && !board.marks.is_empty() {
            last.add_field(title.unwrap_or("state").trim_matches(is_frame), board.written());
        } else {
            return false;
        }
        last.at.span.end = board.at.span.end;
        true
    }
}

/// The last number in a title.
fn number_in(title: &str) -> Option<u64> {
    title.split(|c: char| !c.is_ascii_digit()).rfind(|word| !word.is_empty())?.parse().ok()
}
