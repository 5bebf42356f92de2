//! Full rank: the rows and columns, read from either end, in order as numbers.
//!
//! Each edge of the board has every digit once, so four lines start with each digit, one from each edge. Rank 7 therefore
//! starts with a 2, and is above two of the three *rivals* that start with a 2 from the other edges.

use super::board::{Consistent, Digits, Domains, is_settled, largest, only, smallest};
use super::cell_set::CellId;

/// The cells of a row or a column, from one edge inwards.
#[derive(Clone, Copy)]
struct Line {
    first: isize,
    step: isize,
}

impl Line {
    fn cell(self, place: usize) -> CellId {
        (self.first + self.step * place as isize) as CellId
    }

    /// Those that start from the left, the right, the top or the bottom edge.
    fn from_edge(edge: usize, side: usize) -> impl Iterator<Item = Self> {
        let side = side as isize;
        let (corner, along, step) =
            [(0, side, 1), (side - 1, side, -1), (0, 1, side), (side * (side - 1), 1, -side)][edge];
        (0..side).map(move |number| Self { first: corner + number * along, step })
    }
}

pub(super) struct Rank {
    /// How many rivals are below the line.
    pub below: usize,
    pub may_tie: bool,
}

impl Rank {
    /// The line's first cell is settled.
    pub fn narrow(&self, board: &mut Domains, cells: &[CellId]) -> Consistent {
        let side = cells.len();
        let own = Line { first: cells[0].into(), step: isize::from(cells[1]) - isize::from(cells[0]) };
        let digit = board[cells[0]];
        let starters = |board: &Domains, edge: usize| {
            let mut lines = [own; 16];
            let mut count = 0;
            for line in Line::from_edge(edge, side)
                .filter(|line| line.step != own.step && board[line.cell(0)] & digit != 0)
            {
                lines[count] = line;
                count += 1;
            }
            lines.into_iter().take(count)
        };
        // Whether a line could be below this one, and whether it could be otherwise.
        let ways = |board: &Domains, rival: Line| {
            [may_precede(board, rival, own, side, false), may_precede(board, own, rival, side, self.may_tie)]
        };
        let of_edges = [0, 1, 2, 3].map(|edge| {
            starters(board, edge)
                .map(|rival| ways(board, rival))
                .fold([false; 2], |a, b| [a[0] | b[0], a[1] | b[1]])
        });
        let spare =
            |way: usize, needed: usize| of_edges.iter().filter(|ways| ways[way]).count().checked_sub(needed);
        let spare_below = spare(0, self.below)?;
        let spare_above = spare(1, 3 - self.below)?;
        for (edge, [can_be_below, can_be_above]) in of_edges.into_iter().enumerate() {
            let may_be_below = !(can_be_above && spare_above == 0);
            let may_be_above = !(can_be_below && spare_below == 0);
            for rival in starters(board, edge) {
                let [is_below, is_above] = ways(board, rival);
                match (is_below && may_be_below, is_above && may_be_above) {
                    (false, false) => board.keep(rival.cell(0), !digit)?,
                    (true, false) if board[rival.cell(0)] == digit => put_in_order(board, rival, own, side)?,
                    (false, true) if board[rival.cell(0)] == digit => put_in_order(board, own, rival, side)?,
                    _ => {}
                }
            }
        }
        Some(())
    }
}

/// Whether one line could be below another that starts with the same digit, or equal to it if that will do.
fn may_precede(board: &Domains, low: Line, high: Line, side: usize, may_tie: bool) -> bool {
    // The digits so far, which come in neither line again.
    let mut used = board[low.cell(0)] & board[high.cell(0)];
    for place in 1..side {
        let (a, b) = (low.cell(place), high.cell(place));
        let (least, most) = (smallest(board[a] & !used), largest(board[b] & !used));
        if a != b {
            if least != most {
                return least < most;
            }
            used |= only(least as usize);
        }
    }
    may_tie
}

/// Where two lines may first differ, the lower one is not above the other.
fn put_in_order(board: &mut Domains, low: Line, high: Line, side: usize) -> Consistent {
    for (a, b) in (1..side).map(|place| (low.cell(place), high.cell(place))).filter(|(a, b)| a != b) {
        board.keep(a, Digits::MAX >> (16 - largest(board[b])))?;
        board.keep(b, Digits::MAX << (smallest(board[a]) - 1))?;
        if board[a] != board[b] || !is_settled(board[a]) {
            break;
        }
    }
    Some(())
}

/// Fails if two lines are settled and equal.
pub(super) fn forbid_ties(board: &Domains, side: usize) -> Consistent {
    let mut numbers = [0u64; 64];
    let mut count = 0;
    for line in (0..4).flat_map(|edge| Line::from_edge(edge, side)) {
        let mut digits = (0..side).map(|place| board[line.cell(place)]);
        let append = |number: u64, digits: Digits| {
            is_settled(digits).then(|| number << 4 | u64::from(digits.trailing_zeros()))
        };
        if let Some(number) = digits.try_fold(0, append) {
            (!numbers[..count].contains(&number)).then_some(())?;
            numbers[count] = number;
            count += 1;
        }
    }
    Some(())
}
