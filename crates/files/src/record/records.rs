//! Every record of a chunk in order, readable or not.

use std::ops::Range;
use std::sync::Arc;

use xdoku_sudoku::board::{Rules, Symbols};

use super::batch::{Batch, Record};
use super::field::FieldList;
use super::verbatim::ChunkBytes;

/// The records of one chunk. There is more than one batch only where puzzles have rules or sizes of their own.
#[derive(Debug, Default)]
pub struct Records {
    batches: Vec<Batch>,
    /// The names of fields that a new batch starts with.
    columns: Arc<FieldList>,
    /// Where each record is in the chunk's text, until its bytes have been kept.
    pub(crate) spans: Vec<Range<usize>>,
    pub(crate) tail: Vec<u8>,
}

impl Records {
    /// The batches, in order.
    pub fn batches(&self) -> &[Batch] {
        &self.batches
    }

    /// Every record, in order.
    pub fn iter(&self) -> impl Iterator<Item = Record<'_>> {
        self.batches.iter().flat_map(Batch::records)
    }

    /// The bytes after the last record, if they are kept verbatim. A chunk may hold nothing else.
    pub fn tail(&self) -> &[u8] {
        &self.tail
    }

    /// The number of records.
    pub fn len(&self) -> usize {
        self.batches.iter().map(Batch::len).sum()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The batches, for a caller that changes them.
    pub fn batches_mut(&mut self) -> &mut [Batch] {
        &mut self.batches
    }

    /// Removes every record, to hold those of an input with these fields. The first batch keeps its memory.
    pub(crate) fn reset(&mut self, columns: &Arc<FieldList>) {
        self.columns = Arc::clone(columns);
        self.spans.clear();
        self.tail.clear();
        self.batches.truncate(1);
        for batch in &mut self.batches {
            batch.clear();
            batch.set_columns(columns);
        }
    }

    /// The batch for the next record.
    #[inline]
    pub(crate) fn batch_for(&mut self, rules: &Rules, symbols: &Symbols) -> &mut Batch {
        let fits = |batch: &Batch| batch.puzzles().rules() == rules && batch.symbols() == symbols;
        if !self.batches.last().is_some_and(fits) {
            self.start_batch(rules, symbols);
        }
        let last = self.batches.len() - 1;
        &mut self.batches[last]
    }

    fn start_batch(&mut self, rules: &Rules, symbols: &Symbols) {
        if let Some(unused) = self.batches.last_mut().filter(|batch| batch.is_empty()) {
            return unused.reset(rules, symbols);
        }
        let mut batch = Batch::new(rules, symbols);
        batch.set_columns(&self.columns);
        self.batches.push(batch);
    }

    /// Drops all but the records at these places.
    pub(crate) fn keep_only(&mut self, places: Range<u64>) {
        let mut before = 0;
        for batch in &mut self.batches {
            let after = before + batch.len() as u64;
            let position = |place: u64| (place.clamp(before, after) - before) as usize;
            batch.keep_only(position(places.start)..position(places.end));
            before = after;
        }
    }

    /// Keeps the text that the records came from, after a `preface` that belongs to none of them. `append` copies
    /// text as the input stored it, and `is_joint` says whether the text between two records only parts them.
    pub(crate) fn keep_bytes(
        &mut self,
        preface: &[u8],
        text: &[u8],
        append: &dyn Fn(&[u8], &mut Vec<u8>),
        is_joint: fn(&[u8]) -> bool,
    ) {
        let mut kept = ChunkBytes { bytes: Vec::with_capacity(text.len()), ends: Vec::new() };
        let mut at = 0;
        append(preface, &mut kept.bytes);
        for span in self.spans.drain(..) {
            let start = span.start.clamp(at, text.len());
            let end = span.end.clamp(start, text.len());
            let gap = &text[at..start];
            let (lead, joint) = gap.split_at(if is_joint(gap) { 0 } else { gap.len() });
            let ends = [lead, joint, &text[start..end]].map(|part| {
                append(part, &mut kept.bytes);
                kept.bytes.len()
            });
            kept.ends.push(ends);
            at = end;
        }
        self.tail = kept.bytes.split_off(kept.ends.last().map_or(0, |ends| ends[2]));
        append(&text[at..], &mut self.tail);

        let kept = Arc::new(kept);
        let mut first_place = 0;
        for batch in &mut self.batches {
            batch.set_bytes(&kept, first_place);
            first_place += batch.len();
        }
    }
}
