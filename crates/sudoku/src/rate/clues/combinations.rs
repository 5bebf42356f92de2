//! The steps of a total whose blanks must all differ. A *combination* is a set of digits that makes the total.
//!
//! ```text
//! 10 in two cells     by arithmetic      1+9, 2+8, 3+7 or 4+6      so neither cell is 5
//! {1289} {12345}      by candidates      1+9 or 2+8                so the cells keep {89} and {12}
//! beside a cell {19}  which is blocked   2+8                       so the rest of their row loses 2 and 8
//! ```

use super::look::Look;
use super::total::Total;
use crate::rate::Technique;
use crate::rate::board::{Candidate, Candidates};
use crate::rate::deduction::{Deduction, Limit, Reason, Summing};
use xdoku_base::bits::{BitSet, count, has_one, lowest, ones};

/// A constraint's cells have at most this many digits to differ in.
const MAX_BLANKS: usize = crate::board::Constraint::MAX_SIDE;

/// The step that one look at the total gives. `cages` are those that may block it.
pub fn step<'a, const W: usize>(
    board: &Candidates<W>,
    total: &Total<W>,
    look: Look,
    cages: impl Iterator<Item = &'a Total<W>>,
) -> Option<Deduction> {
    let blanks = total.added & board.blanks();
    let uses_candidates = look >= Look::Candidates;
    let mut combinations =
        if uses_candidates { by_candidates(board, total) } else { by_arithmetic(board, total) };
    let mut limits = Vec::new();
    if look >= Look::Confined {
        confine(board, blanks, &mut combinations, &mut limits);
    }
    if look == Look::Blocked {
        block(board, blanks, cages, &mut combinations, &mut limits);
    }
    if (look == Look::SurePointing && combinations.len() != 1)
        || (look >= Look::Confined && limits.is_empty())
    {
        return None;
    }

    let mut remove = Vec::new();
    if !matches!(look, Look::SurePointing | Look::Pointing) {
        remove = match uses_candidates {
            true => unused(board, blanks, &combinations),
            false => board.candidates(blanks, !combinations.iter().fold(0, |any, digits| any | digits)),
        };
    }
    let mut required = 0;
    if !matches!(look, Look::Arithmetic | Look::Candidates) {
        for digit in ones(combinations.iter().copied().reduce(|all, digits| all & digits).unwrap_or(0)) {
            let places = if uses_candidates { blanks & board.cells(digit) } else { blanks };
            let seeing = board.geometry.seen_by_all(places) & board.cells(digit);
            required |= u64::from(!seeing.is_empty()) << digit;
            remove.extend(seeing.map(|cell| Candidate { cell, digit }));
        }
        remove.sort_unstable();
    }
    let place = match combinations[..] {
        [digits] if has_one(digits) => blanks.map(|cell| Candidate { cell, digit: lowest(digits) }).next(),
        _ => None,
    };
    if place.is_none() && remove.is_empty() {
        return None;
    }

    let technique = match look {
        _ if !total.is_cage() => Technique::RuleOf45,
        _ if place.is_some() => Technique::CageRemainder,
        Look::Arithmetic | Look::Candidates => Technique::CageCombination,
        Look::SurePointing | Look::Pointing => Technique::CagePointing,
        Look::Confined => Technique::ConfinedDigit,
        Look::Blocked => Technique::CageConflict,
    };
    let [whole, blank] = total.sums(board);
    let origin = total.origin.clone();
    let summing = Summing { origin, whole, blank, uses_candidates, limits, combinations, required };
    let reason = Reason::Total(Box::new(summing));
    match place {
        Some(place) => Some(Deduction::placing(technique, place, reason)),
        None => Deduction::removing(technique, remove, || reason),
    }
}

/// The combinations without the digits that the cage has already.
fn by_arithmetic<const W: usize>(board: &Candidates<W>, cage: &Total<W>) -> Vec<u64> {
    let every_digit = (1 << board.geometry.side) - 1;
    let unplaced =
        (cage.added - board.blanks()).fold(every_digit, |digits, cell| digits & !board.options(cell));
    of_digits(board, cage, unplaced)
}

/// The combinations that the blanks can hold in some order.
fn by_candidates<const W: usize>(board: &Candidates<W>, total: &Total<W>) -> Vec<u64> {
    let blanks = total.added & board.blanks();
    let mut combinations = of_digits(board, total, blanks.fold(0, |any, cell| any | board.digits(cell)));
    combinations.retain(|&digits| can_hold(board, blanks, digits));
    combinations
}

/// The combinations of some digits, those with the smallest first.
fn of_digits<const W: usize>(board: &Candidates<W>, total: &Total<W>, digits: u64) -> Vec<u64> {
    fn extend(chosen: u64, mut digits: u64, wanted: i32, sum: i32, found: &mut Vec<u64>) {
        if wanted == 1 {
            let last = u32::try_from(sum).ok().and_then(|sum| 1u64.checked_shl(sum));
            return found.extend(last.filter(|last| last & digits != 0).map(|last| chosen | last));
        }
        // The others are all greater than the next digit.
        while digits != 0 && lowest(digits) as i32 * wanted < sum {
            let digit = lowest(digits);
            digits ^= 1 << digit;
            extend(chosen | 1 << digit, digits, wanted - 1, sum - digit as i32, found);
        }
    }
    let wanted = (total.added & board.blanks()).size() as i32;
    let mut found = Vec::new();
    extend(0, digits, wanted, total.remainder(board) - wanted * board.geometry.value(0), &mut found);
    found
}

/// Whether the cells can take one each of as many digits.
fn can_hold<const W: usize>(board: &Candidates<W>, cells: BitSet<W>, digits: u64) -> bool {
    fn search(options: &mut [u64], digits: u64) -> bool {
        let Some(tightest) = (0..options.len()).min_by_key(|&index| count(options[index] & digits)) else {
            return true;
        };
        options.swap(0, tightest);
        digits & !options.iter().fold(0, |any, options| any | options) == 0
            && ones(options[0] & digits).any(|digit| search(&mut options[1..], digits ^ 1 << digit))
    }
    let mut options = [0; MAX_BLANKS];
    let filled = options.iter_mut().zip(cells).map(|(options, cell)| *options = board.digits(cell)).count();
    search(&mut options[..filled], digits)
}

/// The candidates that no combination has a use for, in any order.
fn unused<const W: usize>(board: &Candidates<W>, blanks: BitSet<W>, combinations: &[u64]) -> Vec<Candidate> {
    let mut unused = Vec::new();
    for cell in blanks {
        let others = blanks - BitSet::from_iter([cell]);
        for digit in ones(board.digits(cell)) {
            let uses =
                |&digits: &u64| digits >> digit & 1 == 1 && can_hold(board, others, digits ^ 1 << digit);
            if !combinations.iter().any(uses) {
                unused.push(Candidate { cell, digit });
            }
        }
    }
    unused
}

/// Keeps the combinations that pass a test, and notes the limit if any fails.
fn strike(combinations: &mut Vec<u64>, limits: &mut Vec<Limit>, limit: Limit, test: impl Fn(u64) -> bool) {
    let before = combinations.len();
    combinations.retain(|&digits| test(digits));
    if combinations.len() < before {
        limits.push(limit);
    }
}

/// Keeps the combinations with each digit that a house has only among the blanks.
fn confine<const W: usize>(
    board: &Candidates<W>,
    blanks: BitSet<W>,
    combinations: &mut Vec<u64>,
    limits: &mut Vec<Limit>,
) {
    let geometry = &*board.geometry;
    for &house in geometry.scan_order.iter().filter(|&&house| (geometry.houses[house] & blanks).has_several())
    {
        let outside = geometry.houses[house] - blanks;
        for digit in ones(board.missing(house)).filter(|&digit| !board.cells(digit).meets(outside)) {
            strike(combinations, limits, Limit::Confined { house, digit }, |digits| digits >> digit & 1 == 1);
        }
    }
}

/// Keeps the combinations that leave something to each cell and each cage that sees all the blanks.
fn block<'a, const W: usize>(
    board: &Candidates<W>,
    blanks: BitSet<W>,
    cages: impl Iterator<Item = &'a Total<W>>,
    combinations: &mut Vec<u64>,
    limits: &mut Vec<Limit>,
) {
    let seeing = board.geometry.seen_by_all(blanks) & board.blanks();
    for cell in seeing {
        strike(combinations, limits, Limit::Cell(cell), |digits| board.digits(cell) & !digits != 0);
    }
    for cage in cages {
        let theirs = cage.added & board.blanks();
        if theirs.has_several() && (theirs - seeing).is_empty() {
            let others = by_candidates(board, cage);
            let limit = Limit::Cage(cage.added.min().unwrap_or_default());
            strike(combinations, limits, limit, |digits| others.iter().any(|other| other & digits == 0));
        }
    }
}
