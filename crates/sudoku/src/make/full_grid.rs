//! The full grid that a new puzzle starts from.

use xdoku_base::random::Random;

use super::fill::Filler;
use super::jigsaw::random_jigsaw;
use super::stir::stirred_grid;
use super::{GenerateError, Generator, Symmetry};
use crate::board::Grid;

impl Generator {
    pub(super) fn full_grid(
        &self,
        random: &mut Random,
        filler: &mut Filler,
    ) -> Result<Grid<'static>, GenerateError> {
        let shape = self.rules.shape();
        // With blocks that are just lines, stirring may only shuffle the grid that it starts from.
        let has_boxes = shape.block_rows() > 1 && shape.block_columns() > 1;
        if self.random_regions {
            let is_symmetric = matches!(self.symmetry, Symmetry::Rotate180 | Symmetry::Rotate90);
            random_jigsaw(&self.rules, is_symmetric, random, filler)
        } else if self.rules.is_plain() && has_boxes && !self.rules.is_classic() {
            Ok(stirred_grid(&self.rules, random))
        } else {
            filler.random_grid(random)
        }
    }
}
