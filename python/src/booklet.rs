//! Pages for printing.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use xdoku::Verdict;
use xdoku::format::write::{Booklet, Format, Writer};
use xdoku::pipeline::RunError;
use xdoku::task::{Convert, Task};

use crate::errors::value_error;
use crate::input::Input;
use crate::options::Options;
use crate::runner::Runner;
use crate::warnings::warn;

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

    let (text, summary) = runner.run(options.py(), |pipeline, _| {
        let writer = Writer::new(Vec::new(), format, Convert.schema()).map_err(value_error)?;
        let mut writer = writer.with_booklet(booklet);
        match pipeline.run(&mut opener()?, &Convert, &mut writer) {
            Ok(summary) => Ok((writer.finish()?, summary)),
            Err(RunError::Source(error)) => Err(error),
            Err(error) => Err(value_error(error)),
        }
    })??;
    for verdict in [Verdict::Malformed, Verdict::Refused] {
        if let count @ 1.. = summary.count(verdict.name()) {
            warn(options.py(), &format!("{count} of the puzzles are {verdict}, and the pages say why"))?;
        }
    }
    String::from_utf8(text).map_err(value_error)
}
