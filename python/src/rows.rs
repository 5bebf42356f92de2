//! Lists, columns and tables as a source. They are fetched block by block while earlier ones are being solved.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use xdoku::format::{ReadOptions, Records};
use xdoku_base::threads::Fill;
use xdoku_files::{Plan, Table};

use crate::block::{Block, Given, json_of};
use crate::errors::read_error;
use crate::options::Options;

/// Rows to move for each taking of the interpreter lock, which a busy Python thread can hold for milliseconds.
pub const BLOCK_ROWS: usize = 12 << 10;

/// A Python function that gives, for the rows from `start` up to `stop`, each column or `None`.
pub struct Loader {
    names: Vec<String>,
    rows: usize,
    load: Py<PyAny>,
}

impl Loader {
    pub fn new(names: &[String], rows: usize, load: &Bound<PyAny>) -> Self {
        Self { names: names.into(), rows, load: load.clone().unbind() }
    }

    /// Fills a block with up to `most` rows.
    fn fetch(&self, start: usize, most: usize, block: &mut Block) -> PyResult<()> {
        let stop = self.rows.min(start + most);
        Python::attach(|py| {
            let given: Vec<Option<Given>> = self.load.bind(py).call1((start, stop))?.extract()?;
            block.refill(&self.names, stop - start, &given)
        })
    }

    /// The first rows, and the plan that they give.
    pub fn plan(&self, reading: &ReadOptions) -> PyResult<(Block, Plan)> {
        let mut block = Block::default();
        self.fetch(0, Plan::TABLE_PREFIX, &mut block)?;
        let plan = Plan::for_table(&block, reading).map_err(|error| read_error("", &error))?;
        Ok((block, plan))
    }
}

pub struct Rows {
    loader: Loader,
    plan: Arc<Plan>,
    /// The newest is last. The others are kept for their memory.
    blocks: VecDeque<Arc<Block>>,
    /// The rows of the newest block that are still to give.
    left: Range<usize>,
    given: usize,
    skipped: u64,
    pub sample: Records,
    pub saw_lists: bool,
}

impl Rows {
    /// The plan comes from `head` if the rows are only a part of their table, which `skipped` rows come before.
    pub fn new(loader: Loader, head: Option<Loader>, skipped: u64, reading: &ReadOptions) -> PyResult<Self> {
        let (first, plan) = head.as_ref().unwrap_or(&loader).plan(reading)?;
        let mut sample = Records::default();
        plan.read_table(&first, 0..first.rows().min(8), 1, &mut sample);
        let (left, saw_lists) = (0..if head.is_none() { first.rows() } else { 0 }, first.has_lists());
        Ok(Self {
            loader,
            plan: plan.into(),
            blocks: [first.into()].into(),
            left,
            given: 0,
            skipped,
            sample,
            saw_lists,
        })
    }

    pub fn remaining(&self) -> usize {
        self.loader.rows - self.given
    }

    pub fn fill(&mut self, stretch: &mut Stretch, size: usize) -> PyResult<Fill> {
        if self.remaining() == 0 {
            return Ok(Fill::Ended);
        } else if self.left.is_empty() {
            let spare = self.blocks.pop_front().and_then(|oldest| {
                Arc::try_unwrap(oldest).map_err(|in_use| self.blocks.push_front(in_use)).ok()
            });
            let mut block = spare.unwrap_or_default();
            self.loader.fetch(self.given, BLOCK_ROWS, &mut block)?;
            self.saw_lists |= block.has_lists();
            self.left = 0..block.rows();
            self.blocks.push_back(block.into());
        }
        let (start, count) = (self.left.start, size.min(self.left.len()));
        stretch.pending = self.blocks.back().map(|block| Pending {
            plan: Arc::clone(&self.plan),
            block: Arc::clone(block),
            rows: start..start + count,
            first: self.skipped + self.given as u64 + 1,
        });
        self.left.start += count;
        self.given += count;
        Ok(Fill::Filled(count))
    }
}

/// Some of the rows. They are decoded on the thread that works on them.
#[derive(Default)]
pub struct Stretch {
    pending: Option<Pending>,
    records: Records,
}

struct Pending {
    plan: Arc<Plan>,
    block: Arc<Block>,
    rows: Range<usize>,
    first: u64,
}

impl Stretch {
    pub fn records(&mut self) -> &mut Records {
        if let Some(Pending { plan, block, rows, first }) = self.pending.take() {
            plan.read_table(&*block, rows, first, &mut self.records);
        }
        &mut self.records
    }
}

/// Whether a list is the cells or the rows of one board, and not a list of puzzles.
#[pyfunction]
pub fn is_one_board(items: &Bound<PyList>, options: &Bound<PyDict>) -> PyResult<bool> {
    let (reading, mut failure) = (Options::new(options)?.reading()?, None);
    let as_json = |item| json_of(&item).map_err(|error| failure = Some(error)).unwrap_or_default();
    let is_one = Plan::is_one_board(items.iter().map(as_json), &reading);
    failure.map_or(Ok(is_one), Err)
}
