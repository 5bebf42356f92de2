//! What the tests share.

use std::io::Write;
use std::path::{Path, PathBuf};

use xdoku::format::{ReadOptions, Reader};
use xdoku::{Answers, Grid, Grids, Solver, Strategy, Tuning};

pub const PUZZLE: &str = "952.....1.4..2.......7.34..........9.293.851.6..........81.6.......7..8.5.....736";
pub const SOLUTION: &str =
    "952684371743521698186793425835417269429368517617259843278136954364975182591842736";

/// One record for each of: unique, multiple, unsolvable, invalid and malformed.
pub fn mixed() -> String {
    format!("{PUZZLE}\n{}\n9524{}\n99{}\n{}\n", ".".repeat(81), &PUZZLE[4..], &PUZZLE[2..], &PUZZLE[1..])
}

pub struct Random(xdoku_base::random::Random);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(xdoku_base::random::Random::new(seed, 0))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.below(bound)
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }
}

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The first lines of a bundled data set.
pub fn bundled(name: &str, count: usize) -> Vec<String> {
    std::fs::read_to_string(in_repository("data").join(name))
        .unwrap()
        .lines()
        .take(count)
        .map(String::from)
        .collect()
}

/// Other people's data, which is not in the repository. A test that reads it is ignored unless `has_shared` is set.
pub fn shared(path: &str) -> PathBuf {
    let full = in_repository("../shared").join(path);
    assert!(full.exists(), "../shared/{path} is missing");
    full
}

pub fn grids<'a>(puzzles: impl IntoIterator<Item = Grid<'a>>) -> Grids {
    let mut puzzles = puzzles.into_iter();
    let mut all = Grids::from(&puzzles.next().unwrap());
    puzzles.for_each(|puzzle| all.push(&puzzle));
    all
}

pub fn parsed(lines: &[impl AsRef<str>]) -> Grids {
    grids(lines.iter().map(|line| line.as_ref().parse::<Grid>().unwrap()))
}

/// Each record's puzzle or `LINE: cause`, and then `error LINE: cause` if the input has one.
pub fn read_all(reader: Result<Reader, xdoku::format::ReadError>) -> Vec<String> {
    let mut found = Vec::new();
    let read = reader.and_then(|reader| {
        reader.for_each(|records| {
            let shown = |record: xdoku::format::Record| match record.puzzle() {
                Ok(puzzle) => puzzle.to_string(),
                Err(cause) => format!("{}: {cause}", record.line()),
            };
            found.extend(records.iter().map(shown));
        })
    });
    found.extend(read.err().map(|error| format!("error {}: {error}", error.line().unwrap_or(0))));
    found
}

pub fn read(bytes: impl Into<Vec<u8>>) -> Vec<String> {
    read_all(Reader::from_bytes(bytes, &ReadOptions::default()))
}

/// A solver that misreads the first cell.
pub struct Careless;

impl Solver for Careless {
    fn search(&mut self, puzzles: &Grids, answers: &mut Answers) {
        let changed = puzzles.iter().map(|mut puzzle| {
            puzzle.set(0, 0, puzzle[(0, 0)] % 9 + 1);
            puzzle
        });
        Strategy::Dlx.solver(Tuning::default()).search(&grids(changed), answers);
    }
}

pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

pub fn command(arguments: &[&str]) -> std::process::Command {
    use std::process::Stdio;
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_xdoku"));
    command
        .args(arguments)
        .current_dir(in_repository(""))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

/// Runs the command to its end.
pub fn xdoku(arguments: &[&str], input: impl Into<Vec<u8>>) -> Ran {
    let (mut child, input) = (command(arguments).spawn().unwrap(), input.into());
    let mut stdin = child.stdin.take().unwrap();
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Ran { status: output.status.code().unwrap(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
}
