//! Looking through a data set. Once its records are counted, each worker takes a shard of them.

use std::convert::Infallible;

use serde_json::{Map, Value, json};
use xdoku::format::write::{Finding, Subject};
use xdoku::pipeline::{Remark, Sink, Summary};
use xdoku::rate::{Band, Grade};
use xdoku::task::{Rate, Task, Unique};
use xdoku_files::Batch;

use crate::failure::{Result, reason};
use crate::host::{self, Ticker};
use crate::request::Request;

/// How the file is read, and the number of its records. That is `null` if it can't be read to its end: one worker
/// then answers what there is, and reports the error in its place.
pub fn count(request: &Request) -> Result<Value> {
    let reader = request.open(&request.options()?)?;
    let layout = reader.plan().format().name();
    let column = reader.plan().puzzle_name().map(String::from);
    Ok(json!({ "layout": layout, "column": column, "total": reader.count().ok() }))
}

pub fn verdicts(request: &Request) -> Result<Value> {
    tally(request, &Unique::default())
}

/// A rating is given up once it is known to be extreme, which saves nearly all the time on the hardest puzzles.
/// A record that gets no grade is counted under its verdict.
pub fn grades(request: &Request) -> Result<Value> {
    let below_extreme = Band::new(Band::ALL.min(), Grade::Expert.band().max());
    tally(request, &Rate::default().with_band(Some(below_extreme)))
}

/// Sends all that it finds as progress, so that the page has it even if the job is stopped or fails.
fn tally(request: &Request, task: &impl Task) -> Result<Value> {
    let mut reader = request.open_share(&request.options()?)?;
    let mut tally = Tally { room: request.number("badRows") as usize, ..Tally::default() };
    let ended = request.pipeline().with_rejects(tally.room > 0).run(&mut reader, task, &mut tally);
    tally.send();
    ended?;
    Ok(Value::Null)
}

/// What has been found since the last message.
#[derive(Default)]
struct Tally {
    summary: Summary,
    /// How many puzzles have each number of givens.
    givens: Vec<u64>,
    bad_rows: Vec<Value>,
    /// How many more bad rows the page wants.
    room: usize,
    ticker: Ticker,
}

impl Tally {
    fn send(&mut self) {
        let summary = std::mem::take(&mut self.summary);
        let named = |word| if word == "too hard" { Grade::Extreme.name() } else { word };
        let counts: Map<_, _> =
            summary.counts().map(|(word, count)| (named(word).into(), count.into())).collect();
        host::send_progress(json!({
            "records": summary.total(),
            "counts": counts,
            "givens": std::mem::take(&mut self.givens),
            "badRows": std::mem::take(&mut self.bad_rows),
        }));
    }
}

impl Sink for Tally {
    type Encoder = ();
    /// The number of givens of each puzzle.
    type Page = Vec<usize>;
    type Error = Infallible;

    fn open(&mut self, _: &[Batch]) {}

    fn encode(
        (): &(),
        page: &mut Vec<usize>,
        subject: &Subject,
        _: &Finding,
    ) -> std::result::Result<(), String> {
        page.extend(subject.as_read().map(|puzzle| puzzle.givens()));
        Ok(())
    }

    fn deliver(
        &mut self,
        page: &mut Vec<usize>,
        remarks: &[Remark],
        summary: &Summary,
    ) -> std::result::Result<(), Infallible> {
        self.summary.merge(summary);
        for givens in page.drain(..) {
            self.givens.resize(self.givens.len().max(givens + 1), 0);
            self.givens[givens] += 1;
        }
        for remark in remarks.iter().take(self.room) {
            self.room -= 1;
            self.bad_rows.push(json!({
                "line": remark.line(),
                "verdict": remark.verdict(),
                "reason": reason(remark),
                "text": remark.text(),
            }));
        }
        if self.ticker.is_due() {
            self.send();
        }
        Ok(())
    }
}
