//! A source that gives a reader's puzzles the answers from another input.

use super::source::Source;
use xdoku_base::threads::{Feed, Fill};
use xdoku_files::{Batch, Chunk, Predictions, ReadError, Reader};

/// A reader's records, each with the answer at its position in place of any stored one. A malformed record uses up
/// its answer too, and a different number of answers is an error at the end.
///
/// ```
/// # use xdoku::format::{Predictions, ReadOptions, Reader};
/// # use xdoku::{pipeline::{Paired, Pipeline}, task::Score};
/// let mut reader = Reader::from_bytes("1..4....2......3\n".repeat(2), &ReadOptions::default())?;
/// let answers: Predictions = [None, Some("It is 1234341223414123")].into_iter().collect();
/// let summary = Pipeline::default().run(&mut Paired::new(&mut reader, &answers), &Score::default(), &mut ())?;
/// assert_eq!(summary.counts().collect::<Vec<_>>(), [("missing", 1), ("correct", 1)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Paired<'a> {
    reader: &'a mut Reader,
    answers: &'a Predictions,
    next: usize,
    is_whole: bool,
}

impl<'a> Paired<'a> {
    /// Pairs all the records with all the answers.
    pub fn new(reader: &'a mut Reader, answers: &'a Predictions) -> Self {
        Self { reader, answers, next: 0, is_whole: true }
    }

    /// For a reader that has only some of the puzzles: its first takes the answer at this place, from 0. The caller
    /// must then [check the count](Predictions::check_count).
    #[must_use]
    pub fn starting_at(self, next: usize) -> Self {
        Self { next, is_whole: false, ..self }
    }
}

/// Some records. Their answers are read on the thread that works on them.
#[derive(Default)]
pub struct PairedChunk<'a> {
    records: Chunk,
    pending: Option<(&'a Predictions, usize)>,
}

impl<'a> Feed for Paired<'a> {
    type Chunk = PairedChunk<'a>;
    type Error = ReadError;

    fn fill(&mut self, chunk: &mut Self::Chunk, size: usize, wait: bool) -> Result<Fill, ReadError> {
        let filled = self.reader.fill(&mut chunk.records, size, wait)?;
        if let Fill::Filled(_) = filled {
            chunk.pending = Some((self.answers, self.next));
            self.next += chunk.records.records().len();
        }
        Ok(filled)
    }

    fn remaining(&self) -> Option<usize> {
        self.reader.remaining()
    }
}

impl Source for Paired<'_> {
    fn sample(&self) -> &[Batch] {
        Source::sample(&*self.reader)
    }

    fn batches(chunk: &mut Self::Chunk) -> &mut [Batch] {
        if let Some((answers, first)) = chunk.pending.take() {
            chunk.records.set_answers(answers, first);
        }
        Reader::batches(&mut chunk.records)
    }

    fn check_total(&self, records: u64) -> Result<(), ReadError> {
        self.reader.check_total(records)?;
        if self.is_whole { self.answers.check_count(records) } else { Ok(()) }
    }
}
