//! Aligned exclusion: two or three cells can't be filled in a way that repeats a digit between peers, or that takes
//! every candidate of a *witness*, a small cell that sees them all. A candidate that no other way uses is removed.
//!
//! ```text
//! a row:   A {12}   B {34}   witnesses {13} and {14}
//!
//! A = 1, B = 3   empties the first witness
//! A = 1, B = 4   empties the second         So A is not 1.
//! ```

use crate::rate::Technique;
use crate::rate::board::{Candidate, Candidates, Changes};
use crate::rate::deduction::{Deduction, Reason};
use xdoku_base::bits::ones;
use xdoku_base::bits::{BitSet, has_several};
use xdoku_base::sort;

pub fn pair<const W: usize>(board: &Candidates<W>, changes: Changes<W>) -> Option<Deduction> {
    let small = board.bivalue_cells();
    let mut found = Vec::new();
    for cell in board.blanks() {
        let witnesses = small & board.geometry.peers[cell];
        if (witnesses.meets(changes.cells) | changes.cells.contains(cell)) && witnesses.has_several() {
            let ways = || ones(board.digits(cell)).map(|digit| [Candidate { cell, digit }]);
            found.extend(victims(board, witnesses, ways).map(|victim| [cell.max(victim), cell.min(victim)]));
        }
    }
    sort::ascending(&mut found);
    found
        .iter()
        .find_map(|&[later, earlier]| exclude(board, Technique::AlignedPair, &[earlier, later], small))
}

pub fn triplet<const W: usize>(board: &Candidates<W>, changes: Changes<W>) -> Option<Deduction> {
    let geometry = &*board.geometry;
    let more = board.cells_with_more_than();
    let small = more[1] - more[3];
    let changed = changes.cells & board.blanks();
    let mut found = Vec::new();
    let mut later = board.blanks();
    while let Some(first) = later.next() {
        for second in later {
            let witnesses = small & geometry.peers[first] & geometry.peers[second];
            let is_new = witnesses.meets(changed) | changed.contains(first) | changed.contains(second);
            if !is_new || !witnesses.has_several() {
                continue;
            }
            let are_peers = geometry.peers[first].contains(second);
            let ways = || {
                ones(board.digits(first)).flat_map(move |digit| {
                    let others = ones(board.digits(second) & !(u64::from(are_peers) << digit));
                    others.map(move |other| {
                        [Candidate { cell: first, digit }, Candidate { cell: second, digit: other }]
                    })
                })
            };
            for victim in
                victims(board, witnesses, ways).filter(|&victim| victim != first && victim != second)
            {
                let cells = [first, second, victim];
                found.extend(turn_of(board, cells, small).map(|turn| (turn, cells)));
            }
        }
    }
    sort::ascending(&mut found);
    found.iter_mut().find_map(|(_, cells)| {
        cells.sort_unstable();
        exclude(board, Technique::AlignedTriplet, cells, small)
    })
}

/// Where the scale's scan meets a triplet: pairs go by their later cell and then their earlier, and take as a third
/// each small peer of the earlier and then of the later. `None` if it never does.
fn turn_of<const W: usize>(
    board: &Candidates<W>,
    [a, b, c]: [usize; 3],
    small: BitSet<W>,
) -> Option<[usize; 3]> {
    let turn = |(one, other, third): (usize, usize, usize)| {
        let earlier = one.min(other);
        let later = one.max(other);
        let mut thirds = board.geometry.peers_in(earlier, small).chain(board.geometry.peers_in(later, small));
        Some([later, earlier, thirds.position(|cell| cell == third)?])
    };
    [(a, b, c), (a, c, b), (b, c, a)].into_iter().filter_map(turn).min()
}

/// The cells with a candidate that fits none of the `ways` to fill the other cells of the pair or triplet.
fn victims<const W: usize, const N: usize, I: Iterator<Item = [Candidate; N]>>(
    board: &Candidates<W>,
    witnesses: BitSet<W>,
    ways: impl Fn() -> I,
) -> BitSet<W> {
    let taken = |way: [Candidate; N]| way.iter().fold(0, |taken, candidate| taken | 1 << candidate.digit);
    // First the digits alone, which mostly shows that there is none.
    let mut digits = (1 << board.geometry.side) - 1;
    for taken in ways().map(taken) {
        digits &= witnesses.fold(taken, |barred, witness| match board.digits(witness) & !taken {
            0 => u64::MAX,
            left => barred | if has_several(left) { 0 } else { left },
        });
        if digits == 0 {
            return BitSet::EMPTY;
        }
    }
    let mut victims = BitSet::EMPTY;
    for digit in ones(digits) {
        let mut cells = board.cells(digit);
        for way in ways() {
            let same = way.iter().filter(|other| other.digit == digit).map(|other| other.cell);
            let emptied =
                witnesses.filter(|&witness| board.digits(witness) & !taken(way) & !(1 << digit) == 0);
            cells &=
                same.chain(emptied).fold(BitSet::EMPTY, |barred, cell| barred | board.geometry.peers[cell]);
            if cells.is_empty() {
                break;
            }
        }
        victims |= cells;
    }
    victims
}

/// The rule itself, by trying every way to fill the cells.
fn exclude<const W: usize>(
    board: &Candidates<W>,
    technique: Technique,
    cells: &[usize],
    small: BitSet<W>,
) -> Option<Deduction> {
    let witnesses = small & board.geometry.seeing_all(cells.iter().copied());
    if !witnesses.has_several() {
        return None;
    }
    let mut ways: Vec<Vec<Candidate>> = vec![Vec::new()];
    for &cell in cells {
        let candidates = || ones(board.digits(cell)).map(|digit| Candidate { cell, digit });
        let clash =
            |a: &Candidate, b: Candidate| a.digit == b.digit && board.geometry.peers[a.cell].contains(b.cell);
        let longer = ways.iter().flat_map(|way| {
            let fitting = candidates().filter(|&next| !way.iter().any(|earlier| clash(earlier, next)));
            fitting.map(|next| [&way[..], &[next]].concat())
        });
        ways = longer.collect();
    }
    ways.retain(|way| {
        let taken = way.iter().fold(0, |taken, candidate| taken | 1 << candidate.digit);
        witnesses.into_iter().all(|witness| board.digits(witness) & !taken != 0)
    });
    let mut remove = board.candidates(cells.iter().copied().collect(), u64::MAX);
    remove.retain(|candidate| !ways.iter().any(|way| way.contains(candidate)));
    Deduction::removing(technique, remove, || Reason::Aligned {
        cells: cells.to_vec(),
        witnesses: witnesses.collect(),
    })
}
