//! `xdoku solutions`

use anyhow::Result;
use xdoku::format::Batch;
use xdoku::{Engine, Goal, Grid, Verdict};

use crate::args::{BatchArgs, positive};
use crate::job::{Job, Page, Stage};
use crate::output::Output;
use crate::printer::Subject;

/// A puzzle with fewer solutions than this has them listed in its batch. Any other is streamed by itself.
const FEW: u64 = 16;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  xdoku solutions draft.txt
  xdoku solutions draft.txt --limit 5 --format grid")]
pub struct Solutions {
    /// Stop at this many for each puzzle
    #[arg(long, value_name = "N", value_parser = positive())]
    limit: Option<u64>,
    #[command(flatten)]
    pub batch: BatchArgs,
}

impl Job for Solutions {
    type Later = Subject<'static>;

    fn answer(&self, batch: &Batch, engine: &mut Engine, page: &mut Page<Self::Later>, stage: &Stage) {
        let answers = engine.run(batch.puzzles(), Goal::list(FEW).with_timeout(self.batch.timeout));
        page.each(batch, stage.printer, |page, record, index| match answers.get(index) {
            answer if !answer.verdict().is_solvable() => page.fail(record, answer.verdict(), stage.printer),
            answer if answer.count() == FEW => page.defer(Subject::from(record).into_owned()),
            answer => {
                let (verdict, mut solutions) =
                    (answer.verdict().name(), answer.solutions().collect::<Vec<Grid>>());
                solutions.sort_by(|a, b| a.cells().cmp(b.cells()));
                solutions.truncate(self.limit.unwrap_or(FEW).min(FEW) as usize);
                solutions.iter().for_each(|solution| {
                    stage.printer.solution(&mut page.bytes, &record.into(), verdict, solution)
                });
                page.count(verdict, true);
            }
        });
    }

    fn conclude(
        &self,
        subject: Subject,
        page: &mut Page<Self::Later>,
        output: &mut Output,
        stage: &Stage,
    ) -> Result<()> {
        let (Some(puzzle), multiple) = (&subject.puzzle, Verdict::Multiple.name()) else { return Ok(()) };
        let listed = stage.crew.solutions(
            puzzle,
            self.limit.unwrap_or(u64::MAX),
            self.batch.timeout,
            |solutions| {
                solutions.iter().for_each(|solution| {
                    stage.printer.solution(&mut page.bytes, &subject, multiple, &solution)
                });
                let written = output.write(&page.bytes);
                page.bytes.clear();
                written
            },
        )?;
        if let Err(verdict) = listed {
            stage.printer.verdict(&mut page.bytes, &subject, verdict.name());
        }
        page.count(listed.map_or_else(Verdict::name, |_| multiple), listed.is_ok());
        Ok(())
    }
}
