//! What the first lines of a plain text show about the rest.

use std::borrow::Cow;

use xdoku_sudoku::board::Shape;
use xdoku_sudoku::notation::cells::{Board, Notation, Sizing};
use xdoku_sudoku::notation::marks::plain;
use xdoku_sudoku::notation::text::drawing::{first_drawing, row_of};
use xdoku_sudoku::notation::text::frames::{is_comment, is_rule};
use xdoku_sudoku::notation::text::grid::first_grid;
use xdoku_sudoku::notation::text::line::read_line;
use xdoku_sudoku::notation::text::row::{cells_of, row_of_any_size};

use super::line::{Kind, could_be_heading, kind_of};
use crate::read::bytes::limits::MAX_LINE;
use crate::read::bytes::lines::{lines_of, text_of};
use crate::read::decoder::Shown;
use crate::read::error::{ReadError, ReadErrorKind};
use crate::read::names::names_puzzle;
use crate::read::options::{InputFormat, ReadOptions};

/// So many boards on lines show the size and the symbols.
const FIRST_BOARDS: usize = 64;

#[derive(Clone, Debug, Default)]
pub struct Style {
    /// Boards are grids, and any prose is a title. Otherwise they are lines, and prose may be damage.
    pub is_grid: bool,
    /// The text opens with a heading, so a later line of prose is one too.
    pub is_titled: bool,
    /// The last line that only names or counts the puzzles, or 0.
    pub header: u64,
    /// The line that gives the number of puzzles, and that number.
    pub announced: Option<(u64, u64)>,
    /// The first puzzle has its answer on its line, so a full board alone is an answer whose puzzle is lost.
    pub is_paired: bool,
    /// The first grid is followed by its solution, so any full grid after a puzzle is its answer.
    pub answers_follow: bool,
    /// The first board is an answer by its title, so such boards are what is to be read.
    pub opens_with_answer: bool,
}

impl Style {
    /// Whether boards are on lines or in rows, and their size. `None` if no line has anything like a board.
    pub fn of(text: &[u8], options: &ReadOptions) -> Result<Option<(Self, Shown)>, ReadError> {
        let texts: Vec<_> =
            lines_of(text).map(|line| text_of(if line.len() > MAX_LINE { b"" } else { line })).collect();
        let lines: Vec<&str> = texts.iter().map(|line| &**line).collect();
        let plain_lines: Vec<_> = lines.iter().map(|line| plain(line)).collect();
        let of_rows = |side, shape| {
            Ok(Some((Self { is_grid: true, ..Self::default() }, Shown { side, shape, symbols: None })))
        };
        if let Some(shape) = drawn_shape(&plain_lines, options) {
            return of_rows(shape.rows(), Some(shape));
        }
        let grid =
            first_grid(plain_lines.iter().map(|line| &**line)).filter(|&(side, last)| match options.side() {
                _ if options.notation().shape.is_some() => false,
                _ if options.format.is_some() => options.allows(InputFormat::Grid),
                Some(asked) => asked * asked != side,
                None => !are_small_boards(&plain_lines[..=last], side),
            });
        let of_grids = |side| of_rows(options.side().unwrap_or(side), options.notation().shape);
        // The rows of a grid may be small boards, but not what comes before them.
        let before_grid = grid.map_or(lines.len(), |(side, last)| (last + 1).saturating_sub(side));
        let (first_record, boards) = first_boards(&lines[..before_grid], options);
        match grid {
            Some((side, _)) if boards.iter().all(|board| board.side() * board.side() == side) => {
                return of_grids(side);
            }
            _ if boards.is_empty() && options.allows(InputFormat::Grid) => {
                if let Some(side) = side_of_damaged_grid(&plain_lines, options.notation())? {
                    return of_grids(side);
                }
            }
            _ => {}
        }
        let shown = Shown::by(boards.iter(), options);
        Ok(first_record.map(|first| (Self::of_lines(&lines[..first]), shown)))
    }

    /// That of boards on lines, the first of which comes after these.
    fn of_lines(preamble: &[&str]) -> Self {
        let content = || (1..).zip(preamble).filter(|(_, line)| !line.trim().is_empty() && !is_comment(line));
        let header = content().find(|(_, line)| is_column_name(line)).map(|(number, _)| number);
        let announced = content().next().and_then(|(number, line)| Some((number, count_in(line)?)));
        Self {
            is_titled: header.is_none() && content().any(|(_, line)| could_be_heading(line)),
            header: header.or(announced.map(|(number, _)| number)).unwrap_or(0),
            announced,
            ..Self::default()
        }
    }
}

/// The board that the first record draws in rows, unless it is an ordinary one.
fn drawn_shape(lines: &[Cow<str>], options: &ReadOptions) -> Option<Shape> {
    let notation = options.notation();
    match notation.shape {
        _ if !options.allows(InputFormat::Grid) => None,
        Some(shape) => {
            let mut before_boards = lines.iter().take_while(|line| read_line(line, notation).is_none());
            before_boards.any(|line| row_of(shape, line).is_some()).then_some(shape)
        }
        None if notation.sizing == Sizing::Fixed => None,
        None => first_drawing(lines.iter().map(|line| &**line)),
    }
}

/// Whether the last of these lines, which would make a grid of this side, have a small board each. They have unless
/// two of them can't be read so, or they are framed, or spaced and too empty to be puzzles.
fn are_small_boards(lines: &[Cow<str>], side: usize) -> bool {
    let rows: Vec<_> = lines.iter().rev().filter(|line| row_of_any_size(line).is_some()).take(side).collect();
    let boards: Vec<Board> =
        rows.iter().filter_map(|row| Some(read_line(row, Notation::OPEN)?.puzzle.ok()?.board)).collect();
    let givens = boards.iter().flat_map(|board| &board.cells).filter(|&&digit| digit != 0).count();
    let is_framed =
        lines.iter().filter(|line| is_rule(line)).count() > 1 && rows.iter().all(|row| row.contains('|'));
    let is_spaced = |row: &str| row.trim().len() + 1 >= 2 * side || row.contains([',', ';', '\t']);
    let is_sparse = givens < 3 * side && rows.iter().all(|row| is_spaced(row));
    !boards.is_empty() && boards.len() + 2 > rows.len() && !is_framed && !is_sparse
}

/// The place of the first line that is a record, and the boards on lines up to one that is too large to be an id.
fn first_boards(lines: &[&str], options: &ReadOptions) -> (Option<usize>, Vec<Board>) {
    let usual = options.notation();
    let sizing = if usual.sizing == Sizing::Fixed { Sizing::Fixed } else { Sizing::Any };
    let open = Notation { sizing, from_zero: Some(true), ..usual };
    let mut first_record = None;
    let mut boards: Vec<Board> = Vec::new();
    for (place, line) in lines.iter().enumerate().filter(|_| options.allows(InputFormat::Line)) {
        match kind_of(line, open, false, false) {
            Kind::Board(line) => boards.extend(line.puzzle.ok().map(|held| held.board)),
            Kind::Damage => {}
            _ => continue,
        }
        first_record.get_or_insert(place);
        if boards.len() == FIRST_BOARDS
            || boards.last().is_some_and(|board| board.side() >= 9 || board.variant.is_some())
        {
            break;
        }
    }
    (first_record, boards)
}

/// The side that best explains a few rows which make no board: their own if they nearly do, or else 9.
fn side_of_damaged_grid(lines: &[Cow<str>], notation: Notation) -> Result<Option<usize>, ReadError> {
    let content =
        || lines.iter().filter(|line| !line.trim().is_empty() && !is_comment(line) && !is_rule(line));
    let width = content().next().map_or(0, |line| cells_of(line).len());
    if let Err(error) = Shape::with_side(width)
        && width > Shape::MAX_SIDE
        && width == content().count()
        && width != 81
    {
        return Err(ReadError::new(ReadErrorKind::TooLarge, 1, error));
    }
    let is_row = |line: &&Cow<str>| matches!(kind_of(line, notation, true, false), Kind::Row(marks) if marks.len() <= Shape::MAX_SIDE);
    let rows = content().filter(is_row).count();
    let own = content().find_map(|line| row_of_any_size(line)).map(|marks| marks.len());
    Ok((rows >= 3).then(|| own.filter(|&width| width > 10 && rows + 2 >= width).unwrap_or(9)))
}

/// Whether a line heads a table of one column, where anything but a puzzle is damage.
fn is_column_name(line: &str) -> bool {
    names_puzzle(line) && line.trim().trim_matches('"').chars().all(|c| c.is_alphabetic() || c == '_')
}

/// The number on a line that holds nothing else.
fn count_in(line: &str) -> Option<u64> {
    Some(line.trim()).filter(|word| word.len() <= 12 && !word.starts_with('0'))?.parse().ok()
}
