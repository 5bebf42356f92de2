//! The items that are one kind of constraint, with a list of cells or as a clue outside the board.

use std::str::FromStr;

use crate::board::{ConstraintKind, Relation};

pub const UNKNOWN: &str = "unknown rule, or unknown arguments";

pub fn number<T: FromStr>(word: &str) -> Result<T, String> {
    word.parse().map_err(|_| format!("{word:?} is not a number that fits"))
}

pub fn numbers<'a, T: FromStr>(words: impl IntoIterator<Item = &'a str>) -> Result<Vec<T>, String> {
    words.into_iter().map(number).collect()
}

/// The rule of an item that ends in a list of cells, and that list.
pub fn with_cells<'a>(
    name: &str,
    arguments: &'a [&'a str],
) -> Result<(ConstraintKind, &'a [&'a str]), String> {
    use ConstraintKind::*;
    Ok(match (name, arguments) {
        ("AllDifferent", cells) => (ExtraRegion, cells),
        ("Thermo", cells) => (Thermometer, cells),
        ("Renban", cells) => (Renban, cells),
        ("Palindrome", cells) => (Palindrome, cells),
        ("Between", cells) => (Between, cells),
        ("Entropic", cells) => (Entropic, cells),
        ("Zipper", cells) => (Zipper, cells),
        ("DoubleArrow", cells) => (DoubleArrow, cells),
        ("ValueIndexing", cells) => (ValueIndexing, cells),
        ("EqualityCage", cells) => (EqualityCage, cells),
        ("CountDistinct", cells) => (CountDistinct, cells),
        ("CountingCircles", cells) => (CountingCircles, cells),
        ("Arrow", cells) => (Arrow { circle: 1 }, cells),
        ("PillArrow", [size, cells @ ..]) => (Arrow { circle: number(size)? }, cells),
        ("Cage", ["", cells @ ..]) => (Cage(None), cells),
        ("Cage", [total, cells @ ..]) => (Cage(Some(number(total)?).filter(|&total| total != 0)), cells),
        ("RellikCage", [total, cells @ ..]) => (RellikCage(number(total)?), cells),
        ("Lunchbox", [total, cells @ ..]) => (Lunchbox(number(total)?), cells),
        ("SumLine", [total, cells @ .., "LOOP"]) => (SumLine { total: number(total)?, is_loop: true }, cells),
        ("SumLine", [total, cells @ ..]) => (SumLine { total: number(total)?, is_loop: false }, cells),
        ("Whisper", [first, ..]) if first.starts_with(['R', 'r']) => (Whisper(5), arguments),
        ("Whisper", [least, cells @ ..]) => (Whisper(number(least)?), cells),
        // Its ends differ even if it names no difference.
        ("Lockout", [least, cells @ ..]) => (Lockout(number::<u8>(least)?.max(1)), cells),
        ("Modular", [modulus, cells @ ..]) => (Modular(number(modulus)?), cells),
        ("ContainAtLeast", [digits, cells @ ..]) => (Quadruple(numbers(digits.split('_'))?), cells),
        ("ContainExact", [digits, cells @ ..]) => (ContainExact(numbers(digits.split('_'))?), cells),
        ("LookAndSay", [clue, cells @ ..]) => (LookAndSay(counts_and_digits(clue)?), cells),
        ("SameValues", [parts, cells @ ..]) => match number(parts)? {
            parts if parts >= cells.len() => (Pairs(Relation::Clone), cells),
            parts => (SameDigits(parts), cells),
        },
        ("Sum", [total, cells @ ..]) => {
            let (total, factors) = match total.split_once("_=_") {
                Some((total, factors)) => (total, numbers(factors.split('_'))?),
                None => (*total, vec![1; cells.len()]),
            };
            (Sum { total: number(total)?, factors }, cells)
        }
        _ => return Err(UNKNOWN.into()),
    })
}

/// `1223` is one 2 and two 3s.
fn counts_and_digits(clue: &str) -> Result<Vec<[u8; 2]>, String> {
    match clue.as_bytes().as_chunks() {
        (pairs @ [_, ..], []) if clue.bytes().all(|byte| byte.is_ascii_digit()) => {
            Ok(pairs.iter().map(|pair| pair.map(|byte| byte - b'0')).collect())
        }
        _ => Err(format!("{clue:?} is not pairs of a count and a digit")),
    }
}

/// The items that have a row or a column, and a clue for either end.
pub const AT_BOTH_ENDS: [&str; 5] = ["XSum", "Skyscraper", "HiddenSkyscraper", "NumberedRoom", "FullRank"];

/// The rule of one such clue.
pub fn at_an_end(name: &str, clue: &str, ranks_may_tie: bool) -> Result<ConstraintKind, String> {
    Ok(match name {
        "XSum" => ConstraintKind::XSum(number(clue)?),
        "Skyscraper" => ConstraintKind::Skyscraper(number(clue)?),
        "HiddenSkyscraper" => ConstraintKind::HiddenSkyscraper(number(clue)?),
        "NumberedRoom" => ConstraintKind::NumberedRoom(number(clue)?),
        _ => ConstraintKind::FullRank { rank: number(clue)?, may_tie: ranks_may_tie },
    })
}
