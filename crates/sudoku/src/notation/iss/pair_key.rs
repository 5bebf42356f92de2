//! The key of a `Pair`: a bit for each two digits, in URL-safe Base64 with the lowest bit first.

use crate::board::{ConstraintKind, Relation};

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// The pairs that a test allows, as [`ConstraintKind::Table`] has them.
pub fn table(side: usize, allows: impl Fn(i32, i32) -> bool) -> Vec<u16> {
    let digits = || 1..=side as i32;
    digits().map(|a| digits().filter(|&b| allows(a, b)).fold(0, |set, b| set | 1 << (b - 1))).collect()
}

pub fn never_falls(a: i32, b: i32) -> bool {
    a <= b
}

pub fn are_apart(a: i32, b: i32) -> bool {
    a.abs_diff(b) >= 2
}

/// The keys of the older `Binary` have the last two characters the other way round.
pub fn read(key: &str, side: usize, is_older: bool) -> Result<Vec<u16>, String> {
    let mut allowed = vec![0; side];
    let bad = || format!("{key} is no key for {side} digits");
    for (place, character) in key.bytes().enumerate() {
        let value = ALPHABET.iter().position(|&known| known == character).ok_or_else(bad)?;
        let value = if is_older && value >= 62 { value ^ 1 } else { value };
        for bit in (0..6).filter(|bit| value >> bit & 1 == 1).map(|bit| 6 * place + bit) {
            *allowed.get_mut(bit / side).ok_or_else(bad)? |= 1 << (bit % side);
        }
    }
    Ok(allowed)
}

pub fn write(allowed: &[u16]) -> String {
    let bits: Vec<u16> =
        allowed.iter().flat_map(|set| (0..allowed.len()).map(move |b| set >> b & 1)).collect();
    let value = |six: &[u16]| six.iter().rev().fold(0, |value, bit| value << 1 | bit);
    bits.chunks(6).map(|six| char::from(ALPHABET[usize::from(value(six))])).collect()
}

/// The rule that a table stands for, by its own name if it has one. The relation is for successive cells.
pub fn named(allowed: Vec<u16>, all_pairs: bool) -> ConstraintKind {
    let side = allowed.len();
    let by_number =
        |number| [Relation::Difference(number), Relation::Ratio(number), Relation::NoRatio(number)];
    let mut relations = [Relation::NonConsecutive, Relation::NoXv, Relation::Greater, Relation::Clone]
        .into_iter()
        .chain([5, 10].map(Relation::Total))
        .chain((1..side as u8).flat_map(by_number));
    if allowed == table(side, never_falls) {
        ConstraintKind::SlowThermometer
    } else if all_pairs && allowed == table(side, are_apart) {
        ConstraintKind::Nabner
    } else {
        let relation =
            relations.find(|relation| !all_pairs && allowed == table(side, |a, b| relation.holds(a, b)));
        relation.map_or(ConstraintKind::Table { allowed, all_pairs }, ConstraintKind::Pairs)
    }
}
