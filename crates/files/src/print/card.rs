//! A board with its heading above and its rules below, fitted to a share of the page.

use std::fmt::Write as _;
use std::io::Write;

use super::board::{self, Picture};
use super::canvas::{BLACK, CELL, Canvas, DARK, fill, stroke};
use super::entry::Entry;
use super::paper::{GAP, Paper};
use super::text::{escaped, width_of, wrapped};
use xdoku_sudoku::rate::Grade;

/// Stands for the puzzle's number, which only [`Pages`](super::Pages) knows. No text is left with such a character.
pub const NUMBER: char = '\0';

/// The columns and rows that a page can have, the most first.
const GRIDS: [[i32; 2]; 5] = [[3, 4], [2, 3], [2, 2], [1, 2], [1, 1]];
/// The least side of a cell: to write in, to write in among small print, and to read a solution from.
const ROOMY: i32 = 68;
const FINE: i32 = 80;
const LEGIBLE: i32 = 44;
/// Larger cells only look coarse.
const MAX_CELL: i32 = 300;
const SIDEBAR_GAP: i32 = 60;

pub struct Card<M> {
    pub is_solution: bool,
    pub size: [i32; 2],
    pub markup: M,
}

impl Card<String> {
    /// Appends it as one line.
    pub fn write_to(&self, out: &mut Vec<u8>) {
        _ = writeln!(out, "{} {} {} {}", self.is_solution, self.size[0], self.size[1], self.markup);
    }
}

impl<'a> Card<&'a str> {
    pub fn read(line: &'a str) -> Option<Self> {
        let mut parts = line.splitn(4, ' ');
        let (is_solution, size) =
            (parts.next()?.parse().ok()?, [parts.next()?.parse().ok()?, parts.next()?.parse().ok()?]);
        Some(Self { is_solution, size, markup: parts.next()? })
    }
}

pub fn of_puzzle(entry: &Entry, paper: Paper, per_page: Option<usize>) -> Card<String> {
    let picture = entry.puzzle.as_ref().map(|puzzle| board::draw(puzzle, None, entry.symbols));
    let key = picture.iter().flat_map(|picture| &picture.key);
    let notes =
        entry.flaw.as_deref().into_iter().chain(entry.rules.lines()).chain(key.map(String::as_str)).collect();
    let cell = match per_page {
        Some(_) => 0,
        None if picture.as_ref().is_some_and(|picture| picture.is_fine) => FINE,
        None => ROOMY,
    };
    let content = Content { title: &entry.title, grade: &entry.grade, picture: picture.as_ref(), notes };
    content.fit(paper, per_page.unwrap_or(6), cell, false)
}

pub fn of_solution(entry: &Entry, paper: Paper) -> Card<String> {
    let solved = entry.puzzle.as_ref().zip(entry.solution.as_ref());
    let picture = solved.map(|(puzzle, solution)| board::draw(puzzle, Some(solution), entry.symbols));
    let notes = entry.flaw.iter().map(String::as_str).collect();
    Content { title: "", grade: "", picture: picture.as_ref(), notes }.fit(paper, 12, LEGIBLE, true)
}

struct Content<'a> {
    title: &'a str,
    grade: &'a str,
    picture: Option<&'a Picture>,
    notes: Vec<&'a str>,
}

/// A share of the page, and how to fill it.
#[derive(Clone, Copy)]
struct Frame {
    size: [i32; 2],
    /// The sizes of type.
    heading: i32,
    notes: i32,
    /// Whether the notes are on the right of the board, and not below it.
    has_sidebar: bool,
}

/// The lines of a card whose picture is this wide.
struct Setting<'a> {
    frame: Frame,
    width: i32,
    title: Vec<&'a str>,
    notes: Vec<Vec<&'a str>>,
}

impl Setting<'_> {
    /// Half the board's border lies outside its cells.
    fn board_top(&self) -> i32 {
        self.frame.heading * (self.title.len().max(1) as i32 * 5 + 1) / 4 + self.width / 200
    }

    fn leading(&self) -> i32 {
        self.frame.notes * 5 / 4
    }

    /// The room between two notes, which is twice as much above the first.
    fn spacing(&self) -> i32 {
        self.frame.notes / 4
    }

    fn notes_height(&self) -> i32 {
        let heights = self.notes.iter().map(|lines| lines.len() as i32 * self.leading() + self.spacing());
        heights.sum::<i32>() + if self.notes.is_empty() { 0 } else { self.spacing() }
    }
}

impl Content<'_> {
    /// The smallest card, of at most so many to a page, whose cells are at least this large.
    fn fit(&self, paper: Paper, per_page: usize, cell: i32, is_solution: bool) -> Card<String> {
        let room = paper.content_size();
        let frame = |grid: [i32; 2], has_sidebar| {
            let size = [0, 1].map(|axis| (room[axis] + GAP[axis]) / grid[axis] - GAP[axis]);
            let (heading, notes) = match grid {
                [3, _] => (28, 23),
                [1, 1] => (44, 32),
                _ => (36, 27),
            };
            Frame { size, heading, notes, has_sidebar }
        };
        let grids = GRIDS.into_iter().filter(|[columns, rows]| (columns * rows) as usize <= per_page.max(1));
        // Half a page is wide enough for a board and its notes side by side.
        let frames =
            grids.flat_map(|grid| [Some(frame(grid, false)), (grid == [1, 2]).then(|| frame(grid, true))]);
        // A card that is too full for any share gets a page, on which the type gives way to the board.
        let page = |notes| Frame { notes, ..frame([1, 1], false) };
        let setting = (frames.flatten().find_map(|frame| self.largest_in(frame, cell)))
            .or_else(|| (4..=32).rev().find_map(|notes| self.largest_in(page(notes), 0)))
            .unwrap_or_else(|| self.set(page(4), room[0] / 2));
        Card { is_solution, size: setting.frame.size, markup: self.draw(&setting) }
    }

    /// The setting with the largest board that fits, unless that has smaller cells or leaves most of the frame to text.
    fn largest_in(&self, frame: Frame, cell: i32) -> Option<Setting<'_>> {
        let span = self.picture.map(|picture| picture.span()[0]);
        let [across, down] = self.picture.map_or([1, 1], Picture::span);
        let tallest = frame.size[1] - frame.heading * 3 / 2 - frame.size[1] / 200;
        let largest = frame.size[0].min(tallest * across / down);
        let largest = span.map_or(largest, |span| largest.min(span * MAX_CELL / CELL));
        let least = (span.unwrap_or(0) * cell / CELL).max(largest * 2 / 3);
        (least..=largest).rev().step_by(10).map(|width| self.set(frame, width)).find(|setting| {
            let (board, notes) = (span.map_or(0, |_| setting.width * down / across), setting.notes_height());
            setting.board_top() + if frame.has_sidebar { board.max(notes) } else { board + notes }
                <= frame.size[1]
        })
    }

    fn set(&self, frame: Frame, width: i32) -> Setting<'_> {
        let beside = width_of("0000", frame.heading) + self.grade_width(frame) + frame.heading / 2;
        let title = wrapped(self.title, frame.heading, (width - beside).max(width / 4));
        let measure = if frame.has_sidebar { frame.size[0] - width - SIDEBAR_GAP } else { width };
        Setting {
            frame,
            width,
            title,
            notes: self.notes.iter().map(|note| wrapped(note, frame.notes, measure)).collect(),
        }
    }

    /// How many dots its grade fills, if that is one of ours.
    fn level(&self) -> Option<i32> {
        Grade::ALL
            .iter()
            .position(|grade| grade.name().eq_ignore_ascii_case(self.grade))
            .map(|place| place as i32 + 1)
    }

    fn dots_width(&self, frame: Frame) -> i32 {
        self.level().map_or(0, |_| frame.heading * (2 * Grade::ALL.len() as i32 + 1) / 4)
    }

    fn grade_width(&self, frame: Frame) -> i32 {
        width_of(self.grade, frame.heading * 4 / 5) + self.dots_width(frame)
    }

    fn draw(&self, setting: &Setting) -> String {
        let left = if setting.frame.has_sidebar { 0 } else { (setting.frame.size[0] - setting.width) / 2 };
        let (mut canvas, size, right) = (Canvas::default(), setting.frame.heading, left + setting.width);
        _ = write!(
            canvas.0,
            r#"<text x="{left}" y="{size}" font-size="{size}"><tspan font-weight="bold">{NUMBER}</tspan>"#
        );
        if let Some(line) = setting.title.first() {
            _ = write!(canvas.0, r#" <tspan dx="{}">{}</tspan>"#, size / 4, escaped(line));
        }
        canvas.0.push_str("</text>");
        for (line, place) in setting.title.iter().zip(0..).skip(1) {
            canvas.text([left, size + place * size * 5 / 4], size, "", line);
        }
        if !self.grade.is_empty() {
            let end = right - self.dots_width(setting.frame);
            canvas.text([end, size], size * 4 / 5, r#" text-anchor="end""#, self.grade);
        }
        for (dot, level) in (1..=Grade::ALL.len() as i32).filter_map(|dot| Some((dot, self.level()?))) {
            let middle = [right - size / 6 - (Grade::ALL.len() as i32 - dot) * size / 2, size * 3 / 4];
            canvas.circle(middle, size / 6, if dot <= level { fill(BLACK) } else { stroke(DARK, 2) });
        }

        let mut top = setting.board_top();
        if let Some(picture @ Picture { markup, margin, .. }) = self.picture {
            let [across, down] = picture.span();
            let scale = f64::from(setting.width) / f64::from(across);
            _ = write!(
                canvas.0,
                r#"<g class="board" text-anchor="middle" transform="translate({left} {top}) scale({scale:.4}) translate({margin} {margin})">{markup}</g>"#
            );
            top += setting.width * down / across;
        }
        let (left, mut top) = match setting.frame.has_sidebar {
            true => (right + SIDEBAR_GAP, setting.board_top() - 2 * setting.spacing()),
            false => (left, top + setting.spacing()),
        };
        for lines in &setting.notes {
            top += setting.spacing();
            for line in lines {
                top += setting.leading();
                canvas.text([left, top], setting.frame.notes, "", line);
            }
        }
        canvas.0
    }
}
