//! Why there is no board, or no new puzzle.

use crate::board::Cell;
use crate::rate::{Band, Grade};

/// Why a board can't be built, or a question about it can't be answered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    /// The side is outside the supported range.
    #[error("a side of {0} is outside the limits, 4 to 49")]
    Side(usize),
    /// The number of cells (first) is not the board's (second).
    #[error("{0} cells, {1} expected")]
    CellCount(usize, usize),
    /// A cell holds a number (second) larger than the side (third).
    #[error("value {1} at {0} in a {2}x{2} grid")]
    Digit(Cell, u8, usize),
    /// A jigsaw map does not cut the board into equal, connected regions.
    #[error("bad region map: {0}")]
    Regions(String),
    /// A cage, a line or another constraint does not fit the board.
    #[error("{0}")]
    Constraint(String),
    /// A list of symbols can't stand for the digits.
    #[error("{0}")]
    Symbols(String),
    /// The operation is not defined for this board.
    #[error("{0}")]
    Unsupported(String),
    /// The text is not a board.
    #[error("{0}")]
    Text(String),
    /// No new puzzle was made.
    #[error(transparent)]
    Generate(GenerateError),
    /// The engine's cancel flag was set before the board was finished.
    #[error("cancelled")]
    Cancelled,
}

impl From<GenerateError> for BoardError {
    fn from(error: GenerateError) -> Self {
        match error {
            GenerateError::Cancelled => Self::Cancelled,
            error => Self::Generate(error),
        }
    }
}

/// Why a [`Generator`](crate::make::Generator) made no puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The rules contradict each other.
    #[error("no full grid follows these rules")]
    NoGrid,
    /// The symmetry, the random regions, the clues or the ratings are not defined for the board.
    #[error("{0}")]
    Unfit(String),
    /// None of the random maps that were tried has a solution.
    #[error("no jigsaw with a solution turned up for this size and these rules")]
    NoJigsaw,
    /// Random regions were asked of a board that is a jigsaw already.
    #[error("the board has its regions already, so they can't be random")]
    HasRegions,
    /// No puzzle has the number of givens that was asked for. It has from the first to the second.
    #[error("a puzzle with one solution has {0} to {1} givens")]
    Givens(usize, usize),
    /// The symmetry allows none of the numbers of givens.
    #[error("no puzzle with this symmetry has that many givens")]
    AsymmetricGivens,
    /// In this many tries, no puzzle had few enough givens.
    #[error("no such puzzle turned up in {0} tries: allow more givens")]
    TooFewGivens(usize),
    /// A pattern was given beside a symmetry, a spread or another number of givens.
    #[error("a pattern settles the givens and their symmetry")]
    PatternConflict,
    /// The pattern's number of cells (first) is not the board's (second).
    #[error("the pattern has {0} cells, {1} expected")]
    PatternSize(usize, usize),
    /// The pattern has fewer givens (first) than any puzzle (second).
    #[error("the pattern has {0} givens, and one solution needs {1} or more")]
    PatternTooSparse(usize, usize),
    /// The pattern leaves two `rows` or `columns` of a band empty. They count from 1.
    #[error("no puzzle on this pattern has one solution: {0} {1} and {2} are empty, and could change places")]
    PatternEmptyLines(&'static str, usize, usize),
    /// The pattern's rules have one solution whatever the givens, as those of a finished killer do.
    #[error(
        "the pattern's own clues leave it one solution, so there is no new puzzle to make: a pattern keeps its cages, \
         lines and dots, and only its givens change"
    )]
    PatternSettled,
    /// None of this many boards on the pattern had one solution.
    #[error(
        "no puzzle with one solution turned up on this pattern in {0} tries: add cells, or spread them more evenly"
    )]
    PatternExhausted(usize),
    /// None of this many full grids (second) gave a puzzle with clues of this kind (first).
    #[error("no such {0} puzzle turned up on {1} grids: ask for other ratings, givens or symmetry")]
    NoClues(&'static str, usize),
    /// The band lies between the ratings of the techniques.
    #[error("no technique is rated {0}: ask for a wider range")]
    EmptyBand(Band),
    /// No puzzle that was tried had a rating in the band.
    #[error("no puzzle rated {band} turned up in {tries} tries: {}", advice(*band, *givens))]
    BandMissed {
        /// The ratings that were asked for.
        band: Band,
        /// The puzzles that were tried.
        tries: usize,
        /// Their number of givens, if a spread or a pattern fixed it.
        givens: Option<usize>,
    },
    /// The board has no more puzzles that differ from those made so far.
    #[error("only {made} distinct {} turned up, and then {repeats} repeats: ask for fewer", plural(*made))]
    Exhausted {
        /// The puzzles that were made.
        made: u64,
        /// The repeats in a row that followed.
        repeats: u64,
    },
    /// The time ran out.
    #[error("timeout")]
    Timeout,
    /// The engine's cancel flag was set.
    #[error("cancelled")]
    Cancelled,
}

fn advice(band: Band, givens: Option<usize>) -> String {
    match givens {
        Some(givens) => format!("none with {givens} givens was, so ask for other givens or a wider range"),
        None if band.max().grade() < Grade::Hard => {
            "easy puzzles need more givens, so ask for those and spread them".into()
        }
        None => "such puzzles are too rare, so ask for a wider range".into(),
    }
}

fn plural(count: u64) -> &'static str {
    if count == 1 { "puzzle" } else { "puzzles" }
}
