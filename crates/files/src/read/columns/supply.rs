//! Opening a container with columns, and cutting its rows into chunks.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use xdoku_base::threads::Fill;

use super::block::{Block, Columns, Head};
use crate::read::chunk::{Chunk, Supply, Work};
use crate::read::decoder::Position;
use crate::read::error::ReadError;
use crate::read::error::ReadErrorKind::{NoPuzzles, Options};
use crate::read::names::{names_any_answer, names_puzzle};
use crate::read::options::{InputFormat, ReadOptions};
use crate::read::plan::{Opened, Plan};
use crate::read::rows::cell_columns::{check_order, could_name_cell, group, joined};
use crate::read::rows::decode::{RowDecoder, SAMPLE_ROWS};
use crate::read::rows::row::{Row, Value};
use crate::read::rows::rule_fields::Bearing;
use crate::record::{FieldList, Records};

/// Roles are given by the first of these many rows that have boards, within so many blocks.
const SAMPLES: [usize; 2] = [128, SAMPLE_ROWS];
const SAMPLE_BLOCKS: usize = 64;

/// Each field's name and its columns: one, or one for each cell.
struct Fields {
    all: Vec<(String, Range<usize>)>,
    /// For each column, whether it is read.
    wanted: Vec<bool>,
}

impl Fields {
    fn fill<'a>(&'a self, row: &mut Row<'a>, block: &'a dyn Block, place: usize, line: u64) {
        row.reset(Position { line, span: 0..0 }, &[]);
        for (name, columns) in &self.all {
            let value = match columns.len() {
                _ if !self.wanted[columns.start] => Some(Value::NULL),
                1 => block.value(place, columns.start),
                _ => columns
                    .clone()
                    .map(|column| block.value(place, column))
                    .collect::<Option<Vec<_>>>()
                    .map(|cells| joined(&cells)),
            };
            if value.is_none() {
                row.fault = Some("the row's columns are damaged".into());
            }
            row.push(name.as_bytes(), value.unwrap_or(Value::NULL));
        }
    }
}

/// A container, and the blocks that have been read from it.
struct Blocks {
    columns: Box<dyn Columns>,
    /// Each with its first row that is in no chunk yet.
    ready: VecDeque<(Arc<dyn Block>, usize)>,
    /// What came after those, if it was not a block.
    end: Option<Result<(), ReadError>>,
}

impl Blocks {
    fn read(&mut self, wanted: &[bool]) {
        match self.columns.next_block(wanted) {
            Ok(Some(block)) => self.ready.push_back((block, 0)),
            end => self.end = Some(end.map(drop)),
        }
    }

    fn first_rows<'a>(&'a mut self, count: usize, fields: &'a Fields) -> Vec<Row<'a>> {
        while self.end.is_none()
            && self.ready.len() < SAMPLE_BLOCKS
            && self.ready.iter().map(|(block, _)| block.rows()).sum::<usize>() < count
        {
            self.read(&fields.wanted);
        }
        let places =
            self.ready.iter().flat_map(|(block, _)| (0..block.rows()).map(move |place| (block, place)));
        let row_at = |((block, place), line): ((&'a Arc<dyn Block>, usize), u64)| {
            let mut row = Row::new();
            fields.fill(&mut row, &**block, place, line);
            row
        };
        places.zip(1..).take(count).map(row_at).collect()
    }

    fn rewind(&mut self) {
        if self.columns.rewind() {
            self.ready.clear();
            self.end = None;
        }
    }
}

/// `position` moves through the `stored` bytes in step with the rows.
pub fn open(
    columns: Box<dyn Columns>,
    format: InputFormat,
    options: &ReadOptions,
    position: Arc<AtomicU64>,
    stored: Option<u64>,
) -> Result<Opened, ReadError> {
    if let Some(asked) = options.format.filter(|&asked| asked != format) {
        return Err(ReadError::new(
            Options,
            None,
            format!("the layout is {}, not {}", format.name(), asked.name()),
        ));
    }
    let heads = columns.heads();
    let is_cell = |head: &Head| {
        could_name_cell(&head.name) && head.field_type.is_some_and(|field_type| field_type.depth == 0)
    };
    let groups = group(&heads.iter().map(is_cell).collect::<Vec<_>>());
    let names: Vec<&str> = heads.iter().map(|head| head.name.as_str()).collect();
    groups.iter().try_for_each(|columns| check_order(&names[columns.clone()], 1))?;
    let is_asked = |name: &str| {
        [&options.column, &options.answer]
            .into_iter()
            .flatten()
            .any(|asked| asked.split('.').next() == Some(name))
    };
    let is_telling = |head: &Head| {
        !head.is_bulky
            || is_asked(&head.name)
            || names_puzzle(&head.name)
            || names_any_answer(&head.name)
            || Bearing::of(&head.name) != Bearing::None
    };
    let all = groups.into_iter().map(|columns| (heads[columns.start].name.clone(), columns)).collect();
    let mut fields = Fields { all, wanted: heads.iter().map(is_telling).collect() };
    let mut blocks = Blocks { columns, ready: VecDeque::new(), end: None };
    let rows = Arc::new(plan_rows(&mut blocks, &fields, &heads, options)?);

    let looked_at = std::mem::take(&mut fields.wanted);
    for (place, (_, columns)) in fields.all.iter().enumerate() {
        let has_rules_inside =
            heads[columns.start].inner_names.iter().any(|name| Bearing::of(name) != Bearing::None);
        fields.wanted.extend(columns.clone().map(|_| rows.needs_column(place) || has_rules_inside));
    }
    if fields.wanted.iter().zip(looked_at).any(|(&is_wanted, was_read)| is_wanted && !was_read) {
        blocks.rewind();
    }
    let plan = Plan::of_rows(format, &rows, false);
    let mut sample = plan.no_records();
    blocks.first_rows(SAMPLES[0], &fields).iter().for_each(|row| rows.push(row, &mut sample));
    let supply =
        Chunks { blocks, fields: fields.into(), rows, taken: 0, position, stored: stored.unwrap_or(0) };
    Ok(Opened { plan, supply: Box::new(supply), sample })
}

fn plan_rows(
    blocks: &mut Blocks,
    fields: &Fields,
    heads: &[Head],
    options: &ReadOptions,
) -> Result<RowDecoder, ReadError> {
    let mut list = FieldList::default();
    for (name, columns) in &fields.all {
        list.push(name, heads[columns.start].field_type.filter(|_| columns.len() == 1));
    }
    let mut rows = Ok(None);
    for count in SAMPLES {
        let sample = blocks.first_rows(count, fields);
        if !sample.is_empty() {
            rows = RowDecoder::new(&sample, Some(list.clone()), options, 1);
        }
        if matches!(&rows, Ok(Some(rows)) if rows.roles.has_boards) {
            break;
        }
    }
    let names: Vec<&str> = heads.iter().take(40).map(|head| head.name.as_str()).collect();
    rows?.ok_or_else(|| match blocks.end.take() {
        Some(Err(damage)) => damage,
        _ if blocks.ready.is_empty() => {
            ReadError::new(NoPuzzles, None, "no puzzles found: there are no rows")
        }
        _ => ReadError::new(NoPuzzles, 1, format!("no puzzles found in the columns {}", names.join(", "))),
    })
}

struct Chunks {
    blocks: Blocks,
    fields: Arc<Fields>,
    rows: Arc<RowDecoder>,
    taken: u64,
    position: Arc<AtomicU64>,
    stored: u64,
}

impl Supply for Chunks {
    fn take(&mut self, chunk: &mut Chunk, size: usize, _: bool) -> Result<Fill, ReadError> {
        let blocks = &mut self.blocks;
        if blocks.ready.is_empty() && blocks.end.is_none() {
            blocks.read(&self.fields.wanted);
        }
        let Some((block, start)) = blocks.ready.pop_front() else {
            return blocks.end.clone().unwrap_or(Ok(())).map(|()| Fill::Ended);
        };
        let places = start..block.rows().min(start.saturating_add(size));
        if places.end < block.rows() {
            blocks.ready.push_front((Arc::clone(&block), places.end));
        }
        let count = places.len();
        let fields = Arc::clone(&self.fields);
        chunk.work = Some(Box::new(Stretch {
            block,
            places,
            first_line: self.taken + 1,
            fields,
            rows: Arc::clone(&self.rows),
        }));
        self.taken += count as u64;
        let share = self.taken as f64 / blocks.columns.rows() as f64;
        self.position.store((share * self.stored as f64) as u64, Relaxed);
        Ok(Fill::Filled(count))
    }

    fn remaining(&self, _: Option<u64>) -> Option<usize> {
        usize::try_from(self.blocks.columns.rows() - self.taken).ok().map(|rows| rows.max(1))
    }

    fn skip(&mut self, most: u64) -> u64 {
        if self.taken > 0 || most == 0 {
            return 0;
        }
        self.blocks.rewind();
        self.taken = self.blocks.columns.skip(most);
        self.taken
    }
}

/// Some rows of a block, for a worker to decode.
struct Stretch {
    block: Arc<dyn Block>,
    places: Range<usize>,
    first_line: u64,
    fields: Arc<Fields>,
    rows: Arc<RowDecoder>,
}

impl Work for Stretch {
    fn decode(&self, _: &[u8], records: &mut Records) {
        let mut row = Row::new();
        for (place, line) in self.places.clone().zip(self.first_line..) {
            self.fields.fill(&mut row, &*self.block, place, line);
            self.rows.push(&row, records);
        }
    }

    fn count(&self, _: &[u8]) -> Option<usize> {
        Some(self.places.len())
    }
}
