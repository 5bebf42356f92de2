//! `xdoku minimal` and `xdoku minimize`

use xdoku::format::Batch;
use xdoku::{Cell, Engine, make};

use crate::args::BatchArgs;
use crate::job::{Job, Page, Stage};
use crate::printer::{Subject, Value, stored_solution};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  xdoku minimal puzzles.txt")]
pub struct Minimal {
    #[command(flatten)]
    pub batch: BatchArgs,
}

impl Job for Minimal {
    type Later = ();

    fn results(&self) -> &'static [&'static str] {
        &["redundant"]
    }

    fn is_light(&self) -> bool {
        false
    }

    fn answer(&self, batch: &Batch, engine: &mut Engine, page: &mut Page<()>, stage: &Stage) {
        let (printer, results) =
            (stage.printer, make::redundant_givens(engine, batch.puzzles(), self.batch.timeout));
        page.each(batch, printer, |page, record, index| match &results[index] {
            Ok(cells) => {
                let verdict = if cells.is_empty() { "minimal" } else { "redundant" };
                let list = cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ");
                match printer.format.has_fields() {
                    true => {
                        printer.row(&mut page.bytes, &record.into(), verdict, None, [Value::Own(list.into())])
                    }
                    false => printer.text(&mut page.bytes, format!("{verdict} {list}").trim_end()),
                }
                page.count(verdict, cells.is_empty());
            }
            Err(verdict) => page.fail(record, *verdict, printer),
        });
    }
}

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  xdoku minimize puzzles.txt\n  xdoku minimize solved.txt --seed 7")]
pub struct Minimize {
    /// Sets the order in which givens are tried
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    pub batch: BatchArgs,
}

impl Job for Minimize {
    type Later = ();

    fn answer(&self, batch: &Batch, engine: &mut Engine, page: &mut Page<()>, stage: &Stage) {
        let results = make::minimize(engine, batch.puzzles(), self.seed, self.batch.timeout);
        page.each(batch, stage.printer, |page, record, index| match &results[index] {
            Ok(puzzle) => {
                let solution = stored_solution(record, puzzle.rules());
                let subject = Subject { puzzle: Some(puzzle.clone()), ..record.into() };
                stage.printer.puzzle(&mut page.bytes, &subject, "unique", solution.as_ref());
                page.count("unique", true);
            }
            Err(verdict) => page.fail(record, *verdict, stage.printer),
        });
    }
}
