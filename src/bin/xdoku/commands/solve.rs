//! `xdoku solve`

use xdoku::format::{Batch, draw_line};
use xdoku::{Engine, Goal};

use crate::Status;
use crate::args::BatchArgs;
use crate::job::{Job, Page, Stage};
use crate::printer::Format;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  xdoku solve puzzles.txt
  xdoku solve board.txt --format grid
  xdoku solve sudoku.csv --check -o solved.csv.gz")]
pub struct Solve {
    /// Take the first solution found and prove nothing more; it may differ between runs
    #[arg(long)]
    any: bool,
    /// Pass each solution through the row, column and block checks, and against the givens
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    pub batch: BatchArgs,
}

impl Job for Solve {
    type Later = ();

    fn answer(&self, batch: &Batch, engine: &mut Engine, page: &mut Page<()>, stage: &Stage) {
        let goal = if self.any { Goal::ANY } else { Goal::SOLVE };
        let answers = engine.run(batch.puzzles(), goal.with_timeout(self.batch.timeout));
        page.each(batch, stage.printer, |page, record, index| {
            let (verdict, solution) = (answers.get(index).verdict(), answers.get(index).solution());
            let Some(solution) = solution else { return page.fail(record, verdict, stage.printer) };
            // The usual case is worth not gathering the rest of the record for.
            if stage.printer.format == Format::Line {
                draw_line(&mut page.bytes, &solution, record.symbols());
                page.bytes.push(b'\n');
            } else {
                stage.printer.solution(&mut page.bytes, &record.into(), verdict.name(), &solution);
            }
            page.count(verdict.name(), true);
            if self.check && !solution.is_solution_of(&batch.puzzles().get(index)) {
                page.note(
                    record,
                    "the solution fails the check, which is a fault in xdoku".into(),
                    Status::Trouble,
                );
            }
        });
    }
}
