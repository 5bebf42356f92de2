//! One board as a picture: its houses, its clues, and its digits or pencil marks.

use super::canvas::{BLACK, CELL, Canvas, DARK, SHADE, centre, moved, outline, stroke};
use super::clues::Clues;
use super::words;
use xdoku_sudoku::board::{ConstraintKind, DigitSet, Grid, HouseKind, Layout, Symbols};
use xdoku_sudoku::notation::setting::allowed_in;

pub struct Picture {
    /// In a board's units, from the top left corner of its first cell.
    pub markup: String,
    /// The board's columns and rows, and the room that its clues take on each side of it.
    pub size: [i32; 2],
    pub margin: i32,
    /// Whether a solver has small print to read in the cells.
    pub is_fine: bool,
    /// The rules in words: what the drawings mean, and whatever can't be drawn.
    pub key: Vec<String>,
}

impl Picture {
    /// Its width and height with the margins, in a board's units.
    pub fn span(&self) -> [i32; 2] {
        self.size.map(|cells| cells * CELL + 2 * self.margin)
    }
}

/// The puzzle, with its blanks filled in if there is a solution.
pub fn draw(puzzle: &Grid, solution: Option<&Grid>, symbols: &Symbols) -> Picture {
    let (rules, shape) = (puzzle.rules(), puzzle.shape());
    let side = shape.columns();
    // The canvas counts the holes too.
    let place = |cell: usize| shape.cell(cell).row() * side + shape.cell(cell).column();
    let border =
        |cells: &[usize]| outline(&cells.iter().map(|&cell| place(cell)).collect::<Vec<_>>(), side, 0);
    let (clues, mut canvas) = (Clues::draw(rules), Canvas::default());
    let of_kind =
        |kind| rules.houses().iter().filter(move |house| house.kind() == kind).map(|house| house.cells());
    of_kind(HouseKind::Window).for_each(|cells| canvas.loops(&border(cells), SHADE));
    // Shading shows where one grid reaches into another. In a butterfly, it would cover all but the corners.
    if shape.is_overlapping() && shape.layout() != Layout::Butterfly {
        let mut rows_of = vec![0; shape.area()];
        of_kind(HouseKind::Row).flatten().for_each(|&cell| rows_of[cell] += 1);
        let shared: Vec<usize> = (0..shape.area()).filter(|&cell| rows_of[cell] > 1).collect();
        canvas.loops(&border(&shared), SHADE);
    }
    // A solution has a digit on every clue, which must not hide it.
    let add = |canvas: &mut Canvas, layer: &Canvas| match solution {
        Some(_) if !layer.0.is_empty() => canvas.0.extend([r#"<g opacity=".5">"#, &layer.0, "</g>"]),
        _ => canvas.0.push_str(&layer.0),
    };
    [&clues.shading, &clues.under, &clues.lines.thin].into_iter().for_each(|layer| add(&mut canvas, layer));
    of_kind(HouseKind::Diagonal).for_each(|cells| super::lines::draw_diagonal(&mut canvas, cells, side));

    let (rows, columns) = shape.layout().grid_size();
    let point = |row: usize, column: usize| [column as i32 * CELL, row as i32 * CELL];
    let (mut lines, mut frames) = (Vec::new(), Vec::new());
    for &(top, left) in shape.layout().corners() {
        let (bottom, right) = (top + rows, left + columns);
        lines.extend((top + 1..bottom).map(|row| [point(row, left), point(row, right)]));
        lines.extend((left + 1..right).map(|column| [point(top, column), point(bottom, column)]));
        frames.push([point(top, left), point(top, right), point(bottom, right), point(bottom, left)]);
    }
    canvas.lines(&lines, stroke(DARK, 2));
    // A small board has large cells, beside which the same lines would be too heavy.
    let thick = side.max(shape.rows()).min(7) as i32;
    let has_blocks = rules.is_jigsaw() || puzzle.shape().block_rows() > 1;
    if has_blocks {
        let borders: Vec<_> = of_kind(HouseKind::Block).flat_map(border).collect();
        canvas.loops(&borders, stroke(BLACK, thick));
    }
    // Where grids overlap, a heavier frame shows where each ends.
    canvas.loops(&frames, stroke(BLACK, thick + if shape.is_overlapping() { 5 } else { 1 }));
    add(&mut canvas, &clues.over);

    let name = |digit: u8| digit_label(puzzle, symbols, digit);
    for (cell, &given) in puzzle.cells().iter().enumerate() {
        let digit = solution.map_or(given, |solution| solution.cells()[cell]);
        let style = match given {
            _ if solution.is_none() => "",
            0 => r##" fill="#444""##,
            _ => r#" font-weight="bold""#,
        };
        if digit != 0 {
            let name = name(digit);
            canvas.label(centre(place(cell), side), if name.len() == 1 { 64 } else { 52 }, style, &name);
        }
    }
    let mut key = words::of_houses(rules, &name);
    key.extend(clues.key);
    if solution.is_none() && puzzle.has_pencil_marks() {
        // A cell that may hold any digit stays blank.
        let is_shown = |&(cell, allowed): &(usize, DigitSet)| {
            allowed.is_empty() || (puzzle.cells()[cell] == 0 && allowed != shape.all_digits())
        };
        let marks: Vec<_> = allowed_in(puzzle).into_iter().enumerate().filter(is_shown).collect();
        canvas.0.push_str(&draw_pencil_marks(puzzle, symbols, &marks));
        key.push("Small digits: the only ones that their cell may hold.".into());
    }
    let is_fine = [&clues.under, &clues.lines.thin, &clues.over].iter().any(|layer| !layer.0.is_empty())
        || puzzle.has_pencil_marks();
    // The outermost clues do not fill their cells.
    let margin = (clues.rings * CELL - 20).max(0);
    Picture { markup: canvas.0, size: [side as i32, shape.rows() as i32], margin, is_fine, key }
}

/// What the puzzle's picture shows for a digit. Clues add and compare digits, which letters would hide.
pub fn digit_label(puzzle: &Grid, symbols: &Symbols, digit: u8) -> String {
    match puzzle.rules().has_constraints() {
        true => puzzle.shape().value_of(digit).to_string(),
        false => symbols.symbol(digit).into(),
    }
}

/// The markup for these digits in these cells of the puzzle's picture. Each digit has its own place, as on a keypad.
pub fn draw_pencil_marks(puzzle: &Grid, symbols: &Symbols, marks: &[(usize, DigitSet)]) -> String {
    let mut canvas = Canvas::default();
    let (shape, side) = (puzzle.shape(), puzzle.shape().side());
    let has_totals =
        |kind: &ConstraintKind| matches!(kind, ConstraintKind::Cage(_) | ConstraintKind::Sum { .. });
    let is_cramped = puzzle.rules().constraints().iter().any(|constraint| has_totals(&constraint.kind));
    let columns = (side - 1).isqrt() as i32 + 1;
    let (rows, pitch) = ((side as i32 + columns - 1) / columns, if is_cramped { 57 } else { 84 } / columns);
    for &(cell, allowed) in marks {
        let place = shape.cell(cell).row() * shape.columns() + shape.cell(cell).column();
        let middle = moved(centre(place, shape.columns()), [0, 9], is_cramped.into());
        if allowed.is_empty() {
            canvas.label(middle, 40, "", "×");
        }
        for digit in allowed.iter() {
            let (name, key) = (digit_label(puzzle, symbols, digit), i32::from(digit) - 1);
            let offset = [2 * (key % columns) - columns + 1, 2 * (key / columns) - rows + 1];
            let size = if name.len() == 1 { pitch } else { pitch * 3 / 4 };
            canvas.label(moved(middle, offset.map(|halves| halves * pitch / 2), 1), size, "", &name);
        }
    }
    canvas.0
}
