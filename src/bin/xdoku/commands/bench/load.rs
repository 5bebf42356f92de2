//! An input's puzzles, as data sets that each have one set of rules.

use anyhow::{Result, bail, ensure};
use xdoku::format::{ReadOptions, Record};
use xdoku::{Grid, Grids};
use xdoku_sudoku::notation::answer::NoAnswer;

use crate::input::Input;

/// The cells of a million 9×9 puzzles.
const MOST_CELLS: usize = 81_000_000;

pub struct Loaded {
    pub name: String,
    pub puzzles: Grids,
    /// That of each puzzle.
    pub lines: Vec<u64>,
    /// What each puzzle stores for an answer.
    pub stored: Vec<Stored>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stored {
    Nothing,
    Solution,
    /// A board of blanks, by which an array says that there is no solution.
    Blanks,
    Wrong,
}

impl Stored {
    fn of(record: Record, puzzle: &Grid) -> Self {
        let solves = |digits| Grid::new(puzzle.rules(), digits).is_ok_and(|grid| grid.is_solution_of(puzzle));
        match record.answer() {
            Err(NoAnswer::Empty) => Self::Nothing,
            Err(NoAnswer::Blank) => Self::Blanks,
            Ok(digits) if solves(digits) => Self::Solution,
            _ => Self::Wrong,
        }
    }
}

/// The first million puzzles, as one data set. Puzzles that bring their own rules form several, each named by its line.
pub fn load(input: &Input, options: &ReadOptions) -> Result<Vec<Loaded>> {
    let mut sets: Vec<Loaded> = Vec::new();
    for_each_set(input, options, MOST_CELLS, |set| {
        if sets.last().is_none_or(|last| last.puzzles.cells().len() < MOST_CELLS) {
            sets.push(set);
        }
    })?;
    if sets.len() > 1 {
        sets.iter_mut().for_each(|set| set.name = format!("{}:{}", set.name, set.lines[0]));
    }
    Ok(sets)
}

/// Passes on every puzzle, in sets that end where the rules change or at about `most_cells`. A record that is no puzzle
/// is an error.
pub fn for_each_set(
    input: &Input,
    options: &ReadOptions,
    most_cells: usize,
    mut take: impl FnMut(Loaded),
) -> Result<()> {
    let reader = input.open(options).map_err(|error| input.locate(&error))?;
    let mut current: Option<Loaded> = None;
    let mut has_own_rules = false;
    let mut add = |record: Record| {
        let puzzle = record.puzzle().map_err(String::from)?;
        has_own_rules |= record.brought_rules();
        let has_other_rules = current.as_ref().is_some_and(|set| set.puzzles.rules() != puzzle.rules());
        if has_other_rules && !has_own_rules {
            return Err(String::from("a data set must have one map"));
        }
        if let Some(ended) = current.take_if(|set| has_other_rules || set.puzzles.cells().len() >= most_cells)
        {
            take(ended);
        }
        let empty = || Loaded {
            name: input.name.clone(),
            puzzles: Grids::new(puzzle.rules()),
            lines: Vec::new(),
            stored: Vec::new(),
        };
        let set = current.get_or_insert_with(empty);
        set.puzzles.push(&puzzle);
        set.lines.push(record.line());
        set.stored.push(Stored::of(record, &puzzle));
        Ok(())
    };
    let mut fault = None;
    let read = reader.for_each(|records| {
        if fault.is_none() {
            fault = records.iter().find_map(|record| Some((record.line(), add(record).err()?)));
        }
    });
    if let Some((line, cause)) = fault {
        bail!("{}:{line}: {cause}", input.name);
    }
    read.map_err(|error| input.locate(&error))?;
    ensure!(current.map(take).is_some(), "{}: no puzzles found", input.name);
    Ok(())
}
