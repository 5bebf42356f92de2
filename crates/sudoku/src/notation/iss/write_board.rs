//! The items for the board: its size, its houses and its givens.

use super::writer::{IssWriter, joined};
use crate::board::{DigitSet, Grid, HouseKind, Symbols};
use crate::notation::setting::allowed_in;

impl IssWriter<'_> {
    pub fn size(&mut self) {
        let shape = self.shape;
        let range = match shape.lowest() {
            0 => format!("0-{}", shape.digits() - 1),
            _ if shape.digits() == self.usual_size() => String::new(),
            _ => shape.digits().to_string(),
        };
        let kind = if self.rules.has_houses() { "" } else { "Raw" };
        self.item(
            format!("Shape~{}x{}~{range}~{kind}", shape.rows(), shape.columns()).trim_end_matches('~'),
            &[],
        );
    }

    /// The number of digits, and of a box's cells, unless an item says otherwise.
    fn usual_size(&self) -> usize {
        self.shape.rows().max(self.shape.columns())
    }

    /// The boxes or the regions. A board without any has its rows for blocks, and those are left out.
    pub fn blocks(&self) -> Vec<Vec<usize>> {
        let shape = self.shape;
        let are_rows = !self.rules.is_jigsaw() && shape == shape.without_blocks();
        self.rules
            .houses_of_kind(HouseKind::Block)
            .filter(|_| !are_rows)
            .map(|house| house.cells().into())
            .collect()
    }

    /// Whether there are blocks, and they are written as such. A `Jigsaw` can't have short regions.
    pub fn names_blocks(&self) -> bool {
        let is_named =
            |block: &Vec<usize>| block.len() >= self.usual_size() || self.has_boxes_of(block.len());
        self.blocks().first().is_some_and(is_named)
    }

    /// Whether the blocks are the boxes that this size of region stands for.
    fn has_boxes_of(&self, size: usize) -> bool {
        !self.rules.is_jigsaw() && self.shape.with_block_size(size) == Ok(self.shape)
    }

    pub fn houses(&mut self) {
        let (rules, shape) = (self.rules, self.shape);
        let blocks = self.blocks();
        let size = if self.names_blocks() { blocks[0].len() } else { self.usual_size() };
        if size != self.usual_size() {
            self.item(format!("RegionSize~{size}"), &[]);
        }
        if rules.has_houses() && !self.has_boxes_of(size) {
            self.item("NoBoxes", &[]);
            if self.names_blocks() {
                let label = |cell| Symbols::FROM_ONE.symbol(rules.block_of(cell) as u8 + 1);
                self.item(format!("Jigsaw~{}", (0..shape.area()).map(label).collect::<String>()), &[]);
            } else {
                blocks.iter().for_each(|cells| self.item("AllDifferent", cells));
            }
        }
        let has_usual_boxes = shape.block_rows() > 1 && shape.with_block_size(size) == Ok(shape);
        for houses in rules.extra_houses().chunk_by(|a, b| a.kind() == b.kind()) {
            match houses[0].kind() {
                HouseKind::Diagonal => self.item("Diagonal~1.Diagonal~-1", &[]),
                HouseKind::Window => self.item("Windoku", &[]),
                HouseKind::DisjointGroup if has_usual_boxes && shape.rows() == shape.columns() => {
                    self.item("DisjointSets", &[])
                }
                _ => houses.iter().for_each(|house| self.item("AllDifferent", house.cells())),
            }
        }
    }

    pub fn givens(&mut self, puzzle: &Grid) {
        let shape = self.shape;
        let clue = |cell: usize, digits: DigitSet| {
            format!("~{}_{}", self.name(cell), joined(digits.iter().map(|digit| shape.value_of(digit)), "_"))
        };
        let first = DigitSet::of(1);
        let clues = allowed_in(puzzle).into_iter().enumerate().map(|(cell, allowed)| match allowed {
            DigitSet::EMPTY => clue(cell, first) + &clue(cell, shape.all_digits() - first),
            _ if allowed == shape.all_digits() => String::new(),
            _ => clue(cell, allowed),
        });
        let clues: String = clues.collect();
        if !clues.is_empty() {
            self.item(clues, &[]);
        }
    }
}
