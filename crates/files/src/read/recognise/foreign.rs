//! Files that hold no puzzles, though they might pass for damaged ones.

use std::collections::HashSet;

use crate::read::bytes::lines::lines_of;
use crate::read::error::ReadErrorKind::{Io, NoPuzzles};
use crate::read::error::{ReadError, Remedy};

/// Refuses a file of a known other kind by its name.
pub fn refuse_known(bytes: &[u8]) -> Result<(), ReadError> {
    let unread = |what: &str| Err(ReadError::new(Io, None, format!("this is {what}")));
    let empty = |what: &str| Err(ReadError::new(NoPuzzles, 1, format!("no puzzles found: this is {what}")));
    let first_line = lines_of(bytes).next().unwrap_or_default();
    if bytes.get(257..262) == Some(b"ustar") && first_line.contains(&0) {
        unread("a tar archive: unpack it first")
    } else if bytes.starts_with(b"ARROW1") {
        unread("an Arrow file: save it as Parquet")
    } else if bytes.starts_with(b"SQLite format 3") {
        unread("an SQLite database: export the table as CSV")
    } else if bytes.starts_with(b"Rar!\x1A") {
        unread("a RAR archive: unpack it first")
    } else if bytes.starts_with(b"version https://git-lfs") {
        Err(ReadError::new(
            Io,
            1,
            "no puzzles found: this is a Git LFS pointer, not the data (run `git lfs pull`)",
        ))
    } else if lines_of(bytes)
        .find(|line| !line.starts_with(b"c"))
        .is_some_and(|line| line.starts_with(b"p cnf "))
    {
        empty("a formula in DIMACS CNF")
    } else if first_line.iter().take(64).any(|&byte| byte == 0) {
        unread("binary, or UTF-16 with no byte-order mark")
            .map_err(|error| error.with_remedy(Remedy::GiveEncoding))
    } else {
        Ok(())
    }
}

/// Refuses an exact-cover problem in Knuth's text: a line of items, and then shorter lines of some of them.
pub fn refuse_cover(text: &[u8]) -> Result<(), ReadError> {
    let mut lines =
        lines_of(text).filter(|line| !line.trim_ascii().is_empty() && !line.starts_with(b"|")).map(names_on);
    let items = lines.next().unwrap_or_default();
    let known: HashSet<&[u8]> = items.iter().copied().collect();
    let options: Vec<Vec<&[u8]>> = lines.take(64).collect();
    let is_option = |names: &Vec<&[u8]>| {
        names.iter().collect::<HashSet<_>>().len() == names.len()
            && names.iter().all(|name| known.contains(name))
    };
    let is_cover = items.len() > 1
        && !items[0].iter().any(|byte| b"{[(<\",".contains(byte))
        && known.len() == items.len()
        && options.iter().all(is_option)
        && 2 * options.iter().filter(|names| names.len() < items.len()).count() > options.len();
    let error = ReadError::new(NoPuzzles, 1, "no puzzles found: this is an exact-cover problem");
    if is_cover { Err(error.with_remedy(Remedy::ReadAsCover)) } else { Ok(()) }
}

/// The names on a line, without their bounds and colours.
fn names_on(line: &[u8]) -> Vec<&[u8]> {
    let words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty() && *word != b"|");
    words
        .filter_map(|word| word.rsplit(|&byte| byte == b'|').next()?.split(|&byte| byte == b':').next())
        .collect()
}
