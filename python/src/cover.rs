//! Exact cover on numbered items. The Python side keeps the names.

use std::convert::Infallible;
use std::io::Cursor;
use std::sync::atomic::Ordering::Relaxed;

use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use xdoku::cover::{Builder, End, Problem, Search, Tally};
use xdoku::format::read_problem;
use xdoku::pipeline::Shard;
use xdoku_base::threads::Threads;

use crate::errors::{read_error, value_error};
use crate::options::Options;
use crate::runner::Runner;

type Settings<'a, 'py> = &'a Bound<'py, PyDict>;

#[pyclass(frozen)]
pub struct CoverProblem(Problem);

#[pymethods]
impl CoverProblem {
    /// Item `i` is primary within `bounds[i]`, or secondary if that is `None`. An option lists items and their colours.
    #[new]
    fn new(bounds: Vec<Option<(u32, u32)>>, options: Vec<Vec<(usize, Option<u32>)>>) -> PyResult<Self> {
        let mut builder = Builder::new();
        for (item, bounds) in bounds.into_iter().enumerate() {
            match bounds {
                Some((least, most)) => builder.primary_between(item, least..=most),
                None => builder.secondary(item),
            }
            .map_err(value_error)?;
        }
        for (number, option) in options.into_iter().enumerate() {
            builder
                .coloured_option(option)
                .map_err(|error| value_error(format!("option {number}: {error}")))?;
        }
        Ok(Self(builder.build()))
    }

    /// The problem in the file of this name, whose bytes are given.
    #[staticmethod]
    fn read(py: Python, name: &str, bytes: &[u8]) -> PyResult<Self> {
        let text = py.detach(|| read_problem(Cursor::new(bytes.to_vec()), None));
        Ok(Self(text.map_err(|error| read_error(name, &error))?.problem().clone()))
    }

    /// The same for two builds only if they cut the search into the same shards.
    fn cut_identity(&self) -> String {
        Search::new(&self.0).cut_identity()
    }

    fn solutions(
        &self,
        settings: Settings,
        limit: Option<u128>,
        shard: Option<(u64, u64)>,
    ) -> PyResult<Vec<Vec<usize>>> {
        let (shard, mut solutions) = (shard.map(checked).transpose()?, Vec::new());
        let keep = |solution: Option<&[usize]>| {
            solutions.extend(solution.map(Vec::from));
            Ok::<_, Infallible>(())
        };
        let Ok(tally) = self.ask(settings, |search, threads| {
            let search = search.with_limit(limit);
            match shard {
                Some(shard) => shard.of_search(&search).for_each(threads, keep),
                None => search.for_each(threads, keep),
            }
        })?;
        in_time(&tally).map(|()| solutions)
    }

    /// The count in base 256, lowest byte first.
    fn count(&self, settings: Settings, limit: Option<u128>, shard: Option<(u64, u64)>) -> PyResult<Vec<u8>> {
        let shard = shard.map(checked).transpose()?;
        let tally = self.ask(settings, |search, threads| {
            let search = search.with_limit(limit);
            shard.map_or_else(|| search.tally(threads), |shard| shard.of_search(&search).tally(threads))
        })?;
        in_time(&tally).map(|()| tally.count().to_le_bytes())
    }

    fn any(&self, settings: Settings, seed: u64) -> PyResult<Option<Vec<usize>>> {
        let (solution, tally) = self.ask(settings, |search, threads| search.with_seed(seed).any(threads))?;
        in_time(&tally).map(|()| solution)
    }

    fn sample(&self, settings: Settings, draws: u64, seed: u64) -> PyResult<Vec<Vec<usize>>> {
        let mut solutions = Vec::new();
        let keep = |solution: &[usize]| {
            solutions.push(solution.to_vec());
            Ok::<_, Infallible>(())
        };
        let Ok(tally) =
            self.ask(settings, |search, threads| search.with_seed(seed).sample(draws, threads, keep))?;
        in_time(&tally).map(|()| solutions)
    }

    /// The solutions, nodes and seconds, each with its error.
    fn estimate(&self, settings: Settings, seed: u64) -> PyResult<[(f64, f64); 3]> {
        let estimate = self.ask(settings, |search, threads| search.with_seed(seed).estimate(threads))?;
        let estimate = estimate.ok_or_else(|| PyTimeoutError::new_err("timeout before any estimate"))?;
        Ok([estimate.solutions, estimate.nodes, estimate.seconds].map(|guess| (guess.value, guess.error)))
    }
}

impl CoverProblem {
    fn ask<R: Send>(
        &self,
        settings: Settings,
        question: impl FnOnce(Search, &Threads) -> R + Send,
    ) -> PyResult<R> {
        let runner = Runner::new(&Options::new(settings)?)?;
        runner.run(settings.py(), |pipeline, cancel| {
            let watcher = |_| !cancel.load(Relaxed);
            question(
                Search::new(&self.0).with_timeout(runner.timeout).with_watcher(&watcher),
                pipeline.threads(),
            )
        })
    }
}

fn checked((number, count): (u64, u64)) -> PyResult<Shard> {
    Shard::new(number, count).ok_or_else(|| value_error("shards are numbered from 1 to their count"))
}

fn in_time(tally: &Tally) -> PyResult<()> {
    match tally.end() {
        End::Timeout => Err(PyTimeoutError::new_err(format!("timeout after {} solutions", tally.count()))),
        _ => Ok(()),
    }
}
