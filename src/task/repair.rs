//! What would make each draft a proper puzzle.

use super::{Context, Outcomes, Pace, Puzzles, Task};
use xdoku_files::write::{Column, ColumnKind, Finding, Flaw, Role, Schema, Shown, Value};
use xdoku_sudoku::board::{BoardError, Cell, Grid};
use xdoku_sudoku::make::{Conflict, Prober, Symmetry, conflict, make_unique};
use xdoku_sudoku::solve::{Answer, Goal, Verdict};

const CONFLICT: &str = "conflict";

/// Adds few givens to a draft with several solutions, so that it has one and none of them is needless. Of a draft with
/// no solution, it names givens and rules that can't all hold. A unique puzzle stays as it is.
///
/// ```
/// # use xdoku::{Cell, Grids, pipeline::Pipeline, task::Repair};
/// let drafts: Grids = ["12343412..4...2.".parse()?, "12....3.........".parse()?].into_iter().collect();
/// let found = Pipeline::default().map(&drafts, &Repair::default(), |found| {
///     found.map(|found| (found.added().to_vec(), found.conflict().map(<[Cell]>::len)))
/// })?;
/// assert_eq!(found, [Ok((vec![Cell::new(2, 1)], None)), Ok((vec![], Some(3)))]);
/// # Ok::<(), xdoku::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Repair {
    symmetry: Symmetry,
}

impl Repair {
    /// Gives the givens of a repaired draft this pattern. They are then added in sets that have it, and no set is
    /// needless but those that complete the draft's own pattern.
    #[must_use]
    pub fn with_symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry }
    }

    fn repair<'a>(
        &self,
        draft: &Grid<'a>,
        answer: Answer<'a>,
        context: &Context,
    ) -> Result<Repaired<'a>, Verdict> {
        let (prober, shape) = (Prober::new(context.crew(), context.timeout()), draft.shape());
        let state = match answer.verdict() {
            Verdict::Unique => {
                State::Sound { puzzle: draft.clone(), solution: answer.solution(), added: Vec::new() }
            }
            Verdict::Multiple => {
                let puzzle = make_unique(&prober, draft, self.symmetry)?;
                let added = (0..shape.area()).filter(|&cell| puzzle.cells()[cell] != draft.cells()[cell]);
                let added = added.map(|cell| shape.cell(cell)).collect();
                State::Sound { solution: prober.witness(&puzzle)?.pop(), puzzle, added }
            }
            verdict @ (Verdict::Unsolvable | Verdict::Invalid) => State::Conflict {
                conflict: conflict(&prober, draft)?,
                is_invalid: verdict == Verdict::Invalid,
            },
            verdict => return Err(verdict),
        };
        Ok(Repaired(state))
    }
}

/// A unique puzzle, or a conflict among the draft's givens and rules.
#[derive(Clone, Debug)]
pub struct Repaired<'a>(State<'a>);

#[derive(Clone, Debug)]
enum State<'a> {
    Sound { puzzle: Grid<'a>, solution: Option<Grid<'a>>, added: Vec<Cell> },
    Conflict { conflict: Conflict, is_invalid: bool },
}

impl<'a> Repaired<'a> {
    /// The unique puzzle, unless there is a conflict.
    pub fn grid(&self) -> Option<&Grid<'a>> {
        if let State::Sound { puzzle, .. } = &self.0 { Some(puzzle) } else { None }
    }

    /// The cells that have got a given, in reading order.
    pub fn added(&self) -> &[Cell] {
        if let State::Sound { added, .. } = &self.0 { added } else { &[] }
    }

    /// If the draft has no solution: givens that can't all hold, though any fewer of them can. They are none if its
    /// rules and pencil marks alone allow no solution.
    pub fn conflict(&self) -> Option<&[Cell]> {
        if let State::Conflict { conflict, .. } = &self.0 { Some(&conflict.cells) } else { None }
    }

    /// The constraints that those givens can't hold under, each by its name and first cell, as `cage r1c1`.
    pub fn conflicting_rules(&self) -> &[String] {
        if let State::Conflict { conflict, .. } = &self.0 { &conflict.rules } else { &[] }
    }
}

impl Task for Repair {
    type Outcome<'a> = Result<Repaired<'a>, Verdict>;

    fn schema(&self) -> Schema {
        const COLUMNS: &[Column] = &[
            Column::new("added", ColumnKind::Cells),
            Column::new(CONFLICT, ColumnKind::Cells),
            Column::new("conflict_rules", ColumnKind::Text),
        ];
        Schema::new(Role::Transform, COLUMNS)
    }

    fn pace(&self) -> Pace {
        Pace::Heavy
    }

    fn check(&self, puzzle: &Grid) -> Result<(), BoardError> {
        self.symmetry.check(puzzle.shape())
    }

    fn answer(
        &self,
        puzzles: Puzzles,
        context: &Context,
        out: &mut Outcomes<Self>,
    ) -> Result<(), BoardError> {
        // The answers are copied, so that the engine is free for the repairs.
        let answers = context
            .with_engine(|engine| engine.run(puzzles.grids(), context.timed(Goal::list_any(2))).clone());
        for subject in puzzles.subjects() {
            let repair = |index| self.repair(&puzzles.grids().get(index), answers.get(index), context);
            out.push(&subject, subject.index().and_then(repair));
        }
        Ok(())
    }

    fn describe<'a>(&self, outcome: &'a Self::Outcome<'_>) -> Finding<'a> {
        Finding::or_verdict(outcome, |Repaired(state)| match state {
            State::Sound { puzzle, solution, added } => Finding {
                tally: Some(if added.is_empty() { Verdict::Unique.name() } else { "repaired" }),
                puzzle: Some(puzzle.borrowed()),
                solution: solution.as_ref().map(Grid::borrowed),
                values: vec![Value::Cells(added)],
                shown: Shown::Puzzle,
                ..Finding::of(Verdict::Unique.name())
            },
            State::Conflict { conflict, is_invalid } => {
                let names = conflict.to_string();
                let rules = conflict.rules.join(", ");
                let rules = if rules.is_empty() { Value::Missing } else { Value::Text(rules.into()) };
                Finding {
                    is_negative: true,
                    flaw: is_invalid.then_some(Flaw::Clash),
                    values: vec![Value::Missing, Value::Cells(&conflict.cells), rules],
                    caption: (!names.is_empty()).then(|| format!("{CONFLICT}: {names} can't all hold")),
                    shown: Shown::with(move |plain| plain.text(format!("{CONFLICT} {names}").trim_end())),
                    ..Finding::of(CONFLICT)
                }
            }
        })
    }
}
