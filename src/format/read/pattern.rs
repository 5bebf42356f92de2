//! The board that says where a new puzzle's givens go.

use super::{ReadOptions, Reader};
use crate::sudoku::{BoardError, Grid};

const MARKS: [char; 5] = ['x', 'X', '#', '*', '1'];
const BLANKS: [char; 3] = ['.', '0', '_'];

/// Reads a pattern for [`Generator::with_pattern`](crate::make::Generator::with_pattern): one board in any layout, or
/// a picture with `x`, `X`, `#`, `*` or `1` for each given, and `.`, `0`, `_` or `-` for each blank.
///
/// ```
/// # use xdoku::format::{ReadOptions, read_pattern};
/// let pattern = read_pattern(b"x..x\n....\nx...\n...x", &ReadOptions::default())?;
/// assert_eq!(pattern.to_string(), "1..1....1......1");
/// # Ok::<(), xdoku::BoardError>(())
/// ```
pub fn read_pattern(bytes: &[u8], options: &ReadOptions) -> Result<Grid<'static>, BoardError> {
    if let Some(cells) = str::from_utf8(bytes).ok().and_then(picture) {
        return Grid::new(&options.rules_for(cells.len().isqrt())?, &cells).map(Grid::into_owned);
    }
    let (mut first, mut count) = (None, 0);
    let read = Reader::from_bytes(bytes, options).and_then(|reader| {
        reader.for_each(|records| {
            count += records.len();
            let board = records.iter().next().map(|record| record.puzzle());
            first = first.take().or(board.map(|board| board.map(Grid::into_owned).map_err(String::from)));
        })
    });
    read.map_err(|error| BoardError::Text(error.to_string()))?;
    match first {
        Some(board) if count == 1 => board.map_err(BoardError::Text),
        _ => Err(BoardError::Text(format!("a pattern is one board, not {count}"))),
    }
}

/// The cells of a picture. It can't go to the reader, for which `x` and `*` are blanks.
fn picture(text: &str) -> Option<Vec<u8>> {
    let blank = BLANKS.into_iter().chain(['-']).find(|&blank| text.contains(blank));
    // A line of dashes is a rule between blocks, even if it has stars or dots for corners.
    let rows = text.lines().filter(|line| blank == Some('-') || !line.contains("--"));
    let symbols: Vec<char> =
        rows.flat_map(str::chars).filter(|&c| !c.is_whitespace() && !"|+,:[]".contains(c)).collect();
    let is_whole = symbols.len().isqrt().pow(2) == symbols.len() && !symbols.is_empty();
    let mark = MARKS.into_iter().find(|mark| symbols.contains(mark));
    let cell = |&symbol: &char| [blank, mark].iter().position(|&known| known == Some(symbol));
    symbols.iter().map(|symbol| cell(symbol).filter(|_| is_whole).map(|is_given| is_given as u8)).collect()
}
