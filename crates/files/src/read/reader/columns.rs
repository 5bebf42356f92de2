//! The records of a container with columns: Parquet, or arrays.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::supply::{Portion, Supply};
use super::{State, Work};
use crate::read::ReadErrorKind::NoPuzzles;
use crate::read::decode::board::side_for;
use crate::read::entry::Entry;
use crate::read::plan::Layout;
use crate::read::plan::choose::Reading;
use crate::read::plan::evidence::Evidence;
use crate::read::split::columns::{Block, Columns, Head, Plain};
use crate::read::split::value::{Item, Value};
use crate::read::{InputFormat, Plan, ReadError, ReadOptions, Records};
use xdoku_sudoku::board::Symbols;
use xdoku_sudoku::notation::marks::classic_digits;

/// The plan is made from the first of these many rows that leave no doubt, within as many blocks.
const PREFIXES: [(usize, usize); 2] = [(256, 256), (4096, 260)];

/// How rows become records.
#[derive(Debug)]
struct Fields {
    /// Each field's name and its columns: one, or one for each cell.
    spans: Vec<(String, Range<usize>)>,
    /// The puzzle's column, if a plain 9×9 board in it is all that a record needs.
    quick: Option<usize>,
}

impl Fields {
    /// Joins each run of numbered columns that adds up to one board or two.
    fn of(heads: &[Head]) -> Self {
        let is_cell = |head: &Head| {
            head.name.contains(|c: char| c.is_ascii_digit())
                && !head.name.starts_with("__index")
                && !head.name.starts_with("Unnamed")
                && head.field_type.is_some_and(|field_type| field_type.depth == 0)
        };
        let (mut spans, mut at) = (Vec::new(), 0);
        for run in heads.chunk_by(|one, next| is_cell(one) && is_cell(next)) {
            let is_area = |area: &usize| side_for(*area).is_some() && run.len().is_multiple_of(*area);
            let size = [run.len(), run.len() / 2].into_iter().find(is_area).unwrap_or(1);
            for group in run.chunks(size) {
                spans.push((group[0].name.clone(), at..at + size));
                at += size;
            }
        }
        Self { spans, quick: None }
    }

    fn entry(&self, block: &dyn Block, row: usize, line: u64) -> Entry {
        let field = |(name, span): &(String, Range<usize>)| {
            let cell = |column| Some(Item::new("", block.value(row, column)?));
            let value = match span.len() {
                1 => block.value(row, span.start)?,
                _ => Value::List(span.clone().map(cell).collect::<Option<_>>()?),
            };
            Some(Item::new(name, value))
        };
        match self.spans.iter().map(field).collect() {
            Some(fields) => Entry { is_row: true, ..Entry::new(line, 0..0, fields) },
            None => Entry::damaged(line, 0..0, "the row's columns are damaged"),
        }
    }
}

/// Some rows of a block, for a worker to decode.
#[derive(Debug)]
pub(super) struct Rows {
    block: Arc<dyn Block>,
    rows: Range<usize>,
    first_line: u64,
    fields: Arc<Fields>,
}

impl Rows {
    pub fn decode(&self, plan: &Plan, records: &mut Records) {
        let mut room = Vec::new();
        for (row, line) in self.rows.clone().zip(self.first_line..) {
            let digits = match self.fields.quick.and_then(|column| self.block.plain(row, column, &mut room)) {
                Some(Plain::Text(text)) => text.try_into().ok().and_then(classic_digits),
                Some(Plain::Numbers(numbers)) => <[u8; 81]>::try_from(numbers)
                    .ok()
                    .filter(|digits| digits.iter().fold(0, |most, &digit| digit.max(most)) <= 9),
                None => None,
            };
            match digits {
                Some(digits) => records.push_quick(&digits, line, 0..0, &plan.decoder),
                None => plan.decode(&[self.fields.entry(&*self.block, row, line)], 0, records),
            }
        }
    }
}

struct OpenColumns {
    columns: Box<dyn Columns>,
    fields: Arc<Fields>,
    /// Blocks that have been read, each with its first row that is in no chunk yet.
    ready: VecDeque<(Arc<dyn Block>, usize)>,
    /// What came after those, if it was not a block.
    end: Option<Result<(), ReadError>>,
    taken: u64,
    /// The reader's position, which moves through the stored bytes in step with the rows.
    position: Arc<AtomicU64>,
    stored: u64,
}

impl OpenColumns {
    fn read_block(&mut self) {
        match self.columns.next_block() {
            Ok(Some(block)) => self.ready.push_back((block, 0)),
            end => self.end = Some(end.map(drop)),
        }
    }

    fn first_entries(&mut self, most_rows: usize, most_blocks: usize) -> Vec<Entry> {
        let rows = |open: &Self| open.ready.iter().map(|(block, _)| block.rows()).sum::<usize>();
        while self.end.is_none() && rows(self) < most_rows && self.ready.len() < most_blocks {
            self.read_block();
        }
        let rows = self.ready.iter().flat_map(|(block, _)| (0..block.rows()).map(move |row| (block, row)));
        rows.zip(1..)
            .take(most_rows)
            .map(|((block, row), line)| self.fields.entry(&**block, row, line))
            .collect()
    }
}

impl Supply for OpenColumns {
    fn take(&mut self, size: usize, _: &Plan) -> Result<Portion, ReadError> {
        if self.ready.is_empty() && self.end.is_none() {
            self.read_block();
        }
        let Some((block, start)) = self.ready.pop_front() else {
            return Ok(Portion { work: Work::KeepBytes, count: 0, text: Vec::new(), end: self.end.clone() });
        };
        let count = size.min(block.rows() - start);
        if start + count < block.rows() {
            self.ready.push_front((block.clone(), start + count));
        }
        let rows = Rows {
            block,
            rows: start..start + count,
            first_line: self.taken + 1,
            fields: self.fields.clone(),
        };
        self.taken += count as u64;
        self.position
            .store((self.taken as f64 / self.columns.rows() as f64 * self.stored as f64) as u64, Relaxed);
        Ok(Portion { work: Work::Rows(rows), count, text: Vec::new(), end: None })
    }

    fn remaining(&self) -> Option<usize> {
        usize::try_from(self.columns.rows() - self.taken).ok().map(|rows| rows.max(1))
    }
}

/// Makes the plan from the first rows, and decodes those into `sample`.
pub(super) fn open(
    columns: Box<dyn Columns>,
    format: InputFormat,
    options: &ReadOptions,
    (position, stored): (Arc<AtomicU64>, u64),
    sample: &mut Records,
) -> Result<(Plan, State), ReadError> {
    let heads = columns.heads();
    let (fields, ready) = (Arc::new(Fields::of(&heads)), VecDeque::new());
    let mut open = OpenColumns { columns, fields, ready, end: None, taken: 0, position, stored };
    let (mut entries, mut reading) = (Vec::new(), Ok(None));
    for (most_rows, most_blocks) in PREFIXES {
        entries = open.first_entries(most_rows, most_blocks);
        if !entries.is_empty() {
            reading =
                Reading::of_entries(&entries, options, 1, |roles| Layout::Document(format, roles, false));
        }
        if matches!(&reading, Ok(Some(reading)) if reading.score() >= Evidence::ENOUGH) {
            break;
        }
    }
    let Some(reading) = reading? else {
        open.end.unwrap_or(Ok(()))?;
        let names: Vec<&str> = heads.iter().take(40).map(|head| head.name.as_str()).collect();
        return Err(match names.join(", ") {
            _ if entries.is_empty() => ReadError::new(NoPuzzles, None, "no puzzles found: there are no rows"),
            names => ReadError::new(NoPuzzles, 1, format!("no puzzles found in the columns {names}")),
        });
    };
    // A record inside a column may state rules under any name.
    let is_flat =
        open.fields.spans.len() == heads.len() && heads.iter().all(|head| head.field_type.is_some());
    let only = match &reading.layout {
        Layout::Document(_, roles, _) if is_flat && roles.is_simple() && !options.keep_fields => {
            roles.puzzle.position
        }
        _ => None,
    };
    let mut plan = Plan::new(reading, options)?;
    plan.decode(&entries, 0, sample);
    let quick = only.filter(|_| plan.decoder.is_quick() && *plan.symbols() == Symbols::FROM_ONE);
    open.fields = Arc::new(Fields { quick, ..Fields::of(&heads) });
    let mut columns = crate::record::FieldList::default();
    heads.iter().for_each(|head| _ = columns.push(&head.name, head.field_type));
    plan.columns = columns.into();
    Ok((plan, State::Supplied(Box::new(open))))
}
