//! A puzzle while it is being read. Every format ends here, so that one puzzle gets the same rules from each.

use std::collections::{BTreeMap, BTreeSet};

use xdoku_base::sort;

use crate::board::{BoardError, Constraint, ConstraintKind, DigitSet, Grid, Relation, Rules, Shape, Variant};

pub type Pair = [usize; 2];

pub struct Setting {
    /// The size, with the boxes that it has unless `has_boxes` is false.
    pub shape: Shape,
    pub has_boxes: bool,
    /// Groups of distinct digits, in place of the boxes or beside them.
    pub regions: Vec<Vec<usize>>,
    /// The falling one and the rising one.
    pub diagonals: [bool; 2],
    pub variants: Vec<Variant>,
    /// For each cell, the digits that it may hold.
    allowed: Vec<DigitSet>,
    pairs: BTreeMap<Relation, Vec<Pair>>,
    constraints: Vec<Constraint>,
}

impl Setting {
    pub fn new(side: usize) -> Result<Self, String> {
        let shape = Shape::with_side(side).map_err(|error| error.to_string())?;
        Ok(Self {
            shape,
            has_boxes: shape.block_rows() > 1,
            regions: Vec::new(),
            diagonals: [false; 2],
            variants: Vec::new(),
            allowed: vec![shape.all_digits(); shape.area()],
            pairs: BTreeMap::new(),
            constraints: Vec::new(),
        })
    }

    pub fn side(&self) -> usize {
        self.shape.side()
    }

    /// The cell in this row and column, which count from 1.
    pub fn cell(&self, row: usize, column: usize) -> Option<usize> {
        let is_inside = |line| (1..=self.side()).contains(&line);
        (is_inside(row) && is_inside(column)).then(|| (row - 1) * self.side() + column - 1)
    }

    /// The cell that is so many rows down and columns right.
    pub fn moved(&self, cell: usize, step: (isize, isize)) -> Option<usize> {
        moved(self.shape, cell, step)
    }

    /// Leaves a cell only these digits.
    pub fn limit(&mut self, cell: usize, digits: &[usize]) -> Result<(), String> {
        match digits.iter().find(|digit| !(1..=self.side()).contains(digit)) {
            Some(digit) => {
                Err(format!("value {digit} at {} in a {1}x{1} grid", self.shape.cell(cell), self.side()))
            }
            None => {
                self.allowed[cell] &= digits.iter().map(|&digit| digit as u8).collect();
                match self.allowed[cell] {
                    DigitSet::EMPTY if digits.len() == 1 => Err(format!(
                        "{} is given as {}, which its other clue rules out",
                        self.shape.cell(cell),
                        digits[0]
                    )),
                    _ => Ok(()),
                }
            }
        }
    }

    pub fn add(&mut self, mut kind: ConstraintKind, cells: impl IntoIterator<Item = usize>) {
        let mut cells: Vec<usize> = cells.into_iter().collect();
        match &mut kind {
            ConstraintKind::Cage(_) | ConstraintKind::ExtraRegion => cells.sort_unstable(),
            // A line may be drawn as a loop, or over itself, and these rules are about its set of cells.
            ConstraintKind::Renban | ConstraintKind::Nabner => {
                let mut seen = BTreeSet::new();
                cells.retain(|&cell| seen.insert(cell));
            }
            ConstraintKind::Quadruple(digits) => {
                sort::ascending(digits);
                cells.sort_unstable();
            }
            // A pill reads to the right or downwards.
            ConstraintKind::Arrow { circle } => cells.get_mut(..*circle).unwrap_or_default().sort_unstable(),
            _ => {}
        }
        self.constraints.push(Constraint { kind, cells });
    }

    pub fn relate(&mut self, relation: Relation, pairs: impl IntoIterator<Item = Pair>) {
        let ordered = |[a, b]: Pair| if relation == Relation::Greater || a < b { [a, b] } else { [b, a] };
        self.pairs.entry(relation).or_default().extend(pairs.into_iter().map(ordered));
    }

    /// Relates every two cells that share an edge, but for the `marked` ones.
    pub fn relate_unmarked(&mut self, relation: Relation, marked: &[Pair]) {
        let edges = Constraint::on_all_edges(relation, self.shape).cells;
        let is_unmarked = |&[a, b]: &Pair| !marked.contains(&[a, b]) && !marked.contains(&[b, a]);
        self.relate(relation, edges.as_chunks().0.iter().copied().filter(is_unmarked));
    }

    /// A digit `v` in the cell puts the cell's place among the `house` in the `v`th cell of that.
    pub fn add_indexer(&mut self, cell: usize, house: Vec<usize>) {
        let place = house.iter().take_while(|&&other| other != cell).count();
        self.add(ConstraintKind::Indexer(place as u8 + 1), [cell].into_iter().chain(house));
    }

    /// The cells of a cell's box, or if there are no boxes, of its region.
    pub fn box_of(&self, cell: usize) -> Result<Vec<usize>, String> {
        let block = |cell| self.shape.block_of(self.shape.cell(cell));
        match self.has_boxes {
            true => Ok((0..self.shape.area()).filter(|&other| block(other) == block(cell)).collect()),
            false => (self.regions.iter().find(|region| region.contains(&cell)).cloned())
                .ok_or_else(|| format!("{} is in no box", self.shape.cell(cell))),
        }
    }

    pub fn add_region_sum(&mut self, cells: Vec<usize>) -> Result<(), String> {
        let boxes = cells.iter().map(|&cell| self.box_of(cell)).collect::<Result<Vec<_>, _>>()?;
        self.add(ConstraintKind::RegionSum(boxes.chunk_by(|a, b| a == b).map(<[_]>::len).collect()), cells);
        Ok(())
    }

    /// The shape whose blocks the regions are, if any.
    pub fn shape_of_regions(&self) -> Option<Shape> {
        let side = self.side();
        let is_block = |shape: Shape, region: &[usize]| {
            let block = |cell| shape.block_of(shape.cell(cell));
            region.len() == side && region.iter().all(|&cell| block(cell) == block(region[0]))
        };
        let mut shapes = self.shape.alternatives().chain(Shape::new(1, side));
        shapes.find(|&shape| {
            self.regions.len() == side && self.regions.iter().all(|cells| is_block(shape, cells))
        })
    }

    pub fn finish(mut self) -> Result<Grid<'static>, String> {
        let mut grid = Grid::empty(&self.rules().map_err(|error| error.to_string())?);
        for (cell, allowed) in self.allowed.iter().enumerate() {
            match allowed.only() {
                Some(given) => grid.put(cell, given),
                None => {
                    (self.shape.all_digits() - *allowed).iter().for_each(|digit| grid.eliminate(cell, digit))
                }
            }
        }
        Ok(grid)
    }

    /// Whatever can be houses is, since those have the quickest search.
    fn rules(&mut self) -> Result<Rules, BoardError> {
        let mut rules = self.blocks()?;
        if self.diagonals == [true; 2] {
            self.variants.push(Variant::Diagonal);
        } else if let Some(which) = self.diagonals.iter().position(|&is_set| is_set) {
            self.add(ConstraintKind::Diagonal, diagonal(self.shape, which == 1));
        }
        self.find_windows();
        for variant in std::mem::take(&mut self.variants) {
            let goes_by_boxes = matches!(variant, Variant::Windoku | Variant::Disjoint);
            if goes_by_boxes && self.shape.block_rows() == 1 {
                return Err(BoardError::Unsupported(format!("{} needs boxes", variant.name())));
            } else if goes_by_boxes && rules.shape() != self.shape {
                self.houses_of(variant)?
                    .into_iter()
                    .for_each(|cells| self.add(ConstraintKind::ExtraRegion, cells));
            } else {
                rules = rules.with_variant(variant)?;
            }
        }
        for (relation, mut pairs) in std::mem::take(&mut self.pairs) {
            sort::ascending(&mut pairs);
            pairs.dedup();
            if !pairs.is_empty() {
                self.add(ConstraintKind::Pairs(relation), pairs.into_flattened());
            }
        }
        if self.constraints.is_empty() {
            Ok(rules)
        } else {
            rules.with_constraints(self.constraints.drain(..))
        }
    }

    /// Rows, columns and the best blocks. Regions that are not those become constraints.
    fn blocks(&mut self) -> Result<Rules, BoardError> {
        let plain = |shape| if shape == Shape::CLASSIC { Rules::classic() } else { Rules::new(shape) };
        if !self.has_boxes && !self.regions.is_empty() {
            if let Some(shape) = self.shape_of_regions() {
                return Ok(plain(shape));
            }
            let label = |cell| self.regions.iter().position(|region| region.contains(&cell));
            let map: Option<Vec<usize>> = (0..self.shape.area()).map(label).collect();
            if let Some(Ok(jigsaw)) = map.map(|map| plain(self.shape).with_regions(&map)) {
                return Ok(jigsaw);
            }
        }
        std::mem::take(&mut self.regions)
            .into_iter()
            .for_each(|cells| self.add(ConstraintKind::ExtraRegion, cells));
        Ok(plain(if self.has_boxes { self.shape } else { Shape::new(1, self.side())? }))
    }

    fn houses_of(&self, variant: Variant) -> Result<Vec<Vec<usize>>, BoardError> {
        let rules = Rules::new(self.shape).with_variant(variant)?;
        Ok(rules.houses()[3 * self.side()..].iter().map(|house| house.cells().into()).collect())
    }

    /// f-puzzles has no word for windoku, but lists its windows as extra regions.
    fn find_windows(&mut self) {
        if self.constraints.iter().any(|constraint| constraint.kind == ConstraintKind::ExtraRegion)
            && let Ok(windows) = self.houses_of(Variant::Windoku)
        {
            let windows: Vec<_> = windows
                .into_iter()
                .map(|cells| Constraint::new(ConstraintKind::ExtraRegion, cells))
                .collect();
            if windows.iter().all(|window| self.constraints.contains(window)) {
                self.constraints.retain(|constraint| !windows.contains(constraint));
                self.variants.push(Variant::Windoku);
            }
        }
    }
}

pub fn moved(shape: Shape, cell: usize, (down, right): (isize, isize)) -> Option<usize> {
    let side = shape.side();
    let cell = shape.cell(cell);
    let (row, column) = (cell.row().checked_add_signed(down)?, cell.column().checked_add_signed(right)?);
    (row < side && column < side).then_some(row * side + column)
}

/// The cells from this one to the edge, in equal steps.
pub fn ray(shape: Shape, start: usize, step: (isize, isize)) -> Vec<usize> {
    std::iter::successors(Some(start), |&cell| moved(shape, cell, step)).collect()
}

pub fn row_of(shape: Shape, cell: usize) -> Vec<usize> {
    ray(shape, cell - cell % shape.side(), (0, 1))
}

pub fn column_of(shape: Shape, cell: usize) -> Vec<usize> {
    ray(shape, cell % shape.side(), (1, 0))
}

fn diagonal(shape: Shape, is_rising: bool) -> Vec<usize> {
    if is_rising { ray(shape, shape.side() - 1, (1, -1)) } else { ray(shape, 0, (1, 1)) }
}

pub fn share_an_edge(shape: Shape, [a, b]: Pair) -> bool {
    let (a, b) = (shape.cell(a), shape.cell(b));
    a.row().abs_diff(b.row()) + a.column().abs_diff(b.column()) == 1
}

/// The four cells whose top left one this is.
pub fn square(shape: Shape, corner: usize) -> Option<Vec<usize>> {
    [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().map(|step| moved(shape, corner, step)).collect()
}

/// The digits that each cell may hold, by its given and its pencil marks.
pub fn allowed_in(grid: &Grid) -> Vec<DigitSet> {
    let of_given = |&given: &u8| if given == 0 { grid.shape().all_digits() } else { DigitSet::of(given) };
    let mut allowed: Vec<DigitSet> = grid.cells().iter().map(of_given).collect();
    grid.eliminations()
        .iter()
        .for_each(|elimination| allowed[usize::from(elimination.cell)] -= DigitSet::of(elimination.digit));
    allowed
}
