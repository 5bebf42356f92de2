//! The questions about a data set as a whole, which need another set or give more than columns.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use xdoku::pipeline::{Remark, RunError};
use xdoku::task::{Accuracy, Audit, Distinct, Score, Task};

use crate::column::Wanted;
use crate::errors::value_error;
use crate::input::Input;
use crate::job::{Answers, Job};
use crate::options::{Options, reading_for};
use crate::runner::Runner;
use crate::warnings::Warnings;

/// Runs a task for what it gathers by itself. If `is_other`, a bad record is an error, since it might be the leak.
pub fn run_over<T: Task>(task: &T, input: &Input, options: &Bound<PyDict>, is_other: bool) -> PyResult<()> {
    let options = Options::new(options)?;
    let (runner, reading) = (Runner::new(&options)?, reading_for(task.schema(), options.reading()?));
    options.refuse_the_rest()?;
    let opener = input.opener(reading)?;
    let mut warnings = Warnings::default();
    let note = |remark: &Remark| {
        warnings.add(remark);
        Ok::<(), PyErr>(())
    };
    let summary = runner.run(options.py(), |pipeline, _| {
        match pipeline.for_each_remark(&mut opener()?, task, note) {
            Err(RunError::Source(error)) => Err(error),
            ended => ended.map_err(value_error),
        }
    })??;
    warnings.warn(options.py())?;
    match summary.count("malformed") + summary.count("refused") + summary.count("invalid") {
        bad @ 1.. if is_other => {
            Err(value_error(format!("against: {bad} malformed, refused or invalid puzzles")))
        }
        _ => Ok(()),
    }
}

/// The number of puzzles, and the exact and cell accuracies.
type Figures = (u64, Option<f64>, Option<f64>);

/// The figures of all the answers, and those for each number of givens.
#[pyfunction]
pub fn accuracy(input: Input, options: &Bound<PyDict>) -> PyResult<(Figures, Vec<(usize, Figures)>)> {
    let task = Score::default();
    run_over(&task, &input, options, false)?;
    let (totals, figures) = (task.totals(), |some: Accuracy| (some.puzzles(), some.exact(), some.cells()));
    Ok((
        figures(totals.overall()),
        totals.by_givens().map(|(givens, some)| (givens, figures(some))).collect(),
    ))
}

/// An input with its name and its options.
type Named<'py> = (String, Input<'py>, Bound<'py, PyDict>);

/// The report as JSON and as a page.
#[pyfunction]
pub fn audit(input: Named, against: Option<Named>, most_rows: usize) -> PyResult<(String, String)> {
    let mut task = Audit::default();
    if let Some((name, other, options)) = against {
        task.begin_other(&name);
        run_over(&task, &other, &options, true)?;
    }
    let (name, input, options) = input;
    task.begin_input(&name);
    run_over(&task, &input, &options, false)?;
    let report = options.py().detach(|| task.finish());
    Ok((report.to_json(most_rows), report.to_html()))
}

/// The columns. The other set has options of its own.
#[pyfunction]
pub fn distinct(
    input: Input,
    against: Option<(Input, Bound<PyDict>)>,
    wanted: Wanted,
    options: &Bound<PyDict>,
) -> PyResult<Answers> {
    let mut task = Distinct::default();
    against.iter().try_for_each(|(other, options)| run_over(&task, other, options, true))?;
    task.exclude_seen();
    let answers = Job::new(input, wanted, Options::new(options)?)?.run(&task)?;
    task.check_related().map(|()| answers).map_err(value_error)
}

/// The columns of the question `neighbours`, with the filters that look beyond one puzzle.
#[pyfunction]
pub fn neighbours(
    input: Input,
    against: Option<(Input, Bound<PyDict>)>,
    is_distinct: bool,
    wanted: Wanted,
    options: &Bound<PyDict>,
) -> PyResult<Answers> {
    let job = Job::new(input, wanted, Options::new(options)?)?;
    let mut task = job.options.neighbours()?.with_distinct(is_distinct);
    if let Some((other, options)) = against {
        let known = Distinct::default();
        run_over(&known, &other, &options, true)?;
        task = task.against(known);
    }
    job.run(&task)
}
