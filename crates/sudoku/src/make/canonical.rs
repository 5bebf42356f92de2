//! The smallest of a puzzle's isomorphs.
//!
//! The form is built a row at a time, keeping every arrangement that ties for the smallest rows so far. Columns that
//! have been blank so far are interchangeable, so their order is left open instead of being tried both ways: that is
//! what keeps the ties to a handful, out of 3,359,232 arrangements.

mod full;
mod quick;
mod small;

pub use full::GridForm;

use crate::board::{BoardError, Grid, RuleFamily, Shape};

/// Stands for a digit that has no name yet. It will get the next name, which is greater than all the others.
const UNNAMED: u8 = 15;

const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// Three columns of the source, of which the first `open` may still be reordered.
#[derive(Clone, Copy)]
struct Stack {
    columns: [u8; 3],
    open: u8,
}

/// The first rows of an isomorph.
#[derive(Clone, Copy)]
struct Arrangement {
    transposed: bool,
    rows_used: u16,
    last_row: u8,
    stacks: [Stack; 3],
    /// The new name of each digit; 0 for the blank.
    names: [u8; 10],
    named: u8,
}

impl Stack {
    /// The row's three values in this stack, in their best order, a nibble each.
    #[inline]
    fn smallest(self, values: &[u8; 9]) -> u16 {
        let [mut a, mut b, mut c] = self.columns.map(|column| u16::from(values[usize::from(column)]));
        if self.open > 1 {
            (a, b) = (a.min(b), a.max(b));
        }
        if self.open > 2 {
            (a, b, c) = (a.min(c), b.min(c).max(a), b.max(c));
        }
        a << 8 | b << 4 | c
    }

    /// Every order that is best for the row. Its blanks stay open.
    fn orders(self, values: &[u8; 9]) -> impl Iterator<Item = Self> {
        let count = [1, 1, 2, 6][usize::from(self.open)];
        ORDERS[..count].iter().filter_map(move |order| {
            let value = |i: usize| values[usize::from(self.columns[order[i]])];
            let open = (0..usize::from(self.open)).filter(|&i| value(i) == 0).count() as u8;
            let in_order = |i: usize| value(i - 1) <= value(i) && (value(i) != 0 || order[i - 1] < order[i]);
            (1..usize::from(self.open))
                .all(in_order)
                .then(|| Self { columns: order.map(|i| self.columns[i]), open })
        })
    }
}

impl Arrangement {
    #[inline]
    fn values(&self, row: &[u8; 9]) -> [u8; 9] {
        row.map(|digit| self.names[usize::from(digit)])
    }

    /// The stacks that are wholly blank so far come first, and may still be reordered.
    #[inline]
    fn open_stacks(&self) -> usize {
        self.stacks.iter().filter(|stack| stack.open == 3).count()
    }

    /// The smallest that this row can be made, a nibble to a cell.
    #[inline]
    fn smallest(&self, row: &[u8; 9]) -> u64 {
        let values = self.values(row);
        let mut stacks = self.stacks.map(|stack| stack.smallest(&values));
        stacks[..self.open_stacks()].sort_unstable();
        stacks.into_iter().fold(0, |row, stack| row << 12 | u64::from(stack))
    }

    /// Appends every way to add the row that makes it smallest.
    fn extend(&self, number: usize, row: &[u8; 9], next: &mut Vec<Self>) {
        let values = self.values(row);
        let open = self.open_stacks();
        let keys = self.stacks.map(|stack| stack.smallest(&values));
        for order in &ORDERS[..[1, 1, 2, 6][open]] {
            let in_order = |i: usize| {
                keys[order[i - 1]] <= keys[order[i]] && (keys[order[i]] != 0 || order[i - 1] < order[i])
            };
            if !(1..open).all(in_order) {
                continue;
            }
            for left in self.stacks[order[0]].orders(&values) {
                for middle in self.stacks[order[1]].orders(&values) {
                    for right in self.stacks[order[2]].orders(&values) {
                        next.push(self.with_row(number, row, [left, middle, right]));
                    }
                }
            }
        }
    }

    fn with_row(mut self, number: usize, row: &[u8; 9], stacks: [Stack; 3]) -> Self {
        for column in stacks.iter().flat_map(|stack| stack.columns) {
            let name = &mut self.names[usize::from(row[usize::from(column)])];
            if *name == UNNAMED {
                self.named += 1;
                *name = self.named;
            }
        }
        Self { rows_used: self.rows_used | 1 << number, last_row: number as u8, stacks, ..self }
    }
}

/// The smallest isomorph in reading order, with the blank lowest. Two puzzles have the same one exactly if renaming
/// digits, transposing, and shuffling bands, stacks and the lines within them turns one into the other.
///
/// It is defined for plain boards with blocks, up to 9×9, whose givens do not clash and that have no pencil marks.
/// A board is transposed only if its blocks are square.
pub fn canonical(puzzle: &Grid) -> Result<Grid<'static>, BoardError> {
    check_canonical(puzzle)?;
    if puzzle.clash().is_some() {
        return Err(BoardError::Unsupported("a board whose givens clash has no canonical form".into()));
    }
    let form = match puzzle.cells().try_into() {
        Ok(cells) if puzzle.is_full() => &GridForm::smallest(cells).cells[..],
        Ok(cells) => &smallest(cells),
        Err(_) => &small::smallest(puzzle),
    };
    Ok(Grid::trusted(puzzle.rules(), form).into_owned())
}

/// An isomorph that all of a puzzle's isomorphs share, and that is found far sooner than the smallest. `None` unless the
/// puzzle is classic and has no pencil marks, and perhaps if its givens clash.
pub(super) fn shared_form(puzzle: &Grid) -> Option<[u8; 81]> {
    let is_classic = puzzle.rules().is_classic() && !puzzle.has_pencil_marks();
    let cells = puzzle.cells().try_into().ok().filter(|_| is_classic)?;
    if puzzle.is_full() {
        puzzle.is_valid().then(|| GridForm::quick(cells).cells)
    } else {
        quick::form(cells).or_else(|| puzzle.is_valid().then(|| smallest(cells)))
    }
}

fn smallest(puzzle: &[u8; 81]) -> [u8; 81] {
    let rows_of = |down: usize, across: usize| -> [[u8; 9]; 9] {
        std::array::from_fn(|r| std::array::from_fn(|c| puzzle[r * down + c * across]))
    };
    let sources = [rows_of(9, 1), rows_of(1, 9)];
    let stacks = [0, 3, 6].map(|first| Stack { columns: [first, first + 1, first + 2], open: 3 });
    let names = std::array::from_fn(|digit| if digit == 0 { 0 } else { UNNAMED });
    let mut ties = [false, true]
        .map(|transposed| Arrangement { transposed, rows_used: 0, last_row: 0, stacks, names, named: 0 })
        .to_vec();
    let mut form = [0; 81];
    let mut best = Vec::new();
    let mut next = Vec::new();
    for (depth, cells) in form.chunks_mut(9).enumerate() {
        let mut least = u64::MAX;
        for (index, tie) in ties.iter().enumerate() {
            // A band is finished before the next is begun.
            let band = usize::from(tie.last_row) / 3 * 3;
            for number in (if depth % 3 == 0 { 0..9 } else { band..band + 3 })
                .filter(|number| tie.rows_used >> number & 1 == 0)
            {
                let row = tie.smallest(&sources[usize::from(tie.transposed)][number]);
                if row < least {
                    least = row;
                    best.clear();
                }
                best.extend((row == least).then_some((index, number)));
            }
        }
        next.clear();
        for &(index, number) in &best {
            ties[index].extend(number, &sources[usize::from(ties[index].transposed)][number], &mut next);
        }
        std::mem::swap(&mut ties, &mut next);
        let first = &ties[0];
        let values = first.values(&sources[usize::from(first.transposed)][usize::from(first.last_row)]);
        cells
            .iter_mut()
            .zip(first.stacks.iter().flat_map(|stack| stack.columns))
            .for_each(|(cell, column)| *cell = values[usize::from(column)]);
    }
    form
}

/// Whether puzzles of this kind have a canonical form.
pub fn check_canonical(puzzle: &Grid) -> Result<(), BoardError> {
    let shape = puzzle.shape();
    let has_blocks = shape.block_rows() > 1 && shape.block_columns() > 1;
    let can_be_shuffled = match puzzle.rules().family() {
        RuleFamily::Plain => true,
        RuleFamily::Houses | RuleFamily::Constrained(_) => false,
    };
    if !can_be_shuffled || !has_blocks || shape.side() > Shape::CLASSIC.side() || puzzle.has_pencil_marks() {
        return Err(BoardError::Unsupported(
            "only plain 4x4, 6x6, 8x8 and 9x9 puzzles without pencil marks have a canonical form".into(),
        ));
    }
    Ok(())
}
