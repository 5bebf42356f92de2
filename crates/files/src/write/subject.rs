//! The record that a finding is about.

use crate::read::miscoded;
use crate::{Field, Record};
use xdoku_sudoku::board::{Grid, Grids, Symbols};
use xdoku_sudoku::notation::iss;
use xdoku_sudoku::notation::rules_text::outgrows_words;
use xdoku_sudoku::solve::Verdict;

/// One record, readable or not, whether it came from a file or is a bare board in memory.
#[derive(Clone, Copy, Debug)]
pub struct Subject<'a> {
    /// Its place among the records of its batch.
    pub position: usize,
    puzzles: &'a Grids,
    /// The place of its puzzle among the boards, unless it is malformed.
    index: Option<usize>,
    origin: Origin<'a>,
}

#[derive(Clone, Copy, Debug)]
enum Origin<'a> {
    Read(Record<'a>),
    Bare(&'a Bare),
}

/// Boards that came without any text.
#[derive(Debug)]
pub struct Bare {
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
    /// The record's place among the faults, or else how many come before it.
    #[inline]
    fn find_fault(&self, position: usize) -> Result<usize, usize> {
        self.faults.binary_search_by_key(&position, |&(place, _)| place)
    }

    fn answer(&self, position: usize) -> Option<&[u8]> {
        let area = self.puzzles.rules().shape().area();
        self.answers
            .get(position * area..(position + 1) * area)
            .filter(|cells| cells.iter().any(|&digit| digit != 0))
    }
}

impl<'a> Subject<'a> {
    #[inline(always)]
    pub fn read(position: usize, puzzles: &'a Grids, record: Record<'a>) -> Self {
        Self { position, puzzles, index: record.index().ok(), origin: Origin::Read(record) }
    }

    #[inline(always)]
    pub fn bare(position: usize, bare: &'a Bare) -> Self {
        let index = bare.find_fault(position).err().map(|faults_before| position - faults_before);
        Self { position, puzzles: &bare.puzzles, index, origin: Origin::Bare(bare) }
    }

    /// The place of its puzzle among the boards of its batch. The error is [`Verdict::Malformed`].
    #[inline]
    pub fn index(&self) -> Result<usize, Verdict> {
        self.index.ok_or(Verdict::Malformed)
    }

    /// Its puzzle. The error is [`Verdict::Malformed`].
    #[inline(always)]
    pub fn puzzle(&self) -> Result<Grid<'a>, Verdict> {
        self.index().map(|index| self.puzzles.get(index))
    }

    /// Why it is malformed, if it is.
    pub fn fault(&self) -> Option<&'a str> {
        match self.origin {
            Origin::Read(record) => record.index().err(),
            Origin::Bare(bare) => {
                bare.find_fault(self.position).ok().map(|place| bare.faults[place].1.as_str())
            }
        }
    }

    /// Its line in a file, or else its place among the boards. Both count from 1.
    pub fn line(&self) -> u64 {
        match self.origin {
            Origin::Read(record) => record.line(),
            Origin::Bare(bare) => bare.first + self.position as u64 + 1,
        }
    }

    /// The symbols that it is written in.
    #[inline]
    pub fn symbols(&self) -> &'a Symbols {
        match self.origin {
            Origin::Read(record) => record.symbols(),
            Origin::Bare(bare) => &bare.symbols,
        }
    }

    /// The digits of the answer stored with it. They may be no board at all, if the answer is unreadable.
    #[inline]
    pub fn answer(&self) -> Option<&'a [u8]> {
        match self.origin {
            Origin::Read(record) => record.solution(),
            Origin::Bare(bare) => bare.answer(self.position),
        }
    }

    /// A field that is empty holds no answer. One that holds anything else holds a wrong one, unless it is a solution.
    #[inline]
    pub fn stored_answer(&self) -> Option<&'a [u8]> {
        let is_empty =
            |field: &Field| field.text().trim().is_empty() || (field.is_json() && field.text() == "null");
        match self.record().and_then(|record| record.answer_field()) {
            Some(field) if is_empty(field) => None,
            Some(_) => Some(self.answer().unwrap_or_default()),
            None => self.answer(),
        }
    }

    /// The stored answer, if it is readable as a board of the puzzle's rules.
    pub fn answer_board(&self) -> Option<Grid<'a>> {
        self.index.and_then(|_| Grid::new(self.puzzles.rules(), self.answer()?).ok())
    }

    /// What shows that its answer's cells are not digits, in words that follow "the answer".
    #[inline]
    pub fn miscoding(&self) -> Option<String> {
        match self.answer() {
            None if self.fields().is_empty() => None,
            None => miscoded::in_fields(self.fields(), &self.puzzle().ok()?),
            Some([]) => self.record()?.miscoding().map(String::from),
            Some(cells) => miscoded::in_cells(cells, &self.puzzle().ok()?),
        }
    }

    /// The same for any stored answer that can't be used.
    pub fn why_no_answer(&self) -> String {
        self.miscoding().unwrap_or_else(|| "is not a board of the puzzle's size and symbols".into())
    }

    /// Whether its puzzle's field in a table is written by [`draw_iss`](crate::draw_iss), and not as cells
    /// beside [the words for its rules](crate::rules_text).
    #[inline]
    pub fn is_written_with_rules(&self) -> bool {
        let rules = self.puzzles.rules();
        let has_own = || self.record().is_some_and(Record::brought_rules) || outgrows_words(rules);
        !rules.is_classic() && self.index.is_some() && rules.shape().side() <= iss::MAX_SIDE && has_own()
    }

    /// Whether a puzzle that was made for it is written with a jigsaw's map: the record's own, or a new one.
    #[inline]
    pub fn is_written_with_map(&self, puzzle: &Grid) -> bool {
        let is_new = || puzzle.rules().is_jigsaw() && !self.puzzles.rules().is_jigsaw();
        self.record().map_or_else(is_new, Record::brought_map)
    }

    /// The record as it was read, unless this is a bare board.
    #[inline]
    pub fn record(&self) -> Option<Record<'a>> {
        match self.origin {
            Origin::Read(record) => Some(record),
            Origin::Bare(_) => None,
        }
    }

    #[inline]
    pub fn fields(&self) -> &'a [Field] {
        self.record().map_or(&[], Record::fields)
    }
}
