//! The library's task for each question. Everything else in this crate is the same for all of them.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use xdoku::Strategy;
use xdoku::format::write::Schema;
use xdoku::make::{ClueKind, Generator};
use xdoku::task::*;

use crate::column::Wanted;
use crate::datasets::run_over;
use crate::errors::value_error;
use crate::input::Input;
use crate::job::{Answers, Job};
use crate::options::{Options, board_to_fill, reading_for};
use crate::rows::Loader;

/// Makes the list of names and the choice between them from one table.
macro_rules! questions {
    (|$options:ident| $($name:literal => $task:expr,)*) => {
        /// The names that `ask` knows.
        #[pyfunction]
        pub fn questions() -> Vec<&'static str> {
            vec![$($name),*]
        }

        fn schema(question: &str, $options: &Options) -> PyResult<Schema> {
            match question {
                $($name => Ok($task.schema()),)*
                _ => Err(unknown(question)),
            }
        }

        fn run(question: &str, job: &Job) -> PyResult<Answers> {
            let $options = &job.options;
            match question {
                $($name => job.run(&$task),)*
                _ => Err(unknown(question)),
            }
        }
    };
}

questions! { |options|
    "solve" => Solve::default().with_any(options.flag("any")?),
    "unique" => Unique::default().with_witness(options.flag("witness")?),
    "count" => Count::default().with_limit(options.limit()?),
    "estimate_count" => Estimate::new(options.take("seed")?.unwrap_or(0)),
    "solutions" => Solutions::default().with_limit(options.limit()?),
    "validate" => Validate,
    "rate" => Rate::default(),
    "explain" => Explain::default().with_next_only(options.flag("next")?),
    "minimal" => Minimal,
    "minimize" => Minimize::new(options.take("seed")?.unwrap_or(0)).with_clues(options.flag("clues")?),
    "marks" => PencilMarks::default().with_true_only(options.flag("true")?),
    "repair" => Repair::default().with_symmetry(options.parsed("symmetry")?.unwrap_or_default()),
    "neighbours" => options.neighbours()?,
    "canonical" => Canonical,
    "compare" => Compare::new(options.parsed("reference")?.unwrap_or(Strategy::Backtrack)),
    "score" => Score::default(),
    "shuffle" => Shuffle::new(options.take("seed")?.unwrap_or(0)).with_copies(options.copies()?),
    "convert" => Convert,
}

fn unknown(question: &str) -> PyErr {
    value_error(format!("there is no question {question}: ask one of {}", questions().join(", ")))
}

/// Asks a question of every record, and gives the columns that are wanted.
#[pyfunction]
pub fn ask(question: &str, input: Input, wanted: Wanted, options: &Bound<PyDict>) -> PyResult<Answers> {
    run(question, &Job::new(input, wanted, Options::new(options)?)?)
}

/// The variants that only `generate` takes.
#[pyfunction]
pub fn clue_kinds() -> Vec<&'static str> {
    ClueKind::ALL.iter().map(|kind| kind.name()).collect()
}

/// The same for new puzzles, which are made from no input.
#[pyfunction]
pub fn generate(
    count: u64,
    against: Option<(Input, Bound<PyDict>)>,
    wanted: Wanted,
    options: &Bound<PyDict>,
) -> PyResult<Answers> {
    let options = Options::new(options)?;
    let pattern: Option<Vec<u8>> = options.take("pattern")?;
    let job = Job::new(Input::Blank { count, pattern: pattern.clone() }, wanted, options)?;
    let (options, board) = (&job.options, board_to_fill(pattern.as_deref(), &job.reading)?);
    let [least, most] = options.take("givens")?.unwrap_or([0, usize::MAX]);
    let generator =
        Generator::new(board.rules(), options.take("seed")?.unwrap_or(0)).with_givens(least..=most);
    let generator = generator.with_symmetry(options.parsed("symmetry")?.unwrap_or_default());
    let generator = generator.with_random_regions(options.flag("random_regions")?);
    let generator = if pattern.is_some() { generator.with_pattern(&board) } else { generator };
    let generator = options.parsed("clues")?.into_iter().fold(generator, Generator::with_clues);
    let is_distinct = options.flag("distinct")?;
    let mut task = Generate::new(generator.with_spread(options.flag("spread")?)).with_distinct(is_distinct);
    if let Some((other, options)) = against {
        let exclusions = Exclusions::default();
        run_over(&exclusions, &other, &options, true)?;
        task = task.against(exclusions);
    }
    match (options.band()?, &options.grades()?[..]) {
        (None, []) => job.run(&task),
        (Some(band), []) => job.run(&GenerateRated::new(task, band)),
        (None, grades) => job.run(&GenerateRated::of_grades(task, grades)),
        (Some(_), _) => Err(value_error("give rating or grade, not both")),
    }
}

/// From a table's first rows: the name of the puzzles' field, and for each column whether the question needs it.
#[pyfunction]
pub fn plan_columns(
    question: &str,
    names: Vec<String>,
    head: (usize, Bound<PyAny>),
    options: &Bound<PyDict>,
) -> PyResult<(Option<String>, Vec<bool>)> {
    let options = Options::new(options)?;
    let reading = reading_for(schema(question, &options)?, options.reading()?);
    let (_, plan) = Loader::new(&names, head.0, &head.1).plan(&reading)?;
    Ok((plan.puzzle_name().map(String::from), names.iter().map(|name| plan.needs_column(name)).collect()))
}
