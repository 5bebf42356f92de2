//! Rules beyond houses, as setters state them: cages, dots, lines and outside clues.

use std::fmt;

use super::{BoardError, Shape};

/// One rule on some cells, which are positions in reading order. Digits may repeat unless the kind says otherwise.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Constraint {
    pub kind: ConstraintKind,
    pub cells: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ConstraintKind {
    /// Distinct digits with this total, if any. A cell that is listed twice counts twice.
    Cage(Option<i32>),
    /// Distinct digits.
    ExtraRegion,
    /// Distinct digits on one long diagonal, from the top row down.
    Diagonal,
    Odd,
    Even,

    /// The cells go in twos, and each two keep the relation.
    Pairs(Relation),
    /// The first cell is below each of the others.
    Minimum,
    /// The first cell is above each of the others.
    Maximum,

    /// Rises strictly from the first cell.
    Thermometer,
    /// Never falls.
    SlowThermometer,
    /// Successive cells differ by at least this.
    Whisper(u8),
    /// Distinct consecutive digits, in any order.
    Renban,
    /// Any two cells differ by at least 2.
    Nabner,
    Palindrome,
    /// The inner cells lie strictly between the ends.
    Between,
    /// The ends differ by at least this, and the inner cells lie outside their closed range.
    Lockout(u8),
    /// Cells one or two steps apart fall in different thirds of the digits.
    Entropic,
    /// Cells fewer than this many steps apart differ modulo this.
    Modular(u8),
    /// Successive cells, or any earlier and later one, must be a pair of the table: bit `b - 1` of entry `a - 1`.
    Table {
        allowed: Vec<u16>,
        all_pairs: bool,
    },

    /// This many first cells spell a decimal number, which the others total.
    Arrow {
        circle: usize,
    },
    /// The inner cells total the two ends.
    DoubleArrow,
    /// The line is cut into stretches of these lengths, which have equal totals.
    RegionSum(Vec<usize>),
    /// Cells equally far from the middle have one total, which is the middle cell if there is one.
    Zipper,
    /// The cells have this total, each times its factor.
    Sum {
        total: i32,
        factors: Vec<i32>,
    },

    /// These digits appear, each at least as often as it is listed.
    Quadruple(Vec<u8>),
    /// The cells are cut into this many equal parts, which hold the same digits in any order.
    SameDigits(usize),
    /// A digit `v` in the first cell puts this digit in the `v`th of the others.
    Indexer(u8),

    /// The total of a diagonal, listed from the clue inwards as the next three are.
    LittleKiller(i32),
    /// The total of a row or column strictly between its smallest and its largest digit.
    Sandwich(i32),
    /// The total of the first X cells of a row or column, where X is the first.
    XSum(i32),
    /// How many cells of a row or column are above all before them.
    Skyscraper(u8),
}

/// What two cells must be to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Relation {
    /// They differ, being a knight's move apart.
    AntiKnight,
    /// They differ, being a king's move apart.
    AntiKing,
    /// A white dot.
    Difference(u8),
    /// A black dot.
    Ratio(u8),
    /// An X or a V.
    Total(u8),
    /// The first is the greater.
    Greater,
    /// They are equal, being clones.
    Clone,
    /// They do not differ by 1.
    NonConsecutive,
    /// They are not in this ratio.
    NoRatio(u8),
    /// They total neither 5 nor 10.
    NoXv,
}

impl Constraint {
    /// The largest side of a board with constraints: the solver keeps a cell's digits in 16 bits.
    pub const MAX_SIDE: usize = 16;
    /// The most cells that one may list, and the most that a total or a factor may be. No sum can then overflow.
    const MAX_CELLS: usize = 4096;
    const MAX_NUMBER: u32 = 1_000_000;
    const MAX_FACTOR: u32 = 10_000;

    pub fn new(kind: ConstraintKind, cells: impl IntoIterator<Item = usize>) -> Self {
        Self { kind, cells: cells.into_iter().collect() }
    }

    /// The relation on every two cells that are one of these moves apart, as rows down and columns right.
    pub fn by_moves(relation: Relation, shape: Shape, moves: &[(usize, isize)]) -> Self {
        let side = shape.side();
        let pair = |cell: usize, &(down, right): &(usize, isize)| {
            let (row, column) = (cell / side + down, (cell % side).checked_add_signed(right)?);
            (row < side && column < side).then_some([cell, row * side + column])
        };
        let pairs = (0..shape.area()).flat_map(|cell| moves.iter().filter_map(move |step| pair(cell, step)));
        Self::new(ConstraintKind::Pairs(relation), pairs.flatten())
    }

    /// The relation on every two cells that share an edge.
    pub fn on_all_edges(relation: Relation, shape: Shape) -> Self {
        Self::by_moves(relation, shape, &[(0, 1), (1, 0)])
    }

    /// Whether it makes sense on this board. Checks and solvers rely on that.
    pub(super) fn fit(&self, shape: Shape) -> Result<(), BoardError> {
        let side = shape.side();
        let count = self.cells.len();
        let bad = |cause: &str| Err(BoardError::Constraint(format!("{} {cause}", self.kind)));
        let is_line = || {
            let along = |place: fn(usize, usize) -> usize| {
                self.cells.iter().all(|&cell| place(cell, side) == place(self.cells[0], side))
            };
            count == side
                && !self.repeats_a_cell()
                && (along(|cell, side| cell / side) || along(|cell, side| cell % side))
        };
        let is_digit = |digit: &u8| (1..=side).contains(&usize::from(*digit));
        let is_small = |number: &i32| number.unsigned_abs() <= Self::MAX_NUMBER;
        if side > Self::MAX_SIDE {
            return bad(&format!("needs a side of at most {}", Self::MAX_SIDE));
        } else if count == 0 || count > Self::MAX_CELLS {
            return bad(&format!("has {count} cells"));
        } else if self.cells.iter().any(|&cell| cell >= shape.area()) {
            return bad("has a cell off the board");
        }
        let fits = match &self.kind {
            ConstraintKind::Cage(total) => total.iter().all(is_small),
            ConstraintKind::LittleKiller(total) => is_small(total),
            ConstraintKind::Sum { total, factors } => {
                is_small(total)
                    && factors.len() == count
                    && factors.iter().all(|factor| factor.unsigned_abs() <= Self::MAX_FACTOR)
            }
            ConstraintKind::Pairs(Relation::Ratio(0) | Relation::NoRatio(0)) | ConstraintKind::Modular(0) => {
                false
            }
            ConstraintKind::Pairs(_) => count.is_multiple_of(2),
            ConstraintKind::Between | ConstraintKind::Lockout(_) | ConstraintKind::DoubleArrow => count >= 2,
            ConstraintKind::Entropic => side.is_multiple_of(3),
            ConstraintKind::Table { allowed, .. } => allowed.len() == side,
            ConstraintKind::Arrow { circle } => {
                (1..=4).contains(circle) && *circle < count && (*circle == 1 || side <= 9)
            }
            ConstraintKind::RegionSum(lengths) => {
                !lengths.contains(&0) && lengths.iter().sum::<usize>() == count
            }
            ConstraintKind::Quadruple(digits) => digits.iter().all(is_digit),
            ConstraintKind::SameDigits(parts) => *parts > 0 && count.is_multiple_of(*parts),
            ConstraintKind::Indexer(digit) => is_digit(digit) && count == side + 1,
            ConstraintKind::Sandwich(_) | ConstraintKind::XSum(_) | ConstraintKind::Skyscraper(_) => {
                is_line()
            }
            ConstraintKind::ExtraRegion
            | ConstraintKind::Diagonal
            | ConstraintKind::Odd
            | ConstraintKind::Even
            | ConstraintKind::Minimum
            | ConstraintKind::Maximum => true,
            ConstraintKind::Thermometer
            | ConstraintKind::SlowThermometer
            | ConstraintKind::Whisper(_)
            | ConstraintKind::Palindrome
            | ConstraintKind::Modular(_)
            | ConstraintKind::Zipper => true,
            ConstraintKind::Renban | ConstraintKind::Nabner => true,
        };
        if fits {
            Ok(())
        } else {
            bad(&format!("at {} does not fit: it needs {}", shape.cell(self.cells[0]), self.kind.needs()))
        }
    }

    pub fn repeats_a_cell(&self) -> bool {
        (1..self.cells.len()).any(|i| self.cells[..i].contains(&self.cells[i]))
    }
}

impl ConstraintKind {
    /// What [`Constraint::fit`] asks of it.
    fn needs(&self) -> &'static str {
        match self {
            Self::Sum { .. } => "a small total, and a small factor for each cell",
            Self::Cage(_) | Self::LittleKiller(_) => "a total of at most a million",
            Self::Pairs(_) | Self::Modular(_) => {
                "a number above 0, and whole pairs of cells if it binds pairs"
            }
            Self::Between | Self::Lockout(_) | Self::DoubleArrow => "two ends",
            Self::Entropic => "a side that is a multiple of 3",
            Self::Arrow { .. } => "a shaft, and a circle of one cell or, up to 9x9, a pill of at most four",
            Self::Quadruple(_) | Self::Indexer(_) | Self::Table { .. } => "digits of the board",
            Self::Sandwich(_) | Self::XSum(_) | Self::Skyscraper(_) => "a whole row or column",
            _ => "its cells to fall into whole parts",
        }
    }
}

impl fmt::Display for ConstraintKind {
    /// Its name.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Cage(_) => "cage",
            Self::ExtraRegion => "extra region",
            Self::Diagonal => "diagonal",
            Self::Odd => "odd cell",
            Self::Even => "even cell",
            Self::Pairs(Relation::AntiKnight) => "anti-knight",
            Self::Pairs(Relation::AntiKing) => "anti-king",
            Self::Pairs(Relation::Difference(_)) => "white dot",
            Self::Pairs(Relation::Ratio(_)) => "black dot",
            Self::Pairs(Relation::Total(_)) => "XV",
            Self::Pairs(Relation::Greater) => "inequality",
            Self::Pairs(Relation::Clone) => "clone",
            Self::Pairs(Relation::NonConsecutive) => "non-consecutive",
            Self::Pairs(Relation::NoRatio(_)) => "negative ratio",
            Self::Pairs(Relation::NoXv) => "negative XV",
            Self::Minimum => "minimum",
            Self::Maximum => "maximum",
            Self::Thermometer => "thermometer",
            Self::SlowThermometer => "slow thermometer",
            Self::Whisper(_) => "whisper",
            Self::Renban => "renban",
            Self::Nabner => "nabner",
            Self::Palindrome => "palindrome",
            Self::Between => "between line",
            Self::Lockout(_) => "lockout line",
            Self::Entropic => "entropic line",
            Self::Modular(_) => "modular line",
            Self::Table { .. } => "table of pairs",
            Self::Arrow { .. } => "arrow",
            Self::DoubleArrow => "double arrow",
            Self::RegionSum(_) => "region sum line",
            Self::Zipper => "zipper",
            Self::Sum { .. } => "sum",
            Self::Quadruple(_) => "quadruple",
            Self::SameDigits(_) => "same digits",
            Self::Indexer(_) => "indexer",
            Self::LittleKiller(_) => "little killer",
            Self::Sandwich(_) => "sandwich",
            Self::XSum(_) => "X-sum",
            Self::Skyscraper(_) => "skyscraper",
        })
    }
}
