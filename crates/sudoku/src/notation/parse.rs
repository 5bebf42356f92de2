//! One board from a string.

use std::str::FromStr;

use super::cells::{Held, Notation};
use super::text::field::puzzle_in;
use super::text::row::map_cells;
use crate::board::{BoardError, Grid, Rules, Shape};

impl FromStr for Grid<'static> {
    type Err = BoardError;

    /// Reads what a field of a table may hold: a board's cells on one line, in rows or in a list, with the map and
    /// the words for rules that follow them, or a puzzle in one of the formats of variants.
    fn from_str(text: &str) -> Result<Self, BoardError> {
        let held = puzzle_in(text, Notation::OPEN).map_err(|fault| BoardError::Text(fault.cause))?;
        if let Some(variant) = held.board.variant {
            return Ok(variant.grid);
        }
        let mut grid = Grid::new(&rules_of(&held)?, &held.board.cells)?.into_owned();
        for elimination in &held.board.eliminations {
            grid.eliminate(elimination.cell.into(), elimination.digit);
        }
        Ok(grid)
    }
}

fn rules_of(held: &Held) -> Result<Rules, BoardError> {
    let stated = held.stated.clone().unwrap_or_default();
    let shape = held.board.shape.or(stated.shape).map_or_else(|| Shape::with_side(held.board.side()), Ok)?;
    let mut rules = if shape == Shape::CLASSIC { Rules::classic() } else { Rules::new(shape) };
    for &variant in &stated.variants {
        rules = rules.with_variant(variant)?;
    }
    match held.map.clone().or_else(|| stated.map.as_deref().map(map_cells)) {
        Some(map) => rules.with_regions(&map),
        None if shape.block_rows() == 1 && stated.shape.is_none() && shape.is_ordinary() => {
            Err(BoardError::Text(format!("a side of {} has no blocks", shape.side())))
        }
        None => Ok(rules),
    }
}
