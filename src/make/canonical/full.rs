//! The smallest isomorph of a full 9×9 grid.
//!
//! Any first row can be renamed to 1 to 9, so the search for puzzles would keep every arrangement. But the second row
//! is then a permutation of the columns, and once the first stack is chosen, making that row small places every other
//! column. So some 200 arrangements are tried, and only those with the smallest second row are completed.

/// The orders of a stack, in pairs that have the same column last.
const ORDERS: [[u8; 3]; 6] = [[1, 2, 0], [2, 1, 0], [0, 2, 1], [2, 0, 1], [0, 1, 2], [1, 0, 2]];

type Rows = [[u8; 9]; 9];

/// Which line of the grid goes where.
#[derive(Clone, Copy)]
struct View {
    transposed: bool,
    rows: [u8; 9],
    columns: [u8; 9],
}

/// A full grid's canonical form, and every way to get it.
pub(crate) struct GridForm {
    pub cells: [u8; 81],
    views: Vec<View>,
}

impl GridForm {
    /// The grid must be full and valid.
    pub fn of(grid: &[u8; 81]) -> Self {
        let sources: [Rows; 2] = [(9, 1), (1, 9)].map(|(down, across)| {
            std::array::from_fn(|r| std::array::from_fn(|c| grid[r * down + c * across]))
        });
        let (mut views, mut least, mut kept) = (best_openings(&sources), [u64::MAX; 9], 0);
        for index in 0..views.len() {
            let mut view = views[index];
            let rows = view.complete(&sources[usize::from(view.transposed)]);
            if rows < least {
                (least, kept) = (rows, 0);
            }
            if rows == least {
                (views[kept], kept) = (view, kept + 1);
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
fn best_openings(sources: &[Rows; 2]) -> Vec<View> {
    let (mut best, mut least) = (Vec::with_capacity(32), u64::MAX);
    for (transposed, source) in [false, true].into_iter().zip(sources) {
        for first in 0..9 {
            let mut column_of = [0; 16];
            (0..9).for_each(|column| column_of[usize::from(source[first][column] & 15)] = column as u8);
            for second in [1, 2].map(|step| first / 3 * 3 + (first + step) % 3) {
                let mut next = [0; 16];
                (0..9).for_each(|column| next[column] = column_of[usize::from(source[second][column] & 15)]);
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
                            (rows[0], rows[1]) = (first as u8, second as u8);
                            best.push(View { transposed, rows, columns });
                        }
                    }
                }
            }
        }
    }
    best
}

/// The best order of the columns that starts with these, and its second row. `next` leads from a column to the one
/// whose first row has its second row's digit.
#[inline]
fn follow([a, b, c]: [u8; 3], next: &[u8; 16]) -> ([u8; 9], u64) {
    let next = |column: u8| next[usize::from(column & 15)];
    let (d, e) = (next(a), next(b));
    let (middle, last) = (d / 3, 3 - a / 3 - d / 3);
    let f = 9 * middle + 3 - d - e;
    // The last stack's columns go in the order that they are led to.
    let (mut columns, mut count) = ([a, b, c, d, e, f, 0, 0, 0, 0], 6);
    for column in [c, d, e, f].map(next) {
        columns[count] = column;
        count += usize::from(column.wrapping_sub(3 * last) < 3);
    }
    let (columns, mut place): ([u8; 9], _) = (std::array::from_fn(|i| columns[i]), [0u8; 16]);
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
    fn complete(&mut self, source: &Rows) -> [u64; 9] {
        let ([first, second, ..], mut names) = (self.rows, [0u8; 16]);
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
        let (band, mut rows) = (first / 3, [0; 9]);
        let (one, other) = (sorted(band + 1), sorted(band + 2));
        rows[..3].copy_from_slice(&[first, second, 9 * band + 3 - first - second].map(packed));
        rows[3..6].copy_from_slice(&one.min(other));
        rows[6..].copy_from_slice(&one.max(other));
        self.rows = rows.map(|row| row as u8 & 15);
        rows.map(|row| row >> 4)
    }
}
