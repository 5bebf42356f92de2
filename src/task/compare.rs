//! One strategy against another, and both against the stored answers.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::{Context, Outcomes, Pace, Puzzles, Task};
use xdoku_files::write::{Column, ColumnKind, Finding, Plain, Role, Schema, Shown, Subject, Value};
use xdoku_files::{Field, Records};
use xdoku_sudoku::board::{BoardError, Grid};
use xdoku_sudoku::notation::answer::NoAnswer;
use xdoku_sudoku::solve::{Answer, Answers, Disagreement, Engine, Goal, Strategy, Verdict, compare};

/// Holds the pipeline's answers against a reference's and against the stored ones.
/// Only disagreements are written.
///
/// ```
/// # use xdoku::{Disagreement, Rules, Shape, Strategy, pipeline::{Boards, Pipeline}, task::{Agreement, Compare}};
/// let puzzle = [1_u8, 0, 0, 4, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 3];
/// let boards = Boards::from_cells(&Rules::new(Shape::with_side(4)?), &puzzle)?.with_answers(&[1; 16])?;
/// let task = Compare::new(Strategy::Backtrack);
/// let found = Pipeline::default().map(boards, &task, |compared| compared.agreement())?;
/// assert_eq!(found, [Agreement::Disagree(Disagreement::StoredSolution)]);
/// assert_eq!(task.totals().answers_checked(), 1);
/// # Ok::<(), xdoku::BoardError>(())
/// ```
#[derive(Debug)]
pub struct Compare {
    reference: Strategy,
    /// What the pipeline's solver is called in a report.
    name: &'static str,
    idle_references: Mutex<Vec<Engine>>,
    totals: Mutex<Comparison>,
}

impl Compare {
    /// A comparison with this strategy.
    pub fn new(reference: Strategy) -> Self {
        Self { reference, name: "ours", idle_references: Mutex::default(), totals: Mutex::default() }
    }

    /// Sets what a report calls the pipeline's solver.
    #[must_use]
    pub fn with_name(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    /// The figures of all its runs so far.
    pub fn totals(&self) -> Comparison {
        self.totals.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// The names of fields that hold full boards in the first of these records, and are not read as the answer.
    pub fn unchecked_fields(sample: &Records) -> Vec<&str> {
        let mut names = Vec::new();
        for record in sample.iter().take(8) {
            let Ok(puzzle) = record.puzzle() else { continue };
            let is_answer = |field: &Field| {
                let could_be = field.text().len() >= puzzle.cells().len() && !names.contains(&field.name());
                let is_board = |grid: Grid| grid.is_full() && grid.cells().len() == puzzle.cells().len();
                could_be && field.text().parse().is_ok_and(is_board)
            };
            let found: Vec<_> = record.fields().filter(is_answer).map(Field::name).collect();
            names.extend(found);
        }
        names
    }
}

/// The figures of a [`Compare`]. Of each pair, the first is the pipeline's and the second the reference's.
#[derive(Clone, Debug, Default)]
pub struct Comparison {
    verdicts: [[u64; Verdict::ALL.len()]; 2],
    times: [Duration; 2],
    checked: u64,
    missing: u64,
}

impl Comparison {
    /// How often each side gave this verdict.
    pub fn counts(&self, verdict: Verdict) -> [u64; 2] {
        self.verdicts.map(|counts| counts[verdict as usize])
    }

    /// The time that each side took, summed over the threads.
    pub fn times(&self) -> [Duration; 2] {
        self.times
    }

    /// The puzzles whose stored answer was checked, right or wrong.
    pub fn answers_checked(&self) -> u64 {
        self.checked
    }

    /// The puzzles that had none.
    pub fn answers_missing(&self) -> u64 {
        self.missing
    }

    fn add(&mut self, puzzles: Puzzles, sides: [(&Answers, Duration); 2]) {
        for (side, (answers, time)) in sides.into_iter().enumerate() {
            answers.iter().for_each(|answer| self.verdicts[side][answer.verdict() as usize] += 1);
            self.times[side] += time;
        }
        for subject in puzzles.subjects().filter(|subject| subject.fault().is_none()) {
            let is_stored = subject.stored_answer().is_some();
            self.checked += u64::from(is_stored);
            self.missing += u64::from(!is_stored);
        }
    }
}

/// How the answers to one record stand to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Agreement {
    /// Nothing is wrong.
    Agree,
    /// A side ran out of time, so the other is not confirmed.
    Undecided,
    /// Something is wrong.
    Disagree(Disagreement),
    /// The record is not a puzzle.
    Malformed,
    /// The record is [refused](Verdict::Refused).
    Refused,
}

/// One record's answers.
#[derive(Clone, Debug)]
pub struct Compared<'a> {
    agreement: Agreement,
    answers: Option<[Answer<'a>; 2]>,
    names: [&'static str; 2],
    subject: &'a Subject<'a>,
}

impl<'a> Compared<'a> {
    /// Whether they agree.
    pub fn agreement(&self) -> Agreement {
        self.agreement
    }

    /// The pipeline's answer and the reference's, unless the record is malformed.
    pub fn answers(&self) -> Option<[Answer<'a>; 2]> {
        self.answers
    }

    /// The stored answer, if there is one: its board, if it is readable.
    fn stored(&self) -> Option<Option<Grid<'a>>> {
        self.subject.stored_answer().map(|_| self.subject.answer_board())
    }

    fn values(&self) -> Vec<Value<'a>> {
        let Some([_, reference]) = self.answers else { return Vec::new() };
        let text = |text: &'static str| Value::Text(text.into());
        let disagreement = match self.agreement {
            Agreement::Disagree(disagreement) => Value::Text(disagreement.to_string().into()),
            _ => Value::Missing,
        };
        vec![
            Value::Place,
            disagreement,
            text(reference.verdict().name()),
            reference.solution().map_or(text(""), Value::Board),
            self.stored().map_or(text(""), |board| board.map_or(text("unreadable"), Value::Board)),
        ]
    }

    fn show(&self, plain: &mut Plain) {
        let (Agreement::Disagree(disagreement), Some(answers), Ok(puzzle)) =
            (self.agreement, self.answers, self.subject.puzzle())
        else {
            return;
        };
        plain.formatted(format_args!("{}: {disagreement}", plain.place()));
        plain.formatted(format_args!("  {:20} {}", "puzzle", plain.spelled(&puzzle)));
        for (name, answer) in self.names.into_iter().zip(answers) {
            let line = answer.solution().map(|solution| plain.spelled(&solution)).unwrap_or_default();
            plain.text(format!("  {name:9} {:10} {line}", answer.verdict()).trim_end());
        }
        if let Some(board) = self.stored() {
            let line = board.map_or("unreadable".into(), |board| plain.spelled(&board));
            plain.formatted(format_args!("  {:20} {line}", "stored"));
        }
    }
}

impl Task for Compare {
    type Outcome<'a> = Compared<'a>;

    fn schema(&self) -> Schema {
        const COLUMNS: &[Column] = &[
            Column::new("place", ColumnKind::Text),
            Column::new("disagreement", ColumnKind::Text),
            Column::new("reference_verdict", ColumnKind::Text),
            Column::new("reference_answer", ColumnKind::Board),
            Column::new("stored_answer", ColumnKind::Board),
        ];
        Schema::new(Role::Report, COLUMNS)
    }

    fn pace(&self) -> Pace {
        Pace::Heavy
    }

    fn answer(
        &self,
        puzzles: Puzzles,
        context: &Context,
        out: &mut Outcomes<Self>,
    ) -> Result<(), BoardError> {
        puzzles.check_strategy(self.reference)?;
        let idle = || self.idle_references.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = idle().pop();
        let mut reference = spare.unwrap_or_else(|| Engine::new(self.reference.solver(context.tuning)));
        context.with_engine(|engine| {
            reference.cancel_with(engine);
            let sides = [engine, &mut reference].map(|engine| {
                let started = Instant::now();
                (engine.run(puzzles.grids(), context.timed(Goal::SOLVE)), started.elapsed())
            });
            self.totals.lock().unwrap_or_else(PoisonError::into_inner).add(puzzles, sides);
            for subject in puzzles.subjects() {
                let answers = subject.index().ok().map(|index| sides.map(|(answers, _)| answers.get(index)));
                let agreement = agreement(&subject, answers);
                let names = [self.name, self.reference.name()];
                out.push(&subject, Compared { agreement, answers, names, subject: &subject });
            }
        });
        idle().push(reference);
        Ok(())
    }

    fn describe<'a>(&self, outcome: &'a Self::Outcome<'_>) -> Finding<'a> {
        let tally = match outcome.agreement {
            Agreement::Agree => "agree",
            Agreement::Undecided => "undecided",
            Agreement::Disagree(_) => "disagree",
            Agreement::Malformed => Verdict::Malformed.name(),
            Agreement::Refused => Verdict::Refused.name(),
        };
        let ours = outcome.answers.map(|[ours, _]| ours);
        let disagrees = matches!(outcome.agreement, Agreement::Disagree(_));
        Finding {
            tally: Some(tally),
            is_negative: outcome.agreement != Agreement::Agree,
            is_dropped: !disagrees,
            solution: ours.and_then(Answer::solution),
            values: outcome.values(),
            shown: Shown::with(|plain| outcome.show(plain)),
            ..Finding::of(ours.map_or(tally, |ours| ours.verdict().name()))
        }
    }
}

fn agreement(subject: &Subject, answers: Option<[Answer; 2]>) -> Agreement {
    let (puzzle, [ours, theirs]) = match (subject.puzzle(), answers) {
        (Ok(puzzle), Some(answers)) => (puzzle, answers),
        (Err(Verdict::Refused), _) => return Agreement::Refused,
        _ => return Agreement::Malformed,
    };
    // An array has a board of blanks where a puzzle has no solution, and that is no wrong answer.
    let says_none = subject.answer() == Err(NoAnswer::Blank) && !ours.verdict().is_solvable();
    match compare(&puzzle, ours, theirs, subject.stored_answer().filter(|_| !says_none)) {
        Ok(()) if [ours.verdict(), theirs.verdict()].contains(&Verdict::Timeout) => Agreement::Undecided,
        Ok(()) => Agreement::Agree,
        Err(disagreement) => Agreement::Disagree(disagreement),
    }
}
