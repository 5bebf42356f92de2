//! The step of a total whose blanks may repeat a digit, or are partly subtracted. Only the rule of 45 gives those.
//!
//! If an innie `{129}` is 5 more than an outie `{348}`, then the first is 9 and the second is 4.

use super::total::Total;
use crate::rate::Technique;
use crate::rate::board::{Candidate, Candidates};
use crate::rate::deduction::{Deduction, Reason, Summing};
use xdoku_base::bits::{lowest, ones};

/// A blank of the total.
#[derive(Clone, Copy)]
struct Term {
    cell: usize,
    sign: i32,
    digits: u64,
    /// Its digit in the way that is being tried.
    chosen: usize,
}

/// Removes the candidates that no way to make the total has a use for.
pub fn step<const W: usize>(board: &Candidates<W>, total: &Total<W>) -> Option<Deduction> {
    let term = |cell| {
        let sign = if total.added.contains(cell) { 1 } else { -1 };
        Term { cell, sign, digits: board.digits(cell), chosen: 0 }
    };
    let mut terms: Vec<Term> = (total.cells() & board.blanks()).map(term).collect();
    let remainder = total.remainder(board);
    let mut used = vec![0; terms.len()];
    let mut remove = Vec::new();
    for index in 0..terms.len() {
        let Term { cell, digits, .. } = terms[index];
        for digit in ones(digits & !used[index]) {
            terms[index].digits = 1 << digit;
            if complete(board, &mut terms, 0, remainder) {
                used.iter_mut().zip(&terms).for_each(|(used, term)| *used |= 1 << term.chosen);
            } else {
                remove.push(Candidate { cell, digit });
            }
        }
        terms[index].digits = digits;
    }

    let reason = || {
        let [whole, blank] = total.sums(board);
        Reason::Total(Box::new(Summing {
            origin: total.origin.clone(),
            whole,
            blank,
            uses_candidates: true,
            limits: Vec::new(),
            combinations: Vec::new(),
            required: 0,
        }))
    };
    match terms[..] {
        [Term { cell, .. }] if used[0] != 0 => Some(Deduction::placing(
            Technique::RuleOf45,
            Candidate { cell, digit: lowest(used[0]) },
            reason(),
        )),
        _ => Deduction::removing(Technique::RuleOf45, remove, reason),
    }
}

/// Chooses digits for the terms from `next` on, so that they make `sum`. Returns whether it could.
fn complete<const W: usize>(board: &Candidates<W>, terms: &mut [Term], next: usize, sum: i32) -> bool {
    let geometry = &*board.geometry;
    let Some(&Term { cell, sign, digits, .. }) = terms.get(next) else { return sum == 0 };
    let mut least = 0;
    let mut most = 0;
    for term in &terms[next + 1..] {
        let Some(largest) = term.digits.checked_ilog2() else { return false };
        let ends = [lowest(term.digits), largest as usize].map(|digit| term.sign * geometry.value(digit));
        least += ends[0].min(ends[1]);
        most += ends[0].max(ends[1]);
    }
    let seen = terms[..next].iter().filter(|term| geometry.seen[cell].contains(term.cell));
    ones(seen.fold(digits, |digits, term| digits & !(1 << term.chosen))).any(|digit| {
        let rest = sum - sign * geometry.value(digit);
        terms[next].chosen = digit;
        (least..=most).contains(&rest) && complete(board, terms, next + 1, rest)
    })
}
