//! Pages for printing.

use std::io;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use xdoku::format::write::{Booklet, Encoder, Finding, Format, Page, Subject, Writer};
use xdoku::pipeline::{Remark, RunError, Sink, Summary};
use xdoku::task::{Convert, Task};

use crate::errors::value_error;
use crate::input::Input;
use crate::options::Options;
use crate::runner::Runner;
use crate::warnings::{Warnings, warn};

/// A writer that keeps the warnings too.
struct PrintSink {
    writer: Writer<Vec<u8>>,
    warnings: Warnings,
}

impl Sink for PrintSink {
    type Encoder = Encoder;
    type Page = Page;
    type Error = io::Error;

    fn open(&mut self, _: &mut dyn Iterator<Item = Subject>) -> Encoder {
        self.writer.encoder()
    }

    fn is_printed(&self) -> bool {
        true
    }

    fn encode(encoder: &Encoder, page: &mut Page, subject: &Subject, finding: &Finding) {
        encoder.encode(page, subject, finding);
    }

    fn deliver(&mut self, page: &mut Page, remarks: &[Remark], _: &Summary) -> io::Result<()> {
        remarks.iter().for_each(|remark| self.warnings.add(remark));
        self.writer.append(page)
    }
}

/// The whole file.
#[pyfunction]
pub fn booklet(input: Input, options: &Bound<PyDict>) -> PyResult<String> {
    let options = Options::new(options)?;
    let (runner, format) = (Runner::new(&options)?, options.parsed("format")?.unwrap_or(Format::Html));
    let per_page = options.take::<usize>("per_page")?;
    if !format.is_printed() {
        return Err(value_error("format must be html or svg"));
    } else if per_page.is_some_and(|count| ![1, 2, 4, 6, 12].contains(&count)) {
        return Err(value_error("per_page must be 1, 2, 4, 6 or 12"));
    }
    let booklet = Booklet::default()
        .with_title(&options.take::<String>("title")?.unwrap_or_default())
        .with_paper(options.parsed("paper")?.unwrap_or_default())
        .with_per_page(per_page)
        .with_solutions(options.flag("solutions")?);
    let opener = input.opener(Convert.schema().read_options(format, options.reading()?))?;
    options.refuse_the_rest()?;

    let (text, warnings, summary) = runner.run(options.py(), |pipeline, _| {
        let writer = Writer::new(Vec::new(), format, Convert.schema()).map_err(value_error)?;
        let writer = writer.with_booklet(booklet);
        let mut sink = PrintSink { writer, warnings: Warnings::default() };
        match pipeline.run(&mut opener()?, &Convert, &mut sink) {
            Ok(summary) => Ok((sink.writer.finish()?, sink.warnings, summary)),
            Err(RunError::Source(error)) => Err(error),
            Err(error) => Err(value_error(error)),
        }
    })??;
    warnings.warn(options.py())?;
    if let malformed @ 1.. = summary.count("malformed") {
        warn(options.py(), &format!("{malformed} of the puzzles are malformed, and the pages say why"))?;
    }
    String::from_utf8(text).map_err(value_error)
}
