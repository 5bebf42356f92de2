//! Whether a text is lists and objects, and if so one document or a record on each line.

use std::sync::Arc;

use xdoku_sudoku::notation::text::damage::is_damaged;
use xdoku_sudoku::notation::text::list::board_in_list;

use crate::read::bytes::lines::text_of;
use crate::read::bytes::store::Store;
use crate::read::document::shape::{Holds, Judge};
use crate::read::document::walk::Walker;
use crate::read::literal;
use crate::read::options::{InputFormat, ReadOptions};

/// The layout of a text whose first lines with content are these, if it is one of lists and objects. The first may
/// lack its end.
pub fn layout_of(lines: &[&[u8]], options: &ReadOptions) -> Option<InputFormat> {
    let &first = lines.first()?;
    if !literal::is_nested(first) {
        return is_program(lines).then_some(InputFormat::Json);
    }
    let is_object = |line: &[u8]| line.starts_with(b"{") && literal::is_object(line) && is_one_value(line);
    let second = lines.get(1).copied().unwrap_or_default();
    match literal::value_end(first, 0) {
        // The first of many records may be damaged.
        Err(_)
            if first.starts_with(b"{\"")
                && is_object(second)
                && !matches!(first.last(), Some(b'[' | b':')) =>
        {
            Some(InputFormat::JsonLines)
        }
        Err(_) => Some(InputFormat::Json),
        // Such as `[12] 53..7…` or `[Puzzle]`.
        Ok(end) if end < 32 && !literal::is_object(first) => None,
        Ok(end) if end < first.len() => {
            first[..end].contains(&b',').then_some(InputFormat::Json).filter(|_| !is_flat(&first[..end]))
        }
        Ok(_) if is_flat(first) => None,
        Ok(_) => match holds(first, options) {
            Holds::Nothing if !is_object(first) && !options.holds_answers && lines.len() > 1 => None,
            Holds::Puzzle | Holds::Record | Holds::Answer => Some(InputFormat::JsonLines),
            _ if is_object(first) && is_object(second) && !has_named_collection(first) => {
                Some(InputFormat::JsonLines)
            }
            _ if literal::is_nested(second) && is_tuple(first) => Some(InputFormat::JsonLines),
            _ => Some(InputFormat::Json),
        },
    }
}

fn is_one_value(line: &[u8]) -> bool {
    literal::value_end(line, 0) == Ok(line.len())
}

/// Whether a value is a list of cells. On a line of its own, that is a row or a board of plain text.
fn is_flat(value: &[u8]) -> bool {
    matches!(board_in_list(&text_of(value)), Some(Ok(listed)) if !listed.has_rows && (listed.marks.len() < 81 || !value.contains(&b'"')))
}

fn holds(line: &[u8], options: &ReadOptions) -> Holds {
    let path: Vec<String> =
        options.column.iter().flat_map(|column| column.split('.')).map(String::from).collect();
    let node = Walker::new(Arc::new(Store::Memory(line.into()))).next().and_then(Result::ok);
    node.map_or(Holds::Nothing, |node| Judge { path: &path }.holds(&node, true))
}

/// Whether an object is such as `{"puzzles": […]}`, several of which are documents that were joined.
fn has_named_collection(object: &[u8]) -> bool {
    literal::members(object)
        .flatten()
        .any(|member| matches!(&*member.key, b"puzzles" | b"data") && literal::is_nested(member.value))
}

/// Whether a list has few enough members to be such as `[id, puzzle, solution]`.
fn is_tuple(list: &[u8]) -> bool {
    !literal::is_object(list) && literal::members(list).count() <= 8
}

/// Whether a list or an object is assigned to a name before any board stands on a line.
fn is_program(lines: &[&[u8]]) -> bool {
    let assigns = |line: &str| {
        let Some((target, value)) = line.split_once('=') else { return false };
        let is_name = |c: char| c.is_alphanumeric() || " _.".contains(c);
        target.len() < 60
            && target.contains(char::is_alphabetic)
            && value.trim_start_matches(is_name).starts_with(['[', '{', '('])
    };
    let is_code = |line: &str| {
        assigns(line) || ["array(", "tensor(", "np.array("].iter().any(|call| line.starts_with(call))
    };
    let mut lines = lines.iter().map(|line| text_of(&line[..line.len().min(200)]));
    lines
        .find(|line| is_code(line) || is_damaged(line, 9))
        .is_some_and(|line| is_code(&line) && !is_damaged(line.split('=').next().unwrap_or_default(), 9))
}
