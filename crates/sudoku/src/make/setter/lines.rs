//! Drawing thermometers and arrows on a full grid.
//!
//! They are drawn as a setter would, so that each can be followed at a glance: no two share a cell or cross, and none
//! turns by more than a right angle. The long ones are drawn first, since they say most, and of two equally long ones
//! the straighter.

use std::cmp::Reverse;

use xdoku_base::random::Random;

use crate::board::{Cell, Constraint, ConstraintKind, Grid};

/// The moves to a neighbour as rows down and columns right, clockwise. Those with odd numbers are diagonal.
const MOVES: [(isize, isize); 8] = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];
/// No more lines are drawn once they cover this percentage of the board.
const MOST_COVERED: usize = 65;
/// A line of two cells would say little, and look like a dot.
const SHORTEST: usize = 3;

/// What a kind of line asks of the digits along it.
struct Style {
    kind: ConstraintKind,
    /// The length at which the drawing starts. Longer lines are taken too.
    long: usize,
    most_bends: usize,
    /// Whether a line can start with these digits, and whether it can end after them.
    may_start_with: fn(&[u8]) -> bool,
    may_end_after: fn(&[u8]) -> bool,
}

pub fn thermometers(grid: &Grid, random: &mut Random) -> Vec<Constraint> {
    let style = Style {
        kind: ConstraintKind::Thermometer,
        long: grid.shape().side() * 2 / 3,
        most_bends: 3,
        may_start_with: |digits| digits.is_sorted_by(|a, b| a < b),
        may_end_after: |_| true,
    };
    Canvas::new(grid, style).fill(random)
}

pub fn arrows(grid: &Grid, random: &mut Random) -> Vec<Constraint> {
    let style = Style {
        kind: ConstraintKind::Arrow { circle: 1 },
        long: 5,
        most_bends: 2,
        may_start_with: |digits| digits[1..].iter().sum::<u8>() <= digits[0],
        may_end_after: |digits| digits[1..].iter().sum::<u8>() == digits[0],
    };
    Canvas::new(grid, style).fill(random)
}

#[derive(Clone, Default)]
struct Line {
    cells: Vec<usize>,
    digits: Vec<u8>,
    /// Indices into [`MOVES`].
    moves: Vec<usize>,
}

impl Line {
    fn bends(&self) -> usize {
        self.moves.windows(2).filter(|two| two[0] != two[1]).count()
    }

    /// The greater is the better to draw.
    fn merit(&self) -> (usize, Reverse<usize>) {
        let diagonals = self.moves.iter().filter(|&&number| number % 2 == 1).count();
        (self.cells.len(), Reverse(2 * self.bends() + diagonals))
    }

    fn has_step(&self, cells: [usize; 2]) -> bool {
        self.cells.windows(2).any(|step| step == cells || step == [cells[1], cells[0]])
    }
}

struct Canvas<'a> {
    grid: &'a Grid<'a>,
    style: Style,
    lines: Vec<Line>,
    is_covered: Vec<bool>,
}

impl<'a> Canvas<'a> {
    fn new(grid: &'a Grid<'a>, style: Style) -> Self {
        Self { grid, style, lines: Vec::new(), is_covered: vec![false; grid.shape().area()] }
    }

    fn fill(mut self, random: &mut Random) -> Vec<Constraint> {
        let area = self.grid.shape().area();
        let mut covered = 0;
        for shortest in (SHORTEST..=self.style.long.max(SHORTEST)).rev() {
            for start in random.order(area) {
                if self.is_covered[start] || 100 * covered >= MOST_COVERED * area {
                    continue;
                }
                let mut best = Line::default();
                self.extend(&mut Line::default(), start, &mut best);
                if best.cells.len() >= shortest {
                    covered += best.cells.len();
                    best.cells.iter().for_each(|&cell| self.is_covered[cell] = true);
                    self.lines.push(best);
                }
            }
        }
        self.lines.into_iter().map(|line| Constraint::new(self.style.kind.clone(), line.cells)).collect()
    }

    /// Tries every way for a line to go on through a cell, and keeps the best.
    fn extend(&self, line: &mut Line, cell: usize, best: &mut Line) {
        line.cells.push(cell);
        line.digits.push(self.grid.cells()[cell]);
        if (self.style.may_start_with)(&line.digits) && line.bends() <= self.style.most_bends {
            if (self.style.may_end_after)(&line.digits) && line.merit() > best.merit() {
                best.clone_from(line);
            }
            for number in 0..MOVES.len() {
                if let Some(next) = self.next_cell(line, cell, number) {
                    line.moves.push(number);
                    self.extend(line, next, best);
                    line.moves.pop();
                }
            }
        }
        line.cells.pop();
        line.digits.pop();
    }

    /// Where a move takes a line from its last cell, if it may go there.
    fn next_cell(&self, line: &Line, cell: usize, number: usize) -> Option<usize> {
        let shape = self.grid.shape();
        let at = shape.cell(cell);
        let moved = |down, right| {
            shape.index_of(Cell::new(
                at.row().checked_add_signed(down)?,
                at.column().checked_add_signed(right)?,
            ))
        };
        let (down, right) = MOVES[number];
        let next = moved(down, right)?;
        let is_diagonal = number % 2 == 1;
        // A right angle between two diagonals makes a zigzag.
        let sharpest = if is_diagonal { 1 } else { 2 };
        let turn = line
            .moves
            .last()
            .map_or(0, |&last| last.abs_diff(number).min(MOVES.len() - last.abs_diff(number)));
        let across = [moved(down, 0)?, moved(0, right)?];
        let crosses = is_diagonal && self.lines.iter().chain([line]).any(|other| other.has_step(across));
        (turn <= sharpest && !crosses && !self.is_covered[next] && !line.cells.contains(&next))
            .then_some(next)
    }
}
