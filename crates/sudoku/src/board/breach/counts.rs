//! The checks of rules about which digits some cells hold, in any order.

use std::collections::BTreeSet;

use super::cells::{Kept, Value};
use crate::board::Shape;

fn count_blanks(digits: &[Value]) -> usize {
    digits.iter().filter(|digit| digit.is_none()).count()
}

/// Whether the blanks are enough for the `wanted` digits that are not there yet.
pub fn check_holds(digits: &[Value], wanted: impl Iterator<Item = i32>) -> Kept {
    let mut unused = digits.to_vec();
    let mut blanks = count_blanks(digits);
    for digit in wanted {
        match unused.iter().position(|&held| held == Some(digit)) {
            Some(place) => _ = unused.swap_remove(place),
            None => blanks = blanks.checked_sub(1).ok_or_else(|| format!("has no room for {digit}"))?,
        }
    }
    Ok(())
}

/// The digit appears exactly so many times.
pub fn check_count(digits: &[Value], digit: i32, wanted: usize) -> Kept {
    let found = digits.iter().filter(|&&held| held == Some(digit)).count();
    match (found..=found + count_blanks(digits)).contains(&wanted) {
        true => Ok(()),
        false => Err(format!("has {found} of the digit {digit}, not {wanted}")),
    }
}

/// There are exactly so many different digits.
pub fn check_different(digits: &[Value], wanted: Value) -> Kept {
    let found = digits.iter().flatten().collect::<BTreeSet<_>>().len();
    match wanted {
        Some(wanted) if !(found..=found + count_blanks(digits)).contains(&(wanted as usize)) => {
            Err(format!("has {found} different digits, not {wanted}"))
        }
        _ => Ok(()),
    }
}

/// No selection of the digits has this total.
pub fn check_no_selection(digits: &[Value], total: i32) -> Kept {
    let mut totals = BTreeSet::from([0]);
    for digit in digits.iter().flatten() {
        totals.extend(totals.clone().into_iter().map(|without| without + digit));
    }
    match totals.contains(&total) {
        true => Err(format!("has digits that total {total}")),
        false => Ok(()),
    }
}

/// Half of the digits are odd and half even, half low and half high.
pub fn check_balance(digits: &[Value], shape: Shape) -> Kept {
    let twice_middle = shape.values().start() + shape.values().end();
    let half = digits.len() / 2;
    type Test<'a> = &'a dyn Fn(i32) -> bool;
    let sorts: [(&str, Test, usize); 5] = [
        ("odd", &|digit| digit % 2 == 1, half),
        ("even", &|digit| digit % 2 == 0, half),
        ("low", &|digit| 2 * digit < twice_middle, half),
        ("high", &|digit| 2 * digit > twice_middle, half),
        ("middle", &|digit| 2 * digit == twice_middle, 0),
    ];
    for (name, is_of_sort, most) in sorts {
        if digits.iter().flatten().filter(|&&digit| is_of_sort(digit)).count() > most {
            return Err(format!("has too many {name} digits"));
        }
    }
    Ok(())
}
