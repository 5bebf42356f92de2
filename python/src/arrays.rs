//! Puzzles as rows of a NumPy array.

use std::convert::Infallible;
use std::ops::Range;

use numpy::{
    Element, PyArray1, PyReadonlyArray2, PyReadwriteArray1, PyReadwriteArray2, PyUntypedArrayMethods,
};
use pyo3::prelude::*;
use xdoku::batch::{Feed, Fill};
use xdoku::make::{Generator, Symmetry};
use xdoku::{Grid, Grids};

use crate::question::{MALFORMED, Question};
use crate::runner::{Runner, unless_cancelled};
use crate::value_error;

/// Some puzzles, and the places for their answers. Workers read and write the caller's arrays directly.
struct Rows<'a, T> {
    area: usize,
    cells: &'a [T],
    counts: &'a mut [i64],
    /// Empty if no solutions are wanted.
    solutions: &'a mut [i8],
}

impl<T> Default for Rows<'_, T> {
    fn default() -> Self {
        Self { area: 0, cells: &[], counts: &mut [], solutions: &mut [] }
    }
}

impl<T: Sync> Feed for Rows<'_, T> {
    type Chunk = Self;
    type Error = Infallible;

    fn fill(&mut self, chunk: &mut Self, size: usize, _: bool) -> Result<Fill, Infallible> {
        let size = size.min(self.counts.len());
        *chunk = Self {
            area: self.area,
            cells: self.cells.split_off(..size * self.area).unwrap_or_default(),
            counts: self.counts.split_off_mut(..size).unwrap_or_default(),
            solutions: self.solutions.split_off_mut(..size * self.area).unwrap_or_default(),
        };
        Ok(if size == 0 { Fill::Ended } else { Fill::Filled(size) })
    }

    fn remaining(&self) -> Option<usize> {
        Some(self.counts.len())
    }
}

/// The element types that are read as they are. The Python side converts any other.
#[derive(FromPyObject)]
pub enum Cells<'py> {
    Bytes(PyReadonlyArray2<'py, u8>),
    Short(PyReadonlyArray2<'py, u16>),
    Int(PyReadonlyArray2<'py, u32>),
    Long(PyReadonlyArray2<'py, u64>),
}

/// Fills in a count or a code for each row of `cells`, and a row of `solutions` unless that has none.
#[pyfunction]
pub fn ask_array(
    runner: &Runner,
    question: &str,
    limit: u64,
    cells: Cells<'_>,
    mut counts: PyReadwriteArray1<'_, i64>,
    mut solutions: PyReadwriteArray2<'_, i8>,
) -> PyResult<()> {
    let question = Question::new(question, limit, runner.timeout)?;
    let (counts, solutions) = (counts.as_slice_mut()?, solutions.as_slice_mut()?);
    match cells {
        Cells::Bytes(cells) => ask(runner, question, &cells, counts, solutions),
        Cells::Short(cells) => ask(runner, question, &cells, counts, solutions),
        Cells::Int(cells) => ask(runner, question, &cells, counts, solutions),
        Cells::Long(cells) => ask(runner, question, &cells, counts, solutions),
    }
}

fn ask<T>(
    runner: &Runner,
    question: Question,
    array: &PyReadonlyArray2<'_, T>,
    counts: &mut [i64],
    solutions: &mut [i8],
) -> PyResult<()>
where
    T: Element + Copy + Into<u64>,
{
    let area = array.shape()[1];
    let rules = runner.rules(area.isqrt())?;
    if area != rules.shape().area() {
        return Err(value_error(format!("rows of {area} cells, {} expected", rules.shape().area())));
    }
    let work = |rows: &mut Rows<T>, engine: &mut xdoku::Engine, puzzles: &mut Grids| {
        let mut digits = vec![0; area];
        puzzles.clear();
        for (cells, count) in rows.cells.chunks(area).zip(&mut *rows.counts) {
            let mut all_bits = 0;
            for (digit, &cell) in digits.iter_mut().zip(cells) {
                all_bits |= cell.into();
                *digit = cell.into() as u8;
            }
            *count = Grid::new(&rules, &digits).ok().filter(|_| all_bits < 256).map_or(MALFORMED, |puzzle| {
                puzzles.push(&puzzle);
                0
            });
        }
        let mut place = 0;
        question.ask(engine, puzzles, |count, solution| {
            place += rows.counts[place..].iter().take_while(|&&count| count == MALFORMED).count();
            rows.counts[place] = count;
            if let Some((solution, row)) =
                solution.zip(rows.solutions.get_mut(place * area..(place + 1) * area))
            {
                row.iter_mut().zip(solution.cells()).for_each(|(cell, &digit)| *cell = digit as i8);
            }
            place += 1;
        });
        let failed = rows.solutions.chunks_mut(area).zip(&*rows.counts).filter(|(_, count)| **count < 0);
        failed.for_each(|(row, &code)| row.fill(code as i8));
    };
    let mut rows = Rows { area, cells: array.as_slice()?, counts, solutions };
    runner.run(array.py(), |crew, cancel| {
        let work = |rows: &mut Rows<T>, puzzles: &mut Option<Grids>| {
            crew.with_engine(|engine| work(rows, engine, puzzles.get_or_insert_with(|| Grids::new(&rules))));
        };
        _ = crew.threads().stream(&mut rows, runner.least_size(&rules, question.is_light()), work, |_| {
            unless_cancelled(cancel)
        });
    })
}

/// The cells of new puzzles, one after another.
#[pyfunction]
pub fn generate<'py>(
    py: Python<'py>,
    runner: &Runner,
    count: u64,
    seed: u64,
    symmetry: &str,
    givens: (usize, usize),
) -> PyResult<Bound<'py, PyArray1<u8>>> {
    let known = Symmetry::ALL.iter().find(|known| known.name() == symmetry);
    let &symmetry = known.ok_or_else(|| value_error(format!("there is no symmetry {symmetry}")))?;
    let rules = runner.rules(9)?;
    let generator = Generator::new(&rules, seed).with_symmetry(symmetry).with_givens(givens.0..=givens.1);
    let mut cells = Vec::new();
    let finished = runner.run(py, |crew, cancel| {
        let make = |numbers: &mut Range<u64>, made: &mut Option<_>| {
            *made = Some(crew.with_engine(|engine| generator.generate(engine, numbers.clone())))
        };
        crew.threads().stream(&mut (0..count), runner.least_size(&rules, true), make, |made| {
            let made = made.take().transpose().map_err(value_error)?;
            made.iter().flatten().for_each(|made| cells.extend_from_slice(made.puzzle().cells()));
            unless_cancelled(cancel).map_err(|()| value_error("cancelled"))
        })
    })?;
    finished.map(|_| PyArray1::from_vec(py, cells))
}
