//! Exact cover on numbered items. The Python side keeps the names.

use std::convert::Infallible;
use std::io::Cursor;
use std::sync::atomic::Ordering::Relaxed;

use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use xdoku::Strategy;
use xdoku::cover::{Builder, End, ItemChoice, Problem, Search, Tally, TooSymmetric};
use xdoku::format::read_problem;
use xdoku::pipeline::Shard;
use xdoku_base::threads::Threads;

use crate::errors::{read_error, value_error};
use crate::options::Options;
use crate::runner::Runner;

type Settings<'a, 'py> = &'a Bound<'py, PyDict>;

#[pyclass(frozen)]
pub struct CoverProblem {
    problem: Problem,
    /// The items' names: the primary ones, then the secondary ones.
    names: Vec<String>,
    /// Those that came with the problem.
    costs: Option<Vec<f64>>,
}

/// Covers with their costs, the bound, and whether they are proved the cheapest.
type Cheapest = (Vec<(Vec<usize>, f64)>, f64, bool);

#[pymethods]
impl CoverProblem {
    /// Item `i` is primary within `bounds[i]`, or secondary if that is `None`. An option lists items and their colours.
    #[new]
    fn new(
        bounds: Vec<Option<(u32, u32)>>,
        options: Vec<Vec<(usize, Option<u32>)>>,
        names: Vec<String>,
        costs: Option<Vec<f64>>,
    ) -> PyResult<Self> {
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
        Ok(Self { problem: builder.build(), names, costs })
    }

    /// The problem in the file of this name, whose bytes are given.
    #[staticmethod]
    fn read(py: Python, name: &str, bytes: &[u8]) -> PyResult<Self> {
        let text = py.detach(|| read_problem(Cursor::new(bytes.to_vec()), None));
        let text = text.map_err(|error| read_error(name, &error))?;
        let name = |item| String::from_utf8_lossy(text.item_name(item)).into_owned();
        Ok(Self {
            problem: text.problem().clone(),
            names: (0..text.problem().item_count()).map(name).collect(),
            costs: text.costs().map(Vec::from),
        })
    }

    /// The same for two builds only if they cut the search into the same shards.
    fn cut_identity(&self) -> String {
        Search::new(&self.problem).cut_identity()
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

    fn distinct_solutions(&self, settings: Settings, limit: Option<u128>) -> PyResult<Vec<Vec<usize>>> {
        let mut solutions = Vec::new();
        let keep = |solution: Option<&[usize]>| {
            solutions.extend(solution.map(Vec::from));
            Ok::<_, TooSymmetric>(())
        };
        let tally = self
            .ask(settings, |search, threads| search.with_limit(limit).distinct().for_each(threads, keep))?;
        in_time(&tally.map_err(value_error)?).map(|()| solutions)
    }

    fn distinct_count(&self, settings: Settings, limit: Option<u128>) -> PyResult<Vec<u8>> {
        let tally =
            self.ask(settings, |search, threads| search.with_limit(limit).distinct().tally(threads))?;
        let tally = tally.map_err(value_error)?;
        in_time(&tally).map(|()| tally.count().to_le_bytes())
    }

    fn cheapest(
        &self,
        settings: Settings,
        costs: Option<Vec<f64>>,
        limit: Option<u128>,
    ) -> PyResult<Cheapest> {
        let cheapest = self.ask(settings, |search, threads| {
            let search = match costs.as_ref().or(self.costs.as_ref()) {
                Some(costs) => search.with_costs(costs),
                None => Ok(search),
            };
            search.map(|search| search.with_limit(limit).cheapest(threads))
        })?;
        let cheapest = cheapest.map_err(value_error)?;
        if cheapest.covers.is_empty() {
            in_time(&cheapest.tally)?;
        }
        let covers = cheapest.covers.into_iter().map(|cover| (cover.options, cover.cost)).collect();
        Ok((covers, cheapest.bound, cheapest.tally.end() == End::Exhausted))
    }

    fn shortage(&self, py: Python) -> Option<String> {
        py.detach(|| Some(self.problem.shortage()?.describe(&|item| self.names[item].clone())))
    }

    fn cnf(&self, py: Python) -> PyResult<String> {
        let mut text = Vec::new();
        py.detach(|| self.problem.write_cnf(&mut text))?;
        String::from_utf8(text).map_err(value_error)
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
        let options = Options::new(settings)?;
        let strategy: Strategy = options.parsed("strategy")?.unwrap_or_default();
        let method =
            strategy.cover_method().ok_or_else(|| value_error("strategy must be auto, dlx or sat"))?;
        let choice = options.take::<String>("item_choice")?.map_or(Some(ItemChoice::Fewest), |name| {
            ItemChoice::NAMED.into_iter().find(|choice| choice.name() == name)
        });
        let choice = choice.ok_or_else(|| value_error("item_choice must be fewest, first or weighted"))?;
        let memo = options
            .take::<usize>("memo")?
            .map_or(Search::DEFAULT_MEMO_BYTES, |mib| mib.saturating_mul(1 << 20));
        let runner = Runner::new(&options)?;
        runner.run(settings.py(), |pipeline, cancel| {
            let watcher = |_| !cancel.load(Relaxed);
            let search = Search::new(&self.problem)
                .with_method(method)
                .with_item_choice(choice)
                .with_memo_bytes(memo)
                .with_timeout(runner.timeout)
                .with_watcher(&watcher);
            question(search, pipeline.threads())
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
