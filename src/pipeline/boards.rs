//! Boards in memory as a source, with no text in between.

use std::convert::Infallible;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::Source;
use crate::task::Puzzles;
use xdoku_base::threads::{Feed, Fill};
use xdoku_files::write::Bare;
use xdoku_sudoku::board::{BoardError, Grid, Grids, Rules, Symbols};

/// Appends the boards with these numbers. It is called once for a chunk, on the thread that works on it.
type Load<'a> = Arc<dyn Fn(Range<usize>, &mut Bare) + Send + Sync + 'a>;

/// A [`Source`] of boards that share their rules: a [`Grids`], the rows of an array, or blanks to generate from.
pub struct Boards<'a> {
    contents: Contents<'a>,
    /// The numbers still to give, from 0.
    left: Range<u64>,
    sample: Bare,
}

#[derive(Clone)]
struct Contents<'a> {
    rules: Rules,
    symbols: Symbols,
    load: Load<'a>,
    answers: &'a [u8],
}

impl Contents<'_> {
    fn empty_batch(&self) -> Bare {
        let (puzzles, symbols) = (Grids::new(&self.rules), self.symbols.clone());
        Bare { puzzles, first: 0, faults: Vec::new(), answers: Vec::new(), symbols }
    }

    fn fill(&self, numbers: Range<u64>, batch: &mut Bare) {
        let (area, places) = (self.rules.shape().area(), numbers.start as usize..numbers.end as usize);
        batch.first = numbers.start;
        batch.puzzles.clear();
        batch.faults.clear();
        batch.answers.clear();
        if !self.answers.is_empty() {
            batch.answers.extend_from_slice(&self.answers[places.start * area..places.end * area]);
        }
        (self.load)(places, batch);
    }
}

impl<'a> Boards<'a> {
    fn new(rules: &Rules, numbers: Range<u64>, load: Load<'a>) -> Self {
        let contents = Contents { rules: rules.clone(), symbols: Symbols::default(), load, answers: &[] };
        let mut sample = contents.empty_batch();
        contents.fill(
            numbers.start..numbers.end.clamp(numbers.start, numbers.start.saturating_add(8)),
            &mut sample,
        );
        Self { contents, left: numbers, sample }
    }

    /// The boards whose cells follow each other in `cells`, with 0 or -1 for a blank. One with any other value that is
    /// not a digit is a malformed record, and so is one of nothing but -1, which marks a board that has no solution.
    pub fn from_cells<T: Copy + Sync + TryInto<u8> + TryInto<i8>>(
        rules: &Rules,
        cells: &'a [T],
    ) -> Result<Self, BoardError> {
        let (shape, area) = (rules.shape(), rules.shape().area());
        if !cells.len().is_multiple_of(area) {
            return Err(BoardError::CellCount(cells.len() % area, area));
        }
        let load = move |places: Range<usize>, batch: &mut Bare| {
            let mut digits = vec![0; area];
            for (position, row) in cells[places.start * area..places.end * area].chunks(area).enumerate() {
                digits
                    .iter_mut()
                    .zip(row)
                    .for_each(|(digit, &cell)| *digit = cell.try_into().unwrap_or(u8::MAX));
                let check = |digits: &[u8]| Grid::new(batch.puzzles.rules(), digits).map(drop);
                let checked = check(&digits).or_else(|_| {
                    blank_minus_ones(row, &mut digits, shape.side()).and_then(|()| check(&digits))
                });
                match checked {
                    Ok(()) => _ = batch.puzzles.push_cells(&digits),
                    Err(BoardError::Digit(cell, u8::MAX, _)) => {
                        batch.faults.push((
                            position,
                            format!("the value at {cell} is not from 0 to {}", shape.side()),
                        ));
                    }
                    Err(error) => batch.faults.push((position, error.to_string())),
                }
            }
        };
        Ok(Self::new(rules, 0..(cells.len() / area) as u64, Arc::new(load)))
    }

    /// An empty board for each of these numbers, which is what [`Generate`](crate::task::Generate) works on.
    pub fn blank(rules: &Rules, numbers: Range<u64>) -> Self {
        let empty = Grid::empty(rules);
        Self::new(
            rules,
            numbers,
            Arc::new(move |places, batch| places.for_each(|_| batch.puzzles.push(&empty))),
        )
    }

    /// Gives each board a stored answer, laid out as the boards are. One that is all blank is missing.
    pub fn with_answers(mut self, answers: &'a [u8]) -> Result<Self, BoardError> {
        let expected = (self.left.end as usize).saturating_mul(self.contents.rules.shape().area());
        self.contents.answers = answers;
        if answers.len() == expected { Ok(self) } else { Err(BoardError::CellCount(answers.len(), expected)) }
    }

    /// Sets the symbols that they are written in.
    #[must_use]
    pub fn with_symbols(mut self, symbols: Symbols) -> Self {
        (self.sample.symbols, self.contents.symbols) = (symbols.clone(), symbols);
        self
    }
}

/// Makes each -1 of `row` a blank in `digits`, unless that could misread the board.
#[cold]
fn blank_minus_ones<T: Copy + TryInto<i8>>(
    row: &[T],
    digits: &mut [u8],
    side: usize,
) -> Result<(), BoardError> {
    let (zeros, mut blanks) = (digits.iter().filter(|&&digit| digit == 0).count(), 0);
    for (digit, _) in digits.iter_mut().zip(row).filter(|&(_, &cell)| cell.try_into().ok() == Some(-1)) {
        (*digit, blanks) = (0, blanks + 1);
    }
    if blanks == row.len() {
        Err(BoardError::Text("every cell is -1, which marks a board that has no solution".into()))
    } else if blanks > 0 && (1..=side).contains(&zeros) && !digits.contains(&(side as u8)) {
        Err(BoardError::Text(format!("beside other blanks and with no {side}, 0 could be a digit")))
    } else {
        Ok(())
    }
}

impl<'a> From<&'a Grids> for Boards<'a> {
    fn from(grids: &'a Grids) -> Self {
        let load = |places: Range<usize>, batch: &mut Bare| {
            batch.puzzles.extend(places.map(|place| grids.get(place)))
        };
        Self::new(grids.rules(), 0..grids.len() as u64, Arc::new(load))
    }
}

impl fmt::Debug for Boards<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Boards").field("left", &self.left).finish_non_exhaustive()
    }
}

/// Some of the boards. They are copied on the thread that works on them.
#[derive(Default)]
pub struct Stretch<'a> {
    pending: Option<(Range<u64>, Contents<'a>)>,
    batch: Option<Bare>,
}

impl<'a> Feed for Boards<'a> {
    type Chunk = Stretch<'a>;
    type Error = Infallible;

    fn fill(&mut self, chunk: &mut Stretch<'a>, size: usize, wait: bool) -> Result<Fill, Infallible> {
        let mut numbers = 0..0;
        let filled = self.left.fill(&mut numbers, size, wait);
        chunk.pending = Some((numbers, self.contents.clone()));
        filled
    }

    fn remaining(&self) -> Option<usize> {
        self.left.remaining()
    }
}

impl<'a> Source for Boards<'a> {
    fn sample(&self) -> impl Iterator<Item = Puzzles<'_>> {
        std::iter::once(Puzzles::bare(&self.sample))
    }

    fn batches<'c>(chunk: &'c mut Stretch<'a>) -> impl Iterator<Item = Puzzles<'c>> {
        if let Some((numbers, contents)) = chunk.pending.take() {
            contents.fill(numbers, chunk.batch.get_or_insert_with(|| contents.empty_batch()));
        }
        chunk.batch.iter().map(Puzzles::bare)
    }
}
