//! `xdoku unique`

use std::io::Write;

use xdoku::format::{Batch, Record};
use xdoku::make::best_given;
use xdoku::{Answer, Engine, Goal, Grid, Verdict};

use crate::args::{BatchArgs, one_of};
use crate::job::{Job, Page, Stage};
use crate::printer::{Format, Subject, Value};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  xdoku unique puzzles.txt
  xdoku unique draft.txt --witness --format grid
  xdoku unique sudoku.csv --only unique -o clean.csv")]
pub struct Unique {
    /// Show two solutions where there are several; as a grid, mark where they differ and suggest a given
    #[arg(long, conflicts_with = "only")]
    witness: bool,
    /// Be a filter: write the puzzles with these verdicts, with their fields, and exit 0
    #[arg(long, value_name = "VERDICT", value_delimiter = ',')]
    #[arg(value_parser = one_of(Verdict::ALL.iter().filter(|&&v| v != Verdict::Solved).map(|&v| (v.name(), v))))]
    only: Vec<Verdict>,
    #[command(flatten)]
    pub batch: BatchArgs,
}

impl Job for Unique {
    type Later = ();

    fn results(&self) -> &'static [&'static str] {
        if self.witness { &["other_solution"] } else { &[] }
    }

    fn needs_fields(&self) -> bool {
        self.filters()
    }

    fn filters(&self) -> bool {
        !self.only.is_empty()
    }

    fn answer(&self, batch: &Batch, engine: &mut Engine, page: &mut Page<()>, stage: &Stage) {
        let printer = stage.printer;
        let goal = match (self.witness, printer.format.has_fields()) {
            (true, _) => Goal::WITNESS,
            (_, true) => Goal::SOLVE,
            _ => Goal::UNIQUE,
        };
        let answers = engine.run(batch.puzzles(), goal.with_timeout(self.batch.timeout));
        if !self.only.is_empty() {
            return batch.records().for_each(|record| {
                self.filter(record, record.index().map(|index| answers.get(index)), page, stage)
            });
        }
        page.each(batch, printer, |page, record, index| {
            let (answer, verdict) = (answers.get(index), answers.get(index).verdict());
            match verdict {
                Verdict::Multiple if self.witness => {
                    self.show_witness(&record.into(), answer, &mut page.bytes, stage)
                }
                _ if !verdict.is_solvable() => return page.fail(record, verdict, printer),
                _ if !printer.format.has_fields() => printer.text(&mut page.bytes, verdict.name()),
                _ => printer.row(
                    &mut page.bytes,
                    &record.into(),
                    verdict.name(),
                    answer.solution().as_ref(),
                    [],
                ),
            }
            page.count(verdict.name(), verdict == Verdict::Unique);
        });
    }
}

impl Unique {
    fn filter(&self, record: Record, answer: Result<Answer, &str>, page: &mut Page<()>, stage: &Stage) {
        let verdict = answer.map_or(Verdict::Malformed, Answer::verdict);
        if self.only.contains(&verdict) {
            let solution = answer.ok().and_then(Answer::solution);
            stage.printer.puzzle_with_fields(
                &mut page.bytes,
                &record.into(),
                verdict.name(),
                solution.as_ref(),
            );
        }
        match answer {
            Ok(_) => page.count(verdict.name(), true),
            Err(cause) => page.reject(record, cause),
        }
    }

    fn show_witness(&self, subject: &Subject, answer: Answer, out: &mut Vec<u8>, stage: &Stage) {
        let (printer, solutions) = (stage.printer, answer.solutions().collect::<Vec<Grid>>());
        let ([first, second], Some(puzzle)) = (&solutions[..], &subject.puzzle) else { return };
        match printer.format {
            Format::Csv | Format::Jsonl => printer.row(
                out,
                subject,
                "multiple",
                Some(first),
                [Value::Own(subject.line_of(second).into())],
            ),
            Format::Line => {
                _ = writeln!(out, "multiple {} {}", subject.line_of(first), subject.line_of(second))
            }
            _ => {
                printer.text(out, "multiple");
                let differs = |cell: usize| first.cells()[cell] != second.cells()[cell];
                solutions.iter().for_each(|solution| printer.board(out, subject, solution, differs));
                let suggest =
                    |engine: &mut Engine| best_given(engine, puzzle, [first, second], self.batch.timeout);
                if let Some((cell, is_enough)) = stage.crew.with_engine(suggest) {
                    let given = subject.symbols.symbol(first[(cell.row(), cell.column())]);
                    let effect = if is_enough {
                        "makes the puzzle unique"
                    } else {
                        "rules out the second solution, but others remain"
                    };
                    printer.text(out, &format!("add the given {given} at {cell}: it {effect}"));
                }
            }
        }
    }
}
