//! Boards in memory as a source, with no text in between.

use std::convert::Infallible;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::source::Source;
use xdoku_base::threads::{Feed, Fill};
use xdoku_files::Batch;
use xdoku_sudoku::board::{BoardError, Grid, Grids, Rules, Symbols};
use xdoku_sudoku::notation::answer;

/// Appends the boards with these numbers. It is called once for a chunk, on the thread that works on it.
type Load<'a> = Arc<dyn Fn(Range<usize>, &mut Batch) + Send + Sync + 'a>;

/// A [`Source`] of boards that share their rules: a [`Grids`], the rows of an array, or blanks to generate from.
pub struct Boards<'a> {
    contents: Contents<'a>,
    /// The numbers still to give, from 0.
    left: Range<u64>,
    sample: Batch,
}

#[derive(Clone)]
struct Contents<'a> {
    rules: Rules,
    symbols: Symbols,
    load: Load<'a>,
    answers: &'a [u8],
}

impl Contents<'_> {
    fn empty_batch(&self) -> Batch {
        Batch::new(&self.rules, &self.symbols)
    }

    /// The first few of these boards.
    fn sample(&self, numbers: &Range<u64>) -> Batch {
        let mut sample = self.empty_batch();
        let end = numbers.end.clamp(numbers.start, numbers.start.saturating_add(8));
        self.fill(numbers.start..end, &mut sample);
        sample
    }

    fn fill(&self, numbers: Range<u64>, batch: &mut Batch) {
        let area = self.rules.shape().area();
        let places = numbers.start as usize..numbers.end as usize;
        batch.clear();
        (self.load)(places.clone(), batch);
        let answers = self.answers.get(places.start * area..places.end * area).unwrap_or_default();
        for (position, answer) in answers.chunks(area).enumerate() {
            let Ok(puzzle) = batch.record(position).puzzle() else { continue };
            if answer.iter().copied().fold(0, u8::max) == self.rules.shape().side() as u8 {
                batch.set_answer(position, Ok(answer));
            } else {
                let numbers: Vec<i64> = answer.iter().map(|&cell| cell.into()).collect();
                let digits = answer::from_numbers(&numbers, &puzzle);
                batch.set_answer(position, digits.as_deref().map_err(|&reason| reason));
            }
        }
    }
}

impl<'a> Boards<'a> {
    fn new(rules: &Rules, numbers: Range<u64>, load: Load<'a>) -> Self {
        let contents = Contents { rules: rules.clone(), symbols: Symbols::default(), load, answers: &[] };
        let sample = contents.sample(&numbers);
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
        let load = move |places: Range<usize>, batch: &mut Batch| {
            let mut digits = vec![0; area];
            for (position, row) in cells[places.start * area..places.end * area].chunks(area).enumerate() {
                digits
                    .iter_mut()
                    .zip(row)
                    .for_each(|(digit, &cell)| *digit = cell.try_into().unwrap_or(u8::MAX));
                let check = |digits: &[u8]| Grid::new(batch.puzzles().rules(), digits).map(drop);
                let checked = check(&digits).or_else(|_| {
                    blank_minus_ones(row, &mut digits, shape.side()).and_then(|()| check(&digits))
                });
                let line = (places.start + position) as u64 + 1;
                match checked {
                    Ok(()) => batch.push_puzzle(line, &digits, &[]),
                    Err(BoardError::Digit(cell, u8::MAX, _)) => {
                        let cause = format!("the value at {cell} is not from 0 to {}", shape.side());
                        batch.push_malformed(line, cause.into(), "");
                    }
                    Err(error) => batch.push_malformed(line, error.to_string().into(), ""),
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
            Arc::new(move |places, batch| {
                places.for_each(|place| batch.push_puzzle(place as u64 + 1, empty.cells(), &[]))
            }),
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
        self.contents.symbols = symbols;
        self.sample = self.contents.sample(&self.left);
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
        let load = |places: Range<usize>, batch: &mut Batch| {
            let first_line = places.start as u64 + 1;
            batch.push_puzzles(first_line, |puzzles| puzzles.extend(places.map(|place| grids.get(place))));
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
    batch: Option<Batch>,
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
    fn sample(&self) -> &[Batch] {
        std::slice::from_ref(&self.sample)
    }

    fn batches<'c>(chunk: &'c mut Stretch<'a>) -> &'c mut [Batch] {
        if let Some((numbers, contents)) = chunk.pending.take() {
            contents.fill(numbers, chunk.batch.get_or_insert_with(|| contents.empty_batch()));
        }
        chunk.batch.as_mut_slice()
    }
}
