//! Random isomorphs of each puzzle.

use super::{Context, Outcomes, Pace, Puzzles, Task};
use xdoku_base::simd::SimdLevel;
use xdoku_files::write::{Finding, Flaw, Role, Schema, Shown, Subject};
use xdoku_sudoku::board::{BoardError, Grid, Grids, RuleFamily, Rules};
use xdoku_sudoku::make::Disguise;
use xdoku_sudoku::solve::Verdict;

/// Up to this many copies of a puzzle are made in its batch. More are streamed, to bound memory.
const FEW: u64 = 16;

/// Gives [isomorphs](xdoku_sudoku::make::random_isomorph) of each puzzle, with its stored answer transformed alike. They
/// depend on the seed, the puzzle and its line alone. A malformed record has as many outcomes as any other.
///
/// ```
/// # use xdoku::{Grid, Grids, pipeline::Pipeline, task::Shuffle};
/// let puzzle: Grid = "1..4....2......3".parse()?;
/// let task = Shuffle::new(7).with_copies(3);
/// let givens = Pipeline::default().map(&Grids::from(&puzzle), &task, |copy| copy.grid().map(Grid::givens))?;
/// assert_eq!(givens, [Some(4); 3]);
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
    puzzle: Result<&'a Grid<'a>, Verdict>,
    answer: Option<&'a Grid<'a>>,
    has_lost_answer: bool,
    is_last: bool,
}

impl<'a> Shuffled<'a> {
    /// The isomorph, unless the record is malformed or refused.
    pub fn grid(&self) -> Option<&Grid<'a>> {
        self.puzzle.ok()
    }

    /// The stored answer in the same disguise, if there is one. One that is not a board of digits is a
    /// [flaw](Flaw::LostAnswer).
    pub fn answer(&self) -> Option<&Grid<'a>> {
        self.answer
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

    fn stream_copies(
        &self,
        subject: &Subject,
        context: &Context,
        out: &mut Outcomes<Self>,
    ) -> Result<(), BoardError> {
        let rules = subject.puzzle().map_or_else(|_| Rules::classic(), |puzzle| puzzle.rules().clone());
        self.each_copy(subject, &mut Workbench::new(&rules, context), out);
        Ok(())
    }

    #[inline(always)]
    fn each_copy(&self, subject: &Subject, workbench: &mut Workbench, out: &mut Outcomes<Self>) {
        let Workbench { disguise, boards, simd } = workbench;
        let puzzle = subject.puzzle();
        let answer = subject.answer_board();
        let has_lost_answer = subject.has_answer() && answer.is_none();
        for copy in 0..self.copies {
            let is_last = copy + 1 == self.copies;
            match &puzzle {
                Ok(puzzle) => {
                    disguise.change(
                        puzzle.rules(),
                        self.seed,
                        stream_of(puzzle, subject.line()).wrapping_add(copy),
                    );
                    boards.clear();
                    disguise.apply(puzzle, *simd, boards);
                    answer.iter().for_each(|answer| disguise.apply(answer, *simd, boards));
                    let answer = answer.as_ref().map(|_| boards.get(1));
                    out.push(
                        subject,
                        Shuffled {
                            puzzle: Ok(&boards.get(0)),
                            answer: answer.as_ref(),
                            has_lost_answer,
                            is_last,
                        },
                    );
                }
                &Err(verdict) => out
                    .push(subject, Shuffled { puzzle: Err(verdict), answer: None, has_lost_answer, is_last }),
            }
            if !is_last && out.flow().is_break() {
                return;
            }
        }
    }
}

/// What is used again from copy to copy, for boards of one set of rules.
struct Workbench {
    disguise: Disguise,
    boards: Grids,
    simd: SimdLevel,
}

impl Workbench {
    fn new(rules: &Rules, context: &Context) -> Self {
        Self { disguise: Disguise::NONE, boards: Grids::new(rules), simd: context.tuning.simd() }
    }
}

/// The line alone would not do, since all the records of a JSON array may share one.
#[inline]
fn stream_of(puzzle: &Grid, line: u64) -> u64 {
    let mix = |sum: u64, word: u64| sum.rotate_left(13).wrapping_add(word);
    let (words, rest) = puzzle.cells().as_chunks();
    let words = words.iter().map(|&word| u64::from_le_bytes(word));
    words.chain(rest.iter().map(|&digit| digit.into())).fold(line.wrapping_mul(0x9E37_79B9_7F4A_7C15), mix)
}

impl Task for Shuffle {
    type Outcome<'a> = Shuffled<'a>;

    fn schema(&self) -> Schema {
        Schema::new(Role::Transform, &[]).without_verdict()
    }

    fn pace(&self) -> Pace {
        Pace::LightInOrder
    }

    fn check(&self, puzzle: &Grid) -> Result<(), BoardError> {
        match puzzle.rules().family() {
            RuleFamily::Plain | RuleFamily::Houses => Ok(()),
            RuleFamily::Constrained(constraints) => Err(BoardError::Unsupported(format!(
                "a shuffle would not keep the rule: {}",
                constraints[0].kind
            ))),
        }
    }

    fn answer(
        &self,
        puzzles: Puzzles,
        context: &Context,
        out: &mut Outcomes<Self>,
    ) -> Result<(), BoardError> {
        let mut workbench = Workbench::new(puzzles.grids().rules(), context);
        for subject in puzzles.subjects() {
            if self.copies > FEW {
                out.defer(&subject, Self::stream_copies);
            } else {
                self.each_copy(&subject, &mut workbench, out);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn describe<'a>(&self, outcome: &'a Self::Outcome<'_>) -> Finding<'a> {
        let finding = match outcome.puzzle {
            Err(verdict) => Finding::of(verdict.name()),
            Ok(puzzle) => Finding {
                tally: Some("shuffled"),
                flaw: outcome.has_lost_answer.then_some(Flaw::LostAnswer),
                puzzle: Some(puzzle.borrowed()),
                solution: outcome.answer.map(Grid::borrowed),
                shown: Shown::Puzzle,
                ..Finding::default()
            },
        };
        Finding { tally: finding.tally.filter(|_| outcome.is_last), ..finding }
    }
}
