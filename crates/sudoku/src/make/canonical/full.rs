//! The smallest isomorph of a full 9×9 grid.
//!
//! Any first row can be renamed to 1 to 9, so the search for puzzles would keep every arrangement. But the second row
//! is then a permutation of the columns, and once the first stack is chosen, making that row small places every other
//! column. So some 200 arrangements are tried, and only those with the smallest second row are completed.
//!
//! To tell classes apart, any form will do that all disguises share. So [`GridForm::quick`] tries only the openings
//! that stand out by a rank that no disguise changes, which are mostly one or two of the 36.

/// The orders of a stack, in pairs that have the same column last.
const ORDERS: [[u8; 3]; 6] = [[1, 2, 0], [2, 1, 0], [0, 2, 1], [2, 0, 1], [0, 1, 2], [1, 0, 2]];

type GridRows = [[u8; 9]; 9];

/// Which line of the grid goes where.
#[derive(Clone, Copy)]
struct View {
    transposed: bool,
    rows: [u8; 9],
    columns: [u8; 9],
}

/// A choice of the first two rows.
#[derive(Clone, Copy)]
struct Opening {
    transposed: bool,
    first: u8,
    second: u8,
}

/// For each row, the column that each digit is in.
type DigitColumns = [[u8; 16]; 9];

/// A grid as it is and transposed.
struct Sources {
    rows: [GridRows; 2],
    places: [DigitColumns; 2],
}

impl Sources {
    fn of(grid: &[u8; 81]) -> Self {
        let mut sources = Self { rows: [[[0; 9]; 9]; 2], places: [[[0; 16]; 9]; 2] };
        for row in 0..9 {
            for column in 0..9 {
                let digit = grid[9 * row + column] & 15;
                sources.rows[0][row][column] = digit;
                sources.rows[1][column][row] = digit;
                sources.places[0][row][usize::from(digit)] = column as u8;
                sources.places[1][column][usize::from(digit)] = row as u8;
            }
        }
        sources
    }

    /// Leads from a column to the one whose first row has its second row's digit.
    #[inline]
    fn next_columns(&self, Opening { transposed, first, second }: Opening) -> [u8; 16] {
        let rows = &self.rows[usize::from(transposed)];
        let places = &self.places[usize::from(transposed)];
        let digits = &rows[usize::from(second)];
        let places = &places[usize::from(first)];
        let mut next = [0; 16];
        (0..9).for_each(|column| next[column] = places[usize::from(digits[column] & 15)]);
        next
    }

    /// Counts the columns that lead back to themselves in two steps, and those that do in three.
    fn short_cycles(&self, opening: Opening) -> u8 {
        let next = self.next_columns(opening);
        let step = |column: u8| next[usize::from(column & 15)];
        let weight = |column: u8| {
            let second = step(step(column));
            10 * u8::from(second == column) + u8::from(step(second) == column)
        };
        (0..9).map(weight).sum()
    }
}

fn openings() -> impl Iterator<Item = Opening> {
    (0..36).map(|number| {
        let first = number % 18 / 2;
        Opening { transposed: number >= 18, first, second: first / 3 * 3 + (first + 1 + number % 2) % 3 }
    })
}

/// A form that all the isomorphs of a full grid share, and every way to get it.
pub struct GridForm {
    pub cells: [u8; 81],
    views: Vec<View>,
}

impl GridForm {
    /// The canonical form. The grid must be full and valid.
    pub fn smallest(grid: &[u8; 81]) -> Self {
        Self::best_of(&Sources::of(grid), openings())
    }

    /// Another form, which takes a fraction of the time.
    pub fn quick(grid: &[u8; 81]) -> Self {
        let sources = Sources::of(grid);
        // For each row, the cycles between the other two of its band. Their order makes no difference.
        let cycles: [[u8; 9]; 2] = [false, true].map(|transposed| {
            std::array::from_fn(|row| {
                let [first, second] = [1, 2].map(|step| (row / 3 * 3 + (row + step) % 3) as u8);
                sources.short_cycles(Opening { transposed, first, second })
            })
        });
        let rank = |Opening { transposed, first, second }: Opening| {
            let cycles = |row: u8| u32::from(cycles[usize::from(transposed)][usize::from(row)]);
            cycles(first / 3 * 9 + 3 - first - second) << 16 | cycles(first) << 8 | cycles(second)
        };
        let highest = openings().map(rank).max();
        Self::best_of(&sources, openings().filter(|&opening| Some(rank(opening)) == highest))
    }

    fn best_of(sources: &Sources, openings: impl Iterator<Item = Opening>) -> Self {
        let mut views = best_starts(sources, openings);
        let mut least = [u64::MAX; 9];
        let mut kept = 0;
        for index in 0..views.len() {
            let mut view = views[index];
            let rows = view.complete(&sources.rows[usize::from(view.transposed)]);
            if rows < least {
                least = rows;
                kept = 0;
            }
            if rows == least {
                views[kept] = view;
                kept += 1;
            }
        }
        views.truncate(kept);
        let cells = std::array::from_fn(|cell| (least[cell / 9] >> (32 - cell % 9 * 4)) as u8 & 15);
        Self { cells, views }
    }

    /// Where in the form the givens of a puzzle with this solution lie, a bit to a cell. Two puzzles with one solution
    /// each are isomorphs exactly if they agree in this and in the form.
    pub fn pattern_of(&self, puzzle: &[u8]) -> u128 {
        let pattern = |view: &View| {
            let (down, across) = if view.transposed { (1, 9) } else { (9, 1) };
            view.rows.iter().fold(0, |pattern, &row| {
                let is_given = |column: u8| puzzle[usize::from(row * down + column * across)] != 0;
                pattern << 9 | view.columns.iter().fold(0, |bits, &c| bits << 1 | u128::from(is_given(c)))
            })
        };
        self.views.iter().map(pattern).min().unwrap_or(0)
    }
}

/// The first two rows and the order of the columns, for every arrangement whose second row is smallest.
fn best_starts(sources: &Sources, openings: impl Iterator<Item = Opening>) -> Vec<View> {
    let mut best = Vec::with_capacity(32);
    let mut least = u64::MAX;
    for opening in openings {
        let next = sources.next_columns(opening);
        for stack in [0, 3, 6] {
            // Two of a stack's columns lead into one other stack, and must come first. Or all three do.
            let [a, b, c] = [0, 1, 2].map(|column| next[stack + column] / 3);
            let odd = usize::from(a == c) + 2 * usize::from(a == b);
            for order in if odd == 3 { &ORDERS[..] } else { &ORDERS[2 * odd..][..2] } {
                let (columns, row) = follow(order.map(|column| stack as u8 + column), &next);
                if row < least {
                    least = row;
                    best.clear();
                }
                if row == least {
                    let mut rows = [0; 9];
                    rows[0] = opening.first;
                    rows[1] = opening.second;
                    best.push(View { transposed: opening.transposed, rows, columns });
                }
            }
        }
    }
    best
}

/// The best order of the columns that starts with these, and its second row.
#[inline]
fn follow([a, b, c]: [u8; 3], next: &[u8; 16]) -> ([u8; 9], u64) {
    let next = |column: u8| next[usize::from(column & 15)];
    let d = next(a);
    let e = next(b);
    let middle = d / 3;
    let last = 3 - a / 3 - d / 3;
    let f = 9 * middle + 3 - d - e;
    // The last stack's columns go in the order that they are led to.
    let mut columns = [a, b, c, d, e, f, 0, 0, 0, 0];
    let mut count = 6;
    for column in [c, d, e, f].map(next) {
        columns[count] = column;
        count += usize::from(column.wrapping_sub(3 * last) < 3);
    }
    let columns: [u8; 9] = std::array::from_fn(|i| columns[i]);
    let mut place = [0u8; 16];
    (0..9).for_each(|i| place[usize::from(columns[i] & 15)] = i as u8);
    (
        columns,
        columns[2..]
            .iter()
            .fold(0, |row, &column| row << 4 | u64::from(place[usize::from(next(column) & 15)])),
    )
}

impl View {
    /// Puts the other rows in their best order. Returns all nine, a nibble to a cell.
    fn complete(&mut self, source: &GridRows) -> [u64; 9] {
        let [first, second, ..] = self.rows;
        let mut names = [0u8; 16];
        let digit = |row: u8, column: u8| usize::from(source[usize::from(row)][usize::from(column)] & 15);
        (1..).zip(self.columns).for_each(|(name, column)| names[digit(first, column)] = name);
        // A row's number rides below its cells, to be sorted with them.
        let packed = |row: u8| {
            self.columns.iter().fold(0, |cells, &c| cells << 4 | u64::from(names[digit(row, c)])) << 4
                | u64::from(row)
        };
        let sorted = |band: u8| {
            let [a, b, c] = [0, 1, 2].map(|row| packed(band % 3 * 3 + row));
            [a.min(b).min(c), a.max(b).min(a.min(b).max(c)), a.max(b).max(c)]
        };
        let band = first / 3;
        let mut rows = [0; 9];
        let one = sorted(band + 1);
        let other = sorted(band + 2);
        rows[..3].copy_from_slice(&[first, second, 9 * band + 3 - first - second].map(packed));
        rows[3..6].copy_from_slice(&one.min(other));
        rows[6..].copy_from_slice(&one.max(other));
        self.rows = rows.map(|row| row as u8 & 15);
        rows.map(|row| row >> 4)
    }
}
