//! The board that says where a new puzzle's givens go.

use super::options::ReadOptions;
use super::reader::Reader;
use xdoku_sudoku::board::{BoardError, Grid};

const MARKS: [char; 5] = ['x', 'X', '#', '*', '1'];
const BLANKS: [char; 3] = ['.', '0', '_'];

/// Reads a pattern for [`Generator::with_pattern`](xdoku_sudoku::make::Generator::with_pattern): one board in any layout, or
/// a picture with `x`, `X`, `#`, `*` or `1` for each given, and `.`, `0`, `_` or `-` for each blank.
///
/// ```
/// # use xdoku_files::{ReadOptions, read_pattern};
/// let pattern = read_pattern(b"x..x\n....\nx...\n...x", &ReadOptions::default())?;
/// assert_eq!(pattern.to_string(), "1..1....1......1");
/// # Ok::<(), xdoku_sudoku::board::BoardError>(())
/// ```
pub fn read_pattern(bytes: &[u8], options: &ReadOptions) -> Result<Grid<'static>, BoardError> {
    if bytes.trim_ascii().is_empty() {
        return Err(BoardError::Text("the pattern is empty".into()));
    } else if let Some(mut cells) = str::from_utf8(bytes).ok().and_then(|text| picture(text, options)) {
        let rules = options.rules_for(cells.len().isqrt())?;
        let layout = rules.shape().layout();
        if cells.len() == layout.places().count() {
            let mut places = layout.places();
            cells.retain(|_| places.next().is_some_and(|place| layout.contains(place)));
        }
        return Grid::new(&rules, &cells).map(Grid::into_owned);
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
fn picture(text: &str, options: &ReadOptions) -> Option<Vec<u8>> {
    let is_title =
        |line: &&str| line.trim().is_empty() || line.contains(|c: char| c.is_lowercase() && c != 'x');
    let lines: Vec<&str> = text.trim_end_matches(['\r', '\n']).lines().skip_while(is_title).collect();
    let text = &spreadsheet(&lines).unwrap_or_else(|| lines.join("\n"));
    let blank = BLANKS.into_iter().chain(['-']).find(|&blank| text.contains(blank));
    // A line of dashes is a rule between blocks, even if it has stars or dots for corners.
    let rows = text.lines().filter(|line| blank == Some('-') || !line.contains("--"));
    let symbols: Vec<char> =
        rows.flat_map(str::chars).filter(|&c| !c.is_whitespace() && !"|+,:[]".contains(c)).collect();
    if symbols.is_empty() || (options.layout.is_none() && symbols.len().isqrt().pow(2) != symbols.len()) {
        return None;
    }
    let mark = MARKS.into_iter().find(|mark| symbols.contains(mark));
    let cell = |&symbol: &char| [blank, mark].iter().position(|&known| known == Some(symbol));
    symbols.iter().map(|symbol| cell(symbol).map(|is_given| is_given as u8)).collect()
}

/// A square of fields, with a dot in each that is empty.
fn spreadsheet(lines: &[&str]) -> Option<String> {
    let rows = lines.iter().map(|line| line.split([',', ';', '\t']).map(str::trim));
    let is_square = lines.len() > 1 && rows.clone().all(|row| row.count() == lines.len());
    is_square.then(|| rows.flatten().map(|field| if field.is_empty() { "." } else { field }).collect())
}
