//! Telling repeats: by the canonical form where there is one, and else by the puzzle itself.

use std::collections::HashSet;

use super::canonical;
use crate::board::Grid;

/// What a puzzle shares with all its repeats.
#[derive(Clone, Debug)]
pub struct Class(Key);

#[derive(Clone, Debug)]
enum Key {
    /// A classic form, two cells to a byte.
    Packed([u8; 41]),
    Board(Box<Grid<'static>>),
}

impl Class {
    pub fn of(puzzle: &Grid) -> Self {
        match canonical(puzzle) {
            Ok(form) => Self::of_form(&form),
            Err(_) => Self(Key::Board(puzzle.clone().into_owned().into())),
        }
    }

    pub fn of_form(form: &Grid) -> Self {
        let cells = form.cells();
        Self(match form.rules().is_classic() {
            true => {
                Key::Packed(std::array::from_fn(|i| cells[2 * i] << 4 | cells.get(2 * i + 1).unwrap_or(&0)))
            }
            false => Key::Board(form.clone().into_owned().into()),
        })
    }
}

/// A set of classes.
#[derive(Clone, Debug, Default)]
pub struct Classes {
    packed: HashSet<[u8; 41]>,
    boards: HashSet<Box<Grid<'static>>>,
}

impl Classes {
    pub fn contains(&self, class: &Class) -> bool {
        match &class.0 {
            Key::Packed(cells) => self.packed.contains(cells),
            Key::Board(board) => self.boards.contains(board),
        }
    }

    /// Returns whether it is new.
    pub fn insert(&mut self, class: Class) -> bool {
        match class.0 {
            Key::Packed(cells) => self.packed.insert(cells),
            Key::Board(board) => self.boards.insert(board),
        }
    }

    pub fn merge(&mut self, mut other: Self) {
        if other.packed.len() > self.packed.len() {
            std::mem::swap(self, &mut other);
        }
        self.packed.extend(other.packed);
        self.boards.extend(other.boards);
    }
}
