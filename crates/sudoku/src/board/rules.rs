//! Rules as data: a list of houses, none of which holds a digit twice, and any constraints beside them.

use std::cmp::Ordering;
use std::fmt;
use std::sync::{Arc, LazyLock};

use xdoku_base::sort;

use super::{BoardError, Cell, Constraint, ConstraintKind, Relation, Shape};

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

/// Cells that must all differ. They hold every digit once, unless the board has more digits than the house has cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct House {
    kind: HouseKind,
    number: usize,
    /// Among overlapping grids, the first that has this row or column.
    grid: Option<usize>,
    cells: Vec<usize>,
}

impl House {
    fn new(kind: HouseKind, number: usize, cells: Vec<usize>) -> Self {
        Self { kind, number, grid: None, cells }
    }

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
        write!(f, "{kind} {}", self.number + 1)?;
        self.grid.map_or(Ok(()), |grid| write!(f, " of grid {}", grid + 1))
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
    /// Rows, columns and rectangular blocks, on an [ordinary](Shape::is_ordinary) board.
    Plain,
    /// Other houses or another shape, which still treat all digits alike.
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
    /// The shape is ordinary, and the houses are just its rows, columns and blocks.
    has_plain_houses: bool,
    /// They are those of the 9×9 board. That is asked about nearly every puzzle.
    has_classic_houses: bool,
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
        let mut houses = lines(HouseKind::Row, shape);
        houses.extend(lines(HouseKind::Column, shape));
        houses.extend(partition(
            HouseKind::Block,
            (0..shape.area()).map(|cell| shape.block_of(shape.cell(cell))),
        ));
        Self::from_houses(shape, false, houses, Vec::new())
    }

    /// No rule at all: any digit may go in any cell, until constraints say otherwise.
    #[doc(hidden)]
    pub fn without_houses(shape: Shape) -> Self {
        Self::from_houses(shape, false, Vec::new(), Vec::new())
    }

    /// These rules with a variant added.
    pub fn with_variant(&self, variant: Variant) -> Result<Self, BoardError> {
        let shape = self.shape();
        let side = shape.columns();
        let fits = match variant {
            _ if shape.is_overlapping() => false,
            Variant::Diagonal => shape.rows() == shape.columns(),
            Variant::Windoku => shape.is_ordinary(),
            Variant::Disjoint => shape.area() <= shape.digits() * shape.block_rows() * shape.block_columns(),
            _ => true,
        };
        if !fits {
            return Err(self.refusal(variant.name()));
        }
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
                let groups = partition(HouseKind::DisjointGroup, places);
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
        houses.extend(extra.into_iter().zip(0..).map(|(cells, number)| House::new(kind, number, cells)));
        sort::by_key(&mut houses, |house| house.kind as u8);
        Ok(Self::from_houses(shape, self.0.jigsaw, houses, self.0.constraints.clone()))
    }

    /// These rules with the blocks replaced by a jigsaw's regions. `map` labels every cell in reading order.
    pub fn with_regions<L: PartialEq + fmt::Display>(&self, map: &[L]) -> Result<Self, BoardError> {
        let shape = self.shape();
        let bad = |cause| Err(BoardError::Regions(cause));
        if shape.is_overlapping() || !self.has_houses() {
            return Err(self.refusal("a jigsaw"));
        } else if map.len() != shape.area() {
            return bad(BoardError::CellCount(map.len(), shape.area()).to_string());
        }
        let firsts: Vec<usize> = (0..map.len()).filter(|&cell| !map[..cell].contains(&map[cell])).collect();
        let size =
            if shape.is_ordinary() { shape.side() } else { shape.digits().min(shape.area() / firsts.len()) };
        if firsts.len() * size != shape.area() {
            return bad(format!("{} regions, {} expected", firsts.len(), shape.area().div_ceil(size)));
        }
        let mut houses = self.0.all.clone();
        houses.retain(|house| house.kind != HouseKind::Block);
        for (number, first) in firsts.into_iter().enumerate() {
            let label = &map[first];
            let cells: Vec<usize> = (0..map.len()).filter(|&cell| map[cell] == *label).collect();
            if cells.len() != size {
                return bad(format!("region {label} has {} cells, {size} expected", cells.len()));
            }
            if !shape.is_connected(&cells) {
                return bad(format!("region {label} is in pieces"));
            }
            houses.push(House::new(HouseKind::Block, number, cells));
        }
        sort::by_key(&mut houses, |house| house.kind as u8);
        Ok(Self::from_houses(shape, true, houses, self.0.constraints.clone()))
    }

    /// These rules with more constraints. Their order does not matter, nor does a repeat.
    pub(crate) fn with_constraints(
        &self,
        more: impl IntoIterator<Item = Constraint>,
    ) -> Result<Self, BoardError> {
        let mut rules = RuleSet::clone(&self.0);
        for constraint in more {
            if rules.shape.is_overlapping() {
                return Err(self.refusal(&constraint.kind.to_string()));
            }
            constraint.fit(rules.shape)?;
            rules.constraints.push(constraint);
        }
        sort::ascending(&mut rules.constraints);
        rules.constraints.dedup();
        Ok(Self(Arc::new(rules)))
    }

    fn refusal(&self, rule: &str) -> BoardError {
        BoardError::Unsupported(format!("{rule} is not defined for {}", self.shape().description()))
    }

    fn from_houses(shape: Shape, jigsaw: bool, all: Vec<House>, constraints: Vec<Constraint>) -> Self {
        let mut of_cell = vec![Vec::new(); shape.area()];
        for (index, house) in all.iter().enumerate() {
            house.cells.iter().for_each(|&cell| of_cell[cell].push(index));
        }
        let has_plain_houses = shape.is_ordinary() && !jigsaw && all.len() == 3 * shape.side();
        let has_classic_houses = has_plain_houses && shape == Shape::CLASSIC;
        Self(Arc::new(RuleSet {
            shape,
            jigsaw,
            has_plain_houses,
            has_classic_houses,
            all,
            of_cell,
            constraints,
        }))
    }

    /// The same houses with just these constraints, which are known to fit the board.
    pub(crate) fn with_only(&self, constraints: impl IntoIterator<Item = Constraint>) -> Self {
        let mut rules = RuleSet::clone(&self.0);
        rules.constraints = constraints.into_iter().collect();
        sort::ascending(&mut rules.constraints);
        Self(Arc::new(rules))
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

    /// Those of one kind.
    #[doc(hidden)]
    pub fn houses_of_kind(&self, kind: HouseKind) -> impl Iterator<Item = &House> + Clone {
        self.0.all.iter().filter(move |house| house.kind == kind)
    }

    /// Those of the variants.
    #[doc(hidden)]
    pub fn extra_houses(&self) -> &[House] {
        let is_basic =
            |house: &House| matches!(house.kind, HouseKind::Row | HouseKind::Column | HouseKind::Block);
        &self.0.all[self.0.all.partition_point(is_basic)..]
    }

    /// Whether it has rows, columns and blocks, as all but [`Self::without_houses`] do.
    #[doc(hidden)]
    pub fn has_houses(&self) -> bool {
        self.0.all.first().is_some_and(|house| house.kind == HouseKind::Row)
    }

    /// Whether a house has a cell for every digit, and so must hold each.
    #[doc(hidden)]
    #[inline]
    pub fn is_complete(&self, house: &House) -> bool {
        house.cells.len() == self.shape().digits()
    }

    /// Whether some house is not [complete](Self::is_complete).
    #[doc(hidden)]
    pub fn has_short_houses(&self) -> bool {
        !self.shape().is_ordinary() && !self.0.all.iter().all(|house| self.is_complete(house))
    }

    /// Whether these are the rules of the ordinary 9×9 puzzle.
    #[inline]
    pub fn is_classic(&self) -> bool {
        self.0.has_classic_houses && !self.has_constraints()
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
            [] if self.0.has_plain_houses => RuleFamily::Plain,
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
        let outline = |rules: &Self| (rules.shape(), rules.is_jigsaw());
        if self == other {
            return Ordering::Equal;
        }
        outline(self)
            .cmp(&outline(other))
            .then_with(|| houses(self).cmp(houses(other)))
            .then_with(|| self.constraints().cmp(other.constraints()))
    }

    /// Indices into [`Self::houses`]: the cell's rows, columns and block, then any others.
    pub(crate) fn houses_of(&self, cell: usize) -> &[usize] {
        &self.0.of_cell[cell]
    }

    /// The number of the cell's block or region, from 0.
    pub(crate) fn block_of(&self, cell: usize) -> usize {
        let mut houses = self.houses_of(cell).iter().map(|&house| &self.0.all[house]);
        houses.find(|house| house.kind == HouseKind::Block).map_or(0, |block| block.number)
    }
}

/// The rows or the columns of every grid. Each has the number of the board's row or column that it lies in.
fn lines(kind: HouseKind, shape: Shape) -> Vec<House> {
    let (rows, columns) = shape.layout().grid_size();
    let mut houses: Vec<House> = Vec::new();
    for (grid, &(top, left)) in shape.layout().corners().iter().enumerate() {
        let (numbers, along) = match kind {
            HouseKind::Row => (top..top + rows, left..left + columns),
            _ => (left..left + columns, top..top + rows),
        };
        for number in numbers {
            let cell = |i| if kind == HouseKind::Row { Cell::new(number, i) } else { Cell::new(i, number) };
            let cells: Vec<usize> = along.clone().filter_map(|i| shape.index_of(cell(i))).collect();
            // The grids of a butterfly share whole lines.
            if grid == 0 || houses.iter().all(|house| house.cells != cells) {
                houses.push(House { kind, number, grid: shape.is_overlapping().then_some(grid), cells });
            }
        }
    }
    houses
}

/// The houses that group the cells by `keys`, numbered in the order of those.
fn partition(kind: HouseKind, keys: impl Iterator<Item = usize>) -> Vec<House> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for (cell, key) in keys.enumerate() {
        groups.resize(groups.len().max(key + 1), Vec::new());
        groups[key].push(cell);
    }
    groups.retain(|cells| !cells.is_empty());
    groups.into_iter().enumerate().map(|(number, cells)| House::new(kind, number, cells)).collect()
}
