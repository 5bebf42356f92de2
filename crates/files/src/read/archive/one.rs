//! Opening the one file of an archive, or the one sheet of a workbook, that has the puzzles.

use crate::read::choice::may_hold_puzzles;
use crate::read::error::ReadErrorKind::{Ambiguous, NoPuzzles, Options};
use crate::read::error::{ReadError, Remedy};
use crate::read::options::ReadOptions;
use crate::read::plan::Opened;

/// No more files or sheets than this are searched.
const MAX_SEARCHED: usize = 64;

/// A file or a sheet.
pub struct Part<'a> {
    pub name: &'a str,
    /// It is read only if it is asked for, or if there is nothing else: a README, or a hidden sheet.
    pub is_aside: bool,
}

/// Opens the part that is asked for, or else the only one with puzzles. A message calls it a `noun`.
pub fn open_one(
    noun: &str,
    parts: &[Part],
    options: &ReadOptions,
    open: &dyn Fn(usize, &ReadOptions) -> Result<Opened, ReadError>,
) -> Result<Opened, ReadError> {
    let listed = |places: &[usize]| {
        let shown: Vec<&str> = places.iter().take(20).map(|&place| parts[place].name).collect();
        shown.join(", ") + if shown.len() < places.len() { ", …" } else { "" }
    };
    let all: Vec<usize> = (0..parts.len()).collect();
    let inner = ReadOptions { member: None, keep_verbatim: false, ..options.clone() };
    let mut chosen = all.clone();
    if let Some(wanted) = &options.member {
        let unknown = || {
            ReadError::new(Options, None, format!("no {noun} is named {wanted}; there are {}", listed(&all)))
        };
        chosen = vec![parts.iter().position(|part| part.name == wanted).ok_or_else(unknown)?];
    } else if parts.iter().any(|part| !part.is_aside) {
        chosen.retain(|&place| !parts[place].is_aside);
    }
    if (2..=MAX_SEARCHED).contains(&chosen.len()) {
        chosen.retain(|&place| may_hold_puzzles(&inner, |options| open(place, options)));
    }
    match chosen[..] {
        [place] => {
            let mut opened = open(place, &inner).map_err(|error| error.within(noun, parts[place].name))?;
            opened.plan.is_verbatim = false;
            Ok(opened)
        }
        [] if parts.is_empty() => {
            Err(ReadError::new(NoPuzzles, None, "no puzzles found: the input is empty"))
        }
        [] => {
            Err(ReadError::new(NoPuzzles, None, format!("no puzzles found in the {noun}s {}", listed(&all))))
        }
        _ => {
            let cause = format!("several {noun}s may hold puzzles ({})", listed(&chosen));
            Err(ReadError::new(Ambiguous, None, cause).with_remedy(Remedy::NameMember))
        }
    }
}
