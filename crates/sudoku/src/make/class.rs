//! Telling a puzzle's repeats, however they are disguised.

mod graph;
mod labelling;

use std::collections::HashSet;

use graph::PuzzleGraph;

use super::canonical::{canonical, shared_form};
use crate::board::Grid;

/// A number that a puzzle shares with its isomorphs, whatever its size, houses, constraints and pencil marks.
///
/// Puzzles that are not isomorphs share it only if two hashes collide. Isomorphs of a board that is very regular, and
/// yet has few symmetries, may get different numbers.
pub fn class_key(puzzle: &Grid) -> u128 {
    labelling::key_of(&PuzzleGraph::of(puzzle))
}

/// What a puzzle shares with all its repeats: one of its isomorphs on the classic board, and else a [`class_key`].
#[derive(Clone, Debug, Hash)]
pub struct Class(ClassKey);

#[derive(Clone, Debug, Hash)]
enum ClassKey {
    /// A classic form, two cells to a byte.
    Packed([u8; 41]),
    Hashed([u8; 16]),
}

impl Class {
    /// The class of any puzzle.
    pub fn of(puzzle: &Grid) -> Self {
        match shared_form(puzzle) {
            Some(form) => Self(ClassKey::Packed(std::array::from_fn(|i| {
                form[2 * i] << 4 | form.get(2 * i + 1).unwrap_or(&0)
            }))),
            None => Self::hashed(&canonical(puzzle).unwrap_or_else(|_| puzzle.borrowed())),
        }
    }

    fn hashed(puzzle: &Grid) -> Self {
        Self(ClassKey::Hashed(class_key(puzzle).to_le_bytes()))
    }
}

/// A set of classes.
#[derive(Clone, Debug, Default)]
pub struct Classes {
    packed: HashSet<[u8; 41]>,
    hashed: HashSet<[u8; 16]>,
}

impl Classes {
    /// Whether it has the class.
    pub fn contains(&self, class: &Class) -> bool {
        match &class.0 {
            ClassKey::Packed(cells) => self.packed.contains(cells),
            ClassKey::Hashed(key) => self.hashed.contains(key),
        }
    }

    /// Adds a class. Returns whether it is new.
    pub fn insert(&mut self, class: Class) -> bool {
        match class.0 {
            ClassKey::Packed(cells) => self.packed.insert(cells),
            ClassKey::Hashed(key) => self.hashed.insert(key),
        }
    }

    /// Adds all the classes of another set.
    pub fn merge(&mut self, mut other: Self) {
        if other.packed.len() > self.packed.len() {
            std::mem::swap(self, &mut other);
        }
        self.packed.extend(other.packed);
        self.hashed.extend(other.hashed);
    }
}
