//! `xdoku convert`

use anyhow::Result;
use xdoku::Engine;
use xdoku::format::Batch;

use super::canonical::DistinctArgs;
use crate::Status;
use crate::args::BatchArgs;
use crate::job::{self, Job, Page, Stage};
use crate::printer::{Format, stored_solution};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  xdoku convert boards.pickle
  xdoku convert sudoku.csv -o sudoku.jsonl.zst
  xdoku convert board.txt --format cnf | cadical")]
pub struct Convert {
    #[command(flatten)]
    filter: DistinctArgs,
    #[command(flatten)]
    batch: BatchArgs,
}

impl Convert {
    pub fn run(&self) -> Result<Status> {
        if self.filter.distinct { self.filter.run(&self.batch) } else { job::run(self, &self.batch) }
    }
}

impl Job for Convert {
    type Later = ();

    fn writes(&self, _: Format) -> bool {
        true
    }

    fn is_light(&self) -> bool {
        // An export is thousands of times as long as its puzzle.
        false
    }

    fn answer(&self, batch: &Batch, _: &mut Engine, page: &mut Page<()>, stage: &Stage) {
        page.each(batch, stage.printer, |page, record, _| {
            let stored = stored_solution(record, batch.puzzles().rules());
            let verdict = record
                .fields()
                .iter()
                .find(|field| field.name() == "verdict")
                .map_or("", |field| field.text());
            let verdict = if verdict.bytes().all(|byte| byte.is_ascii_lowercase()) && verdict != "null" {
                verdict
            } else {
                ""
            };
            stage.printer.puzzle(&mut page.bytes, &record.into(), verdict, stored.as_ref());
            page.count("converted", true);
        });
    }
}
