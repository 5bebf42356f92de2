//! Classic full grids, each of the 6.67 × 10²¹ as likely as any other.
//!
//! A block is known from the three digits of each of its rows and of each of its columns. Those are drawn in this order:
//!
//! ```text
//! the upper two bands' rows   any way that a band allows: 1680 × 56 for each
//! the top band's columns      any order of each row of a block: 216 for each block
//! the middle band's columns   orders that avoid the digits above: 8 for each block, or none
//! the bottom band's columns   the digits that are left
//! the bottom band's rows      216 for the first block, then 8 or none, and then the digits that are left
//! ```
//!
//! A step always has the same number of choices, unless it has none, so every grid is reached with the same chance. A draw
//! that gets stuck, or whose last block does not fit, starts again from the top. About one in twelve gets through.

use xdoku_base::random::Random;

/// A block's digits, shared among its three rows or its three columns: a set of nine bits for each line.
#[derive(Clone, Copy)]
struct Triads(u32);

/// The first line's bits.
const LINE: u32 = 0o777;
/// Every digit in every line.
const EVERYWHERE: u32 = 0o777_777_777;

/// `[three digits]`: the six ways to put one of them in each line. Each pair of ways has the same digit in the first.
static ORDERS: [[u32; 6]; 512] = {
    let mut orders = [[0; 6]; 512];
    let mut digits = 0u32;
    while digits < 512 {
        if digits.count_ones() == 3 {
            let a = 1 << digits.trailing_zeros();
            let c = 1 << digits.ilog2();
            let b = digits - a - c;
            orders[digits as usize] = [
                lines(a, b, c),
                lines(a, c, b),
                lines(b, a, c),
                lines(b, c, a),
                lines(c, a, b),
                lines(c, b, a),
            ];
        }
        digits += 1;
    }
    orders
};

/// Every way to share the digits among three lines.
static ALL_TRIADS: [Triads; 1680] = {
    let mut all = [Triads(0); 1680];
    let mut count = 0;
    let mut first = 0u32;
    while first < 512 {
        let mut second = 0u32;
        while first.count_ones() == 3 && second < 512 {
            if second.count_ones() == 3 && first & second == 0 {
                all[count] = Triads(lines(first, second, LINE - first - second));
                count += 1;
            }
            second += 1;
        }
        first += 1;
    }
    all
};

const fn lines(first: u32, second: u32, third: u32) -> u32 {
    first | second << 9 | third << 18
}

impl Triads {
    fn lines(self) -> [usize; 3] {
        [self.0 & LINE, self.0 >> 9 & LINE, self.0 >> 18 & LINE].map(|digits| digits as usize)
    }

    /// Those of the third block of a band or a stack.
    fn rest(self, other: Self) -> Self {
        Self(EVERYWHERE ^ self.0 ^ other.0)
    }

    /// Whether these rows and those columns make a block.
    fn crosses(self, other: Self) -> bool {
        let meets_each = |line: usize| other.lines().iter().all(|across| line & across != 0);
        self.lines().into_iter().all(meets_each)
    }

    /// Any lines that cross these.
    fn across(self, choices: &mut Choices) -> Self {
        Self(self.lines().iter().fold(0, |across, &line| across | ORDERS[line][choices.below(6)]))
    }

    /// Any lines that cross these, and have no digit where `taken` has it.
    fn across_avoiding(self, taken: Self, choices: &mut Choices) -> Option<Self> {
        let mut across = 0;
        for line in self.lines() {
            let orders = &ORDERS[line];
            let free = (0..6).fold(0u32, |free, i| free | u32::from(orders[i] & taken.0 == 0) << i);
            debug_assert!(matches!(free.count_ones(), 0 | 2), "each grid has the same chance");
            across |= orders[[free.trailing_zeros(), free.checked_ilog2()?][choices.below(2)] as usize];
        }
        Some(Self(across))
    }
}

/// Several small choices from one random number, as the digits of a fraction.
struct Choices(u64);

impl Choices {
    /// Even to one part in a billion, while the bounds multiply to less than 2³⁴.
    fn below(&mut self, bound: u64) -> usize {
        let product = u128::from(self.0) * u128::from(bound);
        self.0 = product as u64;
        (product >> 64) as usize
    }
}

/// The rows of a band's three blocks.
fn band_rows(choices: &mut Choices) -> [Triads; 3] {
    let first = ALL_TRIADS[choices.below(1680)];
    // In the next block a digit is one row lower or one row higher. Of each row, either one digit goes the other way
    // than the rest, or none does.
    let odd_ones = match choices.below(28) {
        27 => 0,
        way => {
            let [a, b, c] = first.lines();
            let pick = |line: usize, place: usize| ORDERS[line][2 * place] & LINE;
            lines(pick(a, way % 3), pick(b, way / 3 % 3), pick(c, way / 9))
        }
    };
    let lowered = |digits: u32| (digits << 9 | digits >> 18) & EVERYWHERE;
    let down = [odd_ones, first.0 ^ odd_ones][choices.below(2)];
    let second = Triads(lowered(down) | lowered(lowered(first.0 ^ down)));
    [first, second, first.rest(second)]
}

/// The rows and the columns of each block, by band and stack. `None` if the draw gets stuck.
fn draw(random: &mut Random) -> Option<[[[Triads; 3]; 3]; 2]> {
    let mut choices = Choices(random.number());
    let top_rows = band_rows(&mut choices);
    let middle_rows = band_rows(&mut choices);
    let mut choices = Choices(random.number());
    let mut columns = [[Triads(0); 3]; 3];
    for stack in 0..3 {
        columns[0][stack] = top_rows[stack].across(&mut choices);
        columns[1][stack] = middle_rows[stack].across_avoiding(columns[0][stack], &mut choices)?;
        columns[2][stack] = columns[0][stack].rest(columns[1][stack]);
    }
    let mut choices = Choices(random.number());
    let first = columns[2][0].across(&mut choices);
    let second = columns[2][1].across_avoiding(first, &mut choices)?;
    let last = first.rest(second);
    last.crosses(columns[2][2]).then_some([[top_rows, middle_rows, [first, second, last]], columns])
}

/// A grid that depends on `random` alone.
pub(super) fn uniform_grid(random: &mut Random) -> [u8; 81] {
    let [rows, columns] = loop {
        if let Some(blocks) = draw(random) {
            break blocks;
        }
    };
    let mut cells = [0; 81];
    for (row, cells) in cells.chunks_mut(9).enumerate() {
        for (column, cell) in cells.iter_mut().enumerate() {
            let in_row = rows[row / 3][column / 3].lines()[row % 3];
            let in_column = columns[row / 3][column / 3].lines()[column % 3];
            *cell = (in_row & in_column).trailing_zeros() as u8 + 1;
        }
    }
    cells
}
