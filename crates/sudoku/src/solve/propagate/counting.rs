//! Rules that count digits or cells.

use super::board::{Consistent, Digits, Domains, count, each, is_settled, only};
use super::cell_set::{CellId, CellSet, cells_in};
use super::houses::place_hidden_singles;

/// A number for each digit, at its [`slot`].
pub(super) type PerDigit = [u16; 16];

fn slot(digit: Digits) -> usize {
    digit.trailing_zeros() as usize % 16
}

/// How often each digit may appear.
pub(super) struct Counts {
    pub least: PerDigit,
    pub most: PerDigit,
}

impl Counts {
    pub const ANY: Self = Self { least: [0; 16], most: [u16::MAX; 16] };
}

/// How many of some cells have just each digit, how many may take it, and how many are not settled.
#[derive(Default)]
struct Tally {
    sure: PerDigit,
    possible: PerDigit,
    open: u16,
}

impl Tally {
    fn of(board: &Domains, cells: &[CellId]) -> Self {
        let mut tally = Self::default();
        for &cell in cells {
            let digits = board[cell];
            tally.open += u16::from(!is_settled(digits));
            for slot in 0..16 {
                tally.sure[slot] += u16::from(digits == 1 << slot);
                tally.possible[slot] += u16::from(digits & 1 << slot != 0);
            }
        }
        tally
    }
}

/// The cells hold each digit as often as the counts say.
pub(super) fn hold(
    board: &mut Domains,
    cells: &[CellId],
    counts: &Counts,
    peers: &[CellSet; 256],
) -> Consistent {
    let Tally { sure, possible, open } = Tally::of(board, cells);
    let mut missing = 0;
    let mut missing_count = 0;
    let mut used_up = 0;
    for slot in 0..16 {
        if possible[slot] < counts.least[slot] || sure[slot] > counts.most[slot] {
            return None;
        }
        missing |= Digits::from(sure[slot] < counts.least[slot]) << slot;
        missing_count += u32::from(counts.least[slot].saturating_sub(sure[slot]));
        used_up |= Digits::from(sure[slot] == counts.most[slot]) << slot;
    }
    let usable = if u32::from(open).checked_sub(missing_count)? == 0 { missing } else { !used_up };
    for &cell in cells {
        if !is_settled(board[cell]) {
            board.keep(cell, usable)?;
        }
    }
    for digit in each(missing) {
        let mut seeing_all = CellSet::FULL;
        for &cell in cells {
            if board[cell] & digit != 0 {
                seeing_all &= peers[usize::from(cell)];
                if possible[slot(digit)] == counts.least[slot(digit)] {
                    board.keep(cell, digit)?;
                }
            }
        }
        // It stays full if the digit has just lost its last place.
        (seeing_all != CellSet::FULL).then_some(())?;
        cells_in(seeing_all).try_for_each(|cell| board.keep(cell, !digit))?;
    }
    Some(())
}

/// Each part of `length` cells holds the same digits.
pub(super) fn hold_the_same(
    board: &mut Domains,
    cells: &[CellId],
    length: usize,
    peers: &[CellSet; 256],
) -> Consistent {
    let mut counts = Counts::ANY;
    for tally in cells.chunks(length).map(|part| Tally::of(board, part)) {
        for slot in 0..16 {
            counts.least[slot] = counts.least[slot].max(tally.sure[slot]);
            counts.most[slot] = counts.most[slot].min(tally.possible[slot]);
        }
    }
    cells.chunks(length).try_for_each(|part| hold(board, part, &counts, peers))
}

/// Counting circles, where each digit appears as often as its value, or not at all.
pub(super) struct Circles {
    /// The sets of digits whose values total the number of cells.
    pub sets: Vec<Digits>,
    /// The cells in groups that all differ, and so hold a digit once at most.
    pub groups: Vec<Vec<CellId>>,
    pub values: PerDigit,
}

impl Circles {
    pub fn narrow(&self, board: &mut Domains, cells: &[CellId], peers: &[CellSet; 256]) -> Consistent {
        let mut room = [0; 16];
        for group in &self.groups {
            each(board.digits_of(group)).for_each(|digit| room[slot(digit)] += 1);
        }
        let has_room =
            each(!0).filter(|&digit| room[slot(digit)] >= self.values[slot(digit)]).sum::<Digits>();
        let settled = settled_digits(board, cells);
        let fitting = self.sets.iter().filter(|&&set| set & !has_room == 0 && settled & !set == 0);
        let [in_all, in_some] = fitting.map(|&set| [set; 2]).reduce(|a, b| [a[0] & b[0], a[1] | b[1]])?;
        let values_in = |digits: Digits| std::array::from_fn(|slot| self.values[slot] * (digits >> slot & 1));
        hold(board, cells, &Counts { least: values_in(in_all), most: values_in(in_some) }, peers)?;
        // A digit with no room to spare is in each group that can take it.
        let tight =
            each(in_all).filter(|&digit| room[slot(digit)] == self.values[slot(digit)]).sum::<Digits>();
        self.groups
            .iter()
            .try_for_each(|group| place_hidden_singles(board, group, tight & board.digits_of(group)))
    }
}

fn settled_digits(board: &Domains, cells: &[CellId]) -> Digits {
    cells
        .iter()
        .map(|&cell| board[cell])
        .filter(|&digits| is_settled(digits))
        .fold(0, |all, digit| all | digit)
}

/// The value of the first cell is the number of different digits in the others. `lowest` is that of the first digit.
pub(super) fn count_different(board: &mut Domains, cells: &[CellId], lowest: u8) -> Consistent {
    let (&counter, cells) = cells.split_first()?;
    let settled = settled_digits(board, cells);
    // Cells that have no digit in common each add one.
    let mut least = count(settled);
    let mut taken = settled;
    let mut able_to_add = 0;
    for &cell in cells {
        able_to_add += usize::from(board[cell] & !settled != 0);
        if board[cell] & taken == 0 {
            least += 1;
            taken |= board[cell];
        }
    }
    let if_all_add = count(settled) + able_to_add;
    let most = if_all_add.min(count(board.digits_of(cells)));
    let digit_for = |number: usize| Digits::checked_shl(1, number as u32 - u32::from(lowest)).unwrap_or(0);
    board.keep(counter, (least..=most).map(digit_for).sum())?;
    let wanted = board[counter];
    for &cell in cells {
        if wanted == digit_for(least) {
            board.keep(cell, taken)?;
        }
        if wanted == digit_for(if_all_add) && board[cell] & !settled != 0 {
            board.keep(cell, !settled)?;
        }
    }
    Some(())
}

/// `seen` of some cells that all differ are above all before them. There are `side` digits, from the value `lowest` up.
pub(super) fn see(board: &mut Domains, cells: &[CellId], seen: usize, side: usize, lowest: u8) -> Consistent {
    // What a digit adds to the count when it is the tallest so far. A 0 is no building.
    let added = |digit: usize| u32::from(digit > 1 || lowest > 0);
    let below = |digit: usize| only(digit) - 1;
    // `[place][tallest]`: as bits, how many of the cells before the place can be seen when that is the tallest of them.
    let mut counts = [[0u32; 17]; 17];
    counts[0][0] = 1;
    for (place, &cell) in cells.iter().enumerate() {
        let mut from_lower = counts[place][0];
        for tallest in 1..=side {
            let rising = if board[cell] & only(tallest) != 0 { from_lower << added(tallest) } else { 0 };
            let hidden = if board[cell] & below(tallest) != 0 { counts[place][tallest] } else { 0 };
            // The cells so far all differ, so the tallest is at least their number.
            counts[place + 1][tallest] = if tallest > place { rising | hidden } else { 0 };
            from_lower |= counts[place][tallest];
        }
    }
    let target = 1u32.checked_shl(seen as u32)?;
    let mut wanted = counts[cells.len()].map(|counts| counts & target);
    for (place, &cell) in cells.iter().enumerate().rev() {
        let mut kept = 0;
        let mut wanted_before = [0; 17];
        let before = &counts[place];
        for tallest in (1..=side).filter(|&tallest| wanted[tallest] != 0) {
            if board[cell] & below(tallest) != 0 && wanted[tallest] & before[tallest] != 0 {
                kept |= below(tallest);
                wanted_before[tallest] |= wanted[tallest] & before[tallest];
            }
            for lower in (0..tallest).filter(|_| board[cell] & only(tallest) != 0) {
                wanted_before[lower] |= wanted[tallest] >> added(tallest) & before[lower];
                kept |=
                    if wanted[tallest] >> added(tallest) & before[lower] != 0 { only(tallest) } else { 0 };
            }
        }
        board.keep(cell, kept)?;
        wanted = wanted_before;
    }
    Some(())
}
