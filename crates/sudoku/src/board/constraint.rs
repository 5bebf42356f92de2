//! Rules beyond houses, as setters state them: cages, dots, lines and outside clues.

use std::fmt;
use std::sync::Arc;

use super::{Automaton, Shape};

/// One rule on some cells, which are positions in reading order. Digits may repeat unless the kind says otherwise.
///
/// A kind's numbers are as the setter wrote them, so on a board whose digits start at 0, a cage of two cells may total 1.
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
    /// Cells one or two steps apart fall in different [thirds](third_of) of the digits.
    Entropic,
    /// Cells fewer than this many steps apart differ modulo this.
    Modular(u8),
    /// Successive cells, or any earlier and later one, must be a pair of the table. It has an entry for each digit
    /// of the first cell and a bit for each of the second, both from the smallest up.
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
    /// The first digit of a row or column that is below one before it.
    HiddenSkyscraper(u8),
    /// The digit in the Nth cell of a row or column, where N is the first.
    NumberedRoom(u8),
    /// Each row and column, read from either end, is a number, and `rank - 1` of those are below this line's. The cells are
    /// the line's, and then the rest of the board.
    FullRank {
        rank: u8,
        may_tie: bool,
    },

    /// Distinct digits, with this total strictly between the smallest and the largest.
    Lunchbox(i32),
    /// The line can be cut into stretches that each have this total. A loop's first cut may be anywhere.
    SumLine {
        total: u8,
        is_loop: bool,
    },
    /// The cells are cut into groups of these lengths, which have equal totals.
    EqualSum(Vec<usize>),
    /// The first digit comes again N cells after the second, which holds N.
    ValueIndexing,
    /// Distinct digits, of which no selection has this total.
    RellikCage(i32),
    /// Distinct digits, as many odd as even, and as many low as high. A middle digit is neither, and does not appear.
    EqualityCage,
    /// These digits appear, each exactly as often as it is listed.
    ContainExact(Vec<u8>),
    /// Each `[count, digit]` says exactly how often that digit appears.
    LookAndSay(Vec<[u8; 2]>),
    /// The first digit is the number of different digits in the other cells.
    CountDistinct,
    /// Each digit says how many of the cells hold it.
    CountingCircles,

    /// No digit N is exactly N steps along rows and columns from another N. This and the next four are on every cell.
    AntiTaxicab,
    /// Every square of four cells has a low, a middle and a high digit.
    GlobalEntropy,
    /// Every square of four cells has all three remainders modulo 3.
    GlobalModular,
    /// Every 5 has a 1 just above it or a 9 just below it.
    DutchFlatmates,
    /// No two rows or columns are the same, read from either end.
    NoRankTies,

    /// The digits match the regular expression that the automaton was made from.
    Regex(Arc<Automaton>),
    /// The automaton accepts the line, which is cut into segments of these lengths.
    Automaton {
        automaton: Arc<Automaton>,
        name: String,
        lengths: Vec<usize>,
    },
    /// The cells take only these digits: a given or pencil marks, as a part of an alternative.
    OneOf(Vec<u8>),
    /// All the constraints of at least one alternative hold. The cells are all of theirs: see [`Constraint::either`].
    Or(Vec<Vec<Constraint>>),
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
    /// The most rows, columns and digits of a board with constraints: the solver keeps a cell's digits in 16 bits.
    pub const MAX_SIDE: usize = 16;

    pub fn new(kind: ConstraintKind, cells: impl IntoIterator<Item = usize>) -> Self {
        Self { kind, cells: cells.into_iter().collect() }
    }

    /// At least one of the alternatives holds. With none, the board has no solution.
    pub fn either(alternatives: Vec<Vec<Self>>) -> Self {
        let mut cells: Vec<usize> =
            alternatives.iter().flatten().flat_map(|part| part.cells.clone()).collect();
        cells.sort_unstable();
        cells.dedup();
        // Checks and solvers come to a constraint by its cells, so it needs one.
        if cells.is_empty() {
            cells.push(0);
        }
        Self { kind: ConstraintKind::Or(alternatives), cells }
    }

    /// The relation on every two cells that are one of these moves apart, as rows down and columns right.
    pub fn by_moves(relation: Relation, shape: Shape, moves: &[(usize, isize)]) -> Self {
        let width = shape.columns();
        let pair = |cell: usize, &(down, right): &(usize, isize)| {
            let (row, column) = (cell / width + down, (cell % width).checked_add_signed(right)?);
            (row < shape.rows() && column < width).then_some([cell, row * width + column])
        };
        let pairs = (0..shape.area()).flat_map(|cell| moves.iter().filter_map(move |step| pair(cell, step)));
        Self::new(ConstraintKind::Pairs(relation), pairs.flatten())
    }

    /// The relation on every two cells that share an edge.
    pub fn on_all_edges(relation: Relation, shape: Shape) -> Self {
        Self::by_moves(relation, shape, &[(0, 1), (1, 0)])
    }

    pub fn repeats_a_cell(&self) -> bool {
        (1..self.cells.len()).any(|i| self.cells[..i].contains(&self.cells[i]))
    }
}

impl ConstraintKind {
    /// Whether it is a rule of the whole board, and not a clue at one place.
    pub fn is_global(&self) -> bool {
        use Relation::{AntiKing, AntiKnight, NoRatio, NoXv, NonConsecutive};
        matches!(
            self,
            Self::Diagonal
                | Self::Pairs(AntiKnight | AntiKing | NonConsecutive | NoRatio(_) | NoXv)
                | Self::AntiTaxicab
                | Self::GlobalEntropy
                | Self::GlobalModular
                | Self::DutchFlatmates
                | Self::NoRankTies
        )
    }
}

/// 0 for a low digit, 1 for a middle one and 2 for a high one. There are as many low as high: of 1 to 8, three of each.
pub fn third_of(value: i32, shape: Shape) -> i32 {
    let outer = (shape.digits() as i32 + 1) / 3;
    let values = shape.values();
    i32::from(value >= values.start() + outer) + i32::from(value > values.end() - outer)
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
            Self::HiddenSkyscraper(_) => "hidden skyscraper",
            Self::NumberedRoom(_) => "numbered room",
            Self::FullRank { .. } => "full rank",
            Self::Lunchbox(_) => "lunchbox",
            Self::SumLine { .. } => "sum line",
            Self::EqualSum(_) => "equal sums",
            Self::ValueIndexing => "value indexer",
            Self::RellikCage(_) => "rellik cage",
            Self::EqualityCage => "equality cage",
            Self::ContainExact(_) => "exact digits",
            Self::LookAndSay(_) => "look-and-say cage",
            Self::CountDistinct => "count of distinct digits",
            Self::CountingCircles => "counting circles",
            Self::AntiTaxicab => "anti-taxicab",
            Self::GlobalEntropy => "global entropy",
            Self::GlobalModular => "global modularity",
            Self::DutchFlatmates => "Dutch flatmates",
            Self::NoRankTies => "ranks without ties",
            Self::Regex(_) => "regular expression",
            Self::Automaton { .. } => "automaton",
            Self::OneOf(_) => "candidates",
            Self::Or(_) => "alternatives",
        })
    }
}
