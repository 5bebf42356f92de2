//! A kropki's dots.

use xdoku_base::random::Random;

use crate::board::{Constraint, ConstraintKind, Grid, Relation};

const WHITE: Relation = Relation::Difference(1);
const BLACK: Relation = Relation::Ratio(2);

/// A dot on every edge of a full grid that can have one. Between 1 and 2 its colour is left to chance, so that it does
/// not give those digits away.
pub fn all_of(grid: &Grid, random: &mut Random) -> Vec<Constraint> {
    let edges = Constraint::on_all_edges(WHITE, grid.shape()).cells;
    let dot = |&pair: &[usize; 2]| {
        let [a, b] = pair.map(|cell| i32::from(grid.cells()[cell]));
        let mut colours = [WHITE, BLACK];
        random.shuffle(&mut colours);
        let colour = colours.into_iter().find(|colour| colour.holds(a, b))?;
        Some(Constraint::new(ConstraintKind::Pairs(colour), pair))
    };
    edges.as_chunks().0.iter().filter_map(dot).collect()
}
