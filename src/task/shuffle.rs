//! Random isomorphs of each puzzle.

use std::ops::ControlFlow;

use super::{Context, Outcome, Outcomes, Pace, Puzzles, Task};
use crate::format::write::{Finding, Plain, Role, Schema, Subject};
use crate::make::Disguise;
use crate::solve::Verdict;
use crate::sudoku::{BoardError, Grid, Grids};

/// Up to this many copies of a puzzle are made in its batch. More are streamed, to bound memory.
const FEW: u64 = 16;

/// Gives [isomorphs](crate::make::random_isomorph) of each puzzle, with its stored answer transformed alike. They
/// depend on the seed, the puzzle and its line alone. A malformed record has as many outcomes as any other.
///
/// ```
/// # use xdoku::{Grid, Grids, make::canonical, pipeline::Pipeline, task::Shuffle};
/// let puzzle: Grid = "1..4....2......3".parse()?;
/// let forms = Pipeline::default().map(&Grids::from(&puzzle), &Shuffle::new(7).with_copies(3), |copy| {
///     copy.grid().map(canonical)
/// })?;
/// assert_eq!(forms, vec![Some(canonical(&puzzle)); 3]);
/// # Ok::<(), xdoku::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Shuffle {
    seed: u64,
    copies: u64,
}

/// One isomorph of a record.
#[derive(Clone, Debug)]
pub struct Shuffled<'a> {
    puzzle: Option<Grid<'a>>,
    answer: Option<Grid<'a>>,
    is_last: bool,
}

impl<'a> Shuffled<'a> {
    /// The isomorph, unless the record is malformed.
    pub fn grid(&self) -> Option<&Grid<'a>> {
        self.puzzle.as_ref()
    }

    /// The stored answer in the same disguise, if there is a readable one.
    pub fn answer(&self) -> Option<&Grid<'a>> {
        self.answer.as_ref()
    }
}

impl Shuffle {
    /// One isomorph of each puzzle.
    pub fn new(seed: u64) -> Self {
        Self { seed, copies: 1 }
    }

    /// Sets how many there are of each, which is at least one.
    #[must_use]
    pub fn with_copies(self, copies: u64) -> Self {
        Self { copies: copies.max(1), ..self }
    }

    #[inline]
    fn each_copy(
        &self,
        subject: &Subject,
        boards: &mut Grids,
        mut out: impl FnMut(Shuffled) -> ControlFlow<()>,
    ) {
        let (puzzle, answer) = (subject.puzzle().ok(), subject.answer_board());
        let first = puzzle.as_ref().map_or(0, |puzzle| stream_of(puzzle, subject.line()));
        _ = (0..self.copies).try_for_each(|copy| {
            if let Some(puzzle) = &puzzle {
                let disguise = Disguise::new(puzzle.rules(), self.seed, first.wrapping_add(copy));
                boards.clear();
                disguise.apply(puzzle, boards);
                answer.iter().for_each(|answer| disguise.apply(answer, boards));
            }
            let (puzzle, answer) =
                (puzzle.as_ref().map(|_| boards.get(0)), answer.as_ref().map(|_| boards.get(1)));
            out(Shuffled { puzzle, answer, is_last: copy + 1 == self.copies })
        });
    }
}

/// The line alone would not do, since all the records of a JSON array may share one.
fn stream_of(puzzle: &Grid, line: u64) -> u64 {
    let mix = |sum: u64, word: u64| (sum ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
    let (words, rest) = puzzle.cells().as_chunks();
    let words = words.iter().map(|&word| u64::from_le_bytes(word));
    words.chain(rest.iter().map(|&digit| digit.into())).fold(mix(0, line), mix)
}

impl Task for Shuffle {
    type Outcome<'a> = Shuffled<'a>;
    type Later = ();

    fn schema(&self) -> Schema {
        Schema::new(Role::Transform, &[]).without_verdict()
    }

    fn pace(&self) -> Pace {
        Pace::LightInOrder
    }

    fn answer(&self, puzzles: Puzzles, _: &Context, out: &mut impl Outcomes<Self>) -> Result<(), BoardError> {
        let mut boards = Grids::new(puzzles.grids().rules());
        for subject in puzzles.subjects() {
            if self.copies > FEW {
                out.defer(&subject, ());
                continue;
            }
            self.each_copy(&subject, &mut boards, |copy| {
                out.push(&subject, copy);
                ControlFlow::Continue(())
            });
        }
        Ok(())
    }

    fn conclude(
        &self,
        (): (),
        subject: &Subject,
        _: &Context,
        out: &mut impl FnMut(Self::Outcome<'_>) -> ControlFlow<()>,
    ) -> Result<(), BoardError> {
        self.each_copy(subject, &mut subject.puzzle().into_iter().collect(), out);
        Ok(())
    }
}

impl Finding for Shuffled<'_> {
    fn verdict(&self) -> Option<&'static str> {
        self.puzzle.is_none().then_some(Verdict::Malformed.name())
    }

    fn solution(&self) -> Option<Grid<'_>> {
        self.answer.as_ref().map(Grid::borrowed)
    }

    fn puzzle(&self) -> Option<Grid<'_>> {
        self.puzzle.as_ref().map(Grid::borrowed)
    }

    #[inline(always)]
    fn show(&self, plain: &mut Plain) {
        match &self.puzzle {
            Some(puzzle) => plain.puzzle(puzzle),
            None => plain.text(Verdict::Malformed.name()),
        }
    }
}

impl Outcome for Shuffled<'_> {
    #[inline]
    fn tally(&self) -> Option<&'static str> {
        self.is_last.then(|| self.verdict().unwrap_or("shuffled"))
    }
}
