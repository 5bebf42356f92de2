//! A board in brackets: a list of cells, of rows of cells, or of rows as strings. JSON, Python, NumPy and C all do.

use super::row::cells_of;
use crate::board::Shape;
use crate::notation::cells::side_for;
use crate::notation::marks::{Mark, plain};

/// The cells of a list that is meant as one board.
#[derive(Debug)]
pub struct Listed {
    pub marks: Vec<Mark>,
    /// It is laid out in rows, and so states its size.
    pub has_rows: bool,
}

/// The cells of a text that is a list and is meant as one board, or what is wrong with its rows. `None` for any
/// other text, such as a list of boards.
pub fn board_in_list(text: &str) -> Option<Result<Listed, String>> {
    let Cells { marks, rows, is_flat, .. } = Cells::of(text)?;
    if 2 * marks.iter().filter(|&&mark| mark == Mark::Word).count() >= marks.len() {
        return None;
    } else if rows.len() == 1 || rows.len() == marks.len() {
        return Some(Ok(Listed { marks, has_rows: false }));
    } else if is_one_hot(&marks, &rows) {
        return Some(Err("a one-hot board, with a list of zeros and ones for each cell, is not read".into()));
    }
    let width = usual_width(&rows);
    if !is_flat || width > Shape::MAX_SIDE || rows.len() > 3 * width || are_small_boards(&marks, &rows, width)
    {
        return None;
    }
    Some(match rows.iter().position(|&length| length != width) {
        Some(row) => Err(format!("row {} has {} cells, {width} expected", row + 1, rows[row])),
        None if rows.len() != width => Err(format!("{} rows of {width} cells", rows.len())),
        None => Ok(Listed { marks, has_rows: true }),
    })
}

/// The cells of a text that is a list, whatever its rows.
pub fn cells_in_list(text: &str) -> Option<Vec<Mark>> {
    Cells::of(text).map(|cells| cells.marks)
}

/// The length of the rows that are not damaged.
fn usual_width(rows: &[usize]) -> usize {
    if rows.contains(&rows.len()) { rows.len() } else { rows[rows.len() / 2] }
}

/// Whether lists of 16 or 36 cells are a small board each. They are, unless two of them go higher than such a board
/// does, or they make a square that is too empty to be puzzles.
fn are_small_boards(marks: &[Mark], rows: &[usize], width: usize) -> bool {
    let Some(side) = side_for(width) else { return false };
    let is_large = |mark: &Mark| mark.is_letter() || matches!(*mark, Mark::Number(n) if n as usize > side);
    let large_rows = marks.chunks(width).filter(|row| row.iter().any(is_large)).count();
    let givens = marks.iter().filter(|mark| matches!(mark, Mark::Number(1..))).count();
    let is_sparse_square = rows.len() == width && givens < 3 * width;
    large_rows < 2 && !is_sparse_square
}

/// Whether there is a zero or a one for each digit of each cell. Each square of those would pass for a board.
fn is_one_hot(marks: &[Mark], rows: &[usize]) -> bool {
    let side = rows.len().isqrt();
    side >= Shape::MIN_SIDE
        && [side * side, side * (side + 1)].contains(&rows.len())
        && (side..=side + 1).contains(&rows[0])
        && marks.contains(&Mark::Number(1))
        && marks.iter().all(|mark| matches!(mark, Mark::Number(0 | 1)))
}

/// The cells in nested brackets, all of which are equally deep.
struct Cells {
    marks: Vec<Mark>,
    /// The number of cells in each innermost list.
    rows: Vec<usize>,
    /// Those lists are all in one list.
    is_flat: bool,
    /// The depth of the cells, once one has been met.
    depth: Option<usize>,
    /// The number of brackets that close between two rows, once two have been met.
    between_rows: Option<usize>,
    /// The brackets that have closed since the last cell.
    closed: usize,
}

impl Cells {
    fn of(text: &str) -> Option<Self> {
        let text = text.trim();
        if !text.ends_with([']', ')', '}']) {
            return None;
        }
        let marks = Vec::with_capacity(81);
        let mut cells =
            Self { marks, rows: Vec::new(), is_flat: true, depth: None, between_rows: None, closed: 0 };
        let bytes = text.as_bytes();
        // For each open bracket, whether it only holds the arguments of a call such as `array(…)`.
        let mut open: Vec<bool> = Vec::new();
        let mut depth = 0;
        let mut at = 0;
        while let Some(&byte) = bytes.get(at) {
            at += 1;
            match byte {
                b'0'..=b'9' if matches!(bytes.get(at), Some(b',' | b']')) => {
                    cells.push(&[Mark::Number((byte - b'0').into())], depth)?;
                }
                b',' if bytes.get(at) == Some(&b',') => cells.push(&[Mark::Empty], depth)?,
                b',' | b' ' | b'\t' | b'\r' | b'\n' | b'|' | b';' => {}
                b'[' | b'(' | b'{' => {
                    open.push(false);
                    depth += 1;
                }
                b']' | b')' | b'}' if open.pop()? => {}
                b']' | b')' | b'}' => {
                    depth -= 1;
                    cells.closed += 1;
                    if open.is_empty() && at < bytes.len() {
                        return None;
                    }
                }
                b':' => return None,
                b'#' | b'%' | b'/' => at += text[at..].find(['\n', '\r'])?,
                b'"' | b'\'' => {
                    let length = text[at..].find(char::from(byte))?;
                    cells.push_string(&text[at..at + length], depth)?;
                    at += length + 1;
                }
                _ => {
                    let start = at - 1;
                    at = start + text[start..].find(ends_word)?.max(1);
                    let word = text.get(start..at)?;
                    if bytes.get(at) == Some(&b'(') {
                        open.push(true);
                        at += 1;
                    } else if open.last() != Some(&true) || word.parse::<u8>().is_ok() {
                        let whole = word.strip_suffix('.').filter(|whole| !whole.is_empty());
                        cells.push(&[Mark::of_word(whole.unwrap_or(word))], depth)?;
                    }
                }
            }
        }
        (open.is_empty() && !cells.marks.is_empty()).then_some(cells)
    }

    /// Adds a string, which is one cell or a whole row.
    fn push_string(&mut self, text: &str, depth: usize) -> Option<()> {
        if text.chars().count() <= 3 {
            return self.push(&[Mark::of_word(text.trim())], depth);
        }
        let small_letters = text.bytes().filter(|&byte| byte.is_ascii_lowercase() && byte != b'x').count();
        if text.len() > 8 * Shape::MAX_SIDE || 2 * small_letters > text.len() {
            return None;
        }
        let has_space_blanks = text.len() == 9 && text.bytes().all(|byte| matches!(byte, b' ' | b'1'..=b'9'));
        let row =
            if has_space_blanks { text.chars().map(Mark::of_char).collect() } else { cells_of(&plain(text)) };
        if !(Shape::MIN_SIDE..=Shape::MAX_SIDE).contains(&row.len()) {
            return None;
        }
        self.push(&row, depth + 1)?;
        self.closed += 1;
        Some(())
    }

    #[inline]
    fn push(&mut self, marks: &[Mark], depth: usize) -> Option<()> {
        if *self.depth.get_or_insert(depth) != depth || depth == 0 {
            return None;
        }
        match self.rows.last_mut() {
            Some(row) if self.closed == 0 => *row += marks.len(),
            Some(_) => {
                self.is_flat &= *self.between_rows.get_or_insert(self.closed) == self.closed;
                self.rows.push(marks.len());
            }
            None => self.rows.push(marks.len()),
        }
        self.closed = 0;
        self.marks.extend_from_slice(marks);
        Some(())
    }
}

fn ends_word(c: char) -> bool {
    c.is_ascii_whitespace()
        || matches!(c, '[' | ']' | '(' | ')' | '{' | '}' | ',' | ';' | ':' | '|' | '"' | '\'')
}
