//! An isomorph of a classic puzzle that all its disguises share, though not the smallest.
//!
//! Each row, column and digit gets a *colour*: a hash of what no disguise changes. At first that is its number of
//! givens. In each further round it is the colours that meet in those givens. Once the lines of every band and stack
//! differ in colour, and so do the bands and the stacks, sorting by colour puts the puzzle in one arrangement.

/// Counts alone hardly ever tell the lines apart, and lines that are alike after the last round mostly stay so.
const LEAST_ROUNDS: usize = 2;
const MOST_ROUNDS: usize = 5;

/// A colour for each row, or for each column.
type LineColours = [u32; 9];

#[derive(Clone, Copy, Default)]
struct Given {
    row: u8,
    column: u8,
    block: u8,
    /// From 0.
    digit: u8,
}

/// The arrays have 16 places, so that an index needs no check.
#[derive(Default)]
struct Colours {
    rows: [u32; 16],
    columns: [u32; 16],
    blocks: [u32; 16],
    digits: [u32; 16],
}

/// `None` if some lines look alike, which is then so for every isomorph too.
pub(super) fn form(puzzle: &[u8; 81]) -> Option<[u8; 81]> {
    let mut givens = [Given::default(); 81];
    let mut count = 0;
    for (row, cells) in (0..).zip(puzzle.as_chunks::<9>().0) {
        for (column, &digit) in (0..).zip(cells) {
            givens[count] =
                Given { row, column, block: row / 3 * 3 + column / 3, digit: digit.wrapping_sub(1) };
            count += usize::from(digit != 0);
        }
    }
    let givens = &givens[..count];
    let mut colours = Colours::default();
    for round in 1..=MOST_ROUNDS {
        colours = colours.refined(givens);
        if round >= LEAST_ROUNDS
            && let Some(form) = colours.arrange(puzzle)
        {
            return Some(form);
        }
    }
    None
}

impl Colours {
    /// Rows and columns are treated alike, since a disguise may transpose them.
    fn refined(&self, givens: &[Given]) -> Self {
        let mut sums = Self::default();
        for given in givens {
            let [row, column, block, digit] =
                [given.row, given.column, given.block, given.digit].map(|index| usize::from(index % 16));
            let lines = self.rows[row].wrapping_add(self.columns[column]);
            let colour = mix(lines ^ self.blocks[block].wrapping_add(self.digits[digit].rotate_left(16)));
            for sum in [
                &mut sums.rows[row],
                &mut sums.columns[column],
                &mut sums.blocks[block],
                &mut sums.digits[digit],
            ] {
                *sum = sum.wrapping_add(colour);
            }
        }
        for lines in [&mut sums.rows, &mut sums.columns] {
            for band in lines[..9].as_chunks_mut::<3>().0 {
                let shared = total(band).rotate_left(11);
                *band = band.map(|line| mix(line ^ shared));
            }
        }
        sums
    }

    fn arrange(&self, puzzle: &[u8; 81]) -> Option<[u8; 81]> {
        let [rows, columns] =
            [&self.rows, &self.columns].map(|lines| lines.first_chunk().expect("there are 16"));
        let mut down = sorted_lines(rows)?.map(|row| 9 * row);
        let mut across = sorted_lines(columns)?;
        match total(rows).cmp(&total(columns)) {
            std::cmp::Ordering::Less => {}
            std::cmp::Ordering::Equal => return None,
            std::cmp::Ordering::Greater => std::mem::swap(&mut down, &mut across),
        }
        let mut form = [0; 81];
        // Backwards, so that each digit is left with its first place.
        let mut first_places = [u8::MAX; 16];
        for row in (0..9).rev() {
            for column in (0..9).rev() {
                let digit = puzzle[down[row] + across[column]];
                form[9 * row + column] = digit;
                first_places[usize::from(digit % 16)] = (9 * row + column) as u8;
            }
        }
        first_places[0] = u8::MAX;
        let mut names = [0; 16];
        for (name, first) in names.iter_mut().zip(first_places).take(10).skip(1) {
            *name = 1 + first_places.iter().map(|&other| u8::from(other < first)).sum::<u8>();
        }
        form.iter_mut().for_each(|digit| *digit = names[usize::from(*digit % 16)]);
        Some(form)
    }
}

/// The lines by the colours of their bands and then by their own. `None` at a tie.
fn sorted_lines(colours: &LineColours) -> Option<[usize; 9]> {
    let bands = colours.as_chunks::<3>().0;
    let band_ranks = ranks([total(&bands[0]), total(&bands[1]), total(&bands[2])])?;
    let mut sorted = [0; 9];
    for (band, &lines) in bands.iter().enumerate() {
        for (line, rank) in ranks(lines)?.into_iter().enumerate() {
            sorted[3 * band_ranks[band] + rank] = 3 * band + line;
        }
    }
    Some(sorted)
}

/// For each colour, how many are smaller. `None` at a tie.
fn ranks([a, b, c]: [u32; 3]) -> Option<[usize; 3]> {
    let rank = |own: u32| usize::from(a < own) + usize::from(b < own) + usize::from(c < own);
    (a != b && b != c && a != c).then(|| [rank(a), rank(b), rank(c)])
}

fn total(colours: &[u32]) -> u32 {
    colours.iter().fold(0, |total, &colour| total.wrapping_add(colour))
}

/// A cheap hash. Colours that collide cost only time.
fn mix(word: u32) -> u32 {
    let product = u64::from(word ^ 0x5BD1_E995).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (product >> 32) as u32 ^ product as u32
}
