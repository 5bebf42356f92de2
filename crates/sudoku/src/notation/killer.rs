//! The two compact forms of a 9×9 killer.

use std::collections::BTreeMap;

use super::setting::Setting;
use crate::board::{ConstraintKind, Grid, Shape};

const AREA: usize = 81;
const ARROWS: [(u8, (isize, isize)); 8] = [
    (b'<', (0, -1)),
    (b'>', (0, 1)),
    (b'^', (-1, 0)),
    (b'v', (1, 0)),
    (b'`', (-1, -1)),
    (b'\'', (-1, 1)),
    (b',', (1, -1)),
    (b'.', (1, 1)),
];

fn step_of(symbol: u8) -> Option<(isize, isize)> {
    ARROWS.iter().find(|&&(arrow, _)| arrow == symbol).map(|&(_, step)| step)
}

/// Whether it is a character for each cell, and many of them arrows. One of nearly that length is a damaged one.
pub fn is_arrows(text: &str) -> bool {
    let count = |arrows: &[u8]| text.bytes().filter(|byte| arrows.contains(byte)).count();
    (text.len() == AREA || (text.len().abs_diff(AREA) < 9 && !text.contains(',')))
        && text.starts_with(|c: char| c != '<')
        && count(b"<>^`") > 0
        && count(b"<>^`v'") >= 9
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || step_of(byte).is_some())
}

/// A cage's head has its total, and each other cell points along a chain to the head.
pub fn read_arrows(text: &str) -> Result<Grid<'static>, String> {
    let symbols = text.as_bytes();
    let mut setting = Setting::new(9)?;
    if symbols.len() != AREA {
        return Err(format!("a killer of {} cells, {AREA} expected", symbols.len()));
    }
    let mut cages: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for cell in 0..AREA {
        let next = |&at: &usize| setting.moved(at, step_of(symbols[at])?);
        let chain = std::iter::successors(Some(cell), next).take(AREA);
        let head = chain.last().filter(|&end| step_of(symbols[end]).is_none());
        let lost = || format!("the arrows from {} lead to no cage's total", Shape::CLASSIC.cell(cell));
        cages.entry(head.ok_or_else(lost)?).or_default().push(cell);
    }
    for (head, cells) in cages {
        let total = match symbols[head] {
            digit @ b'0'..=b'9' => digit - b'0',
            letter @ b'A'..=b'Z' => letter - b'A' + 10,
            letter @ b'a'..=b'j' => letter - b'a' + 36,
            other => {
                return Err(format!(
                    "'{}' at {} is no cage's total",
                    other as char,
                    Shape::CLASSIC.cell(head)
                ));
            }
        };
        setting.add(ConstraintKind::Cage((total != 0).then_some(total.into())), cells);
    }
    setting.finish()
}

pub fn is_numbers(text: &str) -> bool {
    text.starts_with("3x3:") && text.split(':').nth(2) == Some("k")
}

/// Each cell has 256 times its cage's total, plus the cage's number.
pub fn read_numbers(text: &str) -> Result<Grid<'static>, String> {
    let words = text.trim_end_matches(':').split(':').collect::<Vec<_>>();
    let mut setting = Setting::new(9)?;
    match words.get(1).copied().unwrap_or_default() {
        "" => {}
        "d" => setting.diagonals = [true; 2],
        other => return Err(format!("unknown rule in a killer: {other}")),
    }
    let numbers = words.get(3..).unwrap_or_default();
    if numbers.len() != AREA {
        return Err(format!("a killer of {} cells, {AREA} expected", numbers.len()));
    }
    let mut cages: BTreeMap<u16, Vec<usize>> = BTreeMap::new();
    for (cell, word) in numbers.iter().enumerate() {
        let number =
            word.parse().map_err(|_| format!("{word:?} at {} is no cage", Shape::CLASSIC.cell(cell)))?;
        cages.entry(number).or_default().push(cell);
    }
    for (number, cells) in cages.split_off(&256) {
        setting.add(ConstraintKind::Cage(Some((number / 256).into())), cells);
    }
    setting.finish()
}
