//! The steps that solve each puzzle.

mod sheet;

use serde_json::json;

use super::rate::{RATING_COLUMNS, in_words, rating_values};
use super::{Context, Outcomes, Pace, Puzzles, Task};
use sheet::Sheet;
use xdoku_files::write::{Column, ColumnKind, Finding, Plain, Role, Schema, Shown, Value};
use xdoku_sudoku::board::{BoardError, Cell, Grid, Shape};
use xdoku_sudoku::rate::{Explanation, Rater, Rating, Step};
use xdoku_sudoku::solve::{Answer, Verdict};

const STEPS: Column = Column::new("steps", ColumnKind::Json);

/// Lists the steps of each puzzle's rating. A puzzle that is not unique is an `Err`.
///
/// ```
/// # use xdoku::{Grid, Grids, pipeline::Pipeline, task::Explain};
/// let puzzle: Grid = ".234341223414123".parse()?;
/// let texts = Pipeline::default().map(&Grids::from(&puzzle), &Explain::default(), |found| {
///     found.map(|found| found.steps()[0].text().to_string())
/// })?;
/// assert_eq!(texts, [Ok("Only one cell of block 1 is blank, so r1c1 is 1.".into())]);
/// # Ok::<(), xdoku::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Explain {
    next_only: bool,
}

impl Explain {
    /// Whether to stop after the first step, as a hint.
    #[must_use]
    pub fn with_next_only(self, next_only: bool) -> Self {
        Self { next_only }
    }
}

/// A puzzle with one solution, and the way to it.
#[derive(Clone, Debug)]
pub struct Explained<'a> {
    explanation: Explanation,
    shape: Shape,
    /// A hint does not give the solution away, and has no rating.
    answer: Option<Answer<'a>>,
}

impl Explained<'_> {
    /// The steps, in order.
    pub fn steps(&self) -> &[Step] {
        &self.explanation.steps
    }

    /// The puzzle's rating, unless only the next step was asked for.
    pub fn rating(&self) -> Option<Rating> {
        self.answer.map(|_| self.explanation.rating)
    }

    fn show(&self, plain: &mut Plain) {
        let puzzle = plain.subject().puzzle().ok().filter(|_| plain.draws_boards());
        let mut sheet = puzzle.map(|puzzle| Sheet::new(&puzzle, plain.subject().symbols()));
        let is_hint = self.answer.is_none();
        // Steps that need no drawing are kept together as one paragraph.
        let mut lines = Vec::new();
        for (step, number) in self.steps().iter().zip(1..) {
            lines.push(if is_hint { step.to_string() } else { format!("{number}. {step}") });
            if let Some(sheet) = &mut sheet {
                if is_hint || Sheet::is_worth_drawing(step) {
                    plain.text(&std::mem::take(&mut lines).join("\n"));
                    sheet.draw(step, plain);
                }
                sheet.take(step);
            }
        }
        if !is_hint || self.steps().is_empty() {
            lines.push(format!("rated {}", in_words(self.explanation.rating)));
        }
        if !lines.is_empty() {
            plain.text(&lines.join("\n"));
        }
        if let Some(solution) = self.answer.and_then(Answer::solution).filter(|_| plain.draws_boards()) {
            plain.solution(&solution);
        }
    }

    fn to_json(&self) -> String {
        let triple = |(cell, digit): (Cell, u8)| {
            json!([cell.row() + 1, cell.column() + 1, self.shape.value_of(digit)])
        };
        let object = |step: &Step| {
            json!({
                "technique": step.technique().name(),
                "rating": f64::from(step.difficulty()),
                "text": step.text(),
                "place": step.placed().map(triple).as_slice(),
                "remove": step.removed().iter().copied().map(triple).collect::<Vec<_>>(),
                "cells": step.cells().iter().map(|cell| [cell.row() + 1, cell.column() + 1]).collect::<Vec<_>>(),
            })
        };
        self.steps().iter().map(object).collect::<serde_json::Value>().to_string()
    }
}

impl Task for Explain {
    type Outcome<'a> = Result<Explained<'a>, Verdict>;

    fn schema(&self) -> Schema {
        const WHOLE: [Column; 4] = [STEPS, RATING_COLUMNS[0], RATING_COLUMNS[1], RATING_COLUMNS[2]];
        Schema::new(Role::Answer, if self.next_only { &[STEPS] } else { &WHOLE })
    }

    fn pace(&self) -> Pace {
        Pace::Heavy
    }

    fn check(&self, puzzle: &Grid) -> Result<(), BoardError> {
        Rater::check(puzzle.rules())
    }

    fn answer(
        &self,
        puzzles: Puzzles,
        context: &Context,
        out: &mut Outcomes<Self>,
    ) -> Result<(), BoardError> {
        let (grids, limit) = (puzzles.grids(), if self.next_only { 1 } else { usize::MAX });
        let mut rater = context.rater(grids.rules());
        context.with_engine(|engine| {
            let answers = engine.run(grids, rater.goal(true));
            for subject in puzzles.subjects() {
                let found = subject.index().and_then(|index| {
                    let explanation = rater.explain(grids, answers, index, subject.symbols(), limit)?;
                    Ok(Explained {
                        explanation,
                        shape: grids.rules().shape(),
                        answer: (!self.next_only).then(|| answers.get(index)),
                    })
                });
                out.push(&subject, found);
            }
        });
        Ok(())
    }

    fn describe<'a>(&self, outcome: &'a Self::Outcome<'_>) -> Finding<'a> {
        Finding::or_verdict(outcome, |explained| {
            let mut values = vec![Value::Json(explained.to_json().into())];
            values.extend(explained.rating().into_iter().flat_map(rating_values));
            Finding {
                solution: explained.answer.and_then(Answer::solution),
                values,
                shown: Shown::with(|plain| explained.show(plain)),
                ..Finding::of(Verdict::Unique.name())
            }
        })
    }
}
