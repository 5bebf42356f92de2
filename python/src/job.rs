//! One call: an input, a task and the columns that are wanted of it.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use xdoku::format::ReadOptions;
use xdoku::pipeline::RunError;
use xdoku::task::Task;

use crate::column::Wanted;
use crate::errors::value_error;
use crate::gather::Gather;
use crate::gathered::Room;
use crate::input::Input;
use crate::options::{Options, reading_for};
use crate::runner::Runner;

/// What a run found.
#[pyclass(frozen, get_all)]
pub struct Answers {
    /// Each column by its name, in the form that was wanted.
    columns: Py<PyDict>,
    /// The number of records with each outcome.
    counts: Vec<(&'static str, u64)>,
    /// The number of records whose answer was not the hoped-for one.
    negative: u64,
    /// Whether any puzzle came as a list.
    saw_lists: bool,
}

pub struct Job<'py> {
    pub options: Options<'py>,
    pub reading: ReadOptions,
    runner: Runner,
    input: Input<'py>,
    wanted: Wanted,
}

impl<'py> Job<'py> {
    pub fn new(input: Input<'py>, wanted: Wanted, options: Options<'py>) -> PyResult<Self> {
        Ok(Self { reading: options.reading()?, runner: Runner::new(&options)?, options, input, wanted })
    }

    pub fn run<T: Task>(&self, task: &T) -> PyResult<Answers> {
        self.options.refuse_the_rest()?;
        let (py, schema) = (self.options.py(), task.schema());
        let columns = self.wanted.columns(schema)?;
        let opener = self.input.opener(reading_for(schema, self.reading.clone()))?;
        let mut rooms = columns
            .iter()
            .map(|column| Room::new(py, column, self.input.expected_cells()))
            .collect::<PyResult<Vec<_>>>()?;
        let mut sink = Gather::new(py, schema, &columns, self.input.is_file(), &mut rooms)?;

        let (summary, saw_lists) = self.runner.run(py, |pipeline, _| {
            let mut source = opener()?;
            match pipeline.run(&mut source, task, &mut sink) {
                Ok(summary) => Ok((summary, source.saw_lists())),
                Err(RunError::Source(error) | RunError::Sink(error)) => Err(error),
                Err(error) => Err(value_error(error)),
            }
        })??;
        let gathered = sink.finish(py)?;
        let named = PyDict::new(py);
        for ((column, gathered), room) in columns.iter().zip(gathered).zip(rooms) {
            named.set_item(&column.name, gathered.into_python(py, column, room)?)?;
        }
        let (counts, negative) = (summary.counts().collect(), summary.negative());
        Ok(Answers { columns: named.unbind(), counts, negative, saw_lists })
    }
}
