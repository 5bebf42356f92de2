//! The key of a `Pair`: a bit for each two digits, in URL-safe Base64 with the lowest bit first.

use super::base64;
use crate::board::{ConstraintKind, Relation, Shape};

/// The pairs that a test allows, as [`ConstraintKind::Table`] has them.
fn table(shape: Shape, allows: impl Fn(i32, i32) -> bool) -> Vec<u16> {
    let after = |a| shape.values().rev().fold(0, |set, b| set << 1 | u16::from(allows(a, b)));
    shape.values().map(after).collect()
}

/// The key of the pairs that a test allows.
pub fn of(shape: Shape, allows: impl Fn(i32, i32) -> bool) -> String {
    write(&table(shape, allows))
}

pub fn never_falls(a: i32, b: i32) -> bool {
    a <= b
}

pub fn are_apart(a: i32, b: i32) -> bool {
    a.abs_diff(b) >= 2
}

/// The keys of the older `Binary` have the last two characters the other way round.
pub fn read(key: &str, digits: usize, is_older: bool) -> Result<Vec<u16>, String> {
    let swapped = |character| match character {
        '-' if is_older => '_',
        '_' if is_older => '-',
        _ => character,
    };
    let mut allowed = vec![0; digits];
    let bad = || format!("{key} is no key for {digits} digits");
    for bit in base64::read_set(&key.chars().map(swapped).collect::<String>()).map_err(|_| bad())? {
        *allowed.get_mut(bit / digits).ok_or_else(bad)? |= 1 << (bit % digits);
    }
    Ok(allowed)
}

pub fn write(allowed: &[u16]) -> String {
    let bits = allowed.iter().flat_map(|set| (0..allowed.len()).map(move |b| set >> b & 1 == 1));
    base64::write_set(&bits.collect::<Vec<_>>())
}

/// The rule that a table stands for, by its own name if it has one. The relation is for successive cells.
pub fn named(allowed: Vec<u16>, all_pairs: bool, shape: Shape) -> ConstraintKind {
    let by_number =
        |number| [Relation::Difference(number), Relation::Ratio(number), Relation::NoRatio(number)];
    let mut relations = [Relation::NonConsecutive, Relation::NoXv, Relation::Greater, Relation::Clone]
        .into_iter()
        .chain([5, 10].map(Relation::Total))
        .chain((1..=*shape.values().end() as u8).flat_map(by_number));
    if allowed == table(shape, never_falls) {
        ConstraintKind::SlowThermometer
    } else if all_pairs && allowed == table(shape, are_apart) {
        ConstraintKind::Nabner
    } else {
        let relation =
            relations.find(|relation| !all_pairs && allowed == table(shape, |a, b| relation.holds(a, b)));
        relation.map_or(ConstraintKind::Table { allowed, all_pairs }, ConstraintKind::Pairs)
    }
}
