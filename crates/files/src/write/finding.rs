//! What a question found about one record, in terms that every format knows.

use std::borrow::Cow;

use xdoku_sudoku::board::{Cell, Grid};
use xdoku_sudoku::rate::Grade;
use xdoku_sudoku::solve::Verdict;

use super::plain::Plain;

/// What was found about one record. Each format takes the parts that it shows.
#[derive(Default)]
pub struct Finding<'a> {
    /// The word for the `verdict` column.
    pub verdict: Option<&'static str>,
    /// The word that the summary counts it under. `None` if more follows about the same record.
    pub tally: Option<&'static str>,
    /// Whether the answer is not the hoped-for one.
    pub is_negative: bool,
    /// Whether it is left out of the output, as a filter leaves out the records that it drops.
    pub is_dropped: bool,
    /// What makes it a bad record, though it could be read.
    pub flaw: Option<Flaw>,
    /// A puzzle that takes the place of the record's.
    pub puzzle: Option<Grid<'a>>,
    /// The board for the `solution` column.
    pub solution: Option<Grid<'a>>,
    /// The values of the schema's own columns, in order. Those that are left off are missing.
    pub values: Vec<Value<'a>>,
    /// What a format without fields shows.
    pub shown: Shown<'a>,
    /// The puzzle's grade, for a printed page.
    pub grade: Option<Grade>,
    /// What a printed page says under the board.
    pub caption: Option<String>,
    /// The guesses that it takes to tell whether the puzzle is unique, for a table that asks for them.
    pub guesses: Option<u64>,
}

/// What a format without fields shows of a [`Finding`].
#[derive(Default)]
pub enum Shown<'a> {
    /// Its verdict.
    #[default]
    Verdict,
    /// Its solution.
    Solution,
    /// Its puzzle, or else the record's.
    Puzzle,
    /// The record's puzzle, and on a line the fields that it came with.
    Record,
    /// Whatever this function adds. It is called only if the format has no fields.
    With(Box<dyn Fn(&mut Plain) + 'a>),
}

impl<'a> Shown<'a> {
    /// Shows whatever `show` adds.
    pub fn with(show: impl Fn(&mut Plain) + 'a) -> Self {
        Self::With(Box::new(show))
    }
}

/// A reason to call a readable record bad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// Its givens clash, or break a constraint.
    Clash,
    /// The solver's solution of it is wrong.
    WrongSolution,
    /// Its answer is graded, but its cells are tokens or classes in place of digits.
    MiscodedAnswer,
    /// Its stored answer should be passed on, but is not a board of digits.
    LostAnswer,
}

impl<'a> Finding<'a> {
    /// A hoped-for answer that is written and counted as this word.
    #[inline(always)]
    pub fn of(word: &'static str) -> Self {
        Self { verdict: Some(word), tally: Some(word), ..Self::default() }
    }

    /// What `describe` makes of an answer. A record that has none is written as the verdict that says why.
    #[inline(always)]
    pub fn or_verdict<T>(outcome: &'a Result<T, Verdict>, describe: impl FnOnce(&'a T) -> Self) -> Self {
        match outcome {
            Ok(answer) => describe(answer),
            Err(verdict) => Self::unanswered(*verdict),
        }
    }

    fn unanswered(verdict: Verdict) -> Self {
        let flaw = (verdict == Verdict::Invalid).then_some(Flaw::Clash);
        Self { is_negative: true, flaw, ..Self::of(verdict.name()) }
    }

    /// Its solution, with nothing copied.
    #[inline]
    pub fn solution(&self) -> Option<Grid<'_>> {
        self.solution.as_ref().map(Grid::borrowed)
    }

    /// Its puzzle, with nothing copied.
    #[inline]
    pub fn puzzle(&self) -> Option<Grid<'_>> {
        self.puzzle.as_ref().map(Grid::borrowed)
    }

    #[inline(always)]
    pub(super) fn show(&self, plain: &mut Plain) {
        match (&self.shown, &self.solution, &self.puzzle) {
            (Shown::Verdict, ..) | (Shown::Solution, None, _) => plain.text(self.verdict.unwrap_or_default()),
            (Shown::Solution, Some(solution), _) => plain.solution(solution),
            (Shown::Puzzle, _, Some(puzzle)) => plain.puzzle(puzzle),
            (Shown::Puzzle, _, None) => plain.own_puzzle(),
            (Shown::Record, ..) => plain.record(),
            (Shown::With(show), ..) => show(plain),
        }
    }
}

/// The value in one column of one record.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Value<'a> {
    /// None.
    #[default]
    Missing,
    /// Words of ours.
    Text(Cow<'a, str>),
    /// An exact number.
    Number(u64),
    /// A number that reached its limit, written as `>=N`.
    AtLeast(u64),
    /// A board, written in the record's symbols.
    Board(Grid<'a>),
    /// A board, written in the default symbols so that it can be compared between inputs.
    Form(Grid<'a>),
    /// Cells, written as `r1c2 r3c4`.
    Cells(&'a [Cell]),
    /// Where the record is, written as `FILE:LINE`.
    Place,
    /// A number with one decimal: 72 is written as `7.2`.
    Tenths(u64),
    /// JSON of ours, which is text in any other format.
    Json(Cow<'a, str>),
}
