//! The batch that a task is given.

use crate::format::Batch;
use crate::format::write::Subject;
use crate::sudoku::{Grids, Symbols};

/// Consecutive records whose puzzles share their rules, read from a file or given as bare boards.
#[derive(Clone, Copy, Debug)]
pub struct Puzzles<'a>(Origin<'a>);

#[derive(Clone, Copy, Debug)]
enum Origin<'a> {
    Read(&'a Batch),
    Bare(&'a Bare),
}

/// Boards that came without any text.
#[derive(Debug)]
pub(crate) struct Bare {
    pub puzzles: Grids,
    /// The number of the first record, from 0.
    pub first: u64,
    /// The records that are no boards, by their place among all.
    pub faults: Vec<(usize, String)>,
    /// A board's worth of cells for each record, or nothing.
    pub answers: Vec<u8>,
    pub symbols: Symbols,
}

impl Bare {
    #[inline]
    fn subject(&self, position: usize) -> Subject<'_> {
        let index = match self.faults.binary_search_by_key(&position, |&(place, _)| place) {
            Ok(fault) => Err(self.faults[fault].1.as_str()),
            Err(faults_before) => Ok(position - faults_before),
        };
        let area = self.puzzles.rules().shape().area();
        let answer = self.answers.get(position * area..(position + 1) * area);
        let answer = answer.filter(|cells| cells.iter().any(|&digit| digit != 0));
        Subject::bare(position, &self.puzzles, index, self.first + position as u64 + 1, &self.symbols, answer)
    }
}

impl<'a> From<&'a Batch> for Puzzles<'a> {
    fn from(batch: &'a Batch) -> Self {
        Self(Origin::Read(batch))
    }
}

impl<'a> Puzzles<'a> {
    pub(crate) fn bare(bare: &'a Bare) -> Self {
        Self(Origin::Bare(bare))
    }

    /// The puzzles of the readable records.
    pub fn grids(self) -> &'a Grids {
        match self.0 {
            Origin::Read(batch) => batch.puzzles(),
            Origin::Bare(bare) => &bare.puzzles,
        }
    }

    /// Every record, in order.
    #[inline]
    pub fn subjects(self) -> impl Iterator<Item = Subject<'a>> {
        let (grids, count) = (self.grids(), self.count());
        let mut records = if let Origin::Read(batch) = self.0 { Some(batch.records()) } else { None };
        (0..count).map_while(move |position| match self.0 {
            Origin::Read(_) => Some(Subject::read(position, grids, records.as_mut()?.next()?)),
            Origin::Bare(bare) => Some(bare.subject(position)),
        })
    }

    /// The number of records, readable or not.
    pub(crate) fn count(self) -> usize {
        match self.0 {
            Origin::Read(batch) => batch.records().len(),
            Origin::Bare(bare) => bare.puzzles.len() + bare.faults.len(),
        }
    }
}
