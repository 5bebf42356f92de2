//! Cells with a total, each times a factor: arrows, little killers, and the sums that follow from cages.
//!
//! The cells are put in groups that all differ, since three such cells total at least 6 where three others total 3.

use super::board::{Consistent, Digits, Domains, each, is_settled, largest, smallest};
use super::cell_set::{CellId, CellSet};
use super::digit_sets::{Fits, with_total};
use xdoku_base::bits::ones;

/// Bit `t` stands for a total of `t`.
type TotalSet = u64;

/// The most cells whose total always fits [`TotalSet`]: up to 9×9, and above.
const MAX_GROUP: usize = 9;
const MAX_LARGE_GROUP: usize = 4;
/// A group that has more totals left than this has a use for nearly every set of digits.
const FEW_TOTALS: i64 = 3;

/// `factor` times the total of some cells that all differ.
pub(super) struct Clique {
    pub factor: i64,
    pub cells: Vec<CellId>,
}

pub(super) struct Sum {
    pub groups: Vec<Clique>,
    pub total: i64,
}

/// The cells of a group that are not settled, and what they can total.
#[derive(Clone, Copy)]
pub(super) struct OpenClique {
    factor: i64,
    cells: [CellId; 16],
    count: usize,
    totals: TotalSet,
    least: i64,
    most: i64,
}

impl Sum {
    /// No cell is in two terms.
    pub fn new(terms: &[(CellId, i64)], total: i64, side: usize, peers: &[CellSet; 256]) -> Self {
        let mut left = terms.to_vec();
        let mut groups = Vec::new();
        while let Some(&(_, factor)) = left.first() {
            let alike: Vec<CellId> = left.iter().filter(|term| term.1 == factor).map(|term| term.0).collect();
            let mut cells = large_clique(&alike, peers);
            cells.truncate(if side <= 9 { MAX_GROUP } else { MAX_LARGE_GROUP });
            left.retain(|term| !cells.contains(&term.0));
            groups.push(Clique { factor, cells });
        }
        Self { groups, total }
    }

    /// How far the total is from the least and from the most that it could be on an empty board.
    pub fn slack(&self, side: usize) -> [i64; 2] {
        self.groups.iter().fold([self.total, -self.total], |[below, above], group| {
            let count = group.cells.len() as i64;
            let ends = [count * (count + 1) / 2, count * (2 * side as i64 + 1 - count) / 2]
                .map(|end| end * group.factor);
            [below - ends[0].min(ends[1]), above + ends[0].max(ends[1])]
        })
    }

    /// `open` is working memory.
    pub fn narrow(
        &self,
        board: &mut Domains,
        side: usize,
        peers: &[CellSet; 256],
        open: &mut Vec<OpenClique>,
    ) -> Consistent {
        open.clear();
        // How far the total is above the least that the cells can make, and below the most.
        let mut above_least = self.total;
        let mut below_most = -self.total;
        for group in &self.groups {
            let (part, settled) = OpenClique::of(group, board)?;
            let ends = [part.least, part.most].map(|end| (end + settled) * group.factor);
            above_least -= ends[0].min(ends[1]);
            below_most += ends[0].max(ends[1]);
            if part.count > 0 {
                open.push(part);
            }
        }
        if above_least < 0 || below_most < 0 {
            return None;
        }
        // Two groups must make up each other's totals exactly. With more, the gaps in one are nearly always filled.
        if let [one, other] = &open[..]
            && one.factor.abs() == 1
            && other.factor.abs() == 1
            && above_least < 64
        {
            let flipped = |additions: TotalSet| additions.reverse_bits() >> (63 - above_least);
            let usable = one.additions() & flipped(other.additions());
            one.narrow(board, one.totals_for(usable), side, peers)?;
            return other.narrow(board, other.totals_for(flipped(usable)), side, peers);
        }
        open.iter().try_for_each(|group| {
            let (rise, fall) =
                if group.factor > 0 { (above_least, below_most) } else { (below_most, above_least) };
            let (rise, fall) = if group.factor.abs() == 1 {
                (rise, fall)
            } else {
                (rise / group.factor.abs(), fall / group.factor.abs())
            };
            let range = between(group.least.max(group.most - fall), group.most.min(group.least + rise));
            group.narrow(board, group.totals & range, side, peers)
        })
    }
}

#[inline(always)]
fn between(least: i64, most: i64) -> TotalSet {
    TotalSet::MAX << least.min(63) & TotalSet::MAX >> (63 - most.min(63))
}

impl OpenClique {
    /// With the total of the group's settled cells.
    #[inline(always)]
    fn of(group: &Clique, board: &Domains) -> Option<(Self, i64)> {
        let mut cells = [0; 16];
        let mut count = 0;
        let mut settled = 0;
        for &cell in &group.cells {
            let is_open = !is_settled(board[cell]);
            cells[count % 16] = cell;
            count += usize::from(is_open);
            settled += if is_open { 0 } else { smallest(board[cell]) };
        }
        let totals = match cells[..count] {
            [] => 1,
            [only] => TotalSet::from(board[only]) << 1,
            [a, b] => each(board[a])
                .fold(0, |totals, digit| totals | (u64::from(board[b] & !digit) * u64::from(digit)) << 2),
            ref cells => {
                let mut any = 0;
                let mut least = 0;
                let mut most = 0;
                for &cell in cells {
                    any |= board[cell];
                    least += smallest(board[cell]);
                    most += largest(board[cell]);
                }
                totals_of(any, count) & between(least.into(), most.into())
            }
        };
        let (least, most) = (totals.trailing_zeros().into(), totals.checked_ilog2()?.into());
        Some((Self { factor: group.factor, cells, count, totals, least, most }, settled.into()))
    }

    /// What it can add to the least that the sum can be, if its factor is 1 or -1.
    #[inline(always)]
    fn additions(&self) -> TotalSet {
        if self.factor > 0 {
            self.totals >> self.least
        } else {
            self.totals.reverse_bits() >> (63 - self.most)
        }
    }

    #[inline(always)]
    fn totals_for(&self, additions: TotalSet) -> TotalSet {
        if self.factor > 0 { additions << self.least } else { additions.reverse_bits() >> (63 - self.most) }
    }

    /// Keeps the digits that are of use to one of these totals, or for a wide choice of totals, those within their range.
    #[inline(always)]
    fn narrow(
        &self,
        board: &mut Domains,
        totals: TotalSet,
        side: usize,
        peers: &[CellSet; 256],
    ) -> Consistent {
        let (least, most) = (i64::from(totals.trailing_zeros()), i64::from(totals.checked_ilog2()?));
        match self.cells[..self.count] {
            [only] => board.keep(only, (totals >> 1) as Digits),
            _ if totals == self.totals && least < most => Some(()),
            [a, b] if least < most => {
                let mut kept_a = 0;
                let mut kept_b = 0;
                for digit in each(board[a]) {
                    let partners = (totals >> (smallest(digit) + 1)) as Digits & board[b] & !digit;
                    kept_a |= if partners == 0 { 0 } else { digit };
                    kept_b |= partners;
                }
                board.keep(a, kept_a).and(board.keep(b, kept_b))
            }
            ref cells if most - least < FEW_TOTALS => {
                let mut fits = Fits::new(board, cells);
                ones(totals).for_each(|total| fits.add(with_total(side, cells.len(), total as i64)));
                fits.apply(board, peers)
            }
            ref cells => {
                let ends = |board: &Domains, cell: CellId| {
                    [smallest(board[cell]), largest(board[cell])].map(i64::from)
                };
                let [low, high] = cells.iter().fold([0, 0], |[low, high], &cell| {
                    [low + ends(board, cell)[0], high + ends(board, cell)[1]]
                });
                // The others differ from each other, so they total at least as much as the smallest digits do.
                let others = totals_of(board.digits_of(cells), cells.len() - 1);
                let others_low = i64::from(others.trailing_zeros());
                let others_high = i64::from(others.checked_ilog2()?);
                cells.iter().try_for_each(|&cell| {
                    let [own_low, own_high] = ends(board, cell);
                    let range =
                        [least - others_high.min(high - own_high), most - others_low.max(low - own_low)];
                    board.keep(cell, (between(range[0].max(0), range[1].max(0)) >> 1) as Digits)
                })
            }
        }
    }
}

/// What `count` different digits from a set can total.
#[inline(always)]
fn totals_of(digits: Digits, count: usize) -> TotalSet {
    /// `[digits][count]`, for digits up to 9.
    static SMALL: [[u64; 10]; 512] = {
        let mut table = [[0; 10]; 512];
        let mut digits = 0usize;
        while digits < 512 {
            let mut count = 1;
            table[digits][0] = 1;
            while count < 10 && digits > 0 {
                let rest = table[digits & (digits - 1)];
                table[digits][count] = rest[count] | rest[count - 1] << (digits.trailing_zeros() + 1);
                count += 1;
            }
            digits += 1;
        }
        table
    };
    if let Some(totals) = SMALL.get(usize::from(digits)) {
        return totals.get(count).copied().unwrap_or(0);
    }
    let mut totals = [0; MAX_GROUP + 1];
    totals[0] = 1;
    for digit in each(digits).map(smallest) {
        (1..=count).rev().for_each(|count| totals[count] |= totals[count - 1] << digit);
    }
    totals[count]
}

/// Some of the cells that all see each other: as many as a greedy choice from each start finds.
fn large_clique(cells: &[CellId], peers: &[CellSet; 256]) -> Vec<CellId> {
    let cells = &cells[..cells.len().min(64)];
    let seen_from = |&cell: &CellId| {
        cells
            .iter()
            .rev()
            .fold(0, |seen, &other| seen << 1 | u64::from(peers[usize::from(cell)].contains(other.into())))
    };
    let sees: Vec<u64> = cells.iter().map(seen_from).collect();
    let grown_from = |start: usize| {
        let mut clique = 1u64 << start;
        let mut candidates = sees[start];
        while let Some(next) = ones(candidates).max_by_key(|&next| (sees[next] & candidates).count_ones()) {
            clique |= 1 << next;
            candidates &= sees[next];
        }
        clique
    };
    let best = (0..cells.len()).map(grown_from).max_by_key(|clique| clique.count_ones()).unwrap_or(0);
    ones(best).map(|place| cells[place]).collect()
}
