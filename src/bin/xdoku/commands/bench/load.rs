//! An input's puzzles, as data sets that each have one set of rules.

use anyhow::{Result, bail, ensure};
use xdoku::Grids;
use xdoku::format::{ReadOptions, Record};

use crate::input::Input;

/// Only this many cells of a data set are loaded: a million 9×9 puzzles.
const MAX_CELLS: usize = 81_000_000;

pub struct Loaded {
    pub name: String,
    pub puzzles: Grids,
    /// That of each puzzle.
    pub lines: Vec<u64>,
}

/// One data set, unless puzzles bring their own rules. Then each is named by its line.
pub fn load(input: &Input, options: &ReadOptions) -> Result<Vec<Loaded>> {
    let reader = input.open(options).map_err(|error| input.locate(&error))?;
    let (mut sets, mut fault, mut has_own_rules) = (Vec::new(), None, false);
    let read = reader.for_each(|records| {
        for record in records.iter() {
            has_own_rules |= record.brought_rules();
            if let Err(cause) = add(record, &mut sets, has_own_rules) {
                fault.get_or_insert((record.line(), cause.to_owned()));
            }
        }
    });
    if let Some((line, cause)) = fault {
        bail!("{}:{line}: {cause}", input.name);
    }
    read.map_err(|error| input.locate(&error))?;
    ensure!(!sets.is_empty(), "no puzzles found");
    let is_alone = sets.len() == 1;
    for set in &mut sets {
        set.name = if is_alone { input.name.clone() } else { format!("{}:{}", input.name, set.lines[0]) };
    }
    Ok(sets)
}

fn add<'a>(record: Record<'a>, sets: &mut Vec<Loaded>, may_differ: bool) -> Result<(), &'a str> {
    let puzzle = record.puzzle()?;
    match sets.last_mut() {
        Some(set) if set.puzzles.cells().len() >= MAX_CELLS => {}
        Some(set) if set.puzzles.rules() == puzzle.rules() => {
            set.puzzles.push(&puzzle);
            set.lines.push(record.line());
        }
        Some(_) if !may_differ => return Err("a data set must have one map"),
        _ => sets.push(Loaded {
            name: String::new(),
            puzzles: Grids::from(&puzzle),
            lines: vec![record.line()],
        }),
    }
    Ok(())
}
