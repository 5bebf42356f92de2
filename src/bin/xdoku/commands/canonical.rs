//! `xdoku canonical`, and `--distinct`

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, anyhow};
use xdoku::format::{Batch, Record};
use xdoku::make::canonical;
use xdoku::{Engine, Grid, Verdict};

use crate::Status;
use crate::args::BatchArgs;
use crate::input::Input;
use crate::job::{self, Job, Page, Stage};
use crate::output::Output;
use crate::printer::{Subject, Value, stored_solution};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  xdoku canonical puzzles.txt
  xdoku canonical puzzles.txt --distinct -o clean.txt
  xdoku canonical test.csv --distinct --against train.csv -o clean-test.csv")]
pub struct Canonical {
    #[command(flatten)]
    filter: DistinctArgs,
    #[command(flatten)]
    batch: BatchArgs,
}

#[derive(clap::Args)]
pub struct DistinctArgs {
    /// Be a filter: write the first puzzle of each class of isomorphs as it is, with its fields
    #[arg(long, conflicts_with = "shard")]
    pub distinct: bool,
    /// Also drop isomorphs of the puzzles in this file, and count them as leaked
    #[arg(long, value_name = "FILE", requires = "distinct")]
    against: Vec<PathBuf>,
}

impl Canonical {
    pub fn run(&self) -> Result<Status> {
        if self.filter.distinct { self.filter.run(&self.batch) } else { job::run(self, &self.batch) }
    }
}

/// Calls `answer` with the form of each record that has one, and reports the others.
fn each_form<'a, L>(
    batch: &'a Batch,
    page: &mut Page<L>,
    stage: &Stage,
    mut answer: impl FnMut(&mut Page<L>, Record<'a>, Grid),
) {
    page.each(batch, stage.printer, |page, record, index| {
        let puzzle = batch.puzzles().get(index);
        match canonical(&puzzle) {
            Ok(form) => answer(page, record, form),
            Err(_) if puzzle.clash().is_some() => page.fail(record, Verdict::Invalid, stage.printer),
            Err(unsupported) => {
                stage.printer.verdict(&mut page.bytes, &record.into(), Verdict::Malformed.name());
                page.reject(record, &unsupported.to_string());
            }
        }
    });
}

impl Job for Canonical {
    type Later = ();

    fn results(&self) -> &'static [&'static str] {
        &["canonical"]
    }

    fn answer(&self, batch: &Batch, _: &mut Engine, page: &mut Page<()>, stage: &Stage) {
        each_form(batch, page, stage, |page, record, form| {
            match stage.printer.format.has_fields() {
                true => stage.printer.row(
                    &mut page.bytes,
                    &record.into(),
                    "valid",
                    None,
                    [Value::Own(form.to_string().into())],
                ),
                false => stage.printer.puzzle(
                    &mut page.bytes,
                    &Subject { puzzle: Some(form), ..Subject::default() },
                    "",
                    None,
                ),
            }
            page.count("valid", true);
        });
    }
}

/// A canonical form, two cells to a byte.
type Class = [u8; 41];

fn class_of(form: &Grid) -> Class {
    std::array::from_fn(|i| form.cells()[2 * i] << 4 | form.cells().get(2 * i + 1).unwrap_or(&0))
}

#[derive(Default)]
struct Distinct {
    excluded: HashSet<Class>,
    seen: Mutex<HashSet<Class>>,
}

impl DistinctArgs {
    pub fn run(&self, batch: &BatchArgs) -> Result<Status> {
        let (mut distinct, crew) = (Distinct::default(), batch.search.crew()?);
        for input in self.against.iter().map(|path| Input::new(path)) {
            let mut reader = input.open(&batch.read.options()?).map_err(|error| input.locate(&error))?;
            // A record that can't be read might be the leak, so it is an error.
            let classify = |chunk: &mut xdoku::format::Chunk, classes: &mut Vec<Result<Class>>| {
                classes.extend(chunk.records().iter().map(|record| {
                    let form = record
                        .puzzle()
                        .map_err(String::from)
                        .and_then(|puzzle| canonical(&puzzle).map_err(|error| error.to_string()));
                    form.map(|form| class_of(&form))
                        .map_err(|cause| anyhow!("{}:{}: {cause}", input.name, record.line()))
                }));
            };
            let exclude = |classes: &mut Vec<Result<Class>>| {
                classes.drain(..).try_for_each(|class| class.map(|class| _ = distinct.excluded.insert(class)))
            };
            crew.threads()
                .stream(&mut reader, 1024, classify, exclude)?
                .map_err(|error| input.locate(&error))?;
        }
        job::run(&distinct, batch)
    }
}

impl Job for Distinct {
    /// A puzzle's class, and what to write if it is the first of it.
    type Later = (Class, Vec<u8>);

    fn needs_fields(&self) -> bool {
        true
    }

    fn answer(&self, batch: &Batch, _: &mut Engine, page: &mut Page<Self::Later>, stage: &Stage) {
        each_form(batch, page, stage, |page, record, form| {
            let (mut bytes, stored) = (Vec::new(), stored_solution(record, form.rules()));
            stage.printer.puzzle_with_fields(&mut bytes, &record.into(), "", stored.as_ref());
            page.defer((class_of(&form), bytes));
        });
    }

    fn conclude(
        &self,
        (class, bytes): Self::Later,
        page: &mut Page<Self::Later>,
        _: &mut Output,
        _: &Stage,
    ) -> Result<()> {
        if self.excluded.contains(&class) {
            page.count("leaked", true);
        } else if self.seen.lock().unwrap_or_else(PoisonError::into_inner).insert(class) {
            page.bytes = bytes;
            page.count("distinct", true);
        } else {
            page.count("repeated", true);
        }
        Ok(())
    }
}
