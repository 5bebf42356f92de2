//! The formats without fields: `line`, `grid`, `matrix`, `cnf` and `dlx`.

use std::fmt;
use std::io::Write;

use xdoku_sudoku::board::{Cell, DigitSet, Grid, Layout, Rules, Shape, Symbols, Variant};
use xdoku_sudoku::notation::draw::{draw_bordered, draw_cell_texts, draw_line, draw_matrix, marks_line};
use xdoku_sudoku::notation::export::{write_cnf, write_dlx};
use xdoku_sudoku::notation::rules_text::outgrows_words;
use xdoku_sudoku::solve::Verdict;

use super::format::Format;
use super::spelling::{Spelling, beyond_digits, came_with_rules};
use crate::escape::printable;
use crate::record::{Field, Subject};

/// What is the same for every record of an input.
#[derive(Clone, Debug)]
pub(super) struct Style {
    pub format: Format,
    /// Givens are bold in a grid.
    pub bold: bool,
    /// The name of the input.
    pub input: String,
    /// The rules that the caller gave for the input, if that is known.
    pub given_rules: Option<Rules>,
    /// A line of another size must state its shape.
    pub usual_layout: Option<Layout>,
}

/// What a puzzle was drawn without.
#[derive(Clone, Copy, Debug)]
pub(super) enum Undrawn {
    /// Its own cages, lines and the like, which nobody could give again.
    Constraints,
    /// This part of the rules that the caller gave.
    Given(&'static str),
}

/// Where a [`Finding`](super::Finding) shows itself as text and boards. Each call adds one line or one board.
pub struct Plain<'a> {
    pub(super) out: &'a mut Vec<u8>,
    pub(super) style: &'a Style,
    pub(super) subject: &'a Subject<'a>,
    pub(super) spelling: &'a mut Option<Spelling>,
    pub(super) undrawn: Option<Undrawn>,
}

impl<'a> Plain<'a> {
    /// The record that the finding is about.
    pub fn subject(&self) -> &'a Subject<'a> {
        self.subject
    }

    /// Whether boards take several lines each.
    #[inline]
    pub fn draws_boards(&self) -> bool {
        self.style.format != Format::Line
    }

    /// Where the record is, as `FILE:LINE`.
    pub fn place(&self) -> String {
        format!("{}:{}", printable(&self.style.input), self.subject.line())
    }

    /// A board as one line, in the record's symbols.
    pub fn spelled(&self, grid: &Grid) -> String {
        let mut line = Vec::new();
        draw_line(&mut line, grid, self.subject.symbols());
        String::from_utf8(line).unwrap_or_default()
    }

    /// Adds a line of text.
    #[inline(always)]
    pub fn text(&mut self, text: &str) {
        self.start_text();
        self.out.extend_from_slice(text.as_bytes());
        self.out.push(b'\n');
    }

    /// The same from `format_args!`, which needs no allocation.
    pub fn formatted(&mut self, text: fmt::Arguments) {
        self.start_text();
        _ = writeln!(self.out, "{text}");
    }

    /// Adds a line such as `conflict r1c1 r4c5`.
    pub fn word_and_cells(&mut self, word: &str, cells: &[Cell]) {
        let cells = fmt::from_fn(|f| cells.iter().try_for_each(|cell| write!(f, " {cell}")));
        self.formatted(format_args!("{word}{cells}"));
    }

    #[inline(always)]
    fn start_text(&mut self) {
        match self.style.format {
            Format::Line => {}
            Format::Cnf => self.out.extend_from_slice(b"c "),
            Format::Dlx => self.out.extend_from_slice(b"| "),
            _ => self.out.push(b'\n'),
        }
    }

    /// Adds a solution of the record's puzzle.
    #[inline(always)]
    pub fn solution(&mut self, solution: &Grid) {
        if self.draws_boards() {
            return self.marked_solution(solution, |_| false);
        }
        draw_line(self.out, solution, self.subject.symbols());
        self.out.push(b'\n');
    }

    /// The same, with some cells in brackets if it is a bordered board. They count from 0 in reading order.
    pub fn marked_solution(&mut self, solution: &Grid, is_marked: impl Fn(usize) -> bool) {
        self.board(solution, self.subject.puzzle().ok().as_ref(), self.subject.symbols(), &is_marked);
    }

    /// Adds a board with some text in each cell, such as its candidates. On a terminal, marked cells are bold.
    pub fn cell_texts(&mut self, rules: &Rules, texts: &[String], is_marked: impl Fn(usize) -> bool) {
        self.start_text();
        draw_cell_texts(self.out, rules, texts, |cell| self.style.bold && is_marked(cell));
    }

    /// Adds a set of digits for each cell of the record's puzzle.
    pub fn pencil_marks(&mut self, marks: &[DigitSet]) {
        let Ok(puzzle) = self.subject.puzzle() else { return };
        let symbols = self.subject.symbols();
        if !self.draws_boards() {
            self.out.extend_from_slice(marks_line(marks, puzzle.shape(), symbols).as_bytes());
            Spelling::cached(self.spelling, puzzle.rules(), symbols, self.style.usual_layout)
                .follow_cells(self.out);
            return self.out.push(b'\n');
        }
        let texts: Vec<String> =
            marks.iter().map(|&set| set.iter().map(|digit| symbols.symbol(digit)).collect()).collect();
        if self.style.format == Format::Matrix {
            let texts = puzzle.shape().framed(&texts, "-".into());
            let rows: Vec<String> = texts.chunks(puzzle.shape().columns()).map(|row| row.join(" ")).collect();
            self.text(&rows.join("\n"));
        } else {
            self.cell_texts(puzzle.rules(), &texts, |cell| puzzle.cells()[cell] != 0);
        }
        self.finish_drawing(&puzzle, symbols);
    }

    /// Adds a puzzle in the default symbols, whatever the record's.
    pub fn form(&mut self, form: &Grid) {
        self.puzzle_in(form, &Symbols::FROM_ONE);
    }

    /// Adds a puzzle with its rules.
    #[inline(always)]
    pub fn puzzle(&mut self, puzzle: &Grid) {
        let in_digits = self.subject.symbols().as_str().as_bytes().first_chunk() == Some(b"123456789");
        let is_usual = puzzle.rules().is_classic()
            && self.style.usual_layout.is_none_or(|layout| layout == Shape::CLASSIC.layout());
        if in_digits && is_usual && !self.draws_boards() {
            self.solution(puzzle);
        } else {
            self.puzzle_in(puzzle, self.subject.symbols());
        }
    }

    fn puzzle_in(&mut self, puzzle: &Grid, symbols: &Symbols) {
        if self.style.format.is_export() {
            self.board(puzzle, None, symbols, &|_| false);
        } else if self.draws_boards() && !puzzle.has_pencil_marks() {
            self.board(puzzle, Some(puzzle), symbols, &|_| false);
            self.finish_drawing(puzzle, symbols);
        } else {
            self.start_text();
            let spelling = Spelling::cached(self.spelling, puzzle.rules(), symbols, self.style.usual_layout);
            spelling.write_line(self.out, self.subject, puzzle);
            self.out.push(b'\n');
        }
    }

    /// Adds the map and the rule words of the puzzle just drawn, or notes what it was drawn without.
    fn finish_drawing(&mut self, puzzle: &Grid, symbols: &Symbols) {
        let rules = puzzle.rules();
        let is_matrix = self.style.format == Format::Matrix;
        if outgrows_words(rules) {
            self.undrawn = Some(Undrawn::Constraints);
        } else if is_matrix && !came_with_rules(self.subject, puzzle, self.style.given_rules.as_ref()) {
            // Programs load a matrix as nothing but numbers, and the caller knows the rules that it gave.
            self.undrawn = beyond_digits(rules).map(Undrawn::Given);
        } else {
            let symbols = if is_matrix { &Symbols::FROM_ONE } else { symbols };
            Spelling::cached(self.spelling, rules, symbols, self.style.usual_layout).follow_rows(self.out);
        }
    }

    /// Adds the record's puzzle, or says why it has none.
    #[inline]
    pub(super) fn own_puzzle(&mut self) {
        match self.subject.puzzle() {
            Ok(puzzle) => self.puzzle(&puzzle),
            Err(verdict) => self.text(verdict.name()),
        }
    }

    /// Adds the record itself: its puzzle, and on a line the fields that it came with.
    pub fn record(&mut self) {
        if self.draws_boards() || self.subject.fields().len() == 0 {
            return self.own_puzzle();
        }
        let mut fields = self.subject.fields().peekable();
        if let Some(id) = fields.next_if(|&field| can_lead(field)) {
            self.flat_text(id);
            self.out.push(b' ');
        }
        self.own_puzzle();
        self.out.pop();
        let fields = fields.filter(|field| !field.text().is_empty());
        let has_words = self.has_rule_words();
        if fields.clone().any(|field| has_words || has_our_word(field)) {
            self.out.extend_from_slice(b" #");
        }
        for field in fields {
            self.out.push(b' ');
            self.flat_text(field);
        }
        self.out.push(b'\n');
    }

    fn has_rule_words(&mut self) -> bool {
        let rules = self.subject.record().batch().puzzles().rules();
        !Spelling::cached(self.spelling, rules, self.subject.symbols(), self.style.usual_layout)
            .on_line
            .is_empty()
    }

    fn flat_text(&mut self, field: Field) {
        self.out.extend(field.text().bytes().map(|byte| if b"\r\n".contains(&byte) { b' ' } else { byte }));
    }

    fn board(
        &mut self,
        grid: &Grid,
        givens: Option<&Grid>,
        symbols: &Symbols,
        is_marked: &dyn Fn(usize) -> bool,
    ) {
        let out = &mut *self.out;
        match self.style.format {
            Format::Cnf => write_cnf(out, grid),
            Format::Dlx => write_dlx(out, grid),
            Format::Grid => {
                let is_bold =
                    |cell: usize| self.style.bold && givens.is_some_and(|givens| givens.cells()[cell] != 0);
                let style = |cell| {
                    is_marked(cell)
                        .then_some(["[", "]"])
                        .or(is_bold(cell).then_some([" \x1B[1m", "\x1B[0m "]))
                };
                out.push(b'\n');
                draw_bordered(out, grid, symbols, style);
            }
            Format::Matrix => {
                out.push(b'\n');
                draw_matrix(out, grid);
            }
            _ => {
                draw_line(out, grid, symbols);
                out.push(b'\n');
            }
        }
    }
}

/// Whether a field can stand before its puzzle. An id that looks like a comment would hide it.
fn can_lead(field: Field) -> bool {
    field.name() == "id"
        && !field.text().contains(['#', '%', '/', '[', '{', '(', '='])
        && !has_our_word(field)
}

/// Whether a reader would take a word of the field for a rule or a verdict, unless it stood in a comment.
fn has_our_word(field: Field) -> bool {
    let is_ours = |word: &str| {
        let variants = Variant::ALL.iter().map(|variant| variant.name());
        let mut names = variants.chain(Verdict::ALL.iter().map(|verdict| verdict.name()));
        names.any(|name| word.eq_ignore_ascii_case(name))
            || ["box=", "layout=", "jigsaw=", "symbols="].iter().any(|start| word.starts_with(start))
    };
    field.text().split([' ', ',']).any(is_ours)
}
