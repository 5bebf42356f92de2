//! The formats without fields: `line`, `grid`, `matrix`, `cnf` and `dlx`.

use std::fmt;
use std::io::Write;

use super::escape::printable;
use super::{Format, Subject};
use crate::Field;
use xdoku_sudoku::board::{Cell, DigitSet, Grid, HouseKind, RuleFamily, Rules, Shape, Symbols};
use xdoku_sudoku::notation::draw::{
    draw_bordered, draw_cell_texts, draw_iss, draw_line, draw_matrix, draw_regions, marks_line,
};
use xdoku_sudoku::notation::export::{write_cnf, write_dlx};

/// Where a [`Finding`](super::Finding) shows itself as text and boards. Each call adds one line or one board.
pub struct Plain<'a> {
    pub(super) out: &'a mut Vec<u8>,
    pub(super) format: Format,
    /// Givens are bold in a grid.
    pub(super) bold: bool,
    pub(super) input: &'a str,
    pub(super) subject: &'a Subject<'a>,
    /// Set to what a puzzle was written without.
    pub(super) lost: &'a mut Option<&'static str>,
}

impl<'a> Plain<'a> {
    /// The record that the finding is about.
    pub fn subject(&self) -> &'a Subject<'a> {
        self.subject
    }

    /// Whether boards take several lines each.
    pub fn draws_boards(&self) -> bool {
        self.format != Format::Line
    }

    /// Where the record is, as `FILE:LINE`.
    pub fn place(&self) -> String {
        format!("{}:{}", printable(self.input), self.subject.line())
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
        match self.format {
            Format::Grid | Format::Matrix => self.out.push(b'\n'),
            Format::Cnf => self.out.extend_from_slice(b"c "),
            Format::Dlx => self.out.extend_from_slice(b"| "),
            _ => {}
        }
    }

    /// Adds a solution of the record's puzzle.
    #[inline(always)]
    pub fn solution(&mut self, solution: &Grid) {
        if self.format == Format::Line {
            draw_line(self.out, solution, self.subject.symbols());
            self.out.push(b'\n');
        } else {
            self.marked_solution(solution, |_| false);
        }
    }

    /// The same, with some cells in brackets if it is a bordered board. They count from 0 in reading order.
    pub fn marked_solution(&mut self, solution: &Grid, is_marked: impl Fn(usize) -> bool) {
        self.board(solution, self.subject.puzzle().ok().as_ref(), self.subject.symbols(), is_marked);
    }

    /// Adds a board with some text in each cell, such as its candidates. On a terminal, marked cells are bold.
    pub fn cell_texts(&mut self, rules: &Rules, texts: &[String], is_marked: impl Fn(usize) -> bool) {
        self.start_text();
        draw_cell_texts(self.out, rules, texts, |cell| self.bold && is_marked(cell));
    }

    /// Adds a set of digits for each cell of the record's puzzle.
    pub fn pencil_marks(&mut self, marks: &[DigitSet]) {
        let (Ok(puzzle), symbols) = (self.subject.puzzle(), self.subject.symbols()) else { return };
        if !self.draws_boards() {
            self.text(&marks_line(marks, symbols));
            return self.finish_puzzle(&puzzle, true);
        }
        let texts: Vec<String> =
            marks.iter().map(|&set| set.iter().map(|digit| symbols.symbol(digit)).collect()).collect();
        if self.format == Format::Matrix {
            let rows: Vec<String> = texts.chunks(puzzle.shape().side()).map(|row| row.join(" ")).collect();
            self.text(&rows.join("\n"));
        } else {
            self.cell_texts(puzzle.rules(), &texts, |cell| puzzle.cells()[cell] != 0);
        }
        self.finish_puzzle(&puzzle, false);
    }

    /// Adds a puzzle in the default symbols, whatever the record's.
    pub fn form(&mut self, form: &Grid) {
        self.board(form, Some(form), &Symbols::default(), |_| false);
    }

    /// Adds a puzzle, with its map or its rules if it brought any.
    #[inline(always)]
    pub fn puzzle(&mut self, puzzle: &Grid) {
        let in_digits = self.subject.symbols().as_str().as_bytes().first_chunk() == Some(b"123456789");
        // The usual case has no map to add and no rule to lose.
        if self.format == Format::Line
            && ((in_digits && puzzle.rules().is_classic()) || self.is_usual_of_its_size(puzzle))
        {
            self.solution(puzzle);
        } else {
            self.puzzle_with_rules(puzzle);
        }
    }

    fn is_usual_of_its_size(&self, puzzle: &Grid) -> bool {
        // Blocks that are within one of square are the default, which is quicker to see than to search for.
        let is_squarest =
            matches!(puzzle.shape().block_columns().checked_sub(puzzle.shape().block_rows()), Some(0 | 1));
        is_squarest
            && puzzle.rules().is_plain()
            && !puzzle.has_pencil_marks()
            && *self.subject.symbols() == Symbols::FROM_ONE
            && !self.subject.is_written_with_rules()
    }

    /// Whether its line has its rules in it. That of a diagonal or a windoku is bare cells, as other programs expect.
    fn needs_rules_on_line(&self, puzzle: &Grid) -> bool {
        let is_disjoint =
            || puzzle.rules().houses().iter().any(|house| house.kind() == HouseKind::DisjointGroup);
        match puzzle.rules().family() {
            RuleFamily::Constrained(_) => true,
            RuleFamily::Plain | RuleFamily::Houses => self.subject.is_written_with_rules() || is_disjoint(),
        }
    }

    fn puzzle_with_rules(&mut self, puzzle: &Grid) {
        if self.format == Format::Line
            && self.needs_rules_on_line(puzzle)
            && draw_iss(self.out, puzzle).is_ok()
        {
            return self.out.push(b'\n');
        }
        self.board(puzzle, Some(puzzle), self.subject.symbols(), |_| false);
        if !self.format.is_export() {
            self.finish_puzzle(puzzle, self.format == Format::Line || puzzle.has_pencil_marks());
        }
    }

    /// Adds the map of the puzzle just written, if it brought one, and notes the rules that it was written without.
    fn finish_puzzle(&mut self, puzzle: &Grid, is_one_line: bool) {
        *self.lost = self.lost.or_else(|| self.lost_rules(puzzle));
        if !self.subject.is_written_with_map(puzzle) {
            *self.lost = self.lost.or(puzzle.rules().is_jigsaw().then_some("jigsaw's map"));
            return;
        }
        let mut map = Vec::new();
        draw_regions(&mut map, puzzle.rules());
        if is_one_line {
            self.out.pop();
            _ = writeln!(self.out, " {}", map.escape_ascii());
        } else {
            self.out.push(b'\n');
            map.chunks(puzzle.shape().side())
                .for_each(|row| _ = writeln!(self.out, "{}", row.escape_ascii()));
        }
    }

    /// Adds the record's puzzle, or says that it is malformed.
    #[inline]
    pub(super) fn own_puzzle(&mut self) {
        match self.subject.puzzle() {
            Ok(puzzle) => self.puzzle(&puzzle),
            Err(verdict) => self.text(verdict.name()),
        }
    }

    /// Adds the record itself: its puzzle, and on a line the fields that it came with.
    pub fn record(&mut self) {
        let fields: Vec<Field> = self.subject.fields().filter(|_| self.format == Format::Line).collect();
        let flat = |field: &Field| field.text().replace(['\r', '\n'], " ");
        // An id that looks like a comment would hide the puzzle.
        let leads = |field: &Field| {
            field.name() == "id" && !field.text().contains(['#', '%', '/', '[', '{', '(', '='])
        };
        let (before, after) = fields.split_at(fields.first().is_some_and(leads).into());
        before.iter().for_each(|field| _ = write!(self.out, "{} ", flat(field)));
        self.own_puzzle();
        self.out.pop();
        after
            .iter()
            .filter(|field| !field.text().is_empty())
            .for_each(|field| _ = write!(self.out, " {}", flat(field)));
        self.out.push(b'\n');
    }

    fn board(
        &mut self,
        grid: &Grid,
        givens: Option<&Grid>,
        symbols: &Symbols,
        is_marked: impl Fn(usize) -> bool,
    ) {
        let out = &mut *self.out;
        match self.format {
            Format::Cnf => write_cnf(out, grid),
            Format::Dlx => write_dlx(out, grid),
            Format::Grid if !grid.has_pencil_marks() => {
                let is_bold =
                    |cell: usize| self.bold && givens.is_some_and(|givens| givens.cells()[cell] != 0);
                let style = |cell| {
                    is_marked(cell)
                        .then_some(["[", "]"])
                        .or(is_bold(cell).then_some([" \x1B[1m", "\x1B[0m "]))
                };
                out.push(b'\n');
                draw_bordered(out, grid, symbols, style);
            }
            Format::Matrix if !grid.has_pencil_marks() => {
                out.push(b'\n');
                draw_matrix(out, grid);
            }
            _ => {
                draw_line(out, grid, symbols);
                out.push(b'\n');
            }
        }
    }

    /// What a reader of this puzzle would have to be told.
    fn lost_rules(&self, puzzle: &Grid) -> Option<&'static str> {
        let (rules, shape) = (puzzle.rules(), puzzle.shape());
        let symbols = self.subject.symbols().as_str();
        let symbols = symbols.get(..shape.side()).unwrap_or(symbols);
        // Up to 9×9, a reader takes only digits for granted.
        let usual = [Symbols::FROM_ONE, Symbols::FROM_ZERO, Symbols::LETTERS];
        let usual = if shape.side() > Shape::CLASSIC.side() { &usual[..] } else { &usual[..1] };
        let is_usual = |usual: &Symbols| usual.as_str()[..symbols.len()].eq_ignore_ascii_case(symbols);
        if rules.has_constraints() {
            Some("constraints")
        } else if rules.houses().len() > 3 * shape.side() {
            Some("variant")
        } else if !rules.is_classic() && !rules.is_jigsaw() && Shape::with_side(shape.side()) != Ok(shape) {
            Some("shape of the blocks")
        } else if puzzle.has_pencil_marks() && shape.side() != Shape::CLASSIC.side() {
            Some("pencil marks")
        } else if self.format != Format::Matrix && !usual.iter().any(is_usual) {
            Some("list of symbols")
        } else {
            None
        }
    }
}
