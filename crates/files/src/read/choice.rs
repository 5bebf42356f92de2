//! Which of the files in a folder or an archive hold data.

use super::error::{ReadError, ReadErrorKind};
use super::options::ReadOptions;
use super::plan::Opened;

/// Whether a step of a path is something that archivers, file managers or version control add of their own.
pub fn is_litter(step: &str) -> bool {
    (step.starts_with('.') && !matches!(step, "." | "..")) || step == "__MACOSX"
}

/// A README may well show a puzzle, but is not the data.
pub fn is_notice(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or_default().to_ascii_lowercase();
    ["readme", "license", "licence", "copying"].contains(&name.split('.').next().unwrap_or_default())
}

/// Whether a file at this path inside a folder is looked at for puzzles, by its name alone.
pub fn is_data_name(path: &str) -> bool {
    !path.split('/').any(is_litter) && !is_notice(path)
}

/// Whether a file may hold puzzles. Only what is known to hold none is passed over: not what is damaged or can't be
/// opened.
pub fn may_hold_puzzles(
    options: &ReadOptions,
    open: impl FnOnce(&ReadOptions) -> Result<Opened, ReadError>,
) -> bool {
    let bare = ReadOptions {
        column: None,
        answer: None,
        keep_fields: false,
        prefer_prediction: false,
        ..options.clone()
    };
    open(&bare)
        .map_or_else(|error| error.kind() != ReadErrorKind::NoPuzzles, |opened| !opened.sample.is_empty())
}
