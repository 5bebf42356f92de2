//! `xdoku compare`

use std::fmt::Write;

use anyhow::Result;
use xdoku::format::Reader;
use xdoku::pipeline::Summary;
use xdoku::{Strategy, Verdict, task};

use crate::args::{BatchArgs, strategy};
use crate::commentary::Commentary;
use crate::job;
use crate::status::Status;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  xdoku compare sudoku.csv
  xdoku compare puzzles.txt -s sliced --reference dlx
  xdoku compare puzzles.txt --external ./solver")]
pub struct Compare {
    /// The strategy to trust
    #[arg(long, default_value = "backtrack", value_parser = strategy())]
    reference: Strategy,
    /// Check this shell command instead, on every puzzle and on controls; it writes a line for each puzzle line
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["reference", "strategy", "output", "format", "shard", "columns", "rejects", "summary"])]
    external: Option<String>,
    /// What --external is asked: to prove uniqueness, or to find the first solution
    #[arg(long, default_value = "unique", requires = "external", value_parser = super::bench::solvers::mode())]
    mode: xdoku::bench::Mode,
    #[command(flatten)]
    batch: BatchArgs,
}

impl Compare {
    pub fn run(&self) -> Result<Status> {
        if let Some(command) = &self.external {
            return super::bench::external::compare(command, self.mode, &self.batch);
        }
        let strategies = [self.batch.search.strategy, self.reference];
        let task = task::Compare::new(self.reference).with_name(strategies[0].name());
        job::run_with(&task, &self.batch, &Totals { task: &task, strategies })
    }
}

struct Totals<'a> {
    task: &'a task::Compare,
    strategies: [Strategy; 2],
}

impl Commentary for Totals<'_> {
    fn warnings(&self, reader: &Reader) -> Vec<String> {
        let warning =
            |name| format!("the field {name:?} holds full boards, and is not checked: name it with --answer");
        task::Compare::unchecked_fields(reader.sample()).into_iter().map(warning).collect()
    }

    fn footer(&self, summary: &Summary) -> String {
        let verdicts =
            [Verdict::Unique, Verdict::Multiple, Verdict::Unsolvable, Verdict::Invalid, Verdict::Timeout];
        let totals = self.task.totals();
        let headings = verdicts.map(|verdict| format!("{verdict:>12}")).concat();
        let mut table = format!("{:9}{headings}{:>12}\n", "strategy", "seconds");
        for (side, strategy) in self.strategies.iter().enumerate() {
            let counts = verdicts.map(|verdict| format!("{:12}", totals.counts(verdict)[side])).concat();
            _ = writeln!(table, "{strategy:9}{counts}{:12.3}", totals.times()[side].as_secs_f64());
        }
        table.extend(self.postscript().map(|line| line + "\n"));
        _ = write!(table, "{} agree, {} disagree", summary.count("agree"), summary.count("disagree"));
        if let undecided @ 1.. = summary.count("undecided") {
            _ = write!(table, ", {undecided} undecided");
        }
        table + "\n"
    }

    fn postscript(&self) -> Option<String> {
        let totals = self.task.totals();
        Some(format!(
            "stored answers: {} checked, {} missing",
            totals.answers_checked(),
            totals.answers_missing()
        ))
    }
}
