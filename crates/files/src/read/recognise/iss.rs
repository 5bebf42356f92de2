//! Whether lines of the Interactive Sudoku Solver's text are one puzzle, or a puzzle each.

use xdoku_sudoku::notation::iss::{Outline, is_meant};

use crate::read::error::{ReadError, ReadErrorKind, Remedy};

/// Text that is wrapped for reading has no longer line.
const WRAPPED_LINE: usize = 120;
/// A whole puzzle on a line is nearly always longer than this.
const LONG_LINE: usize = 160;

/// Whether a first line is so plainly a whole puzzle that the next need not be waited for: it is long, and has
/// givens or names a cell 81 times.
pub fn is_plainly_whole(line: &str) -> bool {
    let has_much = || has_givens(line) || line.matches("~R").count() >= 81;
    line.len() > LONG_LINE && !is_one_item(line) && has_much() && !Outline::of(line).is_open
}

/// Whether these lines, the first of which is such text, are one puzzle. The error says that both could be meant.
pub fn is_one_puzzle(lines: &[&str]) -> Result<bool, ReadError> {
    let is_iss =
        |line: &&str| line.starts_with('~') || (line.contains('~') && !line.contains('/')) || is_meant(line);
    let has_shape = |line: &str| line.contains(".Shape~");
    let shapes = lines.iter().filter(|line| has_shape(line)).count();
    if lines.len() < 2 || is_plainly_whole(lines[0]) || shapes > 1 || !lines.iter().all(is_iss) {
        return Ok(false);
    }
    let has_only_shape = lines.iter().any(|line| has_shape(line) && is_one_item(line));
    let has_an_item_on_each =
        lines.iter().all(|line| is_one_item(line)) && !lines.iter().all(|line| has_givens(line));
    let breaks_an_item =
        lines.iter().any(|line| line.ends_with('~') || !line.starts_with('.') || Outline::of(line).is_open);
    let is_long = |line: &str| line.len() > WRAPPED_LINE && !is_one_item(line);
    let stands_alone = |line: &&str| match shapes {
        0 => has_givens(line) || is_long(line),
        _ => has_shape(line) || is_plainly_whole(line) || (is_long(line) && !has_shape(lines[0])),
    };
    if has_only_shape || has_an_item_on_each || breaks_an_item {
        return Ok(true);
    } else if lines.iter().all(stands_alone) {
        return Ok(false);
    }
    let cause = "the lines of ISS text could be one puzzle or a puzzle each";
    Err(ReadError::new(ReadErrorKind::Ambiguous, 1, cause).with_remedy(Remedy::ChooseIssOrLines))
}

fn is_one_item(line: &str) -> bool {
    Outline::of(line).items.len() == 1
}

fn has_givens(line: &str) -> bool {
    let is_givens = |item: &&str| item.starts_with('~') || item.starts_with("Given~");
    Outline::of(line).items.iter().skip(usize::from(!line.starts_with('.'))).any(is_givens)
}
