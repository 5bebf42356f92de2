//! What the arguments name: files, folders, standard input, or puzzles typed out.

use std::collections::HashSet;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use xdoku::Grid;
use xdoku::format::{ReadError, ReadOptions, Reader};
use xdoku_files::write::printable;
use xdoku_files::{data_files, read_whole};
use xdoku_sudoku::notation::is_variant_text;

use crate::scratch::Scratch;

pub struct Input {
    /// What messages call it.
    pub name: String,
    kind: Kind,
}

enum Kind {
    Standard,
    File(PathBuf),
    Typed(String),
    /// A copy of a stream, deleted when this is dropped.
    Spooled(Scratch),
}

/// Whether an argument is the thing itself, and not the name of a file that is missing.
fn is_typed(argument: &Path) -> bool {
    let text = argument.to_string_lossy();
    let is_before_rules = text.split_once(' ').is_some_and(|(cells, _)| cells.parse::<Grid>().is_ok());
    let is_link = text.contains("://") && text.parse::<Grid>().is_ok();
    if (is_variant_text(&text) || is_before_rules || is_link) && !argument.exists() {
        return true;
    }
    let cells = text
        .matches(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase() || ".-_*,[] \n".contains(c))
        .count();
    let is_word = text.len() >= 81 && !text.contains(['/', '\\']) && argument.extension().is_none();
    let could_be = text.len() >= 16 && (is_word || 10 * cells >= 9 * text.len()) && !argument.exists();
    could_be && (text.contains('\n') || is_board_like(&text) || text.parse::<Grid>().is_ok())
}

/// Whether a text has about the length and the few symbols of a board, though perhaps a damaged one.
fn is_board_like(text: &str) -> bool {
    let cells = text.bytes().filter(|byte| !b" ,[]|/".contains(byte)).count();
    let symbols: HashSet<u8> =
        text.bytes().filter(|byte| byte.is_ascii_alphanumeric() && *byte != b'0').collect();
    let (side, blanks) = (cells.isqrt(), text.matches('.').count());
    let is_extension = |end: &str| end.len() <= 8 && end.starts_with(|c: char| c.is_ascii_alphabetic());
    match cells {
        _ if blanks <= 3 && text.rsplit_once('.').is_some_and(|(_, end)| is_extension(end)) => false,
        _ if blanks > 3 && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') => true,
        // Any other short name is too easily taken for a board, so it must be a whole one.
        ..64 => side * side == cells && symbols.len() <= side,
        _ => symbols.len() <= side + 4,
    }
}

impl Input {
    pub fn new(argument: &Path) -> Self {
        let (name, kind) = match argument {
            _ if argument == "-" => ("<stdin>".into(), Kind::Standard),
            _ if is_typed(argument) => ("<argument>".into(), Kind::Typed(argument.to_string_lossy().into())),
            _ => (argument.display().to_string(), Kind::File(argument.into())),
        };
        Self { name, kind }
    }

    /// With no arguments, standard input.
    pub fn all(arguments: &[PathBuf]) -> Vec<Self> {
        match arguments {
            [] => vec![Self::new("-".as_ref())],
            _ => arguments.iter().map(|argument| Self::new(argument)).collect(),
        }
    }

    /// Its path, if it is a folder.
    pub fn folder(&self) -> Option<&Path> {
        match &self.kind {
            Kind::File(path) if path.is_dir() => Some(path),
            _ => None,
        }
    }

    /// The data files of that folder, but for the `outputs` that an earlier run may have left there.
    pub fn files_in(&self, folder: &Path, options: &ReadOptions, outputs: &[&Path]) -> Result<Vec<Self>> {
        let found = data_files(folder, options).map_err(|error| self.locate(&error))?;
        let inputs_among = |paths: &[PathBuf]| -> Vec<Self> {
            let files = paths.iter().map(|path| Self::new(path));
            files.filter(|file| !outputs.iter().any(|output| file.is(output))).collect()
        };
        for file in inputs_among(&found.without_puzzles) {
            eprintln!("{}: passed over, as no puzzles were found in it", printable(&file.name));
        }
        let files = inputs_among(&found.with_puzzles);
        if files.is_empty() {
            bail!("{}: the folder has no puzzles but in the files that this run writes", self.name);
        }
        Ok(files)
    }

    pub fn open(&self, options: &ReadOptions) -> Result<Reader, ReadError> {
        match &self.kind {
            Kind::Standard => Reader::new(io::stdin(), options),
            Kind::File(path) => Reader::open(path, options),
            Kind::Typed(text) => Reader::from_bytes(text.as_str(), options),
            Kind::Spooled(file) => Reader::open(file.path(), options),
        }
    }

    /// All its text, for an input that is not puzzles.
    pub fn read_whole(&self) -> Result<Vec<u8>> {
        read_whole(self.stream()?).map_err(|error| self.locate(&error))
    }

    /// Its bytes as they are stored.
    pub fn stream(&self) -> Result<Box<dyn io::Read + Send>> {
        Ok(match &self.kind {
            Kind::Standard => Box::new(io::stdin()),
            Kind::File(path) => Box::new(File::open(path).with_context(|| self.name.clone())?),
            Kind::Typed(text) => Box::new(io::Cursor::new(text.clone())),
            Kind::Spooled(file) => Box::new(File::open(file.path())?),
        })
    }

    pub fn is_standard(&self) -> bool {
        matches!(self.kind, Kind::Standard)
    }

    /// Whether it can be opened more than once.
    pub fn is_repeatable(&self) -> bool {
        match &self.kind {
            Kind::Standard => false,
            Kind::File(path) => path.is_file() && !path.starts_with("/dev"),
            Kind::Typed(_) | Kind::Spooled(_) => true,
        }
    }

    /// Copies a stream to a temporary file, so that it can be.
    pub fn make_repeatable(&mut self) -> Result<()> {
        let mut stream: Box<dyn io::Read> = match &self.kind {
            Kind::Standard => Box::new(io::stdin()),
            Kind::File(path) if !self.is_repeatable() => {
                Box::new(File::open(path).with_context(|| self.name.clone())?)
            }
            _ => return Ok(()),
        };
        let (mut file, copy) = Scratch::private().context("a temporary file")?;
        io::copy(&mut stream, &mut file).with_context(|| self.name.clone())?;
        self.kind = Kind::Spooled(copy);
        Ok(())
    }

    /// Whether it is the file at `other`.
    pub fn is(&self, other: &Path) -> bool {
        let path = match &self.kind {
            Kind::Standard => Path::new("/dev/stdin"),
            Kind::File(path) => path,
            Kind::Typed(_) | Kind::Spooled(_) => return false,
        };
        path.canonicalize().is_ok_and(|path| other.canonicalize().is_ok_and(|other| path == other))
    }

    /// The error with its place, as `FILE:LINE: cause`.
    pub fn locate(&self, error: &ReadError) -> anyhow::Error {
        let line = error.line().map(|line| format!(":{line}")).unwrap_or_default();
        let doubt = if matches!(self.kind, Kind::Typed(_)) { " (and there is no such file)" } else { "" };
        anyhow!("{}{line}: {error}{}{doubt}", self.name, crate::advice::advice(error.remedy()))
    }
}

/// The text of a jigsaw's map.
pub fn read_map(argument: &str) -> Result<String> {
    let is_labels = argument.len() >= 16 && argument.bytes().all(|byte| byte.is_ascii_alphanumeric());
    // Most cells of any map, a rectangle's too, have the label of the cell before.
    let has_runs = 2 * argument.as_bytes().chunk_by(|a, b| a == b).count() <= argument.len();
    match is_labels && (is_board_like(argument) || has_runs) && !Path::new(argument).exists() {
        true => Ok(argument.into()),
        false => Ok(String::from_utf8_lossy(&Input::new(argument.as_ref()).read_whole()?).into()),
    }
}

/// The board of `--pattern`: a file, or the board or a picture of it typed out.
pub fn read_pattern(argument: &Path, options: &ReadOptions) -> Result<Grid<'static>> {
    let text = argument.to_string_lossy();
    let is_picture = text.len() >= 16 && text.chars().all(|c| "xX#*.0_-|+".contains(c) || c.is_whitespace());
    let input = match is_picture && !argument.exists() {
        true => Input { name: "<argument>".into(), kind: Kind::Typed(text.into()) },
        false => Input::new(argument),
    };
    xdoku_files::read_pattern(&input.read_whole()?, options)
        .with_context(|| format!("--pattern {}", input.name))
}
