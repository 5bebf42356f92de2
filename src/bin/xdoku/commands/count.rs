//! `xdoku count`

use anyhow::Result;
use xdoku::format::Batch;
use xdoku::{Engine, Goal, Verdict};

use crate::args::{BatchArgs, positive};
use crate::job::{Job, Page, Stage};
use crate::output::Output;
use crate::printer::{Printer, Subject, Value};

/// A puzzle with this many solutions is worth all the threads.
const HEAVY: u64 = 30_000;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  xdoku count draft.txt
  xdoku count sparse.txt --limit 1000000")]
pub struct Count {
    /// Stop at this many
    #[arg(long, value_name = "N", value_parser = positive())]
    limit: Option<u64>,
    #[command(flatten)]
    pub batch: BatchArgs,
}

impl Job for Count {
    type Later = Subject<'static>;

    fn results(&self) -> &'static [&'static str] {
        &["count"]
    }

    fn is_light(&self) -> bool {
        false
    }

    fn answer(&self, batch: &Batch, engine: &mut Engine, page: &mut Page<Self::Later>, stage: &Stage) {
        let at_first = if stage.crew.threads().count() > 1 { self.limit().min(HEAVY) } else { self.limit() };
        let answers = engine.run(batch.puzzles(), Goal::count(at_first).with_timeout(self.batch.timeout));
        page.each(batch, stage.printer, |page, record, index| match answers.get(index) {
            answer if matches!(answer.verdict(), Verdict::Invalid | Verdict::Timeout) => {
                page.fail(record, answer.verdict(), stage.printer)
            }
            answer if answer.count() == at_first && at_first < self.limit() => {
                page.defer(Subject::from(record).into_owned())
            }
            answer => self.show(&record.into(), answer.count(), page, stage.printer),
        });
    }

    fn conclude(
        &self,
        subject: Subject,
        page: &mut Page<Self::Later>,
        output: &mut Output,
        stage: &Stage,
    ) -> Result<()> {
        output.flush()?;
        match subject.puzzle.as_ref().map_or(Err(Verdict::Malformed), |puzzle| {
            stage.crew.count(puzzle, self.limit(), self.batch.timeout)
        }) {
            Ok(count) => self.show(&subject, count, page, stage.printer),
            Err(verdict) => {
                stage.printer.verdict(&mut page.bytes, &subject, verdict.name());
                page.count(verdict.name(), false);
            }
        }
        Ok(())
    }
}

impl Count {
    fn limit(&self) -> u64 {
        self.limit.unwrap_or(u64::MAX)
    }

    fn show(&self, subject: &Subject, count: u64, page: &mut Page<Subject<'static>>, printer: &Printer) {
        let (verdict, reached) = (Verdict::of_count(count, self.limit()).name(), count == self.limit());
        let text = if reached { format!(">={count}") } else { count.to_string() };
        match (printer.format.has_fields(), reached) {
            (true, true) => printer.row(&mut page.bytes, subject, verdict, None, [Value::Own(text.into())]),
            (true, false) => printer.row(&mut page.bytes, subject, verdict, None, [Value::Number(count)]),
            (false, _) => printer.text(&mut page.bytes, &text),
        }
        page.count(verdict, true);
    }
}
