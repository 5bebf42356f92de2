//! Files to download, with the bytes that the command writes.

use std::io;

use serde_json::{Value, json};
use xdoku::Verdict;
use xdoku::format::write::{Booklet, Finding, Format, Subject, Writer};
use xdoku::pipeline::{Remark, RunError, Sink, Summary};
use xdoku::task::{Convert, Only, Solve, Task};
use xdoku_files::Batch;
use xdoku_files::write::{Columns, Encoder, Page};

use crate::failure::{Failure, Result};
use crate::host::{self, Output, Ticker};
use crate::request::Request;

/// A shard of `xdoku solve FILE -o solved.csv`.
pub fn solved(request: &Request) -> Result<Value> {
    write(request, &Solve::default(), Format::Csv, Booklet::default())
}

/// `xdoku unique FILE --only unique --format same`, which has no shards.
pub fn clean(request: &Request) -> Result<Value> {
    write(request, &Only::new([Verdict::Unique]), Format::Same, Booklet::default())
}

/// `xdoku convert FILE -o book.html`.
pub fn booklet(request: &Request) -> Result<Value> {
    let booklet = Booklet::default()
        .with_title(request.text("title"))
        .with_paper(request.parsed("paper")?.unwrap_or_default())
        .with_per_page(request.parsed("perPage")?)
        .with_solutions(request.flag("hasSolutions"));
    write(request, &Convert, Format::Html, booklet)
}

/// The page has read the input to its end before, so an error in reading is about the fields, such as their encoding.
/// The file is then whole, and comes with a warning.
fn write(request: &Request, task: &impl Task, format: Format, booklet: Booklet) -> Result<Value> {
    let pipeline = request.pipeline();
    let options = task.schema().read_options(format, request.options()?);
    let mut writer =
        Writer::new(Output, format, task.schema())?.with_any_size(options.any_size).with_booklet(booklet);
    if format.has_header() {
        let mut whole = request.open(&options)?;
        if !whole.plan().is_uniform() {
            let mut columns = Columns::new(task.schema());
            // The run below meets any error again.
            _ = pipeline.survey(&mut whole, Some(&mut columns));
            writer.expect(&columns);
        }
    }
    let mut writer = request.shard().unwrap_or_default().part_of(writer, request.number("total"));

    let mut reader = request.open_share(&options)?;
    writer.begin_input(request.text("name"), &reader)?;
    let mut sink = Watched { writer, records: 0, ticker: Ticker::default() };
    let warning = match pipeline.run(&mut reader, task, &mut sink) {
        Err(RunError::Source(error)) => Some(Failure::from(error).0),
        ended => ended.map(|_| None)?,
    };
    sink.writer.finish()?;
    Ok(json!({ "warning": warning }))
}

/// A writer that tells the page how far it has come.
struct Watched {
    writer: Writer<Output>,
    /// Those since the last message.
    records: u64,
    ticker: Ticker,
}

impl Sink for Watched {
    type Encoder = Encoder;
    type Page = Page;
    type Error = io::Error;

    fn open(&mut self, sample: &[Batch]) -> Encoder {
        self.writer.open(sample)
    }

    fn writing(encoder: &Encoder) -> Option<&Encoder> {
        Some(encoder)
    }

    fn encode(
        encoder: &Encoder,
        page: &mut Page,
        subject: &Subject,
        finding: &Finding,
    ) -> std::result::Result<(), String> {
        encoder.encode(page, subject, finding)
    }

    fn encode_tail(encoder: &Encoder, page: &mut Page, tail: &[u8]) {
        encoder.encode_tail(page, tail);
    }

    fn deliver(&mut self, page: &mut Page, _: &[Remark], summary: &Summary) -> io::Result<()> {
        self.records += summary.total();
        if self.ticker.is_due() {
            host::send_progress(json!({ "records": std::mem::take(&mut self.records) }));
        }
        self.writer.append(page)
    }
}
