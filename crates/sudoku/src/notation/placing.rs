//! Which of the written marks are the cells of a board that is not one square, and which layout they are in.
//!
//! A samurai's 369 cells are written in three ways: by themselves in reading order, among the holes of their 21×21
//! frame, or as five grids of 81, one after another.

use super::fault::{Fault, Remedy};
use super::marks::{Mark, is_blank};
use crate::board::{BoardError, Cell, Layout, Shape};

/// With fewer givens than any puzzle has, a square is not taken for overlapping grids.
const FEWEST_GIVENS: usize = 17;

/// The boards of overlapping grids that have so many rows.
pub fn overlapping(rows: usize) -> impl Iterator<Item = Shape> + Clone {
    Layout::OVERLAPPING.into_iter().filter(move |layout| layout.size().0 == rows).flat_map(Shape::with_layout)
}

/// Whether the board can be written with so many marks.
pub fn takes(shape: Shape, count: usize) -> bool {
    let (rows, columns) = shape.layout().grid_size();
    [shape.area(), shape.rows() * shape.columns(), shape.layout().corners().len() * rows * columns]
        .contains(&count)
}

/// Whether the marks are too many or too few for a square, and are those of a samurai, a sohei or a windmill.
pub fn are_without_holes(marks: &[Mark]) -> bool {
    marks.len().isqrt().pow(2) != marks.len()
        && overlapping(Layout::Samurai.size().0).any(|shape| takes(shape, marks.len()))
        && marks.iter().all(|mark| mark.is_plausible(9))
}

/// The marks of the board's cells, in reading order.
pub fn cells_on(shape: Shape, marks: &[Mark]) -> Result<Vec<Mark>, String> {
    if marks.len() == shape.area() {
        Ok(marks.into())
    } else if marks.len() == shape.rows() * shape.columns() {
        without_holes(shape.layout(), shape.layout().places().zip(marks.iter().copied()))
    } else if takes(shape, marks.len()) {
        joined(shape, marks)
    } else {
        Err(format!("{} for {}", BoardError::CellCount(marks.len(), shape.area()), shape.description()))
    }
}

/// The marks that are in cells. A hole may be drawn as anything but a digit.
pub fn without_holes(layout: Layout, marks: impl Iterator<Item = (Cell, Mark)>) -> Result<Vec<Mark>, String> {
    let is_digit = |mark: Mark| match mark {
        Mark::Number(number) => number > 0,
        Mark::Char(c) => c.is_alphabetic() && !is_blank(c, Layout::GRID_SIDE),
        Mark::Empty => false,
        Mark::Candidates(_) | Mark::Word => true,
    };
    let mut cells = Vec::new();
    for (place, mark) in marks {
        match layout.contains(place) {
            true if mark == Mark::Char('#') => {
                return Err(format!("a hole at {place}, where a {layout} has a cell"));
            }
            true => cells.push(mark),
            false if is_digit(mark) => {
                return Err(format!("{mark} at {place} is outside the grids of a {layout}"));
            }
            false => {}
        }
    }
    Ok(cells)
}

/// The cells of grids that follow each other. They come in reading order, or with the middle one first or last: the
/// blocks that they share tell which.
fn joined(shape: Shape, marks: &[Mark]) -> Result<Vec<Mark>, String> {
    let corners = shape.layout().corners();
    let side = Layout::GRID_SIDE;
    let join = |order: &[usize]| {
        let mut cells = vec![None; shape.area()];
        for (grid, &corner) in marks.chunks(side * side).zip(order) {
            let (top, left) = corners[corner];
            for (index, &mark) in grid.iter().enumerate() {
                let cell = shape.index_of(Cell::new(top + index / side, left + index % side))?;
                if *cells[cell].get_or_insert(mark) != mark {
                    return None;
                }
            }
        }
        cells.into_iter().collect::<Option<Vec<Mark>>>()
    };
    let orders: &[&[usize]] = match corners.len() {
        5 => &[&[0, 1, 2, 3, 4], &[2, 0, 1, 3, 4], &[0, 1, 3, 4, 2]],
        _ => &[&[0, 1, 2, 3]],
    };
    let mut boards: Vec<Vec<Mark>> = orders.iter().filter_map(|order| join(order)).collect();
    boards.dedup();
    match boards.len() {
        0 => Err(format!("the {} grids of a {} differ where they overlap", corners.len(), shape.layout())),
        1 => Ok(boards.remove(0)),
        _ => {
            Err("the order of the grids can't be told from the blocks that they share: draw them in place"
                .into())
        }
    }
}

/// The overlapping grids with so many rows that the marks are on, and their cells. `None` for an ordinary square.
///
/// `usual` is the input's board, if that has been found to be such a one.
pub fn recognise(
    rows: usize,
    usual: Option<Shape>,
    marks: &[Mark],
) -> Result<Option<(Shape, Vec<Mark>)>, Fault> {
    let may_be_square = usual.is_none() && marks.len() == rows * rows;
    // Four grids in a row have as many cells as an 18×18 board.
    if may_be_square && marks.len() == 4 * Shape::CLASSIC.area() && go_up_to_nine(marks) {
        let layouts = Layout::OVERLAPPING.into_iter().filter(|layout| layout.corners().len() == 4);
        let names = layouts.map(|layout| layout.to_string()).chain([format!("{rows}x{rows}")]);
        return Err(Fault::with_remedy(
            "these could be four grids that overlap",
            Remedy::GiveLayout(names.collect()),
        ));
    }
    let mut shapes = overlapping(rows).filter(|&shape| takes(shape, marks.len())).peekable();
    let Some(&likeliest) = shapes.peek().or(usual.as_ref()) else { return Ok(None) };
    if may_be_square && !go_up_to_nine(marks) {
        return Ok(None);
    }
    let mut fits: Vec<(Shape, Vec<Mark>)> =
        shapes.filter_map(|shape| Some((shape, cells_on(shape, marks).ok()?))).collect();
    if let Some(place) = fits.iter().position(|&(shape, _)| Some(shape) == usual) {
        return Ok(Some(fits.swap_remove(place)));
    }
    let mut names: Vec<String> = fits.iter().map(|(shape, _)| shape.layout().to_string()).collect();
    if may_be_square && !repeat_in_a_line(marks, rows) {
        names.push(format!("{rows}x{rows}"));
    }
    match (names.len(), usual) {
        (0, None) if may_be_square => Err(format!(
            "{rows} rows of {rows} cells have no digit above 9, but fit no layout of overlapping grids"
        )
        .into()),
        (0, _) => Err(cells_on(usual.unwrap_or(likeliest), marks).err().unwrap_or_default().into()),
        (1, _) => Ok(fits.pop()),
        _ => Err(Fault::with_remedy("the board fits several layouts", Remedy::GiveLayout(names))),
    }
}

/// Whether the marks have enough givens for a 9×9 puzzle, and just its digits.
fn go_up_to_nine(marks: &[Mark]) -> bool {
    let is_high =
        |mark: &Mark| matches!(mark, Mark::Number(10..)) || (mark.is_letter() && !mark.is_plausible(9));
    marks.iter().filter(|mark| matches!(mark, Mark::Number(1..))).count() >= FEWEST_GIVENS
        && marks.iter().any(|mark| matches!(mark, Mark::Number(8 | 9)))
        && !marks.iter().any(is_high)
}

/// Whether a row or a column of the square has a digit twice.
fn repeat_in_a_line(marks: &[Mark], side: usize) -> bool {
    marks.iter().enumerate().filter(|(_, mark)| matches!(mark, Mark::Number(1..))).any(|(index, mark)| {
        let rest_of_row = &marks[index + 1..(index / side + 1) * side];
        rest_of_row.contains(mark) || marks[index..].iter().step_by(side).skip(1).any(|below| below == mark)
    })
}
