//! The board as a person would have it during a solve, to draw steps on.

use xdoku_files::write::Plain;
use xdoku_sudoku::board::{Grid, Symbols};
use xdoku_sudoku::rate::{Step, Technique, starting_candidates};

pub struct Sheet<'a> {
    /// With what has been placed, and what has been removed as pencil marks.
    board: Grid<'static>,
    symbols: &'a Symbols,
}

impl<'a> Sheet<'a> {
    pub fn new(puzzle: &Grid, symbols: &'a Symbols) -> Self {
        Self { board: puzzle.clone().into_owned(), symbols }
    }

    /// A single is clear from its words.
    pub fn is_worth_drawing(step: &Step) -> bool {
        !matches!(step.technique(), Technique::FullHouse | Technique::HiddenSingle | Technique::NakedSingle)
    }

    pub fn take(&mut self, step: &Step) {
        step.placed().into_iter().for_each(|(cell, digit)| self.board.set(cell.row(), cell.column(), digit));
        step.removed().iter().for_each(|&(cell, digit)| self.board.forbid(cell.row(), cell.column(), digit));
    }

    /// Draws the board before a step. A single is shown on the plain board, if that is all it needs.
    pub fn draw(&self, step: &Step, plain: &mut Plain) {
        let shape = self.board.shape();
        match step.placed() {
            Some((cell, digit)) if !Self::is_worth_drawing(step) && !self.board.has_pencil_marks() => {
                let mut board = self.board.clone();
                board.set(cell.row(), cell.column(), digit);
                plain.marked_solution(&board, |index| shape.cell(index) == cell);
            }
            _ => {
                let texts: Vec<String> = (0..shape.area()).map(|index| self.text(index, step)).collect();
                plain.cell_texts(self.board.rules(), &texts, |index| texts[index].contains(['*', '[', '-']));
            }
        }
    }

    /// A cell's digit or its candidates. `*` marks the pattern, `[5]` is placed, and what follows `-` is removed.
    fn text(&self, index: usize, step: &Step) -> String {
        let cell = self.board.shape().cell(index);
        if let digit @ 1.. = self.board.cells()[index] {
            return self.symbols.symbol(digit).into();
        }
        let (mut kept, mut removed) = (String::new(), String::new());
        for digit in starting_candidates(&self.board, index).iter() {
            match self.symbols.symbol(digit) {
                symbol if step.removed().contains(&(cell, digit)) => removed.push(symbol),
                symbol if step.placed() == Some((cell, digit)) => kept.extend(['[', symbol, ']']),
                symbol => kept.push(symbol),
            }
        }
        let star = if step.cells().contains(&cell) { "*" } else { "" };
        format!("{star}{kept}{}{removed}", if removed.is_empty() { "" } else { "-" })
    }
}
