//! A puzzle while it is being read. Every format ends here, so that one puzzle gets the same rules from each.

use std::collections::{BTreeMap, BTreeSet};

use xdoku_base::sort;

use crate::board::{
    BoardError, Cell, Constraint, ConstraintKind, DigitSet, Grid, Relation, Rules, Shape, Variant,
};

pub type Pair = [usize; 2];

pub struct Setting {
    /// The size, with the boxes that it has unless `has_boxes` is false.
    pub shape: Shape,
    pub has_boxes: bool,
    /// If not, even the rows and columns may repeat a digit.
    pub has_houses: bool,
    /// Groups of distinct digits, in place of the boxes or beside them.
    pub regions: Vec<Vec<usize>>,
    /// The falling one and the rising one.
    pub diagonals: [bool; 2],
    pub variants: Vec<Variant>,
    /// For each cell, the digits that it may hold.
    allowed: Vec<DigitSet>,
    scope: Scope,
}

/// The constraints so far of the puzzle, or of one of its alternatives.
#[derive(Default)]
pub struct Scope {
    is_alternative: bool,
    pairs: BTreeMap<Relation, Vec<Pair>>,
    constraints: Vec<Constraint>,
}

impl Scope {
    fn finish(mut self) -> Vec<Constraint> {
        for (relation, mut pairs) in self.pairs.into_iter().filter(|(_, pairs)| !pairs.is_empty()) {
            sort::ascending(&mut pairs);
            pairs.dedup();
            self.constraints.push(Constraint::new(ConstraintKind::Pairs(relation), pairs.into_flattened()));
        }
        self.constraints
    }
}

impl Setting {
    /// An ordinary board.
    pub fn new(side: usize) -> Result<Self, String> {
        Shape::with_side(side).map(Self::of_shape).map_err(|error| error.to_string())
    }

    pub fn of_shape(shape: Shape) -> Self {
        Self {
            shape,
            has_boxes: shape.block_rows() > 1,
            has_houses: true,
            regions: Vec::new(),
            diagonals: [false; 2],
            variants: Vec::new(),
            allowed: vec![shape.all_digits(); shape.area()],
            scope: Scope::default(),
        }
    }

    /// Until [`Self::end_alternative`], what is added is a part of one alternative.
    pub fn begin_alternative(&mut self) -> Scope {
        std::mem::replace(&mut self.scope, Scope { is_alternative: true, ..Scope::default() })
    }

    pub fn end_alternative(&mut self, outer: Scope) -> Vec<Constraint> {
        let mut parts = std::mem::replace(&mut self.scope, outer).finish();
        sort::ascending(&mut parts);
        parts
    }

    pub fn is_in_alternative(&self) -> bool {
        self.scope.is_alternative
    }

    /// The cell in this row and column, which count from 1.
    pub fn cell(&self, row: usize, column: usize) -> Option<usize> {
        self.shape.index_of(Cell::new(row.checked_sub(1)?, column.checked_sub(1)?))
    }

    /// The cell that is so many rows down and columns right.
    pub fn moved(&self, cell: usize, step: (isize, isize)) -> Option<usize> {
        moved(self.shape, cell, step)
    }

    /// Leaves a cell only the digits with these values.
    pub fn limit(&mut self, cell: usize, values: &[i32]) -> Result<(), String> {
        let shape = self.shape;
        let digit = |&value: &i32| shape.digit_of(value).ok_or_else(|| no_digit(value, cell, shape));
        let digits: DigitSet = values.iter().map(digit).collect::<Result<_, _>>()?;
        if self.is_in_alternative() {
            self.add(
                ConstraintKind::OneOf(digits.iter().map(|digit| shape.value_of(digit) as u8).collect()),
                [cell],
            );
            return Ok(());
        }
        self.allowed[cell] &= digits;
        match values {
            [value] if self.allowed[cell].is_empty() => {
                Err(format!("{} is given as {value}, which its other clue rules out", shape.cell(cell)))
            }
            _ => Ok(()),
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
            ConstraintKind::Quadruple(digits) | ConstraintKind::ContainExact(digits) => {
                sort::ascending(digits);
                cells.sort_unstable();
            }
            // A pill reads to the right or downwards.
            ConstraintKind::Arrow { circle } => cells.get_mut(..*circle).unwrap_or_default().sort_unstable(),
            // A line's rank depends on every other cell.
            ConstraintKind::FullRank { .. } => {
                let others: Vec<usize> =
                    (0..self.shape.area()).filter(|cell| !cells.contains(cell)).collect();
                cells.extend(others);
            }
            _ => {}
        }
        self.scope.constraints.push(Constraint { kind, cells });
    }

    pub fn relate(&mut self, relation: Relation, pairs: impl IntoIterator<Item = Pair>) {
        let ordered = |[a, b]: Pair| if relation == Relation::Greater || a < b { [a, b] } else { [b, a] };
        self.scope.pairs.entry(relation).or_default().extend(pairs.into_iter().map(ordered));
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

    /// The boxes, or if there are none, the regions.
    pub fn boxes(&self) -> Vec<Vec<usize>> {
        if self.has_boxes { blocks_of(self.shape) } else { self.regions.clone() }
    }

    /// The cells of a cell's box, or if there are no boxes, of its region.
    pub fn box_of(&self, cell: usize) -> Result<Vec<usize>, String> {
        let found = self.boxes().into_iter().find(|cells| cells.contains(&cell));
        found.ok_or_else(|| format!("{} is in no box", self.shape.cell(cell)))
    }

    /// The cells that are in no box count as one more.
    pub fn add_region_sum(&mut self, cells: Vec<usize>) {
        let boxes = self.boxes();
        let box_of = |cell: &usize| boxes.iter().position(|cells| cells.contains(cell));
        let lengths = cells.chunk_by(|a, b| box_of(a) == box_of(b)).map(<[_]>::len).collect();
        self.add(ConstraintKind::RegionSum(lengths), cells);
    }

    /// The shape whose blocks the regions are, if any.
    pub fn shape_of_regions(&self) -> Option<Shape> {
        let mut regions = self.regions.clone();
        sort::ascending(&mut regions);
        let corner = self.shape.cell(*regions.first()?.last()?);
        let shape = self.shape.with_blocks(corner.row() + 1, corner.column() + 1).ok()?;
        let size = shape.block_rows() * shape.block_columns();
        (shape.block_columns() > 1 && size >= shape.columns() && blocks_of(shape) == regions).then_some(shape)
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
            if goes_by_boxes && rules.shape() != self.shape {
                self.houses_of(variant)?
                    .into_iter()
                    .for_each(|cells| self.add(ConstraintKind::ExtraRegion, cells));
            } else {
                rules = rules.with_variant(variant)?;
            }
        }
        let constraints = std::mem::take(&mut self.scope).finish();
        if constraints.is_empty() { Ok(rules) } else { rules.with_constraints(constraints) }
    }

    /// Rows, columns and the best blocks. Regions that are not those become constraints.
    fn blocks(&mut self) -> Result<Rules, BoardError> {
        let plain = |shape| if shape == Shape::CLASSIC { Rules::classic() } else { Rules::new(shape) };
        if !self.has_houses {
            return Ok(Rules::without_houses(self.shape.without_blocks()));
        } else if !self.has_boxes && self.regions.iter().map(Vec::len).sum::<usize>() == self.shape.area() {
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
        Ok(plain(if self.has_boxes { self.shape } else { self.shape.without_blocks() }))
    }

    fn houses_of(&self, variant: Variant) -> Result<Vec<Vec<usize>>, BoardError> {
        let rules = Rules::new(self.shape).with_variant(variant)?;
        Ok(rules.extra_houses().iter().map(|house| house.cells().into()).collect())
    }

    /// f-puzzles has no word for windoku, but lists its windows as extra regions.
    fn find_windows(&mut self) {
        if self.has_houses
            && self.scope.constraints.iter().any(|constraint| constraint.kind == ConstraintKind::ExtraRegion)
            && let Ok(windows) = self.houses_of(Variant::Windoku)
        {
            let windows: Vec<_> = windows
                .into_iter()
                .map(|cells| Constraint::new(ConstraintKind::ExtraRegion, cells))
                .collect();
            if windows.iter().all(|window| self.scope.constraints.contains(window)) {
                self.scope.constraints.retain(|constraint| !windows.contains(constraint));
                self.variants.push(Variant::Windoku);
            }
        }
    }
}

fn no_digit(value: i32, cell: usize, shape: Shape) -> String {
    let values = shape.values();
    let board = match shape.is_ordinary() && shape.lowest() == 1 {
        true => format!("in a {0}x{0} grid", shape.side()),
        false => format!("is not from {} to {}", values.start(), values.end()),
    };
    format!("value {value} at {} {board}", shape.cell(cell))
}

fn blocks_of(shape: Shape) -> Vec<Vec<usize>> {
    let mut blocks = vec![Vec::new(); shape.area() / (shape.block_rows() * shape.block_columns())];
    (0..shape.area()).for_each(|cell| blocks[shape.block_of(shape.cell(cell))].push(cell));
    blocks
}

pub fn moved(shape: Shape, cell: usize, (down, right): (isize, isize)) -> Option<usize> {
    let cell = shape.cell(cell);
    shape.index_of(Cell::new(cell.row().checked_add_signed(down)?, cell.column().checked_add_signed(right)?))
}

/// The cells from this one to the edge, in equal steps.
pub fn ray(shape: Shape, start: usize, step: (isize, isize)) -> Vec<usize> {
    std::iter::successors(Some(start), |&cell| moved(shape, cell, step)).collect()
}

pub fn row_of(shape: Shape, cell: usize) -> Vec<usize> {
    ray(shape, cell - cell % shape.columns(), (0, 1))
}

pub fn column_of(shape: Shape, cell: usize) -> Vec<usize> {
    ray(shape, cell % shape.columns(), (1, 0))
}

fn diagonal(shape: Shape, is_rising: bool) -> Vec<usize> {
    if is_rising { ray(shape, shape.columns() - 1, (1, -1)) } else { ray(shape, 0, (1, 1)) }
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
