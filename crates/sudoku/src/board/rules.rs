//! Rules as data: a list of houses, each of which holds every digit once, and any constraints beside them.

use std::cmp::Ordering;
use std::fmt;
use std::sync::{Arc, LazyLock};

use xdoku_base::sort;

use super::{BoardError, Constraint, ConstraintKind, Relation, Shape};

/// What sort of house it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HouseKind {
    /// A row.
    Row,
    /// A column.
    Column,
    /// A block, or a jigsaw's region.
    Block,
    /// One of the two long diagonals.
    Diagonal,
    /// One of windoku's extra blocks.
    Window,
    /// The cells at one place in every block.
    DisjointGroup,
}

/// Cells that must all differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct House {
    kind: HouseKind,
    number: usize,
    cells: Vec<usize>,
}

impl House {
    /// What sort of house it is.
    pub fn kind(&self) -> HouseKind {
        self.kind
    }

    /// Its cells, as positions in reading order.
    pub fn cells(&self) -> &[usize] {
        &self.cells
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.kind {
            HouseKind::Row => "row",
            HouseKind::Column => "column",
            HouseKind::Block => "block",
            HouseKind::Diagonal => "diagonal",
            HouseKind::Window => "window",
            HouseKind::DisjointGroup => "disjoint group",
        };
        write!(f, "{kind} {}", self.number + 1)
    }
}

/// A rule for the whole board, beyond rows, columns and blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    /// Both long diagonals.
    Diagonal,
    /// Extra blocks, one cell in from the edge and one cell apart.
    Windoku,
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Cells a king's move apart differ.
    AntiKing,
    /// Cells that share an edge never differ by 1.
    NonConsecutive,
    /// Cells at the same place in their blocks differ.
    Disjoint,
}

xdoku_base::parse_by_name!(Variant, "variant");

impl Variant {
    /// Every variant.
    pub const ALL: &[Self] = &[
        Self::Diagonal,
        Self::Windoku,
        Self::AntiKnight,
        Self::AntiKing,
        Self::NonConsecutive,
        Self::Disjoint,
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Diagonal => "diagonal",
            Self::Windoku => "windoku",
            Self::AntiKnight => "anti-knight",
            Self::AntiKing => "anti-king",
            Self::NonConsecutive => "non-consecutive",
            Self::Disjoint => "disjoint",
        }
    }
}

/// How much there is to a set of rules. Whatever knows only houses matches on this, so that it can't overlook more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleFamily<'a> {
    /// Rows, columns and rectangular blocks.
    Plain,
    /// Other houses, which still treat all digits alike.
    Houses,
    /// Houses and these constraints, of which there is at least one.
    Constrained(&'a [Constraint]),
}

/// A shape, its houses, and any constraints such as cages. Cloning is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules(Arc<RuleSet>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct RuleSet {
    shape: Shape,
    jigsaw: bool,
    /// Rows, then columns, then blocks, then those of the variants.
    all: Vec<House>,
    /// For each cell, its houses as indices into `all`, in the same order.
    of_cell: Vec<Vec<usize>>,
    constraints: Vec<Constraint>,
}

impl Rules {
    /// The rules of the ordinary 9×9 puzzle.
    pub fn classic() -> Self {
        static CLASSIC: LazyLock<Rules> = LazyLock::new(|| Rules::new(Shape::CLASSIC));
        CLASSIC.clone()
    }

    /// Rows, columns and rectangular blocks.
    pub fn new(shape: Shape) -> Self {
        let cells = || (0..shape.area()).map(|index| shape.cell(index));
        let mut houses = partition(HouseKind::Row, shape, cells().map(|cell| cell.row()));
        houses.extend(partition(HouseKind::Column, shape, cells().map(|cell| cell.column())));
        houses.extend(partition(HouseKind::Block, shape, cells().map(|cell| shape.block_of(cell))));
        Self::from_houses(shape, false, houses, Vec::new())
    }

    /// These rules with a variant added.
    pub fn with_variant(&self, variant: Variant) -> Result<Self, BoardError> {
        let shape = self.shape();
        let side = self.shape().side();
        let (kind, extra): (_, Vec<Vec<usize>>) = match variant {
            Variant::Diagonal => {
                let falling = (0..side).map(|i| i * side + i).collect();
                let rising = (0..side).map(|i| i * side + side - 1 - i).collect();
                (HouseKind::Diagonal, vec![falling, rising])
            }
            Variant::Windoku => {
                let n = shape.block_rows();
                if n != shape.block_columns() {
                    return Err(BoardError::Unsupported("windoku needs square blocks".into()));
                }
                let starts = || (0..n - 1).map(|i| 1 + i * (n + 1));
                let window = |top, left| (0..side).map(|i| (top + i / n) * side + left + i % n).collect();
                let windows = starts().flat_map(|top| starts().map(move |left| window(top, left)));
                (HouseKind::Window, windows.collect())
            }
            Variant::Disjoint => {
                let (rows, columns) = (shape.block_rows(), shape.block_columns());
                let places =
                    (0..shape.area()).map(|cell| cell / side % rows * columns + cell % side % columns);
                let groups = partition(HouseKind::DisjointGroup, shape, places);
                (HouseKind::DisjointGroup, groups.into_iter().map(|group| group.cells).collect())
            }
            Variant::AntiKnight => {
                let moves = [(1, -2), (1, 2), (2, -1), (2, 1)];
                return self.with_constraints([Constraint::by_moves(Relation::AntiKnight, shape, &moves)]);
            }
            Variant::AntiKing => {
                return self.with_constraints([Constraint::by_moves(
                    Relation::AntiKing,
                    shape,
                    &[(1, -1), (1, 1)],
                )]);
            }
            Variant::NonConsecutive => {
                return self.with_constraints([Constraint::on_all_edges(Relation::NonConsecutive, shape)]);
            }
        };
        let mut houses = self.0.all.clone();
        houses.retain(|house| house.kind != kind);
        houses.extend(extra.into_iter().zip(0..).map(|(cells, number)| House { kind, number, cells }));
        sort::by_key(&mut houses, |house| house.kind as u8);
        Ok(Self::from_houses(shape, self.0.jigsaw, houses, self.0.constraints.clone()))
    }

    /// These rules with the blocks replaced by a jigsaw's regions. `map` labels every cell in reading order.
    pub fn with_regions<L: PartialEq + fmt::Display>(&self, map: &[L]) -> Result<Self, BoardError> {
        let shape = self.shape();
        let side = self.shape().side();
        let bad = |cause| Err(BoardError::Regions(cause));
        if map.len() != shape.area() {
            return bad(BoardError::CellCount(map.len(), shape.area()).to_string());
        }
        let mut houses = self.0.all.clone();
        let firsts: Vec<usize> = (0..map.len()).filter(|&cell| !map[..cell].contains(&map[cell])).collect();
        if firsts.len() != side {
            return bad(format!("{} regions, {side} expected", firsts.len()));
        }
        for (house, first) in houses[2 * side..].iter_mut().zip(firsts) {
            let label = &map[first];
            house.cells = (0..map.len()).filter(|&cell| map[cell] == *label).collect();
            if house.cells.len() != side {
                return bad(format!("region {label} has {} cells, {side} expected", house.cells.len()));
            }
            if !shape.is_connected(&house.cells) {
                return bad(format!("region {label} is in pieces"));
            }
        }
        Ok(Self::from_houses(shape, true, houses, self.0.constraints.clone()))
    }

    /// These rules with more constraints. Their order does not matter, nor does a repeat.
    pub(crate) fn with_constraints(
        &self,
        more: impl IntoIterator<Item = Constraint>,
    ) -> Result<Self, BoardError> {
        let mut rules = RuleSet::clone(&self.0);
        for constraint in more {
            constraint.fit(rules.shape)?;
            rules.constraints.push(constraint);
        }
        sort::ascending(&mut rules.constraints);
        rules.constraints.dedup();
        Ok(Self(Arc::new(rules)))
    }

    fn from_houses(shape: Shape, jigsaw: bool, all: Vec<House>, constraints: Vec<Constraint>) -> Self {
        let mut of_cell = vec![Vec::new(); shape.area()];
        for (index, house) in all.iter().enumerate() {
            house.cells.iter().for_each(|&cell| of_cell[cell].push(index));
        }
        Self(Arc::new(RuleSet { shape, jigsaw, all, of_cell, constraints }))
    }

    /// The size of the board.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.0.shape
    }

    /// Rows, then columns, then blocks, then the houses of any variants.
    pub fn houses(&self) -> &[House] {
        &self.0.all
    }

    /// Whether these are the rules of the ordinary 9×9 puzzle.
    #[inline]
    pub fn is_classic(&self) -> bool {
        self.shape() == Shape::CLASSIC && self.is_plain()
    }

    /// Whether there is more to them than [houses](Self::houses): cages, lines, dots and the like.
    #[inline]
    pub fn has_constraints(&self) -> bool {
        !self.0.constraints.is_empty()
    }

    /// Whether some constraint is a clue of one puzzle, such as a cage, and not a [`Variant`] for the whole board.
    #[doc(hidden)]
    pub fn has_own_clues(&self) -> bool {
        use Relation::{AntiKing, AntiKnight, NonConsecutive};
        let is_variant = |constraint: &Constraint| {
            matches!(
                constraint.kind,
                ConstraintKind::Diagonal | ConstraintKind::Pairs(AntiKnight | AntiKing | NonConsecutive)
            )
        };
        !self.constraints().iter().all(is_variant)
    }

    /// Its cages, lines, dots and the like.
    #[doc(hidden)]
    #[inline]
    pub fn constraints(&self) -> &[Constraint] {
        &self.0.constraints
    }

    /// How much there is to them.
    #[doc(hidden)]
    #[inline]
    pub fn family(&self) -> RuleFamily<'_> {
        match self.constraints() {
            [] if !self.0.jigsaw && self.0.all.len() == 3 * self.shape().side() => RuleFamily::Plain,
            [] => RuleFamily::Houses,
            constraints => RuleFamily::Constrained(constraints),
        }
    }

    /// Whether they are just rows, columns and rectangular blocks.
    #[doc(hidden)]
    #[inline]
    pub fn is_plain(&self) -> bool {
        matches!(self.family(), RuleFamily::Plain)
    }

    /// Whether the blocks are a jigsaw's regions.
    pub fn is_jigsaw(&self) -> bool {
        self.0.jigsaw
    }

    /// An arbitrary order that agrees with `==`.
    pub(super) fn order(&self, other: &Self) -> Ordering {
        fn houses(rules: &Rules) -> impl Iterator<Item = (u8, &[usize])> {
            rules.houses().iter().map(|house| (house.kind as u8, house.cells()))
        }
        let outline = |rules: &Self| (rules.shape().block_rows(), rules.is_jigsaw());
        if self == other {
            return Ordering::Equal;
        }
        outline(self)
            .cmp(&outline(other))
            .then_with(|| houses(self).cmp(houses(other)))
            .then_with(|| self.constraints().cmp(other.constraints()))
    }

    /// Indices into [`Self::houses`]: the cell's row, column and block, then any others.
    pub(crate) fn houses_of(&self, cell: usize) -> &[usize] {
        &self.0.of_cell[cell]
    }

    /// The number of the cell's block or region, from 0.
    pub(crate) fn block_of(&self, cell: usize) -> usize {
        self.0.all[self.houses_of(cell)[2]].number
    }
}

/// The houses that group the cells by `numbers`.
fn partition(kind: HouseKind, shape: Shape, numbers: impl Iterator<Item = usize>) -> Vec<House> {
    let mut houses: Vec<_> =
        (0..shape.side()).map(|number| House { kind, number, cells: Vec::new() }).collect();
    numbers.enumerate().for_each(|(cell, number)| houses[number].cells.push(cell));
    houses
}
