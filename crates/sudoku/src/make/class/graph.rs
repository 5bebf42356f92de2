//! A puzzle as a coloured graph, in which no cell, house or digit has a name. Two puzzles are isomorphs if their graphs are.
//!
//! ```text
//! house ── cell ── digit (as a given, or as an elimination)
//!           │
//!       constraint (by the cell's part in it)
//! ```

use std::hash::{DefaultHasher, Hash, Hasher};

use xdoku_base::random::scramble;
use xdoku_base::sort;

use crate::board::{Constraint, ConstraintKind, Grid, HouseKind, Relation};

/// An edge between a cell and another vertex. Its label says what the one is to the other.
pub struct Edge {
    pub cell: usize,
    pub other: usize,
    pub label: u64,
}

/// The vertices are the cells, then the digits, the houses and the constraints.
pub struct PuzzleGraph {
    pub cells: usize,
    pub colours: Vec<u64>,
    pub edges: Vec<Edge>,
}

impl PuzzleGraph {
    pub fn of(puzzle: &Grid) -> Self {
        let rules = puzzle.rules();
        let mut graph =
            Self { cells: puzzle.cells().len(), colours: intercalates(puzzle), edges: Vec::new() };
        graph.add_digits(puzzle);
        for house in rules.houses() {
            // Transposing turns the columns into rows.
            let kind = if house.kind() == HouseKind::Column { HouseKind::Row } else { house.kind() };
            graph.add_vertex(hash(("house", kind as u8)), house.cells(), |_| 0);
        }
        for constraint in rules.constraints() {
            graph.add_constraint(constraint);
        }
        graph
    }

    /// Adds a vertex with an edge to each of the cells. `part` gives the label for each place in that list.
    fn add_vertex(&mut self, colour: u64, cells: &[usize], part: impl Fn(usize) -> usize) {
        let other = self.colours.len();
        self.colours.push(colour);
        let edge = |(place, &cell): (usize, &usize)| Edge { cell, other, label: part(place) as u64 };
        self.edges.extend(cells.iter().enumerate().map(edge));
    }

    fn add_digits(&mut self, puzzle: &Grid) {
        let area = puzzle.shape().area();
        let may_be_renamed = puzzle.rules().constraints().iter().all(treats_digits_alike);
        let colour = |digit: usize| hash(("digit", if may_be_renamed { 0 } else { digit }));
        self.colours.extend((1..=puzzle.shape().side()).map(colour));

        let edge = |cell: usize, digit: u8, label| Edge { cell, other: area + usize::from(digit) - 1, label };
        let givens = puzzle.cells().iter().enumerate().filter(|&(_, &given)| given != 0);
        self.edges.extend(givens.map(|(cell, &given)| edge(cell, given, 0)));
        let mut eliminations = puzzle.eliminations().to_vec();
        sort::ascending(&mut eliminations);
        eliminations.dedup();
        self.edges.extend(eliminations.iter().map(|gone| edge(gone.cell.into(), gone.digit, 1)));
    }

    fn add_constraint(&mut self, Constraint { kind, cells }: &Constraint) {
        use ConstraintKind::*;
        let colour = hash(kind);
        match *kind {
            Pairs(relation) => {
                for pair in cells.chunks(2) {
                    self.add_vertex(
                        colour,
                        pair,
                        |place| if relation == Relation::Greater { place } else { 0 },
                    );
                }
            }
            Cage(_) | ExtraRegion | Diagonal | Odd | Even | Renban | Nabner | Quadruple(_)
            | LittleKiller(_) => self.add_vertex(colour, cells, |_| 0),
            Minimum | Maximum => self.add_vertex(colour, cells, |place| place.min(1)),
            Arrow { circle } => self.add_vertex(colour, cells, |place| place.min(circle)),
            _ => self.add_vertex(colour, cells, |place| place),
        }
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn treats_digits_alike(constraint: &Constraint) -> bool {
    use ConstraintKind::*;
    matches!(
        constraint.kind,
        Cage(None)
            | ExtraRegion
            | Diagonal
            | Palindrome
            | SameDigits(_)
            | Pairs(Relation::AntiKnight | Relation::AntiKing | Relation::Clone)
    )
}

/// For each cell, a colour for the number of *intercalates* that it is a corner of: rectangles with one digit on each diagonal.
///
/// Every cell of a full grid has the same kinds of neighbour, so the edges alone would not tell any two apart.
fn intercalates(puzzle: &Grid) -> Vec<u64> {
    let side = puzzle.shape().side();
    if !puzzle.shape().is_ordinary() || !puzzle.rules().has_houses() {
        return vec![0; puzzle.shape().area()];
    }
    // `[column][digit]`: a bit for each row that has the digit there. Those of the blank stay empty.
    let mut rows_of = vec![0u64; side * (side + 1)];
    let at = |column: usize, digit: u8| column * (side + 1) + usize::from(digit);
    for (cell, &digit) in puzzle.cells().iter().enumerate().filter(|&(_, &digit)| digit != 0) {
        rows_of[at(cell % side, digit)] |= 1 << (cell / side);
    }
    let mut counts = Vec::with_capacity(side * side);
    for row in puzzle.cells().chunks(side) {
        for (column, &digit) in row.iter().enumerate() {
            let opposite_rows = |other: usize| rows_of[at(other, digit)] & rows_of[at(column, row[other])];
            let count: u32 = (0..side).map(|other| opposite_rows(other).count_ones()).sum();
            counts.push(scramble(u64::from(count) + 1));
        }
    }
    counts
}
