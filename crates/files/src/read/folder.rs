//! A folder as an input.

use std::fs;
use std::path::{Path, PathBuf};

use super::choice::{is_data_name, is_litter, may_hold_puzzles};
use super::error::{ReadError, ReadErrorKind};
use super::open;
use super::options::ReadOptions;

/// Links may lead in a circle, which ends here.
const MAX_DEPTH: usize = 16;

/// The files in a folder and in the folders inside it, in the order of their names. As in a zip archive, a README, a
/// licence and hidden files are not among them.
#[derive(Debug)]
pub struct FolderFiles {
    pub with_puzzles: Vec<PathBuf>,
    pub without_puzzles: Vec<PathBuf>,
}

/// It is an error if no file has puzzles.
pub fn data_files(folder: impl AsRef<Path>, options: &ReadOptions) -> Result<FolderFiles, ReadError> {
    let mut files = Vec::new();
    add_files(folder.as_ref(), 0, &mut files)?;
    files.retain(|path| path.file_name().is_some_and(|name| is_data_name(&name.to_string_lossy())));
    let (with_puzzles, without_puzzles): (Vec<_>, _) = files.into_iter().partition(|path| {
        may_hold_puzzles(options, |options| open::file(path, options).map(|(opened, _)| opened))
    });
    match with_puzzles.is_empty() {
        true => Err(ReadError::new(ReadErrorKind::NoPuzzles, None, "no puzzles found in the folder")),
        false => Ok(FolderFiles { with_puzzles, without_puzzles }),
    }
}

fn add_files(folder: &Path, depth: usize, files: &mut Vec<PathBuf>) -> Result<(), ReadError> {
    let failure = |kind, cause: &dyn std::fmt::Display| {
        ReadError::new(kind, None, format!("{}: {cause}", folder.display()))
    };
    if depth > MAX_DEPTH {
        return Err(failure(ReadErrorKind::TooLarge, &"folders are nested deeper than the limit of 16"));
    }
    let entries = fs::read_dir(folder).and_then(|entries| entries.collect::<Result<Vec<_>, _>>());
    let mut entries = entries.map_err(|error| failure(ReadErrorKind::Io, &error))?;
    entries.retain(|entry| !is_litter(&entry.file_name().to_string_lossy()));
    entries.sort_by_key(fs::DirEntry::file_name);
    for path in entries.iter().map(fs::DirEntry::path) {
        // A pipe would be used up by a look at it. A broken link is kept, to be reported.
        if path.is_dir() {
            add_files(&path, depth + 1, files)?;
        } else if path.is_file() || !path.exists() {
            files.push(path);
        }
    }
    Ok(())
}
