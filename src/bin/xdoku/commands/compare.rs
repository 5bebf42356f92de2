//! `xdoku compare`

use std::fmt::Write;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;
use xdoku::batch::Spares;
use xdoku::format::{Batch, Record};
use xdoku::{Answer, Disagreement, Engine, Goal, Grid, Strategy, Verdict};

use crate::Status;
use crate::args::{BatchArgs, strategy};
use crate::job::{self, Job, Page, Stage};
use crate::printer::{Format, Subject, Value};
use crate::report::Tally;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  xdoku compare sudoku.csv
  xdoku compare puzzles.txt -s sliced --reference dlx")]
pub struct Compare {
    /// The strategy to trust
    #[arg(long, default_value = "backtrack", value_parser = strategy())]
    reference: Strategy,
    #[command(flatten)]
    batch: BatchArgs,
}

struct Comparison<'a> {
    strategies: [Strategy; 2],
    references: Spares<'a, Engine>,
    /// For each side: its verdicts, and its time summed over the threads.
    totals: Mutex<[(Tally, Duration); 2]>,
}

impl Compare {
    pub fn run(&self) -> Result<Status> {
        let tuning = self.batch.search.tuning()?;
        let references = Spares::new(|| Engine::new(self.reference.solver(tuning)));
        job::run(
            &Comparison {
                strategies: [self.batch.search.strategy, self.reference],
                references,
                totals: Mutex::default(),
            },
            &self.batch,
        )
    }
}

impl Job for Comparison<'_> {
    type Later = ();

    fn results(&self) -> &'static [&'static str] {
        &["place", "disagreement", "reference_verdict", "reference_answer", "stored_answer"]
    }

    fn needs_fields(&self) -> bool {
        true
    }

    fn writes(&self, format: Format) -> bool {
        format == Format::Line || format.has_fields()
    }

    fn is_light(&self) -> bool {
        false
    }

    fn answer(&self, batch: &Batch, engine: &mut Engine, page: &mut Page<()>, stage: &Stage) {
        self.references.with(|reference| {
            let sides = [engine, reference].map(|engine| {
                let started = Instant::now();
                (engine.run(batch.puzzles(), Goal::SOLVE.with_timeout(stage.args.timeout)), started.elapsed())
            });
            for ((tally, time), (answers, took)) in
                self.totals.lock().unwrap_or_else(PoisonError::into_inner).iter_mut().zip(sides)
            {
                answers.iter().for_each(|answer| tally.add(answer.verdict().name(), 1));
                *time += took;
            }
            for record in batch.records() {
                let Ok(index) = record.index().inspect_err(|cause| page.reject(record, cause)) else {
                    continue;
                };
                let answers = sides.map(|(answers, _)| answers.get(index));
                match xdoku::compare(&batch.puzzles().get(index), answers[0], answers[1], record.solution()) {
                    Ok(()) if answers.iter().any(|answer| answer.verdict() == Verdict::Timeout) => {
                        page.count("undecided", true)
                    }
                    Ok(()) => page.count("agree", true),
                    Err(disagreement) => self.show(record, disagreement, answers, page, stage),
                }
            }
        });
    }

    fn footer(&self, outcomes: &Tally, stage: &Stage) -> String {
        if stage.printer.format.has_fields() {
            return String::new();
        }
        let verdicts =
            [Verdict::Unique, Verdict::Multiple, Verdict::Unsolvable, Verdict::Invalid, Verdict::Timeout];
        let mut table = format!(
            "{:9}{}{:>12}\n",
            "strategy",
            verdicts.map(|verdict| format!("{verdict:>12}")).concat(),
            "seconds"
        );
        for (strategy, (tally, time)) in
            self.strategies.iter().zip(self.totals.lock().unwrap_or_else(PoisonError::into_inner).iter())
        {
            let counts = verdicts.map(|verdict| format!("{:12}", tally.of(verdict.name()))).concat();
            _ = writeln!(table, "{strategy:9}{counts}{:12.3}", time.as_secs_f64());
        }
        _ = writeln!(table, "{} agree, {} disagree", outcomes.of("agree"), outcomes.of("disagree"));
        table
    }
}

impl Comparison<'_> {
    fn show(
        &self,
        record: Record,
        disagreement: Disagreement,
        answers: [Answer; 2],
        page: &mut Page<()>,
        stage: &Stage,
    ) {
        let subject = Subject::from(record);
        let Some(puzzle) = &subject.puzzle else { return };
        let place = format!("{}:{}", stage.file, record.line());
        let lines = answers
            .map(|answer| answer.solution().map(|solution| subject.line_of(&solution)).unwrap_or_default());
        let stored = record.solution().map(|cells| {
            Grid::new(puzzle.rules(), cells).map_or("unreadable".into(), |grid| subject.line_of(&grid))
        });
        page.count("disagree", false);
        if stage.printer.format.has_fields() {
            let place = crate::printer::as_text(&place).into_owned();
            let results = [
                place,
                disagreement.to_string(),
                answers[1].verdict().to_string(),
                lines[1].clone(),
                stored.unwrap_or_default(),
            ];
            let (verdict, solution) = (answers[0].verdict().name(), answers[0].solution());
            return stage.printer.row(
                &mut page.bytes,
                &subject,
                verdict,
                solution.as_ref(),
                results.map(|text| Value::Own(text.into())),
            );
        }
        let mut text = format!("{place}: {disagreement}\n  {:20} {}", "puzzle", subject.line_of(puzzle));
        for ((strategy, answer), line) in self.strategies.iter().zip(answers).zip(lines) {
            text += format!("\n  {strategy:9} {:10} {line}", answer.verdict()).trim_end();
        }
        text.extend(stored.map(|stored| format!("\n  {:20} {stored}", "stored")));
        stage.printer.text(&mut page.bytes, &text);
    }
}
